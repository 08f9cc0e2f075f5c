"""A character's sheet and growth curve for the command line, as text and as JSON."""

from collections.abc import Sequence
from typing import Any

import msgspec

from tigertally.core.characters import growth, service
from tigertally.core.characters.character import Character
from tigertally.core.characters.health import life_of
from tigertally.core.characters.market import capacity_of, load_of
from tigertally.core.characters.requirements import all_of, missing, needs_of, within_reach
from tigertally.core.characters.schema import CharacterFile
from tigertally.core.characters.terms import tier_term
from tigertally.core.rules.characters import ATTRIBUTES, TIERS
from tigertally.core.rules.ruleset import Rules

from ..toolkit.list_detail import right
from ..toolkit.sheet import Line, columns, pad, table, width_of
from ..toolkit.text import tr, tr_data, trc
from .explanations import odds_of
from .layout import aligned, fact
from .sheet import health_lines, sheet_lines
from .words import (
    action_title,
    attribute_name,
    full_name,
    tier_name,
)

_BAR = 20  # columns for the year's experience


def sheet_document(rules: Rules, him: Character, file: CharacterFile) -> dict[str, Any]:
    scores = him.attributes._asdict()
    actions = [
        {
            "name": name, "title": action.title, "sphere": action.sphere,
            "open": not (lacks := missing(rules, him, None, name)),
            "missing": [lack.english for lack in lacks], "needs": needs_of(rules, action).english,
        }
        for name, action in rules.lives.actions.items()
    ]  # fmt: skip
    return {
        "name": him.name, "native": him.native, "about": file.about, "seasoned": file.seasoned,
        "attributes": scores,
        "tiers": {n: tier_term(TIERS[growth.tier_of(rules, s)]).english for n, s in scores.items()},
        "upgrade_costs": {name: growth.upgrade_cost(rules, s) for name, s in scores.items()},
        "profile": msgspec.to_builtins(him.profile), "talents": service.talents_of(rules, him),
        "temper": him.temper, "nature": him.nature, "loyalty": him.loyalty,
        "life": life_of(rules, him), "condition": him.condition,
        "coin": him.coin, "inventory": him.inventory,
        "load": load_of(rules, him), "capacity": capacity_of(rules, him),
        "level": growth.level_of(rules, him), "skills": him.skills,
        "trade": him.trade, "efficiency": him.efficiency, "quality": him.quality,
        "knowledge": him.knowledge, "reputation": him.reputation,
        "leader_level": growth.rank_of(rules, him), "squad_skills": him.squad_skills,
        "actions": actions,
    }  # fmt: skip


def sheet_text(rules: Rules, him: Character, about: str) -> str:
    lines: list[Line] = [[(each, "")] for each in (full_name(him), tr_data(about)) if each]
    lines.append([])
    for name, score in zip(ATTRIBUTES, him.attributes, strict=True):
        reach = tr("up to {tier} actions", tier=tier_name(rules, score))
        lines.append(fact(attribute_name(name), f"{score:2}  {reach}"))
    lines += [
        [],
        fact(tr("Coin"), str(him.coin)),
        *health_lines(rules, him),
        *sheet_lines(rules, him),
    ]
    actions = rules.lives.actions
    lacks = [missing(rules, him, None, key) for key in actions]
    rows = table([
        [(f"  {tr_data(a.title)}", ""), (str(all_of(lack)) if lack else odds_of(rules, him, a), "")]
        for a, lack in zip(actions.values(), lacks, strict=True)
    ])  # fmt: skip
    lines += [[], [(tr("Open, in the right place, with the chance of each roll:"), "")]]
    lines += [row for row, lack in zip(rows, lacks, strict=True) if not lack]
    lines += [[], [(tr("Closed, for lack of:"), "")]]
    lines += [row for row, lack in zip(rows, lacks, strict=True) if lack]
    return "\n".join("".join(columns("".join(text for text, _ in line))) for line in aligned(lines))


def month_of(rules: Rules, day: int, him: Character) -> dict[str, Any]:
    return {
        "day": day, "experience": him.experience, "level": growth.level_of(rules, him),
        "attributes": him.attributes._asdict(), "reach": len(within_reach(rules, him.attributes)),
        "best_skill": max(him.skills.values(), default=0), "reputation": him.reputation,
        "coin": him.coin, "work": him.assignment,
    }  # fmt: skip


def curve_text(rules: Rules, him: Character, months: Sequence[dict[str, Any]]) -> str:
    first, last = months[0]["experience"], months[-1]["experience"]
    initials = ["".join(columns(attribute_name(name))[:2]) for name in ATTRIBUTES]
    rows = [[tr("Day"), tr("Level"), " " * _BAR, *initials, trc("actions", "Reach"), tr("Work")]]
    for month in months:
        bar = "#" * (_BAR * (month["experience"] - first) // max(1, last - first))
        work = action_title(rules, month["work"]) if month["day"] else ""
        cells = month["day"], month["level"], pad(bar, _BAR), *month["attributes"].values()
        rows.append([*map(str, cells), str(month["reach"]), work])
    widths = [max(map(width_of, column)) for column in zip(*rows, strict=True)]
    return "\n".join([
        tr("{name}, left to himself in a garrison town, with no battles or tales.", name=him.name),
        tr("Reach is how many actions his attributes allow."),
        "",
        *(" ".join([*map(right, row[:-1], widths), row[-1]]).rstrip() for row in rows),
    ])  # fmt: skip
