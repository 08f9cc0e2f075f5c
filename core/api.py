"""The public Python API. Import these names from `tigertally.core`; docs/api.md describes them."""

from collections.abc import Mapping, Sequence
from os import PathLike, fspath
from pathlib import Path
from typing import Any

import msgspec

from .base.errors import BadInput, unknown
from .base.ids import SIDES, Side
from .playtest import batch
from .playtest.record import Trial
from .playtest.summary import summarise
from .protocol.orders import Instruction
from .rules.book import Rules
from .rules.scenario import Scenario
from .seat.chair import BOTS, Bot
from .seat.view import View
from .store import rulebooks, scenarios
from .store.rulevalues import as_toml
from .store.saves import Setup
from .table import match
from .table.bots import bot_from, bot_named, vetted


class Battle:
    """A scenario that has been checked against a rule set. Make one with `load_scenario`."""

    def __init__(self, name: str, variant: str | None, rules: Rules, scenario: Scenario) -> None:
        self._name, self._variant, self._rules, self._scenario = name, variant, rules, scenario
        self.title = scenario.title

    def _setup(self, seed: int, difficulty: str, bots: dict[str, str]) -> Setup:
        return Setup(self._name, self.title, seed, "red", difficulty.lower(), self._variant, bots)


def load_scenario(
    name: str | PathLike[str],
    *,
    variant: str | None = None,
    rules: str | PathLike[str] | None = None,
    set: Mapping[str, object] | None = None,
) -> Battle:
    """A shipped name or a path. `rules` and `set` are the command line's --rules and --set."""
    settings = [f"{key}={as_toml(value)}" for key, value in (set or {}).items()]
    book = rulebooks.load_rules(Path(rules) if rules else None, settings)
    return Battle(fspath(name), variant, book, scenarios.load_scenario(book, fspath(name), variant))


def _side(name: str) -> Side:
    for side in SIDES:
        if side == name:
            return side
    raise BadInput(unknown("side", str(name), SIDES))


class Match:
    """One game, played a turn at a time. A side without a bot does only what `step` tells it."""

    def __init__(
        self,
        battle: Battle,
        *,
        seed: int = 0,
        difficulty: str = "mortal",
        bots: Mapping[str, str | Bot | type[Bot]] | None = None,
    ) -> None:
        chosen = {"blue": "ai"} if bots is None else bots
        setup = battle._setup(seed, difficulty, {})
        self._match = match.Match.begin(battle._rules, battle._scenario, setup)
        for side, bot in chosen.items():
            made = bot_named(bot, BOTS) if isinstance(bot, str) else bot_from(bot, f"for {side}")
            self._match.bots[_side(side)] = made

    def view(self, side: str) -> View:
        """Good until the next step, which changes it in place."""
        return self._match.view(_side(side))

    def step(self, **orders: Sequence[Instruction]) -> None:
        """Plays one turn: step(red=[...]). If an order is refused, nothing happens."""
        if self.over:
            raise BadInput("the battle is over")
        # Checked before any bot is asked, since a bot's thinking is part of the state.
        self._match.commit(
            {_side(side): vetted(self.view(side), given, side) for side, given in orders.items()}
        )

    @property
    def turn(self) -> int:
        return self._match.game.turn

    @property
    def over(self) -> bool:
        return self._match.over

    @property
    def winner(self) -> str | None:
        outcome = self.view("red").outcome
        return outcome.verdict.winner if outcome else None

    @property
    def ending(self) -> str | None:
        outcome = self.view("red").outcome
        return outcome.verdict.ending if outcome else None

    @property
    def hash(self) -> str:
        return self._match.hash()


def run_batch(
    battle: Battle,
    n: int,
    *,
    seed: int = 0,
    difficulty: str = "mortal",
    bots: Mapping[str, str] | None = None,
    jobs: int = 1,
) -> dict[str, Any]:
    """What `tigertally sim --json` prints. Bots go by name, for other processes to find."""
    if n < 1 or jobs < 1:
        raise BadInput("a batch needs at least one game and one job")
    names: dict[str, str] = dict.fromkeys(SIDES, "ai")
    names |= {_side(side): bot for side, bot in (bots or {}).items()}
    trial = Trial(battle._rules, battle._scenario, battle._setup(seed, difficulty, names))
    played = batch.run_batch(trial, range(seed, seed + n), jobs=jobs)
    document = {"games": played.games, "summary": summarise(played)}
    found: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(document))
    return found
