"""A page with a list on the left, and on the right whatever explains the selected row."""

from abc import abstractmethod
from collections.abc import Sequence
from typing import Any

from .dialogues import Reader, Row
from .page import Page
from .scrolling import PAGE, POINTER, more_marks, paint_rows, rows_height
from .sheet import Box, Line, Sheet, width_of, wrap
from .text import Phrase, tr

_SAID_ROWS = 2
_WIDEST = 70  # for the list


def folded(lines: Sequence[Line], width: int) -> list[Line]:
    """What follows a label stays in its column."""
    return [part for line in lines for part in wrap(line, width, _label_width(line, width))]


def _label_width(line: Line, width: int) -> int:
    """A label is a faint, padded first span."""
    labelled = len(line) > 1 and line[0][1] == "faint" and line[0][0].endswith(" ")
    return width_of(line[0][0]) if labelled and width_of(line[0][0]) <= width // 2 else 0


class ListDetailPage(Page):
    share = 46  # percent of the width that the list takes
    empty: str | Phrase = ""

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

    def selection(self) -> Any:
        rows = self.rows(_WIDEST)
        return rows[min(self.index, len(rows) - 1)].value if rows else None

    def paint_panes(self, sheet: Sheet, top: int, said: Line, extra: Sequence[Line] = ()) -> None:
        """`extra` takes whatever room the detail leaves."""
        message = wrap(said, sheet.width - 2)
        said_rows = max(_SAID_ROWS, min(len(message), sheet.height // 5))
        glyph, height = sheet.look.glyph, sheet.height - top - said_rows - 2
        width = min(_WIDEST, sheet.width * self.share // 100)
        self._paint_list(sheet, Box(0, top, width, height))
        for y in range(top, top + height):
            sheet.put(width + 1, y, glyph["upright"], "frame")
        box = Box(width + 3, top, sheet.width - width - 4, height)
        lines = folded(self.detail(self.selection()), box.width)
        if len(lines) > height:
            rest = tr("{examine} shows the rest", examine=self.key_for("examine"))
            lines[height - 1 :] = [[(rest, "faint")]]
        elif extra and len(lines) + 3 < height:
            lines = [*lines, [], *folded(extra, box.width)][:height]
        sheet.lines(box, lines)
        sheet.put(0, top + height, glyph["across"] * sheet.width, "frame")
        sheet.lines(Box(1, top + height + 1, sheet.width - 2, said_rows), message)
        self.paint_footer(sheet)

    def _paint_list(self, sheet: Sheet, box: Box) -> None:
        width = box.width - POINTER
        rows = self.rows(width)
        if heading := self.heading(width):
            lines = wrap(heading, width)
            sheet.lines(Box(POINTER, box.y, width, len(lines)), lines)
            box = box._replace(y=box.y + len(lines), height=box.height - len(lines))
        self.index = max(0, min(self.index, len(rows) - 1))
        self.top, stop = paint_rows(sheet, box, rows, self.index, self.top, self._point)
        more_marks(sheet, box.width, box, self.top > 0, stop < len(rows))
        used = rows_height(rows, box.width, box.height) + 1
        if box.height > used:
            below = self.beneath(self.selection()) if rows else [[(str(self.empty), "faint")]]
            under = Box(POINTER, box.y + used, width, box.height - used)
            # `do_examine` shows all of it.
            sheet.lines(under, folded(below, width)[: under.height])

    def _point(self, number: int) -> None:
        self.index = number

    def _move(self, lines: int) -> None:
        self.index = max(0, min(self.index + lines, len(self.rows(_WIDEST)) - 1))

    def do_up(self) -> None:
        self._move(-1)

    def do_down(self) -> None:
        self._move(1)

    def do_page_up(self) -> None:
        self._move(-PAGE)

    def do_page_down(self) -> None:
        self._move(PAGE)

    def do_first(self) -> None:
        self.index = 0

    def do_last(self) -> None:
        self._move(len(self.rows(_WIDEST)))

    def do_examine(self) -> None:
        value = self.selection()
        lines = [*self.detail(value), [], *self.beneath(value)]
        indent = max(_label_width(line, _WIDEST) for line in lines)
        self.stage.open(Reader(self.title, lines, indent))


def right(text: str, width: int) -> str:
    return " " * (width - width_of(text)) + text
