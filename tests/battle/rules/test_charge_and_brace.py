"""The guessing game: brace beats charge, missiles punish a brace, a charge catches shooters."""

import pytest
from support.battle_cases import BEST, WORST, Case, card, go, squad

from tigertally.core.battle.formulas.modifiers import melee_modifiers
from tigertally.core.battle.protocol.events import Clash, Disordered, Played
from tigertally.core.files.rules.loading import load_rules
from tigertally.core.rules.throws import value_of

CHARGE = card("charge", at="v")


def test_a_charge_costs_breath_and_hits_twice_as_hard_in_its_first_round():
    case = Case("a..v").lay(a=CHARGE)
    clash = case.last(Clash, "a")
    assert (clash.charge, clash.roll.value, clash.hits) == ("landed", 1 + 2, 2 * (3 + 2))
    assert (case["a"].breath, case["v"].morale) == (40 - 10, 80 - 10 - 6)
    assert case.lay().last(Clash).outcome == "even"


def test_card_troop_and_formation_each_give_a_charge_its_own_bonus():
    case = Case("a..v", "troops.men.shock=1", a=squad(formation="wedge")).lay(a=CHARGE)
    named = dict(case.last(Clash, "a").roll.modifiers)
    assert (named["charge"], named["charging:men"], named["charging:wedge"]) == (2, 1, 1)


def test_no_shipped_bonus_passes_two():
    rules = load_rules()
    bonuses = [each.bonus for each in rules.cards.values()]
    bonuses += [getattr(each.lead, "shock", 0) for each in rules.cards.values()]
    bonuses += [skill.talent for skill in rules.skills.values()]
    bonuses += [rules.bout.edge, rules.melee.under_way]
    for each in rules.cards.values():
        bonuses += [getattr(each.lead, "bonus", 0), *each.favours.values()]
    for stance in rules.stances.values():
        bonuses += [stance.attack, -stance.defence, stance.against_charge, stance.exposed]
    assert max(bonuses) == 2


def test_a_failed_charge_is_only_a_march():
    case = Case("a..v").force("a", card=WORST).lay(a=CHARGE)
    assert case.at("a") == "B1"
    assert case.lay().last(Clash).outcome == "even"


def test_a_brace_takes_the_shock_out_of_a_charge_and_throws_it_back():
    case = Case("a..v").force("v", card=BEST).lay(a=CHARGE, v="brace")
    clash = case.last(Clash, "v")
    assert (clash.charge, clash.roll.value, clash.foe_roll.value) == ("repulsed", 1 + 3, 1)
    assert case["a"].morale == 80 - 2 * (4 + 2) - 6


def test_a_brace_that_comes_after_the_charge_is_wasted():
    case = Case("a..v").force("a", card=BEST).lay(a=CHARGE, v="brace")
    assert (case.last(Played, "v").wasted, case.last(Clash).charge) == ("engaged", "landed")


def test_a_brace_does_nothing_for_the_flank():
    case = Case("a..v", v=squad(facing="north")).lay(v="brace").lay(a=CHARGE)
    assert (case.last(Clash).charge, case.last(Clash).foe_roll.value) == ("landed", 1)


@pytest.mark.parametrize("facing", ["west", "north", "east"])
def test_a_braced_square_receives_a_charge_from_any_side(facing):
    case = Case("a.v", v=squad(formation="square", facing=facing)).lay(v="brace")
    charged = melee_modifiers(case.rules, case.see("v"), case.see("a"), foe_shock=2)
    assert value_of(charged) == case.melee_value("v", "a") + 3


def test_a_braced_squad_is_a_better_mark():
    case = Case("a...v", a=squad(missile="bow"))
    before = case.value("a", "shoot", "v")
    assert case.lay(v="brace").value("a", "shoot", "v") == before + 2


def test_a_charge_catches_archers_before_they_loose():
    case = Case("a..v", v=squad(missile="bow")).lay(v=card("shoot", at="a"), a=CHARGE).lay()
    assert case.last(Played, "v").wasted == "engaged"
    assert case["a"].morale == 80


def test_spent_men_cannot_charge():
    assert Case("a..v").set_breath("a", 0).lay(a=CHARGE).at("a") == "A1"


def test_giving_way_keeps_the_facing_and_loses_ground_instead_of_morale():
    case = Case("a.v...").lay(v=card("give-way", "D1"))
    assert (case.at("v"), case["v"].facing) == ("D1", "west")
    case.lay(a=card("march", "D1")).force("a", melee=(4, 3)).lay(a=card("march", "D1"))
    assert (case.at("v"), case["v"].morale) == ("E1", 80 - (2 + 2) // 2)


def test_a_feigned_flight_looks_like_a_rout_to_the_enemy():
    case = Case("@..a...v..", difficulty="mortal").lay(v=card("feign", "J1"))
    case.run(1)
    assert case.view().unit(case.ids["v"]).role == "stragglers"
    assert case["v"].role == "squad"


def test_a_failed_feint_is_real_disorder():
    case = Case("..a").force("a", card=WORST).lay(a=card("feign", "A1"))
    assert (case.at("a"), len(case.all(Disordered))) == ("C1", 1)


@pytest.mark.parametrize(("chases", "drawn"), [(100, True), (0, False)])
def test_a_feint_draws_out_the_rash(chases, drawn):
    case = Case("a....v....", f"tempers.rash.chases={chases}", a=squad(temper="rash"))
    case.lay(v=card("feign", "J1")).run(2)
    assert (case.at("a") != "A1") == drawn


def test_a_feint_must_be_ordered_before_contact():
    case = Case("..av").run(1).order("a", go("A1"), gait="feign").run(5)
    assert (case.at("a"), case.all(Played, "a")) == ("C1", [])


def test_the_loser_of_a_charge_must_hold_out_or_fall_into_disorder():
    steady = Case("a..v").force("v", charged=BEST).lay(a=CHARGE)
    shaken = Case("a..v").force("v", charged=WORST).lay(a=CHARGE)
    assert (len(steady.all(Disordered)), len(shaken.all(Disordered, "v"))) == (0, 1)
