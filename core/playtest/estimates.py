"""Shares and means with their 95% intervals, rounded as results hold them."""

from collections.abc import Sequence
from statistics import fmean

from .results import Mean, Share
from .statistics import mean_interval, wilson

PLACES = 6


def ratio(part: float, whole: float) -> float | None:
    return round(part / whole, PLACES) if whole else None


def share_of(count: int, of: int) -> Share:
    low, high = wilson(count, of)
    return Share(count, ratio(count, of), round(low, PLACES), round(high, PLACES))


def mean_of(counts: Sequence[float]) -> Mean:
    mean, interval = round(fmean(counts), PLACES) if counts else None, mean_interval(counts)
    if interval is None:
        return Mean(mean, None, None)
    return Mean(mean, round(max(0.0, interval[0]), PLACES), round(interval[1], PLACES))
