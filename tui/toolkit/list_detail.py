"""A page with a list on the left, and on the right whatever explains the row in hand."""

from abc import abstractmethod
from collections.abc import Sequence
from functools import partial
from typing import Any

from ..characters.sheet import LABEL
from .dialogues import Reader, Row
from .page import Page
from .sheet import Box, Line, Sheet, width_of, wrap

_LEAP = 10
_SAID_ROWS = 2
_WIDEST = 70  # for the list


def folded(lines: Sequence[Line], width: int) -> list[Line]:
    """What follows a label stays in its column."""
    labelled = [bool(line) and line[0][1] == "faint" and len(line[0][0]) == LABEL for line in lines]
    return [
        part
        for line, hangs in zip(lines, labelled, strict=True)
        for part in wrap(line, width, LABEL * hangs)
    ]


class ListDetailPage(Page):
    share = 46  # percent of the width that the list takes
    empty = ""

    def __init__(self) -> None:
        self.index = self.top = 0

    @abstractmethod
    def rows(self, width: int) -> Sequence[Row]: ...

    @abstractmethod
    def detail(self, value: Any) -> Sequence[Line]: ...

    def heading(self, width: int) -> Line:
        return []

    def beneath(self, value: Any) -> Sequence[Line]:
        """Under a list that is always short."""
        return []

    def in_hand(self) -> Any:
        rows = self.rows(_WIDEST)
        return rows[min(self.index, len(rows) - 1)].value if rows else None

    def paint_panes(self, sheet: Sheet, top: int, said: Line, extra: Sequence[Line] = ()) -> None:
        """`extra` takes whatever room the detail leaves."""
        glyph, height = sheet.look.glyph, sheet.height - top - _SAID_ROWS - 2
        width = min(_WIDEST, sheet.width * self.share // 100)
        self._paint_list(sheet, Box(0, top, width, height))
        for y in range(top, top + height):
            sheet.put(width + 1, y, glyph["upright"], "frame")
        box = Box(width + 3, top, sheet.width - width - 4, height)
        lines = folded(self.detail(self.in_hand()), box.width)
        if len(lines) > height:
            lines[height - 1 :] = [[(self.key_for("examine"), "key"), (" shows the rest", "faint")]]
        elif extra and len(lines) + 3 < height:
            lines += [[], *folded(extra, box.width)]
        sheet.lines(box, lines)
        sheet.put(0, top + height, glyph["across"] * sheet.width, "frame")
        sheet.lines(
            Box(1, top + height + 1, sheet.width - 2, _SAID_ROWS), wrap(said, sheet.width - 2)
        )
        self.paint_footer(sheet)

    def _paint_list(self, sheet: Sheet, box: Box) -> None:
        rows, glyph = self.rows(box.width - 2), sheet.look.glyph
        y, room = box.y, box.height
        if heading := self.heading(box.width - 2):
            sheet.line(2, y, heading, box.width - 2)
            y, room = y + 1, room - 1
        self.index = max(0, min(self.index, len(rows) - 1))
        self.top = max(0, min(max(self.top, self.index - room + 1), self.index, len(rows) - room))
        for number in range(self.top, min(len(rows), self.top + room)):
            held, row = number == self.index, y + number - self.top
            pointer = (f"{glyph['pointer'] if held else ' '} ", "key")
            sheet.line(0, row, [pointer, *rows[number].line], box.width, "chosen" * held)
            sheet.spot(0, row, box.width, partial(self._point, number))
        if self.top:
            sheet.put(box.width, y, glyph["more-up"], "key")
        if self.top + room < len(rows):
            sheet.put(box.width, y + room - 1, glyph["more-down"], "key")
        below = self.beneath(self.in_hand()) if rows else [[(self.empty, "faint")]]
        if room > len(rows) + 1:
            under = Box(2, y + len(rows) + 1, box.width - 2, room - len(rows) - 1)
            sheet.lines(under, folded(below, under.width))

    def _point(self, number: int) -> None:
        self.index = number

    def _move(self, lines: int) -> None:
        self.index = max(0, min(self.index + lines, len(self.rows(_WIDEST)) - 1))

    def do_up(self) -> None:
        self._move(-1)

    def do_down(self) -> None:
        self._move(1)

    def do_page_up(self) -> None:
        self._move(-_LEAP)

    def do_page_down(self) -> None:
        self._move(_LEAP)

    def do_first(self) -> None:
        self.index = 0

    def do_last(self) -> None:
        self._move(len(self.rows(_WIDEST)))

    def do_examine(self) -> None:
        value = self.in_hand()
        self.stage.open(Reader(self.title, [*self.detail(value), [], *self.beneath(value)], LABEL))


def right(text: str, width: int) -> str:
    return " " * (width - width_of(text)) + text
