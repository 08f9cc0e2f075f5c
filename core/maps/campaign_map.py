"""A campaign map: layers of 2 km cells, and the places, roads and regions on them."""

import re
import unicodedata
from collections.abc import Collection
from dataclasses import dataclass, field
from math import floor, isfinite
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..base.grid import Cell
from ..rules.grounds import GROUNDS, Ground
from .chinese import simplified
from .projection import CELL, Projection, wrapped

SEA, LAKE, PLAIN, HILLS, MOUNTAIN, MARSH, DESERT, FOREST, UNCHARTED = range(len(GROUNDS))
Water = Literal["dry", "stream", "river", "great river"]
WATERS: tuple[Water, ...] = ("dry", "stream", "river", "great river")
DRY, STREAM, RIVER, GREAT_RIVER = range(len(WATERS))
RoadSize = Literal["none", "track", "road", "highway"]
ROADS: tuple[RoadSize, ...] = ("none", "track", "road", "highway")
NO_ROAD, TRACK, ROAD, HIGHWAY = range(len(ROADS))
NOWHERE = -1  # the region of the sea, and of land that no seat can reach

Kind = Literal["city", "town", "village", "pass", "ford", "battlefield"]
KINDS: tuple[Kind, ...] = (
    "city",
    "town",
    "pass",
    "battlefield",
    "ford",
    "village",
)  # by importance


class Place(NamedTuple):
    name: str
    native: str  # in its own script, or ""
    kind: Kind
    cell: Cell
    size: int  # households
    region: int
    historic: bool = False  # given for the period, not worked out from today's map


class Region(NamedTuple):
    name: str
    seat: int  # in CampaignMap.places
    households: int
    traffic: int  # its roads' share of the map's journeys: 100 for the busiest region
    links: tuple[int, ...]  # in CampaignMap.links: those with an end in the region
    neighbours: tuple[int, ...] = ()  # regions that a road leads into


class Link(NamedTuple):
    a: int  # in CampaignMap.places
    b: int
    road: int
    cells: tuple[Cell, ...]  # from a to b, both included


class Label(NamedTuple):
    """The name of a river or a range, and where to write it."""

    name: str
    native: str
    cell: Cell
    water: bool


class Alias(NamedTuple):
    """A name that is not written on the map but can be asked for, such as a town's of today."""

    name: str
    native: str
    cell: Cell


def plain_name(name: str) -> str:
    """Case, accents, spaces, apostrophes and simplified characters make no difference to a name."""
    letters = "".join(c for c in unicodedata.normalize("NFKD", name).casefold() if c.isalnum())
    return simplified(letters)


def names_of(place: Place | Label | Alias) -> list[str]:
    """A name with another in brackets goes by the whole and by either part."""
    parts = [
        part for name in (place.name, place.native) for part in (name, *re.split("[()（）]", name))
    ]
    return [name for name in dict.fromkeys(map(plain_name, parts)) if name]


class _PlaceIndex:
    """Ways of finding a map's places. Each is made when it is first needed."""

    def __init__(self) -> None:
        self.by_importance: list[Place] | None = None
        self.by_name: dict[str, Place] | None = None
        self.by_cell: dict[Cell, Place] | None = None
        self.spots: NDArray[np.int64] | None = None


@dataclass(frozen=True, eq=False, repr=False)
class CampaignMap:
    """Layers are indexed [y, x]. Nothing changes once it is made, so results may be cached."""

    title: str
    credits: str
    frame: Projection
    metres: NDArray[np.int16]
    ground: NDArray[np.uint8]  # in GROUNDS
    water: NDArray[np.uint8]  # in WATERS
    road: NDArray[np.uint8]  # in ROADS
    region: NDArray[np.int16]  # in regions, or NOWHERE
    places: list[Place] = field(default_factory=list)
    regions: list[Region] = field(default_factory=list)
    links: list[Link] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)
    aliases: list[Alias] = field(default_factory=list)  # the largest town's first
    _index: _PlaceIndex = field(default_factory=_PlaceIndex, init=False)

    @property
    def width(self) -> int:
        return self.frame.width

    @property
    def height(self) -> int:
        return self.frame.height

    def holds(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.frame.width and 0 <= cell[1] < self.frame.height

    def clamp(self, cell: Cell) -> Cell:
        return min(max(cell[0], 0), self.width - 1), min(max(cell[1], 0), self.height - 1)

    def cell_of(self, lat: float, lon: float) -> Cell | None:
        """None if the point is off the map."""
        if not (isfinite(lon) and abs(lat) <= 90):
            return None
        x, y = self.frame.project(lat, lon)
        cell = floor(x), floor(y)
        return cell if self.holds(cell) else None

    def latlon(self, cell: Cell) -> tuple[float, float]:
        lat, lon = self.frame.unproject(cell[0] + 0.5, cell[1] + 0.5)
        return round(float(lat), 4), round(wrapped(float(lon)), 4)

    def terrain(self, cell: Cell) -> Ground:
        return GROUNDS[self.ground.item(cell[1], cell[0])]

    def tilt(self, cell: Cell) -> tuple[int, int]:
        """Metres that the ground rises in a kilometre, eastwards and southwards."""
        x, y = cell
        (west, north), (east, south) = self.clamp((x - 1, y - 1)), self.clamp((x + 1, y + 1))
        at = self.metres.item
        return (
            round((at(y, east) - at(y, west)) * 1000 / (CELL * max(1, east - west))),
            round((at(south, x) - at(north, x)) * 1000 / (CELL * max(1, south - north))),
        )

    @property
    def _by_importance(self) -> list[Place]:
        if self._index.by_importance is None:
            self._index.by_importance = sorted(
                self.places, key=lambda p: (not p.historic, KINDS.index(p.kind), -p.size)
            )
        return self._index.by_importance

    @property
    def _by_name(self) -> dict[str, Place]:
        if self._index.by_name is None:
            places = reversed(self._by_importance)
            self._index.by_name = {name: place for place in places for name in names_of(place)}
        return self._index.by_name

    @property
    def _spots(self) -> NDArray[np.int64]:
        """Rows of x, y and kind."""
        if self._index.spots is None:
            rows = [(*place.cell, KINDS.index(place.kind)) for place in self._by_importance]
            self._index.spots = np.array(rows, np.int64).reshape(-1, 3).T
        return self._index.spots

    def find(self, name: str) -> Place | None:
        """By its name in either script. Of several, the most notable."""
        return self._by_name.get(plain_name(name))

    def search(self, text: str) -> list[Place]:
        """Those with the text in a name: whole names first, then the period's, then beginnings."""
        wanted = plain_name(text)
        names = [name for name in self._by_name if wanted in name]
        rank = {place: n for n, place in enumerate(self._by_importance)}

        def order(name: str) -> tuple[bool, bool, bool, int]:
            place = self._by_name[name]
            return name != wanted, not place.historic, not name.startswith(wanted), rank[place]

        names.sort(key=order)
        return list(dict.fromkeys(self._by_name[name] for name in names))

    def place_at(self, cell: Cell) -> Place | None:
        if self._index.by_cell is None:
            self._index.by_cell = {place.cell: place for place in reversed(self._by_importance)}
        return self._index.by_cell.get(cell)

    def nearest(self, cell: Cell, kinds: Collection[Kind] = KINDS) -> Place | None:
        """As the crow flies. None only if the map has no place of those kinds."""
        x, y, kind = self._spots
        (fit,) = np.nonzero(np.array([each in kinds for each in KINDS])[kind])
        if not fit.size:
            return None
        return self._by_importance[
            int(fit[np.argmin((x[fit] - cell[0]) ** 2 + (y[fit] - cell[1]) ** 2)])
        ]
