"""The cost of reaching every cell of some ground at once, by tcod."""

from collections.abc import Iterable
from functools import lru_cache
from threading import get_ident
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from ...base.grid import STEPS, Cell
from .barriers import SLANTS
from .going import Going

if TYPE_CHECKING:
    from tcod.path import Pathfinder

FAR = (1 << 31) - 1
_BLOCK = 16


@lru_cache(32)
def _finder(
    going: Going, shape: tuple[int, ...], thread: int
) -> tuple[NDArray[np.int32], NDArray[np.int8], "Pathfinder"]:
    """A pathfinder, after the costs and open slants that it reads. It is slow to make."""
    # tcod takes a tenth of a second to load, and the first screen needs no route.
    # Its plainer dijkstra2d leaks 4 kB a call (in 21.2), which a long batch cannot afford.
    from tcod.path import CustomGraph, Pathfinder

    costs = np.zeros(shape, np.int32)
    graph, slants = CustomGraph(shape), np.ones((len(SLANTS), *shape), np.int8)
    for dx, dy in STEPS:
        if dx and dy:
            condition = slants[SLANTS.index((dx, dy))]
            graph.add_edge((dy, dx), going.diagonal, cost=costs, condition=condition)
        else:
            graph.add_edge((dy, dx), going.straight, cost=costs)
    graph.set_heuristic(cardinal=going.straight, diagonal=going.diagonal)
    return costs, slants, Pathfinder(graph)


def flood(
    going: Going,
    costs: NDArray[np.int16],
    slants: NDArray[np.int8],
    roots: Iterable[Cell],
    goal: Cell | None = None,
) -> NDArray[np.int32]:
    """The cost from the roots to each cell, [y, x]. It may stop once a goal is settled."""
    height, width = costs.shape
    # Sizes are rounded up, with no way through the rest, so that a few finders serve for all.
    shape = -(-height // _BLOCK) * _BLOCK, -(-width // _BLOCK) * _BLOCK
    room, gaps, finder = _finder(going, shape, get_ident())
    room.fill(0)
    room[:height, :width] = costs
    gaps[:, :height, :width] = slants
    # Not `clear`, which takes longer than the search to reset a record that is not used here.
    finder.distance.fill(FAR)
    for x, y in roots:
        finder.distance[y, x] = 0
    finder.rebuild_frontier()
    finder.resolve((goal[1], goal[0]) if goal else None)
    return finder.distance[:height, :width].copy()
