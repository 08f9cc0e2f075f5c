"""Finds the variant that turns one scenario into another."""

from collections.abc import Iterator
from typing import Any

from ..toml.reader import Plain, fold


def variant_between(before: Plain, after: Plain) -> Plain:
    changes = list(_changes(before, after, ""))
    variant = {
        "remove": [key for key, value in changes if value is None],
        "set": {key: value for key, value in changes if value is not None},
    }
    return {part: listed for part, listed in variant.items() if listed}


def _changes(old: Any, new: Any, above: str) -> Iterator[tuple[str, Any]]:
    """Dotted keys and their new values, with None for what is gone."""
    if old == new:
        return
    if isinstance(old, list) and isinstance(new, list) and (tables := _as_tables(old, new)):
        old, new = tables
    if isinstance(old, dict) and isinstance(new, dict):
        for key in old | new:
            yield from _changes(old.get(key), new.get(key), f"{above}.{key}" if above else key)
    else:
        yield above, new


def _as_tables(old: list[Any], new: list[Any]) -> tuple[Plain, Plain] | None:
    """Entries by name, else by number. A variant cannot add one, so then the list goes whole."""
    if not all(isinstance(each, dict) for each in old + new):
        return None
    was, now = ([each.get("name", "") for each in entries] for entries in (old, new))
    # A name that is a number would be taken for another entry's place.
    if any(name.isdecimal() for name in was + now):
        return None
    usable = len({fold(name) for name in was if name and "." not in name}) == len(was)
    if usable and [name for name in was if name in now] == now:
        return dict(zip(was, old, strict=True)), dict(zip(now, new, strict=True))
    if len(old) != len(new):
        return None
    return (
        {str(number): each for number, each in enumerate(old, 1)},
        {str(number): each for number, each in enumerate(new, 1)},
    )
