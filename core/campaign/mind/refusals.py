"""Why a commander cannot give an order. He is told nothing that he did not know."""

from collections.abc import Collection
from typing import assert_never

from ...base.messages import Message, message
from ...battle.protocol.orders import MOST_TOLD
from ...characters import execution
from ...characters.chronicle import Chronicle
from ...maps.campaign_map import CampaignMap
from ...maps.marching import passable
from ...rules.ruleset import Rules
from ..protocol import chores, orders
from ..protocol.dispatches import ArmyStatus
from ..protocol.orders import Command, Concede, Instruction, Task, cells_of
from .decree_refusals import decree_refusal
from .staff import CampaignStaff


def refusal(
    rules: Rules,
    land: CampaignMap,
    staff: CampaignStaff,
    sides: Collection[str],
    instruction: Instruction,
) -> Message | None:
    if staff.side in staff.fallen:
        return message("campaign.side_fallen")
    match instruction:
        case Concede():
            return None if staff.chief else message("campaign.only_lord_concedes")
        case orders.Tell():
            fits = 0 < len(instruction.text) <= MOST_TOLD and instruction.text.isprintable()
            return None if fits else message("campaign.bad_message", most=MOST_TOLD)
        case orders.Choose():
            return message("careers.no_life")
        case Command():
            return _no_command(rules, land, staff, instruction)
        case _:
            return decree_refusal(rules, land, staff, sides, instruction)


def _no_command(
    rules: Rules, land: CampaignMap, staff: CampaignStaff, command: Command
) -> Message | None:
    status, bid, wait = staff.statuses.get(command.to), command.order.bid, command.order.wait
    if status is None:
        return message("campaign.no_such_army")
    for cell in cells_of(bid) + ([wait.of] if wait and wait.of else []):
        if not land.holds(cell):
            return message("campaign.off_the_map")
        # A scout may be sent anywhere: a refusal would tell of ground that is not known.
        if not (isinstance(bid, orders.Scout) or passable(rules.marching, land, cell)):
            return message(
                "campaign.impassable",
                ground=message(f"scenario_checks.ground_{land.terrain(cell)}"),
            )
    if isinstance(bid, Task):
        return _no_task(staff, command, bid)
    # These three concern more than the army and its town, which is all that `chores` sees.
    if isinstance(bid, orders.Transfer) and not _is_another(staff, command, bid.army):
        return message("campaign.no_army_to_take_them")
    if isinstance(bid, orders.Draw) and bid.store:
        hold = staff.holds.get(bid.store)
        return None if hold and hold.side == staff.side else message("campaign.store_not_yours")
    if isinstance(bid, orders.Life):
        return _no_life(rules, staff, status, bid)
    if command.queued or wait:
        # It may be anywhere by then.
        return chores.malformed(rules, bid)
    force = status.force
    return chores.hindrance(rules, land, force, staff.hold_at(force.cell), staff.coin, bid)


def _is_another(staff: CampaignStaff, command: Command, army: int) -> bool:
    return army in staff.statuses and army != command.to


def _no_task(staff: CampaignStaff, command: Command, task: Task) -> Message | None:
    force = staff.statuses[command.to].force
    match task:
        case orders.Attack() | orders.Besiege() | orders.Raid():
            if not (force.squads or command.queued):
                return message("campaign.no_troops", name=force.name)
            hold, foe = staff.hold_at(task.at), staff.armies.get(getattr(task, "army", 0))
            if (foe.side if foe else hold.side if hold else "") in staff.treaties:
                return message("statecraft.under_truce")
        case orders.Join():
            if not _is_another(staff, command, task.army):
                return message("campaign.no_army_to_join")
        case orders.Entrust():
            return _no_trust(staff, task)
        case orders.March() | orders.Camp():
            pass
        case _:
            assert_never(task)
    return None


def _no_trust(staff: CampaignStaff, task: orders.Entrust) -> Message | None:
    if task.scope != "army" and task.at is None:
        front = task.scope == "front"
        return message("campaign.front_no_centre" if front else "campaign.province_no_centre")
    if any(id not in staff.statuses for id in task.armies):
        return message("campaign.no_such_army")
    if task.armies and (task.scope != "front" or not staff.chief):
        return message("campaign.only_lord_makes_fronts")
    return message("campaign.lord_under_officer") if staff.me in task.armies else None


def _no_life(
    rules: Rules, staff: CampaignStaff, status: ArmyStatus, chore: orders.Life
) -> Message | None:
    officer = next((each for each in status.people if each.id == chore.officer), None)
    if officer is None:
        return message("campaign.officer_absent")
    book = Chronicle(staff.chronicle)
    at = execution.OrderContext(
        rules, staff.today, officer.id, staff.side, staff.side, officer.setting, book
    )
    return execution.refusal(at, officer.character, chore.order)
