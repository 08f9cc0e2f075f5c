"""Checks the names by which characters' lives refer to the rest of the rules."""

from collections.abc import Collection, Iterator

from .characters import unknown_names
from .ruleset import Rules
from .schema import Fault


def life_faults(rules: Rules) -> Iterator[Fault]:
    yield from rules.lives.faults()
    racks: dict[str, Collection[str]] = {
        "weapon": rules.weapons,
        "armour": rules.armour,
        "missile": rules.missiles,
    }
    for name, action in rules.lives.actions.items():
        if arms := action.arms:
            key = "actions", name, "arms"
            yield from unknown_names(key, arms.slot, [arms.name], racks[arms.slot])
    for name, cards in rules.lives.talents.items():
        yield from unknown_names(("talents", name), "card", cards, rules.cards)
