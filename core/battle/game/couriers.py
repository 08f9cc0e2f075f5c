"""The post: carries words from one mind to another, by voice, drum or courier."""

from typing import assert_never

from ...base.grid import distance
from ...base.ids import UnitId, opaque
from ...base.records import replace
from ...rules.cards import Assemble
from ...rules.checks import standard_kit
from ...rules.ruleset import Rules
from ..mind import order_queue
from ..mind.knowledge import Knowledge
from ..mind.staff import BattleStaff
from ..mind.unit_mind import Addressee, Errand, UnitMind
from ..protocol.dispatches import Letter
from ..protocol.events import Delivered, Drummed, Intercepted
from ..protocol.orders import (
    Follow,
    Go,
    Hold,
    Lead,
    Order,
    Play,
    Pursue,
    Relieve,
    Scout,
    Task,
    Tell,
    Trigger,
    Withdraw,
    goal_of,
)
from ..referee.context import RoundContext
from ..referee.effects import abandon
from ..world.roster import enlist, recount
from ..world.state import CardInPlay, Unit
from . import followers
from .reports import report_of
from .state import BattleState


def beat_drum(ctx: RoundContext, state: BattleState, staff: BattleStaff, signal: int) -> None:
    staff.drums.append(signal)
    drummer = ctx.world.units.get(staff.knows.me)
    if drummer:
        staff.learn(Drummed(ctx.round, drummer.who, signal))
    for id in staff.briefing.army:
        unit = ctx.world.units.get(id)
        if unit and (not drummer or distance(drummer.cell, unit.cell) <= ctx.rules.post.drum):
            mind = state.minds[id]
            others = (heard for heard in mind.signals if heard[0] != signal)
            mind.signals = (*others, (signal, ctx.round))
            officer = state.staffs.get(id)
            if officer and officer.mission and officer.mission.wait == Trigger("signal", signal):
                officer.mission = replace(officer.mission, wait=None)


def speak(ctx: RoundContext, state: BattleState) -> None:
    """Orders that need no rider arrive, and leaders take up those that they have grasped."""
    units = ctx.world.units
    for staff in state.staffs.values():
        for entry in order_queue.spoken(ctx.rules, staff) if staff.unsent else ():
            if unit := units.get(entry.to):
                receipt = _deliver(ctx, state, unit, staff.seal(entry))
                staff.learn(receipt)
                ctx.events.append(receipt)
            else:
                entry.progress = "undelivered"
    for mind in state.minds.values():
        id = mind.knows.me
        if mind.inbox:
            for letter in mind.take_up(ctx.rules, ctx.see(units[id])):
                unit = units[id]
                if unit.action and _breaks_off(ctx.rules, unit, unit.action, letter.order):
                    abandon(ctx, unit, unit.action)
                followers.pass_on(ctx, state, unit, letter)
        if mind.unsignalled:
            followers.signal_again(ctx, state, units[id])


def _breaks_off(rules: Rules, unit: Unit, action: CardInPlay, order: Order) -> bool:
    """A halt takes hold even in the middle of a wait, and so does sending an engine elsewhere."""
    task = order.task
    if isinstance(rules.cards[action.card.name].lead, Assemble) and order.wait is None:
        if isinstance(task, Go):
            return task.enemy is None and task.waypoints != (unit.cell,)
        return isinstance(task, Hold | Withdraw)
    return isinstance(task, Hold)


def _is_mission(task: Task) -> bool:
    """Whether a commander takes it for his squads, and not for himself."""
    if isinstance(task, Lead | Pursue | Withdraw):
        return True
    if isinstance(task, Hold | Go | Follow | Relieve | Scout | Play | Tell):
        return False
    assert_never(task)


def _deliver(ctx: RoundContext, state: BattleState, unit: Unit, letter: Letter) -> Delivered:
    mind, me, task = state.minds[unit.id], ctx.see(unit), letter.order.task
    refusal = None if isinstance(task, Tell) else mind.refusal(me, letter)
    if letter.to != letter.sender:
        tally = ctx.world.sides[unit.side].tally
        tally.delivered += 1
        tally.delay += ctx.round - letter.given
    staff = state.staffs.get(unit.id)
    if refusal is None and staff and letter.sender != unit.id:
        if staff.by_person or isinstance(task, Tell):
            staff.open_letter(letter, ctx.round)
    if refusal is None and not isinstance(task, Tell):
        if staff and unit.role == "commander" and _is_mission(task):
            staff.mission, staff.mission_given = letter.order, letter.given
            staff.knows.map = staff.knows.map.merged(letter.map)
        else:
            if not mind.led and isinstance(task, Follow):
                mind.follows = task.friend
            mind.receive(ctx.rules, me, letter)
    return Delivered(ctx.round, unit.who, letter.sender, letter.serial, refusal)


def send_couriers(ctx: RoundContext, state: BattleState) -> None:
    """Riders leave with orders; runners leave with the news that a leader thinks worth it."""
    rules, post, units = ctx.rules, ctx.rules.post, ctx.world.units
    for id, staff in state.staffs.items():
        while (
            staff.unsent
            and id in units
            and (bundle := order_queue.next_bundle(rules, staff, ctx.round))
        ):
            letters = [staff.seal(entry) for entry in bundle]
            errand = Errand(order_queue.stops_for(staff, bundle), letters, [], [])
            rider = _send(ctx, state, units[id], post.rider, staff.knows, errand)
            for entry in bundle:
                entry.rider = rider
    gap = post.report_gap
    for mind in [each for each in state.minds.values() if not each.errand and not each.runner_out]:
        id = mind.knows.me
        subordinate = state.staffs.get(id) if units[id].role == "commander" else None
        last = mind.reported
        urgent = (last is None or subordinate.last_news > last) if subordinate else mind.urgent
        if not urgent or (last is not None and ctx.round - last < gap):
            continue
        unit, superior = units[id], mind.knows.contacts.get(mind.superior)
        if superior is None or superior.id == id or not mind.led:
            continue
        if state.staffs[mind.superior].briefing.difficulty.eyes != "own":
            continue
        if unit.role == "squad" or subordinate or unit.cause == "detached":
            stops = [
                Addressee(superior.id, superior.cell),
                Addressee(id, unit.cell, goal_of(mind.order)),
            ]
            errand = Errand(stops, [], [report_of(rules, state, unit, ctx.see(unit))], [])
            _send(ctx, state, unit, post.rider if subordinate else post.runner, mind.knows, errand)
            mind.runner_out = True


def _send(
    ctx: RoundContext,
    state: BattleState,
    sender: Unit,
    troop_name: str,
    knows: Knowledge,
    errand: Errand,
) -> UnitId:
    rules, troop = ctx.rules, ctx.rules.troops[troop_name]
    sender.offspring += 1
    id = opaque(sender.id, sender.offspring)
    man = enlist(rules, 0, troop.profile, standard_kit(troop), None)
    unit = Unit(id, sender.side, "courier", troop_name, sender.cell, sender.facing, [man])
    unit.parent, unit.morale = sender.id, rules.morale.start
    recount(rules, unit)
    ctx.add(unit)
    own = Knowledge(id, sender.side, knows.map, {}, opaque(knows.seed, id), ctx.round)
    home = ctx.world.sides[sender.side].home
    state.minds[id] = UnitMind(own, home, sender.id, ctx.world.turn_rounds, None, errand=errand)
    return id


def hand_over(ctx: RoundContext, state: BattleState) -> None:
    """Couriers who have come alongside their man deliver, take his news, and ride on."""
    units = ctx.world.units
    for mind in [each for each in state.minds.values() if each.errand]:
        id, errand = mind.knows.me, mind.errand
        assert errand is not None
        if (courier := units.get(id)) is None:
            _read_captured_letters(ctx, id, errand)
            continue
        addressee = units.get(errand.stops[0].unit) if errand.stops else None
        if addressee is None or not ctx.adjoins(courier.cell, addressee.cell):
            continue
        if len(errand.stops) == 1:
            _come_home(ctx, state, courier, mind, errand, addressee)
        elif addressee.role == "squad" and addressee.foes and not addressee.lull:
            # He waits for the lull, and has found the leader by then.
            errand.stops[0].waiting = True
        elif (
            addressee.role == "commander"
            or errand.stops[0].waiting
            or ctx.lucky(courier, "arrival", ctx.rules.post.arrival)
        ):
            _call_on(ctx, state, courier, errand, addressee)
            mind.route, mind.goal = (), None


def _call_on(
    ctx: RoundContext, state: BattleState, courier: Unit, errand: Errand, addressee: Unit
) -> None:
    rules, mind = ctx.rules, state.minds[courier.id]
    errand.stops.pop(0)
    if staff := state.staffs.get(addressee.id):
        for report in errand.reports:
            staff.read(rules, report)
        errand.reports = []
        mind.knows.hear_of([ctx.see(addressee)])
    letters = [letter for letter in errand.letters if letter.to == addressee.id]
    errand.letters = [letter for letter in errand.letters if letter.to != addressee.id]
    for letter in letters:
        receipt = _deliver(ctx, state, addressee, letter)
        ctx.events.append(receipt)
        mind.untold += (receipt,)
    if letters:
        keep = state.minds[addressee.id].superior != courier.parent
        errand.gathered.append(report_of(rules, state, addressee, ctx.see(addressee), keep))


def _come_home(
    ctx: RoundContext,
    state: BattleState,
    courier: Unit,
    mind: UnitMind,
    errand: Errand,
    sender: Unit,
) -> None:
    rules, staff = ctx.rules, state.staffs.get(sender.id)
    if staff and any(entry.rider == courier.id for entry in staff.ledger):
        staff.riders += 1
        for report in (*errand.gathered, report_of(rules, state, courier, ctx.see(courier))):
            staff.read(rules, report)
    else:
        state.minds[sender.id].runner_out = False
        state.minds[sender.id].knows.hear_of(mind.knows.contacts.values())
    ctx.remove(courier)
    del state.minds[courier.id]


def _read_captured_letters(ctx: RoundContext, id: UnitId, errand: Errand) -> None:
    if captor := ctx.world.units.get(ctx.captor.get(id, 0)):
        for letter in errand.letters:
            addressee = next(each for each in letter.sightings if each.id == letter.to)
            ctx.events.append(Intercepted(ctx.round, captor.who, letter.order, addressee.cell))
