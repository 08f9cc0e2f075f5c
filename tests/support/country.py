"""Made-up country, whose right map is known from how it was drawn."""

import io
import json
import sys
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

import numpy as np
import rasterio
from rasterio.transform import Affine

from tigertally.core.files.maps.building import BuildInputs, build_land
from tigertally.core.files.rules.loading import load_rules
from tigertally.core.maps.campaign_map import NOWHERE, PLAIN, CampaignMap
from tigertally.core.maps.projection import Projection
from tigertally.tui import cli

RULES = load_rules()
BOX = 10, 45, 11.2, 45.8
GAP = 45.55, 10.6
TOWNS = "name,name_zh,lat,lon,population\nWeston,西鎮,45.3,10.2,9000\nEaston,東鎮,45.3,11.0,8000\n"


def ridge(lat, lon):
    """Two plains that fall southwards, and between them a ridge of 2,000 m with one gap."""
    gap = 1 - 0.7 * np.exp(-(((lat - GAP[0]) / 0.05) ** 2))
    return 100 + 200 * (lat - 45) + 2000 * gap * np.exp(-(((lon - GAP[1]) / 0.07) ** 2))


def grid(box=BOX, heights=ridge, per_degree=120):
    west, south, east, north = box
    rows, columns = round((north - south) * per_degree), round((east - west) * per_degree)
    y, x = (np.indices((rows, columns)) + 0.5) / per_degree
    return (heights(north - y, west + x) + 0 * x).astype("float32")


def raster(path, values, box=BOX, crs="EPSG:4326", driver="GTiff", **options):
    height, width = values.shape
    place = Affine((box[2] - box[0]) / width, 0, box[0], 0, (box[1] - box[3]) / height, box[3])
    with rasterio.open(
        path, "w", driver, width, height, 1, crs, place, values.dtype, **options
    ) as file:
        file.write(values, 1)
    return Path(path)


def built(*elevation, **inputs):
    out = elevation[0].with_name("made.land")
    return build_land(RULES, BuildInputs(list(elevation), **inputs), out, [], lambda stage: None)


def height(land, lat, lon):
    x, y = land.cell_of(lat, lon)
    return int(land.metres[y, x])


def level(width, height):
    """A bare plain, to draw on before it is first asked anything."""
    shape = height, width
    return CampaignMap(
        "Level",
        "",
        Projection(35, 110, width / 2, height / 2, width, height),
        np.zeros(shape, "i2"),
        np.full(shape, PLAIN, "u1"),
        np.zeros(shape, "u1"),
        np.zeros(shape, "u1"),
        np.full(shape, NOWHERE, "i2"),
    )


class Ran(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def json(self):
        assert (self.status, self.err) == (0, "")
        return json.loads(self.out)


def run(*args):
    out, err = io.StringIO(), io.StringIO()
    argv = patch.object(sys, "argv", ["tigertally", *map(str, args)])
    with argv, redirect_stdout(out), redirect_stderr(err):
        try:
            cli.main()
        except SystemExit as ended:
            return Ran(ended.code or 0, out.getvalue(), err.getvalue())
    raise AssertionError("the command line always exits")
