"""The cols of a range: for each great massif, the lowest point of the ridge that joins it to a
higher one. The passes of history lie there, since no lower way leads between the two valleys.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from ...base.grid import Cell
from ...rules.map_generation import PassRules
from ..campaign_map import HILLS, MOUNTAIN
from ..pathfinding import pairs
from .draft import KM, SPLIT, Heights, MapDraft, Spacing

_APPROACH = 3  # cells on either side within which a col's two valleys are looked for
_FOOT = 20  # km within which the ground must fall away


class Col(NamedTuple):
    cell: Cell
    sides: tuple[Cell, Cell]  # a little way down each valley


def find_cols(rules: PassRules, draft: MapDraft, samples: Heights) -> list[Col]:
    """Well apart, those of the greatest massifs first."""
    # Coarse heights have nothing to say at a finer step than a cell.
    split = SPLIT if draft.blur == 1 else 1
    heights = samples if split == SPLIT else draft.metres.astype(np.float32)
    rugged = ndimage.binary_dilation(np.isin(draft.ground, (HILLS, MOUNTAIN))) & draft.firm
    searched = rugged.repeat(split, 0).repeat(split, 1)
    foot = ndimage.minimum_filter(draft.floor, 2 * _FOOT // KM + 1)
    # Among lesser mountains, a lesser massif bars the way, and the cols lie closer.
    relief = int(draft.metres.max()) - max(0, int(draft.metres.min()))
    least = max(rules.climb, min(rules.massif, relief * draft.blur * rules.massif_share / 100))
    apart, habitable, cols = Spacing(rules.col_spacing * least / rules.massif), draft.habitable, []
    for _, number in sorted(_saddles(heights, searched, least / draft.blur), reverse=True):
        y, x = divmod(number, heights.shape[1])
        cell = x // split, y // split
        if (heights[y, x] - foot[cell[::-1]]) * draft.blur >= rules.climb and apart.free(cell):
            sides = [
                (a // split, b // split) for a, b in _valleys(heights, x, y, _APPROACH * split)
            ]
            if len({cell, *sides}) == 3 and all(habitable[b, a] for a, b in (cell, *sides)):
                apart.take(cell)
                cols.append(Col(cell, (sides[0], sides[1])))
    return cols


def _summits(heights: Heights) -> NDArray[np.int32]:
    """For each point, the number of the summit that is reached by always climbing."""
    number = np.arange(heights.size, dtype=np.int32).reshape(heights.shape)
    up, best = number.copy(), heights.copy()
    for _, _, here, there in pairs(*heights.shape[::-1]):
        # Level ground leans one way, or each point of it would be a summit.
        higher = (heights[there] > best[here]) | (
            (heights[there] == best[here]) & (number[there] > up[here])
        )
        up[here][higher], best[here][higher] = number[there][higher], heights[there][higher]
    while not np.array_equal(further := up.ravel()[up], up):
        up = further
    return up


def _saddles(
    heights: Heights, searched: NDArray[np.bool_], least: float
) -> list[tuple[float, int]]:
    """As if a flood fell: where two islands join, the lower one's height, and the point."""
    summit, level, width = _summits(heights), heights.ravel(), heights.shape[1]
    found = []
    for _, _, here, there in pairs(*heights.shape[::-1]):
        meet = (summit[here] != summit[there]) & searched[here] & (heights[here] <= heights[there])
        y, x = np.nonzero(meet)
        points = (y + here[0].start) * width + x + here[1].start
        found.append(np.array([points, summit[here][meet], summit[there][meet]], np.int32))
    joins = np.concatenate(found, 1)
    joins = joins[:, np.argsort(-level[joins[0]], kind="stable")]
    couples = joins[1:].min(0).astype(np.int64) * heights.size + joins[1:].max(0)
    greater: dict[int, int] = {}

    def top(n: int) -> int:
        while n in greater:
            greater[n] = greater.get(greater[n], greater[n])
            n = greater[n]
        return n

    saddles = []
    for point, a, b in joins[:, np.sort(np.unique(couples, return_index=True)[1])].T.tolist():
        lower, higher = sorted((top(a), top(b)), key=level.item)
        if lower != higher:
            greater[lower] = higher
            if (rise := level.item(lower) - level.item(point)) >= least:
                saddles.append((rise, point))
    return saddles


def _valleys(heights: Heights, x: int, y: int, reach: int) -> list[tuple[int, int]]:
    """The lowest point of each of the two nearest hollows that the ridge keeps apart."""
    left, top = max(0, x - reach), max(0, y - reach)
    near = heights[top : y + reach + 1, left : x + reach + 1]
    hollows, count = ndimage.label(near < heights[y, x])
    rows, columns = np.indices(near.shape)
    away = np.hypot(columns + left - x, rows + top - y)
    wide = [n for n in range(1, count + 1) if (hollows == n).sum() >= reach]
    nearest = sorted(wide, key=lambda n: away[hollows == n].min())[:2]
    lowest = (ndimage.minimum_position(near, hollows, n) for n in nearest)
    return [(int(column) + left, int(row) + top) for row, column in lowest]
