"""The help of any page: its guide, and then its keys."""

from .dialogues import Reader
from .keys import KeyAction, key_name
from .page import Page
from .sheet import Line, table, width_of
from .text import tr, tr_data


def described_actions(page: Page) -> list[KeyAction]:
    """Its actions, with their help in the player's language."""
    special = next((each.quit_help() for each in page.stage.pages if each.quit_help), "")
    return [
        each._replace(help=special if special and each.name == "quit" else tr_data(each.help))
        for each in page.actions()
    ]


class Help(Reader):
    sections = ("search", "list")
    hanging = False

    def __init__(self, page: Page) -> None:
        guide: list[Line] = [[(text, "")] for text in page.guide()]
        keys = table([
            [(" ".join(map(key_name, action.keys[:2])), "key"), (action.help, "")]
            for action in described_actions(page)
        ])  # fmt: skip
        lines = [*guide, [], *keys] if guide else keys
        super().__init__(tr("Help: {page}", page=page.title), lines, width_of(keys[0][0][0]))

    def do_help(self) -> None:
        self.do_close()
