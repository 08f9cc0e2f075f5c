"""What a trusted commander tries in a standoff."""

from ....base.grid import Cell, distance
from ...formulas import logistics
from ...protocol.chores import hindrance
from ...protocol.orders import Chore, Ploy, PloyKind
from ...protocol.sightings import ArmySighting
from ..context import DecisionContext

_THREATENING = 40  # percent of his towers
_CUNNING = 7  # Mental, from which he thinks of a feint or a bribe
_RICH = 5  # times a bribe, that he must have to spare


def choose(ctx: DecisionContext, errand: Cell) -> list[Chore]:
    me = ctx.me
    if ctx.today < me.ready or not me.fit or me.marched:
        return []
    near = ctx.foes_near(me.cell, ctx.values.works.standoff) if me.facing else []
    foe = next((each for each in near if each.day >= ctx.today - 1), None)
    if foe is None:
        # Before a town with no garrison, only building is of use.
        walled = errand in ctx.barred and distance(errand, me.cell) == 1 and ctx.is_hostile(errand)
        wishes = [Ploy("towers", errand)] if walled else []
    else:
        wishes = [Ploy(kind, foe.cell) for kind in _wishes(ctx, foe)]
    coin = ctx.staff.coin
    found: list[Chore] = [
        p for p in wishes if not hindrance(ctx.rules, ctx.land, me, None, coin, p)
    ]
    return found[:1]


def _wishes(ctx: DecisionContext, foe: ArmySighting) -> list[PloyKind]:
    """The likeliest first."""
    me, month = ctx.me, ctx.today // ctx.values.calendar.month
    if me.facing < ctx.values.works.standoff or ctx.dares(foe.cell):
        return []
    found: list[PloyKind] = ["sortie"] if foe.towers >= _THREATENING else []
    sheltered = ctx.cover(foe.cell, foe.works) > 100
    stronger = ctx.strength * 100 >= ctx.worth(foe) * ctx.odds_wanted
    if sheltered and ctx.strength >= ctx.worth(foe) and logistics.breach(ctx.rules, me) < 100:
        found.append("towers")
    if sheltered and stronger:
        found.append("challenge" if month % 2 else "provoke")
    safe = ctx.strength * ctx.cover(me.cell, me.works) >= ctx.worth(foe) * 100
    waits = ctx.briefing.on_time == me.side  # for whom a quiet day is a day won
    if safe and sheltered and not (stronger or waits):
        insulted = me.feigning >= ctx.today - ctx.rules.statecraft.ploys.feint.rest
        found.append("feint" if me.wit >= _CUNNING and not insulted else "provoke")
    if me.wit >= _CUNNING and ctx.staff.coin >= _RICH * ctx.rules.statecraft.ploys.tempt.price:
        found.append("tempt")
    return found
