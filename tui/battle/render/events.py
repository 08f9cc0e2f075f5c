"""A commander's log and mail, as dated lines."""

from itertools import groupby

from tigertally.core.base.grid import cell_name
from tigertally.core.base.ids import UnitId
from tigertally.core.battle.mind.staff import LogEntry, ReceivedMessage, continues_melee
from tigertally.core.battle.mind.unit_mind import URGENT_PAUSES
from tigertally.core.battle.protocol import events as ev
from tigertally.core.battle.protocol.orders import Tell
from tigertally.core.battle.view.view import View

from ...toolkit.sheet import Line
from ...toolkit.text import join_list, tr, tr_name, trn
from ...toolkit.words import SIDE_NAMES
from .sentences import sentence, toll
from .voices import in_his_words
from .words import order_words, short_name, turn_stamp

_ILL = (
    ev.Broke, ev.Wavering, ev.Surrendered, ev.Ambushed, ev.LeaderFell, ev.Disordered, ev.Collapsed,
    ev.CampLost, ev.ArmyBroke, ev.ObjectiveLost, ev.Undelivered,
    ev.Gone, ev.Wounded,
)  # fmt: skip
_WELL = (ev.Rallied, ev.Promoted, ev.DuelWon, ev.ObjectiveTaken, ev.Intercepted)


def ink_of(view: View, event: ev.AnyEvent) -> str:
    ours = event.who.side == view.side
    if isinstance(event, ev.Gone) and event.fate == "left":
        return ""
    if isinstance(event, ev.Showdown | ev.Challenged) and event.won:
        return "good" if ours else "bad"
    if isinstance(event, _ILL + _WELL):
        return "good" if ours == isinstance(event, _WELL) else "bad"
    return "warn" if isinstance(event, ev.Sighted | ev.Engaged | ev.UnderShot) else ""


def _dateline(view: View, note: LogEntry) -> str:
    happened = turn_stamp(view, note.event.round)
    if not note.source:
        return f"{happened} "
    posting = view.briefing.army.get(note.source)
    heard = turn_stamp(view, max(note.event.round, note.heard - 1))
    name = tr_name(posting.name) if posting else tr("Rider")
    if heard == happened:
        return tr("{turn} {name}:", turn=heard, name=name) + " "
    return tr("{turn} {name}, as of {then}:", turn=heard, name=name, then=happened) + " "


def _grouped(view: View, notes: list[LogEntry]) -> list[list[LogEntry]]:
    """A turn's sightings go together, as do its lulls. A pause or a melee is told only once."""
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
        alike = first and type(first.event) is type(event) and type(event) in (ev.Sighted, ev.Lull)
        if first and alike and _dateline(view, first) == _dateline(view, note):
            groups[-1].append(note)
        else:
            groups.append([note])
    return groups


def _sighted(view: View, seen: list[ev.Who]) -> str:
    """A column passes one place squad after squad."""
    places = [(short_name(view, who), cell_name(who.cell)) for who in seen]
    told = [
        tr("more {kind} {cell}", kind=kind, cell=cell)
        if (kind, cell) in places[:nth]
        else tr("{kind} {cell}", kind=kind, cell=cell)
        for nth, (kind, cell) in enumerate(places)
    ]
    return trn(
        "Sighted {n} enemy: {list}.",
        "Sighted {n} enemies: {list}.",
        len(seen),
        list=join_list(told),
    )


def log_entries(view: View, last: int | None = None) -> list[tuple[LogEntry, Line]]:
    """Oldest first."""
    entries: list[tuple[LogEntry, Line]] = []
    for first, *others in _grouped(view, view.staff.log[-last if last else None :]):
        event = first.event
        if others and type(event) is ev.Lull:
            names = (short_name(view, note.event.who) for note in (first, *others))
            text = tr("A lull for {who}.", who=join_list(names, "and"))
        elif others:
            text = _sighted(view, [note.event.who for note in (first, *others)])
        elif first.source and (spoken := in_his_words(view, event, first.source)):
            text = tr('"{text}"', text=spoken)
        else:
            text = sentence(view, event, first.card)
        entries.append((first, [(_dateline(view, first), "faint"), (text, ink_of(view, event))]))
    runs = [(line, list(run)) for line, run in groupby(entries, lambda entry: entry[1])]
    return [
        (run[0][0], [*line, (f" {_times(len(run))}", "faint")] if run[1:] else line)
        for line, run in runs
    ]


def _times(n: int) -> str:
    return trn("({n} time)", "({n} times)", n)


def correspondent(view: View, id: UnitId) -> str:
    """A chief's seat is named for his colour, so that goes with his name."""
    posting = view.briefing.army[id]
    if posting.superior != id:
        return tr_name(posting.name)
    return tr("{name} ({side})", name=posting.name, side=SIDE_NAMES[view.side]())


def mail_line(view: View, letter: ReceivedMessage) -> Line:
    given = turn_stamp(view, letter.given)
    heard = turn_stamp(view, max(letter.given, letter.heard - 1))
    name = correspondent(view, letter.sender)
    if heard == given:
        dateline = tr("{turn} {name}:", turn=heard, name=name)
    else:
        dateline = tr("{turn} {name}, written {then}:", turn=heard, name=name, then=given)
    text = order_words(view, letter.order, as_written=True, to_me=True)
    if not isinstance(letter.order.task, Tell):
        text = tr("Your orders: {order}.", order=text)
    return [(f"{dateline} ", "faint"), (text, "riding")]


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
    marks = join_list(dict.fromkeys(short_name(view, each.who) for each in shots))
    text = tr("Your volleys at their {kinds}: {toll}.", kinds=marks, toll=toll(hits, dead))
    return [(f"{turn_stamp(view, view.round - 1)} ", "faint"), (text, "")]
