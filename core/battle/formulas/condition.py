"""How a unit stands: all that a test may depend on, whether as fact or as belief."""

from ...base.grid import FRONT, Cell, Facing, aspect, offset
from ...base.records import Record
from ...rules.cards import Lasting
from ...rules.profile import Profile
from ...rules.ruleset import Rules
from ...rules.schema import Role
from ...rules.troops import Kit, OfficerRule
from .resolved import resolved


class LastingEffect(Record, frozen=True, array_like=True):
    """A lasting effect on a figure."""

    card: str
    effect: Lasting
    until: int  # the last round in which it holds


class FigureSheet(Record, frozen=True, array_like=True):
    """What only a single figure or a prop has."""

    profile: Profile  # with its modifiers applied
    life: int
    breath: int
    marks: tuple[LastingEffect, ...] = ()
    dealt: tuple[str, ...] = ()
    skirmish: bool = False  # then he acts in every round, whatever his agility


class UnitCondition(Record, frozen=True, array_like=True, gc=False):
    cell: Cell
    facing: Facing
    role: Role
    troop: str  # for a prop, its kind
    formation: str | None
    kit: Kit | None
    men: int
    breath: int  # percent
    morale: int
    training: int
    tile: int
    metres: int
    stance: str | None = None
    disordered: bool = False
    foes: int = 0
    desperate: bool = False
    leader: OfficerRule | None = None
    champion: int = 0  # the strength of the strongest named man in the ranks
    ammunition: int = 0
    loaded: int = 0
    assembly: int = 0  # rounds that a packed engine needs; 0 when it is ready
    sheet: FigureSheet | None = None
    broke: tuple[int, Cell] | None = None  # when and where stragglers left the ranks
    lull: bool = False  # it stands apart from its foes, between two bouts
    opposed: int = 0  # the men of its foes
    inspired: int = 0  # the bonus for its commander being at its head
    arms: tuple[tuple[str, int], ...] = ()  # each weapon with its men, if they are not all alike


def profile_of(rules: Rules, unit: UnitCondition) -> Profile:
    if unit.sheet:
        return unit.sheet.profile
    return acting_profile(rules, unit.role, unit.troop, unit.leader)


def acting_profile(rules: Rules, role: Role, troop: str, leader: OfficerRule | None) -> Profile:
    """A commander is tested by his own profile, and a squad by its men's, whoever leads it."""
    own = leader.profile if leader and role == "commander" else None
    return own or rules.troops[troop].profile


def in_bout(unit: UnitCondition) -> bool:
    """Whether it is a squad that is at blows, and so takes no orders and lays no cards."""
    return unit.foes > 0 and not unit.lull and unit.role == "squad"


def is_mounted(rules: Rules, unit: UnitCondition) -> bool:
    return unit.role != "prop" and resolved(rules).troops[unit.troop].mounted


def wings_of(rules: Rules, formation: str | None) -> int:
    return 0 if formation is None else resolved(rules).formations[formation].wings


def footprint(cell: Cell, facing: Facing, wings: int) -> tuple[Cell, ...]:
    """The cells that a squad bars to its enemies."""
    return (cell, offset(cell, facing, 0, -1), offset(cell, facing, 0, 1)) if wings else (cell,)


def gap(cell: Cell, other: Cell, facing: Facing, wings: int) -> int:
    """The distance from a cell to the nearest part of a squad. At 1 they are in contact."""
    dx = cell[0] - other[0] if cell[0] > other[0] else other[0] - cell[0]
    dy = cell[1] - other[1] if cell[1] > other[1] else other[1] - cell[1]
    if wings:
        if facing == "east" or facing == "west":
            dy = dy and dy - 1
        else:
            dx = dx and dx - 1
    return dx + (dy >> 1) if dx > dy else dy + (dx >> 1)


def side_towards(rules: Rules, unit: UnitCondition, cell: Cell) -> int:
    return aspect(unit.cell, unit.facing, cell, wings_of(rules, unit.formation))


def faces(rules: Rules, unit: UnitCondition, cell: Cell) -> bool:
    """Whether a unit shows a front to that cell. A square or a ring does on every side."""
    all_round = unit.formation is not None and resolved(rules).formations[unit.formation].all_round
    return all_round or side_towards(rules, unit, cell) == FRONT


def side_struck(rules: Rules, unit: UnitCondition, cell: Cell) -> int:
    """The side on which it feels blows from that cell."""
    return FRONT if faces(rules, unit, cell) else side_towards(rules, unit, cell)
