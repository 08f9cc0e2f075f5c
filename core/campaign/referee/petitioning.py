"""Puts a matter before a lord."""

from msgspec.structs import replace

from ...base.grid import Cell
from ...base.ids import opaque
from ...characters.growth import rank_of
from ..formulas.forces import Holding, PersonId
from ..protocol.events import Petitioned, Who
from ..protocol.petitions import UNKNOWN, Petition, PetitionKind, Portrait
from ..world.state import OpenPetition
from .context import DayContext


def court_of(side: str, cell: Cell) -> Who:
    """For an event that is to reach that side's lord from there."""
    return Who(0, side, "", cell)


def portrait(ctx: DayContext, id: PersonId, near: bool = True) -> Portrait:
    him = ctx.world.people[id].character
    level, loyalty = rank_of(ctx.rules, him), him.loyalty if near else UNKNOWN
    return Portrait(id, him.name, him.attributes.mental, level, him.temper, him.nature, loyalty)


def drafted(
    ctx: DayContext,
    kind: PetitionKind,
    cell: Cell,
    subject: Portrait | None = None,
    hold: Holding | None = None,
    side: str = "",
) -> Petition:
    values = ctx.rules.statecraft
    price = values.petition(kind).price * (1 + subject.level if subject and not hold else 1)
    id = opaque("petition", kind, ctx.day, subject.id if subject else 0, side, *cell)
    petition = Petition(id, kind, ctx.day, ctx.day + values.court.patience, cell, price, subject)
    return replace(
        petition, side=side, hold=hold.id if hold else 0, place=hold.name if hold else ""
    )


def put(ctx: DayContext, side: str, petition: Petition, honest: bool = True) -> None:
    ctx.world.petitions[petition.id] = OpenPetition(side, petition, honest)
    ctx.events.append(Petitioned(ctx.day, court_of(side, petition.cell), petition))
