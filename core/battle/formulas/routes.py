"""Move costs and pathfinding. The referee gives them the true map, an officer his own."""

from functools import lru_cache

import numpy as np

from ...base.grid import Cell, Facing, straight_line
from ...rules.ruleset import Rules
from .barriers import open_slants, slips
from .battle_map import BattleMap
from .flood import flood
from .going import Going
from .resolved import going_for
from .route_search import RouteSearch

_MARGIN = 7  # cells searched around a journey before trying the whole map
_PLAIN = 100


def ground_cost(rules: Rules, ground: BattleMap, cell: Cell, mounted: bool) -> int:
    """Percent of the time that open ground takes; 0 where there is no way."""
    return going_for(rules, mounted).costs[ground.tile(cell)] if ground.holds(cell) else 0


def step_cost(rules: Rules, ground: BattleMap, start: Cell, end: Cell, mounted: bool) -> int:
    """In the tenths of a cell that pace is measured in; 0 if it is no step, or there is no way."""
    return cost_of_step(going_for(rules, mounted), ground, start, end)


def cost_of_step(going: Going, ground: BattleMap, start: Cell, end: Cell) -> int:
    x0, y0, x, y = start[0], start[1], end[0], end[1]
    dx, dy, width, data = x - x0, y - y0, ground.width, ground.data
    if not (
        0 <= x < width and 0 <= y < ground.height and -1 <= dx <= 1 and -1 <= dy <= 1 and (dx or dy)
    ):
        return 0
    if not (0 <= x0 < width and 0 <= y0 < ground.height):
        return 0
    here, there = 2 * (y0 * width + x0), 2 * (y * width + x)
    percent = going.costs[data[there]]
    if not percent:
        return 0
    if not dx or not dy:
        cost = going.straight * percent // 100
    elif going.heights[data[2 * (y0 * width + x)]] and slips(going, ground, x0, y0, x, y):
        return 0
    else:
        cost = going.diagonal * percent // 100
    if data[there + 1] > data[here + 1] and data[here]:
        cost += (data[there + 1] - data[here + 1]) * ground.rise * going.climb
    return cost or 1


def is_open(
    rules: Rules, ground: BattleMap, start: Cell, path: tuple[Cell, ...], mounted: bool
) -> bool:
    """Whether the ground allows every step of a path."""
    going, data, width = going_for(rules, mounted), ground.data, ground.width
    x0, y0 = start
    costs, heights = going.costs, going.heights
    for x, y in path:
        if not costs[data[2 * (y * width + x)]]:
            return False
        # Open ground at one corner settles it, and this is asked of every route in every round.
        if heights[data[2 * (y0 * width + x)]] and x != x0 and y != y0:
            if slips(going, ground, x0, y0, x, y):
                return False
        x0, y0 = x, y
    return True


def find_route(
    rules: Rules,
    ground: BattleMap,
    start: Cell,
    goal: Cell,
    mounted: bool,
    shunned: set[Cell] | None = None,
) -> list[Cell]:
    """The cells after start, to the goal or as near to it as the ground allows."""
    goal = goal if ground.holds(goal) else ground.clamp(goal)
    going, line = going_for(rules, mounted), straight_line(start, goal)
    for cell in line:
        if not 0 < going.costs[ground.data[2 * (cell[1] * ground.width + cell[0])]] <= _PLAIN:
            break
    else:
        if (not shunned or shunned.isdisjoint(line)) and is_open(
            rules, ground, start, tuple(line), mounted
        ):
            return line
    nearby = RouteSearch(going, ground, start, goal, shunned, _MARGIN)
    if nearby.arrives():
        return nearby.route()
    anywhere = RouteSearch(going, ground, start, goal, shunned, max(ground.width, ground.height))
    anywhere.arrives()
    return anywhere.route()


@lru_cache(64)
def way_home(rules: Rules, ground: BattleMap, edge: Facing, mounted: bool) -> list[int]:
    """For each cell, row by row, the cost of reaching one edge of the map; -1 where nobody can go.

    A border of -1 all round stands for what is off the map.
    """
    going, tiles = going_for(rules, mounted), ground.layers()[..., 0]
    costs, barriers = going.cost_array.take(tiles), going.height_array.take(tiles)
    return _homewards(going, costs.tobytes(), barriers.tobytes(), ground.blank(), edge)


@lru_cache(64)
def _homewards(
    going: Going, percents: bytes, barriers: bytes, ground: BattleMap, edge: Facing
) -> list[int]:
    """Most of what one map adds to another is open ground, which changes nothing here."""
    costs = np.frombuffer(percents, np.int16).reshape(ground.height, ground.width)
    slants = open_slants(np.frombuffer(barriers, np.int32).reshape(costs.shape))
    times = flood(going, costs, slants, [(x, y) for x, y in ground.rim(edge) if costs[y, x]])
    bordered = np.full((ground.height + 2, ground.width + 2), -1, np.int32)
    bordered[1:-1, 1:-1] = np.where(costs > 0, times // 100, -1)
    cells: list[int] = bordered.ravel().tolist()
    return cells
