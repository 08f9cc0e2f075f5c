"""All that a player is given: the rules, his own headquarters, and the result once there is one."""

from typing import NamedTuple

from ...base.grid import Cell
from ...base.ids import Side, UnitId
from ...base.messages import Message, from_data, message
from ...rules.ruleset import Rules
from ..formulas.battle_map import BattleMap
from ..mind.refusals import refusal
from ..mind.staff import BattleStaff
from ..protocol.dispatches import Briefing
from ..protocol.orders import Instruction
from ..protocol.sightings import Casualties, Sighting, Verdict


class BattleOutcome(NamedTuple):
    verdict: Verdict
    tallies: dict[Side, Casualties]


class View(NamedTuple):
    rules: Rules
    staff: BattleStaff
    outcome: BattleOutcome | None = None
    all_seeing: bool = False  # the umpire's view, in which no side is "ours"

    @property
    def briefing(self) -> Briefing:
        return self.staff.briefing

    @property
    def side(self) -> Side:
        return self.staff.knows.side

    @property
    def office(self) -> Message:
        """Who he is. Single figures have no commander, and go by their side's name.

        A man of the house that his side is named for needs no more than his own.
        """
        army, me = self.briefing.names[self.side], self.briefing.army.get(self.staff.knows.me)
        if not (me and me.role in ("commander", "squad")):
            return from_data(army)
        if army in me.name.split():
            return from_data(me.name)
        return message("battle.office", name=me.name, army=from_data(army))

    @property
    def round(self) -> int:
        return self.staff.knows.now

    @property
    def turn(self) -> int:
        return self.briefing.turn_of(self.round)

    @property
    def map(self) -> BattleMap:
        return self.staff.knows.map

    @property
    def size(self) -> tuple[int, int]:
        return self.map.width, self.map.height

    @property
    def objectives(self) -> list[Cell]:
        return [objective.cell for objective in self.briefing.objectives]

    def ground(self, cell: Cell) -> tuple[str, int] | None:
        """The terrain's name and its height in metres; None if unexplored or off the map."""
        tile = self.map.tile(cell) if self.map.holds(cell) else 0
        names = [name for name, each in self.rules.terrain.items() if ord(each.symbol) == tile]
        return (names[0], self.map.metres(cell)) if names else None

    def unit(self, id: UnitId) -> Sighting:
        return self.staff.knows.contacts[id]

    def army(self) -> list[Sighting]:
        """His own units, as last known, less those that he knows to be gone."""
        return [self.unit(id) for id in self.briefing.army if id not in self.staff.fates]

    def enemies(self) -> list[Sighting]:
        found = [each for each in self.staff.knows.contacts.values() if each.side != self.side]
        return sorted(found, key=lambda each: each.id)

    def why_not(self, instruction: Instruction) -> Message | None:
        """Why he cannot give this order, or None."""
        return refusal(self.rules, self.staff, instruction)

    def refusal(self, instruction: Instruction) -> str | None:
        """The same in English, for bots."""
        why = self.why_not(instruction)
        return why.english if why else None
