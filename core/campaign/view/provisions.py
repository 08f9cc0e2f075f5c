"""An army's food, supply line and water: the referee's own sums, done on what is known."""

from copy import copy
from typing import NamedTuple

from ...base.grid import Cell, distance
from ..formulas import logistics, rations, territory
from ..formulas.forces import Army, ArmyId, Holding
from ..formulas.territory import Presence, SupplyLine
from ..mind import navigation
from ..mind.context import DecisionContext, presences
from .view import CampaignView


class Supplied(NamedTuple):
    store: Holding
    line: SupplyLine
    grain: int  # the most that would arrive in a day
    cut: Cell | None  # where the carts are stopped, for all that he knows


class Food(NamedTuple):
    """If the army stays where it is, and no more grain comes."""

    days: int
    store: Holding | None  # that it stands in, if there is grain in it
    others: int  # grain a day that the militia and other armies take from that store


def quartermaster(view: CampaignView, force: Army) -> DecisionContext:
    """With that army's own choice of store, which is not its lord's."""
    staff = view.staff
    if force.id != staff.me:
        staff = copy(staff)
        staff.store = force.supply.store if force.supply else 0
    return DecisionContext(view.rules, view.land, view.briefing, staff, force)


def supply_at(view: CampaignView, army: ArmyId) -> Supplied | None:
    return supply_of(quartermaster(view, view.staff.statuses[army].force))


def supply_of(ctx: DecisionContext) -> Supplied | None:
    rules, me, asked = ctx.rules, ctx.me, navigation.requisition(ctx)
    if asked is None:
        return None
    store, line = ctx.staff.holds[asked.store], asked.line
    guards = [Presence(me.id, me.cell, me.fit), *presences(ctx.friends)]
    foes = presences([foe for foe in ctx.foes if foe.side != me.side])
    cut = territory.break_in(rules, line, me.side, me.fit, ctx.holds, guards, foes)
    if me.supply and me.supply.cut in line.cells[1:]:
        cut = cut or me.supply.cut  # by someone whom he has not seen
    most = min(store.grain, territory.carriage(rules, line))
    return Supplied(store, line, 0 if cut else most * territory.arriving(rules, line) // 100, cut)


def food_of(view: CampaignView, force: Army) -> Food:
    return food_in(view, force, view.staff.hold_at(force.cell))


def food_in(view: CampaignView, force: Army, hold: Holding | None) -> Food:
    rules = view.rules
    if not (hold and hold.side == force.side and hold.grain > 0):
        return Food(rations.days_fed(rules, force), None, 0)
    forces = [s.force for s in view.staff.statuses.values() if s.force.side == force.side]
    company = [each for each in forces if each.cell == hold.cell]
    carted = 0
    for each in forces:
        drawing = each.supply and each.supply.store == hold.id and each.id != force.id
        if drawing and (fed := supply_at(view, each.id)) and fed.store.id == hold.id and fed.grain:
            eats = territory.to_send(rules, fed.line, logistics.appetite(rules, each))
            carted += min(eats, territory.carriage(rules, fed.line))
    others = sum(logistics.appetite(rules, each) for each in company if each.id != force.id)
    others += carted + rations.militia_appetite(rules, hold)
    return Food(rations.days_fed(rules, force, hold, company, carted), hold, others)


def water_at(view: CampaignView, force: Army, cell: Cell) -> int:
    """The men and beasts that it could water from there, once its friends have drunk."""
    rules, reach = view.rules, view.rules.campaign.water.reach
    flow, source = _watering(view, force, cell)
    for status in view.staff.statuses.values():
        other = status.force
        if other.id == force.id:
            break  # the rest drink after it
        if other.squads and distance(other.cell, cell) <= 4 * reach:
            theirs, spring = _watering(view, other, other.cell)
            flow -= min(theirs, logistics.mouths(rules, other)) * (spring == source)
    return max(0, flow)


def _watering(view: CampaignView, force: Army, cell: Cell) -> tuple[int, Cell]:
    """With the enemy where he was last seen."""
    reach, fresh = view.rules.campaign.water.reach, view.rules.campaign.doctrine.fresh
    foes = [
        each
        for each in view.staff.armies.values()
        if distance(each.cell, cell) <= 2 * reach
        and each.side != force.side
        and view.day - each.day <= fresh
    ]
    hold = view.staff.hold_at(cell) if cell == force.cell else None
    hidden = territory.own_springs(force, hold if hold and hold.side == force.side else None)
    flow, spring = territory.watering(
        view.rules, view.land, cell, force.fit, presences(foes), hidden
    )
    return flow, territory.source_of(spring)
