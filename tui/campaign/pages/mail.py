"""The part that carries messages between the people of one side at a shared campaign."""

from tigertally.core.campaign.protocol.events import Message
from tigertally.core.campaign.protocol.orders import Tell
from tigertally.core.campaign.view.remote import RemoteCampaignSession

from ...common.mail_controls import MailControls
from ...toolkit.sheet import Line
from ...toolkit.text import tr
from ..render.events import news_line
from .campaign import CampaignPage
from .drafts import refusal_of


class CampaignMail(MailControls):
    _page: CampaignPage

    def __init__(self, page: CampaignPage, session: RemoteCampaignSession) -> None:
        super().__init__(page, page.say)
        self._session = session
        self.drafts: list[Tell] = []

    def load_drafts(self) -> None:
        self.drafts = [each for each in self._session.drafts() if isinstance(each, Tell)]

    def colleagues(self) -> dict[int, str]:
        return {id: str(title) for id, title in self._session.extras.colleagues.items()}

    def delivery(self, to: int) -> str:
        return tr("A courier takes it, who may be days on the road, or be caught.")

    def draft(self, to: int, text: str) -> str | None:
        if why := self._page.barred() or refusal_of(self._page.view, Tell(to, text)):
            return why
        self.drafts.append(Tell(to, text))
        self._page.keep_drafts()
        return None

    def read(self) -> list[Line]:
        view = self._page.view
        notes = [note for note in view.staff.log if isinstance(note.event, Message)]
        return [news_line(view, note) for note in reversed(notes)]

    def intercept(self, action: str) -> bool:
        page = self._page
        if action == "tell" and (why := page.barred()):
            page.say(why)
        elif action == "cancel" and self.drafts and not page.drafted():
            self.drafts.pop()
            page.say(tr("The message is cancelled."), "")
            page.keep_drafts()
        else:
            return False
        return True
