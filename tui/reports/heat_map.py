"""Where men fell, over the scenario's map."""

from collections import Counter

from rich.text import Text

from tigertally.core.base.grid import Cell, column_name, parse_cell
from tigertally.core.playtest.results import Fallen

from ..common.svg_field import FieldPicture
from ..toolkit.text import join_list, tr
from .html_report import HtmlReport
from .report import TextReport

_SHADES, _ASCII_SHADES = "░▒▓█", "1234"
_STYLES = "yellow", "bright_yellow", "bright_red", "bold red"
_STEP = 3  # each shade stands for up to this many times the dead of the one before
_MARGIN = 6
_MOST_PLACES = 8
_LABELS_EVERY = 5


def heat_map(report: TextReport, fallen: Fallen, games: int) -> None:
    """A map too wide for the page is drawn with a square of cells to each character."""
    if not fallen.cells:
        return
    if not fallen.ground:
        report.heading(tr("Where men fell"), tr("dead a game, by the nearest place"))
        most_first = list(fallen.cells.items())[:_MOST_PLACES]
        places = join_list(f"{name} {dead / games:.1f}" for name, dead in most_first)
        report.say(tr("{list}.", list=places))
        return
    worst = join_list(list(fallen.cells)[:3])
    report.heading(tr("Where men fell"), tr("most at {cells}", cells=worst))
    if isinstance(report, HtmlReport):
        _draw(report, fallen, games)
        return
    ground, room = fallen.ground, report.width - _MARGIN
    scale = -(-len(ground[0]) // room)
    pitch = 2 if 2 * len(ground[0]) <= room else 1
    dead: Counter[Cell] = Counter()
    for name, count in fallen.cells.items():
        x, y = parse_cell(name) or (0, 0)
        dead[x // scale, y // scale] += count
    most, shades = max(dead.values()), _ASCII_SHADES if report.ascii else _SHADES
    tops = [most / _STEP**power for power in reversed(range(len(shades)))]
    columns = range(0, len(ground[0]), scale)
    ruler = "".join(column_name(x).ljust(_LABELS_EVERY * pitch) for x in columns[::_LABELS_EVERY])
    report.line((" " * _MARGIN + ruler)[: report.width].rstrip(), "dim")
    for y in range(0, len(ground), scale):
        line = Text.assemble((f"{y + 1:>{_MARGIN - 1}} ", "dim"))
        for x in columns:
            if count := dead[x // scale, y // scale]:
                level = sum(count > top for top in tops)
                line.append(shades[level] * pitch, _STYLES[level])
            else:
                line.append(ground[y][x].ljust(pitch), "dim")
        line.rstrip()
        report.line(line)
    legend = "  ".join(
        f"{shade} {float(f'{top / games:.2g}'):g}" for shade, top in zip(shades, tops, strict=True)
    )
    report.say(
        tr("Dead a game in {n}x{n} cells, up to: {legend}", n=scale, legend=legend)
        if scale > 1
        else tr("Dead a game in a cell, up to: {legend}", legend=legend)
    )


def _draw(report: HtmlReport, fallen: Fallen, games: int) -> None:
    picture, most = FieldPicture(fallen.ground), max(fallen.cells.values())
    for name, dead in fallen.cells.items():
        tip = tr("{cell}: {dead:.2g} dead a game", cell=name, dead=dead / games)
        picture.shade(parse_cell(name) or (0, 0), 0.9 * (dead / most) ** 0.5, tip)
    report.add(picture.svg)
    report.say(tr("The darkest cell has {dead:.2g} dead a game.", dead=most / games), "dim")
