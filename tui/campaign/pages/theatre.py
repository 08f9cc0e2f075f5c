"""A campaign's map, panel and papers, from any view. It gives no orders."""

from collections.abc import Callable, Hashable, Sequence
from functools import partial
from typing import Any, TypeVar

from tigertally.core.base.grid import Cell, distance
from tigertally.core.campaign.formulas import logistics
from tigertally.core.campaign.formulas.forces import ArmyId
from tigertally.core.campaign.mind.staff import DayLogEntry
from tigertally.core.campaign.protocol.dispatches import ArmyStatus
from tigertally.core.campaign.protocol.orders import Command
from tigertally.core.campaign.view import forecast, provisions
from tigertally.core.campaign.view.agenda import AgendaItem, agenda
from tigertally.core.campaign.view.forecast import Forecast
from tigertally.core.campaign.view.view import CampaignView

from ...maps import words
from ...maps.drawing import MapMark, Overlay
from ...maps.ground import Window
from ...maps.page import CampaignMapPage
from ...toolkit.dialogues import Reader, ResultBox
from ...toolkit.sheet import Box, Line, Sheet, wrap
from ...toolkit.words import upper
from ..render import briefing as war_primer
from ..render import events as war_news
from ..render import overlay as war_map
from ..render import panel as war_panel
from ..render.layout import opening_window, paint_armies, paint_camps, paint_card
from ..render.words import where
from .logs import CampaignLog, DiceLog, MorningBriefing, RealmPage
from .muster import MusterView

T = TypeVar("T")
_LAYERS = ("", "reach", "water")
_LAST_NEWS = 6  # lines of it under the result
_MOST_KEPT = 500
_LEGENDS: dict[str, Line] = {
    "reach": [
        ("Its grain reaches: ", ""), ("  ", "war-back"), (" there and back  ", ""),
        ("  ", "war-one-way"), (" one way.  {layer}: water", ""),
    ],
    "water": [("  ", "war-water"), (" Where the whole army can drink.  {layer}: no shading", "")],
}  # fmt: skip


class TheatrePage(CampaignMapPage):
    title = "the campaign"
    sections: tuple[str, ...] = ("war_watch", "land", "map")

    def __init__(self, view: CampaignView) -> None:
        self.view, self.selected = view, next((s.force.id for s in view.armies()), 0)
        super().__init__(view.land, self.army.force.cell if self.army else None, 2)
        self.since = view.day - 1  # what was heard from this day on is new
        self._briefed = self.since  # the day of the last briefing
        self.layer = ""
        self.message: Line = ()
        self.card: tuple[str, Sequence[Line]] | None = None  # lies on the map until the next key
        self._kept: dict[Hashable, Any] = {}
        self._width = 80

    # What a page built on this one may call or change.

    def show(self, view: CampaignView, since: int | None = None) -> None:
        """Takes in a new view. The cursor stays with the army, if it was on it."""
        following = self._kept.get("cell") == self.cursor
        self.view, self._kept = view, {}
        self.since = view.day - 1 if since is None else since
        if self.selected not in view.staff.statuses:
            self.selected = next((status.force.id for status in view.armies()), 0)
        if following:
            self.select(self.selected)

    def say(self, text: str, ink: str = "warn") -> None:
        self.message = [(upper(text), ink)]

    def drafted(self) -> Sequence[Command]:
        return ()

    def preview(self) -> tuple[Forecast | None, Line]:
        """Of the order that Enter would give."""
        return None, ()

    def hint(self) -> Line:
        return ()

    def kept(self, key: Hashable, make: Callable[[], T]) -> T:
        """Worked out once for each view."""
        if key not in self._kept:
            self._kept = self._kept if len(self._kept) < _MOST_KEPT else {}
            self._kept[key] = make()
        found: T = self._kept[key]
        return found

    # What it shows.

    @property
    def army(self) -> ArmyStatus | None:
        return self.view.staff.statuses.get(self.selected)

    def items(self) -> list[AgendaItem]:
        view, drafts = self.view, tuple(self.drafted())
        if view.outcome or view.all_seeing or view.staff.me not in view.staff.statuses:
            return []
        return self.kept(("agenda", drafts), lambda: agenda(view, drafts))

    def notes(self) -> list[DayLogEntry]:
        return self.kept("notes", lambda: war_news.notes_since(self.view, self.since))

    def header(self) -> Line:
        return war_panel.header(self.view, self.stage.look)

    def own_names(self) -> Sequence[tuple[str, Cell]]:
        return [
            *((hold.name, hold.cell) for hold in self.view.holds()),
            *((each.force.name, each.force.cell) for each in self.view.armies()),
            *((seen.name, seen.cell) for seen in self.view.others()),
        ]

    def key_lines(self) -> Sequence[Line]:
        return war_map.key_lines(self.view, self.stage.look)

    def _course(self) -> Forecast | None:
        """The way that the selected army's orders will take it."""
        view, id, drafts = self.view, self.selected, tuple(self.drafted())
        if self.army is None or view.outcome:
            return None
        return self.kept(("course", id, drafts), lambda: forecast.course(view, id, drafts))

    def _shading(self, window: Window) -> list[tuple[list[Cell], str]]:
        view, force = self.view, self.view.staff.statuses[self.selected].force
        if self.layer == "water":
            need = logistics.mouths(view.rules, force)
            wet = partial(provisions.water_at, view, force)
            return war_map.shading(view, window, lambda cell: "war-water" * (wet(cell) >= need))
        far = self.kept(("range", force.id), lambda: forecast.range_of(view, force.id))
        return war_map.shading(view, window, lambda cell: _reach_ink(far, cell))

    def overlay(self) -> Overlay:
        view, id, window = self.view, self.selected, self.window
        scale = window.scale if window else self.scale
        marks = self.kept(
            ("marks", id, scale), lambda: war_map.marks(view, self.stage.look, id, scale)
        )
        if self.army is None:
            return Overlay(marks)
        tints: list[tuple[Sequence[Cell], str]] = []
        if self.layer and window:
            tints += self.kept((self.layer, id, window), partial(self._shading, window))
        if fed := self.kept(("supply", id), lambda: provisions.supply_at(view, id)):
            tints.append((fed.line.cells, "war-supply"))
        if (supply := self.army.force.supply) and supply.cut:
            marks = [MapMark(supply.cut, "><", "war-cut", " line cut"), *marks]
        ways = ((self._course(), "plain standing"), (self.preview()[0], "war-way"))
        routes: list[tuple[Sequence[Cell], str]] = [(p, "land-pass") for p in self.army.force.paths]
        return Overlay(marks, tints, routes + [(plan.way, ink) for plan, ink in ways if plan])

    def look_line(self) -> Line:
        if things := war_panel.things_at(self.view, self.cursor):
            ground = (upper(words.ground(self.land, self.cursor)), "faint")
            return [*(span for line in things for span in line), ground]
        return super().look_line()

    def _business(self) -> Line:
        if self.view.outcome:
            return [(war_primer.verdict_words(self.view), "title")]
        if not (items := self.items()):
            return ()
        return [
            (self.key_for("briefing"), "key"),
            (f" briefing ({len(items)}): ", ""),
            *war_primer.item_line(items[0]),
        ]

    def _tidings(self) -> list[Line]:
        notes = war_news.weightiest(self.notes())
        return [war_news.news_line(self.view, note) for note in notes[: self.status_rows]]

    def status(self) -> Sequence[Line]:
        width, rows = self._width - 1, self.status_rows
        said = self.message or self.preview()[1]
        top = [self.look_line(), *(wrap(said, width)[:3] if said else ())]
        top += [[(self.worded(t), ink) for t, ink in _LEGENDS[self.layer]]] if self.layer else []
        last = [line for line in (self._business(), self.hint()) if line][: rows - len(top)]
        news = [] if self.card else [p for line in self._tidings() for p in wrap(line, width, 2)]
        whole = [part for line in last for part in wrap(line, width, 2)]
        last = whole if len(top) + len(news) + len(whole) <= rows else last
        room = rows - len(top) - len(last)
        if len(news) > room > 0:
            news[room - 1] = [*news[room - 1], (self.stage.look.glyph["cut"], "faint")]
        return [*top, *[*news, *[()] * room][:room], *last]

    def panel_width(self, sheet: Sheet) -> int:
        return (28 if sheet.width < 110 else 40) + sheet.width % 2

    def paint_panel(self, sheet: Sheet, box: Box) -> None:
        paint_armies(
            sheet, box, self.view, self.army, self.drafted(), self.select, self.key_for("log")
        )

    def _open_on_the_theatre(self, box: Box) -> None:
        self.window = opening_window(self.view, self.cursor, box)
        self.scale = self.window.scale

    def paint(self, sheet: Sheet) -> None:
        self._width, self.status_rows = sheet.width, 5 if sheet.height < 36 else 6
        self._kept["cell"] = self.army and self.army.force.cell
        if self.window is None:
            width = sheet.width - self.panel_width(sheet)
            self._open_on_the_theatre(Box(0, 1, width, sheet.height - 2 - self.status_rows))
        super().paint(sheet)
        assert self.window is not None
        if plan := self.preview()[0] or self._course():
            paint_camps(sheet, self.window, plan.camps)
        if spot := self.window.spot(self.cursor):  # reversed, a mark's own colours are unreadable
            row = sheet.inks[spot[1]]
            row[spot[0] : spot[0] + 2] = ["war-cursor"] * 2
        if self.card:
            paint_card(sheet, self.window.box, *self.card)

    def post_the_news(self) -> None:
        """What the lines under the map have no room for goes on a card."""
        lines = war_news.bulletin(self.view, self.notes())
        if sum(len(wrap(line, self._width - 1)) for line in lines) > self.status_rows - 3:
            self.card = (
                "News",
                [*lines, [(self.worded("{briefing} for the briefing; any key goes on."), "faint")]],
            )

    # Keys.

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
        self.close_in()

    def close_in(self) -> None:
        """From afar, armies that are nearly in touch would be drawn one over another."""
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
            self.say("no enemy is known.", "")

    def do_layer(self) -> None:
        self.layer = _LAYERS[(_LAYERS.index(self.layer) + 1) % len(_LAYERS)]

    def do_briefing(self) -> None:
        notes = war_news.notes_since(self.view, min(self._briefed, self.since))
        self._briefed = self.view.day
        self.stage.open(MorningBriefing(self.view, self.items(), notes, self.jump))

    def do_log(self) -> None:
        self.stage.open(CampaignLog(self.view, self.jump))

    def do_why(self) -> None:
        self.stage.open(DiceLog(self.view, self.army.force if self.army else None))

    def do_realm(self) -> None:
        side = self.army.force.side if self.army else self.view.side
        self.stage.open(RealmPage(self.view, side, self.jump))

    def do_muster(self) -> None:
        if self.army:
            self.stage.open(MusterView(self.view, self.selected, self.select))

    def do_goals(self) -> None:
        lines = [part for line in war_primer.story_lines(self.view) for part in (line, [])]
        self.stage.open(Reader(self.view.briefing.title, lines[:-1]))

    def do_examine(self) -> None:
        lines = war_panel.dossier(self.view, self.stage.look, self.cursor)
        ground: list[Line] = [[(t, "faint")] for t in words.describe(self.land, self.cursor)]
        self.stage.open(Reader(where(self.view, self.cursor), [*ground, *lines]))

    def after_the_end(self) -> Line:
        return [(self.worded("{list.close} goes back to the map."), "faint")]

    def show_result(self) -> None:
        view = self.view
        news = war_news.bulletin(view, self.notes())[:_LAST_NEWS]
        lines = [*war_primer.result_lines(view), [], *news, self.after_the_end()]
        self.stage.open(ResultBox("The campaign is over", lines, self))


def _reach_ink(far: forecast.GrainRange, cell: Cell) -> str:
    effort = far.reach.at(cell)
    if effort is None or effort > far.one_way:
        return ""
    return "war-back" if effort <= far.and_back else "war-one-way"
