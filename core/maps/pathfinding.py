"""Easiest ways over a campaign map, searched in a window so that short ones are cheap."""

from collections.abc import Collection, Iterator
from functools import lru_cache
from threading import get_ident
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..base.grid import STEPS, Cell
from .projection import CELL, DIAGONAL

if TYPE_CHECKING:
    from tcod.path import CustomGraph, Pathfinder

FAR = int(np.iinfo(np.int32).max)  # the effort of what cannot be reached
_MARGIN = 8  # cells first searched around a journey
_BLOCK = 16
_MOST_KEPT = 1 << 16  # cells in the largest window whose finder is kept

Window = tuple[slice, slice]


class Steps(NamedTuple):
    table: NDArray[np.int32]  # [n, y, x]: the effort of arriving by STEPS[n]; 0 for no way
    least: int  # no step costs less than this percentage of its length


def pairs(width: int, height: int) -> Iterator[tuple[int, int, Window, Window]]:
    """For each of STEPS: its number and length, the cells that it ends in, and those it leaves."""
    for n, (dx, dy) in enumerate(STEPS):
        here = slice(max(0, dy), height + min(0, dy)), slice(max(0, dx), width + min(0, dx))
        there = slice(max(0, -dy), height - max(0, dy)), slice(max(0, -dx), width - max(0, dx))
        yield n, DIAGONAL if dx and dy else CELL, here, there


class Reach(NamedTuple):
    """The least effort from one cell to each of those in a window of the map."""

    left: int
    top: int
    effort: NDArray[np.int32]  # [y - top, x - left]; FAR where it is out of reach
    before: NDArray[np.int32]  # [y - top, x - left]: the same two numbers for the cell before

    def at(self, cell: Cell) -> int | None:
        y, x = cell[1] - self.top, cell[0] - self.left
        height, width = self.effort.shape
        effort = self.effort.item(y, x) if 0 <= y < height and 0 <= x < width else FAR
        return None if effort == FAR else effort

    def cells(self) -> list[Cell]:
        y, x = np.nonzero(self.effort != FAR)
        return list(zip((x + self.left).tolist(), (y + self.top).tolist(), strict=True))

    def way(self, goal: Cell) -> list[Cell]:
        """The cells after the start, up to the goal; none if that is out of reach."""
        way: list[Cell] = []
        if self.at(goal) is not None:
            y, x = goal[1] - self.top, goal[0] - self.left
            while self.effort.item(y, x):
                way.append((x + self.left, y + self.top))
                y, x = self.before.item(y, x, 0), self.before.item(y, x, 1)
        return way[::-1]


def easiest(
    steps: Steps, start: Cell, goal: Cell, tolled: Collection[Cell] = (), toll: int = 0
) -> list[Cell]:
    """The cells after start, up to the goal; none if there is no way."""
    margin = _MARGIN + max(abs(goal[0] - start[0]), abs(goal[1] - start[1])) // 3
    while True:
        reach = flood(steps, start, goal, margin, tolled, toll)
        if not _may_be_bettered(steps, reach, goal):
            return reach.way(goal)
        margin *= 3


def _may_be_bettered(steps: Steps, reach: Reach, goal: Cell) -> bool:
    """Whether a way that leaves the window could be easier than the best within it."""
    height, width = reach.effort.shape
    across = np.abs(np.arange(reach.left - goal[0], reach.left - goal[0] + width))
    down = np.abs(np.arange(reach.top - goal[1], reach.top - goal[1] + height))
    rims = (
        (reach.top > 0, reach.effort[0], across, down[0]),
        (reach.top + height < steps.table.shape[1], reach.effort[-1], across, down[-1]),
        (reach.left > 0, reach.effort[:, 0], down, across[0]),
        (reach.left + width < steps.table.shape[2], reach.effort[:, -1], down, across[-1]),
    )
    best, least = reach.at(goal) or FAR, CELL * steps.least // 100
    return any(
        inland and (effort + np.maximum(along, off).astype(np.int64) * least).min() < best
        for inland, effort, along, off in rims
    )


@lru_cache(24)
def _finder(
    shape: tuple[int, int], thread: int
) -> tuple[NDArray[np.int32], "CustomGraph", "Pathfinder"]:
    """A pathfinder and the efforts that it reads. Making one takes as long as using it."""
    # tcod takes a tenth of a second to load, and the first screen needs no route.
    from tcod.path import CustomGraph, Pathfinder

    room, graph = np.zeros((len(STEPS), *shape), np.int32), CustomGraph(shape)
    for n, (dx, dy) in enumerate(STEPS):
        graph.add_edge((dy, dx), 1, cost=room[n])
    return room, graph, Pathfinder(graph)


def flood(
    steps: Steps,
    start: Cell,
    goal: Cell | None,
    margin: int,
    marked: Collection[Cell] = (),
    toll: int | None = None,
) -> Reach:
    """Marked cells cost the toll to enter; with no toll they cannot be entered."""
    end = goal or start
    left, top = (max(0, min(start[i], end[i]) - margin) for i in (0, 1))
    right, bottom = (max(start[i], end[i]) + margin + 1 for i in (0, 1))
    window = steps.table[:, top:bottom, left:right]
    _, height, width = window.shape
    # Sizes are rounded up, with no way through the rest, so that a few finders serve for all.
    side = max(_BLOCK, (1 << max(height, width).bit_length()) // 4)
    shape = -(-height // side) * side, -(-width // side) * side
    if shape[0] * shape[1] <= _MOST_KEPT:
        room, graph, finder = _finder(shape, get_ident())
    else:
        room, graph, finder = _finder.__wrapped__((height, width), 0)
    room.fill(0)
    room[:, :height, :width] = window
    for x, y in dict.fromkeys(marked):
        if 0 <= x - left < width and 0 <= y - top < height and (x, y) != goal:
            ways_in = room[:, y - top, x - left]
            ways_in[:] = 0 if toll is None else ways_in + toll * (ways_in > 0)
    graph.set_heuristic(
        cardinal=CELL * steps.least // 100, diagonal=DIAGONAL * steps.least // 100 - 1
    )
    finder.clear()
    finder.add_root((start[1] - top, start[0] - left))
    finder.resolve(goal and (goal[1] - top, goal[0] - left))
    effort, before = finder.distance[:height, :width], finder.traversal[:height, :width]
    return Reach(left, top, effort.copy(), before.copy())
