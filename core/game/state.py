"""Everything that changes in a game, and how it is written down."""

from hashlib import blake2b
from typing import Any

import msgspec
from msgspec import Struct

from ..base.ids import UnitId
from ..mind.mind import Mind
from ..mind.staff import Staff
from ..rules.chart import Chart
from ..world.state import World


class State(Struct):
    seed: int
    world: World
    minds: dict[UnitId, Mind]
    staffs: dict[UnitId, Staff]  # of the two commanders in chief and their subordinates


def _plain(value: object) -> object:
    assert isinstance(value, Chart)
    return value.width, value.height, value.rise, value.data


def _typed(kind: type, value: Any) -> object:
    assert kind is Chart
    width, height, rise, data = msgspec.convert(value, tuple[int, int, int, bytes])
    if len(data) != 2 * width * height:
        raise ValueError("a map does not fit its size")
    return Chart(width, height, rise).redrawn(data)


_encoder = msgspec.msgpack.Encoder(enc_hook=_plain)


def encode(state: State) -> bytes:
    return _encoder.encode(state)


def decode(data: bytes) -> State:
    return msgspec.msgpack.decode(data, type=State, dec_hook=_typed)


def fingerprint(encoded: bytes) -> str:
    return blake2b(encoded, digest_size=8).hexdigest()
