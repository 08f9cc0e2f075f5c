"""Which places are neighbours, by the effort of getting from one to another."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix
from scipy.sparse.csgraph import dijkstra

from ...base.grid import STEPS, Cell
from ..pathfinding import pairs


def along(table: NDArray[np.int32], mask: NDArray[np.bool_]) -> NDArray[np.int32]:
    """The table, with only the steps that keep to the mask."""
    kept = table.copy()
    for n, _, here, there in pairs(*mask.shape[::-1]):
        kept[n][here] *= mask[here] & mask[there]
    return kept


class Crossing(NamedTuple):
    """The easiest step from one root's ground to another's."""

    effort: int  # from root to root
    a: int
    b: int
    on_a: int  # cells, numbered along the rows
    on_b: int


class Catchments:
    """Gives each cell to the root that is easiest to reach from it."""

    def __init__(self, table: NDArray[np.int32], roots: list[Cell]) -> None:
        self._table = table
        _, height, width = table.shape
        self._width, size = width, width * height
        efforts = table.reshape(len(STEPS), size).T
        offsets = np.array([dy * width + dx for dx, dy in STEPS], np.int32)
        ways = efforts > 0
        starts = np.append(0, ways.sum(1).cumsum()).astype(np.int32)
        others = (np.arange(size, dtype=np.int32)[:, None] - offsets)[ways]
        graph = csr_matrix((efforts[ways].astype(float), others, starts), (size, size))
        numbers = [y * width + x for x, y in roots]
        self.owner = np.full((height, width), -1, np.int32)
        self._effort, self._before = np.zeros((height, width)), np.zeros(size, np.int32)
        if roots:
            effort, self._before, source = dijkstra(graph, True, numbers, True, min_only=True)
            which = np.full(size + 1, -1, np.int32)
            which[numbers[::-1]] = np.arange(len(roots))[::-1]
            self.owner = which[np.maximum(source, -1)].reshape(height, width)
            self._effort = effort.reshape(height, width)

    def meetings(self) -> list[Crossing]:
        """One for each pair of roots whose grounds touch, the easiest first."""
        number, rows = np.arange(self.owner.size).reshape(self.owner.shape), []
        for n, _, here, there in pairs(*self.owner.shape[::-1]):
            a, b, step = self.owner[here], self.owner[there], self._table[n][here]
            meet = (a >= 0) & (a < b) & (step > 0)
            effort = self._effort[here][meet] + self._effort[there][meet] + step[meet]
            columns = effort, a[meet], b[meet], number[here][meet], number[there][meet]
            rows += np.array(columns, np.int64).T.tolist()
        best: dict[tuple[int, int], Crossing] = {}
        for row in sorted(rows):
            if (row[1], row[2]) not in best:
                best[row[1], row[2]] = Crossing(*row)
        return list(best.values())

    def way(self, meeting: Crossing) -> list[Cell]:
        """From root a to root b, both included."""
        return self._home(meeting.on_a)[::-1] + self._home(meeting.on_b)

    def _home(self, number: int) -> list[Cell]:
        way = []
        while number >= 0:
            way.append((number % self._width, number // self._width))
            number = int(self._before[number])
        return way


def journeys(sizes: list[int], edges: list[tuple[int, int, int]], furthest: int) -> list[float]:
    """The traffic on each edge (effort, a, b): more between large places, less between far ones."""
    if not edges:
        return []
    efforts, a, b = zip(*edges, strict=True)
    graph = csr_matrix((np.array(efforts, float), (a, b)), (len(sizes), len(sizes)))
    number = {pair: n for n, (_, a, b) in enumerate(edges) for pair in ((a, b), (b, a))}
    traffic = [0.0] * len(edges)
    for source in (n for n, size in enumerate(sizes) if size):
        effort, before = dijkstra(graph, False, source, True, limit=furthest)
        reached = np.flatnonzero(before >= 0)
        carried = dict.fromkeys([source, *reached.tolist()], 0.0)
        for n in reached[np.argsort(-effort[reached], kind="stable")].tolist():
            carried[n] += sizes[source] * sizes[n] / float(effort[n])
            carried[int(before[n])] += carried[n]
            traffic[number[n, int(before[n])]] += carried[n]
    return traffic
