"""Pace, ground, passage and stacking."""

import pytest
from support.battle_cases import BEST, WORST, Case, card, faults, squad

from tigertally.core.battle.protocol.events import Engaged, Straggled
from tigertally.core.battle.world.roster import split_off


def rounds_to(case, goal):
    for round in range(1, 13):
        if case.lay(a=card("march", goal)).at("a") == goal:
            return round
    return None


def strew(case, men, cell):
    """Pickets of b's, put down in a cell."""
    band = split_off(case.rules, case["b"], men, "detached", 0)
    band.cell = cell
    case.world.units[band.id] = band
    return band


@pytest.mark.parametrize(
    ("picture", "rounds"), [("a..", 2), ("aTT", 4), ("a=.", 3), ("a#.", 7), ("a~.", None)]
)
def test_ground_sets_the_time_of_a_march(picture, rounds):
    assert rounds_to(Case(picture), "C1") == rounds


def test_a_diagonal_is_longer():
    assert rounds_to(Case("a"), "F6") == 7


def test_climbing_is_slow_and_going_down_is_not():
    assert rounds_to(Case("a.", height="05"), "B1") == 2
    assert rounds_to(Case("a.", height="50"), "B1") == 1


def test_winded_and_laden_men_are_slower():
    assert rounds_to(Case("a").set_breath("a", 0), "I1") == 10
    assert rounds_to(Case("a", a=squad(armour="heavy")), "J1") == 10


def test_time_spent_at_a_wall_is_not_saved_up_for_a_dash():
    case = Case("a#").repeat(5, a=card("march", "B1")).lay(a=card("march", "A9"))
    assert case.at("a") == "A2"


def test_a_march_stops_on_contact_and_that_is_the_attack():
    case = Case("a..v..", "troops.men.pace=50").lay(a=card("march", "F1"))
    assert case.at("a") == "C1"
    assert len(case.all(Engaged)) == 2


@pytest.mark.parametrize(("resident", "rounds"), [(5, 2 + 1), (6, 2 + 2), (15, 2 + 2), (16, None)])
def test_passage_takes_a_round_for_each_ten_men_up_to_twenty(resident, rounds):
    assert rounds_to(Case("ab.", a=squad(men=5), b=squad(men=resident)), "C1") == rounds


def test_squads_never_stop_on_one_cell():
    assert rounds_to(Case("ab", a=squad(men=2), b=squad(men=2)), "B1") is None


def test_a_full_squad_crosses_empty_ground():
    assert rounds_to(Case("a..", a=squad(men=30)), "C1") == 2


@pytest.mark.parametrize(("stragglers", "rounds"), [(2, 4), (3, None)])
def test_stragglers_count_towards_passage(stragglers, rounds):
    case = Case("ac.b", a=squad(men=9), c=squad(men=9))
    strew(case, stragglers, (1, 0))
    assert rounds_to(case, "C1") == rounds


@pytest.mark.parametrize(("men", "goal", "ends"), [(20, "B1", 1), (21, "B1", 0), (21, "C1", 0)])
def test_a_straggler_may_enter_a_cell_of_twenty_but_no_more(men, goal, ends):
    case = Case(".a.b", a=squad(men=men))
    man = strew(case, 1, (0, 0))
    case.play({man.id: card("run", goal)})
    assert man.cell == (ends, 0)


@pytest.mark.parametrize(("there", "goal", "ends"), [(5, "B1", 1), (6, "B1", 0), (6, "C1", 2)])
def test_the_sixth_straggler_may_stop_and_the_seventh_only_cross(there, goal, ends):
    case = Case("....b")
    strew(case, there, (1, 0))
    man = strew(case, 1, (0, 0))
    case.play({man.id: card("run", goal)})
    assert man.cell == (ends, 0)


@pytest.mark.parametrize(("dice", "men"), [(BEST, 20), (WORST, 19)])
def test_a_forced_march_is_faster_costs_breath_and_may_drop_a_man(dice, men):
    case = Case("a", "cards.hurry.success.1.pace=150", "cards.hurry.failure.1.pace=150")
    case.force("a", card=dice).lay(a=card("hurry", "J1")).lay()
    assert (case.at("a"), len(case["a"].men)) == ("D1", men)
    assert case["a"].breath + sum(band.breath for band in case.units("stragglers")) == 40 - 5
    assert [event.cause for event in case.all(Straggled)] == ["lagging"] * (20 - men)


def test_a_squad_has_thirty_men_at_most():
    assert "at most 30" in faults("a", a=squad(men=31))
    assert not faults("a", a=squad(men=30))


def test_two_squads_cannot_start_on_a_cell():
    both = [squad(name=name, at="A1")[1] for name in "ab"]
    assert "two squads on A1" in faults("a", red={"squads": both})
