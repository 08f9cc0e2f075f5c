"""What a computer lord does with his towns, his coin and his spare officers."""

from collections import Counter

from ....base.grid import distance
from ...formulas import economy, logistics
from ...formulas.forces import Army, Holding
from ...protocol import decrees as d
from ...protocol.decree_checks import buildable, cost_of, town_hindrance
from ...protocol.orders import Join
from ..context import DecisionContext
from . import upkeep
from .rivals import Rivals

_AT_ONCE = 3  # decrees of a kind, from a lord with coin to spare
_PAYBACK = 24  # months within which a building must be worth its price
_WAIT = 20  # days that he allows for a decree to show in a report
_LEVY = 12  # coin a month that a man of the levy is worth, to a lord who has coin and no men
_LARDER = 75  # days of grain that he wants in store
_LEAST_PURCHASE = 100  # coin


def _towns(ctx: DecisionContext) -> list[Holding]:
    """Those that he has not written to of late."""
    busy = [
        each.decree.to if isinstance(each.decree, d.SendOfficer) else each.decree.hold
        for each in ctx.staff.issued
        if isinstance(each.decree, d.Build | d.Reinforce | d.SendOfficer)
        if ctx.today - each.day < _WAIT
    ]
    return [h for h in ctx.ours if h.district >= 0 and not (h.besieged or h.id in busy)]


def spare_coin(rivals: Rivals) -> int:
    ctx = rivals.ctx
    return ctx.staff.coin - rivals.men() * ctx.values.realm.pay * ctx.rules.statecraft.lords.hoard


def _allowed(ctx: DecisionContext, hold: Holding, coin: int, decree: d.TownDecree) -> bool:
    return not town_hindrance(ctx.rules, ctx.land, ctx.me.side, hold, coin, decree)


def building(rivals: Rivals) -> list[d.Decree]:
    """Whatever pays best, wherever it can be had."""
    ctx, coin = rivals.ctx, spare_coin(rivals)
    months = min(_PAYBACK, (ctx.briefing.days - ctx.today) // ctx.values.calendar.month - 1)
    found: list[tuple[int, int, str]] = []
    rich, foes = (
        coin > 3 * rivals.income(),
        [t.cell for s in rivals.foes() for t in rivals.towns[s]],
    )
    for hold in _towns(ctx) if coin > 0 and rivals.needed else ():
        exposed = any(distance(cell, hold.cell) <= ctx.doctrine.front for cell in foes)
        for name in () if hold.building else buildable(ctx.rules):
            decree = d.Build(hold.id, name)
            worth = 100 * months * _monthly_worth(ctx, hold, name, exposed, rich)
            worth //= max(1, cost_of(ctx.rules, hold, decree))
            if worth > (60 if rich else 200) and _allowed(ctx, hold, coin // 2, decree):
                found.append((worth, hold.id, name))
    best = {id: (worth, name) for worth, id, name in sorted(found)}
    towns = sorted(best, key=best.__getitem__, reverse=True)[: _AT_ONCE if rich else 1]
    return [d.Build(id, best[id][1]) for id in towns]


def _monthly_worth(
    ctx: DecisionContext, hold: Holding, name: str, exposed: bool, rich: bool
) -> int:
    rule, place = ctx.rules.statecraft.buildings[name], (ctx.rules, ctx.land, hold)
    tax = economy.tax(*place)
    at_peace = tax * 100 // max(1, hold.peace)
    bare = hold.grain * 4 < economy.granary(*place)
    return (
        tax * rule.tax // 100
        + at_peace * min(rule.peace, 100 - hold.peace) // 200 * (1 + (hold.peace < 60))
        + at_peace * rule.nerve // 12 * exposed
        + economy.harvest(*place)
        * rule.harvest
        // 100
        // ctx.rules.statecraft.towns.grain
        // (1 if bare else 4)
        + economy.full_levy(*place) * rule.levy * _LEVY // 100 // (2 if rich else 6)
    )


def grain(rivals: Rivals) -> list[d.Decree]:
    """For the towns nearest to his armies, if their stores would not last."""
    ctx, coin, found = rivals.ctx, spare_coin(rivals), list[d.Decree]()
    towns = [hold for hold in ctx.ours if hold.district >= 0 and not hold.besieged]
    eaten: Counter[int] = Counter()
    for status in ctx.staff.statuses.values() if towns else ():
        force = status.force
        store = min(towns, key=lambda hold: distance(hold.cell, force.cell))
        eaten[store.id] += logistics.appetite(ctx.rules, force) * _LARDER
    bought = [
        each.decree.hold
        for each in ctx.staff.issued
        if isinstance(each.decree, d.BuyGrain) and ctx.today - each.day < _WAIT
    ]
    for id, wanted in eaten.most_common(3):
        hold, rate = ctx.staff.holds[id], economy.grain_for_a_coin(ctx.rules, ctx.me.season)
        decree = d.BuyGrain(id, max(0, min(coin * 2 // 3, (wanted - hold.grain) // rate)))
        if decree.coin > _LEAST_PURCHASE and id not in bought and _allowed(ctx, hold, coin, decree):
            found.append(decree)
            coin -= decree.coin
    return found


def officers(rivals: Rivals) -> list[d.Decree]:
    """Governors for the richest towns that lack one, and a search if he has none to send."""
    ctx, me = rivals.ctx, rivals.ctx.me
    wanting = [hold for hold in _towns(ctx) if not hold.governor]
    if not (wanting and rivals.needed):
        return []
    best = max(wanting, key=lambda hold: economy.households(ctx.land, hold))
    if len(me.officers) > 1:
        return [d.SendOfficer(me.officers[-1], best.id)]
    searched = [each.day for each in ctx.staff.issued if isinstance(each.decree, d.Search)]
    search, lately = d.Search(wanting[0].id), ctx.today - max(searched, default=-99) < 2 * _WAIT
    return (
        [search]
        if not lately and _allowed(ctx, wanting[0], spare_coin(rivals) // 3, search)
        else []
    )


def reinforcement(rivals: Rivals) -> list[d.Decree]:
    """From towns with men to spare and no army near, to the greatest army that can feed them."""
    ctx, full = rivals.ctx, rivals.ctx.rules.stacking.squad
    coin, found = upkeep.spare(ctx) // 2, list[d.Decree]()
    forces = [status.force for status in ctx.staff.statuses.values()]
    for hold in sorted(_towns(ctx), key=lambda each: -each.levy)[: 2 * _AT_ONCE] if coin else ():
        gaps = [(distance(force.cell, hold.cell), force) for force in forces]
        if hold.levy < 2 * full or any(gap <= ctx.doctrine.near for gap, _ in gaps):
            continue
        near = [f for gap, f in gaps if gap <= 2 * ctx.doctrine.front and _has_room(ctx, f)]
        if near and (decree := _levy(ctx, hold, max(near, key=lambda force: force.men), coin)):
            found.append(decree)
            coin -= cost_of(ctx.rules, hold, decree)
    return found[:_AT_ONCE]


def _levy(ctx: DecisionContext, hold: Holding, army: Army, coin: int) -> d.Reinforce | None:
    """Of the first troop in its turn that the town can arm, and he can pay for."""
    troops, full = ctx.doctrine.troops, ctx.rules.stacking.squad
    turn = (ctx.today + hold.id) % len(troops)
    for troop in troops[turn:] + troops[:turn]:
        price = full * max(1, economy.recruit_price(ctx.rules, troop))
        decree = d.Reinforce(
            hold.id, army.id, troop, max(2, min(hold.levy // full, coin // price, 8))
        )
        if _allowed(ctx, hold, coin, decree):
            return decree
    return None


def _has_room(ctx: DecisionContext, force: Army) -> bool:
    food = logistics.days_of_food(ctx.rules, force)
    fed = food is None or (food > ctx.values.grain.warning and not force.hunger)
    orders = ctx.staff.statuses[force.id].orders
    marching_to_join = any(isinstance(order.bid, Join) for order in orders)
    return fed and not marching_to_join and len(force.squads) < upkeep.most_squads(ctx) - 1


def summons(rivals: Rivals) -> list[d.Decree]:
    """To a town without a garrison, before which he has an army."""
    ctx, values = rivals.ctx, rivals.ctx.rules.statecraft.envoys
    asked = [each.decree.hold for each in ctx.staff.issued if isinstance(each.decree, d.Summon)]
    for status in ctx.staff.statuses.values():
        hold = ctx.holds.get(status.aim) if status.aim else None
        if hold and hold.kind == "town" and ctx.staff.at_war(hold.side) and hold.id not in asked:
            near = distance(status.force.cell, hold.cell) <= values.summons_reach
            if near and status.force.fit >= 2 * hold.militia and not ctx.foes_near(hold.cell, 0):
                return [d.Summon(hold.id, values.bribe * (spare_coin(rivals) > 8 * values.bribe))]
    return []
