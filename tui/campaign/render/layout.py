"""Laying out the campaign screen: where the map opens, the side panel, and what lies on the map."""

from collections.abc import Callable, Sequence
from functools import partial

from tigertally.core.base.grid import Cell, distance
from tigertally.core.campaign.formulas.forces import ArmyId
from tigertally.core.campaign.protocol.dispatches import ArmyStatus
from tigertally.core.campaign.protocol.orders import Command
from tigertally.core.campaign.view.view import CampaignView

from ...maps.ground import Window
from ...toolkit.sheet import Box, Line, Sheet, wrap
from . import panel as war_panel
from .events import news_line
from .words import age, staleness

_SCALES = (1, 2, 3, 5)  # that the map may open at
_MARGIN = 5  # squares
_DETAIL_ROWS = 9  # that the list of armies leaves to the selected one
_LEAST_LOG = 9
_SQUAD_WIDTH = 32


def opening_window(view: CampaignView, here: Cell, box: Box) -> Window:
    """As close as shows his nearer armies, the goals, and the nearest places that are not his."""
    across, down = box.width // 2, box.height
    others = [hold.cell for hold in view.holds() if hold.side != view.side]
    cells = [here, *sorted(others, key=partial(distance, here))[:2]]
    cells += [s.force.cell for s in view.armies() if distance(s.force.cell, here) <= across]
    cells += [h.cell for h in view.holds() for goal in view.briefing.goals if h.id in goal.holds]
    (west, east), (north, south) = ((min(axis), max(axis)) for axis in zip(*cells, strict=True))
    need = max((east - west) / max(1, across - _MARGIN), (south - north) / max(1, down - _MARGIN))
    scale = next((each for each in _SCALES if each >= need), _SCALES[-1])
    x, y = (west + east) // 2 // scale, (north + south) // 2 // scale
    return Window(box, (x - across // 2, y - down // 2), scale)


def paint_armies(
    sheet: Sheet,
    box: Box,
    view: CampaignView,
    army: ArmyStatus | None,
    drafts: Sequence[Command],
    select: Callable[[ArmyId], None],
    log_key: str,
) -> None:
    """The list, the selected army, and then its squads and the log if there is room."""
    look, armies, x, width = sheet.look, view.armies(), box.x + 1, box.width - 1
    for y in range(box.y, box.y + box.height):
        sheet.put(box.x, y, look.glyph["upright"], "frame")
    room = min(len(armies), max(2, (box.height - _DETAIL_ROWS) // 2))
    nth = next((n for n, each in enumerate(armies) if each is army), 0)
    top = max(0, min(nth - room // 2, len(armies) - room))
    for y, n in enumerate(range(top, top + room), box.y):
        line = war_panel.army_line(view, look, n + 1, armies[n], drafts, width)
        sheet.line(x, y, line, width, "chosen" * (n == nth))
        sheet.spot(x, y, width, partial(select, armies[n].force.id))
    lines: list[Line] = []
    if army:
        old = f" report {age(view, army.force.day)} " * bool(staleness(view, army.force.day))
        more = f" {nth + 1}/{len(armies)} " * (room < len(armies))
        rule = look.glyph["across"]
        rest = rule * (width - 1 - len(old + more))
        lines = [[(rule, "frame"), (old, "riding"), (more, "faint"), (rest, "frame")]]
        told = war_panel.condition(view, look, army.force)
        told += war_panel.orders_lines(view, army, drafts)
        lines += [part for line in told for part in wrap(line, width, 1)]
        spare = box.height - room - len(lines) - 2 - _LEAST_LOG
        if 0 < len(army.force.squads) <= spare and width >= _SQUAD_WIDTH:
            lines += [[], [("Squads", "title")], *war_panel.squad_lines(view, look, army.force)]
    if box.height - room - len(lines) >= _LEAST_LOG and view.staff.log:
        lines += [[], [("Log", "title"), (f"  {log_key} for all of it" * bool(log_key), "faint")]]
        for note in view.staff.log[: -box.height : -1]:
            lines += wrap(news_line(view, note), width, 1)
    sheet.lines(Box(x, box.y + room, width, box.height - room), lines)


def paint_camps(sheet: Sheet, window: Window, camps: Sequence[Cell]) -> None:
    """Only over the route's own dots, so that no sign or mark is hidden."""
    for night, cell in enumerate(camps[:99], 1):
        spot = window.spot(cell)
        if spot and sheet.chars[spot[1]][spot[0]] == sheet.look.glyph["route"]:
            sheet.put(*spot, str(night), "war-camp")


def paint_card(sheet: Sheet, box: Box, title: str, text: Sequence[Line]) -> None:
    """At the foot of the map. If it is too long, its last line is kept."""
    width = min(96, box.width) if box.width >= 70 else sheet.width
    lines = [part for line in text for part in wrap(line, width - 4)]
    if len(lines) > box.height - 2:
        lines[box.height - 3 : -1] = []
    spots, height = sheet.spots, len(lines) + 2
    place = Box(max(0, (box.width - width) // 2), box.y + box.height - height, width, height)
    sheet.lines(sheet.frame(place, title), lines)
    sheet.spots = spots
