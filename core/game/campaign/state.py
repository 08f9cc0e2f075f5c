"""Everything that changes in a campaign, and how it is written down."""

import msgspec
from msgspec import Struct

from ...base.grid import Cell
from ...mind.campaign.staff import Staff
from ...protocol.campaign.dispatches import Briefing, Letter, Report
from ...rules.campaign.forces import ArmyId, HoldId
from ...world.campaign.state import Realm


class Rider(Struct, array_like=True):
    """A courier or a scout. What needs no rider, such as a rumour, only waits until it is `due`."""

    id: int
    side: str
    cell: Cell
    to: ArmyId  # 0 for whoever is then the lord
    cargo: Letter | Report
    via: Cell | None = None  # where he rides first: to scout, or to look for the army
    scouting: Cell | None = None
    due: int = 0


class State(Struct):
    seed: int
    realm: Realm
    briefings: dict[str, Briefing]
    staffs: dict[ArmyId, Staff]
    lords: dict[str, ArmyId]  # whose staff is each side's; it outlives a side that falls
    riders: list[Rider] = []
    alarms: dict[HoldId, int] = {}  # the day on which each town last sent word of an enemy
    battle: bytes = b""  # the one being fought in person, if any


def encode(state: State) -> bytes:
    return msgspec.msgpack.encode(state)


def decode(data: bytes) -> State:
    return msgspec.msgpack.decode(data, type=State)
