"""Giving each squad of an army its place in a line of battle."""

from ....base.grid import Cell, Facing, offset, relative
from ....base.ids import UnitId
from ...formulas.reachability import is_clear
from ...formulas.units import missile_of
from ...protocol.plans import Job, Part
from ...protocol.sightings import Sighting
from .armies import Army
from .model.board import board_of
from .situation import Situation

Parts = dict[UnitId, Part]
_NEAR_BY = [(ahead, aside) for aside in (0, -1, 1, -2, 2) for ahead in (0, -1, 1, 2, -2, 3, 4)]


class BattleLine:
    """The squads that are yet to be given a part, and the parts that have been given."""

    def __init__(self, s: Situation, army: Army, place: Cell, facing: Facing, stands: bool) -> None:
        self.s, self.army, self.place, self.facing, self.stands = s, army, place, facing, stands
        self.foot, self.horse = list(army.foot), list(army.horse)
        self.shooters = list(army.shooters)
        self.parts: Parts = {}
        self.width = 0  # of the line, from its middle to the middle of its last squad

    def take(self, unit: Sighting, part: Part) -> None:
        self.parts[unit.id] = part
        for group in (self.foot, self.horse, self.shooters):
            if unit in group:
                group.remove(unit)

    def across(self, unit: Sighting) -> int:
        return relative(self.army.centre, self.facing, unit.cell)[1]

    def abreast(self, units: list[Sighting]) -> list[Sighting]:
        return sorted(units, key=self.across)

    def part(self, job: Job, unit: Sighting, forward: int, sideways: int) -> Part:
        if not self.stands:
            return Part(job, (forward, sideways), abreast=True)
        s, mounted = self.s, self.s.rules.troops[unit.troop].mounted
        wanted = s.map.clamp(offset(self.place, self.facing, forward, sideways))
        taken = [each.post for each in self.parts.values()]
        worth = board_of(s.rules, s.map).worth(self.facing) if job == "line" else None
        spots: list[tuple[int, int, Cell]] = []
        for ahead, aside in _NEAR_BY:
            x, y = cell = offset(wanted, self.facing, ahead, aside)
            if cell not in taken and s.passable(cell, mounted):
                gain = (
                    worth.item(y, x) if worth is not None and not aside and abs(ahead) <= 1 else 0
                )
                spots.append((abs(ahead) + 2 * abs(aside) - 3 * gain, len(spots), cell))
                if not (ahead or aside) and worth is None and self._is_with_the_line(cell):
                    break
        near = [cell for _, _, cell in sorted(spots)]
        fallback = offset(self.place, self.facing, -1 - len(taken) // 5, len(taken) % 5 - 2)
        return Part(job, next(filter(self._is_with_the_line, near), s.footing(fallback, mounted)))

    def _is_with_the_line(self, cell: Cell) -> bool:
        """And not across a river from it."""
        return is_clear(self.s.rules, self.s.map, self.place, cell, False)

    def rank(self, job: Job, units: list[Sighting], forward: int, middle: int = 0) -> None:
        spacing = self.s.doctrine.spacing
        for nth, unit in enumerate(self.abreast(units)):
            sideways = middle + (2 * nth - len(units) + 1) * spacing // 2
            self.take(unit, self.part(job, unit, forward, sideways))

    def wing(self, units: list[Sighting], hand: int, forward: int, job: Job = "wing") -> None:
        """Beyond one end of the line, with the horse outermost."""
        doctrine, troops = self.s.doctrine, self.s.rules.troops
        for nth, unit in enumerate(sorted(units, key=lambda each: troops[each.troop].mounted)):
            sideways = hand * (self.width + doctrine.wing + nth * (doctrine.spacing - 1))
            self.take(unit, self.part(job, unit, forward, sideways))

    def reserve(self) -> list[Sighting]:
        """The last foot of the muster, so that a spent reserve is not made up from the line."""
        s, staff = self.s, self.s.staff
        by_depth = sorted(self.foot, key=lambda u: -relative(self.place, self.facing, u.cell)[0])
        ids = [unit.id for unit in by_depth]
        if self.army.side == staff.knows.side:
            ids = [
                posting.id
                for posting in staff.briefing.army.values()
                if posting.role == "squad" and posting.led and posting.superior == staff.knows.me
                if not s.rules.troops[(unit := staff.knows.contacts[posting.id]).troop].mounted
                if missile_of(s.rules, unit) is None
            ]
        held = ids[len(ids) - (len(ids) * self.army.temper.reserve + 50) // 100 :]
        found = [unit for unit in self.foot if unit.id in held or missile_of(s.rules, unit)]
        return found if len(found) < len(self.foot) else []

    def line(self, reserve: list[Sighting], widest: int) -> None:
        """Of the foot that are left, or else of the horse. Past so many, they form more ranks."""
        line = [unit for unit in self.foot if unit not in reserve]
        if not line and not any(part.job == "line" for part in self.parts.values()):
            line = list(self.horse)
        spacing, ranks = self.s.doctrine.spacing, -(-len(line) // widest)
        line.sort(key=lambda unit: -relative(self.place, self.facing, unit.cell)[0])
        self.width = max(0, min(widest, len(line)) - 1) * spacing // 2
        for nth in range(ranks):
            self.rank("line", line[nth * widest : (nth + 1) * widest], -spacing * nth)

    def the_rest(self) -> Parts:
        """The reserve and the shooters behind the line, and the horse on its wings."""
        doctrine = self.s.doctrine
        self.rank("reserve", list(self.foot), -doctrine.behind)
        self.rank("shot", list(self.shooters), -2)
        for hand in (-1, 1):
            horse = [unit for unit in self.horse if (self.across(unit) > 0) == (hand > 0)]
            self.wing(horse, hand, -(doctrine.behind // 2), "horse")
        return self.parts
