"""Characteristic, action and special modifiers, on cards made up for the purpose."""

import pytest
from support.battle_cases import BEST, Case, card, figure

from tigertally.core.battle.protocol.events import Gone, Played

STOUT = {"body": 1, "mind": 1}


def made_up(name, effect):
    return (
        f'cards.{name}={{title="{name}", text="", roles=["figure"], dealt=true,'
        f' test={{component="mind", means="desire"}}, success=[{{{effect}}}]}}'
    )


def alter(characteristic, points, more=""):
    return f'does="alter", characteristic="{characteristic}", points={points}, rounds=3{more}'


def holding(*effects, a=None, picture="av"):
    names = ["first", "second"][: len(effects)]
    others = {name: figure(STOUT) for name in "vw" if name in picture}
    return Case(picture, *map(made_up, names, effects), a=figure(a, cards=names), **others)


def test_a_modifier_holds_from_the_next_round_for_its_number_of_rounds():
    case = holding(alter("action", 1)).lay(a="first")
    values = [case.value("a", "strike", "v")]
    values += [case.lay().value("a", "strike", "v") for _ in range(3)]
    assert values == [2, 2, 2, 1]


def test_a_dealt_card_is_played_once_and_only_by_its_holder():
    assert holding(alter("action", 1)).repeat(2, a="first", v="first").ladder() == "a"


def test_modifiers_of_one_characteristic_do_not_stack():
    case = holding(alter("action", 1), alter("action", 1)).lay(a="first").lay(a="second")
    assert case["a"].figure.profile.action == 1


@pytest.mark.parametrize(
    ("profile", "characteristic", "most"),
    [({"action": 1}, "action", 2), ({"power": 1}, "power", 2)],
)
def test_a_modifier_stops_at_the_exceptional_range(profile, characteristic, most):
    case = holding(alter(characteristic, 2), a=profile).lay(a="first")
    assert case["a"].figure.profile.score(characteristic) == most


@pytest.mark.parametrize(("kingdom", "most"), [("human", 3), ("animal", 2)])
def test_a_kingdom_modifier_stops_at_its_range(kingdom, most):
    case = holding(alter(kingdom, 2), a={"kingdoms": {kingdom: 2}}).lay(a="first")
    assert case["a"].figure.profile.score_in(kingdom) == most


def test_a_raised_maximum_never_heals():
    assert holding(alter("body", 2)).lay(a="first").lay().pools("a") == (1, 2)


def test_an_excess_over_a_lowered_maximum_goes_a_point_a_round():
    case = holding(alter("body", -2), a=STOUT).lay(a="first")
    assert [case.pools("a")[0], *(case.lay().pools("a")[0] for _ in range(4))] == [2, 1, 1, 1, 1]


def test_a_lost_component_buries_an_average_man():
    case = holding(alter("heart", -1)).lay(a="first")
    assert "a" not in case and case.last(Gone).card == "first"


def test_with_no_maximum_breath_he_passes_until_it_rises():
    case = holding(alter("action", -2)).lay(a="first").repeat(5, a=card("strike", at="v"))
    assert [each.card for each in case.all(Played)] == ["first", *["pass"] * 4, "strike"]


def test_a_modifier_may_wait_on_a_wound():
    case = holding(alter("resistance", 2, ', when="wounded"'), a=STOUT).lay(a="first")
    assert case.value("v", "strike", "a") == 2
    assert case.lay(v=card("strike", at="a")).value("v", "strike", "a") == 2 - 2


def test_a_modifier_may_wait_on_being_outnumbered():
    case = holding(alter("action", 2, ', when="outnumbered"'), picture="w.av").lay(a="first")
    assert case["a"].figure.profile.action == 0
    assert case.lay(w=card("step", "B1"))["a"].figure.profile.action == 2


def test_a_lasting_effect_acts_at_each_preparation():
    case = holding('does="pools", life=-1, rounds=2, on="target"').lay(a=card("first", at="v"))
    assert [case.pools("v")[0], case.lay().pools("v")[0], case.lay().pools("v")[0]] == [2, 1, 1]


def test_healing_stops_at_the_maximum():
    case = holding('does="pools", life=5', a=STOUT).lay(v=card("strike", at="a"))
    assert (case.pools("a")[0], case.lay(a="first").pools("a")[0]) == (2, 3)


def test_an_action_modifier_gives_a_talent_and_another_component():
    effect = 'does="redefine", card="strike", talent=2, component="heart", rounds=3'
    assert holding(effect, a={"heart": 1}).lay(a="first").value("a", "strike", "v") == 1 + 1 + 2


def test_a_special_modifier_wins_ties():
    case = holding('does="bend", rule="wins_ties", rounds=3', a=STOUT).lay(a="first")
    case.lay(a=card("strike", at="v"), v=card("strike", at="a"))
    assert (case.pools("a")[0], case.pools("v")[0]) == (3, 2)


def test_a_special_modifier_makes_zero_succeed_for_its_bearer():
    case = holding('does="bend", rule="zero_succeeds", rounds=3').force("a", card=BEST)
    case.lay(a="first").force("a", card=(2, 3)).lay(a=card("strike", at="v"))
    assert case.pools("v")[0] == 2
