"""A battle's chair, record and rulebook for someone at a shared table. None reaches a file."""

from pathlib import Path
from typing import NoReturn

from ..base.errors import BadInput
from . import wire
from .bench import Moment, Remark, RuleValue
from .codec import pack, unpack
from .connection import TableConnection
from .umpire_actions import Call, Jot, Rewind, SetRule, UmpireAction


def ask_umpire(place: TableConnection, deed: UmpireAction) -> bytes:
    return place.ask(wire.Act(pack(deed)))


def not_here(*_: object) -> NoReturn:
    raise BadInput("that cannot be done from a seat at a shared table")


class RemoteHistoryReader:
    path = Path()

    def __init__(self, place: TableConnection, side: str) -> None:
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
        ask_umpire(self._place, Jot(moment, text))

    def rewind(self, moment: Moment) -> None:
        ask_umpire(self._place, Rewind(moment))

    command = write = not_here


class RemoteRulesEditor:
    file: Path | None = None

    def __init__(self, place: TableConnection) -> None:
        self._place = place

    def values(self) -> list[RuleValue]:
        return unpack(ask_umpire(self._place, Call("values")), list[RuleValue])

    def pending(self) -> list[RuleValue]:
        return [each for each in self.values() if each.draft != each.live]

    def set(self, key: str, text: str) -> None:
        ask_umpire(self._place, SetRule(key, text))

    def discard(self) -> None:
        ask_umpire(self._place, Call("discard"))

    def adopt(self) -> None:
        ask_umpire(self._place, Call("adopt"))

    write = load = pairing = not_here
