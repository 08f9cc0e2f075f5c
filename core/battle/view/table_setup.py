"""A battle as it is set out on a table, where both players see all of it."""

from typing import NamedTuple

from ...base.ids import Side
from ...rules.ruleset import Rules
from ..protocol.sightings import Sighting, Soldier
from ..scenario.schema import BattleScenario
from .view import View


class Piece(NamedTuple):
    label: str  # on its counter; a prop has none
    name: str
    unit: Sighting
    men: tuple[Soldier, ...]  # the leader first
    full_breath: int  # points, of all its men
    late: bool  # it begins off the map


class TableSetup(NamedTuple):
    rules: Rules
    scenario: BattleScenario
    pieces: list[Piece]
    views: dict[Side, View]  # for what each side is told

    def of(self, side: Side) -> list[Piece]:
        """Those that lay cards."""
        return [each for each in self.pieces if each.unit.side == side and each.label]

    def has(self, role: str) -> bool:
        return any(each.unit.role == role for each in self.pieces)
