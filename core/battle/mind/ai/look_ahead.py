"""Trying plans, and choices of target, against the enemy's likely replies."""

from ....base.grid import Cell, offset, relative
from ....base.ids import UnitId
from ....base.records import replace
from ....rules.checks import standard_kit
from ...protocol.orders import Go, goal_of
from ...protocol.plans import BattlePlan, Part
from ...protocol.sightings import Sighting
from .armies import Army, enemy_army, men_seen
from .ground import GroundReading
from .model.forces import Forces
from .model.scripts import Script, Scripts
from .model.stakes import Stakes
from .model.trial import Trials
from .outbox import Outbox
from .portfolio import Portfolio
from .situation import Situation

_MOST_SQUADS = 100  # on either side
_VAGUE = 4  # cells to either side by which he may be wrong about squads that he has not seen
_LIKING = 50  # points of a known temper's liking that make a reply one part likelier


class LookAhead:
    def __init__(self, s: Situation, outbox: Outbox, army: Army) -> None:
        self.s, self.outbox, self.army, self.enemy = s, outbox, army, enemy_army(s)
        self._expected = self._expect()
        self.ours = [unit for unit in s.friends if unit.role == "squad"] + self._expected
        self.armies = self.ours, self.enemy.squads
        self._forces: Forces | None = None

    def _expect(self) -> list[Sighting]:
        s, rules = self.s, self.s.rules
        return [
            replace(
                self.army.squads[0], id=nth + 1, cell=each.cell, troop=each.troop, men=each.men,
                kit=standard_kit(rules.troops[each.troop]), morale=rules.morale.start, foes=0,
                ammunition=0, wait=each.turn - s.turn,
            )
            for nth, each in enumerate(s.staff.briefing.arrivals)
            if each.turn > s.turn
        ]  # fmt: skip

    def most_trials(self, steps: int) -> int:
        """That his budget allows."""
        size = max(len(self.ours), len(self.enemy.squads))
        if not self.enemy.squads or size > _MOST_SQUADS or not steps:
            return 0
        return 1000 * self.s.rules.planning.budget // (steps * size * size)

    def prospects(
        self, scripts: list[Script], replies: list[tuple[Script, int]], steps: int
    ) -> list[int]:
        """Of each script: the mean by the replies' weights, with a quarter of the worst."""
        s, staff = self.s, self.s.staff
        if self._forces is None:
            due = {unit.id: unit.wait for unit in self._expected}
            facings = self.army.forward, self.enemy.forward
            self._forces = Forces(s, self.armies, facings, due)
        whole = [each._replace(plan=self._for_all(each.plan)) for each in scripts]
        tables = Scripts(s, self.armies, whole, [reply for reply, _ in replies])
        in_ranks = sum([unit.men for unit in self.ours if unit not in self._expected])
        theirs = sum([unit.men for unit in self.enemy.squads])
        lost = max(0, staff.briefing.men - in_ranks - staff.got_away), max(0, men_seen(s) - theirs)
        stakes = Stakes(s, self._forces, len(scripts) * len(replies), lost)
        scores: list[int] = Trials(self._forces, tables, stakes).run(steps).tolist()
        found, total = [], sum([weight for _, weight in replies])
        for nth in range(len(scripts)):
            own = scores[nth * len(replies) : (nth + 1) * len(replies)]
            mean = sum([own[n] * weight for n, (_, weight) in enumerate(replies)]) // total
            found.append((7 * mean + min(own)) // 8)
        return found

    def _for_all(self, plan: BattlePlan) -> BattlePlan:
        """With those whom the plan leaves out: followers, and squads that have other orders."""
        s, parts = self.s, dict(plan.parts)
        for unit in self.ours:
            if unit in self._expected:
                continue
            status = s.staff.statuses[unit.id]
            if self.outbox.on_opening_plan(unit):
                task = status.order.task
                way = task.waypoints[status.passed : -1] if isinstance(task, Go) else ()
                parts[unit.id] = Part("runner", goal_of(status.order) or unit.cell, way=way[:3])
            elif unit.id not in parts and (part := parts.get(status.follows)):
                leader = s.staff.knows.contacts[status.follows]
                parts[unit.id] = replace(part, post=self._beside(plan, part, leader, unit))
        return replace(plan, parts=parts)

    def _beside(self, plan: BattlePlan, part: Part, leader: Sighting, unit: Sighting) -> Cell:
        forward, sideways = relative(leader.cell, plan.facing, unit.cell)
        if part.abreast:
            return part.post[0] + forward, part.post[1] + sideways
        return self.s.map.clamp(offset(part.post, plan.facing, forward, sideways))

    def replies(self, ground: GroundReading) -> list[tuple[Script, int]]:
        """What the enemy may do, each with its weight, the likeliest first."""
        s, army, enemy = self.s, self.army, self.enemy
        theirs = Portfolio(s, enemy, army)
        comes, stays = self._signs()
        found: list[tuple[BattlePlan | None, int]] = [(theirs.advance(), 2 * comes)]
        found.append((theirs.stand_fast(), 2 * stays))
        bound_for = enemy.aims.way_out or next(iter(enemy.aims.to_take), None)
        beyond = s.me.cell if s.me else army.centre
        goal = (
            bound_for.cell if bound_for else s.footing(offset(beyond, s.forward, -s.doctrine.shy))
        )
        found.append((theirs.press_on("seize", bound_for, goal), comes))
        others = ground.crossings(enemy.centre, bound_for.cell if bound_for else army.centre)[1:]
        if others:
            found += [(theirs.detour((each.middle,), 100), comes // 2) for each in others]
        else:
            found.append((theirs.envelop((-1, 1)), comes))
        if army.aims.camp:
            found.append((theirs.raid(theirs.advance(), army.aims.camp, ground, 1), comes // 2))
        likes = enemy.temper.likes if s.staff.rival else {}
        weighed = [
            (p, weight + likes.get(p.kind, 0) // _LIKING) for p, weight in found if p and weight
        ]
        return sorted([(Script(p), max(1, weight)) for p, weight in weighed], key=lambda r: -r[1])

    def varied(self, replies: list[tuple[Script, int]], count: int) -> list[tuple[Script, int]]:
        """So many of them, each as often as it is likely, and never quite the same twice.

        A fight between equals turns on small things, so one trial of it says little.
        """
        s, total = self.s, sum([weight for _, weight in replies])
        by_weight, found = [script for script, weight in replies for _ in range(weight)], []
        for nth in range(count):
            script, cells, delays = by_weight[(2 * nth + 1) * total // (2 * count)], {}, {}
            aside = s.staff.knows.random_below(2 * _VAGUE + 1, s.now, "aside", nth) - _VAGUE
            for number, unit in enumerate(self.enemy.squads):
                die = s.staff.knows.random_below(1 << 20, s.now, "varied", nth << 8 | number)
                cell = offset(
                    unit.cell, s.forward, die % 3 - 1, die // 3 % 3 - 1 + aside * (not unit.tile)
                )
                if not unit.foes and s.passable(cell):
                    cells[unit.id] = cell
                delays[unit.id] = int(die // 9 % 3 == 0)
            found.append((script._replace(cells=cells, delays=delays), 1))
        return found

    def _signs(self) -> tuple[int, int]:
        """Weights for the enemy's coming on, and for his staying where he is."""
        s = self.s
        fresh = [
            each for each in s.enemies if each.tile and s.now - each.round <= s.doctrine.resend
        ]
        if s.staff.first_melee is not None and any(each.foes for each in fresh):
            return 4, 0
        if s.now and 3 * len([each for each in fresh if each.moving]) > len(fresh):
            return 4, 1
        waited = min(4, (s.turn - 1) // 3) if fresh or s.turn > s.rules.planning.patience else 0
        if self.enemy.aims.can_wait:
            return 2, 4 + 2 * waited
        return 4, (1 if self.army.aims.can_wait else 2) + 2 * waited


def delays_of(s: Situation, squads: list[Sighting]) -> dict[UnitId, int]:
    """The turns that it would take new orders to reach each."""
    turn = s.staff.briefing.turn_rounds
    return {
        unit.id: (s.delay(unit) + nth // 2 + turn // 2) // turn for nth, unit in enumerate(squads)
    }
