"""Spreading a map's cells over more points than there are cells, so that slopes look smooth."""

import numpy as np
from numpy.typing import NDArray

Layer = NDArray[np.float64]


def blended_rows(layer: Layer, places: Layer) -> Layer:
    """Its rows at those places, which are in cells."""
    places = (places - 0.5).clip(0, len(layer) - 1)
    below = places.astype(int)
    share = (places - below)[:, None]
    rows: Layer = layer[below] * (1 - share) + layer[np.minimum(below + 1, len(layer) - 1)] * share
    return rows
