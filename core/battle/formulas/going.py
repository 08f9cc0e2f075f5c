"""What the ground costs, bars and hides, as tables by the byte that a map stores."""

from functools import lru_cache

import numpy as np

from ...base.grid import STEPS
from ...rules.ruleset import Rules

IMPASSABLE = 1 << 30  # higher than any wall


class Going:
    """For men on foot, or else for horse."""

    def __init__(self, rules: Rules, mounted: bool) -> None:
        tiles = [rules.tiles.get(code) for code in range(256)]
        # Percent of the time that open ground takes; 0 where there is no way.
        self.costs = [(each.horse if mounted else each.foot) if each else 0 for each in tiles]
        self.platforms = [each.platform if each else 0 for each in tiles]
        # How high it stands in the way. Open ground is 0.
        self.heights = [self.platforms[n] if self.costs[n] else IMPASSABLE for n in range(256)]
        self.cost_array = np.array(self.costs, np.int16)
        self.height_array = np.array(self.heights, np.int32)
        self.cheapest = min(cost for cost in self.costs if cost)
        self.straight: int = rules.movement.straight
        self.diagonal: int = rules.movement.diagonal
        self.climb: int = rules.movement.climb


class Step:
    """To a neighbour, among cells that are numbered row by row."""

    def __init__(self, going: Going, dx: int, dy: int, stride: int) -> None:
        self.dx, self.dy, self.offset = dx, dy, dy * stride + dx
        self.slants = bool(dx and dy)
        self.length = going.diagonal if self.slants else going.straight


@lru_cache(256)
def steps_for(going: Going, stride: int) -> list[Step]:
    return [Step(going, dx, dy, stride) for dx, dy in STEPS]
