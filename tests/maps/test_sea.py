"""What lies below sea level is sea only if the sea can reach it."""

import numpy as np
import pytest
from support.country import built, grid, height, raster

BOX = 10, 45, 10.8, 45.6


def bowl(depth, lat=45.3, lon=10.4):
    return lambda y, x: np.minimum(200, depth + 4 * -depth * np.hypot(y - lat, x - lon) ** 0.8)


def terrain(land, *point):
    return land.terrain(land.cell_of(*point))


def test_the_sea_is_what_lies_at_or_below_zero_from_the_edge(tmp_path):
    values = np.full((72, 96), 40, "int16")
    values[:, :12], values[:, -12:], values[30:42, 42:54] = 0, -20, 0
    land = built(raster(tmp_path / "a.tif", values, BOX))
    assert [terrain(land, 45.3, lon) == "sea" for lon in (10.04, 10.4, 10.76)] == [
        True,
        False,
        True,
    ]


@pytest.mark.parametrize("bbox", [None, "10.35,45.2,10.7,45.4"])
def test_an_inland_basin_is_dry_and_keeps_its_depth_even_if_the_map_cuts_it(tmp_path, bbox):
    values = grid(BOX, bowl(-150))
    values[:, :3] = -30
    land = built(raster(tmp_path / "a.tif", values, BOX), bbox=bbox)
    assert terrain(land, 45.3, 10.4) == "plain"
    assert -150 <= height(land, 45.3, 10.4) <= -125


def test_a_hollow_deeper_than_any_land_is_sea(tmp_path):
    assert (
        terrain(built(raster(tmp_path / "a.tif", grid(BOX, bowl(-1200)), BOX)), 45.3, 10.4) == "sea"
    )


def test_turpan_is_dry_though_it_runs_off_its_tile(tmp_path):
    box = 89, 42.4, 89.5, 42.9
    land = built(raster(tmp_path / "a.tif", grid(box, bowl(-150, 42.65, 89.05)), box))
    assert terrain(land, 42.65, 89.1) == "plain"
    assert height(land, 42.65, 89.1) < -50


def test_the_caspian_is_sea_and_its_shore_below_zero_is_not(tmp_path):
    box = 47.5, 45, 48, 45.6
    values = grid(box, lambda lat, lon: np.maximum(-28, -28 + 50 * (lat - 45.2)))
    land = built(raster(tmp_path / "a.tif", values, box))
    assert (terrain(land, 45.1, 47.7), terrain(land, 45.5, 47.7)) == ("sea", "plain")
    assert height(land, 45.5, 47.7) == pytest.approx(-13, abs=1)
