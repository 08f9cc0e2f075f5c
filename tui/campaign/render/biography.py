"""A life, told from its annals in the manner of the old histories."""

from collections import Counter
from itertools import groupby, takewhile
from typing import assert_never

from tigertally.core.base.messages import message
from tigertally.core.campaign.formulas.calendar import month_of
from tigertally.core.campaign.protocol.careers import Annal
from tigertally.core.campaign.view.life_story import LifeStory
from tigertally.core.rules.careers import CAPTAIN, FATES, LORD, MASTER, SOLDIER, Fate
from tigertally.core.rules.characters import ATTRIBUTES
from tigertally.core.rules.ruleset import Rules

from ...characters.words import full_name
from ...common.markdown import plain
from ...toolkit.text import Phrase, join_list, tr, tr_data, trn
from ...toolkit.words import upper
from .episodes import filled
from .words import short

_WELL_KNOWN = 15  # points of a trait
_PLACES = 3  # that a season's battles are named by
_ENDS: dict[Fate, Phrase] = {
    "killed": Phrase("He fell near {place}, and was buried where he lay."),
    "executed": Phrase("He was put to death at {place}."),
    "ruined": Phrase("He lost all that he had. Where he died is not recorded."),
    "retired": Phrase("He withdrew to a farm near {place}, and died in his bed."),
    "honoured": Phrase("When {lord} had made the land one, he was given a house and a pension."),
    "survived": Phrase("He outlived the war, which few did."),
    "master": Phrase("Then there was nobody left to fight, and the land was his."),
}
_GIFTS = {
    "might": Phrase("He could bend a bow that two men could not."),
    "agility": Phrase("He was light of foot, and nobody heard him come."),
    "endurance": Phrase("He could go three days without food or sleep."),
    "mental": Phrase("What he had read once, he did not forget."),
    "physical": Phrase("He was tall, and had the arms of a smith."),
    "psychic": Phrase("When he spoke, men found that they agreed with him."),
}
_MAIMINGS = {
    "might": Phrase("At {place} he took a wound from which his right arm never recovered."),
    "agility": Phrase("At {place} he was lamed for life."),
    "physical": Phrase("At {place} he took a wound that left him a weaker man."),
}


def rank_title(rules: Rules, rank: int) -> str:
    return tr_data(rules.careers.rank(max(0, min(rank, MASTER))).title)


def annal_sentence(rules: Rules, story: LifeStory, annal: Annal) -> str:
    names, place = annal.names, short(annal.names.place)
    side, rival = (tr_data(story.sides.get(each, "")) for each in (names.side, names.rival))
    match annal.kind:
        case "born":
            return tr("{name} was a man of {place}.", name=full_name(story.him), place=place)
        case "episode":
            return filled(story.sentences.get(annal.key, ""), names, story.sides)
        case "enlisted":
            return tr("He entered the service of {lord} of {side}.", lord=names.lord, side=side)
        case "rank":
            rank = rank_title(rules, annal.number)
            earlier = takewhile(lambda each: each is not annal, story.career.annals)
            if any(each.kind == "rank" and each.number == annal.number for each in earlier):
                return tr("He won back the rank of {rank}.", rank=rank)
            return tr("He rose to be a {rank}.", rank=rank) * (annal.number > SOLDIER)
        case "demoted":
            return tr("He was reduced to {rank}.", rank=rank_title(rules, annal.number))
        case "victory":
            return tr("He had a part in the victory near {place}.", place=place)
        case "defeat":
            return tr("He shared in the defeat near {place}.", place=place)
        case "took":
            return tr("He took {place}.", place=place)
        case "struck_down":
            return tr("Near {place} he was left for dead, but got up.", place=place)
        case "maimed":
            return _MAIMINGS.get(annal.key, _MAIMINGS["physical"])(place=place)
        case "captured":
            return tr("He was taken prisoner by {side}.", side=rival or tr("the enemy"))
        case "sworn":
            return tr("He and {friend} became sworn brothers.", friend=names.friend)
        case "mourned":
            return tr("{friend} was killed at his side.", friend=names.friend)
        case "lord_fell":
            return tr("The house of {side} came to an end.", side=side)
        case "succeeded":
            return tr("{lord} left no heir, and his people turned to him.", lord=names.lord)
        case "end":
            ends = [
                _ENDS[fate](place=place, lord=names.lord) for fate in FATES if fate == annal.key
            ]
            return "".join(ends)
        case _:
            assert_never(annal.kind)


def _battles(annals: list[Annal]) -> str:
    won = sum(each.kind == "victory" for each in annals)
    places = list(dict.fromkeys(short(each.names.place) for each in annals))[:_PLACES]
    n, near = len(annals), join_list(places, "and")
    if won == n:
        return tr("He was in {n} battles near {places}, and none was lost.", n=n, places=near)
    if not won:
        return tr("He was in {n} battles near {places}, and none was won.", n=n, places=near)
    return tr("He was in {n} battles near {places}, and won {won}.", n=n, places=near, won=won)


def _season(rules: Rules, story: LifeStory, annals: list[Annal]) -> list[str]:
    """Its battles are told as one, where the first of them stands."""
    battles, said = [each for each in annals if each.kind in ("victory", "defeat")], []
    for annal in annals:
        if len(battles) < 2 or annal not in battles:
            said.append(annal_sentence(rules, story, annal))
        elif annal is battles[0]:
            said.append(_battles(battles))
    return list(dict.fromkeys(said))


def _date(rules: Rules, story: LifeStory, day: int) -> str:
    calendar, seasons = rules.campaign.calendar, rules.statecraft
    year = (day - 1) // calendar.year + 1
    season = seasons.seasons.get(seasons.season_in(month_of(rules, story.month, day)))
    if season is None:
        return tr("Year {year}.", year=year)
    return upper(tr("Year {year}, {season}.", year=year, season=tr_data(season.title).lower()))


def _judgement(rules: Rules, story: LifeStory) -> str:
    career, known = story.career, Counter(story.him.known).most_common(2)
    traits = rules.lives.traits
    names = [tr_data(traits[n].title) for n, score in known if score >= _WELL_KNOWN and n in traits]
    name = tr("He was known for {traits}.", traits=join_list(names, "and"))
    lords = len({each.names.side for each in career.annals if each.kind == "enlisted"})
    if career.fate == "master":
        remark = tr("He began with nothing, and ended with all. Was it not Heaven's doing?")
    elif lords > 2:
        remark = tr("He had {n} lords, and none of them had him.", n=lords)
    elif career.highest >= LORD and career.fate in ("killed", "executed", "ruined"):
        remark = tr("To take a town is one thing, and to keep it another.")
    elif career.highest >= LORD:
        remark = tr("Not every lord is born one.")
    elif career.fate in ("killed", "executed") and career.highest < CAPTAIN:
        remark = tr("Who knows what he might have been, with another year?")
    elif career.fate in ("killed", "executed", "ruined"):
        remark = tr("The tall tree is the one that the wind finds.")
    elif lords == 1:
        remark = tr("He served one house to the end. In those days that was rare.")
    else:
        remark = tr("He knew when to stop, and that too is a kind of victory.")
    parts = [tr("The historian says:"), name if names else tr("Little is known of him."), remark]
    return " ".join(parts)


def biography_title(story: LifeStory) -> str:
    return tr("The life of {name}", name=full_name(story.him))


def summary(rules: Rules, story: LifeStory) -> str:
    career = story.career
    facts = [
        upper(rank_title(rules, career.highest)),
        *([str(message(f"careers.fate_{career.fate}"))] if career.fate else []),
        *([trn("{n} day", "{n} days", career.ended)] if career.fate else []),
        trn("{n} battle", "{n} battles", career.battles),
        trn("{n} choice", "{n} choices", career.choices),
        *([tr("land {seed}", seed=story.land)] if story.land else []),
        *([tr("rewound")] if story.rewound else []),
    ]
    return join_list(facts)


def biography(rules: Rules, story: LifeStory) -> list[str]:
    """Its paragraphs. What he did again and again is told the first time."""
    annals, told = story.career.annals, set[str]()
    once = []
    for annal in annals:
        if annal.kind != "episode" or annal.key not in told:
            once.append(annal)
        told.add(annal.key)
    origin = 1 + (len(once) > 1 and once[1].kind == "episode")
    gift = _GIFTS[max(ATTRIBUTES, key=story.him.attributes.score)]()
    found = [" ".join([*_season(rules, story, once[:origin]), gift])]
    for date, season in groupby(once[origin:], lambda each: _date(rules, story, each.day)):
        if said := list(filter(None, _season(rules, story, list(season)))):
            found.append(" ".join([date, *said]))
    return [*found, _judgement(rules, story)] if story.career.fate else found


def biography_markdown(rules: Rules, story: LifeStory) -> str:
    parts = [f"*{plain(summary(rules, story))}*", *map(plain, biography(rules, story))]
    return "\n\n".join([f"# {plain(biography_title(story))}", *parts]) + "\n"
