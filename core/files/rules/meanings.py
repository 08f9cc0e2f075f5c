"""What each rule value means: the comments in the shipped rule files."""

import re
from functools import cache

from msgspec import inspect as types

from ...rules.ruleset import Rules
from ..toml.decoding import shape_of
from .loading import DATA

Path = tuple[str, ...]
_COMMENTED = re.compile(r"([\w.-]+) = .*?\s+# (.+)")
_ANY_ENTRY = "*"


def _field_of(path: Path) -> Path:
    """The same for one field of every entry of a table, such as each troop's pace."""
    shape: types.Type | None = shape_of(Rules)
    field = []
    for part in path[:-1]:
        if isinstance(shape, types.DictType):
            part, shape = _ANY_ENTRY, shape.value_type
        elif isinstance(shape, types.StructType):
            shape = next((each.type for each in shape.fields if each.name == part), None)
        field.append(part)
    return (*field, path[-1])


@cache
def _comments() -> dict[Path, str]:
    """By full path, and the first for each field as well."""
    found: dict[Path, str] = {}
    for file in sorted((DATA / "rules").glob("*.toml")):
        table: list[str] = []
        for line in file.read_text(encoding="utf-8").splitlines():
            if line.startswith("["):
                table = line[1 : line.index("]")].split(".")
            elif commented := _COMMENTED.fullmatch(line):
                path = (*table, *commented[1].split("."))
                found[path] = commented[2]
                found.setdefault(_field_of(path), commented[2])
    return found


@cache
def meaning_of(path: Path) -> str:
    """Its own comment, that of the same field in another entry, or that of its inline table."""
    if not path:
        return ""
    return _comments().get(path) or _comments().get(_field_of(path)) or meaning_of(path[:-1])


def all_meanings() -> list[str]:
    return list(dict.fromkeys(_comments().values()))
