"""A campaign's chair and record for someone at a shared table. Neither reaches a file."""

from collections.abc import Sequence

from ...protocol.campaign.orders import Instruction
from .. import wire
from ..afar import FarAnnals, ask_umpire, not_here
from ..bench import Moment
from ..picture import pack
from ..place import Place
from . import picture
from .chair import Span
from .picture import unpack_orders, unpack_picture
from .view import View


class FarChair:
    """It shows the same moment until it is told to `look` again."""

    def __init__(self, place: Place) -> None:
        self.place = place
        self.sight = place.sight
        self._view, self.aside = unpack_picture(self.sight.view)

    def look(self) -> None:
        """One who is out of the war keeps his last view of it."""
        self.sight = self.place.sight
        view, self.aside = unpack_picture(self.sight.view)
        self._view = self._view if self.aside.out and self._view.side else view

    def view(self) -> View:
        return self._view

    def commit(self, orders: Sequence[Instruction], span: Span) -> None:
        """Only seals them. The day is seen when everyone has."""
        sealed: wire.Span = "news" if span == "news" else "turn"
        self.place.ask(wire.Commit(self.sight.now, pack(orders) if orders else b"", sealed))

    def battle(self) -> None:
        """His battles have a place of their own: see `FieldPlace`."""

    def leave_battle(self) -> None:
        self.place.ask(wire.Commit(self.sight.now, picture.LEAVE, "turn"))

    def drafts(self) -> list[Instruction]:
        return [] if self.aside.field else unpack_orders(self.sight.orders)

    def keep_drafts(self, orders: Sequence[Instruction]) -> None:
        self.place.ask(wire.Draft(self.sight.now, pack(orders) if orders else b""))


class FarRecord(FarAnnals):
    def look(self, moment: Moment, eyes: str) -> View:
        return unpack_picture(ask_umpire(self._place, picture.Look(moment, eyes))).view

    events = not_here
