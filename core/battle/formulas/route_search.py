"""The search for the cheapest way between two cells: by A* if it is short, or else by a flood."""

from heapq import heappop, heappush

import numpy as np
from numpy.typing import NDArray

from ...base import compiled
from ...base.grid import Cell, distance
from .barriers import open_slants, slips
from .battle_map import BattleMap
from .flood import FAR, flood
from .going import Going, steps_for

_SHUNNED = 3000  # percent: dear enough to go round, cheap enough to pass if there is no other way
# Cells that A* may try before a flood would be quicker. Both find the same route.
_MOST_TRIED = 600 if compiled.engine == "compiled" else 80
_SPOT_BITS = 16  # enough to number the cells of the largest map
_SPOT_MASK = (1 << _SPOT_BITS) - 1


class RouteSearch:
    """Within a margin round the journey. That window gets an impassable border, and its cells
    are numbered row by row."""

    def __init__(
        self,
        going: Going,
        ground: BattleMap,
        start: Cell,
        goal: Cell,
        shunned: set[Cell] | None,
        margin: int,
    ) -> None:
        self._going, self._ground, self._start, self._goal = going, ground, start, goal
        left, top = max(0, min(start[0], goal[0]) - margin), max(0, min(start[1], goal[1]) - margin)
        right = min(ground.width, max(start[0], goal[0]) + margin + 1)
        bottom = min(ground.height, max(start[1], goal[1]) + margin + 1)
        self._left, self._top, self._stride = left - 1, top - 1, right - left + 2
        self._tiles = ground.layers()[top:bottom, left:right, 0]
        bordered = np.zeros((bottom - top + 2, self._stride), np.int16)
        bordered[1:-1, 1:-1] = going.cost_array.take(self._tiles)
        self._costs: list[int] = bordered.ravel().tolist()
        for x, y in shunned or set():
            if left <= x < right and top <= y < bottom and self._costs[spot := self._spot((x, y))]:
                self._costs[spot] = _SHUNNED
        self._times = [FAR] * len(self._costs)
        self._steps = steps_for(going, self._stride)

    def _spot(self, cell: Cell) -> int:
        return (cell[1] - self._top) * self._stride + cell[0] - self._left

    def arrives(self) -> bool:
        """If it does not, the goal becomes the nearest cell that can be reached."""
        return self._try_a_star() or self._flood()

    def _try_a_star(self) -> bool:
        """It goes on until every cheapest way is known, so that `route` may choose among them."""
        going, costs, times, stride = self._going, self._costs, self._times, self._stride
        straight, diagonal, goal_x, goal_y = (
            going.straight,
            going.diagonal,
            self._goal[0],
            self._goal[1],
        )
        cheapest = min(going.cheapest, _SHUNNED)
        # What the rest must cost at least, for each cell of its longer side and of its shorter.
        longer = min(straight, diagonal) * cheapest
        shorter = min(diagonal, 2 * straight) * cheapest - longer
        first, last = self._spot(self._start), self._spot(self._goal)
        queue, tried = [first] if costs[last] else [], [False] * len(costs)
        times[first], steps = 0, self._steps
        heights, data, width = going.heights, self._ground.data, self._ground.width
        for _ in range(_MOST_TRIED):
            while queue and tried[queue[0] & _SPOT_MASK]:
                heappop(queue)
            if not queue or queue[0] >> _SPOT_BITS > times[last]:
                return times[last] < FAR
            here = heappop(queue) & _SPOT_MASK
            tried[here] = True
            x0, y0, time = here % stride + self._left, here // stride + self._top, times[here]
            for step in steps:
                spot = here + step.offset
                then = time + costs[spot] * step.length
                if then >= times[spot] or then == time:
                    continue
                x, y = x0 + step.dx, y0 + step.dy
                # Open ground at one corner settles it.
                if step.slants and heights[data[2 * (y0 * width + x)]]:
                    if slips(going, self._ground, x0, y0, x, y):
                        continue
                times[spot] = then
                wide = x - goal_x if x > goal_x else goal_x - x
                tall = y - goal_y if y > goal_y else goal_y - y
                then += (
                    wide * longer + tall * shorter
                    if wide > tall
                    else tall * longer + wide * shorter
                )
                heappush(queue, then << _SPOT_BITS | spot)
        return False

    def _flood(self) -> bool:
        left, top = self._left + 1, self._top + 1
        costs = np.array(self._costs, np.int16).reshape(-1, self._stride)[1:-1, 1:-1]
        start = self._start[0] - left, self._start[1] - top
        goal = self._goal[0] - left, self._goal[1] - top
        slants = open_slants(self._going.height_array.take(self._tiles))
        times = flood(self._going, costs, slants, [start], goal)
        bordered = np.full((times.shape[0] + 2, self._stride), FAR, np.int32)
        bordered[1:-1, 1:-1] = times
        self._times = bordered.ravel().tolist()
        if self._times[self._spot(self._goal)] != FAR:
            return True
        x, y = _nearest_reached(times, goal)
        self._goal = x + left, y + top
        return False

    def route(self) -> list[Cell]:
        """Walks back from the goal. Of equal steps it takes the straightest, so mirrors match."""
        going, times, start, end = self._going, self._times, self._start, self._goal
        run, drop = end[0] - start[0], end[1] - start[1]
        way = []
        while end != start:
            way.append(end)
            x, y, here, best = end[0], end[1], self._spot(end), FAR << 20
            for step in self._steps:
                if times[here + step.offset] != times[here] - self._costs[here] * step.length:
                    continue
                nx, ny = x + step.dx, y + step.dy
                if step.slants and slips(going, self._ground, nx, ny, x, y):
                    continue
                drift = abs((nx - start[0]) * drop - (ny - start[1]) * run)
                rank = drift << 20 | distance((nx, ny), start) << 10 | ny
                if rank < best:
                    best, end = rank, (nx, ny)
        way.reverse()
        return way


def _nearest_reached(times: NDArray[np.int32], goal: Cell) -> Cell:
    y, x = np.nonzero(times != FAR)
    best = np.lexsort((times[y, x], (x - goal[0]) ** 2 + (y - goal[1]) ** 2))[0]
    return int(x[best]), int(y[best])
