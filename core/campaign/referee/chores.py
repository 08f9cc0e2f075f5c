"""The morning's chores, and the dividing and joining of armies."""

from typing import assert_never

from ...base.ids import opaque
from ...base.messages import message
from ...characters.character import Deed
from ..formulas import ranks
from ..formulas.forces import Army, Holding, Squad
from ..formulas.sergeants import change_pools
from ..protocol import chores, orders
from ..protocol.events import Detached, Joined, Organised, Refused
from ..protocol.orders import Chore, Join
from ..world.perception import who
from ..world.state import enter
from . import holdings, officers, ploys, recruiting
from .context import DayContext


def carry_out(ctx: DayContext, army: Army, chore: Chore | Join, unasked: bool = False) -> None:
    """A chore that cannot be done changes nothing, and says why."""
    power, hold = ctx.world.powers[army.side], ctx.hold_at.get(army.cell)
    army.day, coin, before = ctx.day, power.coin, who(army)
    other, why = None, None
    if isinstance(chore, Join | orders.Transfer):
        other = ctx.world.armies.get(chore.army)
        friend = other is not None and other is not army and other.side == army.side
        if not (other and friend and ctx.adjoins(other.cell, army.cell)):
            why = message("campaign.not_beside")
        else:
            why = chores.too_many(len(other.squads) + len(army.squads))
    if not isinstance(chore, Join):
        why = why or chores.hindrance(ctx.rules, ctx.land, army, hold, coin, chore)
    if isinstance(chore, orders.Ploy) and not (why or ploys.has_mark(ctx, army, chore)):
        why = message("statecraft.no_enemy_there")
    if why:
        ctx.events.append(Refused(ctx.day, before, chore, why, unasked))
    elif isinstance(chore, Join):
        assert other is not None
        _unite(ctx, army, other)
    else:
        count = _do(ctx, army, hold, other, chore)
        enter(ctx.ledger.coin, "spent", power.coin - coin)
        ctx.close_ranks(army)
        price = coin - power.coin
        ctx.events.append(Organised(ctx.day, before, chore, count, price, unasked))


def _do(ctx: DayContext, army: Army, hold: Holding | None, other: Army | None, chore: Chore) -> int:
    """Returns the men, grain or carriers that it concerned."""
    rules, power, squads = ctx.rules, ctx.world.powers[army.side], chores.chosen(army, chore)
    men = sum(squad.men for squad in squads)
    match chore:
        case orders.Recruit(troop=troop):
            assert hold is not None
            return sum(recruiting.raise_squad(ctx, army, hold, troop) for _ in range(chore.squads))
        case orders.Refill():
            assert hold is not None
            return sum(recruiting.refill(ctx, army, hold, squad) for squad in squads)
        case orders.Rotate():
            assert hold is not None
            return sum(recruiting.rotate(ctx, army, hold, squad) for squad in squads)
        case orders.Equip():
            power.coin -= chores.wanted(rules, army, chore)[1]
            return sum(recruiting.issue(squad, chore) for squad in squads)
        case orders.Merge():
            _merge(rules.stacking.squad, squads)
        case orders.Halve():
            for squad in squads:
                taken = ranks.take(squad, squad.men // 2)
                half = recruiting.new_squad(ctx, army, squad.troop, *taken)
                half.morale, half.weariness = squad.morale, squad.weariness
        case orders.Detach():
            detach(ctx, army, chore, squads)
        case orders.Transfer():
            assert other is not None
            hand_over(ctx, army, other, squads)
        case orders.Disband():
            for squad in squads:
                recruiting.send_home(ctx, army, squad, *ranks.take(squad, squad.men))
        case orders.Attach():
            for squad in squads:
                squad.follows = chore.to
        case orders.Appoint():
            _appoint(ctx, army, hold, chore)
        case orders.Hire():
            power.coin -= chores.wanted(rules, army, chore)[1]
            had = army.baggage.get(chore.carrier, 0)
            army.baggage[chore.carrier] = max(0, had + chore.count)
            return army.baggage[chore.carrier] - had
        case orders.Store():
            holdings.store(ctx, army, chore.grain)
            return chore.grain
        case orders.Burn():
            assert hold is not None
            holdings.burn(ctx, army, hold)
        case orders.Load():
            army.laden = chore.percent
        case orders.Ploy():
            ploys.attempt(ctx, army, chore)
        case orders.Scout() | orders.Draw() | orders.Life():
            pass  # `mind.obeying` sees to the first two, and `officer_days` to the last
        case _:
            assert_never(chore)
    return men


def _merge(full: int, squads: list[Squad]) -> None:
    """The first of each troop fills up from the last."""
    for nth, squad in enumerate(squads):
        for donor in reversed(squads[nth + 1 :]):
            if donor.troop == squad.troop and donor.men and 0 < squad.men < full:
                sick, behind = donor.sick, donor.behind
                ranks.add(squad, *ranks.take(donor, full - squad.men), donor.morale)
                squad.sick += sick - donor.sick
                squad.behind += behind - donor.behind
                squad.weariness = max(squad.weariness, donor.weariness)


def hand_over(ctx: DayContext, army: Army, other: Army, squads: list[Squad]) -> None:
    """They take their officers, their share of the baggage, and their hunger."""
    men, whole, there = sum(squad.men for squad in squads), max(1, army.men), other.men
    for ours, theirs in ((army.baggage, other.baggage), (army.away, other.away)):
        for kind in ours:
            moved = ours[kind] * men // whole
            ours[kind] -= moved
            theirs[kind] = theirs.get(kind, 0) + moved
    grain, prisoners = army.grain * men // whole, army.prisoners * men // whole
    army.grain, other.grain = army.grain - grain, other.grain + grain
    army.prisoners, other.prisoners = army.prisoners - prisoners, other.prisoners + prisoners
    for state in ("fatigue", "hunger", "thirst", "water"):
        mean = (getattr(other, state) * there + getattr(army, state) * men) // max(1, there + men)
        setattr(other, state, mean)
    going = [id for squad in squads for id in (squad.leader, *squad.named) if id in army.officers]
    army.officers = tuple(id for id in army.officers if id not in going)
    other.officers += tuple(going)
    army.squads = [squad for squad in army.squads if all(squad is not s for s in squads)]
    other.squads += squads
    ctx.close_ranks(other)


def detach(ctx: DayContext, army: Army, chore: orders.Detach, squads: list[Squad]) -> Army:
    leader = chore.officer or officers.ablest(ctx, army)
    officers.relieve(army, leader)
    army.officers = tuple(id for id in army.officers if id != leader)
    id = opaque("army", army.id, leader, ctx.day)
    new = Army(id, army.side, "", leader, 0, "", army.cell, army.came_from, [], {})
    new.counted, new.day, new.laden, new.season = army.counted, ctx.day, army.laden, army.season
    new.works, new.out, new.base, new.supply = army.works, army.out, army.base, army.supply
    new.springs, new.paths, new.arrears = army.springs, army.paths, army.arrears
    officers.give_command(ctx, new, leader)
    officers.credit(ctx, new, Deed("command", number=sum(squad.men for squad in squads)))
    ctx.add(new)
    hand_over(ctx, army, new, squads)
    ctx.events.append(Detached(ctx.day, who(army), id, chore.task))
    return new


def _unite(ctx: DayContext, joining: Army, joined: Army) -> None:
    """The army that is joined keeps the command, unless it is the lord who has come."""
    army, other = joined, joining
    if joining.id == ctx.world.powers[joining.side].chief:
        army, other = joining, joined
        ctx.move(army, joined.cell)
        army.works, army.facing, army.supply = joined.works, joined.facing, joined.supply
    hand_over(ctx, other, army, list(other.squads))
    army.officers += other.officers
    if ctx.world.people[other.commander].stand_in:
        officers.strike_off(ctx, other.commander)
    else:
        army.officers += (other.commander,)
    ctx.events.append(Joined(ctx.day, who(army), other.id, other.name))
    ctx.remove(other)


def _appoint(ctx: DayContext, army: Army, hold: Holding | None, chore: orders.Appoint) -> None:
    id, squad = chore.officer, army.squad(chore.squad)
    led = next((each for each in army.squads if each.leader == id), None)
    officers.relieve(army, id)
    if hold and hold.governor and (hold.governor == id or chore.post == "governor"):
        army.officers, hold.governor = (*army.officers, hold.governor), 0
    if chore.post == "governor" and hold:
        army.officers, hold.governor = tuple(each for each in army.officers if each != id), id
    elif chore.post == "leader" and squad:
        squad.leader, squad.follows = id, 0
        if led:
            change_pools(led, squad)
    elif chore.post == "ranks" and squad:
        squad.named += (id,)
    officers.refresh(ctx, army)
    if hold:
        officers.school(ctx, hold)
