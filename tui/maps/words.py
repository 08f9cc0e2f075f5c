"""A campaign map's cells and routes in words."""

from math import dist

from tigertally.core.base import language
from tigertally.core.base.grid import Cell
from tigertally.core.maps.campaign_map import (
    NOWHERE,
    ROADS,
    WATERS,
    Alias,
    CampaignMap,
    Kind,
    Label,
    Place,
    RoadSize,
    Water,
)
from tigertally.core.maps.projection import CELL
from tigertally.core.maps.queries import Direction, MapRoute, direction, slope
from tigertally.core.maps.terms import map_term
from tigertally.core.rules.grounds import Ground

from ..toolkit.sheet import width_of
from ..toolkit.text import Phrase, join_list, tr, tr_name, trn

DIRECTIONS: dict[Direction, Phrase] = {
    "east": Phrase("east"), "south-east": Phrase("south-east"), "south": Phrase("south"),
    "south-west": Phrase("south-west"), "west": Phrase("west"), "north-west": Phrase("north-west"),
    "north": Phrase("north"), "north-east": Phrase("north-east"),
}  # fmt: skip


def term(code: Ground | Water | RoadSize | Kind) -> str:
    return str(map_term(code))


def direction_name(way: Direction) -> str:
    return DIRECTIONS[way]()


def distance_from(km: int, dx: int, dy: int, place: str) -> str:
    way = direction_name(direction(dx, dy))
    return tr("{km} km {direction} of {place}", km=km, direction=way, place=place)


def named(place: Place | Label | Alias, native: bool = True) -> str:
    name = tr_name(place.name)
    if language.is_chinese():
        plain = place.name.split(" (")[0]
        return tr_name(plain) if tr_name(plain) != plain else place.native or name
    return f"{name} {place.native}" if native and place.native else name


def position(land: CampaignMap, cell: Cell) -> str:
    lat, lon = land.latlon(cell)
    return f"{abs(lat):.2f}{'NS'[lat < 0]} {abs(lon):.2f}{'EW'[lon < 0]}"


def ground_parts(land: CampaignMap, cell: Cell) -> list[str]:
    at, terrain = (cell[1], cell[0]), land.terrain(cell)
    parts = [term(terrain)]
    if terrain != "uncharted":
        parts = [tr("{ground} {metres} m", ground=term(terrain), metres=land.metres.item(at))]
    parts += [term(WATERS[land.water.item(at)])] if land.water[at] else []
    return parts + ([term(ROADS[land.road.item(at)])] if land.road[at] else [])


def ground(land: CampaignMap, cell: Cell) -> str:
    """Such as "hills 640 m, stream, track"."""
    return join_list(ground_parts(land, cell))


def whereabouts(land: CampaignMap, cell: Cell, native: bool = True, brief: bool = False) -> str:
    """The place here, or the way from the nearest of note. If `brief`, a place is only named."""
    if place := land.place_at(cell):
        name, kind, n = named(place, native), term(place.kind), place.size
        if brief:
            return name
        if n:
            return trn(
                "{name}, {kind} of {n:,} household",
                "{name}, {kind} of {n:,} households",
                n,
                name=name,
                kind=kind,
            )
        return join_list([name, kind])
    if not (place := land.nearest(cell, ("city", "town", "pass", "battlefield"))):
        return ""
    km = round(dist(cell, place.cell) * CELL / 1000)
    return distance_from(km, cell[0] - place.cell[0], cell[1] - place.cell[1], place.name)


def details(land: CampaignMap, cell: Cell) -> list[str]:
    steep, aspect = slope(land, cell)
    parts = [position(land, cell)]
    if (number := land.region.item(cell[1], cell[0])) != NOWHERE:
        region = land.regions[number]
        name = region.name.split(" (")[0]
        parts.append(tr("{name} region, traffic {n}", name=name, n=region.traffic))
    if aspect:
        way = direction_name(aspect)
        parts.append(tr("Falls {metres} m a km to the {direction}", metres=steep, direction=way))
    return parts


def describe(land: CampaignMap, cell: Cell) -> list[str]:
    return [
        line for line in (whereabouts(land, cell), ground(land, cell), *details(land, cell)) if line
    ]


def trip(journey: MapRoute) -> str:
    return tr("{km:.0f} km, {days:g} days with baggage", km=journey.km, days=journey.days)


def by_way_of(journey: MapRoute, room: int) -> str:
    """As many of the passes and old places between its ends as the columns hold."""
    ends = journey.cells[0], journey.cells[-1]
    noted = [p for p in journey.places if (p.kind == "pass" or p.historic) and p.cell not in ends]
    chief = sorted(noted, key=lambda p: (not p.historic, p.kind != "pass"))
    for shown in range(len(noted), 0, -1):
        names, more = join_list(p.name for p in noted if p in chief[:shown]), len(noted) - shown
        if more:
            text = ", " + tr("by {places} and {n} more", places=names, n=more)
        else:
            text = ", " + tr("by {places}", places=names)
        if width_of(text) <= room:
            return text
    return ""
