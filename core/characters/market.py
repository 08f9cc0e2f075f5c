"""Prices, and what a character can carry."""

from functools import lru_cache

from ..base.ids import opaque
from ..rules.ruleset import Rules
from .character import Character, Surroundings
from .growth import tier_of


@lru_cache(1 << 14)
def _local(place: str, item: str, spread: int) -> int:
    return 100 - spread + opaque(place, item) % (2 * spread + 1) if place else 100


def on_sale(rules: Rules, setting: Surroundings, item: str) -> bool:
    return rules.lives.items[item].market <= setting.market


def price_of(rules: Rules, setting: Surroundings, item: str) -> int:
    percent = _local(setting.name, item, rules.lives.market.spread) * setting.dearness
    return max(1, (rules.lives.items[item].price * percent + 5000) // 10_000)


def offer_for(
    rules: Rules, character: Character, setting: Surroundings, item: str, number: int
) -> int:
    """What the market gives him for so many."""
    market = rules.lives.market
    share = market.selling + market.haggling * tier_of(rules, character.attributes.psychic)
    return price_of(rules, setting, item) * number * share // 100


def load_of(rules: Rules, character: Character) -> int:
    items = rules.lives.items
    return sum([items[name].weight * number for name, number in character.inventory.items()])


def capacity_of(rules: Rules, character: Character) -> int:
    """He can lead only one beast of each kind."""
    market, items = rules.lives.market, rules.lives.items
    beasts = sum([items[name].carries for name in character.inventory])
    return market.carry + market.carry_each * character.attributes.physical + beasts


def room_of(rules: Rules, character: Character) -> int:
    return capacity_of(rules, character) - load_of(rules, character)


def foods_of(rules: Rules, character: Character) -> list[str]:
    """The plainest first."""
    items = rules.lives.items
    held = [name for name in character.inventory if items[name].kind == "food"]
    return sorted(held, key=lambda name: (items[name].meal, name))


def cannot_buy(
    rules: Rules, character: Character, setting: Surroundings, item: str, number: int
) -> str | None:
    rule = rules.lives.items[item]
    if not setting.market:
        return "there is no market here"
    if not on_sale(rules, setting, item):
        return f"only a {'city' if rule.market == 3 else 'town or city'} sells {rule.title}"
    if (cost := price_of(rules, setting, item) * number) > character.coin:
        return f"that costs {cost} coin, and he has {character.coin}"
    if rule.weight and (weight := rule.weight * number) > (room := room_of(rules, character)):
        return f"that weighs {weight} kg, and he can carry {max(0, room)} more"
    return None


def cannot_sell(
    rules: Rules, character: Character, setting: Surroundings, item: str, number: int
) -> str | None:
    rule, held = rules.lives.items[item], character.inventory.get(item, 0)
    if not setting.market:
        return "there is no market here"
    if held < number:
        return f"he has {f'only {held}' if held else 'no'} {rule.title}"
    if not offer_for(rules, character, setting, item, number):
        return f"so little {rule.title} would fetch nothing"
    if rule.carries and held == number and room_of(rules, character) < rule.carries:
        return f"he cannot carry his load without the {rule.title}"
    return None
