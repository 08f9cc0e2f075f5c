"""A lord's name, and what he does for his officers' loyalty."""

from ...base.grid import Cell
from ...characters import service
from ...characters.growth import rank_of
from ..formulas.forces import PersonId
from ..protocol.decrees import SendOfficer
from ..protocol.dispatches import Missive
from ..protocol.events import Reputed
from ..world.state import Dispatch, enter
from .context import DayContext
from .petitioning import court_of

_MOST_REPUTE = 100


def spend(ctx: DayContext, side: str, coin: int) -> None:
    ctx.world.powers[side].coin -= coin
    enter(ctx.ledger.coin, "spent", -coin)


def hand_over(ctx: DayContext, side: str, to: str, coin: int) -> int:
    """As much of it as he has."""
    powers = ctx.world.powers
    coin = min(coin, powers[side].coin)
    powers[side].coin -= coin
    powers[to].coin += coin
    return coin


def change_repute(ctx: DayContext, side: str, points: int, cell: Cell) -> None:
    power = ctx.world.powers[side]
    if points:
        power.repute = max(-_MOST_REPUTE, min(_MOST_REPUTE, power.repute + points))
        ctx.events.append(Reputed(ctx.day, court_of(side, cell), power.repute, points))


def steps_of_repute(ctx: DayContext, side: str) -> int:
    repute, step = ctx.world.powers[side].repute, ctx.rules.statecraft.repute.step
    return repute // step if repute > 0 else -(-repute // step)


def sway(ctx: DayContext, id: PersonId, points: int) -> None:
    if points and (person := ctx.world.people.get(id)):
        person.character = service.sway(ctx.rules, person.character, points)


def sway_court(ctx: DayContext, side: str, points: int) -> None:
    for person in ctx.world.people.values() if points else ():
        if person.side == side:
            sway(ctx, person.id, points)


def reward(ctx: DayContext, id: PersonId) -> None:
    sway(ctx, id, ctx.rules.statecraft.court.reward_loyalty)
    ctx.world.people[id].character.heeded = ctx.day


def promote(ctx: DayContext, id: PersonId) -> None:
    """Those whom he passes resent it."""
    rules, court, person = ctx.rules, ctx.rules.statecraft.court, ctx.world.people[id]
    him, person.stand_in = person.character, False
    him.grade, him.heeded = min(court.grades, him.grade + 1), ctx.day
    him.loyalty = min(100, him.loyalty + court.grade_loyalty)
    for other in ctx.world.people.values():
        rival = other.character
        if other.side == person.side and rival.grade < him.grade:
            if rank_of(rules, rival) >= rank_of(rules, him):
                sway(ctx, other.id, -court.envy)


def enlist(ctx: DayContext, id: PersonId, side: str, cell: Cell) -> None:
    """He sets out from there to join that side's lord."""
    person = ctx.world.people[id]
    person.side, person.home, person.captor, person.days = side, "", "", ()
    person.character.heeded, person.character.free = ctx.day, True
    ctx.mail.append(Dispatch(side, cell, 0, Missive(ctx.day, SendOfficer(id, 0))))
