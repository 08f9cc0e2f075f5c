"""What the ground and the roads cost an army. Effort is counted in metres of level road."""

from collections.abc import Collection, Iterable
from functools import lru_cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from ..base.grid import STEPS, Cell
from ..rules.marching import Marching
from .campaign_map import GREAT_RIVER, CampaignMap
from .pathfinding import FAR, Reach, Steps, easiest, flood, pairs
from .projection import CELL, DIAGONAL

_DEAREST = 500_000  # for one step, so that no sum overflows
_STEP = {step: n for n, step in enumerate(STEPS)}


@lru_cache(4)
def step_efforts(marching: Marching, land: CampaignMap) -> NDArray[np.int32]:
    """[n, y, x]: the effort of arriving in a cell by STEPS[n]; 0 where there is no such step."""
    rate = np.array(marching.rates, np.int32)[land.ground]
    metres = land.metres.astype(np.int32)
    roads = np.array([0, *marching.roads], np.int32)
    crossings = np.array([[0, *marching.crossing], [0, *marching.ford]], np.int32)
    table = np.zeros((len(STEPS), land.height, land.width), np.int32)
    for n, length, here, there in pairs(land.width, land.height):
        road = np.minimum(land.road[here], land.road[there])
        percent = (rate[here] + rate[there]) // 2
        beside = np.minimum(land.water[here], land.water[there]) == GREAT_RIVER
        percent = np.where(beside, np.maximum(percent, marching.bank), percent)
        percent = np.where(road, roads[road], percent)
        rise = metres[here] - metres[there]
        effort = length * percent // 100
        effort += np.maximum(rise * marching.climb, -rise * marching.descent)
        effort += np.maximum(0, np.abs(rise) - marching.gentle * length // 1000) * marching.steep
        # A valley is followed for nothing: only coming to bigger water counts as a crossing.
        water, is_open = land.water[here], (rate[here] > 0) & (rate[there] > 0)
        if length == DIAGONAL:
            # Two cells that touch at a corner are one river, or one lake unless a road is built.
            left, right = (here[0], there[1]), (there[0], here[1])
            water = np.maximum(water, np.minimum(land.water[left], land.water[right]))
            is_open &= (rate[left] > 0) | (rate[right] > 0) | (road > 0)
        effort += crossings[np.sign(road), water] * (water > land.water[there])
        table[n][here] = np.minimum(effort, _DEAREST) * is_open
    return table


def step_effort(marching: Marching, land: CampaignMap, a: Cell, b: Cell) -> int:
    """From a cell to its neighbour; 0 if it is no step, or there is no way."""
    x, y = b
    n, frame = _STEP.get((x - a[0], y - a[1])), land.frame
    if n is None or not (0 <= x < frame.width and 0 <= y < frame.height):
        return 0
    return step_efforts(marching, land).item(n, y, x)


def passable(marching: Marching, land: CampaignMap, cell: Cell) -> bool:
    return land.holds(cell) and hasattr(marching.ground, land.terrain(cell))


def way_effort(marching: Marching, land: CampaignMap, start: Cell, way: Iterable[Cell]) -> int:
    return sum(step_effort(marching, land, a, b) for a, b in pairwise((start, *way)))


def way_metres(start: Cell, way: Iterable[Cell]) -> int:
    steps = pairwise((start, *way))
    return sum(DIAGONAL if a[0] != b[0] and a[1] != b[1] else CELL for a, b in steps)


def days(marching: Marching, land: CampaignMap, start: Cell, way: Iterable[Cell]) -> int:
    """That an army with baggage needs for the cells after start; a day begun counts whole."""
    return -(-way_effort(marching, land, start, way) // marching.day)


def efforts(
    marching: Marching, land: CampaignMap, start: Cell, limit: int, blocked: Collection[Cell] = ()
) -> Reach:
    """All that lies within an effort of the start, by ways that enter no blocked cell."""
    margin = limit * 100 // (CELL * marching.least_rate) + 1
    ground = Steps(step_efforts(marching, land), marching.least_rate)
    reach = flood(ground, start, None, margin, blocked, None)
    reach.effort[reach.effort > limit] = FAR
    return reach


def route(
    marching: Marching, land: CampaignMap, start: Cell, goal: Cell, avoid: Collection[Cell] = ()
) -> list[Cell]:
    """The easiest way: the cells after start, up to the goal. Empty if there is none.

    A cell to avoid is entered only if going round would cost more than `marching.shunned`.
    """
    if start == goal or not (passable(marching, land, start) and passable(marching, land, goal)):
        return []
    ground = Steps(step_efforts(marching, land), marching.least_rate)
    return easiest(ground, start, goal, avoid, marching.shunned)
