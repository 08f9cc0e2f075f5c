"""The part that commits the orders, and lets a campaign's days run until there is news."""

from collections.abc import Sequence
from functools import partial
from typing import Protocol

from tigertally.core.campaign.formulas.forces import ArmyId
from tigertally.core.campaign.protocol.orders import Concede, Instruction
from tigertally.core.campaign.view.agenda import Matter
from tigertally.core.campaign.view.aims import aims, life_of
from tigertally.core.campaign.view.session import Span

from ...toolkit.dialogues import confirm
from ...toolkit.page import Part
from ...toolkit.text import tr
from .drafts import refusal_of
from .ordering import OrderWriter
from .view_page import CampaignViewPage

_DAY_SECONDS = 0.12
_IN_THE_RANKS = 4  # times as many days, and as fast, for a man with no army to watch
_WORTH_A_STOP: tuple[Matter, ...] = "ripe", "slipped", "despair", "at_hand", "due", "remnant"
_Matters = set[tuple[Matter, ArmyId, str]]


class Committer(Protocol):
    """Where the orders go."""

    day_by_day: bool
    ended: bool
    fighting: bool

    def barred(self) -> str | None: ...

    def send(self, instructions: Sequence[Instruction], span: Span) -> bool: ...

    def resume_battle(self) -> bool: ...


class DayRunner(Part):
    def __init__(self, page: CampaignViewPage, orders: OrderWriter, committer: Committer) -> None:
        self.page, self._orders, self._committer = page, orders, committer
        self.committed_on: int | None = None
        self.running = 0  # days that may yet be played
        self._runs = 0  # so that the timer of an earlier run does nothing
        self._may_idle = False

    def stop(self) -> None:
        self.running = 0

    def _interrupted(self) -> bool:
        return self._committer.fighting or self._committer.ended

    def swallows(self, key: str) -> bool:
        """Any key but cancel and quit skips to the end of the run. True if it must do no more."""
        page = self.page
        if not self.running or page.is_key_for(key, "cancel", "quit"):
            return False
        while self.running:
            self._run_a_day()
        asked = page.stage.pages[-1] is not page
        return asked or page.is_key_for(key, "commit", "send") or self._interrupted()

    def intercept(self, action: str) -> bool:
        """Any action stops the run, and cancelling does nothing else."""
        was_running, self.running = bool(self.running), 0
        return was_running and action == "cancel"

    def commit(self, span: Span) -> None:
        page = self.page
        if page.view.outcome:
            page.show_result()
        elif self._committer.resume_battle():
            return
        elif span == "day" or not self._committer.day_by_day:
            self.committed_on = page.view.day
            self._committer.send(self._orders.drafts.instructions, span)
        elif self._all_idle() and not self._may_idle:
            question = tr("No army has orders. Let the days run?")
            page.stage.open(confirm(question, tr("Yes, and do not ask again"), self._run_idle))
        else:
            self.committed_on = page.view.day
            self.running = page.view.rules.campaign.calendar.quiet_days * self._haste()
            self._runs += 1
            self._run(self._runs)

    def _haste(self) -> int:
        return 1 if self.page.view.commands else _IN_THE_RANKS

    def pass_day(self) -> bool:
        """True if the campaign has news."""
        before = self._matters()
        self.commit("day")
        return self._has_news(before) or self._interrupted()

    def _all_idle(self) -> bool:
        """With nothing to bring news, a run could use up a short campaign at one key."""
        view = self.page.view
        armies = view.armies()
        busy = (
            self.page.drafted()
            or self.page.decreed()
            or view.staff.issued
            or view.staff.sent
            or any(each.orders for each in armies)
        )
        return view.commands and not busy and all(each.force.squads for each in armies)

    def _run_idle(self) -> None:
        self._may_idle = True
        self.commit("news")

    def _select_the_news(self) -> None:
        """It may have come from an army that is off the screen."""
        page = self.page
        told = [note.event.who.id for note in page.notes() if note.news]
        own = [id for id in told if id in page.view.staff.statuses]
        if own and page.selected not in own and not page.card:
            page.select(own[-1])
            page.say(tr("{name} has news, and is now selected.", name=page.own.force.name), "draft")
            page.zoom_to_contact()

    def _matters(self) -> _Matters:
        """No event tells of them, but they are worth stopping for."""
        view, items = self.page.view, self.page.items()
        found = {(i.matter, i.army, i.other) for i in items if i.matter in _WORTH_A_STOP}
        for aim in aims(view) if view.life else ():
            tried = aim.episode in life_of(view).career.played
            if (tried or view.rules.careers.episodes[aim.episode].duty) and not aim.lacks:
                found.add(("ripe", 0, aim.episode))
        return found

    def _has_news(self, before: _Matters) -> bool:
        return self.page.view.staff.last_news >= self.page.since or bool(self._matters() - before)

    def _run_a_day(self) -> None:
        before = self._matters()
        sent = self._committer.send(self._orders.drafts.instructions, "day")
        news, interrupted = self._has_news(before), self._interrupted()
        self.running = 0 if not sent or news or interrupted else self.running - 1
        if sent and news and not interrupted:
            self._select_the_news()

    def _run(self, run: int) -> None:
        if self.running and run == self._runs:
            self._run_a_day()
            if self.running:
                stage = self.page.stage
                seconds = _DAY_SECONDS * stage.settings.pace / self._haste()
                stage.after(seconds, partial(self._run, run))

    def do_commit(self) -> None:
        self.commit("day")

    def do_until_news(self) -> None:
        self.commit("news")

    def do_concede(self) -> None:
        page = self.page

        def concede() -> None:
            self.committed_on = page.view.day
            self._committer.send([Concede()], "day")

        if why := self._committer.barred() or refusal_of(page.view, Concede()):
            page.say(why)
        elif page.view.life:
            page.stage.open(confirm(tr("End this life?"), tr("Yes, he retires"), concede))
        else:
            page.stage.open(confirm(tr("Concede the campaign?"), tr("Yes, give up"), concede))
