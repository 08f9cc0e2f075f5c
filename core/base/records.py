"""Records: the plain annotated classes that the engine's hot loops work on.

Declare one as you would a dataclass. Uncompiled, it is a msgspec Struct, which is the quickest
thing that plain Python has. Compiled code cannot read a Struct's fields directly, so the compiler
makes each an ordinary class (see compiler/native_records.py), and describes it here so that it is
saved and sent as the very same bytes.
"""

from collections.abc import Callable
from functools import cache
from operator import attrgetter
from typing import TYPE_CHECKING, Any, TypeVar, dataclass_transform

import msgspec

if TYPE_CHECKING:

    @dataclass_transform()
    class Record:
        def __init_subclass__(
            cls,
            *,
            frozen: bool = False,
            array_like: bool = False,
            omit_defaults: bool = False,
            gc: bool = True,
        ) -> None: ...

else:
    Record = msgspec.Struct

R = TypeVar("R")
_DESCRIBED: dict[type, tuple[list[tuple[Any, ...]], dict[str, Any]]] = {}


def replace(record: R, /, **changes: object) -> R:
    """A copy with some fields changed. It takes a Struct too."""
    if isinstance(record, msgspec.Struct):
        return msgspec.structs.replace(record, **changes)
    return type(record)(**msgspec.structs.asdict(as_struct(record)) | changes)


def taken_apart(record: object) -> tuple[object, ...]:
    """For `copy`."""
    return type(record), msgspec.structs.astuple(as_struct(record))


def describe(kind: type, fields: list[tuple[Any, ...]], **options: bool) -> None:
    """Each compiled record calls this, with the name, annotation and default of every field."""
    _DESCRIBED[kind] = fields, options


def as_struct(record: object) -> msgspec.Struct:
    """For msgspec's `enc_hook`, which meets a record only in the compiled engine."""
    kind: type = type(record)
    return _converter(kind)(record)


def from_plain(
    kind: Any, plain: object, dec_hook: Callable[[Any, Any], object] | None = None
) -> Any:
    """For its `dec_hook`, likewise."""
    struct = msgspec.convert(
        plain, _struct_of(kind), dec_hook=dec_hook or from_plain, builtin_types=(bytes,)
    )
    return kind(*msgspec.structs.astuple(struct))


@cache
def _struct_of(kind: type) -> type[msgspec.Struct]:
    fields, options = _DESCRIBED[kind]
    return msgspec.defstruct(kind.__name__, fields, module=kind.__module__, **options)


@cache
def _converter(kind: type) -> Callable[[object], msgspec.Struct]:
    struct = _struct_of(kind)
    values = attrgetter(*struct.__struct_fields__)
    return lambda record: struct(*values(record))
