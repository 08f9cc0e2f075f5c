"""Objectives, and the ways in which a battle ends."""

import pytest
from support.battle_cases import WORST, Case, card, figure, officer, squad

from tigertally.core.battle.protocol.events import Gone
from tigertally.core.battle.protocol.orders import Concede, Withdraw
from tigertally.core.battle.protocol.sightings import Verdict

HALF = "morale.army_breaks=50"


def hill(**keys):
    return [{"name": "the hill", "at": "B1", "turns": 2} | keys]


def test_holding_an_objective_alone_for_its_turns_wins():
    case = Case("a", objectives=hill())
    assert case.repeat(9).world.verdict is None
    assert case.lay().world.verdict == Verdict("red", "objective", (1, 0))
    assert case.world.over


def test_a_contested_objective_counts_for_nobody():
    assert Case("a.v", objectives=hill()).repeat(15).world.verdict is None


def test_leaving_an_objective_starts_the_count_again():
    case = Case("..a", objectives=hill()).repeat(5).lay(a=card("march", "D1"))
    assert case.lay(a=card("march", "C1")).repeat(3).world.verdict is None


def test_an_objective_may_be_one_sides_only():
    assert Case("a", objectives=hill(side="blue")).repeat(15).world.verdict is None


@pytest.mark.parametrize(("keys", "winner"), [({}, None), ({"on_time": "blue"}, "blue")])
def test_the_time_limit(keys, winner):
    case = Case("a", turns=2, **keys)
    assert not case.repeat(9).world.over
    assert case.lay().world.verdict == Verdict(winner, "time")


def test_an_army_breaks_at_half_and_every_squad_goes_with_it():
    assert Case("a........b", HALF, a=squad(men=19)).rout("a").world.verdict is None
    case = Case("a........b", HALF).rout("a")
    assert (case.world.verdict, case["b"].role) == (Verdict("blue", "broken"), "stragglers")


def test_a_beaten_army_cannot_rally_and_is_pursued_for_three_turns():
    case = Case("a.@......b", HALF).rout("a").lay(**{"@": "rally"})
    assert case["a"].role == "stragglers"
    assert not case.repeat(17).world.over
    assert case.lay().world.over


def test_pickets_are_still_with_their_army():
    case = Case("a", HALF).repeat(3, a="detach")
    assert (len(case["a"].men), case.world.verdict) == (5, None)


def test_two_armies_that_break_together_draw():
    case = Case("av")
    case["v"].morale, case["v"].rattled = 0, True
    assert case.force("v", nerve=WORST).rout("a").world.verdict == Verdict(None, "broken")


def test_an_army_that_marches_off_loses():
    case = Case("..a").order("a", Withdraw()).run(4)
    assert (case.world.verdict, case.tally("red").left) == (Verdict("blue", "withdrawn"), 20)


def test_conceding():
    case = Case("a")
    case.game.give({"red": [Concede()]})
    assert (case.world.verdict, case.world.over) == (Verdict("blue", "surrender"), True)


def test_an_army_breaks_when_its_commander_is_caught_with_no_life_to_spare():
    case = Case("@v......a").force("@", escape=99).repeat(2)
    assert (case.pools("@")[0], case.world.verdict) == (3 - 2, None)
    case.lay()
    assert (case.all(Gone, "@") != [], case.world.verdict) == (True, Verdict("blue", "broken"))


def test_a_commander_is_safe_among_his_own_men():
    assert "@" in Case("a@v").force("@", escape=99).lay()


def test_a_subordinates_fall_shakes_only_his_own_squads():
    case = Case("av......b.c", a=officer(), b=squad(under="a")).force("a", escape=99).repeat(3)
    assert (case["b"].morale, case["c"].morale, case.world.verdict) == (80 - 15, 80, None)


def test_a_skirmish_ends_with_a_sides_last_man():
    case = Case("av", a=figure(), v=figure()).lay(a=card("strike", at="v"))
    assert (case.world.verdict, case.world.over) == (Verdict("red", "broken"), True)


def test_the_beacon_on_an_objective_is_seen_by_a_commander_who_cannot_see_the_place():
    case = Case("a" + "." * 10 + "T&\n" + "." * 11 + "TT", difficulty="mortal", objectives=hill())
    view = case.run(1).view("blue")
    assert case.ids["a"] not in view.staff.knows.contacts
    assert view.staff.controls[0].holder == "red"
