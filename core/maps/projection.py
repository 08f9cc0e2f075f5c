"""Where a map's cells lie on the Earth: an equal-area projection about the map's middle."""

from typing import Annotated

import numpy as np
from msgspec import Meta, Struct
from numpy.typing import ArrayLike, NDArray

CELL = 2000  # metres along a cell's side
DIAGONAL = 2828
RADIUS = 6_371_007
MOST_SIDE = 1500  # cells; further out the projection would stretch them by over 1%
MOST_CELLS = 1_000_000

Floats = NDArray[np.float64]
SideLength = Annotated[int, Meta(ge=1, le=MOST_SIDE)]
Offset = Annotated[float, Meta(ge=-MOST_SIDE, le=MOST_SIDE)]


class Projection(Struct, frozen=True):
    """Positions are in cells from the north-west corner, so a cell's middle is at x + 0.5."""

    lat: Annotated[float, Meta(ge=-90, le=90)]
    lon: Annotated[float, Meta(ge=-360, le=360)]
    x: Offset  # where that point lies
    y: Offset
    width: SideLength
    height: SideLength

    def project(self, lat: ArrayLike, lon: ArrayLike) -> tuple[Floats, Floats]:
        phi, turn = np.radians(lat), np.radians(np.asarray(lon) - self.lon)
        sin, cos = np.sin(np.radians(self.lat)), np.cos(np.radians(self.lat))
        near = 1 + sin * np.sin(phi) + cos * np.cos(phi) * np.cos(turn)
        scale = RADIUS / CELL * np.sqrt(2 / np.maximum(near, 1e-12))
        east = scale * np.cos(phi) * np.sin(turn)
        north = scale * (cos * np.sin(phi) - sin * np.cos(phi) * np.cos(turn))
        # The far side of the Earth has no direction, and must not land in the middle.
        return np.where(near < 1e-9, RADIUS, self.x + east), self.y - north

    def unproject(self, x: ArrayLike, y: ArrayLike) -> tuple[Floats, Floats]:
        """Latitude, and longitude within 180 degrees of the middle's."""
        east, north = np.asarray(x) - self.x, self.y - np.asarray(y)
        out = np.maximum(np.hypot(east, north), 1e-9)
        arc = 2 * np.arcsin(np.minimum(out * CELL / (2 * RADIUS), 1))
        sin, cos = np.sin(np.radians(self.lat)), np.cos(np.radians(self.lat))
        lat = np.arcsin(np.clip(np.cos(arc) * sin + north * np.sin(arc) * cos / out, -1, 1))
        turn = np.arctan2(east * np.sin(arc), out * cos * np.cos(arc) - north * sin * np.sin(arc))
        return np.degrees(lat), self.lon + np.degrees(turn)


def wrapped(lon: float) -> float:
    """From -180 up to 180."""
    return (lon + 180) % 360 - 180
