"""What the ground and the roads cost an army. Effort is counted in metres of level road."""

from collections.abc import Collection, Iterable, Iterator
from functools import lru_cache
from itertools import pairwise
from threading import get_ident
from typing import TYPE_CHECKING, Annotated, NamedTuple

import numpy as np
from msgspec import Meta
from numpy.typing import NDArray

from ..base.grid import STEPS, Cell
from .fields import Count, Data, Fault
from .globe import CELL
from .land import GREAT_RIVER, GROUNDS, Land

if TYPE_CHECKING:
    from tcod.path import CustomGraph, Pathfinder

Effort = Annotated[int, Meta(ge=0, le=200_000)]
Rate = Annotated[int, Meta(ge=10, le=5000)]

DIAGONAL = 2828  # metres across a cell
FAR = int(np.iinfo(np.int32).max)  # the effort of what cannot be reached
_DEAREST = 500_000  # for one step, so that no sum overflows
_MARGIN = 8  # cells first searched around a journey
_BLOCK = 16
_STEP = {step: n for n, step in enumerate(STEPS)}


class ByGround(Data, frozen=True):
    plain: Rate
    hills: Rate
    mountain: Rate
    marsh: Rate
    desert: Rate
    forest: Rate


class Marching(Data, frozen=True):
    day: Annotated[int, Meta(ge=1000, le=200_000)]
    roads: tuple[Rate, Rate, Rate]
    ground: ByGround
    bank: Rate
    climb: Count
    descent: Count
    crossing: tuple[Effort, Effort, Effort]
    ford: tuple[Effort, Effort, Effort]
    shunned: Effort

    def faults(self) -> Iterator[Fault]:
        yield from ()

    @property
    def rates(self) -> list[int]:
        """Percent of a level road's effort, in the order of GROUNDS; 0 where there is no way."""
        return [getattr(self.ground, name, 0) for name in GROUNDS]

    @property
    def least_rate(self) -> int:
        return min(*self.roads, *filter(None, self.rates))


@lru_cache(4)
def step_efforts(marching: Marching, land: Land) -> NDArray[np.int32]:
    """[n, y, x]: the effort of arriving in a cell by STEPS[n]; 0 where there is no such step."""
    rate = np.array(marching.rates, np.int32)[land.ground]
    metres = land.metres.astype(np.int32)
    roads = np.array([0, *marching.roads], np.int32)
    crossings = np.array([[0, *marching.crossing], [0, *marching.ford]], np.int32)[:, land.water]
    table = np.zeros((len(STEPS), land.height, land.width), np.int32)
    for n, (dx, dy) in enumerate(STEPS):
        here = np.s_[max(0, dy) : land.height + min(0, dy), max(0, dx) : land.width + min(0, dx)]
        there = np.s_[max(0, -dy) : land.height - max(0, dy), max(0, -dx) : land.width - max(0, dx)]
        road = np.minimum(land.road[here], land.road[there])
        percent = (rate[here] + rate[there]) // 2
        beside = np.minimum(land.water[here], land.water[there]) == GREAT_RIVER
        percent = np.where(beside, np.maximum(percent, marching.bank), percent)
        percent = np.where(road, roads[road], percent)
        rise = metres[here] - metres[there]
        effort = (DIAGONAL if dx and dy else CELL) * percent // 100
        effort += np.maximum(rise * marching.climb, -rise * marching.descent)
        # A valley is followed for nothing: only coming to bigger water counts as a crossing.
        crossing = np.where(road, crossings[1][here], crossings[0][here])
        effort += crossing * (land.water[here] > land.water[there])
        table[n][here] = np.minimum(effort, _DEAREST) * ((rate[here] > 0) & (rate[there] > 0))
    return table


def step_effort(marching: Marching, land: Land, a: Cell, b: Cell) -> int:
    """From a cell to its neighbour; 0 if it is no step, or there is no way."""
    n = _STEP.get((b[0] - a[0], b[1] - a[1]))
    return 0 if n is None or not land.holds(b) else step_efforts(marching, land).item(n, b[1], b[0])


def passable(marching: Marching, land: Land, cell: Cell) -> bool:
    return land.holds(cell) and hasattr(marching.ground, land.terrain(cell))


def way_effort(marching: Marching, land: Land, start: Cell, way: Iterable[Cell]) -> int:
    return sum(step_effort(marching, land, a, b) for a, b in pairwise((start, *way)))


def way_metres(start: Cell, way: Iterable[Cell]) -> int:
    steps = pairwise((start, *way))
    return sum(DIAGONAL if a[0] != b[0] and a[1] != b[1] else CELL for a, b in steps)


def days(marching: Marching, land: Land, start: Cell, way: Iterable[Cell]) -> int:
    """That an army with baggage needs for the cells after start; a day begun counts whole."""
    return -(-way_effort(marching, land, start, way) // marching.day)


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


def efforts(
    marching: Marching, land: Land, start: Cell, limit: int, blocked: Collection[Cell] = ()
) -> Reach:
    """All that lies within an effort of the start, by ways that enter no blocked cell."""
    margin = limit * 100 // (CELL * marching.least_rate) + 1
    reach = _flood(marching, land, start, None, margin, blocked, None)
    reach.effort[reach.effort > limit] = FAR
    return reach


def route(
    marching: Marching, land: Land, start: Cell, goal: Cell, avoid: Collection[Cell] = ()
) -> list[Cell]:
    """The easiest way: the cells after start, up to the goal. Empty if there is none.

    A cell to avoid is entered only if going round would cost more than `marching.shunned`.
    """
    if start == goal or not (passable(marching, land, start) and passable(marching, land, goal)):
        return []
    margin = _MARGIN + max(abs(goal[0] - start[0]), abs(goal[1] - start[1])) // 3
    while True:
        reach = _flood(marching, land, start, goal, margin, avoid, marching.shunned)
        if not _may_be_bettered(marching, land, reach, goal):
            return reach.way(goal)
        margin *= 3


def _may_be_bettered(marching: Marching, land: Land, reach: Reach, goal: Cell) -> bool:
    """Whether a way that leaves the window could be easier than the best within it."""
    height, width = reach.effort.shape
    across = np.abs(np.arange(reach.left - goal[0], reach.left - goal[0] + width))
    down = np.abs(np.arange(reach.top - goal[1], reach.top - goal[1] + height))
    rims = (
        (reach.top > 0, reach.effort[0], across, down[0]),
        (reach.top + height < land.height, reach.effort[-1], across, down[-1]),
        (reach.left > 0, reach.effort[:, 0], down, across[0]),
        (reach.left + width < land.width, reach.effort[:, -1], down, across[-1]),
    )
    best, least = reach.at(goal) or FAR, CELL * marching.least_rate // 100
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


def _flood(
    marching: Marching,
    land: Land,
    start: Cell,
    goal: Cell | None,
    margin: int,
    marked: Collection[Cell],
    toll: int | None,
) -> Reach:
    """Marked cells cost the toll to enter; with no toll they cannot be entered."""
    end = goal or start
    left, top = (max(0, min(start[i], end[i]) - margin) for i in (0, 1))
    right, bottom = (max(start[i], end[i]) + margin + 1 for i in (0, 1))
    window = step_efforts(marching, land)[:, top:bottom, left:right]
    _, height, width = window.shape
    # Sizes are rounded up, with no way through the rest, so that a few finders serve for all.
    side = max(_BLOCK, 1 << max(height, width).bit_length() - 2)
    shape = -(-height // side) * side, -(-width // side) * side
    make = _finder if shape[0] * shape[1] <= 1 << 16 else _finder.__wrapped__
    room, graph, finder = make(shape, get_ident())
    room.fill(0)
    room[:, :height, :width] = window
    for x, y in marked:
        if 0 <= x - left < width and 0 <= y - top < height and (x, y) != goal:
            steps = room[:, y - top, x - left]
            steps[steps > 0] += -steps[steps > 0] if toll is None else toll
    least = marching.least_rate
    graph.set_heuristic(cardinal=CELL * least // 100, diagonal=DIAGONAL * least // 100 - 1)
    finder.clear()
    finder.add_root((start[1] - top, start[0] - left))
    finder.resolve(goal and (goal[1] - top, goal[0] - left))
    effort, before = finder.distance[:height, :width], finder.traversal[:height, :width]
    return Reach(left, top, effort.copy(), before.copy())
