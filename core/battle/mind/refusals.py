"""Why a commander cannot give an order. It goes by what he believes, never by what is so."""

from ...base.ids import UnitId
from ...rules.cards import Form, Wheel
from ...rules.ruleset import Rules
from ..formulas.hand import barred, holds, spend_barred
from ..formulas.units import intelligence_of, most_followers, most_waypoints, moves
from ..protocol.orders import (
    MOST_TOLD,
    Command,
    Drum,
    Follow,
    Go,
    Instruction,
    Lead,
    Order,
    Play,
    Pursue,
    Scout,
    Tell,
    Withdraw,
)
from ..protocol.sightings import Sighting
from .staff import BattleStaff

_FATES = {"killed": "is dead", "captured": "was captured", "left": "has left the field"}


def refusal(rules: Rules, staff: BattleStaff, instruction: Instruction) -> str | None:
    if isinstance(instruction, Drum):
        signals = rules.post.signals
        return None if 1 <= instruction.signal <= signals else f"the drum has {signals} signals"
    if not isinstance(instruction, Command):
        return None if staff.chief else "only the commander in chief can concede"
    if not instruction.to:
        return "the order is for nobody"
    for unit in instruction.to:
        if unit not in staff.briefing.army:
            return "that is not one of your units"
        if why := _refusal(rules, staff, unit, instruction.order):
            # A name may be plural, so the usual reasons begin with "can".
            return f"{staff.briefing.army[unit].name} {why}"
    return None


def _refusal(rules: Rules, staff: BattleStaff, id: UnitId, order: Order) -> str | None:
    posting, unit, task = staff.briefing.army[id], staff.knows.contacts[id], order.task
    if id in staff.fates:
        return _FATES[staff.fates[id]]
    if isinstance(task, Tell):
        if posting.role != "commander" or id == staff.knows.me or order != Order(task):
            return "takes no message: only another commander does"
        readable = 0 < len(task.text) <= MOST_TOLD and task.text.isprintable()
        return None if readable else f"can be sent one line of at most {MOST_TOLD} characters"
    if not (staff.chief or staff.knows.me in (id, posting.superior)):
        return "is not under your command"
    if unit.round == staff.knows.now:
        if unit.role == "squad" and unit.foes:
            return "can take no orders while in melee"
        if unit.role == "stragglers" and not isinstance(task, Play):
            return "can only be rallied while in flight"
    if not posting.led:
        return _follower_refusal(rules, staff, id, order)
    if isinstance(task, Play):
        return _card_refusal(rules, staff, unit, task)
    return _task_refusal(rules, staff, unit, order) or _manner_refusal(rules, staff, unit, order)


def _follower_refusal(rules: Rules, staff: BattleStaff, id: UnitId, order: Order) -> str | None:
    army, task = staff.briefing.army, order.task
    if not isinstance(task, Follow):
        if leader := staff.statuses[id].follows:
            return f"can only follow, having no leader: order {army[leader].name}"
        return "can only follow, having no leader: attach it to a led squad"
    host = army.get(task.friend)
    if host is None or host.role != "squad" or not host.led:
        return "can be attached only to a led squad"
    others = [s for s in staff.statuses.values() if s.follows == host.id and s.unit != id]
    most = most_followers(rules, intelligence_of(rules, staff.knows.contacts[host.id]))
    return f"cannot join {host.name}, who can lead {most} at most" if len(others) >= most else None


def _card_refusal(rules: Rules, staff: BattleStaff, unit: Sighting, task: Play) -> str | None:
    card, spend = task.card, task.card.spend
    if card.name not in rules.cards or not holds(rules, card.name, unit):
        return "has no such card"
    rule = rules.cards[card.name]
    # Much may change before a rider gets there, so only what he sees now can forbid it.
    why = barred(rules, card.name, unit) if unit.round == staff.knows.now else None
    if why is None and (spend.power or spend.speed or spend.precision):
        why = spend_barred(rules, card.name, unit, spend.power, spend.speed, spend.precision)
    if why:
        return f"cannot lay {rule.title}: {why}"
    if not all(staff.knows.chart.holds(cell) for cell in card.path):
        return "cannot go off the map"
    if isinstance(rule.lead, Form) and card.formation not in rules.troops[unit.troop].formations:
        return "cannot take that formation"
    if not isinstance(rule.lead, Form) and card.formation:
        return f"cannot change formation with {rule.title}"
    return "needs a facing" if isinstance(rule.lead, Wheel) and not card.facing else None


def _task_refusal(rules: Rules, staff: BattleStaff, unit: Sighting, order: Order) -> str | None:
    task, role = order.task, staff.briefing.army[unit.id].role
    officer = role == "commander" and unit.id != staff.knows.me
    if isinstance(task, Go | Scout):
        most = most_waypoints(rules, intelligence_of(rules, unit))
        if not task.waypoints:
            return "needs somewhere to go"
        if len(task.waypoints) > most:
            return f"can remember only {most} waypoints"
        if not all(staff.knows.chart.holds(cell) for cell in task.waypoints):
            return "cannot go off the map"
    if isinstance(task, Go) and task.enemy and role not in ("squad", "figure"):
        return "does not fight"
    if isinstance(task, Scout) and role not in ("squad", "scout"):
        return "cannot scout"
    if isinstance(task, Follow) and (
        task.friend == unit.id or task.friend not in staff.briefing.army
    ):
        return "must follow another of your units"
    if isinstance(task, Lead) and not (officer and staff.knows.chart.holds(task.place)):
        return "commands no squads of his own"
    if isinstance(task, Pursue) and not (officer or role == "squad"):
        return "cannot pursue"
    if isinstance(task, Withdraw) and role == "commander" and not officer:
        return "leaves last: withdraw the squads, or concede"
    return None


def _manner_refusal(rules: Rules, staff: BattleStaff, unit: Sighting, order: Order) -> str | None:
    if order.formation and order.formation not in rules.troops[unit.troop].formations:
        return "cannot take that formation"
    role = staff.briefing.army[unit.id].role
    for name in (order.gait, order.on_sight, order.on_charge):
        if name is None:
            continue
        if name not in rules.cards or role not in rules.cards[name].roles:
            return "has no such card"
        if intelligence_of(rules, unit) < rules.cards[name].intelligence:
            return f"cannot grasp {rules.cards[name].title}"
        if unit.role == role and not holds(rules, name, unit):
            return f"does not hold {rules.cards[name].title}"
    if order.gait and not moves(rules.cards[order.gait]):
        return f"cannot move by {rules.cards[order.gait].title}"
    wait = order.wait
    if wait and wait.until == "signal" and not 1 <= wait.number <= rules.post.signals:
        return f"knows only {rules.post.signals} signals"
    return None
