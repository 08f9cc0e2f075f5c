"""The morning's chores, and the dividing and joining of armies."""

from ..base.ids import opaque
from ..lives.character import Deed
from ..protocol.campaign import chores, orders
from ..protocol.campaign.events import Detached, Joined, Organised, Refused
from ..protocol.campaign.orders import Chore, Join
from ..rules.campaign import ranks
from ..rules.campaign.forces import Force, Hold, Squad
from ..world.campaign.perception import who
from ..world.campaign.state import enter
from . import holds, officers, recruiting
from .theatre import Theatre


def carry_out(theatre: Theatre, army: Force, chore: Chore | Join, unasked: bool = False) -> None:
    """A chore that cannot be done changes nothing, and says why."""
    power, hold = theatre.realm.powers[army.side], theatre.hold_at.get(army.cell)
    army.day, coin, before = theatre.day, power.coin, who(army)
    other, why = None, None
    if isinstance(chore, Join | orders.Transfer):
        other = theatre.realm.armies.get(chore.army)
        friend = other is not None and other is not army and other.side == army.side
        if not (other and friend and theatre.adjoins(other.cell, army.cell)):
            why = "the other army is not beside it"
        elif len(other.squads) + len(army.squads) > chores.MOST_SQUADS:
            why = f"an army has at most {chores.MOST_SQUADS} squads"
    if not isinstance(chore, Join):
        why = why or chores.hindrance(theatre.rules, theatre.land, army, hold, coin, chore)
    if why:
        theatre.events.append(Refused(theatre.day, before, chore, why, unasked))
    elif isinstance(chore, Join):
        assert other is not None
        _unite(theatre, army, other)
    else:
        count = _do(theatre, army, hold, other, chore)
        enter(theatre.ledger.coin, "spent", power.coin - coin)
        theatre.close_ranks(army)
        price = coin - power.coin
        theatre.events.append(Organised(theatre.day, before, chore, count, price, unasked))


def _do(theatre: Theatre, army: Force, hold: Hold | None, other: Force | None, chore: Chore) -> int:
    rules, power, squads = (
        theatre.rules,
        theatre.realm.powers[army.side],
        chores.chosen(army, chore),
    )
    men = sum(squad.men for squad in squads)
    match chore:
        case orders.Recruit(troop=troop) if hold:
            return sum(
                recruiting.raise_squad(theatre, army, hold, troop) for _ in range(chore.squads)
            )
        case orders.Refill() if hold:
            return sum(recruiting.refill(theatre, army, hold, squad) for squad in squads)
        case orders.Rotate() if hold:
            return sum(recruiting.rotate(theatre, army, hold, squad) for squad in squads)
        case orders.Equip():
            power.coin -= chores.wanted(rules, army, chore)[1]
            return sum(recruiting.issue(squad, chore) for squad in squads)
        case orders.Merge():
            _merge(rules.stacking.squad, squads)
        case orders.Halve():
            for squad in squads:
                taken = ranks.take(squad, squad.men // 2)
                half = recruiting.new_squad(theatre, army, squad.troop, *taken)
                half.morale, half.weariness = squad.morale, squad.weariness
        case orders.Detach():
            _detach(theatre, army, chore, squads)
        case orders.Transfer() if other:
            _hand_over(theatre, army, other, squads)
        case orders.Disband():
            for squad in squads:
                recruiting.send_home(theatre, army, squad, *ranks.take(squad, squad.men))
        case orders.Attach():
            for squad in squads:
                squad.follows = chore.to
        case orders.Appoint():
            _appoint(theatre, army, hold, chore)
        case orders.Hire():
            power.coin -= chores.wanted(rules, army, chore)[1]
            had = army.baggage.get(chore.carrier, 0)
            army.baggage[chore.carrier] = max(0, had + chore.count)
            return army.baggage[chore.carrier] - had
        case orders.Store():
            holds.store(theatre, army, chore.grain)
            return chore.grain
        case orders.Burn() if hold:
            holds.burn(theatre, army, hold)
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


def _hand_over(theatre: Theatre, army: Force, other: Force, squads: list[Squad]) -> None:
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
    theatre.close_ranks(other)


def _detach(theatre: Theatre, army: Force, chore: orders.Detach, squads: list[Squad]) -> None:
    leader = chore.officer or officers.ablest(theatre, army)
    officers.relieve(army, leader)
    army.officers = tuple(id for id in army.officers if id != leader)
    id = opaque("army", army.id, leader, theatre.day)
    new = Force(id, army.side, "", leader, 0, "", army.cell, army.came_from, [], {})
    new.counted, new.day = army.counted, theatre.day
    new.works, new.out, new.base, new.supply = army.works, army.out, army.base, army.supply
    new.springs, new.paths, new.arrears = army.springs, army.paths, army.arrears
    officers.give_command(theatre, new, leader)
    officers.credit(theatre, new, Deed("command", number=sum(squad.men for squad in squads)))
    theatre.add(new)
    _hand_over(theatre, army, new, squads)
    theatre.events.append(Detached(theatre.day, who(army), id, chore.task))


def _unite(theatre: Theatre, comer: Force, host: Force) -> None:
    """The host keeps the command, unless it is the lord who has come."""
    army, other = host, comer
    if comer.id == theatre.realm.powers[comer.side].chief:
        army, other = comer, host
        theatre.move(army, host.cell)
        army.works, army.facing, army.supply = host.works, host.facing, host.supply
    _hand_over(theatre, other, army, list(other.squads))
    army.officers += (other.commander, *other.officers)
    theatre.events.append(Joined(theatre.day, who(army), other.id, other.name))
    theatre.remove(other)


def _appoint(theatre: Theatre, army: Force, hold: Hold | None, chore: orders.Appoint) -> None:
    id, squad = chore.officer, army.squad(chore.squad)
    officers.relieve(army, id)
    if hold and hold.governor and (hold.governor == id or chore.post == "governor"):
        army.officers, hold.governor = (*army.officers, hold.governor), 0
    if chore.post == "governor" and hold:
        army.officers, hold.governor = tuple(each for each in army.officers if each != id), id
    elif chore.post == "leader" and squad:
        squad.leader, squad.follows = id, 0
    elif chore.post == "ranks" and squad:
        squad.named += (id,)
    officers.refresh(theatre, army)
    if hold:
        officers.school(theatre, hold)
