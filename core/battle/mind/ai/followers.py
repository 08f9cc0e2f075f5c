"""Followers whose led squad has broken stand idle until they are given another."""

from collections import Counter

from ....base.ids import UnitId
from ...formulas.units import intelligence_of, most_followers
from ...protocol.orders import Follow, Order
from ...protocol.sightings import Sighting
from .outbox import Outbox
from .situation import Situation


def attach(s: Situation, outbox: Outbox) -> None:
    """Each to the nearest of his own squads whose leader can manage one more."""
    army = s.staff.briefing.army
    followers = [unit for unit in s.friends if unit.role == "squad" and not army[unit.id].led]
    if not followers:
        return
    leaders = {unit.id: _leader_of(s, outbox, unit) for unit in followers}
    standing = {unit.id for unit in s.friends if unit.role == "squad"}
    count = Counter(leaders.values())
    for unit in followers:
        if leaders[unit.id] in standing or army[unit.id].superior != s.staff.knows.me:
            continue
        room = [
            (cells, each.id)
            for each in s.squads
            if count[each.id] < most_followers(s.rules, intelligence_of(s.rules, each))
            if (cells := s.cells_to(unit, each.cell, within=1)) is not None
        ]
        if room and not s.in_melee(unit):
            leader = min(room)[1]
            count[leader] += 1
            outbox.send(unit, Order(Follow(leader)))


def _leader_of(s: Situation, outbox: Outbox, unit: Sighting) -> UnitId:
    """Followers send no runners, so his own last order may be all that he has to go by."""
    status, task = s.staff.statuses[unit.id], outbox.expected(unit)[0].task
    return task.friend if isinstance(task, Follow) and task != status.order.task else status.follows
