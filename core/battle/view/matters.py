"""What most needs a commander's mind just now."""

from typing import Literal, NamedTuple

from ...base.grid import Cell, distance
from ...base.ids import ENEMY
from ..formulas.units import missile_of
from ..protocol.orders import Hold
from ..protocol.sightings import Sighting
from . import decisions
from .fights import Fight, fights
from .view import View

MatterKind = Literal["count", "hunted", "failing", "lull", "free"]
_SOON = 8  # turns


class Matter(NamedTuple):
    kind: MatterKind
    cell: Cell
    unit: Sighting | None = None  # his own
    turns: int = 0  # that are left
    fight: Fight | None = None
    place: str = ""
    by_rider: bool = False


def dangers(view: View) -> list[Matter]:
    """The most pressing first."""
    found = []
    for index, control in view.staff.controls.items():
        objective = view.briefing.objectives[index]
        if control.holder != view.side and objective.won_by(ENEMY[view.side]):
            left = objective.turns - control.turns
            found.append(Matter("count", objective.cell, turns=left, place=objective.name))
    if (me := decisions.commander_of(view)) and any(_hunts(view, e, me) for e in view.enemies()):
        found.append(Matter("hunted", me.cell, me))
    failing = [each for each in fights(view) if each.lead < 0 and (each.turns or 0) <= _SOON]
    return found + [Matter("failing", f.unit.cell, f.unit, f.turns or 0, f) for f in failing]


def _hunts(view: View, enemy: Sighting, me: Sighting) -> bool:
    free = enemy.role == "squad" and not enemy.foes and not missile_of(view.rules, enemy)
    near = distance(enemy.cell, me.cell) <= view.rules.doctrine.shy
    return free and near and enemy.round == view.round


def free_squads(view: View) -> list[Sighting]:
    """Once the fight is on: those who could go in, and have been told nothing."""
    staff, found = view.staff, []
    for unit in view.army() if staff.first_melee is not None else ():
        posting, status = view.briefing.army[unit.id], staff.statuses[unit.id]
        if unit.role != "squad" or unit.foes or unit.ammunition or status.pause == "melee":
            continue
        latest = staff.latest(unit.id)
        awaited = latest is not None and latest.given > status.given
        idle = status.done or isinstance(status.order.task, Hold)
        if idle and not awaited and posting.led and posting.superior == staff.knows.me:
            found.append(unit)
    return found


def matters(view: View) -> list[Matter]:
    if view.outcome or view.staff.knows.broken:
        return []
    lulls = [
        Matter("lull", each.unit.cell, each.unit, by_rider=not each.at_hand)
        for each in decisions.open_lulls(view)
    ]
    return [*dangers(view), *lulls, *(Matter("free", u.cell, u) for u in free_squads(view))]
