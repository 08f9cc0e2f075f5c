"""What a designer may ask of a saved game: its past, and its rules."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from ...base.ids import Side
from ...seat.bench import Eyes, HistoryReader, Moment, RulesEditor
from ..protocol.events import AnyEvent
from .standings import Standings
from .view import View


class BattleRecord(HistoryReader, Protocol):
    @property
    def side(self) -> Side: ...

    def look(self, moment: Moment, eyes: Eyes) -> View:
        """Marks the save first, if it is an umpire's act."""

    def events(self, moment: Moment) -> list[AnyEvent]:
        """All that truly happened up to then. Like the truth, it is an umpire's act."""


class BattleBench(NamedTuple):
    record: BattleRecord
    rulebook: RulesEditor
    standings: Callable[[], Standings | None]  # once a battle from history is over
