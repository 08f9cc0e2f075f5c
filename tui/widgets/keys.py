"""The one registry of actions behind the keys, the footer, the help and the palette."""

from collections.abc import Iterable, Mapping
from functools import cache
from typing import NamedTuple

from ..render.look import ui_data

Bindings = Mapping[str, Mapping[str, tuple[str, ...]]]  # keys by section and action

_NAMES = {"escape": "Esc", "pageup": "PgUp", "pagedown": "PgDn"}
_bindings: dict[str, Mapping[str, tuple[str, ...]]] = {}


class Action(NamedTuple):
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
    return "+".join(_NAMES.get(part, part.title()) for part in key.split("+"))


def rebind(bindings: Bindings) -> None:
    """For the whole process, since it has one keyboard."""
    if bindings != _bindings:
        _bindings.clear()
        _bindings.update(bindings)
        _section.cache_clear()


def section_with(name: str, bindings: Bindings) -> list[Action]:
    own = bindings.get(name, {})
    return [
        Action(action, own.get(action, tuple(e["keys"])), e.get("footer", ""), e["help"], name)
        for action, e in ui_data("keys")[name].items()
    ]


@cache
def _section(name: str) -> list[Action]:
    return section_with(name, _bindings)


def actions_in(sections: Iterable[str]) -> list[Action]:
    """A page's own action takes the place of the one of that name which works everywhere."""
    own = [action for name in sections for action in _section(name)]
    names = {action.name for action in own}
    return own + [action for action in _section("everywhere") if action.name not in names]
