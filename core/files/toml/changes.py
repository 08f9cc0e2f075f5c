"""Changes laid over plain data: a file of differences, or one dotted key at a time."""

import tomllib
from collections.abc import Collection, Sequence
from typing import Any

from ...base.errors import BadInput, unknown
from ...base.messages import located, message
from .decoding import spelt
from .reader import MOST_NESTING, TOO_DEEP, Plain, fold, line_of_deep_key

EVERY = "*"  # in a dotted key, each entry of a table or a list
_MOST_SHOWN = 200  # characters of a refused key, with the name of its file


def overlay(base: Plain, changes: Plain) -> Plain:
    """Tables merge; everything else, lists included, is replaced."""
    merged = dict(base)
    for given, value in changes.items():
        name = spelt(given, base) or given
        old = merged.get(name)
        both = isinstance(old, dict) and isinstance(value, dict)
        merged[name] = overlay(old, value) if both and isinstance(old, dict) else value
    return merged


def value_from(text: str) -> Any:
    """A TOML value; bare words are text, since a shell eats the quotes."""
    if line_of_deep_key(text):
        return text.strip()
    try:
        word = text.strip().lower()
        return tomllib.loads(f"v = {word if word in ('true', 'false') else text}")["v"]
    except (ValueError, RecursionError):
        return text.strip()


def split_setting(setting: str) -> tuple[list[str], Any]:
    """The parts of the key, and the value, of KEY=VALUE."""
    key, equals, value = setting.partition("=")
    path = key.strip().split(".")
    if not (equals and value.strip() and all(path)) or len(path) > MOST_NESTING:
        raise BadInput(message("rule_checks.bad_setting", setting=setting))
    return path, value_from(value)


def points_as_text(value: Any, points: Collection[str], key: str = "") -> Any:
    """Under those keys, a position written as [34.6, 110.3] is the same as one in quotes."""
    if isinstance(value, dict):
        return {name: points_as_text(each, points, fold(name)) for name, each in value.items()}
    if not isinstance(value, list):
        return value
    if key in points and value and all(type(each) in (int, float) for each in value):
        return ", ".join(map(str, value))
    return [points_as_text(each, points, key) for each in value]


def _slot(holder: Any, part: str, where: str) -> str | int:
    """A table's key, or a list's entry by its number from 1 or by its name."""
    if isinstance(holder, dict):
        return spelt(part, holder) or part
    if not isinstance(holder, list):
        raise BadInput(located(where, message("toml.nothing_inside", part=part)))
    names = [str(each.get("name", "")) if isinstance(each, dict) else "" for each in holder]
    if found := spelt(part, filter(None, names)):
        return names.index(found)
    if part.isdecimal() and len(part) < 6 and 1 <= int(part) <= len(holder):
        return int(part) - 1
    choices = [name or str(number) for number, name in enumerate(names, 1)]
    raise BadInput(located(where, unknown("entry", part, choices)))


def edited(holder: Any, path: list[str], value: Any, where: str) -> Any:
    """A copy with one value set, or removed if it is None. Only the way to it is copied."""
    if len(path) > MOST_NESTING:
        raise BadInput(located(f"{where[:_MOST_SHOWN]}...", TOO_DEEP))
    if path[0] == EVERY:
        return _each_edited(holder, path[1:], value, where)
    slot = _slot(holder, path[0], where)
    copy = holder.copy()
    absent = isinstance(holder, dict) and slot not in holder
    if absent and (value is None or (len(path) > 2 and holder)):
        raise BadInput(located(where, unknown("key", path[0], holder)))
    if len(path) > 1:
        copy[slot] = edited({} if absent else holder[slot], path[1:], value, where)
    elif value is None:
        del copy[slot]
    else:
        copy[slot] = value
    return copy


def _each_edited(holder: Any, path: list[str], value: Any, where: str) -> Any:
    slots, copy = _slots(holder, path, where), holder.copy()
    for slot in reversed(slots):
        if not path and value is None:
            del copy[slot]
        else:
            copy[slot] = edited(holder[slot], path, value, where) if path else value
    return copy


def _slots(holder: Any, path: Sequence[str], where: str) -> list[Any]:
    """The entries that `*` stands for: all but those that lack the table which the path goes by."""
    if not isinstance(holder, dict | list):
        raise BadInput(located(where, message("toml.nothing_inside", part=EVERY)))
    slots: list[Any] = list(holder if isinstance(holder, dict) else range(len(holder)))
    inner = [slot for slot in slots if isinstance(holder[slot], dict | list)] if path else slots
    if len(path) > 1 and path[0] != EVERY:
        tables = [slot for slot in inner if isinstance(holder[slot], dict)]
        # If none has it, the first will name the slip.
        inner = [slot for slot in tables if holder[slot].get(spelt(path[0], holder[slot]))] or inner
    if not inner:
        raise BadInput(located(where, message("toml.no_entries")))
    return inner


def values_at(holder: Any, path: Sequence[str], where: str) -> list[Any]:
    """What `edited` would replace, with None for each value that is not written."""
    if not path or holder is None:
        return [holder]
    slots = _slots(holder, path[1:], where) if path[0] == EVERY else [_slot(holder, path[0], where)]
    entries = [holder.get(slot) if isinstance(holder, dict) else holder[slot] for slot in slots]
    return [value for entry in entries for value in values_at(entry, path[1:], where)]
