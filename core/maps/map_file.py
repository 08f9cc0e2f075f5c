"""A map as bytes: a mark, the format's number, and one zlib stream of MessagePack."""

import zlib
from itertools import pairwise
from typing import Annotated
from weakref import WeakKeyDictionary

import msgspec
import numpy as np
from msgspec import Meta, Struct
from numpy.typing import NDArray

from ..base.errors import BadInput
from ..base.grid import STEPS, Cell
from ..base.messages import message
from ..rules.grounds import GROUNDS
from .campaign_map import NOWHERE, ROADS, WATERS, Alias, CampaignMap, Label, Link, Place, Region
from .projection import MOST_CELLS, Projection

MARK = b"TIGTLAND"
FORMAT = 1
MOST_BYTES = 32 << 20  # packed or unpacked
MOST_PLACES = 50_000
_STEP = {step: n for n, step in enumerate(STEPS)}
# Packing is slow, and a map that was read must keep the very bytes of its file.
_PACKED: WeakKeyDictionary[CampaignMap, bytes] = WeakKeyDictionary()


class _Body(Struct):
    title: Annotated[str, Meta(max_length=200)]
    credits: Annotated[str, Meta(max_length=8000)]
    frame: Projection
    metres: bytes
    cover: bytes  # ground, water and road in one byte
    region: bytes
    places: Annotated[list[Place], Meta(max_length=MOST_PLACES)]
    regions: Annotated[list[Region], Meta(max_length=MOST_PLACES)]
    links: Annotated[list[tuple[int, int, int, bytes]], Meta(max_length=MOST_PLACES)]
    labels: Annotated[list[Label], Meta(max_length=MOST_PLACES)]
    aliases: Annotated[list[Alias], Meta(max_length=MOST_PLACES)] = []


def pack_map(land: CampaignMap) -> bytes:
    if land not in _PACKED:
        _PACKED[land] = _encode(land)
    return _PACKED[land]


def _encode(land: CampaignMap) -> bytes:
    links = [
        (a, b, road, bytes(_STEP[q[0] - p[0], q[1] - p[1]] for p, q in pairwise(cells)))
        for a, b, road, cells in land.links
    ]
    cover = (land.ground | land.water << 4 | land.road << 6).astype(np.uint8).tobytes()
    body = _Body(
        land.title, land.credits, land.frame, _delta_encoded(land.metres), cover,
        _delta_encoded(land.region), land.places, land.regions, links, land.labels, land.aliases,
    )  # fmt: skip
    return MARK + FORMAT.to_bytes(2, "little") + zlib.compress(msgspec.msgpack.encode(body), 9)


def _delta_encoded(layer: NDArray[np.int16]) -> bytes:
    """Each cell less what three neighbours predict: low bytes, then high ones."""
    deltas = np.diff(np.diff(layer.astype(np.int32), axis=0, prepend=0), axis=1, prepend=0)
    return (deltas + 128).astype("<u2").view(np.uint8).reshape(-1, 2).T.tobytes()


def _delta_decoded(data: bytes, frame: Projection) -> NDArray[np.int16]:
    low, high = np.frombuffer(data, np.uint8).reshape(2, frame.height, frame.width)
    deltas = (low + (high.astype(np.int16) << 8) - 128).astype(np.int16)
    return deltas.cumsum(0, np.int16).cumsum(1, np.int16)


def unpack_map(data: bytes) -> CampaignMap:
    """Raises BadInput, without a file's name, if it is no map."""
    if not data.startswith(MARK):
        raise BadInput(message("maps.not_a_map"))
    if int.from_bytes(data[len(MARK) : len(MARK) + 2], "little") > FORMAT:
        raise BadInput(message("maps.newer"))
    try:
        stream = zlib.decompressobj()
        plain = stream.decompress(data[len(MARK) + 2 :], MOST_BYTES)
        if stream.unconsumed_tail:
            raise BadInput(message("maps.unpacks_too_large", most=MOST_BYTES >> 20))
        land = _land(msgspec.msgpack.decode(plain, type=_Body))
    except (zlib.error, msgspec.DecodeError, ValueError, IndexError, RecursionError):
        raise BadInput(message("maps.damaged")) from None
    if not (stream.eof and _is_valid(land)):
        raise BadInput(message("maps.damaged"))
    _PACKED[land] = data
    return land


def _land(body: _Body) -> CampaignMap:
    frame = body.frame
    if max(frame.width * frame.height, sum(len(link[3]) for link in body.links)) > MOST_CELLS:
        raise ValueError
    cover = np.frombuffer(body.cover, np.uint8).reshape(frame.height, frame.width)
    ground, water, road = (
        bits.astype(np.uint8) for bits in (cover & 15, cover >> 4 & 3, cover >> 6)
    )
    links = [
        Link(a, b, road, _walk(body.places[a].cell, steps)) for a, b, road, steps in body.links
    ]
    land = CampaignMap(
        body.title, body.credits, frame, _delta_decoded(body.metres, frame), ground, water, road,
        _delta_decoded(body.region, frame), body.places, body.regions, links, body.labels,
        body.aliases,
    )  # fmt: skip
    for layer in (land.metres, land.ground, land.water, land.road, land.region):
        layer.flags.writeable = False
    return land


def _walk(start: Cell, steps: bytes) -> tuple[Cell, ...]:
    x, y = start
    return (start, *((x := x + STEPS[step][0], y := y + STEPS[step][1]) for step in steps))


def _is_valid(land: CampaignMap) -> bool:
    """Every number points at something, and no text can steer a terminal."""
    places, regions, links = (range(len(each)) for each in (land.places, land.regions, land.links))
    named: list[Place | Label | Alias] = [*land.places, *land.labels, *land.aliases]
    words = [land.title, *land.credits.split("\n"), *(region.name for region in land.regions)]
    return bool(
        land.ground.max() < len(GROUNDS)
        and land.water.max() < len(WATERS)
        and NOWHERE <= land.region.min() <= land.region.max() < len(regions)
        and all(land.holds(each.cell) and len(each.name + each.native) <= 200 for each in named)
        and "".join(words + [each.name + each.native for each in named]).isprintable()
        and all(p.size >= 0 and (p.region == NOWHERE or p.region in regions) for p in land.places)
        and all(r.seat in places and all(n in links for n in r.links) for r in land.regions)
        and all(n in regions for region in land.regions for n in region.neighbours)
        and all(
            a in places and b in places and 0 < road < len(ROADS) and all(map(land.holds, cells))
            for a, b, road, cells in land.links
        )
    )
