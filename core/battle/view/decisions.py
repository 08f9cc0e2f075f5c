"""What a commander has to decide as a turn opens."""

from typing import NamedTuple

from ...base.grid import distance
from ..formulas.command_cards import can_affect
from ..formulas.hand import barred, hand_of
from ..mind.order_queue import needs_rider
from ..protocol.orders import Command, Order, Play
from ..protocol.sightings import Sighting
from . import forecast
from .view import View

_ON_ITS_WAY = "unsent", "riding"


class OpenLull(NamedTuple):
    unit: Sighting
    at_hand: bool  # it needs no rider


def open_lulls(view: View) -> list[OpenLull]:
    """Those that his word can reach if he gives it now, and not if he waits a turn.

    The ones that need no rider come first.
    """
    turn, found = view.briefing.turn_rounds, []
    for unit in view.army():
        if not unit.foes or unit.role != "squad" or _is_written_to(view, unit):
            continue
        ends = unit.until if unit.lull else unit.until + view.rules.bout.lull * turn
        command = Command((unit.id,), Order())
        if ends > view.round and not view.why_not(command):
            ride = forecast.delivery(view, command)
            if ride.due is None or ride.due >= ends:
                continue
            if unit.lull or ends <= ride.due - ride.waits + turn:
                found.append(OpenLull(unit, not needs_rider(view.rules, view.staff, unit.id)))
    return sorted(found, key=lambda each: not each.at_hand)


def _is_written_to(view: View, unit: Sighting) -> bool:
    """Whether an order is on its way, or a card has reached it in this lull."""
    began = unit.until - view.rules.bout.lull * view.briefing.turn_rounds
    return any(
        each.progress in _ON_ITS_WAY
        or (unit.lull and type(each.order.task) is Play and (each.settled or 0) >= began - 1)
        for each in view.staff.ledger
        if each.to == unit.id
    )


def commander_of(view: View) -> Sighting | None:
    me = view.staff.knows.contacts.get(view.staff.knows.me)
    return me if me and me.role == "commander" and me.id not in view.staff.fates else None


def touched_by(view: View, me: Sighting, name: str) -> list[Sighting]:
    """Those in sight on whom one of his own cards could work, the nearest first."""
    rules = view.rules
    found = [
        unit
        for unit in (*view.army(), *view.enemies())
        if unit.round == view.round
        if can_affect(rules, rules.cards[name], me, unit, unit.side == view.side)
    ]
    return sorted(found, key=lambda unit: (not unit.foes, distance(me.cell, unit.cell), unit.id))


def own_cards(view: View) -> list[str]:
    """Those that he could lay now to some purpose."""
    me = commander_of(view)
    if me is None or view.round % view.briefing.turn_rounds:
        return []
    hand = [name for name in hand_of(view.rules, me, "turn") if not barred(view.rules, name, me)]
    return [name for name in hand if touched_by(view, me, name)]
