"""Who is sent where. A computer lord holds this council for all his armies, the commander of a
front for his, and an officer with a free hand for himself alone."""

from collections import Counter
from collections.abc import Iterator

from ...base.grid import Cell, distance
from ...protocol.campaign.dispatches import Status
from ...protocol.campaign.orders import Besiege, Burn, Camp, Command, Entrust, Join, Order, Raid
from ...rules.campaign import country, economy
from ...rules.campaign.forces import Force, Hold
from .tent import Tent, strength_of
from .ways import is_out_of_reach

Area = tuple[Cell, int] | None


def errand(tent: Tent, trust: Entrust) -> Cell:
    """The place that a trusted commander is to take or guard today."""
    staff = tent.staff
    if trust.scope == "army" and trust.at:
        return trust.at
    area = (trust.at, tent.doctrine.front) if trust.at else None
    if staff.aim is None or (tent.today + staff.me) % tent.doctrine.margin == 0:
        bold = trust.scope != "province"
        aim = _Council(tent, area, bold).post_for(tent.me, staff.aim)
        staff.aim = aim or trust.at or staff.aim or tent.me.cell
    return staff.aim


def command(tent: Tent, trust: Entrust | None = None) -> list[Command]:
    """For a lord, or with `trust` for the commander of a front."""
    area = (trust.at, tent.doctrine.front) if trust and trust.at else None
    council = _Council(tent, area, tent.briefing.plan == "attack" or trust is not None)
    statuses = [
        status
        for id, status in tent.staff.statuses.items()
        if (trust is None or id in trust.armies) and council.is_free(status)
    ]
    return [command for status in statuses for command in council.orders_for(status)]


def _trust(status: Status) -> Entrust | None:
    bid = status.orders[0].bid if status.orders else None
    return bid if isinstance(bid, Entrust) and not status.orders[0].wait else None


class _Council:
    def __init__(self, tent: Tent, area: Area, bold: bool) -> None:
        self.tent, self.staff, self.doctrine = tent, tent.staff, tent.doctrine
        self.area, self.bold = area, bold
        self._sent: Counter[Cell] | None = None

    @property
    def sent(self) -> Counter[Cell]:
        """The strength that is already bound for each place."""
        if self._sent is None:
            self._sent = Counter()
            for id, status in self.staff.statuses.items():
                letters = self.staff.sent.get(id, ())
                last = [c.order for letter in letters for c in letter.commands] or status.orders
                for order in last[:1] if not letters else last[-2:]:
                    if isinstance(order.bid, Entrust | Raid) and order.bid.at:
                        self._sent[order.bid.at] += status.force.fit
        return self._sent

    def is_free(self, status: Status) -> bool:
        """A plan is left to run, a letter is waited for, and each army is reviewed in its turn."""
        tent, id = self.tent, status.force.id
        letters = self.staff.sent.get(id)
        if letters and tent.today <= 2 * letters[-1].due - letters[-1].day + self.doctrine.margin:
            return False
        if not status.orders:
            return True
        if _trust(status) is None:
            return self._is_sprung(status) or self._has_miscarried(status)
        fresh_word = status.force.day >= tent.today - 1 and status.force.id != tent.me.id
        return fresh_word or (tent.today + id) % self.doctrine.margin == 0 or id == tent.me.id

    def _is_sprung(self, status: Status) -> bool:
        """Whether the enemy has come where an army waits for him, perhaps too far off to see it."""
        wait = status.orders[0].wait if status.orders else None
        return bool(wait and wait.of and self.tent.foes_near(wait.of, wait.cells))

    def _has_miscarried(self, status: Status) -> bool:
        """Whether a plain order should give way. An army at rest is a reserve, kept for a raid."""
        force, order = status.force, status.orders[0]
        if isinstance(order.bid, Camp) and self._depot_for(force):
            return True
        if isinstance(order.bid, Raid | Burn | Join):
            return status.pause in ("no way", "hemmed in", "load")
        overdue = order.wait and not order.wait.day and self.tent.today > self.doctrine.plan
        want = force.warned and not (force.supply and force.supply.grain) and force.facing
        return bool(overdue or want or force.hunger or force.thirst or status.pause == "no way")

    def within(self, cell: Cell) -> bool:
        return self.area is None or distance(cell, self.area[0]) <= self.area[1]

    def orders_for(self, status: Status) -> Iterator[Command]:
        force, trust = status.force, _trust(status)
        present = trust.at if trust else None
        if status.orders and isinstance(siege := status.orders[0].bid, Besiege):
            present = siege.at
        if self._is_sprung(status):
            for nth, order in enumerate(status.orders):
                yield Command(force.id, order if nth else Order(order.bid), bool(nth))
            return
        kept = self.tent.holds.get(present) if present else None
        if not (kept and self._is_at_stake(kept)) and (depot := self._depot_for(force)):
            self.sent[depot.cell] += force.fit
            yield Command(force.id, Order(Raid(depot.cell)))
            yield Command(force.id, Order(Entrust(at=present or force.cell)), queued=True)
            return
        if host := self._host_for(force):
            yield Command(force.id, Order(Join(host.id)))
            return
        if present:
            self.sent[present] -= force.fit
        at = self.post_for(force, present) or present or force.cell
        self.sent[at] += force.fit
        if at != present or trust is None:
            yield Command(force.id, Order(Entrust(at=at)))

    def _depot_for(self, force: Force) -> Hold | None:
        """One that feeds the enemy, is weakly kept, and is within a ride."""
        tent = self.tent
        if force.facing or not force.squads:
            return None
        for hold in tent.holds.values():
            if hold.kind == "depot" and hold.side != force.side and not hold.walls:
                near = distance(hold.cell, force.cell) <= self.doctrine.front
                if near and self.within(hold.cell) and not self.sent[hold.cell]:
                    if self._enough(strength_of(tent.rules, force), hold.cell):
                        return hold
        return None

    def _enough(self, strength: int, cell: Cell) -> bool:
        return strength * 100 >= self.tent.defence(cell) * self.doctrine.odds

    def _host_for(self, force: Force) -> Force | None:
        """A remnant with nowhere to refit is worth more in another army."""
        tent = self.tent
        if force.men >= tent.rules.stacking.squad * 2 or not self.bold:
            return None
        if force.facing and force.men >= tent.rules.stacking.squad:
            return None
        hosts = [
            each.force
            for each in self.staff.statuses.values()
            if each.force.men > force.men
            and distance(each.force.cell, force.cell) <= self.doctrine.front
        ]
        return min(hosts, key=lambda each: (distance(each.cell, force.cell), each.id), default=None)

    def post_for(self, force: Force, present: Cell | None) -> Cell | None:
        """None leaves it where it is."""
        tent = self.tent
        if not force.squads:
            towns = [hold for hold in tent.ours if hold.district >= 0 and not hold.besieged]
            full = [hold for hold in towns if hold.levy >= tent.rules.stacking.squad] or towns
            return min(((distance(h.cell, force.cell), h.cell) for h in full), default=(0, None))[1]
        wanted = [goal.men for goal in tent.briefing.goals if goal.side in (None, force.side)]
        if (
            force.men < max(wanted, default=0)
            and len(self.staff.statuses) == 1
            and not force.facing
        ):
            return tent.ours[0].cell if tent.ours else None
        aim = tent.holds.get(present) if present else None
        pressing = aim is not None and aim.side != force.side
        stuck = force.facing > self.doctrine.patience or (
            aim and is_out_of_reach(tent, force, aim.cell)
        )
        if pressing and aim and stuck and not self._is_goal(aim):
            self.staff.given_up[aim.id] = tent.today + 2 * self.doctrine.patience
            pressing = False
        elif force.facing or (pressing and present and distance(present, force.cell) <= 1):
            return None
        if aim and not pressing and self._is_at_stake(aim) and not self.sent[aim.cell]:
            return None
        if relief := self._relief(force):
            return relief
        on_his_way = aim is None and present is not None and present != force.cell
        if aim is None and self.bold and (quarry := self._quarry(force)):
            return quarry if distance(quarry, present or force.cell) > self.doctrine.near else None
        if pressing or on_his_way or (present and tent.foes_near(present, self.doctrine.near)):
            return None
        return self._prize(force) if self.bold else None

    def _quarry(self, force: Force) -> Cell | None:
        """Where only breaking the enemy wins, it is his army that matters and not his towns."""
        briefing = self.tent.briefing
        if not briefing.breaks or any(goal.side in (None, force.side) for goal in briefing.goals):
            return None
        known = [(distance(each.cell, force.cell), each.cell) for each in self.staff.enemies()]
        return min(known, default=(0, None))[1]

    def _relief(self, force: Force) -> Cell | None:
        """A town of ours with an enemy before it, whom this army could face."""
        tent, best = self.tent, None
        if not tent.foes:
            return None
        strength = strength_of(tent.rules, force)
        for foe in tent.foes_near(force.cell, self.doctrine.front):
            town = next(
                (h for h in tent.ours if distance(h.cell, foe.cell) <= self.doctrine.near), None
            )
            if town and town.kind == "town" and self.within(town.cell):
                there = self.sent[town.cell]
                if there < foe.men and (strength + there) * self.doctrine.walls >= foe.men * 100:
                    gap = distance(town.cell, force.cell), town.cell
                    best = min(best, gap) if best else gap
        return best[1] if best else None

    def _is_at_stake(self, hold: Hold) -> bool:
        """Whether an enemy would win by taking it."""
        goals = self.tent.briefing.goals
        return any(hold.id in goal.holds and goal.side != self.staff.side for goal in goals)

    def _is_goal(self, hold: Hold) -> bool:
        side = self.staff.side
        return any(
            hold.id in goal.holds and goal.side in (None, side) for goal in self.tent.briefing.goals
        )

    def _prize(self, force: Force) -> Cell | None:
        """Near, rich, weakly held, and not too far from a store."""
        tent, rules = self.tent, self.tent.rules
        reach = country.line_reach(rules) * 2 // 3
        strength, ranked = strength_of(rules, force), []
        for hold in tent.holds.values():
            if hold.side == force.side or not self.within(hold.cell):
                continue
            goal = self._is_goal(hold)
            if goal or (hold.kind == "town" and self.staff.given_up.get(hold.id, 0) < tent.today):
                ranked.append((distance(hold.cell, force.cell) - 1000 * goal, hold.id, hold))
        best = None
        for gap, _, hold in sorted(ranked)[: self.doctrine.choices]:
            guard = sum(tent.worth(foe) for foe in tent.foes_near(hold.cell, self.doctrine.near))
            need, there = 2 * hold.militia + guard * 3 // 2, self.sent[hold.cell]
            from_store = min((distance(each.cell, hold.cell) for each in tent.ours), default=0)
            cost = gap + 2 * max(0, from_store - reach)
            cost += 2 * self.doctrine.front * is_out_of_reach(tent, force, hold.cell, careful=False)
            cost += self.doctrine.front * (there > need) + self.doctrine.front * (
                strength + there < need
            )
            cost -= economy.households(tent.land, hold) // self.doctrine.riches
            best = min(best, (cost, hold.cell)) if best else (cost, hold.cell)
        return best[1] if best else None
