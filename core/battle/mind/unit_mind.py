"""What goes on in the head of whoever leads a unit: his order, his way, and his untold news."""

from ...base.grid import Cell, Facing, distance, relative
from ...base.ids import NOBODY, UnitId
from ...base.records import Record, replace
from ...rules.ruleset import Rules
from ..formulas.battle_map import BattleMap
from ..formulas.condition import in_bout
from ..formulas.resolved import resolved
from ..formulas.units import intelligence_of, ponder_rounds
from ..protocol.cards import Card
from ..protocol.dispatches import Letter, Report
from ..protocol.events import AnyEvent, Arrived, Clash, Declined, Pause, Paused, Played, Who
from ..protocol.orders import Follow, Go, Order, Play, Pursue, Relieve, Scout, Withdraw
from ..protocol.sightings import Observation, Sighting
from .knowledge import Knowledge

URGENT_PAUSES = ("blocked", "no-way", "lost", "unable", "not-drawn")
_NO_ORDER = Order()
_WITH_A_FRIEND = Follow, Relieve
_AT_HAND = 2  # cells within which a goal is no reason to leave a fight


class Addressee(Record):
    """Someone whom a courier must find."""

    unit: UnitId
    cell: Cell  # where he is expected
    hint: Cell | None = None  # where he was bound
    searched: int = 0  # rounds
    waiting: bool = False  # for a lull, beside him


class Errand(Record):
    stops: list[Addressee]  # the last is the sender
    letters: list[Letter]
    reports: list[Report]  # outward bound; those gathered on the way go in `gathered`
    gathered: list[Report]


class Lure(Record):
    """A feigned flight in progress."""

    card: str
    enemy: UnitId
    origin: Cell  # where the enemy stood when it began
    followed: int  # the last round in which he was seen to come on
    sprung: bool = False


class UnitMind(Record, omit_defaults=True):
    knows: Knowledge
    home: Facing
    superior: UnitId
    turn_rounds: int
    post: Cell | None  # where he stands when he has nothing else to do
    formation: str | None = None  # that he goes back to after a march
    order: Order = _NO_ORDER
    given: int = -1  # the round in which that order was given
    from_chief: bool = False
    released: bool = True  # whatever the order waited for has come
    passed: int = 0  # waypoints
    done: bool = True
    pause: Pause | None = None
    next_card: Card | None = None
    inbox: tuple[tuple[int, Letter], ...] = ()  # each with the round in which he will grasp it
    signals: tuple[tuple[int, int], ...] = ()  # drum signals heard, with the round
    led: bool = True
    follows: UnitId = NOBODY
    unsignalled: dict[UnitId, Letter] = {}  # his order, for each follower who has yet to see it
    route: tuple[Cell, ...] = ()
    goal: Cell | None = None  # of that route
    last: Cell | None = None  # where he was when he last set out
    stuck: int = 0
    routed: int | None = None  # the round since which he has been running
    routed_at: Cell | None = None  # where the enemy that he was sent against broke
    untold: tuple[AnyEvent, ...] = ()
    urgent: bool = False
    reported: int | None = None  # the round of his last report
    runner_out: bool = False
    errand: Errand | None = None
    own_card: Card | None = None  # a commander's, for this turn
    named_for_lull: str | None = None  # by his commander
    face_down: str | None = None  # what he has laid in this lull
    foe_card: str | None = None  # the last that was turned over against him
    engaged_at: int = 0  # the round in which his fight began
    leaving: bool = False  # an order has called him out of it
    lure: Lure | None = None
    baited: tuple[UnitId, int] | None = None  # whom he is running after, and until when
    reformed: bool = False  # he is out of his formation by his own choice

    def look(self, rules: Rules, seen: Observation) -> None:
        """A leader remembers the enemy's squads and the few friends that he may have to find."""
        knows, contacts = self.knows, self.knows.contacts
        knows.now, knows.light = seen.round, seen.light
        knows.map = seen.sight.drawn_on(knows.map)
        forgotten = seen.round - resolved(rules).memory
        for enemy in seen.enemies:
            if enemy.role == "squad" or enemy.role == "figure" or enemy.id in contacts:
                if not self.urgent:
                    known = contacts.get(enemy.id)
                    self.urgent = known is None or known.round < forgotten
                contacts[enemy.id] = enemy
        task, superior, follows = self.order.task, self.superior, self.follows
        followed = task.friend if isinstance(task, _WITH_A_FRIEND) else NOBODY
        for friend in seen.friends:
            if friend.id == superior or friend.id == follows or friend.id == followed:
                contacts[friend.id] = friend

    def note(self, rules: Rules, event: AnyEvent) -> None:
        """Keeps something that befell his unit for his next report."""
        self.urgent |= event.weight == "news"
        untold = (*self.untold, event)
        if len(untold) > rules.post.report_events:
            least = next((i for i, each in enumerate(untold) if each.weight == "card"), 0)
            untold = untold[:least] + untold[least + 1 :]
        self.untold = untold

    def halt(self, rules: Rules, me: Sighting, reason: Pause | None) -> None:
        """The order keeps its goal; this is why it is not being carried out just now."""
        if reason and reason != self.pause and not self.done and reason not in ("waiting", "melee"):
            self.complain(rules, me, reason)
        self.pause = reason

    def complain(self, rules: Rules, me: Sighting, reason: Pause) -> None:
        self.note(rules, Paused(me.round, who_is(me), reason))
        self.urgent |= reason in URGENT_PAUSES

    def finish(self, rules: Rules, me: Sighting, announce: bool = True) -> None:
        if announce and not self.done and self.knows.me != self.superior:
            self.note(rules, Arrived(self.knows.now, who_is(me)))
        self.done, self.post, self.route, self.pause = True, me.cell, (), None

    def refusal(self, me: Sighting, letter: Letter) -> Declined | None:
        """Why he will not take an order that has reached him."""
        task = letter.order.task
        if in_bout(me):
            return "in_melee"
        if me.role == "stragglers" and not isinstance(task, Play):
            return "in_flight"
        if not self.led and not isinstance(task, Follow):
            return "no_leader"
        if isinstance(task, Play):
            return None
        if letter.given < self.given:
            return "later_order"
        his_own = me.role == "squad" and letter.sender == me.id
        if self.from_chief and not (self.done or letter.from_chief or his_own):
            return "chiefs_order"
        return None

    def receive(self, rules: Rules, me: Sighting, letter: Letter, delay: int | None = None) -> None:
        if delay is None:
            slow = me.role == "squad" and not isinstance(letter.order.task, Play)
            delay = ponder_rounds(rules, intelligence_of(rules, me)) if slow else 0
        self.knows.map = self.knows.map.merged(letter.map)
        self.knows.hear_of(letter.sightings)
        self.inbox = (*self.inbox, (me.round + delay, letter))
        if delay and self.led:
            self.pause = "pondering"

    def take_up(self, rules: Rules, me: Sighting) -> list[Letter]:
        """Adopts the orders that he has grasped by now, and returns them."""
        due = [letter for round, letter in self.inbox if round <= me.round]
        self.inbox = tuple(each for each in self.inbox if each[0] > me.round)
        for letter in due:
            order, self.face_down = letter.order, None
            if isinstance(order.task, Play):
                self._take_card(rules, order.task.card, order.on_lull)
            else:
                self.adopt(me, order, letter.given, letter.from_chief)
                self.leaving = me.foes > 0 and self._calls_away(me)
        return due

    def _take_card(self, rules: Rules, card: Card, standing_choice: str | None) -> None:
        when = rules.cards[card.name].when
        if when == "turn":
            self.own_card = card
        elif when == "lull":
            self.named_for_lull = card.name
        else:
            self.next_card = card
        if standing_choice:
            self.order = replace(self.order, on_lull=standing_choice)

    def _calls_away(self, me: Sighting) -> bool:
        """An order written before the fight does so only if it leads back."""
        task = self.order.task
        if isinstance(task, Withdraw) or self.order.wait:
            return self.order.wait is None
        friend = self.knows.contacts.get(task.friend) if isinstance(task, _WITH_A_FRIEND) else None
        goal = friend.cell if friend else None
        if isinstance(task, Go | Scout):
            goal = task.waypoints[0]
        if goal is None:
            return False
        behind = relative(me.cell, me.facing, goal)[0] < 0
        if distance(me.cell, goal) <= _AT_HAND:
            return behind and not (isinstance(task, Go) and task.enemy)
        return behind or self.given >= self.engaged_at

    def fight_forward(self, rules: Rules, me: Sighting) -> None:
        """A waypoint that a melee carries him over is passed, or he would turn back for it."""
        task, self.stuck, self.last = self.order.task, 0, None
        if type(task) is Go and not (self.done or task.enemy) and self.released:
            if self.passed < len(task.waypoints) and me.cell == task.waypoints[self.passed]:
                self.passed += 1
                if self.passed == len(task.waypoints):
                    self.finish(rules, me)

    def follows_up(self, rules: Rules, me: Sighting) -> bool:
        """Whether he would go after an enemy who gave ground: by order, or because he is rash."""
        if self.released and not self.done and isinstance(self.order.task, Go | Pursue):
            return not self.leaving
        return me.leader is not None and rules.tempers[me.leader.temper].follows_up

    def adopt(self, me: Sighting, order: Order, given: int, from_chief: bool) -> None:
        self.order, self.given, self.from_chief = order, given, from_chief
        self.post, self.formation = me.cell, order.formation or self.formation
        self.released, self.done, self.passed = order.wait is None, False, 0
        self.route, self.goal, self.pause, self.stuck = (), None, None, 0
        self.next_card = self.routed_at = self.named_for_lull = self.lure = self.baited = None
        self.leaving = False

    def copied(self, rules: Rules, me: Sighting, order: Order, origin: Cell) -> Order:
        """A follower's copy of his leader's order, less a formation that his troop lacks."""
        if order.formation not in rules.troops[me.troop].formations:
            order = replace(order, formation=None)
        return shifted(order, self.knows.map, origin, me.cell)

    def check_attachment(self, me: Sighting) -> None:
        """Followers who see their led squad break hold until attached."""
        if self.follows:
            leader = self.knows.contacts.get(self.follows)
            if leader and leader.role != "squad":
                self.orphan(me)

    def orphan(self, me: Sighting) -> None:
        self.follows = NOBODY
        self.adopt(me, Order(), me.round, from_chief=False)

    def stand_again(self, me: Sighting) -> None:
        """Rallied men hold where they are. The order that they ran from died with the rout."""
        self.adopt(me, Order(), self.given, from_chief=False)
        self.done, self.inbox, self.unsignalled = True, (), {}

    def amend(self, facing: Facing | None) -> None:
        """A card that the commander named outranks the facing of an older order."""
        self.order = replace(self.order, facing=facing, formation=None)


def is_worth_telling(rules: Rules, card: AnyEvent) -> bool:
    """Of an event that weighs as a card. Dull ones are let go."""
    if type(card) is Played:
        rule = resolved(rules).cards[card.card]
        return rule.free and not rule.routine  # the others are told in events of their own
    return type(card) is Clash and bool(card.charge or card.dead)


def who_is(unit: Sighting) -> Who:
    return Who(unit.id, unit.side, unit.role, unit.troop, unit.cell)


def shifted(order: Order, ground: BattleMap, origin: Cell, cell: Cell) -> Order:
    """The same order for a unit that keeps its place beside the one at the origin."""
    task = order.task
    if not isinstance(task, Go | Scout) or origin == cell:
        return order
    dx, dy = cell[0] - origin[0], cell[1] - origin[1]
    points = [ground.clamp((x + dx, y + dy)) for x, y in task.waypoints]
    if isinstance(task, Go) and task.enemy:
        points[-1] = task.waypoints[-1]
    return replace(order, task=replace(task, waypoints=tuple(points)))
