"""A character as his file has him, and whether he may be created so."""

import re
from collections.abc import Iterator
from typing import Annotated, Literal

import tomli_w
from msgspec import Meta, to_builtins

from ..base.messages import message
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
    "squad_skills", "known",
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
    known: dict[str, Many] = {}
    inventory: dict[str, Positive] = {}


def character_of(rules: Rules, file: CharacterFile) -> Character:
    """The file must have no faults."""
    scores = Attributes(*(getattr(file.attributes, name) for name in ATTRIBUTES))
    him = newcomer(rules, file.name, scores)
    him.native, him.profile = file.native or "", file.profile
    him.temper, him.nature = file.temper or him.temper, file.nature or him.nature
    him.coin = him.coin if file.coin is None else file.coin
    him.loyalty = him.loyalty if file.loyalty is None else file.loyalty
    him.experience, him.reputation = file.level * rules.lives.growth.point, file.reputation
    him.leadership = max([0, *rules.leaders.levels[: file.leader_level]])
    him.trade, him.focus = file.trade, file.focus
    him.efficiency, him.quality = file.efficiency, file.quality
    him.knowledge = tuple(sorted(set(file.knowledge)))
    him.squad_skills = tuple(dict.fromkeys(file.squad_skills))
    him.skills = dict(sorted(file.skills.items()))
    him.known = dict(sorted(file.known.items()))
    him.inventory = dict(sorted(file.inventory.items()))
    return him


def file_of(rules: Rules, him: Character, about: str = "") -> CharacterFile:
    """Wounds, unspent points and part of a level stay behind in the campaign."""

    def written(seasoned: bool) -> CharacterFile:
        return CharacterFile(
            name=him.name, native=him.native or None, about=about, seasoned=seasoned,
            temper=him.temper, nature=him.nature, coin=him.coin, level=level_of(rules, him),
            leader_level=rank_of(rules, him), reputation=him.reputation, trade=him.trade,
            focus=him.focus, efficiency=him.efficiency, quality=him.quality,
            knowledge=him.knowledge, squad_skills=him.squad_skills,
            attributes=AttributeScores(*him.attributes), profile=him.profile, skills=him.skills,
            inventory=him.inventory, known=him.known,
            loyalty=None if him.loyalty == rules.lives.creation.loyalty else him.loyalty,
        )  # fmt: skip

    return written(any(_unseasoned_faults(rules, written(False))))


def file_stem(character: Character) -> str:
    return re.sub(r"\W+", "-", character.name.lower())[:40].strip("-") or "character"


def character_text(rules: Rules, character: Character, about: str = "") -> str:
    plain = to_builtins(file_of(rules, character, about))
    return tomli_w.dumps({"format": FORMAT, "kind": "character"} | plain)


def character_file_faults(rules: Rules, file: CharacterFile) -> Iterator[Fault]:
    lives = rules.lives
    yield from named(("temper",), "temper", file.temper, rules.tempers)
    yield from named(("nature",), "nature", file.nature, lives.natures)
    yield from named(("trade",), "trade", file.trade, lives.skills)
    yield from all_named(("knowledge",), "knowledge", file.knowledge, lives.knowledge)
    yield from all_named(("squad_skills",), "squad_skill", file.squad_skills, rules.skills)
    yield from character_faults(rules, ("profile",), file.profile)
    for name in file.skills:
        yield from named(("skills", name), "skill", name, lives.skills)
    for name in file.known:
        yield from named(("known", name), "trait", name, lives.traits)
    for name in file.inventory:
        yield from named(("inventory", name), "item", name, lives.items)
    if all(name in lives.items for name in file.inventory):
        him = character_of(rules, file)
        if (load := load_of(rules, him)) > (most := capacity_of(rules, him)):
            yield ("inventory",), message("characters.file_too_heavy", load=load, most=most)
    if file.trade is None and (file.efficiency or file.quality):
        yield ("trade",), message("characters.file_no_trade")
    yield from _leader_faults(rules, file)
    if not file.seasoned:
        yield from _unseasoned_faults(rules, file)


def _leader_faults(rules: Rules, file: CharacterFile) -> Iterator[Fault]:
    rank, skills = file.leader_level, sorted(set(file.squad_skills))
    if rank > len(rules.leaders.levels):
        yield ("leader_level",), message("characters.file_rank", most=len(rules.leaders.levels))
    if len(skills) > rank:
        yield ("squad_skills",), message("characters.file_many_skills", rank=rank)
    for name in skills:
        if name in rules.skills and rules.skills[name].level > rank:
            least = rules.skills[name].level
            yield ("squad_skills",), message("characters.file_skill_rank", skill=name, least=least)


def _unseasoned_faults(rules: Rules, file: CharacterFile) -> Iterator[Fault]:
    creation, items = rules.lives.creation, rules.lives.items
    scores = {name: getattr(file.attributes, name) for name in ATTRIBUTES}
    if (total := sum(scores.values())) > creation.points:
        yield ("attributes",), message("characters.file_total", total=total, most=creation.points)
    for name, score in scores.items():
        if score > creation.most:
            cause = message("characters.file_score", score=score, most=creation.most)
            yield ("attributes", name), cause
    for key in _EARNED:
        if getattr(file, key):
            yield (key,), message("characters.file_unearned")
    goods = sum(items[name].price * n for name, n in file.inventory.items() if name in items)
    coin = creation.coin if file.coin is None else file.coin
    if coin + goods > creation.worth:
        cause = message("characters.file_worth", worth=coin + goods, most=creation.worth)
        yield ("coin" if coin > goods else "inventory",), cause
