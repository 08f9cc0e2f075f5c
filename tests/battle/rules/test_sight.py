"""Height, woods, darkness, hiding and ambush."""

import pytest
from support.battle_cases import BEST, WORST, Case, card, figure, scout, squad

from tigertally.core.battle.protocol.events import Ambushed, Disordered, LightFell, Spotted


@pytest.mark.parametrize(
    ("picture", "height", "seen"),
    [
        ("a....v", "", True),
        ("a.b..v", "", True),
        ("a.T..v", "", False),
        ("a....v", "..3...", False),
        ("a..T....v", "9", True),
    ],
)
def test_woods_and_ridges_block_sight_but_men_do_not_and_a_height_sees_over(picture, height, seen):
    case = Case(picture, height=height)
    assert case.sees("a", "v") == case.sees("v", "a") == seen


@pytest.mark.parametrize(("picture", "seen"), [("a.v", True), ("a..v", False)])
def test_men_in_woods_see_out_but_show_only_close_by(picture, seen):
    case = Case(picture, v=squad(on="T"))
    assert (case.sees("a", "v"), case.sees("v", "a")) == (seen, True)


@pytest.mark.parametrize(("light", "cells"), [({}, 30), ({"dusk": 1}, 12), ({"night": 1}, 4)])
def test_how_far_the_ranks_see(light, cells):
    assert Case("a" + "." * (cells - 1) + "v", **light).sees("a", "v")
    assert not Case("a" + "." * cells + "v", **light).sees("a", "v")


def test_dusk_and_night_fall_at_their_turns():
    case = Case("a", dusk=2, night=3).repeat(10)
    assert [(each.round, each.light) for each in case.all(LightFell)] == [
        (5, "dusk"),
        (10, "night"),
    ]


def test_the_enemys_numbers_are_only_guessed():
    case = Case("@.a...v", difficulty="mortal", a=squad(men=22), v=squad(men=22))
    assert [case.view().unit(case.ids[name]).men for name in "av"] == [22, 20]


def test_shooting_from_hiding_is_an_ambush_and_gives_the_shooters_away_for_a_while():
    case = Case("a....v", a=squad(missile="crossbow", on="T")).force("v", ambushed=WORST)
    case.lay(a=card("shoot", at="v")).lay()
    assert case["v"].morale == 80 - 3 - 12
    assert case.all(Disordered, "v")
    assert case.repeat(4).sees("v", "a")
    assert not case.lay().sees("v", "a")


@pytest.mark.parametrize(("on", "ambushes"), [("T", 1), (".", 0)])
def test_a_charge_from_hiding_is_an_ambush(on, ambushes):
    case = Case("a..v", a=squad(on=on)).force("v", ambushed=BEST).lay(a=card("charge", at="v"))
    assert (len(case.all(Ambushed, "v")), case.all(Disordered)) == (ambushes, [])


@pytest.mark.parametrize(("picture", "found"), [("a.......v.b", True), ("a........v.b", False)])
def test_a_scout_finds_the_hidden_within_his_reach(picture, found):
    case = Case(picture, a=scout(), v=squad(on="T")).force("a", scouting=0).lay()
    assert bool(case.all(Spotted, "v")) == case.sees("a", "v") == found


@pytest.mark.parametrize(("perception", "cells"), [(1, 6), (-1, 2)])
def test_perception_moves_a_figures_sight(perception, cells):
    units = {"a": figure({"perception": perception}), "v": figure(), "night": 1}
    assert Case("a" + "." * (cells - 1) + "v", **units).sees("a", "v")
    assert not Case("a" + "." * cells + "v", **units).sees("a", "v")


@pytest.mark.parametrize(("dice", "seen"), [(BEST, False), (WORST, True)])
def test_a_figure_who_sneaks_well_is_not_seen(dice, seen):
    case = Case("a.....v", "cards.sneak.bonus=0", a=figure(), v=figure()).force("a", card=dice)
    assert case.lay(a=card("sneak", "B1")).sees("v", "a") == seen
