"""Finds the ground that a quick battle's name asks for."""

from difflib import get_close_matches

from ...base.errors import BadInput, unknown
from ...base.grid import Cell
from ...base.messages import located, message
from ...battle.scenario.quick_battle import quick_battle, quick_battle_at
from ...battle.scenario.quick_names import GROUNDS, SIZES, parse_quick
from ...maps.campaign_map import CampaignMap
from ...maps.marching import passable
from ...maps.patch import degrees
from ...maps.queries import called, locate, no_such_place
from ...rules.ruleset import Rules
from ..maps.map_files import load_land, shipped_lands
from ..toml.reader import Plain


def quick_scenario(rules: Rules, name: str) -> Plain:
    quick = parse_quick(name)
    if quick.place is None:
        return quick_battle(rules, quick)
    try:
        land, cell = _found(quick.place)
    except BadInput as error:
        raise BadInput(*(located(name[:60], each) for each in error.messages)) from None
    if not passable(rules.marching, land, cell):
        ground = message(f"scenario_checks.ground_{land.terrain(cell)}")
        raise BadInput(message("scenario_checks.quick_impassable", name=name[:60], ground=ground))
    return quick_battle_at(rules, land, cell, quick)


def _found(place: str) -> tuple[CampaignMap, Cell]:
    """With no map named, the first shipped one that has the place."""
    point, at, named = place.partition("@")
    if at:
        land = load_land(named.strip())
        return land, locate(land, point.strip())
    pair, lands = degrees(point), []
    for land in map(load_land, shipped_lands()):
        if land.cell_of(*pair) if pair else land.find(point):
            return land, locate(land, point)
        lands.append(land)
    for land in lands:
        if found := called(land, point):
            return land, found.cell
    if pair:
        raise BadInput(message("scenario_checks.quick_off_the_maps"))
    if get_close_matches(point.lower(), [*SIZES, *GROUNDS], 1, 0.7) or not point:
        raise BadInput(unknown("size_ground_or_place", point, [*SIZES, *GROUNDS]))
    raise BadInput(no_such_place(point, *lands, what="size_ground_or_place"))
