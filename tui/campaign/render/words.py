"""A campaign's places, days and orders in words."""

from math import dist

from tigertally.core.base.grid import Cell
from tigertally.core.campaign.formulas.forces import ArmyId, Holding, PersonId
from tigertally.core.campaign.protocol import chores, orders
from tigertally.core.campaign.protocol.events import Pause
from tigertally.core.campaign.view.view import CampaignView
from tigertally.core.maps.projection import CELL
from tigertally.core.maps.queries import wind

from ...toolkit.words import count, mid_sentence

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


def staleness(view: CampaignView, day: int) -> int:
    """Last evening's word is as fresh as any can be."""
    return max(0, view.day - 1 - day)


def age(view: CampaignView, day: int) -> str:
    old = staleness(view, day)
    return f"{days(old)} old" if old else "fresh"


def side_name(view: CampaignView, side: str) -> str:
    return view.briefing.names.get(side, "nobody")


def side_in_words(view: CampaignView, side: str) -> str:
    return mid_sentence(side_name(view, side))


def hold_at(view: CampaignView, cell: Cell) -> Holding | None:
    hold = view.staff.hold_at(cell)
    return None if hold is None or hold.ruined else hold


def short(name: str) -> str:
    return name.split(" (")[0]


def where(view: CampaignView, cell: Cell) -> str:
    """A name, or the way from the nearest place of note."""
    if named := hold_at(view, cell) or view.land.place_at(cell):
        return short(named.name)
    place = view.land.nearest(cell, ("city", "town", "pass", "battlefield"))
    if place is None:
        return "open country"
    way = wind(cell[0] - place.cell[0], cell[1] - place.cell[1])
    return f"{km(dist(cell, place.cell))} {way} of {short(place.name)}"


def is_named(view: CampaignView, cell: Cell) -> bool:
    return bool(hold_at(view, cell) or view.land.place_at(cell))


def at(view: CampaignView, cell: Cell) -> str:
    return "at " * is_named(view, cell) + where(view, cell)


def the_place(view: CampaignView, cell: Cell) -> str:
    """As the object of a verb."""
    return "the ground " * (not is_named(view, cell)) + where(view, cell)


def army_name(view: CampaignView, id: ArmyId, otherwise: str = "another army") -> str:
    if status := view.staff.statuses.get(id):
        return status.force.name
    return seen.name if (seen := view.staff.armies.get(id)) else otherwise


def officer_name(view: CampaignView, id: PersonId) -> str:
    people = (each for status in view.staff.statuses.values() for each in status.people)
    return next((each.character.name for each in people if each.id == id), "an officer")


def ware_title(view: CampaignView, slot: str, name: str) -> str:
    table = chores.arms_for(view.rules, slot)
    return str(getattr(table.get(name), "title", name)) if isinstance(table, dict) else name


def troop_title(view: CampaignView, troop: str) -> str:
    return view.rules.troops[troop].title if troop in view.rules.troops else troop


def carrier_title(view: CampaignView, kind: str) -> str:
    carriers = view.rules.campaign.carriers
    return carriers[kind].title if kind in carriers else kind


def task_words(view: CampaignView, task: orders.Task) -> str:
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


def _of_squads(view: CampaignView, chore: orders.OfSquads) -> str:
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


def bid_words(view: CampaignView, bid: orders.Task | orders.Chore) -> str:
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


def wait_words(view: CampaignView, wait: orders.Wait) -> str:
    if wait.day:
        return f"on day {wait.day}"
    of = f" of {where(view, wait.of)}" if wait.of else ""
    return f"when an enemy is within {km(wait.cells)}{of}"


def order_words(view: CampaignView, order: orders.Order) -> str:
    return (f"{wait_words(view, order.wait)}, " if order.wait else "") + bid_words(view, order.bid)


def command_words(view: CampaignView, command: orders.Command) -> str:
    return "then " * command.queued + order_words(view, command.order)
