"""The part that carries messages between the commanders of one army at a shared battle."""

from tigertally.core.battle.mind.staff import ReceivedMessage
from tigertally.core.battle.protocol.orders import MOST_TOLD, Command, Order, Tell
from tigertally.core.battle.view import forecast
from tigertally.core.battle.view.remote import RemoteBattleSession

from ...common.mail_controls import MailControls
from ...common.saying import as_sentence
from ...toolkit.keys import KeyAction
from ...toolkit.sheet import Line
from ...toolkit.text import tr
from ..render.events import correspondent, mail_line
from .battle import BattlePage


class BattleMail(MailControls):
    _page: BattlePage

    def __init__(self, page: BattlePage, session: RemoteBattleSession, read_to: int) -> None:
        """What he heard up to the round `read_to` counts as read."""
        super().__init__(page, page.say)
        self._session = session
        self._read = sum(each.heard <= read_to for each in page.view.staff.mail)

    def colleagues(self) -> dict[int, str]:
        view, seats = self._page.view, self._session.seat_view.seats
        return {id: correspondent(view, id) for id in seats if id != view.staff.knows.me}

    def delivery(self, to: int) -> str:
        view, earlier = self._page.view, self._page.orders.drafts.commands()
        ride = forecast.delivery(view, Command((to,), Order(Tell(""))), earlier)
        if ride.due is not None:
            when = tr("It should reach him in turn {turn}.", turn=view.briefing.turn_of(ride.due))
        elif ride.cut_off:
            when = tr("No known way leads a rider to him.")
        else:
            when = tr("It waits for a rider.")
        risk = tr("The enemy reads it if he takes the rider.")
        return f"{when} {risk}" if ride.route else when

    def draft(self, to: int, text: str) -> str | None:
        command = Command((to,), Order(Tell(text)))
        if (n := len(text)) > MOST_TOLD:
            return tr("That is {n} characters, and a message holds {most}.", n=n, most=MOST_TOLD)
        if why := self._page.view.why_not(command):
            return as_sentence(why)
        self._page.orders.drafts.add(command)
        self._page.orders.keep_drafts()
        return None

    def read(self) -> list[Line]:
        view = self._page.view
        self._read = len(view.staff.mail)
        return [mail_line(view, each) for each in reversed(view.staff.mail)] + self._first_mission()

    def catch_up(self) -> None:
        """A rewind takes messages away."""
        self._read = min(self._read, len(self._page.view.staff.mail))

    def _unread(self) -> list[ReceivedMessage]:
        unread = self._page.view.staff.mail[self._read :]
        return unread if unread and self.colleagues() else []

    def _first_mission(self) -> list[Line]:
        view, staff = self._page.view, self._page.view.staff
        if staff.chief or not staff.mission or staff.mission_given >= 0:
            return []
        chief = view.briefing.army[staff.knows.me].superior
        return [mail_line(view, ReceivedMessage(chief, staff.mission, 0, 0))]

    def with_mail(self, news: list[Line]) -> list[Line]:
        """The latest message stays at the foot of the log until he has opened his mail."""
        view = self._page.view
        news = news if view.round else news + self._first_mission()
        if not (unread := self._unread()):
            return news
        letter = mail_line(view, unread[-1])
        mark = tr("{n} unread ({key[seated.mail]})", n=len(unread))
        last = [(f" {mark} ", "selected"), (" ", ""), *letter]
        return [*(line for line in news if line != letter), last]

    def relabel(self, action: KeyAction) -> KeyAction:
        if action.name == "mail" and (unread := self._unread()):
            return action._replace(footer=tr("{n} unread", n=len(unread)))
        return action

    def footer_name(self, name: str) -> str:
        return f"unread {name}" if self._unread() else name
