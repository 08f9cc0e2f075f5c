"""The chances are worked out exactly, over every way in which a run of pairs can go."""

import json
from random import Random

import numpy as np
from support.bench import printed

from tigertally.core.playtest.comparison import WINS_ALPHA
from tigertally.core.playtest.results import ChangeVerdict
from tigertally.core.playtest.sequential import mean_sequence, share_sequence
from tigertally.core.playtest.until_sure import Watch


def fewest_gains(differing):
    """That give a verdict, for each number of pairs with different winners. Others add nothing."""
    gains, found = 0, []
    for n in range(1, differing + 1):
        while gains <= n and share_sequence(gains, n - gains, n, WINS_ALPHA)[0] <= 0:
            gains += 1
        found.append(gains)
    return found


def verdicts_by(differing, gaining):
    """The chances that `higher` and `lower` are given at each such pair."""
    running, higher, lower = np.ones(1), [], []
    for n, least in enumerate(fewest_gains(differing), 1):
        running = np.convolve(running, [1 - gaining, gaining])
        higher.append(running[least:].sum())
        lower.append(running[: max(0, n - least + 1)].sum())
        running[least:] = running[: max(0, n - least + 1)] = 0
    return np.array(higher), np.array(lower)


def test_with_no_effect_a_verdict_is_rare_however_long_it_is_watched():
    higher, lower = verdicts_by(300, 0.5)
    assert higher.sum() + lower.sum() <= WINS_ALPHA <= 0.05


def test_a_change_of_25_points_is_settled_in_a_median_of_80_pairs():
    """From 37.5% to 62.5%, with no luck shared, is the hardest such change."""
    gained, lost = 0.625**2, 0.375**2
    differing = np.ones(1)
    for _ in range(80):
        differing = np.convolve(differing, [1 - gained - lost, gained + lost])
    higher, _ = verdicts_by(80, gained / (gained + lost))
    assert differing[1:] @ higher.cumsum() >= 0.5


def test_games_that_never_differ_end_in_no_difference():
    watch = Watch()
    while not watch.is_sure(0):
        assert len(watch.looks) < 200
    widths = [look.high - look.low for look in watch.looks]
    assert widths == sorted(widths, reverse=True)
    assert -0.05 <= watch.looks[-1].low < 0 < watch.looks[-1].high <= 0.05


def test_the_interval_of_a_mean_survives_being_watched():
    dice, misses = Random(1), 0
    for _ in range(100):
        values = [dice.gauss(3, 2) for _ in range(60)]
        looks = (mean_sequence(values[:n], 0.1) for n in range(2, 61))
        misses += any(look and not look[0] <= 3 <= look[1] for look in looks)
    assert misses <= 10
    assert mean_sequence([5.0, 6.0], 0.05) is None


def test_a_plain_change_stops_early_and_is_not_partial():
    weak = "red.figures.*.profile={}"
    words = "compare", "duel", "--until-sure", "--set", weak, "--json", "-j", 1
    found = json.loads(printed(*words))
    summary = found["summary"]
    assert (summary["verdict"], summary["partial"]) == (ChangeVerdict.LOWER, False)
    assert summary["pairs"] == len(found["games"]["base"]) == summary["looks"][-1]["pairs"] < 100
    assert summary["looks"][-1]["high"] == summary["differences"]["red_wins"]["high"] < 0
    assert all(look["high"] >= 0 for look in summary["looks"][:-1])
