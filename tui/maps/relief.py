"""The light on a campaign map's hills, from the north-west, at two points to a character."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from tigertally.core.maps.campaign_map import CampaignMap

from ..toolkit.blending import blended_rows
from ..toolkit.shades import SHADES

Ints = NDArray[np.int64]

PLAIN_SHADE = 6
_HIGHEST, _HIGH = 7, 3000  # shades that ground gains by standing so many metres high
_LIT, _STEEP = 8, 170  # and by facing the light; metres from cell to cell that gain most of it


@lru_cache(4)
def _shades(land: CampaignMap) -> NDArray[np.float64]:
    metres = np.pad(land.metres.astype(float), 1, "edge")
    light = _LIT * np.tanh((metres[2:, 2:] - metres[:-2, :-2]) / _STEEP)
    shades: NDArray[np.float64] = (
        PLAIN_SHADE + _HIGHEST * land.metres.clip(0, _HIGH) / _HIGH + light
    )
    return shades


def shades_at(land: CampaignMap, across: NDArray[np.float64], down: NDArray[np.float64]) -> Ints:
    """Indexed [down, across]."""
    blended = blended_rows(blended_rows(_shades(land), down).T, across).T
    return np.asarray(blended.round().clip(1, SHADES - 1), np.int64)
