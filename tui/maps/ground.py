"""The ground of a campaign map as characters: relief, water and roads, at any zoom."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from tigertally.core.base.grid import Cell
from tigertally.core.maps.campaign_map import (
    GREAT_RIVER,
    HIGHWAY,
    HILLS,
    MOUNTAIN,
    PLAIN,
    RIVER,
    ROAD,
    STREAM,
    TRACK,
    UNCHARTED,
    CampaignMap,
)
from tigertally.core.rules.grounds import GROUNDS

from ..toolkit.look import Look
from ..toolkit.sheet import Box

# The widest zoom, in cells to a row, at which each is still drawn.
WATER_UNTIL = {STREAM: 2, RIVER: 12, GREAT_RIVER: 1000}
_ROAD_UNTIL = {TRACK: 3, ROAD: 5, HIGHWAY: 12}
_DOTS = np.array([[1, 8], [2, 16], [4, 32], [64, 128]])  # a Braille character's, [y, x]
_BRAILLE = 0x2800
_LIT = 40  # metres from one cell to the next that catch the light
_UPLAND, _PEAK, _VALLEY = 500, 2400, 160  # metres

Ints = NDArray[np.int64]
Rows = list[list[str]]


class Window(NamedTuple):
    """The part of a map on the screen. A row and two columns show `scale` cells each way."""

    box: Box
    corner: Cell  # in squares of that size
    scale: int

    def spot(self, cell: Cell) -> tuple[int, int] | None:
        """The left of the two columns that show a cell, and their row."""
        x = self.box.x + 2 * (cell[0] // self.scale - self.corner[0])
        y = self.box.y + cell[1] // self.scale - self.corner[1]
        return (x, y) if self.box.holds(x, y) and self.box.holds(x + 1, y) else None

    def cell(self, x: int, y: int) -> Cell:
        """The middle one of those shown there."""
        across, down = (x - self.box.x) // 2 + self.corner[0], y - self.box.y + self.corner[1]
        return across * self.scale + self.scale // 2, down * self.scale + self.scale // 2


@lru_cache(16)
def _lines(land: CampaignMap, layer: str, size: int) -> Ints:
    """Points [x or y, n] along the lines between neighbouring cells, in quarters of a cell."""
    values = np.pad(getattr(land, layer), 1).astype(np.int64)
    y, x = np.nonzero(values == size)
    points = [np.array([4 * x - 2, 4 * y - 2])]
    for dx, dy in ((dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy):
        joined = values[y + dy, x + dx] >= size
        if dx and dy:  # a corner that is turned in two steps is not also cut
            joined &= (values[y, x + dx] < size) & (values[y + dy, x] < size)
        points += [points[0][:, joined] + [[dx * n], [dy * n]] for n in (1, 2, 3)]
    return np.concatenate(points, 1)


def _dots(land: CampaignMap, layer: str, size: int, window: Window) -> Ints:
    """For each character, the Braille dots that the lines pass through."""
    box, corner, scale = window
    x, y = _lines(land, layer, size) // scale - 4 * np.array(corner)[:, None]
    shown = (x >= 0) & (x < 2 * box.width) & (y >= 0) & (y < 4 * box.height)
    dots, x, y = np.zeros((box.height, box.width), np.int64), x[shown], y[shown]
    np.bitwise_or.at(dots, (y // 4, x // 2), _DOTS[y % 4, x % 2])
    return dots


@lru_cache(8)
def _summary(land: CampaignMap, scale: int) -> tuple[Ints, Ints, Ints]:
    """For each character of the whole map: the chief ground, the mean height, and the light."""
    rows = np.arange(0, land.height, scale)
    columns = np.arange(0, 2 * land.width, scale) // 2

    def total(layer: NDArray[np.generic]) -> Ints:
        return np.add.reduceat(np.add.reduceat(layer, rows, 0, np.int64), columns, 1)

    cells = total(np.ones(land.ground.shape, bool))
    shares = np.array([total(land.ground == ground) for ground in range(len(GROUNDS))])
    # A range is narrow, and would be outvoted by its own foothills.
    shares[MOUNTAIN] *= 2
    heights = np.pad(land.metres.astype(np.int64), 1, "edge")
    light = total(heights[2:, 2:] - heights[:-2, :-2]) // cells
    return shares.argmax(0), total(land.metres) // cells, (light > -_LIT) * 1 + (light > _LIT)


@lru_cache(8)
def _sunken(land: CampaignMap, scale: int) -> NDArray[np.bool_]:
    """For each character, whether it lies well below those around it."""
    metres = _summary(land, scale)[1]
    reach, (height, width) = max(1, 4 // scale), metres.shape
    padded = np.pad(metres, ((reach, reach), (2 * reach, 2 * reach)), "edge")
    ring = [(y * reach, x * 2 * reach) for y in range(3) for x in range(3)]
    around = sum(padded[y : y + height, x : x + width] for y, x in ring) // len(ring)
    return np.asarray(metres < around - _VALLEY)


@lru_cache(8)
def landscape(land: CampaignMap, look: Look, window: Window) -> tuple[Rows, Rows]:
    """The characters and the inks of the window's rows."""
    box, (left, top), scale = window
    glyph, shape = look.glyph, (box.height, box.width)
    chars, inks = np.full(shape, " ", object), np.full(shape, "", object)
    part = np.s_[
        max(0, top) : max(0, top + box.height), max(0, 2 * left) : max(0, 2 * left + box.width)
    ]
    ground, metres, light = (layer[part] for layer in _summary(land, scale))
    y, x = max(0, -top), max(0, -2 * left)
    on = np.s_[y : y + ground.shape[0], x : x + ground.shape[1]]
    names = np.array([f"land-{name}" for name in GROUNDS], object)[ground]
    chars[on] = np.array([glyph[f"land-{name}"] for name in GROUNDS], object)[ground]
    names[(ground == PLAIN) & (metres >= _UPLAND)] = "land-upland"
    names[(ground == MOUNTAIN) & (metres >= _PEAK)] = "land-peak"
    shaded = np.isin(ground, (PLAIN, HILLS, MOUNTAIN))
    names[shaded] += np.array(list("012"), object)[light[shaded]]
    inks[on] = names
    # Every other column is enough to tell the ground by, and leaves room to see the rest.
    spare = (np.arange(ground.shape[1]) % 2 == 1) & (ground != UNCHARTED)
    chars[on][spare & ((ground != MOUNTAIN) | (scale == 1))] = " "
    # Mountains drawn all alike would hide their valleys.
    valley = (ground == MOUNTAIN) & _sunken(land, scale)[part]
    inks[on][valley] = "land-vale"
    chars[on][valley & (scale > 1)] = " "

    ground_inks, wet = inks.copy(), np.zeros(shape, np.int64)
    for size, until in WATER_UNTIL.items():
        if scale <= until:
            wet[_dots(land, "water", size, window) > 0] = size
            chars[wet == size] = glyph["land-water"][size - 1]
            inks[wet == size] = ground_inks[wet == size] + f" land-water{size}"
    roads = np.zeros(shape, np.int64)
    ground_inks[wet == GREAT_RIVER] += " land-water3"
    ground_inks[(wet > 0) & (wet < GREAT_RIVER) & (scale == 1)] += " land-wet"
    for size, until in _ROAD_UNTIL.items():
        if scale <= until:
            dots = _dots(land, "road", size, window)
            # From afar a river says more about where one is than the road beside it.
            drawn = (dots > 0) & ((wet < RIVER) | (scale == 1))
            roads |= dots
            braille = [chr(_BRAILLE + each) for each in roads[drawn].tolist()]
            chars[drawn] = glyph["land-road"][size - 1] if look.ascii else braille
            inks[drawn] = ground_inks[drawn] + f" land-road{size}"
    return chars.tolist(), inks.tolist()
