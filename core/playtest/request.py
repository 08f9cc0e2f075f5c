"""A trial as a designer asks for it: by names, files and settings."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, cast

from msgspec.structs import replace

from ..base.errors import BadInput, unknown
from ..base.ids import Side
from ..base.messages import message
from ..battle.scenario.rearming import with_army
from ..battle.scenario.schema import BattleScenario, battle_map_of
from ..battle.view.tactics import Tactic, bot_name_of, route_faults
from ..campaign.scenario.schema import LoadedCampaign, as_lord
from ..files.characters import load_character
from ..files.rules.loading import load_rules
from ..files.scenarios.battles import load_scenario, names_a_campaign
from ..files.scenarios.campaigns import load_campaign
from ..files.scenarios.characters import with_player
from ..files.scenarios.settings import split_settings
from ..files.tactics import names_a_tactic, read_tactic
from ..match.battle.match import BattleMatch
from ..match.campaign.match import CampaignMatch
from ..saves.save_file import Setup
from .record import Trial, player_of, sides_of, title_of

USUAL_BOT = "ai"
USUAL_DIFFICULTY = "mortal"


class TrialRequest(NamedTuple):
    scenario: str
    rules: Path | None = None
    settings: Sequence[str] = ()
    variant: str | None = None
    difficulty: str = USUAL_DIFFICULTY  # red's
    bots: Mapping[str, str] = {}
    character: str | None = None  # at the head of the player's side

    def trial(self) -> Trial:
        """Reads and checks everything, so that a mistake is found before any game is played."""
        campaign = names_a_campaign(self.scenario)
        of_rules, own = split_settings(self.settings, campaign)
        rules, load = load_rules(self.rules, of_rules), load_campaign if campaign else load_scenario
        scenario: BattleScenario | LoadedCampaign = load(rules, self.scenario, self.variant, own)
        sides = sides_of(scenario)
        if self.character and isinstance(scenario, LoadedCampaign):
            scenario = as_lord(scenario, player_of(sides), load_character(rules, self.character))
        elif self.character and isinstance(scenario, BattleScenario):
            scenario = with_player(rules, scenario, "red", self.character)
        for side, bot in self.bots.items():
            if side not in sides:
                problem = unknown("side", side, sides)
                raise BadInput(message("playtest.bot_problem", side=side, bot=bot, problem=problem))
        bots = {side: self.bots.get(side, USUAL_BOT) for side in sides}
        title = title_of(scenario)
        setup = Setup(
            self.scenario, title, 0, player_of(sides), self.difficulty, self.variant, bots
        )
        trial = Trial(rules, scenario, setup, "", (self.scenario,), own).with_flags(*self._flags())
        for side, bot in self.bots.items():
            if names_a_tactic(bot):
                trial = with_tactic(trial, side, read_tactic(rules, bot))
        begun(trial)
        return trial

    def trial_with(self, settings: Sequence[str]) -> Trial:
        return self._replace(settings=[*self.settings, *settings]).trial()

    def _flags(self) -> list[str]:
        given = [
            ("--rules", str(self.rules or "")),
            *(("--set", setting) for setting in self.settings),
            ("--variant", self.variant),
            ("--character", self.character),
            ("--difficulty", self.difficulty if self.difficulty != USUAL_DIFFICULTY else None),
            *(("--bot", f"{side}={bot}") for side, bot in self.bots.items() if bot != USUAL_BOT),
        ]
        return [word for flag, value in given if value for word in (flag, value)]


def begun(trial: Trial) -> BattleMatch | CampaignMatch:
    """With the seed of its setup."""
    match: BattleMatch | CampaignMatch
    if isinstance(trial.scenario, LoadedCampaign):
        match = CampaignMatch.begin(trial.rules, trial.scenario, trial.setup)
    else:
        match = BattleMatch.begin(trial.rules, trial.scenario, trial.setup)
    match.scenario_settings = trial.scenario_settings
    return match


def with_tactic(trial: Trial, side: str, tactic: Tactic) -> Trial:
    """The tactic itself is the bot's name, so that neither a worker nor a save needs its file."""
    scenario, bot = trial.scenario, bot_name_of(tactic)
    if isinstance(scenario, LoadedCampaign):
        if bot != tactic.base:
            raise BadInput(message("tactics.not_for_campaigns"))
    else:
        if faults := route_faults(tactic, battle_map_of(scenario.map)):
            raise BadInput(*faults)
        if tactic.army:
            scenario = with_army(trial.rules, scenario, cast(Side, side), tactic.army)
    setup = replace(trial.setup, bots=trial.setup.bots | {side: bot})
    return trial._replace(scenario=scenario, setup=setup)


def bots_from(choices: Sequence[str] | None, flag: str = "--bot") -> dict[str, str]:
    """Each choice is SIDE=NAME."""
    bots: dict[str, str] = {}
    for choice in choices or ():
        given, _, name = (part.strip() for part in choice.partition("="))
        if not name:
            raise BadInput(message("playtest.bot_without_side", flag=flag, choice=choice))
        side = given.lower()
        if side in bots:
            raise BadInput(
                message("playtest.second_bot", flag=flag, choice=choice, side=side, bot=bots[side])
            )
        bots[side] = name
    return bots
