"""The battle screen at a shared table: commits are sealed, and commanders write to each other."""

from functools import partial

from tigertally.core.base.errors import BadInput
from tigertally.core.base.ids import UnitId
from tigertally.core.battle.mind.staff import ReceivedMessage
from tigertally.core.battle.protocol.orders import MOST_TOLD, Command, Concede, Order, Tell
from tigertally.core.battle.view import forecast
from tigertally.core.battle.view.remote import RemoteBattleSession
from tigertally.core.seat import wire
from tigertally.core.seat.connection import TableConnection

from ...common.table_status import TableStatus
from ...toolkit.dialogues import Chooser, Prompt, Reader, Row
from ...toolkit.keys import KeyAction, actions_in
from ...toolkit.sheet import Line, Sheet
from ...toolkit.words import upper
from ..render.events import correspondent, latest_news, mail_line
from ..render.field_map import Marks
from .battle import BattlePage

# What would change the orders, and so must wait while they are sealed.
_ORDERING = (
    "send", "commit", "until_news", "one_round", "hand", "order", "form", "scout", "drum",
    "concede", "tell", "waypoint",
)  # fmt: skip
_UMPIRES = "replay", "debrief", "rules"


class SharedBattlePage(BattlePage):
    session: RemoteBattleSession

    def __init__(self, place: TableConnection) -> None:
        super().__init__(RemoteBattleSession(place))
        self.place, self.sitting = place, TableStatus(place, self._see, self.say)
        self.sections = ("battle", "seated", *self.sitting.sections, "watching", "map")
        self._recapped = max(0, self.view.round - self.view.briefing.turn_rounds)
        self._film = [each for each in self.session.seat_view.frames if each.round > self._recapped]
        self._ended = False
        self._read = sum(each.heard <= self._recapped for each in self.view.staff.mail)

    def opened(self) -> None:
        self.message = ()
        self.sitting.begin(self.stage)
        if self.place.shared_screen:
            self._ended = False
            self._recap()
        self._show_the_end()

    def guide(self) -> list[str]:
        return [
            "{commit} seals your orders, and the turn is played when everyone has. Until then "
            "{cancel} takes them back. The others learn only that you are ready.",
            *super().guide(),
        ]

    def actions(self) -> list[KeyAction]:
        unwanted = ["leave"] + ["tell", "mail"] * (not self._colleagues())
        return [action for action in super().actions() if action.name not in unwanted]

    def unbound(self, key: str) -> None:
        if any(key in each.keys for each in actions_in(("bench",)) if each.name in _UMPIRES):
            self.say("at a shared table, only the umpire rewinds, debriefs or changes the rules.")
        else:
            super().unbound(key)

    def footer_actions(self) -> list[KeyAction]:
        named = {action.name: action for action in self.actions()}
        if self.view.outcome:
            first = [
                named["commit"]._replace(footer="result"),
                named["quit"]._replace(footer="quit"),
            ]
            first += [named["close"]._replace(footer="curtain")] if "close" in named else []
        elif self.place.company.sealed:
            first = [named["cancel"]._replace(footer="take back")]
            first += [named["people"]._replace(footer="who is ready")]
        else:
            actions = super().footer_actions()
            post = [named[name] for name in ("tell", "mail") if name in named]
            rest = [each for each in actions if each not in post]
            return self._mail_first([*rest[:3], *post, *rest[3:]])
        return self._mail_first([*first, named["next"], named["why"], named["help"]])

    def _mail_first(self, actions: list[KeyAction]) -> list[KeyAction]:
        mail = [each for each in self.actions() if each.name == "mail"]
        if not (mail and self._unread()):
            return actions
        unread = mail[0]._replace(footer=f"{len(self._unread())} unread")
        return [unread, *(each for each in actions if each.name != "mail")]

    # What it shows.

    def paint(self, sheet: Sheet) -> None:
        super().paint(sheet)
        self.sitting.paint_header(sheet, self.header(), self.view.outcome is not None)

    def news(self) -> list[Line]:
        lines = super().news() + self._first_mission() * (self.view.round == 0)
        if not (self._colleagues() and (unread := self._unread())):
            return lines
        # It stays at the foot of the log until he has opened his mail.
        letter = mail_line(self.view, unread[-1])
        mark = [(f" {len(unread)} unread ({self.key_for('mail')}) ", "selected"), (" ", "")]
        return [*(line for line in lines if line != letter), [*mark, *letter]]

    def _unread(self) -> list[ReceivedMessage]:
        return self.view.staff.mail[self._read :]

    def _first_mission(self) -> list[Line]:
        view, staff = self.view, self.view.staff
        if staff.chief or not staff.mission or staff.mission_given >= 0:
            return []
        chief = view.briefing.army[staff.knows.me].superior
        return [mail_line(view, ReceivedMessage(chief, staff.mission, 0, 0))]

    def overlay(self) -> tuple[Marks, Line]:
        staff = self.view.staff
        conceded = Concede() in self.drafts.instructions
        if waiting := self.sitting.waiting_line(self.key_for("cancel"), conceded):
            return {}, waiting
        if staff.knows.me in staff.fates and not (staff.chief or self.view.outcome):
            return {}, [(f"You are out of the battle. {self.sitting.left_out()}", "bad")]
        return super().overlay()

    def _see(self) -> None:
        before = self.view
        on_its_unit = self.cursor == before.unit(self.selected).cell
        self.session.look()
        self.reload(self.session.drafts())
        self._read = min(self._read, len(self.view.staff.mail))
        if self.place.company.sealed:
            self.drafts.instructions = self.session.drafts()
        elif self.drafts.instructions != self.session.drafts():
            self.keep_drafts()
        if self.view.round != before.round:
            self.message, self.frames = (), []
            self._recapped = min(self._recapped, self.view.round)
            self._film = [each for each in self.session.seat_view.frames if each.round > before.round]
            self.follow_selection(on_its_unit)
        if not self.place.shared_screen:
            self._show_the_end()
            self.uncovered()

    def _show_the_end(self) -> None:
        if self.view.outcome and not self._ended:
            self.show_result()
        self._ended = self.view.outcome is not None

    def _recap(self) -> None:
        """What he would have watched, had the screen been his."""
        view, since, self._recapped = self.view, self._recapped, self.view.round
        if since == view.round or view.outcome:
            return
        if lines := latest_news(view, len(view.staff.log) + len(view.staff.mail), since):
            self.stage.open(Reader(f"Since you last looked, to turn {view.turn}", lines, 3))
        else:
            self.say("no news since you last looked.", "faint")
            self.uncovered()

    def uncovered(self) -> None:
        film, self._film = self._film, []
        if film and not self.view.outcome:
            self.animate(film)

    # Committing.

    def act(self, name: str) -> None:
        if self.place.company.sealed and name == "cancel":
            self.sitting.ask(wire.TakeBack())
            self.reload(self.drafts.instructions)
            self.keep_drafts()
            self.say("taken back. Change what you like, and commit again.", "draft")
        elif self.place.company.sealed and name in _ORDERING:
            self.say(f"your orders are sealed. {self.key_for('cancel')} takes them back.")
        elif name == "concede" and not self.view.staff.chief:
            chief = self.view.briefing.army[self.view.staff.knows.me].superior
            self.say(f"only the chief, {correspondent(self.view, chief)}, can concede.")
        else:
            super().act(name)

    def draft(self, order: Order) -> str | None:
        return "Your orders are sealed." if self.place.company.sealed else super().draft(order)

    def commit(self, span: wire.Span) -> None:
        if self.view.outcome:
            self.show_result()
            return
        self.message = ()
        try:
            self.session.commit(self.drafts.instructions, span)
        except BadInput as error:
            if Concede() in self.drafts.instructions:
                self.reload([])
            self.sitting.catch_up()
            self.say(f"not committed: {error}.", "bad")
            return
        self.waypoints, self.marked = [], []
        self.sitting.committed()

    def do_people(self) -> None:
        self.sitting.show_people()

    # Messages.

    def _colleagues(self) -> list[UnitId]:
        return [id for id in self.session.seat_view.seats if id != self.view.staff.knows.me]

    def do_tell(self) -> None:
        view, others = self.view, self._colleagues()
        if len(others) == 1:
            self._write_to(others[0])
            return
        rows = [
            Row([(f"{view.briefing.army[id].label:3}", "key"), (correspondent(view, id), "")], id)
            for id in others
        ]
        self.stage.open(Chooser("Write to", rows, self._write_to))

    def _write_to(self, id: UnitId) -> None:
        view = self.view
        ride = forecast.delivery(view, Command((id,), Order(Tell(""))), self.drafts.commands())
        when = "No known way leads a rider to him." if ride.cut_off else "It waits for a rider."
        if ride.due is not None:
            when = f"It should reach him in turn {view.briefing.turn_of(ride.due)}."
        risk = " The enemy reads it if he takes the rider." * bool(ride.route)
        title, hint = f"Message to {correspondent(view, id)}", f"{when}{risk}"
        self.stage.open(Prompt(title, "", partial(self._tell, id), hint))

    def _tell(self, id: UnitId, text: str) -> str | None:
        command = Command((id,), Order(Tell(text)))
        if len(text) > MOST_TOLD:
            return f"That is {len(text)} characters, and a message holds {MOST_TOLD}."
        if text and (why := self.view.refusal(command)):
            return upper(f"{why}.")
        if text:
            self.drafts.add(command)
            self.say(f"the message is drafted. {self.key_for('commit')} commits it.", "draft")
            self.keep_drafts()
        return None

    def do_mail(self) -> None:
        self._read = len(self.view.staff.mail)
        lines = [mail_line(self.view, each) for each in reversed(self.view.staff.mail)]
        lines += self._first_mission()
        advice = self.worded("Nothing has reached you yet. {tell} writes a message.")
        none: list[Line] = [[(advice, "faint")]]
        self.stage.open(Reader("Messages, newest first", lines or none, 3))
