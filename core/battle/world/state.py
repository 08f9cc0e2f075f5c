"""The true state of a battle. Only the referee changes it, and only perception reads it out."""

from typing import Literal

from ...base.grid import Cell, Facing
from ...base.ids import NOBODY, Side, UnitId
from ...base.records import Record
from ...rules.battle import LightName
from ...rules.profile import Profile
from ...rules.rolls import Roll
from ...rules.schema import Cause, Role
from ...rules.troops import Kit, OfficerRule
from ..formulas.battle_map import BattleMap
from ..formulas.condition import LastingEffect
from ..protocol.cards import Card
from ..protocol.dispatches import Goal, Objective, Zone
from ..protocol.events import Fate, Loss, Who
from ..protocol.sightings import Casualties, Soldier, Verdict


class CardInPlay(Record, gc=False):
    """A card in play: a march under way, or work that is not finished yet."""

    card: Card
    roll: Roll
    speed: int
    rounds: int  # still to run
    begun: bool = False
    steps: int = 0  # of the card's path that have been taken
    from_hiding: bool = False


class FigureState(Record):
    """What only a single figure or a prop has."""

    born: Profile
    profile: Profile  # with its modifiers
    marks: tuple[LastingEffect, ...] = ()
    dealt: tuple[str, ...] = ()
    half_rested: bool = False


class Unit(Record, omit_defaults=True):
    id: UnitId
    side: Side
    role: Role
    troop: str
    cell: Cell
    facing: Facing
    men: list[Soldier]  # front rank first; a leader stands at the head
    # The next five, and `arms`, sum up `men`; world.roster keeps them true.
    kit: Kit | None = None
    breath: int = 0
    full_breath: int = 0
    worn: int = 0  # percent of that which the day has taken, and no rest restores
    leader: OfficerRule | None = None
    champion: int = 0
    formation: str | None = None
    experience: int = 0  # the pool
    morale: int = 0
    spirit: int = 0  # the morale that it began with, and can recover to
    losses: dict[Loss, int] = {}  # morale lost, by cause
    rattled: bool = False  # it has lost morale since its nerve was last looked at
    commander: UnitId = NOBODY
    wait: int = 0
    action: CardInPlay | None = None
    stride: int = 0  # movement saved up towards the next step
    moving: bool = False
    stance: str | None = None
    disorder: int = 0
    foes: tuple[UnitId, ...] = ()
    desperate: bool = False
    revealed: int = -1  # the last round in which it cannot hide
    ammunition: int = 0
    loaded: int = 0
    assembly: int = 0
    cause: Cause | None = None
    parent: UnitId = NOBODY
    broke: tuple[int, Cell] | None = None  # when and where
    offspring: int = 0  # bands and couriers that have come from it, to give each an id
    figure: FigureState | None = None
    arms: tuple[tuple[str, int], ...] = ()
    until: int = 0  # the round at which its bout or its lull ends
    lull: bool = False
    inspired: int = 0
    inspired_for: int = 0  # rounds
    successor: int = 0  # the seed of whoever would lead it next

    @property
    def who(self) -> Who:
        return Who(self.id, self.side, self.role, self.troop, self.cell)


class Departure(Record, frozen=True, array_like=True):
    """Men who are no longer on the field. A campaign needs to know what became of each."""

    unit: UnitId
    role: Role
    fate: Fate
    fleeing: bool
    men: list[Soldier]
    experience: int


class SideState(Record):
    """One side."""

    home: Facing
    chief: UnitId
    bias: int
    tally: Casualties
    withdrawn: int = 0  # men who marched off in good order
    departed: list[Departure] = []
    zone: Zone | None = None
    escaped: int = 0  # men who left by the place of a goal
    under_arms: int = 0  # minutes, before the first turn


class ObjectiveState(Record):
    objective: Objective
    holder: Side | None = None
    turns: int = 0
    sacked: bool = False


class GoalState(Record):
    goal: Goal
    met: bool | None = None  # None while it is open
    escaped: int = 0


class BattleWorld(Record):
    ground: BattleMap
    units: dict[UnitId, Unit]
    sides: dict[Side, SideState]
    objectives: list[ObjectiveState]
    turn_rounds: int
    turns: int
    on_time: Side | None
    nightfall: tuple[tuple[int, Literal["dusk", "night"]], ...]  # by turn
    skirmish: bool
    round: int = 0
    light: LightName = "day"
    verdict: Verdict | None = None
    ends: int | None = None  # the round at which a decided battle's pursuit is over
    forced: dict[str, tuple[int, int]] = {}  # an umpire's dice, by unit and kind of test
    weather: str | None = None
    goals: list[GoalState] = []
    lost: list[UnitId] = []  # whoever has fallen, been taken, or been put to flight

    def whole_army(self, side: Side) -> Who:
        """Stands for a whole army in an event that everyone learns of, and so gives no place."""
        return Who(self.sides[side].chief, side, "commander", "", (0, 0))

    @property
    def over(self) -> bool:
        return self.ends is not None and self.round >= self.ends
