"""A battle's chair, record and rulebook for someone at a shared table. None reaches a file."""

from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

from ..base.errors import BadInput
from ..base.ids import Side
from ..protocol.events import AnyEvent
from ..protocol.orders import Instruction
from . import picture, wire
from .bench import Bench, Eyes, Moment, Remark, Value
from .picture import Call, Deed, pack, unpack, unpack_orders, unpack_picture
from .place import Place
from .view import View


class FarChair:
    """It shows the same moment until it is told to `look` again."""

    bench: Bench | None = None

    def __init__(self, place: Place) -> None:
        self.place = place
        self.look()

    def look(self) -> None:
        self.sight = self.place.sight
        self.picture = unpack_picture(self.sight.view)

    def view(self) -> View:
        return self.picture.view

    def commit(self, orders: Sequence[Instruction], span: wire.Span) -> list[View]:
        """Only seals them. The turn is seen when everyone has."""
        self.place.ask(wire.Commit(self.sight.now, _packed(orders), span))
        return []

    def drafts(self) -> list[Instruction]:
        return unpack_orders(self.sight.orders)

    def keep_drafts(self, orders: Sequence[Instruction]) -> None:
        self.place.ask(wire.Draft(self.sight.now, _packed(orders)))


def _packed(orders: Sequence[Instruction]) -> bytes:
    return pack(orders) if orders else b""


def ask_umpire(place: Place, deed: Deed) -> bytes:
    return place.ask(wire.Act(pack(deed)))


def not_here(*_: object) -> NoReturn:
    raise BadInput("that cannot be done from a seat at a shared table")


class FarAnnals:
    path = Path()

    def __init__(self, place: Place, side: str) -> None:
        self._place, self.side = place, side

    def lines(self) -> list[list[Moment]]:
        return unpack(ask_umpire(self._place, Call("lines")), list[list[Moment]])

    def head(self) -> Moment:
        return unpack(ask_umpire(self._place, Call("head")), Moment)

    def secret(self, eyes: str) -> bool:
        return False

    def remarks(self) -> list[Remark]:
        return unpack(ask_umpire(self._place, Call("remarks")), list[Remark])

    def note(self, moment: Moment, text: str) -> None:
        ask_umpire(self._place, picture.Jot(moment, text))

    def rewind(self, moment: Moment) -> None:
        ask_umpire(self._place, picture.Rewind(moment))

    command = write = not_here


class FarRecord(FarAnnals):
    side: Side

    def look(self, moment: Moment, eyes: Eyes) -> View:
        return unpack_picture(ask_umpire(self._place, picture.Look(moment, eyes))).view

    def events(self, moment: Moment) -> list[AnyEvent]:
        return unpack(ask_umpire(self._place, picture.Events(moment)), list[AnyEvent])


class FarRulebook:
    file: Path | None = None

    def __init__(self, place: Place) -> None:
        self._place = place

    def values(self) -> list[Value]:
        return unpack(ask_umpire(self._place, Call("values")), list[Value])

    def pending(self) -> list[Value]:
        return [each for each in self.values() if each.draft != each.live]

    def set(self, key: str, text: str) -> None:
        ask_umpire(self._place, picture.SetRule(key, text))

    def discard(self) -> None:
        ask_umpire(self._place, Call("discard"))

    def adopt(self) -> None:
        ask_umpire(self._place, Call("adopt"))

    write = load = pairing = not_here
