"""Meals, shelter and wounds."""

from functools import lru_cache

from ..rules.characters import SHELTERS
from ..rules.profile import most_life
from ..rules.ruleset import Rules
from .character import WOUND, Character, DayResult, Surroundings
from .growth import tier_of
from .market import foods_of, on_sale, price_of


def life_of(rules: Rules, character: Character) -> int:
    return most_life(rules.profiles, character.profile)


def laid_up(rules: Rules, character: Character) -> bool:
    """With no life to spare he can neither work nor fight. Only a battle kills him."""
    return character.hurt > 0 and character.wounds >= life_of(rules, character)


def ailment(rules: Rules, character: Character) -> int:
    first, second = rules.lives.health.ailing
    return (character.condition < first) + (character.condition < second)


def change_condition(character: Character, points: int) -> None:
    character.condition = max(0, min(100, character.condition + points))


def wound(rules: Rules, character: Character, wounds: int) -> None:
    character.hurt = min(character.hurt + wounds * WOUND, life_of(rules, character) * WOUND)
    change_condition(character, -wounds * rules.lives.health.wound)


def eat(rules: Rules, day: DayResult, food: str, today: int) -> None:
    day.stow(food, -1)
    day.character.ate, day.character.meal = today, rules.lives.items[food].meal


@lru_cache(8)
def _staples(rules: Rules) -> list[str]:
    foods = [(item.price, name) for name, item in rules.lives.items.items() if item.kind == "food"]
    return [name for _, name in sorted(foods)]


def _find_supper(rules: Rules, day: DayResult, surroundings: Surroundings, today: int) -> None:
    """From the mess, or his pack, or the market, in that order."""
    him = day.character
    if surroundings.fed:
        him.ate, him.meal = today, rules.lives.health.mess
    elif foods := foods_of(rules, him):
        eat(rules, day, foods[0], today)
    elif food := next(
        (name for name in _staples(rules) if on_sale(rules, surroundings, name)), None
    ):
        if (price := price_of(rules, surroundings, food)) <= him.coin:
            day.pay(-price)
            him.ate, him.meal = today, rules.lives.items[food].meal


def pass_the_night(rules: Rules, day: DayResult, surroundings: Surroundings, today: int) -> None:
    him, health = day.character, rules.lives.health
    if him.ate != today:
        _find_supper(rules, day, surroundings, today)
    if him.ate == today:
        aim = health.base + him.meal + health.shelter[SHELTERS.index(surroundings.shelter)]
        if aim != him.condition:
            change_condition(him, max(-health.step, min(health.step, aim - him.condition)))
    else:
        day.hungry = True
        hardiness = health.hardy * tier_of(rules, him.attributes.endurance)
        change_condition(him, -max(0, health.hunger - hardiness))
    if him.hurt and not ailment(rules, him):
        him.hurt = max(0, him.hurt - health.mending)
