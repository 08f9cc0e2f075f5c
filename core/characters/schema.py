"""A character as his file has him, and whether he may be created so."""

import re
from collections.abc import Iterator
from typing import Annotated, Literal

import tomli_w
from msgspec import Meta, to_builtins

from ..rules.characters import ATTRIBUTES
from ..rules.checks import all_named, character_faults, named
from ..rules.entries import ScenarioEntry
from ..rules.profile import Profile
from ..rules.ruleset import Rules
from ..rules.schema import Attribute, Count, Data, Fault, Name, Percent, Positive, Prose
from .character import Attributes, Character, Focus
from .creation import newcomer
from .growth import level_of, rank_of
from .market import capacity_of, load_of

FORMAT = 1
Many = Annotated[int, Meta(ge=0, le=1_000_000)]
Names = Annotated[tuple[Name, ...], Meta(max_length=60)]
_EARNED = (
    "level", "leader_level", "reputation", "efficiency", "quality", "skills", "knowledge",
    "squad_skills",
)  # fmt: skip


class AttributeScores(Data, frozen=True):
    might: Attribute
    agility: Attribute
    endurance: Attribute
    mental: Attribute
    physical: Attribute
    psychic: Attribute


class CharacterFile(ScenarioEntry, frozen=True, kw_only=True):
    format: Literal[1] = 1
    kind: Literal["character"] = "character"
    name: Name
    native: Name | None = None
    about: Prose = ""
    seasoned: bool = False  # he has a past, so the limits on a new character do not bind him
    temper: Name | None = None
    nature: Name | None = None
    coin: Many | None = None
    loyalty: Percent | None = None
    level: Count = 0
    leader_level: Count = 0
    reputation: Many = 0
    trade: Name | None = None
    focus: Focus = "both"
    efficiency: Many = 0
    quality: Many = 0
    knowledge: Names = ()
    squad_skills: Names = ()
    attributes: AttributeScores
    profile: Profile = Profile()
    skills: dict[str, Many] = {}
    inventory: dict[str, Positive] = {}


def character_of(rules: Rules, papers: CharacterFile) -> Character:
    """The papers must have no faults."""
    scores = Attributes(*(getattr(papers.attributes, name) for name in ATTRIBUTES))
    him = newcomer(rules, papers.name, scores)
    him.native, him.profile = papers.native or "", papers.profile
    him.temper, him.nature = papers.temper or him.temper, papers.nature or him.nature
    him.coin = him.coin if papers.coin is None else papers.coin
    him.loyalty = him.loyalty if papers.loyalty is None else papers.loyalty
    him.experience, him.reputation = papers.level * rules.lives.growth.point, papers.reputation
    him.leadership = max([0, *rules.leaders.levels[: papers.leader_level]])
    him.trade, him.focus = papers.trade, papers.focus
    him.efficiency, him.quality = papers.efficiency, papers.quality
    him.knowledge = tuple(sorted(set(papers.knowledge)))
    him.squad_skills = tuple(dict.fromkeys(papers.squad_skills))
    him.skills = dict(sorted(papers.skills.items()))
    him.inventory = dict(sorted(papers.inventory.items()))
    return him


def papers_of(rules: Rules, him: Character, about: str = "") -> CharacterFile:
    """Wounds, unspent points and part of a level stay behind in the campaign."""

    def written(seasoned: bool) -> CharacterFile:
        return CharacterFile(
            name=him.name, native=him.native or None, about=about, seasoned=seasoned,
            temper=him.temper, nature=him.nature, coin=him.coin, level=level_of(rules, him),
            leader_level=rank_of(rules, him), reputation=him.reputation, trade=him.trade,
            focus=him.focus, efficiency=him.efficiency, quality=him.quality,
            knowledge=him.knowledge, squad_skills=him.squad_skills,
            attributes=AttributeScores(*him.attributes), profile=him.profile, skills=him.skills,
            inventory=him.inventory,
            loyalty=None if him.loyalty == rules.lives.creation.loyalty else him.loyalty,
        )  # fmt: skip

    return written(any(_unseasoned_faults(rules, written(False))))


def file_stem(character: Character) -> str:
    return re.sub(r"\W+", "-", character.name.lower())[:40].strip("-") or "character"


def character_text(rules: Rules, character: Character, about: str = "") -> str:
    plain = to_builtins(papers_of(rules, character, about))
    return tomli_w.dumps({"format": FORMAT, "kind": "character"} | plain)


def paper_faults(rules: Rules, papers: CharacterFile) -> Iterator[Fault]:
    lives = rules.lives
    yield from named(("temper",), "temper", papers.temper, rules.tempers)
    yield from named(("nature",), "nature", papers.nature, lives.natures)
    yield from named(("trade",), "trade", papers.trade, lives.skills)
    yield from all_named(("knowledge",), "knowledge", papers.knowledge, lives.knowledge)
    yield from all_named(("squad_skills",), "squad_skill", papers.squad_skills, rules.skills)
    yield from character_faults(rules, ("profile",), papers.profile)
    for name in papers.skills:
        yield from named(("skills", name), "skill", name, lives.skills)
    for name in papers.inventory:
        yield from named(("inventory", name), "item", name, lives.items)
    if all(name in lives.items for name in papers.inventory):
        him = character_of(rules, papers)
        if (load := load_of(rules, him)) > (most := capacity_of(rules, him)):
            yield ("inventory",), f"weighs {load} kg, and he can carry {most}"
    if papers.trade is None and (papers.efficiency or papers.quality):
        yield ("trade",), "Efficiency and Quality belong to a trade, and he has none"
    yield from _leader_faults(rules, papers)
    if not papers.seasoned:
        yield from _unseasoned_faults(rules, papers)


def _leader_faults(rules: Rules, papers: CharacterFile) -> Iterator[Fault]:
    rank, skills = papers.leader_level, sorted(set(papers.squad_skills))
    if rank > len(rules.leaders.levels):
        yield ("leader_level",), f"the highest is {len(rules.leaders.levels)}"
    if len(skills) > rank:
        yield ("squad_skills",), f"he has one for each leader's level, and his is {rank}"
    for name in skills:
        if name in rules.skills and rules.skills[name].level > rank:
            yield ("squad_skills",), f"{name} needs leader's level {rules.skills[name].level}"


def _unseasoned_faults(rules: Rules, papers: CharacterFile) -> Iterator[Fault]:
    creation, items = rules.lives.creation, rules.lives.items
    unless = "unless he is marked seasoned = true"
    scores = {name: getattr(papers.attributes, name) for name in ATTRIBUTES}
    if (total := sum(scores.values())) > creation.points:
        yield ("attributes",), f"add up to {total}; the limit is {creation.points}, {unless}"
    for name, score in scores.items():
        if score > creation.most:
            yield ("attributes", name), f"is {score}; the limit is {creation.most}, {unless}"
    for key in _EARNED:
        if getattr(papers, key):
            yield (key,), f"must be earned in play, {unless}"
    goods = sum(items[name].price * n for name, n in papers.inventory.items() if name in items)
    coin = creation.coin if papers.coin is None else papers.coin
    if coin + goods > creation.worth:
        cause = f"his coin and goods are worth {coin + goods}; the limit is {creation.worth}"
        yield ("coin" if coin > goods else "inventory",), f"{cause}, {unless}"
