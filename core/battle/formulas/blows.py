"""How hard a squad strikes or shoots: who is in the front rank, and what each man does."""

from ...rules.ruleset import Rules
from ...rules.troops import Missile
from .condition import UnitCondition, is_mounted
from .resolved import resolved


def frontage_of(rules: Rules, unit: UnitCondition) -> int:
    """The men of the front rank: only they fight. A small squad keeps its depth, not its width."""
    if unit.formation is None:
        return unit.men
    play = resolved(rules)
    full, widest = play.full_men, play.formations[unit.formation].frontage
    return min(unit.men, widest, max(1, (widest * unit.men + full // 2) // full))


def blows_of(rules: Rules, weapon: str, agility: int, breath: int) -> int:
    """One man's, in a round. Agility limits a fresh man, and breath a tired one."""
    play = resolved(rules)
    return min(agility, play.weapons[weapon].blows, 1 + breath // play.breath_per_blow)


def force_of(rules: Rules, weapon: str, strength: int, agility: int, breath: int) -> int:
    """One man's part in the hits, in hundredths."""
    force = resolved(rules).weapons[weapon].force
    return blows_of(rules, weapon, agility, breath) * strength * force


def likely_force(rules: Rules, unit: UnitCondition) -> int:
    """A whole front rank's, for one who does not know which men stand in it."""
    if unit.kit is None:
        return 0
    troop, front = rules.troops[unit.troop], frontage_of(rules, unit)
    arms, total, men = unit.arms or ((unit.kit.weapon, 1),), 0, 0
    for weapon, count in arms:
        total += count * force_of(rules, weapon, troop.strength, troop.agility, unit.breath)
        men += count
    force = total * (front - (unit.leader is not None)) // men
    if leader := unit.leader:
        force += force_of(rules, unit.kit.weapon, leader.strength, leader.agility, unit.breath)
    return force


def rides_down(rules: Rules, unit: UnitCondition, foe: UnitCondition) -> bool:
    """Whether it is horse among shooters on foot, with nothing to shelter them."""
    if not is_mounted(rules, unit) or is_mounted(rules, foe) or not (foe.kit and foe.kit.missile):
        return False
    ground = rules.tiles[foe.tile]
    pikes = rules.weapons[foe.kit.weapon].against_horse > 0
    return not (pikes or ground.defence > 0 or ground.platform)


def volley_force(rules: Rules, missile: Missile, men: int, shots: int) -> int:
    """Over `shooting.hit_scale`, the hits for each point of margin, `hit_base` included."""
    return max(men, rules.shooting.least_men if missile.assembly else 0) * shots * missile.force
