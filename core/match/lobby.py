"""Starting and resuming games on this machine.

Campaigns, maps and characters are imported when asked for, so that a battle opens sooner.
"""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import closing, suppress
from pathlib import Path
from secrets import randbelow
from typing import TYPE_CHECKING

from ..base.dice import draw
from ..base.errors import BadInput, unknown
from ..base.grid import Cell
from ..base.ids import ENEMY, Side
from ..base.messages import from_data, located, message, verbatim
from ..battle.formulas.battle_map import BattleMap
from ..battle.scenario.quick_names import GROUNDS, SIZES, is_quick, with_seed
from ..battle.scenario.schema import battle_map_of
from ..files import folders
from ..files.rules.loading import changed_rules, load_rules, shipped_rules
from ..files.rules.rule_values import plain_of
from ..files.scenarios.battles import list_scenarios, load_scenario, read_scenario
from ..files.scenarios.characters import with_player
from ..files.writing import write_text
from ..frontend.lobby import CampaignChoices, ScenarioOffer
from ..rules.ruleset import Rules
from ..saves.battle import BattleSave
from ..saves.save_file import SaveFile, Setup, insist_on_room_for_save
from .battle.match import BattleMatch
from .battle.session import LocalBattleSession

if TYPE_CHECKING:
    from ..campaign.scenario.schema import LoadedCampaign
    from ..campaign.view.life_story import LifeStory
    from ..characters.character import Character
    from ..maps.campaign_map import CampaignMap
    from .campaign.match import CampaignMatch
    from .campaign.session import LocalCampaignSession

_SEEDS = 1_000_000
_LISTED = 30


class LocalLobby:
    def __init__(
        self, rules: Rules, rule_file: Path | None = None, settings: Sequence[str] = ()
    ) -> None:
        """`rules` are for new games. The file and settings are laid over a save's own."""
        self.rules, self._rule_file, self._settings = rules, rule_file, settings

    @classmethod
    def for_saves(cls, rule_file: Path | None, settings: Sequence[str]) -> LocalLobby:
        """The changes may name what only a save's rules have; new games then do without them."""
        rules = shipped_rules()
        with suppress(BadInput):
            rules = load_rules(rule_file, settings)
        return cls(rules, rule_file, settings)

    def _draft_for(self, match: BattleMatch | CampaignMatch) -> Rules | None:
        if self.rules is match.rules:
            return None
        if self._rule_file or self._settings:
            return changed_rules(plain_of(match.rules), self._rule_file, self._settings)
        return None if self.rules is shipped_rules() else self.rules

    def scenarios(self) -> list[ScenarioOffer]:
        return _offers("battle")

    def campaigns(self) -> list[ScenarioOffer]:
        return _offers("campaign")

    def choices(self, campaign: str) -> CampaignChoices:
        from ..files.scenarios.campaigns import load_campaign

        scenario = load_campaign(self.rules, campaign).scenario
        variants = read_scenario(campaign)[0].get("variants", {})
        return CampaignChoices(
            [
                ScenarioOffer(side, each.name, each.briefing)
                for side, each in scenario.sides.items()
            ],
            [ScenarioOffer(name, name, each.get("text", "")) for name, each in variants.items()],
            scenario.create,
            next(iter(scenario.lives), ""),
        )

    def characters(self) -> dict[str, Character]:
        from ..files.characters import ready_made

        return ready_made(self.rules)

    def saves(self) -> list[ScenarioOffer]:
        return [_describe(path) for path in folders.recent_saves()[:_LISTED]]

    def quick_choices(self) -> tuple[dict[str, int], list[str]]:
        return SIZES, list(GROUNDS)

    def maps(self) -> list[ScenarioOffer]:
        from ..files.maps.map_files import load_land, shipped_lands

        lands = {name: load_land(name) for name in shipped_lands()}
        return [ScenarioOffer(name, land.title, land.credits) for name, land in lands.items()]

    def land(self, name: str) -> CampaignMap:
        from ..files.maps.map_files import load_land

        return load_land(name)

    def field(self, scenario: str) -> BattleMap:
        return battle_map_of(load_scenario(shipped_rules(), scenario).map)

    def theatre(self, campaign: str) -> tuple[CampaignMap, list[Cell]]:
        from ..campaign.scenario.schema import cell_of
        from ..files.scenarios.campaigns import load_campaign

        loaded = load_campaign(shipped_rules(), campaign)
        sides = loaded.scenario.sides.values()
        spots = [hold.at for side in sides for hold in side.holds if not hold.secret]
        corners = [(0, 0), (loaded.land.width - 1, loaded.land.height - 1)]
        return loaded.land, [cell_of(loaded.land, spot) for spot in spots] or corners

    def begin(
        self,
        name: str,
        difficulty: str,
        side: Side,
        seed: int | None,
        variant: str | None = None,
        character: str | None = None,
        settings: Sequence[str] = (),
    ) -> BattleMatch:
        """The `settings` are those of the scenario's own keys."""
        seed = randbelow(_SEEDS) if seed is None else seed
        name = with_seed(name, seed)
        scenario = load_scenario(self.rules, name, variant, settings)
        if character:
            scenario = with_player(self.rules, scenario, side, character)
        setup = Setup(name, scenario.title, seed, side, difficulty, variant, {ENEMY[side]: "ai"})
        match = BattleMatch.begin(self.rules, scenario, setup)
        match.scenario_settings = tuple(settings)
        return match

    def begin_campaign(
        self,
        name: str,
        difficulty: str,
        side: str | None,
        seed: int | None,
        variant: str | None = None,
        lord: Character | None = None,
        settings: Sequence[str] = (),
    ) -> CampaignMatch:
        """A side may go by its name in the story. With none, he plays red, or else the first."""
        from ..campaign.scenario.schema import as_lord
        from ..files.scenarios.campaigns import load_campaign
        from .campaign.match import CampaignMatch

        meets_the_retired = seed is None  # a seed that is given must give the same game
        loaded, seed = (
            load_campaign(self.rules, name, variant, settings),
            randbelow(_SEEDS) if seed is None else seed,
        )
        sides = loaded.scenario.sides
        known = {each.name.casefold(): key for key, each in sides.items()} | {
            key: key for key in sides
        }
        mine = known.get(side.strip().casefold()) if side else known.get("red", next(iter(sides)))
        if mine is None:
            raise BadInput(located("--side", unknown("side", side or "", sides)))
        bots = {each: "ai" for each in sides if each != mine}
        setup = Setup(name, loaded.scenario.title, seed, mine, difficulty, variant, bots)
        loaded = as_lord(loaded, mine, lord) if lord else loaded
        if meets_the_retired and mine in loaded.scenario.lives:
            loaded = self._with_a_retired_man(loaded, seed, lord)
        match = CampaignMatch.begin(self.rules, loaded, setup)
        match.scenario_settings = tuple(settings)
        return match

    def _with_a_retired_man(
        self, loaded: LoadedCampaign, seed: int, him: Character | None
    ) -> LoadedCampaign:
        from ..campaign.scenario.schema import with_officer
        from ..files.past_lives import retired

        men = filter(None, (retired(self.rules, story) for story in self.past_lives()))
        others, lords = [e for e in men if not him or e.name != him.name], loaded.scenario.lords
        if not others:
            return loaded
        side, nth = (draw(seed, 0, 0, purpose) for purpose in ("his_lord", "retired"))
        return with_officer(loaded, lords[side % len(lords)], others[nth % len(others)])

    def past_lives(self) -> list[LifeStory]:
        from ..files.past_lives import past_lives

        return past_lives()

    def write(self, path: Path, text: str, overwrite: bool) -> None:
        write_text(path, text, overwrite)

    def insist_on_room(self, path: Path | None, overwrite: bool) -> None:
        if path:
            insist_on_room_for_save(path, overwrite)

    def save_battle(
        self, match: BattleMatch, path: Path | None = None, overwrite: bool = False
    ) -> LocalBattleSession:
        _keep(match, path, overwrite)
        return LocalBattleSession(match, self._rule_file)

    def campaign_session(self, match: CampaignMatch) -> LocalCampaignSession:
        """The campaign keeps its own rules. Any that were asked for wait in its draft."""
        from .campaign.history import bench_of
        from .campaign.session import LocalCampaignSession

        session = LocalCampaignSession(match)
        if match.save:
            session.bench = bench_of(match, self._rule_file, self._draft_for(match))
        return session

    def save_campaign(
        self, match: CampaignMatch, path: Path | None = None, overwrite: bool = False
    ) -> LocalCampaignSession:
        _keep(match, path, overwrite)
        return self.campaign_session(match)

    def start_campaign(
        self,
        name: str,
        difficulty: str,
        side: str,
        variant: str | None,
        lord: Character | None,
        settings: Sequence[str] = (),
    ) -> LocalCampaignSession:
        match = self.begin_campaign(name, difficulty, side, None, variant, lord, settings)
        return self.save_campaign(match)

    def start(
        self,
        scenario: str,
        difficulty: str,
        side: Side,
        seed: int | None,
        character: str | None = None,
    ) -> LocalBattleSession:
        return self.save_battle(self.begin(scenario, difficulty, side, seed, None, character))

    def reopen(self, path: Path) -> LocalBattleSession:
        """The game keeps its own rules. Any that were asked for wait in its draft."""
        match = BattleMatch.resume(path)
        return LocalBattleSession(match, self._rule_file, self._draft_for(match))

    def reopen_campaign(self, path: Path) -> LocalCampaignSession:
        from .campaign.match import CampaignMatch

        return self.campaign_session(CampaignMatch.resume(path))

    def resume(self, name: str) -> LocalBattleSession | LocalCampaignSession:
        with closing(SaveFile.open(path := Path(name))) as save:
            campaign = save.kind() == "campaign"
        session = self.reopen_campaign(path) if campaign else self.reopen(path)
        folders.remember(path)
        return session


def _offers(kind: str) -> list[ScenarioOffer]:
    found = [each for each in list_scenarios() if each.kind == kind]
    return [ScenarioOffer(e.name, e.title, e.briefing, war=kind == "campaign") for e in found]


def _keep(match: BattleMatch | CampaignMatch, path: Path | None, overwrite: bool) -> None:
    path = path or folders.fresh_save(match.setup.scenario)
    match.save_to(path, overwrite)
    folders.remember(path)


def _describe(path: Path) -> ScenarioOffer:
    try:
        with closing(BattleSave.open(path)) as save:
            setup, head, kind = save.setup(), save.head(), save.kind()
            title = save.scenario().texts[0] if is_quick(setup.scenario) else setup.title
    except BadInput as error:
        name = message("match.unreadable_save", name=path.name)
        return ScenarioOffer(str(path), name, error.joined)
    code = "match.saved_day" if kind == "campaign" else "match.saved_turn"
    label = message(
        "match.saved_over" if head.over else code,
        title=from_data(title), difficulty=from_data(setup.difficulty.title()), turn=head.turn,
    )  # fmt: skip
    return ScenarioOffer(str(path), label, verbatim(path), head.over)
