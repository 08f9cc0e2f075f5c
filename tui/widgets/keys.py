"""The one registry of actions behind the keys, the footer and the help."""

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from ..render.look import ui_data

_NAMES = {"escape": "Esc", "pageup": "PgUp", "pagedown": "PgDn"}


class Action(NamedTuple):
    name: str
    keys: tuple[str, ...]
    footer: str
    help: str

    @property
    def key(self) -> str:
        return key_name(self.keys[0])


def key_name(key: str) -> str:
    if len(key) == 1:
        return key
    return "+".join(_NAMES.get(part, part.title()) for part in key.split("+"))


@cache
def _section(name: str) -> list[Action]:
    return [
        Action(action, tuple(entry["keys"]), entry.get("footer", ""), entry["help"])
        for action, entry in ui_data("keys")[name].items()
    ]


def actions_in(sections: Iterable[str]) -> list[Action]:
    return [action for name in (*sections, "everywhere") for action in _section(name)]
