"""Keyed noise over a grid, in integers, so that made ground is the same on every machine."""

import numpy as np
from numpy.typing import NDArray

from ..base.dice import draw
from ..base.grid import Cell

TOP = 1000  # noise is from 0 up to this

Ints = NDArray[np.int64]


def speckle(seed: int, purpose: str, width: int, height: int, corner: Cell = (0, 0)) -> Ints:
    """Unrelated from cell to cell. With a corner, it is that part of a greater grid."""
    x = np.arange(corner[0], corner[0] + width, dtype=np.uint64)
    y = np.arange(corner[1], corner[1] + height, dtype=np.uint64)[:, None]
    z = (x << np.uint64(20) | y) * np.uint64(0x9E3779B97F4A7C15)
    z += np.uint64(draw(seed, 0, 0, purpose))
    z = (z ^ z >> np.uint64(30)) * np.uint64(0xBF58476D1CE4E5B9)
    z = (z ^ z >> np.uint64(27)) * np.uint64(0x94D049BB133111EB)
    return np.asarray((z >> np.uint64(32)) % np.uint64(TOP), np.int64)


def billows(
    seed: int, purpose: str, width: int, height: int, span: int, corner: Cell = (0, 0)
) -> Ints:
    """Smooth, with about `span` cells from a crest to a trough."""
    if span == 1:
        return speckle(seed, purpose, width, height, corner)
    left, top = corner
    knots = speckle(seed, purpose, (left + width) // span + 2, (top + height) // span + 2)
    y, down = np.divmod(np.arange(top, top + height), span)
    x, across = np.divmod(np.arange(left, left + width), span)
    whole = span**3
    down, across = (part * part * (3 * span - 2 * part) for part in (down[:, None], across))
    rows = (knots[:, x] * (whole - across) + knots[:, x + 1] * across) // whole
    return np.asarray((rows[y] * (whole - down) + rows[y + 1] * down) // whole, np.int64)
