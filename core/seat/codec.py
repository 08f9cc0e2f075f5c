"""Views, orders and rules as the bytes that pass between a table and a seat."""

from functools import lru_cache
from typing import Any, TypeVar

import msgspec

from ..base import records
from ..base.errors import BadInput
from ..base.messages import message
from ..rules.ruleset import Rules

T = TypeVar("T")


def pack(value: object) -> bytes:
    """A type that msgspec does not know needs `as_plain`, and the class method `from_plain`."""
    return msgspec.msgpack.encode(value, enc_hook=_as_plain)


def _as_plain(value: Any) -> object:
    return value.as_plain() if hasattr(value, "as_plain") else records.as_struct(value)


def unpack(data: bytes, shape: type[T]) -> T:
    try:
        return msgspec.msgpack.decode(data, type=shape, dec_hook=_from_plain)
    except (msgspec.MsgspecError, RecursionError, ValueError):
        raise BadInput(message("table.unreadable")) from None


def _from_plain(kind: Any, plain: object) -> object:
    if hasattr(kind, "from_plain"):
        return kind.from_plain(plain)
    return records.from_plain(kind, plain, _from_plain)


@lru_cache(4)
def pack_rules(rules: Rules) -> bytes:
    return msgspec.json.encode(rules)


@lru_cache(4)
def unpack_rules(data: bytes) -> Rules:
    """The same object for the same rules, since formulas are cached by its identity."""
    return msgspec.json.decode(data, type=Rules)
