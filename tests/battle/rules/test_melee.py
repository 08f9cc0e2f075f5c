"""One opposed test a pair; margin and frontage set the hits, which cost breath and morale."""

import pytest
from support.battle_cases import BEST, WORST, Case, blow, card, squad

from tigertally.core.battle.protocol.events import Clash, Played, Pushed

PUSH = "melee.push_margin=6"


def beaten(picture="av", *settings, hit=None, **units):
    """a wins by 6, which is eight hits from a full front rank."""
    case = Case(picture, *settings, **units).force("a", melee=BEST)
    return case.force("v", melee=WORST, hit=hit).lay()


def test_only_the_higher_margin_hits_and_hits_cost_breath_and_morale():
    case = Case("av").force("a", melee=(5, 2)).force("v", melee=(4, 2)).lay()
    assert (case.last(Clash).hits, case.last(Clash).dead) == (4 + 2, 0)
    assert (case["v"].breath, case["v"].morale) == (40 - 6, 80 - 6)
    assert (case["a"].breath, case["a"].morale) == (40, 80)


def test_when_both_fail_nobody_is_hit():
    case = Case("av").force("a", melee=(2, 3)).force("v", melee=WORST).lay()
    assert case["a"].breath == case["v"].breath == 40


@pytest.mark.parametrize(("men", "hits"), [(10, 4), (20, 8), (30, 8)])
def test_only_the_front_rank_fights_and_half_the_men_have_half_of_one(men, hits):
    assert beaten(a=squad(men=men)).last(Clash).hits == hits


def test_the_rear_ranks_are_not_hit_and_step_up_to_relieve_the_front():
    case = beaten("av", "melee.hit_scale=20")
    assert sorted(man.breath for man in case["v"].men[1:]) == [0] * 9 + [2] * 10
    assert [man.breath for man in case["v"].men[:10]] == [2] * 10


def test_the_rear_ranks_regain_breath_while_the_front_spends_it():
    assert Case("av", "breath.melee=50").lay()["a"].breath == 40 - 5
    case = Case("av", "breath.rear_rest=100").set_breath("a", 1).lay()
    assert [man.breath for man in case["a"].men[:10]] == [1] * 10
    assert case["a"].breath == 20 + 5


def test_strength_sets_the_weight_of_the_blows():
    assert beaten("av", "troops.men.strength=3").last(Clash).hits == 8 * 3 // 5


@pytest.mark.parametrize(("agility", "weapon", "blows"), [(2, 9, 2), (9, 2, 2), (9, 9, 3)])
def test_blows_are_capped_by_agility_weapon_and_breath(agility, weapon, blows):
    case = beaten("av", f"troops.men.agility={agility}", f"weapons.stick.blows={weapon}")
    assert case.last(Clash).hits == 8 * blows


@pytest.mark.parametrize(("facing", "lost"), [("west", 8), ("north", 16), ("east", 24)])
def test_blows_from_flank_and_rear_cost_more_morale(facing, lost):
    assert beaten(v=squad(facing=facing))["v"].morale == 80 - lost


def test_a_blow_that_a_fresh_front_shrugs_off_kills_the_flanked_and_the_spent():
    middling = blow(wound=5)
    assert beaten(hit=middling).last(Clash).dead == 0
    assert beaten(hit=middling, v=squad(facing="north")).last(Clash).dead == 8
    case = Case("av").set_breath("v", 0).force("a", melee=BEST).force("v", hit=middling).lay()
    assert (case.last(Clash).dead, case.tally("blue").dead) == (8, 8)
    # Each death is 3 to a squad of twenty, and more to the fewer who are left.
    assert case["v"].morale == 80 - 8 - sum(3 * 20 // left for left in range(12, 20))


@pytest.mark.parametrize(("die", "dead"), [(19, 0), (20, 7)])
def test_a_mans_own_armour_may_stop_a_wound(die, dead):
    hit = blow(wound=0, save=die)
    case = beaten("av", "armour.light.saves=20", hit=hit, v=squad(armour="light"))
    assert case.last(Clash).dead == dead


@pytest.mark.parametrize(("picture", "penalty"), [("av", 0), ("wav", -1), (".x.\nwav", -2)])
def test_being_outnumbered(picture, penalty):
    assert Case(picture).lay().melee_value("a", "v") == 1 + penalty


def test_each_pair_makes_its_own_test():
    assert len(Case(".x.\nwav").lay().all(Clash)) == 3


@pytest.mark.parametrize(
    ("position", "mine", "theirs"),
    [
        ({"height": "10"}, 1, 0),
        ({"a": squad(on="=")}, -1, 0),
        ({"a": squad(on="T")}, 0, -1),
        ({"a": squad(on="#")}, 1, -2),  # a wall is higher ground as well as cover
        ({"a": squad(experience=0), "v": squad(experience=60)}, -1, 1),
        ({"v": squad(men=10)}, 1, 0),
    ],
)
def test_height_ground_training_and_numbers(position, mine, theirs):
    case = Case("av", **position)
    assert (case.melee_value("a", "v"), case.melee_value("v", "a")) == (1 + mine, 1 + theirs)


@pytest.mark.parametrize(("breath", "penalty"), [(5, 0), (4, -1), (1, -2)])
def test_winded_and_spent_men_fight_worse(breath, penalty):
    case = Case("av", "profiles.breath_base=10").set_breath("a", breath)
    assert case.melee_value("a", "v") == 1 + penalty


def test_a_clear_loser_is_pushed_back_keeping_its_facing():
    case = beaten("av.", PUSH)
    assert (case.at("a"), case.at("v"), case["v"].facing) == ("A1", "C1", "west")
    assert not beaten("av.", "melee.push_margin=7").all(Pushed)


@pytest.mark.parametrize("picture", ["av~", "avw"])
def test_nobody_is_pushed_into_water_or_friends(picture):
    assert beaten(picture, PUSH).at("v") == "B1"


def test_a_squad_in_melee_lays_no_card():
    case = Case(".av").lay().lay(a=card("march", "A1"))
    assert (case.at("a"), case.all(Played)) == ("B1", [])


@pytest.mark.parametrize(("strength", "regained"), [(5, 10), (8, 16)])
def test_rest_restores_breath_by_strength(strength, regained):
    case = Case("a", f"troops.men.strength={strength}").set_breath("a", 0)
    assert case.lay(a="rest")["a"].breath == regained
