"""Move costs and pathfinding. The referee gives them the true map, an officer his own."""

from collections.abc import Collection, Iterable
from functools import lru_cache
from threading import get_ident
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from ...base.grid import STEPS, Cell, Facing, distance, straight_line
from ...rules.ruleset import Rules
from .barriers import IMPASSABLE, barrier_heights, closed, gap_height
from .battle_map import BattleMap

if TYPE_CHECKING:
    from tcod.path import Pathfinder

FAR = np.iinfo(np.int32).max
_MARGIN = 7  # cells searched around a journey before trying the whole map
_SHUNNED = 3000  # percent: dear enough to go round, cheap enough to pass if there is no other way
_PLAIN = 100
_BLOCK = 16
_SLANTS = tuple((dx, dy) for dx, dy in STEPS if dx and dy)


def ground_cost(rules: Rules, ground: BattleMap, cell: Cell, mounted: bool) -> int:
    """Percent of the time that open ground takes; 0 where there is no way."""
    x, y = cell
    if not (0 <= x < ground.width and 0 <= y < ground.height):
        return 0
    return rules.costs[mounted][ground.data[2 * (y * ground.width + x)]]


def step_cost(rules: Rules, ground: BattleMap, start: Cell, end: Cell, mounted: bool) -> int:
    """In the tenths of a cell that pace is measured in; 0 if it is no step, or there is no way."""
    x, y = end
    dx, dy, width = x - start[0], y - start[1], ground.width
    if not (0 <= x < width and 0 <= y < ground.height and 0 < dx * dx + dy * dy <= 2):
        return 0
    data, movement = ground.data, rules.movement
    here, there = 2 * (start[1] * width + start[0]), 2 * (y * width + x)
    percent = rules.costs[mounted][data[there]]
    if not percent or (dx and dy and closed(rules, ground, start, end, mounted)):
        return 0
    cost = (movement.diagonal if dx and dy else movement.straight) * percent // 100
    if data[there + 1] > data[here + 1] and data[here]:
        cost += (data[there + 1] - data[here + 1]) * ground.rise * movement.climb
    return cost or 1


def is_open(
    rules: Rules, ground: BattleMap, start: Cell, path: Iterable[Cell], mounted: bool
) -> bool:
    """Whether the ground allows every step of a path."""
    data, width, costs = ground.data, ground.width, rules.costs[mounted]
    heights, (x0, y0) = barrier_heights(rules, mounted), start
    for x, y in path:
        if not costs[data[2 * (y * width + x)]]:
            return False
        # Open ground at one corner settles it, and this is asked of every route in every round.
        if heights[data[2 * (y0 * width + x)]] and closed(rules, ground, (x0, y0), (x, y), mounted):
            return False
        x0, y0 = x, y
    return True


def is_clear(rules: Rules, ground: BattleMap, start: Cell, goal: Cell, mounted: bool) -> bool:
    """Whether one can go straight there."""
    return ground.holds(goal) and is_open(rules, ground, start, straight_line(start, goal), mounted)


def heights_of(rules: Rules, tiles: NDArray[np.uint8], mounted: bool) -> NDArray[np.int32]:
    """How high each cell of some ground stands in the way."""
    return _height_table(rules, mounted).take(tiles)


@lru_cache(8)
def _height_table(rules: Rules, mounted: bool) -> NDArray[np.int32]:
    return np.array(barrier_heights(rules, mounted), np.int32)


@lru_cache(8)
def _cost_table(rules: Rules, mounted: bool) -> NDArray[np.int16]:
    return np.array(rules.costs[mounted], np.int16)


@lru_cache(32)
def _finder(
    rules: Rules, shape: tuple[int, ...], thread: int
) -> tuple[NDArray[np.int32], NDArray[np.int8], "Pathfinder"]:
    """A pathfinder, after the costs and open slants that it reads. It is slow to make."""
    # tcod takes a tenth of a second to load, and the first screen needs no route.
    # Its plainer dijkstra2d leaks 4 kB a call (in 21.2), which a long batch cannot afford.
    from tcod.path import CustomGraph, Pathfinder

    costs, movement = np.zeros(shape, np.int32), rules.movement
    graph, slants = CustomGraph(shape), np.ones((len(_SLANTS), *shape), np.int8)
    for dx, dy in STEPS:
        if dx and dy:
            condition = slants[_SLANTS.index((dx, dy))]
            graph.add_edge((dy, dx), movement.diagonal, cost=costs, condition=condition)
        else:
            graph.add_edge((dy, dx), movement.straight, cost=costs)
    graph.set_heuristic(cardinal=movement.straight, diagonal=movement.diagonal)
    return costs, slants, Pathfinder(graph)


def open_slants(heights: NDArray[np.int32]) -> NDArray[np.int8]:
    """For each diagonal direction, [n, y, x], whether a step from that cell is open."""
    slants = np.ones((len(_SLANTS), *heights.shape), np.int8)
    if heights.any():
        levels = np.where(heights == IMPASSABLE, 0, heights)
        near, far = slice(None, -1), slice(1, None)
        for dx in (1, -1):
            x0, x1 = (near, far)[::dx]
            ends = levels[near, x0], levels[far, x1]
            is_gap = gap_height(*ends, heights[near, x1], heights[far, x0]) <= 0
            slants[_SLANTS.index((dx, 1)), near, x0] = is_gap
            slants[_SLANTS.index((-dx, -1)), far, x1] = is_gap
    return slants


def flood(
    rules: Rules,
    costs: NDArray[np.int16],
    slants: NDArray[np.int8],
    roots: Iterable[Cell],
    goal: Cell | None = None,
) -> NDArray[np.int32]:
    """The cost from the roots to each cell, [y, x]. It may stop once a goal is settled."""
    height, width = costs.shape
    # Sizes are rounded up, with no way through the rest, so that a few finders serve for all.
    shape = -(-height // _BLOCK) * _BLOCK, -(-width // _BLOCK) * _BLOCK
    room, gaps, finder = _finder(rules, shape, get_ident())
    room.fill(0)
    room[:height, :width] = costs
    gaps[:, :height, :width] = slants
    # Not `clear`, which takes longer than the search to reset a record that is not used here.
    finder.distance.fill(FAR)
    for x, y in roots:
        finder.distance[y, x] = 0
    finder.rebuild_frontier()
    finder.resolve(goal and (goal[1], goal[0]))
    return finder.distance[:height, :width].copy()


def find_route(
    rules: Rules,
    ground: BattleMap,
    start: Cell,
    goal: Cell,
    mounted: bool,
    shunned: Collection[Cell] = (),
) -> list[Cell]:
    """The cells after start, to the goal or as near to it as the ground allows."""
    goal = goal if ground.holds(goal) else ground.clamp(goal)
    line = straight_line(start, goal)
    data, width, costs = ground.data, ground.width, rules.costs[mounted]
    for cell in line:
        if not 0 < costs[data[2 * (cell[1] * width + cell[0])]] <= _PLAIN or cell in shunned:
            return _search(rules, ground, start, goal, mounted, shunned)
    if is_open(rules, ground, start, line, mounted):
        return line
    return _search(rules, ground, start, goal, mounted, shunned)


def _search(
    rules: Rules,
    ground: BattleMap,
    start: Cell,
    goal: Cell,
    mounted: bool,
    shunned: Collection[Cell],
) -> list[Cell]:
    tiles = ground.layers()[..., 0]
    for margin in (_MARGIN, max(tiles.shape)):
        left, top = max(0, min(start[0], goal[0]) - margin), max(0, min(start[1], goal[1]) - margin)
        right, bottom = max(start[0], goal[0]) + margin + 1, max(start[1], goal[1]) + margin + 1
        costs = _cost_table(rules, mounted).take(tiles[top:bottom, left:right])
        heights = heights_of(rules, tiles[top:bottom, left:right], mounted)
        height, width = costs.shape
        for x, y in shunned:
            if 0 <= x - left < width and 0 <= y - top < height and costs.item(y - top, x - left):
                costs[y - top, x - left] = _SHUNNED
        origin, end = (start[0] - left, start[1] - top), (goal[0] - left, goal[1] - top)
        arrives, way = _cross(rules, costs.tobytes(), heights.tobytes(), width, origin, end)
        if arrives:
            break
    return [(x + left, y + top) for x, y in way]


@lru_cache(512)
def _cross(
    rules: Rules, going: bytes, barriers: bytes, width: int, start: Cell, goal: Cell
) -> tuple[bool, list[Cell]]:
    """Keyed by the going alone, so officers whose maps differ elsewhere share one search."""
    costs = np.frombuffer(going, np.int16).reshape(-1, width)
    slants = open_slants(np.frombuffer(barriers, np.int32).reshape(-1, width))
    times = flood(rules, costs, slants, [start], goal)
    arrives = times.item(goal[1], goal[0]) != FAR
    end = goal if arrives else _nearest_reached(times, goal)
    return arrives, _trace(rules, costs, slants, times, start, end)


def _nearest_reached(times: NDArray[np.int32], goal: Cell) -> Cell:
    y, x = np.nonzero(times != FAR)
    best = np.lexsort((times[y, x], (x - goal[0]) ** 2 + (y - goal[1]) ** 2))[0]
    return int(x[best]), int(y[best])


def _trace(
    rules: Rules,
    costs: NDArray[np.int16],
    slants: NDArray[np.int8],
    times: NDArray[np.int32],
    start: Cell,
    end: Cell,
) -> list[Cell]:
    """Walks back from the end. Of equal steps it takes the straightest, so mirrors match."""
    height, width = times.shape
    straight, diagonal = rules.movement.straight, rules.movement.diagonal
    time_at, cost_at = times.item, costs.item
    run, drop = end[0] - start[0], end[1] - start[1]
    way = []
    while end != start:
        way.append(end)
        x, y = end
        time, cost = time_at(y, x), cost_at(y, x)
        squarely, slantwise, best = time - cost * straight, time - cost * diagonal, None
        for dx, dy in STEPS:
            nx, ny = x + dx, y + dy
            if not (0 <= nx < width and 0 <= ny < height):
                continue
            if time_at(ny, nx) == (slantwise if dx and dy else squarely):
                if dx and dy and not slants.item(_SLANTS.index((-dx, -dy)), ny, nx):
                    continue
                drift = abs((nx - start[0]) * drop - (ny - start[1]) * run)
                rank = drift, distance((nx, ny), start), ny
                if best is None or rank < best:
                    best, end = rank, (nx, ny)
    return way[::-1]


@lru_cache(64)
def way_home(rules: Rules, ground: BattleMap, edge: Facing, mounted: bool) -> list[list[int]]:
    """For each cell, [y][x], the cost of reaching one edge of the map; -1 where nobody can go.

    A last row and column of -1 stand for all that is off the map, on either side.
    """
    tiles = ground.layers()[..., 0]
    going, barriers = _cost_table(rules, mounted).take(tiles), heights_of(rules, tiles, mounted)
    return _homewards(rules, going.tobytes(), barriers.tobytes(), ground.blank(), edge)


@lru_cache(64)
def _homewards(
    rules: Rules, going: bytes, barriers: bytes, ground: BattleMap, edge: Facing
) -> list[list[int]]:
    """Most of what one map adds to another is open ground, which changes nothing here."""
    costs = np.frombuffer(going, np.int16).reshape(ground.height, ground.width)
    slants = open_slants(np.frombuffer(barriers, np.int32).reshape(costs.shape))
    times = flood(rules, costs, slants, [(x, y) for x, y in ground.rim(edge) if costs[y, x]])
    bordered = np.full((ground.height + 1, ground.width + 1), -1, np.int32)
    bordered[:-1, :-1] = np.where(costs > 0, times // 100, -1)
    rows: list[list[int]] = bordered.tolist()
    return rows
