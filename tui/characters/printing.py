"""A character's sheet and growth curve for the command line, as text and as JSON."""

from collections.abc import Sequence
from typing import Any

import msgspec

from tigertally.core.characters import growth, service
from tigertally.core.characters.character import Character
from tigertally.core.characters.health import life_of
from tigertally.core.characters.market import capacity_of, load_of
from tigertally.core.characters.requirements import missing
from tigertally.core.characters.schema import CharacterFile
from tigertally.core.rules.characters import ATTRIBUTES
from tigertally.core.rules.ruleset import Rules

from ..toolkit.sheet import Line, columns
from .sheet import fact, full_name, health_lines, odds_of, sheet_lines, within_reach
from .words import action_title, needs_words, tier_name

_BAR = 20  # columns for the year's experience


def sheet_document(rules: Rules, him: Character, papers: CharacterFile) -> dict[str, Any]:
    scores = him.attributes._asdict()
    actions = [
        {
            "name": name, "title": action.title, "sphere": action.sphere,
            "open": not (lacks := missing(rules, him, None, name)), "missing": lacks,
            "needs": needs_words(rules, action),
        }
        for name, action in rules.lives.actions.items()
    ]  # fmt: skip
    return {
        "name": him.name, "native": him.native, "about": papers.about, "seasoned": papers.seasoned,
        "attributes": scores,
        "tiers": {name: tier_name(rules, score) for name, score in scores.items()},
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
    lines: list[Line] = [[(full_name(him), "")], *[[(about, "")]] * bool(about), []]
    for name, score in zip(ATTRIBUTES, him.attributes, strict=True):
        lines.append(fact(name.title(), f"{score:2}  up to {tier_name(rules, score)} actions"))
    lines += [[], fact("Coin", str(him.coin)), *health_lines(rules, him)]
    lines += sheet_lines(rules, him)[1:]
    opened: list[Line] = []
    closed: list[Line] = []
    for key, action in rules.lives.actions.items():
        lacks = "; ".join(missing(rules, him, None, key))
        row = f"  {action.title:25}{lacks or odds_of(rules, him, action)}"
        (closed if lacks else opened).append([(row, "")])
    lines += [[], [("Open, in the right place, with the chance of each roll:", "")], *opened]
    lines += [[], [("Closed, for lack of:", "")], *closed]
    return "\n".join("".join(columns("".join(text for text, _ in line))) for line in lines)


def month_of(rules: Rules, day: int, him: Character) -> dict[str, Any]:
    return {
        "day": day, "experience": him.experience, "level": growth.level_of(rules, him),
        "attributes": him.attributes._asdict(), "reach": len(within_reach(rules, him.attributes)),
        "best_skill": max(him.skills.values(), default=0), "reputation": him.reputation,
        "coin": him.coin, "work": him.assignment,
    }  # fmt: skip


def curve_text(rules: Rules, him: Character, months: Sequence[dict[str, Any]]) -> str:
    first, last = months[0]["experience"], months[-1]["experience"]
    rows = [
        f"{him.name}, left to himself in a garrison town, with no battles or tales.",
        "Reach is how many actions his attributes allow.",
        "",
        f"Day Level {'':{_BAR}} Mi Ag En Me Ph Ps Reach Work",
    ]
    for month in months:
        bar = "#" * (_BAR * (month["experience"] - first) // max(1, last - first))
        scores = " ".join(f"{score:2}" for score in month["attributes"].values())
        work = action_title(rules, month["work"]) if month["day"] else ""
        rows.append(
            f"{month['day']:3} {month['level']:5} {bar:{_BAR}} {scores} {month['reach']:5} {work}"
        )
    return "\n".join(row.rstrip() for row in rows)
