"""The exact chances of a test, and of a duel."""

from fractions import Fraction
from itertools import product
from typing import NamedTuple

from ..base.dice import FACES
from .battle import DiceRules
from .throws import succeeds, throw

THROWS = tuple(product(range(1, FACES + 1), range(1, FACES + 1)))


class DuelOdds(NamedTuple):
    wins: Fraction
    loses: Fraction
    ties: Fraction
    both_fail: Fraction


def chance(dice: DiceRules, value: int, bias: int = 0) -> Fraction:
    """The exact chance of success, moved by a difficulty's percentage points."""
    plain = Fraction(sum(succeeds(dice, luck, bad, value) for luck, bad in THROWS), len(THROWS))
    return min(Fraction(1), max(Fraction(0), plain + Fraction(bias, 100)))


def duel_odds(dice: DiceRules, value: int, against: int) -> DuelOdds:
    """Both roll, and the higher success wins. Ties are counted before Speed separates them."""
    counts = [0, 0, 0, 0]
    theirs = [throw(dice, pair, (("", against),)) for pair in THROWS]
    for pair in THROWS:
        mine = throw(dice, pair, (("", value),))
        for other in theirs:
            a, b = (mine.success, mine.margin), (other.success, other.margin)
            counts[3 if not (a[0] or b[0]) else 0 if a > b else 1 if a < b else 2] += 1
    return DuelOdds(*(Fraction(count, len(THROWS) ** 2) for count in counts))
