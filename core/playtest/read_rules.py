"""A copy of a rule set that notes which of its values a game looks at."""

from types import new_class
from typing import Any

from msgspec import Struct
from msgspec.structs import asdict

from ..rules.cards import Effect
from ..rules.profile import Profile
from ..rules.ruleset import Rules

# Games keep and compare these, so they stay as they are, and count as read when they are fetched.
_WHOLE = Effect, Profile


def noting_reads(rules: Rules) -> tuple[Rules, set[str]]:
    """The copy, and the dotted keys that have been read from it so far."""
    read = set[str]()
    # By the identity of each watched table: what to note for each of its fields.
    notes: dict[int, dict[str, str]] = {}
    kinds: dict[type, type] = {}

    def fetch(table: object, name: str) -> Any:
        if key := notes.get(id(table), {}).get(name):
            read.add(key)
        return object.__getattribute__(table, name)

    def watched(value: Any, key: str) -> Any:
        if not _has_parts(value):
            return value
        if isinstance(value, dict):
            return {name: watched(each, f"{key}{name}.") for name, each in value.items()}
        kind, fields = type(value), asdict(value)
        if kind not in kinds:
            body = {"__getattribute__": fetch}
            kinds[kind] = new_class(kind.__name__, (kind,), exec_body=lambda own: own.update(body))
        copy = kinds[kind](**{name: watched(v, f"{key}{name}.") for name, v in fields.items()})
        notes[id(copy)] = {name: key + name for name, v in fields.items() if not _has_parts(v)}
        return copy

    return watched(rules, ""), read


def _has_parts(value: Any) -> bool:
    if isinstance(value, dict):
        return any(map(_has_parts, value.values()))
    return isinstance(value, Struct) and not isinstance(value, _WHOLE)
