"""The reveal: a turn's cards by round and margin, and the dice behind each."""

from itertools import groupby
from typing import assert_never

from tigertally.core.battle.mind.staff import LogEntry
from tigertally.core.battle.protocol import events as ev
from tigertally.core.battle.view.view import View
from tigertally.core.rules.cards import Shoot
from tigertally.core.rules.odds import chance
from tigertally.core.rules.rolls import Roll

from ...common.dice import modifier_spans
from ...toolkit.sheet import Line, fit, pad, width_of, wrap
from ...toolkit.text import join_list, tr, tr_data, tr_name, trc
from ...toolkit.words import percent, upper
from .labels import LOSSES, WASTES, score_name
from .sentences import sentence
from .words import brief_name, card_title, kind_of, name_of, own_name, turn_stamp

_DICE, _MARGIN = 6, 3  # columns, at least
_LEAST_NAME = 6


def contested(view: View, event: ev.AnyEvent) -> bool:
    """Whether something hung on the roll."""
    if isinstance(event, ev.Played):
        return bool(event.wasted) or not view.rules.cards[event.card].routine
    return not isinstance(event, ev.Clash) or event.outcome != "even"


def _is_fighting(view: View) -> bool:
    return view.staff.first_melee is not None and view.briefing.turn_rounds > 1


def _interest(view: View, event: ev.AnyEvent) -> int:
    if isinstance(event, ev.Clash):
        return 3 if event.charge or event.dead else 2 if event.outcome != "even" else 0
    if isinstance(event, ev.Played):
        card = view.rules.cards[event.card]
        if card.when != "free":
            return 4
        if event.who.role == "squad" and isinstance(card.lead, Shoot) and not event.wasted:
            return 1 + event.roll.success  # volleys are many, and would crowd out the rest
        if contested(view, event):
            return 3
        # Marches are shown only while there is nothing else.
        return 1 if event.who.role in ("squad", "figure") and not _is_fighting(view) else -1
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
    if briefing.turn_of(round) < briefing.turn_of(view.round - 1):
        return turn_stamp(view, round) + " "
    return tr("r{n}", n=round % briefing.turn_rounds + 1) + " "


def _clash_words(event: ev.Clash, foe: str) -> tuple[str, str]:
    """In full, and for a narrow panel."""
    if event.outcome == "even":
        return tr("even v. {foe}", foe=foe), trc("melee", "even")
    match event.charge:
        case "landed":
            return tr("rammed {foe}", foe=foe), trc("melee", "rammed")
        case "repulsed":
            return tr("repelled {foe}", foe=foe), trc("melee", "repelled")
        case None:
            return tr("hit {foe}", foe=foe), trc("melee", "hit")
        case _:
            assert_never(event.charge)


def rung(view: View, event: ev.AnyEvent, width: int) -> Line:
    """One line: round, who, card, dice, margin. Short of room it does without the dice."""
    who, rolls, when = event.who, rolls_of(view, event), _when(view, event.round)
    if not rolls:
        return [(when, "faint"), (sentence(view, event), "faint")]
    posting = view.briefing.army.get(who.id)
    name = f"{posting.label} {tr_name(posting.name)}" if posting else brief_name(view, who)
    roll, dice = rolls[0][1], _sum(rolls[0][1])
    wasted, always, failed = tr("wasted"), tr("always"), tr("failed")
    dice_width = max(_DICE, *map(width_of, (wasted, always, failed)))
    room = width - width_of(when) - dice_width - _MARGIN - 1
    left = min(16, max(7, room * 2 // 5))
    what = tr("Nerve") if isinstance(event, ev.Nerve) else tr("Batter")
    ink = "good" if roll.success else "bad"
    if isinstance(event, ev.Played):
        what, routine = card_title(view, event.card), view.rules.cards[event.card].routine
        ink = "" if roll.success and not (routine or event.wasted) else "faint"
        # A routine card is carried out whatever its margin.
        dice = wasted if event.wasted else dice if roll.success else always if routine else failed
    elif isinstance(event, ev.Clash):
        full, brief = _clash_words(event, brief_name(view, event.foe))
        full, brief = (f"{each} -{event.dead}" if event.dead else each for each in (full, brief))
        what = full if width_of(full) < room - left else brief
        ink = "faint" if event.outcome == "even" else "good" if who.side == view.side else "warn"
    # A long card takes room from the name. Only a proper name may be cut.
    least = min(_LEAST_NAME, width_of(name)) if own_name(view, who) else width_of(name)
    left = max(least, min(left, room - 1 - width_of(what)))
    dice = pad(dice, dice_width)
    if left + width_of(what) >= room:
        room, dice = room + dice_width, ""
    return [
        (when, "faint"),
        (fit(name, left) + " ", who.side),
        (pad(what, room - left - 1) + " ", ink),
        (dice, "faint"),
        (f"{roll.margin:+{_MARGIN}}", "strong" if roll.success else "faint"),
    ]


def ladder_lines(
    view: View, width: int, room: int, face_down: int | None = None, back: str = ""
) -> list[Line]:
    """The cards of the round that lies `face_down` show only their `back`."""
    lines: list[Line] = []
    for round, notes in groupby(rungs(view, room), lambda note: note.event.round):
        for nth, note in enumerate(notes):
            when, *rest = rung(view, note.event, width)
            if round == face_down:
                rest[1:] = [(back * _DICE, f"{note.event.who.side}-wing")]
            line = [(" " * width_of(when[0]), "") if nth else when, *rest]
            fits = sum(width_of(text) for text, _ in line) <= width
            more = [line] if fits else wrap(line, width, width_of(when[0]))
            if len(lines) + len(more) <= room:
                lines += more
    return lines


def rolls_of(view: View, event: ev.AnyEvent) -> list[tuple[str, Roll]]:
    """Each roll behind an event, with whose it was."""
    if isinstance(event, ev.Diceless):
        return []
    if isinstance(event, ev.NerveTest):
        return list(zip((tr("Test of nerve"), tr("Second chance")), event.rolls, strict=False))
    who = upper(name_of(view, event.who))
    if isinstance(event, ev.Challenged):
        return [(tr_name(event.name), event.roll), (tr_name(event.foe_name), event.foe_roll)]
    if isinstance(event, ev.Clash | ev.Showdown):
        return [(who, event.roll), (upper(name_of(view, event.foe)), event.foe_roll)]
    if isinstance(event, ev.Played | ev.Battered | ev.Rallied | ev.Commanded):
        return [(who, event.roll)]
    assert_never(event)


def _verdict(view: View, roll: Roll) -> list[str]:
    odds = percent(chance(view.rules.dice, roll.value, roll.bias))
    if roll.success:
        parts = [tr("success (chance of success {odds})", odds=odds)]
    else:
        parts = [tr("failure (chance of success {odds})", odds=odds)]
    if roll.turned:
        parts.append(tr("difficulty {n:+} points, which turned it", n=roll.bias))
    elif roll.bias:
        parts.append(tr("difficulty {n:+} points", n=roll.bias))
    return parts


def explain(view: View, event: ev.AnyEvent) -> list[Line]:
    """The dice and every named modifier. The caller wraps the lines."""
    lines: list[Line] = [[(sentence(view, event), "strong")]]
    routine = isinstance(event, ev.Played) and view.rules.cards[event.card].routine
    for title, roll in rolls_of(view, event):
        total = tr(
            "luck {luck} - bad luck {bad} {value:+} = {margin:+}",
            luck=roll.luck, bad=roll.bad, value=roll.value, margin=roll.margin,
        )  # fmt: skip
        verdict = (
            [tr("routine: the margin only sets its place")] if routine else _verdict(view, roll)
        )
        whose = tr("{name}:", name=title) + " "
        lines.append([(whose, ""), (total, "strong"), (join_list(["", *verdict]), "")])
        lines.append(modifier_spans(roll.modifiers))
    if note := _footnote(view, event):
        lines.append([(note, "faint")])
    return lines


def _card_footnote(view: View, event: ev.Played) -> str:
    points = {"power": event.spend.power, "speed": event.speed, "precision": event.spend.precision}
    parts = [tr("{energy} {n}.", energy=score_name(name), n=n) for name, n in points.items() if n]
    if event.wasted:
        return " ".join(
            [*parts, tr("Wasted, and still paid for: {why}.", why=WASTES[event.wasted]())]
        )
    return " ".join([*parts, tr_data(view.rules.cards[event.card].text)])


def _footnote(view: View, event: ev.AnyEvent) -> str:
    """Most events need none."""
    if isinstance(event, ev.Played):
        return _card_footnote(view, event)
    if isinstance(event, ev.Clash):
        return tr("The higher success lands hits. Equal margins go to Speed, then the tie rule.")
    if isinstance(event, ev.Showdown):
        if not event.won:
            return tr("Neither had the higher success, so both cards fail.")
        if event.aside:
            return tr("A card gains only against the enemy in front. This one's card failed.")
        return tr_data(view.rules.cards[event.card].text)
    if isinstance(event, ev.Commanded):
        return tr_data(view.rules.cards[event.card].text)
    if isinstance(event, ev.Broke) and event.losses:
        causes = join_list(f"{LOSSES[cause]()} {points}" for cause, points in event.losses)
        return tr("Morale lost to {causes}.", causes=causes)
    if isinstance(event, ev.CutDown) and not event.gave_up:
        return tr("Each man struck at had a {n}% chance to escape.", n=event.chance)
    if isinstance(event, ev.Pushed):
        margin = view.rules.melee.push_margin
        return tr("A loss by {n} or more does it, as does giving way.", n=margin)
    if isinstance(event, ev.UnderShot):
        kind = kind_of(view.rules, event.who)
        return tr("Hits cost the {kind} breath and morale; few of them kill.", kind=kind)
    return ""
