"""A trial as a designer asks for it: by names, files and settings."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from ..base.errors import BadInput, unknown
from ..base.ids import SIDES, Side
from ..store.rulebooks import load_rules
from ..store.saves import Setup
from ..store.scenarios import load_scenario
from ..table.match import Match
from .record import Trial

USUAL_BOT = "ai"
USUAL_DIFFICULTY = "mortal"


class Recipe(NamedTuple):
    scenario: str
    rules: Path | None = None
    settings: Sequence[str] = ()
    variant: str | None = None
    difficulty: str = USUAL_DIFFICULTY  # red's
    bots: Mapping[Side, str] = {}

    def trial(self) -> Trial:
        """Reads and checks everything, so that a mistake is found before any game is played."""
        rules = load_rules(self.rules, self.settings)
        scenario = load_scenario(rules, self.scenario, self.variant)
        bots: dict[str, str] = {side: self.bots.get(side, USUAL_BOT) for side in SIDES}
        setup = Setup(self.scenario, scenario.title, 0, "red", self.difficulty, self.variant, bots)
        Match.begin(rules, scenario, setup)
        flags = self._flags()
        return Trial(rules, scenario, setup, " ".join(flags), (self.scenario, *flags))

    def _flags(self) -> list[str]:
        given = [
            ("--rules", str(self.rules or "")),
            *(("--set", setting) for setting in self.settings),
            ("--variant", self.variant),
            ("--difficulty", self.difficulty if self.difficulty != USUAL_DIFFICULTY else None),
            *(("--bot", f"{side}={bot}") for side, bot in self.bots.items() if bot != USUAL_BOT),
        ]
        return [word for flag, value in given if value for word in (flag, value)]


def bots_from(choices: Sequence[str] | None, flag: str = "--bot") -> dict[Side, str]:
    """Each choice is SIDE=NAME."""
    bots: dict[Side, str] = {}
    for choice in choices or ():
        given, _, name = (part.strip() for part in choice.partition("="))
        if not name:
            raise BadInput(f"{flag} {choice}: write SIDE=NAME, such as blue=rush")
        side = next((each for each in SIDES if each == given.lower()), None)
        if side is None:
            raise BadInput(f"{flag} {choice}: {unknown('side', given, SIDES)}")
        if side in bots:
            raise BadInput(f"{flag} {choice}: {side} already has the bot {bots[side]!r}")
        bots[side] = name
    return bots
