"""The watchers' screen, which shows only what every player knows already."""

from tigertally.core.base.grid import Cell, cell_name
from tigertally.core.battle.view.remote import RemoteBattleSession
from tigertally.core.seat.connection import TableConnection

from ...common.table_status import STATES, TableStatus, called
from ...toolkit.dialogues import Reader
from ...toolkit.map_page import MapPage
from ...toolkit.viewport import RULER
from ...toolkit.sheet import Box, Line, Sheet, fit, paragraphs, wrap
from ...toolkit.viewport import Viewport
from ...toolkit.words import count, flowing, upper
from ..render import briefing, field_map, inspection
from ..render.events import latest_news

_PANEL = 32
_GRID = 4  # cells
_BEHIND = (
    "Play has gone on from here. Someone is letting turns run, and to show them pass would tell "
    "the others when he has news. This screen catches up as soon as nobody is waiting."
)


class BattleSpectatorPage(MapPage):
    title = "the gallery"
    sections = ("gallery", "map")

    def __init__(self, place: TableConnection) -> None:
        self.session, self.sitting = (
            RemoteBattleSession(place),
            TableStatus(place, self._see, self._say),
        )
        self.view, self._notice = self.session.view(), ""
        width, height = self.view.size
        self.viewport = Viewport(next(iter(self.view.objectives), (width // 2, height // 2)))

    def opened(self) -> None:
        self.sitting.begin(self.stage)

    def guide(self) -> list[str]:
        return [
            "This screen is safe for both sides to see. It shows no unit, and shows the ground "
            "only if both armies came knowing it. To see everything, take the umpire's seat."
        ]

    def _see(self) -> None:
        self.session.look()
        self.view, self._notice = self.session.view(), ""

    def _say(self, text: str, ink: str) -> None:
        self._notice = upper(text)

    def clamp(self, cell: Cell) -> Cell:
        return self.view.map.clamp(cell)

    def paint(self, sheet: Sheet) -> None:
        view, look, (width, height) = self.view, sheet.look, (sheet.width, sheet.height)
        dot, light = f" {look.glyph['dot']} ", view.staff.knows.light
        facts = ["over" if view.outcome else f"Turn {view.turn} of {view.briefing.turns}"]
        facts += [light] * (light != "day")
        header = [(f" {view.briefing.title}", "bar-key"), (dot + dot.join(facts), "bar")]
        self.sitting.paint_header(sheet, header, view.outcome is not None)
        across = min(width - _PANEL - 1, RULER + 2 * view.map.width)
        down = min(height - 7, view.map.height + 1)
        box = Box(0, 1, across, down)
        rows = field_map.ground_rows(look, view.rules, view.map, view.staff.distances)
        if not view.map.bits:
            # A bare grid, on which the room can still point at places.
            marks = [" " if x % (2 * _GRID) else "." for x in range(2 * view.map.width)]
            blank, inks = [" "] * len(marks), ["frame"] * len(marks)
            rows = [(blank if y % _GRID else marks, inks) for y in range(view.map.height)]
        corner = self.viewport.frame(box, view.size)
        field_map.draw_map(
            sheet, box, corner, rows, field_map.objective_marks(view, look), self.cursor
        )
        for y in range(1, down + 1):
            sheet.put(across, y, look.glyph["upright"], "frame")
        side = Box(across + 2, 1, min(60, width - across - 2), down)
        sheet.lines(side, [part for line in self._panel() for part in wrap(line, side.width)])
        below = Box(1, down + 1, width - 1, height - down - 2)
        news = [*latest_news(view, below.height), *[[(self._notice, "warn")]] * bool(self._notice)]
        said = news[1 - below.height :] or paragraphs(
            " ".join(view.briefing.text.split()), below.width, "faint"
        )
        if self.sitting.left_behind:
            said = paragraphs(_BEHIND, below.width, "warn")
        here = inspection.look_line(view, self.cursor)
        sheet.lines(below, [here if view.map.bits else here[:1], *said])
        if view.outcome:
            lines = briefing.result_lines(view)
            room = Box(max(0, width // 2 - 30), 2, min(60, width), min(len(lines) + 3, height - 3))
            inside = sheet.frame(room, "The battle is over")
            sheet.lines(inside, [part for line in lines for part in wrap(line, inside.width)])
        self.paint_footer(sheet)

    def _panel(self) -> list[Line]:
        view, players = self.view, self.sitting.place.company.players
        names = view.briefing.names
        lines: list[Line] = [
            [(names["red"], "red"), (" against ", ""), (names["blue"], "blue")],
            [],
        ]
        lines += [[(f"{called(each)} ", "strong"), STATES[each.state]] for each in players]
        lines += [[("Turns are running until news.", "warn")]] * self.sitting.left_behind
        for index, objective in enumerate(view.briefing.objectives):
            lines += [[], [(fit(objective.name, 20).rstrip(), "objective")]]
            lines[-1] = [*lines[-1], (f" at {cell_name(objective.cell)}", "")]
            if control := view.staff.controls.get(index):
                held = f"held by {names[control.holder]}: {control.turns} of "
                lines.append([(held + count(objective.turns, "turn"), control.holder)])
            elif objective.turns:
                lines.append([(f"wins if held for {count(objective.turns, 'turn')}", "faint")])
        if not view.map.bits:
            lines += [[], [("No ground is shown: what an army has seen is its secret.", "faint")]]
        return lines

    def do_briefing(self) -> None:
        parts = flowing(self.view.briefing.text)
        lines: list[Line] = [line for part in parts for line in ([(part, "")], [])]
        self.stage.open(Reader(self.view.briefing.title, lines[:-1]))

    def do_log(self) -> None:
        lines = latest_news(self.view, len(self.view.staff.log))[::-1]
        self.stage.open(Reader("Log, newest first", lines or [[("No news yet.", "faint")]], 3))
