"""The campaign screen: sending the orders, letting days pass, and taking the field."""

from collections.abc import Sequence
from functools import partial

from tigertally.core.base.errors import BadInput, SaveLost
from tigertally.core.battle.view import session as field
from tigertally.core.campaign.protocol.orders import Command, Concede, Instruction
from tigertally.core.campaign.view.session import CampaignSession, Span

from ...common.file_prompts import offer_to_save_elsewhere
from ...toolkit.dialogues import confirm
from ...toolkit.keys import KeyAction
from ...toolkit.page import Page
from ...toolkit.sheet import Line
from ..render import briefing as war_primer
from . import led_battle
from .cursor_orders import OrderOptions
from .drafts import CampaignDrafts
from .hints import next_hint
from .ordering import CampaignOrderingPage

_DAY_SECONDS = 0.12
_WORTH_A_STOP = "ripe", "slipped", "despair", "at hand", "due", "remnant"
_FOOTER = (
    "next", "send", "commit", "until_news", "order", "briefing", "muster", "delegate", "layer",
)  # fmt: skip
_GUIDE = (
    "Select an army with {next}, put the cursor where it should go, and press {send} to draft the "
    "order. {commit} sends your drafts and a day passes; {until_news} lets days run until there "
    "is news.",
    "You see your other armies only as they last reported, and your orders reach them by courier. "
    "Every army eats and drinks each day, so watch Food, Supply and Water in the panel. "
    "Grain is counted in sheng, a measure of about 600 g.",
    "Mouse: click to select or to place the cursor; click it again, or right-click, to go.",
)


class CampaignPage(CampaignOrderingPage):
    sections: tuple[str, ...] = ("war_orders", "war_watch", "land", "map")
    # `.` plays its days one by one, so that they are seen. A seat that waits for others must not.
    day_by_day = True

    def __init__(self, session: CampaignSession) -> None:
        super().__init__(session)
        self.hinting, self.tried = True, set[str]()
        self._hinted: dict[str, int] = {}
        self._began: int | None = None  # the day of the last commit
        self._running = 0  # days that `.` may yet play
        self._runs = 0
        self._day = self.view.day
        self._ended = self._fighting = self._waits_gladly = False

    def opened(self) -> None:
        view = self.view
        self.refresh()
        if view.day == 1 and not (self.drafts.commands or view.outcome or self._fighting):
            last: Line = [
                (self.worded("{send} puts this away, and {goals} shows it again."), "faint")
            ]
            self.card = view.briefing.title, [*war_primer.story_lines(view), last]

    def guide(self) -> list[str]:
        return list(_GUIDE)

    def footer_actions(self) -> list[KeyAction]:
        actions = {action.name: action for action in self.actions() if action.footer}
        if self._running:
            stop = next(each for each in self.actions() if each.name == "cancel")
            key = "escape" if "escape" in stop.keys else stop.keys[0]
            return [KeyAction("stop", (key,), "stop the days", ""), actions["help"]]
        if self.view.outcome:
            result = actions["commit"]._replace(footer="result")
            leave = KeyAction("leave", ("Q",), "menu", "")
            return [actions["next"], result, actions["why"], leave, actions["help"]]
        if self._fighting:
            actions["commit"] = actions["commit"]._replace(footer="battle")
        return [actions.pop(name) for name in _FOOTER] + list(actions.values())

    def hint(self) -> Line:
        if self._fighting:
            return [(self.worded("A battle is waiting for you: press {commit}."), "bad")]
        if not self.hinting or self._running:
            return ()
        drafts, items = self.drafts.commands, self.items()
        text = next_hint(self.view, self.own, self.cursor, drafts, items, self.tried, self._hinted)
        hides = self.worded(" ({hints}: no hints)")
        return [(f"Try: {self.worded(text)}", "war-hint"), (hides, "faint")] if text else ()

    def barred(self) -> str | None:
        return "the battle must be fought first" if self._fighting else super().barred()

    def press(self, key: str) -> None:
        """Cancelling stops the days that are running, and any other key skips to their end."""
        if self._running and self.is_key_for(key, "cancel"):
            self.do_stop()
            return
        if self._running and not self.is_key_for(key, "quit"):
            while self._running:
                self._run_a_day()
            if self.is_key_for(key, "commit", "send") or self._fighting or self._ended:
                return
        super().press(key)

    def click(self, x: int, y: int, button: int) -> None:
        if self._running:
            self.do_stop()
        super().click(x, y, button)

    def act(self, name: str) -> None:
        self.tried.add(name)
        self._running = 0
        super().act(name)

    # Days.

    def refresh(self) -> None:
        """Takes in whatever is new: a day, a battle, the end, a rewind or other rules."""
        view, battle = self.session.view(), self.session.battle()
        began = self._began if self._began is not None and self._began <= view.day else None
        self.show(view, began)
        self.drafts = CampaignDrafts(view, self.session.drafts())
        self.forget_preview()
        if view.day != self._day:
            self._day, self.manner = view.day, OrderOptions()
            self.select(self.selected)
            self.post_the_news()
            if any(note.news for note in self.notes()):
                self.close_in()
        ended, fighting = self._ended, self._fighting
        self._ended, self._fighting = view.outcome is not None, battle is not None
        if self._ended and not ended:
            self.card = None
            self.show_result()
        elif battle and not fighting:
            self.take_the_field(battle)

    def send(self, instructions: Sequence[Instruction], span: Span) -> bool:
        """False if they could not be sent."""
        try:
            self.session.commit(instructions, span)
        except SaveLost as lost:
            offer_to_save_elsewhere(self.stage, lost, self.say, self.keep_drafts)
            return False
        except BadInput as error:
            self.say(f"not sent, and nothing is lost: {error}", "bad")
            return False
        self.refresh()
        return True

    def commit(self, span: Span) -> None:
        if self.view.outcome:
            self.show_result()
        elif battle := self.session.battle():
            self.take_the_field(battle)
        elif span == "news" and self.day_by_day:
            if self._all_idle() and not self._waits_gladly:
                question = "No army has orders. Let the days run?"
                self.stage.open(confirm(question, "Yes, and do not ask again", self._wait_idly))
                return
            self._began, self._running = self.view.day, self.view.rules.campaign.calendar.quiet_days
            self._runs += 1
            self._run(self._runs)
        else:
            self._began = self.view.day
            self.send(self.drafts.instructions, span)

    def _all_idle(self) -> bool:
        """With nothing to bring news, a run could use up a short campaign at one key."""
        armies = self.view.armies()
        busy = self.drafts.commands or self.view.staff.sent or any(each.orders for each in armies)
        return not busy and all(each.force.squads for each in armies)

    def _wait_idly(self) -> None:
        self._waits_gladly = True
        self.commit("news")

    def _turn_to_the_news(self) -> None:
        """It may have come from an army that is off the screen."""
        told = [note.event.who.id for note in self.notes() if note.news]
        own = [id for id in told if id in self.view.staff.statuses]
        if own and self.selected not in own:
            self.select(own[-1])
            self.say(f"{self.own.force.name} has news, and is now selected.", "draft")
            self.close_in()

    def _chances(self) -> set[tuple[str, int, str]]:
        """No event tells of them, but they are worth stopping for."""
        return {(i.matter, i.army, i.other) for i in self.items() if i.matter in _WORTH_A_STOP}

    def _has_news(self, chances_before: set[tuple[str, int, str]]) -> bool:
        return self.view.staff.last_news >= self.since or bool(self._chances() - chances_before)

    def _run_a_day(self) -> None:
        chances = self._chances()
        sent = self.send(self.drafts.instructions, "day")
        news = self._has_news(chances)
        stop = not sent or news or self._ended or self._fighting
        self._running = 0 if stop else self._running - 1
        if sent and news and not (self._ended or self._fighting):
            self._turn_to_the_news()

    def _run(self, run: int) -> None:
        if self._running and run == self._runs:
            self._run_a_day()
            if self._running:
                self.stage.after(_DAY_SECONDS * self.stage.settings.pace, partial(self._run, run))

    def do_stop(self) -> None:
        self._running = 0

    def do_commit(self) -> None:
        self.commit("day")

    def do_until_news(self) -> None:
        self.commit("news")

    # Battles.

    def battle_page(self, session: field.BattleSession) -> Page:
        return led_battle.CampaignBattlePage(session, self.leave_battle)

    def take_the_field(self, session: field.BattleSession) -> None:
        def lead() -> None:
            self.stage.open(self.battle_page(session))

        if session.view().round:
            lead()
        else:
            self.stage.open(led_battle.offer(session, lead, self.leave_battle, self.view))

    def leave_battle(self) -> None:
        try:
            self.session.leave_battle()
        except SaveLost as lost:
            offer_to_save_elsewhere(self.stage, lost, self.say, self.keep_drafts)
            return
        self._fighting = False  # the same day may have another
        self.refresh()

    # The rest.

    def do_officers(self) -> None:
        # Many campaigns never open these pages, and they take time to load.
        from ...characters.officer_page import OfficerPage

        def draft(command: Command) -> None:
            if why := self.give(command):
                raise BadInput(why)

        roster = self.session.roster(draft)
        known = [each.id for each in roster.entries()]
        if not known:
            self.say("there is no word of your officers yet.", "")
            return
        commander = self.own.force.commander
        pass_day = self._pass_day if self.day_by_day else None
        self.stage.open(OfficerPage(roster, commander if commander in known else None, pass_day))

    def _pass_day(self) -> bool:
        """From an officer's pages. True if the war has news."""
        chances = self._chances()
        self.commit("day")
        return self._has_news(chances) or self._fighting or self._ended

    def uncovered(self) -> None:
        """An officer may have been obeyed at once."""
        self.show(self.session.view(), self.since)

    def do_hints(self) -> None:
        self.hinting = not self.hinting
        off = self.worded("hints are off. {hints} brings them back.")
        self.say("hints are on." if self.hinting else off, "")

    def do_concede(self) -> None:
        def concede() -> None:
            self._began = self.view.day
            self.send([Concede()], "day")

        if why := self.barred() or self.view.refusal(Concede()):
            self.say(f"{why}.")
        else:
            self.stage.open(confirm("Concede the campaign?", "Yes, give up", concede))

    def do_leave(self) -> None:
        self.do_close()
