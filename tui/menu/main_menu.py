"""The main menu."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from typing import NamedTuple

from tigertally.core.frontend.lobby import Lobby, ScenarioOffer

from ..battle.pages.tutorial import TUTORIAL, TUTORIAL_LEVEL
from ..toolkit.dialogues import Chooser, Row
from ..toolkit.page import Page
from ..toolkit.scrolling import paint_rows
from ..toolkit.sheet import Box, Sheet, paragraphs, width_of
from ..toolkit.text import Phrase, tr, tr_data
from .new_game import GameStarter, Session
from .title import draw_title, size_of

_MENU = 34  # columns
_GRAND = 140, 42  # the least screen on which the pictures are drawn twice as large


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


def _centred(sheet: Sheet, y: int, text: str, ink: str) -> None:
    x = max(0, (sheet.width - width_of(text)) // 2)
    under = sheet.inks[y][x : x + width_of(text)]
    end = sheet.put(x, y, text)
    sheet.inks[y][x:end] = [f"{each} page-text {ink}" for each in under[: end - x]]


class MainMenu(Chooser):
    floats = False
    footer = "menu"

    def __init__(
        self,
        lobby: Lobby,
        page_for: Callable[[Session], Page] = _plain_page,
        hot_seat: Callable[[str, str], Page] | None = None,
    ) -> None:
        """`hot_seat` begins a scenario at a difficulty, with people on every side."""
        super().__init__(Phrase("Main menu"))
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
        whole, rows = Box(0, 0, sheet.width, sheet.height - 1), self.shown()
        if self.stage.pages[-1] is not self:
            draw_title(sheet, whole, [])
            return
        box = self._paint_pictures(sheet, whole, len(rows) + 2)
        self.index = max(0, min(self.index, len(rows) - 1))
        inside = sheet.frame(box, str(self.title))
        self.top, _ = paint_rows(sheet, inside, rows, self.index, self.top, self._point)
        told = paragraphs(rows[self.index].value.text, sheet.width - 2)[: 2 + sheet.height // 24]
        for y, line in enumerate(told, min(box.y + box.height + 1, whole.height - len(told))):
            _centred(sheet, y, "".join(text for text, _ in line).strip(), "")
        self.paint_footer(sheet)

    def _paint_pictures(self, sheet: Sheet, whole: Box, rows: int) -> Box:
        """As many as there is room for. Returns the menu's place."""
        scale = 2 if sheet.width >= _GRAND[0] and sheet.height >= _GRAND[1] else 1
        name, tiger = size_of("name", scale), size_of("tiger", scale)
        width = _MENU + 8 * (scale - 1)
        spare = whole.height - max(rows, tiger[1]) - name[1] - 6
        if spare < 0 or name[0] > sheet.width or tiger[0] + width + 2 > sheet.width:
            draw_title(sheet, whole, [])
            _centred(sheet, 0, "TIGER TALLY", "title")
            width = min(sheet.width, 2 * _MENU)
            return Box((sheet.width - width) // 2, 1, width, min(rows, whole.height - 3))
        top, gap = (spare + 1) // 2, (sheet.width - tiger[0] - width) // 3
        y = top + name[1] + 2
        pictures = [
            ("name", (sheet.width - name[0]) // 2, top, scale),
            ("tiger", gap, y + max(0, rows - tiger[1]) // 2, scale),
        ]
        draw_title(sheet, whole, pictures)
        motto = tr("You know what you see and are told. Your orders take time.")
        _centred(sheet, y - 2, motto, "faint")
        return Box(
            sheet.width - width - gap, y + max(0, tiger[1] - rows) // 2 + scale // 2, width, rows
        )

    def viewer(self, map_name: str) -> Page:
        return self._starter.viewer(map_name)

    def _entries(self) -> list[_Entry]:
        saves, starter = self.saves, self._starter
        entries = [
            _Entry(
                "l", tr("A life"),
                tr("One poor man, in a land at war. Rise as far as you can; death is final."),
                starter.lives,
            ),
            _Entry(
                "b", tr("Quick battle"),
                tr("A new field and two armies, by size, ground and seed; or at a real place."),
                starter.quick_battle,
            ),
            _Entry(
                "s", tr("Scenarios"), tr("Seven from history, a siege, a duel, a raid and more."),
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
        entries.insert(len(entries) if saves else 2, _Entry("t", tr("Tutorial"), text, learn))
        if saves:
            last = saves[0]
            title = tr("See the last game") if last.over else tr("Continue")
            text = f"{tr_data(last.title)}\n{tr_data(last.briefing)}"
            entries.insert(int(last.over), _Entry("c", title, text, partial(starter.resume, last)))
            text = tr("Every game is saved at every commit.")
            entries.append(_Entry("g", tr("Saved games"), text, partial(starter.saves, saves)))
        text = tr("Theme, characters, animation, difficulty and keys.")
        entries.append(_Entry("o", tr("Settings"), text, self.do_settings))
        return [*entries, _Entry("q", tr("Quit"), "", self.do_quit)]

    def rows(self, width: int) -> Sequence[Row]:
        return [Row([(f"{e.key}  ", "key"), (e.title, "")], e, e.key) for e in self._entries()]

    def choose(self, value: _Entry) -> None:
        value.action()

    def do_close(self) -> None:
        """There is nowhere further back, and a stray Esc should not quit."""
