"""Checks a file of any kind that we read."""

import os
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TypeVar

from ..base.messages import Message, from_data, message
from ..battle.scenario.schema import BattleScenario, rows_of
from ..battle.scenario.warnings import scenario_warnings
from ..campaign.game.warnings import campaign_warnings
from ..rules.card_checks import idle_effects
from ..rules.profile import classify
from ..rules.ruleset import Rules
from ..rules.schema import Fault
from .characters import check_character, is_character
from .maps.map_files import SUFFIX, is_land, load_land, outline, shipped_lands
from .maps.patches import decode_patch, is_patch
from .rules.loading import load_rules
from .scenarios.battles import checked, is_campaign, shipped_scenarios
from .scenarios.campaigns import campaign_reader
from .scenarios.variants import Reader, read_varied
from .tactics import checked_tactic
from .toml import reader
from .toml.reader import Plain, Source

T = TypeVar("T")
_SCENARIO_KEYS = {"title", "map", "red", "blue", "objectives", "briefing"}


def check_file(rules: Rules, path: Path, warnings: list[Message] | None = None) -> Message:
    """What the file is, in a line. A shipped scenario may be given by its name.

    What is legal but cannot work as it was meant is added to `warnings`.
    """
    if path.suffix.lower() == SUFFIX or is_land(path):
        return outline(load_land(path))
    if not os.path.exists(path) and str(path) in shipped_lands():
        return outline(load_land(str(path)))
    source = reader.read(path if os.path.exists(path) else shipped_scenarios().get(str(path), path))
    plain = reader.parse(source)
    if not plain:
        raise source.refuse([((), message("file.empty"))])
    if is_campaign(plain):
        read, warn = campaign_reader(rules, source), partial(campaign_warnings, rules)
        loaded = _with_variants(read, warn, plain, source, warnings)
        sides = loaded.scenario.sides.values()
        count = sum(len(side.armies) for side in sides)
        return message(
            "file_summary.campaign",
            sides=len(sides),
            armies=count,
            map=from_data(loaded.land.title),
        )
    if plain.get("kind") == "tactic":
        checked_tactic(rules, plain, source)
        return message("file_summary.tactic")
    if is_character(plain):
        return check_character(rules, plain, source)
    if is_patch(plain):
        return message("file_summary.patch", n=len(decode_patch(plain, source).change))
    if _SCENARIO_KEYS.isdisjoint(map(reader.fold, plain)):
        idle = idle_effects(load_rules(path))
        if warnings is not None:
            warnings += source.describe(idle)
        return message("file_summary.rules")
    scenario = _with_variants(
        partial(checked, rules), partial(scenario_warnings, rules), plain, source, warnings
    )
    return _battle_summary(rules, scenario)


def _battle_summary(rules: Rules, scenario: BattleScenario) -> Message:
    rows, armies = rows_of(scenario.map.ground), (scenario.red, scenario.blue)
    red, blue = (sum(each.men for each in army.squads) + len(army.figures) for army in armies)
    lines = [
        message("file_summary.battle", red=red, blue=blue, width=len(rows[0]), height=len(rows))
    ]
    for figure in (*scenario.red.figures, *scenario.blue.figures):
        profile = figure.profile or rules.troops[figure.troop].profile
        strength, kind, dominant = (
            message(f"file_summary.class_{code}") for code in classify(rules.profiles, profile)
        )
        lines.append(
            message(
                "file_summary.figure",
                name=figure.name,
                strength=strength,
                kind=kind,
                dominant=dominant,
            )
        )
    return message("base.lines", lines=lines)


def _with_variants(
    read: Reader[T],
    warn: Callable[[T], list[Fault]],
    plain: Plain,
    source: Source,
    warnings: list[Message] | None,
) -> T:
    """A variant is warned only of what the scenario itself is not."""
    of_the_scenario: list[Fault] = []

    def read_and_warn(each: Plain, where: Source) -> T:
        scenario = read(each, where)
        if warnings is not None:
            found = [fault for fault in warn(scenario) if fault not in of_the_scenario]
            warnings.extend(where.describe(found))
            if where == source:
                of_the_scenario.extend(found)
        return scenario

    return read_varied(read_and_warn, plain, source, every=True)
