"""Starting and resuming games on this machine."""

import os
from contextlib import closing
from pathlib import Path
from secrets import randbelow

from ..atlas.quick import GROUNDS, SIZES, with_seed
from ..base.errors import BadInput
from ..base.ids import ENEMY, Side
from ..rules.book import Rules
from ..rules.land import Land
from ..seat.lobby import Offer
from ..store import folders
from ..store.lands import load_land, shipped_lands
from ..store.rulebooks import shipped_rules
from ..store.saves import Save, Setup
from ..store.scenarios import list_scenarios, load_scenario
from .match import Match
from .solo import SoloChair

_SEEDS = 1_000_000
_LISTED = 30


class HomeLobby:
    def __init__(self, rules: Rules, rule_file: Path | None = None) -> None:
        self.rules, self._rule_file = rules, rule_file

    def scenarios(self) -> list[Offer]:
        return [Offer(each.name, each.title, each.briefing) for each in list_scenarios()]

    def saves(self) -> list[Offer]:
        return [_describe(path) for path in folders.recent_saves()[:_LISTED]]

    def quick_choices(self) -> tuple[list[str], list[str]]:
        return list(SIZES), list(GROUNDS)

    def maps(self) -> list[Offer]:
        lands = {name: load_land(name) for name in shipped_lands()}
        return [Offer(name, land.title, land.credits) for name, land in lands.items()]

    def land(self, name: str) -> Land:
        return load_land(name)

    def begin(
        self, name: str, difficulty: str, side: Side, seed: int | None, variant: str | None = None
    ) -> Match:
        seed = randbelow(_SEEDS) if seed is None else seed
        name = with_seed(name, seed)
        scenario = load_scenario(self.rules, name, variant)
        setup = Setup(name, scenario.title, seed, side, difficulty, variant, {ENEMY[side]: "ai"})
        return Match.begin(self.rules, scenario, setup)

    def insist_on_room(self, path: Path | None, overwrite: bool) -> None:
        if path and os.path.lexists(path) and not overwrite:
            raise BadInput(
                f"{path}: already exists; resume it, name another file, or add --overwrite"
            )

    def seat(self, match: Match, path: Path | None = None, overwrite: bool = False) -> SoloChair:
        path = path or folders.fresh_save(match.setup.scenario)
        match.save_to(path, overwrite)
        folders.remember(path)
        return SoloChair(match, self._rule_file)

    def start(self, scenario: str, difficulty: str, side: Side, seed: int | None) -> SoloChair:
        return self.seat(self.begin(scenario, difficulty, side, seed))

    def reopen(self, path: Path) -> SoloChair:
        """The game keeps its own rules. Any that were asked for wait in its draft."""
        draft = None if self.rules is shipped_rules() else self.rules
        return SoloChair(Match.resume(path), self._rule_file, draft)

    def resume(self, name: str) -> SoloChair:
        chair = self.reopen(Path(name))
        folders.remember(Path(name))
        return chair


def _describe(path: Path) -> Offer:
    try:
        with closing(Save.open(path)) as save:
            setup, head = save.setup(), save.head()
    except BadInput as error:
        return Offer(str(path), f"{path.name} (cannot be opened)", str(error))
    where = "over" if head.over else f"turn {head.turn}"
    return Offer(str(path), f"{setup.title}, {setup.difficulty.title()}, {where}", str(path))
