"""Decodes plain data into frozen types, finding every fault instead of only the first."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache
from typing import Any, TypeVar

import msgspec
from msgspec import inspect as types

from ..base.errors import unknown
from ..rules.fields import Fault, Key
from .text import Source, fold

T = TypeVar("T")
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069]")
# Keys whose value is a name from the rules, and so is read in any letter case.
_REFERENCES = frozenset({
    "troop", "formation", "formations", "weapon", "armour", "missile", "tool", "temper", "skill",
    "skills", "gait", "on_sight", "on_charge", "kind", "card", "cards", "kingdom", "kingdoms",
    "talents", "tests", "characteristic", "enemy", "unexplored",
})  # fmt: skip


@cache
def shape_of(kind: type) -> types.Type:
    return types.type_info(kind)


def tidy(plain: Any, kind: type, source: Source) -> Any:
    """The same data with its names spelt our way, or every reason why it does not fit the type."""
    faults: list[Fault] = []
    tidied = _tidy(plain, shape_of(kind), (), faults)
    if faults:
        raise source.refuse(faults)
    return tidied


def decode(plain: Any, kind: type[T], source: Source) -> T:
    try:
        return msgspec.convert(tidy(plain, kind, source), kind)
    except msgspec.ValidationError as error:
        raise source.refuse([((), str(error))]) from None


def spelt(name: str, known: Iterable[str]) -> str | None:
    folded = fold(name)
    return next((each for each in known if each == name or fold(each) == folded), None)


def _tidy(value: Any, shape: types.Type, key: Key, faults: list[Fault]) -> Any:
    def refuse(wanted: str) -> Any:
        kind = "a table" if isinstance(value, dict) else "a list" * isinstance(value, list)
        shown = str(value).lower() if isinstance(value, bool) else repr(value)[:60]
        faults.append((key, f"must be {wanted}, not {kind or shown}"))

    match shape:
        case types.UnionType():
            return _one_of(value, shape, key, faults)
        case types.StructType():
            return (
                _table(value, shape, key, faults) if isinstance(value, dict) else refuse("a table")
            )
        case types.DictType():
            if not isinstance(value, dict):
                return refuse("a table")
            return {
                _tidy(_reference(name), shape.key_type, (*key, name), faults):
                    _tidy(each, shape.value_type, (*key, name), faults)
                for name, each in value.items()
            }  # fmt: skip
        case types.VarTupleType() | types.TupleType():
            if isinstance(value, str) and isinstance(shape, types.VarTupleType):
                value = [value]
            return (
                _list(value, shape, key, faults)
                if isinstance(value, list | tuple)
                else refuse("a list")
            )
        case types.LiteralType():
            if isinstance(value, str) and all(isinstance(each, str) for each in shape.values):
                names = [str(each) for each in shape.values]
                if (found := spelt(value, names)) is None:
                    faults.append((key, unknown("value", value, names)))
                return found
            fits = value in shape.values and not isinstance(value, bool | float)
            return value if fits else refuse(" or ".join(map(repr, shape.values)))
        case types.BoolType():
            return value if isinstance(value, bool) else refuse("true or false")
        case types.IntType():
            if isinstance(value, float) and value.is_integer():
                value = int(value)
            if type(value) is not int:
                return refuse("a whole number")
            low, high = shape.ge, shape.le
            fits = (low is None or value >= low) and (high is None or value <= high)
            return value if fits else refuse(f"from {low} to {high}")
        case types.StrType():
            return (
                _text(value, shape, key, faults)
                if isinstance(value, str)
                else refuse("text in quotes")
            )
    return value


def _reference(name: str) -> str:
    return name.strip().lower()


def _text(value: str, shape: types.StrType, key: Key, faults: list[Fault]) -> str:
    value = unicodedata.normalize("NFC", value)
    if next((part for part in reversed(key) if isinstance(part, str)), "") in _REFERENCES:
        value = _reference(value)
    one_line = shape.min_length is not None
    value = value.strip() if one_line else value
    if _CONTROLS.search(value) or (one_line and re.search("[\n\t]", value)):
        faults.append((key, "holds a control character"))
    elif len(value) < (shape.min_length or 0):
        faults.append((key, "is empty"))
    elif shape.max_length and len(value) > shape.max_length:
        faults.append((key, f"is {len(value)} characters long; the limit is {shape.max_length}"))
    elif shape.pattern and not re.fullmatch(shape.pattern, value):
        faults.append((key, f"must be one plain keyboard character, not {value[:20]!r}"))
    return value


def _list(
    value: Any, shape: types.VarTupleType | types.TupleType, key: Key, faults: list[Fault]
) -> list[Any]:
    if isinstance(shape, types.TupleType):
        least = most = len(shape.item_types)
        items = list(shape.item_types)
    else:
        least, most = shape.min_length or 0, shape.max_length or 1000
        items = [shape.item_type] * len(value)
    if not least <= len(value) <= most:
        wanted = str(most) if least == most else f"from {least} to {most}"
        faults.append((key, f"has {len(value)} entries, but must have {wanted}"))
        return []
    return [_tidy(each, items[n], (*key, n), faults) for n, each in enumerate(value)]


def _table(
    value: dict[str, Any], shape: types.StructType, key: Key, faults: list[Fault]
) -> dict[str, Any]:
    fields = {field.encode_name: field for field in shape.fields}
    tidied: dict[str, Any] = {shape.tag_field: shape.tag} if shape.tag_field else {}
    misspelt = []
    for given, each in value.items():
        if fold(given) == shape.tag_field:
            continue
        name = given if given in fields else spelt(given, fields)
        if name is None:
            misspelt.append(unknown("key", given, fields))
            faults.append(((*key, given), misspelt[-1]))
        elif name in tidied:
            faults.append(((*key, given), "is given twice"))
        else:
            tidied[name] = _tidy(each, fields[name].type, (*key, name), faults)
    for name, field in fields.items():
        if field.required and name not in tidied and not any(repr(name) in m for m in misspelt):
            faults.append((key, f"{name!r} is missing"))
    return tidied


def _one_of(value: Any, shape: types.UnionType, key: Key, faults: list[Fault]) -> Any:
    options = [each for each in shape.types if not isinstance(each, types.NoneType)]
    if value is None:
        return None
    if len(options) == 1:
        return _tidy(value, options[0], key, faults)
    tagged = {str(each.tag): each for each in options if isinstance(each, types.StructType)}
    if not tagged:
        names = [v for each in options if isinstance(each, types.LiteralType) for v in each.values]
        return _tidy(value, types.LiteralType(tuple(names)), key, faults)
    field = str(next(iter(tagged.values())).tag_field)
    tag = str(value.get(spelt(field, value) or "", "")) if isinstance(value, dict) else ""
    if (name := spelt(tag, tagged)) is None:
        faults.append((key, unknown(f"effect ({field} = ...)", tag, tagged)))
        return None
    return _table(value, tagged[name], key, faults)
