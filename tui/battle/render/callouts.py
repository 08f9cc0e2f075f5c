"""What has just happened, written on the map beside whom it befell."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from tigertally.core.base.grid import Cell, Facing
from tigertally.core.base.ids import UnitId
from tigertally.core.battle.formulas.units import morale_band
from tigertally.core.battle.protocol import events as ev
from tigertally.core.battle.protocol.sightings import Sighting
from tigertally.core.battle.view.view import View

from ...toolkit.look import Look
from ...toolkit.sheet import Sheet, width_of
from ...toolkit.text import tr, trc
from ...toolkit.viewport import NEAR, MapFrame
from .counters import is_seen, on_the_map, unit_glyph
from .field_map import write
from .words import brief_name

MINOR, PLAIN, GRAVE = 0, 1, 2  # a small map has no room for the minor ones


class Callout(NamedTuple):
    cell: Cell
    text: str
    ink: str
    weight: int
    facing: Facing = "west"  # of the unit, behind which it is written if it can be


def fresh_events(view: View) -> list[ev.AnyEvent]:
    """Of the turn that has just been played, or as much of it as this view has reached."""
    briefing, staff = view.briefing, view.staff
    began = (briefing.turn_of(view.round - 1) - 1) * briefing.turn_rounds
    notes = [*staff.ladder, *(note for note in staff.log[-200:] if note.heard >= began)]
    return [note.event for note in notes if began <= note.event.round < view.round]


def _befell(event: ev.AnyEvent) -> tuple[ev.Who, str, int, bool] | None:
    """Whom, in what words, of what weight, and whether it was bad for him."""
    match event:
        case ev.Broke() if "army_collapsed" not in dict(event.losses):
            return event.who, trc("on the map", "BREAKS"), GRAVE + 1, True
        case ev.Surrendered():
            return event.who, trc("on the map", "YIELDS"), GRAVE + 1, True
        case ev.Gone() if event.who.role in ("commander", "figure") and event.fate != "left":
            return event.who, trc("on the map", "FALLS"), GRAVE + 1, True
        case ev.Ambushed():
            return event.who, trc("on the map", "ambushed"), GRAVE, True
        case ev.Rallied():
            return event.who, trc("on the map", "rallies"), GRAVE, False
        case ev.Engaged() if event.aspect:
            return event.who, trc("on the map", "flanked"), GRAVE, True
        case ev.Clash(charge="landed"):
            return event.foe, trc("on the map", "charged"), PLAIN, True
        case ev.Disordered():
            return event.who, trc("on the map", "disorder"), PLAIN, True
        case ev.Wounded() if event.who.role == "commander":
            return event.who, trc("on the map", "wounded"), GRAVE, True
        case ev.Pushed():
            return event.who, trc("on the map", "pushed"), MINOR, True
        case ev.Drummed():
            return event.who, tr("drum {n}", n=event.signal), PLAIN, False
        case _:
            return None


def _losses(events: list[ev.AnyEvent]) -> Counter[UnitId]:
    """Men, or a single figure's life."""
    lost: Counter[UnitId] = Counter()
    for event in events:
        if isinstance(event, ev.Clash | ev.UnderShot | ev.CutDown):
            lost[(event.foe if isinstance(event, ev.Clash) else event.who).id] += event.dead
        elif isinstance(event, ev.Wounded) and event.who.role != "commander":
            lost[event.who.id] += event.life
    return lost


def _state(view: View, look: Look, unit: Sighting) -> tuple[str, int, bool] | None:
    """What is worth saying for as long as it is so."""
    if unit.role != "squad" or not is_seen(view, unit):
        return None
    if morale_band(view.rules, unit.morale) == "wavering":
        return trc("on the map", "wavers"), GRAVE, True
    if unit.id not in view.briefing.army:
        return None
    if unit.lull:
        return f"{look.glyph['card-back']} {trc('on the map', 'lull')}", MINOR, False
    status = view.staff.statuses.get(unit.id)  # a hosted game's frames have none
    wait = status and status.pause == "waiting" and view.staff.standing_order(unit.id).wait
    if wait and wait.until == "signal":
        return tr("on drum {n}", n=wait.number), MINOR, False
    return None


def callouts(view: View, look: Look) -> list[Callout]:
    """One for a unit: its losses, and the weightiest thing that can be said of it."""
    events, units = fresh_events(view), {unit.id: unit for unit in on_the_map(view)}
    lost, said = _losses(events), dict[UnitId, tuple[str, int, bool]]()
    where: dict[UnitId, ev.Who | Sighting] = {id: units[id] for id in +lost if id in units}
    for who, text, weight, bad in filter(None, map(_befell, events)):
        if weight >= said.get(who.id, ("", MINOR))[1]:
            # Men who break have run some way by the end of the turn.
            said[who.id] = text, weight, bad
            where[who.id] = who if weight > GRAVE else units.get(who.id, who)
    for unit in units.values():
        if (state := _state(view, look, unit)) and state[1] >= said.get(unit.id, ("", MINOR))[1]:
            said[unit.id], where[unit.id] = state, unit
    found = []
    for id, whom in where.items():
        text, weight, bad = said.get(id, ("", PLAIN, True))
        text, bad = ("", True) if lost[id] and not bad else (text, bad)
        ink = ("callout-bad" if whom.side == view.side else "callout-good") if bad else "callout"
        text = f"-{lost[id]} {text}".rstrip() if lost[id] else text
        facing = whom.facing if isinstance(whom, Sighting) else view.briefing.homes[whom.side]
        found.append(Callout(whom.cell, text, ink, max(weight, PLAIN * bool(lost[id])), facing))
    return sorted(found, key=lambda each: -each.weight)


def _places(frame: MapFrame, callout: Callout) -> Iterator[tuple[int, int]]:
    (x, y), (columns, rows) = frame.place(callout.cell), frame.zoom
    width = width_of(callout.text)
    sides = [x - width - 1, x + columns + 1][:: 1 if callout.facing == "east" else -1]
    yield from ((sides[0], y + row) for row in range(rows))
    yield from ((sides[1], y + row) for row in range(rows))
    for row in (y + rows, y - 1):
        yield from ((left, row) for left in (x + (columns - width) // 2, *sides))


def draw_callouts(
    sheet: Sheet, frame: MapFrame, found: list[Callout], covered: set[tuple[int, int]]
) -> None:
    """Each where it hides no unit and no other, or not at all."""
    area = frame.area
    for callout in found:
        if not frame.shows(callout.cell) or (callout.weight == MINOR and frame.zoom == NEAR):
            continue
        for x, y in _places(frame, callout):
            room = {(column, y) for column in range(x, x + width_of(callout.text))}
            if covered.isdisjoint(room) and all(area.holds(*each) for each in room):
                write(sheet, frame, x, y, callout.text, callout.ink)
                covered |= room | {(x - 1, y), (x + len(room), y)}
                break


def draw_pointers(
    sheet: Sheet, frame: MapFrame, view: View, found: list[Callout], covered: set[tuple[int, int]]
) -> None:
    """At the map's edge: towards grave news, squads and fights that are beyond it."""
    area, look = frame.area, sheet.look
    beyond = [(each.cell, each.text, each.ink) for each in found if each.weight >= GRAVE]
    for unit in on_the_map(view):
        if unit.role == "squad" and (unit.side != view.side or unit.foes) and is_seen(view, unit):
            letter = unit_glyph(view, look, unit)[0][unit.facing == "west"]
            name = letter if frame.zoom == NEAR else brief_name(view, unit)
            beyond.append((unit.cell, name, f"{unit.side}-mark"))
    for cell, text, ink in beyond:
        if frame.shows(cell):
            continue
        x, y = frame.place(cell)
        if x < area.x:
            text = look.glyph["less"] + text
        elif x >= area.x + area.width:
            text += look.glyph["more"]
        else:
            text += look.glyph["more-up" if y < area.y else "more-down"]
        x = max(area.x, min(x, area.x + area.width - width_of(text)))
        y = max(area.y, min(y, area.y + area.height - 1))
        room = {(column, y) for column in range(x, x + width_of(text))}
        if covered.isdisjoint(room):
            write(sheet, frame, x, y, text, ink)
            covered |= room
