"""The square grid. x grows eastwards and y southwards; a cell is said aloud as "G12"."""

import re
import unicodedata
from typing import Literal

Cell = tuple[int, int]
Facing = Literal["north", "east", "south", "west"]

AHEAD: dict[Facing, Cell] = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}
OPPOSITE: dict[Facing, Facing] = {
    "north": "south",
    "east": "west",
    "south": "north",
    "west": "east",
}
STEPS: tuple[Cell, ...] = ((0, -1), (0, 1), (1, 0), (-1, 0), (1, -1), (-1, -1), (1, 1), (-1, 1))

# The side of a unit that something lies on. They index the lists of a formation.
FRONT = 0
FLANK = 1
REAR = 2


def distance(a: Cell, b: Cell) -> int:
    """Whole cells, close to the straight line. All eight neighbours are at 1."""
    dx, dy = a[0] - b[0], a[1] - b[1]
    if dx < 0:
        dx = -dx
    if dy < 0:
        dy = -dy
    return dx + (dy >> 1) if dx > dy else dy + (dx >> 1)


def around(cell: Cell) -> list[Cell]:
    x, y = cell
    return [
        (x, y - 1), (x, y + 1), (x + 1, y), (x - 1, y),
        (x + 1, y - 1), (x - 1, y - 1), (x + 1, y + 1), (x - 1, y + 1),
    ]  # fmt: skip


def offset(cell: Cell, facing: Facing, forward: int, sideways: int = 0) -> Cell:
    """Sideways is south or east whichever way one faces, so mirrored armies act alike."""
    if facing == "west" or facing == "north":
        forward = -forward
    if facing == "east" or facing == "west":
        return cell[0] + forward, cell[1] + sideways
    return cell[0] + sideways, cell[1] + forward


def relative(origin: Cell, facing: Facing, cell: Cell) -> tuple[int, int]:
    """The forward and sideways parts that `offset` would need to reach the cell."""
    x, y = cell[0] - origin[0], cell[1] - origin[1]
    if facing == "east" or facing == "west":
        return x if facing == "east" else -x, y
    return y if facing == "south" else -y, x


def aspect(origin: Cell, facing: Facing, cell: Cell, wings: int = 0) -> int:
    """Which side of a unit the cell is on. Wings widen the front and the rear."""
    forward, sideways = relative(origin, facing, cell)
    beyond = abs(sideways) - wings
    if forward > 0:
        return FRONT if forward >= beyond else FLANK
    return REAR if forward < 0 and -forward > beyond else FLANK


def towards(origin: Cell, cell: Cell, facing: Facing) -> Facing:
    """The facing that looks at a cell; the present one if that already does."""
    dx, dy = cell[0] - origin[0], cell[1] - origin[1]
    across: Facing = "east" if dx > 0 else "west"
    along: Facing = "south" if dy > 0 else "north"
    if abs(dx) == abs(dy):
        return facing if dx == 0 or facing in (across, along) else across
    return across if abs(dx) > abs(dy) else along


def share_of(whole: int, part: int, parts: int) -> int:
    """whole * part / parts to the nearest integer, halves towards zero in either direction."""
    size = (2 * abs(whole) * part + parts - 1) // (2 * parts)
    return size if whole >= 0 else -size


def straight_line(a: Cell, b: Cell) -> list[Cell]:
    """The cells after a, up to and including b. It rounds as `share_of` does."""
    x, y, wide, tall = a[0], a[1], abs(b[0] - a[0]), abs(b[1] - a[1])
    east, south, steps = 1 if b[0] > x else -1, 1 if b[1] > y else -1, max(wide, tall)
    line, across, down = [], steps - 1, steps - 1
    for _ in range(steps):
        across += 2 * wide
        down += 2 * tall
        if across >= 2 * steps:
            x, across = x + east, across - 2 * steps
        if down >= 2 * steps:
            y, down = y + south, down - 2 * steps
        line.append((x, y))
    return line


def centre(cells: list[Cell]) -> Cell:
    """The mean cell, rounded towards the first so that no compass direction is favoured."""
    x, y = cells[0]
    dx, dy = sum(c[0] - x for c in cells), sum(c[1] - y for c in cells)
    return x + share_of(dx, 1, len(cells)), y + share_of(dy, 1, len(cells))


def column_name(x: int) -> str:
    letter = chr(ord("A") + x % 26)
    return letter if x < 26 else column_name(x // 26 - 1) + letter


def cell_name(cell: Cell) -> str:
    return f"{column_name(cell[0])}{cell[1] + 1}"


def parse_cell(name: str) -> Cell | None:
    plain = unicodedata.normalize("NFKC", name).upper()
    found = re.fullmatch(r"\s*([A-Z]{1,3})\s*([0-9]{1,4})\s*", plain)
    if not found or int(found[2]) == 0:
        return None
    column = 0
    for letter in found[1]:
        column = column * 26 + ord(letter) - ord("A") + 1
    return column - 1, int(found[2]) - 1
