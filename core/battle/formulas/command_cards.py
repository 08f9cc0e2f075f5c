"""At whom a commander's own card can be aimed, and how he gets his breath back."""

from ...base.grid import distance
from ...rules.cards import CardRule, Challenge, Confuse, Harm, Hearten, Inspire
from ...rules.ruleset import Rules
from .condition import UnitCondition, profile_of


def needs_target(card: CardRule) -> bool:
    return isinstance(card.lead, Inspire | Confuse | Challenge | Harm)


def can_affect(
    rules: Rules, card: CardRule, me: UnitCondition, other: UnitCondition, friend: bool
) -> bool:
    """Whether the card could do anything to that unit, which is or is not a friend."""
    lead = card.lead
    if distance(me.cell, other.cell) > card.reach:
        return False
    if isinstance(lead, Harm):
        return other.role == "commander" and not friend
    if other.role != "squad" or friend != isinstance(lead, Hearten | Inspire):
        return False
    if isinstance(lead, Hearten):
        return other.morale < rules.morale.steady
    if isinstance(lead, Inspire):
        return not other.inspired
    if isinstance(lead, Confuse):
        return not other.foes
    return other.lull or not isinstance(lead, Challenge)


def breath_regained(rules: Rules, me: UnitCondition, rested: bool) -> int:
    """In one turn, in which he has or has not `rested` from laying a card."""
    strength = (me.leader or rules.troops[me.troop]).strength
    points = strength // rules.command.strength_per_breath
    if rested:
        desire = profile_of(rules, me).desire * rules.figures.desire_recovers
        points += max(1, rules.command.recovery + desire)
    return points
