"""The open pages, the last of which has the keys, and the settings that they are drawn with."""

from collections.abc import Callable
from pathlib import Path

from msgspec.structs import replace

from tigertally.core.base import language

from .help import Help
from .keys import rebind
from .look import Look
from .page import Page
from .palette import Palette
from .settings import Settings, keep_settings, load_settings
from .settings_page import SettingsPage
from .sheet import Sheet


class PageStack:
    """All of a `Stage` that needs no terminal. A subclass gives the rest."""

    def __init__(self, terminal: Look, settings_file: Path | None, ascii: bool = False) -> None:
        self.terminal, self.settings_file = terminal, settings_file
        self.pages: list[Page] = []
        settings = load_settings(settings_file) if settings_file else Settings()
        self._use(replace(settings, ascii=True) if ascii else settings)

    def open(self, page: Page) -> None:
        page.stage = self
        self.pages.append(page)
        page.opened()

    def close(self, page: Page) -> None:
        if page in self.pages:
            del self.pages[self.pages.index(page) :]
        self._uncover()

    def dismiss(self, page: Page) -> None:
        if page in self.pages:
            self.pages.remove(page)
            self._uncover()

    def open_help(self, page: Page) -> None:
        self.open(Help(page))

    def open_palette(self, page: Page) -> None:
        self.open(Palette(page))

    def open_settings(self, page: Page) -> None:
        self.open(SettingsPage(page))

    def adopt(self, settings: Settings) -> None:
        old = self.settings
        if settings.language != old.language:
            language.use(language.catalogue(settings.language or language.OF_THE_LOCALE))
        self._use(settings)
        for page in self.pages if settings.language != old.language else ():
            page.reword()
        if self.settings_file:
            keep_settings(self.settings_file, old, settings)

    def paint_pages(self, sheet: Sheet) -> None:
        solid = max((n for n, page in enumerate(self.pages) if not page.floats), default=0)
        for page in self.pages[solid:]:
            page.paint(sheet)

    def quit(self) -> None:
        raise NotImplementedError

    def at_exit(self, action: Callable[[], None]) -> None:
        raise NotImplementedError

    def repaint(self, afresh: bool = False) -> None:
        raise NotImplementedError

    def after(self, seconds: float, action: Callable[[], None]) -> None:
        raise NotImplementedError

    def _uncover(self) -> None:
        if self.pages:
            self.pages[-1].uncovered()
        else:
            self.quit()

    def _use(self, settings: Settings) -> None:
        self.settings = settings
        self.look = self.terminal.suited(settings.theme, settings.ascii, settings.board)
        rebind(settings.keys)
