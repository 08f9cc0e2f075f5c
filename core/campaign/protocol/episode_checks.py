"""Which episodes and choices are open to a man, what he lacks for the rest, and his odds."""

from typing import NamedTuple

from ...base.messages import Message, from_data, message
from ...characters.character import Character
from ...characters.growth import tier_begins
from ...characters.health import laid_up
from ...characters.requirements import all_of
from ...characters.terms import attribute_term
from ...rules.careers import Episode, EpisodeChoice, Needs
from ...rules.characters import TIERS
from ...rules.rolls import Modifiers
from ...rules.ruleset import Rules
from .careers import Career
from .orders import Choose

_MOST_FAME = 2  # that a name adds to a test


class Standing(NamedTuple):
    """All that an episode asks about him."""

    rules: Rules
    career: Career
    him: Character
    men: int  # under his own command
    today: int


def suits(s: Standing, episode: Episode) -> bool:
    """Whether it belongs to his station. What he could yet come by is for `lacks`."""
    career = s.career
    if not episode.ranks[0] <= career.rank <= episode.ranks[1]:
        return False
    now = career.circumstances
    return all(each in now for each in episode.when) and not any(
        each in now for each in episode.unless
    )


def ready_on(s: Standing, name: str) -> int:
    """The first day on which it can come again."""
    careers, career = s.rules.careers, s.career
    episode, day = careers.episodes[name], 0
    if name in career.played:
        day = career.played[name] + episode.rest
    if episode.duty and career.dutiful:
        day = max(day, career.dutiful + careers.duty_rest)
    return day


def lacks(s: Standing, needs: Needs) -> list[Message]:
    rules, career, him, found = s.rules, s.career, s.him, list[Message]()
    for attribute, tier in needs.tiers.items():
        least, has = tier_begins(rules, TIERS.index(tier)), him.attributes.score(attribute)
        if has < least:
            found.append(_short(attribute_term(attribute), least, has))
    for trait, least in needs.known.items():
        if (has := him.known.get(trait, 0)) < least:
            found.append(_short(from_data(rules.lives.traits[trait].title), least, has))
    if needs.knowledge and needs.knowledge not in him.knowledge:
        found.append(from_data(rules.lives.knowledge[needs.knowledge].title))
    for what, least, has in (
        ("coin", needs.coin, him.coin),
        ("men", needs.men, s.men),
        ("merit", needs.merit, career.merit),
        ("favour", needs.favour, career.favour),
        ("days", needs.days, s.today - career.since),
    ):
        if has < least:
            found.append(_short(message(f"careers.{what}"), least, has))
    return found


def _short(what: Message, least: int, has: int) -> Message:
    return message("careers.short", what=what, least=least, has=has)


def episode_lacks(s: Standing, name: str) -> list[Message]:
    found = lacks(s, s.rules.careers.episodes[name].needs)
    if (day := ready_on(s, name)) > s.today:
        found.append(message("careers.not_before", day=day))
    return found


def offered(s: Standing, episode: Episode) -> dict[str, EpisodeChoice]:
    now = s.career.circumstances
    return {
        name: choice
        for name, choice in episode.choices.items()
        if all(each in now for each in choice.when)
    }


def choice_lacks(s: Standing, choice: EpisodeChoice) -> list[Message]:
    found = lacks(s, choice.needs)
    if choice.fight and laid_up(s.rules, s.him):
        found.append(message("characters.lacks_health"))
    return found


def choice_refusal(s: Standing, choose: Choose) -> Message | None:
    career, episode = s.career, s.rules.careers.episodes.get(choose.episode)
    if episode is None or choose.choice not in offered(s, episode):
        return message("careers.no_such_choice")
    missing = choice_lacks(s, episode.choices[choose.choice])
    if career.occasion is None or career.occasion.episode != choose.episode:
        if episode.on != "aim" or not suits(s, episode):
            return message("careers.no_such_choice")
        if career.occasion:
            return message("careers.answer_first")
        missing += episode_lacks(s, choose.episode)
    return message("characters.needs", lacks=all_of(missing)) if missing else None


def score_bonus(rules: Rules, score: int, against: int) -> int:
    return (score - against) // rules.careers.step


def test_modifiers(s: Standing, choice: EpisodeChoice) -> Modifiers:
    assert choice.test is not None
    rules, him = s.rules, s.him
    fame = him.known.get(choice.helps or "", 0) // rules.careers.fame_step
    value = rules.careers.even + score_bonus(
        rules, him.attributes.score(choice.test), choice.against
    )
    others = ("known_for", min(_MOST_FAME, fame)), ("work_wounds", -him.wounds)
    return ((f"tier_{choice.test}", value), *[each for each in others if each[1]])
