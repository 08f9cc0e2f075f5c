"""Why a commander cannot give an order. It goes by what he believes, never by what is so."""

from typing import assert_never

from ...base.grid import cell_name
from ...base.ids import UnitId
from ...base.messages import Message, from_data, message
from ...rules.cards import Form, Wheel
from ...rules.ruleset import Rules
from ..formulas.bar_messages import why_barred, why_spend_barred
from ..formulas.command_cards import can_affect, needs_target
from ..formulas.hand import holds
from ..formulas.units import intelligence_of, most_followers, most_waypoints, moves
from ..protocol import orders
from ..protocol.cards import Card
from ..protocol.orders import MOST_TOLD, Instruction, Order
from ..protocol.sightings import Sighting
from .deployment import can_stand
from .staff import BattleStaff


def refusal(rules: Rules, staff: BattleStaff, instruction: Instruction) -> Message | None:
    match instruction:
        case orders.Command():
            for unit in instruction.to:
                if unit not in staff.briefing.army:
                    return message("battle.not_yours")
                if why := _unit_refusal(rules, staff, unit, instruction.order):
                    return why
            return None if instruction.to else message("battle.for_nobody")
        case orders.Drum():
            known = 1 <= instruction.signal <= rules.post.signals
            return None if known else message("battle.drum_signals", n=rules.post.signals)
        case orders.Concede():
            return None if staff.chief else message("battle.cannot_concede")
        case orders.Place():
            return _placing_refusal(rules, staff, instruction)
        case _:
            assert_never(instruction)


def _placing_refusal(rules: Rules, staff: BattleStaff, placing: orders.Place) -> Message | None:
    zone, posting = staff.briefing.zone, staff.briefing.army.get(placing.unit)
    if posting is None:
        return message("battle.not_yours")
    if zone is None or not staff.chief:
        return message("battle.no_zone")
    if staff.knows.now:
        return message("battle.too_late_to_place")
    unit, name, cell = staff.knows.contacts[posting.id], posting.name, placing.cell
    if not zone.holds(unit.cell):
        return message("battle.stands_apart", name=name)
    if not zone.holds(cell):
        first, last = cell_name((zone.left, zone.top)), cell_name((zone.right, zone.bottom))
        return message("battle.outside_the_zone", first=first, last=last)
    if not can_stand(rules, staff, unit, cell):
        return message("battle.cannot_stand", cell=cell_name(cell))
    formations = rules.troops[unit.troop].formations if unit.role == "squad" else ()
    if placing.formation and placing.formation not in formations:
        return message("battle.no_such_formation", name=name)
    return None


def _unit_refusal(rules: Rules, staff: BattleStaff, id: UnitId, order: Order) -> Message | None:
    posting, unit, task = staff.briefing.army[id], staff.knows.contacts[id], order.task
    name = posting.name
    if id in staff.fates:
        return message(f"battle.{staff.fates[id]}", name=name)
    if isinstance(task, orders.Tell):
        if posting.role != "commander" or id == staff.knows.me or order != Order(task):
            return message("battle.takes_no_message", name=name)
        readable = 0 < len(task.text) <= MOST_TOLD and task.text.isprintable()
        return None if readable else message("battle.one_line", name=name, n=MOST_TOLD)
    if not (staff.chief or staff.knows.me in (id, posting.superior)):
        return message("battle.not_under_you", name=name)
    if unit.round == staff.knows.now:
        if unit.role == "stragglers" and not isinstance(task, orders.Play):
            return message("battle.in_flight", name=name)
    if not posting.led:
        return _follower_refusal(rules, staff, id, task)
    if isinstance(task, orders.Play):
        why = _card_refusal(rules, staff, unit, task.card)
        return why or _manner_refusal(rules, staff, unit, Order(on_lull=order.on_lull))
    return _task_refusal(rules, staff, unit, task) or _manner_refusal(rules, staff, unit, order)


def _follower_refusal(
    rules: Rules, staff: BattleStaff, id: UnitId, task: orders.Task
) -> Message | None:
    army = staff.briefing.army
    name = army[id].name
    if not isinstance(task, orders.Follow):
        if follows := staff.statuses[id].follows:
            return message("battle.order_its_leader", name=name, leader=army[follows].name)
        return message("battle.attach_it", name=name)
    leader = army.get(task.friend)
    if leader is None or leader.role != "squad" or not leader.led:
        return message("battle.needs_led_squad", name=name)
    others = [s for s in staff.statuses.values() if s.follows == leader.id and s.unit != id]
    most = most_followers(rules, intelligence_of(rules, staff.knows.contacts[leader.id]))
    if len(others) >= most:
        return message("battle.too_many_followers", name=name, leader=leader.name, n=most)
    return None


def _card_refusal(rules: Rules, staff: BattleStaff, unit: Sighting, card: Card) -> Message | None:
    name, spend = staff.briefing.army[unit.id].name, card.spend
    if card.name not in rules.cards or not holds(rules, card.name, unit):
        return message("battle.no_such_card", name=name)
    rule = rules.cards[card.name]
    # Much may change before a rider gets there, so only what he sees now can forbid it.
    why = why_barred(rules, card.name, unit) if unit.round == staff.knows.now else None
    if why is None and (spend.power or spend.speed or spend.precision):
        why = why_spend_barred(rules, card.name, unit, spend.power, spend.speed, spend.precision)
    if why:
        return message("battle.cannot_lay", name=name, card=from_data(rule.title), why=why)
    if rule.when == "turn":
        return _own_card_refusal(rules, staff, unit, card)
    if not all(staff.knows.map.holds(cell) for cell in card.path):
        return message("battle.off_the_map", name=name)
    if isinstance(rule.lead, Form) and card.formation not in rules.troops[unit.troop].formations:
        return message("battle.no_such_formation", name=name)
    if not isinstance(rule.lead, Form) and card.formation:
        return message("battle.does_not_form", name=name, card=from_data(rule.title))
    if isinstance(rule.lead, Wheel) and not card.facing:
        return message("battle.needs_facing", name=name)
    return None


def _own_card_refusal(
    rules: Rules, staff: BattleStaff, unit: Sighting, card: Card
) -> Message | None:
    rule, knows = rules.cards[card.name], staff.knows
    title, target = from_data(rule.title), knows.contacts.get(card.target or 0)
    if unit.id != knows.me:
        return message("battle.his_own_card", card=title)
    if knows.now % staff.briefing.turn_rounds:
        return message("battle.as_a_turn_opens", card=title)
    if not needs_target(rule):
        return None
    if target and can_affect(rules, rule, unit, target, target.side == knows.side):
        return None
    return message("battle.no_target", card=title, n=rule.reach)


def _task_refusal(
    rules: Rules, staff: BattleStaff, unit: Sighting, task: orders.Task
) -> Message | None:
    posting = staff.briefing.army[unit.id]
    name, role = posting.name, posting.role
    officer = role == "commander" and unit.id != staff.knows.me
    match task:
        case orders.Go() | orders.Scout():
            most = most_waypoints(rules, intelligence_of(rules, unit))
            if not task.waypoints:
                return message("battle.needs_waypoint", name=name)
            if len(task.waypoints) > most:
                return message("battle.too_many_waypoints", name=name, n=most)
            if not all(staff.knows.map.holds(cell) for cell in task.waypoints):
                return message("battle.off_the_map", name=name)
            if isinstance(task, orders.Go) and task.enemy and role not in ("squad", "figure"):
                return message("battle.does_not_fight", name=name)
            if isinstance(task, orders.Scout) and role not in ("squad", "scout"):
                return message("battle.cannot_scout", name=name)
        case orders.Follow():
            if task.friend == unit.id or task.friend not in staff.briefing.army:
                return message("battle.must_follow_another", name=name)
        case orders.Relieve():
            friend = staff.briefing.army.get(task.friend)
            if role != "squad" or friend is None or friend.role != "squad" or friend.id == unit.id:
                return message("battle.must_relieve_another", name=name)
        case orders.Lead():
            if not (officer and staff.knows.map.holds(task.place)):
                return message("battle.commands_no_squads", name=name)
        case orders.Pursue():
            if not (officer or role == "squad"):
                return message("battle.cannot_pursue", name=name)
        case orders.Withdraw():
            if role == "commander" and not officer:
                return message("battle.leaves_last", name=name)
        case orders.Hold() | orders.Play() | orders.Tell():
            pass
        case _:
            assert_never(task)
    return None


def _manner_refusal(
    rules: Rules, staff: BattleStaff, unit: Sighting, order: Order
) -> Message | None:
    posting = staff.briefing.army[unit.id]
    name, role = posting.name, posting.role
    if order.formation and order.formation not in rules.troops[unit.troop].formations:
        return message("battle.no_such_formation", name=name)
    for nth, card in enumerate((order.on_lull, order.gait, order.on_sight, order.on_charge)):
        if card is None:
            continue
        rule = rules.cards.get(card)
        if rule is None or role not in rule.roles or rule.when != ("free" if nth else "lull"):
            return message("battle.no_such_card", name=name)
        if intelligence_of(rules, unit) < rule.intelligence:
            return message("battle.cannot_grasp", name=name, card=from_data(rule.title))
        if unit.role == role and not holds(rules, card, unit):
            return message("battle.does_not_hold", name=name, card=from_data(rule.title))
    if order.gait and not moves(gait := rules.cards[order.gait]):
        return message("battle.cannot_move_by", name=name, card=from_data(gait.title))
    wait = order.wait
    if wait and wait.until == "signal" and not 1 <= wait.number <= rules.post.signals:
        return message("battle.unknown_signal", name=name, n=rules.post.signals)
    return None
