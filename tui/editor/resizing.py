"""Changes the size of a scenario's map, and of its variants' maps."""

from typing import Any

from tigertally.core.base.grid import Cell, cell_name, parse_cell
from tigertally.core.battle.formulas.battle_map import BattleMap
from tigertally.core.battle.scenario.schema import MOST_CELLS, rows_of
from tigertally.core.frontend.scenario_editing import Plain

from .draft import with_value


def resized(
    plain: Plain, battle_map: BattleMap, size: tuple[int, int], shift: Cell, fill: str
) -> Plain:
    """Everything keeps its ground; what would fall off the map is brought to its edge.

    A variant's own map gains or loses as much as the scenario's, on the same sides.
    """

    def grown(rows: list[str]) -> BattleMap:
        sides = len(rows[0]) + size[0] - battle_map.width, len(rows) + size[1] - battle_map.height
        width, height = (max(1, min(side, MOST_CELLS)) for side in sides)
        return BattleMap(width, height, battle_map.rise)

    def moved(value: Any, key: str, bounds: BattleMap) -> Any:
        if isinstance(value, dict):
            return {k: moved(each, _last_word(k) or key, bounds) for k, each in value.items()}
        if isinstance(value, list):
            return [moved(each, key, bounds) for each in value]
        if not isinstance(value, str):
            return value
        if key in ("at", "to", "zone") and (cell := parse_cell(value)):
            to = bounds.clamp((cell[0] + shift[0], cell[1] + shift[1]))
            return value if to == cell else cell_name(to)
        if key in ("ground", "height") and (rows := rows_of(value)):
            return _shifted(rows, grown(rows), shift, fill if key == "ground" else ".")
        return value

    whole = BattleMap(*size, battle_map.rise)
    result: Plain = moved(with_value(plain, ("variants",), None), "", whole)
    for name, variant in plain.get("variants", {}).items():
        own = _ground_in(variant)
        result = with_value(
            result, ("variants", name), moved(variant, "", grown(own) if own else whole)
        )
    return result


def _last_word(key: str) -> str:
    """A variant's keys are dotted and in any case, and may end in the number of a waypoint."""
    words = (part.strip().lower() for part in reversed(key.split(".")))
    return next((word for word in words if not word.isdecimal()), "")


def _ground_in(table: Plain) -> list[str]:
    for key, value in table.items():
        if isinstance(value, str) and _last_word(key) == "ground":
            return rows_of(value)
        if isinstance(value, dict) and (rows := _ground_in(value)):
            return rows
    return []


def _shifted(rows: list[str], bounds: BattleMap, shift: Cell, blank: str) -> str:
    old = {
        (x + shift[0], y + shift[1]): symbol
        for y, row in enumerate(rows)
        for x, symbol in enumerate(row)
    }
    return "".join(
        "".join(old.get((x, y), blank) for x in range(bounds.width)) + "\n"
        for y in range(bounds.height)
    )
