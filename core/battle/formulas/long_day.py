"""What hours under arms, the weather and thirst take from a squad."""

from collections.abc import Iterable

from ...base.grid import Cell, distance
from ...rules.ruleset import Rules
from .battle_map import BattleMap
from .condition import UnitCondition

_HOUR = 60


def minutes_of(rules: Rules, rounds: int) -> int:
    return rounds * rules.time.round_seconds // 60


def is_by_water(rules: Rules, ground: BattleMap, cell: Cell) -> bool:
    reach = rules.day.water_reach
    span = range(-reach, reach + 1)
    near = [(cell[0] + dx, cell[1] + dy) for dy in span for dx in span]
    return any(
        ground.holds(each)
        and distance(cell, each) <= reach
        and rules.tiles[ground.tile(each)].water
        for each in near
    )


def wear(
    rules: Rules,
    ground: BattleMap,
    unit: UnitCondition,
    cell: Cell,
    camps: Iterable[tuple[Cell, int]],
    weather: str | None,
    start: int,
    end: int,
) -> tuple[int, int]:
    """Hundredths of morale lost to weariness, and to thirst, by a squad that stays in that cell.

    `start` and `end` are minutes under arms. `camps` are its own, each with its radius.
    """
    day = rules.day
    weary, thirsty = (
        max(0, end - max(start, day.fresh_for)),
        max(0, end - max(start, day.water_for)),
    )
    if not (weary or thirsty) or any(distance(cell, at) <= radius for at, radius in camps):
        return 0, 0
    if rules.tiles[ground.tile(cell)].shelter:
        weary = 0
    if thirsty and is_by_water(rules, ground, cell):
        thirsty = 0
    hindrance = rules.armour[unit.kit.armour].hindrance if unit.kit else 0
    percent = rules.weather[weather].wear if weather else 100
    rate = day.weariness + day.burdened * hindrance
    return weary * rate * percent // _HOUR, thirsty * day.thirst * percent // _HOUR
