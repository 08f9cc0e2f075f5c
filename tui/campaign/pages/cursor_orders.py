"""What an army could be told to do about the cell under the cursor."""

from typing import NamedTuple, assert_never

from tigertally.core.base.grid import Cell
from tigertally.core.campaign.formulas.forces import Army
from tigertally.core.campaign.protocol import orders
from tigertally.core.campaign.protocol.orders import Command, Haste, Order, Task, Wait
from tigertally.core.campaign.view import forecast
from tigertally.core.campaign.view.forecast import Forecast
from tigertally.core.campaign.view.view import CampaignView

from ...toolkit.sheet import Line
from ...toolkit.text import tr
from ..render import forecasts
from ..render.words import hold_at
from .drafts import CampaignDrafts

MOST_WAYPOINTS = 29


class OrderOptions(NamedTuple):
    """How the next order is to be carried out."""

    waypoints: tuple[Cell, ...] = ()
    haste: Haste = 0
    queued: bool = False
    wait: Wait | None = None


def menu_entry(task: Task) -> tuple[str, str]:
    """Its key in the menu of orders, and what it comes to. `tasks_at` says when it is offered."""
    match task:
        case orders.March():
            return "m", tr("It goes round known enemies, and halts if it meets one.")
        case orders.Attack():
            return "a", tr("A battle, as soon as it gets there. It follows him if he moves.")
        case orders.Besiege():
            return "b", tr("It digs in on the near side, or where it stands, and waits.")
        case orders.Raid():
            return "r", tr("It takes the store, burns the grain, and comes back.")
        case orders.Join():
            return "j", tr("The two become one army.")
        case orders.Camp() | orders.Entrust():
            raise ValueError("it has a menu of its own, in order_forms")
        case _:
            assert_never(task)


def tasks_at(view: CampaignView, force: Army, cell: Cell, haste: Haste = 0) -> list[Task]:
    """The obvious one first: walls and sound camps are besieged, and depots raided."""
    march, hold = orders.March((cell,), haste), hold_at(view, cell)
    foes = [each for each in view.staff.enemies() if each.cell == cell]
    foe = max(foes, key=lambda each: (each.day, each.men), default=None)
    hold = hold if hold and view.staff.at_war(hold.side) else None
    if (foe or hold) and force.squads:
        army = foe.id if foe and not hold else 0
        attack, siege = orders.Attack(cell, army, haste), orders.Besiege(cell, army)
        raid: list[Task] = [orders.Raid(cell, haste)] if hold else []
        if hold and hold.kind == "depot" and not (foe and hold.walls):
            to_keep = any(hold.id in goal.holds for goal in view.briefing.goals)
            return [attack, siege, *raid] if to_keep else [*raid, attack, siege]
        if not (foe or (hold and hold.militia)):
            return [march, *raid]
        ctx = view.decision_context(force.id)
        ripe = foe is not None and foe.weak and ctx.dares(cell)
        covered = ctx.cover(cell, foe.works if foe else 0) > 100 and not ripe
        return [*((siege, attack) if covered else (attack, siege)), *raid]
    friends = [s.force for s in view.armies() if s.force.cell == cell and s.force.id != force.id]
    joins: list[Task] = [orders.Join(each.id) for each in friends[:1]]
    return joins if cell == force.cell and joins else [*joins, march]


def written(force: Army, task: Task, options: OrderOptions) -> tuple[Command, ...]:
    """Only a march has waypoints, so any other task comes after a march along them."""
    tasks = [task]
    if options.waypoints:
        ends = task.to if isinstance(task, orders.March) else ()
        tasks = [orders.March(options.waypoints + ends, options.haste), *[task] * (not ends)]
    first = Command(force.id, Order(tasks[0], options.wait), options.queued)
    return first, *(Command(force.id, Order(each), True) for each in tasks[1:])


def ride_alone(
    view: CampaignView, force: Army, to: int, drafts: CampaignDrafts
) -> tuple[Command, ...]:
    """His army goes on with its task, under the ablest of its officers."""
    tasks = [order.bid for order in forecast.orders_after(view, force.id, drafts.commands)]
    task = next(
        (t for t in tasks if isinstance(t, Task) and t != orders.Join(to)), orders.Camp("dig")
    )
    leave = orders.Detach(tuple(squad.id for squad in force.squads), task=task)
    return Command(force.id, Order(leave)), Command(force.id, Order(orders.Join(to)))


def reckoned(drafts: CampaignDrafts, commands: tuple[Command, ...]) -> tuple[Forecast | None, Line]:
    """The march that they come to, and it in words; or why there is none."""
    view, last = drafts.view, commands[-1]
    force, task = view.staff.statuses[last.to].force, last.order.bid
    if why := next(filter(None, map(drafts.refusal, commands)), None):
        return None, [(why, "warn")]
    plan = forecast.course(view, force.id, [*drafts.commands, *commands])
    if plan is None:
        return None, [(tr("There is no way there for this army."), "warn")]
    return plan, forecasts.march_line(view, force, plan, task)
