"""A campaign's session and history for someone at a shared table. Neither reaches a file."""

from collections import deque
from collections.abc import Callable, Sequence
from typing import Any

from ...battle.view import remote
from ...battle.view.codec import unpack_view as unpack_field
from ...battle.view.debrief_facts import LuckScore
from ...battle.view.view import View as FieldView
from ...seat import wire
from ...seat.bench import Moment
from ...seat.codec import pack, unpack
from ...seat.connection import TableConnection
from ...seat.remote import RemoteHistoryReader, ask_umpire
from ...seat.umpire_actions import Events
from ..formulas.forces import ArmyId
from ..protocol.events import AnyEvent
from ..protocol.orders import Command, Instruction
from . import codec
from .codec import unpack_orders, unpack_view
from .roster import CampaignRoster
from .session import Span
from .view import CampaignView


class BattleConnection(TableConnection):
    """The same connection, as a battle's page takes it: its sight is of the battle alone."""

    def __init__(self, connection: TableConnection) -> None:
        self._connection, self.notices = connection, deque()
        self.on_news = lambda: None

    def __getattr__(self, name: str) -> Any:
        return getattr(self._connection, name)


class RemoteCampaignSession:
    """It shows the same moment until it is told to `look` again."""

    def __init__(self, connection: TableConnection) -> None:
        self.connection, self.field = connection, BattleConnection(connection)
        self._view = unpack_view(connection.sight.view).view
        self.look()

    def look(self) -> None:
        """One who is with no army keeps his last view of it."""
        self.sight = self.connection.sight
        view, self.extras = unpack_view(self.sight.view)
        adrift = self._view.side and not view.side
        self._view = self._view._replace(outcome=view.outcome) if adrift else view
        self._orders = b"" if self.sight.orders == codec.LEAVE else self.sight.orders
        if self.extras.field:
            self.field.sight = wire.Sight(self.sight.now, self.extras.field, self._orders)

    def view(self) -> CampaignView:
        return self._view

    def commit(self, orders: Sequence[Instruction], span: Span) -> None:
        """Only seals them. The day is seen when everyone has."""
        sealed: wire.Span = "news" if span == "news" else "turn"
        self.connection.ask(
            wire.Commit(self.sight.now, data := pack(orders) if orders else b"", sealed)
        )
        self._orders = data

    def battle(self) -> remote.RemoteBattleSession | None:
        return remote.RemoteBattleSession(self.field) if self.extras.field else None

    def roster(self, draft: Callable[[Command], None]) -> CampaignRoster:
        return CampaignRoster(self.view, draft)

    def leave_battle(self) -> None:
        self.connection.ask(wire.Commit(self.sight.now, codec.LEAVE, "turn"))

    def drafts(self) -> list[Instruction]:
        return [] if self.extras.field else unpack_orders(self._orders)

    def keep_drafts(self, orders: Sequence[Instruction]) -> None:
        self.connection.ask(wire.Draft(self.sight.now, data := pack(orders) if orders else b""))
        self._orders = data


class RemoteCampaignRecord(RemoteHistoryReader):
    def look(self, moment: Moment, eyes: str) -> CampaignView:
        return unpack_view(ask_umpire(self._connection, codec.Look(moment, eyes))).view

    def field(self, moment: Moment, eyes: str) -> FieldView | None:
        seen = unpack_view(ask_umpire(self._connection, codec.Look(moment, eyes))).extras.field
        return unpack_field(seen).view if seen else None

    def commander(self, moment: Moment, army: ArmyId) -> CampaignView | None:
        seen = ask_umpire(self._connection, codec.LookAsCommander(moment, army))
        return unpack_view(seen).view if seen else None

    def events(self, moment: Moment) -> list[AnyEvent]:
        return unpack(ask_umpire(self._connection, Events(moment)), list[AnyEvent])

    def luck(self, moment: Moment) -> dict[str, dict[str, LuckScore]]:
        return unpack(
            ask_umpire(self._connection, codec.LuckScores(moment)), dict[str, dict[str, LuckScore]]
        )
