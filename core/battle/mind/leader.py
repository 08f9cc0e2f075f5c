"""A squad's leader choosing his next card, from his order and what he sees."""

from ...base.grid import AHEAD, FRONT, Cell, aspect, distance, offset, relative, towards
from ...base.ids import ENEMY, UnitId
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
from ..formulas.condition import side_towards, wings_of
from ..formulas.hand import barred
from ..formulas.modifiers import meets_charge
from ..formulas.reachability import cells_to_contact, is_clear
from ..formulas.units import missile_of, moves
from ..protocol.cards import Card
from ..protocol.events import Pause
from ..protocol.orders import Go, Pursue, Withdraw
from ..protocol.sightings import Sighting
from . import lure
from .order_follower import OrderFollower

_BLOWS = 50  # hundredths of morale that a round of ordinary melee or shooting takes


class Leader(OrderFollower):
    def choose(self) -> Card | None:
        """The first of these that has something to say decides."""
        mind, me = self.mind, self.me
        mind.routed = None
        if me.foes or me.disordered:
            mind.halt(self.rules, me, "melee" if me.foes else "disordered")
            mind.lure = mind.baited = None
            return self._dress_the_ranks() if me.lull and not me.disordered else None
        if card := self.obey_named_card():
            return self._as_a_lure(card, self.enemies[0]) if self.enemies else card
        if mind.lure:
            decided, card = lure.carry_on(self, mind.lure)
            if decided:
                return self._while_luring(card)
        if mind.baited and (card := self._run_on(*mind.baited)):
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
        if card := self._chase():
            return card
        if self.enemies and mind.released:
            decided, card = self._on_sight()
            if decided:
                return self._instead("enemy", card)
        if self.near and (card := self._deploy()):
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

    def _dress_the_ranks(self) -> Card | None:
        """In a lull: out of a marching formation, and round to face the enemy."""
        rules, mind, me = self.rules, self.mind, self.me
        if card := self.obey_named_card():
            return card
        foes = [each for each in self.near if each.foes and distance(me.cell, each.cell) <= 2]
        if not foes or me.formation is None:
            return None
        if card := self._all_round([each.cell for each in foes]):
            return card
        if any(side_towards(rules, me, each.cell) == FRONT for each in foes):
            facing = me.facing
        else:
            facing = towards(me.cell, foes[0].cell, me.facing)
        close = [e for e in self.near if distance(me.cell, e.cell) <= rules.doctrine.counter]
        if rules.formations[me.formation].all_round and len(close) > 1:
            return None
        return self.reform(mind.formation, facing, "back")

    def _as_a_lure(self, card: Card, enemy: Sighting) -> Card | None:
        """Shooters who run only keep their distance. Others mean to turn."""
        if self.shoots or not lure.is_feigned(self.rules, card.name):
            return card
        return lure.begin(self, card.name, enemy)

    def _while_luring(self, card: Card | None) -> Card | None:
        """He may just have given it up."""
        return self._instead("luring", card) if self.mind.lure else card

    def _run_on(self, prey: UnitId, until: int) -> Card | None:
        """A rash man does not stop because his prey has gained on him, or has turned."""
        for enemy in self.seen.enemies if self.me.round < until else ():
            if enemy.id == prey and not enemy.foes:
                return self.march(enemy.cell, self.rules.doctrine.chase_card)
        self.mind.baited = None
        return None

    def _instead(self, reason: Pause, card: Card | None) -> Card | None:
        self.mind.halt(self.rules, self.me, reason)
        return card

    def _respond(self, name: str, enemy: Sighting) -> tuple[bool, Card | None]:
        """Whether the response holds him, and its card. A stance needs none to go on."""
        if self._mans_a_wall() and moves(self.rules.cards[name]):
            name = self.rules.doctrine.wall_card
        card, lead = self.answer(name, enemy), self.rules.cards[name].lead
        card = card and self._as_a_lure(card, enemy)
        return card is not None or (isinstance(lead, Stance) and lead.name == self.me.stance), card

    def _mans_a_wall(self) -> bool:
        """Only an order brings him down from it."""
        posted = self.mind.done or self.mind.goal in (None, self.me.cell)
        return posted and self.rules.tiles[self.me.tile].platform > 0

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
        if len(self.near) > 1 and standing and (card := self._close_ranks()):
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
            decided, card = self._respond(name, enemy)
            if decided:
                return True, card
            if isinstance(lead, Charge) and self._is_shooter_at_hand(enemy):
                # Where no charge can reach them he walks, since standing only gets his men shot.
                card = self.march(enemy.cell)
                return card is not None, card
        return False, None

    def _is_shooter_at_hand(self, enemy: Sighting) -> bool:
        close = distance(self.me.cell, enemy.cell) <= self.rules.doctrine.counter
        return close and bool(enemy.kit and enemy.kit.missile) and not self._mans_a_wall()

    def _chase(self) -> Card | None:
        """Under orders, after the enemy's collapse, or because he cannot help it."""
        rules, mind, me = self.rules, self.mind, self.me
        fugitives = [enemy for enemy in self.seen.enemies if enemy.role == "stragglers"]
        if not fugitives or me.assembly or not mind.released:
            return None
        ordered = isinstance(mind.order.task, Pursue)
        routing = mind.knows.broken == ENEMY[me.side]
        prey, cells = None, 0
        for least, _, band in sorted((distance(me.cell, f.cell), f.id, f) for f in fugitives):
            if (prey and least >= cells) or not (
                ordered or routing or least <= rules.doctrine.chase
            ):
                break
            if (way := self._cells_to(band)) is not None and (prey is None or way < cells):
                prey, cells = band, way
        if prey is None:
            return None
        if not ordered:
            task = mind.order.task
            if not mind.done and isinstance(task, Go) and task.enemy in [f.id for f in fugitives]:
                return None
            if routing:
                if mind.given >= mind.knows.broken_at:
                    return None
            elif not self._tempted(cells):
                return None
            elif not self.shoots and me.leader and rules.tempers[me.leader.temper].follows_up:
                mind.baited = prey.id, me.round + rules.doctrine.baited
        if self.shoots:
            return self.shoot(None, prey) if ordered else None
        card = self.march(prey.cell, rules.doctrine.chase_card)
        if card:
            mind.halt(rules, me, None if ordered else "chasing")
        return card

    def _cells_to(self, prey: Sighting) -> int | None:
        """Arrows go straight; men must go round."""
        rules, me = self.rules, self.me
        if self.shoots:
            return distance(me.cell, prey.cell)
        mounted = rules.troops[me.troop].mounted
        return cells_to_contact(rules, self.mind.knows.map, me.cell, prey.cell, mounted)

    def _tempted(self, cells: int) -> bool:
        rules, me = self.rules, self.me
        if cells > rules.doctrine.chase or me.leader is None or self._mans_a_wall():
            return False
        if self.near and distance(me.cell, self.near[0].cell) < cells:
            return False
        spell = me.round // rules.time.turn_rounds
        return (
            self.mind.knows.random_below(100, spell, "chase")
            < rules.tempers[me.leader.temper].chases
        )

    def _deploy(self) -> Card | None:
        """With the enemy near, leaves a formation that was for the march or for a danger past."""
        me, wanted = self.me, self.mind.formation
        if wanted is None or wanted == me.formation or me.formation is None:
            return None
        formations = self.rules.formations
        facing = towards(me.cell, self.near[0].cell, me.facing)
        if not formations[wanted].pace[me.training]:
            return None
        if formations[me.formation].all_round:
            free = [enemy.cell for enemy in self.near if not enemy.foes]
            if any(aspect(me.cell, facing, cell, 1) != FRONT for cell in free):
                return None
        if not self.mind.done and not self._heading_for_the_enemy():
            return None
        return self.reform(wanted, facing, "back")

    def _heading_for_the_enemy(self) -> bool:
        """A column finishes a winding way first, unless the enemy is coming on or close."""
        me, nearest, goal = self.me, self.near[0], self.mind.goal
        if goal and distance(goal, nearest.cell) > distance(me.cell, nearest.cell) + 1:
            return False
        return nearest.moving or distance(me.cell, nearest.cell) <= self.rules.doctrine.counter

    def _close_ranks(self) -> Card | None:
        return self._all_round([each.cell for each in self.near if self._threatens(each)])

    def _threatens(self, enemy: Sighting) -> bool:
        """Shooters do not, nor does one who has a neighbour to deal with first."""
        cells = distance(self.me.cell, enemy.cell)
        if enemy.foes or cells > self.rules.doctrine.counter or (enemy.kit and enemy.kit.missile):
            return False
        for friend in self.seen.friends:
            if friend.role == "squad" and distance(friend.cell, enemy.cell) < cells:
                return False
        return True

    def _all_round(self, close: list[Cell]) -> Card | None:
        """Threatened from more sides than it can face, a squad takes the formation that suits."""
        rules, me = self.rules, self.me
        if self.mind.order.formation or not close or me.formation is None:
            return None
        facing = towards(me.cell, close[0], me.facing)
        sides = [aspect(me.cell, facing, cell, 1) for cell in close]
        if all(side == FRONT for side in sides):
            return None
        # Against three or more there is no winning, only lasting.
        hopeful = len(sides) < len(rules.melee.outnumbered)

        def worth(name: str) -> tuple[int, bool]:
            rule = rules.formations[name]
            total = sum(rule.defence[side] + hopeful * rule.attack[side] for side in sides)
            return total, name == me.formation

        best = max(rules.troops[me.troop].formations, key=worth)
        if best == me.formation or not rules.formations[best].all_round:
            return None
        return self.reform(best, facing, "threatened")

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
        if distance(me.cell, leader.cell) <= self.rules.morale.witness or self._mans_a_wall():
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
            if threat and (card := self._close_ranks() or self.face(threat)):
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
