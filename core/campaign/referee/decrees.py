"""A decree has come to where it was sent."""

from typing import assert_never

from ...base.grid import Cell
from ...base.messages import Message, message
from ..formulas.forces import Army
from ..protocol import decrees as d
from ..protocol.decree_checks import cost_of, town_hindrance
from ..protocol.events import Decreed, Thwarted, Who
from . import answers, honours, officers, towns, treaties
from .context import DayContext
from .petitioning import court_of


def carry_out(ctx: DayContext, side: str, decree: d.Decree, cell: Cell, army: Army | None) -> None:
    """`army` is the one that its bearer was sent to, if he found it."""
    if why := _do(ctx, side, decree, cell, army):
        ctx.events.append(Thwarted(ctx.day, court_of(side, cell), decree, why))


def _do(
    ctx: DayContext, side: str, decree: d.Decree, cell: Cell, army: Army | None
) -> Message | None:
    match decree:
        case d.Answer():
            return answers.hear(ctx, side, decree)
        case d.Envoy():
            if army is None:
                return message("statecraft.lord_not_found")
            treaties.receive(ctx, side, decree, army)
        case d.Denounce():
            assert army is not None
            treaties.denounce(ctx, army, decree.side)
        case d.Summon() | d.Build() | d.BuyGrain() | d.Search() | d.Reinforce():
            return _in_town(ctx, side, decree)
        case d.Reward() | d.Promote():
            return _honour(ctx, side, decree, cell)
        case d.SendOfficer():
            _post(ctx, side, decree, cell, army)
        case d.Budget():
            pass  # it is only in the lord's own mind
        case _:
            assert_never(decree)
    return None


def _in_town(ctx: DayContext, side: str, decree: d.TownDecree) -> Message | None:
    world, rules = ctx.world, ctx.rules
    hold = world.holds[decree.hold]
    if why := town_hindrance(rules, ctx.land, side, hold, world.powers[side].coin, decree):
        return why
    price, at = cost_of(rules, hold, decree), Who(hold.id, side, hold.name, hold.cell)
    if isinstance(decree, d.Summon):
        if not ctx.at_war(side, hold.side):
            return message("statecraft.under_truce")
        if hold.id in world.summoned:
            if ctx.day < world.summoned[hold.id] + rules.statecraft.envoys.summons_gap:
                return message("statecraft.summoned_lately", place=hold.name)
        towns.summon(ctx, side, hold, decree)
        return None
    if isinstance(decree, d.Reinforce):
        towns.reinforce(ctx, hold, decree)
    elif isinstance(decree, d.BuyGrain):
        price = towns.buy_grain(ctx, hold, price)
    else:
        honours.spend(ctx, side, price)
    if isinstance(decree, d.Build):
        towns.begin_building(ctx, hold, decree.building)
    ctx.events.append(Decreed(ctx.day, at, decree, hold.name, price))
    if isinstance(decree, d.Search) and not towns.search(ctx, hold):
        return message("statecraft.nobody_found", place=hold.name)
    return None


def _honour(ctx: DayContext, side: str, decree: d.Reward | d.Promote, cell: Cell) -> Message | None:
    person, coin = ctx.world.people.get(decree.officer), ctx.world.powers[side].coin
    if person is None or person.side != side:
        return message("campaign.officer_gone")
    if (price := cost_of(ctx.rules, None, decree)) > coin:
        return message("campaign.coin_short", price=price, coin=coin)
    honours.spend(ctx, side, price)
    if isinstance(decree, d.Reward):
        honours.reward(ctx, person.id)
    else:
        honours.promote(ctx, person.id)
    ctx.events.append(Decreed(ctx.day, court_of(side, cell), decree, person.character.name, price))
    return None


def _post(ctx: DayContext, side: str, decree: d.SendOfficer, cell: Cell, army: Army | None) -> None:
    """One who finds his post gone rides back."""
    id, hold = decree.officer, ctx.world.holds.get(decree.to)
    person = ctx.world.people.get(id)
    if person is None or person.side != side:
        return
    at = court_of(side, cell)
    if hold and hold.side == side and not hold.governor:
        hold.governor, at = id, Who(hold.id, side, hold.name, hold.cell)
        officers.school(ctx, hold)
    elif army and army.side == side:
        army.officers = (*army.officers, id)
    else:
        honours.enlist(ctx, id, side, cell)
        return
    person.character.heeded = ctx.day
    ctx.events.append(Decreed(ctx.day, at, decree, person.character.name, 0))
