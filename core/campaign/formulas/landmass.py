"""Which cells of a map are joined by land, so that nobody aims at what he cannot march to."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from ...base.grid import STEPS, Cell, distance
from ...maps.campaign_map import CampaignMap
from ...maps.marching import passable, step_effort, step_efforts
from ...maps.pathfinding import pairs
from ...rules.marching import Marching


@lru_cache(4)
def landmasses(marching: Marching, land: CampaignMap) -> NDArray[np.int32]:
    """[y, x]: two cells have the same number if an army can march from one to the other.

    Stretches of a row are joined up, which takes a small part of the time of a flood of the map.
    """
    steps = step_efforts(marching, land) > 0
    stretch = np.cumsum(~steps[STEPS.index((1, 0))]).reshape(land.height, land.width)
    parent: dict[int, int] = {}

    def root(number: int) -> int:
        top = number
        while top in parent:
            top = parent[top]
        while number != top:
            parent[number], number = top, parent[number]
        return top

    for n, _, here, there in pairs(land.width, land.height):
        if STEPS[n][1] > 0:
            lower, upper = stretch[here][steps[n][here]], stretch[there][steps[n][here]]
            new = (np.diff(lower, prepend=-1) != 0) | (np.diff(upper, prepend=-1) != 0)
            for one, other in zip(lower[new].tolist(), upper[new].tolist(), strict=True):
                if (a := root(one)) != (b := root(other)):
                    parent[a] = b
    numbers = np.arange(stretch.max() + 1, dtype=np.int32)
    numbers[list(parent)] = [root(each) for each in parent]
    return numbers.take(stretch)


def adjoins(marching: Marching, land: CampaignMap, a: Cell, b: Cell) -> bool:
    """Whether armies in two cells are in touch: to halt, fight, besiege or join each other."""
    return distance(a, b) <= 1 and not is_closed_corner(marching, land, a, b)


def is_closed_corner(marching: Marching, land: CampaignMap, a: Cell, b: Cell) -> bool:
    """Whether two cells of land touch only at a corner, between two that nobody can enter."""
    if abs(a[0] - b[0]) != 1 or abs(a[1] - b[1]) != 1 or step_effort(marching, land, a, b):
        return False
    return passable(marching, land, a) and passable(marching, land, b)
