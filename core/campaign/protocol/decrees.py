"""What a lord orders that is for no one army. Each goes by its own courier."""

from typing import Annotated, Literal

from msgspec import Meta, Struct

from ...rules.schema import Name, Percent
from ..formulas.forces import ArmyId, HoldingId, PersonId

Terms = Literal["truce", "alliance", "tribute", "submission", "forgery"]
# Why a computer's lord answers as he does.
Reason = Literal[
    "", "silent", "to_the_end", "overmighty", "strong", "weak", "busy", "common_foe", "winning",
    "gift", "faithless", "honest", "grudge", "grateful", "proud", "cornered", "no_quarrel",
    "bound", "peaceable", "heir",
]  # fmt: skip
Coin = Annotated[int, Meta(ge=0, le=1_000_000)]


class LordsAct(Struct, frozen=True, tag=str.lower, omit_defaults=True):
    """Add a new one to `Decree`, and mypy names each place that needs it."""


class Answer(LordsAct, frozen=True):
    petition: int
    choice: Name
    reason: Reason = ""


class Envoy(LordsAct, frozen=True):
    """To another lord. `coin` is a gift, paid if he agrees.

    A joint war is `against` a third. A forgery makes it seem that this third plots against him.
    """

    to: Name
    terms: Terms
    coin: Coin = 0
    against: str = ""


class Denounce(LordsAct, frozen=True):
    """Breaks his treaty with that side, at once."""

    side: Name


class Summon(LordsAct, frozen=True):
    """Calls on a town to open its gates. `coin` is paid if it does."""

    hold: HoldingId
    coin: Coin = 0


class Build(LordsAct, frozen=True):
    hold: HoldingId
    building: Name


class BuyGrain(LordsAct, frozen=True):
    """For that town's store, as far as it has room."""

    hold: HoldingId
    coin: Coin


class Search(LordsAct, frozen=True):
    """For an able man."""

    hold: HoldingId


class Reinforce(LordsAct, frozen=True):
    """The town raises squads, which march to join that army."""

    hold: HoldingId
    army: ArmyId
    troop: Name
    squads: Annotated[int, Meta(ge=1, le=30)] = 1


class Reward(LordsAct, frozen=True):
    officer: PersonId


class Promote(LordsAct, frozen=True):
    officer: PersonId


class SendOfficer(LordsAct, frozen=True):
    """From the lord's side: to govern a town, or to serve with an army."""

    officer: PersonId
    to: HoldingId | ArmyId


class Budget(LordsAct, frozen=True):
    """The share of the spare coin that trusted commanders may spend."""

    percent: Percent


TownDecree = Summon | Build | BuyGrain | Search | Reinforce
Decree = Answer | Envoy | Denounce | TownDecree | Reward | Promote | SendOfficer | Budget


class IssuedDecree(Struct, frozen=True, array_like=True):
    day: int
    decree: Decree
