"""Finds the effects of cards and props that could never do anything."""

from collections.abc import Iterator

from . import cards
from .cards import AnyEffect, CardRule
from .ruleset import Rules
from .schema import Fault, Key, Role


def role_faults(rules: Rules) -> Iterator[Fault]:
    """A card's first effect must work for all who hold it, and each other effect for some."""
    for key, card, effect in _effects(rules):
        unfit = [(role, why) for role in card.roles if (why := _why_not_for(role, effect))]
        if unfit and (key[2:] == ("success", 0) or len(unfit) == len(card.roles)):
            role, why = unfit[0]
            yield key, f"{_name(effect)} does nothing for the role {role!r}: {why}"


def idle_effects(rules: Rules) -> Iterator[Fault]:
    """These get only a warning, since the rest of the card or prop works."""
    for key, card, effect in _effects(rules):
        if why := _why_idle(card, effect):
            yield key, f"{_name(effect)} does nothing: {why}"
    for name, prop in rules.props.items():
        for index, effect in enumerate(prop.failure):
            at_once = isinstance(effect, cards.Pools) and not effect.rounds
            if not (at_once or isinstance(effect, cards.Harm)):
                why = "a prop can only deal harm, or change pools at once"
                yield ("props", name, "failure", index), f"{_name(effect)} does nothing: {why}"


def _effects(rules: Rules) -> Iterator[tuple[Key, CardRule, AnyEffect]]:
    for name, card in rules.cards.items():
        for outcome, effects in (("success", card.success), ("failure", card.failure)):
            for index, effect in enumerate(effects):
                yield ("cards", name, outcome, index), card, effect


def _name(effect: AnyEffect) -> str:
    return repr(type(effect).__name__.lower())


def _why_not_for(role: Role, effect: AnyEffect) -> str | None:
    match effect:
        case cards.Strike() | cards.Alter() | cards.Redefine() | cards.Bend() if role != "figure":
            return "it applies only to single figures"
        case cards.Pools() if role != "figure" and not effect.breath:
            return "life applies only to single figures, and it changes no breath"
        case cards.Form() | cards.Shed() | cards.Disorder() | cards.Charge() if role != "squad":
            return "it applies only to squads"
    return None


def _why_idle(card: CardRule, effect: AnyEffect) -> str | None:
    if isinstance(effect, cards.Pools) and not (effect.life or effect.breath):
        return "it has neither life nor breath"
    if isinstance(effect, cards.Moving) and not isinstance(card.lead, cards.Moving):
        return "it has no path, unless the first effect of success moves too"
    aimed = isinstance(effect, cards.Shoot | cards.Strike) or getattr(effect, "on", "") == "target"
    if aimed and not card.aimed_at_enemy:
        return "it has no target, unless the first effect of success is aimed at one too"
    return None
