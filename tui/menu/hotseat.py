"""One screen shared by turns. Between players there is only this, which shows nothing of a game."""

from collections.abc import Callable, Sequence
from functools import partial

from tigertally.core.seat.connection import TableConnection
from tigertally.core.seat.wire import UMPIRE, Presence

from ..toolkit.dialogues import Chooser, Row
from ..toolkit.keys import KeyAction, actions_in
from ..toolkit.page import Page
from ..toolkit.sheet import Line, Sheet, Span, shortened, table
from ..toolkit.text import Phrase, tr, tr_data
from .seat_pages import page_for

_STATES = {
    "thinking": Phrase("to play"),
    "ready": Phrase("ready"),
    "away": Phrase("away"),
    "computer": Phrase("computer"),
    "private": Phrase("not told"),
}


class HotSeatPage(Chooser):
    floats = False
    sections = ("curtain",)
    detail_rows = 3
    width = 60

    def __init__(
        self,
        title: str,
        players: Callable[[], list[Presence]],
        connect: Callable[[str], TableConnection],
        drafted: Callable[[], bool] = lambda: False,
        over: Callable[[], bool] = lambda: False,
    ) -> None:
        """`drafted` tells whether changes to the rules wait for the umpire."""
        super().__init__(title)
        self._drafted, self._over = drafted, over
        self._players, self._connect = players, connect
        self._pages: dict[str, Page] = {}
        self.uncovered()

    def guide(self) -> list[str]:
        return [
            tr(
                "Everyone else looks away, and the player named presses {key[curtain.choose]}. "
                "Committing draws the curtain again. Someone who is ready can lift it to take his "
                "orders back."
            )
        ]

    def uncovered(self) -> None:
        states = [each.state for each in self._players()]
        self.index = states.index("thinking") if "thinking" in states else 0

    def rows(self, width: int) -> Sequence[Row]:
        players = self._players()
        lines = table([
            [
                (shortened(each.seat, 14), "key"),
                (shortened(tr_data(each.title), 26), ""),
                self._state(each),
            ]
            for each in players
        ] + [[(UMPIRE, "faint"), (tr("sees everything"), "faint")]])  # fmt: skip
        return list(map(Row, lines, [*(each.seat for each in players), UMPIRE]))

    def _state(self, each: Presence) -> Span:
        if each.state in ("thinking", "ready") and self._over():
            return tr("finished"), "faint"
        return _STATES[each.state](), "strong" if each.state == "thinking" else "faint"

    def detail(self, value: str) -> Sequence[Line]:
        notice = tr(
            "Rule changes wait as the umpire's draft. To adopt them, take his seat and press "
            "{key[umpire.rules]}, then {key[rules.adopt]}."
        )
        return [*self._advice(value), *([[(notice, "draft")]] if self._drafted() else [])]

    def _advice(self, value: str) -> list[Line]:
        if value == UMPIRE:
            text = tr("Rules, rewinding and the debrief. The save notes that he looked.")
            return [[(text, "warn")]]
        return [
            [(tr("Pass the keyboard to {seat}.", seat=value), "title")],
            [(tr("When the others have looked away, press {key[curtain.choose]}."), "")],
        ]

    def paint(self, sheet: Sheet) -> None:
        for y in range(sheet.height - 1):
            sheet.put(0, y, f" {sheet.look.glyph['upright']}  " * (sheet.width // 4 + 1), "frame")
        super().paint(sheet)

    def overhear(self, key: str) -> bool:
        """Whatever is open on a player's map, the curtain can be drawn over it."""
        above = self.stage.pages[self.stage.pages.index(self) + 1 :]
        if drawn := bool(above) and key in actions_in(("hotseat",))[0].keys:
            self.stage.close(above[0])
        return drawn

    def wheel(self, steps: int) -> None:
        """A stray scroll must not turn the next Enter on to another's map."""

    def do_close(self) -> None:
        """Nor does a stray click leave the game."""

    def actions(self) -> list[KeyAction]:
        alone = self.stage.pages[0] is self
        return [each for each in super().actions() if not (alone and each.name == "leave")]

    def do_leave(self) -> None:
        self.stage.close(self)

    def choose(self, value: str) -> None:
        if value not in self._pages:
            connection = self._connect(value)
            page = self._pages[value] = page_for(connection)
            connection.on_commit = partial(self.stage.close, page)
        self.stage.open(self._pages[value])
