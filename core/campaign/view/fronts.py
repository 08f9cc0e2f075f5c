"""A lord's standoffs and sieges: what keeps each up, and how long it can last."""

from collections.abc import Iterator
from fractions import Fraction
from typing import Literal, NamedTuple

from ...base.grid import Cell, distance
from ...rules.odds import chance
from ...rules.throws import value_of
from ..formulas import logistics, sieges
from ..formulas.forces import Army, Holding
from ..mind.context import DecisionContext
from ..mind.standings import towns_held
from ..protocol.orders import Besiege
from ..protocol.sightings import ArmySighting
from .provisions import food_of
from .view import CampaignView

Cause = Literal["his_walls", "his_camp", "our_walls", "our_camp", "road", "even", "ours_to_break"]
_LONGEST = 120  # days of a siege that are reckoned


class Front(NamedTuple):
    cell: Cell  # of his own army, or of his besieged town
    at: Cell  # of the enemy
    days: int
    force: Army | None
    foe: ArmySighting | None
    place: Holding | None  # that is besieged
    causes: tuple[Cause, ...] = ()
    food: int | None = None  # days that his army has; None while its carts feed it
    his_food: int | None = None  # by the last word from inside
    falls: int | None = None  # days in which the place will probably yield


def fronts(view: CampaignView) -> list[Front]:
    """The one that can least wait comes first."""
    found = [front for status in view.armies() if (front := _of_army(view, status.force))]
    manned = {front.cell for front in found}
    for hold in view.holds():
        if hold.side == view.side and hold.besieged and hold.cell not in manned:
            foe = next(iter(view.decision_context().foes_near(hold.cell, 1)), None)
            falls = _days_to_fall(view, hold, hold.besieged, foe.men, foe.towers) if foe else None
            at = foe.cell if foe else hold.cell
            found.append(Front(hold.cell, at, hold.besieged, None, foe, hold, falls=falls))
    return sorted(found, key=lambda each: each.food or (not each.force and each.falls) or _LONGEST)


def _of_army(view: CampaignView, force: Army) -> Front | None:
    ctx, status = view.decision_context(force.id), view.staff.statuses[force.id]
    foe = next(iter(ctx.foes_near(force.cell, ctx.values.works.standoff)), None)
    task = status.doing or (status.orders[0].bid if status.orders else None)
    ringed = isinstance(task, Besiege) and distance(task.at, force.cell) == 1
    place = ctx.holds.get(task.at) if isinstance(task, Besiege) and ringed else None
    at = foe.cell if foe and force.facing else place.cell if place else None
    if at is None or not force.squads:
        return None
    fed = force.supply and force.supply.grain >= logistics.appetite(view.rules, force)
    told = foe.inside if foe else None
    days = force.facing or max(1, force.works // max(1, ctx.values.works.dig))
    alone = place is not None and not ctx.foes_near(place.cell, 0) and force.fit >= place.militia
    breach = logistics.breach(view.rules, force)
    return Front(
        force.cell, at, days, force, foe, place, tuple(_causes(ctx, at, foe)),
        None if fed else food_of(view, force).days,
        max(0, told.food - (view.day - told.day)) if told else None,
        _days_to_fall(view, place, days, force.fit, breach) if place and alone else None,
    )  # fmt: skip


def _causes(ctx: DecisionContext, at: Cell, foe: ArmySighting | None) -> Iterator[Cause]:
    me, doctrine = ctx.me, ctx.doctrine
    if ctx.dares(at):
        yield "ours_to_break"
    elif (his := ctx.cover(at, foe.works if foe else 0)) > 100:
        yield "his_walls" if his >= doctrine.walls else "his_camp"
    if ctx.assault(at) * 4 < ctx.strength * 3:
        yield "road"
    if foe and (ours := ctx.cover(me.cell, me.works)) > 100:
        yield "our_walls" if ours >= doctrine.walls else "our_camp"
    elif foe and not ctx.dares(at) and ctx.cover(at, foe.works) == 100:
        yield "even"


def _days_to_fall(view: CampaignView, hold: Holding, days: int, men: int, breach: int) -> int:
    """By which it is as likely as not."""
    holds, hopes = Fraction(1), bool(hold.side) and towns_held(view.staff)[hold.side] > 1
    for more in range(1, _LONGEST):
        modifiers = sieges.nerve_modifiers(view.rules, hold, days + more, men, breach, hopes)
        holds *= chance(view.rules.dice, value_of(modifiers))
        if holds * 2 <= 1:
            return more
    return _LONGEST
