"""A match: a game, who plays each side, and the save that follows every commit."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import cast

from ...base.errors import BadInput, unknown
from ...base.garbage import without_gc
from ...base.ids import SIDES, Side, UnitId
from ...base.messages import Message, message
from ...battle.game.game import BattleGame, Watcher
from ...battle.game.rule_change import read_at_muster, refit
from ...battle.game.setup import against_the_computer, difficulty_of, muster
from ...battle.game.state import BattleState, encode, fingerprint
from ...battle.protocol.dispatches import SideDifficulty
from ...battle.protocol.orders import Instruction
from ...battle.referee.context import RoundContext
from ...battle.scenario.schema import BattleScenario
from ...battle.view.bots import Bot
from ...battle.view.view import BattleOutcome, View
from ...battle.world.state import BattleWorld
from ...rules.ruleset import Rules
from ...saves.battle import BattleSave, Orders, snapshot
from ...saves.save_file import Setup
from ...seat.bench import Moment
from ..saved_match import SavedMatch
from .bots import ask, bot_for, saved_bot


def outcome_of(world: BattleWorld) -> BattleOutcome | None:
    if not (world.over and world.verdict):
        return None
    return BattleOutcome(world.verdict, {side: world.sides[side].tally for side in SIDES})


def _means(rules: Rules, scenario: BattleScenario, setup: Setup) -> dict[Side, SideDifficulty]:
    if not setup.levels:
        return against_the_computer(rules, scenario, cast(Side, setup.side), setup.difficulty)
    levels = {side: setup.levels.get(side, setup.difficulty) for side in SIDES}
    return {
        side: difficulty_of(rules, level, scenario.skirmish, side not in setup.bots)
        for side, level in levels.items()
    }


class BattleMatch(SavedMatch[BattleSave, BattleGame]):
    time_unit = "turn"
    read_at_muster = staticmethod(read_at_muster)

    def __init__(self, game: BattleGame, setup: Setup, scenario: BattleScenario) -> None:
        self.game, self.setup, self.scenario = game, setup, scenario
        self.side = cast(Side, setup.side)  # the player's
        self.bots: dict[Side, Bot] = {}

    @classmethod
    def begin(cls, rules: Rules, scenario: BattleScenario, setup: Setup) -> "BattleMatch":
        for level in (setup.difficulty, *setup.levels.values()):
            if level not in rules.difficulty:
                raise BadInput(unknown("difficulty", level, rules.difficulty))
        means = _means(rules, scenario, setup)
        match = cls(BattleGame(rules, muster(rules, scenario, setup.seed, means)), setup, scenario)
        match.bots = {
            side: bot_for(rules, setup.bots[side]) for side in SIDES if side in setup.bots
        }
        return match

    @classmethod
    def resume(cls, path: Path) -> "BattleMatch":
        save = BattleSave.open(path)
        try:
            head, setup, scenario = save.head(), save.setup(), save.scenario()
            match = cls(BattleGame(save.rules(head), save.state(head)), setup, scenario)
        except BadInput:
            save.close()
            raise
        match.bots = {
            side: saved_bot(match.rules, setup.bots[side]) for side in SIDES if side in setup.bots
        }
        match._keep_in(save, head)
        return match

    def save_to(self, path: Path, overwrite: bool = False) -> None:
        """From now on every commit is saved there."""
        start = self.setup, self.scenario
        save = BattleSave.begin(path, start, self.game.rules, self.game.state, overwrite)
        self._keep_in(save, save.head())

    @property
    def rules(self) -> Rules:
        return self.game.rules

    @property
    def batch_scenario(self) -> BattleScenario:
        return self.scenario

    @property
    def over(self) -> bool:
        return self.game.world.over

    @property
    def quiet_turns(self) -> int:
        """As many minutes whether a turn is a minute or a round; and more early in a long day."""
        time, world = self.game.rules.time, self.game.world
        if world.turns - self.game.turn >= 2 * time.long_wait:
            return max(time.long_wait, time.quiet_turns)
        return time.quiet_turns * max(1, time.turn_rounds // world.turn_rounds)

    def hash(self) -> str:
        return fingerprint(encode(self.game.state))

    def view(self, side: Side) -> View:
        return View(self.game.rules, self.game.headquarters(side), outcome_of(self.game.world))

    @without_gc()
    def commit(
        self,
        orders: Orders,
        one_round: bool = False,
        watch: Watcher | None = None,
        officers: Mapping[UnitId, list[Instruction]] | None = None,
    ) -> None:
        """Plays to the end of the turn, or one round. If it cannot be saved, it did not happen."""
        game = self.game
        if self.over:
            raise BadInput(message("match.over_battle"))
        if game.between_turns:
            asked = [side for side in self.bots if side not in orders]
            orders = orders | {side: ask(self.bots[side], self.view(side)) for side in asked}
        orders = {side: orders[side] for side in SIDES if side in orders}
        game.give(orders, officers)
        with self._undone_on_failure():
            happened = game.play_turn(one_round, watch)
        given = {str(who): each for who, each in (*orders.items(), *(officers or {}).items())}
        self._record(lambda save, head: save.append(head, snapshot(game.state, given, happened)))

    def intervene(self, action: Callable[[RoundContext, BattleState], Message]) -> Message:
        """An umpire's act, as a step of its own. Returns what the log says of it."""
        if self.over:
            raise BadInput(message("match.rewind_battle"))
        with self._undone_on_failure():
            said, events = self.game.intervene(action)
        shot = snapshot(self.game.state, None, events)
        self._record(lambda save, head: save.amend(head, shot, "umpire", said))
        return said

    def adopt(self, rules: Rules, changes: Message) -> None:
        if self.over:
            raise BadInput(message("match.rewind_battle"))
        state = self.game.state
        refit(self.game.rules, rules, state, lambda: _means(rules, self.scenario, self.setup))
        self.game = BattleGame(rules, state)
        self._record(lambda save, head: save.amend(head, snapshot(state), "rules", changes, rules))

    def _read(self, save: BattleSave, step: Moment) -> BattleGame:
        return BattleGame(save.rules(step), save.state(step))

    def _use(self, game: BattleGame) -> None:
        self.game = game

    def keep_drafts(self, orders: Sequence[Instruction]) -> None:
        if self._kept:
            self._kept[0].keep_drafts(self._kept[1], list(orders))
