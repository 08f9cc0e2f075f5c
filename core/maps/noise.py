"""Keyed noise over a grid, in integers, so that made ground is the same on every machine."""

import numpy as np
from numpy.typing import NDArray

from ..base.dice import draw

TOP = 1000  # noise is from 0 up to this

Ints = NDArray[np.int64]


def speckle(seed: int, purpose: str, width: int, height: int) -> Ints:
    """Unrelated from cell to cell."""
    y, x = np.indices((height, width), np.uint64)
    z = (x << np.uint64(20) | y) * np.uint64(0x9E3779B97F4A7C15)
    z += np.uint64(draw(seed, 0, 0, purpose))
    z = (z ^ z >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ z >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return np.asarray((z >> np.uint64(32)) % np.uint64(TOP), np.int64)


def billows(seed: int, purpose: str, width: int, height: int, span: int) -> Ints:
    """Smooth, with about `span` cells from a crest to a trough."""
    knots = speckle(seed, purpose, width // span + 2, height // span + 2)
    (y, down), (x, across) = (np.divmod(np.arange(side), span) for side in (height, width))
    whole = span**3
    down, across = (part * part * (3 * span - 2 * part) for part in (down[:, None], across))
    rows = (knots[:, x] * (whole - across) + knots[:, x + 1] * across) // whole
    return np.asarray((rows[y] * (whole - down) + rows[y + 1] * down) // whole, np.int64)
