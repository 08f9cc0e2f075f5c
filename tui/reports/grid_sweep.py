"""A sweep over two keys, as heat maps."""

from collections.abc import Sequence

from rich.text import Text

from tigertally.core.playtest.results import GridSweep, Sweep

from ..toolkit.sheet import width_of
from ..toolkit.text import tr, trn
from .comparison import sweep_text
from .html_report import HtmlReport
from .report import GAP, TextReport, number, percent
from .summary import add_partial_notice, add_title, interval

_SHADES, _ASCII_SHADES = " ░▒▓█", " .:*#"
_WINS = "#9db8e8", "#ccd9f0", "#ececec", "#f2cfc9", "#e8a095"  # from the enemy's blue to red
_LENGTHS = "#fbf7e6", "#f3e7b8", "#e9d488", "#ddbd58", "#cfa42c"
_CELL = 8  # columns


def any_sweep_text(found: Sweep | GridSweep, report: TextReport) -> Text:
    return sweep_text(found, report) if isinstance(found, Sweep) else grid_text(found, report)


def grid_text(found: GridSweep, report: TextReport) -> Text:
    first = found.steps[0].summary
    add_title(report, first, trn("{n:,} game a cell", "{n:,} games a cell", first.games))
    if first.games:
        side, (down, across) = next(iter(first.wins)), found.keys
        wins = [step.summary.wins[side] for step in found.steps]
        report.heading(tr("{side}'s wins", side=side.capitalize()))
        report.say(tr("Down: {down}. Across: {across}.", down=down, across=across))
        shares = [each.share or 0.0 for each in wins]
        _heat(report, found, list(map(percent, shares)), shares, _WINS)
        even = min(range(len(wins)), key=lambda nth: abs(shares[nth] - 1 / len(first.sides)))
        row, column = found.steps[even].values
        report.say(
            tr(
                "Nearest to even: {down}={row} with {across}={column}, at {share} ({interval}).",
                down=down, row=row, across=across, column=column, share=percent(shares[even]),
                interval=interval(wins[even]),
            )
        )  # fmt: skip
        report.heading(tr("Mean days") if first.kind == "campaign" else tr("Mean turns"))
        turns = [step.summary.turns.mean or 0.0 for step in found.steps]
        heats = [(each - min(turns)) / (max(turns) - min(turns) or 1) for each in turns]
        _heat(report, found, list(map(number, turns)), heats, _LENGTHS)
    add_partial_notice(report, first)
    return report.text()


def _heat(
    report: TextReport,
    found: GridSweep,
    labels: Sequence[str],
    heats: Sequence[float],
    colours: Sequence[str],
) -> None:
    """Heats run from 0 to 1. Columns that do not fit go in another table beneath."""
    shades, across, cells = _ASCII_SHADES if report.ascii else _SHADES, len(found.columns), []
    for label, heat in zip(labels, heats, strict=True):
        level = min(len(colours) - 1, int(heat * len(colours)))
        shade = "" if isinstance(report, HtmlReport) else shades[level] * 2
        cells.append(Text(f"{shade}{label:>5}", f"#000000 on {colours[level]}"))
    room = report.width - GAP - max(map(width_of, found.rows))
    fitting = max(1, room // (GAP + max(_CELL, *map(width_of, found.columns))))
    for first in range(0, across, fitting):
        names = found.columns[first : first + fitting]
        rows: list[list[str | Text]] = [["", *names]]
        for nth, value in enumerate(found.rows):
            start = nth * across + first
            rows.append([value, *cells[start : start + len(names)]])
        report.table(rows, ">" * (1 + len(names)))
