"""What every part of the daily referee works with: the world, the dice and the day's events."""

from typing import Literal

from msgspec.structs import replace

from ...base.dice import Dice
from ...base.grid import Cell
from ...maps.campaign_map import CampaignMap
from ...rules.rolls import Modifiers, Roll
from ...rules.ruleset import Rules
from ...rules.throws import throw
from ..formulas import ranks
from ..formulas.calendar import month_of
from ..formulas.forces import Army, Cohort, Holding, PersonId, Squad
from ..formulas.landmass import adjoins
from ..protocol.careers import Career
from ..protocol.events import AnyEvent
from ..world.spatial_index import SpatialIndex
from ..world.state import CampaignWorld, Dispatch, enter

Leaving = Literal["dead", "home", "bandits", "captured"]


class DayContext(SpatialIndex):
    def __init__(self, rules: Rules, land: CampaignMap, world: CampaignWorld, dice: Dice) -> None:
        super().__init__(world)
        self.rules, self.values, self.land, self.dice = rules, rules.campaign, land, dice
        self.day, self.ledger = world.day, world.ledger
        self.events: list[AnyEvent] = []
        self.mail: list[Dispatch] = []
        self.trails: dict[int, list[Cell]] = {}  # of the armies that have marched this morning

    def enemies(self, side: str, cell: Cell, reach: int) -> list[Army]:
        found = super().enemies(side, cell, reach)
        return self._in_touch(found, cell) if found and reach == 1 else found

    def friends(self, side: str, cell: Cell, reach: int) -> list[Army]:
        found = super().friends(side, cell, reach)
        return self._in_touch(found, cell) if found and reach == 1 else found

    def _in_touch(self, armies: list[Army], cell: Cell) -> list[Army]:
        return [army for army in armies if self.adjoins(cell, army.cell)]

    def adjoins(self, a: Cell, b: Cell) -> bool:
        return adjoins(self.rules.marching, self.land, a, b)

    def roll(self, actor: int, purpose: str, modifiers: Modifiers) -> Roll:
        pair = self.dice.pair(self.day, actor, purpose)
        return throw(self.rules.dice, self.world.forced.pop(f"{actor} {purpose}", pair), modifiers)

    def bias(self, side: str, roll: str) -> int:
        return self.world.powers[side].bias * (roll in self.rules.dice.difficulty_rolls)

    def lucky(self, side: str, actor: int, roll: str, percent: int) -> bool:
        return self.dice.below(100, self.day, actor, roll) < percent + self.bias(side, roll)

    def portion(self, whole: int, per_thousand: int, actor: int, purpose: str) -> int:
        """The dice round it, so that small squads suffer at the same rate as great ones."""
        return (whole * per_thousand + self.dice.below(1000, self.day, actor, purpose)) // 1000

    def season(self) -> str:
        month = month_of(self.rules, self.world.month, self.day)
        return self.rules.statecraft.season_in(month) if month else ""

    def living(self) -> list[Career]:
        return [career for career in self.world.careers.values() if not career.fate]

    def career_of(self, person: PersonId) -> Career | None:
        for career in self.world.careers.values():
            if career.person == person:
                return career
        return None

    def followers(self, army: Army) -> list[Career]:
        """Those who serve in it, and are not among its officers."""
        return [each for each in self.living() if each.army == army.id and not each.commands]

    def present(self, army: Army) -> bool:
        return army.id in self.world.armies

    def move(self, army: Army, cell: Cell) -> None:
        self.armies.remove(army)
        self.trails.setdefault(army.id, [army.cell]).append(cell)
        army.came_from, army.cell, army.works, army.filed = army.cell, cell, 0, 0
        army.towers = army.exposed = 0
        self.armies.add(army)

    def add(self, army: Army) -> None:
        self.world.armies[army.id] = army
        self.armies.add(army)

    def remove(self, army: Army) -> None:
        """Whatever it still has is lost with it."""
        enter(self.ledger.grain, "left_behind", -army.grain)
        enter(self.ledger.men, "home", -army.prisoners - army.men)
        self.armies.remove(army)
        del self.world.armies[army.id]

    def add_hold(self, hold: Holding) -> None:
        self.world.holds[hold.id] = self.hold_at[hold.cell] = hold
        self.holds.add(hold)

    def district(self, cell: Cell) -> Holding | None:
        """The town whose district this is, if that town is in the campaign."""
        return self.seat_of.get(self.land.region.item(cell[1], cell[0]))

    def strike_off(self, army: Army, men: int, fate: Leaving, captor: Army | None = None) -> None:
        """Accounts for men who are already out of the ranks."""
        tally, district = self.world.powers[army.side].tally, self.district(army.cell)
        tally.dead += men * (fate == "dead")
        tally.captured += men * (fate == "captured")
        if fate == "captured" and captor:
            captor.prisoners += men
        elif fate == "bandits" and district:
            district.bandits += men
        else:
            enter(self.ledger.men, "dead" if fate == "dead" else "home", -men)

    def lose(
        self, army: Army, squad: Squad, count: int, fate: Leaving, captor: Army | None = None
    ) -> int:
        gone = sum(file.men for file in ranks.take(squad, count)[0]) if count else 0
        self.strike_off(army, gone, fate, captor)
        return gone

    def close_ranks(self, army: Army) -> None:
        """After any change of men: empty squads go, and the rest are on a roll or only counted."""
        army.squads = [squad for squad in army.squads if squad.men]
        power, ids = self.world.powers[army.side], {squad.id for squad in army.squads}
        for squad in army.squads:
            squad.follows = squad.follows if squad.follows in ids else 0
            files: list[Cohort] = []
            for file in ranks.counted(squad.files) if army.counted else ranks.singly(squad.files):
                if not (army.counted or file.number):
                    power.numbered += 1
                    file = replace(file, number=power.numbered)
                files.append(file)
            ranks.refile(squad, files)
        if not army.squads:
            # An officer alone cannot keep a train or guard prisoners.
            hold = self.own_hold(army)
            if hold:
                hold.grain += army.grain
            enter(self.ledger.grain, "left_behind", 0 if hold else -army.grain)
            enter(self.ledger.men, "home", -army.prisoners)
            army.grain, army.prisoners, army.baggage, army.away = 0, 0, {}, {}

    def hearten(self, army: Army, points: int) -> None:
        """Never past what its weariness and its arrears allow."""
        start = self.rules.morale.start - army.arrears * self.values.spirit.unpaid
        for squad in army.squads:
            morale, most = squad.morale + points, start - squad.weariness
            morale = morale if morale < most else most
            squad.morale = morale if morale > 0 else 0

    def tire(self, army: Army, points: int) -> None:
        army.fatigue = max(0, min(100, army.fatigue + points))
