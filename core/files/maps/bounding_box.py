"""The part of the Earth that a map is to cover."""

import re
import unicodedata
from math import ceil, isfinite
from typing import NamedTuple

import numpy as np

from ...base.errors import BadInput
from ...base.messages import message
from ...maps.projection import CELL, MOST_CELLS, MOST_SIDE, Projection, wrapped

_LIMITS = {"cells": MOST_CELLS, "km": CELL // 1000, "side": MOST_SIDE}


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
        raise BadInput(message("map_files.box_four_numbers", said=said)) from None
    if not all(isfinite(side) and abs(side) <= 360 for side in (west, south, east, north)):
        raise BadInput(message("map_files.box_not_degrees", said=said))
    swapped = BoundingBox(south, west, north, east)
    swap = message("map_files.box_swapped", said=said, box=str(swapped))
    if max(abs(south), abs(north)) > 90:
        sound = max(abs(west), abs(east)) <= 90
        raise BadInput(swap if sound else message("map_files.box_past_90", said=said))
    if south >= north:
        raise BadInput(message("map_files.box_south", said=said))
    if west - east > 180:
        east += 360
    if west >= east:
        raise BadInput(message("map_files.box_west", said=said))
    box = BoundingBox(west, south, east, north)
    if not any(map(box.meets, data)):
        if any(map(swapped.meets, data)):
            raise BadInput(swap)
        raise BadInput(message("map_files.box_outside", said=said, box=str(around(data))))
    return box


def frame_for(box: BoundingBox) -> Projection:
    """The smallest grid of cells that holds the box."""
    lat, lon = (box.south + box.north) / 2, wrapped((box.west + box.east) / 2)
    if box.east - box.west > 120 or box.north - box.south > 60:
        raise BadInput(message("map_files.box_too_large", box=str(box), **_LIMITS))
    lats, lons = np.meshgrid(
        np.linspace(box.south, box.north, 41), np.linspace(box.west, box.east, 41)
    )
    x, y = Projection(lat, lon, 0, 0, 1, 1).project(lats, lons)
    width, height = ceil(np.ptp(x) + 0.01), ceil(np.ptp(y) + 0.01)
    if max(width, height) > MOST_SIDE or width * height > MOST_CELLS:
        raise BadInput(
            message(
                "map_files.box_too_many_cells", box=str(box), width=width, height=height, **_LIMITS
            )
        )
    left, top = (x.min() + x.max() - width) / 2, (y.min() + y.max() - height) / 2
    return Projection(lat, lon, round(-float(left), 4), round(-float(top), 4), width, height)
