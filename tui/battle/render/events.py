"""Events as sentences, for the log."""

from itertools import groupby

from tigertally.core.base.grid import cell_name
from tigertally.core.base.ids import UnitId
from tigertally.core.battle.mind.staff import LogEntry, ReceivedMessage, continues_melee
from tigertally.core.battle.mind.unit_mind import URGENT_PAUSES
from tigertally.core.battle.protocol import events as ev
from tigertally.core.battle.protocol.orders import Tell, goal_of
from tigertally.core.battle.view.view import View
from tigertally.core.rules.cards import Harm, Shoot, Strike

from ...toolkit.sheet import Line
from ...toolkit.words import count, upper
from .words import (
    PAUSES,
    duration,
    is_plural,
    kind_of,
    name_of,
    order_words,
    possessive,
    short_name,
)

_SIDES = ("in front", "on the flank", "in the rear")
_CAUSES = {
    "routed": "ran",
    "deserted": "deserted",
    "lagging": "dropped behind",
    "detached": "stayed as a picket",
}
_ILL = (
    ev.Broke, ev.Wavering, ev.Surrendered, ev.Ambushed, ev.LeaderFell, ev.Disordered, ev.Collapsed,
    ev.CampLost, ev.ArmyBroke, ev.ObjectiveLost, ev.Undelivered,
    ev.Gone, ev.Wounded,
)  # fmt: skip
_WELL = (ev.Rallied, ev.Promoted, ev.DuelWon, ev.ObjectiveTaken, ev.Intercepted)


def sentence(view: View, event: ev.AnyEvent) -> str:
    return upper(_of_arms(view, event) or _of_the_field(view, event) or _of_the_post(view, event))


def _of_arms(view: View, event: ev.AnyEvent) -> str | None:
    who, at = name_of(view, event.who), cell_name(event.who.cell)
    match event:
        case ev.Played():
            return f"{who} laid {view.rules.cards[event.card].title}."
        case ev.Clash():
            foe = name_of(view, event.foe)
            if event.outcome == "even":
                return f"{who} and {foe} traded blows to no effect."
            verb = {"landed": "charged home on", "repulsed": "threw back the charge of"}
            toll = count(event.hits, "hit") + (f", {event.dead} dead" if event.dead else "")
            return f"{who} {verb.get(event.charge or '', 'got the better of')} {foe}: {toll}."
        case ev.Battered():
            return f"{who} {'battered' if event.damage else 'failed to shift'} what bars the way."
        case ev.UnderShot():
            dead = f", {event.dead} dead" if event.dead else ""
            return f"{who} came under a volley: {count(event.hits, 'hit')}{dead}."
        case ev.Pushed():
            return f"{who} gave ground to {at}."
        case ev.CutDown():
            return f"{who} were run down: {event.dead} killed, {event.captured} taken."
        case ev.Engaged():
            foe, there = name_of(view, event.foe), cell_name(event.foe.cell)
            if not event.aspect:
                # It may yet have come on the enemy's flank, which this event does not tell.
                return f"{who} closed with {foe}, at {there}."
            return f"{who} met {foe} {_SIDES[event.aspect]}, at {there}."
        case ev.Ambushed():
            return f"{who} walked into an ambush at {at}."
        case ev.Nerve():
            return f"{who} held out."
        case ev.Wavering():
            return f"{who} began to waver at {at}."
        case ev.Broke():
            cause = f", mostly because of {event.losses[0][0]}" if event.losses else ""
            return f"{who} broke at {at}{cause}."
        case ev.Surrendered():
            return (
                f"{who}, surrounded at {at}, gave themselves up: {count(event.men, 'man', 'men')}."
            )
        case ev.Disordered():
            return f"{who} fell into disorder for {duration(view, event.rounds)}."
        case ev.Straggled():
            return f"{count(event.men, 'man', 'men')} of {who} {_CAUSES[event.cause]}."
        case ev.Rallied():
            return f"{who} rallied at {at} with {count(event.men, 'man', 'men')}."
        case ev.Rejoined():
            return f"{count(event.men, 'man', 'men')} caught up with {who}."
        case ev.LeaderFell():
            kind = kind_of(view.rules, event.who)
            return f"{event.name} fell; {event.successor or 'nobody'} leads the {kind}."
        case ev.Promoted():
            leader = who if event.who.role == "figure" else f"the leader of {who}"
            return f"{leader} reached level {event.level}."
        case ev.Collapsed():
            return f"{who} collapsed half built, with {duration(view, event.rounds)} to do again."
        case ev.Wounded():
            return _wound(view, event, None)
        case ev.DuelWon():
            return f"{who} slew {name_of(view, event.foe)} before the armies."
    return None


def _wound(view: View, event: ev.Wounded, card: ev.Played | None) -> str:
    """`card` is the last that he saw before it, and may have had nothing to do with it."""
    who, pools = name_of(view, event.who), ((event.life, "life"), (event.breath, "breath"))
    lost = " and ".join(f"{n} {pool}" for n, pool in pools if n)
    if card and not card.wasted:
        rule, own = view.rules.cards[card.card], card.who.id == event.who.id
        effects = rule.success if card.roll.success or rule.routine else rule.failure
        whom = {each.on for each in effects if isinstance(each, Harm)}
        whom.update("target" for each in effects if isinstance(each, Strike | Shoot))
        blow = f"{possessive(name_of(view, card.who))} {rule.title}"
        if own and "self" in whom and lost:
            return f"{blow}{' failed, and' * (effects is rule.failure)} cost him {lost}."
        if not own and "target" in whom and card.who.side != event.who.side:
            return f"{blow} cost {who} {lost}." if lost else f"{blow} did no more harm to {who}."
    return f"{who} lost {lost}." if lost else f"{who} had no breath left to lose."


def _of_the_field(view: View, event: ev.AnyEvent) -> str | None:
    who, at = name_of(view, event.who), cell_name(event.who.cell)
    whose = "" if view.all_seeing else " (you)" if event.who.side == view.side else " (the enemy)"
    name, prop = view.briefing.names[event.who.side], event.who.role == "prop"
    army, has, s = name + whose, *(("have", "") if is_plural(name) else ("has", "s"))
    match event:
        case ev.Gone():
            many = event.who.role in ("squad", "stragglers") or (prop and is_plural(who))
            was = "were" if many else "was"
            fate = {"killed": f"{was} destroyed" if prop else "fell", "captured": f"{was} captured"}
            return f"{who} {fate.get(event.fate, 'left the field')} at {at}."
        case ev.Spotted():
            return f"found {who} hiding at {at}."
        case ev.Sighted():
            about = f"about {event.men} " if event.men > 1 else ""
            return f"sighted {about}{who} at {at}."
        case ev.ObjectiveTaken():
            objective = view.briefing.objectives[event.index]
            turns = count(objective.turns, "turn")
            stake = f"hold{s} it, and win{s} if it lasts {turns}"
            return f"a beacon on {objective.name}: {army} {stake}."
        case ev.ObjectiveLost():
            place = view.briefing.objectives[event.index].name
            return f"the beacon on {place} is out: {army} no longer hold{s} it alone."
        case ev.CampLost():
            return f"smoke over {view.briefing.objectives[event.index].name}: {army} {has} lost it."
        case ev.ArmyBroke():
            return f"{army} {has} broken. The pursuit begins."
        case ev.LightFell():
            return (
                f"{event.light} has fallen: sight is {view.rules.light[event.light].sight} cells."
            )
    return None


def _of_the_post(view: View, event: ev.AnyEvent) -> str:
    who, at = name_of(view, event.who), cell_name(event.who.cell)
    match event:
        case ev.Drummed():
            return f"drum signal {event.signal} was beaten."
        case ev.Delivered():
            return (
                f"{who} took no order: {event.refusal}."
                if event.refusal
                else f"{who} took the order."
            )
        case ev.Undelivered():
            return f"your rider could not find {who}."
        case ev.Intercepted():
            if isinstance(event.order.task, Tell):
                return f"{who} took a courier with a letter: {order_words(view, event.order)}"
            goal = goal_of(event.order)
            order = f"go for {cell_name(goal)}" if goal else order_words(view, event.order)
            return f"{who} took a courier: the enemy at {cell_name(event.bound_for)} is to {order}."
        case ev.Paused():
            return f"{who} at {at}: {PAUSES[event.reason]}."
    return f"{who} arrived at {at}."


def ink_of(view: View, event: ev.AnyEvent) -> str:
    ours = event.who.side == view.side
    if isinstance(event, ev.Gone) and event.fate == "left":
        return ""
    if isinstance(event, _ILL + _WELL):
        return "good" if ours == isinstance(event, _WELL) else "bad"
    return "warn" if isinstance(event, ev.Sighted | ev.Engaged | ev.UnderShot) else ""


def _dateline(view: View, note: LogEntry) -> str:
    turn_of = view.briefing.turn_of
    happened = turn_of(note.event.round)
    if not note.source:
        return f"T{happened} "
    posting = view.briefing.army.get(note.source)
    heard, teller = (
        turn_of(max(note.event.round, note.heard - 1)),
        posting.name if posting else "Rider",
    )
    return f"T{heard} {teller}{f', as of T{happened}' if heard != happened else ''}: "


def _grouped(view: View, notes: list[LogEntry]) -> list[list[LogEntry]]:
    """Enemies sighted in one turn go together, and a pause or a melee is told only once."""
    groups: list[list[LogEntry]] = []
    latest: dict[UnitId, ev.AnyEvent] = {}
    for nth, note in enumerate(notes):
        if continues_melee(view.briefing, note.event, notes, nth):
            continue
        event, first = note.event, groups[-1][0] if groups else None
        before, latest[event.who.id] = latest.get(event.who.id), event
        if type(event) is ev.Paused and type(before) is ev.Paused:
            if before.reason == event.reason and event.reason not in URGENT_PAUSES:
                continue
        sightings = first is not None and type(first.event) is type(event) is ev.Sighted
        if first and sightings and _dateline(view, first) == _dateline(view, note):
            groups[-1].append(note)
        else:
            groups.append([note])
    return groups


def _sighted(view: View, seen: list[ev.Who]) -> str:
    """A column passes one place squad after squad."""
    places = [f"{short_name(view, who)} {cell_name(who.cell)}" for who in seen]
    told = ["more " * (place in places[:nth]) + place for nth, place in enumerate(places)]
    return f"Sighted {len(seen)} enemies: {', '.join(told)}."


def log_entries(view: View, last: int | None = None) -> list[tuple[LogEntry, Line]]:
    """Oldest first."""
    entries: list[tuple[LogEntry, Line]] = []
    for first, *others in _grouped(view, view.staff.log[-last if last else None :]):
        event = first.event
        if others:
            text = _sighted(view, [note.event.who for note in (first, *others)])
        elif isinstance(event, ev.Wounded):
            text = upper(_wound(view, event, first.card))
        else:
            text = sentence(view, event)
        entries.append((first, [(_dateline(view, first), "faint"), (text, ink_of(view, event))]))
    runs = [(line, list(run)) for line, run in groupby(entries, lambda entry: entry[1])]
    return [
        (run[0][0], [*line, (f" ({len(run)} times)", "faint")] if run[1:] else line)
        for line, run in runs
    ]


def correspondent(view: View, id: UnitId) -> str:
    """A chief's seat is named for his colour, so that goes with his name."""
    posting = view.briefing.army[id]
    return f"{posting.name} ({view.side})" if posting.superior == id else posting.name


def mail_line(view: View, missive: ReceivedMessage) -> Line:
    turn_of, task = view.briefing.turn_of, missive.order.task
    given, heard = turn_of(missive.given), turn_of(max(missive.given, missive.heard - 1))
    sender = correspondent(view, missive.sender)
    dateline = f"T{heard} {sender}{f', written T{given}' if heard != given else ''}: "
    if isinstance(task, Tell):
        return [(dateline, "faint"), (f'"{task.text}"', "riding")]
    words = order_words(view, missive.order, as_written=True).replace("his squads", "your squads")
    return [(dateline, "faint"), (f"You are to {words}.", "riding")]


def latest_news(view: View, last: int, since: int = -1) -> list[Line]:
    """The log and the mail together. Of one turn's news the letters come last, and so show."""
    turn_of = view.briefing.turn_of
    entries = [(note.heard, line) for note, line in log_entries(view, last)]
    entries += [(max(m.given + 1, m.heard), mail_line(view, m)) for m in view.staff.mail[-last:]]
    dated = [(turn_of(heard - 1), line) for heard, line in entries if heard > since]
    if (volleys := _our_volleys(view)) and view.round > since:
        dated.insert(0, (turn_of(view.round - 1), volleys))
    return [line for _, line in sorted(dated, key=lambda each: each[0])]


def _our_volleys(view: View) -> Line:
    """What he saw of them last turn, which would swamp the log if each were entered."""
    turn = view.briefing.turn_of(view.round - 1)
    shots = [
        event
        for note in view.staff.ladder
        if isinstance(event := note.event, ev.UnderShot) and event.who.side != view.side
        if view.briefing.turn_of(event.round) == turn
    ]
    if not shots or view.all_seeing:
        return ()
    hits, dead = sum(each.hits for each in shots), sum(each.dead for each in shots)
    marks = ", ".join(dict.fromkeys(short_name(view, each.who) for each in shots))
    toll = count(hits, "hit") + f", {dead} dead" * bool(dead)
    return [(f"T{turn} ", "faint"), (f"Your volleys at their {marks}: {toll}.", "")]
