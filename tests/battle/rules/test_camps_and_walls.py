"""Camps, walls, gates and stakes."""

import pytest
from support.battle_cases import BEST, WORST, Case, card, prop, squad

from tigertally.core.battle.protocol.events import CampLost

CAMP = [{"name": "the camp", "at": "C1", "camp": "blue"}]
HORSE = squad(troop="horse", formation="column")


def test_the_loss_of_its_camp_shakes_a_whole_army_once():
    case = Case("a..........v", objectives=CAMP).repeat(4, a=card("march", "C1"))
    assert (case["v"].morale, len(case.all(CampLost))) == (80 - 35, 1)


def test_a_guarded_camp_is_not_lost():
    assert not Case(".a.v", objectives=CAMP).repeat(3).all(CampLost)


def test_horse_cannot_climb_a_wall_and_nobody_a_palisade():
    assert Case("a#.", a=HORSE).repeat(10, a=card("march", "C1")).at("a") == "A1"
    assert Case("a+.").repeat(10, a=card("march", "C1")).at("a") == "A1"


def test_a_wall_hides_what_is_behind_it_but_not_from_those_on_it():
    assert not Case("a.#.v").sees("a", "v")
    assert Case("a.+...v", a=squad(on="#")).sees("a", "v")


def test_defenders_are_not_pushed_off_a_wall():
    case = Case("av.", "melee.push_margin=1", v=squad(on="#")).force("a", melee=BEST).lay()
    assert case.at("v") == "B1"


@pytest.mark.parametrize(("dice", "ends"), [(BEST, "C1"), (WORST, "A1")])
def test_a_gate_bars_the_enemy_until_it_is_battered_down(dice, ends):
    case = Case("av.", "props.gate.life=2", v=prop("gate")).force("a", melee=dice)
    assert case.repeat(2, a=card("march", "C1")).at("a") == "A1"
    assert case.repeat(2, a=card("march", "C1")).at("a") == ends


def test_a_gate_lets_its_own_side_through():
    assert Case("ab.", b=prop("gate")).repeat(2, a=card("march", "C1")).at("a") == "C1"


def test_stakes_stop_horse_and_not_foot():
    assert Case("av.", v=prop("stakes")).repeat(2, a=card("march", "C1")).at("a") == "C1"
    case = Case("av.", a=HORSE, v=prop("stakes")).force("a", melee=WORST)
    assert case.repeat(2, a=card("march", "C1")).at("a") == "A1"
    assert case["a"].breath == case["a"].full_breath - 2
