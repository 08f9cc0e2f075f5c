"""Messages between the people of one side at a shared table."""

from abc import ABC, abstractmethod
from functools import partial

from ..toolkit.dialogues import Chooser, Prompt, Reader, Row
from ..toolkit.page import Page, Part
from ..toolkit.sheet import Line
from ..toolkit.text import tr
from .saying import Say


class MailControls(Part, ABC):
    def __init__(self, page: Page, say: Say) -> None:
        self._page, self._say = page, say

    @abstractmethod
    def colleagues(self) -> dict[int, str]:
        """The name of each, by the id of his unit or army."""

    @abstractmethod
    def delivery(self, to: int) -> str:
        """How a message would travel."""

    @abstractmethod
    def draft(self, to: int, text: str) -> str | None:
        """Returns why not, if it cannot be sent."""

    @abstractmethod
    def read(self) -> list[Line]:
        """All that has reached him, the newest first."""

    def offers(self, action: str) -> bool:
        return action not in ("tell", "mail") or bool(self.colleagues())

    def do_tell(self) -> None:
        others = self.colleagues()
        if len(others) == 1:
            self._write_to(*others)
        else:
            rows = [Row([(name, "")], id) for id, name in others.items()]
            self._page.stage.open(Chooser(tr("Write to"), rows, self._write_to))

    def _write_to(self, to: int) -> None:
        title = tr("Message to {name}", name=self.colleagues()[to])
        self._page.stage.open(Prompt(title, "", partial(self._accept, to), self.delivery(to)))

    def _accept(self, to: int, text: str) -> str | None:
        if not text:
            return None
        commit = self._page.key_for("commit")
        # Said first, so that a failure to keep the draft has the last word.
        self._say(tr("The message is drafted. {commit} sends it.", commit=commit), "draft")
        if why := self.draft(to, text):
            self._say(why, "warn")
        return why

    def do_mail(self) -> None:
        tell = self._page.key_for("tell")
        none = tr("Nothing has reached you yet. {tell} writes a message.", tell=tell)
        lines = self.read() or [[(none, "faint")]]
        self._page.stage.open(Reader(tr("Messages, newest first"), lines, 3))
