"""A box for typing several lines, such as a briefing."""

from .dialogues import Prompt
from .keys import KeyAction
from .sheet import Line, Sheet, width_of

_ROWS = 8
_MOST_TYPED = 5000  # beyond what a file may hold, so that too long a text is refused, not cut


class TextArea(Prompt):
    _across = 70

    def _starts(self) -> list[int]:
        """Where each row on the screen begins."""
        starts, used, gap = [0], 0, 0
        for at, char in enumerate(self.text, 1):
            used += width_of(char)
            gap = at if char in " \n" else gap
            if char == "\n" or used >= self._across:
                starts.append(gap if gap > starts[-1] else at)
                used = width_of(self.text[starts[-1] : at])
        return starts

    def _row(self, starts: list[int]) -> int:
        return sum(start <= self.caret for start in starts) - 1

    def paint(self, sheet: Sheet) -> None:
        self._across = self.inner_width(sheet) - 2
        text, starts, caret = self.text + " ", self._starts(), self.caret
        row = self._row(starts)
        lines: list[Line] = []
        for number, (start, end) in enumerate(zip(starts, [*starts[1:], len(text)], strict=True)):
            cut = [(text[start:caret], ""), (text[caret], "cursor"), (text[caret + 1 : end], "")]
            lines.append(cut if number == row else [(text[start:end], "")])
        box = self.open_box(sheet, _ROWS + 1)
        sheet.lines(box._replace(height=_ROWS), lines[max(0, row - _ROWS + 1) :])
        note = (self.refused, "bad") if self.refused else (self.hint, "faint")
        sheet.line(box.x, box.y + _ROWS, [note], box.width)

    def footer_actions(self) -> list[KeyAction]:
        accept, *rest = super().footer_actions()
        return [accept, KeyAction("new_line", ("ctrl+n",), "new line", ""), *rest]

    def paste(self, text: str) -> None:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
        room = max(0, _MOST_TYPED - len(self.text))
        text = "".join(char if char.isprintable() or char == "\n" else " " for char in text[:room])
        self.text = self.text[: self.caret] + text + self.text[self.caret :]
        self.caret += len(text)

    def do_new_line(self) -> None:
        self.paste("\n")

    def press(self, key: str) -> None:
        if key == "ctrl+n":
            self.do_new_line()
        elif key in ("up", "down"):
            starts = self._starts()
            row = self._row(starts)
            to = max(0, min(row + (1 if key == "down" else -1), len(starts) - 1))
            end = [*starts, len(self.text) + 1][to + 1] - 1
            self.caret = min(starts[to] + self.caret - starts[row], end)
        else:
            super().press(key)
