"""A character in the army: battles, pay, loyalty, and what his wits and name are worth."""

from typing import Any, TypeVar

from msgspec import structs

from ..base.dice import Dice
from ..rules.characters import LoyaltyRule
from ..rules.entries import PersonEntry
from ..rules.ruleset import Rules
from ..rules.troops import OfficerRule
from .character import Character, DayResult, Deed, begin
from .growth import draw_of, gain_experience, rank_of
from .health import ailment, wound
from .reputation import gain_leadership, record_deed

P = TypeVar("P", bound=PersonEntry)


def officer_from(rules: Rules, character: Character) -> OfficerRule:
    """As a battle has him. Wounds and want take from his strength and agility."""
    him, weakness = character, character.wounds + ailment(rules, character)
    return OfficerRule(
        him.name,
        max(1, him.attributes.physical - weakness),
        max(1, him.attributes.agility - weakness),
        him.attributes.mental,
        him.temper,
        min(him.leadership, max(rules.leaders.levels, default=0)),
        him.squad_skills,
        tuple(talents_of(rules, him).items()),
        him.profile,
    )


def talents_of(rules: Rules, character: Character) -> dict[str, int]:
    """By card. Physical's Talent in melee needs no entry: it comes with strength."""
    talents: dict[str, int] = {}
    for name, tests in sorted(rules.lives.talents.items()):
        if points := sum(character.attributes.score(name) >= s for s in rules.dice.talent_from):
            talents |= {test: max(points, talents.get(test, 0)) for test in tests}
    return talents


def cast_as(rules: Rules, character: Character, entry: P) -> P:
    """A scenario's commander, squad leader or figure, played by this character."""
    officer = officer_from(rules, character)
    values: dict[str, Any] = structs.asdict(officer)
    del values["experience"]
    values["talents"] = dict(officer.talents)
    return structs.replace(entry, level=rank_of(rules, character), **values)


def _nature(rules: Rules, character: Character) -> LoyaltyRule:
    return rules.lives.natures[character.nature]


def _change_loyalty(character: Character, points: int) -> None:
    character.loyalty = max(0, min(100, character.loyalty + points))


def after_battle(
    rules: Rules,
    character: Character,
    today: int,
    won: bool | None,
    place: str = "",
    wounds: int = 0,
    leadership: int = 0,
) -> DayResult:
    """`won` is None for a draw; `leadership` is what he earned on the field by breaking squads."""
    day, command, nature = begin(character), rules.lives.command, _nature(rules, character)
    day.character.heeded = today
    gain_experience(rules, day, rules.lives.growth.battle)
    if won is not None:
        _change_loyalty(day.character, nature.victory if won else nature.defeat)
        record_deed(rules, day, Deed("victory" if won else "defeat", place), today)
    if wounds:
        wound(rules, day.character, wounds)
        record_deed(rules, day, Deed("wounded", place), today)
    gain_leadership(rules, day, leadership + command.battle + command.victory * bool(won), today)
    return day


def pay_due(rules: Rules, character: Character) -> int:
    command, extra = rules.lives.command, rules.statecraft.court.grade_pay * character.grade
    return command.pay + command.pay_each * rank_of(rules, character) + extra


def pay_day(rules: Rules, character: Character, coin: int) -> DayResult:
    """Less than his due offends him in proportion."""
    day, due, nature = begin(character), pay_due(rules, character), _nature(rules, character)
    day.pay(coin)
    content = nature.paid + 2 * character.grade
    _change_loyalty(day.character, content if coin >= due else nature.unpaid * (due - coin) // due)
    return day


def brood(rules: Rules, character: Character, today: int) -> Character:
    """Called daily: each full spell without notice costs loyalty."""
    waited = today - character.heeded
    if waited <= 0 or waited % rules.lives.command.neglect_days:
        return character
    him = character.copy()
    _change_loyalty(him, _nature(rules, him).neglect)
    return him


def sway(rules: Rules, character: Character, points: int) -> Character:
    him = character.copy()
    moved = (abs(points) * _nature(rules, him).pliancy + 50) // 100
    _change_loyalty(him, moved if points > 0 else -moved)
    return him


def defection_risk(rules: Rules, character: Character) -> int:
    """Percent a day."""
    under = _nature(rules, character).defects - character.loyalty
    return min(100, under * rules.lives.command.defection) if under > 0 else 0


def would_defect(rules: Rules, character: Character, dice: Dice, today: int, id: int) -> bool:
    risk = defection_risk(rules, character)
    return risk > 0 and dice.below(100, today, id, "defection") < risk


def defect(rules: Rules, character: Character, today: int, place: str = "") -> DayResult:
    """He begins afresh with his new lord, under a worse name."""
    day = begin(character)
    day.character.loyalty, day.character.heeded = rules.lives.creation.loyalty, today
    record_deed(rules, day, Deed("defected", place), today)
    return day


def upkeep_of(rules: Rules, character: Character) -> int:
    """Percent of the training that his men would lose, which he keeps up."""
    command = rules.lives.command
    return min(100, command.upkeep + command.upkeep_each * character.attributes.mental)


def steps_grasped(rules: Rules, character: Character) -> int:
    return 1 + character.attributes.mental // rules.lives.command.grasp


def grasp_delay(rules: Rules, character: Character, steps: int) -> int:
    """Days before he acts on an order of so many steps: waypoints, conditions and tasks."""
    return max(0, steps - 1) // steps_grasped(rules, character)


def recruits_drawn(rules: Rules, character: Character, men: int) -> int:
    """How many come to his banner, where this many would come to a stranger's."""
    return men * (100 + draw_of(rules, character)) // 100
