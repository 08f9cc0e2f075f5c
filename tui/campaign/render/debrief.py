"""A campaign's debrief in words: mistakes, intentions, the journeys of letters, and luck."""

from collections.abc import Mapping

from tigertally.core.battle.view.debrief_facts import LuckScore, luck_of
from tigertally.core.campaign.protocol.dispatches import ArmyStatus
from tigertally.core.campaign.protocol.orders import Entrust
from tigertally.core.campaign.protocol.sightings import ArmySighting
from tigertally.core.campaign.view.debrief_facts import (
    KINDS,
    ArmyBelief,
    HoldingBelief,
    LetterJourney,
)
from tigertally.core.campaign.view.view import CampaignView

from ...battle.render.debrief import luck_tables
from ...toolkit.sheet import Line, fit
from ...toolkit.words import count, upper
from . import words
from .overlay import livery
from .words import at, days, short, side_name


def commander_name(view: CampaignView) -> str:
    return words.army_name(view, view.staff.me, side_name(view, view.side))


def belief_summary(view: CampaignView, found: list[ArmyBelief], claims: list[HoldingBelief]) -> str:
    enemies = [each for each in found if each.true and each.true.side != view.side]
    known = sum(each.believed is not None for each in enemies)
    mistakes = (sum(each.wrong for each in found), "army", "armies"), (len(claims), "place", "")
    wrong = " and ".join(count(*each) for each in mistakes if each[0]) or "nothing"
    if not enemies:
        return f"No enemy army was left, and he had {wrong} wrong."
    armies = count(len(enemies), "enemy army", "enemy armies")
    return f"He knew of {known} of {armies}, and had {wrong} wrong."


def _state(view: CampaignView, army: ArmySighting) -> str:
    return f"{count(army.men, 'man', 'men') if army.men else 'alone'}, {at(view, army.cell)}"


def belief_line(view: CampaignView, truth: CampaignView, belief: ArmyBelief) -> Line:
    believed, true, army = belief.believed, belief.true, belief.army
    thought = "unknown"
    if believed:
        old = words.staleness(view, believed.day)
        thought = f"thought {_state(view, believed)}" + f" ({old}d)" * bool(old)
    was = f"was {_state(truth, true)}" if true else "was no more"
    return [(f"{army.name}: ", livery(truth, army.side)[0]), (f"{thought}; ", ""), (was, "warn")]


def claim_line(view: CampaignView, claim: HoldingBelief) -> Line:
    believed, true = claim
    thought = f"thought held by {side_name(view, believed.side)}" if believed else "unknown"
    was = "was burned" if true.ruined else f"was held by {side_name(view, true.side)}"
    name = f"{short(true.name)}: ", livery(view, true.side)[0]
    return [name, (f"{thought}; ", ""), (was, "warn")]


def intent(view: CampaignView, status: ArmyStatus) -> str:
    """His orders, and what he made of them that day."""
    orders = ", then ".join(words.order_words(view, order) for order in status.orders)
    trusted = any(isinstance(order.bid, Entrust) for order in status.orders[:1])
    doing = f"; for now, {words.task_words(view, status.doing)}" if trusted and status.doing else ""
    pause = f" ({words.PAUSES[status.pause]})" if status.pause else ""
    return f"{orders}{doing}{pause}"


def intent_lines(truth: CampaignView) -> list[Line]:
    lines: list[Line] = []
    for side, name in truth.briefing.names.items():
        armies = [each for each in truth.armies() if each.force.side == side]
        lines += [[], [(name, "title")]] * bool(armies)
        for status in armies:
            told = upper(intent(truth, status) or "no orders")
            lines.append([(f"{status.force.name}: ", livery(truth, side)[0]), (f"{told}.", "")])
    return lines[1:]


def fate(view: CampaignView, journey: LetterJourney) -> tuple[str, str]:
    letter = journey.letter
    took, there = days(letter.day + 1 - letter.given), at(view, letter.at)
    if letter.fate == "riding":
        return f"still on the road, {there}", "faint"
    if letter.fate == "taken":
        return f"taken by the enemy on day {letter.day}, {there}", "bad"
    if letter.fate == "not found":
        return f"found no army, after {took}", "bad"
    if letter.fate == "too late":
        return f"came after {took}, when he had later orders", "bad"
    told = f"arrived after {took}" if letter.fate == "arrived" else "given in person"
    puzzled = letter.ready - letter.day - (letter.fate == "arrived")
    told += f", grasped {days(puzzled)} later" * (puzzled > 0)
    return told + "; no answer" * (not journey.answered), "good"


def letter_words(view: CampaignView, journey: LetterJourney) -> str:
    return ", ".join(words.command_words(view, each) for each in journey.letter.commands)


def journey_line(view: CampaignView, journey: LetterJourney, width: int) -> Line:
    room = max(24, width - 62)
    return [
        (fit(f"Day {journey.letter.given}", 8), "faint"),
        (fit(journey.reader or "an army", 11) + " ", livery(view, view.side)[0]),
        (fit(letter_words(view, journey), room) + "  ", ""),
        fate(view, journey),
    ]


def luck_lines(view: CampaignView, scores: Mapping[str, Mapping[str, LuckScore]]) -> list[Line]:
    tables = []
    for side, name in view.briefing.names.items():
        own = scores.get(side, {})
        rows = luck_of({kind: own[kind] for kind in KINDS if kind in own})
        tables.append((name, livery(view, side)[0], rows))
    return luck_tables(tables)
