"""Woods and inland marsh, where the ground would bear them and nobody has cleared it."""

import numpy as np
from scipy import ndimage

from ...rules.map_generation import WildRules
from ..campaign_map import FOREST, HILLS, MARSH, MOUNTAIN, PLAIN, RIVER, STREAM
from .draft import MapDraft

_SEED = 1
_PATCH = 2.5  # cells, about the radius of a wood


def grow_cover(rules: WildRules, draft: MapDraft) -> None:
    """After the roads and villages, which it leaves clear. The same sources give the same map."""
    ground, metres = draft.ground, draft.metres.astype(float)
    settled = np.zeros(ground.shape, bool)
    for place in draft.places:
        settled[place.cell[1], place.cell[0]] = True
    wild = ~ndimage.binary_dilation(settled, iterations=rules.cleared + 1) & (draft.road == 0)
    # RandomState's stream is the same in every version of numpy.
    noise = ndimage.gaussian_filter(np.random.RandomState(_SEED).rand(*ground.shape), _PATCH)
    rank = noise.ravel().argsort(kind="stable").argsort().reshape(ground.shape) * 100 // noise.size
    watered = ndimage.binary_dilation(draft.water >= STREAM, iterations=rules.moist + 1)
    low = ndimage.maximum_filter(metres, 3) - ndimage.minimum_filter(metres, 3) <= rules.flat
    flooded = ndimage.binary_dilation(draft.water >= RIVER, iterations=2) & (draft.water == 0)
    # A mountain stays one, since it is its slopes that stop an army.
    beside_hills = ndimage.binary_dilation(np.isin(ground, (HILLS, MOUNTAIN)), iterations=2)
    wooded = np.isin(ground, (HILLS, PLAIN)) & beside_hills & watered & (metres < rules.tree_line)
    ground[wild & (ground == PLAIN) & flooded & low & (rank < rules.marsh)] = MARSH
    ground[wild & wooded & (ground != MARSH) & (rank >= 100 - rules.woods)] = FOREST
