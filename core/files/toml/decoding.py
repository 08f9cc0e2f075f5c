"""Decodes plain data into frozen types, finding every fault instead of only the first."""

import re
import unicodedata
from collections.abc import Iterable
from difflib import get_close_matches
from functools import cache, reduce
from typing import Any, NamedTuple, TypeVar

import msgspec
from msgspec import inspect as types

from ...base.errors import unknown
from ...base.messages import Message, Text, message, verbatim
from ...rules.schema import Fault, Key
from .reader import Plain, Source, fold

T = TypeVar("T")
MOST_ENTRIES = 1000  # in any table, and in a list that has no limit of its own
MISSING = "toml.missing"  # the code of a required key that is not there
GIVEN_TWICE = message("toml.given_twice")
_A_TABLE, _A_LIST = message("toml.a_table"), message("toml.a_list")
_MOST_STRANGE = 50  # unknown keys of one table; more than are ever shown
_PLAIN_SLIP = 0.66  # how alike a misspelt key must be: "mne" is, to "men"
_STAND_IN = "\ufffd"
# Lone surrogates come from a command line that is not UTF-8, and cannot be saved.
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
# Keys whose value is a name from the rules, and so is read in any letter case.
_REFERENCES = frozenset({
    "troop", "formation", "formations", "weapon", "armour", "missile", "tool", "temper", "skill",
    "skills", "gait", "on_sight", "on_charge", "kind", "card", "cards", "kingdom", "kingdoms",
    "talents", "tests", "characteristic", "enemy", "unexplored", "rider", "runner", "scout",
    "commander", "chase_card", "hurry_card", "wall_card", "nature", "knowledge", "side",
    "on_time", "troops", "militia_troop", "gate", "stakes", "on_lull", "beats", "leanings",
    "frightens", "weather",
})  # fmt: skip


@cache
def shape_of(kind: type) -> types.Type:
    return types.type_info(kind)


class Decoded(NamedTuple):
    """Data with its names spelt our way, and a stand-in for each value that did not fit.

    The stand-ins let the rest be checked against the rules, so that all faults come together.
    """

    plain: Any
    faults: list[Fault]
    spoilt: list[Key]  # where a value was replaced or left out

    def with_breaches(self, breaches: Iterable[Fault]) -> list[Fault]:
        """Its own faults, and those breaches of the rules that no stand-in can have caused."""
        spoilt = set(self.spoilt)
        holders = {key[:-1] for key in spoilt}
        return self.faults + [
            (key, cause)
            for key, cause in breaches
            if key not in holders and not cause.mentions(_STAND_IN)
            if not any(key[:n] in spoilt for n in range(1, len(key) + 1))
        ]


def read(plain: Any, kind: type) -> Decoded:
    reading = Decoded(None, [], [])
    return reading._replace(plain=_tidy(plain, shape_of(kind), (), reading))


def convert(reading: Decoded, kind: type[T], source: Source) -> T:
    try:
        return msgspec.convert(reading.plain, kind)
    except msgspec.ValidationError as error:
        raise source.refuse(reading.faults or [((), verbatim(error))]) from None


def tidy(plain: Any, kind: type, source: Source) -> Any:
    """The same data with its names spelt our way, or every reason why it does not fit the type."""
    reading = read(plain, kind)
    if reading.faults:
        raise source.refuse(reading.faults)
    return reading.plain


def decode(plain: Any, kind: type[T], source: Source) -> T:
    return convert(Decoded(tidy(plain, kind, source), [], []), kind, source)


def spelt(name: str, known: Iterable[str]) -> str | None:
    folded = fold(name)
    return next((each for each in known if each == name or fold(each) == folded), None)


def refuse_newer(plain: Plain, source: Source, newest: int) -> None:
    version = plain.get(spelt("format", plain) or "", newest)
    if type(version) is int and version > newest:
        cause = message("toml.newer", version=version)
        raise source.refuse([(("format",), cause)])


def _spoil(reading: Decoded, key: Key, cause: Message, shape: types.Type) -> Any:
    reading.faults.append((key, cause))
    reading.spoilt.append(key)
    return _stand_in(shape)


def _stand_in(shape: types.Type) -> Any:
    """Any value of the type."""
    match shape:
        case types.UnionType():
            return None if shape.includes_none else _stand_in(shape.types[0])
        case types.StructType():
            tag = {shape.tag_field: shape.tag} if shape.tag_field else {}
            return tag | {f.encode_name: _stand_in(f.type) for f in shape.fields if f.required}
        case types.DictType():
            return {}
        case types.VarTupleType():
            return [_stand_in(shape.item_type)] * (shape.min_length or 0)
        case types.TupleType():
            return [_stand_in(each) for each in shape.item_types]
        case types.LiteralType():
            return shape.values[0]
        case types.BoolType():
            return False
        case types.IntType():
            return max(0, shape.ge or 0)
        case types.StrType():
            return "?" if shape.pattern else _STAND_IN * (shape.min_length or 0)
    return None


def _either(others: Message, last: str) -> Message:
    return message("base.or", others=others, last=last)


def _shown(value: object) -> Text:
    if isinstance(value, dict | list):
        return _A_TABLE if isinstance(value, dict) else _A_LIST
    return str(value).lower() if isinstance(value, bool) else repr(value)[:60]


def _tidy(value: Any, shape: types.Type, key: Key, reading: Decoded) -> Any:
    def refuse(wanted: Message) -> Any:
        cause = message("toml.must_be", wanted=wanted, given=_shown(value))
        return _spoil(reading, key, cause, shape)

    if isinstance(value, dict) and len(value) > MOST_ENTRIES:
        cause = message("toml.too_many_keys", keys=len(value), most=MOST_ENTRIES)
        return _spoil(reading, key, cause, shape)
    match shape:
        case types.UnionType():
            return _one_of(value, shape, key, reading)
        case types.StructType():
            return (
                _table(value, shape, key, reading) if isinstance(value, dict) else refuse(_A_TABLE)
            )
        case types.DictType():
            return (
                _named(value, shape, key, reading) if isinstance(value, dict) else refuse(_A_TABLE)
            )
        case types.VarTupleType() | types.TupleType():
            if isinstance(value, str) and isinstance(shape, types.VarTupleType):
                value = [value]
            return (
                _list(value, shape, key, reading)
                if isinstance(value, list | tuple)
                else refuse(_A_LIST)
            )
        case types.LiteralType():
            if isinstance(value, str) and all(isinstance(each, str) for each in shape.values):
                names = [str(each) for each in shape.values]
                found = spelt(value, names)
                return found or _spoil(reading, key, unknown("value", value, names), shape)
            fits = value in shape.values and not isinstance(value, bool | float)
            choices = [repr(each) for each in shape.values]
            return value if fits else refuse(reduce(_either, choices[1:], verbatim(choices[0])))
        case types.BoolType():
            return value if isinstance(value, bool) else refuse(message("toml.a_flag"))
        case types.IntType():
            if isinstance(value, float) and value.is_integer():
                value = int(value)
            if type(value) is not int:
                return refuse(message("toml.a_number"))
            low, high = shape.ge, shape.le
            fits = (low is None or value >= low) and (high is None or value <= high)
            return value if fits else refuse(message("toml.a_range", low=low, high=high))
        case types.StrType():
            return (
                _text(value, shape, key, reading)
                if isinstance(value, str)
                else refuse(message("toml.a_text"))
            )
    return value


def _reference(name: str) -> str:
    return unicodedata.normalize("NFKC", name.strip().lower())


def _text(value: str, shape: types.StrType, key: Key, reading: Decoded) -> Any:
    value = unicodedata.normalize("NFC", value)
    if next((part for part in reversed(key) if isinstance(part, str)), "") in _REFERENCES:
        value = _reference(value)
    one_line = shape.min_length is not None
    value = value.strip() if one_line else value
    if _CONTROLS.search(value) or (one_line and re.search("[\n\t]", value)):
        cause = message("toml.control")
    elif len(value) < (shape.min_length or 0):
        cause = message("toml.empty")
    elif shape.max_length and len(value) > shape.max_length:
        cause = message("toml.too_long", length=len(value), most=shape.max_length)
    elif shape.pattern and not re.fullmatch(shape.pattern, value):
        cause = message("toml.one_character", given=value[:20])
    else:
        return value
    return _spoil(reading, key, cause, shape)


def _list(
    value: Any, shape: types.VarTupleType | types.TupleType, key: Key, reading: Decoded
) -> Any:
    if isinstance(shape, types.TupleType):
        least = most = len(shape.item_types)
        items = list(shape.item_types)
    else:
        least, most = shape.min_length or 0, shape.max_length or MOST_ENTRIES
        items = [shape.item_type] * len(value)
    if not least <= len(value) <= most:
        wanted = most if least == most else message("toml.a_range", low=least, high=most)
        return _spoil(
            reading, key, message("toml.entries", entries=len(value), wanted=wanted), shape
        )
    return [_tidy(each, items[n], (*key, n), reading) for n, each in enumerate(value)]


def _named(
    value: dict[str, Any], shape: types.DictType, key: Key, reading: Decoded
) -> dict[str, Any]:
    """A table whose keys are the user's own names."""
    tidied: dict[str, Any] = {}
    for given, each in value.items():
        known = len(reading.faults)
        name = _tidy(_reference(given), shape.key_type, (*key, given), reading)
        if len(reading.faults) > known:
            continue
        if name in tidied:
            reading.faults.append(((*key, given), GIVEN_TWICE))
        else:
            tidied[name] = _tidy(each, shape.value_type, (*key, name), reading)
    return tidied


def _table(
    value: dict[str, Any], shape: types.StructType, key: Key, reading: Decoded
) -> dict[str, Any]:
    fields = {field.encode_name: field for field in shape.fields}
    tidied: dict[str, Any] = {shape.tag_field: shape.tag} if shape.tag_field else {}
    strange = []
    for given, each in value.items():
        if fold(given) == shape.tag_field:
            continue
        name = given if given in fields else spelt(given, fields)
        if name is None:
            strange.append(given)
        elif name in tidied:
            reading.faults.append(((*key, given), GIVEN_TWICE))
        else:
            tidied[name] = _tidy(each, fields[name].type, (*key, name), reading)
    for given in strange[:_MOST_STRANGE]:
        reading.faults.append(((*key, given), unknown("key", given, fields)))
        # A plain slip is read as it was meant, so that what lies under it is checked too.
        meant = get_close_matches(fold(given), fields, 1, _PLAIN_SLIP)
        if meant and meant[0] not in tidied:
            name = meant[0]
            tidied[name] = _tidy(value[given], fields[name].type, (*key, name), reading)
        elif not meant:
            reading.spoilt.append((*key, given))
    for name, field in fields.items():
        if field.required and name not in tidied:
            reading.faults.append((key, message(MISSING, name=name)))
            reading.spoilt.append((*key, name))
            tidied[name] = _stand_in(field.type)
    return tidied


def _one_of(value: Any, shape: types.UnionType, key: Key, reading: Decoded) -> Any:
    options = [each for each in shape.types if not isinstance(each, types.NoneType)]
    if value is None:
        return None
    if len(options) == 1:
        return _tidy(value, options[0], key, reading)
    tagged = {str(each.tag): each for each in options if isinstance(each, types.StructType)}
    if not tagged:
        names = [v for each in options if isinstance(each, types.LiteralType) for v in each.values]
        return _tidy(value, types.LiteralType(tuple(names)), key, reading)
    field = str(next(iter(tagged.values())).tag_field)
    tag = str(value.get(spelt(field, value) or "", "")) if isinstance(value, dict) else ""
    if (name := spelt(tag, tagged)) is None:
        return _spoil(reading, key, unknown("effect", tag, tagged, field=field), shape)
    return _table(value, tagged[name], key, reading)
