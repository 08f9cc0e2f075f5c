"""With full knowledge, what the preview says is what the referee does."""

from fractions import Fraction

import pytest
from support.battle_cases import WORST, Case, card, figure, go, squad

from tigertally.core.battle.formulas.hand import hand_of
from tigertally.core.battle.game.state import decode, encode
from tigertally.core.battle.protocol.cards import Spend
from tigertally.core.battle.protocol.events import Clash, Played
from tigertally.core.battle.view import forecast
from tigertally.core.rules.odds import THROWS

BOWS = squad(missile="bow", experience=60)
FENCER = figure({"body": 1, "precision": 1}, talents={"strike": 1})


def outcomes(case, throws, play):
    """Each throw, played from the same state."""
    saved = encode(case.state)
    for throw in throws:
        case.world, case.events = decode(saved).world, []
        yield play(throw)


@pytest.mark.parametrize("setting", ["zero_succeeds=false", "zero_succeeds=true", "criticals=true"])
@pytest.mark.parametrize(
    ("picture", "name", "precision", "position"),
    [
        ("a..v", "brace", 0, {"a": squad(armour="heavy", experience=0)}),
        ("a..v", "charge", 0, {"a": squad(troop="horse")}),
        ("a......v", "shoot", 0, {"a": BOWS, "v": squad(on="T", armour="light"), "height": "2"}),
        ("a..v", "snap", 0, {"a": BOWS, "v": squad(facing="north"), "night": 1}),
        ("wav", "strike", 1, {"a": FENCER, "v": figure({"resistance": 1}), "w": figure()}),
        ("av", "daunt", 0, {"a": FENCER, "v": figure(armour="heavy")}),
    ],
)
def test_a_cards_odds_are_its_outcomes_over_all_throws(setting, picture, name, precision, position):
    case = Case(picture, f"dice.{setting}", **position)
    view, spend = case.view(), Spend(precision=precision)
    odds = forecast.card_odds(view, view.unit(case.ids["a"]), name, view.unit(case.ids["v"]), spend)

    def play(throw):
        case.force("a", card=throw).lay(a=card(name, at="v", precision=precision))
        case.repeat(2 * (name == "shoot"))
        return case.last(Played, "a").roll

    rolls = list(outcomes(case, THROWS, play))
    assert Fraction(sum(roll.success for roll in rolls), 36) == odds.chance
    assert {roll.modifiers for roll in rolls} == {odds.modifiers}


def test_a_rallys_odds_are_its_outcomes():
    case = Case("a.b...v", "difficulty.god.bias=0", b=squad(level=2)).rout("a").repeat(4)
    view = case.view()
    odds = forecast.card_odds(view, view.unit(case.ids["b"]), "rally")

    def play(throw):
        return case.force("b", card=throw).lay(b="rally")["a"].role == "squad"

    assert Fraction(sum(outcomes(case, THROWS, play)), 36) == odds.chance


@pytest.mark.parametrize("picture", ["av", "a..v"])
def test_a_melees_odds_are_its_outcomes_over_all_throws(picture):
    units = {"a": squad(men=8, experience=60), "v": squad(men=8, formation="column", on="=")}
    case = Case(picture, **units).force("a", melee=WORST).force("v", melee=WORST).lay()
    view = case.view()
    expected = forecast.matchup(view, view.unit(case.ids["a"]), view.unit(case.ids["v"]))
    case.repeat(2, a=card("march", at="v"))

    def play(throw):
        clash = case.force("a", melee=throw).force("v", melee=throw).lay().last(Clash)
        return {clash.who.side: clash.roll, clash.foe.side: clash.foe_roll}

    rolls = list(outcomes(case, THROWS, play))
    assert (rolls[0]["red"].modifiers, rolls[0]["blue"].modifiers) == expected[:2]
    pairs = [(one["red"], other["blue"]) for one in rolls for other in rolls]
    wins = sum(mine.success and mine.margin > theirs.margin for mine, theirs in pairs)
    losses = sum(theirs.success and theirs.margin > mine.margin for mine, theirs in pairs)
    assert (Fraction(wins, 1296), Fraction(losses, 1296)) == expected.odds[:2]


def test_a_marchs_time_is_as_previewed():
    case = Case("a.TT=..\n~~~~~~~")
    order = case.command("a", go("G1")).order
    rounds = forecast.march(case.view(), case.see("a"), order).rounds
    assert case.order("a", order.task).run(rounds - 1).at("a") != "G1"
    assert case.run(1).at("a") == "G1"


def test_previews_change_nothing():
    case = Case("@....a.T...v", difficulty="mortal", a=BOWS, height="9").order("a", go("F4")).run(1)
    view, before = case.view(), encode(case.state)
    me, enemy = view.unit(case.ids["a"]), view.unit(case.ids["v"])
    for name in hand_of(case.rules, me):
        forecast.card_odds(view, me, name, enemy)
    forecast.matchup(view, me, enemy)
    forecast.march(view, me, case.command("a", go("L5")).order)
    forecast.delivery(view, case.command("a", go("L5")))
    forecast.journey_of(view, view.staff.ledger[0])
    view.refusal(case.command("a", go("L5")))
    assert encode(case.state) == before
