"""Where barriers that touch at a corner close the gap between them, to steps and to blows."""

from collections.abc import Collection

import numpy as np
from numpy.typing import NDArray

from ...base.grid import STEPS, Cell, Facing, offset
from ...rules.ruleset import Rules
from .battle_map import BattleMap
from .going import IMPASSABLE, Going
from .resolved import going_for

SLANTS = [step for step in STEPS if step[0] and step[1]]


def gap_height(start: int, end: int, left: int, right: int) -> int:
    """How far the lower of two corners rises above a diagonal step. Above 0 the step is closed."""
    return min(left, right) - max(start, end)


def open_slants(heights: NDArray[np.int32]) -> NDArray[np.int8]:
    """`gap_height` for a whole map: for each of SLANTS, [n, y, x], whether that step is open."""
    slants = np.ones((len(SLANTS), *heights.shape), np.int8)
    if heights.any():
        levels = np.where(heights == IMPASSABLE, 0, heights)
        near, far = slice(None, -1), slice(1, None)
        for dx in (1, -1):
            x0, x1 = (near, far) if dx > 0 else (far, near)
            corner = np.minimum(heights[near, x1], heights[far, x0])
            is_gap = corner <= np.maximum(levels[near, x0], levels[far, x1])
            slants[SLANTS.index((dx, 1)), near, x0] = is_gap
            slants[SLANTS.index((-dx, -1)), far, x1] = is_gap
    return slants


def corners(start: Cell, end: Cell) -> tuple[Cell, ...]:
    """The two cells that a diagonal step passes between; none for a straight step."""
    if start[0] == end[0] or start[1] == end[1]:
        return ()
    return (start[0], end[1]), (end[0], start[1])


def slips(going: Going, ground: BattleMap, x0: int, y0: int, x1: int, y1: int) -> bool:
    """Whether a diagonal step on the map would slip between impassable ground or walls."""
    data, heights, width = ground.data, going.heights, ground.width
    left = heights[data[2 * (y1 * width + x0)]]
    if not left or not (right := heights[data[2 * (y0 * width + x1)]]):
        return False
    here, there = data[2 * (y0 * width + x0)], data[2 * (y1 * width + x1)]
    return gap_height(going.platforms[here], going.platforms[there], left, right) > 0


def closed(
    rules: Rules,
    ground: BattleMap,
    start: Cell,
    end: Cell,
    mounted: bool,
    props: Collection[Cell] | None = None,
) -> bool:
    """Whether a step would slip between two barriers: impassable ground, walls or these props."""
    x0, y0, x1, y1 = start[0], start[1], end[0], end[1]
    if x0 == x1 or y0 == y1 or not (ground.holds(start) and ground.holds(end)):
        return False
    going = going_for(rules, mounted)
    if not props:
        return slips(going, ground, x0, y0, x1, y1)
    left, right = [
        IMPASSABLE if cell in props else going.heights[ground.tile(cell)]
        for cell in corners(start, end)
    ]
    here, there = going.platforms[ground.tile(start)], going.platforms[ground.tile(end)]
    return gap_height(here, there, left, right) > 0


def adjoins(rules: Rules, ground: BattleMap, one: Cell, other: Cell) -> bool:
    """Whether men in two cells can lay hands on each other. What stops only horse does not."""
    dx, dy = one[0] - other[0], one[1] - other[1]
    if not (-1 <= dx <= 1 and -1 <= dy <= 1):
        return False
    if not dx or not dy:
        return True
    return not (
        closed(rules, ground, one, other, False) and closed(rules, ground, one, other, True)
    )


def squad_reaches(
    rules: Rules, ground: BattleMap, middle: Cell, facing: Facing, wings: int, cell: Cell
) -> bool:
    """Whether some part of a squad adjoins a cell. A wing does not spread over a barrier."""
    if adjoins(rules, ground, middle, cell):
        return True
    for slant in (-1, 1) if wings else ():
        wing = offset(middle, facing, 0, slant)
        if adjoins(rules, ground, wing, cell) and ground.holds(wing):
            tile, foot, horse = ground.tile(wing), going_for(rules, False), going_for(rules, True)
            if min(foot.heights[tile], horse.heights[tile]) <= foot.platforms[ground.tile(middle)]:
                return True
    return False
