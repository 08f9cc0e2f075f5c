"""Every action of a page, narrowed by typing."""

from collections.abc import Sequence

from .dialogues import Chooser, Row
from .help import listed
from .keys import KeyAction
from .page import Page
from .sheet import Box, Sheet, fit

_MOST_TYPED = 40
_SHOWN = 14
_STEERING = {
    "enter": "choose", "escape": "close", "ctrl+c": "close", "ctrl+p": "close", "up": "up",
    "shift+tab": "up", "down": "down", "tab": "down", "pageup": "page_up",
    "pagedown": "page_down", "home": "first", "end": "last",
}  # fmt: skip


class Palette(Chooser):
    """Letters are for typing here, so its own keys are fixed."""

    def __init__(self, page: Page) -> None:
        super().__init__("Commands", (), page.run)
        moves = ("map", "list", "panes")
        actions = [each for each in listed(page) if each.name != "actions"]
        self._actions = sorted(actions, key=lambda each: each.section in moves)

    def rows(self, width: int) -> Sequence[Row]:
        # One whose very name is typed comes before those that only mention it.
        def named(action: KeyAction) -> bool:
            typed = self.words.lower().strip()
            return action.name.replace("_", " ").startswith(typed) or action.footer == typed

        return [
            Row([(fit(each.key, 12), "key"), (each.help, "")], each.name)
            for each in sorted(self._actions, key=lambda each: not named(each))
        ]

    def searched(self, row: Row) -> str:
        footer = next(each.footer for each in self._actions if each.name == row.value)
        return f"{super().searched(row)} {row.value.replace('_', ' ')} {footer}"

    def open_box(self, sheet: Sheet, rows: int) -> Box:
        """It keeps its size, so that the eye need not follow it."""
        box = super().open_box(sheet, min(len(self._actions), _SHOWN) + 1)
        hint = "" if self.words else "Type a word to find one"
        typed = [(": ", "key"), (self.words, "strong"), (" ", "cursor"), (hint, "faint")]
        sheet.line(box.x, box.y, typed, box.width)
        return box._replace(y=box.y + 1, height=box.height - 1)

    def paint_search(self, sheet: Sheet, box: Box) -> None:
        """It is on the top line already."""

    def footer_actions(self) -> list[KeyAction]:
        return [
            KeyAction("down", ("up/down",), "select", ""),
            KeyAction("choose", ("enter",), "do it", ""),
            KeyAction("close", ("escape",), "back", ""),
        ]

    def actions(self) -> list[KeyAction]:
        return [KeyAction(name, (key,), "", "") for key, name in _STEERING.items()]

    def press(self, key: str) -> None:
        if len(key) == 1 or key == "space":
            self.paste(key if len(key) == 1 else " ")
        elif key in ("backspace", "ctrl+u") and self.words:
            self.words, self.index = self.words[:-1] if key == "backspace" else "", 0
        elif name := _STEERING.get("escape" if key == "backspace" else key):
            self.act(name)

    def paste(self, text: str) -> None:
        typed = self.words + "".join(filter(str.isprintable, text[:_MOST_TYPED]))
        self.words, self.index = typed.lstrip("/ ")[:_MOST_TYPED], 0
