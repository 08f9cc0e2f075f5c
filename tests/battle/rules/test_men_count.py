"""Men count, not squads; and each man counts with his own weapon and his own agility."""

import pytest
from support.battle_cases import BEST, WORST, Case, card, squad

from tigertally.core.battle.formulas.blows import blows_of
from tigertally.core.battle.protocol.events import Clash, Disordered
from tigertally.core.files.rules.loading import load_rules


def won_by_six(picture, *settings, winners="a", **units):
    case = Case(picture, *settings, **units)
    for name in winners:
        case.force(name, melee=BEST)
    return case.force("v", melee=WORST).lay()


def test_two_halves_deal_what_the_whole_squad_does():
    whole = won_by_six("av", v=squad(formation="crowd"))
    halves = won_by_six(
        "a.\n.v\nb.", "melee.numbers=900", winners="ab", a=squad(men=10), b=squad(men=10)
    )
    assert whole["v"].morale == halves["v"].morale == 80 - 8


def test_two_halves_lose_as_much_morale_as_the_whole_squad_does():
    case = won_by_six(".v\na.\n.w", "melee.numbers=900", v=squad(men=10), w=squad(men=10))
    assert [each.hits for each in case.all(Clash)] == [4, 4]
    assert case["v"].morale == case["w"].morale == 80 - 8


@pytest.mark.parametrize(("men", "value"), [(10, 1 + 1), (20, 1 - 1)])
def test_a_squad_is_outnumbered_by_men_and_not_by_squads(men, value):
    """Two halves do not outnumber it, and it has twice the depth of each."""
    case = Case(".v\na.\n.w", v=squad(men=men), w=squad(men=men)).lay()
    assert case.melee_value("a", "v") == value


@pytest.mark.parametrize(("men", "lost", "upset"), [(20, 6, True), (10, 3, False)])
def test_a_small_squads_charge_is_a_small_shock(men, lost, upset):
    case = Case("a.v", "morale.hits=[0,0,0]", a=squad(men=men)).force("a", melee=BEST)
    case.force("v", charged=WORST).lay(a=card("charge", at="v"))
    assert (case["v"].morale, bool(case.all(Disordered))) == (80 - lost, upset)


@pytest.mark.parametrize(("men", "lost"), [(20, 8), (10, 4)])
def test_a_small_squads_rout_is_a_small_shock(men, lost):
    assert Case("b\n.\n.\na....v", a=squad(men=men)).rout("a")["b"].morale == 80 - lost


def test_each_man_of_the_front_rank_strikes_with_his_own_weapon():
    heavy = 'weapons.club={title="club", damage=2, weight=0, blows=1, force=200}'
    case = won_by_six("av", heavy, a=squad(issue=[{"men": 5, "weapon": "club"}]))
    assert case.last(Clash).hits == 8 * (5 * 2 + 5) // 10


@pytest.mark.parametrize(("pikes", "bonus"), [(4, 0), (9, 1), (16, 2)])
def test_mixed_weapons_count_in_the_test_by_their_shares(pikes, bonus):
    pike = 'weapons.pike={title="pike", damage=2, weight=0, attack=2}'
    case = Case("av", pike, a=squad(issue=[{"men": pikes, "weapon": "pike"}])).lay()
    assert case.melee_value("a", "v") == 1 + bonus


def test_an_agile_leader_strikes_more_often_than_his_men():
    settings = "weapons.stick.blows=25", "melee.breath_per_blow=10", "troops.men.agility=2"
    case = won_by_six("av", *settings, a=squad(agility=7))
    assert case.last(Clash).hits == 8 * (9 * 2 + 7) // 10


def test_by_the_shipped_numbers_agility_limits_fresh_men_and_breath_tired_ones():
    rules = load_rules()
    for troop in (each for each in rules.troops.values() if each.formations):
        assert blows_of(rules, troop.weapon, troop.agility, 100) == troop.agility
        assert blows_of(rules, troop.weapon, 10, 100) == 10
        assert blows_of(rules, troop.weapon, troop.agility, rules.breath.spent) < troop.agility


def test_in_a_skirmish_even_a_slow_figure_acts_in_every_turn():
    slow = "figures", {"troop": "men", "agility": 2}
    case = Case("a...v", a=slow, v=slow).lay(a=card("step", "B1")).lay(a=card("step", "C1"))
    assert case.at("a") == "C1"
