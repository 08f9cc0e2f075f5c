"""The arithmetic of the one test. It stands apart from `Roll` so that it can be compiled."""

from ..base.dice import FACES
from .battle import DiceRules
from .rolls import Modifiers, Roll


def value_of(modifiers: Modifiers) -> int:
    value = 0
    for _, points in modifiers:
        value += points
    return value


def succeeds(dice: DiceRules, luck: int, bad: int, value: int) -> bool:
    if (luck - bad == FACES - 1 or bad - luck == FACES - 1) and dice.criticals:
        return luck > bad
    total = luck - bad + value
    return total > 0 or (total == 0 and dice.zero_succeeds)


def throw(dice: DiceRules, pair: tuple[int, int], modifiers: Modifiers) -> Roll:
    luck, bad = pair
    value = value_of(modifiers)
    return Roll(luck, bad, modifiers, luck - bad + value, succeeds(dice, luck, bad, value))
