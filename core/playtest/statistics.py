"""Intervals at 95%, by textbook methods that stay honest in small batches."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from math import atan, cos, pi, sin, sqrt
from statistics import NormalDist, fmean, stdev

LEVEL = 0.95
Z = NormalDist().inv_cdf((1 + LEVEL) / 2)
Interval = tuple[float, float]


def wilson(count: int, of: int) -> Interval:
    """Wilson's score interval for a share. Unlike the plain one, it is not empty at 0 or 1."""
    if not of:
        return 0.0, 1.0
    middle = (count + Z * Z / 2) / (of + Z * Z)
    reach = Z * sqrt(count * (of - count) / of + Z * Z / 4) / (of + Z * Z)
    return (middle - reach if count else 0.0), (middle + reach if count < of else 1.0)


def tango(gained: int, lost: int, pairs: int) -> Interval:
    """Tango's score interval for the change in a share between paired games.

    Only the pairs that ended differently say which way it moved.
    """

    def too_far(change: float) -> bool:
        b = (2 * pairs - gained + lost) * change - gained - lost
        root = sqrt(max(0.0, b * b + 8 * pairs * lost * change * (1 - change)))
        variance = pairs * ((root - b) / (2 * pairs) + change * (1 - change))
        return (gained - lost - pairs * change) ** 2 > Z * Z * variance

    seen = (gained - lost) / pairs if pairs else 0.0
    return _edge(too_far, seen, -1.0), _edge(too_far, seen, 1.0)


def mean_interval(values: Sequence[float]) -> Interval | None:
    """Student's interval for a mean. One value says nothing of the spread."""
    if len(values) < 2:
        return None
    mean, reach = fmean(values), student(len(values) - 1) * stdev(values) / sqrt(len(values))
    return mean - reach, mean + reach


@lru_cache(64)
def student(freedom: int) -> float:
    """The t that holds 95% between itself and its negative."""
    if freedom > 500:
        return Z + (Z**3 + Z) / (4 * freedom)  # right to four places from here on
    return _edge(lambda t: _within(t, freedom) > LEVEL, 0.0, 20.0)


def _within(t: float, freedom: int) -> float:
    """The chance that |T| < t: a finite series when the degrees of freedom are whole."""
    angle, odd = atan(t / sqrt(freedom)), freedom % 2
    term, series = cos(angle) ** odd, 0.0
    for power in range(odd, freedom - 1, 2):
        series += term
        term *= cos(angle) ** 2 * (power + 1) / (power + 2)
    return 2 / pi * (angle + sin(angle) * series) if odd else sin(angle) * series


def _edge(beyond: Callable[[float], bool], inside: float, outside: float) -> float:
    for _ in range(50):
        middle = (inside + outside) / 2
        inside, outside = (inside, middle) if beyond(middle) else (middle, outside)
    return inside
