"""A lord's decrees and envoys: sent, caught and delivered."""

from typing import assert_never

from ...base.grid import Cell, distance
from ...base.ids import opaque
from ..formulas.forces import Army, ArmyId
from ..mind.staff import CampaignStaff
from ..protocol import decrees as d
from ..protocol.decree_checks import cost_of
from ..protocol.dispatches import Missive
from ..protocol.events import Plot
from ..protocol.petitions import BY_ENVOY
from ..referee import captives, decrees, honours, officers
from ..referee.context import DayContext
from ..referee.petitioning import court_of
from .state import CampaignState, Rider

NO_ARMY = -1


def issue(ctx: DayContext, state: CampaignState, staff: CampaignStaff, decree: d.Decree) -> None:
    lord, power = ctx.world.armies.get(staff.me), ctx.world.powers[staff.side]
    if lord is None or power.fallen:
        return
    to, cell = _address(ctx, staff, lord, decree)
    staff.record(ctx.rules, decree)
    power.tally.orders += 1
    if isinstance(decree, d.SendOfficer):
        if decree.officer not in lord.officers:
            return
        officers.relieve(lord, decree.officer)
        lord.officers = tuple([id for id in lord.officers if id != decree.officer])
    elif isinstance(decree, d.Envoy) and decree.terms == "forgery":
        honours.spend(ctx, staff.side, min(power.coin, cost_of(ctx.rules, None, decree)))
    staff.written += 1
    id, missive = opaque("rider", staff.me, staff.written), Missive(staff.today, decree)
    _send(ctx, state, Rider(id, staff.side, lord.cell, to, missive, cell))


def _address(
    ctx: DayContext, staff: CampaignStaff, lord: Army, decree: d.Decree
) -> tuple[ArmyId, Cell | None]:
    """The army whose trail its bearer follows, or else the cell that he rides to."""
    match decree:
        case d.Answer():
            petition = staff.petitions.get(decree.petition)
            here = petition is None or petition.kind in BY_ENVOY
            return (NO_ARMY, petition.cell) if petition and not here else (lord.id, None)
        case d.Envoy():
            return ctx.world.powers[decree.to].chief, None
        case d.Summon() | d.Build() | d.BuyGrain() | d.Search() | d.Reinforce():
            return NO_ARMY, staff.holds[decree.hold].cell
        case d.Reward() | d.Promote():
            return staff.army_with(decree.officer) or lord.id, None
        case d.SendOfficer():
            hold = staff.holds.get(decree.to)
            return (NO_ARMY, hold.cell) if hold else (decree.to, None)
        case d.Denounce() | d.Budget():
            return lord.id, None
        case _:
            assert_never(decree)


def forward(ctx: DayContext, state: CampaignState) -> None:
    """What the referee has set going: an officer on his way, or an envoy for a ransom."""
    while ctx.mail:
        side, cell, to, missive = ctx.mail.pop(0)
        id = opaque("missive", ctx.day, side, *cell, len(state.riders))
        # Nothing that was set going today arrives at once, or an officer could ride in a ring.
        state.riders.append(Rider(id, side, cell, to, missive, due=_due(ctx, state, side)))


def _due(ctx: DayContext, state: CampaignState, side: str) -> int:
    """0 if it must be ridden."""
    means = state.briefings[side].means
    return ctx.day + max(0, means.delay - 1) if means.post == "direct" else 0


def _send(ctx: DayContext, state: CampaignState, rider: Rider) -> None:
    army, means = ctx.world.armies.get(rider.to), state.briefings[rider.side].means
    there = rider.via or (army.cell if army and army.side == rider.side else None)
    near = there is not None and distance(there, rider.cell) <= ctx.values.post.earshot
    if near or (means.post == "direct" and not means.delay):
        deliver(ctx, state, rider, army)
    else:
        rider.due = _due(ctx, state, rider.side)
        state.riders.append(rider)


def host_of(rider: Rider) -> str:
    """The side to which he is an envoy, whose armies let him by."""
    cargo = rider.cargo
    if not isinstance(cargo, Missive):
        return ""
    if isinstance(cargo.decree, d.Envoy):
        return cargo.decree.to
    return cargo.captive.side if cargo.captive else ""


def deliver(ctx: DayContext, state: CampaignState, rider: Rider, army: Army | None) -> None:
    missive, powers, host = rider.cargo, ctx.world.powers, host_of(rider)
    assert isinstance(missive, Missive)
    if host and not powers[host].fallen and rider.to != powers[host].chief:
        rider.to = powers[host].chief  # he is sent on to the heir
        state.riders.append(rider)
    elif missive.decree is not None:
        cell = rider.via or (army.cell if army else rider.cell)
        lord = None if host and powers[host].fallen else army
        decrees.carry_out(ctx, rider.side, missive.decree, cell, lord)
    elif missive.captive and not powers[host].fallen:
        captives.ask_ransom(ctx, rider.side, missive.captive)


def seize(ctx: DayContext, captor: Army, missive: Missive, side: str) -> None:
    """An officer on the road is a captive, and a letter for a joint war betrays its writer."""
    decree = missive.decree
    if isinstance(decree, d.SendOfficer) and decree.officer in ctx.world.people:
        officers.capture(ctx, decree.officer, captor.side, captor.cell)
    elif isinstance(decree, d.Envoy) and decree.terms == "alliance":
        if decree.against == captor.side:
            ctx.events.append(Plot(ctx.day, court_of(captor.side, captor.cell), side, decree.to))
