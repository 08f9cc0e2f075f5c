"""Everything that changes in a game, and how it is written down."""

from hashlib import blake2b
from typing import Any

import msgspec

from ...base.ids import UnitId
from ...base.records import Record, as_struct, from_plain
from ..formulas.battle_map import BattleMap
from ..mind.staff import BattleStaff
from ..mind.unit_mind import UnitMind
from ..protocol.dispatches import Posting, ScenarioEvent
from ..world.state import BattleWorld, Unit


class Reinforcement(Record):
    """A squad that has been mustered, and is not yet on the field."""

    unit: Unit
    mind: UnitMind
    posting: Posting


class PendingEvent(Record):
    event: ScenarioEvent
    entered: bool = False  # its place
    due: int | None = None  # the turn, once its conditions have held


class BattleState(Record):
    seed: int
    world: BattleWorld
    minds: dict[UnitId, UnitMind]
    staffs: dict[UnitId, BattleStaff]  # of the two commanders in chief and their subordinates
    events: list[PendingEvent] = []
    reinforcements: dict[UnitId, Reinforcement] = {}


def encode(state: BattleState) -> bytes:
    """Many officers hold the same map, so each is written once and then given by its number."""
    written: dict[BattleMap, int] = {}

    def plain(ground: object) -> object:
        if not isinstance(ground, BattleMap):
            return as_struct(ground)
        if ground in written:
            return written[ground]
        written[ground] = len(written)
        return ground.as_plain()

    return msgspec.msgpack.encode(state, enc_hook=plain)


def decode(data: bytes) -> BattleState:
    read: list[BattleMap] = []

    def typed(kind: type, value: Any) -> object:
        if kind is not BattleMap:
            return from_plain(kind, value, typed)
        if isinstance(value, int):
            if not 0 <= value < len(read):
                raise ValueError("a map is missing")
            return read[value]
        read.append(BattleMap.from_plain(value))
        return read[-1]

    return msgspec.msgpack.decode(data, type=BattleState, dec_hook=typed)


def fingerprint(encoded: bytes) -> str:
    return blake2b(encoded, digest_size=8).hexdigest()
