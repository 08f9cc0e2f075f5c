"""A card is a test, a cost, and effects from this closed set."""

from functools import cached_property
from typing import Annotated, Literal

from msgspec import Meta

from .profile import Component, Energy, Means
from .schema import Cause, Cells, Count, Data, Letter, Name, Positive, Prose, Role, Shift

Level = Annotated[int, Meta(ge=1, le=8)]
Whom = Literal["self", "target"]
# Whenever a unit is free; in a lull, for the next bout; or by a commander as a turn opens.
When = Literal["free", "lull", "turn"]
Circumstance = Literal[
    "higher_ground", "own_cover", "their_cover", "mounted", "faster", "slower", "outnumbered"
]


class Effect(Data, frozen=True, tag_field="does", tag=str.lower):
    pass


class Move(Effect, frozen=True):
    """Follows the card's path. Pace is a percentage of the unit's own."""

    pace: Positive = 100


class Charge(Effect, frozen=True):
    """Runs at an enemy, and hits harder in the round of contact."""

    pace: Positive
    shock: Shift


class Retire(Effect, frozen=True):
    """Moves away from an enemy."""

    pace: Positive
    keeps_facing: bool = False


class Stance(Effect, frozen=True):
    """Takes a stance, which lasts until the next card."""

    name: Name


class Form(Effect, frozen=True):
    pass


class Wheel(Effect, frozen=True):
    pass


class Shoot(Effect, frozen=True):
    aimed: bool


class Span(Effect, frozen=True):
    pass


class Assemble(Effect, frozen=True):
    pass


class Pack(Effect, frozen=True):
    pass


class Recover(Effect, frozen=True):
    morale: Count = 0


class Rally(Effect, frozen=True):
    pass


class Shed(Effect, frozen=True):
    """Men leave the ranks as stragglers."""

    men: Positive
    cause: Cause


class Disorder(Effect, frozen=True):
    on: Whom = "self"


class Dismay(Effect, frozen=True):
    """A squad loses morale."""

    morale: Count
    on: Whom = "target"


class FallBack(Effect, frozen=True, tag="fall-back"):
    """Steps back from an opponent. Unless it `escapes`, he may follow."""

    cells: Annotated[int, Meta(ge=1, le=10)]
    escapes: bool = False


class Relieve(Effect, frozen=True):
    """Changes places with a friend who is in a lull."""


class Hearten(Effect, frozen=True):
    """Shaken squads in reach regain this much morale, plus the margin."""

    morale: Count


class Inspire(Effect, frozen=True):
    """A friendly squad fights better for some rounds."""

    bonus: Annotated[int, Meta(ge=1, le=6)]
    rounds: Positive


class Read(Effect, frozen=True):
    """As the turn ends, he learns the minds of so many enemy leaders, plus the margin."""

    leaders: Positive


class Confuse(Effect, frozen=True):
    """An enemy squad halts for so many rounds, plus the margin, or takes it for its drum."""

    rounds: Positive


class Challenge(Effect, frozen=True):
    """The best men of two squads in a lull fight, and the squads win and lose this morale."""

    morale: Count
    bonus: Shift = 0


class Strike(Effect, frozen=True):
    """A figure's attack. Without a level of its own it is made with his weapon."""

    level: Level | None = None


class Harm(Effect, frozen=True):
    level: Level
    on: Whom = "self"


class Pools(Effect, frozen=True):
    """Changes life and breath: at once, or at each of the next Preparations."""

    life: Shift = 0
    breath: Shift = 0
    rounds: Count = 0
    on: Whom = "self"


class Alter(Effect, frozen=True):
    """A characteristic modifier."""

    characteristic: Name
    points: Literal[-2, -1, 1, 2]
    rounds: Positive
    when: Literal["always", "wounded", "outnumbered"] = "always"
    on: Whom = "self"


class Redefine(Effect, frozen=True):
    """An action modifier: a Talent in one card, and perhaps another Component for its test."""

    card: Name
    rounds: Positive
    talent: Literal[0, 1, 2] = 0
    component: Component | None = None
    on: Whom = "self"


class Bend(Effect, frozen=True):
    """A special modifier: changes a rule for its bearer."""

    rule: Literal["wins_ties", "zero_succeeds"]
    rounds: Positive
    on: Whom = "self"


Lasting = Pools | Alter | Redefine | Bend
AnyEffect = (
    Move | Charge | Retire | Stance | Form | Wheel | Shoot | Span | Assemble | Pack | Recover
    | Rally | Shed | Disorder | Strike | Harm | Pools | Alter | Redefine | Bend | Dismay
    | FallBack | Relieve | Hearten | Inspire | Read | Confuse | Challenge
)  # fmt: skip
Moving = Move | Charge | Retire
Commanding = Hearten | Inspire | Read | Confuse | Challenge


class Formula(Data, frozen=True):
    """Component + Means + Kingdom. The Kingdom is "own", "target", or one by name."""

    component: Component | Literal["weapon"]
    means: Means
    kingdom: Name = "own"


class CardRule(Data, frozen=True, dict=True):
    title: Name
    text: Prose
    roles: tuple[Role, ...]
    test: Formula
    # The first effect says what kind of card it is, and so when a leader thinks of it.
    success: Annotated[tuple[AnyEffect, ...], Meta(min_length=1, max_length=8)]
    failure: Annotated[tuple[AnyEffect, ...], Meta(max_length=8)] = ()
    key: Letter | None = None
    bonus: Shift = 0
    routine: bool = False  # always happens; its margin only sets its place
    rounds: Count = 1
    delayed: bool = False  # takes effect when its rounds are over, unless interrupted
    exertion: Count = 0  # breath spent for each hundred men
    skill: Name | None = None
    intelligence: Count = 0
    reach: Cells = 1
    energies: tuple[Energy, ...] = ()
    dealt: bool = False  # only for figures who hold it, and then once
    secret: bool = False  # the enemy never sees it turned over
    when: When = "free"
    attribute: Literal["strength", "agility", "intelligence"] | None = None  # gives a Talent
    beats: tuple[Name, ...] = ()  # cards against which it has the edge
    must_beat: bool = False  # it does nothing unless it meets one of those
    favours: dict[Circumstance, Shift] = {}

    @cached_property
    def lead(self) -> AnyEffect:
        return self.success[0]

    @cached_property
    def needs_missile(self) -> bool:
        return isinstance(self.lead, Shoot | Span | Assemble | Pack)

    @cached_property
    def aimed_at_enemy(self) -> bool:
        lead = self.success[0]
        return isinstance(lead, Charge | Shoot | Strike) or getattr(lead, "on", "") == "target"

    @cached_property
    def escapes(self) -> bool:
        return any(isinstance(each, FallBack) and each.escapes for each in self.success)
