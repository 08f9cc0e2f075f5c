"""A march tried out on copies of an army and its stores, a day and a night at a time."""

from copy import copy

from ...base.grid import Cell
from ..formulas import logistics, ranks, rations, territory
from ..formulas.forces import Army, Holding
from ..mind.context import DecisionContext
from ..protocol.orders import Haste
from .provisions import Supplied, quartermaster, supply_of, water_at
from .view import CampaignView

_LONGEST = 400  # days of a march that are reckoned


class SimulatedMarch:
    """Every test succeeds and no enemy is met. Where dice would round, it takes the nearest."""

    def __init__(self, view: CampaignView, force: Army, haste: Haste) -> None:
        self.view, self.rules, self.land = view, view.rules, view.land
        self.force, self.haste = force.copied(), haste
        self._staff = copy(quartermaster(view, force).staff)
        self._stores = {h.cell: copy(h) for h in view.holds() if h.side == force.side}
        self._staff.holds = view.staff.holds | {hold.id: hold for hold in self._stores.values()}
        self.camps: list[Cell] = []
        self.eaten, self.parched = 0, False
        self.starves: int | None = None

    @property
    def here(self) -> Holding | None:
        return self._stores.get(self.force.cell)

    def supply(self) -> Supplied | None:
        return supply_of(
            DecisionContext(self.rules, self.land, self.view.briefing, self._staff, self.force)
        )

    def along(self, way: list[Cell]) -> bool:
        force, left = self.force, way[::-1]
        while left and len(self.camps) < _LONGEST:
            for squad in force.squads if logistics.must_abandon(self.rules, force) else ():
                ranks.take(squad, squad.sick)
                squad.sick = 0
            if not logistics.days_march(self.rules, force):
                return False
            dashed = self._day(left)
            self.camps.append(force.cell)
            self._straggle(dashed)
            if force.squads:
                self._eat()
                self._drink()
            self._night(dashed)
        return not left

    def _day(self, way: list[Cell]) -> int:
        """Returns the effort made beyond the day's march."""
        rules, land, force, start = self.rules, self.land, self.force, self.force.cell
        day = logistics.days_march(rules, force)
        unforced = force.stride + day
        left = allowed = unforced + logistics.dash(rules, force, self.haste)
        force.stride = weary = 0
        while way:
            cost = logistics.step_cost(rules, land, force, force.cell, way[-1])
            if cost > left:
                force.stride, left = left, 0
                break
            if logistics.is_gateway(land, way[-1]):
                force.filed += logistics.road_room(rules, land, force.cell, way[-1])
                if force.filed < force.men:
                    break
            left -= cost
            weary += logistics.step_fatigue(rules, land, force.cell, way[-1], cost, day)
            if force.cell == start:
                rations.unload_spare(rules, force, self.here)
            force.cell, force.filed = way.pop(), 0
            if territory.flow(rules, land, force.cell) >= logistics.mouths(rules, force):
                force.water = rules.campaign.water.skins
            rations.load_up(rules, force, self.here)
        dashed = max(0, allowed - left - unforced)
        force.fatigue = min(100, force.fatigue + logistics.weariness(rules, weary, dashed))
        rations.count_days_out(force, start)
        return dashed

    def _straggle(self, dashed: int) -> None:
        rate = logistics.dropping_out(self.rules, self.force, dashed)
        for squad in self.force.squads:
            squad.behind += _share(squad.fit, rate)

    def _eat(self) -> None:
        rules, force, coming = self.rules, self.force, 0
        if (fed := self.supply()) and not fed.cut:
            wanted = territory.grain_wanted(rules, force, self.here)
            leaving, coming = territory.cartload(rules, fed.line, wanted, fed.store.grain)
            fed.store.grain -= leaving
            (self.here or force).grain += coming
        if coming:
            rations.recall_porters(force)
        eaten, lacking = rations.eat(rules, force, self.here, coming)
        self.eaten += eaten + lacking
        if lacking and self.starves is None:
            self.starves = len(self.camps)

    def _drink(self) -> None:
        rules, force = self.rules, self.force
        flow = water_at(self.view, force, force.cell)
        self.parched |= territory.drink(rules, force, flow) > 0

    def _night(self, dashed: int) -> None:
        rules, force, values = self.rules, self.force, self.rules.campaign
        thin = logistics.thin_air(rules, self.land, force, force.cell)
        for _, rate in logistics.sick_rates(rules, force, thin, self.here is not None):
            for squad in force.squads:
                squad.sick += _share(squad.fit, rate)
        force.fatigue = max(0, force.fatigue - values.fatigue.night)
        for squad in () if logistics.dropping_out(rules, force, dashed) else force.squads:
            squad.behind -= logistics.rejoining(rules, squad.behind)


def _share(men: int, per_thousand: int) -> int:
    return (men * per_thousand + 500) // 1000
