"""The main menu."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from typing import NamedTuple

from tigertally.core.frontend.lobby import Lobby, ScenarioOffer

from ..battle.pages.tutorial import TUTORIAL, TUTORIAL_LEVEL
from ..toolkit.dialogues import Chooser, Row
from ..toolkit.page import Page
from ..toolkit.sheet import Box, Line, Sheet, paragraphs, width_of
from ..toolkit.text import tr, tr_data
from .new_game import GameStarter, Session, summary

_BANNER = (
    r"  _____ _                  _____     _ _        ",
    r" |_   _(_)__ _ ___ _ _    |_   _|_ _| | |_  _   ",
    r"   | | | / _` / -_) '_|     | |/ _` | | | || |  ",
    r"   |_| |_\__, \___|_|       |_|\__,_|_|_|\_, |  ",
    r"         |___/                           |__/   ",
)


class _Entry(NamedTuple):
    key: str
    title: str
    text: str
    action: Callable[[], None]


def _plain_page(session: Session) -> Page:
    from tigertally.core.campaign.view.session import CampaignSession

    from ..battle.pages.battle import BattlePage

    if not isinstance(session, CampaignSession):
        return BattlePage(session)
    from ..campaign.pages.campaign import CampaignPage

    return CampaignPage(session)


class MainMenu(Chooser):
    floats = False
    footer = "menu"
    detail_rows = 3
    width = 66

    def __init__(
        self,
        lobby: Lobby,
        page_for: Callable[[Session], Page] = _plain_page,
        hot_seat: Callable[[str, str], Page] | None = None,
    ) -> None:
        """`hot_seat` begins a scenario at a difficulty, with people on every side."""
        super().__init__(tr("Main menu"))
        self.lobby, self._hot_seat = lobby, hot_seat
        self._starter = GameStarter(self, lobby, page_for)

    # Read only when the menu shows, since a battle often opens straight over it.
    @cached_property
    def offers(self) -> list[ScenarioOffer]:
        return [offer for offer in self.lobby.scenarios() if offer.name != TUTORIAL]

    @cached_property
    def saves(self) -> list[ScenarioOffer]:
        return self.lobby.saves()

    def uncovered(self) -> None:
        self.__dict__.pop("saves", None)

    def paint(self, sheet: Sheet) -> None:
        """Under a smaller box, the edges of this one would show as litter."""
        if self.stage.pages[-1] is self:
            super().paint(sheet)

    def viewer(self, map_name: str) -> Page:
        return self._starter.viewer(map_name)

    def _entries(self) -> list[_Entry]:
        first, saves, starter = self.offers[0], self.saves, self._starter
        entries = [
            _Entry(
                "p", tr("Play {scenario}", scenario=tr_data(first.title)), summary(first),
                partial(starter.battle, first),
            ),
            _Entry(
                "b", tr("Quick battle"),
                tr("A new field and two armies, by size, ground and seed; or at a real place."),
                starter.quick_battle,
            ),
            _Entry(
                "s", tr("Scenarios"), tr("Four from history, a siege, a duel, a raid and more."),
                partial(starter.scenarios, self.offers),
            ),
            _Entry(
                "a", tr("Campaign"),
                tr("Days, grain and water on the real map: three wars from history, or your own."),
                starter.campaigns,
            ),
        ]  # fmt: skip
        if self._hot_seat:
            text = tr("Play each other by turns at this screen, with a curtain between.")
            choose = partial(starter.hot_seat, self.offers, self._hot_seat)
            entries.append(_Entry("h", tr("Hot seat"), text, choose))
        text = tr("Look over real country, and measure an army's marches.")
        entries.append(_Entry("m", tr("Maps"), text, starter.maps))
        text = tr(
            "New here? Learn by doing, in ten minutes: an order, the cards, a courier, a stale "
            "report and the reserve."
        )
        learn = partial(starter.play, self.lobby.start, TUTORIAL, TUTORIAL_LEVEL, "red", None)
        entries.insert(len(entries) if saves else 0, _Entry("t", tr("Tutorial"), text, learn))
        if saves:
            last = saves[0]
            title = tr("Look back at the last game") if last.over else tr("Continue")
            text = f"{tr_data(last.title)}\n{tr_data(last.briefing)}"
            entries.insert(int(last.over), _Entry("c", title, text, partial(starter.resume, last)))
            text = tr("Every game is saved at every commit.")
            entries.append(_Entry("g", tr("Saved games"), text, partial(starter.saves, saves)))
        text = tr("Theme, characters, animation, difficulty and keys.")
        entries.append(_Entry("o", tr("Settings"), text, self.do_settings))
        return [*entries, _Entry("q", tr("Quit"), "", self.do_quit)]

    def rows(self, width: int) -> Sequence[Row]:
        return [Row([(f"{e.key}  ", "key"), (e.title, "")], e, e.key) for e in self._entries()]

    def detail(self, value: _Entry) -> Sequence[Line]:
        return [[(part, "faint")] for part in value.text.split("\n")]

    def choose(self, value: _Entry) -> None:
        value.action()

    def open_box(self, sheet: Sheet, rows: int) -> Box:
        """Under the banner, if there is room for it."""
        motto = tr("You know what you see and are told. Your orders take time.")
        banner: list[Line] = [[(line, "title")] for line in _BANNER]
        banner += paragraphs(motto, sheet.width, "faint")
        spare = sheet.height - rows - 3
        heading = [*banner, []][:spare] if spare >= len(_BANNER) else []
        top = max(0, (spare - len(heading)) // 2)
        for y, line in enumerate(heading, top):
            width = sum(width_of(text) for text, _ in line)
            sheet.line((sheet.width - width) // 2, y, line, width)
        y, width = top + len(heading), self.inner_width(sheet) + 4
        box = Box((sheet.width - width) // 2, y, width, min(rows + 2, sheet.height - y - 1))
        inside = sheet.frame(box, str(self.title))
        self.paint_footer(sheet)
        return inside

    def do_close(self) -> None:
        """There is nowhere further back, and a stray Esc should not quit."""
