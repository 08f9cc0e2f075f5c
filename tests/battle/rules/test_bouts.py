"""A melee comes in bouts, and in the lull between two the squads breathe, hear and are relieved."""

import pytest
from support.battle_cases import BEST, WORST, fight, go, squad, standing

from tigertally.core.battle.protocol.events import (
    BrokeOff,
    Clash,
    Delivered,
    Lull,
    PressedOn,
    Relieved,
    Showdown,
)
from tigertally.core.battle.protocol.orders import Relieve
from tigertally.core.battle.referee import bouts, contact

STAND = {"a": standing("stand"), "v": standing("stand")}


def rounds_of(case, kind, name=None):
    return [event.round for event in case.all(kind, name)]


def test_two_turns_of_blows_are_followed_by_one_without():
    case = fight(**STAND).run(25)
    assert rounds_of(case, Clash) == [*range(10), *range(15, 25)]
    assert (rounds_of(case, Lull, "a"), rounds_of(case, Showdown)) == ([9, 24], [14])


@pytest.mark.parametrize(("cells", "ends"), [(3, 9), (4, 14)])
def test_a_first_bout_lasts_eight_rounds_and_then_to_the_end_of_the_turn(cells, ends):
    case = fight("a" + "." * cells + "v")
    case.order("a", go(case.at("v"))).run(15)
    assert (rounds_of(case, Clash)[0], rounds_of(case, Lull, "a")) == (cells - 1, [ends])


@pytest.mark.parametrize(("picture", "morale"), [("av", 62), ("vaw", 60)])
def test_a_lull_restores_breath_and_unless_outnumbered_morale(picture, morale):
    case = fight(picture, a=standing("stand", formation="square")).run(10).set_breath("a", 0)
    case["a"].morale = 60
    case.force("a", showdown=WORST).force("v", showdown=WORST).force("w", showdown=WORST).run(5)
    assert (case["a"].breath, case["a"].morale) == (20 * 5 * 10 // 100, morale)


def test_an_order_spoken_in_a_bout_is_heard_as_the_lull_begins():
    case = fight(**STAND).run(5).name("a", "press").run(10)
    assert rounds_of(case, Delivered, "a") == [10]
    assert "press" in (case.last(Showdown).card, case.last(Showdown).foe_card)


def test_an_order_that_waits_for_a_lull_needs_a_rider_if_the_commander_rides_off():
    case = fight(".......@.av", difficulty="mortal").run(1).name("a", "press")
    case.order("@", go("A1")).run(4)
    assert case.view().staff.ledger[0].by_rider


def test_a_fresh_squad_that_strikes_into_a_lull_ends_it():
    case = fight("av.\n...\n.b.", **STAND).run(10)
    case.order("b", go("B2")).run(2)
    assert rounds_of(case, Showdown) == [10]
    assert rounds_of(case, Clash)[10:] == [10, 10, 11, 11]


@pytest.mark.parametrize(("morale", "lull"), [(50, 29), (80, 24)])
def test_a_squad_that_won_with_press_denies_a_shaken_enemy_his_lull_for_breath(morale, lull):
    case = fight(a=standing("press"), v=standing("stand"))
    case.force("a", showdown=BEST).run(24)
    case["v"].morale, breath = morale, case["a"].breath
    assert rounds_of(case.run(6), Lull, "a") == [9, lull]
    if morale == 50:
        assert (rounds_of(case, PressedOn), case["a"].breath) == ([24], breath - 10)


def test_an_order_to_go_elsewhere_is_carried_out_by_breaking_off():
    case = fight("......av", v=standing("stand")).run(10).order("a", go("A1")).run(15)
    assert (rounds_of(case, BrokeOff), case.at("a"), case.at("v")) == ([14], "A1", "H1")


def test_an_order_to_attack_the_same_enemy_is_no_call_to_leave():
    case = fight("......av", v=standing("stand")).run(10)
    case.order("a", go("H1", enemy=case.ids["v"])).run(5)
    assert not case.all(BrokeOff)


def test_a_fresh_squad_waits_behind_a_friend_and_takes_his_place_in_the_lull():
    case = fight("b..av", **STAND)
    case.order("b", Relieve(case.ids["a"])).run(10)
    assert (case.at("b"), case.all(Relieved)) == ("C1", [])
    case.run(6)
    assert (case.at("a"), case.at("b"), rounds_of(case, Relieved)) == ("C1", "D1", [10])
    assert (case["a"].foes, case["v"].foes) == ((), (case.ids["b"],))
    assert rounds_of(case, Showdown) == [14]


def test_a_relief_that_fails_its_test_comes_in_disorder():
    case = fight("bav", **STAND).force("b", card=WORST)
    case.order("b", Relieve(case.ids["a"])).run(11)
    assert (case.at("b"), case["b"].disorder > 0) == ("B1", True)


def test_a_column_that_was_caught_deploys_in_the_lull():
    case = fight(a=squad(formation="column"), v=standing("stand"))
    case.state.minds[case.ids["a"]].formation = "line"
    assert case.run(10)["a"].formation == "column"
    assert case.run(2)["a"].formation == "line"


def test_a_squad_that_meets_an_enemy_as_it_steps_up_relieves_nobody():
    case = fight("w.bav", **STAND).run(10)
    field = case.field()
    field.shift(case["w"], (1, 0))
    assert contact.make_contact(field, case["b"], [case["w"]])
    bouts.relieve(field, case["b"], case["a"])
    assert (case.at("b"), case["b"].foes) == ("C1", (case.ids["w"],))
    assert (case["w"].foes, case["v"].foes) == ((case.ids["b"],), (case.ids["a"],))
