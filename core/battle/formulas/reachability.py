"""Whether a place can be reached at all, and how far it is round whatever bars the way."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ...base.grid import Cell, Facing, around, distance, straight_line
from ...rules.ruleset import Rules
from .barriers import adjoins, open_slants
from .battle_map import BattleMap
from .flood import FAR, flood
from .going import IMPASSABLE, Going
from .resolved import going_for
from .routes import is_open

_CACHE_BYTES = 1 << 20  # of the walks kept for one layout


class Layout:
    """The barriers of a map, which change far less often than the map does."""

    def __init__(self, going: Going, barriers: bytes, width: int) -> None:
        self._going, self._width = going, width
        heights = np.frombuffer(barriers, np.int32).reshape(-1, width)
        self._open, self._slants = (heights < IMPASSABLE).astype(np.int16), open_slants(heights)
        self._regions: list[bytes] = []
        # How many barriers lie above and to the left of each corner between cells.
        self._counts: list[list[int]] = np.pad(heights > 0, (1, 0)).cumsum(0).cumsum(1).tolist()
        self.walks: Callable[[Cell], NDArray[np.int32]] = lru_cache(
            _CACHE_BYTES // len(barriers) + 1
        )(self._walks)

    def _walks(self, start: Cell) -> NDArray[np.int32]:
        return flood(self._going, self._open, self._slants, [start])

    def region(self, start: Cell) -> bytes:
        """For each cell, row by row, whether it can be reached from this one."""
        for region in self._regions:
            if region[start[1] * self._width + start[0]]:
                return region
        found: bytes = (self.walks(start) != FAR).tobytes()
        if self._open[start[1], start[0]]:
            self._regions.append(found)
        return found

    def joins(self, start: Cell, goal: Cell) -> bool:
        """Both must be on the map."""
        return self.region(start)[goal[1] * self._width + goal[0]] != 0

    def is_bare(self, one: Cell, other: Cell) -> bool:
        """Whether there is no barrier in the rectangle between two cells of the map."""
        left, right = min(one[0], other[0]), max(one[0], other[0]) + 1
        above, below = self._counts[min(one[1], other[1])], self._counts[max(one[1], other[1]) + 1]
        return below[right] - below[left] == above[right] - above[left]


_shared_layout = lru_cache(8)(Layout)


@lru_cache(8)
def _layout_of(going: Going, data: bytes, width: int) -> Layout:
    tiles = np.frombuffer(data, np.uint8)[::2]
    return _shared_layout(going, going.height_array.take(tiles).tobytes(), width)


def _layout(rules: Rules, ground: BattleMap, mounted: bool) -> Layout:
    return _layout_of(going_for(rules, mounted), ground.data, ground.width)


def is_clear(rules: Rules, ground: BattleMap, start: Cell, goal: Cell, mounted: bool) -> bool:
    """Whether one can go straight there."""
    return ground.holds(goal) and (
        _layout(rules, ground, mounted).is_bare(start, goal)
        or is_open(rules, ground, start, tuple(straight_line(start, goal)), mounted)
    )


def is_joined(rules: Rules, ground: BattleMap, start: Cell, goal: Cell, mounted: bool) -> bool:
    """Whether there is any way into that very cell."""
    return ground.holds(goal) and _layout(rules, ground, mounted).joins(start, goal)


def nearest_reachable(
    rules: Rules, ground: BattleMap, start: Cell, goal: Cell, mounted: bool = False
) -> Cell:
    """The goal if there is a way to it, or else the closest that one can come."""
    if is_joined(rules, ground, start, goal, mounted):
        return goal
    region = np.frombuffer(_layout(rules, ground, mounted).region(start), np.bool_)
    y, x = np.nonzero(region.reshape(-1, ground.width))
    dx, dy = np.abs(x - goal[0]), np.abs(y - goal[1])
    apart = np.maximum(dx, dy) + np.minimum(dx, dy) // 2
    closest = np.flatnonzero(apart == apart.min())
    cells = zip(x[closest].tolist(), y[closest].tolist(), strict=True)
    return min(cells, key=lambda cell: (distance(start, cell), cell[1]))


def can_reach(
    rules: Rules, ground: BattleMap, start: Cell, goal: Cell, mounted: bool = False, within: int = 0
) -> bool:
    """Whether there is a way to the goal, or to some cell `within` so many of it."""
    return distance(nearest_reachable(rules, ground, start, goal, mounted), goal) <= within


def cells_to(
    rules: Rules, ground: BattleMap, start: Cell, goal: Cell, mounted: bool, within: int = 0
) -> int | None:
    """The distance, plus any detour that coming `within` so many cells takes; None if no way."""
    cells = distance(start, goal)
    if cells <= within or is_clear(rules, ground, start, goal, mounted):
        return cells
    end = nearest_reachable(rules, ground, start, goal, mounted)
    short = distance(end, goal)
    return None if short > within else max(cells, _walk(rules, ground, start, end, mounted) + short)


def cells_to_contact(
    rules: Rules, ground: BattleMap, start: Cell, enemy: Cell, mounted: bool
) -> int | None:
    """The same for coming to blows, which can be done from beside ground that one cannot enter."""
    if (cells := cells_to(rules, ground, start, enemy, mounted)) is not None:
        return cells
    walks = [
        _walk(rules, ground, start, cell, mounted) + 1
        for cell in around(enemy)
        if is_joined(rules, ground, start, cell, mounted) and adjoins(rules, ground, cell, enemy)
    ]
    return min(walks, default=None)


def _walk(rules: Rules, ground: BattleMap, start: Cell, end: Cell, mounted: bool) -> int:
    times = _layout(rules, ground, mounted).walks(start)
    return int(times[end[1], end[0]]) // rules.movement.straight


def nearest_exit(rules: Rules, ground: BattleMap, start: Cell, edge: Facing, mounted: bool) -> Cell:
    """The cell on that edge with the shortest way to it; the level one if there is no way."""
    level = ground.edge(start, edge)
    if is_clear(rules, ground, start, level, mounted):
        return level
    times = _layout(rules, ground, mounted).walks(start)
    return min(ground.rim(edge), key=lambda c: (times.item(c[1], c[0]), distance(c, level)))
