"""Intervals and tests by textbook methods. `alpha` is the chance that an interval misses."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from math import atan, cos, exp, fsum, lgamma, log, pi, sin, sqrt
from statistics import NormalDist, fmean

ALPHA = 0.05
Interval = tuple[float, float]


def normal(alpha: float = ALPHA) -> float:
    """The z that leaves `alpha` outside itself and its negative."""
    return -NormalDist().inv_cdf(alpha / 2)


def wilson(count: int, of: int) -> Interval:
    """Wilson's score interval for a share. Unlike the plain one, it is not empty at 0 or 1."""
    if not of:
        return 0.0, 1.0
    z = normal()
    middle = (count + z * z / 2) / (of + z * z)
    reach = z * sqrt(count * (of - count) / of + z * z / 4) / (of + z * z)
    return (middle - reach if count else 0.0), (middle + reach if count < of else 1.0)


def tango(gained: int, lost: int, pairs: int, alpha: float = ALPHA) -> Interval:
    """Tango's score interval for the change in a share between paired games.

    Only the pairs that ended differently say which way it moved.
    """
    z = normal(alpha)

    def too_far(change: float) -> bool:
        b = (2 * pairs - gained + lost) * change - gained - lost
        root = sqrt(max(0.0, b * b + 8 * pairs * lost * change * (1 - change)))
        variance = pairs * ((root - b) / (2 * pairs) + change * (1 - change))
        return (gained - lost - pairs * change) ** 2 > z * z * variance

    seen = (gained - lost) / pairs if pairs else 0.0
    return edge(too_far, seen, -1.0), edge(too_far, seen, 1.0)


def sign_test(gained: int, lost: int) -> float:
    """The exact chance that a fair coin splits so unevenly, either way: McNemar's exact test."""
    fewer, tosses = min(gained, lost), gained + lost
    term = exp(lgamma(tosses + 1) - lgamma(gained + 1) - lgamma(lost + 1) - tosses * log(2))
    tail = 0.0
    for heads in range(fewer, -1, -1):
        tail += term
        term *= heads / (tosses - heads + 1)
    return min(1.0, 2 * tail)


def mean_interval(values: Sequence[float], alpha: float = ALPHA) -> Interval | None:
    """Student's interval for a mean. One value says nothing of the spread."""
    if len(values) < 2:
        return None
    mean, freedom = fmean(values), len(values) - 1
    variance = fsum([(value - mean) ** 2 for value in values]) / freedom
    reach = student(freedom, alpha) * sqrt(variance / len(values))
    return mean - reach, mean + reach


@lru_cache(64)
def student(freedom: int, alpha: float = ALPHA) -> float:
    """The t that leaves `alpha` outside itself and its negative."""
    if freedom > 500:  # from here on the series is right to four places
        z = normal(alpha)
        return z + (z**3 + z) / (4 * freedom) + (5 * z**5 + 16 * z**3 + 3 * z) / (96 * freedom**2)
    return edge(lambda t: _within(t, freedom) > 1 - alpha, 0.0, 1 / alpha)


def _within(t: float, freedom: int) -> float:
    """The chance that |T| < t: a finite series when the degrees of freedom are whole."""
    angle, odd = atan(t / sqrt(freedom)), freedom % 2
    term, series = cos(angle) ** odd, 0.0
    for power in range(odd, freedom - 1, 2):
        series += term
        term *= cos(angle) ** 2 * (power + 1) / (power + 2)
    return 2 / pi * (angle + sin(angle) * series) if odd else sin(angle) * series


def edge(beyond: Callable[[float], bool], inside: float, outside: float) -> float:
    """The farthest point from `inside` towards `outside` that is not `beyond`."""
    for _ in range(50):
        middle = (inside + outside) / 2
        inside, outside = (inside, middle) if beyond(middle) else (middle, outside)
    return inside
