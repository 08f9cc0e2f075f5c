"""Where an army would be of most use: a depot to raid, a town to relieve, or a prize to take."""

from collections import defaultdict
from itertools import islice

from ....base.grid import Cell, distance
from ....maps.campaign_map import ROAD
from ...formulas import economy, logistics, territory
from ...formulas.forces import NEUTRAL, Army, Holding
from ...protocol.orders import Entrust, Raid
from ..context import DecisionContext, strength_of
from ..navigation import days_between, is_out_of_reach
from ..staff import Destination

_GOAL = 1000  # cells that a place is worth if taking it would win the war


class Targets:
    """With a `centre`, only the front or province round it is looked at. Only the bold attack."""

    def __init__(self, ctx: DecisionContext, centre: Cell | None, bold: bool) -> None:
        self.ctx, self.staff, self.doctrine = ctx, ctx.staff, ctx.doctrine
        self.centre, self.bold = centre, bold
        self.goals = [goal for goal in ctx.briefing.goals if goal.side in (None, ctx.me.side)]
        self._goal_holds = {id for goal in self.goals for id in goal.holds}
        self._sent: defaultdict[Cell, int] | None = None

    @property
    def sent(self) -> defaultdict[Cell, int]:
        """The strength that is already bound for each place."""
        if self._sent is None:
            self._sent = defaultdict(int)
            for id, status in self.staff.statuses.items():
                letters = self.staff.sent.get(id, ())
                written = [command.order for letter in letters for command in letter.commands]
                for order in written[-2:] or status.orders[:1]:
                    if isinstance(order.bid, (Entrust, Raid)) and order.bid.at:
                        self._sent[order.bid.at] += status.force.fit
        return self._sent

    def _within(self, cell: Cell) -> bool:
        return self.centre is None or distance(cell, self.centre) <= self.doctrine.front

    def _is_goal(self, hold: Holding) -> bool:
        return hold.id in self._goal_holds

    def depot_for(self, force: Army) -> Holding | None:
        """One of the enemy's that is weakly kept, and within a ride."""
        ctx = self.ctx
        for hold in ctx.depots if force.squads and not force.facing else ():
            if self.staff.at_war(hold.side) and not hold.walls:
                near = distance(hold.cell, force.cell) <= self.doctrine.front
                near = near and ctx.can_reach(hold.cell, force.cell) and self._can_last(force, hold)
                if near and self._within(hold.cell) and not self.sent[hold.cell]:
                    needed = ctx.defence(hold.cell) * self.doctrine.odds
                    if strength_of(ctx.rules, force) * 100 >= needed:
                        return hold
        return None

    def _can_last(self, force: Army, hold: Holding) -> bool:
        """Whether its own grain would bring it there."""
        food = logistics.days_of_food(self.ctx.rules, force)
        return food is None or max(1, food) >= days_between(self.ctx, force.cell, hold.cell)

    def post_for(self, force: Army, present: Cell | None) -> Cell | None:
        """In place of the one that it has. None leaves it with that."""
        ctx, near = self.ctx, self.doctrine.near
        if not force.squads:
            return self._levy_for(force)
        alone = len(self.staff.statuses) == 1 and not force.facing
        if alone and any(force.men < goal.men for goal in self.goals):
            return self._nearest(force, [hold.cell for hold in ctx.ours])
        aim = ctx.holds.get(present) if present else None
        if aim and aim.side in self.staff.treaties:
            aim = present = None
        if opening := self._opening(force):
            return opening
        pressing = aim is not None and aim.side != force.side
        if aim and pressing and self._is_hopeless(force, aim):
            self.staff.given_up[aim.id] = ctx.today + 2 * self.doctrine.patience
            return self._relief(force) or self._prize(force) if self.bold else None
        if force.facing or (aim and pressing and distance(aim.cell, force.cell) <= 1):
            return None
        guarding = aim and not pressing and ctx.is_at_stake(aim) and not self.sent[aim.cell]
        if guarding and not self._must_risk_it():
            return None
        if aim and any(hold.id == aim.id for _, hold in ctx.menaces):
            return None
        if relief := self._relief(force):
            return relief
        if aim is None and self.bold and (quarry := self._quarry(force)):
            return quarry if distance(quarry, present or force.cell) > near else None
        on_his_way = aim is None and present not in (None, force.cell)
        if pressing or on_his_way or (present and ctx.foes_near(present, near)):
            return None
        return self._prize(force) if self.bold else None

    def _opening(self, force: Army) -> Cell | None:
        """The place that he faces, if he believes its men so weak that he can leave his own."""
        known, rules = self.ctx, self.ctx.rules
        if not (force.facing and force.cell in known.holds and rules.tempers[force.temper].chases):
            return None
        his = DecisionContext(rules, known.land, known.briefing, self.staff, force)
        near = his.foes_near(force.cell, known.values.works.standoff)
        for foe in near:
            if foe.cell in his.holds and his.is_hostile(foe.cell):
                militia = his.holds[foe.cell].militia * self.doctrine.militia // 100
                needed = (sum(map(his.worth, near)) + militia) * his.odds_wanted
                if his.strength * 100 * 100 >= needed * self.doctrine.outmatched:
                    return foe.cell
        return None

    def _must_risk_it(self) -> bool:
        """His only army cannot guard for ever what he will lose anyway when time runs out."""
        briefing = self.ctx.briefing
        late = self.ctx.today * 100 > briefing.days * self.ctx.rules.doctrine.patient_share
        losing = briefing.on_time not in (None, self.staff.side)
        return late and losing and len(self.staff.statuses) == 1

    def _is_hopeless(self, force: Army, hold: Holding) -> bool:
        if self._is_goal(hold):
            return False
        ctx, began = self.ctx, self.staff.pressed.get(force.id)
        on_the_way = not force.facing and distance(force.cell, hold.cell) > self.doctrine.front // 2
        if began is None or began.cell != hold.cell or on_the_way:
            began = self.staff.pressed[force.id] = Destination(ctx.today, hold.cell)
        wasted = ctx.today - began.day > self.doctrine.patience
        return wasted or is_out_of_reach(ctx, force, hold.cell)

    def _levy_for(self, force: Army) -> Cell | None:
        towns = [hold for hold in self.ctx.ours if hold.district >= 0 and not hold.besieged]
        full = [hold.cell for hold in towns if hold.levy >= self.ctx.rules.stacking.squad]
        return self._nearest(force, full) or self._nearest(force, [hold.cell for hold in towns])

    def _quarry(self, force: Army) -> Cell | None:
        """Where he is sent to break the enemy, it is his army that matters and not his towns."""
        briefing = self.ctx.briefing
        if not briefing.breaks or (self.goals and not briefing.aim):
            return None
        seen = [each.cell for each in self.staff.enemies()]
        return self._nearest(force, seen) or (briefing.aim if briefing.aim != force.cell else None)

    def _relief(self, force: Army) -> Cell | None:
        """A town of ours with an enemy before it or bound for it, whom this army could face."""
        ctx, doctrine, towns = self.ctx, self.doctrine, []
        before = [
            (foe, next((h for h in ctx.ours if distance(h.cell, foe.cell) <= doctrine.near), None))
            for foe in ctx.foes_near(force.cell, doctrine.front)
        ]
        bound = [e for e in ctx.menaces if distance(e[1].cell, force.cell) <= doctrine.front]
        for foe, hold in (*before, *bound):
            if hold and hold.kind == "town" and self._within(hold.cell):
                there = self.sent[hold.cell]
                holding = (strength_of(ctx.rules, force) + there) * doctrine.walls
                towns += [hold.cell] if there < foe.men and holding >= foe.men * 100 else []
        return self._nearest(force, towns)

    def _prize(self, force: Army) -> Cell | None:
        return next((hold.cell for hold in self.prizes(force)), None)

    def prizes(self, force: Army) -> list[Holding]:
        """The best first."""
        ranked = []
        for hold in self.ctx.holds.values():
            if self.staff.at_war(hold.side) and self._within(hold.cell):
                goal, spurned = self._is_goal(hold), self.staff.given_up.get(hold.id, 0)
                if goal or (self._is_prize(force, hold) and spurned < self.ctx.today):
                    ranked.append((distance(hold.cell, force.cell) - _GOAL * goal, hold.id, hold))
        reachable = (e for e in sorted(ranked) if self.ctx.can_reach(e[2].cell, force.cell))
        nearest = islice(reachable, self.doctrine.choices)
        costs = [(gap + self._drawbacks(force, hold), hold.cell, hold) for gap, _, hold in nearest]
        return [hold for _, _, hold in sorted(costs)]

    def _is_prize(self, force: Army, hold: Holding) -> bool:
        """A town; or a pass on a good road, if he is passing."""
        if hold.kind != "pass":
            return hold.kind == "town"
        near = distance(hold.cell, force.cell) <= 2 * self.doctrine.near
        return near and bool(self.ctx.land.road.item(hold.cell[1], hold.cell[0]) >= ROAD)

    def _drawbacks(self, force: Army, hold: Holding) -> int:
        """In cells of marching: far from a store, spoken for, too strongly held, or poor."""
        ctx, front = self.ctx, self.doctrine.front
        guard = sum(ctx.worth(foe) for foe in ctx.foes_near(hold.cell, self.doctrine.near))
        need, there = 2 * hold.militia + guard * 3 // 2, self.sent[hold.cell]
        from_store = min([distance(each.cell, hold.cell) for each in ctx.ours], default=0)
        common_foe = any(hold.side == t.against != "" for t in self.staff.treaties.values())
        weak = strength_of(ctx.rules, force) + there < need
        return (
            2 * max(0, from_store - territory.line_reach(ctx.rules) * 2 // 3)
            + 2 * front * is_out_of_reach(ctx, force, hold.cell, careful=False)
            + front * (there > need)
            + (front if weak else -self.doctrine.rivalry * (hold.side != NEUTRAL))
            - 2 * self.doctrine.rivalry * common_foe
            - economy.tax(ctx.rules, ctx.land, hold)
            * 1000
            // max(1, ctx.values.realm.tax)
            // self.doctrine.riches
        )

    def _nearest(self, force: Army, cells: list[Cell]) -> Cell | None:
        cells = [cell for cell in cells if self.ctx.can_reach(cell, force.cell)]
        return min(cells, key=lambda cell: (distance(cell, force.cell), cell), default=None)
