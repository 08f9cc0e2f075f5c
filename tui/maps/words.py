"""A campaign map's cells and routes in words."""

from math import dist

from tigertally.core.base.grid import Cell
from tigertally.core.maps.campaign_map import (
    NOWHERE,
    ROADS,
    WATERS,
    Alias,
    CampaignMap,
    Label,
    Place,
)
from tigertally.core.maps.projection import CELL
from tigertally.core.maps.queries import MapRoute, slope, wind

from ..toolkit.sheet import width_of


def named(place: Place | Label | Alias, native: bool = True) -> str:
    return f"{place.name} {place.native}" if native and place.native else place.name


def position(land: CampaignMap, cell: Cell) -> str:
    lat, lon = land.latlon(cell)
    return f"{abs(lat):.2f}{'NS'[lat < 0]} {abs(lon):.2f}{'EW'[lon < 0]}"


def ground(land: CampaignMap, cell: Cell) -> str:
    """Such as "hills 640 m, stream, track"."""
    at, terrain = (cell[1], cell[0]), land.terrain(cell)
    parts = [terrain if terrain == "uncharted" else f"{terrain} {land.metres[at]} m"]
    parts += [WATERS[land.water.item(at)]] if land.water[at] else []
    parts += [ROADS[land.road.item(at)]] if land.road[at] else []
    return ", ".join(parts)


def whereabouts(land: CampaignMap, cell: Cell, native: bool = True) -> str:
    """The place here, or the way from the nearest of note."""
    if place := land.place_at(cell):
        size = f" of {place.size:,} households" if place.size else ""
        return f"{named(place, native)}, {place.kind}{size}"
    if not (place := land.nearest(cell, ("city", "town", "pass", "battlefield"))):
        return ""
    km = round(dist(cell, place.cell) * CELL / 1000)
    return f"{km} km {wind(cell[0] - place.cell[0], cell[1] - place.cell[1])} of {place.name}"


def details(land: CampaignMap, cell: Cell) -> list[str]:
    steep, aspect = slope(land, cell)
    parts = [position(land, cell)]
    if (number := land.region.item(cell[1], cell[0])) != NOWHERE:
        region = land.regions[number]
        parts.append(f"{region.name.split(' (')[0]} region, traffic {region.traffic}")
    return [*parts, f"Falls {steep} m a km to the {aspect}"] if aspect else parts


def describe(land: CampaignMap, cell: Cell) -> list[str]:
    return [
        line for line in (whereabouts(land, cell), ground(land, cell), *details(land, cell)) if line
    ]


def trip(journey: MapRoute) -> str:
    return f"{journey.km:.0f} km, {journey.days:g} days with baggage"


def by_way_of(journey: MapRoute, room: int) -> str:
    """As many of the passes and old places between its ends as the columns hold."""
    ends = journey.cells[0], journey.cells[-1]
    noted = [p for p in journey.places if (p.kind == "pass" or p.historic) and p.cell not in ends]
    chief = sorted(noted, key=lambda p: (not p.historic, p.kind != "pass"))
    for shown in range(len(noted), 0, -1):
        names = ", ".join(p.name for p in noted if p in chief[:shown])
        text = f", by {names}" + f" and {len(noted) - shown} more" * (shown < len(noted))
        if width_of(text) <= room:
            return text
    return ""


def patched(made: int, old: int) -> str:
    return f"made {made} change{'s' * (made != 1)}" + f", passed over {old} already made" * bool(
        old
    )
