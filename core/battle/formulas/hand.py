"""Which cards a unit may lay, and what is missing for the others."""

from typing import Literal

from ...base.grid import Cell, distance
from ...rules.cards import (
    Assemble,
    CardRule,
    Charge,
    Moving,
    Pack,
    Recover,
    Shed,
    Shoot,
    Span,
    Strike,
    When,
)
from ...rules.profile import ENERGIES, Energy
from ...rules.ruleset import Rules
from .barriers import adjoins
from .battle_map import BattleMap
from .condition import UnitCondition, profile_of
from .modifiers import component_of
from .resolved import resolved
from .units import (
    breath_cost,
    breath_of,
    effective_men,
    exertion_of,
    intelligence_of,
    is_assembled,
    level_of,
    loose_pace,
    missile_of,
    pace_of,
    reach_of,
    shots_of,
)

# Why a card cannot be laid, aimed or paid for. `bar_messages` has the words.
Bar = Literal[
    "not_held", "no_breath", "little_breath", "in_melee", "disordered", "needs_intelligence",
    "needs_level", "too_many_men", "must_pack", "immobile", "too_few_men", "assembled", "packed",
    "must_assemble", "no_ammunition", "spanned", "must_span", "in_lull",
]  # fmt: skip
TargetBar = Literal[
    "out_of_reach", "barrier", "only_figures", "nothing_to_charge", "too_small", "immune",
    "only_blows",
]  # fmt: skip
SpendBar = tuple[Literal["useless", "lacking"], Energy] | Literal["no_energies", "little_breath"]


def hand_of(rules: Rules, unit: UnitCondition, when: When = "free") -> list[str]:
    """The cards that belong to a unit, whether or not it can lay them now."""
    return [name for name in rules.cards_for[when] if holds(rules, name, unit)]


def holds(rules: Rules, name: str, unit: UnitCondition) -> bool:
    card = rules.cards[name]
    if unit.role not in card.roles:
        return False
    if card.dealt and not (unit.sheet and name in unit.sheet.dealt):
        return False
    if card.skill and not (unit.leader and card.skill in unit.leader.skills):
        return False
    if not card.needs_missile:
        return True
    lead, missile = card.lead, missile_of(rules, unit)
    if missile is None:
        return False
    if isinstance(lead, Shoot):
        return lead.aimed or missile.hasty_shots > 0
    return bool(missile.magazine if isinstance(lead, Span) else missile.assembly)


def barred(rules: Rules, name: str, unit: UnitCondition) -> Bar | None:
    """Why the unit cannot lay this card now, or None if it can."""
    play = resolved(rules).cards[name]
    if play.moves and play.unconditional and unit.formation is None and unit.sheet is None:
        # Couriers and fugitives lay most of all the cards, and little can stop them.
        if unit.role != "squad" and unit.role in play.roles:
            return None if loose_pace(rules, unit.role, unit.troop, 100) else "immobile"
    card = play.rule
    if not holds(rules, name, unit):
        return "not_held"
    if unit.role == "figure" and unit.sheet:
        if unit.sheet.breath <= 0 and not isinstance(card.lead, Recover):
            return "no_breath"
        if breath_cost(rules, card, unit) > unit.sheet.breath:
            return "little_breath"
    elif unit.role == "squad":
        if unit.foes and play.free and not (unit.lull and play.suits_a_lull):
            return "in_lull" if unit.lull else "in_melee"
        if unit.disordered and play.free:
            return "disordered"
        if unit.breath < rules.breath.spent and exertion_of(rules, card, unit):
            return "little_breath"
    elif card.when == "turn" and breath_cost(rules, card, unit) > breath_of(rules, unit):
        return "little_breath"
    if card.intelligence and intelligence_of(rules, unit) < card.intelligence:
        return "needs_intelligence"
    if card.skill and not effective_men(rules, unit, card.skill):
        too_low = level_of(rules, unit.leader) < rules.skills[card.skill].level
        return "needs_level" if too_low else "too_many_men"
    return _equipment_bars(rules, card, unit)


def _equipment_bars(rules: Rules, card: CardRule, unit: UnitCondition) -> Bar | None:
    if isinstance(card.lead, Moving):
        if unit.role == "squad" and is_assembled(rules, unit):
            return "must_pack"
        return None if pace_of(rules, unit) else "immobile"
    lead, missile, assembled = card.lead, missile_of(rules, unit), is_assembled(rules, unit)
    if isinstance(lead, Shed):
        return "too_few_men" if unit.men <= lead.men else None
    if isinstance(lead, Assemble):
        return "assembled" if assembled else None
    if isinstance(lead, Pack):
        return None if assembled else "packed"
    if missile and isinstance(lead, (Shoot, Span)):
        if unit.assembly:
            return "must_assemble"
        if not unit.ammunition:
            return "no_ammunition"
        if isinstance(lead, Span):
            return "spanned" if unit.loaded >= missile.magazine else None
        return None if shots_of(rules, lead, unit) else "must_span"
    return None


def out_of_reach(
    rules: Rules, card: CardRule, unit: UnitCondition, target: Cell, ground: BattleMap | None
) -> TargetBar | None:
    """Why a card cannot carry to that cell. One at arm's length does not pass a barrier."""
    reach = reach_of(rules, card, unit)
    if distance(unit.cell, target) > reach:
        return "out_of_reach"
    if ground and reach == 1 and not adjoins(rules, ground, unit.cell, target):
        return "barrier"
    return None


def target_barred(
    rules: Rules,
    name: str,
    unit: UnitCondition,
    target: UnitCondition,
    ground: BattleMap | None = None,
) -> TargetBar | None:
    """Why this card cannot be aimed at that enemy, over that ground or else in the open."""
    card = rules.cards[name]
    if why := out_of_reach(rules, card, unit, target.cell, ground):
        return why
    if unit.role == "figure" and target.role not in ("figure", "prop"):
        return "only_figures"
    if isinstance(card.lead, Charge):
        return None if target.role in ("squad", "stragglers") else "nothing_to_charge"
    if target.role in ("courier", "scout", "commander"):
        return "too_small"
    kingdom = rules.kingdoms[profile_of(rules, target).kingdom]
    component = component_of(rules, card.test, name, unit)
    if component in kingdom.immune:
        return "immune"
    if target.role == "prop" and not isinstance(card.lead, Strike | Shoot):
        return "only_blows"
    return None


def spend_barred(
    rules: Rules, name: str, unit: UnitCondition, power: int, speed: int, precision: int
) -> SpendBar | None:
    """Why a figure cannot put these points of Energy into a card."""
    card = rules.cards[name]
    if unit.sheet is None:
        return "no_energies"
    for energy, points in zip(ENERGIES, (power, speed, precision), strict=True):
        if points and energy not in card.energies:
            return "useless", energy
        if not 0 <= points <= unit.sheet.profile.score(energy):
            return "lacking", energy
    cost = breath_cost(rules, card, unit) + (power + speed + precision) * rules.figures.energy_cost
    return "little_breath" if cost > unit.sheet.breath else None
