"""A squad's leader choosing his next card, from his order and what he sees."""

from ...base.grid import AHEAD, Cell, distance, offset, relative, towards
from ...base.records import replace
from ...rules.cards import (
    Assemble,
    Charge,
    Dismay,
    Disorder,
    Move,
    Rally,
    Recover,
    Retire,
    Shoot,
    Span,
    Stance,
)
from ..formulas.card_worth import best_first, worth_of
from ..formulas.condition import wings_of
from ..formulas.hand import barred
from ..formulas.modifiers import meets_charge
from ..formulas.reachability import is_clear
from ..formulas.units import missile_of, moves
from ..protocol.cards import Card
from ..protocol.events import Pause
from ..protocol.orders import Go, Withdraw
from ..protocol.sightings import Sighting
from . import lure
from .card_planner import CardPlanner
from .formation_choice import close_ranks, deploy, dress_the_ranks
from .order_follower import OrderFollower
from .pursuit import chase, run_on

_BLOWS = 50  # hundredths of morale that a round of ordinary melee or shooting takes


class Leader(OrderFollower):
    def choose(self) -> Card | None:
        """The first of these that has something to say decides."""
        mind, me = self.mind, self.me
        mind.routed = None
        if me.foes or me.disordered:
            mind.halt(self.rules, me, "melee" if me.foes else "disordered")
            mind.lure = mind.baited = None
            at_ease = me.lull and not me.disordered
            return (self.obey_named_card() or dress_the_ranks(self)) if at_ease else None
        if card := self.obey_named_card():
            return self._as_a_lure(card, self.enemies[0]) if self.enemies else card
        if mind.lure:
            decided, card = lure.carry_on(self, mind.lure)
            if decided:
                return self._while_luring(card)
        if mind.baited and (card := run_on(self, *mind.baited)):
            return self._instead("chasing", card)
        self.check_trigger()
        if isinstance(mind.order.task, Withdraw) and mind.released:
            return self.carry_on()
        if self.near and not self.near[0].moving and (card := self._retake_post()):
            return card
        if self.shoots and (card := self._ride_off()):
            return self._instead("charged", card)
        if self.enemies:
            decided, card = self._meet_a_charge()
            if decided:
                return self._instead("charged", card)
        if card := chase(self):
            return card
        if self.enemies and mind.released:
            decided, card = self._on_sight()
            if decided:
                return self._instead("enemy", card)
        if self.shoots and self.near and (card := self._shoot_in_passing()):
            return card
        if self.near and (card := deploy(self)):
            return card
        if self.enemies and mind.released and (card := self._shake_them()):
            return self._instead("enemy", card)
        return self.carry_on() or self._seek_the_flag() or self._stand()

    def _shake_them(self) -> Card | None:
        """With a card that does so from a distance, while it tells more than blows would."""
        rules, me, task = self.rules, self.me, self.mind.order.task
        names = best_first(rules, me.troop, Dismay) + best_first(rules, me.troop, Disorder)
        attacking = isinstance(task, Go) and task.enemy is not None
        if not names or me.breath < rules.breath.winded or not (self.mind.done or attacking):
            return None
        for name in names:
            worth = worth_of(rules, name, me.troop)
            if worth > (_BLOWS if attacking or self.shoots else 0) and not barred(rules, name, me):
                for enemy in self.enemies[:2]:
                    moved = enemy.disordered and isinstance(rules.cards[name].lead, Disorder)
                    if enemy.morale and not moved and self.can_aim(name, enemy):
                        return Card(name, target=enemy.id)
        return None

    def _shoot_in_passing(self) -> Card | None:
        """Shooters who were sent against one enemy do not walk into another to get at him."""
        mind, task = self.mind, self.mind.order.task
        if mind.done or not mind.released or not (isinstance(task, Go) and task.enemy):
            return None
        if distance(self.me.cell, self.near[0].cell) > self.rules.doctrine.shy:
            return None
        return self.shoot(None, self.in_sight(task.enemy))

    def _as_a_lure(self, card: Card, enemy: Sighting) -> Card | None:
        """Shooters who run only keep their distance. Others mean to turn."""
        if self.shoots or not lure.is_feigned(self.rules, card.name):
            return card
        return lure.begin(self, card.name, enemy)

    def _while_luring(self, card: Card | None) -> Card | None:
        """He may just have given it up."""
        return self._instead("luring", card) if self.mind.lure else card

    def _instead(self, reason: Pause, card: Card | None) -> Card | None:
        self.mind.halt(self.rules, self.me, reason)
        return card

    def _respond(self, name: str, enemy: Sighting) -> tuple[bool, Card | None]:
        """Whether the response holds him, and its card. A stance needs none to go on."""
        if self.mans_a_wall() and moves(self.rules.cards[name]):
            name = self.rules.doctrine.wall_card
        card, lead = self.answer(name, enemy), self.rules.cards[name].lead
        card = card and self._as_a_lure(card, enemy)
        return card is not None or (isinstance(lead, Stance) and lead.name == self.me.stance), card

    def _ride_off(self) -> Card | None:
        """Mounted shooters keep their distance from whoever comes at them, unless told to stand."""
        rules, me, ground = self.rules, self.me, self.mind.knows.map
        answer = self.mind.order.on_charge
        stands = answer is not None and not isinstance(rules.cards[answer].lead, Retire)
        if stands or not rules.troops[me.troop].mounted or not self.mind.released:
            return None
        free = [e for e in self.enemies if not e.foes and not missile_of(rules, e)]
        reach = rules.doctrine.counter
        if not any(e.moving and distance(me.cell, e.cell) < reach for e in free):
            return None

        def room(cell: Cell) -> int:
            to_edge = min(cell[0], cell[1], ground.width - 1 - cell[0], ground.height - 1 - cell[1])
            return 2 * min([distance(cell, e.cell) for e in free]) + min(to_edge, reach)

        cells = [offset(me.cell, facing, reach - 1) for facing in AHEAD]
        cells = [c for c in cells if ground.holds(c) and is_clear(rules, ground, me.cell, c, True)]
        return self.march(max(cells, key=room)) if cells else None

    def _meet_a_charge(self) -> tuple[bool, Card | None]:
        order = self.mind.order
        name = order.on_charge or self.rules.troops[self.me.troop].on_charge
        threat = next((each for each in self.enemies[:3] if self.bears_down(each)), None)
        if name is None or threat is None:
            return False, None
        name = order.on_charge or self.bettered(name)
        hides = self.rules.tiles[self.me.tile].conceals
        if not self.mind.released and 0 < hides < distance(self.me.cell, threat.cell):
            # Men lying in wait let an enemy who cannot see them go by.
            return False, None
        standing = self.mind.done or not self.mind.released
        if not threat.moving and not (standing and isinstance(self.rules.cards[name].lead, Stance)):
            return False, None
        if order.on_charge is None and not standing and not self.shoots:
            # Unless told otherwise, foot that are under way stop only for horse.
            if not self.rules.troops[threat.troop].mounted or self._falling_back():
                return False, None
        if len(self.near) > 1 and standing and (card := close_ranks(self)):
            return True, card
        return self._respond(name, threat)

    def _falling_back(self) -> bool:
        gait = self.mind.order.gait
        return gait is not None and isinstance(self.rules.cards[gait].lead, Retire)

    def _on_sight(self) -> tuple[bool, Card | None]:
        """An order's own answer halts a march. The troop's usual one waits until it stands."""
        name = self.mind.order.on_sight
        if name is None:
            return False, None
        lead = self.rules.cards[name].lead
        if isinstance(lead, Move):
            return False, None
        for enemy in self.enemies[:2] if isinstance(lead, Shoot | Charge) else self.near[:1]:
            if isinstance(lead, Charge) and enemy not in self.near:
                card = self.charge(name, enemy) if self.first(Charge) else None
                return card is not None, card
            # On the march he turns only if he can then charge, or he would never get on.
            if self.mind.done or not isinstance(lead, Charge) or self._could_charge(name, enemy):
                decided, card = self._respond(name, enemy)
                if decided:
                    return True, card
            if isinstance(lead, Charge) and self._is_shooter_at_hand(enemy):
                # Where no charge can reach them he walks, since standing only gets his men shot.
                card = self.march(enemy.cell)
                return card is not None, card
        return False, None

    def _could_charge(self, name: str, enemy: Sighting) -> bool:
        turned = replace(self.me, facing=towards(self.me.cell, enemy.cell, self.me.facing))
        return CardPlanner(self.rules, self.mind, turned, self.seen).charge(name, enemy) is not None

    def _is_shooter_at_hand(self, enemy: Sighting) -> bool:
        close = distance(self.me.cell, enemy.cell) <= self.rules.doctrine.counter
        return close and bool(enemy.kit and enemy.kit.missile) and not self.mans_a_wall()

    def attack(self, enemy: Sighting) -> Card | None:
        rules, me, order = self.rules, self.me, self.mind.order
        if self.shoots and (card := self.shoot(None, enemy)):
            if card.target in (enemy.id, None) or distance(me.cell, enemy.cell) <= 2:
                return card
        if self.shoots and me.breath < rules.breath.spent:
            return self.plain(Recover)
        if enemy.role == "stragglers":
            return self.march(enemy.cell, order.gait or rules.doctrine.chase_card)
        if beside := self._square_up(enemy):
            return beside
        if not self.shoots and not self._own_way_in() and (name := self.first(Charge)):
            rash = me.leader is not None and rules.tempers[me.leader.temper].charges_braced
            wise = me.breath >= rules.breath.winded and not meets_charge(rules, enemy, me)
            if (rash or wise) and (card := self.charge(name, enemy)):
                return card
        return self.march(enemy.cell, order.gait)

    def _square_up(self, enemy: Sighting) -> Card | None:
        """Almost on his flank already, it goes the last step level, or it would meet his front."""
        me, wings = self.me, wings_of(self.rules, enemy.formation)
        forward, sideways = relative(enemy.cell, enemy.facing, me.cell)
        if self.shoots or not (enemy.foes and 0 < forward <= 2 and abs(sideways) > wings + forward):
            return None
        level = offset(enemy.cell, enemy.facing, 0, sideways)
        return None if self.taken(level) else self.march(self.mind.knows.map.clamp(level))

    def _own_way_in(self) -> bool:
        """Whether the order's gait is itself a way to fight, which a charge would throw away."""
        gait, rules = self.mind.order.gait, self.rules
        return gait is not None and any(
            isinstance(effect, Stance) and rules.stances[effect.name].joint
            for effect in rules.cards[gait].success
        )

    def _seek_the_flag(self) -> Card | None:
        """Idle followers who have lost sight of their leader go to where they last saw him."""
        mind, me = self.mind, self.me
        leader = mind.knows.contacts.get(mind.follows)
        # Those who have not seen him since the muster stay where they were posted.
        if leader is None or leader.round in (0, me.round) or not mind.done or self.near:
            return None
        if distance(me.cell, leader.cell) <= self.rules.morale.witness or self.mans_a_wall():
            return None
        mind.post = None
        return self.march(leader.cell)

    def _stand(self) -> Card | None:
        """With nowhere to go: shoot, dress the ranks, gather stragglers, rest."""
        rules, mind, me = self.rules, self.mind, self.me
        usual = rules.troops[me.troop].on_sight
        usual = usual and self.bettered(usual)
        if self.shoots and mind.released and not mind.order.on_sight:
            hasty = usual is not None and rules.cards[usual].lead == Shoot(aimed=False)
            if card := self.shoot(usual if hasty else None, None):
                return card
        elif usual and self.near and mind.released and not self.shoots:
            if card := self.answer(usual, self.near[0]):
                return card
        if self.near:
            threat = next((enemy for enemy in self.near if not enemy.foes), None)
            if threat and (card := close_ranks(self) or self.face(threat)):
                return card
        elif (mind.done and mind.post and (card := self._return_to(mind.post))) or (
            mind.released
            and (card := self.reform(mind.formation, mind.order.facing or me.facing, "back"))
        ):
            return card
        if missile_of(rules, me) and mind.done:
            if card := self.plain(Span) or (self.plain(Assemble) if self.enemies else None):
                return card
        at_bay = all(enemy.foes > 0 for enemy in self.near) and me.morale < rules.morale.steady
        if self.near and not (at_bay or (self.shoots and me.breath < rules.breath.spent)):
            return None
        reach = rules.rout.rally_reach
        for friend in self.seen.friends:
            if friend.cause == "routed" and distance(me.cell, friend.cell) <= reach:
                return self.plain(Rally)
        tired = me.breath < rules.doctrine.rest_below or me.morale < rules.morale.steady
        return self.plain(Recover) if tired else None

    def _retake_post(self) -> Card | None:
        """To hold a place is to go back into it when pushed out, unless he was told to yield."""
        me, post, order = self.me, self.mind.post, self.mind.order
        if post is None or self.shoots or not self.mind.done:
            return None
        if relative(me.cell, me.facing, post)[0] <= 0 or self.mind.stuck > self.play.patience:
            return None
        for name in (order.on_charge, order.on_sight):
            if name and isinstance(self.rules.cards[name].lead, Retire):
                return None
        return self.march(post)

    def _return_to(self, post: Cell) -> Card | None:
        if self.me.cell == post:
            return None
        if self.taken(post) or self.mind.stuck > self.rules.doctrine.patience:
            self.mind.post, self.mind.stuck = self.me.cell, 0
            return None
        return self.march(post)
