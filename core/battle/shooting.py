"""Volleys and single shots."""

from ..protocol.events import UnderShot
from ..rules.cards import Shoot
from ..rules.formulas import damage_of, missile_of, shots_of
from ..world.state import Action, Unit
from . import figures, morale, wounds
from .field import Field


def loose(field: Field, unit: Unit, effect: Shoot) -> int:
    """Spends the shots, hit or miss, and gives the shooter away."""
    shots = shots_of(field.rules, effect, field.see(unit))
    unit.ammunition -= shots
    unit.loaded = max(0, unit.loaded - shots)
    unit.revealed = field.round + field.rules.sight.revealed
    return shots


def shoot(field: Field, unit: Unit, action: Action, effect: Shoot, target: Unit | None) -> None:
    rules, shooting = field.rules, field.rules.shooting
    missile = missile_of(rules, field.see(unit))
    shots = loose(field, unit, effect)
    if missile is None or target is None or not shots:
        return
    damage = damage_of(rules, missile.damage, action.card.spend.power)
    if target.figure:
        figures.wound(field, target, damage, unit)
        return
    men = max(len(unit.men), shooting.least_men if missile.assembly else 0)
    force = men * (max(0, action.roll.margin) + shooting.hit_base) * shots * missile.force
    hits = max(1, field.scaled(force, shooting.hit_scale, target, "hits", unit.id))
    who, place = target.who, len(field.events)
    if target.role == "squad":
        dismay = field.scaled(hits * rules.morale.missile_hits, 100, target, "dismay", unit.id)
        morale.lose(field, target, dismay, "missiles")
        if action.from_hiding:
            morale.ambush(field, target)
    wound = shooting.wound * damage.life
    dead = wounds.hit_ranks(field, target, unit.id, hits, len(target.men), damage, wound, wound)
    field.events.insert(place, UnderShot(field.round, who, hits, dead))
