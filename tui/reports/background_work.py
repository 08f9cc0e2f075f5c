"""Long work behind a game: one job at a time, run from a thread, with a line for the header."""

from collections.abc import Callable
from threading import Event, Thread
from typing import NamedTuple, TypeVar

from tigertally.core.base.errors import BadInput
from tigertally.core.base.messages import Message

from ..toolkit.dialogues import confirm
from ..toolkit.page import Stage
from ..toolkit.text import tr

T = TypeVar("T")
_STEPS = 50  # times that the progress in the header is drawn


class Oversight(NamedTuple):
    """What a job is given, to say how it is going and to learn that it should stop."""

    progress: Callable[[int, int], None]
    tell: Callable[[Message], None]
    stop: Event


class BackgroundWork:
    """Only the screen's thread touches the pages."""

    def __init__(self, stage: Stage, say: Callable[[str, str], None]) -> None:
        self._stage, self._say = stage, say
        self.status = ""  # for the header
        self._stop: Event | None = None

    def stop(self) -> None:
        if self._stop:
            self._stop.set()

    def offer_to_stop(self) -> bool:
        """False if nothing is running."""
        if stop := self._stop:
            title = tr("Stop it ({progress})?", progress=self.status)
            self._stage.open(confirm(title, tr("Yes, and show what there is"), stop.set))
        return stop is not None

    def start(
        self, job: Callable[[Oversight], T], done: Callable[[T], None], shows_news: bool = False
    ) -> None:
        """With `shows_news`, the header has what the job tells in place of how far it has got."""
        stop = self._stop = Event()
        self.status = tr("batch {percent}%", percent=0)
        self._stage.at_exit(stop.set)

        def show(status: str) -> None:
            if status != self.status:
                self.status = status
                self._stage.after(0, lambda: None)

        def progress(played: int, total: int) -> None:
            if not shows_news:
                show(tr("batch {percent}%", percent=played * _STEPS // total * 100 // _STEPS))

        def tell(news: Message) -> None:
            if shows_news:
                show(str(news))

        def work() -> None:
            found: T | BadInput = BadInput(tr("the batch failed"))
            try:
                found = job(Oversight(progress, tell, stop))
            except BadInput as error:
                found = error
            finally:
                self._stage.after(0, lambda: finish(found))

        def finish(found: T | BadInput) -> None:
            self._stop, self.status = None, ""
            if isinstance(found, BadInput):
                self._say(tr("the batch stopped: {problem}", problem=found), "bad")
            else:
                done(found)

        Thread(target=work, name="trial").start()
