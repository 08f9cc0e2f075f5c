"""A battle's View, orders and umpire's acts, as they go over the wire."""

from typing import Literal, NamedTuple

from msgspec import Struct

from ...base.grid import Cell
from ...base.ids import UnitId
from ...seat.bench import Eyes, Moment
from ...seat.codec import pack, pack_rules, unpack, unpack_rules
from ...seat.umpire_actions import AddNote, Call, Events, ListArmy, Rewind, SetRule, UmpireAction
from ..mind.staff import BattleStaff
from ..protocol.orders import Instruction
from .view import BattleOutcome, View


class SeatView(NamedTuple):
    view: View
    frames: list[View]  # the last turn round by round, for the animation
    seats: dict[UnitId, str]  # the officers of the listed army whom people play


class _Packed(Struct):
    rules: bytes
    staff: BattleStaff
    outcome: BattleOutcome | None
    all_seeing: bool
    frames: list[bytes]
    seats: dict[UnitId, str]


def pack_view(
    view: View, frames: list[bytes] | None = None, seats: dict[UnitId, str] | None = None
) -> bytes:
    rules = pack_rules(view.rules)
    return pack(
        _Packed(rules, view.staff, view.outcome, view.all_seeing, frames or [], seats or {})
    )


def unpack_view(data: bytes) -> SeatView:
    packed = unpack(data, _Packed)
    rules = unpack_rules(packed.rules)
    frames = [View(rules, unpack(frame, BattleStaff)) for frame in packed.frames]
    view = View(rules, packed.staff, packed.outcome, packed.all_seeing)
    return SeatView(view, frames, packed.seats)


def unpack_orders(data: bytes) -> list[Instruction]:
    return unpack(data, list[Instruction]) if data else []


# What an umpire may do to a battle, and ask of it.


class Move(UmpireAction, frozen=True):
    unit: UnitId
    to: Cell


class Wound(UmpireAction, frozen=True):
    unit: UnitId
    amount: int  # men of a squad, or life of a single man


ForcedTest = Literal["card", "melee", "nerve"]


class Force(UmpireAction, frozen=True):
    """The dice of a unit's next test of this kind."""

    unit: UnitId
    test: ForcedTest
    luck: int
    bad: int


class Look(UmpireAction, frozen=True):
    moment: Moment
    eyes: Eyes


AnyUmpireAction = (
    Move | Wound | Force | ListArmy | Look | Events | Rewind | AddNote | SetRule | Call
)
