"""One test: two dice, a value, and what goes into the value."""

import pytest
from support.battle_cases import BEST, WORST, Case, card, figure

from tigertally.core.battle.protocol.events import Played


def struck(dice, *settings, profile=None):
    case = Case("av", *settings, a=figure(profile), v=figure()).force("a", card=dice)
    return case.lay(a=card("strike", at="v")).last(Played).roll


@pytest.mark.parametrize(
    ("dice", "margin", "success"),
    [((5, 2), 4, True), ((3, 3), 1, True), ((2, 3), 0, False), ((1, 5), -3, False)],
)
def test_luck_less_bad_luck_plus_the_value_must_pass_zero(dice, margin, success):
    roll = struck(dice)
    assert (roll.margin, roll.success) == (margin, success)


def test_a_switch_makes_zero_succeed():
    assert struck((2, 3), "dice.zero_succeeds=true").success


def test_six_and_one_are_critical_only_under_the_switch():
    sure, hopeless = "cards.strike.bonus=9", "cards.strike.bonus=-6"
    assert struck(WORST, sure).success
    assert not struck(WORST, sure, "dice.criticals=true").success
    assert not struck(BEST, hopeless).success
    assert struck(BEST, hopeless, "dice.criticals=true").success


def test_doubles_mean_nothing():
    assert {struck((face, face), "dice.criticals=true").margin for face in range(1, 7)} == {1}


def test_the_value_is_component_means_and_kingdom():
    roll = struck((3, 3), profile={"body": 2, "action": -1, "kingdoms": {"human": 3}})
    assert roll.modifiers == (("body", 2), ("action", -1), ("titled:Human", 3))


def test_each_penalty_stops_at_six_but_their_sum_does_not():
    case = Case("av", "cards.strike.bonus=-9", a=figure(), v=figure(armour="heavy"))
    assert case.value("a", "strike", "v") == 1 - 6 - 2


def test_only_the_best_talent_counts():
    case = Case("av", a=figure(strength=10, talents={"strike": 2}), v=figure())
    assert case.value("a", "strike", "v") == 1 + 2


@pytest.mark.parametrize(("strength", "talent"), [(9, 0), (10, 1), (19, 1), (20, 2)])
def test_great_strength_is_a_talent_in_striking(strength, talent):
    case = Case("av", a=figure(strength=strength), v=figure())
    assert case.value("a", "strike", "v") == 1 + talent


def test_bonuses_add_to_each_other_and_to_a_talent():
    case = Case(
        "av", "cards.strike.bonus=2", a=figure({"precision": 2}, talents={"strike": 1}), v=figure()
    )
    assert case.lay(a=card("strike", at="v", precision=2)).last(Played).roll.value == 1 + 2 + 2 + 1


@pytest.mark.parametrize(("armour", "against", "own"), [("light", -1, 0), ("heavy", -2, -1)])
def test_armour_hinders_the_attacker_and_heavy_armour_its_wearer(armour, against, own):
    case = Case("av", a=figure(), v=figure(armour=armour))
    assert case.value("a", "strike", "v") == 1 + against
    assert case.value("v", "strike", "a") == 1 + own
    assert case.value("v", "step") == 1 + own
    assert case.value("v", "daunt", "a") == case.value("a", "daunt", "v") == 1


def test_a_talent_counts_in_a_routine_card():
    assert Case("av", a=figure(talents={"step": 2}), v=figure()).value("a", "step") == 1 + 2
