"""Results as plain values for JSON, which is in English whatever the reader's language."""

from enum import Enum
from typing import Any

from msgspec import Struct, to_builtins
from msgspec.structs import asdict

from ..base.messages import Message


def json_document(games: object, summary: Struct) -> dict[str, Any]:
    return {"games": to_builtins(games), "summary": _plain(summary)}


def _plain(value: object) -> object:
    if isinstance(value, Message):
        return value.english
    if isinstance(value, Enum):
        return value.value
    if isinstance(value, Struct):
        value = asdict(value)
    if isinstance(value, dict):
        return {str(_plain(key)): _plain(each) for key, each in value.items()}
    return list(map(_plain, value)) if isinstance(value, list) else value
