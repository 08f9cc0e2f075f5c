"""What is known of a place or an army on the map."""

from collections.abc import Sequence
from typing import assert_never

from msgspec.structs import replace

from tigertally.core.base.grid import Cell
from tigertally.core.base.messages import message
from tigertally.core.campaign.formulas import economy
from tigertally.core.campaign.formulas.forces import NEUTRAL, Holding
from tigertally.core.campaign.protocol.sightings import ArmyDetails, ArmySighting
from tigertally.core.campaign.view.view import CampaignView

from ...toolkit.look import Look
from ...toolkit.sheet import Line
from ...toolkit.text import Phrase, join_list, tr, tr_name, trn
from . import words
from .affairs import building_title
from .overlay import side_ink
from .panel import condition, orders_lines
from .words import days, short, side_name


def _facts_line(name: str, ink: str, facts: Sequence[str]) -> Line:
    """A span for each fact, so that a narrow line can leave out the last ones."""
    comma = str(message("base.comma"))
    spans = [(fact + comma, "") for fact in facts[:-1]]
    return [(name, f"strong {ink}"), (": ", ""), *spans, (f"{facts[-1]}. ", "")]


def _kind_and_owner(view: CampaignView, hold: Holding) -> str:
    side, free = side_name(view, hold.side), hold.side == NEUTRAL
    match hold.kind:
        case "town":
            return tr("free town") if free else tr("town of {side}", side=side)
        case "pass":
            return tr("free pass") if free else tr("pass of {side}", side=side)
        case "depot":
            return tr("free depot") if free else tr("depot of {side}", side=side)
        case _:
            assert_never(hold.kind)


def hold_line(view: CampaignView, hold: Holding) -> Line:
    facts, exact = [_kind_and_owner(view, hold)], hold.grain >= 0
    if hold.secret:
        facts.append(tr("secret"))
    if hold.walls:
        facts.append(tr("walled"))
    facts += [
        building_title(view, name)
        for name in hold.built
        if view.rules.statecraft.buildings[name].site
    ]
    if hold.militia:
        facts.append(tr("{number} militia", number=hold.militia if exact else f"~{hold.militia}"))
    if exact:
        facts.append(tr("grain {grain:,}", grain=hold.grain))
    if hold.besieged:
        facts.append(tr("besieged {days}", days=days(hold.besieged)))
    if people := economy.households(view.land, hold):
        facts.append(trn("{n:,} household", "{n:,} households", people))
    return _facts_line(short(hold.name), side_ink(view, hold.side), facts)


def _sighting_line(view: CampaignView, seen: ArmySighting) -> Line:
    if not seen.men:
        facts = [tr("alone")]
    elif seen.mounted:
        facts = [trn("about {n} horseman", "about {n} horse", seen.men)]
    else:
        facts = [trn("about {n} man", "about {n} men", seen.men)]
    if seen.marching:
        facts.append(tr("marching"))
    if seen.exposed:
        facts.append(tr("drawn up in the open"))
    if seen.towers:
        facts.append(tr("towers {n}%", n=seen.towers))
    if seen.weak:
        facts.append(tr("in a bad way"))
    if seen.works >= view.rules.campaign.works.camp:
        facts.append(tr("fortified"))
    if old := words.staleness(view, seen.day):
        facts.append(tr("seen {days} ago", days=days(old)))
    name = f"{tr_name(seen.name)} ({side_name(view, seen.side)})"
    return _facts_line(name, side_ink(view, seen.side), facts)


def things_at(view: CampaignView, cell: Cell) -> list[Line]:
    """Other sides' armies, and then the hold."""
    hold = words.hold_at(view, cell)
    lines = [_sighting_line(view, seen) for seen in view.others() if seen.cell == cell]
    return [*lines, hold_line(view, hold)] if hold else lines


def _informed(name: str, told: ArmyDetails) -> str:
    if told.hunger:
        food = tr("{days} hungry", days=days(told.hunger))
    else:
        food = tr("food for {days}", days=days(told.food))
    return tr(
        "{name} on day {day}, from {source}: {men}, morale {morale}, {food}.",
        name=name, day=told.day, source=words.source_words(told.source), men=words.men(told.men),
        morale=told.morale, food=food,
    )  # fmt: skip


def _yield(view: CampaignView, hold: Holding) -> str:
    place = view.rules, view.land, hold
    return tr(
        "About {tax:,} coin and {grain:,} sheng a month; workshops of level {level}. "
        "Last word: day {day}.",
        tax=economy.tax(*place), grain=economy.harvest(*place), level=economy.production(*place),
        day=hold.day,
    )  # fmt: skip


def town_lines(view: CampaignView, hold: Holding) -> list[Line]:
    lines = [hold_line(view, hold)]
    if hold.district < 0:
        toll = economy.tax(view.rules, view.land, hold)
        return [*lines, *[[(tr("Tolls of {coin:,} coin a month.", coin=toll), "")]] * bool(toll)]
    lines.append([(_yield(view, hold), "")])
    if hold.built:
        built = join_list(building_title(view, name) for name in hold.built)
        lines.append([(tr("It has: {buildings}.", buildings=built), "")])
    if hold.building:
        title = building_title(view, hold.building)
        lines.append(
            [
                (
                    tr("Building {building}, until day {day}.", building=title, day=hold.finished),
                    "draft",
                )
            ]
        )
    if hold.side == view.side:
        ruled = (
            tr("Governed by {name}.", name=hold.warden)
            if hold.warden
            else tr("It has no governor.")
        )
        risk = economy.revolt_risk(view.rules, hold)
        state = tr("Peace {peace}, levy {levy}.", peace=hold.peace, levy=hold.levy)
        danger = tr("Without an army near, it may revolt: {n}% a month.", n=risk) * bool(risk)
        lines.append([(f"{state} {ruled} ", ""), (danger, "bad")])
    return lines


def building_gains(view: CampaignView, hold: Holding, name: str) -> str:
    """In this town's own figures."""
    rule = view.rules.statecraft.buildings[name]
    after = replace(hold, built=(*hold.built, name), peace=min(100, hold.peace + rule.peace))
    measures = (
        (economy.tax, Phrase("taxes {n:+,}")),
        (economy.harvest, Phrase("harvest {n:+,}")),
        (economy.full_levy, Phrase("levy {n:+,}")),
        (economy.full_militia, Phrase("militia {n:+,}")),
    )
    gains = [
        (said, of(view.rules, view.land, after) - of(view.rules, view.land, hold))
        for of, said in measures
    ]
    told = join_list(said(n=gain) for said, gain in gains if gain)
    return told and tr("Here: {gains}.", gains=told)


def dossier(view: CampaignView, look: Look, cell: Cell) -> list[Line]:
    lines = things_at(view, cell)
    for seen in view.others():
        if seen.cell == cell and seen.inside:
            lines.append([(_informed(seen.name, seen.inside), "good")])
    if (hold := words.hold_at(view, cell)) and hold.district >= 0:
        lines += town_lines(view, hold)[1:]
    for status in (each for each in view.armies() if each.force.cell == cell):
        force = status.force
        title = trn("{name}, {n} squad", "{name}, {n} squads", len(force.squads), name=force.name)
        about = tr(
            "intelligence {wit}, {temper}; report {age}",
            wit=force.wit, temper=words.temper_words(view, force.temper),
            age=words.age(view, force.day),
        )  # fmt: skip
        lines += [[], [(title, "title"), (f"; {about}", "")], *condition(view, look, force)]
        lines += orders_lines(view, status, ())
    return lines
