"""The boxes that float over a page: a list to choose from, a text, a line to type."""

import sys
from collections.abc import Callable, Sequence
from typing import Any

from tigertally.core.base.errors import BadInput

from .keys import KeyAction, fixed_actions
from .page import Page
from .scrolling import PAGE, POINTER, more_marks, paint_rows, rows_height
from .scrolling import Row as Row
from .search import has_all
from .sheet import Box, Line, Sheet, paragraphs, wrap
from .text import Phrase, tr
from .text_input import TextInput

_SLIVER = 8
_LEAST_ROWS = 4  # that a long detail leaves to its list


class Dialogue(Page):
    floats = True
    width = 76

    def inner_width(self, sheet: Sheet) -> int:
        # A sliver of the page beneath on either side would only be litter.
        return (sheet.width if sheet.width - self.width <= _SLIVER else self.width) - 4

    def open_box(self, sheet: Sheet, rows: int) -> Box:
        """A title too long for the frame runs on inside it."""
        width = self.inner_width(sheet) + 4
        first, *rest = wrap([(str(self.title), "title")], width - 6)
        height = min(rows + len(rest) + 2, sheet.height - 2)
        x, y = (sheet.width - width) // 2, 1 + (sheet.height - 2 - height) // 2
        box = sheet.frame(Box(x, y, width, height), "".join(text for text, _ in first).rstrip())
        taken = min(len(rest), box.height // 2)
        sheet.lines(box._replace(x=box.x + 1, width=box.width - 1, height=taken), rest)
        self.paint_footer(sheet)
        return box._replace(y=box.y + taken, height=box.height - taken)

    def click(self, x: int, y: int, button: int) -> None:
        if button != 1:
            self.do_close()


class Chooser(Dialogue):
    """Rows above, and below them whatever explains the selected one."""

    sections: tuple[str, ...] = ("list",)
    detail_rows = 0  # the least: the pane grows to fit its text, but then the box must move
    empty: str | Phrase = Phrase("Nothing yet.")

    def __init__(
        self,
        title: str | Phrase,
        rows: Sequence[Row] = (),
        chosen: Callable[[Any], None] | None = None,
    ) -> None:
        self.title, self._rows, self._chosen = title, rows, chosen
        self.index = self.top = self._tallest_detail = 0
        self.words = ""

    def rows(self, width: int) -> Sequence[Row]:
        return self._rows

    def detail(self, value: Any) -> Sequence[Line]:
        return []

    def choose(self, value: Any) -> None:
        self.do_close()
        if self._chosen:
            self._chosen(value)

    def shown(self, width: int | None = None) -> Sequence[Row]:
        rows, words = self.rows(width or self.width - 4), self.words.strip()
        return [row for row in rows if has_all(words, self.searched(row))] if words else rows

    def searched(self, row: Row) -> str:
        return "".join(text for text, _ in row.line).lower()

    def selection(self) -> Row | None:
        rows = self.shown()
        return rows[max(0, min(self.index, len(rows) - 1))] if rows else None

    def paint(self, sheet: Sheet) -> None:
        width = self.inner_width(sheet)
        rows = self.shown(width - POINTER)
        self.index = max(0, min(self.index, len(rows) - 1))
        told = self.detail(rows[self.index].value) if rows else []
        detail = [part for line in told for part in wrap(line, width, 2)]
        none = [] if rows else self._no_rows(width)
        most = sheet.height - 4
        listed = rows_height(rows, width, most) + len(none)
        below = self._detail_height(len(detail), most - listed - 1, sheet.height // 2)
        box = self.open_box(sheet, listed + below)
        below = min(below, box.height - min(listed, _LEAST_ROWS))
        room = box._replace(height=box.height - below)
        self.top, stop = paint_rows(sheet, room, rows, self.index, self.top, self._point)
        more_marks(sheet, box.x + width + 1, room, self.top > 0, stop < len(rows))
        self.paint_search(sheet, box)
        if not rows:
            sheet.lines(box, none)
        elif below:
            y = box.y + room.height
            sheet.put(box.x, y, sheet.look.glyph["across"] * width, "frame")
            sheet.lines(Box(box.x, y + 1, width, below - 1), detail)

    def _no_rows(self, width: int) -> list[Line]:
        return paragraphs(tr("Nothing matches.") if self.words else str(self.empty), width, "faint")

    def _detail_height(self, needed: int, spare: int, half: int) -> int:
        """With its rule. It shrinks again only to give the list room, so the box keeps still."""
        self._tallest_detail = max(self._tallest_detail, needed)
        height = max(needed, min(self.detail_rows, half), min(self._tallest_detail, spare))
        return height + 1 if height else 0

    def paint_search(self, sheet: Sheet, box: Box) -> None:
        if self.words:
            sheet.put(box.x, box.y + box.height, f" /{self.words} ", "key", box.x + box.width)

    def press(self, key: str) -> None:
        row = next((row for row in self.shown() if row.key == key), None)
        if row:
            self.choose(row.value)
        else:
            super().press(key)

    def _point(self, number: int) -> None:
        if number == self.index:
            self.do_choose()
        self.index = number

    def _move(self, lines: int) -> None:
        self.index = max(0, min(self.index + lines, len(self.shown()) - 1))

    def do_choose(self) -> None:
        if row := self.selection():
            self.choose(row.value)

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
        self._move(len(self.shown()))

    def do_search(self) -> None:
        def narrow(words: str) -> None:
            self.words, self.index = words, 0

        hint = tr("Finds what has all of your words. Leave it empty to see everything.")
        self.stage.open(Prompt(tr("Search"), "", narrow, hint))


class Reader(Chooser):
    """Text that scrolls."""

    footer = "reader"
    hanging = True  # paragraphs are indented too
    pinned: Line = ()  # stays at its foot

    def __init__(self, title: str | Phrase, lines: Sequence[Line], indent: int = 0) -> None:
        super().__init__(title)
        self.lines, self.indent = lines, indent

    def rows(self, width: int) -> Sequence[Row]:
        return [Row(line) for line in self.lines]

    def paint(self, sheet: Sheet) -> None:
        width = self.inner_width(sheet)
        # A line of one part is a paragraph; one of several is a row of a table.
        lines = [
            part
            for row in self.shown()
            for part in wrap(
                row.line, width, self.indent if len(row.line) > 1 or self.hanging else 0
            )
        ]
        pinned = wrap(self.pinned, width) if self.pinned else []
        box = self.open_box(sheet, max(1, len(lines)) + len(pinned))
        box = box._replace(height=max(1, box.height - len(pinned)))
        sheet.lines(Box(box.x, box.y + box.height, width, len(pinned)), pinned)
        self.index = max(0, min(self.index, len(lines) - box.height))
        sheet.lines(box, lines[self.index : self.index + box.height] or self._no_rows(width))
        more_marks(
            sheet, box.x + width + 1, box, self.index > 0, self.index + box.height < len(lines)
        )
        self.paint_search(sheet, box)

    def _move(self, lines: int) -> None:
        self.index = max(0, self.index + lines)

    def do_last(self) -> None:
        self.index = sys.maxsize  # painting brings it back to the last screenful

    def do_choose(self) -> None:
        self.do_close()


class ResultBox(Reader):
    """How a game ended. The keys that it names work at once, with no closing it first."""

    def __init__(self, title: str, lines: Sequence[Line], game: Page, advice: Line) -> None:
        super().__init__(title, lines)
        self.game, self.pinned = game, advice

    def unbound(self, key: str) -> None:
        if self.game.is_key_for(key, "debrief", "replay", "minutes", "leave"):
            pages = self.stage.pages
            self.stage.close(pages[pages.index(self.game) + 1])
            self.game.press(key)


class Prompt(Dialogue):
    """A line of text to type. `accept` may return a reason to refuse, and then it stays open."""

    fixed_keys = "prompt"
    least_rows, most_rows = 1, 8

    def __init__(
        self, title: str, text: str, accept: Callable[[str], str | None], hint: str = ""
    ) -> None:
        self.title, self._accept, self.hint, self.refused = title, accept, hint, ""
        self.input = self.new_input(text)

    def new_input(self, text: str) -> TextInput:
        return TextInput(text, 500)

    @property
    def text(self) -> str:
        return self.input.text

    def paint(self, sheet: Sheet) -> None:
        width = self.inner_width(sheet)
        said, ink = (self.refused, "bad") if self.refused else (self.hint, "faint")
        note = paragraphs(said, width, ink) if said else []
        lines = self.input.lines(width, self.most_rows)
        lines += [[]] * (self.least_rows - len(lines)) + note
        sheet.lines(self.open_box(sheet, len(lines)), lines)

    def actions(self) -> list[KeyAction]:
        return fixed_actions(self.fixed_keys)

    def do_accept(self) -> None:
        self.refused = self._accept(self.text.strip()) or ""
        if not self.refused:
            self.stage.dismiss(self)

    def paste(self, text: str) -> None:
        self.input.insert(text)

    def press(self, key: str) -> None:
        if action := next((each for each in self.actions() if key in each.keys), None):
            self.act(action.name)
        else:
            self.input.press(key)


class TextArea(Prompt):
    """Several lines to type, such as a briefing."""

    fixed_keys = "text_area"
    least_rows = 8

    def new_input(self, text: str) -> TextInput:
        # More than a file may hold, so that too long a text is refused, not cut.
        return TextInput(text, 5000, multiline=True)

    def do_new_line(self) -> None:
        self.input.insert("\n")


def problem_box(title: str, error: BadInput) -> Reader:
    return Reader(title, [[(str(each), "")] for each in error.messages])


def confirm(title: str, yes: str, action: Callable[[], None]) -> Chooser:
    rows = [
        Row([("n  ", ""), (tr("No"), "")], False, "n"),
        Row([("y  ", ""), (yes, "")], True, "y"),
    ]
    page = Chooser(title, rows, lambda agreed: action() if agreed else None)
    page.width = 60
    return page
