"""The ground of a campaign map as characters: relief, water and roads, at any zoom."""

from collections.abc import Sequence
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
from ..toolkit.shades import SHADES
from ..toolkit.sheet import Box
from .relief import Ints, shades_at

# The widest zoom, in cells to a row, at which each is still drawn.
WATER_UNTIL = {STREAM: 1, RIVER: 12, GREAT_RIVER: 1000}
_ROAD_UNTIL = {TRACK: 3, ROAD: 5, HIGHWAY: 12}
_DOTS = np.array([[1, 8], [2, 16], [4, 32], [64, 128]])  # a Braille character's, [y, x]
_BRAILLE = 0x2800
_VALLEY = 160  # metres
_UPPER, _LOWER = 0b00011011, 0b11100100  # the dots of each half
_WET = [GROUNDS.index("sea"), GROUNDS.index("lake")]

Rows = list[list[str]]


class Realm(NamedTuple):
    """The land of one lord."""

    districts: tuple[int, ...]
    ink: str
    letter: str  # strewn over it where there is no colour to tint it with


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
def _summary(land: CampaignMap, scale: int) -> tuple[Ints, Ints]:
    """For each character of the whole map: the chief ground, and the mean height."""
    rows = np.arange(0, land.height, scale)
    columns = np.arange(0, 2 * land.width, scale) // 2

    def total(layer: NDArray[np.generic]) -> Ints:
        return np.add.reduceat(np.add.reduceat(layer, rows, 0, np.int64), columns, 1)

    cells = total(np.ones(land.ground.shape, bool))
    shares = np.array([total(land.ground == ground) for ground in range(len(GROUNDS))])
    # A range is narrow, and would be outvoted by its own foothills.
    shares[MOUNTAIN] *= 2
    return shares.argmax(0), total(land.metres) // cells


@lru_cache(8)
def _sunken(land: CampaignMap, scale: int) -> NDArray[np.bool_]:
    """For each character, whether it lies well below those around it."""
    metres = _summary(land, scale)[1]
    reach, (height, width) = max(1, 4 // scale), metres.shape
    padded = np.pad(metres, ((reach, reach), (2 * reach, 2 * reach)), "edge")
    ring = [(y * reach, x * 2 * reach) for y in range(3) for x in range(3)]
    around = sum(padded[y : y + height, x : x + width] for y, x in ring) // len(ring)
    return np.asarray(metres < around - _VALLEY)


class _Layers:
    """A window in the making. Each array has an entry for each character."""

    def __init__(
        self, land: CampaignMap, look: Look, window: Window, realms: Sequence[Realm]
    ) -> None:
        self.land, self.look, self.window, self.realms = land, look, window, realms
        (box, (left, top), scale), whole = window, _summary(land, window.scale)[0]
        self.x, self.y = np.meshgrid(np.arange(box.width) + 2 * left, np.arange(box.height) + top)
        height, width = whole.shape
        self.on_map = (self.x >= 0) & (self.x < width) & (self.y >= 0) & (self.y < height)
        spots = self.y.clip(0, height - 1), self.x.clip(0, width - 1)
        self.ground, self.sunken = whole[spots], _sunken(land, scale)[spots]
        self.dry = self.on_map & ~np.isin(self.ground, [*_WET, UNCHARTED])
        across = (self.x[0] + 0.5) * scale / 2
        down = (np.arange(2 * box.height) + 2 * top + 0.5) * scale / 2
        shades = shades_at(land, across, down)
        cells = down[1::2].astype(int).clip(0, land.height - 1)[:, None]
        districts = land.region[cells, across.astype(int).clip(0, land.width - 1)]
        self.owner = np.zeros(self.x.shape, np.int64)  # 0 for nobody
        for nth, realm in enumerate(realms, 1):
            self.owner[np.isin(districts, realm.districts) & self.dry] = nth
        tints = ["", *(realm.ink for realm in realms)]
        names = np.array(
            [
                [[look.shade(n, t, up) for n in range(SHADES)] for t in tints]
                for up in (False, True)
            ],
            object,
        )
        self.halves = look.colours == 256 and not look.ascii
        # The inks of the lower half, of the upper half as text, and of the two together.
        self.lower, self.upper = (
            names[0, self.owner, shades[1::2]],
            names[1, self.owner, shades[::2]],
        )
        self.even = self.lower == names[0, self.owner, shades[::2]]
        self.back = names[0, self.owner, (shades[::2] + shades[1::2]) // 2]
        self.chars, self.inks = np.full(self.x.shape, " ", object), self.back.copy()
        self.bare = self.dry.copy()  # where nothing but relief is drawn

    def strew(self, where: NDArray[np.bool_], glyph: object, ink: str) -> None:
        self.chars[where], self.inks[where] = glyph, self.back[where] + f" {ink}"
        self.bare &= ~where

    def sparse(self, columns: int, rows: int = 1) -> NDArray[np.bool_]:
        """One character in so many, with every other row of them shifted."""
        shifted = self.x + self.y // rows % 2 * (columns // 4 * 2)
        return np.asarray((shifted % columns == 0) & (self.y % rows == 0))

    def draw_ground(self) -> None:
        """With shades to show the relief, a glyph here and there is enough to name the ground."""
        glyph, scale = self.look.glyph, self.window.scale
        if self.halves:
            self.chars[~self.even] = glyph["halves"][1]
            self.inks[~self.even] = (self.upper + " " + self.lower)[~self.even]
        for kind, name in enumerate(GROUNDS):
            here, shaded = self.on_map & (self.ground == kind), self.look.colours == 256
            if kind in (*_WET, UNCHARTED):
                self.back[here] = f"land-{name}"
                self.chars[here], self.inks[here] = " ", f"land-{name}"
                self.chars[here & self.sparse(1 if kind == UNCHARTED else 4)] = glyph[
                    f"land-{name}"
                ]
            elif kind != PLAIN and not (self.halves and kind in (HILLS, MOUNTAIN) and scale > 1):
                # Mountains drawn all alike would hide their valleys.
                here &= ~(self.sunken & (kind == MOUNTAIN) & (scale > 1))
                self.strew(
                    here & self.sparse(4 if shaded else 2), glyph[f"land-{name}"], f"land-{name}"
                )
        self.chars[~self.on_map], self.inks[~self.on_map] = " ", ""

    def draw_water(self) -> Ints:
        """Returns the size of the water at each character."""
        wet, glyph = np.zeros(self.x.shape, np.int64), self.look.glyph
        for size, until in WATER_UNTIL.items():
            if self.window.scale > until:
                continue
            dots, ink = _dots(self.land, "water", size, self.window), f"land-water{size}"
            wet[dots > 0] = size
            if not self.halves or size == STREAM:
                self.strew(dots > 0, glyph["land-water"][size - 1], ink)
                continue
            halves = ((dots & _UPPER) > 0) + 2 * ((dots & _LOWER) > 0)
            for half in (1, 2, 3):
                self.strew(halves == half, glyph["halves"][half], ink)
            self.back[halves == 3] = f"land-wet{size}"
        return wet

    def draw_roads(self, wet: Ints) -> None:
        roads, scale = np.zeros(self.x.shape, np.int64), self.window.scale
        for size, until in _ROAD_UNTIL.items():
            if scale <= until:
                dots = _dots(self.land, "road", size, self.window)
                # From afar a river says more about where one is than the road beside it.
                drawn = (dots > 0) & ((wet < RIVER) | (scale == 1))
                roads |= dots
                braille = [chr(_BRAILLE + each) for each in roads[drawn].tolist()]
                plain = self.look.glyph["land-road"][size - 1]
                self.strew(drawn, plain if self.look.ascii else braille, f"land-road{size}")

    def draw_realms(self) -> None:
        """A tint needs true colour. Without it the land is stippled, and its edge more closely."""
        look, padded = self.look, np.pad(self.owner, ((1, 1), (2, 2)), "edge")
        beside = np.stack(
            [padded[:-2, 2:-2], padded[2:, 2:-2], padded[1:-1, :-4], padded[1:-1, 4:]]
        )
        foreign = beside != self.owner
        edge, front = foreign.any(0) & self.sparse(2), (foreign & (beside > 0)).any(0)
        for nth, (_, ink, letter) in enumerate(self.realms, 1):
            his = self.owner == nth
            self.strew(his & self.bare & edge & front, look.glyph["land-front"], ink)
            self.strew(his & self.bare & edge, look.glyph["land-realm"], ink)
            self.strew(his & self.bare & self.sparse(12, 3), letter, f"{ink} land-faded")
            if look.colours == 256 and not look.true_colour:
                self.strew(
                    his & self.bare & self.sparse(4), look.glyph["land-realm"], f"{ink} land-faded"
                )


@lru_cache(8)
def landscape(
    land: CampaignMap, look: Look, window: Window, realms: tuple[Realm, ...] = ()
) -> tuple[Rows, Rows, Rows]:
    """The window's rows: their characters, their inks, and the inks for writing over them."""
    layers = _Layers(land, look, window, realms)
    layers.draw_ground()
    layers.draw_roads(layers.draw_water())
    layers.draw_realms()
    layers.back[~layers.on_map] = ""
    return layers.chars.tolist(), layers.inks.tolist(), layers.back.tolist()


def great_rivers(land: CampaignMap, window: Window) -> set[tuple[int, int]]:
    """The places on the screen that they run through."""
    rows, columns = np.nonzero(_dots(land, "water", GREAT_RIVER, window))
    return set(zip((columns + window.box.x).tolist(), (rows + window.box.y).tolist(), strict=True))
