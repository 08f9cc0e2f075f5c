"""What explains an attribute, an action or an item to a character's player."""

from collections.abc import Iterator
from typing import assert_never

from tigertally.core.characters import growth
from tigertally.core.characters.character import Attributes, Character, Surroundings
from tigertally.core.characters.requirements import missing, modifiers_for, needs_of, within_reach
from tigertally.core.characters.work import output_of, spells_in
from tigertally.core.rules.characters import TIERS, Activity, AttributeName, ItemRule
from tigertally.core.rules.odds import chance
from tigertally.core.rules.ruleset import Rules
from tigertally.core.rules.throws import value_of

from ..common.dice import modifier_name
from ..toolkit.sheet import Line
from ..toolkit.text import join_list, tr, tr_data, trc, trn
from ..toolkit.words import percent, upper
from .layout import fact
from .words import (
    MEANINGS,
    SECRETS,
    SPHERES,
    action_title,
    attribute_name,
    coin_words,
    gives_words,
    goods_words,
    lore_words,
    mishap_words,
    skill_title,
    tier_name,
)


def odds_of(rules: Rules, him: Character, action: Activity) -> str:
    value = value_of(modifiers_for(rules, him, action))
    return percent(chance(rules.dice, value)) if action.test else trc("chance", "sure")


def attribute_lines(rules: Rules, attributes: Attributes, name: AttributeName) -> list[Line]:
    """What it is for, and what its next tier would bring."""
    meaning: Line = [(MEANINGS[name](), "")]
    tier = growth.tier_of(rules, attributes.score(name)) + 1
    if tier == len(TIERS):
        return [meaning]
    score, now = growth.tier_begins(rules, tier), within_reach(rules, attributes)
    opened = [n for n in within_reach(rules, attributes._replace(**{name: score})) if n not in now]
    gains = [action_title(rules, each) for each in opened]
    if any(action.test == name for action in rules.lives.actions.values()):
        gains.append(tr("+1 on its tests"))
    label = tr("At {score}, {tier}:", score=score, tier=tier_name(rules, score))
    words = tr("{gains}.", gains=join_list(gains) or tr("no new action by itself"))
    return [meaning, [(f"{label} ", "strong"), (words, "good" if gains else "")]]


def action_lines(rules: Rules, him: Character, around: Surroundings, name: str) -> Iterator[Line]:
    lives, action = rules.lives, rules.lives.actions[name]
    yield [(tr_data(action.title), "title"), (f"  {SPHERES[action.sphere]}", "faint")]
    for number, lack in enumerate(missing(rules, him, around, name)):
        yield fact("" if number else tr("He lacks"), str(lack), "warn")
    gives = gives_words(rules, action)
    if action.test and (more := output_of(rules, him, action) - 100):
        gives = tr("{gives}, and {n}% more for his trade or fame", gives=gives, n=more)
    yield fact(tr("A success") if action.test else tr("Gives"), gives, "good")
    if action.reveals:
        finds = tr("{secret}, if all the day's rolls succeed", secret=SECRETS[action.reveals]())
        yield fact(tr("Finds"), finds, "good")
    costs = goods_words(rules, action.uses) + ([coin_words(action.fee)] if action.fee else [])
    if costs:
        yield fact(tr("A day uses"), join_list(costs))
    yield from _test_lines(rules, him, around, action)
    if action.mishap:
        risk = tr(
            "failing by {n} costs {loss}", n=lives.work.mishap, loss=mishap_words(action.mishap)
        )
        yield fact(tr("Risk"), risk, "warn")
    yield fact(tr("Needs"), str(needs_of(rules, action)))
    for known, lore in lives.knowledge.items():
        if known not in him.knowledge and (
            known in action.knowledge or (lore.skill and lore.skill == action.skill)
        ):
            way = tr(
                "{title}: earned by {way}.", title=tr_data(lore.title), way=lore_words(rules, lore)
            )
            yield fact(tr("Knowledge"), f"{way} {tr_data(lore.text)}")


def _test_lines(rules: Rules, him: Character, around: Surroundings, action: Activity) -> list[Line]:
    if not (action.test and action.skill):
        return []
    test = trn(
        "{attribute}, {n} roll a day at {odds}",
        "{attribute}, {n} rolls a day at {odds}",
        spells_in(rules, around),
        attribute=attribute_name(action.test),
        odds=odds_of(rules, him, action),
    )
    helps = join_list(
        f"{n:+} {modifier_name(code)}" for code, n in modifiers_for(rules, him, action)
    )
    trains = [f"{skill_title(rules, action.skill)} ({him.skills.get(action.skill, 0)})"]
    if action.leads:
        trains.append(tr("leadership"))
    return [
        fact(tr("Test"), f"{test} ({helps})" if helps else test),
        fact(tr("Trains"), join_list(trains, "and")),
    ]


def _kind_words(item: ItemRule) -> str:
    match item.kind:
        case "tool":
            return tr("a tool, which is kept")
        case "food":
            return tr("food, used up")
        case "goods":
            return tr("goods, used up")
        case _:
            assert_never(item.kind)


def item_lines(rules: Rules, him: Character, name: str) -> Iterator[Line]:
    item, reach = rules.lives.items[name], within_reach(rules, him.attributes)
    yield [(upper(tr_data(item.title)), "title"), (f"  {_kind_words(item)}", "faint")]
    yield fact(tr("Usually"), join_list([coin_words(item.price), tr("{n} kg", n=item.weight)]))
    if item.kind == "food":
        yield fact(tr("As a meal"), tr("{n:+} to the condition that he tends to", n=item.meal))
    if item.carries:
        yield fact(tr("Carries"), tr("{n} kg", n=item.carries))
    actions = rules.lives.actions
    uses = [n for n, action in actions.items() if name == action.tool or name in action.uses]
    for label, names, ink in (
        (tr("He could"), [n for n in uses if n in reach], "good"),
        (tr("Beyond him"), [n for n in uses if n not in reach], ""),
        (tr("Made by"), [n for n, action in actions.items() if name in action.makes], ""),
    ):
        if names:
            yield fact(label, join_list(action_title(rules, each) for each in names), ink)
