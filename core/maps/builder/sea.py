"""Tells the sea from dry ground that lies below it."""

from typing import NamedTuple

import numpy as np
from scipy import ndimage

from ..projection import Projection
from .draft import SPLIT, Elevation, Heights, Mask

MARGIN = 50  # cells around a map that are searched for the far side of a basin
_DEEPEST_LAND = -450  # metres; the Dead Sea's shore is the lowest
_DRY = -12_000


class Basin(NamedTuple):
    """A box that holds no ocean, and the height of the water in it."""

    west: float
    south: float
    east: float
    north: float
    water: int = _DRY


# Heights alone cannot tell a basin that runs off the edge of the data from a coast.
# A later box overrules an earlier one.
_BASINS = {
    "Caspian": Basin(44.5, 36, 55.5, 50.5, -27),
    "Karagiye": Basin(51.55, 43.15, 52.1, 43.8),
    "Sarygamysh": Basin(56.5, 40.5, 58.7, 42.5),
    "Jordan": Basin(35.2, 30.3, 35.8, 33.1, -400),
    "Turpan": Basin(88, 42, 91, 43.3),
    "Qattara and Siwa": Basin(24.5, 28.5, 29.5, 30.6),
    "Faiyum": Basin(30, 28.9, 31.1, 29.7),
    "Chott Melrhir": Basin(5.7, 33.7, 8.3, 34.7),
    "Danakil": Basin(39.9, 13, 40.95, 14.5),
    "Death Valley": Basin(-117.5, 35.5, -116.3, 37),
    "Salton": Basin(-116.5, 32.2, -115, 33.9),
    "Lake Eyre": Basin(136, -30, 139, -27),
}


def water_levels(frame: Projection, elevation: Elevation) -> Heights:
    """For each sample, the height of the sea: 0 except in the great basins."""
    y, x = np.indices([side // SPLIT for side in elevation.metres.shape]) + 0.5 - elevation.margin
    lat, lon = frame.unproject(x, y)
    levels = np.zeros(lat.shape, np.float32)
    for west, south, east, north, water in _BASINS.values():
        levels[(lon >= west) & (lon <= east) & (lat >= south) & (lat <= north)] = water
    return levels.repeat(SPLIT, 0).repeat(SPLIT, 1)


def find_sea(heights: Heights, zero: Mask, rim: Mask, levels: Heights) -> Mask:
    """Low ground that reaches the rim of the data, or is somewhere deeper than any land."""
    low = (zero | (heights < 0)) & (levels == 0)
    inland_sea = (levels < 0) & (heights <= levels)
    return joined(low, rim | (heights < _DEEPEST_LAND)) | inland_sea


def joined(mask: Mask, to: Mask) -> Mask:
    parts, count = ndimage.label(mask, np.ones((3, 3)))
    touching = np.zeros(count + 1, bool)
    touching[parts[to & mask]] = True
    return np.asarray(touching[parts])
