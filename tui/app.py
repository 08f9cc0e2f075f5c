"""The Textual app: one canvas, and a stack of pages that paint on it."""

import asyncio
import os
import signal
import traceback
from collections.abc import Callable
from pathlib import Path

from textual import events
from textual.app import ComposeResult

from tigertally.core.base.errors import BadInput

from .toolkit.canvas import Canvas
from .toolkit.dialogues import problem_box
from .toolkit.driver import HUNG_UP, TerminalDriver
from .toolkit.look import Look
from .toolkit.page import Page
from .toolkit.page_stack import PageStack
from .toolkit.sheet import Box, Sheet, paragraphs
from .toolkit.text import Phrase, tr
from .toolkit.textual_internals import BaseApp

LEAST = 60, 18
_MOST = 500, 200  # more than this is left blank, whatever size a terminal claims


class TallyApp(PageStack, BaseApp, inherit_bindings=False):
    ENABLE_COMMAND_PALETTE = False
    ALLOW_SELECT = False
    CSS = "Screen { overflow: hidden; }"

    crash_advice: str | Phrase = Phrase("Every committed turn is saved: tigertally resume")
    shows_traceback = True

    def __init__(self, ascii: bool, *pages: Page, settings_file: Path | None = None) -> None:
        """Without a file, as at a hosted seat, settings start as usual and are kept nowhere."""
        PageStack.__init__(self, Look.of_terminal(), settings_file, ascii)
        BaseApp.__init__(self, driver_class=TerminalDriver, ansi_color=True)
        self.canvas = Canvas()
        self._first, self._stale = pages, False
        self._terminal_size = 80, 24
        self._clicked: Page | None = None  # the page that took the last click, and so any drag
        self._exit_actions: list[Callable[[], None]] = []

    def compose(self) -> ComposeResult:
        yield self.canvas

    def on_mount(self) -> None:
        self._events = asyncio.get_running_loop()
        if not self.is_headless:
            for number in (signal.SIGTERM, signal.SIGINT):
                # The first wakes an idle loop, but drops the signal during a burst of keys.
                self._events.add_signal_handler(number, self.exit)
                signal.signal(number, lambda *_: self._events.call_soon_threadsafe(self.exit))
            signal.signal(signal.SIGHUP, lambda *_: os._exit(HUNG_UP))
        self._terminal_size = self.size
        for page in self._first:
            self.open(page)
        self._paint()

    def quit(self) -> None:
        self.exit()

    def at_exit(self, action: Callable[[], None]) -> None:
        self._exit_actions.append(action)

    def on_unmount(self) -> None:
        for action in self._exit_actions:
            action()

    def repaint(self, afresh: bool = False) -> None:
        """Soon, not now, so that a run of held keys is painted once."""
        if afresh:
            self.canvas.sheet = None
        if not self._stale:
            self._stale = True
            self.call_later(self._paint)

    def after(self, seconds: float, action: Callable[[], None]) -> None:
        def run() -> None:
            action()
            self.repaint()

        if not self._events.is_closed():
            self._events.call_soon_threadsafe(
                self._events.call_later, seconds, self.call_later, run
            )

    # The terminal.

    def crash_report(self) -> str:
        report = f"{tr('Tiger Tally has crashed.')} {self.crash_advice}"
        return f"{traceback.format_exc()}\n{report}" if self.shows_traceback else report

    def _paint(self) -> None:
        self._stale = False
        width, height = (
            max(1, min(size, most)) for size, most in zip(self._terminal_size, _MOST, strict=True)
        )
        sheet = Sheet(self.look, width, height)
        if width < LEAST[0] or height < LEAST[1]:
            text = tr(
                "Too small: {size}. Tiger Tally needs {least}. q quits.",
                size=f"{width}x{height}",
                least="{}x{}".format(*LEAST),
            )
            sheet.lines(Box(0, 0, width, height), paragraphs(text, width))
        else:
            self.paint_pages(sheet)
        self.canvas.show(sheet)

    async def on_event(self, event: events.Event) -> None:
        """Input goes straight to the top page, in the order in which it came."""
        if isinstance(event, events.Resize):
            self._terminal_size = event.size
            self.repaint()
        if not isinstance(event, events.InputEvent | events.Paste):
            await super().on_event(event)
        elif self.pages and not self.is_exiting:
            try:
                answered = self._answer(self.pages[-1], event)
            except BadInput as error:
                # A save that turns out damaged, or a disk that is full, must not end the game.
                self.open(problem_box(tr("That could not be done"), error))
                answered = True
            if answered:
                self.repaint()

    def _answer(self, page: Page, event: events.Event) -> bool:
        cramped = self._terminal_size[0] < LEAST[0] or self._terminal_size[1] < LEAST[1]
        if isinstance(event, events.Key):
            printable = event.is_printable and event.key != "space"
            key = event.character if printable and event.character else event.key
            if not cramped:
                page.press(key)
            elif key in ("q", "ctrl+c"):
                self.quit()
        elif cramped:
            return False
        elif isinstance(event, events.Paste):
            page.paste(event.text)
        elif isinstance(event, events.MouseDown):
            self._click(page, event.screen_x, event.screen_y, event.button)
        elif isinstance(event, events.MouseMove):
            return bool(event.button) and page is self._clicked and page.drag(*event.screen_offset)
        elif isinstance(event, events.MouseUp):
            return page is self._clicked and page.release()
        elif isinstance(event, events.MouseScrollDown | events.MouseScrollUp):
            page.wheel(1 if isinstance(event, events.MouseScrollDown) else -1)
        else:
            return False
        return True

    def _click(self, page: Page, x: int, y: int, button: int) -> None:
        if self._stale:
            self._paint()
        action = self.canvas.sheet.spot_at(x, y) if self.canvas.sheet and button == 1 else None
        self._clicked = None if action else page
        if action:
            action()
        else:
            page.click(x, y, button)
