"""What wears a squad down without a blow: heavy ground, fear, and the length of the day."""

from ...base.grid import distance
from ...base.ids import ENEMY
from ..formulas.long_day import minutes_of, wear
from ..protocol.events import Loss, Wearied
from ..world.roster import spend_breath
from ..world.state import Unit
from . import morale
from .context import RoundContext


def wear_down(ctx: RoundContext) -> None:
    rules, world = ctx.rules, ctx.world
    played, spell = ctx.round + 1, rules.day.spell * world.turn_rounds
    for side, squads in ctx.squads.items():
        for unit in squads:
            if tires := ctx.play.tires[world.ground.tile(unit.cell)]:
                if unit.id in ctx.moved or (unit.foes and not unit.lull):
                    spend_breath(unit, ctx.scaled(len(unit.men) * tires, 100, unit, "ground"))
            if not played % world.turn_rounds:
                _fear(ctx, unit)
            if not played % spell:
                before = world.sides[side].under_arms
                start, end = minutes_of(rules, played - spell), minutes_of(rules, played)
                weary(ctx, unit, before + start, before + end)


def _fear(ctx: RoundContext, unit: Unit) -> None:
    """Those who are not yet at blows stop short of wavering."""
    rules, reach = ctx.rules, ctx.rules.morale.fear_reach
    for enemy in ctx.squads_near(ENEMY[unit.side], unit.cell, reach):
        if unit.troop in rules.troops[enemy.troop].frightens:
            if distance(unit.cell, enemy.cell) <= reach:
                spare = unit.morale if unit.foes else max(0, unit.morale - rules.morale.shaken)
                morale.lose(ctx, unit, min(rules.morale.fear, spare), "fear")
                return


def weary(ctx: RoundContext, unit: Unit, start: int, end: int) -> None:
    """From one minute under arms to another. It lowers the squad's spirit, so no rest undoes it."""
    rules, world, before = ctx.rules, ctx.world, unit.morale
    camps = [
        (each.objective.cell, each.objective.radius)
        for each in world.objectives
        if each.objective.camp == unit.side and not each.sacked
    ]
    me, weather = ctx.see(unit), world.weather
    weariness, thirst = wear(rules, world.ground, me, me.cell, camps, weather, start, end)
    causes: list[tuple[Loss, int]] = [("weariness", weariness), ("thirst", thirst)]
    for cause, hundredths in causes:
        points = ctx.scaled(hundredths, 100, unit, cause)
        unit.spirit -= max(0, min(points, unit.spirit - rules.day.least))
        unit.worn = min(unit.worn + points * rules.day.breath, 100 - rules.day.least)
        if (points := min(points, unit.morale - rules.day.least)) > 0:
            unit.morale -= points
            unit.losses[cause] = unit.losses.get(cause, 0) + points
    spend_breath(unit, unit.breath - unit.full_breath * (100 - unit.worn) // 100)
    if before >= rules.morale.steady > unit.morale:
        ctx.events.append(Wearied(ctx.round, unit.who, thirst > weariness))
