"""Rivers and lakes from a file, and streams from the way that the ground drains."""

from heapq import heapify, heappop, heappush
from itertools import pairwise
from math import floor

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from ...base.grid import STEPS, Cell
from ...rules.map_generation import WaterRules
from ..campaign_map import DESERT, LAKE, RIVER, SEA, STREAM, UNCHARTED, Label
from ..noise import TOP, billows
from ..projection import Projection
from .draft import KM, MapDraft, Mask, Spacing, Spot, Waterway, cells_in, indexed, unbroken

_LABELS_APART = 150  # km along one river
_SHORTEST_NAMED = 12  # cells
_BED = 40  # metres that a known river is sunk, so that the ground beside it drains into it
_WANDER = 6  # metres of unevenness, without which streams would cross a plain in ruled lines


def draw_waterways(draft: MapDraft, waterways: list[Waterway]) -> None:
    for lake in (each for each in waterways if not each.size):
        cells = inside(draft.frame, lake.lines) & (draft.ground != SEA)
        draft.ground[cells & (draft.ground != UNCHARTED)] = LAKE
        if lake.name and len(shore := cells_in(cells)) >= _SHORTEST_NAMED:
            draft.labels.append(Label(lake.name, lake.native, shore[len(shore) // 2], True))
    courses: dict[tuple[str, str], list[Cell]] = {}
    for river in (each for each in waterways if each.size):
        for line in river.lines:
            course = draw_river(draft, line, max(river.size, STREAM))
            courses.setdefault((river.name, river.native), []).extend(course)
    for (name, native), course in courses.items():
        name_river(draft, name, native, course)


def draw_river(draft: MapDraft, line: list[Spot], size: int) -> list[Cell]:
    cells = unbroken([(floor(x), floor(y)) for x, y in line])
    course = [
        (x, y)
        for x, y in dict.fromkeys(cells)
        if draft.holds((x, y)) and draft.ground[y, x] not in (SEA, LAKE, UNCHARTED)
    ]
    at = indexed(course)
    draft.water[at] = np.maximum(draft.water[at], size)
    return course


def name_river(draft: MapDraft, name: str, native: str, course: list[Cell]) -> None:
    if name and len(course) >= _SHORTEST_NAMED:
        apart, half = Spacing(_LABELS_APART), len(course) // 2
        cells = course[half::_SHORTEST_NAMED] + course[half:_SHORTEST_NAMED:-_SHORTEST_NAMED]
        draft.labels += [Label(name, native, cell, True) for cell in cells if apart.claim(cell)]


def inside(frame: Projection, rings: list[list[Spot]]) -> Mask:
    """The cells whose middles lie within an odd number of the outlines."""
    turns = np.zeros((frame.height, frame.width + 1), np.uint8)
    for ring in rings:
        for (ax, ay), (bx, by) in pairwise([*ring, ring[0]]):
            first, last = (min(max(floor(y + 0.5), 0), frame.height) for y in sorted((ay, by)))
            if first < last:
                rows = np.arange(first, last)
                x = np.floor(ax + (rows + 0.5 - ay) * (bx - ax) / (by - ay) + 0.5)
                turns[rows, x.clip(0, frame.width).astype(int)] ^= 1
    return np.asarray(np.bitwise_xor.accumulate(turns, 1)[:, :-1] > 0)


def drain(rules: WaterRules, draft: MapDraft) -> None:
    """Adds a watercourse wherever enough ground drains through a cell."""
    width, height = draft.frame.width, draft.frame.height
    known, firm = draft.water >= RIVER, draft.firm
    beside = ndimage.distance_transform_edt(~known) if known.any() else np.full(known.shape, 99.0)
    lie = draft.floor - _BED * np.maximum(0, 1 - beside / 4)
    lie += billows(0, "drainage", width, height, 3) * (_WANDER / TOP)
    outlets = known | ~firm
    outlets[[0, -1], :] = outlets[:, [0, -1]] = True
    below, area = _flow(lie, outlets)
    size = np.searchsorted(rules.catchments, area * KM * KM, "right").astype(np.uint8)
    # Beside a known river, a big flow is only that river again, a little out of place.
    size[beside < 5] = np.minimum(size[beside < 5], STREAM)
    size[draft.ground == DESERT] = 0
    draft.water[:] = np.where(draft.water > 0, draft.water, size)
    for x, y in cells_in((size >= RIVER) & ~outlets):
        corner = int(below[y, x]) % width
        draft.water[y, corner] = max(draft.water[y, corner], size[y, x])
    draft.water[~firm] = 0


def _flow(lie: NDArray[np.float64], outlets: Mask) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """Where each cell drains to, and how many drain through it.

    The search climbs from the outlets by the lowest cell yet seen, so it leaves a hollow by
    its lowest rim and nothing need be filled. Every cell on the map's edge is an outlet.
    """
    height, width = lie.shape
    level, done = lie.ravel().tolist(), outlets.ravel().tolist()
    shore = outlets & ndimage.binary_dilation(~outlets, np.ones((3, 3)))
    waiting = [(level[n], n) for n in np.flatnonzero(shore).tolist()]
    heapify(waiting)
    size, offsets = height * width, [dy * width + dx for dx, dy in STEPS]
    below, order = list(range(size)), []
    while waiting:
        here = heappop(waiting)[1]
        for offset in offsets:
            there = here + offset
            if 0 <= there < size and not done[there]:
                done[there], below[there] = True, here
                order.append(there)
                heappush(waiting, (level[there], there))
    area = [1] * size
    for cell in reversed(order):
        area[below[cell]] += area[cell]
    return np.array(below).reshape(lie.shape), np.array(area).reshape(lie.shape)
