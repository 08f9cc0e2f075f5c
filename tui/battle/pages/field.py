"""A map with its panels, for looking: what every screen of a battle has in common."""

from functools import partial

from tigertally.core.base.grid import OPPOSITE, Cell, distance, offset
from tigertally.core.base.ids import UnitId
from tigertally.core.battle.protocol.orders import Order, goal_of, lasts
from tigertally.core.battle.protocol.sightings import Sighting
from tigertally.core.battle.view import forecast
from tigertally.core.battle.view.view import View

from ...toolkit.dialogues import Reader
from ...toolkit.keys import key_name
from ...toolkit.map_page import MapPage
from ...toolkit.sheet import Box, Line, Sheet, leading_spans, width_of, wrap
from ...toolkit.text import tr, tr_data
from ...toolkit.viewport import RULER, Viewport
from ...toolkit.words import flowing
from ..render import briefing, field_map, inspection, panel
from ..render.events import latest_news
from ..render.field_map import Marks
from ..render.ladder import ladder_lines
from ..render.unit_sheet import LABELS, unit_sheet
from .logs import BattleLog, CardLog, OrderLedger
from .overview import Overview

_AHEAD = 7
_PROSE = 90  # columns; a longer line is hard to read
_PANEL, _WIDE_PANEL = 33, 46


class FieldPage(MapPage):
    def __init__(self, view: View) -> None:
        self.view = view
        army, staff = view.briefing.army, view.staff
        me, fighters = staff.knows.me, ("squad", "figure")
        own = [id for id, each in army.items() if each.superior == me and each.role in fighters]
        commands = me in army and army[me].role == "commander"
        self.selected: UnitId = next(iter(own or [me] * commands or army))
        self.viewport = Viewport(view.unit(self.selected).cell)
        # The first sight of the map looks from the army towards the enemy.
        home = view.briefing.homes[view.side]
        self.viewport.focus = offset(self.cursor, OPPOSITE[home], _AHEAD)
        self.marked: list[UnitId] = []
        self.message: Line = ()
        self._list_top = 0

    def show(self, view: View) -> None:
        """It may be another side's."""
        self.view = view
        if self.selected not in view.briefing.army:
            self.selected = next(iter(view.briefing.army))

    # What a subclass adds.

    def shown(self) -> View:
        """The view that the map is drawn from."""
        return self.view

    def drafted(self) -> panel.Drafted:
        return {}

    def header(self) -> Line:
        return panel.header(self.view, self.stage.look)

    def overlay(self) -> tuple[Marks, Line]:
        """Marks under the units, and the line beneath the look line."""
        return {}, ()

    def lesson(self) -> Line:
        return ()

    def news(self) -> list[Line]:
        return latest_news(self.view, 60)

    # Painting.

    def clamp(self, cell: Cell) -> Cell:
        return self.view.map.clamp(cell)

    def paint(self, sheet: Sheet) -> None:
        (across, down), (width, height) = self.view.size, (sheet.width, sheet.height)
        side = _PANEL if width < 110 else _WIDE_PANEL
        map_width = min(width - side - 1, RULER + 2 * max(across, 22))
        # The log gives way to a lesson, and then the map does.
        taught = len(
            wrap(self.lesson(), min(_PROSE, (width if map_width < 76 else map_width - 1) - 3))
        )
        map_height = min(height - 4 - max(2, height // 8, taught), max(down + 1, 15))
        spare = height - map_height - 4
        # On a tall screen the panel runs on down beside the log.
        tall = spare > 5 and map_width >= 76
        self.paint_header(sheet)
        marks, said = self.overlay()
        self._paint_map(sheet, Box(0, 1, map_width, map_height), marks)
        self._paint_panel(
            sheet, Box(map_width + 1, 1, width - map_width - 1, height - 2 if tall else map_height)
        )
        below = Box(1, map_height + 1, (map_width - 1 if tall else width) - 1, spare + 2)
        talk = [
            leading_spans(inspection.look_line(self.view, self.cursor), below.width),
            *wrap(self.message or said, below.width),
        ]
        if lesson := self.lesson():
            bar = (sheet.look.glyph["wing-upright"] + " ", "key")
            lines = wrap(lesson, min(below.width - 2, _PROSE))
            talk[below.height - len(lines) :] = []
            talk += [[bar, *line] for line in lines]
        room, news = below.height - len(talk), list[Line]()
        for entry in reversed(self.news()[-below.height :]):
            # The oldest that shows is cut at its end, not at its beginning.
            if len(news) < room:
                lines = wrap(entry, below.width, 3)
                news[:0] = lines if len(lines) <= room - len(news) else [entry]
        sheet.lines(below, [*talk, *news])
        self.paint_footer(sheet)

    def paint_header(self, sheet: Sheet) -> None:
        sheet.line(0, 0, leading_spans(self.header(), sheet.width), sheet.width, "bar")

    def _paint_map(self, sheet: Sheet, box: Box, marks: Marks) -> None:
        view, look = self.shown(), sheet.look
        corner = self.viewport.frame(box, view.size)
        fixed = field_map.zone_marks(view, look) | field_map.objective_marks(view, look)
        marks = fixed | self._order_marks() | marks
        marks |= field_map.unit_marks(view, look, [self.selected, *self.marked])
        rows = field_map.ground_rows(look, view.rules, view.map, view.staff.distances)
        field_map.draw_map(sheet, box, corner, rows, marks, self.cursor)

    def _order_marks(self) -> Marks:
        """Where every unit is bound, and the whole way of the selected one and of its rider."""
        view, look, drafted = self.view, self.stage.look, self.drafted()
        marks: Marks = {}
        for unit in view.army():
            order, ink, passed = self.next_order(unit, drafted)
            label, goal = view.briefing.army[unit.id].label, goal_of(order)
            if unit.id == self.selected and unit.role != "stragglers":
                for entry in panel.in_the_post(view, unit.id):
                    hoofprints = forecast.journey_of(view, entry).route
                    marks = (
                        dict.fromkeys(hoofprints, (look.glyph["hoofprint"] + " ", "riding")) | marks
                    )
                route = forecast.way(view, unit, order, passed).route
                marks |= field_map.route_marks(look, route, ink, label)
            free = unit.role != "stragglers" and not unit.foes
            if goal and free and not getattr(order.task, "enemy", None):
                marks |= field_map.route_marks(look, [goal], ink, label)
        return marks

    def next_order(self, unit: Sighting, drafted: panel.Drafted) -> tuple[Order, str, int]:
        """With its ink, and how many of its waypoints have been passed."""
        posted = [entry.order for entry in panel.in_the_post(self.view, unit.id)]
        for orders, ink in ((drafted.get(unit.id, []), "draft"), (posted, "riding")):
            if long := [order for order in orders if lasts(order)]:
                return long[-1], ink, 0
        status, order = self.view.staff.statuses[unit.id], self.view.staff.standing_order(unit.id)
        if order != status.order:
            return order, "standing", 0
        return Order() if status.done else order, "standing", status.passed

    def _paint_panel(self, sheet: Sheet, box: Box) -> None:
        for y in range(box.y, box.y + box.height):
            sheet.put(box.x - 1, y, sheet.look.glyph["upright"], "frame")
        if box.width >= 2 * _WIDE_PANEL - 10:
            half = min(box.width // 2, _WIDE_PANEL)
            self._paint_units(sheet, box._replace(width=half - 1), box.height)
            self._paint_ladder(
                sheet, Box(box.x + half + 1, box.y, min(box.width - half - 1, 60), box.height)
            )
            return
        box = box._replace(width=min(box.width, 66))
        cards = max(4, box.height // 3) if self.view.staff.ladder else 0
        used = self._paint_units(sheet, box, box.height - cards)
        self._paint_ladder(sheet, box._replace(y=box.y + used, height=box.height - used))

    def _paint_units(self, sheet: Sheet, box: Box, room: int) -> int:
        """Everyone's details if there is room, else the selected one's. Returns the rows used."""
        view, drafted, width = self.view, self.drafted(), box.width
        army = self.unit_list(everyone=True)
        each = (room - 3) // len(army) - 1  # lines of detail that every unit can have
        rows: list[tuple[UnitId, Line, bool]] = []
        for id in army:
            rows.append(
                (id, panel.unit_line(view, sheet.look, id, width, drafted, self.marked), True)
            )
            details = (
                panel.unit_details(view, id, drafted) if each > 0 or id == self.selected else []
            )
            lines = [part for line in details for part in wrap(line, width - 3)]
            if id != self.selected and len(lines) > each:
                lines = details[:each]
            rows += [(id, [("   ", ""), *line], False) for line in lines[: max(2, room // 3)]]
        own = [number for number, row in enumerate(rows) if row[0] == self.selected]
        room = min(room - 1, len(rows))
        top = self._list_top = max(
            0, min(max(self._list_top, own[-1] - room + 1), own[0], len(rows) - room)
        )
        more = sheet.look.glyph["more-up"] * (top > 0) + sheet.look.glyph["more-down"] * (
            top + room < len(rows)
        )
        squads = view.briefing.turn_rounds > 1
        name = tr("SQUADS") if squads else tr("FIGURES")
        title = [(f" {name} {more}", "title")]
        heading = _with_columns(title, tr("men breath morale") if squads else "", width - 2)
        sheet.line(box.x, box.y, heading, width)
        for y, (id, line, first) in enumerate(rows[top : top + room], box.y + 1):
            sheet.line(box.x, y, line, width, "chosen" * (first and id == self.selected))
            sheet.spot(box.x, y, width, partial(self.select, id))
        return room + 1

    def _paint_ladder(self, sheet: Sheet, box: Box) -> None:
        view = self.shown()
        if box.height < 2 or not self.view.staff.ladder:
            return
        title = [(" " + tr("CARDS"), "title"), (" " + tr("need +1"), "faint")]
        heading = _with_columns(title, tr("dice margin"), box.width)
        lines = ladder_lines(view, box.width - 1, box.height - 1)
        if not lines and view is self.view:
            return
        sheet.lines(box, [heading, *([(" ", ""), *line] for line in lines)])
        for y in range(box.y, box.y + len(lines) + 1):
            sheet.spot(box.x, y, box.width, self.do_why)

    # Looking about.

    def unit_list(self, everyone: bool = False) -> list[UnitId]:
        """Those that he commands himself come first."""
        view = self.view
        me, army = view.staff.knows.me, view.briefing.army
        present = [id for id in army if everyone or id not in view.staff.fates]
        return sorted(present, key=lambda id: me not in (army[id].superior, id))

    def select(self, id: UnitId) -> None:
        self.selected, self.viewport.cursor = id, self.view.unit(id).cell

    def point_at(self, cell: Cell) -> None:
        self.viewport.cursor = self.clamp(cell)

    def say(self, text: str, ink: str = "warn") -> None:
        self.message = [(text, ink)]

    def press(self, key: str) -> None:
        self.message = ()
        labelled = [p.id for p in self.view.briefing.army.values() if p.label == key]
        if key.isdigit() and labelled:
            self.select(labelled[0])
        else:
            super().press(key)

    def unbound(self, key: str) -> None:
        if len(key) == 1 or key in ("space", "enter"):
            said = tr(
                "The key {pressed} does nothing here. {key[watching.next]} selects a unit; "
                "{key[everywhere.help]} lists the keys.",
                pressed=key_name(key),
            )
            self.say(said, "faint")

    def click(self, x: int, y: int, button: int) -> None:
        cell, self.message = self.viewport.cell_at(x, y), ()
        if cell and self.view.map.holds(cell):
            self.viewport.cursor = cell
            if button == 1 and (own := self.own_unit_at(cell)):
                self.selected = own.id

    def own_unit_at(self, cell: Cell) -> Sighting | None:
        army = self.view.briefing.army
        return next((unit for unit in field_map.units_at(self.view, cell) if unit.id in army), None)

    def enemy_at(self, cell: Cell) -> Sighting | None:
        units = field_map.units_at(self.view, cell)
        return next((u for u in units if u.side != self.view.side and u.role != "courier"), None)

    def _step_selection(self, steps: int) -> None:
        if ids := self.unit_list():
            at = ids.index(self.selected) if self.selected in ids else -max(0, steps)
            self.select(ids[(at + steps) % len(ids)])

    def do_next(self) -> None:
        self._step_selection(1)

    def do_previous(self) -> None:
        self._step_selection(-1)

    def do_chief(self) -> None:
        if self.view.staff.knows.me in self.view.briefing.army:
            self.select(self.view.staff.knows.me)

    def do_enemy(self) -> None:
        here = self.view.unit(self.selected).cell
        enemies = [each for each in self.view.enemies() if each.role in ("squad", "figure", "prop")]
        gone = self.view.staff.missing
        enemies.sort(key=lambda u: (u.role == "prop", u.id in gone, distance(here, u.cell), u.cell))
        cells = list(dict.fromkeys(each.cell for each in enemies))
        if not cells:
            self.say(tr("You know of no enemy yet. Send a scout, or ride to high ground."))
            return
        self.viewport.cursor = cells[
            (cells.index(self.cursor) + 1) % len(cells) if self.cursor in cells else 0
        ]

    def do_why(self) -> None:
        there = field_map.units_at(self.view, self.cursor)
        self.stage.open(CardLog(self.view, there[0].id if there else self.selected))

    def do_log(self) -> None:
        self.stage.open(BattleLog(self.view, self.point_at))

    def do_ledger(self) -> None:
        self.stage.open(OrderLedger(self.view, self.drafted()))

    def do_examine(self) -> None:
        view, mine = self.view, self.view.unit(self.selected)
        unit = next(iter(field_map.units_at(view, self.cursor)), mine)
        against = mine if unit.side != view.side else None
        self.stage.open(
            Reader(tr("Examine"), unit_sheet(view, self.stage.look, unit, against), LABELS)
        )

    def do_overview(self) -> None:
        self.stage.open(Overview(self.view, self.viewport))

    def do_legend(self) -> None:
        self.stage.open(Reader(tr("Legend"), briefing.legend_lines(self.view, self.stage.look), 4))

    def do_briefing(self) -> None:
        self.stage.open(
            Reader(tr_data(self.view.briefing.title), briefing.briefing_lines(self.view))
        )

    def do_hint(self) -> None:
        parts = flowing(tr_data(self.view.briefing.hint)) or [tr("This battle has no hint.")]
        self.stage.open(Reader(tr("A hint"), [[(part, "")] for part in parts]))


def _with_columns(title: Line, columns: str, width: int) -> Line:
    """The names of the columns go at the right, if there is room."""
    gap = width - width_of("".join(text for text, _ in title) + columns)
    return [*title, (" " * gap + columns, "faint")] if gap > 0 else title
