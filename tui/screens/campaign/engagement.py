"""A campaign's battle, led in person."""

from collections.abc import Callable

from tigertally.core.lives.health import laid_up
from tigertally.core.seat.campaign.view import View
from tigertally.core.seat.chair import Chair
from tigertally.core.seat.view import View as FieldView
from tigertally.core.seat.wire import Span

from ...render import primer
from ...render.sheet import Line
from ...widgets.keys import Action
from ..battle import Battle
from ..page import Page
from .forms import Listed, entry

_AT_HAND = 3  # cells
_SERGEANTS = "The computer leads your side, by the same rules, and you are told how it went."


class Engagement(Battle):
    def __init__(self, chair: Chair, leave: Callable[[], None]) -> None:
        super().__init__(chair)
        self.leave = leave

    def guide(self) -> list[str]:
        return ["{leave} hands the rest of the battle to your officers.", *super().guide()]

    def footer_actions(self) -> list[Action]:
        actions = [each for each in super().footer_actions() if each.name != "leave"]
        if self.view.outcome:
            return [a._replace(footer="campaign") if a.name == "commit" else a for a in actions]
        return [*actions[:4], Action("leave", ("Q",), "hand over", ""), *actions[4:]]

    def after_the_end(self) -> Line:
        text = "{list.close} to look over the field, and then {commit} for the campaign."
        return [(self.worded(text), "faint")]

    def _finish(self) -> None:
        self.do_close()
        self.leave()

    def commit(self, span: Span) -> None:
        if self.view.outcome:
            self._finish()
        else:
            super().commit(span)

    def do_leave(self) -> None:
        if self.view.outcome:
            self._finish()
            return
        waits: list[Line] = [
            [(self.worded("The battle waits. {war_orders.commit} goes back."), "")]
        ]
        self.stage.open(Listed("Leave the field?", [
            entry("m", "Look at the campaign's map", waits, self.do_close),
            entry("c", "Hand the rest to your officers", [[(_SERGEANTS, "")]], self._finish),
        ]))  # fmt: skip


def _numbers(war: View, field: FieldView) -> str:
    force = war.staff.statuses[war.staff.me].force
    seen = sum(foe.men for foe in war.tent().foes_near(force.cell, _AT_HAND))
    theirs = (
        f"; about {seen} of theirs were seen within a few km" if seen else "; theirs are uncounted"
    )
    come = sum(unit.men for unit in field.army() if unit.role == "squad")
    few = f", but the road admits only {come}" * (come < force.fit and not field.round)
    him = war.staff.statuses[war.staff.me].commander
    absent = (
        f" {him.name} is laid up, and a deputy leads." if him and laid_up(war.rules, him) else ""
    )
    return f"Your army has {force.fit} men{few}{theirs}.{absent}"


def offer(
    chair: Chair, lead: Callable[[], None], leave: Callable[[], None], war: View | None = None
) -> Page:
    view = chair.view()
    goals: list[Line] = [[(_numbers(war, view), "strong")]] if war else []
    goals.append([(" ".join(primer.goals(view)), "")])
    return Listed(f"Battle! {view.briefing.title}", [
        entry("l", "Lead it in person", goals, lead),
        entry("c", "Leave it to your officers", [[(_SERGEANTS, "")]], leave),
    ])  # fmt: skip
