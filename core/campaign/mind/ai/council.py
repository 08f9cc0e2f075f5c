"""Who is sent where. A computer lord holds this council for all his armies, the commander of a
front for his, and an officer with a free hand for himself alone."""

from collections.abc import Iterator

from ....base.grid import Cell, distance
from ...formulas.forces import Army
from ...protocol.dispatches import ArmyStatus
from ...protocol.orders import Besiege, Burn, Camp, Command, Entrust, Join, Order, Raid
from ..context import DecisionContext
from .targets import Targets


def errand(ctx: DecisionContext, trust: Entrust) -> Cell:
    """The place that a trusted commander is to take or guard today."""
    staff = ctx.staff
    if trust.scope == "army" and trust.at:
        return trust.at
    if staff.aim is None or (ctx.today + staff.me) % ctx.doctrine.margin == 0:
        aim = Targets(ctx, trust.at, trust.scope != "province").post_for(ctx.me, staff.aim)
        choices = aim, trust.at, staff.aim
        staff.aim = next((at for at in choices if at and ctx.can_reach(at)), ctx.me.cell)
    return staff.aim


def command(ctx: DecisionContext, trust: Entrust | None = None) -> list[Command]:
    """For a lord, or with `trust` for the commander of a front."""
    bold = trust is not None or ctx.briefing.plan == "attack"
    aims = Targets(ctx, trust.at if trust else None, bold)
    statuses = [
        status
        for id, status in ctx.staff.statuses.items()
        if (trust is None or id in trust.armies) and _is_free(aims, status)
    ]
    return [command for status in statuses for command in _orders_for(aims, status)]


def _trust(status: ArmyStatus) -> Entrust | None:
    bid = status.orders[0].bid if status.orders else None
    return bid if isinstance(bid, Entrust) and not status.orders[0].wait else None


def _is_free(aims: Targets, status: ArmyStatus) -> bool:
    """A plan is left to run, a letter is waited for, and each army is reviewed in its turn."""
    ctx, id, margin = aims.ctx, status.force.id, aims.doctrine.margin
    letters = ctx.staff.sent.get(id)
    if letters and ctx.today <= 2 * letters[-1].due - letters[-1].day + margin:
        return False
    if not status.orders:
        return True
    if _trust(status) is None:
        return _enemy_has_come(ctx, status) or _has_failed(aims, status)
    fresh_word = status.force.day >= ctx.today - 1
    return fresh_word or id == ctx.me.id or (ctx.today + id) % margin == 0


def _enemy_has_come(ctx: DecisionContext, status: ArmyStatus) -> bool:
    """Whether the enemy has come where an army waits for him, perhaps too far off to see it."""
    wait = status.orders[0].wait if status.orders else None
    return bool(wait and wait.of and ctx.foes_near(wait.of, wait.cells))


def _has_failed(aims: Targets, status: ArmyStatus) -> bool:
    """Whether a plain order should give way. An army at rest is a reserve, kept for a raid."""
    force, order = status.force, status.orders[0]
    if isinstance(order.bid, Camp) and aims.depot_for(force):
        return True
    if isinstance(order.bid, Raid | Burn | Join):
        starving = force.hunger and isinstance(order.bid, Raid)
        return bool(starving) or status.pause in ("no_way", "hemmed_in", "load")
    overdue = order.wait and not order.wait.day and aims.ctx.today > aims.doctrine.plan
    want = force.warned and not (force.supply and force.supply.grain) and force.facing
    return bool(overdue or want or force.hunger or force.thirst or status.pause == "no_way")


def _orders_for(aims: Targets, status: ArmyStatus) -> Iterator[Command]:
    force, trust = status.force, _trust(status)
    if _enemy_has_come(aims.ctx, status):
        for nth, order in enumerate(status.orders):
            yield Command(force.id, order if nth else Order(order.bid), bool(nth))
        return
    doing = status.orders[0].bid if status.orders else None
    present = trust.at if trust else doing.at if isinstance(doing, Besiege) else None
    if present and not aims.ctx.can_reach(present, force.cell):
        present = None
    kept = aims.ctx.holds.get(present) if present else None
    if kept and kept.side in aims.staff.treaties:
        kept = present = None
    if not (kept and aims.ctx.is_at_stake(kept)) and (depot := aims.depot_for(force)):
        aims.sent[depot.cell] += force.fit
        yield Command(force.id, Order(Raid(depot.cell)))
        yield Command(force.id, Order(Entrust(at=present or force.cell)), queued=True)
        return
    joins = aims.bold and status.pause != "no_way" and (force.squads or force.id != aims.staff.me)
    if joins and (greater := _army_to_join(aims.ctx, force)):
        yield Command(force.id, Order(Join(greater.id)))
        return
    if present:
        aims.sent[present] -= force.fit
    at = aims.post_for(force, present) or present or force.cell
    aims.sent[at] += force.fit
    if at != present or trust is None:
        yield Command(force.id, Order(Entrust(at=at)))


def _army_to_join(ctx: DecisionContext, force: Army) -> Army | None:
    """A remnant is worth more in another army."""
    if force.men >= ctx.rules.stacking.squad * (1 if force.facing else 2):
        return None
    forces = [status.force for status in ctx.staff.statuses.values()]
    near = [each for each in forces if distance(each.cell, force.cell) <= ctx.doctrine.front]
    greater = [
        each for each in near if each.men > force.men and ctx.can_reach(each.cell, force.cell)
    ]
    return min(greater, key=lambda each: (distance(each.cell, force.cell), each.id), default=None)
