"""A campaign's map, panel and status lines, from any view. Parts add whatever can be done there."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import Any, TypeVar

from tigertally.core.base.grid import Cell, distance, straight_line
from tigertally.core.campaign.formulas.forces import ArmyId
from tigertally.core.campaign.mind.staff import DayLogEntry
from tigertally.core.campaign.protocol.decrees import Decree
from tigertally.core.campaign.protocol.dispatches import ArmyStatus
from tigertally.core.campaign.protocol.orders import Command
from tigertally.core.campaign.view import forecast, provisions
from tigertally.core.campaign.view.agenda import AgendaItem
from tigertally.core.campaign.view.agenda import agenda as agenda_of
from tigertally.core.campaign.view.forecast import Forecast
from tigertally.core.campaign.view.known_land import is_charted, known_land
from tigertally.core.campaign.view.view import CampaignView

from ...maps import words
from ...maps.drawing import MapMark, Overlay
from ...maps.page import CampaignMapPage
from ...toolkit.dialogues import ResultBox
from ...toolkit.sheet import Box, Line, Sheet, wrap
from ...toolkit.text import Phrase, tr
from ...toolkit.words import upper
from ..render import agenda, briefing, dossier, events, framing, layout, overlay, panel, standings
from ..render.scenes import scene_among
from .reports import Reports
from .shading import Shading

T = TypeVar("T")
_LAST_NEWS = 6  # lines of it under the result
_MOST_CACHED = 500
_NOT_FOR_NEWS = 3  # of the status rows: the cursor's, the agenda's and the hint's


class CampaignViewPage(CampaignMapPage):
    title: str | Phrase = Phrase("the campaign")
    sections: tuple[str, ...] = ("war_watch", "land", "map")

    def __init__(self, view: CampaignView) -> None:
        self.view, self.selected = view, next((s.force.id for s in view.armies()), 0)
        super().__init__(known_land(view), self.army.force.cell if self.army else None, 2)
        self.since = view.day - 1  # what was heard from this day on is new
        self.message: Line = ()
        self.card: layout.Card | None = None
        self.shading = self.add(Shading())
        self.add(Reports(self))
        self._cache: dict[Hashable, Any] = {}
        self._army_drawn_at: Cell | None = None

    # What a page built on this one may call or change.

    def show(self, view: CampaignView, since: int | None = None) -> None:
        """Takes in a new view. The cursor stays with the army, if it was on it."""
        following = self._army_drawn_at == self.cursor
        self.view, self._cache, self._army_drawn_at = view, {}, None
        self.land = known_land(view)
        self.since = view.day - 1 if since is None else since
        if self.selected not in view.staff.statuses:
            self.selected = next((status.force.id for status in view.armies()), 0)
        if following:
            self.select(self.selected)

    def reword(self) -> None:
        self._cache, self.message = {}, ()

    def say(self, text: str, ink: str = "warn") -> None:
        self.message = [(text, ink)]

    def drafted(self) -> Sequence[Command]:
        return ()

    def decreed(self) -> Sequence[Decree]:
        return ()

    def preview(self) -> tuple[Forecast | None, Line]:
        """Of the order that Enter would give."""
        return None, ()

    def hint(self) -> Line:
        """Spans after the first are left out if there is no room."""
        return ()

    def after_the_end(self) -> Line:
        return [(tr("{key[list.close]} goes back to the map."), "faint")]

    def cached(self, key: Hashable, make: Callable[[], T]) -> T:
        """Worked out once for each view."""
        if key not in self._cache:
            self._cache = self._cache if len(self._cache) < _MOST_CACHED else {}
            self._cache[key] = make()
        found: T = self._cache[key]
        return found

    # What it shows.

    @property
    def army(self) -> ArmyStatus | None:
        return self.view.staff.statuses.get(self.selected)

    @property
    def own(self) -> ArmyStatus:
        """The selected army, where there is sure to be one, as there is for a player."""
        return self.view.staff.statuses[self.selected]

    def items(self) -> list[AgendaItem]:
        view, drafts = self.view, (*self.drafted(), *self.decreed())
        if view.outcome or view.all_seeing or not view.commands:
            return []
        if view.staff.me not in view.staff.statuses:
            return []
        return self.cached(("agenda", drafts), lambda: agenda_of(view, drafts))

    def notes(self) -> list[DayLogEntry]:
        return self.cached("notes", lambda: events.notes_since(self.view, self.since))

    def bulletin(self) -> list[Line]:
        return self.cached("bulletin", lambda: events.bulletin(self.view, self.notes()))

    def news_lines(self) -> list[Line]:
        def make() -> list[Line]:
            notes = events.weightiest(events.without_repeats(self.view, self.notes()))
            return [events.news_line(self.view, note) for note in notes[: self.status_rows]]

        return self.cached(("news", self.status_rows), make)

    def header(self) -> Line:
        return panel.header(self.view, self.stage.look)

    def own_names(self) -> Sequence[tuple[str, Cell]]:
        return [
            *((hold.name, hold.cell) for hold in self.view.holds()),
            *((each.force.name, each.force.cell) for each in self.view.armies()),
            *((seen.name, seen.cell) for seen in self.view.others()),
        ]

    def key_lines(self) -> Sequence[Line]:
        return overlay.key_lines(self.view, self.stage.look)

    def _course(self) -> Forecast | None:
        """The way that the selected army's orders will take it."""
        view, id, drafts = self.view, self.selected, tuple(self.drafted())
        if self.army is None or view.outcome or not view.commands:
            return None
        return self.cached(("course", id, drafts), lambda: forecast.course(view, id, drafts))

    def overlay(self) -> Overlay:
        view, id, window = self.view, self.selected, self.window
        scale = window.scale if window else self.scale
        marks = self.cached(
            ("marks", id, scale), lambda: overlay.marks(view, self.stage.look, id, scale)
        )
        realms = self.cached("realms", lambda: overlay.realms(view))
        if self.army is None or not view.commands:
            return Overlay(marks, realms=realms)
        force = self.army.force
        tints = self.shading.tints(view, force, window) if window else []
        if fed := self.cached(("supply", id), lambda: provisions.supply_at(view, id)):
            tints = [*tints, (fed.line.cells, "war-supply")]
        if force.supply and force.supply.cut:
            marks = [MapMark(force.supply.cut, "><", "war-cut", " " + tr("line cut")), *marks]
        ways = ((self._course(), "plain standing"), (self.preview()[0], "war-way"))
        routes = [*self.cached(("ties", id), self._ties), *((p, "land-pass") for p in force.paths)]
        routes += [
            ([c for c in plan.way if is_charted(view, c)], ink) for plan, ink in ways if plan
        ]
        return Overlay(marks, tints, routes, realms)

    def _ties(self) -> list[tuple[Sequence[Cell], str]]:
        """Straight lines: from each other army to its store, and from an enemy to his mark."""
        view, holds = self.view, self.view.staff.holds
        ends = [
            (force.cell, holds[force.supply.store].cell, "war-carts")
            for force in (each.force for each in view.armies())
            if force.id != self.selected and force.supply and force.supply.store in holds
        ]
        marks = {army.id: hold.cell for army, hold in standings.threats(view)}
        marks |= {id: design.cell for id, design in view.staff.designs.items()}
        ends += [(e.cell, marks[e.id], "war-threat") for e in view.staff.enemies() if e.id in marks]
        return [(straight_line(start, end), ink) for start, end, ink in ends]

    def look_line(self) -> Line:
        if things := dossier.things_at(self.view, self.cursor):
            first, *rest = words.ground_parts(self.land, self.cursor)
            ground = [(text, "faint") for text in (upper(first), *(f", {each}" for each in rest))]
            return [*(span for line in things for span in line), *ground]
        return (
            super().look_line()
            if is_charted(self.view, self.cursor)
            else [(tr("Unknown country."), "faint")]
        )

    def _agenda_line(self) -> Line:
        if self.view.outcome:
            return [(f"{each} ", "title") for each in briefing.verdict_sentences(self.view)]
        if not (items := self.items()):
            return ()
        label = tr("briefing ({count}):", count=len(items))
        return [(self.key_for("briefing"), "key"), (f" {label} ", ""), *agenda.item_line(items[0])]

    def _bulletin_rows(self) -> int:
        return sum(len(wrap(line, self.status_width, 2)) for line in self.bulletin())

    def status(self) -> Sequence[Line]:
        width, rows, mark = self.status_width, self.status_rows, self.stage.look.glyph["cut"]
        said = self.message or self.preview()[1]
        top = layout.whole_spans(self.look_line(), width, 1, mark)
        top += layout.whole_spans(said, width, 3, mark)
        top += layout.whole_spans(self.shading.legend(), width, 1, mark)
        news = [] if self.card else self.news_lines()
        urgent = min(self._bulletin_rows(), rows - _NOT_FOR_NEWS) if news else 0
        return layout.status_lines(
            top, news, urgent, [self._agenda_line(), self.hint()], width, rows, mark
        )

    def panel_width(self, sheet: Sheet) -> int:
        return (28 if sheet.width < 110 else 40) + sheet.width % 2

    def paint_panel(self, sheet: Sheet, box: Box) -> None:
        layout.paint_armies(
            sheet, box, self.view, self.army, self.drafted(), self.select, self.key_for("log")
        )

    def _open_map(self, box: Box) -> None:
        if self.view.all_seeing:
            window = framing.frame_all(self.view, box)
            if self.army is None:
                self.go_to(window.cell(box.x + box.width // 2, box.y + box.height // 2))
        else:
            window = framing.opening_window(self.view, self.cursor, box)
        self.window, self.scale = window, window.scale

    def paint(self, sheet: Sheet) -> None:
        self.status_rows = 5 if sheet.height < 36 else 6
        self._army_drawn_at = self.army.force.cell if self.army else None
        if self.window is None:
            width = sheet.width - self.panel_width(sheet)
            self._open_map(Box(0, 1, width, sheet.height - 2 - self.status_rows))
        super().paint(sheet)
        assert self.window is not None
        if plan := self.preview()[0] or self._course():
            layout.paint_camps(sheet, self.window, plan.camps)
        if spot := self.window.spot(self.cursor):  # reversed, a mark's own colours are unreadable
            row = sheet.inks[spot[1]]
            row[spot[0] : spot[0] + 2] = ["war-cursor"] * 2
        if self.card:
            layout.paint_card(sheet, self.window.box, self.card)

    def show_news(self) -> None:
        """A turning point goes on a card, as does what the lines under the map have no room for."""
        keys = tr("{key[war_watch.briefing]} for the briefing; any key goes on.")
        today = [note for note in self.notes() if note.heard >= self.view.day - 1]
        if not self.view.commands:
            return
        if scene := scene_among(self.view, today):
            text: list[Line] = [[(scene.text, "scene")], [], *self.bulletin()]
            self.card = layout.Card(scene.title, text, [[(keys, "faint")]])
            self.go_to(scene.cell or self.cursor)
        elif self._bulletin_rows() > self.status_rows - _NOT_FOR_NEWS:
            self.card = layout.Card(tr("News"), self.bulletin(), [[(keys, "faint")]])

    def show_result(self) -> None:
        news = events.bulletin(self.view, events.decisive(self.notes()))[:_LAST_NEWS]
        story = standings.rise_and_fall(self.view, self.stage.look)
        lines = [*briefing.result_lines(self.view, story=story), [], *news]
        self.stage.open(ResultBox(tr("The campaign is over"), lines, self, self.after_the_end()))

    # Selecting.

    def press(self, key: str) -> None:
        card, self.card, self.message = self.card, None, ()
        armies = self.view.armies()
        if key in "123456789" and len(key) == 1 and int(key) <= len(armies):
            self.select(armies[int(key) - 1].force.id)
        elif not (card and self.is_key_for(key, "send", "cancel")):
            super().press(key)

    def click(self, x: int, y: int, button: int) -> None:
        self.card, self.message = None, ()
        super().click(x, y, button)
        here = [each.force.id for each in self.view.armies() if each.force.cell == self.cursor]
        if button == 1 and here and self.selected not in here:
            self.select(here[0])

    def select(self, id: ArmyId) -> None:
        if status := self.view.staff.statuses.get(id):
            self.selected = id
            self.go_to(status.force.cell)

    def jump(self, cell: Cell, army: ArmyId = 0) -> None:
        self.select(army)
        self.go_to(cell)
        self.zoom_to_contact()

    def zoom_to_contact(self) -> None:
        """Zoomed out, armies that are nearly in touch would be drawn one over another."""
        near, here = self.view.rules.campaign.doctrine.near, self.cursor
        armies = [(each.side, each.cell) for each in self.view.others()]
        armies += [(each.force.side, each.force.cell) for each in self.view.armies()]
        if len({side for side, cell in armies if distance(cell, here) <= near}) > 1:
            self.scale = 1

    def _step(self, steps: int) -> None:
        if ids := [status.force.id for status in self.view.armies()]:
            self.select(ids[(ids.index(self.selected) + steps) % len(ids)])

    def do_next(self) -> None:
        self._step(1)

    def do_previous(self) -> None:
        self._step(-1)

    def do_chief(self) -> None:
        self.select(self.view.staff.me)

    def do_enemy(self) -> None:
        """Armies first, and then places; each nearest first."""
        view, here = self.view, self.army.force.cell if self.army else self.cursor
        side = self.army.force.side if self.army else view.side
        armies = [each.cell for each in view.staff.armies.values() if each.side != side]
        holds = [hold.cell for hold in view.holds() if hold.side != side]
        near = [sorted(cells, key=partial(distance, here)) for cells in (armies, holds)]
        if cells := list(dict.fromkeys(near[0] + near[1])):
            nth = cells.index(self.cursor) + 1 if self.cursor in cells else 0
            self.jump(cells[nth % len(cells)])
        else:
            self.say(tr("No enemy is known."), "")
