"""What a captured courier's papers tell his captor."""

from collections.abc import Iterable

from ..formulas.forces import Army
from ..protocol.dispatches import Letter, Report
from ..protocol.events import Intercepted, Message
from ..protocol.orders import Order, Task
from ..referee import hardship
from ..referee.context import DayContext
from ..world.perception import who
from .state import Rider


def _tasks(orders: Iterable[Order]) -> tuple[Task, ...]:
    return tuple(order.bid for order in orders if isinstance(order.bid, Task))


def read(ctx: DayContext, captor: Army, paper: Letter | Report, rider: Rider) -> None:
    """All of it is as old as the letter. A secret depot is never named in writing."""
    taken = ctx.day, who(captor)
    armies = tuple(each for each in paper.armies if each.side == rider.side)
    if isinstance(paper, Letter):
        name = next((each.name for each in armies if each.id == rider.to), "")
        tasks = _tasks(command.order for command in paper.commands)
        event = Intercepted(*taken, armies[0].name, paper.given, rider.to, name, tasks, armies)
        ctx.events.append(event)
        return
    holds = tuple(each for each in paper.holds if each.side == rider.side and not each.secret)
    message = next((each for each in paper.events if isinstance(each, Message)), None)
    if status := paper.status:
        id, name, tasks = status.force.id, status.force.name, _tasks(status.orders)
        ctx.events.append(Intercepted(*taken, name, paper.day, id, name, tasks, armies, holds))
        hardship.inform(ctx, captor, status.force, "captured_letter", dated=paper.day)
    elif message or holds:
        writer, text = (message.who.name, message.text) if message else (holds[0].name, "")
        ctx.events.append(Intercepted(*taken, writer, paper.day, 0, "", (), (), holds, text))
