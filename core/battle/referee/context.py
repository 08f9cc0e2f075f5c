"""What the referee has in hand for one round: the world, the dice, and who stands where."""

from ...base.dice import Dice
from ...base.grid import Cell
from ...base.ids import Side, UnitId
from ...rules.battle import DifficultyRoll
from ...rules.odds import chance
from ...rules.rolls import Modifiers, Roll
from ...rules.ruleset import Rules
from ...rules.throws import throw
from ..formulas.barriers import adjoins, squad_reaches
from ..formulas.condition import gap
from ..formulas.resolved import resolved
from ..protocol.events import AnyEvent
from ..protocol.sightings import Sighting
from ..world.perception import exactly
from ..world.state import BattleWorld, Unit
from .sums import Sums

_FINE = 3600  # a percentile die fine enough to turn a chance in 36ths by whole points
# The kind of test that an umpire names to force a roll, by its purpose. The others are of nerve.
_FORCED_AS = {
    "card": "card", "showdown": "card", "command": "card", "melee": "melee", "challenge": "melee",
}  # fmt: skip


class RoundContext:
    def __init__(
        self, rules: Rules, world: BattleWorld, dice: Dice, sums: Sums | None = None
    ) -> None:
        self.rules, self.world, self.dice = rules, world, dice
        self.round, self.play, self.sums = world.round, resolved(rules), sums or Sums(rules)
        self._dice_rules = rules.dice
        self.events: list[AnyEvent] = []
        self.shock: dict[UnitId, int] = {}  # of the charges that struck home this round
        self.landed: set[tuple[UnitId, UnitId]] = set()  # figures' blows, by striker and struck
        self.moved: set[UnitId] = set()  # units that have been on the march
        self.captor: dict[UnitId, UnitId] = {}  # of each man taken alive
        self.jostled: set[UnitId] = set()  # squads that fleeing friends have run into
        # What the leaders have chosen, apart from their ordinary cards.
        self.face_down: dict[UnitId, str] = {}  # the cards of those who are in a lull
        self.eager: set[UnitId] = set()  # who would follow an enemy that gave ground
        self.left = False  # whether any unit has left the world in this round
        self.squads: dict[Side, list[Unit]] = {"red": [], "blue": []}
        self.squad_at: dict[Cell, Unit] = {}
        self.figure_at: dict[Cell, Unit] = {}
        self.prop_at: dict[Cell, Unit] = {}
        self.stragglers_at: dict[Cell, int] = {}
        for unit in world.units.values():
            self._mark(unit)

    def _mark(self, unit: Unit) -> None:
        role = unit.role
        if role == "squad":
            self.squad_at[unit.cell] = unit
            self.squads[unit.side].append(unit)
        elif role == "stragglers":
            self.stragglers_at[unit.cell] = self.stragglers_at.get(unit.cell, 0) + len(unit.men)
        elif role == "figure":
            self.figure_at[unit.cell] = unit
        elif role == "prop":
            self.prop_at[unit.cell] = unit

    def add(self, unit: Unit) -> None:
        self.world.units[unit.id] = unit
        self._mark(unit)

    def lift(self, unit: Unit) -> None:
        """Takes a unit off the board while its role or its numbers change; `add` puts it back."""
        if unit.role == "squad":
            del self.squad_at[unit.cell]
            self.squads[unit.side] = [each for each in self.squads[unit.side] if each is not unit]
        elif unit.role == "stragglers":
            self.stragglers_at[unit.cell] -= len(unit.men)
        elif unit.role == "figure":
            del self.figure_at[unit.cell]
        elif unit.role == "prop":
            del self.prop_at[unit.cell]

    def remove(self, unit: Unit) -> None:
        self.lift(unit)
        del self.world.units[unit.id]
        self.left = True
        self.disengage(unit)

    def disengage(self, unit: Unit) -> None:
        for id in unit.foes:
            if foe := self.world.units.get(id):
                foe.foes = tuple(each for each in foe.foes if each != unit.id)
                if not foe.foes:
                    foe.lull, foe.until = False, 0
        unit.foes, unit.lull, unit.until = (), False, 0

    def shift(self, unit: Unit, cell: Cell) -> None:
        if unit.role == "squad":
            self.squad_at[cell] = self.squad_at.pop(unit.cell)
        elif unit.role == "figure":
            self.figure_at[cell] = self.figure_at.pop(unit.cell)
        elif unit.role == "stragglers":
            self.stragglers_at[unit.cell] -= len(unit.men)
            self.stragglers_at[cell] = self.stragglers_at.get(cell, 0) + len(unit.men)
        unit.cell = cell

    @property
    def sight(self) -> int:
        """The farthest that a unit shows."""
        return self.play.sight(self.world.light, self.world.weather)

    def present(self, unit: Unit) -> bool:
        return unit.id in self.world.units

    def see(self, unit: Unit) -> Sighting:
        return exactly(self.play, self.world, unit)

    def fighters(self, side: Side) -> list[Unit]:
        """Those who can take or hold a place."""
        if self.world.skirmish:
            return [u for u in self.figure_at.values() if u.side == side and u.men[0].life]
        return self.squads[side]

    def squads_near(self, side: Side, cell: Cell, cells: int) -> list[Unit]:
        """Those in the square around a cell: a quick first sieve."""
        x, y = cell
        left, right, top, bottom, found = x - cells, x + cells, y - cells, y + cells, []
        for each in self.squads[side]:
            x, y = each.cell
            if left <= x <= right and top <= y <= bottom:
                found.append(each)
        return found

    def gap(self, cell: Cell, squad: Unit) -> int:
        return gap(cell, squad.cell, squad.facing, self.play.wings(squad.formation))

    def reaches(self, squad: Unit, cell: Cell) -> bool:
        """Whether a squad can strike at a cell: it is beside it, with no barrier between."""
        wings = self.play.wings(squad.formation)
        return gap(cell, squad.cell, squad.facing, wings) <= 1 and squad_reaches(
            self.rules, self.world.ground, squad.cell, squad.facing, wings, cell
        )

    def adjoins(self, one: Cell, other: Cell) -> bool:
        return adjoins(self.rules, self.world.ground, one, other)

    def pair(self, unit: Unit, purpose: str, nth: int = 0) -> tuple[int, int]:
        pair = self.dice.pair(self.round, unit.id, purpose, nth)
        if forced := self.world.forced:
            pair = forced.pop(f"{unit.id} {_FORCED_AS.get(purpose, 'nerve')}", pair)
        return pair

    def throw(self, pair: tuple[int, int], modifiers: Modifiers) -> Roll:
        return throw(self._dice_rules, pair, modifiers)

    def roll(self, unit: Unit, purpose: str, modifiers: Modifiers, nth: int = 0) -> Roll:
        return throw(self._dice_rules, self.pair(unit, purpose, nth), modifiers)

    def below(self, limit: int, unit: Unit, purpose: str, nth: int = 0) -> int:
        return self.dice.below(limit, self.round, unit.id, purpose, nth)

    def scaled(self, amount: int, scale: int, unit: Unit, purpose: str, nth: int = 0) -> int:
        """amount / scale, with the fraction left to chance so that small effects still add up."""
        whole, part = amount // scale, amount % scale
        if part and self.dice.below(scale, self.round, unit.id, purpose, nth) < part:
            return whole + 1
        return whole

    def in_proportion(self, points: int, men: int, of: int, unit: Unit, purpose: str) -> int:
        """points * men / of, with the fraction left to chance."""
        return points if men == of else self.scaled(points * men, of, unit, purpose)

    def bias(self, unit: Unit, kind: DifficultyRoll) -> int:
        return self.world.sides[unit.side].bias if kind in self.rules.dice.difficulty_rolls else 0

    def odds(self, unit: Unit, kind: DifficultyRoll, percent: int) -> int:
        return min(100, max(0, percent + self.bias(unit, kind)))

    def lucky(self, unit: Unit, kind: DifficultyRoll, percent: int, nth: int = 0) -> bool:
        """One of the percentage rolls that a difficulty shifts."""
        return self.below(100, unit, kind, nth) < self.odds(unit, kind, percent)

    def biased(self, unit: Unit, kind: DifficultyRoll, roll: Roll) -> Roll:
        """Reverses just enough results to move a test's chance by the difficulty's points."""
        bias = self.bias(unit, kind)
        if not bias:
            return roll
        turned = False
        if roll.success == (bias < 0):
            plain = int(chance(self.rules.dice, roll.value) * _FINE)
            room = plain if roll.success else _FINE - plain
            turned = self.below(max(1, room), unit, "fortune") < abs(bias) * _FINE // 100
        success = roll.success != turned
        return Roll(roll.luck, roll.bad, roll.modifiers, roll.margin, success, bias, turned)
