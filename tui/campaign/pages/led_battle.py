"""A campaign's battle, led in person."""

from collections.abc import Callable

from tigertally.core.battle.view.session import BattleSession
from tigertally.core.battle.view.view import View as FieldView
from tigertally.core.campaign.view.view import CampaignView
from tigertally.core.characters.health import laid_up
from tigertally.core.seat.wire import Span

from ...battle.pages.battle import BattlePage
from ...battle.render import briefing
from ...toolkit.keys import KeyAction
from ...toolkit.page import Page
from ...toolkit.sheet import Line
from .order_forms import ActionList, entry

_AT_HAND = 3  # cells
_SERGEANTS = "The computer leads your side, by the same rules, and you are told how it went."


class CampaignBattlePage(BattlePage):
    def __init__(self, session: BattleSession, leave: Callable[[], None]) -> None:
        super().__init__(session)
        self.leave = leave

    def guide(self) -> list[str]:
        return ["{leave} hands the rest of the battle to your officers.", *super().guide()]

    def footer_actions(self) -> list[KeyAction]:
        actions = [each for each in super().footer_actions() if each.name != "leave"]
        if self.view.outcome:
            return [a._replace(footer="campaign") if a.name == "commit" else a for a in actions]
        return [*actions[:4], KeyAction("leave", ("Q",), "hand over", ""), *actions[4:]]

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
        self.stage.open(ActionList("Leave the field?", [
            entry("m", "Look at the campaign's map", waits, self.do_close),
            entry("c", "Hand the rest to your officers", [[(_SERGEANTS, "")]], self._finish),
        ]))  # fmt: skip


def _numbers(war: CampaignView, field: FieldView) -> str:
    force = war.staff.statuses[war.staff.me].force
    seen = sum(foe.men for foe in war.decision_context().foes_near(force.cell, _AT_HAND))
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
    session: BattleSession,
    lead: Callable[[], None],
    leave: Callable[[], None],
    war: CampaignView | None = None,
) -> Page:
    view = session.view()
    goals: list[Line] = [[(_numbers(war, view), "strong")]] if war else []
    goals.append([(" ".join(briefing.goals(view)), "")])
    return ActionList(f"Battle! {view.briefing.title}", [
        entry("l", "Lead it in person", goals, lead),
        entry("c", "Leave it to your officers", [[(_SERGEANTS, "")]], leave),
    ])  # fmt: skip
