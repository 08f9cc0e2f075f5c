"""Finds the effects of cards and props that could never do anything."""

from collections.abc import Iterator
from typing import assert_never

from ..base.messages import Message, message
from . import cards
from .cards import AnyEffect, CardRule, When
from .ruleset import Rules
from .schema import Fault, Key, Role

_HOLDERS: dict[When, Role] = {"lull": "squad", "turn": "commander"}
_IN_A_LULL = cards.Stance | cards.Recover | cards.Disorder | cards.Dismay | cards.FallBack


def role_faults(rules: Rules) -> Iterator[Fault]:
    """A card's first effect must work for all who hold it, and each other effect for some."""
    for name, card in rules.cards.items():
        if (holder := _HOLDERS.get(card.when)) and card.roles != (holder,):
            cause = message("rule_checks.holder", role=holder, when=card.when)
            yield ("cards", name, "roles"), cause
    for key, card, effect in _effects(rules):
        if not _is_timely(card.when, effect):
            yield key, message("rule_checks.untimely", effect=_name(effect), when=card.when)
            continue
        unfit = [(role, why) for role in card.roles if (why := _why_not_for(role, effect))]
        if unfit and (key[2:] == ("success", 0) or len(unfit) == len(card.roles)):
            role, why = unfit[0]
            yield (
                key,
                message("rule_checks.idle_for_role", effect=_name(effect), role=role, why=why),
            )


def idle_effects(rules: Rules) -> Iterator[Fault]:
    """These get only a warning, since the rest of the card or prop works."""
    for key, card, effect in _effects(rules):
        if why := _why_idle(card, effect):
            yield key, message("rule_checks.idle", effect=_name(effect), why=why)
    for name, prop in rules.props.items():
        for index, effect in enumerate(prop.failure):
            at_once = isinstance(effect, cards.Pools) and not effect.rounds
            if not (at_once or isinstance(effect, cards.Harm)):
                why = message("rule_checks.prop_effects")
                yield (
                    ("props", name, "failure", index),
                    message("rule_checks.idle", effect=_name(effect), why=why),
                )


def _effects(rules: Rules) -> Iterator[tuple[Key, CardRule, AnyEffect]]:
    for name, card in rules.cards.items():
        for outcome, effects in (("success", card.success), ("failure", card.failure)):
            for index, effect in enumerate(effects):
                yield ("cards", name, outcome, index), card, effect


def _name(effect: AnyEffect) -> str:
    return str(effect.__struct_config__.tag)


def _is_timely(when: When, effect: AnyEffect) -> bool:
    if when == "lull":
        return isinstance(effect, _IN_A_LULL)
    if when == "turn":
        return isinstance(effect, cards.Commanding | cards.Harm)
    return not isinstance(effect, cards.Commanding | cards.FallBack)


def _why_not_for(role: Role, effect: AnyEffect) -> Message | None:
    match effect:
        case cards.Strike() | cards.Alter() | cards.Redefine() | cards.Bend():
            return None if role == "figure" else message("rule_checks.figures_only")
        case cards.Pools():
            return None if role == "figure" or effect.breath else message("rule_checks.life_only")
        case (
            cards.Form() | cards.Shed() | cards.Disorder() | cards.Charge() | cards.Relieve()
            | cards.Dismay()
        ):  # fmt: skip
            return None if role == "squad" else message("rule_checks.squads_only")
        case (
            cards.Move() | cards.Retire() | cards.Stance() | cards.Wheel() | cards.Shoot()
            | cards.Span() | cards.Assemble() | cards.Pack() | cards.Recover() | cards.Rally()
            | cards.Harm() | cards.FallBack() | cards.Hearten() | cards.Inspire()
            | cards.Read() | cards.Confuse() | cards.Challenge()
        ):  # fmt: skip
            return None
        case _:
            assert_never(effect)


def _why_idle(card: CardRule, effect: AnyEffect) -> Message | None:
    if isinstance(effect, cards.Pools) and not (effect.life or effect.breath):
        return message("rule_checks.no_pools")
    if isinstance(effect, cards.Moving) and not isinstance(card.lead, cards.Moving):
        return message("rule_checks.no_path")
    aimed = isinstance(effect, cards.Shoot | cards.Strike) or getattr(effect, "on", "") == "target"
    if aimed and card.when == "free" and not card.aimed_at_enemy:
        return message("rule_checks.no_target")
    return None
