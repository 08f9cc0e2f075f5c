"""The types of data/rules/statecraft.toml, where each value is explained."""

from collections.abc import Iterator
from typing import Annotated, Literal

from msgspec import Meta

from ..base.errors import unknown
from ..base.messages import message
from .schema import Count, Data, Fault, Name, Percent, Points, Positive, Prose, Shift

Month = Annotated[int, Meta(ge=1, le=12)]
Site = Literal["hills", "river", "plain"]
Outcome = Literal[
    "nothing", "accept", "refuse", "hire", "dismiss", "win_over", "ransom", "free", "kill",
    "promote", "open_gates", "come_over",
]  # fmt: skip
MONTHS = 12


class Season(Data, frozen=True):
    title: Name
    months: Annotated[tuple[Month, ...], Meta(max_length=12)]
    text: Prose = ""
    harvest: Count = 100
    forage: Count = 100
    dearness: Positive = 100
    pace: Annotated[int, Meta(ge=10, le=300)] = 100
    fords: Annotated[int, Meta(ge=100, le=1000)] = 100
    cold: Annotated[int, Meta(ge=0, le=1000)] = 0
    snow: Count = 0


class Building(Data, frozen=True):
    title: Name
    text: Prose = ""
    price: Count = 0
    days: Count = 0
    most: Count = 0
    site: Site | None = None
    rarity: Positive = 1
    nerve: Count = 0
    scaling: Count = 0
    militia: Count = 0
    granary: Count = 0
    harvest: Count = 0
    tax: Count = 0
    levy: Count = 0
    road: Count = 0
    workshops: Count = 0
    peace: Count = 0


class PloyRule(Data, frozen=True):
    title: Name
    text: Prose
    test: Shift
    rest: Positive
    price: Count = 0
    days: Count = 0
    amount: Percent = 0
    morale: Percent = 0


class Ploys(Data, frozen=True):
    sortie: PloyRule
    provoke: PloyRule
    challenge: PloyRule
    towers: PloyRule
    feint: PloyRule
    tempt: PloyRule


class Choice(Data, frozen=True):
    title: Name
    does: Outcome = "nothing"
    cost: Count = 0
    repute: Points = 0
    loyalty: Points = 0
    rival: Points = 0
    court: Points = 0
    peace: Points = 0
    result: Prose = ""
    failure: Prose = ""


class PetitionRule(Data, frozen=True):
    title: Name
    text: Prose
    choices: dict[str, Choice]
    lapse: Name
    price: Count = 0


class Petitions(Data, frozen=True):
    captive: PetitionRule
    defiant: PetitionRule
    abandoned: PetitionRule
    applicant: PetitionRule
    quarrel: PetitionRule
    plea: PetitionRule
    famine: PetitionRule
    advice: PetitionRule
    offer: PetitionRule
    truce: PetitionRule
    alliance: PetitionRule
    tribute: PetitionRule
    submission: PetitionRule
    ransom: PetitionRule


class CourtRules(Data, frozen=True):
    petitions: Percent
    patience: Positive
    sergeant: Percent
    search_price: Count
    search_odds: Percent
    gifted: Count
    reward: Positive
    reward_loyalty: Percent
    grades: Count
    grade_pay: Count
    grade_loyalty: Percent
    envy: Percent
    win_over: Shift
    abandoned: Percent
    insight: Count
    governor: Count


class ReputeRules(Data, frozen=True):
    step: Positive
    kept_word: Points
    broken_word: Points
    forgery: Points
    shame: Points
    famous: Points


class EnvoyRules(Data, frozen=True):
    truce: Positive
    alliance: Positive
    tribute: Percent
    forgery_price: Count
    forgery: Shift
    summons: Shift
    summons_reach: Count
    summons_gap: Positive
    bribe: Positive
    treachery: Count
    surprise: Percent


class TownRules(Data, frozen=True):
    toll: Count
    grain: Positive
    ungoverned: Count
    neglect: Percent
    least_peace: Percent
    revolts: Percent
    relief: Count
    scaling: tuple[Percent, Percent]
    sack: Percent
    sack_repute: Points


class LordRules(Data, frozen=True):
    review: Positive
    envoy_gap: Positive
    overmighty: Positive
    budget: Percent
    hoard: Count
    most_squads: Annotated[int, Meta(ge=1, le=60)]


class StatecraftRules(Data, frozen=True):
    court: CourtRules
    repute: ReputeRules
    envoys: EnvoyRules
    towns: TownRules
    seasons: dict[str, Season]
    buildings: dict[str, Building]
    ploys: Ploys
    petitions: Petitions
    lords: LordRules

    def season_in(self, month: int) -> str:
        """Empty if no season claims it."""
        return next((name for name, each in self.seasons.items() if month in each.months), "")

    def petition(self, kind: str) -> PetitionRule:
        rule: PetitionRule = getattr(self.petitions, kind)
        return rule

    def ploy(self, kind: str) -> PloyRule:
        rule: PloyRule = getattr(self.ploys, kind)
        return rule

    def faults(self) -> Iterator[Fault]:
        for kind, outcomes in _OUTCOMES.items():
            rule, key = self.petition(kind), ("statecraft", "petitions", kind)
            if rule.lapse not in rule.choices:
                yield (*key, "lapse"), unknown("choice", rule.lapse, rule.choices)
            elif rule.choices[rule.lapse].cost:
                yield (*key, "lapse"), message("statecraft.lapse_costs")
            for name, choice in rule.choices.items():
                if choice.does not in outcomes:
                    yield (*key, "choices", name, "does"), unknown("outcome", choice.does, outcomes)


_FATES = "win_over", "ransom", "free", "kill"
_ANSWERS = "accept", "refuse"
# What a choice can do about each kind of petition.
_OUTCOMES: dict[str, tuple[Outcome, ...] | tuple[str, ...]] = {
    **dict.fromkeys(("captive", "defiant", "abandoned"), _FATES),
    "applicant": ("hire", "dismiss"),
    **dict.fromkeys(("quarrel", "plea"), ("nothing", "promote")),
    "famine": ("nothing",),
    "advice": ("nothing", "open_gates"),
    "offer": ("nothing", "come_over"),
    **dict.fromkeys(("truce", "alliance", "tribute", "submission", "ransom"), _ANSWERS),
}
