"""What can be seen from a cell. Every sight line in the game comes from `viewshed`."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...base.grid import Cell
from ...rules.ruleset import Rules
from .battle_map import BattleMap, bits_of

HIDDEN = 255
_SLOPE = 1 << 14  # slopes are compared as integers of this scale
_CACHE_BYTES = 16 << 20
_SMALL = 2000  # cells: a viewshed of no more keeps a copy of its ground, for speed
_OVERHEAD = 400  # bytes that a viewshed takes in the cache, besides its cells
_LOWEST = -(1 << 31)

Ints = NDArray[np.int32]


class Viewshed:
    """What is in sight from one place. It keeps only the rows of the map that sight can reach."""

    def __init__(self, ground: BattleMap, top: int, distances: bytes) -> None:
        self.first = top * ground.width  # cells are numbered row by row
        self.end = self.first + len(distances)
        self.distances = distances  # of each cell from `first` to `end`, or HIDDEN
        self._ground = ground
        # Worked out only for someone whose map has blanks.
        self._bits = -1
        self._seen: NDArray[np.uint16] | None = None

    def distance_to(self, cell: Cell) -> int:
        spot = cell[1] * self._ground.width + cell[0]
        return self.distances[spot - self.first] if self.first <= spot < self.end else HIDDEN

    def shows(self, cell: Cell) -> bool:
        return self.distance_to(cell) != HIDDEN

    def all_distances(self) -> bytes:
        """For every cell of the map."""
        hidden, rest = bytes([HIDDEN]), self._ground.width * self._ground.height - self.end
        return hidden * self.first + self.distances + hidden * rest

    def drawn_on(self, known: BattleMap) -> BattleMap:
        """A map with the ground that is in sight added to it."""
        if known.is_complete:
            return known
        if self._bits < 0:
            self._bits = bits_of(self._in_sight()) << self.first
        before = known.explored
        if (explored := before | self._bits) == before:
            return known
        seen = self._seen
        if seen is None:
            true = np.frombuffer(self._ground.data, np.uint16)[self.first : self.end]
            seen = true * self._in_sight()
            self._seen = seen if len(self.distances) <= _SMALL else None
        rows = np.frombuffer(known.data, np.uint16, len(self.distances), 2 * self.first) | seen
        above, below = known.data[: 2 * self.first], known.data[2 * self.end :]
        return known.redrawn(above + rows.tobytes() + below, explored)

    def _in_sight(self) -> NDArray[np.bool_]:
        in_sight: NDArray[np.bool_] = np.frombuffer(self.distances, np.uint8) != HIDDEN
        return in_sight


class _Rays(NamedTuple):
    """Rays from the centre to each cell on the rim of a square, and the ray that serves a cell."""

    x: Ints
    y: Ints
    scale: Ints
    served_by: NDArray[np.intp]
    cell_scale: Ints
    distance: NDArray[np.uint8]


def _share(whole: Ints, part: Ints | int, parts: Ints | int) -> Ints:
    shares: Ints = np.sign(whole) * ((2 * np.abs(whole) * part + parts - 1) // (2 * parts))
    return shares


@lru_cache(8)
def _rays(radius: int) -> _Rays:
    y, x = np.mgrid[-radius : radius + 1, -radius : radius + 1].astype(np.int32)
    ring = np.maximum(np.abs(x), np.abs(y))
    rim = ring == radius
    number = np.cumsum(rim).reshape(rim.shape) - 1
    steps = np.arange(radius, dtype=np.int32)[:, None]
    along = np.maximum(ring, 1)
    ray = number[_share(y, radius, along) + radius, _share(x, radius, along) + radius]
    reach = ring + np.minimum(np.abs(x), np.abs(y)) // 2
    return _Rays(
        _share(x[rim], steps, radius),
        _share(y[rim], steps, radius),
        _SLOPE // np.maximum(steps, 1),
        ((along - 1) * int(rim.sum()) + ray).astype(np.intp),
        _SLOPE // along,
        np.minimum(reach, HIDDEN).astype(np.uint8),
    )


class SightMap:
    """Sight over one map. Ground and screens such as woods block it; men do not."""

    def __init__(self, rules: Rules, ground: BattleMap) -> None:
        self.map = ground
        screens, platforms = np.zeros((2, 256), np.int32)
        for code, terrain in rules.tiles.items():
            screens[code], platforms[code] = terrain.screen, terrain.platform
        layers = ground.layers()
        metres = layers[..., 1].astype(np.int32) * ground.rise
        self._margin = max(ground.width, ground.height)
        self._tops = np.pad(metres + screens[layers[..., 0]], self._margin).ravel()
        self._eyes = metres + platforms[layers[..., 0]] + rules.sight.eye
        self._offsets: dict[int, NDArray[np.intp]] = {}
        # Two generations: what has not been asked for in either is let go.
        self._recent: dict[int, Viewshed] = {}
        self._older: dict[int, Viewshed] = {}
        self._recent_bytes = 0

    def viewshed(self, cell: Cell, limit: int) -> Viewshed:
        key = (limit * self.map.height + cell[1]) * self.map.width + cell[0]
        if (found := self._recent.get(key)) is None:
            found = self._older.pop(key, None) or self._viewshed(cell, limit)
            if self._recent_bytes > _CACHE_BYTES // 2:
                self._older, self._recent, self._recent_bytes = self._recent, {}, 0
            self._recent[key] = found
            self._recent_bytes += len(found.distances) + _OVERHEAD
        return found

    def _viewshed(self, cell: Cell, limit: int) -> Viewshed:
        ground, x, y = self.map, cell[0], cell[1]
        radius = max(1, min(limit, self._margin))
        rays, stride = _rays(radius), ground.width + 2 * self._margin
        if radius not in self._offsets:
            self._offsets[radius] = ((rays.y + radius) * stride + rays.x + radius).astype(np.intp)
        eye = self._eyes[y, x]
        corner = (y + self._margin - radius) * stride + x + self._margin - radius
        # Beyond the farthest edge of the map there is nothing to see.
        steps = max(1, min(radius, max(x, y, ground.width - 1 - x, ground.height - 1 - y)))
        # No index is out of range, and "wrap" is the quickest way of not checking.
        skyline = self._tops[corner:].take(self._offsets[radius][:steps], mode="wrap")
        skyline -= eye
        skyline *= rays.scale[:steps]
        skyline[0] = _LOWEST
        rows = list(skyline)
        for step in range(1, steps):  # several times as quick as np.maximum.accumulate
            np.maximum(rows[step - 1], rows[step], out=rows[step])

        top, left = max(0, y - radius), max(0, x - radius)
        bottom, right = min(ground.height, y + radius + 1), min(ground.width, x + radius + 1)
        on_map = np.s_[top:bottom, left:right]
        in_square = np.s_[
            top - y + radius : bottom - y + radius, left - x + radius : right - x + radius
        ]
        heads = (self._eyes[on_map] - eye) * rays.cell_scale[in_square]
        reach = rays.distance[in_square]
        clear = (heads >= skyline.take(rays.served_by[in_square])) & (reach <= limit)
        distances = np.full((bottom - top, ground.width), HIDDEN, np.uint8)
        np.copyto(distances[:, left:right], reach, where=clear)
        return Viewshed(ground, top, distances.tobytes())


@lru_cache(2)
def sight_map(rules: Rules, ground: BattleMap) -> SightMap:
    """Shared by the games of a batch, which all look over the same ground."""
    return SightMap(rules, ground)
