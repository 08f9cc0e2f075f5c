"""Who learns what: each army of its own day, and its lord by eye, courier or rumour."""

from msgspec.structs import replace

from ...base.grid import distance
from ...base.ids import opaque
from ...campaign import lives
from ...campaign.theatre import Theatre
from ...mind.campaign import duty
from ...mind.campaign.staff import Staff
from ...protocol.campaign import events
from ...protocol.campaign.dispatches import Report, Status
from ...protocol.campaign.events import AnyEvent
from ...protocol.campaign.orders import Command, Entrust, Order, cells_of
from ...rules.campaign.forces import Force, Hold
from ...rules.globe import CELL
from ...world.campaign import perception
from ...world.campaign.perception import Scene, who
from .post import send_report
from .state import Rider, State


def tell(theatre: Theatre, state: State, happened: list[AnyEvent]) -> None:
    """Each event goes to the army or the town that it befell."""
    for event in happened:
        if isinstance(event, events.Posted):
            continue
        staff, hold = state.staffs.get(event.who.id), theatre.realm.holds.get(event.who.id)
        if isinstance(event, events.SideFell):
            for each in state.staffs.values():
                each.learn(event)
        elif staff:
            repeated = isinstance(event, events.Halted) and event.pause == staff.halted
            if isinstance(event, events.Halted):
                staff.halted = staff.pause = event.pause
            if not repeated:
                staff.learn(event)
            _hand_over_papers(theatre, state, staff, event)
        elif hold and not isinstance(event, events.Nerve):
            _word_from(theatre, state, hold, event)
        if isinstance(event, events.Fell) and hold and hold.kind != "depot":
            _spread(theatre, state, hold)


def _hand_over_papers(theatre: Theatre, state: State, staff: Staff, event: AnyEvent) -> None:
    match event:
        case events.Detached() if event.army in theatre.realm.armies:
            army = theatre.realm.armies[event.army]
            new = Staff(army.id, staff.side, today=staff.today, front=staff.front)
            _pool(theatre, new, staff, event.who)
            duty.adopt(theatre.rules, new, army, (Command(army.id, Order(event.task)),))
            army.counted = (
                isinstance(event.task, Entrust) or not theatre.realm.powers[army.side].direct
            )
            theatre.close_ranks(army)
            state.staffs[army.id] = new
            if staff.chief or staff.commission:
                staff.statuses[army.id] = status_of(theatre, state, army)
        case events.Joined() if event.army in state.staffs:
            gone = state.staffs.pop(event.army)
            _pool(theatre, staff, gone, event.who)
            for each in gone.outbox:
                staff.learn(each, own=not staff.chief)
            staff.forget(event.army)
        case events.Informed(source="a defector" | "a captured officer"):
            if his := state.staffs.get(event.army.id):
                armies = [each for each in his.armies.values() if each.side == his.side]
                holds = [each for each in his.holds.values() if each.side == his.side]
                staff.hear_of(event.who, armies, holds)
                days = [each.day for each in armies] + [each.day for each in holds]
                staff.reported = min([staff.reported, *(day - 1 for day in days)])


def _pool(theatre: Theatre, staff: Staff, other: Staff, at: events.Who) -> None:
    reach = theatre.values.post.sketch
    armies = [each for each in other.armies.values() if distance(each.cell, at.cell) <= reach]
    for hold in other.sketch(theatre.rules, [at.cell]):
        if hold.id not in staff.holds or staff.holds[hold.id].day < hold.day:
            staff.holds[hold.id] = hold
    staff.hear_of(at, armies, ())


def _to_the_lord(theatre: Theatre, state: State, sender: events.Who, report: Report) -> None:
    power = theatre.realm.powers.get(sender.side)
    if power is None or power.fallen or (lord := theatre.realm.armies.get(power.chief)) is None:
        return
    near = distance(sender.cell, lord.cell) <= theatre.values.post.earshot
    if near or state.briefings[sender.side].means.eyes != "own":
        state.staffs[lord.id].read(theatre.rules, who(lord), report)
    else:
        send_report(state, sender.side, sender.id, sender.cell, 0, report)


def _word_from(theatre: Theatre, state: State, hold: Hold, event: AnyEvent) -> None:
    ours = hold.side == event.who.side
    known = (
        perception.from_within(hold, theatre.day)
        if ours
        else perception.from_without(theatre.rules, hold, theatre.day)
    )
    _to_the_lord(theatre, state, event.who, Report(theatre.day, None, (), (known,), (event,)))


def _spread(theatre: Theatre, state: State, hold: Hold) -> None:
    """Everyone hears in time who holds a town."""
    known = perception.from_without(theatre.rules, hold, theatre.day)
    for side, power in theatre.realm.powers.items():
        if side != hold.side and (lord := theatre.realm.armies.get(power.chief)):
            days = distance(lord.cell, hold.cell) * CELL // theatre.values.post.rumour
            word = Report(theatre.day, None, (), (known,), ())
            id = opaque("rumour", hold.id, theatre.day)
            state.riders.append(Rider(id, side, hold.cell, 0, word, due=theatre.day + days + 1))


def bury(theatre: Theatre, state: State) -> None:
    """Survivors bring word of an army that is no more, and an heir takes up his lord's papers."""
    realm = theatre.realm
    for id in [id for id in state.staffs if id not in realm.armies]:
        staff, power = state.staffs[id], realm.powers[state.staffs[id].side]
        if staff.chief and (power.fallen or power.chief == id):
            continue
        del state.staffs[id]
        if staff.chief:
            heir = state.staffs[power.chief]
            heir.chief, heir.seated, heir.log, heir.coin = True, staff.seated, staff.log, staff.coin
            heir.statuses = {id: each for id, each in staff.statuses.items() if id != staff.me}
            heir.written, heir.last_news, heir.outbox = staff.written, staff.today, []
            heir.holds, heir.front, heir.commission = staff.holds | heir.holds, 0, 0
            state.lords[staff.side] = power.chief
        elif staff.outbox:
            report = Report(theatre.day, None, (), (), tuple(staff.outbox))
            _to_the_lord(theatre, state, staff.outbox[-1].who, report)


def look_around(theatre: Theatre, state: State, scene: Scene) -> None:
    for army in theatre.realm.armies.values():
        army.day, staff = scene.day, state.staffs[army.id]
        staff.look(theatre.rules, who(army), scene.own_eyes(army))
        came = army.supply
        store = staff.holds.get(came.store) if came else None
        if came and store and came.left >= 0 and came.dated >= store.day:
            # Any other word of that day is the later.
            day = max(store.day, came.dated - 1)
            staff.holds[store.id] = replace(store, grain=came.left, day=day)
        elif came and store and came.cut == store.cell:
            # The carts came back empty, and he will look elsewhere.
            staff.holds[store.id] = replace(store, grain=0)


def status_of(theatre: Theatre, state: State, army: Force) -> Status:
    staff = state.staffs[army.id]
    read = staff.seated or theatre.realm.powers[army.side].direct
    return staff.status(army, lives.billets(theatre, army) if read else ())


def take_stock(theatre: Theatre, state: State, army: Force) -> None:
    """Of his own army, and of the chronicle: a deed shows once word of it could have come."""
    staff = state.staffs[army.id]
    staff.statuses[army.id] = status_of(theatre, state, army)
    if not staff.seated:
        return
    heard = {each.id: s.force.day for s in staff.statuses.values() for each in s.people}
    heard |= {each.id: theatre.day for each in staff.statuses[army.id].people}
    fought = {note.event.day for note in staff.log if isinstance(note.event, events.Fought)}
    old = theatre.day - theatre.values.sight.memory
    staff.chronicle = [
        entry
        for entry in theatre.realm.chronicle.seen_by(army.side)
        if entry.deed is None
        or entry.day <= heard.get(entry.who, old)
        or (entry.side != army.side and entry.day in fought)
    ]


def report(theatre: Theatre, state: State, scene: Scene) -> None:
    realm = theatre.realm
    for army in realm.armies.values():
        if not state.staffs[army.id].chief:
            _report(theatre, state, scene, army)
    _keep_watch(theatre, state, scene)
    for side, power in realm.powers.items():
        if lord := realm.armies.get(power.chief):
            staff, eyes = state.staffs[lord.id], state.briefings[side].means.eyes
            take_stock(theatre, state, lord)
            staff.coin = staff.coin if eyes == "own" else power.coin
            if eyes == "heaven":
                staff.look(theatre.rules, who(lord), scene.heaven())


def _report(theatre: Theatre, state: State, scene: Scene, army: Force) -> None:
    staff, post, day = state.staffs[army.id], theatre.values.post, scene.day
    lord = theatre.realm.armies.get(theatre.realm.powers[army.side].chief)
    at_once = state.briefings[army.side].means.eyes != "own" or (
        lord is not None and distance(lord.cell, army.cell) <= post.earshot
    )
    urgent = any(
        e.weight == "news" or isinstance(e, events.Delivered | events.Joined | events.Detached)
        for e in staff.outbox
    )
    if staff.seated:
        take_stock(theatre, state, army)
    if not (at_once or urgent or day - staff.reported >= post.report_gap):
        return
    since = min(staff.reported, day - 1)
    armies = [each for each in staff.armies.values() if each.day > since]
    holds = tuple(hold for hold in staff.holds.values() if hold.day > since)
    told = Report(
        day,
        status_of(theatre, state, army),
        (scene.true[army.id], *armies),
        holds,
        tuple(staff.outbox),
    )
    staff.outbox, staff.reported = [], day
    _to_the_lord(theatre, state, who(army), told)
    if staff.front:
        send_report(state, army.side, army.id, army.cell, staff.front, told)
    if len(staff.holds) > post.sketch and not staff.seated:
        places = [army.cell, *(cell for order in staff.orders for cell in cells_of(order.bid))]
        staff.holds = {hold.id: hold for hold in staff.sketch(theatre.rules, places)}


def _keep_watch(theatre: Theatre, state: State, scene: Scene) -> None:
    """A town writes when an enemy is in sight, and with its taxes."""
    realm, values, day = theatre.realm, theatre.values, scene.day
    alarmed = {
        hold.id
        for army in realm.armies.values()
        for hold in (theatre.holds.near(army.cell, values.sight.town) if army.squads else ())
        if hold.side != army.side
    }
    monthly = day % values.calendar.month == 0
    for hold in realm.holds.values():
        if hold.side not in realm.powers:
            continue
        watched = state.briefings[hold.side].means.eyes != "own"
        last = state.alarms.get(hold.id, -values.sight.memory)
        alarm = hold.id in alarmed and (watched or day - last >= values.doctrine.margin)
        if alarm or monthly or watched:
            seen = (
                [each for each in scene.watch(hold).armies if each.side != hold.side]
                if alarm
                else []
            )
            first = seen[:1] if day - last > values.doctrine.fresh else []
            told = tuple(events.Sighted(day, who(hold), each) for each in first)
            known = perception.from_within(hold, day)
            _to_the_lord(theatre, state, who(hold), Report(day, None, tuple(seen), (known,), told))
        if alarm:
            state.alarms[hold.id] = day
