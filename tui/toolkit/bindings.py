"""A player's own keys: how they may be spelt, and which cannot stand together."""

import re
from collections.abc import Iterator
from functools import cache
from importlib.resources import files
from string import ascii_lowercase
from typing import Any, NamedTuple

from tigertally.core.base.errors import BadInput, unknown
from tigertally.core.base.messages import message
from tigertally.core.base.shipped import read_shipped
from tigertally.core.files.toml.decoding import spelt
from tigertally.core.files.toml.reader import faults_at
from tigertally.core.rules.schema import Fault

from .keys import Bindings, KeyAction, key_name, section_with, usual_keys
from .text import tr_data

MOST_KEYS = 6  # for one action
_NAMED = (
    "space", "enter", "tab", "escape", "backspace", "delete", "insert", "home", "end", "pageup",
    "pagedown", "up", "down", "left", "right", *(f"f{n}" for n in range(1, 13)),
)  # fmt: skip
_OTHER_NAMES = {
    "esc": "escape", "return": "enter", "spacebar": "space", "del": "delete", "ins": "insert",
    "pgup": "pageup", "pgdn": "pagedown", "control": "ctrl", "comma": ",", "period": ".",
}  # fmt: skip
_MODIFIERS = "ctrl", "shift"
_DOUBLES = {"ctrl+i": "Tab", "ctrl+m": "Enter", "ctrl+j": "Enter", "ctrl+h": "Backspace"}
_PICK_BY_NUMBER = "watching", "war_watch", "officer", "editor"


class Clash(NamedTuple):
    section: str
    action: str
    key: str
    holder: KeyAction | None  # with none, the key picks by number

    def fault(self) -> Fault:
        place, holder = ("keys", self.section, self.action), self.holder
        if holder is None:
            return place, message("keys.picks_by_number", pressed=self.key)
        taken = {"action": f"{holder.section}.{holder.name}", "help": tr_data(holder.help)}
        return place, message("keys.taken", pressed=key_name(self.key), **taken)


@cache
def sections() -> dict[str, dict[str, Any]]:
    path = files("tigertally.data") / "ui" / "sections.toml"
    listed = read_shipped(path)
    return listed | {name: {"title": name} for name in usual_keys() if name not in listed}


def companions(section: str) -> list[str]:
    """The sections that can be on a screen with it, itself among them."""
    every = sections()
    return [
        name
        for name, each in every.items()
        if "everywhere" in (section, name)
        or section in (name, *each.get("with", ()))
        or name in every[section].get("with", ())
    ]


def key_from(text: str) -> str:
    """As pages are given it: "Ctrl-N" is ctrl+n, and "Shift+n" is N."""
    text = "space" if text.isspace() else text.strip()
    if len(text) == 1 and text.isprintable():
        return text
    plain = re.sub(r"page[ _-]", "page", re.sub(r"^\^", "ctrl+", text.lower()))
    *held, key = (_OTHER_NAMES.get(part, part) for part in re.split(r"\s*[+-]\s*(?=.)", plain))
    for each in held:
        if each not in _MODIFIERS:
            raise BadInput(message("keys.bad_modifier", text=text[:40]))
    held = [each for each in _MODIFIERS if each in held]
    if key in _NAMED or (len(key) == 1 and key.isprintable() and not held):
        return "+".join((*held, key))
    if len(key) != 1:
        raise BadInput(unknown("key", key, _NAMED))
    if key not in ascii_lowercase or len(held) > 1:
        raise BadInput(message("keys.cannot_be_sent", text=text[:40]))
    if twin := _DOUBLES.get(f"{held[0]}+{key}"):
        raise BadInput(message("keys.sent_as_another", other=twin, text=text))
    return key.upper() if held == ["shift"] else f"ctrl+{key}"


def clashes(bindings: Bindings) -> Iterator[Clash]:
    """Some of the usual keys hide each other on purpose, and are let be."""
    usual = usual_keys()
    for section, own in bindings.items():
        near = companions(section)
        others = [action for name in near for action in section_with(name, bindings)]
        for name, keys in own.items():
            was = usual[section][name]["keys"]
            for key in keys:
                if key.isdigit() and key not in was and {*near} & {*_PICK_BY_NUMBER}:
                    yield Clash(section, name, key, None)
                for other in others:
                    as_ever = key in was and key in usual[other.section][other.name]["keys"]
                    if key in other.keys and other.name != name and not as_ever:
                        yield Clash(section, name, key, other)
                        break


def read_bindings(tables: list[Any], faults: list[Fault]) -> dict[str, dict[str, tuple[str, ...]]]:
    """From a file's [keys], however spelt, adding to `faults` whatever is wrong with them."""
    usual, found = usual_keys(), dict[str, dict[str, tuple[str, ...]]]()
    if not all(isinstance(each, dict) for each in tables):
        faults.append((("keys",), message("keys.not_tables")))
        return found
    for heading, table in (pair for each in tables for pair in each.items()):
        section = spelt(heading, usual)
        if not isinstance(table, dict):
            faults.append((("keys", heading), message("keys.no_section")))
        elif section is None:
            faults.append((("keys", heading), unknown("section", heading, usual)))
        else:
            for name, value in table.items():
                try:
                    if (action := spelt(name, usual[section])) is None:
                        raise BadInput(unknown("action", name, usual[section]))
                    if action in found.get(section, ()):
                        raise BadInput(message("keys.given_twice"))
                    keys = _keys_from(value)
                    found.setdefault(section, {})[action] = keys
                except BadInput as error:
                    faults += faults_at(("keys", heading, name), error)
    faults += [clash.fault() for clash in clashes(found)]
    return found


def _keys_from(value: Any) -> tuple[str, ...]:
    given = value if isinstance(value, list) else [value]
    if not all(isinstance(each, str) for each in given):
        raise BadInput(message("keys.not_keys"))
    if not all(given) or not 0 < len(given) <= MOST_KEYS:
        raise BadInput(message("keys.how_many", most=MOST_KEYS))
    return tuple(dict.fromkeys(map(key_from, given)))
