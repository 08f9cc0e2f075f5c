"""How far a squad has to go to come at each enemy's front or open side, round all who stand."""

from typing import NamedTuple

from ....base.grid import Cell, distance, offset, relative
from ...formulas.barriers import open_slants
from ...formulas.condition import wings_of
from ...formulas.flood import FAR, flood
from ...formulas.resolved import going_for
from ...protocol.sightings import Sighting
from ..navigation import zone_of
from .model.board import Array
from .situation import Situation

_CLEAR = 2  # cells from an enemy's edge at which one lines up to go in
_PAST_A_FRIEND = 200  # percent of the time for a cell, since others pass there too


class Approach(NamedTuple):
    cells: int  # as of open ground
    way: tuple[Cell, ...]  # the waypoint from which to go in, if he needs one
    at_flank: bool


class Approaches:
    def __init__(self, s: Situation) -> None:
        self.s = s
        self._tables: dict[bool, tuple[Array, Array]] = {}

    def _ground(self, mounted: bool) -> tuple[Array, Array]:
        if mounted not in self._tables:
            s, going = self.s, going_for(self.s.rules, mounted)
            tiles = s.map.layers()[..., 0]
            costs = going.cost_array.take(tiles)
            for friend in s.friends:
                if friend.role == "squad" and not friend.moving:
                    costs[friend.cell[1], friend.cell[0]] *= (
                        0 if friend.foes else _PAST_A_FRIEND // 100
                    )
            for enemy in s.enemies:
                if enemy.foes or not enemy.moving:
                    for x, y in zone_of(
                        enemy.cell, enemy.facing, wings_of(s.rules, enemy.formation)
                    ):
                        if s.map.holds((x, y)):
                            costs[y, x] = 0
            self._tables[mounted] = costs, open_slants(going.height_array.take(tiles))
        return self._tables[mounted]

    def of(self, unit: Sighting) -> dict[int, list[Approach]]:
        """By enemy: the shortest ways to his open side and to his front, where there are any."""
        s, mounted = self.s, self.s.rules.troops[unit.troop].mounted
        costs, slants = self._ground(mounted)
        times = flood(going_for(s.rules, mounted), costs, slants, [unit.cell])
        return {enemy.id: self._to(unit, enemy, times) for enemy in s.enemies}

    def _to(self, unit: Sighting, enemy: Sighting, times: Array) -> list[Approach]:
        s, found = self.s, []
        wide = _CLEAR + wings_of(s.rules, enemy.formation)
        open_side = (
            (-1, -wide),
            (-1, wide),
            (0, -wide),
            (0, wide),
            (-_CLEAR, 0),
            (-_CLEAR, -1),
            (-_CLEAR, 1),
        )
        front = [(_CLEAR, side) for side in range(-wide, wide + 1)]
        for at_flank, spots in ((True, open_side), (False, front)):
            best, least = enemy.cell, FAR
            for forward, sideways in spots if enemy.foes or not at_flank else ():
                cell = offset(enemy.cell, enemy.facing, forward, sideways)
                if s.map.holds(cell) and (time := times.item(cell[1], cell[0])) < least:
                    best, least = cell, time
            if least < FAR:
                behind = relative(enemy.cell, enemy.facing, unit.cell)[0] <= 0
                cells = least // (100 * s.rules.movement.straight)
                direct = not at_flank or (behind and cells <= distance(unit.cell, enemy.cell))
                found.append(Approach(cells + 1, () if direct else (best,), at_flank))
        if not enemy.foes and (cells := s.cells_to_fight(unit, enemy) or 0):
            nearest = min([each.cells for each in found] or [cells + s.doctrine.counter])
            return [Approach(max(cells - 1, min(nearest, cells + s.doctrine.shy)), (), False)]
        return found
