"""Text being typed, with its caret. Every page that takes text has one of these."""

import re

from .sheet import Line, width_of


class TextInput:
    def __init__(self, text: str, longest: int, multiline: bool = False) -> None:
        self.text, self.caret = text, len(text)
        self._longest, self._multiline = longest, multiline
        self._width = 72  # as last painted, which up and down go by

    def insert(self, text: str) -> None:
        text = text.replace("\r\n", "\n").replace("\r", "\n")
        kept = "\n" if self._multiline else ""
        text = text[: max(0, self._longest - len(self.text))]
        text = "".join(char if char.isprintable() or char in kept else " " for char in text)
        self.text = self.text[: self.caret] + text + self.text[self.caret :]
        self.caret += len(text)

    def press(self, key: str) -> None:
        """The editing keys are those of a shell. Any other key does nothing."""
        caret, end = self.caret, len(self.text)
        if len(key) == 1 or key == "space":
            self.insert(key if len(key) == 1 else " ")
        elif key == "backspace":
            self._erase(max(0, caret - 1), caret)
        elif key == "delete":
            self._erase(caret, caret + 1)
        elif key == "ctrl+w":
            last_word = re.match(r"\s*\S*", self.text[:caret][::-1])
            assert last_word is not None
            self._erase(caret - last_word.end(), caret)
        elif key == "ctrl+u":
            self._erase(0, caret)
        elif key == "ctrl+k":
            self._erase(caret, end)
        elif key in ("home", "ctrl+a"):
            self.caret = 0
        elif key in ("end", "ctrl+e"):
            self.caret = end
        elif key in ("left", "right"):
            self.caret = max(0, min(caret + (1 if key == "right" else -1), end))
        elif key in ("up", "down"):
            self._change_row(1 if key == "down" else -1)

    def lines(self, width: int, most: int, ink: str = "strong") -> list[Line]:
        """Wrapped, with the caret drawn, and scrolled to keep the caret among `most` rows."""
        self._width = width
        text, starts, caret = self.text + " ", self._row_starts(), self.caret
        row = self._caret_row(starts)
        lines: list[Line] = [
            [(text[start:caret], ink), (text[caret], "cursor"), (text[caret + 1 : end], ink)]
            if number == row
            else [(text[start:end], ink)]
            for number, (start, end) in enumerate(
                zip(starts, [*starts[1:], len(text)], strict=True)
            )
        ]
        return lines[max(0, row - most + 1) :][:most]

    def _erase(self, start: int, stop: int) -> None:
        self.text, self.caret = self.text[:start] + self.text[stop:], start

    def _row_starts(self) -> list[int]:
        """Two columns are spare, for a wide character and the caret."""
        starts, used, gap = [0], 0, 0
        for at, char in enumerate(self.text, 1):
            used += width_of(char)
            gap = at if char in " \n" else gap
            if char == "\n" or used >= self._width - 2:
                starts.append(gap if gap > starts[-1] else at)
                used = width_of(self.text[starts[-1] : at])
        return starts

    def _caret_row(self, starts: list[int]) -> int:
        return sum(start <= self.caret for start in starts) - 1

    def _change_row(self, step: int) -> None:
        starts = self._row_starts()
        row = self._caret_row(starts)
        to = max(0, min(row + step, len(starts) - 1))
        end = [*starts, len(self.text) + 1][to + 1] - 1
        self.caret = min(starts[to] + self.caret - starts[row], end)
