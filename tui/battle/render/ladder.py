"""The reveal: a turn's cards by round and margin, and the dice behind each."""

from itertools import groupby

from tigertally.core.battle.mind.staff import LogEntry
from tigertally.core.battle.protocol import events as ev
from tigertally.core.battle.view.view import View
from tigertally.core.rules.cards import Shoot
from tigertally.core.rules.rolls import Roll, chance

from ...common.dice import modifier_spans
from ...toolkit.sheet import Line, fit, width_of
from ...toolkit.words import percent, upper
from .events import sentence
from .words import is_plural, kind_of, name_of, short_name

_WASTES: dict[ev.Waste, str] = {
    "engaged": "the enemy was on it first",
    "interrupted": "it was interrupted",
    "gone": "its target was gone",
    "out-of-reach": "its target had moved out of reach",
    "parried": "the enemy's blow had the higher margin",
    "tied": "an exact tie cancelled it",
    "fallen": "he had already fallen",
}


def contested(view: View, event: ev.AnyEvent) -> bool:
    """Whether something hung on the roll."""
    if isinstance(event, ev.Played):
        return bool(event.wasted) or not view.rules.cards[event.card].routine
    return not isinstance(event, ev.Clash) or event.outcome != "even"


def _interest(view: View, event: ev.AnyEvent) -> int:
    if isinstance(event, ev.Clash):
        return 3 if event.charge or event.dead else 2 if event.outcome != "even" else 0
    if isinstance(event, ev.Played):
        card = view.rules.cards[event.card]
        if event.who.role == "squad" and isinstance(card.lead, Shoot) and not event.wasted:
            return 1 + event.roll.success  # volleys are many, and would crowd out the rest
        return 3 if contested(view, event) else 1 if event.who.role in ("squad", "figure") else -1
    return 2 if isinstance(event, ev.Nerve | ev.Battered) else -1


def rungs(view: View, room: int | None = None) -> list[LogEntry]:
    """By round, in the order in which they were resolved. Short of room, the contested lead."""
    notes = list(view.staff.ladder)
    if room is not None:
        # Old cards that he has only now been told of are left for the full list.
        recent = view.round - 2 * view.briefing.turn_rounds
        notes = [note for note in notes if note.event.round >= recent]
        ranked = sorted(
            (n for n in range(len(notes)) if _interest(view, notes[n].event) >= 0),
            key=lambda n: (-_interest(view, notes[n].event), -n),
        )
        notes = [notes[n] for n in sorted(ranked[:room])]
    return sorted(notes, key=lambda note: note.event.round)


def _sum(roll: Roll) -> str:
    return f"{roll.luck}-{roll.bad}{roll.value:+}"


def _when(view: View, round: int) -> str:
    """The round of the last turn; or the turn, for an earlier card that he was told of."""
    briefing = view.briefing
    if briefing.turn_rounds == 1:
        return ""
    earlier = briefing.turn_of(round) < briefing.turn_of(view.round - 1)
    return (
        f"T{briefing.turn_of(round)}" if earlier else f"r{round % briefing.turn_rounds + 1}"
    ) + " "


def rung(view: View, event: ev.AnyEvent, width: int) -> Line:
    """One line: round, who, card, dice, margin."""
    who, rolls = event.who, rolls_of(view, event)
    posting = view.briefing.army.get(who.id)
    name = f"{posting.label} {posting.name}" if posting else short_name(view, who)
    beat = _when(view, event.round)
    if not rolls:
        return [(beat, "faint"), (sentence(view, event), "faint")]
    roll, dice = rolls[0][1], _sum(rolls[0][1])
    what, ink = (
        "Nerve" if isinstance(event, ev.Nerve) else "Batter",
        "good" if roll.success else "bad",
    )
    if isinstance(event, ev.Played):
        card = view.rules.cards[event.card]
        what = card.title
        ink = "faint" if card.routine or event.wasted else "" if roll.success else "faint"
        # A routine card is carried out whatever its margin.
        missed = "always" if card.routine else "failed"
        dice = "wasted" if event.wasted else dice if roll.success else missed
    elif isinstance(event, ev.Clash):
        verb = {"landed": "ram", "repulsed": "repel"}.get(event.charge or "", "hit")
        verb += "s" * (name != kind_of(view.rules, who) and not is_plural(name))
        what = f"{'even v.' if event.outcome == 'even' else verb} {short_name(view, event.foe)}"
        ink = "faint" if event.outcome == "even" else "good" if who.side == view.side else "warn"
    room = width - len(beat) - 10
    left = min(16, max(7, room * 2 // 5))
    if isinstance(event, ev.Clash) and width_of(what) >= room - left:
        what = what.split()[0]
    # A long card may have the room that a short name leaves.
    left = max(min(left, room - 1 - width_of(what)), min(left, width_of(name)))
    return [
        (beat, "faint"),
        (fit(name, left) + " ", who.side),
        (fit(what, room - left - 1) + " ", ink),
        (fit(dice, 6), "faint"),
        (f"{roll.margin:+3}", "strong" if roll.success else "faint"),
    ]


def ladder_lines(view: View, width: int, room: int) -> list[Line]:
    lines: list[Line] = []
    for _, notes in groupby(rungs(view, room), lambda note: note.event.round):
        for nth, note in enumerate(notes):
            beat, *rest = rung(view, note.event, width)
            lines.append([(" " * len(beat[0]), "") if nth else beat, *rest])
    return lines


def rolls_of(view: View, event: ev.AnyEvent) -> list[tuple[str, Roll]]:
    """Each roll behind an event, with whose it was."""
    who = upper(name_of(view, event.who))
    match event:
        case ev.Clash():
            return [(who, event.roll), (upper(name_of(view, event.foe)), event.foe_roll)]
        case ev.Played() | ev.Battered() | ev.Rallied():
            return [(who, event.roll)]
        case ev.Nerve() | ev.Broke() | ev.Surrendered() | ev.Disordered():
            return list(zip(("Test of nerve", "Second chance"), event.rolls, strict=False))
    return []


def explain(view: View, event: ev.AnyEvent) -> list[Line]:
    """The dice and every named modifier. The caller wraps the lines."""
    lines: list[Line] = [[(sentence(view, event), "strong")]]
    routine = isinstance(event, ev.Played) and view.rules.cards[event.card].routine
    for title, roll in rolls_of(view, event):
        odds = percent(chance(view.rules.dice, roll.value, roll.bias))
        verdict = f"{'success' if roll.success else 'failure'} (chance of success {odds})"
        if roll.bias:
            verdict += f", difficulty {roll.bias:+} points" + (", which turned it" * roll.turned)
        lines.append([
            (f"{title}: ", ""),
            (f"luck {roll.luck} - bad luck {roll.bad} {roll.value:+} = {roll.margin:+}", "strong"),
            (", " + ("routine: the margin only sets its place" if routine else verdict), ""),
        ])  # fmt: skip
        lines.append(modifier_spans(roll.modifiers))
    if note := _footnote(view, event):
        lines.append([(note, "faint")])
    return lines


def _footnote(view: View, event: ev.AnyEvent) -> str:
    match event:
        case ev.Played():
            spend = event.spend
            points = ("Power", spend.power), ("Speed", event.speed), ("Precision", spend.precision)
            text = "".join(f"{name} {n}. " for name, n in points if n)
            wasted = f"Wasted, and still paid for: {_WASTES[event.wasted]}." if event.wasted else ""
            return text + (wasted or view.rules.cards[event.card].text)
        case ev.Clash():
            return "The higher success lands hits. Equal margins go to Speed, then the tie rule."
        case ev.Broke():
            return "Morale lost to " + ", ".join(f"{cause} {n}" for cause, n in event.losses) + "."
        case ev.CutDown():
            return f"Each man struck at had a {event.chance}% chance to escape."
        case ev.Pushed():
            return f"A loss by {view.rules.melee.push_margin} or more does it, as does giving way."
        case ev.UnderShot():
            kind = kind_of(view.rules, event.who)
            return f"Hits cost the {kind} breath and morale; few of them kill."
    return ""
