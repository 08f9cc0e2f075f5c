"""A map with its panels, for looking: what every screen of a battle has in common."""

from typing import NamedTuple

from tigertally.core.base.grid import OPPOSITE, Cell, centre, distance, offset
from tigertally.core.base.ids import UnitId
from tigertally.core.battle.mind.staff import LedgerEntry
from tigertally.core.battle.protocol.orders import Order, Play, goal_of, lasts
from tigertally.core.battle.protocol.sightings import Sighting
from tigertally.core.battle.view import forecast
from tigertally.core.battle.view.fights import Fight, fights
from tigertally.core.battle.view.view import View

from ...toolkit.dialogues import Chooser, Reader, Row
from ...toolkit.keys import key_name
from ...toolkit.map_page import MapPage
from ...toolkit.sheet import Box, Line, Sheet, leading_spans, wrap
from ...toolkit.text import tr, tr_data
from ...toolkit.viewport import CLOSE, NEAR, RULER, MapFrame, Viewport, Zoom, cells_in
from ...toolkit.words import flowing
from ..render import briefing, field_map, inspection, panel
from ..render.contests import Contest, contests, draw_contest, in_the_lull
from ..render.counters import units_at
from ..render.events import latest_news
from ..render.field_map import Overlay, Route
from ..render.field_picture import draw_field
from ..render.fortunes import fight_sentence
from ..render.unit_sheet import LABELS, unit_sheet
from ..render.words import duration
from .logs import BattleLog, CardLog, OrderLedger
from .overview import Overview
from .reveal import Frame
from .side_panel import TALL, WIDE, PanelFacts, SidePanel

_AHEAD = 7
_PROSE = 90  # columns; a longer line is hard to read
_PANEL = 33
_ENOUGH = 20, 14  # cells


class _Reckoning(NamedTuple):
    view: View
    fights: list[Fight]
    contests: list[Contest]
    rides: dict[int, forecast.CourierForecast]


class FieldPage(MapPage):
    def __init__(self, view: View) -> None:
        self.view = view
        army, staff = view.briefing.army, view.staff
        me, fighters = staff.knows.me, ("squad", "figure")
        own = [id for id, each in army.items() if each.superior == me and each.role in fighters]
        commands = me in army and army[me].role in ("commander", "squad")
        self.selected: UnitId = next(iter(own or [me] * commands or army))
        self.viewport = Viewport(view.unit(self.selected).cell)
        # The first sight of the map looks from the army towards the enemy.
        home = view.briefing.homes[view.side]
        self.viewport.focus = self._action() or offset(self.cursor, OPPOSITE[home], _AHEAD)
        self.marked: list[UnitId] = []
        self.message: Line = ()
        self.zoom: Zoom | None = None  # None suits it to the screen
        self._panel = SidePanel(self.select, self.do_why)
        self._reckonings: list[_Reckoning] = []

    def show(self, view: View) -> None:
        """It may be another side's."""
        self.view = view
        if self.selected not in view.briefing.army:
            self.selected = next(iter(view.briefing.army))

    def _action(self) -> Cell | None:
        """The middle of the fighting, if there is any."""
        fighting = [unit.cell for unit in self.view.army() if unit.foes]
        return centre(fighting) if fighting else None

    def follow_the_action(self) -> None:
        if (action := self._action()) and not self.viewport.shows(action):
            self.viewport.look_towards(action)

    # What a subclass adds.

    def frame(self) -> Frame | None:
        """Of a turn that is being shown."""
        return None

    def shown(self) -> View:
        """The view that the map is drawn from."""
        frame = self.frame()
        return frame.view if frame else self.view

    def drafted(self) -> panel.Drafted:
        return {}

    def header(self) -> Line:
        return panel.header(self.view, self.stage.look)

    def overlay(self) -> tuple[Overlay, Line]:
        """With the line beneath the look line."""
        return Overlay(), ()

    def lesson(self) -> Line:
        return ()

    def news(self) -> list[Line]:
        return latest_news(self.view, 60)

    def prompts(self) -> list[Line]:
        """What he should do now. These come after the news, and push it out."""
        return []

    # Painting.

    def clamp(self, cell: Cell) -> Cell:
        return self.view.map.clamp(cell)

    def _zoom_for(self, room: Box) -> Zoom:
        """Unless he has chosen: close, if that shows enough of the field."""
        across, down = cells_in(room, CLOSE)
        enough = across >= min(_ENOUGH[0], self.view.size[0]) and down >= _ENOUGH[1]
        return self.zoom or (CLOSE if enough else NEAR)

    def paint(self, sheet: Sheet) -> None:
        (across, down), (width, height) = self.view.size, (sheet.width, sheet.height)
        side = _PANEL if width < 110 else WIDE
        zoom = self._zoom_for(Box(0, 0, width - side - 1, height - 4 - height // 8))
        map_width = min(width - side - 1, RULER + max(zoom.columns * across, 44))
        # The log gives way to a lesson, and then the map does.
        taught = len(
            wrap(self.lesson(), min(_PROSE, (width if map_width < 76 else map_width - 1) - 3))
        )
        map_height = min(
            height - 4 - max(2 + (24 < height <= 30), taught), max(zoom.rows * down + 1, 15)
        )
        map_height -= (map_height - 1) % zoom.rows
        spare = height - map_height - 4
        # On a tall screen the panel runs on down, and has the news.
        tall = height >= TALL + 2 and map_width >= 76
        beside = Box(map_width + 1, 1, width - map_width - 1, height - 2 if tall else map_height)
        below = Box(1, map_height + 1, (map_width - 1 if tall else width) - 1, spare + 2)
        self.paint_header(sheet)
        overlay, said = self.overlay()
        self._paint_map(
            sheet,
            self.viewport.frame(Box(0, 1, map_width, map_height), self.view.size, zoom),
            overlay,
        )
        self._panel.paint(sheet, beside, self._panel_facts(tall))
        frame = self.frame()
        if frame and frame.contest and not self._panel.has_room_for_cards(beside):
            draw_contest(sheet, below, frame.contest)
        else:
            self._paint_talk(sheet, below, said, [] if tall else self.news())
        self.paint_footer(sheet)

    def _paint_talk(self, sheet: Sheet, below: Box, said: Line, told: list[Line]) -> None:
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
        for prompt in reversed(self.prompts()):
            if len(lines := wrap(prompt, below.width, 3)) <= room - len(news):
                news[:0] = lines
            elif not news and room > 0:
                news.append(prompt)
        for entry in reversed(told[-below.height :]):
            # The oldest that shows is cut at its end, not at its beginning.
            if (left := room - len(news)) > 0:
                lines = wrap(entry, below.width, 3)
                if len(lines) > left:
                    lines = wrap(entry, below.width - 3, 3)[:left]
                    lines[-1] = [*lines[-1], (" ..", "faint")]
                news[:0] = lines
        sheet.lines(below, [*talk, *news])

    def paint_header(self, sheet: Sheet) -> None:
        sheet.line(0, 0, leading_spans(self.header(), sheet.width), sheet.width, "bar")

    def _paint_map(self, sheet: Sheet, frame: MapFrame, overlay: Overlay) -> None:
        view, chosen = self.shown(), [self.selected, *self.marked]
        routes = [*self._order_routes(frame.zoom), *overlay.routes]
        draw_field(sheet, frame, view, overlay._replace(routes=routes), self.fights(), chosen)
        field_map.draw_cursor(sheet, frame, self.cursor, bool(units_at(view, self.cursor)))

    def _order_routes(self, zoom: Zoom) -> list[Route]:
        """Where every unit is bound, and the whole way of the selected one and of its rider.

        Zoomed in, the way of every rider is shown.
        """
        view, drafted = self.view, self.drafted()
        rides, marches = list[Route](), list[Route]()
        for unit in (each for each in view.army() if each.role != "stragglers"):
            order, ink, passed = self.next_order(unit, drafted)
            label, goal = view.briefing.army[unit.id].label, goal_of(order)
            shown = unit.id == self.selected or zoom != NEAR
            rides += map(self._ride, panel.in_the_post(view, unit.id)[-1:] * shown)
            if unit.id == self.selected:
                way = forecast.way(view, unit, order, passed).route
                marches.append(Route(way, ink, unit.cell, label))
            if goal and not unit.foes and not getattr(order.task, "enemy", None):
                marches.append(Route([goal], ink, None, label))
        return rides + marches

    def _ride(self, entry: LedgerEntry) -> Route:
        view = self.view
        if entry.serial not in (rides := self._known(view).rides):
            rides[entry.serial] = forecast.journey_of(view, entry)
        route, due, *_ = rides[entry.serial]
        time = duration(view, due - view.round) if due and due > view.round else ""
        return Route(
            route, "riding", None, None, "hoofprint", time and tr("rider {time}", time=time)
        )

    def _known(self, view: View) -> "_Reckoning":
        """Kept while the view is, since a cursor key must not work it all out again."""
        kept = next((each for each in self._reckonings if each.view is view), None)
        if kept is None:
            kept = _Reckoning(view, fights(view), contests(view), {})
            self._reckonings = [*self._reckonings[-1:], kept]
        return kept

    def fights(self) -> list[Fight]:
        return self._known(self.shown()).fights

    def _contest(self) -> Contest | None:
        """What is being turned over; or the selected squad's lull; or the last turn's chief one."""
        if frame := self.frame():
            return frame.contest
        view, id = self.view, self.selected
        for fight in self.fights():
            if fight.unit.id == id and fight.unit.lull and fight.foes:
                tasks = [order.task for order in self.drafted().get(id, ())]
                named = [task.card.name for task in tasks if isinstance(task, Play)]
                return in_the_lull(view, fight, named[-1] if named else None)
        return max(self._known(view).contests, key=lambda each: each.margin, default=None)

    def _panel_facts(self, with_news: bool) -> PanelFacts:
        frame, shown = self.frame(), self.shown()
        return PanelFacts(
            self.view, shown, self.unit_list(everyone=True), self.selected, self.marked,
            self.drafted(), self.fights(), self._contest(),
            shown.round - 1 if frame and frame.face_down else None,
            self.news() if with_news else [],
        )  # fmt: skip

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

    # Looking about.

    def unit_list(self, everyone: bool = False) -> list[UnitId]:
        """Those that he commands himself come first."""
        view = self.view
        me, army = view.staff.knows.me, view.briefing.army
        present = [id for id in army if everyone or id not in view.staff.fates]
        return sorted(present, key=lambda id: me not in (army[id].superior, id))

    def select(self, id: UnitId) -> None:
        self.selected, self.viewport.cursor = id, self.view.unit(id).cell
        if not self.viewport.shows(self.cursor) and (action := self._action()):
            self.viewport.look_towards(action)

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
        return next((unit for unit in units_at(self.view, cell) if unit.id in army), None)

    def enemy_at(self, cell: Cell) -> Sighting | None:
        units = units_at(self.view, cell)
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
        there = units_at(self.view, self.cursor)
        self.stage.open(CardLog(self.view, there[0].id if there else self.selected))

    def do_log(self) -> None:
        self.stage.open(BattleLog(self.view, self.point_at))

    def do_ledger(self) -> None:
        self.stage.open(OrderLedger(self.view, self.drafted()))

    def do_examine(self) -> None:
        view, mine = self.view, self.view.unit(self.selected)
        unit = next(iter(units_at(view, self.cursor)), mine)
        against = mine if unit.side != view.side else None
        self.stage.open(
            Reader(tr("Examine"), unit_sheet(view, self.stage.look, unit, against), LABELS)
        )

    def do_zoom_in(self) -> None:
        self.zoom = CLOSE

    def do_zoom_out(self) -> None:
        if self.viewport.zoom == NEAR:
            self.do_overview()
        self.zoom = NEAR

    def wheel(self, steps: int) -> None:
        self.zoom = NEAR if steps > 0 else CLOSE

    def do_fights(self) -> None:
        rows = [
            Row(
                [(f"{self.view.briefing.army[each.unit.id].label} ", "key"), (text, "")],
                each.unit.id,
            )
            for each in self.fights()
            for text in [fight_sentence(self.view, each)]
        ]
        page = Chooser(tr("Fights, if nothing changes"), rows, self.select)
        page.empty = tr("None of your squads is in a fight, as far as you know.")
        self.stage.open(page)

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
