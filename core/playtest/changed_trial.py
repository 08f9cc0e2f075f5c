"""A trial with some values changed. It goes by the trial itself, and reads no file again."""

from collections.abc import Sequence
from typing import Any

import msgspec
from msgspec.structs import asdict

from ..battle.scenario.schema import BattleScenario
from ..campaign.scenario.checks import campaign_faults
from ..campaign.scenario.schema import CampaignScenario, LoadedCampaign
from ..files.rules.loading import changed_rules
from ..files.rules.rule_values import plain_of
from ..files.scenarios import variants
from ..files.scenarios.battles import checked
from ..files.scenarios.settings import is_scenario_key, split_settings
from ..files.toml import decoding
from ..files.toml.changes import values_at
from ..files.toml.reader import Plain, Source
from ..rules.ruleset import Rules
from .record import Trial

_SOURCE = Source("--set", "")


def with_settings(trial: Trial, settings: Sequence[str]) -> Trial:
    """Each is KEY=VALUE, of the rules or of the scenario."""
    of_rules, own = split_settings(settings, trial.kind == "campaign")
    rules = changed_rules(plain_of(trial.rules), None, of_rules) or trial.rules
    changed = trial._replace(
        rules=rules,
        scenario=_changed_scenario(rules, trial.scenario, own),
        scenario_settings=(*trial.scenario_settings, *own),
    )
    return changed.with_flags(*(word for setting in settings for word in ("--set", setting)))


def _changed_scenario(
    rules: Rules, scenario: BattleScenario | LoadedCampaign, settings: Sequence[str]
) -> BattleScenario | LoadedCampaign:
    if not isinstance(scenario, LoadedCampaign):
        return checked(rules, variants.with_settings(_as_filed(scenario), settings), _SOURCE)
    plain = variants.with_settings(_as_filed(scenario.scenario), settings)
    campaign = decoding.decode(plain, CampaignScenario, _SOURCE)
    if faults := campaign_faults(rules, scenario.land, campaign):
        raise _SOURCE.refuse(faults)
    return scenario._replace(scenario=campaign)


def _as_filed(scenario: BattleScenario | CampaignScenario) -> Plain:
    plain: Plain = msgspec.json.decode(msgspec.json.encode(scenario))
    plain.pop("messages", None)  # a generated battle's, which no file has
    return plain


def present_values(trial: Trial, key: str) -> list[Any]:
    """One for each entry that the key stands for. None is a value that follows from others."""
    path, scenario = key.split("."), trial.scenario
    if not is_scenario_key(path, trial.kind == "campaign"):
        return values_at(_spelt_out(trial.rules), path, key)
    if isinstance(scenario, LoadedCampaign):
        return values_at(_spelt_out(scenario.scenario), path, key)
    usual = {"morale": trial.rules.morale.start, "experience": trial.rules.leaders.experience}
    found = values_at(_spelt_out(scenario), path, key)
    return [usual.get(path[-1].lower()) if each is None else each for each in found]


def _spelt_out(value: Any) -> Any:
    """With the defaults that a file leaves out."""
    value = asdict(value) if isinstance(value, msgspec.Struct) else value
    if isinstance(value, dict):
        return {key: _spelt_out(each) for key, each in value.items()}
    return list(map(_spelt_out, value)) if isinstance(value, tuple | list) else value
