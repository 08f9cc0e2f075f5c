"""Water that touches at a corner is closed, and the computer aims only at what it can reach."""

import numpy as np
import pytest
from support.campaign_cases import ROW, RULES, CampaignCase, army, country
from support.campaign_stage import named

from tigertally.core.campaign.formulas.couriers import ride_cost
from tigertally.core.campaign.formulas.landmass import landmasses
from tigertally.core.campaign.protocol import events
from tigertally.core.campaign.protocol import orders as o
from tigertally.core.campaign.view.bots import AiLord, RushLord
from tigertally.core.campaign.view.forecast import forecast
from tigertally.core.maps.campaign_map import LAKE, RIVER
from tigertally.core.maps.marching import efforts, route, step_effort
from tigertally.core.maps.pathfinding import FAR

M = RULES.marching
WEST, EAST = (22, 3), (23, 2)  # either side of the slant


def slant(layer, value, rows=range(15)):
    def paint(**layers):
        for y in rows:
            layers[layer][y, 20 + y] = value

    return paint


LAKES = country(paint=slant("ground", LAKE))


def test_no_army_or_preview_finds_a_way_between_two_lakes():
    assert step_effort(M, LAKES, WEST, EAST) == step_effort(M, LAKES, EAST, WEST) == 0
    assert route(M, LAKES, (5, ROW), (60, ROW)) == []
    case = CampaignCase(LAKES, [named("Li", WEST)])
    assert forecast(case.view(), case.red[0].id, [EAST]) is None
    case.order(case.red[0], o.March((EAST,))).days(2)
    assert case.red[0].cell == WEST


def test_one_lake_does_not_close_a_corner():
    land = country(paint=slant("ground", LAKE, [2]))
    assert step_effort(M, land, WEST, EAST) == step_effort(M, land, (1, 1), (2, 2)) > 0


def test_a_slanting_river_is_paid_for_between_its_cells_too():
    land = country(stream=False, paint=slant("water", RIVER))
    assert step_effort(M, land, WEST, EAST) == step_effort(M, land, (1, 1), (2, 2)) + 8000


def test_a_courier_needs_a_boat_there_as_on_the_lake():
    on_the_lake = ride_cost(RULES, LAKES, (21, 3), (22, 2), False)
    assert ride_cost(RULES, LAKES, WEST, EAST, False) == on_the_lake
    assert on_the_lake > ride_cost(RULES, LAKES, (1, 1), (2, 2), False)


def test_armies_across_the_corner_are_not_in_touch():
    case = CampaignCase(LAKES, [named("Li", WEST), named("Wu", WEST, 1)], [named("Foe", EAST)])
    case.order(case.red[0], o.Attack(EAST)).order(case.red[1], o.Camp("forage")).days()
    assert not case.events(events.Fought)
    assert case.world.ledger.grain["foraged"] == 160
    friends = CampaignCase(LAKES, [named("Li", WEST), named("Wu", EAST)])
    friends.order(friends.red[1], o.Join(friends.red[0].id)).days(2)
    assert len(friends.world.armies) == 2


def test_an_attack_goes_round_the_corner():
    land = country(paint=slant("ground", LAKE, [2, 3]))
    case = CampaignCase(land, [named("Li", WEST)], [named("Foe", EAST, 1)])
    case.order(case.red[0], o.Attack(EAST)).days(2)
    assert case.events(events.Fought)


@pytest.mark.parametrize("seed", range(5))
def test_a_landmass_is_what_a_flood_reaches(seed):
    def paint(ground, **_):
        ground[np.random.default_rng(seed).random(ground.shape) < 0.4] = LAKE
        ground[ROW, 10] = 2

    land = country(width=30, paint=paint)
    numbers, reach = landmasses(M, land), efforts(M, land, (10, ROW), FAR - 1)
    y, x = np.nonzero(numbers == numbers[ROW, 10])
    assert {*zip(x.tolist(), y.tolist(), strict=True)} == {*reach.cells()}


def play(case, bot, days):
    for _ in range(days):
        if not case.world.verdict:
            case.game.give({case.red[0].id: bot.orders(case.view())})
            case.days()


@pytest.mark.parametrize("bot", [AiLord(), RushLord()])
@pytest.mark.parametrize("orders", [[], [{"do": "entrust", "to": ["far"]}]])
def test_a_prize_over_the_water_is_passed_over_for_one_on_land(bot, orders):
    land = country(towns=(2, 24, 30), paint=slant("ground", LAKE))
    at = {x: "{},{}".format(*land.latlon((x, ROW))) for x in (2, 30)}
    orders = [each | {"to": [at[30]]} for each in orders if isinstance(bot, AiLord)]
    holds = {"red": [{"at": 24}], "blue": [{"at": x, "militia": 0} for x in at]}
    goals = [{"side": "red", "hold": [spot]} for spot in at.values()]
    case = CampaignCase(
        land, [army(24, orders=orders)], [army(79, 1)], holds, people=(), goals=goals
    )
    play(case, bot, 12)
    assert (case.world.verdict.winner, case.hold(2).side) == ("red", "red")


def test_a_town_that_bars_the_only_way_is_taken_first():
    def isthmus(ground, **_):
        ground[:ROW, 18:23] = ground[ROW + 1 :, 18:23] = LAKE

    land = country(towns=(5, 20, 40), paint=isthmus)
    holds = {
        "red": [{"at": 5, "grain": 90_000}],
        "blue": [{"at": 20, "militia": 20}, {"at": 40, "militia": 0}],
    }
    goals = [{"side": "red", "hold": ["Town 40"]}]
    case = CampaignCase(land, [army(5)], [army(79, 1)], holds, people=(), goals=goals)
    play(case, AiLord(), 60)
    assert [each.name for each in case.events(events.Took)] == ["Town 20", "Town 40"]


def test_a_hungry_commander_falls_back_on_a_store_that_he_can_reach():
    land = country(road=0, towns=(2, 30), paint=slant("ground", LAKE))
    case = CampaignCase(land, [army(24, 1, grain=240)], holds={"red": [{"at": 2}, {"at": 30}]})
    case.order(case.red[0], o.Entrust(at=(24, ROW))).days(2)
    assert case.game.state.staffs[case.red[0].id].doing == o.March(((2, ROW),))
