"""A difficulty is whose eyes you have, how your orders travel, and a little luck."""

from itertools import product

import pytest
from support.battle_cases import BEST, Case, go, scout, squad

from tigertally.core.battle.protocol.events import Clash, Spotted
from tigertally.core.rules.throws import throw

# The commander sees nothing beyond the woods; a sees v; nobody sees w.
FIELD = """
    @T........a.........v..T.
    TT.....................Tw
    .......................TT
"""
BIAS = [("god", 20), ("wizard", 10), ("mortal", 0), ("saint", -10)]


@pytest.mark.parametrize(
    ("difficulty", "known"), [("god", "vw"), ("wizard", "v"), ("mortal", ""), ("saint", "")]
)
def test_whose_eyes_the_commander_has(difficulty, known):
    case = Case(FIELD, difficulty=difficulty, w=squad(on="T"))
    seen = {each.id for each in case.view().enemies()}
    assert "".join(name for name in "vw" if case.ids[name] in seen) == known


@pytest.mark.parametrize(("difficulty", "explored"), [("god", 1), ("wizard", 1), ("mortal", 0)])
def test_the_map_must_be_explored(difficulty, explored):
    case = Case(FIELD, difficulty=difficulty, red={"knows_ground": False})
    assert bool(case.view().map.tile((15, 0))) == explored


@pytest.mark.parametrize(("difficulty", "delay"), [("god", 0), ("wizard", 1)])
def test_how_long_a_direct_order_takes(difficulty, delay):
    case = Case("@..........a", difficulty=difficulty).order("a", go("L12"))
    assert case.run(7)["a"].cell == (11, 7 - delay)


@pytest.mark.parametrize("difficulty", ["god", "wizard", "mortal", "saint"])
def test_the_enemy_is_mortal_except_against_a_saint_and_never_has_luck(difficulty):
    case = Case("a", difficulty=difficulty)
    enemy = case.view("blue").briefing.difficulty
    wizard = difficulty == "saint"
    assert (enemy.eyes, enemy.post) == (("army", "direct") if wizard else ("own", "couriers"))
    assert case.world.sides["blue"].bias == 0
    assert case.view().briefing.difficulty.assistant == (difficulty == "god")


@pytest.mark.parametrize(("difficulty", "bias"), BIAS)
def test_scouting_is_shifted_by_percentage_points(difficulty, bias):
    def found(die):
        case = Case("a....v...b", difficulty=difficulty, a=scout(), v=squad(on="T"))
        return bool(case.force("a", scouting=die).lay().all(Spotted))

    assert (found(39 + bias), found(40 + bias)) == (True, False)


@pytest.mark.parametrize(("difficulty", "bias"), BIAS)
def test_arrival_and_escape_are_shifted_and_clamped(difficulty, bias):
    case = Case("a..v", difficulty=difficulty)
    for kind in ("arrival", "escape"):
        odds = [case.field().odds(case["a"], kind, percent) for percent in (5, 50, 95)]
        assert odds == [max(0, 5 + bias), 50 + bias, min(100, 95 + bias)]
        assert case.field().odds(case["v"], kind, 50) == 50


@pytest.mark.parametrize(("difficulty", "bias"), BIAS)
def test_a_rally_is_shifted_by_exactly_its_points(difficulty, bias):
    # Fifteen throws in 36 succeed at value 0, and each has a hundred equal parts of fortune.
    case, won = Case("a", difficulty=difficulty), 0
    field, parts = case.field(), 100 * (21 if bias > 0 else 15)
    for pair in product(range(1, 7), repeat=2):
        roll = throw(case.rules.dice, pair, ())
        for fortune in range(0, parts, 30):
            won += field.biased(case.force("a", fortune=fortune)["a"], "rally", roll).success
    assert won / (36 * parts / 30) == pytest.approx(15 / 36 + bias / 100)


def test_melee_is_the_same_at_every_difficulty():
    clashes = [
        Case("av", difficulty=difficulty).force("a", melee=BEST).lay().last(Clash)
        for difficulty, _ in BIAS
    ]
    assert clashes == clashes[:1] * 4


@pytest.mark.parametrize("difficulty", ["mortal", "saint"])
def test_a_mortals_order_and_a_saints_go_by_rider(difficulty):
    case = Case("@" + "." * 20 + "a", difficulty=difficulty).order("a", go("V12")).run(6)
    assert (case.at("a"), case.view().staff.riders) == ("V1", 3)
    assert case.run(20).at("a") == "V12"
