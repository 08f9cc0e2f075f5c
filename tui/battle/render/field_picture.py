"""The whole picture of a field, layer on layer, from one commander's view."""

from collections.abc import Collection
from itertools import pairwise

from tigertally.core.base.grid import Cell, around, distance, straight_line
from tigertally.core.base.ids import UnitId
from tigertally.core.battle.protocol import events as ev
from tigertally.core.battle.view.fights import Fight
from tigertally.core.battle.view.view import View

from ...toolkit.look import Look
from ...toolkit.sheet import Sheet
from ...toolkit.viewport import NEAR, MapFrame
from . import field_map
from .callouts import PLAIN, Callout, callouts, draw_callouts, draw_pointers, fresh_events
from .counters import draw_units, on_the_map
from .field_map import Marks, Overlay, Route
from .ground import draw_ground


def draw_field(
    sheet: Sheet,
    frame: MapFrame,
    view: View,
    overlay: Overlay,
    fights: list[Fight],
    selected: Collection[UnitId] = (),
) -> None:
    look = sheet.look
    field_map.draw_rulers(sheet, frame)
    draw_ground(sheet, frame, view.rules, view.map, view.staff.distances)
    fixed = field_map.zone_marks(view, look) | field_map.objective_marks(view, look)
    field_map.draw_marks(sheet, frame, fixed)
    for route in (*_volleys(view), *overlay.routes):
        field_map.draw_route(sheet, frame, route)
    field_map.draw_marks(sheet, frame, overlay.marks)
    covered = draw_units(sheet, frame, view, selected)
    joins = _joins(view, look, fights)
    field_map.draw_marks(sheet, frame, joins)
    covered |= {field_map.middle_of(frame, cell) for cell in joins}
    found = callouts(view, look)
    times = [
        Callout(route.cells[-1], route.time, route.ink, PLAIN)
        for route in overlay.routes
        if route.cells and route.time and frame.zoom != NEAR
    ]
    draw_callouts(sheet, frame, found + times[::-1], covered)
    draw_pointers(sheet, frame, view, found, covered)


def _volleys(view: View) -> list[Route]:
    """The last of each shooter's. A volley's toll follows its card on the ladder."""
    last: dict[UnitId, Route] = {}
    for card, toll in pairwise(fresh_events(view)):
        if isinstance(card, ev.Played) and isinstance(toll, ev.UnderShot):
            if card.round == toll.round and card.who.side != toll.who.side:
                flight = straight_line(card.who.cell, toll.who.cell)[:-1]
                last[card.who.id] = Route(flight, f"{card.who.side}-volley", None, None, "arrow")
    return list(last.values())


def _joins(view: View, look: Look, fights: list[Fight]) -> Marks:
    """A mark between each pair in a melee who do not stand side by side."""
    taken, marks = {unit.cell for unit in on_the_map(view) if unit.role == "squad"}, Marks()
    for one, other in ((f.unit.cell, foe.cell) for f in fights for foe in f.foes):
        if abs(one[0] - other[0]) + abs(one[1] - other[1]) > 1:
            between: list[Cell] = [c for c in around(one) if distance(c, other) == 1]
            if cell := next((cell for cell in between if cell not in taken), None):
                marks[cell] = look.glyph["blows"], "blows"
    return marks
