"""The ground as the model sees it: tables by cell, and a coarse net of ways between blocks."""

from functools import lru_cache
from math import isqrt
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .....base.grid import AHEAD, STEPS, Facing
from .....rules.ruleset import Rules
from ....formulas.battle_map import BattleMap
from ....formulas.resolved import going_for

Array = NDArray[Any]

CELL = 10  # the model's lengths are in tenths of a cell
NO_WAY = 8000
_MOST_BLOCKS = 170
_SLACK = 15  # by which a way between two blocks may exceed the straight line, and still be it
_NARROW = 16  # open cells of the 25 about a squad, at or below which nobody can get round it
_TIRING = 20  # breath a round that costs as much as a point in melee


def shifted(table: Array, dx: int, dy: int, beyond: int) -> Array:
    """For each cell, the value of the one so far from it."""
    height, width = table.shape
    result = np.full_like(table, beyond)
    if abs(dx) < width and abs(dy) < height:
        rows = slice(max(0, -dy), height - max(0, dy))
        columns = slice(max(0, -dx), width - max(0, dx))
        result[rows, columns] = table[
            max(0, dy) : height + min(0, dy), max(0, dx) : width + min(0, dx)
        ]
    return result


def lengths(dx: Array, dy: Array) -> Array:
    """As `grid.distance`."""
    dx, dy = np.abs(dx), np.abs(dy)
    found: Array = np.maximum(dx, dy) + (np.minimum(dx, dy) >> 1)
    return found


@lru_cache(8)
def _terrain_tables(rules: Rules) -> Array:
    tables = np.zeros((5, 256), np.int16)
    for code, each in rules.tiles.items():
        footing = each.footing - each.tires // _TIRING
        tables[:, code] = footing, each.defence, each.cover, each.conceals, each.platform
    return tables


class Board:
    """Each table is indexed [y, x], or by `y * width + x` with `take`."""

    def __init__(self, rules: Rules, ground: BattleMap) -> None:
        self.width, self.height, self._rules = ground.width, ground.height, rules
        tiles = np.ascontiguousarray(ground.layers()[..., 0])
        tables = _terrain_tables(rules).take(tiles, axis=1)
        self.footing: Array = tables[0]
        self.defence: Array = tables[1]
        self.cover: Array = tables[2]
        self.conceals: Array = tables[3]
        self.metres: Array = ground.layers()[..., 1].astype(np.int16) * ground.rise + tables[4]
        costs = np.stack([going_for(rules, each).cost_array.take(tiles) for each in (False, True)])
        self.open: Array = (costs[0] > 0).astype(np.int16)
        self.costs: Array = np.where(costs > 0, costs, 100)  # on foot, and then mounted
        firm = self.open * (self.footing >= 0)
        room = sum([shifted(firm, n, 0, 1) for n in (-2, -1, 1, 2)], firm)
        room = sum([shifted(room, 0, n, 5) for n in (-2, -1, 1, 2)], room)
        self.narrow: Array = room <= _NARROW
        self._foot_costs: bytes = costs[0].tobytes()
        self._backed: dict[Facing, Array] = {}
        self._worths: dict[Facing, Array] = {}

    @property
    def net(self) -> "WayNet":
        return _net_of(self._foot_costs, self.width)

    def worth(self, facing: Facing) -> Array:
        """Of standing in each cell, in points of melee."""
        if facing not in self._worths:
            melee, (dx, dy) = self._rules.melee, AHEAD[facing]
            above = self.metres - shifted(self.metres, dx, dy, 0) >= melee.height
            worth = self.footing + self.defence - shifted(self.footing, dx, dy, 0)
            worth += above * melee.height_bonus - shifted(self.defence, dx, dy, 0)
            # Desperate men also feel only part of their losses.
            worth += self.backed(facing) * (melee.desperate + 1)
            self._worths[facing] = np.where(self.open > 0, worth, -1)
        return self._worths[facing]

    def backed(self, facing: Facing) -> Array:
        """Where the ground closes every way to the rear, so that men fight desperately."""
        if facing not in self._backed:
            self._backed[facing] = self._closed_behind(facing)
        return self._backed[facing]

    def _closed_behind(self, facing: Facing) -> Array:
        (dx, dy), found = AHEAD[facing], np.ones(self.open.shape, np.bool_)
        for slant in (-1, 0, 1):
            shut = np.zeros_like(found)
            for depth in range(1, self._rules.morale.desperate_depth + 1):
                across, along = (slant * abs(dy) - dx) * depth, (slant * abs(dx) - dy) * depth
                shut |= shifted(self.open, across, along, 1) == 0
            found &= shut
        return found


class WayNet:
    """Blocks of a few cells, each with a node in it, and the way from each node to each other."""

    def __init__(self, costs: Array) -> None:
        height, width = costs.shape
        side = max(3, isqrt(width * height // _MOST_BLOCKS - 1 if width * height > 170 else 0) + 1)
        y, x = _nodes(costs, side)
        self.x: Array = (x * CELL).astype(np.int16)
        self.y: Array = (y * CELL).astype(np.int16)
        self.count, self.side = len(x), side * CELL
        labels = np.full(costs.shape, -1, np.int32)
        labels[y, x] = np.arange(len(x))
        labels = _spread(labels, costs > 0, 2 * side)
        self.node: Array = np.maximum(0, _spread(labels, np.ones(costs.shape, np.bool_), side))
        straight = lengths(self.x[:, None] - self.x, self.y[:, None] - self.y)
        steps = _steps(labels, costs, straight)
        far = steps.copy()
        np.fill_diagonal(far, 0)
        for middle in range(self.count):
            np.minimum(far, far[:, middle, None] + far[middle], out=far)
        # What the ground adds to the straight line; nothing where that is as good.
        self.detour: Array = np.maximum(0, far - straight - straight // 8 - _SLACK)
        self.detour[far >= NO_WAY] = NO_WAY
        self.is_plain = not self.detour.any()
        first, goals = _first_hops(steps, far), np.arange(self.count)
        second = first[first, goals]
        self.hops: Array = np.stack([first, second, first[second, goals], second[second, goals]])


def _nodes(costs: Array, side: int) -> tuple[Array, Array]:
    """In each block, the easiest cell near its middle."""
    y, x = np.nonzero(costs)
    blocks = y // side * costs.shape[1] + x // side
    off_centre = np.abs(y % side - side // 2) + np.abs(x % side - side // 2)
    order = np.lexsort((costs[y, x] // 100 * 2 + off_centre, blocks))
    best = order[np.unique(blocks[order], return_index=True)[1]]
    return y[best], x[best]


def _spread(labels: Array, allowed: Array, cells: int) -> Array:
    """Each cell without a node takes a neighbour's, but never across a barrier."""
    for _ in range(cells):
        if not (allowed & (labels < 0)).any():
            break
        before = labels
        for dx, dy in STEPS[:4]:
            labels = np.where(allowed & (labels < 0), shifted(before, dx, dy, -1), labels)
    return labels


def _steps(labels: Array, costs: Array, straight: Array) -> Array:
    """The cost between nodes whose cells touch."""
    count, known = len(straight), labels >= 0
    cells = np.maximum(1, np.bincount(labels[known], minlength=count))
    percent = np.bincount(labels[known], costs[known], count).astype(np.int32) // cells
    touch = np.zeros((count, count), np.bool_)
    for dx, dy in ((1, 0), (0, 1), (1, 1), (1, -1)):
        other = shifted(labels, dx, dy, -1)
        both = known & (other >= 0)
        if dx and dy:
            both &= (shifted(labels, dx, 0, -1) >= 0) | (shifted(labels, 0, dy, -1) >= 0)
        touch[labels[both], other[both]] = True
    touch |= touch.T
    np.fill_diagonal(touch, False)
    cost = np.minimum(NO_WAY, straight * (percent[:, None] + percent) // 200)
    return np.where(touch, cost, NO_WAY).astype(np.int16)


def _first_hops(steps: Array, far: Array) -> Array:
    """From each node towards each other, the next one; itself if it is there, or has no way."""
    count = len(far)
    here = np.arange(count)
    neighbours = np.argsort(steps, axis=1, kind="stable")[:, :10]
    best = np.full((count, count), NO_WAY * count, np.int32) + here[:, None]
    for column in neighbours.T:
        cost = far[column].astype(np.int32) + steps[here, column][:, None]
        np.minimum(best, cost * count + column[:, None], out=best)
    hops: Array = np.where(far >= NO_WAY, here[:, None], best % count)
    hops[here, here] = here
    return hops


@lru_cache(8)
def _net_of(costs: bytes, width: int) -> WayNet:
    return WayNet(np.frombuffer(costs, np.int16).reshape(-1, width))


@lru_cache(4)
def board_of(rules: Rules, ground: BattleMap) -> Board:
    return Board(rules, ground)
