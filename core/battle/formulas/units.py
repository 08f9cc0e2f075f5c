"""Waits, loads, paces and the limits of a leader."""

from bisect import bisect_right
from typing import Literal

from ...rules.battle import DamageRules
from ...rules.cards import CardRule, Charge, Moving, Pack, Shoot, Span, Wheel
from ...rules.carrying import load_of
from ...rules.profile import most_breath
from ...rules.ruleset import Rules
from ...rules.schema import Role
from ...rules.troops import Missile, OfficerRule
from .condition import UnitCondition, profile_of
from .resolved import resolved

MoraleBand = Literal["steady", "shaken", "wavering"]


def level_of(rules: Rules, officer: OfficerRule | None) -> int:
    return bisect_right(rules.leaders.levels, officer.experience) if officer else 0


def training_of(rules: Rules, experience: int, men: int) -> int:
    return resolved(rules).training_of(experience, men)


def morale_band(rules: Rules, morale: int) -> MoraleBand:
    if morale >= rules.morale.steady:
        return "steady"
    return "shaken" if morale >= rules.morale.shaken else "wavering"


def intelligence_of(rules: Rules, unit: UnitCondition) -> int:
    return (unit.leader or rules.troops[unit.troop]).intelligence


def most_waypoints(rules: Rules, intelligence: int) -> int:
    return rules.leaders.waypoints_base + intelligence


def most_followers(rules: Rules, intelligence: int) -> int:
    return intelligence // rules.leaders.intelligence_per_follower


def ponder_rounds(rules: Rules, intelligence: int) -> int:
    """How long a slow-witted leader takes to act on an order."""
    return max(0, rules.leaders.quick_wit - intelligence)


def disorder_rounds(rules: Rules, leader: OfficerRule | None) -> int:
    wit = leader.intelligence // rules.leaders.intelligence_per_round if leader else 0
    return max(1, rules.leaders.disorder - level_of(rules, leader) - wit)


def effective_men(rules: Rules, unit: UnitCondition, skill: str) -> int:
    """How many men a skill counts: none if the leader lacks it or the squad is too large."""
    leader, rule = unit.leader, rules.skills[skill]
    if leader is None or skill not in leader.skills or level_of(rules, leader) < rule.level:
        return 0
    if unit.men > rule.most_men:
        return 0
    handles = rules.leaders.men_base + rules.leaders.men_per_intelligence * leader.intelligence
    return min(unit.men, rule.counts, handles)


def strength_of(rules: Rules, unit: UnitCondition) -> int:
    """A figure's own; in a squad, that of the men who do the carrying and the fighting."""
    if unit.role == "figure" and unit.leader is not None:
        return unit.leader.strength
    return resolved(rules).troops[unit.troop].strength


def burden(rules: Rules, unit: UnitCondition) -> int:
    return load_of(rules, unit.kit, strength_of(rules, unit)) if unit.kit else 0


def missile_of(rules: Rules, unit: UnitCondition) -> Missile | None:
    name = None if unit.kit is None else unit.kit.missile
    return rules.missiles[name] if name else None


def is_assembled(rules: Rules, unit: UnitCondition) -> bool:
    """Whether it serves an engine that is set up, and so cannot be moved."""
    missile = missile_of(rules, unit)
    return bool(missile and missile.assembly and not unit.assembly)


def personal_wait(rules: Rules, agility: int) -> int:
    return rules.time.wait_base // (agility or 1) or 1


def _practice(rules: Rules, unit: UnitCondition) -> int:
    """A single figure has no pool: his own experience is his training."""
    lone = unit.leader if unit.role == "figure" else None
    return training_of(rules, lone.experience, 1) if lone else unit.training


def action_rounds(rules: Rules, card: CardRule, unit: UnitCondition) -> int:
    """A card's own time. Drill and the missile weapon have their say in some."""
    lead = card.lead
    if isinstance(lead, Wheel) and unit.formation:
        return card.rounds + rules.formations[unit.formation].wheel[unit.training]
    if card.needs_missile and (missile := missile_of(rules, unit)):
        if isinstance(lead, Shoot):
            return card.rounds + (missile.aim[_practice(rules, unit)] if lead.aimed else 0)
        if isinstance(lead, Span):
            return card.rounds + missile.span
        return card.rounds + (missile.packing if isinstance(lead, Pack) else unit.assembly)
    return card.rounds


def card_rounds(rules: Rules, name: str, unit: UnitCondition) -> tuple[int, int]:
    """The rounds that the action itself takes, and the whole wait until the next card."""
    action = action_rounds(rules, rules.cards[name], unit)
    extra = burden(rules, unit)
    if unit.kit and unit.kit.tool and rules.tools[unit.kit.tool].card == name:
        extra -= rules.tools[unit.kit.tool].saves
    personal = personal_wait(rules, (unit.leader or rules.troops[unit.troop]).agility)
    if unit.sheet and unit.sheet.skirmish:
        personal = 1
    return max(1, action + extra), max(1, max(personal, action) + extra)


def shots_of(rules: Rules, shoot: Shoot, unit: UnitCondition) -> int:
    """One aimed shot, or as many hasty ones as weapon, agility and quiver allow."""
    missile = missile_of(rules, unit)
    if missile is None:
        return 0
    most = 1 if shoot.aimed else min(missile.hasty_shots, rules.troops[unit.troop].agility)
    return min(most, unit.ammunition, unit.loaded if missile.magazine else most)


def exertion_of(rules: Rules, card: CardRule, unit: UnitCondition) -> int:
    """Breath for each hundred men."""
    lead = card.lead
    if card.needs_missile and (missile := missile_of(rules, unit)):
        if isinstance(lead, Span):
            return card.exertion + missile.span_exertion
        if isinstance(lead, Shoot):
            return card.exertion + missile.exertion * shots_of(rules, lead, unit)
    return card.exertion


def breath_cost(rules: Rules, card: CardRule, unit: UnitCondition) -> int:
    """Points of breath from the whole unit, to the nearest point; an effort is never free."""
    exertion = exertion_of(rules, card, unit)
    return max(1, (exertion * unit.men + 50) // 100) if exertion else 0


def pace_of(rules: Rules, unit: UnitCondition, percent: int = 100) -> int:
    """Tenths of a cell a round, on level open ground."""
    if unit.role != "squad" or unit.formation is None:
        return loose_pace(rules, unit.role, unit.troop, percent)
    play = resolved(rules)
    formation = play.formations[unit.formation]
    pace = play.troops[unit.troop].pace * percent * formation.pace[unit.training] // 100
    if not pace:
        return 0
    if play.roads[unit.tile]:
        pace = pace * formation.road_pace // 100
    if unit.breath < play.winded:
        pace = pace * rules.movement.winded_pace // 100
    if load := burden(rules, unit):
        pace = pace * max(0, 100 - load * rules.movement.load_pace) // 100
    return pace // 100 or 1


def loose_pace(rules: Rules, role: Role, troop: str, percent: int) -> int:
    """That of men in no formation."""
    play = resolved(rules)
    pace = play.troops[troop].pace * percent
    return pace * play.rout_pace // 10_000 if role == "stragglers" else pace // 100


def allowance_of(rules: Rules, unit: UnitCondition) -> int:
    """Cells that a single figure may move: his present breath, and perhaps his Action."""
    if unit.sheet is None or unit.sheet.breath <= 0:
        return 0
    action = unit.sheet.profile.action if rules.figures.action_moves else 0
    return max(1, unit.sheet.breath + action)


def allowance_used(percent: int) -> int:
    """Of those cells, how many a step takes on ground of this cost."""
    return max(1, (percent + 50) // 100)


def stride_left(stride: int, cost: int, pace: int) -> int:
    """After a step. Time spent on a slow step that was then given up buys no dash elsewhere."""
    return min(stride - cost, pace - 1)


def breath_of(rules: Rules, unit: UnitCondition) -> int:
    """In points, for one man."""
    return -(-unit.breath * most_breath(rules.profiles, profile_of(rules, unit)) // 100)


def perception_reach(rules: Rules, unit: UnitCondition) -> int:
    """Cells that a single figure's Perception adds to his sight and his missile range."""
    if unit.role != "figure" or not rules.figures.perception_reaches:
        return 0
    return profile_of(rules, unit).perception * rules.figures.perception_step


def reach_of(rules: Rules, card: CardRule, unit: UnitCondition) -> int:
    """How far away the target of a card may be."""
    lead = card.lead
    if isinstance(lead, Shoot):
        missile = missile_of(rules, unit)
        return missile.range + perception_reach(rules, unit) if missile else 0
    if isinstance(lead, Charge):
        return pace_of(rules, unit, lead.pace) * card.rounds // rules.movement.straight + 1
    return card.reach


def moves(card: CardRule) -> bool:
    return isinstance(card.lead, Moving)


def shock_of(rules: Rules, charge: Charge, unit: UnitCondition) -> int:
    formation = rules.formations[unit.formation].shock if unit.formation else 0
    return charge.shock + rules.troops[unit.troop].shock + formation


def damage_of(rules: Rules, level: int, power: int) -> DamageRules:
    """Power raises the level, but never lowers the life that the plain blow would take."""
    levels = rules.figures.damage
    plain, raised = levels[level - 1], levels[min(level + power, len(levels)) - 1]
    return DamageRules(max(plain.life, raised.life), raised.breath)
