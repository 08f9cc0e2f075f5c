"""A campaign's places, days and orders in words."""

from math import dist

from tigertally.core.atlas.points import wind
from tigertally.core.base.grid import Cell
from tigertally.core.protocol.campaign import chores, orders
from tigertally.core.protocol.campaign.events import Pause
from tigertally.core.rules.campaign.forces import ArmyId, Hold, PersonId
from tigertally.core.rules.globe import CELL
from tigertally.core.seat.campaign.view import View

from ..words import count, mid_sentence

PAUSES: dict[Pause, str] = {
    "enemy": "halted by the enemy",
    "hemmed in": "hemmed in by the enemy",
    "no way": "unable to find a way",
    "load": "pinned down by its load",
    "queue": "filing in, as the road allows",
    "height": "halted by the thin air",
    "waiting": "waiting, as ordered",
    "pondering": "still puzzling over the order",
}
HASTES = ("the usual pace", "a brisk march", "a forced march", "a headlong march")
WORKS = {"rest": "rest", "dig": "dig in", "drill": "drill", "forage": "forage"}


def days(number: int) -> str:
    return count(number, "day")


def km(cells: float) -> str:
    return f"{round(cells * CELL / 1000)} km"


def staleness(view: View, day: int) -> int:
    """Last evening's word is as fresh as any can be."""
    return max(0, view.day - 1 - day)


def age(view: View, day: int) -> str:
    old = staleness(view, day)
    return f"{days(old)} old" if old else "fresh"


def side_name(view: View, side: str) -> str:
    return view.briefing.names.get(side, "nobody")


def side_in_words(view: View, side: str) -> str:
    return mid_sentence(side_name(view, side))


def hold_at(view: View, cell: Cell) -> Hold | None:
    hold = view.staff.hold_at(cell)
    return None if hold is None or hold.ruined else hold


def short(name: str) -> str:
    return name.split(" (")[0]


def where(view: View, cell: Cell) -> str:
    """A name, or the way from the nearest place of note."""
    if named := hold_at(view, cell) or view.land.place_at(cell):
        return short(named.name)
    place = view.land.nearest(cell, ("city", "town", "pass", "battlefield"))
    if place is None:
        return "open country"
    way = wind(cell[0] - place.cell[0], cell[1] - place.cell[1])
    return f"{km(dist(cell, place.cell))} {way} of {short(place.name)}"


def is_named(view: View, cell: Cell) -> bool:
    return bool(hold_at(view, cell) or view.land.place_at(cell))


def at(view: View, cell: Cell) -> str:
    return "at " * is_named(view, cell) + where(view, cell)


def the_place(view: View, cell: Cell) -> str:
    """As the object of a verb."""
    return "the ground " * (not is_named(view, cell)) + where(view, cell)


def army_name(view: View, id: ArmyId, otherwise: str = "another army") -> str:
    if status := view.staff.statuses.get(id):
        return status.force.name
    return seen.name if (seen := view.staff.armies.get(id)) else otherwise


def officer_name(view: View, id: PersonId) -> str:
    people = (each for status in view.staff.statuses.values() for each in status.people)
    return next((each.character.name for each in people if each.id == id), "an officer")


def ware_title(view: View, slot: str, name: str) -> str:
    table = chores.arms_for(view.rules, slot)
    return str(getattr(table.get(name), "title", name)) if isinstance(table, dict) else name


def troop_title(view: View, troop: str) -> str:
    return view.rules.troops[troop].title if troop in view.rules.troops else troop


def carrier_title(view: View, kind: str) -> str:
    carriers = view.rules.campaign.carriers
    return carriers[kind].title if kind in carriers else kind


def task_words(view: View, task: orders.Task) -> str:
    pace = f" at {HASTES[haste]}" if (haste := getattr(task, "haste", 0)) else ""
    match task:
        case orders.March():
            by = f" by {count(len(task.to) - 1, 'waypoint')}" * (len(task.to) > 1)
            return f"march to {where(view, task.to[-1])}{by}{pace}"
        case orders.Attack():
            return f"attack {army_name(view, task.army, the_place(view, task.at))}{pace}"
        case orders.Besiege():
            return f"besiege {army_name(view, task.army, the_place(view, task.at))}"
        case orders.Raid():
            return f"raid {where(view, task.at)}{pace}"
        case orders.Camp():
            return WORKS[task.work]
        case orders.Join():
            return f"join {army_name(view, task.army)}"
    if task.at is None:
        return "act as he sees fit"
    if task.scope == "army":
        return f"take or hold {the_place(view, task.at)}"
    return f"command the {task.scope} round {where(view, task.at)}"


def _of_squads(view: View, chore: orders.OfSquads) -> str:
    squads = count(len(chore.squads), "squad")
    match chore:
        case orders.Equip():
            return f"equip {squads} with {ware_title(view, chore.slot, chore.name)}"
        case orders.Detach():
            return f"detach {squads} to {task_words(view, chore.task)}"
        case orders.Transfer():
            return f"transfer {squads} to {army_name(view, chore.army)}"
        case orders.Attach():
            return f"attach {squads} as followers" if chore.to else f"release {squads}"
    return f"{type(chore).__name__.lower()} {squads}"


def bid_words(view: View, bid: orders.Task | orders.Chore) -> str:
    if isinstance(bid, orders.Task):
        return task_words(view, bid)
    if isinstance(bid, orders.OfSquads):
        return _of_squads(view, bid)
    match bid:
        case orders.Recruit():
            return f"recruit {count(bid.squads, 'squad')} of {troop_title(view, bid.troop)}"
        case orders.Appoint():
            posts = {"staff": "to the staff", "leader": "to lead a squad", "ranks": "to the ranks"}
            return f"appoint {officer_name(view, bid.officer)} {posts.get(bid.post, 'as governor')}"
        case orders.Hire():
            verb = "hire" if bid.count > 0 else "dismiss"
            return f"{verb} {abs(bid.count)} {carrier_title(view, bid.carrier)}"
        case orders.Store():
            return f"leave {bid.grain:,} sheng of grain here"
        case orders.Burn():
            return "burn the store"
        case orders.Scout():
            return f"send a scout to {where(view, bid.to)}"
        case orders.Draw():
            if bid.store is None:
                return "live without a supply line"
            store = view.staff.holds.get(bid.store)
            return f"draw grain from {short(store.name) if store else 'the nearest store'}"
    return f"pass an order to {officer_name(view, bid.officer)}"


def wait_words(view: View, wait: orders.Wait) -> str:
    if wait.day:
        return f"on day {wait.day}"
    of = f" of {where(view, wait.of)}" if wait.of else ""
    return f"when an enemy is within {km(wait.cells)}{of}"


def order_words(view: View, order: orders.Order) -> str:
    return (f"{wait_words(view, order.wait)}, " if order.wait else "") + bid_words(view, order.bid)


def command_words(view: View, command: orders.Command) -> str:
    return "then " * command.queued + order_words(view, command.order)
