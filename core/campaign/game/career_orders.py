"""A general at the other end of the courier: his lord's orders, and his own."""

from collections.abc import Sequence

from ..formulas.forces import Army
from ..protocol.orders import Order
from ..referee.context import DayContext


def overrules(ctx: DayContext, army: Army, tasks: Sequence[Order], own: bool) -> bool:
    """Notes a letter's tasks. True if they are his lord's, and he is going his own way."""
    career = ctx.career_of(army.commander)
    if career is None or not (career.lord and tasks):
        return False
    if own:
        obeys = career.charge is None or tasks[0] == career.charge
        career.wilful = 0 if obeys else career.wilful or ctx.day
        return False
    if tasks[0] != career.charge:
        career.charge, career.news = tasks[0], ctx.day
    return career.wilful > 0
