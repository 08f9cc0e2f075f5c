"""A campaign's debrief in words: mistakes, intentions, the journeys of letters, and luck."""

from collections.abc import Mapping, Sequence
from typing import assert_never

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
from ...toolkit.sheet import Line, Span, table, width_of
from ...toolkit.text import join_list, tr, tr_name, trn
from ...toolkit.words import upper
from . import words
from .overlay import aged, side_ink
from .words import at, days, short, side_name


def commander_name(view: CampaignView) -> str:
    return words.army_name(view, view.staff.me, side_name(view, view.side))


def belief_summary(view: CampaignView, found: list[ArmyBelief], claims: list[HoldingBelief]) -> str:
    enemies = [each for each in found if each.true and each.true.side != view.side]
    known = sum(each.believed is not None for each in enemies)
    armies = sum(each.wrong for each in found)
    mistakes = [trn("{n} army", "{n} armies", armies)] if armies else []
    mistakes += [trn("{n} place", "{n} places", len(claims))] if claims else []
    knew = tr("No enemy army was left.")
    if enemies:
        knew = trn(
            "He knew of {known} of {n} enemy army.",
            "He knew of {known} of {n} enemy armies.",
            len(enemies),
            known=known,
        )
    if not mistakes:
        return f"{knew} {tr('He had nothing wrong.')}"
    return f"{knew} {tr('He had {mistakes} wrong.', mistakes=join_list(mistakes, 'and'))}"


def _state(view: CampaignView, army: ArmySighting) -> str:
    return join_list([words.men(army.men) if army.men else tr("alone"), at(view, army.cell)])


def belief_line(view: CampaignView, truth: CampaignView, belief: ArmyBelief) -> Line:
    believed, true, army = belief.believed, belief.true, belief.army
    thought = tr("not known to him")
    if believed:
        thought = tr("thought {state}", state=_state(view, believed))
        thought = aged(thought, words.staleness(view, believed.day))
    was = tr("was {state}", state=_state(truth, true)) if true else tr("was no more")
    return [
        (f"{tr_name(army.name)}: ", side_ink(truth, army.side)),
        (f"{thought}; ", ""),
        (was, "warn"),
    ]


def claim_line(view: CampaignView, claim: HoldingBelief) -> Line:
    believed, true = claim
    thought, was = tr("not known to him"), tr("was burned")
    if believed:
        thought = tr("thought held by {side}", side=side_name(view, believed.side))
    if not true.ruined:
        was = tr("was held by {side}", side=side_name(view, true.side))
    name = f"{short(true.name)}: ", side_ink(view, true.side)
    return [name, (f"{thought}; ", ""), (was, "warn")]


def _intent(view: CampaignView, status: ArmyStatus) -> str:
    """His orders, and what he made of them that day."""
    told = words.orders_words(view, status.orders)
    if status.doing and any(isinstance(order.bid, Entrust) for order in status.orders[:1]):
        told = tr(
            "{orders}; for now: {task}", orders=told, task=words.task_words(view, status.doing)
        )
    return f"{told} ({words.pause_words(status.pause)})".strip() if status.pause else told


def intent_sentence(view: CampaignView, status: ArmyStatus) -> str:
    """Empty if he had no orders."""
    told = _intent(view, status)
    return told and tr("His intent: {orders}.", orders=told)


def intent_lines(truth: CampaignView) -> list[Line]:
    lines: list[Line] = []
    for side in truth.briefing.names:
        if armies := [each for each in truth.armies() if each.force.side == side]:
            lines += [[], [(side_name(truth, side), "title")]]
        for status in armies:
            told = _intent(truth, status)
            told = f"{upper(told)}." if told else tr("No orders.")
            lines.append([(f"{tr_name(status.force.name)}: ", side_ink(truth, side)), (told, "")])
    return lines[1:]


def _fate_label(view: CampaignView, journey: LetterJourney) -> Span:
    letter = journey.letter
    took, there = days(letter.day + 1 - letter.given), at(view, letter.at)
    match letter.fate:
        case "riding":
            return tr("still on the road, {where}", where=there), "faint"
        case "taken":
            return tr(
                "taken by the enemy on day {day}, {where}", day=letter.day, where=there
            ), "bad"
        case "not_found":
            return tr("found no army, after {days}", days=took), "bad"
        case "too_late":
            return tr("came after {days}, when he had later orders", days=took), "bad"
        case "arrived":
            labels, puzzled = [tr("arrived after {days}", days=took)], letter.ready - letter.day - 1
        case "in_person":
            labels, puzzled = [tr("given in person")], letter.ready - letter.day
        case _:
            assert_never(letter.fate)
    labels += [tr("grasped {days} later", days=days(puzzled))] if puzzled > 0 else []
    return "; ".join([join_list(labels), *([] if journey.answered else [tr("no answer")])]), "good"


def fate(view: CampaignView, journey: LetterJourney) -> Span:
    label, ink = _fate_label(view, journey)
    return f"{upper(label)}.", ink


def letter_words(view: CampaignView, journey: LetterJourney) -> str:
    return f"{upper(words.commands_words(view, journey.letter.commands))}."


def journey_lines(view: CampaignView, journeys: Sequence[LetterJourney], width: int) -> list[Line]:
    """The fates have a column of their own only if every row then fits."""
    rows: list[Line] = [
        [
            (tr("Day {day}", day=each.letter.given), "faint"),
            (each.reader or tr("an army"), side_ink(view, view.side)),
            (words.commands_words(view, each.letter.commands), ""),
            _fate_label(view, each),
        ]
        for each in journeys
    ]
    lines = table(rows)
    if all(sum(width_of(text) for text, _ in line) <= width for line in lines):
        return lines
    firsts = table([row[:3] for row in rows])
    return [[*first, (": ", ""), row[3]] for first, row in zip(firsts, rows, strict=True)]


def luck_lines(view: CampaignView, scores: Mapping[str, Mapping[str, LuckScore]]) -> list[Line]:
    tables = []
    for side in view.briefing.names:
        own = scores.get(side, {})
        rows = luck_of({kind: own[kind] for kind in KINDS if kind in own})
        tables.append((side_name(view, side), side_ink(view, side), rows))
    return luck_tables(tables)
