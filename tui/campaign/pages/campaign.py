"""The campaign screen of a player: the map, with parts for orders, days and hints."""

from collections.abc import Callable, Sequence

from tigertally.core.base.errors import BadInput, SaveLost
from tigertally.core.battle.view.session import BattleSession
from tigertally.core.campaign.formulas.forces import ArmyId
from tigertally.core.campaign.protocol.decrees import Decree
from tigertally.core.campaign.protocol.orders import Command, Instruction
from tigertally.core.campaign.view.forecast import Forecast
from tigertally.core.campaign.view.session import CampaignSession, Span
from tigertally.core.characters.roster import OfficerRoster

from ...common.file_prompts import offer_to_save_elsewhere
from ...maps.drawing import Overlay
from ...toolkit.sheet import Box, Line, Sheet
from ...toolkit.text import Phrase, tr, tr_data
from ..render.briefing import story_lines
from ..render.layout import Card
from . import led_battle
from .affairs import Affairs
from .days import DayRunner
from .hints import Hints
from .life import LifeControls
from .ordering import OrderWriter
from .view_page import CampaignViewPage


class CampaignPage(CampaignViewPage):
    sections: tuple[str, ...] = ("war_orders", "war_watch", "land", "map")
    # A run plays its days one by one, so that they are seen. A seat that waits for others must not.
    day_by_day = True
    replay_battle: Callable[[int], None] | None = None  # opens the one in hand, at a turn

    def __init__(self, session: CampaignSession) -> None:
        super().__init__(session.view())
        self.session = session
        self.hints = self.add(Hints(self))
        self.orders = self.add(OrderWriter(self, session, self.barred, self.keep_drafts))
        self.affairs = self.add(Affairs(self.orders))
        self.days = self.add(DayRunner(self, self.orders, self))
        self.life: LifeControls | None = None
        if self.view.life:
            self.title = Phrase("a life")
            self.life = self.add(
                LifeControls(
                    self.orders, self._roster, self._commit_with, session.view, self.barred
                )
            )
        self.ended = self.fighting = False
        self._day = self.view.day

    def opened(self) -> None:
        super().opened()
        self.refresh()
        view = self.view
        if self.life:
            if not (view.outcome or self.fighting):
                self.life.bring_news()
        elif view.day == 1 and not (self.drafted() or view.outcome or self.fighting):
            keys = tr(
                "{key[war_orders.send]} puts this away, and {key[war_watch.goals]} shows it again."
            )
            *story, goals = story_lines(view)
            self.card = Card(tr_data(view.briefing.title), story, [goals, [(keys, "faint")]])

    def uncovered(self) -> None:
        """An officer may have been obeyed at once."""
        super().uncovered()
        self.show(self.session.view(), self.since)

    def guide(self) -> list[str]:
        if not self.view.commands:
            return super().guide()
        return [
            *super().guide(),
            tr(
                "Select an army with {key[war_watch.next]}, put the cursor where it should go, and "
                "press {key[war_orders.send]} to draft the order. {key[war_orders.commit]} sends "
                "your drafts and a day passes; {key[war_orders.until_news]} lets days run until "
                "there is news."
            ),
            tr(
                "You see your other armies only as they last reported, and your orders reach them "
                "by courier. Every army eats and drinks each day, so watch Food, Supply and Water "
                "in the panel. Grain is counted in sheng, a measure of about 600 g."
            ),
            tr(
                "Mouse: click to select or to place the cursor; click it again, or right-click, "
                "to go."
            ),
        ]

    def footer_name(self) -> str:
        if self.days.running:
            return "campaign_running"
        if self.view.outcome:
            return "campaign_over"
        return "campaign_battle_waits" if self.fighting else "campaign"

    # What the parts add to the map.

    def drafted(self) -> Sequence[Command]:
        return self.orders.drafts.commands

    def decreed(self) -> Sequence[Decree]:
        return self.orders.drafts.decrees

    def preview(self) -> tuple[Forecast | None, Line]:
        return self.orders.preview() if self.view.commands else (None, ())

    def paint_panel(self, sheet: Sheet, box: Box) -> None:
        if self.life and not self.view.commands:
            self.life.paint_panel(sheet, box)
        else:
            super().paint_panel(sheet, box)

    def news_lines(self) -> list[Line]:
        own = self.life.news_lines() if self.life and not self.view.commands else []
        return [*own, *super().news_lines()]

    def show_result(self) -> None:
        if self.life:
            self.life.show_the_end()
        else:
            super().show_result()

    def overlay(self) -> Overlay:
        found = super().overlay()
        return found._replace(marks=[*self.orders.waypoint_marks(), *found.marks])

    def hint(self) -> Line:
        if self.fighting:
            return [(tr("A battle is waiting for you: press {key[war_orders.commit]}."), "bad")]
        if self.days.running:
            return ()
        return (self.life and self.life.hint()) or self.hints.line()

    def select(self, id: ArmyId) -> None:
        if id != self.selected:
            self.orders.start_afresh()
        super().select(id)

    def press(self, key: str) -> None:
        if self.days.swallows(key) or (self.life and self.life.takes(key)):
            return
        # The news is read first, and then what it has brought before him.
        if self.card and not (self.fighting or self.ended) and self.affairs.bring_petitions():
            self.card = None
        else:
            super().press(key)

    def click(self, x: int, y: int, button: int) -> None:
        self.days.stop()
        before = self.cursor, self.selected
        super().click(x, y, button)
        again = (self.cursor, self.selected) == before
        on_map = self.window and self.window.box.holds(x, y)
        if on_map and self.view.commands and (button == 3 or again) and self.orders.for_cursor():
            self.orders.do_send()

    # The session.

    def barred(self) -> str | None:
        """Why no order at all can be written now."""
        if self.fighting:
            return tr("The battle must be fought first.")
        return tr("The campaign is over.") if self.view.outcome else None

    def refresh(self) -> None:
        """Takes in whatever is new: a day, a battle, the end, a rewind or other rules."""
        view, battle, since = self.session.view(), self.session.battle(), self.days.committed_on
        self.show(view, since if since is not None and since <= view.day else None)
        self.orders.load_drafts()
        if new_day := view.day != self._day:
            self._day = view.day
            self.orders.start_afresh()
            self.select(self.selected)
            self.show_news()
            if any(note.news for note in self.notes()):
                self.zoom_to_contact()
        ended, fighting = self.ended, self.fighting
        self.ended, self.fighting = view.outcome is not None, battle is not None
        if self.ended and not ended:
            self.card = None
            self.show_result()
        elif battle and not fighting:
            self.take_the_field(battle)
        elif self.life and new_day and not (battle or self.ended):
            self.life.bring_news()
        if not (battle or self.ended or self.card) and self.stage.pages[-1] is self:
            self.affairs.bring_petitions()

    def keep_drafts(self) -> None:
        self.orders.forget_preview()
        try:
            self.session.keep_drafts(self.orders.drafts.instructions)
        except BadInput as error:
            self.say(tr("The draft is not saved: {problem}", problem=error), "bad")

    def send(self, instructions: Sequence[Instruction], span: Span) -> bool:
        """False if they could not be sent."""
        try:
            self.session.commit(instructions, span)
        except SaveLost as lost:
            offer_to_save_elsewhere(self.stage, lost, self.say, self.keep_drafts)
            return False
        except BadInput as error:
            self.say(tr("Not sent, and nothing is lost: {problem}", problem=error), "bad")
            return False
        self.refresh()
        return True

    def _commit_with(self, more: Sequence[Instruction]) -> None:
        self.days.committed_on = self.view.day
        self.send([*self.orders.drafts.instructions, *more], "day")

    def resume_battle(self) -> bool:
        """False if none is waiting."""
        if battle := self.session.battle():
            self.take_the_field(battle)
        return battle is not None

    def take_the_field(self, session: BattleSession) -> None:
        def lead() -> None:
            self.stage.open(led_battle.battle_page(session, self.leave_battle, self.replay_battle))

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
        self.fighting = False  # the same day may have another
        self.refresh()

    def _roster(self) -> OfficerRoster:
        def draft(command: Command) -> None:
            if why := self.orders.give(command):
                raise BadInput(why)

        return self.session.roster(draft)

    def do_officers(self) -> None:
        # Many campaigns never open these pages, and they take time to load.
        from ...characters.officer_page import OfficerPage

        roster = self._roster()
        known = [each.id for each in roster.entries()]
        if not known:
            self.say(tr("There is no word of your officers yet."), "")
            return
        commander = self.own.force.commander
        pass_day = self.days.pass_day if self.day_by_day else None
        self.stage.open(OfficerPage(roster, commander if commander in known else None, pass_day))

    def do_leave(self) -> None:
        self.do_close()
