"""What can be seen from a cell. Every sight line in the game comes from `viewshed`."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ...base.grid import Cell
from ...rules.ruleset import Rules
from .battle_map import BattleMap

HIDDEN = 255
_SLOPE = 1 << 14  # slopes are compared as integers of this scale
_CACHE_BYTES = 24 << 20

Ints = NDArray[np.int32]


class Viewshed(NamedTuple):
    distances: bytes  # for each cell, row by row: its distance, or HIDDEN
    map: BattleMap  # the ground that is in sight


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
        self._pairs = np.frombuffer(ground.data, np.uint16).reshape(metres.shape)
        self._offsets: dict[int, NDArray[np.intp]] = {}
        self.viewshed = lru_cache(_CACHE_BYTES // (3 * metres.size))(self._viewshed)

    def _viewshed(self, cell: Cell, limit: int) -> Viewshed:
        ground, (x, y) = self.map, cell
        radius = max(1, min(limit, self._margin))
        rays, stride = _rays(radius), ground.width + 2 * self._margin
        if radius not in self._offsets:
            self._offsets[radius] = (rays.y * stride + rays.x).astype(np.intp)
        eye = self._eyes[y, x]
        origin = (y + self._margin) * stride + x + self._margin
        slopes = (self._tops.take(self._offsets[radius] + origin) - eye) * rays.scale
        slopes[0] = np.iinfo(np.int32).min
        skyline = np.maximum.accumulate(slopes, axis=0)

        top, left = max(0, y - radius), max(0, x - radius)
        bottom, right = min(ground.height, y + radius + 1), min(ground.width, x + radius + 1)
        on_map = np.s_[top:bottom, left:right]
        in_square = np.s_[
            top - y + radius : bottom - y + radius, left - x + radius : right - x + radius
        ]
        heads = (self._eyes[on_map] - eye) * rays.cell_scale[in_square]
        reach = rays.distance[in_square]
        clear = (heads >= skyline.take(rays.served_by[in_square])) & (reach <= limit)
        distances = np.full(self._eyes.shape, HIDDEN, np.uint8)
        distances[on_map] = np.where(clear, reach, HIDDEN)
        return Viewshed(
            distances.tobytes(), ground.redrawn((self._pairs * (distances != HIDDEN)).tobytes())
        )


@lru_cache(2)
def sight_map(rules: Rules, ground: BattleMap) -> SightMap:
    """Shared by the games of a batch, which all look over the same ground."""
    return SightMap(rules, ground)
