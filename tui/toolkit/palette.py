"""Every action of a page, narrowed by typing."""

from collections.abc import Sequence

from .dialogues import Chooser, Row
from .footer import footer_label
from .help import described_actions
from .keys import KeyAction, fixed_actions
from .page import Page
from .sheet import Box, Sheet, pad, width_of
from .text import tr
from .text_input import TextInput

_LONGEST = 40
_SHOWN = 14


class Palette(Chooser):
    footer = "palette"

    def __init__(self, page: Page) -> None:
        super().__init__(tr("Commands"), (), page.run)
        moves = ("map", "list", "panes")
        actions = [each for each in described_actions(page) if each.name != "actions"]
        actions = [each._replace(footer=footer_label(each.footer)) for each in actions]
        self._actions = sorted(actions, key=lambda each: each.section in moves)
        self._input = TextInput("", _LONGEST)

    def rows(self, width: int) -> Sequence[Row]:
        # One whose very name is typed comes before those that only mention it.
        def named(action: KeyAction) -> bool:
            typed = self.words.lower().strip()
            return action.name.replace("_", " ").startswith(typed) or action.footer == typed

        column = max(width_of(each.key) for each in self._actions) + 2
        return [
            Row([(pad(each.key, column), "key"), (each.help, "")], each.name)
            for each in sorted(self._actions, key=lambda each: not named(each))
        ]

    def searched(self, row: Row) -> str:
        footer = next(each.footer for each in self._actions if each.name == row.value)
        return f"{super().searched(row)} {row.value.replace('_', ' ')} {footer}"

    def open_box(self, sheet: Sheet, rows: int) -> Box:
        """It keeps its size, so that the eye need not follow it."""
        box = super().open_box(sheet, min(len(self._actions), _SHOWN) + 1)
        hint = "" if self.words else tr("Type a word to find one")
        [typed] = self._input.lines(box.width - 2, 1)
        sheet.line(box.x, box.y, [(": ", "key"), *typed, (hint, "faint")], box.width)
        return box._replace(y=box.y + 1, height=box.height - 1)

    def paint_search(self, sheet: Sheet, box: Box) -> None:
        """It is on the top line already."""

    def actions(self) -> list[KeyAction]:
        return fixed_actions("palette")

    def press(self, key: str) -> None:
        if action := next((each for each in self.actions() if key in each.keys), None):
            self.act(action.name)
        elif key == "backspace" and not self.words:
            self.do_close()
        elif self.words or key not in ("/", "space"):  # a slash searches elsewhere
            self._input.press(key)
            self._narrow()

    def paste(self, text: str) -> None:
        self._input.insert(text if self.words else text.lstrip("/ "))
        self._narrow()

    def _narrow(self) -> None:
        if self.words != self._input.text:
            self.words, self.index = self._input.text, 0
