"""Simple commanders to measure the AI against."""

from ....base.grid import AHEAD, Cell
from ....base.records import replace
from ....rules.cards import Form
from ....rules.ruleset import Rules
from ...formulas.hand import hand_of
from ...formulas.units import moves
from ...protocol.cards import Card
from ...protocol.orders import (
    Command,
    Drum,
    Follow,
    Go,
    Hold,
    Instruction,
    Order,
    Place,
    Play,
    Pursue,
    Relieve,
    Scout,
    Task,
    Trigger,
)
from ...protocol.sightings import Sighting
from ..refusals import refusal
from ..staff import BattleStaff
from .outbox import Outbox
from .situation import Situation

_ONE_IN = 4  # a random commander orders about one unit in this many each turn


def rush(rules: Rules, staff: BattleStaff) -> list[Instruction]:
    """Everything at the nearest known enemy that it can get at, at once."""
    s = Situation(rules, staff)
    outbox = Outbox(s)
    for unit in s.friends:
        if unit.role in ("squad", "figure") and not s.in_melee(unit):
            foes = [enemy for enemy in s.known if enemy.role == unit.role]
            foe = s.nearest_foe(unit, foes)
            task = Go((foe.cell,), foe.id) if foe else Go((s.place or s.somewhere_to_look(),))
            outbox.send(unit, Order(task))
    if s.me:
        outbox.send(s.me, Order(Go((s.footing(s.centre, mounted=True),))))
    return outbox.instructions


def headhunt(rules: Rules, staff: BattleStaff) -> list[Instruction]:
    """Every squad at the enemy's commander, or else to where he may be."""
    s = Situation(rules, staff)
    outbox = Outbox(s)
    head = next((each for each in s.known if each.role == "commander"), None)
    for unit in s.friends:
        if unit.role == "squad" and not s.in_melee(unit):
            outbox.send(
                unit, Order(Go((head.cell,), head.id) if head else Go((s.somewhere_to_look(),)))
            )
    return outbox.instructions


def all_to(rules: Rules, staff: BattleStaff, place: Cell | None = None) -> list[Instruction]:
    """Every squad to one place: unless it is given, the first objective, or else the far side."""
    s = Situation(rules, staff)
    outbox = Outbox(s)
    places = [each.cell for each in s.aims.to_take + s.aims.to_keep]
    order = Order(Go((place or next(iter(places), None) or s.somewhere_to_look(),)))
    for unit in s.friends:
        if unit.role in ("squad", "figure"):
            outbox.insist(unit, order)
    return outbox.instructions


def with_one_card(
    rules: Rules, staff: BattleStaff, instructions: list[Instruction], card: str
) -> list[Instruction]:
    """The same orders, but every squad that can is to lay this card in every lull."""
    changed = []
    for each in instructions:
        if isinstance(each, Command):
            task = each.order.task
            if isinstance(task, Play) and rules.cards[task.card.name].when == "lull":
                task = Play(Card(card))
            order = Command(each.to, replace(each.order, task=task, on_lull=card))
            each = each if refusal(rules, staff, order) else order
        changed.append(each)
    return changed


def at_random(rules: Rules, staff: BattleStaff) -> list[Instruction]:
    """Any legal orders at all, so that every path through the rules is walked."""
    knows = staff.knows
    instructions: list[Instruction] = [
        Command((id,), _any_order(rules, staff, knows.contacts[id]))
        for id in staff.briefing.army
        if not knows.random_below(_ONE_IN, knows.now, "who", id)
    ]
    if not knows.random_below(_ONE_IN, knows.now, "drum"):
        instructions.append(Drum(1 + knows.random_below(rules.post.signals, knows.now, "signal")))
    if not knows.now and (zone := staff.briefing.zone):
        cells = zone.cells()
        instructions += [
            Place(id, cells[knows.random_below(len(cells), 0, "place", id)])
            for id in staff.briefing.army
        ]
    return [each for each in instructions if refusal(rules, staff, each) is None]


def _any_order(rules: Rules, staff: BattleStaff, unit: Sighting) -> Order:
    knows, count = staff.knows, iter(range(1000))

    def below(limit: int) -> int:
        return knows.random_below(limit, knows.now, "random", unit.id + next(count))

    def maybe(names: list[str]) -> str | None:
        return names[below(len(names))] if names and not below(3) else None

    cells = tuple((below(knows.map.width), below(knows.map.height)) for _ in range(1 + below(2)))
    hand, formations = hand_of(rules, unit), list(rules.troops[unit.troop].formations)
    facing, army = list(AHEAD)[below(len(AHEAD))], list(staff.briefing.army)
    tasks: list[Task] = [Hold(), Go(cells), Go(cells), Scout(cells), Pursue()]
    tasks += [Follow(army[below(len(army))]), Relieve(army[below(len(army))])]
    face_down = [*hand_of(rules, unit, "lull"), *hand_of(rules, unit, "turn")]
    if face_down:
        anyone = list(knows.contacts)[below(len(knows.contacts))]
        tasks += [Play(Card(face_down[below(len(face_down))], target=anyone))] * 2
    enemies = [each for each in knows.contacts.values() if each.side != knows.side]
    enemy = enemies[below(len(enemies))] if enemies else None
    if enemy:
        tasks += [Go((enemy.cell,), enemy.id)] * 2
    if hand:
        name = hand[below(len(hand))]
        forms = isinstance(rules.cards[name].lead, Form) and formations
        formation = formations[below(len(formations))] if forms else None
        tasks += [Play(Card(name, cells[:1], enemy.id if enemy else None, facing, formation))] * 2
    turn = staff.briefing.turn_of(knows.now)
    waits = [Trigger("turn", turn + 2), Trigger("signal", 1), Trigger("contact")]
    return Order(
        tasks[below(len(tasks))],
        facing if below(2) else None,
        maybe(formations),
        maybe([name for name in hand if moves(rules.cards[name])]),
        maybe(hand),
        maybe(hand),
        None if below(2 * _ONE_IN) else waits[below(len(waits))],
        maybe(hand_of(rules, unit, "lull")),
    )
