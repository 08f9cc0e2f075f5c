"""The orders that the AI means to send, less those that are not worth a rider."""

from ....base.grid import Cell, distance
from ....base.records import replace
from ...protocol.dispatches import UnitStatus
from ...protocol.events import Engaged
from ...protocol.orders import Command, Go, Hold, Instruction, Order, Play, goal_of, lasts
from ...protocol.sightings import Sighting
from ..leader_notes import habit_of, lately_laid
from ..lull import answers_to, lull_hand
from ..refusals import refusal
from .situation import Situation

_FAILED = "refused", "undelivered", "lost", "recalled"


class Outbox:
    def __init__(self, situation: Situation) -> None:
        self.situation = situation
        self.instructions: list[Instruction] = []
        self._habit = habit_of(lately_laid(situation.rules, situation.staff.leaders))

    def expected(self, unit: Sighting) -> tuple[Order, bool]:
        """The order that a unit has or is about to get, and whether it is thought unfinished."""
        s, staff = self.situation, self.situation.staff
        entry, status = staff.latest(unit.id), staff.statuses[unit.id]
        if entry and entry.given > status.given:
            on_its_way = entry.progress in ("unsent", "riding")
            if entry.progress == "delivered" or (
                on_its_way and s.now - entry.given < s.doctrine.resend
            ):
                return entry.order, s.now - entry.given < s.doctrine.stale
        return status.order, not status.done and status.pause != "no-way"

    def way_left(self, unit: Sighting, way: tuple[Cell, ...], since: int) -> tuple[Cell, ...]:
        """Of a way that a plan, made in that round, gave to a unit."""
        s, staff = self.situation, self.situation.staff
        if not way or not s.now:
            return way
        sent = [
            entry
            for entry in staff.ledger
            if entry.to == unit.id and entry.given >= since and entry.progress not in _FAILED
            if isinstance(entry.order.task, Go) and way[-1] in entry.order.task.waypoints
        ]
        if not sent:
            return way if s.now - since <= s.doctrine.stale else ()
        entry, status = sent[-1], staff.statuses[unit.id]
        if entry is not staff.latest(unit.id) or unit.foes or not self.expected(unit)[1]:
            return ()
        passed = status.passed if status.given == entry.given else 0
        goal = goal_of(entry.order) or way[-1]
        there = distance(unit.cell, way[-1]) <= s.doctrine.spacing
        beyond = (
            distance(unit.cell, goal) + distance(unit.cell, way[-1]) <= distance(way[-1], goal) + 2
        )
        return () if there or beyond else way[passed:]

    def enemy_held(self) -> bool:
        """Whether the foot have met. A fight between horse counts only once it has dragged on."""
        s = self.situation
        if s.staff.first_melee is None:
            return False
        return s.now - s.staff.first_melee > s.doctrine.stale or any(
            isinstance(note.event, Engaged) and not s.rules.troops[note.event.who.troop].mounted
            for note in s.staff.log
        )

    def on_opening_plan(self, unit: Sighting) -> bool:
        """The scenario's own orders are left to run until they are done or overtaken."""
        s = self.situation
        status = s.staff.statuses[unit.id]
        if status.given >= 0 or status.order == Order():
            return False
        if s.turn >= self._begins(status) + s.doctrine.opening_turns:
            return False
        morale, began = s.rules.morale, s.staff.briefing.army[unit.id].spirit
        if unit.role == "squad" and unit.morale < min(morale.steady, began - morale.charged):
            return False
        if self._march_is_called_off(status.order) or self._wait_is_called_off(unit, status.order):
            return False
        if status.done and s.staff.briefing.plan == "defend" and not self.enemy_held():
            return True
        return not status.done and s.staff.latest(unit.id) is None

    def _march_is_called_off(self, order: Order) -> bool:
        """No one marches on in column when he sees an army drawn up before him."""
        s = self.situation
        if order.formation is None or not s.rules.formations[order.formation].unready:
            return False
        return 3 * len([enemy for enemy in s.enemies if enemy.tile]) >= max(3, len(s.squads))

    def _wait_is_called_off(self, unit: Sighting, order: Order) -> bool:
        """Once the foot have met, no one is left to stand by for nothing."""
        s = self.situation
        if order.wait is None or not isinstance(order.task, Hold) or unit.id in s.aims.wards:
            return False
        return any(
            friend.foes and distance(friend.cell, enemy.cell) <= 2
            for friend in s.squads
            for enemy in s.enemies
            if enemy.foes and not s.rules.troops[enemy.troop].mounted
        )

    def _begins(self, status: UnitStatus) -> int:
        """The turn from which an opening order's time is counted: waiting uses none of it."""
        s, wait = self.situation, status.order.wait
        if wait is None or status.done:
            return 1
        if wait.until == "turn":
            return wait.number
        if wait.until == "contact":
            melee = s.staff.first_melee
            return s.turn if melee is None else s.staff.briefing.turn_of(melee)
        last_drum = s.doctrine.opening_turns + 1
        unheard = status.pause == "waiting" and s.staff.briefing.turn_of(status.round) > last_drum
        return 1 if unheard and wait.number in s.staff.drums else last_drum

    def lies_in_wait(self, unit: Sighting) -> bool:
        """Whether its opening order has yet to begin, as far as he knows."""
        s = self.situation
        status = s.staff.statuses[unit.id]
        if (wait := status.order.wait) is None or not self.on_opening_plan(unit):
            return False
        if wait.until == "turn":
            return s.turn < wait.number
        if wait.until == "signal":
            return wait.number not in s.staff.drums
        return status.pause == "waiting" or not status.round

    def send(self, unit: Sighting, order: Order) -> None:
        if isinstance(order.task, Play) or not self._needless(unit, order):
            self.insist(unit, order)

    def insist(self, unit: Sighting, order: Order) -> None:
        """Sends an order, however little it differs from what the unit is doing."""
        s = self.situation
        if unit.role == "squad" and lasts(order) and order.on_lull is None:
            order = self._against_his_habit(unit, order)
        command = Command((unit.id,), order)
        if refusal(s.rules, s.staff, command) is None:
            self.instructions.append(command)

    def _against_his_habit(self, unit: Sighting, order: Order) -> Order:
        """A rider who is going anyway can carry a standing choice too."""
        rules = self.situation.rules
        if self._habit is None or rules.troops[unit.troop].on_lull:
            return order
        answers = answers_to(rules, self._habit, lull_hand(rules, unit))
        return replace(order, on_lull=answers[0]) if answers else order

    def _needless(self, unit: Sighting, order: Order) -> bool:
        s = self.situation
        old, running = self.expected(unit)
        was, now = old.task, order.task
        if isinstance(now, Go) and now.enemy:
            return running and isinstance(was, Go) and was.enemy == now.enemy
        goal, old_goal = goal_of(order), goal_of(old)
        if goal is None:
            return type(was) is type(now) and (running or old == order)
        # A squad that is forever being moved a little is never ready.
        slack = s.doctrine.tolerance if unit.role == "squad" or s.delay(unit) else 1
        if s.objective and goal == s.place and unit.role == "figure":
            slack = min(slack, s.objective.radius - distance(goal, s.objective.cell))
        if running:
            same_kind = type(was) is type(now) and not getattr(was, "enemy", None)
            same_plan = getattr(was, "plan", None) == getattr(now, "plan", None)
            return (
                same_kind
                and same_plan
                and old_goal is not None
                and distance(goal, old_goal) <= slack
            )
        same_answers = (old.on_charge, old.on_sight) == (order.on_charge, order.on_sight)
        return isinstance(now, Go) and same_answers and distance(goal, unit.cell) <= slack
