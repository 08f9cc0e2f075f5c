"""A campaign's places, days and orders in words. Each is a whole label, in lower case."""

from collections.abc import Iterable
from math import dist
from typing import assert_never

from tigertally.core.base.grid import Cell
from tigertally.core.campaign.formulas.forces import ArmyId, Holding, PersonId
from tigertally.core.campaign.protocol import chores, orders
from tigertally.core.campaign.protocol.cards import CardName
from tigertally.core.campaign.protocol.events import Pause
from tigertally.core.campaign.protocol.sightings import Source
from tigertally.core.campaign.view.known_land import known_land
from tigertally.core.campaign.view.view import CampaignView
from tigertally.core.maps.projection import CELL

from ...maps.words import distance_from
from ...toolkit.text import join_list, tr, tr_data, tr_name, trc, trn

_YEARS = 1000  # days


def days(number: int) -> str:
    if number >= _YEARS:
        return tr("years")
    return trn("{n} day", "{n} days", number)


def men(number: int) -> str:
    return trn("{n} man", "{n} men", number)


def km(cells: float) -> str:
    return tr("{km} km", km=round(cells * CELL / 1000))


def staleness(view: CampaignView, day: int) -> int:
    """Last evening's word is as fresh as any can be."""
    return max(0, view.day - 1 - day)


def age(view: CampaignView, day: int) -> str:
    old = staleness(view, day)
    return trn("{n} day old", "{n} days old", old) if old else trc("report", "fresh")


def side_name(view: CampaignView, side: str) -> str:
    return tr_data(view.briefing.names[side]) if side in view.briefing.names else tr("nobody")


def hold_at(view: CampaignView, cell: Cell) -> Holding | None:
    hold = view.staff.hold_at(cell)
    return None if hold is None or hold.ruined else hold


def short(name: str) -> str:
    return tr_name(name.split(" (")[0])


def where(view: CampaignView, cell: Cell, brief: bool = False) -> str:
    """A name, or the way from the nearest place of note that he knows."""
    land = known_land(view)
    if named := hold_at(view, cell) or land.place_at(cell):
        return short(named.name)
    place = land.nearest(cell, ("city", "town", "pass", "battlefield"))
    if place is None or brief:
        return short(place.name) if place else tr("open country")
    far, (x, y) = round(dist(cell, place.cell) * CELL / 1000), place.cell
    return distance_from(far, cell[0] - x, cell[1] - y, short(place.name))


def _is_named(view: CampaignView, cell: Cell) -> bool:
    return bool(hold_at(view, cell) or known_land(view).place_at(cell))


def at(view: CampaignView, cell: Cell) -> str:
    """The answer to "where?"."""
    place = where(view, cell)
    return tr("at {place}", place=place) if _is_named(view, cell) else place


def _target(view: CampaignView, cell: Cell) -> str:
    place = where(view, cell)
    return place if _is_named(view, cell) else tr("the ground {place}", place=place)


def army_name(view: CampaignView, id: ArmyId, otherwise: str = "") -> str:
    if status := view.staff.statuses.get(id):
        return tr_name(status.force.name)
    return (
        tr_name(seen.name)
        if (seen := view.staff.armies.get(id))
        else otherwise or tr("another army")
    )


def officer_name(view: CampaignView, id: PersonId) -> str:
    people = (each for status in view.staff.statuses.values() for each in status.people)
    return next(
        (tr_name(each.character.name) for each in people if each.id == id), tr("an officer")
    )


def ware_title(view: CampaignView, slot: orders.Slot, name: str) -> str:
    ware = chores.arms_for(view.rules, slot).get(name)
    return tr_data(ware.title) if ware else name


def troop_title(view: CampaignView, troop: str) -> str:
    return tr_data(view.rules.troops[troop].title) if troop in view.rules.troops else troop


def carrier_title(view: CampaignView, kind: str) -> str:
    carriers = view.rules.campaign.carriers
    return tr_data(carriers[kind].title) if kind in carriers else kind


def temper_words(view: CampaignView, temper: str) -> str:
    return tr_data(view.rules.tempers[temper].title) if temper in view.rules.tempers else temper


def source_words(source: Source) -> str:
    match source:
        case "deserters":
            return tr("deserters")
        case "prisoners":
            return tr("prisoners")
        case "captured_officer":
            return tr("a captured officer")
        case "defector":
            return tr("a defector")
        case "captured_letter":
            return tr("a captured letter")
        case _:
            assert_never(source)


def pause_words(pause: Pause) -> str:
    match pause:
        case "enemy":
            return tr("halted by the enemy")
        case "hemmed_in":
            return tr("hemmed in by the enemy")
        case "no_way":
            return tr("unable to find a way")
        case "load":
            return tr("pinned down by its load")
        case "queue":
            return tr("filing in, as the road allows")
        case "height":
            return tr("halted by the thin air")
        case "waiting":
            return tr("waiting, as ordered")
        case "pondering":
            return tr("still puzzling over the order")
        case _:
            assert_never(pause)


def slot_words(slot: orders.Slot) -> str:
    match slot:
        case "weapon":
            return tr("weapon")
        case "armour":
            return tr("armour")
        case "missile":
            return tr("missile")
        case "tool":
            return tr("tool")
        case _:
            assert_never(slot)


def card_words(card: CardName) -> str:
    """As a noun."""
    match card:
        case "march":
            return trc("card", "march")
        case "attack":
            return trc("card", "attack")
        case "rest":
            return trc("card", "rest")
        case "dig":
            return trc("card", "digging")
        case "drill":
            return trc("card", "drill")
        case "forage":
            return trc("card", "foraging")
        case "besiege":
            return trc("card", "siege")
        case _:
            assert_never(card)


def haste_words(haste: orders.Haste) -> str:
    paces = tr("the usual pace"), tr("a brisk march"), tr("a forced march"), tr("a headlong march")
    return paces[haste]


def work_words(work: orders.Work) -> str:
    match work:
        case "rest":
            return trc("order", "rest")
        case "dig":
            return trc("order", "dig in")
        case "drill":
            return trc("order", "drill")
        case "forage":
            return trc("order", "forage")
        case _:
            assert_never(work)


def task_words(view: CampaignView, task: orders.Task) -> str:
    words, haste = _task(view, task), orders.haste_of(task)
    return tr("{order} at {pace}", order=words, pace=haste_words(haste)) if haste else words


def _task(view: CampaignView, task: orders.Task) -> str:
    match task:
        case orders.March(to=(*by, last)) if by:
            return trn(
                "march to {place} by {n} waypoint", "march to {place} by {n} waypoints", len(by),
                place=where(view, last),
            )  # fmt: skip
        case orders.March():
            return tr("march to {place}", place=where(view, task.to[-1]))
        case orders.Attack():
            return tr("attack {target}", target=army_name(view, task.army, _target(view, task.at)))
        case orders.Besiege():
            return tr("besiege {target}", target=army_name(view, task.army, _target(view, task.at)))
        case orders.Raid():
            return tr("raid {place}", place=where(view, task.at))
        case orders.Camp():
            return work_words(task.work)
        case orders.Join():
            return tr("join {army}", army=army_name(view, task.army))
        case orders.Entrust():
            return _entrusting(view, task.at, task.scope) if task.at else tr("act as he sees fit")
        case _:
            assert_never(task)


def _entrusting(view: CampaignView, cell: Cell, scope: orders.Scope) -> str:
    match scope:
        case "army":
            return tr("take or hold {target}", target=_target(view, cell))
        case "front":
            return tr("command the front round {place}", place=where(view, cell))
        case "province":
            return tr("command the province round {place}", place=where(view, cell))
        case _:
            assert_never(scope)


def _chore(view: CampaignView, chore: orders.Chore) -> str:
    n = len(chore.squads) if isinstance(chore, orders.OfSquads) else 0
    match chore:
        case orders.Recruit():
            return trn(
                "recruit {n} squad of {troop}", "recruit {n} squads of {troop}", chore.squads,
                troop=troop_title(view, chore.troop),
            )  # fmt: skip
        case orders.Refill():
            return trn("refill {n} squad", "refill {n} squads", n)
        case orders.Rotate():
            return trn("rotate {n} squad", "rotate {n} squads", n)
        case orders.Equip():
            arms = ware_title(view, chore.slot, chore.name)
            return trn("equip {n} squad with {arms}", "equip {n} squads with {arms}", n, arms=arms)
        case orders.Merge():
            return trn("merge {n} squad", "merge {n} squads", n)
        case orders.Halve():
            return trn("halve {n} squad", "halve {n} squads", n)
        case orders.Detach():
            task = task_words(view, chore.task)
            return trn("detach {n} squad ({order})", "detach {n} squads ({order})", n, order=task)
        case orders.Transfer():
            to = army_name(view, chore.army)
            return trn("transfer {n} squad to {army}", "transfer {n} squads to {army}", n, army=to)
        case orders.Disband():
            return trn("disband {n} squad", "disband {n} squads", n)
        case orders.Attach(to=0):
            return trn("release {n} squad", "release {n} squads", n)
        case orders.Attach():
            return trn("attach {n} squad as followers", "attach {n} squads as followers", n)
        case orders.Appoint():
            return _appointing(officer_name(view, chore.officer), chore.post)
        case orders.Hire():
            carriers = carrier_title(view, chore.carrier)
            if chore.count > 0:
                return tr("hire {number} {carriers}", number=chore.count, carriers=carriers)
            return tr("dismiss {number} {carriers}", number=-chore.count, carriers=carriers)
        case orders.Store():
            return tr("leave {grain:,} sheng of grain here", grain=chore.grain)
        case orders.Burn():
            return tr("burn the store")
        case orders.Scout():
            return tr("send a scout to {place}", place=where(view, chore.to))
        case orders.Draw():
            if chore.store is None:
                return tr("live without a supply line")
            if store := view.staff.holds.get(chore.store):
                return tr("draw grain from {place}", place=short(store.name))
            return tr("draw grain from the nearest store")
        case orders.Load():
            return tr("carry {n}% of a full load", n=chore.percent)
        case orders.Ploy():
            return tr_data(view.rules.statecraft.ploy(chore.kind).title)
        case orders.Life():
            return tr("pass an order to {officer}", officer=officer_name(view, chore.officer))
        case _:
            assert_never(chore)


def _appointing(officer: str, post: orders.Post) -> str:
    match post:
        case "staff":
            return tr("appoint {officer} to the staff", officer=officer)
        case "leader":
            return tr("appoint {officer} to lead a squad", officer=officer)
        case "ranks":
            return tr("appoint {officer} to the ranks", officer=officer)
        case "governor":
            return tr("appoint {officer} as governor", officer=officer)
        case _:
            assert_never(post)


def bid_words(view: CampaignView, bid: orders.Task | orders.Chore) -> str:
    return task_words(view, bid) if isinstance(bid, orders.Task) else _chore(view, bid)


def order_verb(order: orders.Order) -> str:
    """One word, for a narrow column."""
    task = order.bid
    if order.wait:
        return trc("order", "wait")
    if not isinstance(task, orders.Task):
        return trc("order", "chore")
    match task:
        case orders.March():
            return trc("order", "march")
        case orders.Attack():
            return trc("order", "attack")
        case orders.Besiege():
            return trc("order", "besiege")
        case orders.Raid():
            return trc("order", "raid")
        case orders.Camp():
            return work_words(task.work)
        case orders.Join():
            return trc("order", "join")
        case orders.Entrust():
            return trc("order", "trusted")
        case _:
            assert_never(task)


def wait_words(view: CampaignView, wait: orders.Wait) -> str:
    if wait.day:
        return tr("on day {day}", day=wait.day)
    if wait.of:
        place = where(view, wait.of)
        return tr("when an enemy is within {far} of {place}", far=km(wait.cells), place=place)
    return tr("when an enemy is within {far}", far=km(wait.cells))


def order_words(view: CampaignView, order: orders.Order) -> str:
    words = bid_words(view, order.bid)
    return join_list([wait_words(view, order.wait), words]) if order.wait else words


def in_turn(labels: Iterable[str]) -> str:
    """Orders, one after another."""
    first, *rest = [*labels] or [""]
    return join_list([first, *(tr("then {order}", order=each) for each in rest)])


def orders_words(view: CampaignView, given: Iterable[orders.Order]) -> str:
    return in_turn(order_words(view, order) for order in given)


def command_words(view: CampaignView, command: orders.Command) -> str:
    words = order_words(view, command.order)
    return tr("then {order}", order=words) if command.queued else words


def commands_words(view: CampaignView, commands: Iterable[orders.Command]) -> str:
    return join_list(command_words(view, each) for each in commands)
