"""How the computer's generals look ahead. data/rules/plans.toml says what each value means."""

from typing import Annotated, Literal

from msgspec import Meta

from .schema import Count, Data, Name, Positive, Prose

PlanKind = Literal[
    "advance", "hold", "seize", "crossing", "refuse", "envelop", "pincer", "lure", "ambush", "raid",
    "detour", "hunt", "harass", "wait", "escape",
]  # fmt: skip


class PlanRule(Data, frozen=True):
    title: Name
    text: Prose
    intelligence: Count = 0
    friction: Count = 0


class Planning(Data, frozen=True):
    steps: Annotated[int, Meta(ge=1, le=200)]
    budget: Count
    pause: Positive
    patience: Positive
    loyalty: Count
    duty: Count
    misjudgement: Count
    clear_headed: Positive
