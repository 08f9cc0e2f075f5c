"""What a march should come to, and how far an army can go, by the referee's own formulas."""

from collections.abc import Sequence
from copy import copy
from itertools import pairwise
from typing import NamedTuple

from ...base.grid import Cell, distance
from ...mind.campaign import duty, investing, ways
from ...mind.campaign.staff import Staff
from ...mind.campaign.tent import Tent, presences
from ...protocol.campaign import orders
from ...protocol.campaign.orders import Command, Haste, Order
from ...rules.campaign import country, logistics
from ...rules.campaign.country import Line, Presence
from ...rules.campaign.forces import ArmyId, Force, Hold
from ...rules.campaign.riding import days_to_ride
from ...rules.marching import Reach, efforts, way_metres
from .view import View

_LONGEST = 400  # days of a march that are reckoned
_FARTHEST = 30  # days' marches that an overlay shows


class Supplied(NamedTuple):
    store: Hold
    line: Line
    grain: int  # the most that would arrive in a day
    cut: bool  # an enemy whom he knows of commands some of it, or it is cut now


class Forecast(NamedTuple):
    """For days on which every march test succeeds, and no enemy is met."""

    way: list[Cell]
    km: int
    post: int  # days before the order reaches it
    days: int
    camps: list[Cell]  # where each day would end
    eats: int  # grain, on the way
    food: (
        int | None
    )  # days of it in hand on arrival, with no supply line; None for an officer alone
    starves: int | None  # the day of the march on which that would run out
    behind: int  # stragglers on arrival
    parched: bool  # it would go thirsty on the way
    dry: bool  # there is too little water at the end
    heights: bool  # it would climb to where men sicken
    supplied: Supplied | None  # at the end


def post_days(view: View, army: ArmyId) -> int:
    """Mornings that pass before the army can act on an order given now."""
    staff, means = view.staff, view.briefing.means
    here, there = (staff.statuses[id].force.cell for id in (staff.me, army))
    if army == staff.me or distance(here, there) <= view.rules.campaign.post.earshot:
        return 0
    if means.post == "direct":
        return means.delay
    ours = {hold.district for hold in view.holds() if hold.side == view.side}
    return days_to_ride(view.rules, view.land, here, there, ours)


def supply_at(view: View, army: ArmyId, cell: Cell | None = None) -> Supplied | None:
    tent = view.tent(army)
    if army != view.staff.me:  # the lord's choice of store is not this army's
        tent.staff = copy(view.staff)
        tent.staff.store = tent.me.supply.store if tent.me.supply else 0
    asked = ways.requisition(tent, cell)
    if asked is None:
        return None
    grain = (
        country.carriage(view.rules, asked.line) * country.arriving(view.rules, asked.line) // 100
    )
    guards = [Presence(army, cell or tent.me.cell, tent.me.fit), *presences(tent.friends)]
    foes = presences([foe for foe in tent.foes if foe.side != tent.me.side])
    stopped = tent.me.supply.cut if tent.me.supply else None
    cut = any(
        each == stopped or each in tent.barred or country.cutter(view.rules, each, guards, foes)
        for each in asked.line.cells[1:-1]
    )
    return Supplied(view.staff.holds[asked.store], asked.line, grain, cut)


def water_at(view: View, force: Force, cell: Cell) -> int:
    """The men and beasts that it could water from there, with the enemy where he was last seen."""
    reach, fresh = view.rules.campaign.water.reach, view.rules.campaign.doctrine.fresh
    foes = [
        each
        for each in view.staff.armies.values()
        if distance(each.cell, cell) <= 2 * reach
        and each.side != force.side
        and view.day - each.day <= fresh
    ]
    hidden = (
        country.own_springs(force, hold)
        if (hold := view.staff.hold_at(cell)) and hold.side == force.side and cell == force.cell
        else force.springs
    )
    return country.watering(view.rules, view.land, cell, force.fit, presences(foes), hidden)[0]


def left_bare(view: View, force: Force, goal: Cell) -> Hold | None:
    """A place whose loss would end the war, if this army is its only guard and is going away."""
    tent = view.tent(force.id)
    others = [s.force.cell for s in view.armies() if s.force.id != force.id and s.force.squads]
    for hold in tent.ours if force.squads else ():
        guard = distance(hold.cell, force.cell) <= 1 < distance(hold.cell, goal)
        if guard and tent.is_at_stake(hold) and all(distance(hold.cell, c) > 1 for c in others):
            return hold
    return None


def parches(view: View, force: Force, post: Cell, at: Cell) -> bool:
    """Whether an army there would keep the enemy at that cell from the water that maps show."""
    men, hold = sum(foe.men for foe in view.tent(force.id).foes_near(at, 0)), view.staff.hold_at(at)
    ring, wells = [Presence(force.id, post, force.fit)], (at,) if hold and hold.walls else ()
    return country.watering(view.rules, view.land, at, men, ring, wells)[0] < men


def orders_after(view: View, army: ArmyId, drafts: Sequence[Command] = ()) -> list[Order]:
    """What it will have to do once the letters on the road, and these, have reached it."""
    status = view.staff.statuses[army]
    his = Staff(army, status.force.side, orders=list(status.orders))
    letters = [letter.commands for letter in view.staff.sent.get(army, ())]
    for commands in (*letters, tuple(each for each in drafts if each.to == army)):
        duty.adopt(view.rules, his, status.force, commands)
    return his.orders


def _ahead(view: View, force: Force, march: orders.March) -> tuple[Cell, ...]:
    """The waypoints that it has yet to pass. Of a distant army's, he can only guess."""
    if force.id == view.staff.me:
        return march.to[view.staff.passed :] or march.to[-1:]
    detours = [
        distance(a, force.cell) + distance(force.cell, b) - distance(a, b)
        for a, b in pairwise(march.to)
    ]
    begun = detours and min(detours) < distance(force.cell, march.to[0]) // 2 + 1
    return march.to[detours.index(min(detours)) + 1 :] if begun else march.to


def course(view: View, army: ArmyId, drafts: Sequence[Command] = ()) -> Forecast | None:
    """Of all its marching orders, one after another."""
    status, cells = view.staff.statuses[army], list[Cell]()
    last: orders.Task | orders.Chore | None = None
    for order in orders_after(view, army, drafts):
        under_way = order in status.orders[:1]
        bid = status.doing if under_way and isinstance(order.bid, orders.Entrust) else order.bid
        match bid:
            case orders.March():
                cells += _ahead(view, status.force, bid) if under_way else bid.to
            case orders.Besiege():
                at = duty.aimed_at(view.staff, bid)
                cells.append(investing.post_against(view.tent(army), at) or at)
            case orders.Attack() | orders.Raid():
                cells.append(duty.aimed_at(view.staff, bid))
            case orders.Join() if bid.army in view.staff.statuses:
                cells.append(view.staff.statuses[bid.army].force.cell)
            case _:
                continue
        last = bid
    attack = isinstance(last, orders.Attack | orders.Raid)
    haste = last.haste if isinstance(last, orders.March | orders.Attack | orders.Raid) else 0
    return forecast(view, army, cells, haste, attack)


def forecast(
    view: View,
    army: ArmyId,
    to: Sequence[Cell],
    haste: Haste = 0,
    attack: bool = False,
) -> Forecast | None:
    """None if there is no way, or the army's load pins it down."""
    tent, way = view.tent(army), list[Cell]()
    for goal in to:
        start = way[-1] if way else tent.me.cell
        leg = ways.plan_way(tent, start, goal, attack and goal == to[-1])
        if not leg and goal != start:
            return None
        way += leg
    walk = _Walk(tent, tent.me.copied(), haste)
    if not walk.along(way):
        return None
    force, rules, land = walk.force, view.rules, view.land
    dry = water_at(view, force, force.cell) < logistics.mouths(rules, force)
    return Forecast(
        way, (way_metres(tent.me.cell, way) + 500) // 1000, post_days(view, army), len(walk.camps),
        walk.camps, walk.eaten, logistics.days_of_food(rules, force), walk.starves,
        sum(squad.behind for squad in force.squads), walk.parched, dry,
        any(logistics.thin_air(rules, land, cell) for cell in way),
        supply_at(view, army, force.cell),
    )  # fmt: skip


class _Walk:
    def __init__(self, tent: Tent, force: Force, haste: Haste) -> None:
        self.tent, self.rules, self.land = tent, tent.rules, tent.land
        self.force, self.haste = force, haste
        self.camps: list[Cell] = []
        self.eaten, self.parched = 0, False
        self.starves: int | None = None

    def along(self, way: list[Cell]) -> bool:
        force, left = self.force, way[::-1]
        force.grain = min(force.grain, logistics.room(self.rules, force))
        while left and len(self.camps) < _LONGEST:
            if not logistics.days_march(self.rules, force):
                return False
            self._night(self._day(left))
        return not left

    def _day(self, way: list[Cell]) -> int:
        """Returns the effort made beyond the day's march."""
        rules, land, force = self.rules, self.land, self.force
        day = logistics.days_march(rules, force)
        unforced = force.stride + day
        left = allowed = unforced + logistics.dash(rules, force, self.haste)
        force.stride = weary = 0
        while way:
            cost = logistics.step_cost(rules, land, force, force.cell, way[-1])
            if cost > left:
                force.stride, left = left, 0
                break
            if logistics.is_gateway(land, way[-1]):
                force.filed += logistics.road_room(rules, land, force.cell, way[-1])
                if force.filed < force.men:
                    break
            left -= cost
            weary += logistics.step_fatigue(rules, land, force.cell, way[-1], cost, day)
            force.cell, force.filed = way.pop(), 0
            if country.flow(rules, land, force.cell) >= logistics.mouths(rules, force):
                force.water = rules.campaign.water.skins
            hold = self.tent.holds.get(force.cell)
            if hold and hold.side == force.side and hold.grain > 0:
                force.grain = min(force.grain + hold.grain, logistics.room(rules, force))
        dashed = max(0, allowed - left - unforced)
        force.fatigue = min(100, force.fatigue + logistics.weariness(rules, weary, dashed))
        return dashed

    def _night(self, dashed: int) -> None:
        rules, force, values = self.rules, self.force, self.rules.campaign
        self.camps.append(force.cell)
        need, rate = logistics.appetite(rules, force), logistics.dropping_out(rules, force, dashed)
        if need > force.grain and self.starves is None:
            self.starves = len(self.camps)
        self.eaten, force.grain = self.eaten + need, max(0, force.grain - need)
        force.fatigue = max(0, force.fatigue - values.fatigue.night)
        for squad in force.squads:
            squad.behind += (
                (squad.fit * rate + 500) // 1000
                if rate
                else squad.behind * -values.pace.rejoin // 100
            )
        if mouths := logistics.mouths(rules, force):
            water = (
                force.water + country.springs(rules, self.land, force.cell)[0][0] * 100 // mouths
            )
            self.parched |= water < 100
            force.water = max(0, min(values.water.skins, water - 100))


class Range(NamedTuple):
    """How far the grain in hand would take an army, as efforts on a `Reach`."""

    reach: Reach
    and_back: int
    one_way: int


def range_of(view: View, army: ArmyId) -> Range:
    rules, force = view.rules, view.staff.statuses[army].force.copied()
    force.grain = min(force.grain, logistics.room(rules, force))
    food = logistics.days_of_food(rules, force)
    far = min(_FARTHEST if food is None else food, _FARTHEST) * logistics.days_march(rules, force)
    return Range(efforts(rules.marching, view.land, force.cell, far), far // 2, far)
