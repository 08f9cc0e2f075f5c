"""A list to read and search, not to choose from."""

from ..toolkit.dialogues import Chooser


class ListPage(Chooser):
    sections = ("search", "list")
    footer = "list_to_read"
    width = 110
