"""Which cards a unit may lay, and what is missing for the others."""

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
)
from ...rules.profile import ENERGIES
from ...rules.ruleset import Rules
from .barriers import adjoins
from .battle_map import BattleMap
from .condition import UnitCondition, profile_of
from .modifiers import component_of
from .units import (
    breath_cost,
    effective_men,
    exertion_of,
    intelligence_of,
    is_assembled,
    level_of,
    missile_of,
    pace_of,
    reach_of,
    shots_of,
)


def hand_of(rules: Rules, unit: UnitCondition) -> list[str]:
    """The cards that belong to a unit, whether or not it can lay them now."""
    return [name for name in rules.cards if holds(rules, name, unit)]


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


def barred(rules: Rules, name: str, unit: UnitCondition) -> str | None:
    """Why the unit cannot lay this card now, or None if it can."""
    card = rules.cards[name]
    if not holds(rules, name, unit):
        return "not in its hand"
    if unit.role == "figure" and unit.sheet:
        if unit.sheet.breath <= 0 and not isinstance(card.lead, Recover):
            return "no breath left: he must pass"
        if breath_cost(rules, card, unit) > unit.sheet.breath:
            return "too little breath"
    elif unit.role == "squad":
        if unit.foes:
            return "in melee"
        if unit.disordered:
            return "disordered"
        if unit.breath < rules.breath.spent and exertion_of(rules, card, unit):
            return "too little breath"
    if card.intelligence and intelligence_of(rules, unit) < card.intelligence:
        return f"needs intelligence {card.intelligence}"
    if card.skill and not effective_men(rules, unit, card.skill):
        skill = rules.skills[card.skill]
        if level_of(rules, unit.leader) < skill.level:
            return f"needs level {skill.level}"
        return f"works for {skill.most_men} men at most"
    return _equipment_bars(rules, card, unit)


def _equipment_bars(rules: Rules, card: CardRule, unit: UnitCondition) -> str | None:
    if isinstance(card.lead, Moving):
        if unit.role == "squad" and is_assembled(rules, unit):
            return "must pack first"
        return None if pace_of(rules, unit) else "cannot move in this formation"
    lead, missile, assembled = card.lead, missile_of(rules, unit), is_assembled(rules, unit)
    if isinstance(lead, Shed):
        return "too few men" if unit.men <= lead.men else None
    if isinstance(lead, Assemble):
        return "already assembled" if assembled else None
    if isinstance(lead, Pack):
        return None if assembled else "already packed"
    if missile and isinstance(lead, Shoot | Span):
        if unit.assembly:
            return "must assemble first"
        if not unit.ammunition:
            return "no ammunition"
        if isinstance(lead, Span):
            return "already spanned" if unit.loaded >= missile.magazine else None
        return None if shots_of(rules, lead, unit) else "must span first"
    return None


def out_of_reach(
    rules: Rules, card: CardRule, unit: UnitCondition, target: Cell, chart: BattleMap | None
) -> str | None:
    """Why a card cannot carry to that cell. One at arm's length does not pass a barrier."""
    reach = reach_of(rules, card, unit)
    if distance(unit.cell, target) > reach:
        return f"out of reach ({reach} cell{'s' * (reach != 1)})"
    if chart and reach == 1 and not adjoins(rules, chart, unit.cell, target):
        return "a barrier is in the way"
    return None


def target_barred(
    rules: Rules,
    name: str,
    unit: UnitCondition,
    target: UnitCondition,
    chart: BattleMap | None = None,
) -> str | None:
    """Why this card cannot be aimed at that enemy, over that ground or else in the open."""
    card = rules.cards[name]
    if why := out_of_reach(rules, card, unit, target.cell, chart):
        return why
    if unit.role == "figure" and target.role not in ("figure", "prop"):
        return "one man cannot fight a squad"
    if isinstance(card.lead, Charge):
        return None if target.role in ("squad", "stragglers") else "nothing there to charge"
    if target.role in ("courier", "scout", "commander"):
        return "too small a mark"
    kingdom = rules.kingdoms[profile_of(rules, target).kingdom]
    component = component_of(rules, card.test, name, unit)
    if component in kingdom.immune:
        return f"{component.title()} cannot touch the {kingdom.title} Kingdom"
    if target.role == "prop" and not isinstance(card.lead, Strike | Shoot):
        return "it can only be struck or shot"
    return None


def spend_barred(
    rules: Rules, name: str, unit: UnitCondition, power: int, speed: int, precision: int
) -> str | None:
    """Why a figure cannot put these points of Energy into a card."""
    card = rules.cards[name]
    if unit.sheet is None:
        return "only single figures spend Energies"
    for energy, points in zip(ENERGIES, (power, speed, precision), strict=True):
        if points and energy not in card.energies:
            return f"{energy.title()} does nothing for {card.title}"
        if not 0 <= points <= (has := unit.sheet.profile.score(energy)):
            return f"he has {has} {energy.title()}"
    cost = breath_cost(rules, card, unit) + (power + speed + precision) * rules.figures.energy_cost
    return "too little breath" if cost > unit.sheet.breath else None
