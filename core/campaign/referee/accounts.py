"""The month's reckoning: taxes, harvests, levies, bandits, pay, and the wear of long service."""

from ...characters import service
from ..formulas import economy, ranks
from ..formulas.forces import Army, Holding
from ..protocol.events import Accounts
from ..world.perception import who
from ..world.state import enter
from . import honours, officers, towns
from .context import DayContext
from .verdict import standing


def reckon(ctx: DayContext) -> None:
    world = ctx.world
    taxes = dict.fromkeys(world.powers, 0)
    policed = {
        town.id
        for army in world.armies.values()
        if army.squads and (town := ctx.district(army.cell)) and town.side == army.side
    }
    ungoverned = towns.ungoverned(ctx)
    for hold in world.holds.values():
        if hold.side in taxes and not hold.besieged:
            taxes[hold.side] += economy.tax(ctx.rules, ctx.land, hold)
        if hold.district >= 0:
            _update_district(ctx, hold, hold.id in policed, ungoverned[hold.side] * bool(hold.side))
            if hold.side and not (hold.besieged or hold.id in policed):
                towns.risk_revolt(ctx, hold)
    for side in standing(world):
        world.powers[side].coin += taxes[side]
        enter(ctx.ledger.coin, "taxes", taxes[side])
    for treaty in world.treaties:
        taker, payer = treaty.sides
        paid = honours.hand_over(ctx, payer, taker, treaty.tribute)
        taxes[taker], taxes[payer] = taxes[taker] + paid, taxes[payer] - paid
    for side in standing(world):
        _pay(ctx, side, taxes[side])
        honours.sway_court(ctx, side, honours.steps_of_repute(ctx, side))
    for army in world.armies.values():
        _apply_long_service(ctx, army)


def _update_district(ctx: DayContext, hold: Holding, policed: bool, ungoverned: int) -> None:
    rules, land, realm = ctx.rules, ctx.land, ctx.values.realm
    gone = -(-hold.bandits * (realm.bandits_hunted if policed else realm.bandits_fade) // 100)
    hold.bandits -= gone
    enter(ctx.ledger.men, "home", -gone)
    if hold.besieged:
        return
    room = max(0, economy.granary(rules, land, hold) - hold.grain)
    season = rules.statecraft.seasons.get(ctx.season())
    reaped = min(
        room, economy.harvest(rules, land, hold) * (season.harvest if season else 100) // 100
    )
    hold.grain += reaped
    enter(ctx.ledger.grain, "harvested", reaped)
    levy, militia = economy.full_levy(rules, land, hold), economy.full_militia(rules, land, hold)
    hold.levy = max(hold.levy, min(levy, hold.levy - (-levy // realm.levy_months)))
    hold.militia = max(hold.militia, min(militia, hold.militia - (-militia // realm.levy_months)))
    most = max(economy.most_peace(rules, hold, ungoverned), hold.peace - realm.peace)
    hold.peace = max(0, min(most, hold.peace + realm.peace - hold.bandits // realm.bandits))
    officers.school(ctx, hold)


def _pay(ctx: DayContext, side: str, taxes: int) -> None:
    """The lord's own army first, and each whole or not at all. His purse is the last resort."""
    world, rules, power = ctx.world, ctx.rules, ctx.world.powers[side]
    armies = [army for army in world.armies.values() if army.side == side]
    lord = world.armies[power.chief]
    purse = officers.character(ctx, lord.commander)
    short = sum(army.men for army in armies) * ctx.values.realm.pay - power.coin
    if 0 < short <= purse.coin:
        purse.coin, power.coin = purse.coin - short, power.coin + short
    had, unpaid = power.coin, 0
    for army in sorted(armies, key=lambda army: army.id != power.chief):
        due = army.men * ctx.values.realm.pay
        if due <= power.coin:
            power.coin -= due
            army.arrears = max(0, army.arrears - 1)
        else:
            unpaid += army.men
            army.arrears = min(army.arrears + 1, ctx.values.spirit.most_arrears)
    for person in world.people.values():
        if person.side == side and person.id != lord.commander:
            coin = min(power.coin, service.pay_due(rules, person.character))
            power.coin -= coin
            officers.settle(ctx, person.id, service.pay_day(rules, person.character, coin))
    paid = had - power.coin
    enter(ctx.ledger.coin, "pay", -paid)
    ctx.events.append(Accounts(ctx.day, who(lord), taxes, paid, unpaid, power.coin))


def _apply_long_service(ctx: DayContext, army: Army) -> None:
    rules, values = ctx.rules, ctx.values
    for squad in army.squads:
        loss = values.spirit.overdue * ranks.overdue(rules, squad, ctx.day) // squad.men
        squad.weariness = min(rules.morale.start, squad.weariness + loss)
        if army.counted:
            gap = army.wit * values.training.upkeep * squad.men - squad.experience
            if gap < 0:
                kept = service.upkeep_of(rules, officers.character(ctx, army.commander))
                gap = gap * (100 - kept) // 100
            squad.experience += gap * values.training.drift // 100
    ctx.hearten(army, 0)
