"""Leaders whom no file describes, and the skills that any leader learns as he rises."""

from ...base.dice import draw_below
from ...base.ids import opaque
from ...base.records import replace
from ...rules.ruleset import Rules
from ...rules.troops import OfficerRule, Troop
from .units import level_of

_MOST_ATTRIBUTE = 25
_USUAL = 2  # times that the usual temper is in the urn, beyond its once


def new_leader(rules: Rules, seed: int, troop: Troop, experience: int = 0) -> OfficerRule:
    """The same seed gives the same man, and more experience only adds to what he knows."""

    def pick(limit: int, purpose: str) -> int:
        return draw_below(limit, seed, 0, 0, purpose, 0)

    def near(usual: int, purpose: str) -> int:
        spread = rules.leaders.spread
        score = usual + pick(spread + 1, purpose) - pick(spread + 1, f"less_{purpose}")
        return min(_MOST_ATTRIBUTE, max(1, score))

    names, tempers = rules.lives.names, [*sorted(rules.tempers), *[rules.leaders.temper] * _USUAL]
    family = names.families[pick(len(names.families), "family")].partition(" ")[0]
    given = names.given[pick(len(names.given), "given")].partition(" ")[0]
    # It takes some wit to be chosen.
    wit = max(near(troop.intelligence, "wit"), near(troop.intelligence, "more_wit"))
    leader = OfficerRule(
        f"{family} {given}", near(troop.strength, "strength"), near(troop.agility, "agility"), wit,
        tempers[pick(len(tempers), "temper")], experience,
    )  # fmt: skip
    for level in range(1, level_of(rules, leader) + 1):
        leader = taught(rules, leader, troop, level)
    return leader


def taught(rules: Rules, leader: OfficerRule, troop: Troop, level: int) -> OfficerRule:
    """With the skill that he learns on reaching this level, if any is left that he has use for."""
    useful = [
        name
        for name in sorted(rules.skills)
        if name not in leader.skills and rules.skills[name].level <= level
        if _is_useful(rules, name, troop)
    ]
    if not useful:
        return leader
    die = opaque(leader.strength, leader.agility, leader.intelligence, leader.temper, level)
    return replace(leader, skills=(*leader.skills, useful[die % len(useful)]))


def _is_useful(rules: Rules, name: str, troop: Troop) -> bool:
    skill = rules.skills[name]
    if 2 * skill.most_men <= rules.stacking.squad:
        return False
    cards = [rules.cards[test] for test in skill.tests if test in rules.cards]
    return troop.missile is not None or not any(card.needs_missile for card in cards)
