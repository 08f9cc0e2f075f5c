"""What can be seen of a campaign, and from where."""

from msgspec.structs import replace

from ...base.dice import Dice
from ...base.grid import Cell, distance
from ...rules.ruleset import Rules
from ..formulas.forces import Army, Holding
from ..formulas.logistics import is_weak, riders
from ..formulas.rations import days_fed
from ..protocol.events import Who
from ..protocol.sightings import ArmyDetails, ArmySighting, DayObservation, Source
from .spatial_index import SpatialIndex


def who(thing: Army | Holding) -> Who:
    return Who(thing.id, thing.side, thing.name, thing.cell)


def guessed(rules: Rules, men: int) -> int:
    step = rules.campaign.sight.rounding
    step = step if men >= step * 3 // 4 else max(1, step // 4)  # a handful is easily counted
    return max(step * bool(men), (men + step // 2) // step * step)


def exactly(rules: Rules, army: Army, day: int) -> ArmySighting:
    mounted = riders(rules, army) * 2 > army.men
    return ArmySighting(
        army.id, army.side, army.name, day, army.cell, army.fit, mounted, army.works, army.marched,
        is_weak(rules, army), None, army.towers, army.exposed > day,
    )  # fmt: skip


def outwardly(rules: Rules, seen: ArmySighting, close: bool) -> ArmySighting:
    return replace(seen, men=guessed(rules, seen.men), weak=seen.weak and close)


def feigned(rules: Rules, seen: ArmySighting) -> ArmySighting:
    men = seen.men * (100 - rules.statecraft.ploys.feint.amount) // 100
    return replace(seen, men=guessed(rules, men), weak=True, works=0)


def inside(rules: Rules, index: SpatialIndex, army: Army, day: int, source: Source) -> ArmyDetails:
    food = days_fed(rules, army, index.own_hold(army), index.friends(army.side, army.cell, 0))
    return ArmyDetails(day, source, army.men, army.morale, food, army.hunger // 100)


def from_within(hold: Holding, day: int) -> Holding:
    return replace(hold, day=day)


def from_without(rules: Rules, hold: Holding, day: int) -> Holding:
    return Holding(
        hold.id, hold.name, hold.kind, hold.cell, hold.side, day, hold.walls, hold.secret,
        guessed(rules, hold.militia), district=hold.district, built=hold.built,
    )  # fmt: skip


class CampaignScene:
    """One evening's view of the country. It must not outlive a change to the world."""

    def __init__(self, rules: Rules, index: SpatialIndex, dice: Dice, day: int) -> None:
        self.rules, self.index, self.dice, self.day = rules, index, dice, day
        self.world = index.world
        self.true = {id: exactly(rules, army, day) for id, army in self.world.armies.items()}

    def add_newcomers(self) -> None:
        """Armies that the evening's letters have raised."""
        for id, army in self.world.armies.items():
            if id not in self.true:
                self.true[id] = exactly(self.rules, army, self.day)

    def from_cell(self, id: int, side: str, cell: Cell, sure: int, far: int) -> DayObservation:
        """Between the two distances, each enemy is found or missed by its own roll."""
        rules, day, sight = self.rules, self.day, self.rules.campaign.sight
        odds = sight.scouting + self._bias(side)
        armies = []
        for army in self.index.armies.near(cell, max(sure, far)):
            gap = distance(army.cell, cell)
            if army.side == side:
                armies += [self.true[army.id]] if army.id != id else []
            elif gap <= 1 or (
                army.squads
                and (gap <= sure or self.dice.below(100, day, id, "scouting", army.id) < odds)
            ):
                true = self.true[army.id]
                feigns = army.feigning > day
                armies.append(feigned(rules, true) if feigns else outwardly(rules, true, gap <= 1))
        holds = [
            from_within(hold, day) if hold.side == side else from_without(rules, hold, day)
            for hold in self.index.holds.near(cell, max(sure, far))
            if hold.side == side or not hold.secret or distance(hold.cell, cell) <= sight.hidden
        ]
        return DayObservation(day, [cell], armies, holds)

    def _bias(self, side: str) -> int:
        return self.world.powers[side].bias * ("scouting" in self.rules.dice.difficulty_rolls)

    def own_eyes(self, army: Army) -> DayObservation:
        sight = self.rules.campaign.sight
        sure = sight.sure + army.lookout
        return self.from_cell(army.id, army.side, army.cell, sure, sight.far if army.squads else 0)

    def watch(self, hold: Holding) -> DayObservation:
        return self.from_cell(hold.id, hold.side, hold.cell, self.rules.campaign.sight.town, 0)

    def heaven(self) -> DayObservation:
        holds = [from_within(hold, self.day) for hold in self.world.holds.values()]
        return DayObservation(self.day, [], list(self.true.values()), holds)
