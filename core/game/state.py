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


def encode(state: State) -> bytes:
    """Many officers hold the same map, so each is written once and then given by its number."""
    written: dict[Chart, int] = {}

    def plain(chart: Chart) -> object:
        if chart in written:
            return written[chart]
        written[chart] = len(written)
        return chart.width, chart.height, chart.rise, chart.data

    return msgspec.msgpack.encode(state, enc_hook=plain)


def decode(data: bytes) -> State:
    read: list[Chart] = []

    def typed(_: type, value: Any) -> Chart:
        if isinstance(value, int):
            if not 0 <= value < len(read):
                raise ValueError("a map is missing")
            return read[value]
        width, height, rise, cells = msgspec.convert(value, tuple[int, int, int, bytes])
        if len(cells) != 2 * width * height:
            raise ValueError("a map does not fit its size")
        read.append(Chart(width, height, rise).redrawn(cells))
        return read[-1]

    return msgspec.msgpack.decode(data, type=State, dec_hook=typed)


def fingerprint(encoded: bytes) -> str:
    return blake2b(encoded, digest_size=8).hexdigest()
