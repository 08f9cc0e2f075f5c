"""The picture behind the main menu: a bronze tiger before far hills, in half blocks."""

from math import sin

from ..toolkit.look import ui_data
from ..toolkit.sheet import Box, Sheet

# Each range, from the farthest: its shade, where it lies down the screen, its height and its waves.
_RANGES = (
    (4, 0.50, 0.20, (0.043, 0.117, 0.29)),
    (6, 0.66, 0.13, (0.061, 0.139, 0.37)),
    (8, 0.84, 0.07, (0.031, 0.093, 0.21)),
)
_SKY = 2


def _shade(x: int, y: int, size: tuple[int, int]) -> int:
    along, found = 130 * x / size[0], _SKY
    for nth, (shade, lies, height, waves) in enumerate(_RANGES):
        rise = sum(
            abs(sin(along * wave + 2 * nth)) / (n + 1) ** 1.6 for n, wave in enumerate(waves)
        )
        if y >= size[1] * (lies + height * (rise - 0.9)):
            found = shade
    return found


def size_of(name: str, scale: int = 1) -> tuple[int, int]:
    """In columns and rows."""
    rows = _pixels(name)
    return scale * max(map(len, rows)), -(-scale * len(rows) // 2)


def _pixels(name: str) -> list[str]:
    picture: str = ui_data("art")["pictures"][name]
    return picture.splitlines()


def draw_title(sheet: Sheet, box: Box, pictures: list[tuple[str, int, int, int]]) -> None:
    """Each picture is a name, a column, a row and a scale. Without colours there are no hills."""
    look, colours = sheet.look, ui_data("art")["inks"]
    painted: dict[tuple[int, int], str] = {}
    for name, left, top, scale in pictures:
        for y, row in enumerate(row for row in _pixels(name) for _ in range(scale)):
            for x, pixel in enumerate(pixel for pixel in row for _ in range(scale)):
                if pixel in colours:
                    painted[left + x, 2 * top + y] = colours[pixel]
    size = box.width, 2 * box.height
    for y in range(box.y, box.y + box.height):
        for x in range(box.x, box.x + box.width):
            upper, lower = painted.get((x, 2 * y)), painted.get((x, 2 * y + 1))
            if look.colours != 256 or look.ascii:
                solid = [ink not in (None, "art-dark") for ink in (upper, lower)]
                ink = upper if solid[0] else lower
                sheet.put(x, y, look.glyph["halves"][solid[0] + 2 * solid[1]], ink or "")
                continue
            above = upper or look.shade(_shade(x, 2 * y, size), upper=True)
            below = f"on-{lower}" if lower else look.shade(_shade(x, 2 * y + 1, size))
            same = (upper, lower) == (None, None) and above[5:] == below[5:]
            sheet.put(
                x, y, *((" ", below) if same else (look.glyph["halves"][1], f"{above} {below}"))
            )
