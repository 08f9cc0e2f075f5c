"""Intervals that hold however often they are looked at, and whenever the looking stops.

Each is the set of true values against which a fair bet on the games so far has not multiplied its
stake by 1 / alpha. By Ville's inequality, luck ever does that at most alpha of the time.
"""

from collections.abc import Sequence
from math import exp, fsum, log, sqrt
from statistics import fmean

from .statistics import Interval, edge

# The share of its purse that each of several bettors stakes on a pair, and his share of the money.
# A half is the best stake on a change of 25 points between games that share none of their luck.
_BETTORS = (0.1, 0.1), (0.25, 0.15), (0.5, 0.6), (0.8, 0.15)
_PRECISION = 8  # of the bets on a mean: best for changes of about a third of a deviation
_HUGE = 700  # more would overflow `exp`


def _winnings(gained: int, lost: int, pairs: int, change: float) -> float:
    """Of 1, staked half on the true change being above `change` and half on its being below."""
    alike, total = pairs - gained - lost, 0.0
    for ahead, behind, room in ((gained, lost, 1 + change), (lost, gained, 1 - change)):
        for stake, share in _BETTORS:
            kept, paid = 1 - stake, stake / max(room, 1e-12)
            grown = ahead * log(kept + 2 * paid) + alike * log(kept + paid) + behind * log(kept)
            total += share / 2 * exp(min(grown, _HUGE))
    return total


def share_sequence(gained: int, lost: int, pairs: int, alpha: float) -> Interval:
    """For the change in a share between paired games."""

    def too_far(change: float) -> bool:
        return _winnings(gained, lost, pairs, change) >= 1 / alpha

    seen = (gained - lost) / pairs if pairs else 0.0
    return edge(too_far, seen, -1.0), edge(too_far, seen, 1.0)


def mean_sequence(values: Sequence[float], alpha: float) -> Interval | None:
    """The counterpart of Student's interval: a normal mixture of t tests. None is unbounded."""
    if (n := len(values)) < 2:
        return None
    mean, weight = fmean(values), n + _PRECISION
    ratio = (1 - (alpha**2 * _PRECISION / weight) ** (1 / n)) * weight / n
    if ratio >= 1:
        return None
    reach = sqrt(fsum([(value - mean) ** 2 for value in values]) / n * ratio / (1 - ratio))
    return mean - reach, mean + reach
