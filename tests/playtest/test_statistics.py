"""Against published figures and sums done from the definitions."""

from math import comb

import pytest

from tigertally.core.playtest.comparison import differences
from tigertally.core.playtest.record import GameRecord, SideRecord
from tigertally.core.playtest.statistics import mean_interval, sign_test, student, tango, wilson


@pytest.mark.parametrize(
    ("count", "of", "ends"),
    [(81, 263, (0.2553, 0.3662)), (15, 148, (0.0624, 0.1605)), (0, 20, (0, 0.1611))],
)
def test_wilson_interval(count, of, ends):
    assert wilson(count, of) == pytest.approx(ends, abs=1e-4)


@pytest.mark.parametrize(
    ("freedom", "t"), [(1, 12.706), (2, 4.303), (5, 2.571), (30, 2.042), (1000, 1.962)]
)
def test_t_table(freedom, t):
    assert student(freedom) == pytest.approx(t, abs=1e-3)


@pytest.mark.parametrize(
    ("freedom", "t"), [(1, 636.619), (2, 31.599), (10, 4.587), (120, 3.373), (1000, 3.300)]
)
def test_t_table_at_one_in_a_thousand(freedom, t):
    assert student(freedom, 0.001) == pytest.approx(t, abs=1e-3)


@pytest.mark.parametrize(("gained", "lost"), [(0, 0), (4, 0), (1, 7), (5, 5), (1100, 1000)])
def test_the_sign_test_sums_both_tails(gained, lost):
    tosses = gained + lost
    ways = sum(
        comb(tosses, n) for n in range(tosses + 1) if abs(2 * n - tosses) >= abs(gained - lost)
    )
    assert sign_test(gained, lost) == pytest.approx(ways / 2**tosses)


def test_students_sleep_data():
    gains = [1.2, 2.4, 1.3, 1.3, 0.0, 1.0, 1.8, 0.8, 4.6, 1.4]
    assert mean_interval(gains) == pytest.approx((0.7001, 2.4599), abs=1e-4)


def test_tango_interval():
    assert tango(1, 7, 21) == pytest.approx((-0.517, -0.026), abs=1e-3)
    # With no discordant pair the ends are z^2 / (n + z^2).
    assert tango(0, 0, 50) == pytest.approx((-0.0713, 0.0713), abs=1e-4)


@pytest.mark.parametrize(
    ("gained", "lost", "same", "verdict"),
    [
        (30, 10, 60, "higher"),
        (10, 30, 60, "lower"),
        (12, 10, 78, "too few games to tell"),
        (5, 0, 0, "too few games to tell"),
        (4, 0, 96, "too few games to tell"),  # exactly, p = 0.125
        (6, 0, 94, "too few games to tell"),  # p = 0.031, and wins may take 0.025
        (7, 0, 93, "higher"),  # p = 0.016
        (0, 0, 2, "too few games to tell"),
        (0, 0, 58, "too few games to tell"),  # 0.95 ** 58 = 0.051
        (0, 0, 59, "no difference"),
        (20, 20, 960, "no difference"),
    ],
)
def test_verdicts(gained, lost, same, verdict):
    side = SideRecord(10, 1, 0, 0, 1, None, 0, 0)
    red, blue = (
        GameRecord(0, winner, "broken", 9, 9, "", {"red": side, "blue": side})
        for winner in ("red", "blue")
    )
    base = [blue] * gained + [red] * (lost + same)
    changed = [red] * gained + [blue] * lost + [red] * same
    assert differences(base, changed)["red_wins"].verdict == verdict
