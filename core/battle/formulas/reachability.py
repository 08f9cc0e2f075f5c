"""Whether a place can be reached at all, and how far it is round whatever bars the way."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ...base.grid import Cell, Facing, around, distance
from ...rules.ruleset import Rules
from .barriers import IMPASSABLE, adjoins
from .battle_map import BattleMap
from .routes import FAR, flood, heights_of, is_clear, open_slants

_CACHE_BYTES = 1 << 20  # of the walks kept for one layout


class _Layout:
    """The barriers of a map, which change far less often than the map does."""

    def __init__(self, rules: Rules, barriers: bytes, width: int) -> None:
        self._rules = rules
        heights = np.frombuffer(barriers, np.int32).reshape(-1, width)
        self._open, self._slants = (heights < IMPASSABLE).astype(np.int16), open_slants(heights)
        self._regions: list[NDArray[np.bool_]] = []
        self.walks = lru_cache(_CACHE_BYTES // len(barriers) + 1)(self._walks)

    def _walks(self, start: Cell) -> NDArray[np.int32]:
        return flood(self._rules, self._open, self._slants, [start])

    def region(self, start: Cell) -> NDArray[np.bool_]:
        """The cells, [y, x], that can be reached from this one."""
        for region in self._regions:
            if region[start[1], start[0]]:
                return region
        found: NDArray[np.bool_] = self.walks(start) != FAR
        if self._open[start[1], start[0]]:
            self._regions.append(found)
        return found


_shared_layout = lru_cache(8)(_Layout)


@lru_cache(8)
def _layout(rules: Rules, ground: BattleMap, mounted: bool) -> _Layout:
    heights = heights_of(rules, ground.layers()[..., 0], mounted)
    return _shared_layout(rules, heights.tobytes(), ground.width)


def nearest_reachable(
    rules: Rules, ground: BattleMap, start: Cell, goal: Cell, mounted: bool = False
) -> Cell:
    """The goal if there is a way to it, or else the closest that one can come."""
    region = _layout(rules, ground, mounted).region(start)
    if ground.holds(goal) and region[goal[1], goal[0]]:
        return goal
    y, x = np.nonzero(region)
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
    region = _layout(rules, ground, mounted).region(start)
    walks = [
        _walk(rules, ground, start, cell, mounted) + 1
        for cell in around(enemy)
        if ground.holds(cell) and region[cell[1], cell[0]] and adjoins(rules, ground, cell, enemy)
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
