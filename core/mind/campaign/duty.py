"""Carrying out orders: what card they come to this morning, and whether they are done tonight."""

from ...base.grid import Cell, distance
from ...protocol.campaign.cards import Card, Morning
from ...protocol.campaign.events import Arrived, Forgot, Halted, Pause, Slipped, Who
from ...protocol.campaign.orders import (
    Attack,
    Besiege,
    Burn,
    Camp,
    Chore,
    Command,
    Draw,
    Entrust,
    Join,
    March,
    Order,
    Raid,
    Scout,
    Task,
    Wait,
)
from ...rules.book import Rules
from ...rules.campaign import logistics
from ...rules.campaign.forces import Force
from . import captain, investing
from .staff import Staff
from .tent import Tent
from .ways import way_to


def adopt(rules: Rules, staff: Staff, me: Force, commands: tuple[Command, ...]) -> None:
    chores = 0
    for command in commands:
        if command.queued:
            idle = staff.orders[-1:] and isinstance(staff.orders[-1].bid, Camp | Entrust)
            staff.orders[len(staff.orders) - bool(idle) :] = [command.order]
        elif isinstance(command.order.bid, Task):
            staff.orders[chores:] = [command.order]
            _begin(staff, me)
        else:
            staff.orders.insert(chores, command.order)
            chores += 1
    most = chores + logistics.orders_remembered(rules, me)
    if len(staff.orders) > most:
        staff.notice(Forgot(staff.today, _who(me), len(staff.orders) - most))
        del staff.orders[most:]


def _begin(staff: Staff, me: Force) -> None:
    staff.since, staff.passed, staff.origin, staff.aim = staff.today, 0, me.cell, None
    staff.pause = None


def lay(tent: Tent) -> Morning:
    staff = tent.staff
    chores: list[Chore | Join] = []
    unasked = False
    staff.doing, was, staff.pause = None, staff.pause, None
    while staff.orders:
        order = staff.orders[0]
        if tent.today < staff.ready or (order.wait and not _is_time(tent, order.wait)):
            staff.pause = "pondering" if tent.today < staff.ready else "waiting"
            return Morning(chores, Card("dig"))
        staff.orders[0] = Order(order.bid)
        if not isinstance(order.bid, Task):
            _chore(staff, staff.orders.pop(0).bid, chores)
            continue
        if _finish(tent, order.bid):
            continue
        task: Task = order.bid
        if isinstance(task, Entrust):
            task, more = captain.decide(tent, task)
            # He thought of these before his lord's were done, so they could only clash.
            unasked = not chores
            for chore in more:
                _chore(staff, chore, chores if unasked else [])
        staff.doing = task
        card = _card(tent, task, chores)
        if card.name in ("march", "attack") and not card.path:
            _halt(tent, "no way", was)
            break
        return Morning(chores, card, unasked)
    wary = tent.foes_near(tent.me.cell, tent.doctrine.near)
    return Morning(chores, Card("dig" if wary else "rest"), unasked)


def _chore(staff: Staff, chore: Chore | Task, chores: list[Chore | Join]) -> None:
    if isinstance(chore, Draw):
        staff.store = chore.store
    elif isinstance(chore, Scout):
        staff.errands.append(chore.to)
    elif not isinstance(chore, Task):
        chores.append(chore)


def _who(me: Force) -> Who:
    return Who(me.id, me.side, me.name, me.cell)


def _halt(tent: Tent, pause: Pause, was: Pause | None) -> None:
    if was != pause:
        tent.staff.notice(Halted(tent.today, _who(tent.me), pause))
    tent.staff.pause = pause


def _is_time(tent: Tent, wait: Wait) -> bool:
    if wait.day:
        return tent.today >= wait.day
    near = tent.foes_near(wait.of or tent.me.cell, wait.cells)
    return any(foe.day >= tent.staff.since - 1 for foe in near)


def aimed_at(staff: Staff, task: Attack | Besiege | Raid) -> Cell:
    """A quarry who has been lost is sought where he was last seen."""
    if isinstance(task, Raid) or not task.army:
        return task.at
    quarry = staff.armies.get(task.army)
    last = staff.way[-1] if isinstance(task, Attack) and staff.doing == task and staff.way else None
    return quarry.cell if quarry else last or task.at


def _friend(staff: Staff, task: Join) -> Cell | None:
    seen, status = staff.armies.get(task.army), staff.statuses.get(task.army)
    return seen.cell if seen else status.force.cell if status else None


def _card(tent: Tent, task: Task, chores: list[Chore | Join]) -> Card:
    staff, me = tent.staff, tent.me
    match task:
        case March():
            goal = task.to[min(staff.passed, len(task.to) - 1)]
            return (
                Card("march", way_to(tent, goal), task.haste) if goal != me.cell else Card("rest")
            )
        case Attack() | Raid():
            at = aimed_at(staff, task)
            quarry = task.army if isinstance(task, Attack) else 0
            return Card("attack", way_to(tent, at, attack=True), task.haste, at, quarry)
        case Besiege():
            at = aimed_at(staff, task)
            post = investing.post_against(tent, at)
            if post == me.cell:
                return Card("besiege", at=at)
            return Card("march", way_to(tent, post) if post else ())
        case Join():
            there = _friend(staff, task)
            seen = staff.armies.get(task.army)
            if there and tent.adjoins(there, me.cell) and seen and seen.day >= tent.today - 1:
                chores.append(task)
                return Card("rest")
            return Card("march", way_to(tent, there) if there else ())
        case Camp():
            return Card(task.work)
    return Card("rest")


def review(tent: Tent) -> None:
    """In the evening, so that word of his arrival leaves on the day."""
    orders = tent.staff.orders
    if orders and not orders[0].wait and isinstance(orders[0].bid, Task):
        _watch(tent, orders[0].bid)
        _finish(tent, orders[0].bid)


def _watch(tent: Tent, task: Task) -> None:
    """He says so, once, when the enemy that he has come up with gets away."""
    staff, me = tent.staff, tent.me
    if not (isinstance(task, Attack | Besiege) and task.army) or staff.fought >= staff.since:
        return
    quarry = staff.armies.get(task.army)
    left_camp = isinstance(task, Besiege) and quarry and quarry.cell != task.at
    lost = quarry is None and isinstance(task, Attack) and staff.way[-1:] == [me.cell]
    if lost or (left_camp and me.facing and staff.aim is None):
        staff.aim = task.at
        staff.notice(Slipped(tent.today, _who(me), quarry.name if quarry else ""))


def _finish(tent: Tent, task: Task) -> bool:
    """Takes up the next order if this one is done."""
    staff, me = tent.staff, tent.me
    if not _is_done(tent, task):
        return False
    after: list[Order] = []
    if isinstance(task, Raid):
        after = [Order(Burn())] if me.cell == task.at and tent.here else []
        after.append(Order(March((staff.origin or me.cell,))))
    staff.orders[:1] = after
    _begin(staff, me)
    if not staff.orders and not isinstance(task, Join):
        staff.notice(Arrived(tent.today, _who(me)))
    return True


def _is_done(tent: Tent, task: Task) -> bool:
    staff, me = tent.staff, tent.me
    match task:
        case March():
            while staff.passed < len(task.to) and task.to[staff.passed] == me.cell:
                staff.passed += 1
            return staff.passed >= len(task.to)
        case Attack() | Raid():
            at = aimed_at(staff, task)
            return (
                me.cell == at
                or not me.squads
                or (
                    staff.fought >= staff.since
                    and distance(me.cell, at) <= 1 + tent.values.battle.retreat
                )
                or staff.worsted >= staff.since
            )
        case Besiege():
            at = aimed_at(staff, task)
            hold, in_sight = tent.holds.get(at), distance(at, me.cell) <= tent.values.sight.sure
            held = tent.foes_near(at, 0) or (hold and hold.side != me.side)
            return not me.squads or (in_sight and not held)
        case Join():
            # A lord stays himself when he joins another, who is then no more.
            return _friend(staff, task) is None
    return len(staff.orders) > 1 and isinstance(task, Camp)
