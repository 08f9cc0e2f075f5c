"""All that a commander has before him as he decides, and what he reckons from it."""

from numpy import int32
from numpy.typing import NDArray

from ...base.grid import Cell, around, distance
from ...maps.campaign_map import CampaignMap
from ...rules.ruleset import Rules
from ..formulas import economy, landmass, logistics
from ..formulas.forces import Army, Holding
from ..formulas.territory import Presence, stoppers
from ..protocol.dispatches import CampaignBriefing
from ..protocol.orders import Camp
from ..protocol.sightings import ArmySighting
from .holding_index import HoldingIndex
from .staff import CampaignStaff

_HIGHER = 4  # percent of their number that men gain, for each point of morale that walls cost


class DecisionContext:
    """It lasts for one decision. A lord's preview makes one for a distant army from its report."""

    def __init__(
        self,
        rules: Rules,
        land: CampaignMap,
        briefing: CampaignBriefing,
        staff: CampaignStaff,
        me: Army,
    ):
        self.rules = rules
        self.land = land
        self.briefing = briefing
        self.staff = staff
        self.me = me
        self.values = rules.campaign
        self.doctrine = rules.campaign.doctrine
        self.today = staff.today
        # Each of these is worked out when it is first asked for.
        self._index: HoldingIndex | None = None
        self._foes: list[ArmySighting] | None = None
        self._friends: list[ArmySighting] | None = None
        self._ours: list[Holding] | None = None
        self._homes: list[Holding] | None = None
        self._landmasses: NDArray[int32] | None = None
        self._strength: int | None = None
        self._beside: list[Cell] | None = None

    @property
    def foes(self) -> list[ArmySighting]:
        """Those seen lately, nearest first."""
        if self._foes is None:
            since, here = self.today - self.doctrine.fresh, self.me.cell
            self._foes = [each for each in self.staff.enemies() if each.day >= since]
            if len(self._foes) > 1:
                self._foes.sort(key=lambda foe: (distance(foe.cell, here), foe.id))
        return self._foes

    @property
    def friends(self) -> list[ArmySighting]:
        if self._friends is None:
            self._friends = [
                each
                for each in self.staff.armies.values()
                if each.side == self.me.side and each.id != self.me.id and each.men
                if self.today - each.day <= self.doctrine.fresh
            ]
        return self._friends

    def _indexed(self) -> HoldingIndex:
        if self._index is None:
            self._index = self.staff.holding_index(self.me.side)
        return self._index

    @property
    def holds(self) -> dict[Cell, Holding]:
        return (self._index or self._indexed()).at

    @property
    def barred(self) -> frozenset[Cell]:
        """The places that neither his squads nor his carts can pass."""
        return self._indexed().barred

    @property
    def depots(self) -> list[Holding]:
        index = self._indexed()
        return [index.at[cell] for cell in index.depots]

    @property
    def ours(self) -> list[Holding]:
        """Nearest first."""
        if self._ours is None:
            self._ours = self._indexed().own(self.me.cell)
        return self._ours

    @property
    def here(self) -> Holding | None:
        hold = self.holds.get(self.me.cell)
        return hold if hold and hold.side == self.me.side else None

    @property
    def partners(self) -> list[Cell]:
        """Where the armies stand of those with whom he has a truce."""
        treaties = self.staff.treaties
        return (
            [e.cell for e in self.staff.armies.values() if e.side in treaties] if treaties else []
        )

    @property
    def menaces(self) -> list[tuple[ArmySighting, Holding]]:
        """Enemies whom a captured letter shows to be sent against a place of his own side's."""
        return [
            (foe, hold)
            for id, design in self.staff.designs.items()
            if self.today - design.day <= self.values.sight.memory
            if (foe := self.staff.armies.get(id)) and (hold := self.holds.get(design.cell))
            if hold.side == self.me.side
        ]

    def foes_near(self, cell: Cell, reach: int) -> list[ArmySighting]:
        near = [foe for foe in self.foes if distance(foe.cell, cell) <= reach]
        return [foe for foe in near if self.adjoins(cell, foe.cell)] if reach == 1 else near

    def adjoins(self, a: Cell, b: Cell) -> bool:
        return landmass.adjoins(self.rules.marching, self.land, a, b)

    def can_reach(self, goal: Cell, start: Cell | None = None) -> bool:
        """Whether there is any way by land, from his own army unless another start is given."""
        if self._landmasses is None:
            self._landmasses = landmass.landmasses(self.rules.marching, self.land)
        x, y = start or self.me.cell
        return bool(self._landmasses.item(y, x) == self._landmasses.item(goal[1], goal[0]))

    @property
    def homes(self) -> list[Holding]:
        """Those of `ours` that he can march to."""
        if self._homes is None:
            self._homes = [hold for hold in self.ours if self.can_reach(hold.cell)]
        return self._homes

    @property
    def strength(self) -> int:
        if self._strength is None:
            self._strength = strength_of(self.rules, self.me)
        return self._strength

    def cover(self, cell: Cell, works: int) -> int:
        """Percent of their number that men are worth there."""
        hold, me = self.holds.get(cell), self.me
        dug = works >= self.values.works.camp or hold is not None
        degree = 2 if hold and hold.walls else 1 if dug else 0
        if hold and hold.unwary:
            return max(1, 100 - self.rules.statecraft.envoys.surprise)
        if degree and cell != me.cell:
            if any(foe.exposed for foe in self.foes_near(cell, 0)):
                return 100
            degree -= logistics.breach(self.rules, me) >= 100
        if hold and degree == 2:
            return self.doctrine.walls + _HIGHER * economy.gain(self.rules, hold, "scaling")
        return self.doctrine.camp if degree else 100

    def worth(self, foe: ArmySighting) -> int:
        """In the open."""
        told = foe.inside and self.today - foe.inside.day <= self.doctrine.fresh
        bands = self.rules.morale
        seeming = (bands.steady + bands.shaken) // 2 if foe.weak else bands.start
        morale = foe.inside.morale if foe.inside and told else seeming
        return foe.men * _morale_factor(self.rules, morale) // 100

    def defence(self, cell: Cell) -> int:
        """Of whoever is there, and of those beside it who would come to their aid."""
        near, hold = self.foes_near(cell, 1), self.holds.get(cell)
        works = max((foe.works for foe in near if foe.cell == cell), default=0)
        militia = (
            hold.militia * self.doctrine.militia // 100 if hold and hold.bars(self.me.side) else 0
        )
        return (sum(map(self.worth, near)) + militia) * self.cover(cell, works) // 100

    def assault(self, cell: Cell) -> int:
        """What the roads let him bring against a cell; once beside it, with friends there."""
        rules, land, me = self.rules, self.land, self.me
        ways = [me.cell] if distance(me.cell, cell) == 1 else around(cell)
        nearest = min(distance(way, me.cell) for way in ways)
        room = max(
            logistics.road_room(rules, land, way, cell)
            for way in ways
            if distance(way, me.cell) <= nearest + 1 and land.holds(way)
        )
        allies = sum(
            min(each.men, logistics.road_room(rules, land, each.cell, cell))
            for each in self.friends
            if distance(each.cell, cell) == 1 == distance(me.cell, cell)
            if each.cell != me.cell and not each.weak
        )
        return self.strength * min(me.fit, room) // max(1, me.fit) + allies

    @property
    def odds_wanted(self) -> int:
        boldness = self.rules.tempers[self.me.temper].boldness
        odds = self.doctrine.odds - self.doctrine.boldness * boldness
        return max(1, odds * self.doctrine.goaded // 100 if self.is_goaded else odds)

    @property
    def is_goaded(self) -> bool:
        return self.me.goaded >= self.today

    def dares(self, cell: Cell, percent: int | None = None) -> bool:
        """Whether he would attack there, at this percent of the odds that he likes to have.

        By default he wants more to storm prepared ground, or to come out from his own.
        """
        if percent is None:
            works = max((foe.works for foe in self.foes_near(cell, 0)), default=0)
            prepared = max(self.cover(cell, works), self.cover(self.me.cell, self.me.works)) > 100
            stung = self.is_goaded or self.me.shamed >= self.today
            percent = self.doctrine.storm if prepared and not stung else 100
        needed = self.defence(cell) * self.odds_wanted * percent
        return self.me.fit > 0 and self.assault(cell) * 100 * 100 >= needed

    def is_at_stake(self, hold: Holding) -> bool:
        """Whether an enemy would win by taking it."""
        goals = self.briefing.goals
        return any(hold.id in goal.holds and goal.side != self.staff.side for goal in goals)

    def is_hostile(self, cell: Cell) -> bool:
        hold = self.holds.get(cell)
        return bool(self.staff.at_war(hold.side) if hold else self.foes_near(cell, 0))

    @property
    def behind_walls(self) -> bool:
        here = self.here
        return here is not None and here.walls

    @property
    def beside(self) -> list[Cell]:
        """Where the enemies are who hold him fast."""
        if self._beside is None:
            me, foes = self.me, presences(self.foes_near(self.me.cell, 1))
            self._beside = [foe.cell for foe in stoppers(self.rules, me.cell, me.fit, foes)]
        return self._beside

    @property
    def shut_in(self) -> bool:
        """By them and the ground together."""
        return bool(self.beside) and all(
            any(distance(cell, foe) <= 1 for foe in self.beside)
            or not logistics.step_cost(self.rules, self.land, self.me, self.me.cell, cell)
            for cell in around(self.me.cell)
        )

    def sit_tight(self) -> Camp:
        exposed = self.me.works < 100 and not self.behind_walls
        return Camp("dig" if exposed else "rest" if self.me.facing else "drill")


def _morale_factor(rules: Rules, morale: int) -> int:
    """Percent of their number that men of this morale are worth."""
    return min(100, 15 + 85 * morale // max(1, rules.morale.start))


def strength_of(rules: Rules, force: Army) -> int:
    """In fresh, trained men."""
    men = max(1, force.men)
    each = sum([squad.experience for squad in force.squads]) // men
    skill = rules.campaign.doctrine.skill[sum(each >= step for step in rules.leaders.training)]
    wind = (100 + logistics.breath(rules, force)) // 2
    return force.fit * _morale_factor(rules, force.morale) * skill * wind // 100**3


def presences(sightings: list[ArmySighting]) -> list[Presence]:
    return [Presence(each.id, each.cell, each.men) for each in sightings]
