"""A campaign's View, orders and umpire's acts, as they go over the wire."""

from functools import lru_cache
from typing import Literal, NamedTuple

from msgspec import Struct

from ...base.grid import Cell
from ...base.messages import Message
from ...battle.view import codec as field
from ...maps.map_file import pack_map, unpack_map
from ...seat.bench import Moment
from ...seat.codec import pack, pack_rules, unpack, unpack_rules
from ...seat.umpire_actions import AddNote, Call, Events, ListArmy, Rewind, SetRule, UmpireAction
from ..mind.staff import CampaignStaff
from ..protocol.dispatches import CampaignBriefing
from ..protocol.orders import Instruction
from .view import CampaignOutcome, CampaignView, LifeView

LEAVE = pack("leave")  # as a battle's orders: the computer fights the rest of it


class SeatExtras(Struct, frozen=True):
    """What a seat is told besides its View."""

    field: bytes = b""  # the packed view of the battle that he leads now
    battle: tuple[int, Cell] | None = None  # its day and place, to tell it from the next
    waits: bool = False  # the day has stopped for a battle that he does not lead
    out: bool = False  # his army is no more, and he sees what the gallery does
    colleagues: dict[int, Message] = {}  # people of his side, by their armies; 0 is the lord
    unposted: bool = False  # he has no army yet, and sees what the one that he serves in does


class CampaignSeatView(NamedTuple):
    view: CampaignView
    extras: SeatExtras


class _PackedView(Struct):
    rules: bytes
    land: bytes
    briefing: CampaignBriefing
    staff: CampaignStaff
    outcome: CampaignOutcome | None
    all_seeing: bool
    life: LifeView | None
    extras: SeatExtras


_land = lru_cache(2)(unpack_map)


def pack_view(view: CampaignView, extras: SeatExtras | None = None) -> bytes:
    rules, land = pack_rules(view.rules), pack_map(view.land)
    known = view.briefing, view.staff, view.outcome, view.all_seeing, view.life
    return pack(_PackedView(rules, land, *known, extras or SeatExtras()))


def unpack_view(data: bytes) -> CampaignSeatView:
    got = unpack(data, _PackedView)
    known = got.briefing, got.staff, got.outcome, got.all_seeing, got.life
    return CampaignSeatView(
        CampaignView(unpack_rules(got.rules), _land(got.land), *known), got.extras
    )


def unpack_orders(data: bytes) -> list[Instruction]:
    return unpack(data, list[Instruction]) if data else []


class MoveArmy(UmpireAction, frozen=True):
    id: int
    to: Cell


class SetGrain(UmpireAction, frozen=True):
    id: int  # an army's or a hold's
    grain: int


DayTest = Literal["card", "nerve", "regather"]


class ForceDice(UmpireAction, frozen=True):
    """Those of an army's or a hold's next test of this kind."""

    id: int
    test: DayTest
    luck: int
    bad: int


class Look(UmpireAction, frozen=True):
    moment: Moment
    eyes: str


class LookAsCommander(UmpireAction, frozen=True):
    moment: Moment
    army: int


class LuckScores(UmpireAction, frozen=True):
    moment: Moment


OnTheMap = MoveArmy | SetGrain | ForceDice
OnTheField = field.Move | field.Wound | field.Force
AnyUmpireAction = (
    OnTheMap | OnTheField | ListArmy | Look | LookAsCommander | LuckScores | Events | Rewind
    | AddNote | SetRule | Call
)  # fmt: skip
