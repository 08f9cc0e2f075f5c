"""Barriers that touch at a corner close the gap between them, for everyone and everything."""

from random import Random

import pytest
from support.battle_cases import Case, card, figure, go, prop, squad

from tigertally.core.battle.formulas.reachability import can_reach
from tigertally.core.battle.formulas.routes import find_route, step_cost
from tigertally.core.battle.protocol.events import Delivered
from tigertally.core.battle.protocol.orders import Order
from tigertally.core.battle.view import forecast

POCKET = "a{0}\n{0}."


@pytest.mark.parametrize("barrier", "+~")
def test_no_step_route_or_preview_passes_between_two_barriers(barrier):
    case = Case(POCKET.format(barrier))
    assert not forecast.march(case.view(), case.see("a"), Order(go("D4"))).arrives
    assert case.lay(a=card("march", to="D4")).repeat(3, a=card("march", to="D4")).at("a") == "A1"
    assert case.order("a", go("D4")).run(6).at("a") == "A1"


def test_one_corner_does_not_close_the_way():
    assert Case("a+\n..").repeat(2, a=card("march", to="B2")).at("a") == "B2"


def test_a_wall_must_be_climbed_where_it_runs_slantwise():
    case = Case(POCKET.format("#"))
    route = find_route(case.rules, case.world.ground, (0, 0), (1, 1), False)
    assert route in ([(1, 0), (1, 1)], [(0, 1), (1, 1)])


def test_men_walk_along_a_slanting_wall():
    assert Case("a.\n.#", a=squad(on="#")).repeat(9, a=card("march", to="B2")).at("a") == "B2"


def test_a_gate_closes_the_corner_beside_it():
    case = Case("a+\nv.", v=prop("gate"))
    assert case.repeat(2, a=card("march", to="B2")).at("a") == "A1"


@pytest.mark.parametrize(("picture", "fights"), [("a+\n+v", False), ("a+\n.v", True)])
def test_squads_do_not_fight_through_a_corner(picture, fights):
    assert bool(Case(picture).run(2)["a"].foes) == fights


def test_a_figure_neither_steps_nor_strikes_through_a_corner():
    case = Case("a+.\n+v.", a=figure(), v=figure())
    before = case.pools("v")
    assert case.force("a", card=(6, 1)).lay(a=card("strike", at="v")).pools("v") == before
    case = Case("a+.\n+..\n..v", a=figure(), v=figure())
    assert case.lay(a=card("step", to="B2")).at("a") == "A1"


def test_fugitives_do_not_slip_through_a_corner():
    case = Case("..++\n.+a+\n.+++").rout("a").run(8)
    assert {band.cell for band in case.units("stragglers")} == {(2, 1)}


def test_a_beaten_squad_is_not_pushed_through_a_corner():
    def after_a_push(picture):
        case = Case(picture, "melee.push_margin=1")
        return case.force("a", melee=(1, 6)).force("v", melee=(6, 1)).lay().at("a")

    assert after_a_push("...\n.a.\n..v") != "B2"
    assert after_a_push(".+.\n+a.\n..v") != "A1"


def test_a_rider_hands_nothing_through_a_corner():
    case = Case("a+.......@\n+.........", difficulty="mortal")
    assert not case.order("a").run(15).all(Delivered)


@pytest.mark.parametrize("seed", range(10))
def test_the_pathfinder_reaches_just_what_the_referee_lets_men_walk_to(seed):
    random, mounted = Random(seed), bool(seed % 2)
    rows = ["".join(random.choices("...+~#", k=8)) for _ in range(6)]
    case = Case("\n".join(["a" + rows[0][1:] + "~", *(row + "~" for row in rows[1:]), "~" * 9]))
    rules, chart, cells = (
        case.rules,
        case.world.ground,
        [(x, y) for x in range(8) for y in range(6)],
    )
    walked = [(0, 0)]
    for here in walked:
        walked += [
            c for c in cells if c not in walked and step_cost(rules, chart, here, c, mounted)
        ]
    for goal in cells[1:]:
        route = find_route(rules, chart, (0, 0), goal, mounted)
        assert all(
            step_cost(rules, chart, *s, mounted) for s in zip([(0, 0), *route], route, strict=False)
        )
        assert (
            (route[-1:] == [goal])
            == (goal in walked)
            == can_reach(rules, chart, (0, 0), goal, mounted)
        )
