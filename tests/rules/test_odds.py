"""The odds tables of the parent system, by exact enumeration."""

from fractions import Fraction

import pytest
from msgspec.structs import replace

from tigertally.core.files.rules.loading import shipped_rules
from tigertally.core.rules.odds import chance, duel_odds

DICE = shipped_rules().dice


def test_successes_in_thirty_six():
    table = [0, 1, 3, 6, 10, 15, 21, 26, 30, 33, 35, 36]
    assert [36 * chance(DICE, value) for value in range(-5, 7)] == table


def test_zero_comes_six_times_in_thirty_six():
    assert chance(replace(DICE, zero_succeeds=True), 0) - chance(DICE, 0) == Fraction(6, 36)


def test_criticals_leave_one_chance_either_way():
    dice = replace(DICE, criticals=True)
    assert (36 * chance(dice, -9), 36 * chance(dice, 9)) == (1, 35)


def test_a_bias_is_in_percentage_points_and_clamped():
    assert chance(DICE, 0, 20) == Fraction(15, 36) + Fraction(1, 5)
    assert (chance(DICE, 5, 20), chance(DICE, -4, -10)) == (1, 0)


@pytest.mark.parametrize(
    ("value", "against", "counts"),
    [(0, 0, [400, 400, 55, 441]), (1, 1, [490, 490, 91, 225]), (3, 1, [816, 291, 99, 90])],
)
def test_duels_in_1296(value, against, counts):
    assert [1296 * odds for odds in duel_odds(DICE, value, against)] == counts
