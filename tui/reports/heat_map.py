"""Where men fell, over the scenario's map."""

from collections import Counter

from rich.text import Text

from tigertally.core.base.grid import Cell, column_name, parse_cell
from tigertally.core.playtest.results import Fallen

from .report import Report

_SHADES, _ASCII_SHADES = "░▒▓█", "1234"
_STYLES = "yellow", "bright_yellow", "bright_red", "bold red"
_STEP = 3  # each shade stands for up to this many times the dead of the one before
_MARGIN = 6
_MOST_PLACES = 8
_LABELS_EVERY = 5


def heat_map(page: Report, fallen: Fallen, games: int) -> None:
    """A map too wide for the page is drawn with a square of cells to each character."""
    if not fallen.cells:
        return
    if not fallen.ground:
        page.heading("Where men fell", "dead a game, by the nearest place")
        most_first = list(fallen.cells.items())[:_MOST_PLACES]
        page.say(f"{', '.join(f'{name} {dead / games:.1f}' for name, dead in most_first)}.")
        return
    ground, room = fallen.ground, page.width - _MARGIN
    scale = -(-len(ground[0]) // room)
    pitch = 2 if 2 * len(ground[0]) <= room else 1
    dead: Counter[Cell] = Counter()
    for name, count in fallen.cells.items():
        x, y = parse_cell(name) or (0, 0)
        dead[x // scale, y // scale] += count
    most, shades = max(dead.values()), _ASCII_SHADES if page.ascii else _SHADES
    tops = [most / _STEP**power for power in reversed(range(len(shades)))]
    page.heading("Where men fell", f"most at {', '.join(list(fallen.cells)[:3])}")
    columns = range(0, len(ground[0]), scale)
    ruler = "".join(column_name(x).ljust(_LABELS_EVERY * pitch) for x in columns[::_LABELS_EVERY])
    page.line((" " * _MARGIN + ruler)[: page.width].rstrip(), "dim")
    for y in range(0, len(ground), scale):
        line = Text.assemble((f"{y + 1:>{_MARGIN - 1}} ", "dim"))
        for x in columns:
            if count := dead[x // scale, y // scale]:
                level = sum(count > top for top in tops)
                line.append(shades[level] * pitch, _STYLES[level])
            else:
                line.append(ground[y][x].ljust(pitch), "dim")
        line.rstrip()
        page.line(line)
    key = "  ".join(
        f"{shade} {float(f'{top / games:.2g}'):g}" for shade, top in zip(shades, tops, strict=True)
    )
    page.say(f"Dead a game in {f'{scale}x{scale} cells' if scale > 1 else 'a cell'}, up to: {key}")
