"""Indexes and short cuts give the answers that looking at everything would."""

from copy import copy
from random import Random

import pytest
from msgspec.structs import replace
from support.campaign_cases import ROW, RULES, country

from tigertally.core.base.grid import distance, straight_line
from tigertally.core.campaign.formulas import territory
from tigertally.core.campaign.formulas.forces import Holding
from tigertally.core.campaign.mind.staff import CampaignStaff
from tigertally.core.maps.campaign_map import STREAM
from tigertally.core.maps.noise import billows


def test_the_index_of_holds_follows_every_change_of_what_is_known():
    luck, staff = Random(1), CampaignStaff(1, "red")
    for _ in range(600):
        id = luck.randrange(12)
        kind, side = ("town", "pass", "depot")[id % 3], luck.choice(["red", "blue", ""])
        staff.holds[id] = Holding(id, "", kind, (id, id % 5), side, militia=luck.randrange(3))
        if luck.random() < 0.1:
            del staff.holds[luck.choice(list(staff.holds))]
        asker, start = luck.choice(["red"] * 9 + ["blue"]), (luck.choice([0, 0, 0, 9]), 2)
        index = staff.holding_index(asker)
        standing = [hold for hold in staff.holds.values() if not hold.ruined]
        own = [hold for hold in standing if hold.side == asker]
        assert list(index.at.items()) == [(hold.cell, hold) for hold in standing]
        assert index.barred == {hold.cell for hold in standing if hold.bars(asker)}
        assert index.depots == [hold.cell for hold in standing if hold.kind == "depot"]
        assert index.own(start) == sorted(own, key=lambda h: (distance(h.cell, start), h.id))


@pytest.mark.parametrize("twin_of", [copy, replace])
def test_a_copy_of_a_staff_has_an_index_of_its_own(twin_of):
    staff = CampaignStaff(1, "red", holds={1: Holding(1, "", "town", (0, 0), "red")})
    index, twin = staff.holding_index("red"), twin_of(staff)
    twin.holds = {}
    assert not twin.holding_index("red").at
    assert list(index.at) == [(0, 0)]


def test_a_camp_is_well_watered_within_reach_of_a_stream():
    land, water = country(width=12), RULES.campaign.water
    cells = [(x, y) for x in range(land.width) for y in range(land.height)]
    wet = [cell for cell in cells if territory.flow(RULES, land, cell) >= water.flows[STREAM]]
    expected = {cell for cell in cells if any(distance(cell, w) <= water.reach for w in wet)}
    watered = territory.well_watered(RULES, land)
    assert {(x, y) for x, y in cells if watered[y, x]} == expected != set(cells)


def test_nobody_within_reach_of_a_way_is_overlooked():
    way = straight_line((3, 3), (20, 9)) + straight_line((20, 9), (8, 17))
    foes = [territory.Presence(0, (x, y), 100) for x in range(28) for y in range(24)]
    reach = RULES.campaign.lines.reach
    near = {foe for foe in foes if any(distance(foe.cell, cell) <= reach for cell in way)}
    assert near <= set(territory.by_the_way(RULES, way, foes)) < set(foes)


def test_a_supply_line_does_not_go_round_the_edge_of_the_map():
    land = country(width=10)
    line = territory.find_line(RULES, land, (9, ROW), ((0, ROW + 1),), frozenset())
    assert [x for x, _ in line.cells][:10] == list(range(9, -1, -1))


@pytest.mark.parametrize("span", [1, 3, 11])
def test_a_part_of_the_noise_is_the_same_as_in_the_whole(span):
    whole = billows(7, "relief", 40, 40, span)
    assert (billows(7, "relief", 9, 14, span, (20, 5)) == whole[5:19, 20:29]).all()
