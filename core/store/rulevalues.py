"""A rule set as a flat list of keys and values, and as a file of only its changes."""

import json
from functools import cache
from typing import Any

import msgspec
import tomli_w

from ..rules.book import Rules
from .rulebooks import FORMAT, shipped_rules
from .text import Plain

Path = tuple[str, ...]
_HEADING = "# Changes to Tiger Tally's shipped rules. Use with --rules FILE.\n\n"


def plain_of(rules: Rules) -> Plain:
    """As a rule file would have it, defaults included."""

    def clean(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: clean(each) for key, each in value.items() if each is not None}
        return [clean(each) for each in value] if isinstance(value, list | tuple) else value

    plain: Plain = clean(msgspec.to_builtins(rules))
    return plain


def flatten(plain: Plain, path: Path = ()) -> dict[Path, Any]:
    """A list counts as one value, since a file of changes replaces it whole."""
    found: dict[Path, Any] = {}
    for key, value in plain.items():
        found |= flatten(value, (*path, key)) if isinstance(value, dict) else {(*path, key): value}
    return found


def values_of(rules: Rules) -> dict[Path, Any]:
    """A profile leaves out its zeros, but they are values all the same."""
    plain = plain_of(rules)
    for name, troop in rules.troops.items():
        plain["troops"][name]["profile"] = msgspec.structs.asdict(troop.profile)
    return flatten(plain)


@cache
def shipped_values() -> dict[Path, Any]:
    return values_of(shipped_rules())


def as_toml(value: Any) -> str:
    """On one line, which tomli-w does not offer for lists."""
    if isinstance(value, dict):
        return "{ " + ", ".join(f"{key} = {as_toml(each)}" for key, each in value.items()) + " }"
    if isinstance(value, list):
        return "[" + ", ".join(map(as_toml, value)) + "]"
    return "" if value is None else json.dumps(value, ensure_ascii=False)


def changes_in(rules: Rules) -> dict[Path, Any]:
    shipped = shipped_values()
    return {path: value for path, value in values_of(rules).items() if shipped.get(path) != value}


def settings_for(rules: Rules) -> list[str]:
    """The --set values that make these rules out of the shipped ones."""
    return [f"{'.'.join(path)}={as_toml(value)}" for path, value in changes_in(rules).items()]


def changes_file(rules: Rules) -> str:
    nested: Plain = {}
    for (*tables, key), value in changes_in(rules).items():
        holder = nested
        for table in tables:
            holder = holder.setdefault(table, {})
        holder[key] = value
    return _HEADING + tomli_w.dumps({"format": FORMAT} | nested)
