from random import Random

import pytest
from support.battle_cases import rules_with

from tigertally.core.battle.formulas.flood import FAR
from tigertally.core.battle.formulas.resolved import going_for
from tigertally.core.battle.formulas.route_search import RouteSearch
from tigertally.core.battle.formulas.routes import find_route, step_cost, way_home
from tigertally.core.battle.scenario.schema import MapEntry, battle_map_of


def chart(ground, height=""):
    return battle_map_of(MapEntry(ground=ground, height=height))


def route(ground, start, goal, mounted=False, shunned=()):
    return find_route(rules_with(), chart(ground), start, goal, mounted, set(shunned))


def test_a_step_costs_by_length_ground_and_climb():
    ground, rules = chart(".T\n..", "..\n3."), rules_with()
    costs = [
        step_cost(rules, ground, (0, 0), end, False) for end in ((1, 0), (1, 1), (0, 1), (2, 0))
    ]
    assert costs == [20, 14, 10 + 6, 0]
    assert step_cost(rules, ground, (0, 0), (1, 0), True) == 30


def test_open_ground_is_crossed_straight():
    assert route("....", (0, 0), (3, 0)) == [(1, 0), (2, 0), (3, 0)]


def test_a_route_finds_the_ford_however_far():
    assert (1, 20) in route(".~.\n" * 20 + ".=.", (0, 0), (2, 0))


def test_a_route_goes_round_woods_when_that_is_quicker():
    assert route(".TTT.\n.....", (0, 0), (4, 0)) == [(1, 1), (2, 1), (3, 1), (4, 0)]


def test_a_goal_with_no_way_is_approached():
    assert route("...~.", (0, 0), (4, 0)) == [(1, 0), (2, 0)]


def test_foot_climb_a_wall_that_stops_horse():
    assert route(".#.", (0, 0), (2, 0)) == [(1, 0), (2, 0)]
    assert route(".#.", (0, 0), (2, 0), mounted=True) == []


def test_a_shunned_cell_is_passed_only_when_there_is_no_other_way():
    assert route("...\n...", (0, 0), (2, 0), shunned={(1, 0)}) == [(1, 1), (2, 0)]
    assert route("...", (0, 0), (2, 0), shunned={(1, 0)}) == [(1, 0), (2, 0)]


def test_unexplored_ground_is_taken_to_be_open():
    assert find_route(rules_with(), chart(".~.").blank(), (0, 0), (2, 0), False) == [(1, 0), (2, 0)]


def test_mirrored_journeys_take_mirrored_routes():
    ground = ".......\n..T~T..\n...~...\n......."
    east, west = route(ground, (0, 1), (6, 2)), route(ground, (6, 1), (0, 2))
    assert east == [(6 - x, y) for x, y in west]


def test_the_way_home_grows_dearer_from_the_home_edge():
    off_the_map = -1
    border, row = [off_the_map] * 6, [off_the_map, 0, 10, 30, 40, off_the_map]
    assert way_home(rules_with(), chart("..T."), "west", False) == border + row + border


@pytest.mark.parametrize("seed", range(40))
def test_a_star_and_the_flood_find_the_same_route(seed):
    """The two builds hand over from one to the other at different points."""
    dice = Random(seed)
    ground = chart("\n".join("".join(dice.choices("......T~=#", k=9)) for _ in range(7)))
    going, cells = (
        going_for(rules_with(), seed % 2 == 1),
        [(x, y) for x in range(9) for y in range(7)],
    )
    start, goal, *shunned = dice.sample([c for c in cells if going.costs[ground.tile(c)]], 8)
    short, long = (RouteSearch(going, ground, start, goal, set(shunned), 9) for _ in range(2))
    assert short._try_a_star() == long._flood()
    if short._times[short._spot(goal)] != FAR:
        assert short.route() == long.route()
