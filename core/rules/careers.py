"""The types of data/rules/careers.toml and episodes.toml, where each value is explained."""

from typing import Annotated, Literal, get_args

from msgspec import Meta

from .characters import AttributeName, Secret, Signed, Tier
from .profile import Profile
from .schema import Attribute, Count, Data, Name, Percent, Points, Positive, Prose, Shift

COMMONER, SOLDIER, LEADER, CAPTAIN, GENERAL, LORD, MASTER = range(7)
Rank = Annotated[int, Meta(ge=COMMONER, le=MASTER)]

# What can be so of him on a day.
Circumstance = Literal[
    "alone", "band", "serving", "outlaw", "in_town", "own_town", "enemy_near", "siege", "marching",
    "hungry", "unpaid", "fit", "poor", "sworn", "feud", "trusted", "distrusted", "losing",
    "free_town_near", "traitor",
]  # fmt: skip
# What brings an episode. He seeks an `aim` himself, and only another episode leads to a `sequel`.
Trigger = Literal[
    "chance", "aim", "sequel", "birth", "battle", "victory", "defeat", "promotion", "passed_over",
    "disobeyed", "improved", "captured", "adrift", "maimed",
]  # fmt: skip
Step = Literal[
    "nothing", "travel", "enlist", "leave", "desert", "defect", "raise_band", "promote", "demote",
    "break_away", "win_town", "open_gates", "maim", "retire", "ruin", "execute",
]  # fmt: skip
Fate = Literal["killed", "executed", "ruined", "retired", "honoured", "survived", "master"]
FATES: tuple[Fate, ...] = get_args(Fate)
LIVED_ON: tuple[Fate, ...] = "retired", "honoured", "survived", "master"
NAMED_IN_TEXTS = "name", "lord", "side", "place", "rival", "friend", "foe"


class Outcome(Data, frozen=True, omit_defaults=True):
    text: Prose = ""
    annal: Prose = ""
    does: Step = "nothing"
    merit: Points = 0
    favour: Points = 0
    coin: Signed = 0
    known: dict[str, Points] = {}
    wounds: Count = 0
    men: Points = 0
    morale: Points = 0
    grain: Count = 0
    goods: dict[str, Positive] = {}
    learns: Name | None = None
    reveals: Secret | None = None
    friend: Shift = 0
    foe: Shift = 0
    then: Name | None = None


class Needs(Data, frozen=True, omit_defaults=True):
    tiers: dict[AttributeName, Tier] = {}
    known: dict[str, Positive] = {}
    knowledge: Name | None = None
    coin: Count = 0
    men: Count = 0
    merit: Count = 0
    favour: Percent = 0
    days: Count = 0


class EpisodeChoice(Data, frozen=True, omit_defaults=True):
    title: Name
    when: tuple[Circumstance, ...] = ()
    each: Literal["lord", "town"] | None = None
    needs: Needs = Needs()
    test: AttributeName | None = None
    against: Attribute = 5
    helps: Name | None = None
    fight: Name | None = None
    success: Outcome = Outcome()
    failure: Outcome = Outcome()


class Episode(Data, frozen=True, omit_defaults=True):
    title: Name
    text: Prose
    choices: Annotated[dict[str, EpisodeChoice], Meta(min_length=1, max_length=9)]
    on: Trigger = "chance"
    ranks: tuple[Rank, Rank] = COMMONER, LORD
    when: tuple[Circumstance, ...] = ()
    unless: tuple[Circumstance, ...] = ()
    needs: Needs = Needs()
    weight: Positive = 1
    rest: Count = 360
    duty: bool = False
    lapse: Name | None = None


class Fighter(Data, frozen=True, omit_defaults=True):
    name: Name
    weapon: Name
    armour: Name | None = None
    strength: Attribute | None = None
    profile: Profile | None = None
    cards: Annotated[tuple[Name, ...], Meta(max_length=30)] = ()


class Fight(Data, frozen=True, omit_defaults=True):
    title: Name
    text: Prose
    opponent: Name
    ground: Name
    foes: Annotated[tuple[Fighter, ...], Meta(max_length=5)] = ()
    troops: Annotated[tuple[Name, ...], Meta(max_length=5)] = ()  # in place of `foes`
    odds: Annotated[int, Meta(ge=10, le=100)] = 100
    morale: Annotated[int, Meta(ge=1, le=100)] = 60
    allies: Annotated[tuple[Fighter, ...], Meta(max_length=3)] = ()
    alone: bool = False
    deadly: bool = True


class RankRule(Data, frozen=True):
    title: Name
    weapon: Name
    armour: Name
    cards: Annotated[tuple[Name, ...], Meta(max_length=30)] = ()
    merit: Count = 0
    favour: Percent = 0
    squads: Count = 0


class Ranks(Data, frozen=True):
    commoner: RankRule
    soldier: RankRule
    leader: RankRule
    captain: RankRule
    general: RankRule
    lord: RankRule
    master: RankRule


class Gift(Data, frozen=True):
    title: Name
    text: Prose
    attributes: tuple[Attribute, Attribute, Attribute, Attribute, Attribute, Attribute]
    profile: Profile = Profile()


class CareerRules(Data, frozen=True):
    gap: Positive
    patience: Positive
    duty_rest: Count
    even: Shift
    step: Positive
    fame_step: Positive
    experience: Count
    walk: Positive
    favour: Percent
    trusted: Percent
    distrusted: Percent
    battle_merit: Count
    victory_merit: Count
    town_merit: Count
    work_merit: Positive
    kept_merit: Percent
    review: Positive
    grace: Positive
    corner_morale: Percent
    most_fear: Percent
    survival: Shift
    death: Positive
    maiming: Count
    most_sworn: Annotated[int, Meta(ge=0, le=2)]
    band: Count
    lair: Count
    grudge: Percent
    troop: Name
    turns: Positive
    ranks: Ranks
    wishes: dict[Step, Signed]
    gifts: dict[str, Gift]
    grounds: dict[str, Prose]
    fights: dict[str, Fight]
    episodes: dict[str, Episode]

    def rank(self, number: int) -> RankRule:
        found: RankRule = getattr(self.ranks, Ranks.__struct_fields__[number])
        return found
