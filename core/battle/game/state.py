"""Everything that changes in a game, and how it is written down."""

from hashlib import blake2b
from typing import Any

import msgspec
from msgspec import Struct

from ...base.ids import UnitId
from ..formulas.battle_map import BattleMap
from ..mind.staff import BattleStaff
from ..mind.unit_mind import UnitMind
from ..world.state import BattleWorld


class BattleState(Struct):
    seed: int
    world: BattleWorld
    minds: dict[UnitId, UnitMind]
    staffs: dict[UnitId, BattleStaff]  # of the two commanders in chief and their subordinates


def encode(state: BattleState) -> bytes:
    """Many officers hold the same map, so each is written once and then given by its number."""
    written: dict[BattleMap, int] = {}

    def plain(ground: BattleMap) -> object:
        if ground in written:
            return written[ground]
        written[ground] = len(written)
        return ground.width, ground.height, ground.rise, ground.data

    return msgspec.msgpack.encode(state, enc_hook=plain)


def decode(data: bytes) -> BattleState:
    read: list[BattleMap] = []

    def typed(_: type, value: Any) -> BattleMap:
        if isinstance(value, int):
            if not 0 <= value < len(read):
                raise ValueError("a map is missing")
            return read[value]
        width, height, rise, cells = msgspec.convert(value, tuple[int, int, int, bytes])
        if len(cells) != 2 * width * height:
            raise ValueError("a map does not fit its size")
        read.append(BattleMap(width, height, rise).redrawn(cells))
        return read[-1]

    return msgspec.msgpack.decode(data, type=BattleState, dec_hook=typed)


def fingerprint(encoded: bytes) -> str:
    return blake2b(encoded, digest_size=8).hexdigest()
