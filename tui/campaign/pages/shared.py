"""The campaign screen at a shared table: commits are sealed, and commanders write to each other."""

from collections.abc import Callable, Sequence
from functools import partial

from tigertally.core.base.errors import BadInput
from tigertally.core.battle.view import session as field
from tigertally.core.campaign.protocol.events import Message
from tigertally.core.campaign.protocol.orders import Instruction, Tell
from tigertally.core.campaign.view.agenda import AgendaItem
from tigertally.core.campaign.view.forecast import Forecast
from tigertally.core.campaign.view.remote import RemoteCampaignSession
from tigertally.core.campaign.view.session import Span
from tigertally.core.seat import wire
from tigertally.core.seat.connection import TableConnection

from ...battle.pages.shared import SharedBattlePage
from ...common.table_status import TableStatus
from ...toolkit.dialogues import Chooser, Prompt, Reader, Row
from ...toolkit.keys import KeyAction, actions_in
from ...toolkit.page import Page
from ...toolkit.sheet import Line
from ...toolkit.words import upper
from ..render import events as war_news
from . import led_battle
from .campaign import CampaignPage
from .table_header import seat_header


class SharedCampaignBattlePage(SharedBattlePage):
    def __init__(self, place: TableConnection, leave: Callable[[], None]) -> None:
        super().__init__(place)
        self._leave = leave
        self.sections = ("battle", "sitting", "watching", "map")

    def guide(self) -> list[str]:
        return ["{leave} hands the rest of the battle to your officers.", *super().guide()]

    def actions(self) -> list[KeyAction]:
        leave = next(each for each in actions_in(self.sections) if each.name == "leave")
        leave = leave._replace(footer="hand over", help="Hand over, or look at the campaign's map")
        return [*super().actions()[:-1], leave, super().actions()[-1]]

    def footer_actions(self) -> list[KeyAction]:
        actions = super().footer_actions()
        if self.view.outcome:
            return [a._replace(footer="campaign") if a.name == "commit" else a for a in actions]
        places = {"leave": 3.5, "help": len(actions)}
        return sorted(actions, key=lambda a: places.get(a.name, actions.index(a)))

    def after_the_end(self) -> Line:
        text = "{list.close} to look over the field, and then {commit} for the campaign."
        return [(self.worded(text), "faint")]

    def commit(self, span: wire.Span) -> None:
        self._leave() if self.view.outcome else super().commit(span)

    def do_leave(self) -> None:
        if self.view.outcome or self.place.company.sealed:
            self.do_close()
            return
        rows = [
            Row([("m  Look at the campaign's map; the battle waits", "")], self.do_close, "m"),
            Row([("c  Hand the rest to your officers", "")], self._leave, "c"),
        ]
        self.stage.open(Chooser("Leave the field?", rows, lambda chosen: chosen()))


class SharedCampaignPage(CampaignPage):
    session: RemoteCampaignSession
    day_by_day = False

    def __init__(self, place: TableConnection) -> None:
        super().__init__(RemoteCampaignSession(place))
        self.place, self.sitting = place, TableStatus(place, self._see, self._announce)
        self.sections = ("war_orders", "war_seated", "war_watch", "land", "map")
        self._messages: list[Tell] = []
        self._field: SharedCampaignBattlePage | None = None
        self._offer: Page | None = None

    def opened(self) -> None:
        self.message = ()
        self._ended = self._fighting = False
        self.sitting.begin(self.stage)
        super().opened()

    def guide(self) -> list[str]:
        return [
            "{commit} seals your orders, and the day is played when everyone has. Until then "
            "{cancel} takes them back. The others learn only that you are ready.",
            *super().guide(),
        ]

    def actions(self) -> list[KeyAction]:
        unwanted = ["tell", "mail"] * (not self.session.aside.colleagues)
        unwanted += ["concede"] * (not self.view.staff.chief or self.session.aside.unposted)
        unwanted += ["leave"] * (not self.place.shared_screen)
        curtain = "Draw the curtain without committing"
        return [
            each._replace(help=curtain) if each.name == "leave" else each
            for each in super().actions()
            if each.name not in unwanted
        ]

    def footer_actions(self) -> list[KeyAction]:
        named = {action.name: action for action in self.actions()}
        if self.view.outcome:
            first = [
                named["commit"]._replace(footer="result"),
                named["quit"]._replace(footer="quit"),
            ]
        elif self._waits():
            first = [named["cancel"]._replace(footer="take back")] * bool(self.place.company.sealed)
            if self.session.aside.unposted and not (first or self.session.aside.waits):
                first = [named["commit"], named["until_news"]]
            first += [named["people"]._replace(footer="who is ready")]
        else:
            actions = super().footer_actions()
            return sorted(actions, key=lambda a: actions.index(a) if a.name != "tell" else 3.5)
        return [*first, named["next"], named["why"], named["help"]]

    # What it shows.

    def header(self) -> Line:
        dot, over = self.stage.look.glyph["dot"], self.view.outcome is not None
        return seat_header(self.sitting, super().header(), dot, over)

    def _waits(self) -> Line:
        if self.session.aside.out:
            return [(f"Your army is no more. {self.sitting.left_out()}", "bad")]
        if self.session.aside.unposted and not (
            self.session.aside.waits or self.place.company.sealed
        ):
            return [("You have no army yet, and see what your commander does.", "good")]
        if self.session.aside.waits:
            return [("The day has stopped for a battle. It goes on when that is over.", "good")]
        return self.sitting.waiting_line(self.key_for("cancel"))

    def preview(self) -> tuple[Forecast | None, Line]:
        return (None, waits) if (waits := self._waits()) else super().preview()

    def items(self) -> list[AgendaItem]:
        return [] if self.session.aside.unposted else super().items()

    def hint(self) -> Line:
        return () if self._waits() else super().hint()

    def barred(self) -> str | None:
        if self.session.aside.unposted:
            return "you have no army to command"
        if self.session.aside.out or self.session.aside.waits:
            return "no orders can be given now"
        return "your orders are sealed" if self.place.company.sealed else super().barred()

    def _announce(self, text: str, ink: str) -> None:
        (self._field or self).say(text, ink)

    def _see(self) -> None:
        battle, unposted = self.session.aside.battle, self.session.aside.unposted
        self.session.look()
        if self.session.aside.battle != battle:
            for page in filter(None, (self._offer, self._field)):
                self.stage.close(page)
            self._offer = self._field = None
            self._fighting = False
        elif self._field and not self.place.shared_screen:
            self._field.sitting.catch_up()
        if self.session.view().day != self.view.day:
            self.message = ()
        self.refresh()
        if unposted and not (self.session.aside.unposted or self.barred()):
            self.say("you have been given an army, and the table now waits for you.", "good")

    def refresh(self) -> None:
        super().refresh()
        self._messages = [each for each in self.session.drafts() if isinstance(each, Tell)]

    # Committing.

    def act(self, name: str) -> None:
        if self.place.company.sealed and name == "cancel":
            self.sitting.ask(wire.TakeBack())
            self.say("taken back. Change what you like, and commit again.", "draft")
        elif name == "cancel" and self._messages and not self.drafts.commands:
            self._messages.pop()
            self.keep_drafts()
            self.say("the message is cancelled.", "")
        elif not (self.place.company.sealed and name in ("commit", "until_news")):
            super().act(name)

    def keep_drafts(self) -> None:
        self.forget_preview()
        try:
            self.session.keep_drafts([*self.drafts.commands, *self._messages])
        except BadInput as error:
            self.say(f"the draft is not kept: {error}.", "bad")

    def _seal(self, commit: Callable[[], None]) -> bool:
        try:
            commit()
        except BadInput as error:
            self.sitting.catch_up()
            self._announce(f"not committed: {error}.", "bad")
            return False
        self.sitting.committed()
        return True

    def send(self, instructions: Sequence[Instruction], span: Span) -> bool:
        return self._seal(partial(self.session.commit, [*instructions, *self._messages], span))

    def do_people(self) -> None:
        self.sitting.show_people()

    # Battles.

    def take_the_field(self, session: field.BattleSession) -> None:
        def lead() -> None:
            self._field = self._field or SharedCampaignBattlePage(
                self.session.field, self.leave_battle
            )
            self.stage.open(self._field)

        if self._field or session.view().round:
            lead()
        elif not self.place.company.sealed:
            self._offer = led_battle.offer(session, lead, self.leave_battle, self.view)
            self.stage.open(self._offer)

    def leave_battle(self) -> None:
        self._seal(self.session.leave_battle)

    # Messages.

    def do_tell(self) -> None:
        others = self.session.aside.colleagues
        if why := self.barred():
            self.say(f"{why}.")
        elif len(others) == 1:
            self._write_to(next(iter(others)))
        else:
            rows = [Row([(title, "")], id) for id, title in others.items()]
            self.stage.open(Chooser("Write to", rows, self._write_to))

    def _write_to(self, id: int) -> None:
        title = f"Message to {self.session.aside.colleagues[id]}"
        hint = "A courier takes it, who may be days on the road, or be caught."
        self.stage.open(Prompt(title, "", partial(self._tell, id), hint))

    def _tell(self, id: int, text: str) -> str | None:
        if text and (why := self.barred() or self.view.refusal(Tell(id, text))):
            return upper(f"{why}.")
        if text:
            self._messages.append(Tell(id, text))
            self.say(self.worded("the message is drafted. {commit} sends it."), "draft")
            self.keep_drafts()
        return None

    def do_mail(self) -> None:
        notes = [note for note in self.view.staff.log if isinstance(note.event, Message)]
        lines = [war_news.news_line(self.view, note) for note in reversed(notes)]
        advice = self.worded("Nothing has reached you yet. {tell} writes a message.")
        none: list[Line] = [[(advice, "faint")]]
        self.stage.open(Reader("Messages, newest first", lines or none, 3))
