"""Tests that are made against another's: the cards of a lull, commanders' cards, and champions."""

from collections.abc import Sequence
from typing import assert_never

from ...base.grid import distance
from ...rules.cards import Circumstance
from ...rules.rolls import Modifier, Modifiers, Roll
from ...rules.ruleset import Rules
from ...rules.troops import OfficerRule
from .condition import UnitCondition, is_mounted, side_towards
from .modifiers import card_modifiers, is_outnumbered, stands_higher, talent_from
from .units import intelligence_of, level_of

_MUCH_FASTER = 150  # percent
_MOST_FOR_LEVEL = 2


def wins(roll: Roll, other: Roll) -> bool:
    """The higher success wins. Nobody does if they are equal."""
    return roll.success and (not other.success or roll.margin > other.margin)


def edge(rules: Rules, name: str, against: str | None) -> Modifiers:
    """For beating the other card, or being beaten by it."""
    if against is None:
        return ()
    other, found = rules.cards[against], list[Modifier]()
    if against in rules.cards[name].beats and rules.bout.edge:
        found.append((f"beats:{other.title}", rules.bout.edge))
    if name in other.beats and rules.bout.beaten:
        found.append((f"beaten_by:{other.title}", -rules.bout.beaten))
    return tuple(found)


def guidance(rules: Rules, me: UnitCondition, commander: UnitCondition | None) -> Modifiers:
    """What its commander's wits add to a squad's card in a lull, if he is near."""
    if commander is None or distance(me.cell, commander.cell) > rules.morale.commander_near:
        return ()
    wit = intelligence_of(rules, commander)
    if wit < rules.leaders.quick_wit:
        return (("slow_commander", -1),)
    return (("clever_commander", talent),) if (talent := talent_from(rules, wit)) else ()


def lull_modifiers(
    rules: Rules, name: str, me: UnitCondition, foe: UnitCondition, guided: Modifiers = ()
) -> Modifiers:
    """All but the edge, which depends on what the other has laid."""
    found = [*card_modifiers(rules, name, me, foe), *favours(rules, name, me, foe), *guided]
    if me.disordered and rules.melee.disordered:
        found.append(("disordered", -rules.melee.disordered))
    if me.desperate and rules.melee.desperate:
        found.append(("desperate", rules.melee.desperate))
    return tuple(found)


def favours(rules: Rules, name: str, me: UnitCondition, foe: UnitCondition) -> list[Modifier]:
    offered = rules.cards[name].favours
    return [(each, offered[each]) for each in sorted(offered) if _holds(rules, each, me, foe)]


def _holds(rules: Rules, fact: Circumstance, me: UnitCondition, foe: UnitCondition) -> bool:
    mine, theirs = rules.troops[me.troop].pace, rules.troops[foe.troop].pace
    match fact:
        case "higher_ground":
            return stands_higher(rules, me, foe)
        case "own_cover":
            return rules.tiles[me.tile].defence > 0
        case "their_cover":
            return rules.tiles[foe.tile].defence > 0
        case "mounted":
            return is_mounted(rules, me)
        case "faster":
            return mine * 100 >= theirs * _MUCH_FASTER
        case "slower":
            return theirs * 100 >= mine * _MUCH_FASTER
        case "outnumbered":
            return is_outnumbered(me)
        case _:
            assert_never(fact)


def main_opponent(rules: Rules, me: UnitCondition, foes: Sequence[UnitCondition]) -> int:
    """Which of them its card is laid against: the one before it, nearest and largest."""
    ranks = [
        (side_towards(rules, me, foe.cell), _apart(me, foe), -foe.men, foe.cell, nth)
        for nth, foe in enumerate(foes)
    ]
    return min(ranks)[4]


def _apart(one: UnitCondition, other: UnitCondition) -> int:
    return abs(one.cell[0] - other.cell[0]) + abs(one.cell[1] - other.cell[1])


def champion_modifiers(rules: Rules, troop: str, man: OfficerRule) -> Modifiers:
    """A named man in single combat, on his own profile."""
    profile = man.profile or rules.troops[troop].profile
    strong, agile = talent_from(rules, man.strength), talent_from(rules, man.agility)
    found = [
        ("body", profile.body),
        ("action", profile.action),
        (f"titled:{rules.kingdoms[profile.kingdom].title}", profile.score_in(profile.kingdom)),
        ("talent_strength", strong) if strong >= agile else ("talent_agility", agile),
        ("leader_level", min(_MOST_FOR_LEVEL, level_of(rules, man))),
    ]
    return tuple([each for each in found if each[1]])
