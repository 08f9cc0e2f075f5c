"""Finds the ground that a quick battle's name asks for."""

from ..atlas.patch import degrees
from ..atlas.points import locate
from ..atlas.quick import GROUNDS, SIZES, quick_battle, quick_battle_at, wish_of
from ..base.errors import BadInput, unknown
from ..base.grid import Cell
from ..rules.book import Rules
from ..rules.land import Land
from ..rules.marching import passable
from .lands import load_land, shipped_lands
from .text import Plain


def quick_scenario(rules: Rules, name: str) -> Plain:
    wish = wish_of(name)
    if wish.place is None:
        return quick_battle(wish)
    try:
        land, cell = _found(wish.place)
    except BadInput as error:
        raise BadInput(f"{name[:60]}: {error}") from None
    if not passable(rules.marching, land, cell):
        raise BadInput(f"{name[:60]}: no army can stand there; it is {land.terrain(cell)}")
    return quick_battle_at(rules, land, cell, wish)


def _found(place: str) -> tuple[Land, Cell]:
    """With no map named, the first shipped one that has the place."""
    point, at, named = place.partition("@")
    if at:
        land = load_land(named.strip())
        return land, locate(land, point.strip())
    pair, known = degrees(point), [*SIZES, *GROUNDS]
    for land in map(load_land, shipped_lands()):
        if land.cell_of(*pair) if pair else land.find(point):
            return land, locate(land, point)
        known += [each.name for each in land.places if each.historic or each.kind == "city"]
    raise BadInput(unknown("size, ground or place", point, known))
