"""What is worked out from the ground: on made-up country, and on the shipped maps."""

import subprocess
import sys
from itertools import pairwise
from math import dist

import numpy as np
import pytest
import rasterio
from scipy import ndimage
from support.country import GAP, RULES, built, grid, raster, run

from tigertally.core.files.maps.map_files import load_land
from tigertally.core.files.rules.loading import DATA
from tigertally.core.maps.campaign_map import (
    GREAT_RIVER,
    HILLS,
    LAKE,
    MOUNTAIN,
    PLAIN,
    RIVER,
    STREAM,
)
from tigertally.core.maps.map_file import pack_map
from tigertally.core.maps.marching import route

MAPS = DATA / "maps"
CAMPAIGNS = [
    "Changping", "Zhangzi", "Handan", "Guandu", "Wuchao", "Baima", "Xu", "Ye", "Jieting",
    "Chang'an", "Chencang", "Luoyang", "Jinyang",
]  # fmt: skip


def km(land, cells, point):
    return 2 * min(dist(cell, land.cell_of(*point)) for cell in cells)


def way(land, start, goal):
    return route(RULES.marching, land, land.cell_of(*start), land.cell_of(*goal))


def test_the_road_over_a_ridge_takes_its_gap_and_a_pass_stands_there(surveyed):
    land = load_land(surveyed / "ridge.land")
    cells = way(land, (45.3, 10.2), (45.3, 11.0))
    assert km(land, cells, GAP) <= 3
    assert all(land.road[y, x] for x, y in cells)
    assert km(land, [place.cell for place in land.places if place.kind == "pass"], GAP) <= 3


def test_a_point_tells_its_ground_slope_and_aspect(folder):
    flank, plain = (
        run("map", "at", "ridge.land", at, "--json").json for at in ("45.2,10.66", "西鎮")
    )
    assert (flank["terrain"], flank["aspect"], flank["sea"]) == ("mountain", "east", False)
    assert (plain["terrain"], plain["place"]) == ("plain", "Weston")
    assert plain["height"] == pytest.approx(100 + 200 * 0.3, abs=3)


def test_a_stream_runs_down_a_valley_and_villages_stand_on_it(tmp_path):
    box = 10, 45, 10.5, 45.8
    values = grid(box, lambda lat, lon: 100 + 300 * (lat - 45) + 900 * abs(lon - 10.25))
    land = built(raster(tmp_path / "a.tif", values, box))
    for lat in 45.1, 45.3, 45.5:
        x, y = land.cell_of(lat, 10.25)
        assert land.water[y, x - 1 : x + 2].max() == STREAM
        assert not land.water[y, : x - 5].any()
    villages = [place for place in land.places if place.kind == "village"]
    assert villages
    assert all(land.water[y, x] for x, y in (village.cell for village in villages))
    assert len({place.name for place in land.places}) == len(land.places)


@pytest.mark.parametrize("name", ["north-china", "alps"])
def test_a_shipped_map_hangs_together(name):
    land = load_land(name)
    assert len(pack_map(land)) < 1_000_000
    fresh = (land.water > 0) | ndimage.binary_dilation(
        (land.water >= RIVER) | (land.ground == LAKE)
    )
    villages = [place for place in land.places if place.kind == "village"]
    assert all(fresh[place.cell[::-1]] for place in villages)
    sizes = [
        np.mean([place.size for place in villages if land.ground[place.cell[::-1]] == ground])
        for ground in (PLAIN, HILLS)
    ]
    assert sizes[0] > sizes[1]
    roads = [(land.road[land.ground == ground] > 0).mean() for ground in (PLAIN, HILLS, MOUNTAIN)]
    assert roads[0] > roads[1] > roads[2]
    for link in land.links:
        assert (link.cells[0], link.cells[-1]) == (
            land.places[link.a].cell,
            land.places[link.b].cell,
        )
        assert all(land.road[b[::-1]] and dist(a, b) < 1.5 for a, b in pairwise(link.cells))
    for number, region in enumerate(land.regions):
        seat = land.places[region.seat]
        assert seat.kind in ("city", "town")
        assert seat.region == land.region[seat.cell[::-1]] == number
        assert all(number in land.regions[other].neighbours for other in region.neighbours)
    assert sum(r.households for r in land.regions) == sum(p.size for p in land.places)


def test_north_china_holds_the_three_campaigns_joined_by_roads():
    land = load_land("north-china")
    roads, _ = ndimage.label(land.road, np.ones((3, 3)))
    (network,) = {roads[land.find(name).cell[::-1]] for name in CAMPAIGNS}
    assert network
    assert land.find("長平") == land.find("CHANG PING") == land.find("Changping")
    assert land.find("上黨") == land.find("shangdang") == land.find("Zhangzi")
    x, y = land.find("Jieting").cell
    near = np.s_[y - 3 : y + 4, x - 3 : x + 4]
    assert (~ndimage.binary_dilation(land.water, np.ones((3, 3))) & (land.ground == HILLS))[
        near
    ].any()
    assert land.water[near].any()


def test_the_old_yellow_river_parts_ye_from_xu_and_runs_by_baima():
    land = load_land("north-china")
    y, x = np.nonzero(land.water == GREAT_RIVER)
    river = list(zip(x, y, strict=True))
    assert km(land, river, (35.60, 114.65)) <= 6
    assert km(land, river, (34.91, 114.35)) > 30  # today's bed, north of Kaifeng
    for start, goal in ((36.28, 114.41), (33.99, 114.0)), ((37.5, 116.0), (37.0, 116.5)):
        assert set(way(land, start, goal)) & set(river)


def test_without_sites_the_great_roads_still_go_by_the_famous_passes():
    folder = MAPS / "north-china"
    files = {"rivers": [folder / "rivers.geojson"], "places": [folder / "places.csv"]}
    land = built(folder / "elevation.tif", bbox="108.4,34,115,38.6", **files)
    east = way(land, (34.31, 108.87), (34.73, 112.62))
    assert km(land, east, (34.61, 110.29)) <= 10  # Tong
    assert km(land, east, (34.64, 110.92)) <= 10  # Hangu
    assert km(land, way(land, (37.73, 112.48), (38.14, 114.57)), (38.07, 114.26)) <= 10  # Jingxing


def test_the_alps_rebuild_from_their_inputs_with_their_real_passes(tmp_path):
    assert run("map", "rebuild", MAPS / "alps", "--out", tmp_path / "a.land").status == 0
    land, shipped = load_land(tmp_path / "a.land"), load_land("alps")
    # A cell's height is the mean of nine points, each read between the file's four nearest.
    y, x = (np.indices((3 * land.height, 3 * land.width)) + 0.5) / 3
    lat, lon = land.frame.unproject(x, y)
    with rasterio.open(MAPS / "alps" / "elevation.tif") as file:
        at = (48 - lat) * 120 - 0.5, (lon - 5) * 120 - 0.5
        points = ndimage.map_coordinates(file.read(1), at, float, 1, cval=np.nan)
    points = points.reshape(land.height, 3, land.width, 3)
    true, ashore = points.mean((1, 3)), points.min((1, 3)) > 50
    assert abs(land.metres - true)[ashore].max() <= 1
    assert abs(shipped.metres - true)[ashore].max() <= 5  # the slope across a few metres
    passes = [place.cell for place in land.places if place.kind == "pass"]
    for real in (47.00, 11.51), (46.56, 8.56), (46.25, 8.03), (45.87, 7.17), (45.26, 6.90):
        assert km(land, passes, real) <= 10
    assert km(land, way(land, (47.26, 11.39), (46.49, 11.34)), (47.00, 11.51)) <= 4  # the Brenner


def test_a_route_is_given_cell_by_cell_and_mistakes_are_named():
    got = run("map", "route", "north-china", "34.31,108.87", "luoyang", "--json").json
    assert got["points"][0] == pytest.approx([34.31, 108.87], abs=0.02)
    assert 2 <= got["km"] / (len(got["points"]) - 1) <= 2.83
    assert 12 <= got["km"] / got["days"] <= 20
    for point, cause in (
        ("108.87,34.31", "swapped"),
        ("-34,108", "off the map"),
        ("Luoyagn", "did you mean 'Luoyang'"),
    ):
        assert cause in run("map", "at", "north-china", point).err
    assert "is sea" in run("map", "route", "alps", "Genoa", "43.8,8.8").err
    assert "did you mean 'alps'" in run("map", "at", "apls", "Genoa").err


def test_playing_loads_neither_rasterio_nor_scipy():
    code = (
        "import sys; from tigertally import core; import tigertally.tui.maps.viewer; "
        "core.load_scenario('quick:small:Baima'); print({'rasterio', 'scipy'} & set(sys.modules))"
    )
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True)
    assert done.stdout == "set()\n"
