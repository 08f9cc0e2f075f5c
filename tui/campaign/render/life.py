"""A life as it stands: the side panel, what to aim at, and the day's news of him."""

from collections import Counter
from typing import NamedTuple

from tigertally.core.campaign.view.aims import aims, life_of
from tigertally.core.campaign.view.life_story import story_of
from tigertally.core.campaign.view.view import CampaignView
from tigertally.core.characters import health
from tigertally.core.characters.growth import upgrade_cost
from tigertally.core.characters.requirements import all_of
from tigertally.core.rules.careers import GENERAL

from ...characters.words import action_title
from ...toolkit.look import Look
from ...toolkit.sheet import Line, pad, width_of
from ...toolkit.text import join_list, tr, tr_data, tr_name, trn
from ...toolkit.words import upper
from .biography import annal_sentence, rank_title
from .episodes import in_his_life, result_lines
from .overlay import side_ink
from .words import men, order_words, side_name, task_words, where

POINTS, ORDERS = "<points>", "<orders>"  # aims that are no episode
SHOWN = 3  # aims in the panel


class AimLine(NamedTuple):
    key: str  # an episode, or one of the two above
    title: str
    lacks: str


def aim_lines(view: CampaignView) -> list[AimLine]:
    s, episodes = life_of(view), view.rules.careers.episodes
    if s.career.occasion:
        name = s.career.occasion.episode
        return [AimLine(name, in_his_life(view, episodes[name].title), "")]
    found = [
        AimLine(
            aim.episode,
            in_his_life(view, episodes[aim.episode].title),
            str(all_of(aim.lacks)) if aim.lacks else "",
        )
        for aim in aims(view)
    ]
    open = sum(not each.lacks for each in found)
    cheapest = min(upgrade_cost(view.rules, score) for score in s.him.attributes)
    if s.him.points >= cheapest and not s.career.fate:
        title = trn("Spend {n} point", "Spend {n} points", s.him.points)
        found.insert(min(open, SHOWN - 1), AimLine(POINTS, title, ""))
    if s.career.wilful and s.career.charge and s.career.commands:
        found.insert(0, AimLine(ORDERS, tr("Go back to your lord's orders"), ""))
    return found


def known_for(view: CampaignView) -> str:
    traits, known = view.rules.lives.traits, Counter(life_of(view).him.known).most_common(3)
    return join_list(f"{tr_data(traits[name].title)} {n}" for name, n in known if n)


def _ladder(view: CampaignView, look: Look, width: int) -> list[Line]:
    """How far he is from the next rank that a lord can give."""
    career, careers = life_of(view).career, view.rules.careers
    if not career.lord:
        return []
    if career.rank >= GENERAL:
        return [[(tr("Favour {n}", n=career.favour), "")]]
    above = careers.rank(career.rank + 1)
    rows = (tr("Merit"), career.merit, above.merit), (tr("Favour"), career.favour, above.favour)
    label = max(width_of(name) for name, _, _ in rows) + 1
    lines: list[Line] = [[(tr("To be {rank}", rank=tr_data(above.title)), "faint")]]
    for name, has, needs in rows:
        ink, count = "good" if has >= needs else "warn", f" {has}/{needs}"
        cells = max(1, min(16, width - label - 8))
        # Rounded down, so that it is full only when he has enough.
        bar = look.bar(
            min(cells, cells * has // needs) * 100 // cells if needs else 100, cells, ink
        )
        lines.append([(pad(name, label), ""), *bar, (count, "")])
    return lines


def _post(view: CampaignView) -> list[Line]:
    s, army = life_of(view), view.staff.statuses.get(view.staff.me)
    career, place = s.career, where(view, s.career.cell, True)
    if town := view.staff.holds.get(career.bound):
        return [[(tr("Walking to {place}", place=town.name), "")]]
    if not (career.lord and army):
        return [[(upper(place), "")]]
    lord = tr("{lord} of {side}", lord=career.names.lord, side=side_name(view, career.lord))
    doing = task_words(view, army.doing) if army.doing else place
    among = tr("{men}: {doing}", men=men(army.force.men), doing=doing)
    return [[(lord, side_ink(view, career.lord))], [(among, "faint")]]


def standing_lines(view: CampaignView, look: Look, width: int) -> list[Line]:
    """The most needed come first, since a small panel keeps only those."""
    s, rules = life_of(view), view.rules
    him, career = s.him, s.career
    life = health.life_of(rules, him)
    body = tr("Life {left}/{most}", left=max(0, life - him.wounds), most=life)
    lines: list[Line] = [
        [(tr_name(him.name), "strong"), (f", {rank_title(rules, career.rank)}", "title")],
        *_post(view)[:1],
        *_ladder(view, look, width),
        [(body, "bad" if him.hurt else ""), ("  " + tr("Coin {n:,}", n=him.coin), "")],
    ]
    if traits := known_for(view):
        lines.append([(upper(traits), "")])
    if career.charge and career.commands:
        told = tr("Your orders: {order}", order=order_words(view, career.charge))
        lines.append([(told, "warn" if career.wilful else "")])
    lines += _post(view)[1:]
    lines.append([(tr("Work: {work}", work=action_title(rules, him.assignment)), "faint")])
    if career.sworn:
        lines.append(
            [(tr("Sworn: {names}", names=join_list(e.name for e in career.sworn)), "good")]
        )
    if career.foes:
        lines.append([(tr("Enemies: {names}", names=join_list(career.foes)), "bad")])
    return lines


def aim_entry(number: int, aim: AimLine) -> Line:
    key = f"{number} ", "key"
    if aim.lacks:
        return [key, (tr("{aim}: needs {lacks}", aim=aim.title, lacks=aim.lacks), "faint")]
    return [key, (aim.title, "strong")]


def news_lines(view: CampaignView, since: int) -> list[Line]:
    """What came of his last choice, and whatever else has befallen him."""
    career, story = life_of(view).career, story_of(view)
    result = career.result
    lines = result_lines(view, result) if result and result.day >= since else []
    fresh = [each for each in career.annals if each.day >= since]
    told = [
        annal_sentence(view.rules, story, e) for e in fresh if e.kind not in ("episode", "born")
    ]
    if said := " ".join(filter(None, told)):
        lines.append([(tr("The chronicle: {text}", text=said), "title")])
    return lines
