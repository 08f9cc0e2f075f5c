"""The campaign screen's header, and the lines of its side panel."""

from collections.abc import Sequence

from tigertally.core.battle.formulas.units import morale_band
from tigertally.core.campaign.formulas import logistics
from tigertally.core.campaign.formulas.calendar import month_of
from tigertally.core.campaign.formulas.forces import Army
from tigertally.core.campaign.formulas.rations import food_carried
from tigertally.core.campaign.protocol.dispatches import ArmyStatus
from tigertally.core.campaign.protocol.events import STUCK
from tigertally.core.campaign.protocol.orders import Command, Entrust
from tigertally.core.campaign.view.provisions import food_of, water_at
from tigertally.core.campaign.view.view import CampaignView
from tigertally.core.characters.health import laid_up

from ...toolkit.look import Look
from ...toolkit.sheet import Line, Span, fit, pad, width_of
from ...toolkit.text import tr, tr_data, tr_name, trc, trn
from ...toolkit.words import upper
from . import words
from .overlay import army_sign, side_ink
from .words import days, short

_BANDS = {"steady": "good", "shaken": "warn", "wavering": "bad"}
_LEAST_STATE = 7  # columns, so that the list keeps still from day to day
_LEAST_NAME = 6


def header(view: CampaignView, look: Look) -> Line:
    """The first two spans are the day. Each later one can be left out."""
    briefing = view.briefing
    day = min(view.day, briefing.days) if view.outcome else view.day
    seasons = view.rules.statecraft
    season = seasons.seasons.get(seasons.season_in(month_of(view.rules, briefing.month, day)))
    parts = [(tr_data(season.title), "")] if season else []
    title = tr_data(briefing.title)
    if view.life and briefing.province:
        title = tr("land {seed}", seed=briefing.province)
    parts += [(title, ""), *([] if view.all_seeing else _standing(view))]
    return [
        (" ", ""),
        (tr("Day {day} of {last}", day=day, last=briefing.days), "strong"),
        *((f" {look.glyph['dot']} {text}", ink) for text, ink in parts),
    ]


def _standing(view: CampaignView) -> list[Span]:
    parts = [(words.side_name(view, view.side), "strong")]
    own = view.staff.statuses.get(view.staff.me)
    if not view.commands:
        return parts
    if view.staff.coin:
        parts.append((tr("{coin:,} coin", coin=view.staff.coin), ""))
    elif own and own.commander:
        parts.append((tr("purse {coin:,}", coin=own.commander.coin), ""))
    return parts


def is_trusted(status: ArmyStatus) -> bool:
    return bool(status.front) or any(isinstance(order.bid, Entrust) for order in status.orders[:1])


def _state(view: CampaignView, status: ArmyStatus, drafts: Sequence[Command]) -> Span:
    force = status.force
    if any(each.to == force.id for each in drafts):
        return trc("army list", "draft"), "draft"
    if force.thirst:
        return trc("army list", "thirst"), "bad"
    if force.hunger and not force.grain:
        return trc("army list", "hunger"), "bad"
    if force.id in view.staff.sent:
        return trc("army list", "letter"), "riding"
    if status.pause in STUCK:
        return trc("army list", "halted"), "warn"
    if is_trusted(status):
        return trc("army list", "trust"), "faint"
    if status.orders:
        return words.order_verb(status.orders[0]), "faint"
    if force.squads:
        return trc("army list", "idle"), "warn"
    return trc("army list", "alone"), "faint"


def army_lines(
    view: CampaignView,
    look: Look,
    armies: Sequence[tuple[int, ArmyStatus]],
    drafts: Sequence[Command],
    width: int,
) -> list[Line]:
    """Each army comes with its number. The states are left out if they leave no room for names."""
    states = [_state(view, status, drafts) for _, status in armies]
    column = max([_LEAST_STATE, *(width_of(text) for text, _ in states)])
    lines: list[Line] = []
    for (number, status), state in zip(armies, states, strict=True):
        force = status.force
        sign, men = army_sign(view, look, number, force.side), f"{force.fit:4} "
        room = width - width_of(f"{sign} {men}")
        last, room = ([state], room - column) if room - column >= _LEAST_NAME else ([], room)
        ink = f"{side_ink(view, force.side)}-unit"
        lines.append([(sign, ink), (f" {fit(tr_name(force.name), room)}{men}", ""), *last])
    return lines


def _food(view: CampaignView, force: Army) -> Span:
    food, store, _ = food_of(view, force)
    if force.hunger and not force.grain:
        return tr("none for {days}", days=days(-(-force.hunger // 100))), "bad"
    if store:
        return tr("{days} here", days=days(food)), ""
    if (carried := food_carried(view.rules, force)) < food - 1:
        return tr("{days}, carries {carried}", days=days(food), carried=carried), "warn"
    return days(food), "warn" if force.warned else ""


def _supply(view: CampaignView, force: Army) -> Span:
    here, supply = words.hold_at(view, force.cell), force.supply
    store = view.staff.holds.get(supply.store) if supply else None
    if supply and supply.cut:
        return tr("shut in") if supply.cut == force.cell else tr("line cut"), "bad"
    if supply and store and supply.grain:
        if supply.grain >= logistics.appetite(view.rules, force):
            return tr("from {store}", store=short(store.name)), "good"
        return tr("part from {store}", store=short(store.name)), "warn"
    if here and here.side == force.side and here.grain > 0:
        return tr("in {store}", store=short(here.name)), "good"
    return (trc("supply", "none"), "warn") if force.day else (tr("not yet drawn"), "faint")


def _water(view: CampaignView, force: Army) -> Span:
    if force.thirst:
        return tr("thirst, {days}", days=days(-(-force.thirst // 100))), "bad"
    if water_at(view, force, force.cell) >= logistics.mouths(view.rules, force):
        return trc("water", "enough"), "good"
    return tr("too little here"), "warn"


def condition(view: CampaignView, look: Look, force: Army) -> list[Line]:
    rules = view.rules
    if not force.squads:
        return [[(tr("Alone: he travels fast, and lives by his purse."), "faint")]]
    men, fatigue, works = (
        (f"{force.fit}", "strong"),
        (f"{force.fatigue}", ""),
        (f"{force.works}%", ""),
    )
    if unfit := force.men - force.fit:
        men = tr("{fit} fit, {unfit} not", fit=force.fit, unfit=unfit), "warn"
    if logistics.is_tired(rules, force):
        fatigue = tr("{fatigue}, tired", fatigue=force.fatigue), "warn"
    if force.works >= rules.campaign.works.camp:
        works = tr("{works}%, fortified", works=force.works), "good"
    band = _BANDS[morale_band(rules, force.morale)]
    rows: list[tuple[str, Span]] = [
        (tr("Men"), men),
        (tr("Morale"), (f"{look.gauge(force.morale, 8)} {force.morale}", band)),
        (tr("Food"), _food(view, force)),
        (tr("Supply"), _supply(view, force)),
        (tr("Water"), _water(view, force)),
        (tr("Fatigue"), fatigue),
        (trc("camp", "Works"), works),
    ]
    status = view.staff.statuses.get(force.id)
    if status and status.commander and laid_up(rules, status.commander):
        rows.append((tr("Leader"), (tr("laid up"), "bad")))
    if force.arrears:
        rows.append(
            (trc("wages", "Pay"), (trn("{n} month owed", "{n} months owed", force.arrears), "bad"))
        )
    column = max(width_of(label) for label, _ in rows) + 1
    return [[(pad(label, column), "faint"), value] for label, value in rows]


def squad_lines(view: CampaignView, look: Look, force: Army, width: int) -> list[Line]:
    """None, if the width leaves no room for their names."""
    troops = [words.troop_title(view, squad.troop) for squad in force.squads]
    column = max(map(width_of, troops), default=0)
    gauges = [look.gauge(squad.morale, 5) for squad in force.squads]
    room = width - column - width_of(" 000 " + look.gauge(0, 5)) - 1
    if room < _LEAST_NAME:
        return []
    room = min(room, max((width_of(tr_name(squad.name)) + 1 for squad in force.squads), default=0))
    return [
        [
            (f"{fit(tr_name(squad.name), room)} {pad(troop, column)} ", ""),
            (f"{squad.fit:3} ", "" if squad.fit == squad.men else "warn"),
            (gauge, _BANDS[morale_band(view.rules, squad.morale)]),
        ]
        for squad, troop, gauge in zip(force.squads, troops, gauges, strict=True)
    ]


def _labelled(label: str, ink: str, text: str) -> Line:
    return [(f"{label} ", ink), (text, "")]


def orders_lines(view: CampaignView, status: ArmyStatus, drafts: Sequence[Command]) -> list[Line]:
    """The newest word first, since the last lines may be left out."""
    id = status.force.id
    lines = [
        _labelled(tr("Draft:"), "draft", words.command_words(view, each))
        for each in drafts
        if each.to == id
    ]
    for letter in reversed(view.staff.sent.get(id, [])):
        due = tr("Letter, due day {day}:", day=letter.due)
        label = due if letter.due >= view.day else tr("Letter, unanswered:")
        told = words.commands_words(view, letter.commands) or tr("news and coin")
        lines.append(_labelled(label, "riding", told))
    if status.front:
        chief = words.army_name(view, status.front, tr("a front"))
        lines.append([(tr("Under {name}", name=chief), "faint")])
    for nth, order in enumerate(status.orders):
        label = tr("Then:") if nth else tr("Order:")
        lines.append(_labelled(label, "standing", words.order_words(view, order)))
        if not nth and isinstance(order.bid, Entrust) and status.doing:
            if status.aim and status.aim != order.bid.at:
                lines.append(_labelled(tr("Aim:"), "faint", words.where(view, status.aim)))
            lines.append(_labelled(tr("Now:"), "faint", words.task_words(view, status.doing)))
        if not nth and status.pause:
            lines.append([(upper(words.pause_words(status.pause)), "warn")])
    if (him := status.commander) and not status.force.squads:
        work = view.rules.lives.actions.get(him.assignment or "")
        doing = tr("as he likes") if him.free else tr_data(work.title) if work else tr("none yet")
        told = tr("{work}. Purse {coin:,}", work=doing, coin=him.coin)
        lines.append(_labelled(tr("Work:"), "standing", told))
    return lines or [[(tr("No orders"), "warn")]]
