"""Who learns what: each army of its own day, and its lord by eye, courier or rumour."""

from msgspec.structs import replace

from ...base.grid import distance
from ..formulas.forces import Army, Holding
from ..mind import obeying
from ..mind.charts import chart
from ..mind.staff import CampaignStaff
from ..mind.standings import review_standings
from ..protocol import events
from ..protocol.dispatches import ArmyStatus, Report
from ..protocol.events import AnyEvent
from ..protocol.orders import Command, Entrust, Order, cells_of
from ..referee import officer_days
from ..referee.context import DayContext
from ..world import perception
from ..world.perception import CampaignScene, who
from . import career_news, state_news
from .couriers import send_report
from .state import CampaignState
from .state_news import neighbours_of, rumour, to_the_lord


def tell(ctx: DayContext, state: CampaignState, happened: list[AnyEvent]) -> None:
    """Each event goes to the army or the town that it befell."""
    for event in happened:
        if isinstance(event, events.Posted):
            continue
        if isinstance(event, events.StateEvent):
            state_news.tell(ctx, state, event)
            continue
        if isinstance(event, events.Raised) and event.who.id in ctx.world.armies:
            state_news.open_staff(ctx, state, event)
        staff, hold = state.staffs.get(event.who.id), ctx.world.holds.get(event.who.id)
        if isinstance(event, events.SideFell | events.SeasonBegan):
            for each in state.staffs.values():
                each.learn(event)
        elif staff:
            repeated = isinstance(event, events.Halted) and event.pause == staff.halted
            if isinstance(event, events.Halted):
                staff.halted = staff.pause = event.pause
            if not repeated:
                staff.learn(event)
                career_news.tell_followers(ctx, state, event)
            _transfer_knowledge(ctx, state, staff, event)
        elif hold and not isinstance(event, events.Nerve):
            _report_from_town(ctx, state, hold, event)
        if isinstance(event, events.Fell) and hold and hold.kind != "depot":
            _spread_rumour(ctx, state, hold, event)


def _transfer_knowledge(
    ctx: DayContext, state: CampaignState, staff: CampaignStaff, event: AnyEvent
) -> None:
    """When officers pass from one army to another, what they know goes with them."""
    if isinstance(event, events.Detached) and event.army in ctx.world.armies:
        army = ctx.world.armies[event.army]
        new = CampaignStaff(army.id, staff.side, today=staff.today, front=staff.front)
        new.treaties, new.most_squads = dict(staff.treaties), staff.most_squads
        _merge_knowledge(ctx, new, staff, event.who)
        obeying.adopt(ctx.rules, new, army, (Command(army.id, Order(event.task)),))
        army.counted = isinstance(event.task, Entrust) or not ctx.world.powers[army.side].direct
        ctx.close_ranks(army)
        state.staffs[army.id] = new
        if staff.chief or staff.commission:
            staff.statuses[army.id] = status_of(ctx, state, army)
    elif isinstance(event, events.Joined) and event.army in state.staffs:
        gone = state.staffs.pop(event.army)
        _merge_knowledge(ctx, staff, gone, event.who)
        for each in gone.outbox:
            staff.learn(each, own=not staff.chief)
        staff.forget(event.army)
    elif isinstance(event, events.Took):
        staff.hear_of(event.who, (), neighbours_of(ctx, ctx.world.holds[event.hold]))
    elif isinstance(event, events.Informed) and event.source in ("defector", "captured_officer"):
        if his := state.staffs.get(event.army.id):
            armies = [each for each in his.armies.values() if each.side == his.side]
            holds = [each for each in his.holds.values() if each.side == his.side]
            for nth, hold in enumerate(holds):
                if hold.secret and event.source == "defector":
                    ctx.world.betrayed[hold.id] = staff.side
                    holds[nth] = replace(hold, unwary=True, day=max(hold.day, ctx.day - 1))
            staff.hear_of(event.who, armies, holds)
            days = [each.day for each in armies] + [each.day for each in holds]
            staff.reported = min([staff.reported, *(day - 1 for day in days)])


def _merge_knowledge(
    ctx: DayContext, staff: CampaignStaff, other: CampaignStaff, at: events.Who
) -> None:
    reach = ctx.values.post.sketch
    armies = [each for each in other.armies.values() if distance(each.cell, at.cell) <= reach]
    for hold in other.sketch(ctx.rules, [at.cell]):
        if hold.id not in staff.holds or staff.holds[hold.id].day < hold.day:
            staff.holds[hold.id] = hold
    staff.hear_of(at, armies, ())


def _report_from_town(
    ctx: DayContext, state: CampaignState, hold: Holding, event: AnyEvent
) -> None:
    ours = hold.side == event.who.side
    known = (
        perception.from_within(hold, ctx.day)
        if ours
        else perception.from_without(ctx.rules, hold, ctx.day)
    )
    to_the_lord(ctx, state, event.who, Report(ctx.day, None, (), (known,), (event,)))


def _spread_rumour(ctx: DayContext, state: CampaignState, hold: Holding, fell: events.Fell) -> None:
    """Everyone hears in time who holds a town."""
    known = perception.from_without(ctx.rules, hold, ctx.day)
    for side in ctx.world.powers:
        if side != hold.side:
            # Its own lord hears in this way if the town's courier is caught.
            told = fell if side == fell.who.side else events.Rumoured(fell.day, fell.who, fell.to)
            rumour(ctx, state, side, hold.cell, Report(ctx.day, None, (), (known,), (told,)))


def close_staffs(ctx: DayContext, state: CampaignState) -> None:
    """Survivors bring word of an army that is no more, and an heir takes up his lord's papers."""
    world = ctx.world
    for id in [id for id in state.staffs if id not in world.armies]:
        staff, power = state.staffs[id], world.powers[state.staffs[id].side]
        if staff.chief and (power.fallen or power.chief == id):
            continue
        del state.staffs[id]
        if staff.chief:
            heir = state.staffs[power.chief]
            heir.chief, heir.seated, heir.log, heir.coin = True, staff.seated, staff.log, staff.coin
            heir.statuses = {id: each for id, each in staff.statuses.items() if id != staff.me}
            heir.written, heir.last_news, heir.outbox = staff.written, staff.today, []
            heir.holds, heir.front, heir.commission = staff.holds | heir.holds, 0, 0
            heir.standings, heir.alarms = staff.standings, staff.alarms
            heir.inherit_affairs(staff)
            state.lords[staff.side] = power.chief
        elif staff.outbox:
            report = Report(ctx.day, None, (), (), tuple(staff.outbox))
            to_the_lord(ctx, state, staff.outbox[-1].who, report)


def look_around(ctx: DayContext, state: CampaignState, scene: CampaignScene) -> None:
    for army in ctx.world.armies.values():
        army.day, staff = scene.day, state.staffs[army.id]
        seen = scene.own_eyes(army)
        state_news.hear_heralds(ctx, staff, seen)
        staff.look(ctx.rules, who(army), seen)
        came = army.supply
        store = staff.holds.get(came.store) if came else None
        if came and store and came.left >= 0 and came.dated >= store.day:
            # Any other word of that day is the later.
            day = max(store.day, came.dated - 1)
            staff.holds[store.id] = replace(store, grain=came.left, day=day)
        elif came and store and came.cut == store.cell:
            # The carts came back empty, and he will look elsewhere.
            staff.holds[store.id] = replace(store, grain=0)


def status_of(ctx: DayContext, state: CampaignState, army: Army) -> ArmyStatus:
    staff = state.staffs[army.id]
    read = staff.seated or ctx.world.powers[army.side].direct
    return staff.status(army, officer_days.officer_statuses(ctx, army) if read else ())


def take_stock(ctx: DayContext, state: CampaignState, army: Army) -> None:
    """Of his own army, and of the chronicle: a deed shows once word of it could have come."""
    staff = state.staffs[army.id]
    staff.statuses[army.id] = status_of(ctx, state, army)
    if not staff.seated:
        return
    heard = {each.id: s.force.day for s in staff.statuses.values() for each in s.people}
    heard |= {each.id: ctx.day for each in staff.statuses[army.id].people}
    old, side = ctx.day - ctx.values.sight.memory, army.side
    entries = ctx.world.chronicle.seen_by(side)
    late = [entry for entry in entries if entry.deed and entry.day > heard.get(entry.who, old)]
    if any(entry.side != side for entry in late):
        fought = {note.event.day for note in staff.log if isinstance(note.event, events.Fought)}
        late = [entry for entry in late if entry.side == side or entry.day not in fought]
    staff.chronicle = [entry for entry in entries if entry not in late] if late else entries


def report(ctx: DayContext, state: CampaignState, scene: CampaignScene) -> None:
    world = ctx.world
    for army in world.armies.values():
        if not state.staffs[army.id].chief:
            _report(ctx, state, scene, army)
    _report_from_towns(ctx, state, scene)
    for side, power in world.powers.items():
        if lord := world.armies.get(power.chief):
            staff, eyes = state.staffs[lord.id], state.briefings[side].means.eyes
            take_stock(ctx, state, lord)
            staff.coin = staff.coin if eyes == "own" else power.coin
            if eyes == "heaven":
                staff.look(ctx.rules, who(lord), scene.heaven())
            if staff.seated:
                chart(ctx.rules, ctx.land, staff)
                review_standings(state.briefings[side], staff, ctx.values.calendar.month)


def _report(ctx: DayContext, state: CampaignState, scene: CampaignScene, army: Army) -> None:
    staff, post, day = state.staffs[army.id], ctx.values.post, scene.day
    lord = ctx.world.armies.get(ctx.world.powers[army.side].chief)
    at_once = state.briefings[army.side].means.eyes != "own" or (
        lord is not None and distance(lord.cell, army.cell) <= post.earshot
    )
    urgent = any(
        e.weight == "news"
        or isinstance(e, events.Delivered | events.Joined | events.Detached | events.Raised)
        for e in staff.outbox
    )
    if staff.seated:
        take_stock(ctx, state, army)
    if not (at_once or urgent or day - staff.reported >= post.report_gap):
        return
    since = min(staff.reported, day - 1)
    armies = [each for each in staff.armies.values() if each.day > since]
    holds = tuple(hold for hold in staff.holds.values() if hold.day > since)
    told = Report(
        day,
        status_of(ctx, state, army),
        (scene.true[army.id], *armies),
        holds,
        tuple(staff.outbox),
    )
    staff.outbox, staff.reported = [], day
    to_the_lord(ctx, state, who(army), told)
    if staff.front:
        send_report(state, army.side, army.id, army.cell, staff.front, told)
    if len(staff.holds) > post.sketch and not staff.seated:
        places = [army.cell, *(cell for order in staff.orders for cell in cells_of(order.bid))]
        goals = [id for goal in state.briefings[army.side].goals for id in goal.holds]
        kept = [
            *staff.sketch(ctx.rules, places),
            *[staff.holds[i] for i in goals if i in staff.holds],
        ]
        staff.holds = {hold.id: hold for hold in kept}


def _report_from_towns(ctx: DayContext, state: CampaignState, scene: CampaignScene) -> None:
    """A town writes when an enemy is in sight, and with its taxes."""
    world, values, day = ctx.world, ctx.values, scene.day
    alarmed = {
        hold.id
        for army in world.armies.values()
        for hold in (ctx.holds.near(army.cell, values.sight.town) if army.squads else ())
        if ctx.at_war(army.side, hold.side)
    }
    monthly = day % values.calendar.month == 0
    all_seeing = {side for side in world.powers if state.briefings[side].means.eyes != "own"}
    for hold in world.holds.values():
        watched = hold.side in all_seeing
        if not (monthly or watched or hold.id in alarmed) or hold.side not in world.powers:
            continue
        last = state.alarms.get(hold.id, -values.sight.memory)
        alarm = hold.id in alarmed and (watched or day - last >= values.doctrine.margin)
        if alarm or monthly or watched:
            seen = (
                [each for each in scene.watch(hold).armies if ctx.at_war(hold.side, each.side)]
                if alarm
                else []
            )
            first = seen[:1] if day - last > values.doctrine.fresh else []
            told = tuple(events.Sighted(day, who(hold), each) for each in first)
            known = perception.from_within(hold, day)
            to_the_lord(ctx, state, who(hold), Report(day, None, tuple(seen), (known,), told))
        if alarm:
            state.alarms[hold.id] = day
