"""What an army can be told. A task lasts; a chore is done on the morning that its turn comes."""

from collections.abc import Iterable
from typing import Annotated, Literal, assert_never

from msgspec import Meta, Struct

from ...base.grid import Cell
from ...characters.orders import CharacterOrder
from ...rules.schema import Name
from ..formulas.forces import ArmyId, HoldingId, PersonId
from .decrees import Decree

Haste = Literal[0, 1, 2, 3]
Work = Literal["rest", "dig", "drill", "forage"]
Scope = Literal["army", "front", "province"]
PloyKind = Literal["sortie", "provoke", "challenge", "towers", "feint", "tempt"]
Slot = Literal["weapon", "armour", "missile", "tool"]
Post = Literal["staff", "leader", "ranks", "governor"]
Squads = Annotated[tuple[int, ...], Meta(max_length=200)]


class Bid(Struct, frozen=True, tag_field="do", tag=str.lower, omit_defaults=True):
    """Add a new one to `Task` or `Chore`, and mypy names each place that needs it."""


class March(Bid, frozen=True):
    to: Annotated[tuple[Cell, ...], Meta(min_length=1, max_length=30)]
    haste: Haste = 0


class Attack(Bid, frozen=True):
    """Whoever holds the cell; or that army, wherever it is seen."""

    at: Cell
    army: ArmyId = 0
    haste: Haste = 0


class Besiege(Bid, frozen=True):
    """Stand beside a place or an army, across its water or its road, and dig in."""

    at: Cell
    army: ArmyId = 0


class Raid(Bid, frozen=True):
    """Take the store there, burn it, and come back."""

    at: Cell
    haste: Haste = 0


class Camp(Bid, frozen=True):
    work: Work = "rest"


class Join(Bid, frozen=True):
    """March to another army, and become one with it."""

    army: ArmyId


class Entrust(Bid, frozen=True):
    """Its commander uses his own judgement: about one place, or anywhere if none is given.

    With a front he commands other armies too, and with a province he raises troops to defend it.
    """

    at: Cell | None = None
    scope: Scope = "army"
    armies: Annotated[tuple[ArmyId, ...], Meta(max_length=50)] = ()


Offensive = Attack | Besiege | Raid
Task = March | Offensive | Camp | Join | Entrust


class Recruit(Bid, frozen=True):
    troop: Name
    squads: Annotated[int, Meta(ge=1, le=30)] = 1


class Refill(Bid, frozen=True):
    squads: Squads


class Rotate(Bid, frozen=True):
    """Men who have served their year go home, and recruits take their places."""

    squads: Squads


class Equip(Bid, frozen=True):
    squads: Squads
    slot: Slot
    name: Name
    men: Annotated[int, Meta(ge=1, le=1000)] | None = None  # of each squad; all by default


class Merge(Bid, frozen=True):
    squads: Squads


class Halve(Bid, frozen=True):
    squads: Squads


class Detach(Bid, frozen=True):
    """The squads become a new army, with their share of the baggage."""

    squads: Squads
    officer: PersonId = 0  # by default the best at hand, or else a sergeant is promoted
    task: Task = Camp()


class Transfer(Bid, frozen=True):
    squads: Squads
    army: ArmyId


class Disband(Bid, frozen=True):
    squads: Squads


class Attach(Bid, frozen=True):
    """The squads follow another in battle; with none, they go by themselves again."""

    squads: Squads
    to: int = 0


class Appoint(Bid, frozen=True):
    officer: PersonId
    post: Post
    squad: int = 0


class Hire(Bid, frozen=True):
    carrier: Name
    count: Annotated[int, Meta(ge=-10_000, le=10_000)]  # below 0 lets them go


class Store(Bid, frozen=True):
    """Leaves grain here, making a secret depot if there is no store."""

    grain: Annotated[int, Meta(ge=0, le=10_000_000)]


class Burn(Bid, frozen=True):
    """The grain of the store where it stands, less what it can carry off."""


class Scout(Bid, frozen=True):
    to: Cell


class Draw(Bid, frozen=True):
    """Where its supply line runs from: 0 for the nearest store, and None for nowhere."""

    store: HoldingId | None = 0


class Load(Bid, frozen=True):
    """How much of its room it fills with grain from now on."""

    percent: Annotated[int, Meta(ge=10, le=100)]


class Ploy(Bid, frozen=True):
    """Against the enemy at that cell, whom it faces."""

    kind: PloyKind
    at: Cell


class Life(Bid, frozen=True):
    """For one of the army's officers."""

    officer: PersonId
    order: CharacterOrder


OfSquads = Refill | Rotate | Equip | Merge | Halve | Detach | Transfer | Disband | Attach
Chore = OfSquads | Recruit | Appoint | Hire | Store | Burn | Scout | Draw | Load | Ploy | Life


def cells_of(bid: Task | Chore) -> list[Cell]:
    match bid:
        case March():
            return list(bid.to)
        case Attack() | Besiege() | Raid() | Entrust():
            return [bid.at] if bid.at else []
        case Scout():
            return [bid.to]
        case Ploy():
            return [bid.at]
        case Detach():
            return cells_of(bid.task)
        case (
            Camp() | Join() | Recruit() | Refill() | Rotate() | Equip() | Merge() | Halve()
            | Transfer() | Disband() | Attach() | Appoint() | Hire() | Store() | Burn() | Draw()
            | Load() | Life()
        ):  # fmt: skip
            return []
        case _:
            assert_never(bid)


def haste_of(task: Task) -> Haste:
    match task:
        case March() | Attack() | Raid():
            return task.haste
        case Besiege() | Camp() | Join() | Entrust():
            return 0
        case _:
            assert_never(task)


class Wait(Struct, frozen=True, omit_defaults=True):
    """Until a day; or else until an enemy is seen this near to a place, or to the army itself."""

    day: Annotated[int, Meta(ge=0, le=100_000)] = 0
    cells: Annotated[int, Meta(ge=0, le=30)] = 0
    of: Cell | None = None


class Order(Struct, frozen=True, omit_defaults=True):
    """An army that waits with an order digs in meanwhile."""

    bid: Task | Chore
    wait: Wait | None = None


class Command(Struct, frozen=True, tag="command", omit_defaults=True):
    """A task takes the place of the army's orders and a chore goes before them, unless `queued`."""

    to: ArmyId
    order: Order
    queued: bool = False


class Concede(Struct, frozen=True, tag="concede"):
    pass


class Tell(Struct, frozen=True, tag="tell"):
    """A written message for a commander of the same side. It travels as a report does."""

    to: ArmyId  # 0 for the lord
    text: str


class Choose(Struct, frozen=True, tag="choose", omit_defaults=True):
    """In an episode of his own life."""

    episode: Name
    choice: Name
    side: Annotated[str, Meta(max_length=16)] = ""  # for a choice among lords
    town: HoldingId = 0  # or among towns


Instruction = Command | Concede | Tell | Decree | Choose


def steps_in(orders: Iterable[Order]) -> int:
    """What a commander has to grasp of them: tasks, waypoints and conditions."""
    tasks = [order for order in orders if isinstance(order.bid, Task)]
    return sum(max(1, len(cells_of(each.bid))) + bool(each.wait) for each in tasks)
