"""How a trusted commander keeps his army up: men, porters, and the yearly rotation."""

from collections.abc import Iterator
from functools import lru_cache

from msgspec.structs import replace

from ....base.grid import distance
from ....rules.carrying import load_of
from ....rules.ruleset import Rules
from ....rules.troops import Kit
from ...formulas import economy, logistics, ranks
from ...formulas.forces import Holding
from ...protocol.chores import hindrance, wanted
from ...protocol.orders import Camp, Chore, Equip, Halve, Hire, March, Recruit, Refill, Rotate, Task
from ..context import DecisionContext
from ..staff import CampaignStaff
from . import organisation

_MEN_TO_AN_ENGINE = 250


def spare(ctx: DecisionContext) -> int:
    """What a lord need not keep for pay."""
    staff = ctx.staff
    payroll = sum([status.force.men for status in staff.statuses.values()]) * ctx.values.realm.pay
    income = sum([economy.tax(ctx.rules, ctx.land, hold) for hold in ctx.ours])
    # Grain that his own fields do not give must be bought.
    eaten = sum([logistics.appetite(ctx.rules, s.force) for s in staff.statuses.values()])
    reaped = sum([economy.harvest(ctx.rules, ctx.land, hold) for hold in ctx.ours])
    lacking = max(0, eaten * ctx.values.calendar.month * 5 // 4 - reaped)
    payroll += lacking // ctx.rules.statecraft.towns.grain
    coin = max(0, staff.coin - payroll * ctx.doctrine.purse)
    if payroll * 100 > income * ctx.doctrine.payroll:
        # Only a hoard is worth spending on men whom the taxes cannot keep.
        coin = max(0, coin - payroll * ctx.doctrine.purse * 2)
    return coin


def budget_of(rules: Rules, staff: CampaignStaff) -> int:
    return rules.statecraft.lords.budget if staff.budget is None else staff.budget


def allowance(ctx: DecisionContext) -> int:
    """What a lord lets each of his commanders spend: a share of his budget."""
    staff = ctx.staff
    if not staff.chief:
        return staff.coin
    spenders = max(1, min(len(staff.statuses), ctx.doctrine.spenders))
    return spare(ctx) * budget_of(ctx.rules, staff) // 100 // spenders


def most_squads(ctx: DecisionContext) -> int:
    """In one army. A great realm fights with great armies."""
    if not ctx.staff.chief:
        return max(ctx.doctrine.squads, ctx.staff.most_squads)
    towns = len([hold for hold in ctx.ours if hold.district >= 0])
    most = max(ctx.doctrine.squads, ctx.rules.statecraft.lords.most_squads)
    return min(most, max(ctx.doctrine.squads, 4 + towns))


def _wishes(ctx: DecisionContext, town: Holding) -> Iterator[Chore]:
    """The most pressing first."""
    rules, me, doctrine = ctx.rules, ctx.me, ctx.doctrine
    full, men = rules.stacking.squad, me.men
    kinds = [kind for kind, each in ctx.values.carriers.items() if each.goes_home]
    lacking = (
        men * doctrine.porters // 100
        - sum([n for k, n in me.baggage.items() if ctx.values.carriers[k].load])
        - sum(me.away.values())
    )
    if kinds and lacking * 4 > men and not all(rules.troops[s.troop].mounted for s in me.squads):
        yield Hire(kinds[0], lacking)
    # A dull commander notices late what wants doing.
    if (ctx.today // ctx.values.calendar.month + me.id) % 10 < me.wit + 2:
        if due := [s.id for s in me.squads if ranks.overdue(rules, s, ctx.today) * 2 > s.men]:
            yield Rotate(tuple(due[:2]))
    if thin := [squad.id for squad in me.squads if squad.men * 10 < full * 8]:
        yield Refill(tuple(thin[:2]))
    if town.levy >= full and doctrine.troops:
        turn = (len(me.squads) + me.id) % len(doctrine.troops)
        for troop in dict.fromkeys(doctrine.troops[turn:] + doctrine.troops[:turn]):
            yield Recruit(troop)
    # With coin to spare and no men to be had.
    for kind, gear in ctx.values.carriers.items():
        wanted_gear = min(100 // gear.breach + 1, men // _MEN_TO_AN_ENGINE) if gear.breach else 0
        wanted_gear += men // _MEN_TO_AN_ENGINE * bool(gear.rearms)
        if me.baggage.get(kind, 0) < wanted_gear and allowance(ctx) > 3 * gear.price:
            yield Hire(kind, 1)
    for squad in me.squads:
        if armour := _better_armour(rules, ranks.usual_kit(squad), squad.troop):
            yield Equip((squad.id,), "armour", armour)
            break


@lru_cache(256)
def _better_armour(rules: Rules, kit: Kit, troop: str) -> str | None:
    """The next better that slows nobody."""
    strength = rules.troops[troop].strength
    for name, armour in rules.armour.items():
        better = armour.protection == rules.armour[kit.armour].protection + 1
        new = replace(kit, armour=name)
        if better and load_of(rules, new, strength) <= load_of(rules, kit, strength):
            return name
    return None


def _affordable(ctx: DecisionContext, town: Holding) -> Chore | None:
    coin = allowance(ctx)
    # Keeping what he has comes before any allowance, and the treasurer will say if it cannot be.
    keep = max(coin, ctx.me.men * ctx.values.realm.pay)
    for chore in _wishes(ctx, town):
        purse = coin if isinstance(chore, (Recruit, Equip)) else keep
        men, price = wanted(ctx.rules, ctx.me, chore)
        if price <= purse and (isinstance(chore, (Hire, Recruit)) or town.levy * 3 >= men):
            if not hindrance(ctx.rules, ctx.land, ctx.me, town, purse, chore):
                return chore
    return None


def chores(ctx: DecisionContext) -> list[Chore]:
    me, town, full = ctx.me, ctx.here, ctx.rules.stacking.squad
    if chore := organisation.in_the_field(ctx):
        return [chore]
    for kind, count in me.baggage.items():
        if ctx.values.carriers[kind].goes_home and count > 2 * me.men + full:
            return [Hire(kind, me.men - count)]
    if town is None or town.district < 0:
        return []
    if chore := organisation.in_town(ctx, town, most_squads(ctx)):
        return [chore]
    if ctx.today < ctx.staff.thrifty:
        return []
    return [chore] if (chore := _affordable(ctx, town)) else _split_and_refill(ctx, town)


def _split_and_refill(ctx: DecisionContext, town: Holding) -> list[Chore]:
    """A town with too few men for a new squad can still fill out half of an old one."""
    rules, full = ctx.rules, ctx.rules.stacking.squad
    squads = [s for s in ctx.me.squads if s.men == full and not (s.sick or s.behind)]
    if len(squads) < len(ctx.me.squads) or not (squads and full <= 2 * town.levy < 2 * full):
        return []
    best = max(squads, key=lambda squad: squad.experience)
    trained = best.experience >= 2 * full * rules.leaders.training[0]  # so both halves stay so
    price = full * economy.recruit_price(rules, best.troop, ranks.usual_kit(best))
    halve = Halve((best.id,))
    hindered = hindrance(rules, ctx.land, ctx.me, town, 0, halve)
    if hindered or not trained or price > allowance(ctx):
        return []
    return [halve, Refill((best.id,))]


def refit(ctx: DecisionContext, busy: bool) -> Task | None:
    """He stays while there is more to be had, and goes for it if it is near or he is spent."""
    me, doctrine = ctx.me, ctx.doctrine
    if busy and ctx.here:
        return Camp()
    whole = max(2, len(me.squads)) * ctx.rules.stacking.squad
    spent = me.men * 100 < whole * doctrine.spent
    if (me.facing and (ctx.here or not spent)) or ctx.today < ctx.staff.thrifty:
        return None
    weary = any(squad.weariness * 3 > ctx.rules.morale.start for squad in me.squads)
    reach = 2 * doctrine.front if spent else doctrine.front if weary else 2
    aim = ctx.staff.intended
    if len(me.squads) * 2 < doctrine.squads and not (
        aim and distance(aim, me.cell) <= 1 and ctx.is_hostile(aim)
    ):
        reach = max(reach, doctrine.front // 2)  # a small army is worth a march to make greater
    for town in ctx.ours:
        if distance(town.cell, me.cell) > reach:
            break
        if town.district >= 0 and town.cell != me.cell and ctx.can_reach(town.cell):
            if _affordable(ctx, town):
                return March((town.cell,))
    resting = me.squads and (me.fit * 100 < me.men * 70 or me.fatigue > 70)
    return Camp() if resting else None
