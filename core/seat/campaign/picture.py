"""A campaign's View, orders and umpire's acts, as they go over the wire."""

from functools import lru_cache
from typing import Literal, NamedTuple

from msgspec import Struct

from ...base.grid import Cell
from ...mind.campaign.staff import Staff
from ...protocol.campaign.dispatches import Briefing
from ...protocol.campaign.orders import Instruction
from ...rules import land as lands
from .. import picture as field
from ..bench import Moment
from ..picture import Deed, pack, pack_rules, unpack, unpack_rules
from .view import Outcome, View

LEAVE = pack("leave")  # as a battle's orders: the computer fights the rest of it


class Aside(Struct, frozen=True):
    """What a seat is told besides its View."""

    field: bytes = b""  # the picture of the battle that he leads now
    battle: tuple[int, Cell] | None = None  # its day and place, to tell it from the next
    waits: bool = False  # the day has stopped for a battle that he does not lead
    out: bool = False  # his army is no more, and he sees what the gallery does
    colleagues: dict[int, str] = {}  # people of his side, by their armies; 0 is the lord
    unposted: bool = False  # he has no army yet, and sees what the one that he serves in does


class Picture(NamedTuple):
    view: View
    aside: Aside


class _Packed(Struct):
    rules: bytes
    land: bytes
    briefing: Briefing
    staff: Staff
    outcome: Outcome | None
    all_seeing: bool
    aside: Aside


_land = lru_cache(2)(lands.unpack)


def pack_picture(view: View, aside: Aside | None = None) -> bytes:
    rules, land = pack_rules(view.rules), view.land.packed()
    known = view.briefing, view.staff, view.outcome, view.all_seeing
    return pack(_Packed(rules, land, *known, aside or Aside()))


def unpack_picture(data: bytes) -> Picture:
    got = unpack(data, _Packed)
    known = got.briefing, got.staff, got.outcome, got.all_seeing
    return Picture(View(unpack_rules(got.rules), _land(got.land), *known), got.aside)


def unpack_orders(data: bytes) -> list[Instruction]:
    return unpack(data, list[Instruction]) if data else []


class MoveArmy(Deed, frozen=True):
    id: int
    to: Cell


class SetGrain(Deed, frozen=True):
    id: int  # an army's or a hold's
    grain: int


Test = Literal["card", "nerve", "regather"]


class ForceDice(Deed, frozen=True):
    """Those of an army's or a hold's next test of this kind."""

    id: int
    test: Test
    luck: int
    bad: int


class Look(Deed, frozen=True):
    moment: Moment
    eyes: str


class Mind(Deed, frozen=True):
    moment: Moment
    army: int


class Scores(Deed, frozen=True):
    moment: Moment


OnTheMap = MoveArmy | SetGrain | ForceDice
OnTheField = field.Move | field.Wound | field.Force
AnyDeed = (
    OnTheMap | OnTheField | field.ListArmy | Look | Mind | Scores | field.Events | field.Rewind
    | field.Jot | field.SetRule | field.Call
)  # fmt: skip
