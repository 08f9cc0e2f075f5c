"""How a lord sizes up the others, from what he has heard."""

from collections import Counter

from ....base.grid import distance
from ...formulas import economy
from ...formulas.forces import Holding
from ...protocol.orders import Entrust
from ..context import DecisionContext
from ..standings import towns_to_win

_FEARED = 45  # percent of the towns that would win, from which a leader is to be stopped


class Rivals:
    def __init__(self, ctx: DecisionContext) -> None:
        self.ctx, self.staff, self.side = ctx, ctx.staff, ctx.staff.side
        self.others = [
            s for s in ctx.briefing.names if s != self.side and s not in ctx.staff.fallen
        ]
        self.towns: dict[str, list[Holding]] = {side: [] for side in (self.side, *self.others)}
        self.might: Counter[str] = Counter()
        for hold in ctx.staff.holds.values():
            if hold.kind == "town" and hold.side in self.towns:
                self.towns[hold.side].append(hold)
                self.might[hold.side] += economy.households(ctx.land, hold)
        # A man who is not known to have a town is nobody to treat with.
        self.others = [s for s in self.others if self.towns[s] or s not in ctx.briefing.lives]
        goals = [towns_to_win(ctx.briefing, goal) for goal in ctx.briefing.goals if goal.share]
        self.needed = min(goals, default=0)
        self.neighbours = [side for side in self.others if self._borders(side)]

    def towns_of(self, side: str) -> list[Holding]:
        """None of a fallen lord's, whose envoy may still be waiting."""
        return self.towns.get(side, [])

    def _borders(self, side: str) -> bool:
        reach, ours = self.ctx.doctrine.front * 4 // 3, self.towns[self.side]
        return any(distance(a.cell, b.cell) <= reach for a in self.towns_of(side) for b in ours)

    def ratio(self, side: str) -> int:
        """His might in percent of our own."""
        return 100 * self.might[side] // max(1, self.might[self.side])

    def overmighty(self) -> str:
        """The lord who is running away with the war, if one is."""
        counts = sorted([(len(towns), side) for side, towns in self.towns.items()], reverse=True)
        if len(counts) < 3 or counts[0][0] * 100 < self.needed * _FEARED:
            return ""
        lead = self.ctx.rules.statecraft.lords.overmighty
        return counts[0][1] if counts[0][0] * 100 >= counts[1][0] * lead + 50 else ""

    def presses(self, side: str) -> int:
        """The men that he has been seen to have near our towns."""
        near, ours = 2 * self.ctx.doctrine.near, self.towns[self.side]
        return sum(
            [
                foe.men
                for foe in self.ctx.foes
                if foe.side == side and any(distance(foe.cell, h.cell) <= near for h in ours)
            ]
        )

    def is_attacked(self, side: str) -> bool:
        """Whether an army of ours is bound for a town of his."""
        cells = [hold.cell for hold in self.towns_of(side)]
        for status in self.staff.statuses.values():
            bid = status.orders[0].bid if status.orders else None
            if isinstance(bid, Entrust) and bid.at in cells:
                return True
        return False

    def men(self) -> int:
        return sum([status.force.men for status in self.staff.statuses.values()])

    def income(self) -> int:
        ctx = self.ctx
        return sum([economy.tax(ctx.rules, ctx.land, hold) for hold in ctx.ours])

    def foes(self) -> list[str]:
        return [side for side in self.neighbours if self.staff.at_war(side)]
