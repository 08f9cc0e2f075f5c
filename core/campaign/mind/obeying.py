"""Carrying out orders: what card they come to this morning, and whether they are done tonight."""

from typing import assert_never

from ...base.grid import Cell, distance
from ...rules.ruleset import Rules
from ..formulas import logistics
from ..formulas.forces import Army
from ..protocol.cards import DayCard, MorningPlan
from ..protocol.events import Arrived, Forgot, Halted, Pause, Slipped, Who
from ..protocol.orders import (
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
    Offensive,
    Order,
    Raid,
    Scout,
    Task,
    Wait,
)
from . import siege_positions
from .ai import commander
from .context import DecisionContext
from .navigation import way_to
from .staff import CampaignStaff


def adopt(rules: Rules, staff: CampaignStaff, me: Army, commands: tuple[Command, ...]) -> None:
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


def _begin(staff: CampaignStaff, me: Army) -> None:
    staff.since, staff.passed, staff.origin, staff.aim = staff.today, 0, me.cell, None
    staff.pause = None


def lay(ctx: DecisionContext) -> MorningPlan:
    staff = ctx.staff
    chores: list[Chore | Join] = []
    unasked = False
    staff.doing, was, staff.pause = None, staff.pause, None
    while staff.orders:
        order = staff.orders[0]
        if ctx.today < staff.ready or (order.wait and not _is_time(ctx, order.wait)):
            staff.pause = "pondering" if ctx.today < staff.ready else "waiting"
            return MorningPlan(chores, DayCard("dig"))
        staff.orders[0] = Order(order.bid)
        if not isinstance(order.bid, Task):
            del staff.orders[0]
            _chore(staff, order.bid, chores)
            continue
        if _finish(ctx, order.bid):
            continue
        task: Task = order.bid
        if isinstance(task, Entrust):
            task, more = commander.decide(ctx, task)
            # He thought of these before his lord's were done, so they could only clash.
            unasked = not chores
            for chore in more:
                _chore(staff, chore, chores if unasked else [])
        staff.doing = task
        card = _card(ctx, task, chores)
        if card.name in ("march", "attack") and not card.path:
            _halt(ctx, "no_way", was)
            break
        return MorningPlan(chores, card, unasked)
    wary = ctx.foes_near(ctx.me.cell, ctx.doctrine.near)
    return MorningPlan(chores, DayCard("dig" if wary else "rest"), unasked)


def _chore(staff: CampaignStaff, chore: Chore, chores: list[Chore | Join]) -> None:
    """He sees to two kinds himself. The rest go to the referee."""
    if isinstance(chore, Draw):
        staff.store = chore.store
    elif isinstance(chore, Scout):
        staff.errands.append(chore.to)
    else:
        chores.append(chore)


def _who(me: Army) -> Who:
    return Who(me.id, me.side, me.name, me.cell)


def _halt(ctx: DecisionContext, pause: Pause, was: Pause | None) -> None:
    if was != pause:
        ctx.staff.notice(Halted(ctx.today, _who(ctx.me), pause))
    ctx.staff.pause = pause


def _is_time(ctx: DecisionContext, wait: Wait) -> bool:
    if wait.day:
        return ctx.today >= wait.day
    near = ctx.foes_near(wait.of or ctx.me.cell, wait.cells)
    return any(foe.day >= ctx.staff.since - 1 for foe in near)


def aimed_at(staff: CampaignStaff, task: Offensive) -> Cell:
    """A quarry who has been lost is sought where he was last seen."""
    if isinstance(task, Raid) or not task.army:
        return task.at
    quarry = staff.armies.get(task.army)
    last = staff.way[-1] if isinstance(task, Attack) and staff.doing == task and staff.way else None
    return quarry.cell if quarry else last or task.at


def _friend(staff: CampaignStaff, task: Join) -> Cell | None:
    seen, status = staff.armies.get(task.army), staff.statuses.get(task.army)
    return seen.cell if seen else status.force.cell if status else None


def _card(ctx: DecisionContext, task: Task, chores: list[Chore | Join]) -> DayCard:
    staff, me = ctx.staff, ctx.me
    match task:
        case March():
            goal = task.to[min(staff.passed, len(task.to) - 1)]
            return (
                DayCard("march", way_to(ctx, goal), task.haste)
                if goal != me.cell
                else DayCard("rest")
            )
        case Attack() | Raid():
            at = aimed_at(staff, task)
            quarry = task.army if isinstance(task, Attack) else 0
            return DayCard("attack", way_to(ctx, at, attack=True), task.haste, at, quarry)
        case Besiege():
            at = aimed_at(staff, task)
            post = siege_positions.post_against(ctx, at)
            if post == me.cell:
                return DayCard("besiege", at=at)
            return DayCard("march", way_to(ctx, post) if post else ())
        case Join():
            there = _friend(staff, task)
            seen = staff.armies.get(task.army)
            if there and ctx.adjoins(there, me.cell) and seen and seen.day >= ctx.today - 1:
                chores.append(task)
                return DayCard("rest")
            return DayCard("march", way_to(ctx, there) if there else ())
        case Camp():
            return DayCard(task.work)
        case Entrust():
            return DayCard("rest")  # `lay` has already made another task of it
        case _:
            assert_never(task)


def waypoints(ctx: DecisionContext, task: Task) -> tuple[Cell, ...]:
    """Where the task would take the army, for a forecast."""
    match task:
        case March():
            return task.to
        case Attack() | Raid():
            return (aimed_at(ctx.staff, task),)
        case Besiege():
            at = aimed_at(ctx.staff, task)
            return (siege_positions.post_against(ctx, at) or at,)
        case Join():
            other = ctx.staff.statuses.get(task.army)
            return (other.force.cell,) if other else ()
        case Camp() | Entrust():
            return ()
        case _:
            assert_never(task)


def review(ctx: DecisionContext) -> None:
    """In the evening, so that word of his arrival leaves on the day."""
    orders = ctx.staff.orders
    if orders and not orders[0].wait and isinstance(orders[0].bid, Task):
        _report_escape(ctx, orders[0].bid)
        _finish(ctx, orders[0].bid)


def _report_escape(ctx: DecisionContext, task: Task) -> None:
    """He says so, once, when the enemy that he has come up with gets away."""
    staff, me = ctx.staff, ctx.me
    if not (isinstance(task, Attack | Besiege) and task.army) or staff.fought >= staff.since:
        return
    quarry = staff.armies.get(task.army)
    left_camp = isinstance(task, Besiege) and quarry and quarry.cell != task.at
    lost = quarry is None and isinstance(task, Attack) and staff.way[-1:] == [me.cell]
    if lost or (left_camp and me.facing and staff.aim is None):
        staff.aim = task.at
        staff.notice(Slipped(ctx.today, _who(me), quarry.name if quarry else ""))


def _finish(ctx: DecisionContext, task: Task) -> bool:
    """Takes up the next order if this one is done."""
    staff, me = ctx.staff, ctx.me
    if not _is_done(ctx, task):
        return False
    after: list[Order] = []
    if isinstance(task, Raid):
        after = [Order(Burn())] if me.cell == task.at and ctx.here else []
        after.append(Order(March((staff.origin or me.cell,))))
    staff.orders[:1] = after
    _begin(staff, me)
    if not staff.orders and not isinstance(task, Join):
        staff.notice(Arrived(ctx.today, _who(me)))
    return True


def _is_done(ctx: DecisionContext, task: Task) -> bool:
    staff, me = ctx.staff, ctx.me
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
                    and distance(me.cell, at) <= 1 + ctx.values.battle.retreat
                )
                or staff.worsted >= staff.since
            )
        case Besiege():
            at = aimed_at(staff, task)
            hold, in_sight = ctx.holds.get(at), distance(at, me.cell) <= ctx.values.sight.sure
            held = ctx.foes_near(at, 0) or (hold and staff.at_war(hold.side))
            return not me.squads or (in_sight and not held)
        case Join():
            # A lord stays himself when he joins another, who is then no more.
            return _friend(staff, task) is None
        case Camp():
            return len(staff.orders) > 1
        case Entrust():
            return False
        case _:
            assert_never(task)
