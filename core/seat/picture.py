"""A battle's View, orders and umpire's acts, as they go over the wire."""

from functools import lru_cache
from typing import Any, Literal, NamedTuple, TypeVar

import msgspec
from msgspec import Struct

from ..base.errors import BadInput
from ..base.grid import Cell
from ..base.ids import Side, UnitId
from ..mind.staff import Staff
from ..protocol.orders import Instruction
from ..rules.book import Rules
from ..rules.chart import Chart
from .bench import Eyes, Moment
from .view import Outcome, View

T = TypeVar("T")


class Picture(NamedTuple):
    view: View
    frames: list[View]  # the last turn round by round, for the animation
    seats: dict[UnitId, str]  # the officers of the listed army whom people play


class _Packed(Struct):
    rules: bytes
    staff: Staff
    outcome: Outcome | None
    all_seeing: bool
    frames: list[bytes]
    seats: dict[UnitId, str]


def pack(value: object) -> bytes:
    return msgspec.msgpack.encode(value, enc_hook=lambda c: (c.width, c.height, c.rise, c.data))


def unpack(data: bytes, shape: type[T]) -> T:
    try:
        return msgspec.msgpack.decode(data, type=shape, dec_hook=_chart)
    except (msgspec.MsgspecError, RecursionError, ValueError):
        raise BadInput("that message cannot be read") from None


def _chart(_: type, value: Any) -> Chart:
    width, height, rise, cells = value
    return Chart(width, height, rise).redrawn(cells)


@lru_cache(4)
def pack_rules(rules: Rules) -> bytes:
    return msgspec.json.encode(rules)


@lru_cache(4)
def unpack_rules(data: bytes) -> Rules:
    """The same object for the same rules, since formulas are cached by its identity."""
    return msgspec.json.decode(data, type=Rules)


def pack_picture(
    view: View, frames: list[bytes] | None = None, seats: dict[UnitId, str] | None = None
) -> bytes:
    rules = pack_rules(view.rules)
    return pack(
        _Packed(rules, view.staff, view.outcome, view.all_seeing, frames or [], seats or {})
    )


def unpack_picture(data: bytes) -> Picture:
    packed = unpack(data, _Packed)
    rules = unpack_rules(packed.rules)
    frames = [View(rules, unpack(frame, Staff)) for frame in packed.frames]
    view = View(rules, packed.staff, packed.outcome, packed.all_seeing)
    return Picture(view, frames, packed.seats)


def unpack_orders(data: bytes) -> list[Instruction]:
    return unpack(data, list[Instruction]) if data else []


# What an umpire may do to a battle, and ask of it.


class Deed(Struct, frozen=True, tag=True):
    pass


class Move(Deed, frozen=True):
    unit: UnitId
    to: Cell


class Wound(Deed, frozen=True):
    unit: UnitId
    amount: int  # men of a squad, or life of a single man


Test = Literal["card", "melee", "nerve"]


class Force(Deed, frozen=True):
    """The dice of a unit's next test of this kind."""

    unit: UnitId
    test: Test
    luck: int
    bad: int


class ListArmy(Deed, frozen=True):
    side: Side


class Look(Deed, frozen=True):
    moment: Moment
    eyes: Eyes


class Events(Deed, frozen=True):
    moment: Moment


class Rewind(Deed, frozen=True):
    moment: Moment


class Jot(Deed, frozen=True):
    moment: Moment
    text: str


class SetRule(Deed, frozen=True):
    key: str
    text: str


class Call(Deed, frozen=True):
    what: Literal["head", "lines", "remarks", "values", "discard", "adopt"]


AnyDeed = Move | Wound | Force | ListArmy | Look | Events | Rewind | Jot | SetRule | Call
