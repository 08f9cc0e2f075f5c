"""Wait counts: agility, an action's own time, load and tools."""

import pytest
from support.battle_cases import WORST, Case, card, faults, squad

from tigertally.core.battle.protocol.events import Clash, Played


def gap(case, **cards):
    first, second, *_ = case.repeat(12, **cards).all(Played)
    return second.round - first.round


@pytest.mark.parametrize(
    ("agility", "wait"), [*enumerate([10, 5, 3, 2, 2, 1, 1, 1, 1, 1], 1), (11, 1), (25, 1)]
)
def test_a_leader_waits_ten_over_his_agility(agility, wait):
    assert gap(Case("a", a=squad(agility=agility)), a="brace") == wait


@pytest.mark.parametrize(("agility", "wait"), [(5, 3), (2, 5)])
def test_the_longer_of_his_own_wait_and_the_action_counts(agility, wait):
    assert gap(Case("a", a=squad(agility=agility)), a="rest") == wait


def test_load_beyond_the_mens_strength_lengthens_an_action():
    # Heavy armour is 18 kg: strength 5 carries 15 freely, and strength 6 all of it.
    assert gap(Case("a", a=squad(armour="heavy")), a="rest") == 3 + 1
    assert gap(Case("a", "troops.men.strength=6", a=squad(armour="heavy")), a="rest") == 3


def test_the_weak_cannot_be_given_heavy_armour():
    # With 18 kg of armour, against the 15 + 2 x 8 that strength 5 can bear.
    clad = squad(armour="heavy")
    assert "too much for strength 5" in faults("a", "weapons.stick.weight=14", a=clad)
    assert not faults("a", "weapons.stick.weight=13", a=clad)


@pytest.mark.parametrize("agility", [1, 3, 10])
def test_agility_does_not_change_how_fast_a_squad_walks(agility):
    case = Case("a.........", a=squad(agility=agility))
    steps = [case.lay(a=card("march", "J1")).at("a") for _ in range(5)]
    assert steps == ["B1", "C1", "D1", "E1", "F1"]


def test_a_stance_lasts_until_the_next_card():
    case = Case("a.").lay(a="brace").repeat(6)
    assert case["a"].stance == "braced"
    assert case.lay(a=card("march", "B1"))["a"].stance is None


def test_engaged_squads_fight_every_round_whatever_their_wait():
    case = Case("a.v", a=squad(agility=1)).lay(a=card("march", "C1")).repeat(3)
    assert [clash.round for clash in case.all(Clash)] == [0, 1, 2, 3]


def test_disorder_interrupts_the_work_in_hand():
    case = Case("ba.", a=squad(men=30)).rout("b").force("a", trampled=WORST)
    case.lay(a=card("form", formation="square"), b=card("run", "C1")).repeat(2)
    assert case.last(Played, "a").wasted == "interrupted"
    assert case["a"].formation == "crowd"
