"""Checks the names by which a career's episodes and fights refer to the rest of the rules."""

from collections.abc import Collection, Iterable, Iterator
from string import Formatter

from ..base.errors import unknown
from ..base.messages import message
from .careers import NAMED_IN_TEXTS, Episode, Fighter, Needs, Outcome, RankRule, Ranks
from .ruleset import Rules
from .schema import Fault, Key

_LEAST_GROUND = 7  # cells each way, for five abreast


def career_faults(rules: Rules) -> Iterator[Fault]:
    careers = rules.careers
    yield from _named(("troop",), "troop", [careers.troop], rules.troops)
    for number, name in enumerate(Ranks.__struct_fields__):
        yield from _arms_faults(rules, ("ranks", name), careers.rank(number))
    symbols = {terrain.symbol for terrain in rules.terrain.values()}
    for name, ground in careers.grounds.items():
        rows = ground.split()
        even = len(set(map(len, rows))) == 1 and min(len(rows), len(rows[0])) >= _LEAST_GROUND
        if not (even and set("".join(rows)) <= symbols):
            yield ("careers", "grounds", name), message("careers.bad_ground", n=_LEAST_GROUND)
    for name, fight in careers.fights.items():
        yield from _named(("fights", name, "ground"), "ground", [fight.ground], careers.grounds)
        formed = [each for each, troop in rules.troops.items() if troop.formations]
        yield from _named(("fights", name, "troops"), "troop", fight.troops, formed)
        if bool(fight.foes) == bool(fight.troops):
            yield ("careers", "fights", name), message("careers.foes_or_troops")
        for fighter in (*fight.foes, *fight.allies):
            yield from _arms_faults(rules, ("fights", name), fighter)
    for name, episode in careers.episodes.items():
        yield from _episode_faults(rules, ("episodes", name), episode)


def _named(key: Key, what: str, names: Iterable[str | None], known: Collection[str]) -> list[Fault]:
    strange = [name for name in names if name is not None and name not in known]
    return [(("careers", *key), unknown(what, name, known)) for name in strange]


def _arms_faults(rules: Rules, key: Key, armed: RankRule | Fighter) -> Iterator[Fault]:
    yield from _named(key, "weapon", [armed.weapon], rules.weapons)
    yield from _named(key, "armour", [armed.armour], rules.armour)
    yield from _named(key, "card", armed.cards, rules.cards)


def _episode_faults(rules: Rules, key: Key, episode: Episode) -> Iterator[Fault]:
    yield from _text_faults(key, episode.title + episode.text)
    yield from _needs_faults(rules, (*key, "needs"), episode.needs)
    yield from _named((*key, "lapse"), "choice", [episode.lapse], episode.choices)
    for name, choice in episode.choices.items():
        own = *key, "choices", name
        yield from _text_faults(own, choice.title)
        yield from _needs_faults(rules, (*own, "needs"), choice.needs)
        yield from _named((*own, "helps"), "trait", [choice.helps], rules.lives.traits)
        yield from _named((*own, "fight"), "fight", [choice.fight], rules.careers.fights)
        yield from _outcome_faults(rules, (*own, "success"), choice.success)
        yield from _outcome_faults(rules, (*own, "failure"), choice.failure)


def _needs_faults(rules: Rules, key: Key, needs: Needs) -> Iterator[Fault]:
    yield from _named(key, "trait", needs.known, rules.lives.traits)
    yield from _named(key, "knowledge", [needs.knowledge], rules.lives.knowledge)


def _outcome_faults(rules: Rules, key: Key, outcome: Outcome) -> Iterator[Fault]:
    yield from _text_faults(key, outcome.text + outcome.annal)
    yield from _named(key, "trait", outcome.known, rules.lives.traits)
    yield from _named(key, "item", outcome.goods, rules.lives.items)
    yield from _named(key, "knowledge", [outcome.learns], rules.lives.knowledge)
    yield from _named(key, "episode", [outcome.then], rules.careers.episodes)


def _text_faults(key: Key, text: str) -> Iterator[Fault]:
    """Only bare names may stand in braces, so that filling them in can neither fail nor pry."""
    if "{" not in text and "}" not in text:
        return
    try:
        parts = list(Formatter().parse(text))
    except ValueError:
        parts = [("", "{", "", None)]
    if any(spec or how or name not in (None, *NAMED_IN_TEXTS) for _, name, spec, how in parts):
        yield ("careers", *key), message("careers.bad_braces", names=list(NAMED_IN_TEXTS))
