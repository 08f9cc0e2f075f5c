"""Deeds, the reputation that they bring, and the knowledge that comes of it."""

from collections.abc import Mapping

from ..rules.ruleset import Rules
from .character import Character, DayResult, Deed, begin
from .growth import rank_of


def room_for_honour(rules: Rules, character: Character, today: int) -> int:
    return max(0, rules.lives.fame.daily - character.honours * (character.honoured == today))


def honour(rules: Rules, day: DayResult, points: int, today: int, told: bool = False) -> None:
    him = day.character
    points = max(-him.reputation, min(points, room_for_honour(rules, him, today)))
    him.reputation += points
    day.reputation += points
    if points > 0:
        him.honours = him.honours * (him.honoured == today) + points
        him.honoured = today
        him.told += points * told
        learn(rules, day, today)


def become_known(rules: Rules, day: DayResult, traits: Mapping[str, int], today: int) -> None:
    """By a choice, or by how he tells of a deed. It is the chief way to a reputation."""
    known = day.character.known
    for trait, points in traits.items():
        known[trait] = max(0, known.get(trait, 0) + points)
    honour(rules, day, sum([max(0, points) for points in traits.values()]), today, told=True)
    learn(rules, day, today)


def record_deed(rules: Rules, day: DayResult, deed: Deed, today: int) -> None:
    day.deeds += (deed,)
    if rule := rules.lives.deeds.get(deed.kind):
        honour(rules, day, rule.reputation, today)


def learn(rules: Rules, day: DayResult, today: int) -> None:
    """Gives him whatever knowledge he has now earned."""
    him = day.character
    for name, lore in rules.lives.knowledge.items():
        if (
            him.reputation >= lore.reputation
            and him.told >= lore.told
            and him.skills.get(lore.skill or "", 0) >= lore.successes
            and name not in him.knowledge
            and all(him.known.get(trait, 0) >= least for trait, least in lore.known.items())
        ):
            him.knowledge = tuple(sorted((*him.knowledge, name)))
            if lore.reveals:
                day.yields.reveals += (lore.reveals,)
            record_deed(rules, day, Deed("learned", name), today)


def gain_leadership(rules: Rules, day: DayResult, points: int, today: int) -> None:
    before = rank_of(rules, day.character)
    day.character.leadership += points
    if (rank := rank_of(rules, day.character)) > before:
        record_deed(rules, day, Deed("rank", "", rank), today)


def credit(rules: Rules, character: Character, deed: Deed, today: int) -> DayResult:
    """For a deed that only the campaign sees, such as taking a town."""
    day = begin(character)
    record_deed(rules, day, deed, today)
    return day


def praise(rules: Rules, character: Character, points: int, today: int) -> DayResult:
    """Another seat has commended his tale."""
    day = begin(character)
    honour(rules, day, points, today, told=True)
    return day
