"""Long work at a terminal: the progress bar, and Ctrl+C."""

import locale
import signal
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, nullcontext
from threading import Event, current_thread, main_thread
from time import monotonic

from rich import progress as bars
from rich.console import Console, RenderableType
from rich.text import Text

from tigertally.core.base.messages import Message

from ..toolkit.text import tr
from .exit_message import printable

INTERRUPTED = 128 + signal.SIGINT
_REPEAT_SECONDS = 2  # a held key or a wrapper script sends Ctrl+C twice


def is_unicode() -> bool:
    """Python writes UTF-8 even in the C locale, so the locale itself is asked as well."""
    names = locale.getencoding(), sys.stdout.encoding or ""
    return all(name.lower().replace("-", "") == "utf8" for name in names)


@contextmanager
def ctrl_c() -> Iterator[Event]:
    """The first asks the batch to stop. A later one is the usual kind, for a bot that hangs."""
    stop = Event()
    if current_thread() is not main_thread():
        yield stop
        return

    asked: list[float] = []

    def ask(*_: object) -> None:
        asked.append(monotonic())
        if len(asked) == 1:
            stop.set()
        elif asked[-1] - asked[0] > _REPEAT_SECONDS:
            raise KeyboardInterrupt

    before = signal.signal(signal.SIGINT, ask)
    try:
        yield stop
    finally:
        signal.signal(signal.SIGINT, before)


class ProgressBar(bars.Progress):
    """With a line above it for what is being done."""

    _news = ""

    def __init__(self, counted: str) -> None:
        super().__init__(
            bars.BarColumn(24) if is_unicode() else bars.TaskProgressColumn(),
            counted,
            bars.MofNCompleteColumn(),
            tr("Time left:"),
            bars.TimeRemainingColumn(compact=True),
            tr("Ctrl+C stops early."),
            console=Console(file=sys.stderr),
            transient=True,
            refresh_per_second=4,
        )
        self._task = self.add_task("", total=None)

    def progress(self, done: int, total: int) -> None:
        self.update(self._task, completed=done, total=total)

    def tell(self, news: Message) -> None:
        self._news = printable(str(news))

    def get_renderables(self) -> Iterable[RenderableType]:
        return [*([Text(self._news)] if self._news else []), *super().get_renderables()]


@contextmanager
def progress_bar(counted: str) -> Iterator[ProgressBar]:
    """It shows only on a terminal."""
    bar = ProgressBar(counted)
    with bar if sys.stderr.isatty() else nullcontext():
        yield bar
