"""Matters that wait for a lord's answer, and the treaties that come of some."""

from typing import Literal

from msgspec import Struct

from ...base.grid import Cell
from ..formulas.forces import HoldingId, PersonId

PetitionKind = Literal[
    "captive", "defiant", "abandoned", "applicant", "quarrel", "plea", "famine", "advice", "offer",
    "truce", "alliance", "tribute", "submission", "ransom",
]  # fmt: skip
BY_ENVOY = "truce", "alliance", "tribute", "submission", "ransom"  # he waits at the lord's door
OF_CAPTIVES = "captive", "defiant", "abandoned"
UNKNOWN = -1


class Portrait(Struct, frozen=True, array_like=True):
    """What a lord is told of an officer."""

    id: PersonId
    name: str
    mental: int
    level: int
    temper: str
    nature: str
    loyalty: int  # UNKNOWN for one who is out of reach


class Petition(Struct, frozen=True, omit_defaults=True):
    id: int
    kind: PetitionKind
    day: int
    until: int  # the last day on which an answer will be heard
    cell: Cell  # where it must be brought
    price: int = 0
    subject: Portrait | None = None
    rival: Portrait | None = None
    hold: HoldingId = 0
    place: str = ""
    side: str = ""  # the other lord
    against: str = ""


class Treaty(Struct, frozen=True, array_like=True):
    """A truce, and perhaps more."""

    sides: tuple[str, str]  # he who asked comes first
    until: int
    against: str = ""  # in a joint war
    tribute: int = 0  # that the second pays the first each month

    def other(self, side: str) -> str:
        return self.sides[self.sides[0] == side]
