"""A campaign's events as lines of news, and the dice behind them."""

from collections.abc import Sequence
from typing import assert_never

from tigertally.core.base.grid import Cell
from tigertally.core.campaign.mind.staff import DayLogEntry
from tigertally.core.campaign.protocol import events as ev
from tigertally.core.campaign.view.view import CampaignView
from tigertally.core.rules.odds import chance
from tigertally.core.rules.rolls import Roll

from ...common.dice import modifier_spans
from ...toolkit.sheet import Line
from ...toolkit.text import join_list, tr, tr_name, trc, trn
from ...toolkit.words import percent
from .event_sentences import sentence
from .figures import figures_table

_GOOD = (
    ev.Took, ev.Yielded, ev.Arrived, ev.LineOpened, ev.Informed, ev.DepotFound, ev.RiderTaken,
    ev.Intercepted, ev.Mended, ev.Truce, ev.Built,
)  # fmt: skip
_BAD = ev.Starving, ev.Parched, ev.Surrendered, ev.Fell, ev.StoreLost, ev.OfficerLost, ev.Died
_DECISIVE = ev.Took, ev.Fell, ev.Yielded, ev.Surrendered, ev.SideFell, ev.OfficerLost, ev.Burned
_TABLE_WIDTH = 70  # columns, inside a dialogue


def cell_of(event: ev.AnyEvent) -> Cell | None:
    """Where to look for it on the map."""
    if isinstance(event, ev.Sighted):
        return event.enemy.cell
    if isinstance(event, ev.Informed):
        return event.army.cell
    if isinstance(event, ev.LineCut | ev.DepotFound | ev.Fought):
        return event.at
    if isinstance(event, ev.ScoutBack):
        return event.to
    if isinstance(event, ev.Intends):
        return event.at
    nowhere = ev.SideFell | ev.NearsVictory | ev.SeasonBegan | ev.TreatyEvent | ev.Reputed
    return None if isinstance(event, nowhere) else event.who.cell


def ink_of(view: CampaignView, event: ev.AnyEvent) -> str:
    if view.all_seeing:
        return "" if event.weight == "news" else "faint"
    if isinstance(event, ev.Fought | ev.SideFell):
        glad = event.won if isinstance(event, ev.Fought) else event.who.side != view.side
        return "good" if glad else "bad"
    if isinstance(event, ev.Fell) and event.who.side != view.side:
        return ""
    if isinstance(event, _GOOD + _BAD):
        return "good" if isinstance(event, _GOOD) else "bad"
    return "warn" if event.weight == "news" else ""


def news_line(view: CampaignView, note: DayLogEntry) -> Line:
    event = note.event
    return [
        (tr("Day {day}", day=event.day) + " ", "faint"),
        (sentence(view, event), ink_of(view, event)),
    ]


def notes_since(view: CampaignView, day: int) -> list[DayLogEntry]:
    return [note for note in view.staff.log if note.heard >= day]


def weightiest(notes: Sequence[DayLogEntry]) -> list[DayLogEntry]:
    """News before minor events, and the latest of each first."""
    return sorted(notes, key=lambda note: (note.news, note.event.day))[::-1]


def without_repeats(view: CampaignView, notes: Sequence[DayLogEntry]) -> list[DayLogEntry]:
    """The latest of each thing said. Word of an army's state outdates the word before it."""

    def subject(event: ev.AnyEvent) -> object:
        if isinstance(event, ev.Informed):
            return ev.Informed, event.army.name
        if isinstance(event, ev.RunningOut):
            return ev.RunningOut, event.who.id
        return sentence(view, event)

    latest = {subject(note.event): n for n, note in enumerate(notes)}
    return [notes[n] for n in sorted(latest.values())]


def decisive(notes: Sequence[DayLogEntry]) -> list[DayLogEntry]:
    return [note for note in notes if isinstance(note.event, (ev.Fought, *_DECISIVE))]


def bulletin(view: CampaignView, notes: Sequence[DayLogEntry]) -> list[Line]:
    """The news alone. A battle is told once, and his own with its losses."""
    lines: list[Line] = []
    told = set[tuple[int, Cell, ev.Losses]]()
    for note in sorted(notes, key=lambda note: note.event.who.id != view.staff.me):
        event = note.event
        if isinstance(event, ev.Fought) and (event.day, event.at, event.ours) not in told:
            told.add((event.day, event.at, event.ours))
            lines.append(news_line(view, note))
            lines += battle_lines(view, event) if event.who.id == view.staff.me else ()
    rest = [n for n in notes if n.news and not isinstance(n.event, ev.Fought | ev.Petitioned)]
    rest = without_repeats(view, rest)
    rest.sort(key=lambda note: not isinstance(note.event, _DECISIVE))
    return lines + [news_line(view, note) for note in rest]


def roll_of(event: ev.AnyEvent) -> Roll | None:
    return event.roll if isinstance(event, ev.Rolled) else None


def _cover_sentence(defender: str, cover: ev.Cover) -> str:
    match cover:
        case "open":
            return tr("{name} stood in the open.", name=defender)
        case "camp":
            return tr("{name} stood in a fortified camp.", name=defender)
        case "walls":
            return tr("{name} stood behind walls.", name=defender)
        case _:
            assert_never(cover)


def battle_lines(view: CampaignView, event: ev.Fought) -> list[Line]:
    notes = [
        _cover_sentence(event.enemy if event.attacked else event.who.name, event.cover),
        trn("It lasted {n} turn.", "It lasted {n} turns.", event.turns),
    ]
    if n := event.left_out:
        notes.append(
            trn("The road had no room for {n} man.", "The road had no room for {n} men.", n)
        )
    headings = [
        trc("men", "fought"),
        trc("men", "dead"),
        trc("men", "captured"),
        trc("men", "fled"),
    ]
    rows = [
        ((tr_name(name), "strong"), [each.men, each.dead, each.captured, each.fled])
        for name, each in ((event.who.name, event.ours), (event.enemy, event.theirs))
    ]
    return [*figures_table(headings, rows, _TABLE_WIDTH), [(" ".join(notes), "faint")]]


def _test_line(view: CampaignView, label: str, roll: Roll) -> Line:
    odds = percent(chance(view.rules.dice, roll.value, roll.bias))
    if roll.success:
        results = [tr("success (chance of success {odds})", odds=odds)]
    else:
        results = [tr("failure (chance of success {odds})", odds=odds)]
    if roll.turned:
        results.append(tr("difficulty {bias:+} points, which turned it", bias=roll.bias))
    elif roll.bias:
        results.append(tr("difficulty {bias:+} points", bias=roll.bias))
    dice = tr(
        "luck {luck} - bad luck {bad} {value:+} = {margin:+}",
        luck=roll.luck, bad=roll.bad, value=roll.value, margin=roll.margin,
    )  # fmt: skip
    return [(f"{label} ", ""), (dice, "strong"), (join_list(["", *results]), "")]


def explain(view: CampaignView, event: ev.AnyEvent) -> list[Line]:
    """The dice and every named modifier. The caller wraps the lines."""
    lines: list[Line] = [[(sentence(view, event), "strong")]]
    if isinstance(event, ev.Fought):
        lines += battle_lines(view, event)
    if roll := roll_of(event):
        label = (
            tr("The town's test:") if isinstance(event, ev.Took | ev.Summoned) else tr("The test:")
        )
        lines += [_test_line(view, label, roll), modifier_spans(roll.modifiers)]
    card = event.card if isinstance(event, ev.Played) else None
    if card in ("march", "attack"):
        lost = view.rules.campaign.pace.fumble
        note = tr("Each point of failure loses {lost}% of the day's march.", lost=lost)
        lines.append([(note, "faint")])
    elif card == "dig":
        lines.append([(tr("A failure builds half as much."), "faint")])
    return lines
