"""A rule set as a flat list of keys and values, and as a file of only its changes."""

import json
import pathlib
from functools import cache, lru_cache
from typing import Any

import msgspec

from ...base.messages import message
from ...rules.ruleset import Rules
from ..toml.changes import overlay
from ..toml.reader import Plain, Source, fold
from .loading import FORMAT, checked, shipped_plain, shipped_rules

Path = tuple[str, ...]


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
    return "" if value is None else _toml_of_json(json.dumps(value))


@lru_cache(4096)
def _toml_of_json(value: str) -> str:
    """The rules screen shows thousands of values, few of which differ, and tomlkit is slow."""
    from ..toml.rewriting import one_line

    return str(one_line(json.loads(value)).as_string())


def changes_in(rules: Rules) -> dict[Path, Any]:
    shipped = shipped_values()
    return {path: value for path, value in values_of(rules).items() if shipped.get(path) != value}


def settings_for(rules: Rules) -> list[str]:
    """The --set values that make these rules out of the shipped ones."""
    return [f"{'.'.join(path)}={as_toml(value)}" for path, value in changes_in(rules).items()]


def write_changes(file: pathlib.Path, rules: Rules, overwrite: bool) -> None:
    """A rule file that is there already keeps its comments."""
    from ..toml.rewriting import rewrite

    def read(plain: Plain) -> Plain:
        changes = {key: value for key, value in plain.items() if fold(key) != "format"}
        return _nested_changes(checked(overlay(shipped_plain(), changes), Source(str(file), "")))

    heading = message("file.rules_heading")
    rewrite(file, _nested_changes(rules), read, overwrite, f"# {heading}\n")


def _nested_changes(rules: Rules) -> Plain:
    nested: Plain = {}
    for (*tables, key), value in changes_in(rules).items():
        holder = nested
        for table in tables:
            holder = holder.setdefault(table, {})
        holder[key] = value
    return {"format": FORMAT} | nested
