"""Effort and routes, and a map's own file."""

import zlib
from heapq import heappop, heappush
from math import acos, cos, radians, sin

import numpy as np
import pytest
from support.country import RULES, level

from tigertally.core.base.errors import BadInput
from tigertally.core.base.grid import around
from tigertally.core.files.maps.map_files import load_land
from tigertally.core.maps.campaign_map import GREAT_RIVER, HILLS, RIVER, ROAD, SEA
from tigertally.core.maps.map_file import pack_map, unpack_map
from tigertally.core.maps.marching import days, efforts, route, step_effort, way_effort

M = RULES.marching


def test_a_step_costs_its_length_by_road_or_ground_and_its_climb():
    land = level(4, 2)
    land.road[0, :2], land.ground[1], land.metres[0, 3] = ROAD, HILLS, 300
    assert step_effort(M, land, (0, 0), (1, 0)) == 2000
    assert step_effort(M, land, (1, 0), (2, 0)) == 20 * M.ground.plain
    assert step_effort(M, land, (0, 1), (1, 1)) == 20 * M.ground.hills
    steep = 20 * M.ground.plain + (300 - 2 * M.gentle) * M.steep
    assert step_effort(M, land, (2, 0), (3, 0)) == steep + 300 * M.climb
    assert step_effort(M, land, (3, 0), (2, 0)) == steep + 300 * M.descent
    assert step_effort(M, land, (0, 0), (2, 0)) == step_effort(M, land, (0, 0), (-1, 0)) == 0


def test_an_army_with_baggage_makes_12_to_20_km_a_day_on_a_level_road():
    land = level(121, 1)
    land.road[:] = ROAD
    assert 12 <= 240 / days(M, land, (0, 0), route(M, land, (0, 0), (120, 0))) <= 20


def test_a_river_is_paid_for_once_and_a_route_goes_round_by_the_ford():
    land = level(9, 9)
    land.water[:, 4], land.water[:, 7], land.road[2, 2:7] = GREAT_RIVER, RIVER, ROAD
    assert (4, 2) in route(M, land, (2, 6), (6, 6))
    assert way_effort(M, land, (3, 2), [(4, 2), (5, 2)]) == 4000 + M.ford[2]
    assert way_effort(M, land, (8, 5), [(7, 5), (7, 6)]) == 40 * M.ground.plain + M.crossing[1]


def test_a_route_leaves_its_first_window_to_get_round_the_sea_and_never_swims():
    land = level(60, 60)
    land.ground[1:, 30] = land.ground[:, 50] = SEA
    assert (30, 0) in route(M, land, (28, 58), (32, 58))
    assert route(M, land, (28, 58), (55, 58)) == route(M, land, (28, 58), (30, 58)) == []


def test_avoided_cells_are_gone_round_if_they_can_be_and_blocked_ones_never_entered():
    assert (2, 1) not in route(M, level(5, 3), (0, 1), (4, 1), [(2, 1)])
    assert (2, 0) in route(M, level(5, 1), (0, 0), (4, 0), [(2, 0)])
    assert efforts(M, level(5, 1), (0, 0), 10**6, [(2, 0)]).cells() == [(0, 0), (1, 0)]


def test_routes_and_reach_agree_with_a_plain_search_of_the_whole_map():
    land, dice, start = level(60, 50), np.random.default_rng(1), (20, 20)
    for layer, low, high in (land.metres, 0, 300), (land.ground, 1, 8), (land.road, 0, 4):
        layer[:] = dice.integers(low, high, layer.shape)
    best, waiting = {}, [(0, start)]
    while waiting:
        spent, cell = heappop(waiting)
        if best.setdefault(cell, spent) == spent:
            for other in around(cell):
                if other not in best and (more := step_effort(M, land, cell, other)):
                    heappush(waiting, (spent + more, other))
    for goal in list(best)[::29]:
        assert way_effort(M, land, start, route(M, land, start, goal)) == best[goal]
    reach = efforts(M, land, start, 50_000)
    assert {c: reach.at(c) for c in reach.cells()} == {c: e for c, e in best.items() if e <= 50_000}


@pytest.mark.parametrize("name", ["north-china", "alps"])
def test_cells_are_2_km_both_ways_even_in_the_corners(name):
    land = load_land(name)
    for x, y in (0, 0), (land.width - 21, land.height - 21), (100, 100):
        assert land.cell_of(*land.latlon((x, y))) == (x, y)
        for other in (x + 20, y), (x, y + 20):
            a, b, c, d = map(radians, (*land.latlon((x, y)), *land.latlon(other)))
            km = 6371 * acos(sin(a) * sin(c) + cos(a) * cos(c) * cos(b - d))
            assert km == pytest.approx(40, rel=0.005)


def test_a_map_comes_back_from_its_bytes():
    land = level(3, 2)
    land.metres[:] = [[-11000, 8848, 0], [8848, -11000, 1]]
    land.water[0], land.road[1] = (1, 2, 3), (3, 2, 1)
    again = unpack_map(pack_map(land))
    for layer in "metres", "ground", "water", "road", "region":
        assert (getattr(again, layer) == getattr(land, layer)).all()


def test_a_damaged_newer_or_swollen_map_is_refused(surveyed):
    data, dice = (surveyed / "ridge.land").read_bytes(), np.random.default_rng(2)
    for spoilt, cause in [
        (b"PK\3\4", "not a Tiger Tally map"),
        (data[:-9], "damaged"),
        (data[:8] + b"\2\0" + data[10:], "newer"),
        (data[:10] + zlib.compress(bytes(40 << 20), 1), "limit"),
    ]:
        with pytest.raises(BadInput, match=cause):
            unpack_map(spoilt)
    plain, refused = zlib.decompress(data[10:]), 0
    for at in dice.integers(0, len(plain), 300):
        try:
            land = unpack_map(data[:10] + zlib.compress(plain[:at] + b"\xcd" + plain[at + 1 :], 1))
        except BadInput:
            refused += 1
        else:
            assert all(land.holds(land.places[region.seat].cell) for region in land.regions)
    assert refused
