"""The campaign screen at a shared table, where a commit only seals the orders."""

from collections.abc import Sequence
from functools import partial

from tigertally.core.base.errors import BadInput
from tigertally.core.battle.view.session import BattleSession
from tigertally.core.campaign.protocol.orders import Instruction
from tigertally.core.campaign.view.agenda import AgendaItem
from tigertally.core.campaign.view.forecast import Forecast
from tigertally.core.campaign.view.remote import RemoteCampaignSession
from tigertally.core.campaign.view.session import Span
from tigertally.core.seat.connection import TableConnection

from ...battle.pages.shared import SharedBattlePage
from ...common.seat_controls import SeatControls
from ...common.table_status import TableStatus
from ...common.time_unit import DAYS
from ...toolkit.keys import KeyAction
from ...toolkit.page import Page
from ...toolkit.sheet import Line
from ...toolkit.text import Phrase, tr
from . import led_battle
from .campaign import CampaignPage
from .mail import CampaignMail
from .table_header import seat_header

_CURTAIN = Phrase("Draw the curtain without committing")


class SharedCampaignPage(CampaignPage):
    sections = ("war_orders", "war_seated", "war_watch", "land", "map")
    session: RemoteCampaignSession
    day_by_day = False

    def __init__(self, connection: TableConnection) -> None:
        super().__init__(RemoteCampaignSession(connection))
        self.connection = connection
        self.table = self.add(
            TableStatus(
                self, self._announce, connection, self._see, lambda: bool(self.view.outcome)
            )
        )
        self.seat = self.add(SeatControls(self.table, DAYS))
        self.mail = self.add(CampaignMail(self, self.session))
        self._field: SharedBattlePage | None = None
        self._offer: Page | None = None

    def opened(self) -> None:
        self.message = ()
        self.ended = self.fighting = False
        super().opened()

    def actions(self) -> list[KeyAction]:
        offered = {
            "concede": bool(self.life)
            or (self.view.staff.chief and not self.session.extras.unposted),
            "leave": self.connection.shared_screen,
        }
        return [
            each._replace(help=_CURTAIN.text) if each.name == "leave" else each
            for each in super().actions()
            if offered.get(each.name, True)
        ]

    def footer_name(self) -> str:
        aside = self.session.extras
        if self.view.outcome:
            return "seat_over"
        if self.seat.sealed:
            return "sealed"
        if aside.unposted and not aside.waits:
            return "unposted waiting"
        return "waiting" if self._waiting_line() else super().footer_name()

    # What it shows.

    def header(self) -> Line:
        return seat_header(self.table, super().header(), self.view.outcome is not None)

    def _waiting_line(self) -> Line:
        aside = self.session.extras
        if aside.out:
            return self.seat.out_of_the_game(tr("Your army is no more."))
        if aside.waits:
            return [(tr("The day has stopped for a battle. It goes on when that is over."), "good")]
        if aside.unposted and not self.seat.sealed:
            return [(tr("You have no army yet, and see what your commander does."), "good")]
        return self.seat.waiting_line()

    def preview(self) -> tuple[Forecast | None, Line]:
        return (None, waiting) if (waiting := self._waiting_line()) else super().preview()

    def items(self) -> list[AgendaItem]:
        return [] if self.session.extras.unposted else super().items()

    def hint(self) -> Line:
        return () if self._waiting_line() else super().hint()

    def barred(self) -> str | None:
        if self.session.extras.unposted:
            return tr("You have no army to command.")
        if self.session.extras.out or self.session.extras.waits:
            return tr("No orders can be given now.")
        return tr("Your orders are sealed.") if self.seat.sealed else super().barred()

    def _announce(self, text: str, ink: str) -> None:
        """On whichever of the two maps he is looking at."""
        (self._field if self._field in self.stage.pages and self._field else self).say(text, ink)

    def _see(self) -> None:
        before = self.session.extras
        self.session.look()
        if self.session.extras.battle != before.battle:
            for page in filter(None, (self._offer, self._field)):
                self.stage.close(page)
            self._offer = self._field = None
            self.fighting = False
        elif self._field and not self.connection.shared_screen:
            self._field.table.catch_up()
        if self.session.view().day != self.view.day:
            self.message = ()
        self.refresh()
        if before.unposted and not (self.session.extras.unposted or self.barred()):
            self.say(tr("You have been given an army, and the table now waits for you."), "good")

    def refresh(self) -> None:
        super().refresh()
        self.mail.load_drafts()

    # Committing.

    def act(self, name: str) -> None:
        if not (self.seat.sealed and name in ("commit", "until_news")):
            super().act(name)

    def keep_drafts(self) -> None:
        self.orders.forget_preview()
        try:
            self.session.keep_drafts(
                [*self.drafted(), *self.orders.drafts.decrees, *self.mail.drafts]
            )
        except BadInput as error:
            self.say(tr("The draft is not kept: {problem}.", problem=error), "bad")

    def send(self, instructions: Sequence[Instruction], span: Span) -> bool:
        return self.seat.seal(
            partial(self.session.commit, [*instructions, *self.mail.drafts], span)
        )

    # Battles.

    def take_the_field(self, session: BattleSession) -> None:
        def lead() -> None:
            if self._field is None:
                self._field = SharedBattlePage(self.session.field, in_campaign=True)
                self._field.add(led_battle.LedBattleControls(self._field, self.leave_battle))
            self.stage.open(self._field)

        if self._field or session.view().round:
            lead()
        elif not self.seat.sealed:
            self._offer = led_battle.offer(session, lead, self.leave_battle, self.view)
            self.stage.open(self._offer)

    def leave_battle(self) -> None:
        self.seat.seal(self.session.leave_battle)
