"""Couriers and scouts: sent, ridden, caught and heard."""

from collections.abc import Sequence

from msgspec.structs import replace

from ...base.grid import Cell, distance
from ...base.ids import opaque
from ...characters import service
from ..formulas import territory
from ..formulas.couriers import days_ride, days_to_ride
from ..formulas.forces import Army, ArmyId
from ..mind import obeying
from ..mind.ai import upkeep
from ..mind.context import DecisionContext
from ..mind.staff import CampaignStaff, SentLetter
from ..protocol import events
from ..protocol.dispatches import Letter, Missive, Report
from ..protocol.orders import Command, Entrust, Task, Tell, cells_of, steps_in
from ..referee import officers
from ..referee.context import DayContext
from ..world.perception import CampaignScene, exactly, who
from ..world.spatial_index import presences
from . import career_orders, intercepts, missives
from .state import CampaignState, Rider

_UNANSWERED = 8  # letters to one army that a lord keeps track of


def write(
    ctx: DayContext,
    state: CampaignState,
    decision: DecisionContext,
    to: ArmyId,
    commands: Sequence[Command],
) -> None:
    """One letter holds all of a morning's commands for an army."""
    staff, means, post = decision.staff, decision.briefing.means, ctx.values.post
    there = staff.statuses[to].force.cell
    bids = [command.order.bid for command in commands]
    centres = [there, *(cell for bid in bids for cell in cells_of(bid)[-1:])]
    goals = [id for goal in decision.briefing.goals for id in goal.holds if id in staff.holds]

    def concerns(cell: Cell) -> bool:
        return any(distance(cell, centre) <= post.sketch for centre in centres)

    under = [id for bid in bids if isinstance(bid, Entrust) for id in bid.armies if id != to]
    staff.written += 1
    himself = exactly(ctx.rules, decision.me, staff.today - 1)
    letter = Letter(
        staff.me, staff.chief, staff.today, staff.written, tuple(commands),
        (himself, *(each for each in staff.armies.values() if concerns(each.cell))),
        (*staff.sketch(ctx.rules, centres), *[staff.holds[id] for id in goals]),
        upkeep.allowance(decision), tuple(staff.statuses[id] for id in under), staff.commission,
        tuple(staff.treaties.values()), upkeep.most_squads(decision),
    )  # fmt: skip
    ctx.world.powers[staff.side].tally.orders += len(commands)
    army = ctx.world.armies.get(to)
    seen = staff.armies.get(to)
    at_hand = (
        seen
        and seen.day >= staff.today - 1
        and distance(seen.cell, decision.me.cell) <= post.earshot
    )
    direct = means.post == "direct" and staff.chief
    rider = Rider(
        opaque("rider", staff.me, staff.written), staff.side, decision.me.cell, to, letter, there
    )
    if army and (to == staff.me or at_hand or (direct and not means.delay)):
        _obey(ctx, state, army, letter, 0)
        if to in staff.statuses:
            staff.statuses[to] = replace(staff.statuses[to], orders=tuple(state.staffs[to].orders))
        return
    rider.due = staff.today + max(0, means.delay - 1) if direct else 0
    state.riders.append(rider)
    if commands:
        ours = {hold.district for hold in decision.ours}
        days = days_to_ride(ctx.rules, ctx.land, decision.me.cell, there, ours)
        sent = SentLetter(
            letter.serial, staff.today, rider.due or staff.today + days - 1, tuple(commands)
        )
        staff.sent[to] = [*staff.sent.get(to, ())[-_UNANSWERED:], sent]


def _obey(ctx: DayContext, state: CampaignState, army: Army, letter: Letter, days: int) -> None:
    staff, rules, power = state.staffs[army.id], ctx.rules, ctx.world.powers[army.side]
    own = letter.sender == army.id
    if not own:
        staff.hear_of(who(army), letter.armies, letter.holds)
    if not (own or staff.chief) and letter.from_chief:
        staff.coin, staff.most_squads = letter.coin, letter.most_squads
        staff.treaties = {treaty.other(army.side): treaty for treaty in letter.treaties}
        for id in (army.commander, *army.officers):
            officers.character(ctx, id).heeded = letter.given
    # A later letter may have overtaken it; and his lord's word takes him off a front.
    stale = (
        letter.serial < staff.serial if letter.from_chief else staff.directed > letter.commission
    )
    if not letter.commands or (not own and (stale or staff.chief)):
        ctx.events += _posted(letter, ctx.day, "too_late", army.cell)
        return
    tasks = [each.order for each in letter.commands if isinstance(each.order.bid, Task)]
    if letter.from_chief:
        staff.serial = letter.serial
    if career_orders.overrules(ctx, army, tasks, own):
        ctx.events += _posted(letter, ctx.day, "arrived", army.cell)
        return
    obeying.adopt(rules, staff, army, letter.commands)
    if tasks and not own:
        staff.front = 0 if letter.from_chief else letter.sender
        staff.directed = letter.given if letter.from_chief else staff.directed
    if tasks:
        last = tasks[-1].bid
        # A person who has been given a front keeps it, whatever he tells his own army.
        if staff.chief or not own:
            staff.commission = letter.given if isinstance(last, Entrust) and last.armies else 0
        if not (staff.chief or own):
            staff.statuses = {each.force.id: each for each in letter.statuses}
        army.counted = isinstance(last, Entrust) or not power.direct
        ctx.close_ranks(army)
    if own:
        ctx.events += _posted(letter, ctx.day, "in_person", army.cell)
        return
    him = officers.character(ctx, army.commander)
    staff.ready = staff.today + bool(days) + service.grasp_delay(rules, him, steps_in(tasks))
    power.tally.delivered += len(letter.commands)
    power.tally.delay += days * len(letter.commands)
    ctx.events.append(events.Delivered(ctx.day, who(army), letter.serial, days))
    fate: events.LetterFate = "arrived" if days else "in_person"
    ctx.events += _posted(letter, ctx.day, fate, army.cell, staff.ready)


def _posted(
    cargo: Letter | Report | Missive, day: int, fate: events.LetterFate, at: Cell, ready: int = 0
) -> list[events.Posted]:
    """Nothing, unless it bears orders."""
    if not (isinstance(cargo, Letter) and cargo.commands):
        return []
    him, letter = cargo.armies[0], (cargo.commands[0].to, cargo.given, cargo.serial, cargo.commands)
    writer = events.Who(him.id, him.side, him.name, him.cell)
    reader = next((each.name for each in cargo.armies if each.id == letter[0]), "")
    return [events.Posted(day, writer, *letter, fate, at, ready, reader)]


def on_the_road(state: CampaignState) -> list[events.Posted]:
    day = state.world.day - 1
    return [e for rider in state.riders for e in _posted(rider.cargo, day, "riding", rider.cell)]


def send_message(
    ctx: DayContext, state: CampaignState, decision: DecisionContext, message: Tell
) -> None:
    staff, me = decision.staff, decision.me
    army = ctx.world.armies.get(message.to or ctx.world.powers[me.side].chief)
    word = Report(staff.today, None, (), (), (events.Message(staff.today, who(me), message.text),))
    staff.written += 1
    if army is None or army.side != me.side:
        return
    near = distance(army.cell, me.cell) <= ctx.values.post.earshot
    if near or decision.briefing.means.post == "direct":
        state.staffs[army.id].read(ctx.rules, who(army), word)
    else:
        id = opaque("rider", me.id, staff.written)
        state.riders.append(Rider(id, me.side, me.cell, message.to, word))


def send_report(
    state: CampaignState, side: str, sender: int, cell: Cell, to: ArmyId, report: Report
) -> None:
    state.riders.append(Rider(opaque("report", sender, to, report.day), side, cell, to, report))


def send_scouts(ctx: DayContext, state: CampaignState, staff: CampaignStaff, me: Army) -> None:
    for cell in staff.errands:
        empty = Report(ctx.day, None, (), (), ())
        id = opaque("scout", me.id, ctx.day, *cell)
        state.riders.append(Rider(id, me.side, me.cell, me.id, empty, cell, cell))
    staff.errands = []


def ride(ctx: DayContext, state: CampaignState, scene: CampaignScene) -> None:
    """Each rides his day, and is heard at once if he arrives."""
    riders, state.riders = state.riders, []
    for rider in riders:
        power = ctx.world.powers[rider.side]
        if power.fallen:
            continue
        army = ctx.world.armies.get(rider.to or power.chief)
        if rider.due > ctx.day:
            state.riders.append(rider)
        elif rider.due or _ride_a_day(ctx, state, scene, rider, army):
            _arrive(ctx, state, rider, army)
            if isinstance(rider.cargo, Missive):
                scene.add_newcomers()


def _ride_a_day(
    ctx: DayContext, state: CampaignState, scene: CampaignScene, rider: Rider, army: Army | None
) -> bool:
    """Whether he is at the end of his ride. Past where he was sent, he follows the army's trail."""

    def relay(cell: Cell) -> bool:
        town = ctx.district(cell)
        return town is not None and town.side == rider.side and not rider.scouting

    stops = [cell for cell in (rider.via, army.cell if army else None) if cell]
    ridden = days_ride(ctx.rules, ctx.land, rider.cell, stops, relay)
    if rider.via == rider.cell or rider.via in ridden:
        rider.via = None
    rider.cell = ridden[-1] if ridden else rider.cell
    if ridden and _caught(ctx, rider, ridden):
        return False
    if rider.scouting and isinstance(rider.cargo, Report):
        rider.cargo = _look_about(ctx, scene, rider, rider.cargo, ridden)
    if rider.via is None and (army is None or rider.cell == army.cell):
        return True
    state.riders.append(rider)
    return False


def _caught(ctx: DayContext, rider: Rider, ridden: list[Cell]) -> bool:
    reach, host = ctx.values.lines.reach, missives.host_of(rider)
    near = ctx.armies.near(ridden[len(ridden) // 2], len(ridden) * 3 // 4 + 2 * reach)
    foes = presences(
        each
        for each in near
        if each.squads and each.side != host and ctx.at_war(rider.side, each.side)
    )
    foes = territory.by_the_way(ctx.rules, ridden, foes)
    guards = presences(each for each in near if each.side == rider.side) if foes else []
    cutters = (territory.cutter(ctx.rules, cell, guards, foes) for cell in (ridden if foes else ()))
    foe = next(filter(None, cutters), None)
    # A scout keeps his distance, and a courier cannot.
    if foe is None or ctx.lucky(rider.side, rider.id, "arrival", ctx.values.post.escape):
        return False
    if rider.scouting and ctx.lucky(rider.side, rider.id, "escape", ctx.values.post.escape):
        return False
    captor = ctx.world.armies[foe.id]
    ctx.events.append(events.RiderTaken(ctx.day, who(captor), bool(rider.scouting)))
    ctx.events += _posted(rider.cargo, ctx.day, "taken", captor.cell)
    if isinstance(rider.cargo, Missive):
        missives.seize(ctx, captor, rider.cargo, rider.side)
    elif not rider.scouting:
        intercepts.read(ctx, captor, rider.cargo, rider)
    return True


def _look_about(
    ctx: DayContext, scene: CampaignScene, rider: Rider, had: Report, ridden: list[Cell]
) -> Report:
    sure = ctx.values.sight.sure
    armies, holds = {each.id: each for each in had.armies}, {each.id: each for each in had.holds}
    for cell in [*ridden[:: max(1, sure)], *(each for each in ridden if each == rider.scouting)]:
        seen = scene.from_cell(rider.id, rider.side, cell, sure, 0)
        armies.update((each.id, each) for each in seen.armies if each.side != rider.side)
        holds.update((each.id, each) for each in seen.holds)
    districts = {*had.districts, *[ctx.land.region.item(y, x) for x, y in ridden]}
    found = tuple(armies.values()), tuple(holds.values())
    return Report(ctx.day, None, *found, (), tuple(sorted(districts)))


def _arrive(ctx: DayContext, state: CampaignState, rider: Rider, army: Army | None) -> None:
    cargo = rider.cargo
    if isinstance(cargo, Missive):
        missives.deliver(ctx, state, rider, army)
        return
    if army is None or army.id not in state.staffs:
        if isinstance(cargo, Letter) and cargo.commands:
            lost = events.Who(rider.to, rider.side, "", rider.cell)
            word = Report(ctx.day, None, (), (), (events.NotFound(ctx.day, lost, rider.to, ""),))
            to = 0 if cargo.from_chief else cargo.sender
            ctx.events += [*word.events, *_posted(cargo, ctx.day, "not_found", rider.cell)]
            state.riders.append(Rider(rider.id, rider.side, rider.cell, to, word, due=rider.due))
        return
    staff = state.staffs[army.id]
    if isinstance(cargo, Letter):
        _obey(ctx, state, army, cargo, ctx.day + 1 - cargo.given)
        return
    staff.read(ctx.rules, who(army), cargo)
    if rider.scouting:
        found = len(cargo.armies)
        ctx.events.append(events.ScoutBack(ctx.day, who(army), rider.scouting, found))
        # What the scout saw on earlier days is still to be passed on.
        days = [each.day for each in cargo.armies] + [each.day for each in cargo.holds]
        staff.reported = min([staff.reported, *(day - 1 for day in days)])
