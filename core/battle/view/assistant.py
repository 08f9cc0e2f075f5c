"""The assistant's reminders, for difficulties that have one."""

from typing import Literal, NamedTuple, get_args

from ...base.grid import FRONT, distance
from ..formulas.condition import side_towards
from ..protocol.orders import Hold
from ..protocol.sightings import Sighting
from .view import View

Worry = Literal["flanked", "wavering", "rally", "column", "empty", "spent", "idle"]


class Reminder(NamedTuple):
    worry: Worry
    unit: Sighting


def reminders(view: View) -> list[Reminder]:
    """The most pressing first."""
    if not view.briefing.difficulty.assistant:
        return []
    found = [Reminder(worry, unit) for unit in view.army() if (worry := _worry(view, unit))]
    return sorted(found, key=lambda reminder: get_args(Worry).index(reminder.worry))


def _worry(view: View, unit: Sighting) -> Worry | None:
    rules, status = view.rules, view.staff.statuses[unit.id]
    if unit.role == "stragglers":
        return "rally"
    if unit.role != "squad" or unit.formation is None:
        return None
    if unit.foes:
        return "wavering" if unit.morale < rules.morale.steady else None
    near = [
        enemy
        for enemy in view.enemies()
        if enemy.role == "squad" and not enemy.foes
        if distance(unit.cell, enemy.cell) <= rules.doctrine.alarm
    ]
    formation = rules.formations[unit.formation]
    if not formation.all_round and any(side_towards(rules, unit, e.cell) != FRONT for e in near):
        return "flanked"
    if near and formation.attack[FRONT] < 0 and not formation.all_round:
        return "column"
    if unit.breath < rules.breath.spent:
        return "spent"
    if unit.kit and unit.kit.missile and not unit.ammunition and status.done:
        return "empty"
    idle = status.done or isinstance(status.order.task, Hold)
    return "idle" if idle and not near and view.briefing.army[unit.id].led else None
