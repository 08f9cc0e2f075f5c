"""Lessons that teach by doing. Which is due follows from the view, so it survives a save."""

from collections.abc import Callable, Mapping
from typing import Any

from tigertally.core.base.messages import paragraph_key
from tigertally.core.battle.protocol.events import Lull, Showdown, Sighted
from tigertally.core.battle.protocol.orders import Order, Play
from tigertally.core.battle.view.view import View

from ...toolkit.look import ui_data
from ...toolkit.sheet import Line
from ...toolkit.text import Phrase, tr, tr_data
from ..render.panel import Drafted

TUTORIAL, TUTORIAL_LEVEL = "tutorial", "mortal"  # its lessons are about couriers and fog


def course_for(view: View) -> Mapping[str, Any]:
    title = view.briefing.title
    course = ui_data("lessons").get(title, {}) if isinstance(title, str) else {}
    return course if course.get("side") == view.side and view.staff.chief else {}


class Tutorial:
    def __init__(self, view: View) -> None:
        course = course_for(view)
        self._steps: list[dict[str, Any]] = course.get("steps", [])
        self._farewell: str = course.get("farewell", "")
        self.pressed: set[str] = set()

    @property
    def farewell(self) -> str:
        return tr_data(self._farewell)

    def lesson(self, view: View, drafted: Drafted) -> Line:
        for number, step in enumerate(() if view.outcome else self._steps, 1):
            if not any(self._holds(fact, view, drafted) for fact in step["until"]):
                title, last = tr_data(step["title"]), len(self._steps)
                heading = tr("{n}/{last} {title}.", n=number, last=last, title=title)
                return [(f"{heading} ", "title"), (Phrase(paragraph_key(step["text"]))(), "")]
        return ()

    def _holds(self, fact: str, view: View, drafted: Drafted) -> bool:
        """A fact is a word, and perhaps a unit's label or an action's name."""
        (word, _, of), staff = fact.partition(" "), view.staff
        id = next((each.id for each in view.briefing.army.values() if each.label == of), None)
        sent = [entry for entry in staff.ledger if entry.to == id]
        orders: list[Order] = [entry.order for entry in sent] + (drafted.get(id, []) if id else [])
        # One that he has lost cannot be waited for.
        lost = id in staff.fates
        facts: dict[str, Callable[[], object]] = {
            "pressed": lambda: of in self.pressed,
            "drafted": lambda: orders,
            "ordered": lambda: sent,
            "delivered": lambda: any(entry.progress == "delivered" for entry in sent),
            "moved": lambda: id and sent and view.unit(id).moving,
            "attacking": lambda: any(getattr(order.task, "enemy", None) for order in orders),
            "sighted": lambda: any(isinstance(note.event, Sighted) for note in staff.log),
            "in-sight": lambda: any(
                each.role == "squad" and each.id in staff.in_sight for each in view.enemies()
            ),
            "melee": lambda: staff.first_melee is not None,
            "lull": lambda: any(isinstance(note.event, Lull) for note in staff.log),
            "named": lambda: any(type(order.task) is Play for order in orders),
            "showdown": lambda: any(isinstance(note.event, Showdown) for note in staff.log),
        }
        return lost or bool(facts[word]())
