"""A saved battle's past."""

from functools import lru_cache

from ...base.ids import SIDES, Side
from ...battle.game.observers import umpire_staff
from ...battle.protocol.events import AnyEvent
from ...battle.view.view import View
from ...saves.battle import BattleSave
from ...seat.bench import Eyes, Moment
from ..history import SNAPSHOTS, BaseHistory, line_to
from .match import BattleMatch, outcome_of


class BattleHistory(BaseHistory):
    side: Side

    def __init__(self, match: BattleMatch, save: BattleSave) -> None:
        super().__init__(match, save, SIDES)
        self._state = lru_cache(SNAPSHOTS)(save.state)
        self._events = lru_cache(None)(save.events)

    def look(self, moment: Moment, eyes: Eyes) -> View:
        self._log_looking(eyes)
        rules, state = self._rules_at(moment), self._state(moment)
        outcome = outcome_of(state.world)
        if eyes == "truth":
            return View(
                rules, umpire_staff(rules, state, self.side, self.events(moment)), outcome, True
            )
        return View(rules, state.staffs[state.world.sides[eyes].chief], outcome)

    def events(self, moment: Moment) -> list[AnyEvent]:
        self._log_looking("truth")
        line = line_to(moment, self._save.steps())
        return [event for step in line for event in self._events(step)]
