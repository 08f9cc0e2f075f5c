"""What a commander tells a leader. An order lasts; the leader turns it into cards."""

from typing import Literal, assert_never

from msgspec import Struct

from ...base.grid import Cell, Facing
from ...base.ids import UnitId
from .cards import Card


class Tagged(Struct, frozen=True, tag=str.lower, omit_defaults=True):
    pass


class Hold(Tagged, frozen=True):
    """Stay where the order finds you. It is also how an order is cancelled."""


class Go(Tagged, frozen=True):
    """Pass each waypoint. With an enemy, the last is where he was seen, and he is the goal."""

    waypoints: tuple[Cell, ...]
    enemy: UnitId | None = None


class Follow(Tagged, frozen=True):
    friend: UnitId


class Relieve(Tagged, frozen=True):
    """Wait behind a friend who is fighting, and take his place in the next lull."""

    friend: UnitId


class Scout(Tagged, frozen=True):
    """Go and look, then come back to the commander."""

    waypoints: tuple[Cell, ...]


class Pursue(Tagged, frozen=True):
    """Run down fugitives as you see fit."""


class Withdraw(Tagged, frozen=True):
    """Leave the field by the home edge."""


class Play(Tagged, frozen=True):
    """Lay this card next, then go on as before. Its order may set `on_lull` too."""

    card: Card


class Lead(Tagged, frozen=True):
    """For a subordinate commander: take or keep this place with your own squads."""

    plan: Literal["attack", "defend"]
    place: Cell


class Tell(Tagged, frozen=True):
    """For another commander of the same army: words, which travel as any order does."""

    text: str


MOST_TOLD = 300  # characters

Task = Hold | Go | Follow | Relieve | Scout | Pursue | Withdraw | Play | Lead | Tell
_LASTING = Go, Hold, Follow, Relieve, Scout, Pursue, Withdraw, Lead
_PLACELESS = Hold, Follow, Relieve, Pursue, Withdraw, Play, Tell


class Trigger(Struct, frozen=True):
    until: Literal["turn", "signal", "contact"]
    number: int = 0


class Order(Struct, frozen=True, omit_defaults=True):
    """Cards left as None are the troop's usual ones; a card that only moves means "press on"."""

    task: Task = Hold()
    facing: Facing | None = None
    formation: str | None = None
    gait: str | None = None
    on_sight: str | None = None
    on_charge: str | None = None
    wait: Trigger | None = None
    on_lull: str | None = None  # the standing choice; left as None, the leader chooses


class Command(Tagged, frozen=True):
    """One order for one or several units. Several keep their places relative to the first."""

    to: tuple[UnitId, ...]
    order: Order


class Drum(Tagged, frozen=True):
    signal: int


class Concede(Tagged, frozen=True):
    pass


class Place(Tagged, frozen=True):
    """Before the first round, within the army's zone. A squad that stood there takes his place."""

    unit: UnitId
    cell: Cell
    facing: Facing | None = None
    formation: str | None = None


Instruction = Command | Drum | Concede | Place


def lasts(order: Order) -> bool:
    """Whether it takes the place of the order that a unit has."""
    task = order.task
    if isinstance(task, _LASTING):
        return True
    if isinstance(task, Play | Tell):
        return False
    assert_never(task)


def replaces(new: Order, old: Order) -> bool:
    """Of two orders for one unit, neither of which has left yet."""
    return lasts(old) if lasts(new) else type(new.task) is type(old.task) is Play


def goal_of(order: Order) -> Cell | None:
    task = order.task
    if isinstance(task, Go | Scout):
        return task.waypoints[-1] if task.waypoints else None
    if isinstance(task, Lead):
        return task.place
    if isinstance(task, _PLACELESS):
        return None
    assert_never(task)
