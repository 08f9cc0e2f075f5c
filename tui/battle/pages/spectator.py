"""The spectators' screen at a shared battle, which shows only what every player knows already."""

from itertools import product

from tigertally.core.base.grid import Cell, cell_name
from tigertally.core.battle.view.remote import RemoteBattleSession
from tigertally.core.seat.connection import TableConnection

from ...common.table_status import TableStatus
from ...toolkit.dialogues import Reader
from ...toolkit.map_page import MapPage
from ...toolkit.sheet import Box, Line, Sheet, paragraphs, wrap
from ...toolkit.text import Phrase, tr, tr_data, trn
from ...toolkit.viewport import RULER, Viewport
from ...toolkit.words import flowing
from ..render import briefing, field_map, inspection
from ..render.events import latest_news
from ..render.ground import draw_ground
from ..render.labels import LIGHTS
from .table_header import paint_seat_header

_PANEL = 32
_GRID = 4  # cells
_RESULT = 60  # columns
_BEHIND = Phrase(
    "Play has gone on from here. Someone is letting turns run, and to show them pass would tell "
    "the others when he has news. This screen catches up as soon as nobody is waiting."
)


class BattleSpectatorPage(MapPage):
    title = Phrase("the gallery")
    sections = ("gallery", "map")

    def __init__(self, connection: TableConnection) -> None:
        self.session = RemoteBattleSession(connection)
        self.table = self.add(
            TableStatus(self, self._say, connection, self._see, lambda: bool(self.view.outcome))
        )
        self.view, self._notice = self.session.view(), ""
        width, height = self.view.size
        self.viewport = Viewport(next(iter(self.view.objectives), (width // 2, height // 2)))

    def guide(self) -> list[str]:
        return [
            tr(
                "This screen is safe for both sides to see. It shows no unit, and shows the ground "
                "only if both armies came knowing it. To see everything, take the umpire's seat."
            )
        ]

    def _see(self) -> None:
        self.session.look()
        self.view, self._notice = self.session.view(), ""

    def _say(self, text: str, ink: str) -> None:
        self._notice = text

    def clamp(self, cell: Cell) -> Cell:
        return self.view.map.clamp(cell)

    def paint(self, sheet: Sheet) -> None:
        view, (width, height) = self.view, (sheet.width, sheet.height)
        paint_seat_header(sheet, self._header(), self.table, view.outcome is not None)
        across = min(width - _PANEL - 1, RULER + 2 * view.map.width)
        down = min(height - 7, view.map.height + 1)
        self._paint_map(sheet, Box(0, 1, across, down))
        for y in range(1, down + 1):
            sheet.put(across, y, sheet.look.glyph["upright"], "frame")
        side = Box(across + 2, 1, min(60, width - across - 2), down)
        sheet.lines(side, [part for line in self._panel() for part in wrap(line, side.width)])
        below = Box(1, down + 1, width - 1, height - down - 2)
        here = inspection.look_line(view, self.cursor)
        top = wrap(here if view.map.explored else here[:1], below.width)[:1]
        sheet.lines(below, [*top, *self._talk(below.width, below.height - 1)])
        if view.outcome:
            room = min(_RESULT, width)
            lines = [part for line in briefing.result_lines(view) for part in wrap(line, room - 4)]
            box = Box((width - room) // 2, 2, room, min(len(lines) + 2, height - 3))
            sheet.lines(sheet.frame(box, tr("The battle is over")), lines)
        self.paint_footer(sheet)

    def _header(self) -> Line:
        view, dot = self.view, f" {self.stage.look.glyph['dot']} "
        turn = tr("Turn {turn} of {last}", turn=view.turn, last=view.briefing.turns)
        facts = [tr("over") if view.outcome else turn]
        if (light := view.staff.knows.light) != "day":
            facts.append(LIGHTS[light]())
        title = tr_data(view.briefing.title)
        return [(f" {title}", "bar-key"), *((dot + fact, "bar") for fact in facts)]

    def _paint_map(self, sheet: Sheet, box: Box) -> None:
        view, frame = self.view, self.viewport.frame(box, self.view.size)
        field_map.draw_rulers(sheet, frame)
        draw_ground(sheet, frame, view.rules, view.map, view.staff.distances)
        if not view.map.explored:
            # A bare grid, on which the room can still point at places.
            grid = product(range(0, view.map.width, _GRID), range(0, view.map.height, _GRID))
            field_map.draw_marks(sheet, frame, dict.fromkeys(grid, (". ", "frame")))
        field_map.draw_marks(sheet, frame, field_map.objective_marks(view, sheet.look))
        field_map.draw_cursor(sheet, frame, self.cursor, False)

    def _talk(self, width: int, rows: int) -> list[Line]:
        """The latest news; before there is any, the beginning of the briefing."""
        if self.table.left_behind:
            return paragraphs(_BEHIND(), width, "warn")
        news = latest_news(self.view, rows)
        if self._notice:
            news.append([(self._notice, "warn")])
        story = " ".join(tr_data(self.view.briefing.text).split())
        latest = [part for line in news for part in wrap(line, width, 3)][-rows:]
        return latest or paragraphs(story, width, "faint")[:rows]

    def _panel(self) -> list[Line]:
        view, players = self.view, self.table.connection.company.players
        names = {side: tr_data(name) for side, name in view.briefing.names.items()}
        against = (" " + tr("against") + " ", "")
        lines: list[Line] = [[(names["red"], "red"), against, (names["blue"], "blue")], []]
        lines += map(self.table.state_line, players)
        if self.table.left_behind:
            lines.append([(tr("Turns are running until news."), "warn")])
        for index, objective in enumerate(view.briefing.objectives):
            name, cell = tr_data(objective.name), cell_name(objective.cell)
            lines += [[], [(tr("{name} at {cell}", name=name, cell=cell), "objective")]]
            if (control := view.staff.controls.get(index)) and not objective.turns:
                lines.append([(tr("held by {side}", side=names[control.holder]), control.holder)])
            elif control:
                held = trn(
                    "held by {side}: {held} of {n} turn",
                    "held by {side}: {held} of {n} turns",
                    objective.turns,
                    side=names[control.holder],
                    held=control.turns,
                )
                lines.append([(held, control.holder)])
            elif n := objective.turns:
                wins = trn("wins if held for {n} turn", "wins if held for {n} turns", n)
                lines.append([(wins, "faint")])
        if not view.map.explored:
            secret = tr("No ground is shown: what an army has seen is its secret.")
            lines += [[], [(secret, "faint")]]
        return lines

    def do_briefing(self) -> None:
        parts = flowing(tr_data(self.view.briefing.text))
        lines: list[Line] = [line for part in parts for line in ([(part, "")], [])]
        self.stage.open(Reader(tr_data(self.view.briefing.title), lines[:-1]))

    def do_log(self) -> None:
        lines = latest_news(self.view, len(self.view.staff.log))[::-1]
        none: Line = [(tr("No news yet."), "faint")]
        self.stage.open(Reader(tr("Log, newest first"), lines or [none], 3))
