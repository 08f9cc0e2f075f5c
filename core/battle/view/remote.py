"""A battle's session and history for someone at a shared table. None reaches a file."""

from collections.abc import Sequence

from ...base.ids import Side
from ...seat import wire
from ...seat.bench import Eyes, Moment
from ...seat.codec import pack, unpack
from ...seat.connection import TableConnection
from ...seat.remote import RemoteHistoryReader, ask_umpire
from ...seat.umpire_actions import Events
from ..protocol.events import AnyEvent
from ..protocol.orders import Instruction
from . import codec
from .bench import BattleBench
from .codec import unpack_orders, unpack_view
from .view import View


class RemoteBattleSession:
    """It shows the same moment until it is told to `look` again."""

    bench: BattleBench | None = None

    def __init__(self, connection: TableConnection) -> None:
        self.connection = connection
        self.look()

    def look(self) -> None:
        self.sight = self.connection.sight
        self.seat_view = unpack_view(self.sight.view)

    def view(self) -> View:
        return self.seat_view.view

    def commit(self, orders: Sequence[Instruction], span: wire.Span) -> list[View]:
        """Only seals them. The turn is seen when everyone has."""
        self.connection.ask(wire.Commit(self.sight.now, _packed(orders), span))
        return []

    def drafts(self) -> list[Instruction]:
        return unpack_orders(self.sight.orders)

    def keep_drafts(self, orders: Sequence[Instruction]) -> None:
        self.connection.ask(wire.Draft(self.sight.now, _packed(orders)))


def _packed(orders: Sequence[Instruction]) -> bytes:
    return pack(orders) if orders else b""


class RemoteBattleRecord(RemoteHistoryReader):
    side: Side

    def look(self, moment: Moment, eyes: Eyes) -> View:
        return unpack_view(ask_umpire(self._connection, codec.Look(moment, eyes))).view

    def events(self, moment: Moment) -> list[AnyEvent]:
        return unpack(ask_umpire(self._connection, Events(moment)), list[AnyEvent])
