"""What paired games show: an interval for each change, its verdict, and the games still needed.

A verdict is read from its interval and its number of pairs alone, so the two cannot disagree.
"""

from collections.abc import Sequence
from itertools import count
from math import ceil, hypot, log, sqrt
from statistics import NormalDist

from .results import ChangeVerdict
from .sequential import mean_sequence, share_sequence
from .statistics import ALPHA, Interval, mean_interval, normal, sign_test, tango

FEWEST_PAIRS = 10  # below this the intervals' own assumptions cannot be trusted
SLIGHT = 0.05  # a change too small to matter: of all games for a share, else of the base's mean
# With fewer, a change that touches one game in twenty could well have touched none of them.
FEWEST_FOR_NO_DIFFERENCE = ceil(log(ALPHA) / log(1 - SLIGHT))
POWER = 0.8  # how often the number of games that we advise should settle the matter
_ROUND_NUMBERS = 10, 12, 15, 20, 25, 30, 40, 50, 60, 80


def share_change(changes: Sequence[float], alpha: float) -> Interval:
    """Each change is 1, 0 or -1. Tango's interval is too bold when few are not 0."""
    gained, lost = changes.count(1), changes.count(-1)
    interval = tango(gained, lost, len(changes), alpha)
    sure = len(changes) >= FEWEST_PAIRS and sign_test(gained, lost) <= alpha
    return interval if sure else _holding_zero(interval)


def watched_share_change(gained: int, lost: int, pairs: int, alpha: float) -> Interval:
    """For a batch that stops when it likes what it sees."""
    interval = share_sequence(gained, lost, pairs, alpha)
    return interval if pairs >= FEWEST_PAIRS else _holding_zero(interval)


def unseen_change(pairs: int) -> Interval:
    """The most that a share can have changed, when no pair of games differed in anything."""
    most = 1 - ALPHA ** (1 / pairs)
    return -most, most


def mean_change(changes: Sequence[float], alpha: float, watched: bool = False) -> Interval | None:
    """Student's interval is too bold when so few changed that luck could send all the same way."""
    interval = (mean_sequence if watched else mean_interval)(changes, alpha)
    moved = len(changes) - changes.count(0)
    sure = len(changes) >= FEWEST_PAIRS and sign_test(moved, 0) <= alpha
    return interval if sure or interval is None else _holding_zero(interval)


def _holding_zero(interval: Interval) -> Interval:
    return min(interval[0], 0.0), max(interval[1], 0.0)


def verdict(low: float, high: float, pairs: int, margin: float) -> ChangeVerdict:
    """To find no difference is a finding too: it needs an interval that leaves no room for one."""
    if low > 0 or high < 0:
        return ChangeVerdict.HIGHER if low > 0 else ChangeVerdict.LOWER
    if pairs >= FEWEST_FOR_NO_DIFFERENCE and max(-low, high) <= margin:
        return ChangeVerdict.NO_DIFFERENCE
    return ChangeVerdict.TOO_FEW


def games_needed(gained: int, lost: int, pairs: int, alpha: float) -> int:
    """A round number of pairs that would give a verdict on a share four times in five.

    That holds both if the change is just as it looks, and on average over what else it may be.
    """
    z, seen = normal(alpha), (gained - lost) / pairs
    # Half a pair more each way, since to have seen none change does not mean that none can.
    changing = (gained + lost + 1) / (pairs + 1)
    variance = changing - seen**2

    def chance(games: int, doubt: float) -> float:
        below = NormalDist(seen, sqrt(variance / games + doubt)).cdf
        luck = z * sqrt(changing / games)
        clear = luck + 1 / games  # the exact test asks for about one pair more
        slight = min(clear, max(0.0, SLIGHT - hypot(luck, z * z / games)))
        return below(-clear) + 1 - below(clear) + below(slight) - below(-slight)

    sizes = (each * 10**power for power in count() for each in _ROUND_NUMBERS)
    return int(
        next(
            games
            for games in sizes
            if 2 * games >= 3 * pairs
            and min(chance(games, 0), chance(games, variance / pairs)) >= POWER
        )
    )
