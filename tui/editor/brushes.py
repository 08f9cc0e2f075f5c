"""Brushes, and what they do to the map."""

from collections.abc import Iterable
from typing import NamedTuple

from tigertally.core.base.grid import AHEAD, Cell, distance
from tigertally.core.battle.formulas.battle_map import BattleMap
from tigertally.core.battle.scenario.schema import LEVELS, rows_of
from tigertally.core.frontend.scenario_editing import Plain
from tigertally.core.rules.ruleset import Rules

from ..toolkit.text import tr, tr_data
from .draft import with_value

Grid = list[list[str]]
WIDEST = 5  # cells round the cursor


class Brush(NamedTuple):
    """It lays either a kind of ground or a level of height."""

    tile: int
    level: int | None = None
    radius: int = 0

    def cells(self, centre: Cell) -> list[Cell]:
        (x, y), reach = centre, self.radius
        square = rectangle((x - reach, y - reach), (x + reach, y + reach))
        return [cell for cell in square if distance(centre, cell) <= reach]

    def words(self, rules: Rules, battle_map: BattleMap) -> str:
        if self.level is None:
            return tr_data(rules.tiles[self.tile].title)
        return tr(
            "height {level} ({metres} m)", level=self.level, metres=self.level * battle_map.rise
        )


def rectangle(a: Cell, b: Cell) -> list[Cell]:
    (left, right), (top, bottom) = sorted((a[0], b[0])), sorted((a[1], b[1]))
    return [(x, y) for y in range(top, bottom + 1) for x in range(left, right + 1)]


def level_at(battle_map: BattleMap, cell: Cell) -> int:
    return battle_map.metres(cell) // battle_map.rise


def patch(battle_map: BattleMap, start: Cell, by_height: bool) -> set[Cell]:
    """The cells joined to this one by their sides that have the same ground, or height."""
    read = battle_map.metres if by_height else battle_map.tile
    wanted, found, edge = read(start), {start}, [start]
    while edge:
        x, y = edge.pop()
        for cell in ((x + dx, y + dy) for dx, dy in AHEAD.values()):
            if cell not in found and battle_map.holds(cell) and read(cell) == wanted:
                found.add(cell)
                edge.append(cell)
    return found


def painted(plain: Plain, battle_map: BattleMap, brush: Brush, cells: Iterable[Cell]) -> Plain:
    symbol = chr(brush.tile) if brush.level is None else _level_symbol(brush.level)
    layer = "ground" if brush.level is None else "height"
    return _overdrawn(
        plain, battle_map, layer, dict.fromkeys(filter(battle_map.holds, cells), symbol)
    )


def raised(plain: Plain, battle_map: BattleMap, cells: Iterable[Cell], steps: int) -> Plain:
    symbols = {
        c: _level_symbol(level_at(battle_map, c) + steps) for c in filter(battle_map.holds, cells)
    }
    return _overdrawn(plain, battle_map, "height", symbols)


def _level_symbol(level: int) -> str:
    return "." if level <= 0 else LEVELS[min(level, len(LEVELS) - 1)]


def _grid(plain: Plain, battle_map: BattleMap, layer: str) -> Grid:
    rows = rows_of(plain["map"].get(layer, "")) or ["." * battle_map.width] * battle_map.height
    return [list(row) for row in rows]


def _overdrawn(plain: Plain, battle_map: BattleMap, layer: str, symbols: dict[Cell, str]) -> Plain:
    grid = _grid(plain, battle_map, layer)
    if all(grid[y][x] == symbol for (x, y), symbol in symbols.items()):
        return plain
    for (x, y), symbol in symbols.items():
        grid[y][x] = symbol
    return _with_grid(plain, layer, grid)


def _with_grid(plain: Plain, layer: str, grid: Grid) -> Plain:
    text = "".join("".join(row) + "\n" for row in grid)
    flat = layer == "height" and not text.strip(".0\n")
    result: Plain = with_value(plain, ("map", layer), None if flat else text)
    return result
