"""Checks a file of any kind that we read."""

import os
from pathlib import Path

from ..rules.book import Rules
from ..rules.profile import classify
from ..rules.scenario import rows_of
from . import text
from .campaigns import read_campaign
from .characters import check_character, is_character
from .lands import SUFFIX, is_land, load_land, outline, shipped_lands
from .patches import decode_patch, is_patch
from .rulebooks import load_rules
from .scenarios import check_scenario, is_campaign, shipped_scenarios

_SCENARIO_KEYS = {"title", "map", "red", "blue", "objectives", "briefing"}


def check_file(rules: Rules, path: Path) -> str:
    """What the file is, in a line. A shipped scenario may be given by its name."""
    if path.suffix.lower() == SUFFIX or is_land(path):
        return outline(load_land(path))
    if not os.path.exists(path) and str(path) in shipped_lands():
        return outline(load_land(str(path)))
    source = text.read(path if os.path.exists(path) else shipped_scenarios().get(str(path), path))
    plain = text.parse(source)
    if not plain:
        raise source.refuse([((), "the file is empty")])
    if is_campaign(plain):
        script = read_campaign(rules, plain, source, every=True)
        sides = script.scenario.sides.values()
        count = sum(len(side.armies) for side in sides)
        return f"a campaign of {len(sides)} sides and {count} armies on {script.land.title}"
    if is_character(plain):
        return check_character(rules, plain, source)
    if is_patch(plain):
        return f"a map patch of {len(decode_patch(plain, source).change)} changes"
    if _SCENARIO_KEYS.isdisjoint(map(text.fold, plain)):
        load_rules(path)
        return "a rule file"
    scenario = check_scenario(rules, plain, source)
    rows, armies = rows_of(scenario.map.ground), (scenario.red, scenario.blue)
    men = " against ".join(str(sum(s.men for s in a.squads) + len(a.figures)) for a in armies)
    summary = f"a battle of {men} men on {len(rows[0])} by {len(rows)} cells"
    for figure in (*scenario.red.figures, *scenario.blue.figures):
        profile = figure.profile or rules.troops[figure.troop].profile
        strength, kind, dominant = classify(rules.profiles, profile)
        summary += f"\n  {figure.name}: {strength}, {kind}, dominant {dominant}"
    return summary
