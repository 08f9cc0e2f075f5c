"""The part of the Earth that a map is to cover."""

import re
import unicodedata
from math import ceil, isfinite
from typing import NamedTuple

import numpy as np

from ...base.errors import BadInput
from ...maps.projection import CELL, MOST_CELLS, MOST_SIDE, Projection, wrapped

_LIMIT = f"the limit is {MOST_CELLS:,} cells of {CELL // 1000} km, and {MOST_SIDE} along a side"


class BoundingBox(NamedTuple):
    """In degrees. East is the greater, and may be past 180."""

    west: float
    south: float
    east: float
    north: float

    def __str__(self) -> str:
        return ",".join(f"{round(side, 2) + 0:g}" for side in self)

    def meets(self, other: "BoundingBox") -> bool:
        return (self.south < other.north and other.south < self.north) and any(
            self.west + turn < other.east and other.west < self.east + turn
            for turn in (-720, -360, 0, 360, 720)
        )


def around(boxes: list[BoundingBox]) -> BoundingBox:
    """Tiles on both sides of the date line are neighbours."""
    first = boxes[0].west
    turns = [round((first - box.west) / 360) * 360 for box in boxes]
    return BoundingBox(
        min(box.west + turn for box, turn in zip(boxes, turns, strict=True)),
        min(box.south for box in boxes),
        max(box.east + turn for box, turn in zip(boxes, turns, strict=True)),
        max(box.north for box in boxes),
    )


def read_box(text: str, data: list[BoundingBox], where: str = "--bbox") -> BoundingBox:
    """W,S,E,N, which must meet the data."""
    plain = unicodedata.normalize("NFKC", text).replace("−", "-").strip("[]() ")
    said = f"{where} {text[:80]}"
    try:
        west, south, east, north = map(float, re.split(r"\s*[,;\s]\s*", plain))
    except ValueError:
        raise BadInput(f"{said}: write four numbers, W,S,E,N, such as 105,32,117,41") from None
    if not all(isfinite(side) and abs(side) <= 360 for side in (west, south, east, north)):
        raise BadInput(f"{said}: these are not degrees of longitude and latitude")
    swapped = BoundingBox(south, west, north, east)
    swap = f"{said}: latitude and longitude are swapped; write W,S,E,N: {swapped}"
    if max(abs(south), abs(north)) > 90:
        sound = max(abs(west), abs(east)) <= 90
        raise BadInput(swap if sound else f"{said}: a latitude is past 90; the order is W,S,E,N")
    if south >= north:
        raise BadInput(f"{said}: south must be less than north; the order is W,S,E,N")
    if west - east > 180:
        east += 360
    if west >= east:
        raise BadInput(f"{said}: west must be less than east; the order is W,S,E,N")
    box = BoundingBox(west, south, east, north)
    if not any(map(box.meets, data)):
        if any(map(swapped.meets, data)):
            raise BadInput(swap)
        raise BadInput(f"{said}: lies outside the elevation, which covers {around(data)} (W,S,E,N)")
    return box


def frame_for(box: BoundingBox) -> Projection:
    """The smallest grid of cells that holds the box."""
    lat, lon = (box.south + box.north) / 2, wrapped((box.west + box.east) / 2)
    advice = f"{_LIMIT}. Give a smaller --bbox W,S,E,N"
    if box.east - box.west > 120 or box.north - box.south > 60:
        raise BadInput(f"a map of {box} is too large: {advice}")
    lats, lons = np.meshgrid(
        np.linspace(box.south, box.north, 41), np.linspace(box.west, box.east, 41)
    )
    x, y = Projection(lat, lon, 0, 0, 1, 1).project(lats, lons)
    width, height = ceil(np.ptp(x) + 0.01), ceil(np.ptp(y) + 0.01)
    if max(width, height) > MOST_SIDE or width * height > MOST_CELLS:
        raise BadInput(f"a map of {box} is too large, at {width} by {height} cells: {advice}")
    left, top = (x.min() + x.max() - width) / 2, (y.min() + y.max() - height) / 2
    return Projection(lat, lon, round(-float(left), 4), round(-float(top), 4), width, height)
