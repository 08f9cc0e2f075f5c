"""Cards are paid for and rolled together, then resolved by falling margin."""

import pytest
from support.battle_cases import BEST, WORST, Case, card, figure, squad

from tigertally.core.battle.protocol.events import Clash, Played

TOUGH = {"body": 1, "heart": 1}  # life 3, attack +2
FIGHT = {"a": card("strike", at="v"), "v": card("strike", at="a")}


def duel(*settings, a=TOUGH):
    return Case("av", *settings, a=figure(a), v=figure(TOUGH))


def lives(case):
    return case.pools("a")[0], case.pools("v")[0]


def test_successes_come_by_falling_margin_then_failures_by_falling_total():
    case = Case("a.b.c.d")
    case.force("a", card=WORST).force("b", card=(4, 3)).force("c", card=(1, 3))
    case.force("d", card=BEST).lay(a="brace", b="brace", c="brace", d="brace")
    assert case.ladder() == "dbca"
    assert [case[name].stance for name in "abcd"] == [None, "braced", None, "braced"]


def test_a_routine_card_happens_whatever_its_margin():
    assert Case("a..").force("a", card=WORST).lay(a=card("march", "C1")).at("a") == "B1"


def test_the_higher_margin_takes_a_contested_cell():
    case = Case("a.b").force("b", card=BEST).lay(a=card("march", "B1"), b=card("march", "B1"))
    assert (case.at("a"), case.at("b")) == ("A1", "B1")


def test_a_tied_cell_goes_to_a_die_and_not_to_a_side():
    takers = []
    for seed in range(40):
        case = Case("a.v", a=figure(), v=figure(), seed=seed)
        case.lay(a=card("step", "B1"), v=card("step", "B1"))
        takers += [name for name in "av" if case.at(name) == "B1"]
    assert len(takers) == 40
    assert 10 <= takers.count("a") <= 30


def test_a_card_that_has_become_impossible_is_wasted_but_paid_for():
    case = Case("av..", a=figure({"power": 1}), v=figure()).force("v", card=BEST)
    case.lay(a=card("strike", at="v", power=1), v=card("step", "D1"))
    assert case.last(Played, "a").wasted == "out-of-reach"
    assert (case.pools("a"), case.pools("v")) == ((1, 1), (1, 2))


def test_all_cards_are_rolled_before_any_takes_effect():
    case = Case("av", a=figure(cards=["sand"]), v=figure()).force("a", card=BEST)
    case.lay(a=card("sand", at="v"), v=card("strike", at="a"))
    assert case.last(Played, "v").roll.value == 1
    assert "a" not in case


def test_speed_separates_equal_margins():
    case = duel(a=TOUGH | {"speed": 1}).lay(**FIGHT | {"a": card("strike", at="v", speed=1)})
    assert lives(case) == (3, 2)


def test_speed_does_not_beat_a_higher_margin():
    case = duel(a=TOUGH | {"speed": 1}).force("v", card=(4, 3))
    assert lives(case.lay(**FIGHT | {"a": card("strike", at="v", speed=1)})) == (2, 3)


@pytest.mark.parametrize(
    ("ties", "left"), [("mixed", (3, 3)), ("cancel", (3, 3)), ("both", (2, 2)), ("die", (3, 2))]
)
def test_the_treatments_of_tied_blows(ties, left):
    case = duel(f"dice.ties={ties}").force("a", card=(5, 4)).force("v", card=(2, 1))
    assert lives(case.lay(**FIGHT)) == left


@pytest.mark.parametrize(
    ("ties", "morale"),
    [("mixed", (80, 80)), ("cancel", (80, 80)), ("both", (76, 76)), ("die", (76, 80))],
)
def test_the_treatments_of_a_tied_melee(ties, morale):
    case = Case("av", f"dice.ties={ties}").force("a", melee=(2, 1)).force("v", melee=(5, 4)).lay()
    assert (case["a"].morale, case["v"].morale) == morale


def test_the_swifter_troop_wins_a_tied_melee():
    swift = squad(troop="swords", formation="line", weapon="stick", armour="none")
    case = Case("av", "troops.swords.profile={speed=1}", a=swift, v=squad(formation="line"))
    case.force("a", melee=BEST).force("v", melee=BEST).lay()
    clash = case.last(Clash)
    assert clash.roll.margin == clash.foe_roll.margin
    assert (clash.outcome, clash.who.side) == ("won", "red")


def test_independent_tied_cards_both_apply():
    case = Case("a.b").lay(a="brace", b="brace")
    assert case["a"].stance == case["b"].stance == "braced"


def test_under_the_cancelling_rule_nobody_takes_a_contested_cell():
    case = Case("a.b", "dice.ties=cancel").lay(a=card("march", "B1"), b=card("march", "B1"))
    assert (case.at("a"), case.at("b")) == ("A1", "C1")


def test_the_fallen_lose_their_pending_card():
    case = Case("avb", a=figure(), v=figure(), b=figure()).force("a", card=BEST)
    case.lay(a=card("strike", at="v"), v=card("strike", at="b"))
    assert case.last(Played, "v").wasted == "fallen"
    assert ("v" in case, "b" in case) == (False, True)


def test_a_man_who_falls_in_an_exact_tie_still_strikes():
    case = Case("avb", a=figure(), v=figure(), b=figure()).force("v", card=(4, 3))
    case.lay(a=card("strike", at="v"), v=card("strike", at="b"))
    assert ("v" in case, "b" in case) == (False, False)


def test_a_turn_is_five_rounds_but_one_among_single_figures():
    assert Case("a").run(4).game.turn == 1
    assert Case("a").run(5).game.turn == 2
    assert Case("a..v", a=figure(), v=figure()).run(1).game.turn == 2
