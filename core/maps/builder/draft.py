"""What a map is made from, and the map while it is being made."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from math import hypot
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...base.grid import Cell, straight_line
from ..campaign_map import (
    GREAT_RIVER,
    LAKE,
    NOWHERE,
    SEA,
    UNCHARTED,
    Alias,
    CampaignMap,
    Kind,
    Label,
    Place,
)
from ..projection import CELL, Projection

SPLIT = 3  # heights are sampled this many times along a cell's side
KM = CELL // 1000
UNSIZED = -1  # a watercourse whose file does not say how large it is

Heights = NDArray[np.float32]
Mask = NDArray[np.bool_]
Spot = tuple[float, float]  # x and y, in cells


class Elevation(NamedTuple):
    """Samples, SPLIT to a cell each way."""

    metres: Heights  # NaN where there is none
    covered: Mask  # within some file's extent
    zero: Mask  # stored as exactly 0
    grain: float  # metres between the files' own points
    margin: int = 0  # cells sampled beyond the map on every side


class Waterway(NamedTuple):
    name: str
    native: str
    size: int  # in WATERS, or UNSIZED; 0 for a lake
    lines: list[list[Spot]]  # a lake's are its outline and its islands


class KnownPlace(NamedTuple):
    """A real place, as a file gives it."""

    name: str
    native: str
    kind: Kind
    spot: Spot
    people: int
    others: tuple[str, ...] = ()  # its names in other tongues

    @property
    def crossing(self) -> bool:
        """A pass or a ford, where nobody need live."""
        return self.kind in ("pass", "ford")


class MapSources(NamedTuple):
    frame: Projection
    elevation: Elevation
    waterways: list[Waterway]
    places: list[KnownPlace]  # today's
    sites: list[KnownPlace]  # the period's


@dataclass
class MapDraft:
    frame: Projection
    metres: NDArray[np.int16]
    floor: Heights  # the valley floor in each cell, which roads and streams follow
    ground: NDArray[np.uint8]
    water: NDArray[np.uint8]
    road: NDArray[np.uint8]
    blur: float = 1  # how many times steeper the real ground is than coarse heights show
    places: list[Place] = field(default_factory=list)
    labels: list[Label] = field(default_factory=list)
    aliases: list[Alias] = field(default_factory=list)

    @classmethod
    def of(cls, land: CampaignMap) -> "MapDraft":
        return cls(
            land.frame, land.metres.copy(), land.metres.astype(np.float32), land.ground.copy(),
            land.water.copy(), land.road.copy(), 1, list(land.places), list(land.labels),
            list(land.aliases),
        )  # fmt: skip

    def land(self) -> CampaignMap:
        """As it stands, with no regions."""
        nowhere = np.full(self.metres.shape, NOWHERE, np.int16)
        layers = self.metres, self.ground, self.water, self.road, nowhere
        return CampaignMap("", "", self.frame, *layers, list(self.places))

    @property
    def firm(self) -> Mask:
        """Where an army can stand."""
        return np.asarray((self.ground != SEA) & (self.ground != LAKE) & (self.ground != UNCHARTED))

    @property
    def habitable(self) -> Mask:
        return np.asarray(self.firm & (self.water != GREAT_RIVER))

    def holds(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.frame.width and 0 <= cell[1] < self.frame.height


def nearest_in(mask: Mask, spot: Spot, within: int) -> Cell | None:
    left, top = max(0, int(spot[0]) - within), max(0, int(spot[1]) - within)
    right, bottom = max(0, int(spot[0]) + within + 1), max(0, int(spot[1]) + within + 1)
    y, x = np.nonzero(mask[top:bottom, left:right])
    if not x.size:
        return None
    best = np.argmin(np.hypot(x + left + 0.5 - spot[0], y + top + 0.5 - spot[1]))
    return int(x[best]) + left, int(y[best]) + top


def middle(cell: Cell) -> Spot:
    return cell[0] + 0.5, cell[1] + 0.5


def cells_in(mask: Mask) -> list[Cell]:
    y, x = np.nonzero(mask)
    return list(zip(x.tolist(), y.tolist(), strict=True))


def indexed(cells: Iterable[Cell]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """For picking the cells out of a layer."""
    x, y = np.array(list(cells), np.intp).reshape(-1, 2).T
    return y, x


def unbroken(cells: Iterable[Cell]) -> Iterator[Cell]:
    """A line through the cells that no diagonal step can slip across."""
    for start, end in pairwise(cells):
        yield start
        for a, b in pairwise((start, *straight_line(start, end))):
            if a[0] != b[0] and a[1] != b[1]:
                yield b[0], a[1]
            yield b


class Spacing:
    """Keeps places apart."""

    def __init__(self, km: float, taken: Iterable[Cell] = ()) -> None:
        self._apart = max(1.0, km / KM)
        self._squares: dict[Cell, list[Cell]] = {}
        for cell in taken:
            self.take(cell)

    def _square(self, cell: Cell) -> Cell:
        return int(cell[0] // self._apart), int(cell[1] // self._apart)

    def take(self, cell: Cell) -> None:
        self._squares.setdefault(self._square(cell), []).append(cell)

    def free(self, cell: Cell) -> bool:
        x, y = self._square(cell)
        return not any(
            hypot(other[0] - cell[0], other[1] - cell[1]) < self._apart
            for dx in (0, -1, 1)
            for dy in (0, -1, 1)
            for other in self._squares.get((x + dx, y + dy), ())
        )

    def claim(self, cell: Cell) -> bool:
        if free := self.free(cell):
            self.take(cell)
        return free
