"""The one test: a luck die, less a bad-luck die, plus named modifiers."""

from fractions import Fraction
from itertools import product
from typing import NamedTuple

from msgspec import Struct

from ..base.dice import FACES
from .battle import DiceRules

# A key of data/text/en/modifiers.toml, with any title after a colon, and the points.
Modifier = tuple[str, int]
Modifiers = tuple[Modifier, ...]
THROWS = tuple(product(range(1, FACES + 1), range(1, FACES + 1)))


class Roll(Struct, frozen=True, array_like=True, gc=False):
    luck: int
    bad: int
    modifiers: Modifiers
    margin: int  # the total: MR when it succeeds, minus ME when it fails
    success: bool
    bias: int = 0  # percentage points from the difficulty
    turned: bool = False  # the bias reversed what the dice said

    @property
    def value(self) -> int:
        return self.margin - self.luck + self.bad


class DuelOdds(NamedTuple):
    wins: Fraction
    loses: Fraction
    ties: Fraction
    both_fail: Fraction


def value_of(modifiers: Modifiers) -> int:
    value = 0
    for _, points in modifiers:
        value += points
    return value


def succeeds(dice: DiceRules, luck: int, bad: int, value: int) -> bool:
    if dice.criticals and abs(luck - bad) == FACES - 1:
        return luck > bad
    total = luck - bad + value
    return total > 0 or (total == 0 and dice.zero_succeeds)


def throw(dice: DiceRules, pair: tuple[int, int], modifiers: Modifiers) -> Roll:
    luck, bad = pair
    value = value_of(modifiers)
    return Roll(luck, bad, modifiers, luck - bad + value, succeeds(dice, luck, bad, value))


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
