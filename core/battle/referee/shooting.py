"""Volleys and single shots."""

from ...rules.cards import Shoot
from ..formulas.blows import volley_force
from ..formulas.units import damage_of, missile_of, shots_of
from ..protocol.events import UnderShot
from ..world.state import CardInPlay, Unit
from . import figures, morale, wounds
from .context import RoundContext


def loose(ctx: RoundContext, unit: Unit, effect: Shoot) -> int:
    """Spends the shots, hit or miss, and gives the shooter away."""
    shots = shots_of(ctx.rules, effect, ctx.see(unit))
    unit.ammunition -= shots
    unit.loaded = max(0, unit.loaded - shots)
    unit.revealed = ctx.round + ctx.rules.sight.revealed
    return shots


def shoot(
    ctx: RoundContext, unit: Unit, action: CardInPlay, effect: Shoot, target: Unit | None
) -> None:
    rules, shooting = ctx.rules, ctx.rules.shooting
    missile = missile_of(rules, ctx.see(unit))
    shots = loose(ctx, unit, effect)
    if missile is None or target is None or not shots:
        return
    damage = damage_of(rules, missile.damage, action.card.spend.power)
    if target.figure:
        figures.wound(ctx, target, damage, unit)
        return
    force = volley_force(rules, missile, len(unit.men), shots)
    force *= max(0, action.roll.margin) + shooting.hit_base
    hits = ctx.scaled(force, shooting.hit_scale, target, "hits", unit.id)
    who, place = target.who, len(ctx.events)
    if target.role == "squad":
        morale.suffer(ctx, target, hits * rules.morale.missile_hits, "missiles", unit.id)
        if action.from_hiding:
            morale.ambush(ctx, target)
    wound = shooting.wound * damage.life
    dead = wounds.hit_ranks(ctx, target, unit.id, hits, len(target.men), damage, wound, wound)
    ctx.events.insert(place, UnderShot(ctx.round, who, hits, dead))
