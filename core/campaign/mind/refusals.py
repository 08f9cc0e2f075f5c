"""Why a commander cannot give an order. He is told nothing that he did not know."""

from ...battle.protocol.orders import MOST_TOLD
from ...characters import execution
from ...characters.chronicle import Chronicle
from ...maps.campaign_map import CampaignMap
from ...maps.marching import passable
from ...rules.ruleset import Rules
from ..protocol import chores, orders
from ..protocol.dispatches import ArmyStatus
from ..protocol.orders import Command, Concede, Instruction, Task, cells_of
from .staff import CampaignStaff


def refusal(
    rules: Rules, land: CampaignMap, staff: CampaignStaff, instruction: Instruction
) -> str | None:
    if staff.side in staff.fallen:
        return "your cause is lost"
    if isinstance(instruction, Concede):
        return None if staff.chief else "only the lord can concede"
    if isinstance(instruction, orders.Tell):
        fits = 0 < len(instruction.text) <= MOST_TOLD and instruction.text.isprintable()
        return None if fits else f"a message is one line of at most {MOST_TOLD} characters"
    status, bid, wait = (
        staff.statuses.get(instruction.to),
        instruction.order.bid,
        instruction.order.wait,
    )
    if status is None:
        return "you command no such army"
    for cell in cells_of(bid) + ([wait.of] if wait and wait.of else []):
        if not land.holds(cell):
            return "that is off the map"
        if not passable(rules.marching, land, cell):
            return f"no army can go there: it is {land.terrain(cell)}"
    if isinstance(bid, Task):
        return _no_task(staff, instruction, bid)
    if isinstance(bid, orders.Transfer) and (
        bid.army not in staff.statuses or bid.army == instruction.to
    ):
        return "choose another of your armies to take them"
    if isinstance(bid, orders.Draw) and bid.store:
        hold = staff.holds.get(bid.store)
        return None if hold and hold.side == staff.side else "that is no store of yours"
    if isinstance(bid, orders.Life):
        return _no_life(rules, staff, status, bid)
    force = status.force
    if instruction.queued or wait:
        # It may be anywhere by then.
        return chores.malformed(rules, bid)
    return chores.hindrance(rules, land, force, staff.hold_at(force.cell), staff.coin, bid)


def _no_task(staff: CampaignStaff, command: Command, task: Task) -> str | None:
    force = staff.statuses[command.to].force
    match task:
        case orders.Attack() | orders.Besiege() | orders.Raid():
            if not (force.squads or command.queued):
                return f"{force.name} has no troops"
        case orders.Join() if task.army not in staff.statuses or task.army == command.to:
            return "choose another of your armies to join"
        case orders.Entrust():
            if task.scope != "army" and task.at is None:
                return f"a {task.scope} needs a place at its centre"
            if any(id not in staff.statuses for id in task.armies):
                return "you command no such army"
            if task.armies and (task.scope != "front" or not staff.chief):
                return "only a lord can put armies under the commander of a front"
            if staff.me in task.armies:
                return "you cannot be put under one of your own officers"
    return None


def _no_life(
    rules: Rules, staff: CampaignStaff, status: ArmyStatus, chore: orders.Life
) -> str | None:
    billet = next((each for each in status.people if each.id == chore.officer), None)
    if billet is None:
        return "that officer is not with the army"
    book = Chronicle(staff.chronicle)
    at = execution.OrderContext(
        rules, staff.today, billet.id, staff.side, staff.side, billet.setting, book
    )
    return execution.refusal(at, billet.character, chore.order)
