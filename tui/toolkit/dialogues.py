"""The boxes that float over a page: a list to choose from, a text, a line to type."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple

from .keys import KeyAction
from .page import Page
from .sheet import Box, Line, Sheet, columns, wrap

_PAGE = 10
_SLIVER = 8
_MOST_TYPED = 500


class Row(NamedTuple):
    line: Line
    value: Any = None
    key: str | None = None  # chooses it at once


class Dialogue(Page):
    floats = True
    width = 76

    def inner_width(self, sheet: Sheet) -> int:
        # A sliver of the page beneath on either side would only be litter.
        return (sheet.width if sheet.width - self.width <= _SLIVER else self.width) - 4

    def open_box(self, sheet: Sheet, rows: int) -> Box:
        width, height = self.inner_width(sheet) + 4, min(rows + 2, sheet.height - 2)
        x, y = (sheet.width - width) // 2, 1 + (sheet.height - 2 - height) // 2
        inside = sheet.frame(Box(x, y, width, height), self.title)
        self.paint_footer(sheet)
        return inside

    def click(self, x: int, y: int, button: int) -> None:
        if button != 1:
            self.do_close()


class Chooser(Dialogue):
    """Rows above, and below them whatever explains the one in hand."""

    sections: tuple[str, ...] = ("list",)
    detail_rows = 0
    empty = "Nothing yet."

    def __init__(
        self, title: str, rows: Sequence[Row] = (), chosen: Callable[[Any], None] | None = None
    ) -> None:
        self.title, self._rows, self._chosen = title, rows, chosen
        self.index = self.top = 0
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
        rows, words = self.rows(width or self.width - 4), self.words.lower().split()
        if not words:
            return rows
        return [row for row in rows if all(word in self.searched(row) for word in words)]

    def searched(self, row: Row) -> str:
        return "".join(text for text, _ in row.line).lower()

    def in_hand(self) -> Row | None:
        rows = self.shown()
        return rows[max(0, min(self.index, len(rows) - 1))] if rows else None

    def paint(self, sheet: Sheet) -> None:
        width = self.inner_width(sheet)
        rows = self.shown(width - 2)
        self.index = max(0, min(self.index, len(rows) - 1))
        below = min(self.detail_rows, sheet.height // 2) + 1 if self.detail_rows else 0
        box = self.open_box(sheet, max(1, len(rows)) + below)
        room, glyph = box.height - below, sheet.look.glyph
        self.top = max(0, min(max(self.top, self.index - room + 1), self.index, len(rows) - room))
        for y, number in enumerate(range(self.top, min(len(rows), self.top + room)), box.y):
            held = number == self.index
            pointer = (f"{glyph['pointer'] if held else ' '} ", "key")
            sheet.line(box.x, y, [pointer, *rows[number].line], width, "chosen" * held)
            sheet.spot(box.x, y, width, partial(self._point, number))
        if not rows:
            none = "Nothing matches." if self.words else self.worded(self.empty)
            sheet.put(box.x, box.y, none, "faint")
        scroll_marks(sheet, box._replace(height=room), self.top, len(rows))
        self.paint_search(sheet, box)
        if below and rows:
            sheet.put(box.x, box.y + room, glyph["across"] * width, "frame")
            lines = [
                part
                for line in self.detail(rows[self.index].value)
                for part in wrap(line, width, 2)
            ]
            sheet.lines(Box(box.x, box.y + room + 1, width, below - 1), lines)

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
        if row := self.in_hand():
            self.choose(row.value)

    def do_up(self) -> None:
        self._move(-1)

    def do_down(self) -> None:
        self._move(1)

    def do_page_up(self) -> None:
        self._move(-_PAGE)

    def do_page_down(self) -> None:
        self._move(_PAGE)

    def do_first(self) -> None:
        self.index = 0

    def do_last(self) -> None:
        self._move(len(self.shown()))

    def do_search(self) -> None:
        def narrow(words: str) -> None:
            self.words, self.index = words, 0

        hint = "Finds what has all of your words. Leave it empty to see everything."
        self.stage.open(Prompt("Search", "", narrow, hint))


def scroll_marks(sheet: Sheet, box: Box, top: int, lines: int) -> None:
    x = box.x + box.width + 1
    if top:
        sheet.put(x, box.y, sheet.look.glyph["more-up"], "key")
    if top + box.height < lines:
        sheet.put(x, box.y + box.height - 1, sheet.look.glyph["more-down"], "key")


class Reader(Chooser):
    """Text that scrolls."""

    hanging = True  # paragraphs are indented too

    def __init__(self, title: str, lines: Sequence[Line], indent: int = 0) -> None:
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
        box = self.open_box(sheet, max(1, len(lines)))
        self.index = max(0, min(self.index, len(lines) - box.height))
        sheet.lines(box, lines[self.index :] or [[("Nothing matches.", "faint")]])
        scroll_marks(sheet, box, self.index, len(lines))
        self.paint_search(sheet, box)

    def _move(self, lines: int) -> None:
        self.index = max(0, self.index + lines)

    def do_last(self) -> None:
        self.index = _PAGE * len(self.lines)

    def do_choose(self) -> None:
        self.do_close()

    def footer_actions(self) -> list[KeyAction]:
        scroll = KeyAction("down", ("up/down",), "scroll", "")
        return [scroll, *(a for a in super().footer_actions() if a.name != "choose")]


class ResultBox(Reader):
    """How a game ended. The keys that it names work at once, with no closing it first."""

    def __init__(self, title: str, lines: Sequence[Line], game: Page) -> None:
        super().__init__(title, lines)
        self.game = game

    def unbound(self, key: str) -> None:
        if self.game.is_key_for(key, "debrief", "replay", "minutes", "leave"):
            pages = self.stage.pages
            self.stage.close(pages[pages.index(self.game) + 1])
            self.game.press(key)


class Prompt(Dialogue):
    """One line of text. `accept` may return a reason to refuse, and then it stays open."""

    def __init__(
        self, title: str, text: str, accept: Callable[[str], str | None], hint: str = ""
    ) -> None:
        self.title, self.text, self._accept, self.hint = title, text, accept, hint
        self.caret, self.refused = len(text), ""

    def paint(self, sheet: Sheet) -> None:
        width = self.inner_width(sheet)
        note = wrap([(self.refused, "bad") if self.refused else (self.hint, "faint")], width)
        box = self.open_box(sheet, 1 + len(note) * bool(self.refused or self.hint))
        before = "".join(columns(self.text[: self.caret])[-(width - 3) :])
        under, after = self.text[self.caret : self.caret + 1] or " ", self.text[self.caret + 1 :]
        sheet.lines(box, [[(before, "strong"), (under, "cursor"), (after, "strong")], *note])

    def actions(self) -> list[KeyAction]:
        """Letters are for typing here, so its own keys are fixed."""
        return self.footer_actions()

    def footer_actions(self) -> list[KeyAction]:
        return [
            KeyAction("accept", ("enter",), "accept", ""),
            KeyAction("close", ("escape",), "cancel", ""),
        ]

    def do_accept(self) -> None:
        self.refused = self._accept(self.text.strip()) or ""
        if not self.refused:
            self.stage.dismiss(self)

    def paste(self, text: str) -> None:
        text = "".join(
            char if char.isprintable() else " " for char in text[: _MOST_TYPED - len(self.text)]
        )
        self.text = self.text[: self.caret] + text + self.text[self.caret :]
        self.caret += len(text)

    def press(self, key: str) -> None:
        text, caret = self.text, self.caret
        if len(key) == 1 or key == "space":
            self.paste(key if len(key) == 1 else " ")
        elif key == "enter":
            self.do_accept()
        elif key in ("escape", "ctrl+c"):
            self.do_close()
        elif key == "backspace" and caret:
            self.text, self.caret = text[: caret - 1] + text[caret:], caret - 1
        elif key == "delete":
            self.text = text[:caret] + text[caret + 1 :]
        elif key == "ctrl+u":
            self.text, self.caret = text[caret:], 0
        elif key in ("left", "right", "home", "end"):
            moved = {"left": caret - 1, "right": caret + 1, "home": 0, "end": len(text)}[key]
            self.caret = max(0, min(moved, len(text)))


def confirm(title: str, yes: str, action: Callable[[], None]) -> Chooser:
    rows = [Row([("n  No", "")], False, "n"), Row([(f"y  {yes}", "")], True, "y")]
    page = Chooser(title, rows, lambda agreed: action() if agreed else None)
    page.width = 60
    return page
