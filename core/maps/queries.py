"""Questions that a user asks of a map: where a point is, what is there, and the way to another."""

from difflib import get_close_matches
from math import atan2, hypot, pi
from typing import Literal, NamedTuple, get_args

from ..base.errors import BadInput
from ..base.grid import Cell, around
from ..base.messages import Message, message
from ..rules.marching import Marching
from .campaign_map import NOWHERE, ROADS, WATERS, Alias, CampaignMap, Place, names_of, plain_name
from .marching import passable, route, way_effort, way_metres
from .patch import degrees
from .terms import map_term

Direction = Literal[
    "east", "south-east", "south", "south-west", "west", "north-west", "north", "north-east"
]
_DIRECTIONS: tuple[Direction, ...] = get_args(Direction)
_LEVEL = 3  # metres a km below which ground faces no way
_MOST_OFFERED = 4


class MapRoute(NamedTuple):
    cells: list[Cell]  # with both ends
    km: float
    days: float
    places: list[Place]  # at its ends, and those of note on the way or a cell from it


def alias_of(land: CampaignMap, name: str) -> Alias | None:
    wanted = plain_name(name)
    return next((alias for alias in land.aliases if wanted in names_of(alias)), None)


def called(land: CampaignMap, name: str) -> Place | Alias | None:
    """A village gives way to one of today's towns that is spelt alike."""
    place = land.find(name)
    if place and (place.historic or place.kind != "village"):
        return place
    return alias_of(land, name) or place


def no_such_place(name: str, *lands: CampaignMap, what: str = "place") -> Message:
    """Offers the names that hold it, or else one that is truly like it, in the script asked in.

    `what` is a key of data/text/en/unknown.toml.
    """
    wanted = plain_name(name[:80])
    latin = wanted.isascii()
    like: list[Place | Alias] = [p for land in lands for p in land.search(name[:80]) if wanted]
    if not like:
        named: list[Place | Alias] = [p for land in lands for p in land.places]
        named += [alias for land in lands for alias in land.aliases]
        known = {spelling: each for each in reversed(named) for spelling in names_of(each)}
        like = [known[n] for n in get_close_matches(wanted, known, 1, 0.75 if latin else 0.5)]
    problem = message(f"unknown.{what}", name=name[:80])
    if not like:
        return message("maps.try_a_town", problem=problem)
    names = [repr(p.name if latin else p.native or p.name) for p in like[:_MOST_OFFERED]]
    return message("maps.did_you_mean", problem=problem, names=names)


def locate(land: CampaignMap, point: str) -> Cell:
    """From "34.6,110.3" or a place's name."""
    if (pair := degrees(point)) is None:
        if place := called(land, point):
            return place.cell
        if point.lstrip("-+. ")[:1].isdecimal():
            raise BadInput(message("maps.not_degrees", point=point[:60]))
        raise BadInput(no_such_place(point, land))
    if cell := land.cell_of(*pair):
        return cell
    if land.cell_of(*pair[::-1]):
        raise BadInput(message("maps.point_swapped", point=point, lat=pair[1], lon=pair[0]))
    (north, _), (south, _) = (land.latlon((land.width // 2, y)) for y in (0, land.height - 1))
    (_, west), (_, east) = (land.latlon((x, land.height // 2)) for x in (0, land.width - 1))
    raise BadInput(
        message("maps.point_off", point=point[:60], south=south, north=north, west=west, east=east)
    )


def direction(dx: int, dy: int) -> Direction:
    return _DIRECTIONS[round(atan2(dy, dx) * 4 / pi) % 8]


def slope(land: CampaignMap, cell: Cell) -> tuple[int, Direction | None]:
    """Metres a km, and the way that the ground faces."""
    east, south = land.tilt(cell)
    steep = round(hypot(east, south))
    return steep, direction(-east, -south) if steep >= _LEVEL else None


def facts(land: CampaignMap, cell: Cell) -> dict[str, object]:
    at, place = (cell[1], cell[0]), land.place_at(cell)
    steep, aspect = slope(land, cell)
    return {
        "height": None if land.terrain(cell) == "uncharted" else land.metres.item(at),
        "terrain": land.terrain(cell),
        "sea": land.terrain(cell) == "sea",
        "slope": steep,
        "aspect": aspect,
        "water": WATERS[land.water.item(at)] if land.water[at] else None,
        "road": ROADS[land.road.item(at)] if land.road[at] else None,
        "place": place.name if place else None,
        "region": None if land.region[at] == NOWHERE else land.regions[land.region.item(at)].name,
        "cell": cell,
    }


def journey(marching: Marching, land: CampaignMap, start: Cell, goal: Cell) -> MapRoute:
    for cell in (start, goal):
        if not passable(marching, land, cell):
            lat, lon = land.latlon(cell)
            ground = map_term(land.terrain(cell))
            raise BadInput(message("maps.impassable", lat=lat, lon=lon, ground=ground))
    way = route(marching, land, start, goal)
    if not way and start != goal:
        raise BadInput(message("maps.no_way"))
    beside = dict.fromkeys(each for cell in (start, *way) for each in (cell, *around(cell)))
    passed = [p for cell in beside if (p := land.place_at(cell))]
    places = [p for p in passed if p.kind != "village" or p.cell in (start, goal)]
    places.sort(key=lambda p: p.cell == goal)
    days = way_effort(marching, land, start, way) / marching.day
    return MapRoute([start, *way], round(way_metres(start, way) / 1000, 1), round(days, 1), places)
