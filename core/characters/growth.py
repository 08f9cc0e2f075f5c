"""Tiers, Talents, levels, trades and the cost of raising an attribute."""

from bisect import bisect_right
from functools import cache
from typing import Literal

from ..rules.ruleset import Rules
from .character import Character, DayResult


def tier_of(rules: Rules, score: int) -> int:
    """0 is Basic and 4 Legendary."""
    return bisect_right(rules.lives.growth.tiers, score)


def tier_begins(rules: Rules, tier: int) -> int:
    return (1, *rules.lives.growth.tiers)[tier]


def level_of(rules: Rules, character: Character) -> int:
    return character.experience // rules.lives.growth.point


def rank_of(rules: Rules, character: Character) -> int:
    """His level as a leader."""
    return bisect_right(rules.leaders.levels, character.leadership)


def upgrade_cost(rules: Rules, score: int) -> int:
    """Upgrade points to go from this score to the next."""
    return max(rules.lives.growth.least_cost, _cost(score, rules.lives.growth.doubling))


@cache
def _cost(score: int, doubling: int) -> int:
    """The whole part of x * 2^(x/d), without floats: the largest n with n^d <= x^d * 2^x."""
    bound = score**doubling << score
    return bisect_right(range(score << score // doubling + 1), bound, key=lambda n: n**doubling) - 1


def talent_in(rules: Rules, character: Character, skill: str) -> int:
    return bisect_right(rules.lives.growth.talents, character.skills.get(skill, 0))


def quality_bonus(rules: Rules, character: Character) -> int:
    return bisect_right(rules.lives.growth.quality, character.quality)


def diminishing(most: int, half: int, count: int) -> int:
    """Rises ever more slowly towards `most`, and is half of it at `half`."""
    return most * count // (count + half)


def efficiency_bonus(rules: Rules, character: Character) -> int:
    """Percent more output at his trade."""
    growth = rules.lives.growth
    return diminishing(growth.efficiency, growth.efficiency_half, character.efficiency)


def haste_of(rules: Rules, character: Character) -> int:
    """Percent more experience, for his reputation."""
    return diminishing(rules.lives.fame.haste, rules.lives.fame.half, character.reputation)


def draw_of(rules: Rules, character: Character) -> int:
    """Percent more recruits, for his reputation and for what it is of."""
    fame = diminishing(rules.lives.fame.draw, rules.lives.fame.half, character.reputation)
    return max(0, fame + weight_of_name(rules, character, "draw"))


def weight_of_name(rules: Rules, him: Character, on: Literal["draw", "trust", "fear"]) -> int:
    """What he is known for does this much to those who would follow, trust or fear him."""
    traits, total = rules.lives.traits, 0
    for name, points in him.known.items():
        if trait := traits.get(name):
            weights = {"draw": trait.draw, "trust": trait.trust, "fear": trait.fear}
            total += min(points, 100) * weights[on]
    return total // 100 if total > 0 else -(-total // 100)


def gain_experience(rules: Rules, day: DayResult, actions: int) -> None:
    him = day.character
    gained, before = actions * (100 + haste_of(rules, him)) // 100, level_of(rules, him)
    him.experience += gained
    him.points += level_of(rules, him) - before
    day.experience += gained


def skills_open(rules: Rules, character: Character) -> list[str]:
    """The squad skills that he could learn now: one for each of his levels as a leader."""
    rank, known = rank_of(rules, character), character.squad_skills
    if len(known) >= rank:
        return []
    return sorted(n for n, skill in rules.skills.items() if skill.level <= rank and n not in known)
