"""From sampled heights to cells of sea, lake, plain, hills and mountain."""

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from ...rules.map_generation import ReliefRules
from ..campaign_map import HILLS, LAKE, MARSH, MOUNTAIN, PLAIN, SEA, UNCHARTED
from ..projection import CELL, Projection
from .draft import KM, SPLIT, Elevation, Heights, MapDraft, Mask
from .sea import find_sea, joined, water_levels

_SHORE = 30  # metres: a gap in the data beside land this low is the sea
_WIDEST_VOID = 10 * SPLIT  # samples filled in from the side of a gap that reaches the edge


def lay_ground(
    rules: ReliefRules, frame: Projection, elevation: Elevation
) -> tuple[MapDraft, Heights]:
    """Also returns the samples, with their voids filled."""
    levels, edge = water_levels(frame, elevation), elevation.margin * SPLIT
    on_map = np.s_[edge : edge + frame.height * SPLIT, edge : edge + frame.width * SPLIT]
    heights, sea, blank = _mended(elevation, levels)
    heights, sea, blank = heights[on_map], sea[on_map], blank[on_map]
    samples = _by_cell(heights)
    wet, uncharted = _by_cell(sea).mean(2) > 0.5, _by_cell(blank).all(2)
    ashore = _by_cell(np.where(sea, np.maximum(heights, levels[on_map]), heights))
    metres = np.where(wet, np.minimum(samples.mean(2), 0), ashore.mean(2))
    # Relief shrinks about as the square root of the distance between a model's points.
    blur = max(1.0, elevation.grain / CELL) ** 0.5
    top, floor = ashore.max(2), ashore.min(2)
    relief = (ndimage.maximum_filter(top, 3) - ndimage.minimum_filter(floor, 3)) * blur
    # A valley's flat bottom is not a mountain for lying under one.
    relief = np.minimum(relief, (top - floor) * blur * 4)
    ground = np.full(wet.shape, PLAIN, np.uint8)
    ground[relief >= rules.hills] = HILLS
    ground[relief >= rules.mountain] = MOUNTAIN
    shore = ndimage.binary_dilation(wet, iterations=2)
    ground[shore & (ground == PLAIN) & (metres < rules.marsh)] = MARSH
    if elevation.grain < CELL:
        unfit = sea | np.isnan(elevation.metres[on_map])
        ground[_by_cell(_lakes(rules, heights, unfit)).mean(2) > 0.5] = LAKE
    ground[wet] = SEA
    ground[uncharted] = UNCHARTED
    metres[uncharted] = 0
    none = np.zeros(wet.shape, np.uint8)
    # The lowest sample alone would let a road through any ridge narrower than a cell.
    floor = (floor + ashore.mean(2)) / 2
    draft = MapDraft(frame, metres.round().astype(np.int16), floor, ground, none, none.copy(), blur)
    return draft, heights


def _by_cell(samples: NDArray[np.generic]) -> Heights:
    """[y, x, sample]"""
    height, width = (side // SPLIT for side in samples.shape)
    blocks = samples.reshape(height, SPLIT, width, SPLIT).swapaxes(1, 2)
    return blocks.reshape(height, width, -1).astype(np.float32)


def _mended(elevation: Elevation, levels: Heights) -> tuple[Heights, Mask, Mask]:
    """Heights with every void filled, the sea, and what lies beyond the data."""
    heights, void = elevation.metres, np.isnan(elevation.metres)
    rim = ndimage.binary_dilation(~elevation.covered, border_value=1)
    if not void.any():
        return heights, find_sea(heights, elevation.zero, rim, levels), void
    away, nearest = ndimage.distance_transform_edt(void, return_indices=True)
    heights, open_gaps = heights[tuple(nearest)], joined(void & elevation.covered, rim)
    sea = find_sea(heights, elevation.zero[tuple(nearest)], rim, levels)
    gaps, count = ndimage.label(open_gaps)
    if count:
        coast = gaps * (away < 2)
        low = ndimage.mean(heights < _SHORE, coast, np.arange(1, count + 1)) > 0.5
        sea |= np.append(False, low)[gaps] & (levels == 0)
    beyond = ndimage.binary_erosion(~elevation.covered, iterations=SPLIT - 1, border_value=1)
    heights = np.where(void, ndimage.uniform_filter(heights, 2 * SPLIT + 1), heights)
    heights[sea & void] = np.minimum(heights[sea & void], 0)
    return heights, sea, beyond | (open_gaps & ~sea & (away > _WIDEST_VOID))


def _lakes(rules: ReliefRules, heights: Heights, unfit: Mask) -> Mask:
    """Elevation models store a lake as one height. So they do a flat plain, but it has no rim."""
    level = ndimage.maximum_filter(heights, 2) - ndimage.minimum_filter(heights, 2) < 0.01
    parts, _ = ndimage.label(level & ~unfit, np.ones((3, 3)))
    areas, lakes = np.bincount(parts.ravel()) * (KM / SPLIT) ** 2, np.zeros(heights.shape, bool)
    for number, box in enumerate(ndimage.find_objects(parts), 1):
        if areas[number] >= rules.lake_area:
            near = tuple(slice(max(0, side.start - 6), side.stop + 6) for side in box)
            lake = parts[near] == number
            rim = ndimage.binary_dilation(lake, iterations=6) & ~lake
            if rim.any():
                if np.percentile(heights[near][rim], 75) >= heights[near][lake][0] + rules.lake_rim:
                    lakes[near] |= ndimage.binary_dilation(lake)
    return lakes
