"""The header, and the list of one's own units with what each is doing."""

from collections.abc import Collection, Mapping
from typing import Literal

from msgspec.structs import replace

from tigertally.core.base.grid import cell_name
from tigertally.core.base.ids import ENEMY, UnitId
from tigertally.core.battle.formulas.units import MoraleBand, missile_of, morale_band
from tigertally.core.battle.mind.staff import LedgerEntry
from tigertally.core.battle.protocol.events import Fate
from tigertally.core.battle.protocol.orders import Hold, Order, Tell, goal_of
from tigertally.core.battle.protocol.sightings import Sighting
from tigertally.core.battle.view import forecast
from tigertally.core.battle.view.view import View

from ...toolkit.look import Look
from ...toolkit.sheet import Line, fit, pad, width_of
from ...toolkit.text import Phrase, join_list, tr, tr_data, tr_name, trn
from .goals import has_points, points_of
from .labels import LIGHTS, PAUSES
from .words import (
    age,
    card_title,
    difficulty_name,
    kind_of,
    order_words,
    says_its_kind,
    side_name,
    task_words,
)

Drafted = Mapping[UnitId, list[Order]]
# Short, to leave room for a name.
MORALE: dict[MoraleBand | Literal["routed"], tuple[Phrase, str]] = {
    "steady": (Phrase("steady"), "good"),
    "shaken": (Phrase("shaken"), "warn"),
    "wavering": (Phrase("wavers"), "bad"),
    "routed": (Phrase("routed"), "bad"),
}
FATES: dict[Fate, Phrase] = {
    "killed": Phrase("{name}: dead"),
    "captured": Phrase("{name}: captured"),
    "left": Phrase("{name}: left the field"),
    "defected": Phrase("{name}: changed sides"),
}
_DOWN = Phrase("{name}: down")
_SIGNS: dict[str, tuple[Phrase, str]] = {
    "+": (Phrase("draft"), "draft"),
    "=": (Phrase("lull"), "key"),
    "x": (Phrase("melee"), "warn"),
    "r": (Phrase("rider"), "riding"),
    "?": (Phrase("unseen"), "faint"),
    ">": (Phrase("moves"), "standing"),
    "!": (Phrase("held"), "warn"),
}
_ROOMY = 44  # columns
_LONGEST_TITLE = 24  # columns


def header(view: View, look: Look) -> Line:
    """A span for each part, the least important last."""
    briefing, staff = view.briefing, view.staff
    round = view.round % briefing.turn_rounds
    now = tr("Turn {n}", n=view.turn)
    if round:
        now = tr("Turn {n} round {round}", n=view.turn, round=round + 1)
    parts = [difficulty_name(view)]
    if view.outcome:
        played = -(-view.round // briefing.turn_rounds)
        parts.append(trn("over; {n} turn played", "over; {n} turns played", played))
    else:
        parts.append(tr("{turn} of {last}", turn=now, last=briefing.turns))
        if staff.knows.light != "day":
            parts.append(LIGHTS[staff.knows.light]())
        if staff.weather:
            parts.append(tr_data(view.rules.weather[staff.weather].title))
        if has_points(view):
            ours, theirs = points_of(view, view.side), points_of(view, ENEMY[view.side])
            parts.append(tr("points {ours}:{theirs}", ours=ours, theirs=theirs))
        for goal in briefing.goals:
            if goal.do == "escape" and goal.side == view.side:
                parts.append(tr("away {n}/{all}", n=staff.got_away, all=goal.men))
        for index, control in staff.controls.items():
            if not briefing.objectives[index].turns:
                continue
            own = control.holder == view.side and not view.all_seeing
            whose = tr("ours") if own else side_name(view, control.holder)
            held = f"{control.turns}/{briefing.objectives[index].turns}"
            parts.append(f"{look.glyph['objective']} {whose} {held}")
        if briefing.difficulty.post == "couriers":
            parts.append(tr("riders {n}/{all}", n=staff.riders, all=staff.all_riders))
    title = tr_data(briefing.title)
    if title == briefing.title:  # its author's own words, which may be of any length
        title = fit(title, _LONGEST_TITLE).rstrip()
    return [(f" {title}", "bar-key"), *((f" {look.glyph['dot']} {part}", "bar") for part in parts)]


def in_the_post(view: View, unit: UnitId) -> list[LedgerEntry]:
    """Orders that are not known to have arrived, and that no later one has overtaken."""
    entries = [entry for entry in view.staff.ledger if entry.to == unit]
    arrived = [e for e in entries if e.progress == "delivered" and type(e.order.task) is not Tell]
    answered = max((entry.serial for entry in arrived), default=-1)
    return [e for e in entries if e.serial > answered and e.progress in ("unsent", "riding")]


def due_words(view: View, entry: LedgerEntry) -> str:
    _, due, cut_off, waits = forecast.journey_of(view, entry)
    if due is None:
        return tr("no known way for a rider") if cut_off else tr("waiting for a rider")
    turn = view.briefing.turn_of(due)
    if waits:
        return tr("due in the lull of turn {n}", n=turn)
    if not entry.by_rider:
        return tr("on its way, due turn {n}", n=turn)
    if entry.progress == "unsent":
        return tr("being written, due turn {n}", n=turn)
    if due >= view.round:
        return tr("riding, due turn {n}", n=turn)
    return tr("was due turn {n}, no word yet", n=turn)


def unit_line(
    view: View, look: Look, id: UnitId, width: int, drafted: Drafted, marked: Collection[UnitId]
) -> Line:
    army, unit = view.briefing.army, view.unit(id)
    posting, labels = army[id], max(len(each.label) for each in army.values())
    label = ("*" if id in marked else " ") + pad(posting.label, labels) + " ", "key"
    name, kind = tr_name(posting.name), kind_of(view.rules, unit)
    if posting.role == "figure" or says_its_kind(view.rules, posting.name, unit):
        kind = ""
    room = width - width_of(label[0])
    if fate := view.staff.fates.get(id):
        said = _DOWN if fate == "killed" and posting.role == "figure" else FATES[fate]
        room -= width_of(said(name=""))
        return [label, (said(name=_shortened(name, kind, room, look)), "faint")]
    rest = [*_condition(view, look, unit), _sign(view, unit, drafted, width >= _ROOMY)]
    room -= sum(width_of(text) for text, _ in rest)
    if len(posting.label) > 1 and width_of(f"{name} {kind}") > room:
        # Its label tells whose it is, so it can do without his name before its own.
        name = name.removeprefix(tr_name(army.get(posting.superior, posting).name) + " ")
    ink = unit.side if unit.round == view.round else "faint"
    return [label, (pad(_shortened(name, kind, room, look), room), ink), *rest]


def _condition(view: View, look: Look, unit: Sighting) -> Line:
    if sheet := unit.sheet:
        life, breath = tr("life {n}", n=sheet.life), tr("breath {n}", n=sheet.breath)
        return [(f" {life}", "good"), (f" {breath} ", "")]
    if unit.role == "commander" and (roster := view.staff.statuses[unit.id].roster):
        life, breath = tr("life {n}", n=roster[0].life), tr("breath {n}", n=roster[0].breath)
        return [(f" {life}", "good" if roster[0].life > 1 else "bad"), (f" {breath} ", "")]
    if view.briefing.army[unit.id].role != "squad":
        return []
    routed = unit.role == "stragglers"
    word, ink = MORALE["routed" if routed else morale_band(view.rules, unit.morale)]
    widest = max(width_of(each()) for each, _ in MORALE.values())
    nerve = 0 if routed else 100 * unit.morale // max(1, view.rules.morale.start)
    return [
        # A routed squad is scattered, and the band round its leader is no count of it.
        ("  - " if routed else f"{unit.men:3} ", ""),
        (" ", ""),
        *look.bar(nerve, 5, ink),
        (" " + pad(word(), widest), ink),
    ]


def _shortened(name: str, kind: str, room: int, look: Look) -> str:
    """The kind is left out whole, since the line under the map has it."""
    if width_of(whole := f"{name} {kind}".rstrip()) <= room:
        return whole
    return name if width_of(name) <= room else fit(name, room - 1).rstrip() + look.glyph["cut"]


def _sign(view: View, unit: Sighting, drafted: Drafted, in_words: bool) -> tuple[str, str]:
    """What matters most about it: in a word, or in one character that the legend explains."""
    status, fighting = view.staff.statuses[unit.id], unit.role == "squad" and unit.foes
    states = {
        "+": unit.id in drafted,
        "=": fighting and unit.lull,
        "x": fighting,
        "r": in_the_post(view, unit.id),
        "?": unit.round < view.round,
        ">": unit.moving,
        "!": status.pause and not status.done,
    }
    sign = next((each for each, holds in states.items() if holds), " ")
    word, ink = _SIGNS.get(sign, (None, ""))
    widest = max(width_of(each()) for each, _ in _SIGNS.values())
    return " " + (pad(word() if word else "", widest) if in_words else sign), ink


def unit_details(view: View, id: UnitId, drafted: Drafted) -> list[Line]:
    """What it will do next: drafts, then orders in the post, then what it is believed to do."""
    if id in view.staff.fates:
        return []
    lines: list[Line] = [
        [(tr("draft: {order}", order=order_words(view, order)), "draft")]
        for order in drafted.get(id, ())
    ]
    for entry in in_the_post(view, id)[-1:]:
        task, due = task_words(view, entry.order.task), due_words(view, entry)
        lines.append([(tr("{order}: {progress}", order=task, progress=due), "riding")])
    unit = view.unit(id)
    old = unit.round != view.round
    seen = "; " + tr("last known {age}", age=age(view, unit.round)) if old else ""
    return [*lines, [(doing(view, unit), ""), (seen, "faint")]]


def _fighting(view: View, unit: Sighting) -> list[str]:
    parts = [tr("in a lull") if unit.lull else tr("in melee")]
    if not unit.lull and unit.until > view.round:
        parts.append(tr("lull on T{n}", n=view.briefing.turn_of(unit.until)))
    if choice := view.staff.standing_order(unit.id).on_lull:
        parts.append(tr("in every lull {card}", card=card_title(view, choice)))
    return parts


def doing(view: View, unit: Sighting) -> str:
    rules, status = view.rules, view.staff.statuses[unit.id]
    if unit.role == "stragglers":
        beaten = view.staff.knows.broken == view.side
        return tr("in flight") if beaten else tr("in flight; a rally may stop them")
    parts = [tr_data(rules.formations[unit.formation].title)] if unit.formation else []
    parts += [tr_data(rules.stances[unit.stance].title)] if unit.stance else []
    parts += [tr("disordered")] if unit.disordered else []
    parts += [tr("winded")] if unit.role == "squad" and unit.breath < rules.breath.winded else []
    parts += [tr("desperate")] if unit.desperate else []
    parts += [tr("no ammunition")] if missile_of(rules, unit) and not unit.ammunition else []
    if unit.role == "squad" and unit.foes:
        return join_list([*parts, *_fighting(view, unit)])
    order = view.staff.standing_order(unit.id)
    current = order == status.order
    goal, wait = goal_of(order), order.wait
    # He knows what he has drummed and what turn it is, even without word from the squad.
    if freed := wait and (
        wait.number in view.staff.drums if wait.until == "signal" else 0 < wait.number < view.turn
    ):
        order = replace(order, wait=None)
    there = goal == unit.cell and not unit.moving and not order.wait
    if isinstance(order.task, Hold) or (current and status.done) or there:
        parts.append(tr("holds {cell}", cell=cell_name(unit.cell)))
        if order.on_charge:
            parts.append(tr("if charged {card}", card=card_title(view, order.on_charge)))
    else:
        parts.append(order_words(view, order))
    if current and status.pause and not (status.pause in ("melee", "routed") or there or freed):
        why = PAUSES[status.pause]()
        if status.round != view.round:
            why = tr("{why} ({age})", why=why, age=age(view, status.round))
        parts.append(why)
    if status.follows:
        parts.append(tr("follows {leader}", leader=view.briefing.army[status.follows].name))
    return join_list(parts)
