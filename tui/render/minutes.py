"""The minutes of a game, as Markdown."""

import re
import shlex
from itertools import pairwise

from tigertally.core.base.ids import SIDES
from tigertally.core.protocol import events as ev
from tigertally.core.seat.bench import Eyes, Moment, Record, Remark
from tigertally.core.seat.view import View

from . import field, primer
from .debrief import luck_lines
from .look import Look
from .news import sentence
from .sheet import Box, Line, Sheet

_TURNING_POINTS = (
    ev.Broke, ev.Surrendered, ev.Rallied, ev.DuelWon, ev.CampLost, ev.ArmyBroke, ev.ObjectiveTaken,
    ev.Ambushed, ev.LightFell,
)  # fmt: skip


def plain(text: str) -> str:
    """Users' words stay words: nothing in them is Markdown, HTML or a control code."""
    text = "".join(char if char.isprintable() else " " for char in text)
    return re.sub(r"([\\`*_\[\]<>#|&~!$])", r"\\\1", text)


def _fenced(text: str) -> str:
    text = "\n".join(
        "".join(c if c.isprintable() else "?" for c in row) for row in text.split("\n")
    )
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}text\n{text}\n{fence}"


def _flat(lines: list[Line]) -> str:
    return "\n".join("".join(text for text, _ in line).rstrip() for line in lines).strip("\n")


def _map(view: View) -> str:
    look, chart = Look(256, ascii=True), view.chart
    sheet = Sheet(look, field.RULER + 2 * chart.width, chart.height + 1)
    marks = field.objective_marks(view, look) | field.unit_marks(view, look)
    rows = field.ground_rows(look, view.rules, chart, view.staff.shed)
    field.draw_map(sheet, Box(0, 0, sheet.width, sheet.height), (0, 0), rows, marks, (-1, -1))
    return _fenced(sheet.text())


def minutes(record: Record) -> str:
    """While the game is still being played they show only what the player knows."""
    head, lines, remarks = record.head(), record.lines(), record.remarks()
    eyes: Eyes = "truth" if head.over else record.side
    view, command = record.look(head, eyes), record.command()
    names = " against ".join(f"{plain(view.briefing.names[side])} ({side})" for side in SIDES)
    seen = "the truth" if head.over else f"what {record.side}'s commander knew"
    parts = [
        f"# Minutes: {plain(view.briefing.title)}",
        f"{names}. The maps show {seen}. On them {record.side}'s units are numbers and capitals, "
        "the other side's are small letters, `!` marks stragglers, `r` a courier, `o` a scout, "
        "`@` and `&` the commanders, `$` an objective, `T` woods, `~` water and `=` a ford.",
        "## Result",
        _fenced(_flat(primer.result_lines(view))) if head.over else f"Not over: turn {head.turn}.",
        "## Notes",
        *_notes(record, lines, remarks, eyes),
        "## Rule changes",
        _rule_changes(command, remarks, lines),
    ]
    if acts := [each for each in remarks if each.kind == "umpire"]:
        parts += ["## Umpire's acts", _dated(acts, lines)]
    if len(lines) > 1:
        parts += ["## Lines of play", _lines_of_play(record, lines, head)]
    parts += ["## What happened", _story(view), "## The field at the end", _map(view)]
    if head.over:
        parts += ["## Luck", _fenced(_flat(luck_lines(view, record.events(head))))]
    parts += [
        "## To reproduce it",
        "The first command begins the same game with the same dice. The second replays it as it "
        "was played, and can play on from any turn.",
        _fenced(f"{shlex.join(command)}\n{shlex.join(['tigertally', 'replay', str(record.path)])}"),
    ]
    return "\n\n".join(parts) + "\n"


def _when(remark: Remark, lines: list[list[Moment]]) -> str:
    holders = [n for n, line in enumerate(lines, 1) if any(m.id == remark.moment for m in line)]
    return f"Turn {remark.turn}" + (
        f", line of play {holders[0]}" if len(holders) < len(lines) else ""
    )


def _dated(remarks: list[Remark], lines: list[list[Moment]]) -> str:
    return "\n".join(f"- {_when(each, lines)}: {plain(each.text)}" for each in remarks)


def _notes(
    record: Record, lines: list[list[Moment]], remarks: list[Remark], eyes: Eyes
) -> list[str]:
    moments = {moment.id: moment for line in lines for moment in line}
    notes = [each for each in remarks if each.kind == "note"]
    parts = []
    for id in dict.fromkeys(each.moment for each in notes):
        together = [each for each in notes if each.moment == id]
        parts.append(f"### {_when(together[0], lines)}")
        parts += [f"> Note: {plain(each.text)}" for each in together]
        parts.append(_map(record.look(moments[id], eyes)))
    return parts or ["None were written."]


def _rule_changes(command: list[str], remarks: list[Remark], lines: list[list[Moment]]) -> str:
    from_the_start = [value for flag, value in pairwise(command) if flag == "--set"]
    items = [f"- From the start: {plain(setting)}" for setting in from_the_start]
    adopted = _dated([each for each in remarks if each.kind == "rules"], lines)
    return "\n".join([*items, adopted]).strip() or "None: the shipped rules."


def _lines_of_play(record: Record, lines: list[list[Moment]], head: Moment) -> str:
    items = []
    for number, line in enumerate(lines, 1):
        earlier = {moment.id for other in lines[: number - 1] for moment in other}
        fork = [moment.turn for moment in line if moment.id in earlier][-1:] or [1]
        end = f"left at turn {line[-1].turn}"
        if line[-1].over:
            end = " ".join(primer.verdict_words(record.look(line[-1], record.side))[1:])
        items.append(
            f"{number}. From turn {fork[0]}: {plain(end)}" + " (this one)" * (head in line)
        )
    return "\n".join(items)


def _story(view: View) -> str:
    def notable(event: ev.AnyEvent) -> bool:
        fell = isinstance(event, ev.Gone) and event.who.role in ("figure", "commander", "prop")
        return fell or isinstance(event, _TURNING_POINTS)

    events = [note.event for note in view.staff.log if notable(note.event)]
    turn_of = view.briefing.turn_of
    items = [f"- Turn {turn_of(event.round)}: {plain(sentence(view, event))}" for event in events]
    return "\n".join(items) or "Nothing decisive."
