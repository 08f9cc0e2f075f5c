"""The battle screen at a shared table, where a commit only seals the orders."""

from functools import partial

from tigertally.core.battle.protocol.orders import Concede
from tigertally.core.battle.view.remote import RemoteBattleSession
from tigertally.core.battle.view.view import View
from tigertally.core.seat.connection import TableConnection
from tigertally.core.seat.wire import Span

from ...common.seat_controls import SeatControls
from ...common.table_status import TableStatus
from ...common.time_unit import TURNS
from ...toolkit.dialogues import Reader
from ...toolkit.keys import KeyAction, actions_in
from ...toolkit.sheet import Line, Sheet
from ...toolkit.text import tr
from ..render.events import correspondent, latest_news
from ..render.field_map import Overlay
from .battle import BattlePage
from .mail import BattleMail
from .table_header import paint_seat_header

# What would change the orders, and so must wait while they are sealed.
_ORDERING = (
    "send", "commit", "until_news", "one_round", "hand", "order", "form", "scout", "drum",
    "concede", "tell", "waypoint", "line",
)  # fmt: skip
_UMPIRES = "replay", "debrief", "rules"


class SharedBattlePage(BattlePage):
    sections: tuple[str, ...] = ("battle", "seated", "sitting", "watching", "map")
    session: RemoteBattleSession

    def __init__(self, connection: TableConnection, in_campaign: bool = False) -> None:
        """In a campaign, the mail and the curtain belong to the map's page."""
        super().__init__(RemoteBattleSession(connection))
        self.connection, self._in_campaign = connection, in_campaign
        if in_campaign:
            self.sections = ("battle", "sitting", "watching", "map")
        elif connection.shared_screen:
            self.sections = ("battle", "seated", "sitting", "hotseat", "watching", "map")
        self._recapped = max(0, self.view.round - self.view.briefing.turn_rounds)
        self._unwatched = self._frames_after(self._recapped)
        self.table = self.add(
            TableStatus(self, self.say, connection, self._see, lambda: bool(self.view.outcome))
        )
        self.seat = self.add(SeatControls(self.table, TURNS, self._taken_back))
        self.mail = self.add(BattleMail(self, self.session, self._recapped))

    def opened(self) -> None:
        self.message = ()
        self.ended &= not self.connection.shared_screen
        super().opened()
        if self.connection.shared_screen:
            self._recap()

    def actions(self) -> list[KeyAction]:
        return [each for each in super().actions() if each.name != "leave" or self._in_campaign]

    def unbound(self, key: str) -> None:
        if any(key in each.keys for each in actions_in(("bench",)) if each.name in _UMPIRES):
            self.say(
                tr("At a shared table, only the umpire rewinds, debriefs or changes the rules.")
            )
        else:
            super().unbound(key)

    def footer_name(self) -> str:
        if self.view.outcome:
            return "seat_over"
        return "sealed" if self.seat.sealed else super().footer_name()

    # What it shows.

    def paint_header(self, sheet: Sheet) -> None:
        paint_seat_header(sheet, self.header(), self.table, self.view.outcome is not None)

    def news(self) -> list[Line]:
        return self.mail.with_mail(super().news())

    def overlay(self) -> tuple[Overlay, Line]:
        staff = self.view.staff
        if waiting := self.seat.waiting_line(Concede() in self.orders.drafts.instructions):
            return Overlay(), waiting
        if staff.knows.me in staff.fates and not (staff.chief or self.view.outcome):
            return Overlay(), self.seat.out_of_the_game(tr("You are out of the battle."))
        return super().overlay()

    def _frames_after(self, round: int) -> list[View]:
        return [each for each in self.session.seat_view.frames if each.round > round]

    def _see(self) -> None:
        before = self.view
        on_its_unit = self.cursor == before.unit(self.selected).cell
        self.session.look()
        self.reload(self.session.drafts())
        self.mail.catch_up()
        if self.seat.sealed:
            self.orders.drafts.instructions = self.session.drafts()
        elif self.orders.drafts.instructions != self.session.drafts():
            self.orders.keep_drafts()
        if self.view.round != before.round:
            self.message, self.frames = (), []
            self._recapped = min(self._recapped, self.view.round)
            self._unwatched = self._frames_after(before.round)
            self.follow_selection(on_its_unit)
        if not self.connection.shared_screen:
            self.announce_the_end()
            self.uncovered()

    def _recap(self) -> None:
        """What he would have watched, had the screen been his."""
        view, since, self._recapped = self.view, self._recapped, self.view.round
        if since == view.round or view.outcome:
            return
        if lines := latest_news(view, len(view.staff.log) + len(view.staff.mail), since):
            title = tr("Since you last looked, to turn {turn}", turn=view.turn)
            self.stage.open(Reader(title, lines, 3))
        else:
            self.say(tr("No news since you last looked."), "faint")
            self.uncovered()

    def uncovered(self) -> None:
        super().uncovered()
        frames, self._unwatched = self._unwatched, []
        if frames and not self.view.outcome:
            self.animate(frames)

    # Committing.

    def barred(self) -> str | None:
        if self.seat.sealed:
            return tr("Your orders are sealed. {key[battle.cancel]} takes them back.")
        return super().barred()

    def act(self, name: str) -> None:
        view = self.view
        if self.seat.sealed and name in _ORDERING:
            self.say(self.barred() or "")
        elif name == "concede" and not view.staff.chief:
            chief = correspondent(view, view.briefing.army[view.staff.knows.me].superior)
            self.say(tr("Only the chief, {name}, can concede.", name=chief))
        else:
            super().act(name)

    def _taken_back(self) -> None:
        self.reload(self.orders.drafts.instructions)
        self.orders.keep_drafts()

    def send(self, span: Span) -> None:
        self.message, drafts = (), self.orders.drafts.instructions
        if self.seat.seal(partial(self.session.commit, drafts, span)):
            self.orders.start_afresh()
        elif Concede() in drafts:
            self.reload(self.session.drafts())
