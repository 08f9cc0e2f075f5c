"""What a march should come to, and how far an army can go, by the referee's own formulas."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from ...base.grid import Cell, distance
from ...characters.service import grasp_delay
from ...maps.campaign_map import ROAD
from ...maps.marching import efforts, way_metres
from ...maps.pathfinding import Reach
from ..formulas import logistics, rations
from ..formulas.couriers import days_to_ride
from ..formulas.forces import Army, ArmyId, Holding
from ..mind import navigation, obeying
from ..mind.staff import CampaignStaff
from ..protocol import orders
from ..protocol.orders import Command, Haste, Order
from .march_simulation import SimulatedMarch
from .provisions import Supplied, food_in, water_at
from .view import CampaignView

_FARTHEST = 30  # days' marches that an overlay shows


class Forecast(NamedTuple):
    """For days on which every march test succeeds, and no enemy is met."""

    way: list[Cell]
    km: int
    post: int  # days before the order reaches it
    days: int
    camps: list[Cell]  # where each day would end
    eats: int  # grain, on the way
    food: int | None  # days of it on arrival, if no more came; None for an officer alone
    starves: int | None  # the day of the march on which it would run out
    behind: int  # stragglers on arrival
    parched: bool  # it would go thirsty on the way
    dry: bool  # there is too little water at the end
    heights: bool  # it would climb to where men sicken
    supplied: Supplied | None  # at the end
    grasp: int = 0  # days that its commander would then take to make out the order


def post_days(view: CampaignView, army: ArmyId) -> int:
    """Mornings that pass before the army can act on an order given now."""
    staff, means = view.staff, view.briefing.means
    here, there = (staff.statuses[id].force.cell for id in (staff.me, army))
    if army == staff.me or distance(here, there) <= view.rules.campaign.post.earshot:
        return 0
    if means.post == "direct":
        return means.delay
    ours = {hold.district for hold in view.holds() if hold.side == view.side}
    return days_to_ride(view.rules, view.land, here, there, ours)


def grasp_days(view: CampaignView, army: ArmyId, drafts: Sequence[Command]) -> int:
    him = view.staff.statuses[army].commander
    if him is None or army == view.staff.me:
        return 0
    return grasp_delay(view.rules, him, orders.steps_in(e.order for e in drafts if e.to == army))


def left_bare(view: CampaignView, force: Army, goal: Cell) -> Holding | None:
    """A place whose loss would end the war, if this army is its only guard and is going away."""
    ctx = view.decision_context(force.id)
    others = [s.force.cell for s in view.armies() if s.force.id != force.id and s.force.squads]
    for hold in ctx.ours if force.squads else ():
        guard = distance(hold.cell, force.cell) <= 1 < distance(hold.cell, goal)
        if guard and ctx.is_at_stake(hold) and all(distance(hold.cell, c) > 1 for c in others):
            return hold
    return None


def orders_after(view: CampaignView, army: ArmyId, drafts: Sequence[Command] = ()) -> list[Order]:
    """What it will have to do once the letters on the road, and these, have reached it."""
    status = view.staff.statuses[army]
    his = CampaignStaff(army, status.force.side, orders=list(status.orders))
    letters = [letter.commands for letter in view.staff.sent.get(army, ())]
    for commands in (*letters, tuple(each for each in drafts if each.to == army)):
        obeying.adopt(view.rules, his, status.force, commands)
    return his.orders


def _ahead(view: CampaignView, force: Army, way: tuple[Cell, ...]) -> tuple[Cell, ...]:
    """The waypoints that it has yet to pass. Of a distant army's, he can only guess."""
    if force.id == view.staff.me:
        return way[view.staff.passed :] or way[-1:]
    detours = [
        distance(a, force.cell) + distance(force.cell, b) - distance(a, b) for a, b in pairwise(way)
    ]
    begun = detours and min(detours) < distance(force.cell, way[0]) // 2 + 1
    return way[detours.index(min(detours)) + 1 :] if begun else way


def course(view: CampaignView, army: ArmyId, drafts: Sequence[Command] = ()) -> Forecast | None:
    """Of all its marching orders, one after another."""
    status, cells = view.staff.statuses[army], list[Cell]()
    last: orders.Task | None = None
    for order in orders_after(view, army, drafts):
        under_way = order in status.orders[:1]
        task = status.doing if under_way and isinstance(order.bid, orders.Entrust) else order.bid
        if isinstance(task, orders.Task):
            way = obeying.waypoints(view.decision_context(army), task)
            begun = under_way and isinstance(task, orders.March)
            cells += _ahead(view, status.force, way) if begun else way
            last = task if way else last
    attack = isinstance(last, orders.Attack | orders.Raid)
    plan = forecast(view, army, cells, orders.haste_of(last) if last else 0, attack)
    return plan and plan._replace(grasp=grasp_days(view, army, drafts))


def forecast(
    view: CampaignView,
    army: ArmyId,
    to: Sequence[Cell],
    haste: Haste = 0,
    attack: bool = False,
) -> Forecast | None:
    """None if there is no way, or the army's load pins it down."""
    ctx, way = view.decision_context(army), list[Cell]()
    for goal in to:
        start = way[-1] if way else ctx.me.cell
        leg = navigation.plan_way(ctx, start, goal, attack and goal == to[-1])
        if not leg and goal != start:
            return None
        way += leg
    walk = SimulatedMarch(view, ctx.me, haste)
    if not walk.along(way):
        return None
    force, rules, land = walk.force, view.rules, view.land
    dry = water_at(view, force, force.cell) < logistics.mouths(rules, force)
    food = food_in(view, force, walk.here).days if force.squads else None
    return Forecast(
        way, (way_metres(ctx.me.cell, way) + 500) // 1000, post_days(view, army), len(walk.camps),
        walk.camps, walk.eaten, food, walk.starves,
        sum(squad.behind for squad in force.squads), walk.parched, dry,
        any(logistics.thin_air(rules, land, force, cell) for cell in way),
        walk.supply(),
    )  # fmt: skip


class GrainRange(NamedTuple):
    """How far the grain in hand would take an army, as efforts on a `Reach`."""

    reach: Reach
    and_back: int
    one_way: int


def range_of(view: CampaignView, army: ArmyId) -> GrainRange:
    rules, force = view.rules, view.staff.statuses[army].force.copied()
    rations.unload_spare(rules, force, None)
    far = 0
    for _ in range(_FARTHEST):
        # As along a road: it quickens as it lightens, sheds porters, and tires.
        day = logistics.days_march(rules, force)
        weary = logistics.weariness(rules, logistics.going_fatigue(rules, ROAD, day, day), 0)
        force.fatigue = max(0, min(100, force.fatigue + weary) - rules.campaign.fatigue.night)
        force.out += 1
        if force.squads and rations.eat(rules, force, None)[1]:
            break
        far += day
    return GrainRange(efforts(rules.marching, view.land, force.cell, far), far // 2, far)
