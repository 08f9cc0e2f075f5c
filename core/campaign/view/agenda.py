"""The morning briefing: what needs deciding, most pressing first, each with a place to jump to."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple, get_args

from ...base.grid import Cell, distance
from ...characters.growth import upgrade_cost
from ..formulas import economy, ranks, territory
from ..formulas.forces import ArmyId
from ..formulas.territory import Presence
from ..mind.ai import upkeep
from ..mind.ai.targets import Targets
from ..mind.context import presences
from ..protocol.decrees import Answer, Build
from ..protocol.dispatches import ArmyStatus
from ..protocol.events import STUCK, Pause
from ..protocol.orders import (
    Attack,
    Besiege,
    Command,
    Entrust,
    Instruction,
    Offensive,
    Recruit,
    Task,
)
from .forecast import forecast
from .provisions import food_of, supply_at
from .view import CampaignView

Matter = Literal[
    "thirst", "starving", "petition", "taunted", "besieged", "short", "cut", "severed", "ripe",
    "slipped", "halted", "threat", "unguarded", "design", "stalked", "despair", "at_hand", "due",
    "depot", "debt", "silent", "remnant", "coming", "men", "idle", "overdue", "standoff", "unrest",
    "truce", "coin", "hoard", "points", "famished", "prize",
]  # fmt: skip
_NOTICE: dict[Matter, int] = {"at_hand": 3, "due": 20}  # days before a known date
_RISKY, _HOARD = 10, 2000  # percent a month, and spare coin
_CHOICES = 3  # prizes that are put before him


class AgendaItem(NamedTuple):
    matter: Matter
    cell: Cell
    army: ArmyId  # his own that it concerns, or 0
    name: str  # of that army's commander, or of the place
    number: int = 0  # days, men or coin, as the matter has it
    other: str = ""  # the enemy, the side that holds a prize, or a date's text
    town: tuple[int, int] = (0, 0)  # of a prize: its militia, and its taxes at peace
    pause: Pause | None = None  # why it has halted


class MonthAccounts(NamedTuple):
    """A month's, as far as is known."""

    taxes: int
    pay: int  # of the soldiers
    harvest: int
    day: int  # of the next reckoning


def accounts(view: CampaignView, side: str) -> MonthAccounts:
    rules, values = view.rules, view.rules.campaign
    towns = [hold for hold in view.holds() if hold.side == side and not hold.besieged]
    return MonthAccounts(
        sum(economy.tax(rules, view.land, hold) for hold in towns),
        sum(each.force.men for each in view.armies() if each.force.side == side) * values.realm.pay,
        sum(economy.harvest(rules, view.land, hold) for hold in towns),
        view.day + -view.day % values.calendar.month,
    )


def agenda(view: CampaignView, drafts: Sequence[Instruction] = ()) -> list[AgendaItem]:
    """An army that has been written to, or is in an officer's trust, raises only grave matters."""
    commands = [each for each in drafts if isinstance(each, Command)]
    written = {each.to for each in commands if isinstance(each.order.bid, Task)}
    written |= {id for id, letters in view.staff.sent.items() if any(e.commands for e in letters)}
    items = [item for status in view.armies() for item in _of_army(view, status, written)]
    items += (*_of_realm(view), *_of_the_lord(view)) if view.staff.chief else ()
    items += _of_affairs(view, drafts) if view.staff.chief else ()
    items += _reminders(view) if view.briefing.means.assistant else ()
    if any(isinstance(each.order.bid, Recruit) for each in commands):
        items = [item for item in items if item.matter != "coin"]
    return sorted(items, key=lambda item: get_args(Matter).index(item.matter))


def _of_army(view: CampaignView, status: ArmyStatus, written: set[ArmyId]) -> Iterator[AgendaItem]:
    rules, force, values = view.rules, status.force, view.rules.campaign
    trusted = status.front or any(isinstance(order.bid, Entrust) for order in status.orders[:1])

    def item(matter: Matter, number: int = 0, other: str = "") -> AgendaItem:
        return AgendaItem(matter, force.cell, force.id, force.name, number, other)

    near = view.decision_context(force.id).foes_near(force.cell, values.doctrine.near)
    if force.thirst:
        yield item("thirst", -(-force.thirst // 100))
    if force.hunger and not force.grain:
        yield item("starving", -(-force.hunger // 100))
    if force.squads and force.morale < values.spirit.deserts:
        yield item("despair", force.morale)
    if view.day - force.day > 3 * values.post.report_gap:
        yield item("silent", view.day - force.day)
    if near and force.facing >= values.works.standoff:
        yield item("standoff", force.facing, near[0].name)
    if max(force.goaded, force.shamed) >= view.day and near:
        yield item("taunted", 0, near[0].name)
    few = force.squads and territory.is_remnant(rules, force.men)
    if few and force.id != view.staff.me and force.id not in written:
        yield item("remnant", force.men)
    if trusted or force.id in written:
        return
    yield from _chances(view, status)
    seeking = any(isinstance(order.bid, Offensive) for order in status.orders)
    if force.warned and force.grain:
        yield item("short", food_of(view, force).days)
    elif force.supply and force.supply.cut:
        yield item("cut", food_of(view, force).days)._replace(cell=force.supply.cut)
    if status.pause in STUCK:
        yield item("halted")._replace(pause=status.pause)
    elif near and force.facing < values.works.standoff and not seeking:
        yield item("threat", near[0].men, near[0].name)._replace(cell=near[0].cell)
    elif not (status.orders or near) and (force.squads or len(view.armies()) > 1):
        yield item("idle")
        yield from _prizes(view, status) if force.id == view.staff.me and force.squads else ()
    if (
        due := sum(ranks.overdue(rules, squad, view.day) for squad in force.squads)
    ) * 4 > force.men:
        yield item("overdue", due)


def _prizes(view: CampaignView, status: ArmyStatus) -> Iterator[AgendaItem]:
    """Where towns win the war: those that one of his officers would choose among."""
    if not any(goal.share for goal in view.briefing.goals):
        return
    force, ctx = status.force, view.decision_context(status.force.id)
    for hold in Targets(ctx, None, True).prizes(force)[:_CHOICES]:
        tax, owner = economy.tax(view.rules, view.land, hold), view.briefing.names.get(hold.side)
        if march := forecast(view, force.id, [hold.cell], attack=True):
            town = hold.militia, tax
            yield AgendaItem("prize", hold.cell, force.id, hold.name, march.days, owner or "", town)


def _chances(view: CampaignView, status: ArmyStatus) -> Iterator[AgendaItem]:
    force, ctx = status.force, view.decision_context(status.force.id)
    task = status.orders[0].bid if status.orders else None
    for foe in ctx.foes_near(force.cell, view.rules.campaign.doctrine.near) if force.squads else ():
        if foe.weak and not isinstance(task, Attack) and ctx.dares(foe.cell):
            yield AgendaItem("ripe", foe.cell, force.id, force.name, foe.men, foe.name)
        elif isinstance(task, Besiege) and task.army == foe.id and task.at != foe.cell:
            yield AgendaItem("slipped", foe.cell, force.id, force.name, foe.men, foe.name)


def _of_realm(view: CampaignView) -> Iterator[AgendaItem]:
    rules, staff, values = view.rules, view.staff, view.rules.campaign
    ctx = view.decision_context()
    forces = [status.force for status in view.armies()]
    for hold in view.holds():
        if hold.side != view.side:
            if hold.secret and not any(distance(f.cell, hold.cell) <= 1 for f in forces):
                yield AgendaItem("depot", hold.cell, 0, hold.name, hold.militia)
        elif hold.besieged:
            yield AgendaItem("besieged", hold.cell, 0, hold.name, hold.besieged)
        elif (near := ctx.foes_near(hold.cell, values.sight.town)) and not any(
            distance(force.cell, hold.cell) <= values.doctrine.near for force in forces
        ):
            yield AgendaItem("unguarded", hold.cell, 0, hold.name, near[0].men, near[0].name)
    for foe, hold in ctx.menaces:
        if distance(foe.cell, hold.cell) > values.sight.town:
            yield AgendaItem("design", hold.cell, 0, hold.name, foe.men, foe.name)
    lord, (income, payroll, _, pay_day) = ctx.me, accounts(view, view.side)
    purse = him.coin if (him := staff.statuses[lord.id].commander) else 0
    if (short := payroll - income - staff.coin - purse) > 0 and pay_day < view.briefing.days:
        yield AgendaItem("debt", lord.cell, 0, lord.name, short)
    town, squad = ctx.here, rules.stacking.squad
    price = min(economy.recruit_price(rules, troop) for troop in values.doctrine.troops) * squad
    if town and town.levy >= squad and staff.coin >= price + payroll:
        yield AgendaItem("coin", lord.cell, lord.id, town.name, staff.coin)


def _of_affairs(view: CampaignView, drafts: Sequence[Instruction]) -> Iterator[AgendaItem]:
    rules, staff, ctx = view.rules, view.staff, view.decision_context()
    answered = [each.petition for each in drafts if isinstance(each, Answer)]
    for petition in staff.open_petitions():
        if petition.id not in answered:
            title = rules.statecraft.petition(petition.kind).title
            yield AgendaItem("petition", petition.cell, 0, "", petition.until, title)
    for side, treaty in staff.treaties.items():
        if treaty.until - view.day <= _NOTICE["due"]:
            name = view.briefing.names[side]
            yield AgendaItem("truce", ctx.me.cell, 0, "", treaty.until - view.day, name)
    towns = [hold for hold in ctx.ours if hold.district >= 0 and not hold.besieged]
    for hold in towns:
        if (risk := economy.revolt_risk(rules, hold)) >= _RISKY:
            yield AgendaItem("unrest", hold.cell, 0, hold.name, risk)
    idle = [hold for hold in towns if not hold.building]
    building = any(
        isinstance(each, Build) for each in (*drafts, *(e.decree for e in staff.issued[-3:]))
    )
    if idle and not building and upkeep.spare(ctx) >= _HOARD:
        best = max(idle, key=lambda hold: economy.tax(rules, view.land, hold))
        yield AgendaItem("hoard", best.cell, 0, best.name, staff.coin)


def _of_the_lord(view: CampaignView) -> Iterator[AgendaItem]:
    """The next date in his diary, the men that he has yet to raise, and his own growth."""
    status = view.staff.statuses[view.staff.me]
    lord = status.force
    for day, text in [each for each in view.briefing.dates if each[0] > view.day][:1]:
        near = [matter for matter, days in _NOTICE.items() if day - view.day <= days]
        yield AgendaItem(
            near[0] if near else "coming", lord.cell, 0, lord.name, day - view.day, text
        )
    goals = [goal.men for goal in view.briefing.goals if goal.side in (None, view.side)]
    lacking = max(goals, default=0) - sum(each.force.men for each in view.armies())
    if lacking > 0 and not any(hold.district >= 0 for hold in view.decision_context().ours):
        yield AgendaItem("men", lord.cell, lord.id, lord.name, lacking)
    if (him := status.commander) and not him.free:
        most = view.rules.lives.growth.most
        costs = [upgrade_cost(view.rules, score) for score in him.attributes if score < most]
        if costs and him.points >= min(costs):
            yield AgendaItem("points", lord.cell, lord.id, lord.name, him.points)


def _reminders(view: CampaignView) -> Iterator[AgendaItem]:
    """An assistant who sees all tells of what no report could have yet."""
    rules, doctrine = view.rules, view.rules.campaign.doctrine
    for force in (status.force for status in view.armies() if status.force.squads):
        ctx, id = view.decision_context(force.id), force.id
        foes = ctx.foes_near(force.cell, territory.line_reach(rules))
        fed = supply_at(view, id) if foes and force.supply and force.supply.grain else None
        if fed and fed.cut:
            guards = [Presence(id, force.cell, force.fit), *presences(ctx.friends)]
            cutters = (territory.cutter(rules, c, guards, presences(foes)) for c in fed.line.cells)
            if cutter := next(filter(None, cutters), None):
                name = view.staff.armies[cutter.id].name
                yield AgendaItem("severed", cutter.cell, id, force.name, cutter.men, name)
        for foe in ctx.foes_near(force.cell, doctrine.front // 2):
            far = distance(foe.cell, force.cell) > doctrine.near
            if far and foe.marching and foe.men * 100 >= force.fit * doctrine.odds:
                yield AgendaItem("stalked", foe.cell, id, force.name, foe.men, foe.name)
                break
    lord = view.decision_context().me
    for hold in view.holds() if lord.squads else ():
        if hold.side != view.side and hold.kind == "town" and hold.grain == 0:
            if distance(hold.cell, lord.cell) <= doctrine.front:
                yield AgendaItem("famished", hold.cell, 0, hold.name, hold.militia)
