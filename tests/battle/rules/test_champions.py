"""Single figures between the armies."""

from support.battle_cases import Case, card, figure

from tigertally.core.battle.formulas.bar_messages import why_target_barred
from tigertally.core.battle.protocol.events import DuelWon, Gone

CHAMPIONS = {"a": figure(), "v": figure()}


def test_a_duel_moves_the_morale_of_all_who_see_it():
    case = Case("b....av....w.T.x", **CHAMPIONS).lay(a=card("strike", at="v"))
    assert [case[name].morale for name in "bwx"] == [80 + 10, 80 - 10, 80]
    assert (case.last(DuelWon).who.id, case["a"].leader.experience) == (case.ids["a"], 10)
    assert case.world.verdict is None


def test_a_wound_that_does_not_kill_moves_nobody():
    case = Case("b....av....w", a=figure(), v=figure({"body": 1})).lay(a=card("strike", at="v"))
    assert (case["b"].morale, case["w"].morale) == (80, 80)


def test_one_man_cannot_fight_a_squad():
    case = Case("b....aw", a=figure())
    assert "cannot fight a squad" in str(
        why_target_barred(case.rules, "strike", case.see("a"), case.see("w"))
    )


def test_a_champion_beside_an_enemy_squad_may_be_taken():
    case = Case("b....aw", a=figure()).force("a", escape=99, quarter=0).lay()
    assert (case.last(Gone, "a").fate, case.tally("red").captured) == ("captured", 1)
