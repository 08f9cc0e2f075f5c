"""Writing orders and giving them to riders, all by the commander's own beliefs."""

from ...base.grid import distance
from ...base.ids import UnitId
from ...rules.ruleset import Rules
from ..formulas.condition import in_bout
from ..formulas.reachability import cells_to_contact
from ..formulas.units import intelligence_of, ponder_rounds
from ..protocol.orders import Command, Order, goal_of, replaces
from .staff import BattleStaff, LedgerEntry
from .unit_mind import Addressee, shifted


def orders_in(staff: BattleStaff, command: Command) -> list[tuple[UnitId, Order]]:
    contacts, ground = staff.knows.contacts, staff.knows.map
    origin = contacts[command.to[0]].cell
    return [(id, shifted(command.order, ground, origin, contacts[id].cell)) for id in command.to]


def within_earshot(rules: Rules, staff: BattleStaff, unit: UnitId) -> bool:
    knows = staff.knows
    other, me = knows.contacts[unit], knows.contacts.get(knows.me)
    if me is None or unit == knows.me:
        return True
    if not knows.now and (zone := staff.briefing.zone) and zone.holds(other.cell):
        return True  # he has spoken to them all before they took their places
    return other.round == knows.now and distance(me.cell, other.cell) <= rules.post.earshot


def needs_rider(rules: Rules, staff: BattleStaff, unit: UnitId) -> bool:
    return staff.briefing.difficulty.post == "couriers" and not within_earshot(rules, staff, unit)


def written_by(rules: Rules, staff: BattleStaff, earlier: int = 0) -> int:
    """The round in which one more order would be sealed, after `earlier` others not yet given."""
    now, post = staff.knows.now, rules.post
    busy = max(
        (staff.ledger[n].ready for n in staff.unsent if staff.ledger[n].by_rider), default=now
    )
    first = now + _writing(rules, staff)
    return max(first, busy + post.further_order) + earlier * post.further_order


def _writing(rules: Rules, staff: BattleStaff) -> int:
    """Rounds for one order, which are more for a slow-witted commander."""
    me = staff.knows.contacts.get(staff.knows.me)
    return rules.post.first_order + (ponder_rounds(rules, intelligence_of(rules, me)) if me else 0)


def write(rules: Rules, staff: BattleStaff, command: Command) -> None:
    """One order for several is written once. It replaces any that has not been sent."""
    now, sealed = staff.knows.now, written_by(rules, staff)
    for unit, order in orders_in(staff, command):
        for serial in list(staff.unsent):
            old = staff.ledger[serial]
            if old.to == unit and replaces(order, old.order):
                old.progress = "recalled"
                staff.unsent.remove(serial)
        by_rider = needs_rider(rules, staff, unit)
        delay = 0 if within_earshot(rules, staff, unit) else staff.briefing.difficulty.delay
        staff.unsent.append(len(staff.ledger))
        staff.ledger.append(
            LedgerEntry(
                len(staff.ledger), unit, order, now, sealed if by_rider else now + delay, by_rider
            )
        )


def spoken(rules: Rules, staff: BattleStaff) -> list[LedgerEntry]:
    """Takes from the queue the orders that need no rider now. A squad in a bout hears none."""
    now, due = staff.knows.now, []
    for serial in list(staff.unsent):
        entry = staff.ledger[serial]
        if not entry.by_rider and needs_rider(rules, staff, entry.to):
            # He has ridden off while the order waited for a lull.
            entry.by_rider, entry.ready = True, now + _writing(rules, staff)
        elif in_bout(staff.knows.contacts[entry.to]):
            continue
        elif within_earshot(rules, staff, entry.to) or (not entry.by_rider and entry.ready <= now):
            staff.unsent.remove(serial)
            entry.progress, entry.by_rider, entry.left = "riding", False, now
            due.append(entry)
    return due


def next_bundle(rules: Rules, staff: BattleStaff, now: int) -> list[LedgerEntry]:
    """Takes from the queue what the next rider should carry, in the order of his calls."""
    waiting = [staff.ledger[serial] for serial in staff.unsent if staff.ledger[serial].by_rider]
    if not waiting or not staff.riders:
        return []
    contacts, bundle = staff.knows.contacts, waiting[:1]
    first = contacts[waiting[0].to].cell
    spare = len(waiting) - staff.riders
    for entry in sorted(waiting[1:], key=lambda each: distance(first, contacts[each.to].cell)):
        near = distance(first, contacts[entry.to].cell) <= rules.post.bundle
        if entry.to == waiting[0].to or (near and len(bundle) <= spare):
            bundle.append(entry)
    if any(entry.ready > now for entry in bundle):
        return []
    here = contacts[staff.knows.me].cell
    mounted = rules.troops[rules.post.rider].mounted

    def remoteness(entry: LedgerEntry) -> tuple[bool, int]:
        cells = cells_to_contact(rules, staff.knows.map, here, contacts[entry.to].cell, mounted)
        return cells is None, cells or 0

    if len(bundle) > 1:
        bundle.sort(key=remoteness)
    way = [here]
    for entry in bundle:
        way.append(contacts[entry.to].cell)
        staff.unsent.remove(entry.serial)
        entry.progress, entry.left, entry.way = "riding", now, tuple(way)
    staff.riders -= 1
    return bundle


def stops_for(staff: BattleStaff, bundle: list[LedgerEntry]) -> list[Addressee]:
    """Each addressee where he is believed to be, and last the commander himself."""
    contacts, me = staff.knows.contacts, staff.knows.me
    stops = []
    for unit in dict.fromkeys([*(entry.to for entry in bundle), me]):
        stops.append(Addressee(unit, contacts[unit].cell, goal_of(staff.standing_order(unit))))
    return stops
