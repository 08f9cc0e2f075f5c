"""Two armies as tables. Each has a last axis of one, to suit any number of trials."""

from collections.abc import Callable

import numpy as np

from .....base.grid import FRONT, Facing, distance
from ....formulas.condition import side_towards
from ....protocol.sightings import Sighting
from ..situation import Situation
from .board import CELL, Array, board_of
from .matchups import Habits, breaking_point, habits_of, matchup, matchup_cost, sort_of

_TOUCHING = 2  # cells
_UNWILLING = 4  # cells' worth of bad odds at which a squad leaves a free enemy alone


class Forces:
    def __init__(
        self,
        s: Situation,
        armies: tuple[list[Sighting], list[Sighting]],
        facings: tuple[Facing, Facing],
        arrivals: dict[int, int],
    ) -> None:
        """`arrivals` gives the turns until each squad that is off the map comes on."""
        rules, morale = s.rules, s.rules.morale
        self.rules, self.board, self.armies = rules, board_of(rules, s.map), armies
        self.size = max(len(armies[0]), len(armies[1]))
        self.right, self.bottom = s.map.width * CELL - 1, s.map.height * CELL - 1
        self.men = self._table(lambda unit: unit.men, np.int32)
        self.morale = self._table(lambda unit: 100 * unit.morale, np.int32)
        self.moving = self._table(lambda unit: unit.moving, np.bool_)
        self.arrives = self._table(lambda unit: arrivals.get(unit.id, 0), np.int16)
        self.mounted = self._table(lambda unit: rules.troops[unit.troop].mounted, np.bool_)
        self.panic = self._table(lambda u: morale.friend_broke * morale.panic[u.training], np.int32)
        self.breaks_at, self.least = breaking_point(rules), 100 * rules.day.least
        habits: dict[int, Habits] = {u.id: habits_of(rules, sort_of(u)) for a in armies for u in a}
        self.stride = self._table(lambda unit: habits[unit.id].stride, np.int16)
        self.range = self._table(lambda unit: habits[unit.id].range * CELL, np.int16)
        self.braces = self._table(lambda unit: habits[unit.id].braces, np.bool_)
        self.keeps_away = self._table(lambda unit: habits[unit.id].keeps_away, np.bool_)
        self.shots_a_turn = self._table(lambda unit: habits[unit.id].shots, np.int32)
        self.shots = self._table(lambda u: 100 * u.ammunition * bool(habits[u.id].range), np.int32)
        cells = s.map.width * s.map.height
        self.costs_at: Array = self.mounted * np.intp(cells)
        self.backed: Array = np.stack([self.board.backed(facing) for facing in facings])
        self.backed_at: Array = np.repeat([0, cells], self.size)
        self.outnumbered: Array = np.array([0, *rules.melee.outnumbered])
        self.crowding = np.int16(2 * CELL * s.doctrine.crowding)
        self._pair_up(s)
        self._find_the_fights(s)

    def _table(self, value: Callable[[Sighting], int], kind: type) -> Array:
        rows = [[value(u) for u in army] + [0] * (self.size - len(army)) for army in self.armies]
        return np.array(rows, kind)[:, :, None]

    def _pair_up(self, s: Situation) -> None:
        light, weather = s.staff.knows.light, s.staff.weather
        table = np.zeros((2, self.size, self.size, 11), np.int32)
        for side, army in enumerate(self.armies):
            theirs = [sort_of(unit) for unit in self.armies[1 - side]]
            rows: dict[object, list[tuple[int, ...]]] = {}
            for nth, unit in enumerate(army):
                if (mine := sort_of(unit)) not in rows:
                    rows[mine] = [
                        (
                            *each.values, *each.weights, each.charge, each.shot_value,
                            each.shot_weight, matchup_cost(s.rules, mine, other, False),
                            matchup_cost(s.rules, mine, other, True),
                        )
                        for other in theirs
                        for each in [matchup(s.rules, mine, other, light, weather)]
                    ]  # fmt: skip
                table[side, nth, : len(theirs)] = rows[mine]
        columns = np.ascontiguousarray(np.moveaxis(table, 3, 0))
        self.values: Array = columns[0:3]
        self.weights: Array = columns[3:6]
        self.charge: Array = columns[6]
        self.shot_values: Array = columns[7]
        self.shot_weights: Array = columns[8]
        shoots = (self.shots > 0)[:, :, None]
        front = np.where(shoots, 0, columns[9][..., None])
        self.willing: Array = (front < _UNWILLING) | ~self.mounted[:, :, None]
        self.front_cost: Array = (CELL * front).astype(np.int16)
        flank = columns[10][..., None] + s.doctrine.crowding - s.doctrine.flank_cost
        self.flank_cost: Array = (CELL * np.where(shoots, s.doctrine.engage, flank)).astype(
            np.int16
        )

    def _find_the_fights(self, s: Situation) -> None:
        self.contact: Array = np.zeros((2, self.size, self.size, 1), np.bool_)
        self.at_flank: Array = np.zeros_like(self.contact)
        for i, ours in enumerate(self.armies[0]):
            for j, theirs in enumerate(self.armies[1] if s.in_melee(ours) else []):
                if theirs.foes and distance(ours.cell, theirs.cell) <= _TOUCHING:
                    self.contact[0, i, j] = self.contact[1, j, i] = True
                    self.at_flank[0, i, j] = side_towards(s.rules, theirs, ours.cell) != FRONT
                    self.at_flank[1, j, i] = side_towards(s.rules, ours, theirs.cell) != FRONT
