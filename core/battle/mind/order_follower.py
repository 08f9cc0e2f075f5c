"""Carrying out a long order, for anyone who takes one: waypoints, following, scouting, waiting."""

from abc import ABC, abstractmethod
from typing import assert_never

from ...base.grid import Cell, distance, offset, relative
from ...base.ids import ENEMY, UnitId
from ...rules import cards
from ...rules.cards import Move, Retire
from ..formulas.barriers import adjoins
from ..formulas.units import missile_of
from ..protocol.cards import Card
from ..protocol.orders import Follow, Go, Hold, Lead, Play, Pursue, Relieve, Scout, Tell, Withdraw
from ..protocol.sightings import Sighting
from .card_planner import CardPlanner
from .navigation import gap_to, way_out

_BEHIND = 2  # cells that a follower keeps behind his friend


class OrderFollower(CardPlanner, ABC):
    @abstractmethod
    def attack(self, enemy: Sighting) -> Card | None:
        """The next card against the enemy that the order names."""

    @property
    def shoots(self) -> bool:
        return self.me.ammunition > 0

    def mans_a_wall(self) -> bool:
        """Only an order brings him down from it."""
        posted = self.mind.done or self.mind.goal in (None, self.me.cell)
        return posted and self.rules.tiles[self.me.tile].platform > 0

    def in_sight(self, enemy: UnitId | None) -> Sighting | None:
        return next((each for each in self.seen.enemies if each.id == enemy), None)

    def obey_named_card(self) -> Card | None:
        mind = self.mind
        wanted, mind.next_card = mind.next_card, None
        if wanted is None:
            return None
        card = self.named(wanted)
        if card is None:
            mind.complain(self.rules, self.me, "unable")
            return None
        if card.formation or card.facing:
            mind.formation = card.formation or mind.formation
            mind.amend(card.facing)
        if mind.done and isinstance(self.rules.cards[card.name].lead, Move | Retire):
            mind.post = None
        return card

    def check_trigger(self) -> None:
        mind, trigger = self.mind, self.mind.order.wait
        if mind.released or trigger is None:
            return
        if mind.knows.broken == ENEMY[self.me.side]:
            mind.released = True
        elif trigger.until == "turn":
            mind.released = self.me.round >= (trigger.number - 1) * mind.turn_rounds
        elif trigger.until == "signal":
            mind.released = any(n == trigger.number and at >= mind.given for n, at in mind.signals)
        elif trigger.until == "contact":
            missile = missile_of(self.rules, self.me)
            reach = min(missile.range, self.rules.doctrine.alarm) if missile else None
            mind.released = any(
                reach is None or distance(self.me.cell, enemy.cell) <= reach for enemy in self.near
            ) or any(friend.foes for friend in self.seen.friends)
        else:
            assert_never(trigger.until)

    def carry_on(self) -> Card | None:
        """The next card of the order itself; None if it is done, waiting or stuck."""
        rules, mind, me, task = self.rules, self.mind, self.me, self.mind.order.task
        if mind.post is None:
            mind.post = me.cell
        if not mind.released or mind.done:
            mind.halt(rules, me, None if mind.released else "waiting")
            return None
        if isinstance(task, Go):
            return self._go(task)
        if isinstance(task, Scout):
            return self._scout(task)
        if isinstance(task, Follow):
            return self._follow(task)
        if isinstance(task, Relieve):
            return self._relieve(task)
        if isinstance(task, Withdraw):
            return self._underway(self.along(way_out(rules, mind, me, self.seen), mind.order.gait))
        if isinstance(task, Pursue):
            return None
        if isinstance(task, Hold | Play | Lead | Tell):
            mind.finish(rules, me, announce=False)
            return None
        assert_never(task)

    def taken(self, cell: Cell) -> bool:
        """Whether a friend stands where he would have to."""
        me = self.me
        return me.role in ("squad", "figure") and any(
            friend.cell == cell and friend.id != me.id and not friend.moving
            for friend in self.seen.friends
            if friend.role == me.role or (me.role == "squad" and friend.role == "stragglers")
        )

    def _reached(self, cell: Cell, last: bool) -> bool:
        cells = distance(self.me.cell, cell)
        if cells == 1 and not adjoins(self.rules, self.mind.knows.map, self.me.cell, cell):
            return False
        if cells <= (0 if last else 1):
            return True
        crowded = cells == 1 or (cells <= _BEHIND + 1 and self.mind.stuck > 0)
        return crowded and self.taken(cell)

    def _underway(self, card: Card | None) -> Card | None:
        mind = self.mind
        blocked = mind.stuck > self.rules.doctrine.patience and self._anyone_ahead()
        # Without a card he may only be catching his breath, or spanning.
        stranded = card is None and not mind.route and self.first(Move) is not None
        mind.halt(self.rules, self.me, "no-way" if stranded else "blocked" if blocked else None)
        return card

    def _anyone_ahead(self) -> bool:
        """Without this, a slow climb would be reported as a crowd."""
        return any(
            gap_to(self.rules, step, each) <= (each.role == "prop")
            for step in self.mind.route[:1]
            for each in (*self.seen.friends, *self.seen.enemies)
            if each.id != self.me.id and each.role in ("squad", "stragglers", "figure", "prop")
        )

    def _pass(self, waypoints: tuple[Cell, ...], exact: bool) -> Card | None:
        """None once all are passed. One that cannot be reached is passed as near as may be."""
        mind = self.mind
        while mind.passed < len(waypoints):
            goal, last = waypoints[mind.passed], exact and mind.passed == len(waypoints) - 1
            if not self._reached(goal, last):
                card = self.march(goal, mind.order.gait, self._is_wary())
                if card or (last and distance(self.me.cell, goal) > 1):
                    return self._underway(card)
            mind.passed += 1
        return None

    def _is_wary(self) -> bool:
        """A squad keeps clear of the enemy on its way, unless it was told to take no notice."""
        answer = self.mind.order.on_sight
        heedless = answer is not None and isinstance(self.rules.cards[answer].lead, Move)
        return self.me.role == "squad" and not heedless

    def _go(self, task: Go) -> Card | None:
        rules, mind, me = self.rules, self.mind, self.me
        waypoints = task.waypoints[:-1] if task.enemy else task.waypoints
        if task.enemy and mind.passed == len(waypoints) - 1:
            waypoints = self._last_approach(task)
        card = self._pass(waypoints, exact=not task.enemy)
        if card or mind.passed < len(waypoints):
            return card
        if task.enemy is None:
            mind.finish(rules, me)
            return None
        enemy = self.in_sight(task.enemy)
        if enemy and enemy.role == "stragglers":
            # He sees the enemy off, but does not follow him across the field.
            mind.routed_at = mind.routed_at or enemy.cell
            if distance(mind.routed_at, me.cell) > rules.doctrine.chase:
                mind.finish(rules, me, announce=False)
                return None
        if enemy:
            return self._underway(self.attack(enemy))
        known = mind.knows.contacts.get(task.enemy)
        place = known.cell if known else task.waypoints[-1]
        # A shooter who sees the place empty has no call to walk up to it.
        distances = self.seen.sight.distance_to(place)
        near_enough = self.rules.sight.ranks if self.shoots or me.role == "figure" else _BEHIND
        hidden = 0 < rules.tiles[mind.knows.map.tile(place)].conceals < distances
        if (distances > near_enough or hidden) and (card := self.march(place, mind.order.gait)):
            return self._underway(card)
        if mind.routed_at is None and not (known and known.role in ("prop", "figure")):
            mind.complain(rules, me, "lost")
        mind.finish(rules, me, announce=False)
        return None

    def _last_approach(self, task: Go) -> tuple[Cell, ...]:
        """A waypoint close by the enemy is a way at his flank: it goes with him, or is needless."""
        *way, last, supposed = task.waypoints
        enemy = self.in_sight(task.enemy)
        if enemy is None or distance(last, supposed) > self.rules.doctrine.counter:
            return (*way, last)
        moved = enemy.cell[0] - supposed[0], enemy.cell[1] - supposed[1]
        last = self.mind.knows.map.clamp((last[0] + moved[0], last[1] + moved[1]))
        turned = relative(enemy.cell, enemy.facing, self.me.cell)[0] <= 0
        loose = not enemy.foes and distance(self.me.cell, enemy.cell) <= self.rules.doctrine.shy
        if turned or loose:
            self.mind.passed += 1
        return (*way, last)

    def _scout(self, task: Scout) -> Card | None:
        rules, mind, me = self.rules, self.mind, self.me
        if self.near:
            mind.passed = len(task.waypoints)
        if card := self._pass(task.waypoints, exact=False):
            return card
        superior = mind.knows.contacts.get(mind.superior)
        if superior and distance(me.cell, superior.cell) > max(1, rules.post.earshot):
            if card := self.march(superior.cell, mind.order.gait):
                return self._underway(card)
        mind.finish(rules, me)
        return None

    def _follow(self, task: Follow) -> Card | None:
        mind, me = self.mind, self.me
        friend = mind.knows.contacts.get(task.friend)
        if friend is None or friend.role == "stragglers":
            mind.halt(self.rules, me, "lost")
            return None
        mind.post = me.cell
        if distance(me.cell, friend.cell) <= _BEHIND + (not friend.moving):
            mind.halt(self.rules, me, None if friend.round == me.round else "lost")
            return None
        place = mind.knows.map.clamp(offset(friend.cell, friend.facing, -_BEHIND))
        return self._underway(self.march(place, mind.order.gait))

    def _relieve(self, task: Relieve) -> Card | None:
        rules, mind, me = self.rules, self.mind, self.me
        friend = mind.knows.contacts.get(task.friend)
        if friend is None or friend.role != "squad":
            mind.complain(rules, me, "lost")
            mind.finish(rules, me, announce=False)
            return None
        place = mind.knows.map.clamp(offset(friend.cell, friend.facing, -1))
        beside = adjoins(rules, mind.knows.map, me.cell, friend.cell)
        if beside and friend.lull and (name := self.first(cards.Relieve)):
            return Card(name, target=friend.id)
        if beside and relative(friend.cell, friend.facing, me.cell)[0] < 0:
            mind.post = me.cell
            mind.halt(rules, me, "waiting" if friend.round == me.round else "lost")
            return None
        return self._underway(self.march(place, mind.order.gait, wary=True))
