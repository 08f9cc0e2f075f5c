"""Where barriers that touch at a corner close the gap between them, to steps and to blows."""

from collections.abc import Collection
from functools import lru_cache
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from ...base.grid import Cell, Facing, distance
from ...rules.ruleset import Rules
from .battle_map import BattleMap
from .condition import footprint

IMPASSABLE = 1 << 30  # higher than any wall

Height = TypeVar("Height", int, NDArray[np.int32])


@lru_cache(16)
def barrier_heights(rules: Rules, mounted: bool) -> list[int]:
    """By a map's byte: how high that ground stands in the way. Open ground is 0."""
    costs = rules.costs[mounted]
    return [rules.tiles[code].platform if costs[code] else IMPASSABLE for code in range(256)]


def gap_height(start: Height, end: Height, left: Height, right: Height) -> Height:
    """How far the lower of two corners rises above a diagonal step. Above 0 the step is closed.

    It takes whole arrays too, so that the pathfinder and the referee share the rule.
    """
    height: Height = np.minimum(left, right) - np.maximum(start, end)
    return height


def corners(start: Cell, end: Cell) -> tuple[Cell, ...]:
    """The two cells that a diagonal step passes between; none for a straight step."""
    if start[0] == end[0] or start[1] == end[1]:
        return ()
    return (start[0], end[1]), (end[0], start[1])


def closed(
    rules: Rules,
    ground: BattleMap,
    start: Cell,
    end: Cell,
    mounted: bool,
    props: Collection[Cell] = (),
) -> bool:
    """Whether a step would slip between two barriers: impassable ground, walls or these props."""
    (x0, y0), (x1, y1) = start, end
    if x0 == x1 or y0 == y1 or not (ground.holds(start) and ground.holds(end)):
        return False
    heights, sides = barrier_heights(rules, mounted), []
    for cell in (x0, y1), (x1, y0):
        if not (height := IMPASSABLE if cell in props else heights[ground.tile(cell)]):
            return False
        sides.append(height)
    here, there = (rules.tiles[ground.tile(cell)].platform for cell in (start, end))
    return bool(gap_height(here, there, sides[0], sides[1]) > 0)


def adjoins(rules: Rules, ground: BattleMap, one: Cell, other: Cell) -> bool:
    """Whether men in two cells can lay hands on each other. What stops only horse does not."""
    return distance(one, other) <= 1 and not (
        closed(rules, ground, one, other, False) and closed(rules, ground, one, other, True)
    )


def squad_reaches(
    rules: Rules, ground: BattleMap, middle: Cell, facing: Facing, wings: int, cell: Cell
) -> bool:
    """Whether some part of a squad adjoins a cell. A wing does not spread over a barrier."""
    if adjoins(rules, ground, middle, cell):
        return True
    foot, horse = barrier_heights(rules, False), barrier_heights(rules, True)
    level = rules.tiles[ground.tile(middle)].platform
    return any(
        adjoins(rules, ground, part, cell)
        for part in footprint(middle, facing, wings)
        if part != middle and distance(part, cell) <= 1 and ground.holds(part)
        if min(foot[ground.tile(part)], horse[ground.tile(part)]) <= level
    )
