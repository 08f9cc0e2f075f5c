"""The headquarters' papers: the cards of the last turn, the log, and the ledger of orders."""

from ..toolkit.dialogues import Chooser
from ..toolkit.keys import KeyAction


class ListPage(Chooser):
    """A list to read, not to choose from."""

    sections = ("search", "list")
    width = 110

    def footer_actions(self) -> list[KeyAction]:
        step = KeyAction("down", ("up/down",), "select", "")
        return [step, *(each for each in super().footer_actions() if each.name != "choose")]
