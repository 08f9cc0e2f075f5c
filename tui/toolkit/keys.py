"""The one registry of actions behind the keys, the footer, the help and the palette."""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any, NamedTuple

from tigertally.core.base import language

from .look import ui_data

Bindings = Mapping[str, Mapping[str, tuple[str, ...]]]  # keys by section and action

_NO_KEY = "unbound"  # such an action is still in the palette
CONTEXT = "key"  # of these names' translations
NAMES = {
    _NO_KEY: "(none)", "escape": "Esc", "enter": "Enter", "space": "Space", "shift": "Shift",
    "up": "Up", "down": "Down", "left": "Left", "right": "Right", "backspace": "Backspace",
    "pageup": "PgUp", "pagedown": "PgDn", "home": "Home", "end": "End",
}  # fmt: skip
_NOT_SECTIONS = "footers", "fixed"
_bindings: dict[str, Mapping[str, tuple[str, ...]]] = {}


class KeyAction(NamedTuple):
    name: str
    keys: tuple[str, ...]
    footer: str
    help: str
    section: str = ""

    @property
    def key(self) -> str:
        return key_name(self.keys[0])

    @property
    def rebound(self) -> bool:
        return self.name in _bindings.get(self.section, ())


def key_name(key: str) -> str:
    if len(key) == 1:
        return key
    if pair := re.fullmatch("(.+?)/(.+)", key):
        return "/".join(map(key_name, pair.groups()))
    names = (NAMES.get(part, part.title()) for part in key.split("+"))
    return "+".join(language.current().pgettext(CONTEXT, name) for name in names)


def rebind(bindings: Bindings) -> None:
    """For the whole process, since it has one keyboard."""
    if bindings != _bindings:
        _bindings.clear()
        _bindings.update(bindings)
        _section.cache_clear()


@cache
def usual_keys() -> dict[str, dict[str, dict[str, Any]]]:
    """The sections of the key files."""
    return {name: table for name, table in ui_data("keys").items() if name not in _NOT_SECTIONS}


@cache
def fixed_actions(page: str) -> list[KeyAction]:
    """For a page where letters are for typing, whose keys therefore cannot be changed."""
    return [
        KeyAction(name, tuple(entry["keys"]), entry.get("footer", ""), "")
        for name, entry in ui_data("keys")["fixed"][page].items()
    ]


def section_with(name: str, bindings: Bindings) -> list[KeyAction]:
    own = bindings.get(name, {})
    return [
        KeyAction(
            action, own.get(action) or _free(e, bindings), e.get("footer", ""), e["help"], name
        )
        for action, e in usual_keys()[name].items()
    ]


def _free(entry: dict[str, Any], bindings: Bindings) -> tuple[str, ...]:
    """A key that `yields` is newer than settings files, and gives way to a player's own choice."""
    his = {key for own in bindings.values() for keys in own.values() for key in keys}
    kept = tuple(key for key in entry["keys"] if not (entry.get("yields") and key in his))
    return kept or (_NO_KEY,)


@cache
def _section(name: str) -> list[KeyAction]:
    return section_with(name, _bindings)


def actions_in(sections: Iterable[str]) -> list[KeyAction]:
    """A page's own action takes the place of the one of that name which works everywhere."""
    own = [action for name in sections for action in _section(name)]
    names = {action.name for action in own}
    return own + [action for action in _section("everywhere") if action.name not in names]
