"""The public Python API. Import these names from `tigertally.core`; docs/api.md describes them."""

from collections.abc import Callable, Mapping, Sequence
from os import PathLike, fspath
from pathlib import Path
from typing import Any

from .base.errors import BadInput, unknown
from .base.messages import message
from .battle.protocol import sightings
from .battle.scenario.schema import BattleScenario
from .battle.view.bots import bots_for
from .campaign.protocol.sightings import CampaignVerdict
from .campaign.scenario.schema import LoadedCampaign
from .campaign.view.bots import BOTS as CAMPAIGN_BOTS
from .files.rules import loading
from .files.rules.rule_values import as_toml
from .files.scenarios import battles, campaigns
from .files.scenarios.settings import split_settings
from .files.tactics import names_a_tactic, read_tactic
from .match.battle import bots as battle_bots
from .match.battle import match
from .match.bots import bot_from, bot_named
from .match.campaign import bots as campaign_bots
from .match.campaign.match import CampaignMatch
from .playtest import batch
from .playtest.json_export import json_document
from .playtest.record import Trial, player_of, sides_of, title_of
from .playtest.request import with_tactic
from .playtest.summary import summarise
from .rules.ruleset import Rules
from .saves.save_file import Setup


class _Checked:
    def __init__(
        self,
        name: str,
        variant: str | None,
        rules: Rules,
        scenario: BattleScenario | LoadedCampaign,
    ) -> None:
        self._name, self._variant, self._rules, self._scenario = name, variant, rules, scenario
        self.title = title_of(scenario)
        self.sides = tuple(sides_of(scenario))

    def _setup(self, seed: int, difficulty: str, bots: dict[str, str]) -> Setup:
        player, level = player_of(self.sides), difficulty.lower()
        return Setup(self._name, self.title, seed, player, level, self._variant, bots)

    def _side(self, name: str) -> Any:
        if name not in self.sides:
            raise BadInput(unknown("side", str(name), self.sides))
        return name


class Battle(_Checked):
    """A scenario that has been checked against a rule set. Make one with `load_scenario`."""


class Campaign(_Checked):
    """The same, of a campaign."""


def load_scenario(
    name: str | PathLike[str],
    *,
    variant: str | None = None,
    rules: str | PathLike[str] | None = None,
    set: Mapping[str, object] | None = None,
) -> Battle | Campaign:
    """A shipped name or a path. `rules` and `set` are the command line's --rules and --set."""
    settings = [f"{key}={as_toml(value)}" for key, value in (set or {}).items()]
    campaign = battles.names_a_campaign(name := fspath(name))
    of_rules, own = split_settings(settings, campaign)
    rule_set = loading.load_rules(Path(rules) if rules else None, of_rules)
    if campaign:
        loaded = campaigns.load_campaign(rule_set, name, variant, own)
        return Campaign(name, variant, rule_set, loaded)
    return Battle(name, variant, rule_set, battles.load_scenario(rule_set, name, variant, own))


class Match:
    """One game, played a turn or a day at a time. A side without a bot does only as it is told."""

    def __init__(
        self,
        scenario: Battle | Campaign,
        *,
        seed: int = 1,
        difficulty: str = "mortal",
        bots: Mapping[str, object] | None = None,
    ) -> None:
        chosen = dict.fromkeys(scenario.sides[1:], "ai") if bots is None else bots
        rules, played = scenario._rules, scenario._scenario
        self._scenario = scenario
        self._match: match.BattleMatch | CampaignMatch
        known: Mapping[str, Any] = bots_for(rules)
        if isinstance(played, LoadedCampaign):
            setup = scenario._setup(seed, difficulty, dict.fromkeys(chosen, "ai"))
            self._match, known = CampaignMatch.begin(rules, played, setup), CAMPAIGN_BOTS
        else:
            self._match = match.BattleMatch.begin(
                rules, played, scenario._setup(seed, difficulty, {})
            )
        for side, bot in chosen.items():
            made = (
                bot_named(bot, known)
                if isinstance(bot, str)
                else bot_from(bot, message("bots.for_side", side=side))
            )
            self._match.bots[scenario._side(side)] = made

    def view(self, side: str) -> Any:
        """A View, or a war.View. Good until the next step, which changes it in place."""
        return self._match.view(self._scenario._side(side))

    def step(self, /, **orders: Sequence[object]) -> None:
        """Plays one turn or day: step(red=[...]). If an order is refused, nothing happens."""
        if self.over:
            battle = isinstance(self._scenario, Battle)
            raise BadInput(message("match.over_battle" if battle else "match.over_campaign"))
        # Checked before any bot is asked, since a bot's thinking is part of the state.
        side_of, played = self._scenario._side, self._match
        vetted: Callable[[Any, object, str], list[Any]] = (
            campaign_bots.vetted if isinstance(played, CampaignMatch) else battle_bots.vetted
        )
        played.commit({side_of(s): vetted(self.view(s), given, s) for s, given in orders.items()})
        while isinstance(played, CampaignMatch) and played.game.battle:
            played.leave_battle()

    @property
    def turn(self) -> int:
        played = self._match
        return played.game.world.day if isinstance(played, CampaignMatch) else played.game.turn

    @property
    def over(self) -> bool:
        return self._match.over

    def _verdict(self) -> sightings.Verdict | CampaignVerdict | None:
        outcome = self._match.view(self._scenario._side(self._scenario.sides[0])).outcome
        return outcome.verdict if outcome else None

    @property
    def winner(self) -> str | None:
        return verdict.winner if (verdict := self._verdict()) else None

    @property
    def ending(self) -> str | None:
        return verdict.ending if (verdict := self._verdict()) else None

    @property
    def hash(self) -> str:
        return self._match.hash()


def run_batch(
    scenario: Battle | Campaign,
    n: int,
    *,
    seed: int = 1,
    difficulty: str = "mortal",
    bots: Mapping[str, str] | None = None,
    jobs: int = 1,
) -> dict[str, Any]:
    """What `tigertally sim --json` prints. Bots go by name, for other processes to find."""
    if n < 1 or jobs < 1:
        raise BadInput(message("bots.empty_batch"))
    names: dict[str, str] = dict.fromkeys(scenario.sides, "ai")
    names |= {scenario._side(side): bot for side, bot in (bots or {}).items()}
    trial = Trial(scenario._rules, scenario._scenario, scenario._setup(seed, difficulty, names))
    for side, bot in names.items():
        if names_a_tactic(bot):
            trial = with_tactic(trial, side, read_tactic(trial.rules, bot))
    played = batch.run_batch(trial, range(seed, seed + n), jobs=jobs)
    return json_document(played.games, summarise(played))
