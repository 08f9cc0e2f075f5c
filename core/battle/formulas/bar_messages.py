"""Why a card cannot be laid, for a person. Leaders ask every round, and need only the codes."""

from ...base.messages import Message, from_data, message
from ...rules.ruleset import Rules
from .battle_map import BattleMap
from .condition import UnitCondition, profile_of
from .hand import barred, spend_barred, target_barred
from .modifiers import component_of
from .units import reach_of


def why_barred(rules: Rules, name: str, unit: UnitCondition) -> Message | None:
    bar, card = barred(rules, name, unit), rules.cards[name]
    if bar == "needs_intelligence":
        return message("card.needs_intelligence", n=card.intelligence)
    if bar == "needs_level" and card.skill:
        return message("card.needs_level", n=rules.skills[card.skill].level)
    if bar == "too_many_men" and card.skill:
        return message("card.too_many_men", n=rules.skills[card.skill].most_men)
    return message(f"card.{bar}") if bar else None


def why_target_barred(
    rules: Rules,
    name: str,
    unit: UnitCondition,
    target: UnitCondition,
    ground: BattleMap | None = None,
) -> Message | None:
    bar, card = target_barred(rules, name, unit, target, ground), rules.cards[name]
    if bar == "out_of_reach":
        return message("card.out_of_reach", n=reach_of(rules, card, unit))
    if bar == "immune":
        component = message(f"card.{component_of(rules, card.test, name, unit)}")
        kingdom = rules.kingdoms[profile_of(rules, target).kingdom]
        return message("card.immune", component=component, kingdom=from_data(kingdom.title))
    return message(f"card.{bar}") if bar else None


def why_spend_barred(
    rules: Rules, name: str, unit: UnitCondition, power: int, speed: int, precision: int
) -> Message | None:
    bar = spend_barred(rules, name, unit, power, speed, precision)
    if not isinstance(bar, tuple):
        return message(f"card.{bar}") if bar else None
    energy = message(f"card.{bar[1]}")
    if bar[0] == "useless":
        return message("card.useless", energy=energy, card=from_data(rules.cards[name].title))
    return message("card.lacking", energy=energy, n=profile_of(rules, unit).score(bar[1]))
