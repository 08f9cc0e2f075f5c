"""Tells the --set values that change a scenario from those that change the rules."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from ...base.errors import BadInput, unknown
from ...base.messages import located
from ...battle.scenario.schema import BattleScenario
from ...rules.ruleset import Rules
from ..rules.loading import rules_holding
from ..toml.changes import EVERY, split_setting
from ..toml.decoding import spelt


class SplitSettings(NamedTuple):
    rules: tuple[str, ...]
    scenario: tuple[str, ...]


def scenario_keys(campaign: bool) -> Collection[str]:
    """Those at the top of its file."""
    if not campaign:
        return BattleScenario.__struct_fields__
    # A battle opens sooner without the campaign's types.
    from ...campaign.scenario.schema import CampaignScenario

    return CampaignScenario.__struct_fields__


def is_scenario_key(path: Sequence[str], campaign: bool) -> bool:
    """`weather` alone is a battle's, and the keys under it are the rules'."""
    own = spelt(path[0], scenario_keys(campaign))
    if spelt(path[0], Rules.__struct_fields__):
        return bool(own) and len(path) == 1
    if own or path[0] == EVERY or rules_holding(path):
        return bool(own) or path[0] == EVERY
    known = [*scenario_keys(campaign), *Rules.__struct_fields__]
    raise BadInput(located(".".join(path)[:80], unknown("key", path[0], known)))


def split_settings(settings: Sequence[str], campaign: bool) -> SplitSettings:
    rules, scenario = list[str](), list[str]()
    for setting in settings:
        path, value = split_setting(setting)
        whole_table = isinstance(value, dict) and spelt(path[0], Rules.__struct_fields__)
        (scenario if not whole_table and is_scenario_key(path, campaign) else rules).append(setting)
    return SplitSettings(tuple(rules), tuple(scenario))
