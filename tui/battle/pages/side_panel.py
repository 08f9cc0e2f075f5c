"""The panel beside a battle's map: both armies' nerve, the squads, the fights and the cards."""

from collections.abc import Callable, Collection
from functools import partial
from typing import NamedTuple

from tigertally.core.base.ids import UnitId
from tigertally.core.battle.view.fights import Fight
from tigertally.core.battle.view.view import View

from ...toolkit.sheet import Box, Line, Sheet, width_of, wrap
from ...toolkit.text import tr
from ..render import fortunes, panel
from ..render.contests import CARD_ROWS, Contest, draw_contest
from ..render.ladder import ladder_lines

WIDE = 46  # columns, of a panel on a wide screen
_RUNGS = 8
_CONTEST_ROWS = CARD_ROWS + 3
TALL = 30  # rows, from which the sections stand apart and a pair of cards has its place


class PanelFacts(NamedTuple):
    view: View
    shown: View  # during the animation, an earlier round
    army: list[UnitId]
    selected: UnitId
    marked: Collection[UnitId]
    drafted: panel.Drafted
    fights: list[Fight]
    contest: Contest | None
    face_down: int | None  # the round whose cards are not yet turned over
    news: list[Line]


class SidePanel:
    def __init__(self, select: Callable[[UnitId], None], open_cards: Callable[[], None]) -> None:
        self._select, self._open_cards = select, open_cards
        self._top = 0

    @staticmethod
    def has_room_for_cards(box: Box) -> bool:
        return box.height >= TALL

    def paint(self, sheet: Sheet, box: Box, facts: PanelFacts) -> None:
        for y in range(box.y, box.y + box.height):
            sheet.put(box.x - 1, y, sheet.look.glyph["upright"], "frame")
        view, gap = facts.view, int(box.height >= TALL)
        if box.width >= 2 * WIDE - 10:
            half = min(box.width // 2, WIDE)
            rest = Box(box.x + half + 1, box.y, min(box.width - half - 1, 60), box.height)
            box = _below(box._replace(width=half - 1), 0)
            box = _below(box, self._paint_armies(sheet, box, facts, gap))
            self._paint_units(sheet, box, facts, details=True)
        else:
            box = box._replace(width=min(box.width, 66))
            box = _below(box, self._paint_armies(sheet, box, facts, gap))
            wanted = len(facts.fights) + 1 if facts.fights else 4 * bool(view.staff.ladder)
            kept = min(wanted, box.height // 3 + 1) + gap * (box.height // 3)
            units = box._replace(height=box.height - kept)
            rest = _below(box, self._paint_units(sheet, units, facts, not facts.fights) + gap)
        if facts.fights:
            most = rest.height - gap * _CONTEST_ROWS * bool(facts.contest)
            rest = _below(rest, self._paint_fights(sheet, rest._replace(height=most), facts) + gap)
        if facts.contest and gap and rest.height >= _CONTEST_ROWS:
            cards = Box(rest.x + 1, rest.y, rest.width - 1, _CONTEST_ROWS)
            draw_contest(sheet, cards, facts.contest)
            rest = _below(rest, _CONTEST_ROWS)
        rungs = min(_RUNGS, rest.height // 2) * (not facts.contest) if facts.news else rest.height
        used = self._paint_ladder(sheet, rest._replace(height=rungs), facts)
        self._paint_news(sheet, _below(rest, used and used + 1), facts.news)

    def _paint_armies(self, sheet: Sheet, box: Box, facts: PanelFacts, gap: int) -> int:
        """Like the others, it returns the rows that it has used."""
        if facts.view.briefing.turn_rounds == 1:
            return 0
        lines = fortunes.army_lines(facts.shown, sheet.look, box.width)
        if gap:
            lines.insert(0, _heading(tr("NERVE"), tr("an army breaks when it is gone"), box.width))
        sheet.lines(box._replace(height=len(lines)), lines)
        return len(lines) + gap

    def _paint_units(self, sheet: Sheet, box: Box, facts: PanelFacts, details: bool) -> int:
        """Everyone's details if they are wanted and there is room, else the selected one's."""
        view, width, selected, glyph = facts.view, box.width, facts.selected, sheet.look.glyph
        each = ((box.height - 3) // len(facts.army) - 1) * details  # lines that every unit can have
        rows: list[tuple[UnitId, Line, bool]] = []
        for id in facts.army:
            line = panel.unit_line(view, sheet.look, id, width, facts.drafted, facts.marked)
            told = panel.unit_details(view, id, facts.drafted) if each > 0 or id == selected else []
            lines = [part for detail in told for part in wrap(detail, width - 3)]
            if id != selected and len(lines) > each:
                lines = [one for one in told if len(wrap(one, width - 3)) == 1][:each]
            rows.append((id, line, True))
            rows += [(id, [("   ", ""), *one], False) for one in lines[: max(2, box.height // 3)]]
        own = [number for number, row in enumerate(rows) if row[0] == selected]
        room = min(box.height - 1, len(rows))
        top = self._top = max(0, min(max(self._top, own[-1] - room + 1), own[0], len(rows) - room))
        more = glyph["more-up"] * (top > 0) + glyph["more-down"] * (top + room < len(rows))
        squads = view.briefing.turn_rounds > 1
        title = f"{tr('SQUADS') if squads else tr('FIGURES')} {more}"
        sheet.line(
            box.x,
            box.y,
            _heading(title, tr("men  morale") * squads, width - (12 if width >= 44 else 7)),
            width,
        )
        for y, (id, line, first) in enumerate(rows[top : top + room], box.y + 1):
            sheet.line(box.x, y, line, width, "chosen" * (first and id == selected))
            sheet.spot(box.x, y, width, partial(self._select, id))
        return room + 1

    def _paint_fights(self, sheet: Sheet, box: Box, facts: PanelFacts) -> int:
        shown = facts.fights[: max(0, box.height - 1)]
        title = tr("FIGHTS") + " " + sheet.look.glyph["more-down"] * (shown != facts.fights)
        sheet.line(box.x, box.y, _heading(title, tr("ends in, and why"), box.width), box.width)
        for y, fight in enumerate(shown, box.y + 1):
            sheet.line(box.x, y, fortunes.fight_line(facts.shown, fight, box.width), box.width)
            sheet.spot(box.x, y, box.width, partial(self._select, fight.unit.id))
        return len(shown) + 1

    def _paint_ladder(self, sheet: Sheet, box: Box, facts: PanelFacts) -> int:
        if box.height < 2 or not facts.view.staff.ladder:
            return 0
        back = sheet.look.glyph["card-back"]
        lines = ladder_lines(facts.shown, box.width - 1, box.height - 1, facts.face_down, back)
        if lines or facts.shown is not facts.view:
            heading = _heading(tr("CARDS"), tr("dice margin"), box.width)
            sheet.lines(box, [heading, *([(" ", ""), *line] for line in lines)])
            for y in range(box.y, box.y + len(lines) + 1):
                sheet.spot(box.x, y, box.width, self._open_cards)
        return len(lines) + 1 if lines else 0

    def _paint_news(self, sheet: Sheet, box: Box, news: list[Line]) -> None:
        """The latest first, and only whole entries."""
        lines = [_heading(tr("DISPATCHES"), "", box.width)]
        for entry in reversed(news):
            more = [[(" ", ""), *line] for line in wrap(entry, box.width - 1, 2)]
            if len(lines) + len(more) > box.height:
                break
            lines += more
        if lines[1:]:
            sheet.lines(box, lines)


def _below(box: Box, rows: int) -> Box:
    return box._replace(y=box.y + rows, height=box.height - rows)


def _heading(title: str, columns: str, width: int) -> Line:
    """The names of the columns go at the right, if there is room."""
    gap = width - width_of(f" {title}{columns}")
    return [(f" {title}", "title"), *([(" " * gap + columns, "faint")] if gap > 0 else [])]
