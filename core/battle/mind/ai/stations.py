"""Sending squads to their posts in a plan, and setting off those who wait there for a signal."""

from ....base.grid import AHEAD, Cell, Facing, centre, distance, offset, relative, towards
from ....base.records import replace
from ...formulas.routes import find_route
from ...formulas.units import intelligence_of, missile_of, most_waypoints
from ...protocol.orders import Drum, Go, Hold, Order, Trigger
from ...protocol.plans import BattlePlan, Part
from ...protocol.sightings import Sighting
from . import responses
from .model.board import board_of
from .model.matchups import matchup_cost, sort_of
from .outbox import Outbox
from .situation import Situation


class Stations:
    def __init__(
        self,
        s: Situation,
        outbox: Outbox,
        plan: BattlePlan,
        since: int,
        front: Cell,
        joined: bool,
        foresees: bool,
    ) -> None:
        self.s, self.outbox, self.plan, self.since = s, outbox, plan, since
        self.front, self.joined, self.foresees = front, joined, foresees
        self.marches = plan.marches is not None and s.turn >= plan.marches
        self.stands_off = plan.kind == "harass" and not self.marches
        self.signal = Trigger("signal", s.rules.post.signals)
        self.anchor = self._anchor()
        self.facing = s.facing(self.anchor) if self.marches else plan.facing
        self.is_time = self._is_time()

    def _anchor(self) -> Cell:
        """Where the middle of the line should be."""
        s, plan = self.s, self.plan
        if not self.marches:
            return plan.place
        enemy = s.nearest_target(s.fighters, s.place or self.front)
        if enemy is None and not self.foresees:
            return s.place or s.somewhere_to_look()
        if enemy is None:
            stale = (
                s.now - self.since > s.doctrine.resend
                or distance(self.front, plan.place) <= s.doctrine.counter
            )
            return self._short_of(s.place or s.somewhere_to_look() if stale else plan.place, True)
        near = [e for e in s.enemies if distance(e.cell, enemy.cell) <= s.doctrine.engage]
        middle, shift = centre([each.cell for each in near]), plan.shift
        if prey := next((each for each in s.enemies if each.id == plan.prey), None):
            middle, shift = prey.cell, 0
        goal = s.footing(offset(middle, s.facing(self.front), -s.doctrine.counter, shift))
        coming = 2 * len([each for each in near if each.moving]) > len(near)
        return self._short_of(goal, coming) if self.foresees else goal

    def _short_of(self, goal: Cell, coming: bool) -> Cell:
        """Short of where the armies would meet: a line that marches on is caught in column."""
        s = self.s
        route = find_route(s.rules, s.map, s.footing(self.front), goal, False)
        cells = min(
            len(route) // 2 - s.doctrine.spacing if coming else len(route), s.doctrine.bound
        )
        cells = max(cells, min(len(route), s.doctrine.counter) * (not s.enemies))
        if cells <= 0:
            return self.front
        # He moves to one side early, while there is still room for it.
        forward, sideways = relative(self.front, self.plan.facing, route[cells - 1])
        aside = relative(self.front, self.plan.facing, goal)[1]
        direct = len(route) <= distance(self.front, goal)
        return s.footing(
            offset(
                self.front,
                self.plan.facing,
                forward,
                aside if direct and self.plan.shift else sideways,
            )
        )

    def _is_time(self) -> bool:
        """For an ambush or a raid: the enemy is held, or most of the hidden have him at hand."""
        s, parts = self.s, self.plan.parts
        hidden = [part for part in parts.values() if part.job == "hidden"]
        near = [part for part in hidden if s.clearance(part.onward[0]) <= s.doctrine.spacing]
        found = any(u.foes for u in s.squads if parts[u.id].job == "hidden")
        struck = s.drummed_since(self.signal.number, self.since)
        # A raider has far to go, and must start as the enemy closes.
        sets_out = self.plan.kind == "raid" and self.joined
        return (
            struck
            or found
            or sets_out
            or self.outbox.enemy_held()
            or 3 * len(near) > 2 * len(hidden)
        )

    def beat_the_drum(self) -> None:
        """Again and again, until he hears that all who wait for it have set off."""
        for unit in self.s.squads if self.is_time else ():
            order, running = self.outbox.expected(unit)
            status = self.s.staff.statuses[unit.id]
            started = (
                status.order == order
                and status.pause != "waiting"
                and status.round > status.given + 1
            )
            if order.wait == self.signal and running and not started and not unit.foes:
                self.outbox.instructions.append(Drum(self.signal.number))
                return

    def way_left(self, unit: Sighting) -> tuple[Cell, ...]:
        return self.outbox.way_left(unit, self.plan.parts[unit.id].way, self.since)

    def is_over(self, unit: Sighting) -> bool:
        """Whether its errand is done, so that it may fight like any other."""
        s, part = self.s, self.plan.parts[unit.id]
        if part.job == "raider":
            return (
                bool(s.staff.sacked) and distance(unit.cell, part.onward[-1]) <= s.doctrine.counter
            )
        if part.job == "guard" and self.foresees and unit.id not in s.aims.wards:
            free = [each for each in s.enemies if not (each.foes or missile_of(s.rules, each))]
            return not free and self.outbox.enemy_held()
        if part.job == "bait":
            order, running = self.outbox.expected(unit)
            return self.outbox.enemy_held() or (order.task == Go(part.onward) and not running)
        return False

    def has_struck(self, unit: Sighting) -> bool:
        """Of one who lay hidden: whether it has done what it was told to do at the drum."""
        order, running = self.outbox.expected(unit)
        at_hand = self.s.clearance(unit.cell) <= self.s.doctrine.spacing
        shooting = unit.ammunition > 0 and self.s.drummed_since(self.signal.number, self.since)
        done = order.wait is None or not running or (unit.moving and not at_hand) or shooting
        return self.is_time and done

    def is_needed(self, unit: Sighting) -> bool:
        """Whether it holds a crossing, or ground that cannot be turned, against free enemies."""
        s, part = self.s, self.plan.parts[unit.id]
        if part.job != "line" or part.abreast or not self._is_strong(part.post):
            return False
        near = s.near(part.post, s.doctrine.counter)
        facing = self.plan.facing
        coming = any(not e.foes and relative(part.post, facing, e.cell)[0] > 0 for e in near)
        far_off = self.plan.kind != "crossing" and not near
        return coming or (far_off and any(not enemy.foes for enemy in s.enemies))

    def _is_strong(self, post: Cell) -> bool:
        if self.marches or not self.foresees:
            return False
        backed = board_of(self.s.rules, self.s.map).backed(self.plan.facing)
        return self.plan.kind == "crossing" or (
            self.s.map.holds(post) and backed.item(post[1], post[0])
        )

    def send(self, unit: Sighting) -> None:
        part = self.plan.parts[unit.id]
        done = self.is_over(unit) or (part.job == "hidden" and self.has_struck(unit))
        if part.job == "raider" and not done:
            self._send_raider(unit, part)
        elif part.onward and not done:
            self._send_on_errand(unit, part)
        elif part.job == "runner":
            self._march(unit, self.way_left(unit), Order(Go((part.post,))))
        else:
            self._post(unit, part)

    def _send_raider(self, unit: Sighting, part: Part) -> None:
        """He has his whole way before he leaves, since no rider would find him in time on it."""
        order, running = self.outbox.expected(unit)
        if not (isinstance(order.task, Go) and order.task.waypoints[-1] == part.onward[-1]):
            ride = Order(Go(part.onward), wait=None if self.is_time else self.signal)
            self._march(unit, (*self.way_left(unit)[1:], part.post), ride, insist=True)
        elif not running:
            self.outbox.insist(unit, Order(Go(part.onward[-1:])))

    def _send_on_errand(self, unit: Sighting, part: Part) -> None:
        """First to its post. There it gets its second order, ahead of the signal for it."""
        s, plan, is_bait = self.s, self.plan, part.job == "bait"
        order, running = self.outbox.expected(unit)
        onward = Go(part.onward[-most_waypoints(s.rules, intelligence_of(s.rules, unit)) :])
        if is_bait:
            second = Order(onward, plan.facing, gait=s.feint_of(unit), wait=Trigger("contact"))
        elif unit.ammunition:
            second = Order(Hold(), wait=self.signal)
        else:
            second = Order(onward, on_sight=responses.best_charge(s, unit), wait=self.signal)
        if order.task == second.task and (order.wait or order.task != Hold()):
            return
        there = distance(unit.cell, part.post) <= s.doctrine.tolerance * is_bait
        sent = isinstance(order.task, Go) and order.task.waypoints[-1] == part.post
        if there or (sent and (not running or self.is_time)) or (is_bait and self.joined):
            self.outbox.insist(unit, replace(second, wait=None) if self.is_time else second)
        elif not sent:
            facing = plan.facing if is_bait else towards(part.post, part.onward[0], plan.facing)
            self._march(unit, self.way_left(unit), Order(Go((part.post,)), facing), insist=True)

    def _march(
        self, unit: Sighting, way: tuple[Cell, ...], order: Order, insist: bool = False
    ) -> None:
        s, task = self.s, order.task
        assert isinstance(task, Go)
        old, running = self.outbox.expected(unit)
        on_its_way = (
            running and isinstance(old.task, Go) and way[-1:] and way[-1] in old.task.waypoints
        )
        if on_its_way and not insist:
            return
        most = most_waypoints(s.rules, intelligence_of(s.rules, unit))
        order = replace(order, task=Go((*way, *task.waypoints)[-most:]))
        if way or insist:
            self.outbox.insist(unit, order)
        else:
            self.outbox.send(unit, order)

    def _post(self, unit: Sighting, part: Part) -> None:
        s, way = self.s, self.way_left(unit)
        keeps_up = part.abreast or (self.marches and part.job != "guard")
        cell = self._abreast(unit, part) if keeps_up else part.post
        cell = part.onward[-1] if part.job == "bait" else cell
        eludes = self.stands_off and s.rules.troops[unit.troop].mounted and not unit.ammunition
        cell = self._out_of_reach(unit, cell) if eludes else cell
        facing: Facing = s.facing(cell) if self.joined or self.marches else self.plan.facing
        # Turning its back on the enemy for the sake of a few cells is never worth it.
        back = relative(unit.cell, facing, cell)[0] < 0 and not unit.ammunition and self.joined
        near_enough = (
            back and distance(unit.cell, cell) <= s.doctrine.counter and part.job != "guard"
        )
        if not (way or eludes) and (near_enough or s.entrenched(unit)):
            cell, facing = unit.cell, s.facing(unit.cell)
        else:
            cell = s.open_to(unit, cell)
        order, old = self._order_to_stand(unit, part, cell, facing), self.outbox.expected(unit)[0]
        reforms = order.formation not in (None, unit.formation, old.formation)
        exact = not part.abreast and part.job in ("line", "guard") and not (self.joined or way)
        bound = isinstance(old.task, Go) and old.task.waypoints[-1] == cell
        misplaced = (
            exact and unit.cell != cell and not bound and s.now <= self.since + s.doctrine.resend
        )
        unready = part.job == "guard" and old.on_lull != order.on_lull
        self._march(unit, way, order, insist=reforms or misplaced or unready)

    def _order_to_stand(self, unit: Sighting, part: Part, cell: Cell, facing: Facing) -> Order:
        s = self.s
        strikes = self.foresees and part.job in ("reserve", "wing")
        order = Order(
            Go((cell,)),
            facing=facing,
            formation=responses.assault_formation(s, unit, False) if strikes else None,
            gait=responses.creeping_gait(s, unit),
            on_sight=responses.best_charge(s, unit) if self._may_sally(unit, part, cell) else None,
            on_charge=responses.answer_to_a_charge(s, unit),
        )
        if part.job == "line" and self._is_strong(cell):
            return replace(order, on_charge=responses.firm_stance(s, unit))
        return responses.standing_fast(s, unit, order) if part.job == "guard" else order

    def _may_sally(self, unit: Sighting, part: Part, post: Cell) -> bool:
        """At whoever comes near, unless that gives up good ground or throws horse on foot."""
        s = self.s
        if not self.foresees or unit.ammunition or s.entrenched(unit) or part.job == "guard":
            return False
        if s.rules.troops[unit.troop].mounted:
            mine = sort_of(unit)
            odds = [matchup_cost(s.rules, mine, sort_of(each), False) for each in s.enemies]
            return bool(odds) and max(odds) <= 0 and not self.stands_off
        return self.plan.kind != "crossing" and not (part.job == "line" and self._is_strong(post))

    def _out_of_reach(self, unit: Sighting, post: Cell) -> Cell:
        """Horse that are not to fight yet give ground as the enemy comes on."""
        s, away = self.s, self.s.doctrine.engage - self.s.doctrine.shy
        for start in (post, unit.cell):
            if s.clearance(start) > away:
                return start
        cells = [s.map.clamp(offset(unit.cell, facing, away)) for facing in AHEAD]
        return max(cells, key=s.clearance)

    def _abreast(self, unit: Sighting, part: Part) -> Cell:
        """A place by the line that does not outrun it."""
        s, plan = self.s, self.plan
        mounted = s.rules.troops[unit.troop].mounted
        forward, sideways = (
            part.post if part.abreast else relative(plan.place, plan.facing, part.post)
        )
        base = (
            self.front
            if self.joined and self.marches and part.job not in ("line", "wing")
            else self.anchor
        )
        lead = distance(self.front, base)
        if mounted and lead > s.doctrine.bound and part.job != "line":
            base = centre([self.front] * (lead - s.doctrine.bound) + [base] * s.doctrine.bound)
        cell = s.footing(offset(base, self.facing, forward, sideways), mounted)
        return s.vantage(cell, self.facing, mounted)
