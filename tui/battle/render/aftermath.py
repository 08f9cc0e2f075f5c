"""A battle that is over, told briefly: its tide as a chart, its turning points, and an account."""

from tigertally.core.base.grid import cell_name
from tigertally.core.base.ids import ENEMY
from tigertally.core.battle.protocol import events as ev
from tigertally.core.battle.protocol.events import Engaged
from tigertally.core.battle.view.turning_points import first_blow, lead_at, swing_after
from tigertally.core.battle.view.view import View

from ...toolkit.look import Look
from ...toolkit.sheet import Line, pad, shortened, width_of
from ...toolkit.text import Phrase, tr
from .sentences import sentence
from .words import side_name, turn_stamp, turns

_NAME = 10  # columns
_CLEAR_LEAD = 15  # points of nerve


def tide_chart(view: View, look: Look, points: list[ev.AnyEvent], width: int) -> list[Line]:
    """Each army's nerve, turn by turn from just before the first blow. The points are numbered."""
    first, turn_of = first_blow(view), view.briefing.turn_of
    start = min([turn_of(each.round) for each in [*points, *filter(None, [first])]] or [1]) - 2
    tide = [each for each in view.staff.tide if each.turn >= start]
    if len(tide) < 2:
        return []
    names = [shortened(side_name(view, side), _NAME) for side in (view.side, ENEMY[view.side])]
    left = max(map(width_of, [*names, tr("nerve")])) + 1
    columns = width - left
    shown = [tide[column * len(tide) // columns] for column in range(columns)]
    lines: list[Line] = []
    for name, side in zip(names, (view.side, ENEMY[view.side]), strict=True):
        top, bottom = look.columns([e.ours if side == view.side else e.theirs for e in shown], 2)
        lines.append([(pad(name, left), side), (top, f"{side}-mark")])
        lines.append([(pad(tr("nerve"), left), "faint"), (bottom, f"{side}-mark")])
    ruler = [look.glyph["across"]] * columns
    for nth, event in enumerate(points, 1):
        later = (n for n, each in enumerate(shown) if each.turn >= turn_of(event.round))
        ruler[next(later, columns - 1)] = str(nth)
    marks = [(char, "key" if char.isdigit() else "frame") for char in ruler]
    return [*lines, [(" " * left, ""), *marks]]


def point_lines(view: View, points: list[ev.AnyEvent]) -> list[Line]:
    return [
        [(f"{nth} ", "key"), (f"{turn_stamp(view, e.round)} ", "faint"), (sentence(view, e), "")]
        for nth, e in enumerate(points, 1)
    ]


def _course(view: View, met: int, points: list[ev.AnyEvent]) -> list[str]:
    """Who led, and when that was settled."""
    assert view.outcome is not None
    winner, turn_of = view.outcome.verdict.winner, view.briefing.turn_of
    if winner is None or not view.staff.tide:
        return []
    sign = 1 if winner == view.side else -1
    names = {"winner": side_name(view, winner), "loser": side_name(view, ENEMY[winner])}
    leads = {each.turn: sign * lead_at(view, each.turn) for each in view.staff.tide}
    behind = [turn for turn, lead in leads.items() if lead <= -_CLEAR_LEAD]
    settled = max([met, *(turn for turn, lead in leads.items() if lead < _CLEAR_LEAD)]) + 1
    if behind:
        said = [tr("{loser} had the better of it as late as turn {n}.", n=behind[-1], **names)]
    elif settled - met > 3:
        said = [tr("For {turns} neither could gain.", turns=turns(settled - met))]
    else:
        said = [tr("{winner} had the upper hand from the first.", **names)]
    if turning := max(points, key=lambda each: sign * swing_after(view, each), default=None):
        if sign * swing_after(view, turning) > 0 and turning is not first_blow(view):
            words = Phrase("Turn {n} did most to decide it, at {cell}.")
            where = turning.foe if isinstance(turning, Engaged) else turning.who
            said.append(words(n=turn_of(turning.round), cell=cell_name(where.cell)))
    return said


def account(view: View, points: list[ev.AnyEvent]) -> str:
    """Up to the end, which the verdict tells."""
    if (first := first_blow(view)) is None:
        return ""
    met, cell = view.briefing.turn_of(first.round), cell_name(first.foe.cell)
    opening = tr("The armies met at {cell} in turn {n}.", cell=cell, n=met)
    return " ".join([opening, *_course(view, met, points)])
