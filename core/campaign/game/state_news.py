"""How affairs of state become known: to a lord, to everyone, and to a commander in the field."""

from msgspec.structs import replace

from ...base.grid import Cell, distance
from ...base.ids import opaque
from ...maps.projection import CELL
from ..formulas.couriers import days_to_ride
from ..formulas.forces import Army, Holding
from ..mind import obeying
from ..mind.staff import CampaignStaff
from ..protocol import events as ev
from ..protocol.dispatches import Report
from ..protocol.orders import Command, Entrust, Join, Order
from ..protocol.sightings import DayObservation
from ..referee.context import DayContext
from ..world import perception
from ..world.perception import who
from .couriers import send_report
from .state import CampaignState, Rider

_TALKED_OF = 8  # points of a lord's name that are worth a rumour


def to_the_lord(ctx: DayContext, state: CampaignState, sender: ev.Who, report: Report) -> None:
    if (lord := _lord(ctx, sender.side)) is None:
        return
    if _hears_at_once(ctx, state, lord, sender.cell):
        state.staffs[lord.id].read(ctx.rules, who(lord), report)
    else:
        send_report(state, sender.side, sender.id, sender.cell, 0, report)


def _lord(ctx: DayContext, side: str) -> Army | None:
    power = ctx.world.powers.get(side)
    return None if power is None or power.fallen else ctx.world.armies.get(power.chief)


def _hears_at_once(ctx: DayContext, state: CampaignState, lord: Army, cell: Cell) -> bool:
    near = distance(cell, lord.cell) <= ctx.values.post.earshot
    return (near or state.briefings[lord.side].means.eyes != "own") and lord.id in state.staffs


def rumour(ctx: DayContext, state: CampaignState, side: str, cell: Cell, word: Report) -> None:
    if lord := _lord(ctx, side):
        days = distance(lord.cell, cell) * CELL // ctx.values.post.rumour
        id = opaque("rumour", ctx.day, *cell)
        state.riders.append(Rider(id, side, cell, 0, word, due=ctx.day + days + 1))


def neighbours_of(ctx: DayContext, hold: Holding) -> list[Holding]:
    """What its townsmen can tell of the districts round theirs."""
    if hold.district < 0:
        return []
    land, near = ctx.land, {hold.district, *ctx.land.regions[hold.district].neighbours}
    return [
        perception.from_without(ctx.rules, each, ctx.day)
        for each in ctx.world.holds.values()
        if land.region.item(each.cell[1], each.cell[0]) in near
        and each.side != hold.side
        and not each.secret
    ]


def tell(ctx: DayContext, state: CampaignState, event: ev.StateEvent) -> None:
    side, cell, hold = event.who.side, event.who.cell, ctx.world.holds.get(event.who.id)
    report = Report(ctx.day, None, (), (), (event,))
    if isinstance(event, ev.Submission):
        _proclaim(ctx, state, event)
    elif isinstance(event, ev.CourtEvent):
        if hold and hold.side == side:
            told = neighbours_of(ctx, hold) if isinstance(event, ev.Summoned) else []
            report = replace(report, holds=(perception.from_within(hold, ctx.day), *told))
        to_the_lord(ctx, state, event.who, report)
    elif (lord := _lord(ctx, side)) and _hears_at_once(ctx, state, lord, cell):
        state.staffs[lord.id].read(ctx.rules, who(lord), report)
    elif lord:
        # An envoy rides home under safe conduct.
        due = ctx.day + days_to_ride(ctx.rules, ctx.land, cell, lord.cell, ())
        state.riders.append(Rider(opaque("envoy", ctx.day, *cell), side, cell, 0, report, due=due))
    for other in ctx.world.powers:
        if other != side and _is_talked_of(event, other):
            rumour(ctx, state, other, cell, Report(ctx.day, None, (), (), (event,)))


def _is_talked_of(event: ev.StateEvent, side: str) -> bool:
    if isinstance(event, ev.Alliance):
        return side not in event.treaty.sides and event.who.side == event.treaty.sides[0]
    if isinstance(event, ev.Reputed):
        return abs(event.change) >= _TALKED_OF
    return isinstance(event, ev.WordBroken)


def _proclaim(ctx: DayContext, state: CampaignState, event: ev.Submission) -> None:
    """The registers of his towns come with his seal."""
    for staff in state.staffs.values():
        staff.learn(event)
    if lord := _lord(ctx, event.to):
        staff = state.staffs[lord.id]
        for hold in ctx.world.holds.values():
            known = staff.holds.get(hold.id)
            if hold.side == event.to and (known is None or known.grain < 0):
                within = perception.from_within(hold, ctx.day)
                staff.hear_of(who(lord), (), (within, *neighbours_of(ctx, hold)))


def open_staff(ctx: DayContext, state: CampaignState, event: ev.Raised) -> None:
    """Its commander knows what the letter that raised it told him."""
    army, side = ctx.world.armies[event.who.id], event.who.side
    lord, staff = state.staffs[state.lords[side]], CampaignStaff(army.id, side, today=ctx.day)
    staff.holds = {hold.id: hold for hold in lord.sketch(ctx.rules, [army.cell])}
    staff.treaties, staff.fallen = dict(lord.treaties), lord.fallen
    if isinstance(event.task, Join) and (status := lord.statuses.get(event.task.army)):
        seen = perception.exactly(ctx.rules, status.force, ctx.day - 1)
        staff.armies[seen.id] = seen
    # If he cannot find the army that he is sent to, he does as he sees fit.
    commands = [Command(army.id, Order(event.task))]
    if isinstance(event.task, Join):
        commands.append(Command(army.id, Order(Entrust(army.cell)), queued=True))
    obeying.adopt(ctx.rules, staff, army, tuple(commands))
    state.staffs[army.id] = staff


def hear_heralds(ctx: DayContext, staff: CampaignStaff, seen: DayObservation) -> None:
    """Whoever he meets shows him the seal of a truce, or shows that there is none."""
    if staff.treaties:
        staff.treaties = {s: each for s, each in staff.treaties.items() if each.until > ctx.day}
    elif staff.side not in ctx.partners:
        return
    for side in [each.side for each in seen.armies] + [each.side for each in seen.holds]:
        if side in staff.treaties and ctx.at_war(staff.side, side):
            del staff.treaties[side]
        elif side != staff.side and side not in staff.treaties and not ctx.at_war(staff.side, side):
            pair = {side, staff.side}
            staff.treaties[side] = next(t for t in ctx.world.treaties if {*t.sides} == pair)
