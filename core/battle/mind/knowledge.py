"""One officer's knowledge of the field, built only from what he has seen or been told."""

from collections.abc import Iterable

from ...base.dice import draw_below
from ...base.ids import Side, UnitId
from ...base.records import Record
from ...rules.battle import LightName
from ..formulas.battle_map import BattleMap
from ..protocol.sightings import Sighting


class Knowledge(Record):
    me: UnitId
    side: Side
    map: BattleMap
    contacts: dict[UnitId, Sighting]  # each unit as last seen, by him or by whoever told him
    seed: int  # of his own random choices; it says nothing of the game's dice
    now: int = 0
    light: LightName = "day"
    broken: Side | None = None  # the army that he has seen break
    broken_at: int = 0

    def hear_of(self, sightings: Iterable[Sighting]) -> None:
        """Keeps the newer of two accounts of a unit."""
        contacts = self.contacts
        for sighting in sightings:
            known = contacts.get(sighting.id)
            if known is None or known.round < sighting.round:
                contacts[sighting.id] = sighting

    def map_ground_under(self, unit: Sighting) -> None:
        """Whoever knows where a unit is knows what it stands on."""
        self.map = self.map.marked(unit.cell, unit.tile, unit.metres)

    def random_below(self, limit: int, when: int, purpose: str, nth: int = 0) -> int:
        """From 0 to limit - 1: the same whenever he asks himself the same question."""
        return draw_below(limit, self.seed, when, self.me, purpose, nth)
