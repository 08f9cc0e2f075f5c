"""How a trusted commander keeps his army up: men, porters, and the yearly rotation."""

from msgspec.structs import replace

from ...base.grid import distance
from ...protocol.campaign.chores import hindrance, wanted
from ...protocol.campaign.orders import (
    Camp,
    Chore,
    Equip,
    Halve,
    Hire,
    March,
    Recruit,
    Refill,
    Rotate,
    Task,
)
from ...rules.campaign import economy, ranks
from ...rules.campaign.forces import Hold
from ...rules.formulas import load_of
from . import marshalling
from .tent import Tent


def allowance(tent: Tent) -> int:
    """What a lord lets each of his commanders spend: a share of what he need not keep for pay."""
    rules, staff = tent.rules, tent.staff
    if not staff.chief:
        return staff.coin
    armies = [status.force for status in staff.statuses.values()]
    payroll = sum(force.men for force in armies) * tent.values.realm.pay
    income = sum(economy.tax(rules, tent.land, hold) for hold in tent.ours)
    spare = max(0, staff.coin - payroll * tent.doctrine.purse)
    if payroll * 100 > income * tent.doctrine.payroll:
        # Only a hoard is worth spending on men whom the taxes cannot keep.
        spare = max(0, spare - payroll * tent.doctrine.purse * 2)
    return spare // max(1, min(len(armies), tent.doctrine.spenders))


def _wishes(tent: Tent, town: Hold) -> list[Chore]:
    rules, me, doctrine = tent.rules, tent.me, tent.doctrine
    full = rules.stacking.squad
    # A dull commander notices late what wants doing.
    heedful = (tent.today // tent.values.calendar.month + me.id) % 10 < me.wit + 2
    due = tuple(
        s.id for s in me.squads if heedful and ranks.overdue(rules, s, tent.today) * 2 > s.men
    )
    thin = tuple(squad.id for squad in me.squads if squad.men * 10 < full * 8)
    wishes: list[Chore] = [Rotate(due[:2]), Refill(thin[:2])]
    kinds = [kind for kind, each in tent.values.carriers.items() if each.goes_home][:1]
    carriers = sum(me.baggage.values()) + sum(me.away.values())
    lacking = me.men * doctrine.porters // 100 - carriers
    if kinds and lacking * 4 > me.men and not all(rules.troops[s.troop].mounted for s in me.squads):
        wishes.insert(0, Hire(kinds[0], lacking))
    turn = len(me.squads) + me.id
    troops = [
        doctrine.troops[(turn + n) % len(doctrine.troops)] for n in range(len(doctrine.troops))
    ]
    wishes += [Recruit(troop) for troop in dict.fromkeys(troops)] * (town.levy >= full)
    return wishes + _better_arms(tent)


def _better_arms(tent: Tent) -> list[Chore]:
    """With coin to spare and no men to be had: the next better armour that slows nobody."""
    rules, found = tent.rules, list[Chore]()
    for squad in tent.me.squads:
        kit, strength = ranks.usual_kit(squad), rules.troops[squad.troop].strength
        for name, armour in rules.armour.items():
            better = armour.protection == rules.armour[kit.armour].protection + 1
            new = replace(kit, armour=name)
            if better and load_of(rules, new, strength) <= load_of(rules, kit, strength):
                found.append(Equip((squad.id,), "armour", name))
    return found[:1]


def _affordable(tent: Tent, town: Hold) -> Chore | None:
    coin = allowance(tent)
    # Keeping what he has comes before any allowance, and the treasurer will say if it cannot be.
    keep = max(coin, tent.me.men * tent.values.realm.pay)
    for chore in _wishes(tent, town):
        purse = coin if isinstance(chore, Recruit | Equip) else keep
        if not hindrance(tent.rules, tent.land, tent.me, town, purse, chore):
            if (
                isinstance(chore, Hire | Recruit)
                or town.levy * 3 >= wanted(tent.rules, tent.me, chore)[0]
            ):
                return chore
    return None


def chores(tent: Tent) -> list[Chore]:
    me, town, full = tent.me, tent.here, tent.rules.stacking.squad
    if chore := marshalling.in_the_field(tent):
        return [chore]
    for kind, count in me.baggage.items():
        if tent.values.carriers[kind].goes_home and count > 2 * me.men + full:
            return [Hire(kind, me.men - count)]
    if town is None or town.district < 0:
        return []
    if chore := marshalling.in_town(tent, town):
        return [chore]
    if tent.today < tent.staff.thrifty:
        return []
    return [chore] if (chore := _affordable(tent, town)) else _cadre(tent, town)


def _cadre(tent: Tent, town: Hold) -> list[Chore]:
    """A town with too few men for a new squad can still fill out half of an old one."""
    rules, full = tent.rules, tent.rules.stacking.squad
    squads = [s for s in tent.me.squads if s.men == full and not (s.sick or s.behind)]
    if len(squads) < len(tent.me.squads) or not (squads and full <= 2 * town.levy < 2 * full):
        return []
    best = max(squads, key=lambda squad: squad.experience)
    trained = best.experience >= 2 * full * rules.leaders.training[0]  # so both halves stay so
    price = full * economy.recruit_price(rules, best.troop, ranks.usual_kit(best))
    halve = Halve((best.id,))
    hindered = hindrance(rules, tent.land, tent.me, town, 0, halve)
    if hindered or not trained or price > allowance(tent):
        return []
    return [halve, Refill((best.id,))]


def refit(tent: Tent, busy: bool) -> Task | None:
    """He stays while there is more to be had, and goes for it if it is near or he is spent."""
    me, doctrine = tent.me, tent.doctrine
    if busy and tent.here:
        return Camp()
    whole = max(2, len(me.squads)) * tent.rules.stacking.squad
    spent = me.men * 100 < whole * doctrine.spent
    if (me.facing and (tent.here or not spent)) or tent.today < tent.staff.thrifty:
        return None
    weary = any(squad.weariness * 3 > tent.rules.morale.start for squad in me.squads)
    reach = 2 * doctrine.front if spent else doctrine.front if weary else 2
    for town in tent.homes:
        if distance(town.cell, me.cell) > reach:
            break
        if town.district >= 0 and town is not tent.here and _affordable(tent, town):
            return March((town.cell,))
    resting = me.squads and (me.fit * 100 < me.men * 70 or me.fatigue > 70)
    return Camp() if resting else None
