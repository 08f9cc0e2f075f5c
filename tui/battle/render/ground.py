"""A battlefield's ground: quiet, shaded by its relief, and dark where it is out of sight."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from tigertally.core.battle.formulas.battle_map import BattleMap
from tigertally.core.battle.formulas.sight import HIDDEN
from tigertally.core.rules.ruleset import Rules

from ...toolkit.blending import blended_rows
from ...toolkit.look import Look
from ...toolkit.shades import SHADES
from ...toolkit.sheet import Sheet
from ...toolkit.viewport import NEAR, MapFrame

Glyph = tuple[str, str]  # two characters, and their ink
Rows = list[tuple[list[str], list[str]]]

_LEVEL = 7  # the shade of flat ground in sight
_UNSEEN = 2  # and out of it
_HIGHEST, _LIT = 9, 3.5  # shades that the highest ground gains, and a slope that faces the light
_MARKED_LEVELS = 4  # where height is shown by a mark


def terrain_name(rules: Rules, tile: int) -> str:
    return next((name for name, each in rules.terrain.items() if ord(each.symbol) == tile), "")


def terrain_glyph(look: Look, rules: Rules, tile: int) -> Glyph:
    drawn = look.terrain.get(terrain_name(rules, tile), {})
    glyph = chr(tile) + " " if look.ascii or not drawn else drawn["glyph"]
    return glyph, drawn.get("ink", "stone")


def _texture(look: Look, rules: Rules, tile: int) -> str:
    """The characters that a larger cell is strewn with."""
    drawn = look.terrain.get(terrain_name(rules, tile), {})
    strewn = drawn.get("texture", "")
    if look.ascii or not strewn:
        return "".join(chr(tile) if each != " " else " " for each in strewn) or chr(tile) + " "
    return strewn


@lru_cache(4)
def _relief(ground: BattleMap) -> NDArray[np.float64]:
    """For each cell, the shades that it gains by its height and by the light from the north-west.

    Ground that he has not explored counts as level with its neighbour, and so casts no shadow.
    """
    tiles, levels = ground.layers()[..., 0], ground.layers()[..., 1].astype(float)
    known, edged = np.pad(tiles > 0, 1, "edge"), np.pad(levels, 1, "edge")

    def beside(dx: int, dy: int) -> NDArray[np.float64]:
        part = np.s_[1 + dy : ground.height + 1 + dy, 1 + dx : ground.width + 1 + dx]
        return np.where(known[part], edged[part], levels)

    slope = beside(1, 0) - beside(-1, 0) + beside(0, 1) - beside(0, -1)
    height: NDArray[np.float64] = _HIGHEST * levels / max(_MARKED_LEVELS, levels.max())
    return height + _LIT * np.tanh(slope / 2.5)


def _spread(layer: NDArray[np.float64], first: int, count: int, each: int) -> NDArray[np.float64]:
    """Rows of cells as `each` rows of characters apiece, blended from one to the next."""
    return blended_rows(layer, first + (np.arange(count * each) + 0.5) / each)


@lru_cache(8)
def ground_rows(
    look: Look, rules: Rules, ground: BattleMap, distances: bytes, frame: MapFrame
) -> Rows:
    """Height is a shade where there are colours enough, and otherwise a mark."""
    (left, top), (across, down), (columns, rows) = frame.corner, frame.shown, frame.zoom
    relief = _spread(_spread(_relief(ground), top, down, rows).T, left, across, columns).T
    highest = max(_MARKED_LEVELS, *ground.data[1::2])
    tiles = set(ground.data[::2]) - {0}
    glyphs = {tile: terrain_glyph(look, rules, tile) for tile in tiles}
    textures = {tile: _texture(look, rules, tile) for tile in tiles}
    signs = {tile: look.character("terrain", terrain_name(rules, tile)) for tile in tiles}
    found: Rows = []
    for row, gains in enumerate(relief.tolist()):
        chars, inks = list[str](), list[str]()
        for column, gain in enumerate(gains):
            spot = (top + row // rows) * ground.width + left + column // columns
            tile, level = ground.data[2 * spot], ground.data[2 * spot + 1]
            if not tile:
                chars.append(" ")
                inks.append("unexplored")
                continue
            glyph, ink = glyphs[tile]
            if frame.zoom == NEAR:
                # A change of shade within a cell would double the bytes, and hardly show.
                char, gain = glyph[column % 2], gains[column - column % 2]
            else:
                strewn = _scatter(left * columns + column, top * rows + row)
                char = textures[tile][strewn % len(textures[tile])]
            if level and look.colours != 256 and (column % columns, row % rows) == (1, 0):
                char = look.glyph["heights"][(level * _MARKED_LEVELS - 1) // highest]
            if sign := signs[tile]:
                char = (sign, "")[column % 2]
            if distances[spot] == HIDDEN:
                ink = f"{ink} unseen {look.shade(_clipped(_UNSEEN + gain * 0.45))}"
            else:
                ink = f"{look.shade(_clipped(max(_UNSEEN + 2, _LEVEL + gain)))} {ink}"
            chars.append(char)
            inks.append(ink)
        found.append((chars, inks))
    return found


def _clipped(shade: float) -> int:
    return max(0, min(SHADES - 1, round(shade)))


def _scatter(x: int, y: int) -> int:
    """The same for a place every time, and unlike its neighbours'."""
    mixed = (x * 374761393 + y * 668265263) % (1 << 32)
    return (mixed ^ mixed >> 13) * 1274126177 % (1 << 32) >> 16


def draw_ground(
    sheet: Sheet, frame: MapFrame, rules: Rules, ground: BattleMap, distances: bytes
) -> None:
    x, top, width, _ = frame.area
    rows = ground_rows(sheet.look, rules, ground, distances, frame)
    for y, (chars, inks) in enumerate(rows, top):
        sheet.chars[y][x : x + width], sheet.inks[y][x : x + width] = chars, inks
