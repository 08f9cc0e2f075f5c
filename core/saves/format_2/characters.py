"""A character's days, from format 1 to 2: English becomes codes."""

from typing import Any

_MODIFIERS = {
    "Might": "tier_might", "Agility": "tier_agility", "Endurance": "tier_endurance",
    "Mental": "tier_mental", "Physical": "tier_physical", "Psychic": "tier_psychic",
    "Talent": "work_talent", "Quality": "work_quality", "wounds": "work_wounds",
    "ailing": "work_ailing",
}  # fmt: skip


def upgrade_day(day: dict[str, Any]) -> None:
    for _, _, modifiers, *_ in day.get("rolls", ()):
        for modifier in modifiers:
            modifier[0] = _MODIFIERS.get(modifier[0], modifier[0])
    if "hindered" in day:
        day["hindered"] = upgrade_hindrance(day["hindered"])


def upgrade_hindrance(lacks: str) -> dict[str, Any]:
    """The words are kept as they were. No rule reads them."""
    return {"code": "base.verbatim", "fields": [["text", lacks]]}
