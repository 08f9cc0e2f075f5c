"""Laying out the campaign screen: the side panel, the status lines, and what lies on the map."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import NamedTuple

from tigertally.core.base.grid import Cell
from tigertally.core.campaign.formulas.forces import ArmyId
from tigertally.core.campaign.protocol.dispatches import ArmyStatus
from tigertally.core.campaign.protocol.orders import Command
from tigertally.core.campaign.view.view import CampaignView

from ...maps.ground import Window
from ...toolkit.look import Look
from ...toolkit.sheet import Box, Line, Sheet, width_of, wrap
from ...toolkit.text import tr
from . import panel, standings
from .events import news_line
from .words import age, staleness

_DETAIL_ROWS = 9  # that the list of armies leaves to the selected one
_ROOMY, _MOST_SIDES = 30, 8  # rows
_LEAST_LOG = 6
_SQUAD_WIDTH = 32


class Card(NamedTuple):
    """Lies on the map until the next key."""

    title: str
    text: Sequence[Line]
    ending: Sequence[Line]  # has the first claim on the room


def _marked(lines: list[Line], width: int, mark: str) -> list[Line]:
    """Shows that there was more, if the last line has room for that."""
    if not (lines and mark):
        return lines
    text = "".join(text for text, _ in lines[-1])
    if text.endswith("."):  # the mark would double the stop
        mark = f" {mark}"
    if width_of(text + mark) <= width:
        return [*lines[:-1], [*lines[-1], (mark, "faint")]]
    return lines


def whole_spans(line: Line, width: int, rows: int, mark: str) -> list[Line]:
    """As many spans as fit in the rows. The first is kept, with its key, whatever it takes."""
    if not line:
        return []
    least = min(len(line), 2 if line[0][1] == "key" and width_of(line[0][0]) < width // 4 else 1)
    for kept in range(len(line), least - 1, -1):
        if len(lines := wrap(line[:kept], width, 2 if rows > 1 else 0)) <= rows:
            break
    return lines if kept == len(line) else _marked(lines, width, mark)


def whole_entries(
    entries: Iterable[Line], width: int, rows: int, mark: str, indent: int = 0
) -> list[Line]:
    """As many as fit in the rows, each wrapped."""
    lines: list[Line] = []
    for entry in entries:
        wrapped = wrap(entry, width, indent)
        if len(lines) + len(wrapped) > rows:
            return _marked(lines, width, mark)
        lines += wrapped
    return lines


def status_lines(
    top: Sequence[Line],
    news: Sequence[Line],
    urgent: int,
    bottom: Sequence[Line],
    width: int,
    rows: int,
    mark: str,
) -> list[Line]:
    """`top` comes laid out. Each of `bottom` has a row if it can, and more once `urgent` rows
    have been set aside for the news, which then takes whatever is left."""
    room = rows - len(top)
    shown: list[tuple[Line, list[Line]]] = []
    for line in filter(None, bottom):
        if len(least := whole_spans(line, width, 1, mark)) <= max(1, room - urgent) and room > 0:
            shown.append((line, least))
            room -= len(least)
    last: list[Line] = []
    for line, least in shown:
        more = whole_spans(line, width, len(least) + max(0, room - urgent), mark)
        room -= len(more) - len(least)
        last += more
    middle = whole_entries(news, width, room, mark, 2)
    return [*top, *middle, *[()] * (room - len(middle)), *last]


def _rule(view: CampaignView, army: ArmyStatus, place: str, across: str, width: int) -> Line:
    """Between the list and the selected army. `place` is where that stands in the list."""
    day = army.force.day
    old = f" {tr('report {age}', age=age(view, day))} " if staleness(view, day) else ""
    place = place if width_of(old + place) < width else ""
    rest = across * (width - 1 - width_of(old + place))
    return [(across, "frame"), (old, "riding"), (place, "faint"), (rest, "frame")]


def _standings(view: CampaignView, look: Look, box: Box) -> list[Line]:
    """With the nearest threats, if there is room."""
    width, roomy = box.width - 1, box.height >= _ROOMY
    lines = standings.standing_lines(view, look, width, _MOST_SIDES if roomy else 2)
    lines = whole_entries(lines, width, _MOST_SIDES if roomy else 3, "", 1)
    if roomy:
        near = (standings.threat_line(view, *pair) for pair in standings.threats(view))
        lines = [[(tr("To win"), "title")], *lines] * bool(lines) + whole_entries(
            near, width, 3, "", 3
        )
    return [*lines, [(look.glyph["across"] * width, "frame")]] if lines else []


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
    above = _standings(view, look, box)
    sheet.lines(Box(x, box.y, width, len(above)), above)
    box = box._replace(y=box.y + len(above), height=box.height - len(above))
    count = min(len(armies), max(2, (box.height - _DETAIL_ROWS) // 2))
    nth = next((n for n, each in enumerate(armies) if each is army), 0)
    top = max(0, min(nth - count // 2, len(armies) - count))
    listed = list(enumerate(armies, 1))[top : top + count]
    for n, line in enumerate(panel.army_lines(view, look, listed, drafts, width)):
        sheet.line(x, box.y + n, line, width, "chosen" if top + n == nth else "")
        sheet.spot(x, box.y + n, width, partial(select, armies[top + n].force.id))
    lines: list[Line] = []
    rows, mark = box.height - count, look.glyph["cut"]
    if army:
        place = f" {nth + 1}/{len(armies)} " if count < len(armies) else ""
        told = [_rule(view, army, place, look.glyph["across"], width)]
        told += panel.condition(view, look, army.force) + panel.orders_lines(view, army, drafts)
        lines = whole_entries(told, width, rows, mark, 1)
        fits = len(army.force.squads) <= rows - len(lines) - 2 - _LEAST_LOG
        if (
            fits
            and width >= _SQUAD_WIDTH
            and (squads := panel.squad_lines(view, look, army.force, width))
        ):
            lines += [[], [(tr("Squads"), "title")], *squads]
    if rows - len(lines) >= _LEAST_LOG and view.staff.log:
        more = "  " + tr("{log} for all of it", log=log_key) if log_key else ""
        lines += [[], *whole_spans([(tr("Log"), "title"), (more, "faint")], width, 1, "")]
        news = (news_line(view, note) for note in reversed(view.staff.log))
        lines += whole_entries(news, width, rows - len(lines), "", 1)
    sheet.lines(Box(x, box.y + count, width, rows), lines)


def paint_camps(sheet: Sheet, window: Window, camps: Sequence[Cell]) -> None:
    """Only over the route's own dots, so that no sign or mark is hidden."""
    for night, cell in enumerate(camps[:99], 1):
        spot = window.spot(cell)
        if spot and sheet.chars[spot[1]][spot[0]] == sheet.look.glyph["route"]:
            sheet.put(*spot, str(night), "war-camp")


def paint_card(sheet: Sheet, box: Box, card: Card) -> None:
    """At the foot of the map."""
    width = min(96, box.width) if box.width >= 70 else sheet.width
    rows, mark = box.height - 2, sheet.look.glyph["cut"]
    ending = whole_entries(card.ending, width - 4, rows, mark)
    lines = [*whole_entries(card.text, width - 4, rows - len(ending), mark), *ending]
    spots, height = sheet.spots, len(lines) + 2
    place = Box(max(0, (box.width - width) // 2), box.y + box.height - height, width, height)
    sheet.lines(sheet.frame(place, card.title), lines)
    sheet.spots = spots
