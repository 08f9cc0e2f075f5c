"""The help of any page: its guide, and then its keys."""

from .dialogues import Reader
from .keys import KeyAction, key_name
from .page import Page
from .sheet import Line, fit


def listed(page: Page) -> list[KeyAction]:
    """Its actions, as the help and the palette tell of them."""
    special = page.stage.quit_help
    return [a._replace(help=special) if special and a.name == "quit" else a for a in page.actions()]


class Help(Reader):
    sections = ("search", "list")
    hanging = False

    def __init__(self, page: Page) -> None:
        lines: list[Line] = [[(page.worded(text), "")] for text in page.guide()]
        lines += [[]] * bool(lines)
        for action in listed(page):
            keys = " ".join(key_name(key) for key in action.keys[:2])
            lines.append([(fit(keys, 15), "key"), (action.help, "")])
        super().__init__(f"Help: {page.title}", lines, 15)

    def do_help(self) -> None:
        self.do_close()
