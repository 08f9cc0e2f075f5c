"""Prices, and what a character can carry."""

from functools import lru_cache

from ..base.ids import opaque
from ..base.messages import Message, from_data, message
from ..rules.ruleset import Rules
from .character import Character, Surroundings
from .growth import tier_of


@lru_cache(1 << 14)
def _local(place: str, item: str, spread: int) -> int:
    return 100 - spread + opaque(place, item) % (2 * spread + 1) if place else 100


def on_sale(rules: Rules, surroundings: Surroundings, item: str) -> bool:
    return rules.lives.items[item].market <= surroundings.market


def price_of(rules: Rules, surroundings: Surroundings, item: str) -> int:
    percent = _local(surroundings.name, item, rules.lives.market.spread) * surroundings.dearness
    return max(1, (rules.lives.items[item].price * percent + 5000) // 10_000)


def offer_for(
    rules: Rules, character: Character, surroundings: Surroundings, item: str, number: int
) -> int:
    """What the market gives him for so many."""
    market = rules.lives.market
    share = market.selling + market.haggling * tier_of(rules, character.attributes.psychic)
    return price_of(rules, surroundings, item) * number * share // 100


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
    rules: Rules, character: Character, surroundings: Surroundings, item: str, number: int
) -> Message | None:
    rule = rules.lives.items[item]
    if not surroundings.market:
        return message("characters.no_market")
    if not on_sale(rules, surroundings, item):
        return message(
            "characters.sold_in_cities" if rule.market == 3 else "characters.sold_in_towns",
            item=from_data(rule.title),
        )
    if (cost := price_of(rules, surroundings, item) * number) > character.coin:
        return message("characters.too_dear", cost=cost, coin=character.coin)
    if rule.weight and (weight := rule.weight * number) > (room := room_of(rules, character)):
        return message("characters.too_heavy", weight=weight, room=max(0, room))
    return None


def cannot_sell(
    rules: Rules, character: Character, surroundings: Surroundings, item: str, number: int
) -> Message | None:
    rule, held = rules.lives.items[item], character.inventory.get(item, 0)
    title = from_data(rule.title)
    if not surroundings.market:
        return message("characters.no_market")
    if held < number:
        return message("characters.has_only" if held else "characters.has_none", n=held, item=title)
    if not offer_for(rules, character, surroundings, item, number):
        return message("characters.fetches_nothing", item=title)
    if rule.carries and held == number and room_of(rules, character) < rule.carries:
        return message("characters.needs_his_beast", item=title)
    return None
