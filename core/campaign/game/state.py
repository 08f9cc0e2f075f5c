"""Everything that changes in a campaign, and how it is written down."""

import msgspec
from msgspec import Struct

from ...base.grid import Cell
from ...base.records import as_struct, from_plain
from ..formulas.forces import ArmyId, HoldingId
from ..mind.staff import CampaignStaff
from ..protocol.dispatches import CampaignBriefing, Letter, Missive, Report
from ..world.state import CampaignWorld


class Rider(Struct, array_like=True):
    """A courier or a scout. What needs no rider, such as a rumour, only waits until it is `due`."""

    id: int
    side: str
    cell: Cell
    to: ArmyId  # 0 for whoever is then the lord
    cargo: Letter | Report | Missive
    via: Cell | None = None  # where he rides first: to scout, or to look for the army
    scouting: Cell | None = None
    due: int = 0


class CampaignState(Struct):
    seed: int
    world: CampaignWorld
    briefings: dict[str, CampaignBriefing]
    staffs: dict[ArmyId, CampaignStaff]
    lords: dict[str, ArmyId]  # whose staff is each side's; it outlives a side that falls
    riders: list[Rider] = []
    alarms: dict[HoldingId, int] = {}  # the day on which each town last sent word of an enemy
    battle: bytes = b""  # the one being fought in person, if any
    followers: dict[str, CampaignStaff] = {}  # what each life knows, apart from any command


def encode(state: CampaignState) -> bytes:
    return msgspec.msgpack.encode(state, enc_hook=as_struct)


def decode(data: bytes) -> CampaignState:
    return msgspec.msgpack.decode(data, type=CampaignState, dec_hook=from_plain)
