"""The minutes of a game, as Markdown."""

import re
import shlex
from abc import ABC, abstractmethod
from itertools import pairwise

from tigertally.core.base.ids import SIDES
from tigertally.core.protocol import events as ev
from tigertally.core.seat.bench import Annals, Eyes, Moment, Record, Remark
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


def fenced(text: str) -> str:
    text = "\n".join(
        "".join(c if c.isprintable() else "?" for c in row) for row in text.split("\n")
    )
    fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", text))])
    return f"{fence}text\n{text}\n{fence}"


def flat(lines: list[Line]) -> str:
    return "\n".join("".join(text for text, _ in line).rstrip() for line in lines).strip("\n")


def _map(view: View) -> str:
    look, chart = Look(256, ascii=True), view.chart
    sheet = Sheet(look, field.RULER + 2 * chart.width, chart.height + 1)
    marks = field.objective_marks(view, look) | field.unit_marks(view, look)
    rows = field.ground_rows(look, view.rules, chart, view.staff.shed)
    field.draw_map(sheet, Box(0, 0, sheet.width, sheet.height), (0, 0), rows, marks, (-1, -1))
    return fenced(sheet.text())


def _ground_key(view: View) -> str:
    look, rules, chart = Look(256, ascii=True), view.rules, view.chart
    used = {chart.tile((x, y)) for x in range(chart.width) for y in range(chart.height)}
    signs = (
        (field.terrain_glyph(look, rules, ord(each.symbol))[0].strip()[:1], each.title)
        for each in rules.terrain.values()
        if ord(each.symbol) in used
    )
    return ", ".join(f"`` {sign} `` {plain(title)}" for sign, title in signs if sign)


class Minutes(ABC):
    """The parts that are the same for every kind of game."""

    unit = "turn"

    def __init__(self, record: Annals) -> None:
        self._record, self.head, self._lines = record, record.head(), record.lines()
        self._remarks, self._command = record.remarks(), record.command()

    @abstractmethod
    def picture(self, moment: Moment) -> str: ...

    @abstractmethod
    def verdict(self, moment: Moment) -> str: ...

    def of_the_meeting(self) -> list[str]:
        parts = ["## Notes", *self._notes(), "## Rule changes", self._rule_changes()]
        if acts := self._dated("umpire"):
            parts += ["## Umpire's acts", acts]
        if len(self._lines) > 1:
            parts += ["## Lines of play", self._lines_of_play()]
        return parts

    def to_reproduce(self) -> list[str]:
        replay = shlex.join(["tigertally", "replay", str(self._record.path)])
        return [
            "## To reproduce it",
            "The first command begins the same game with the same dice. The second replays it as "
            f"it was played, and can play on from any {self.unit}.",
            fenced(f"{shlex.join(self._command)}\n{replay}"),
        ]

    def _when(self, remark: Remark) -> str:
        lines = enumerate(self._lines, 1)
        holders = [n for n, line in lines if any(each.id == remark.moment for each in line)]
        which = f", line of play {holders[0]}" if len(holders) < len(self._lines) else ""
        return f"{self.unit.title()} {remark.turn}{which}"

    def _dated(self, kind: str) -> str:
        remarks = (each for each in self._remarks if each.kind == kind)
        return "\n".join(f"- {self._when(each)}: {plain(each.text)}" for each in remarks)

    def _notes(self) -> list[str]:
        moments = {moment.id: moment for line in self._lines for moment in line}
        notes = [each for each in self._remarks if each.kind == "note"]
        parts = []
        for id in dict.fromkeys(each.moment for each in notes):
            together = [each for each in notes if each.moment == id]
            parts.append(f"### {self._when(together[0])}")
            parts += [f"> Note: {plain(each.text)}" for each in together]
            parts.append(self.picture(moments[id]))
        return parts or ["None were written."]

    def _rule_changes(self) -> str:
        from_the_start = [value for flag, value in pairwise(self._command) if flag == "--set"]
        items = [f"- From the start: {plain(setting)}" for setting in from_the_start]
        return "\n".join([*items, self._dated("rules")]).strip() or "None: the shipped rules."

    def _lines_of_play(self) -> str:
        items = []
        for number, line in enumerate(self._lines, 1):
            earlier = {moment.id for other in self._lines[: number - 1] for moment in other}
            fork = [moment.turn for moment in line if moment.id in earlier][-1:] or [1]
            end = (
                self.verdict(line[-1]) if line[-1].over else f"left at {self.unit} {line[-1].turn}"
            )
            this = " (this one)" * (self.head in line)
            items.append(f"{number}. From {self.unit} {fork[0]}: {plain(end)}{this}")
        return "\n".join(items)


class _OfBattle(Minutes):
    def __init__(self, record: Record) -> None:
        super().__init__(record)
        self.record = record
        self.eyes: Eyes = "truth" if self.head.over else record.side

    def picture(self, moment: Moment) -> str:
        return _map(self.record.look(moment, self.eyes))

    def verdict(self, moment: Moment) -> str:
        return " ".join(primer.verdict_words(self.record.look(moment, self.record.side))[1:])


def minutes(record: Record) -> str:
    """While the game is still being played they show only what the player knows."""
    common = _OfBattle(record)
    head, view = common.head, record.look(common.head, common.eyes)
    names = " against ".join(f"{plain(view.briefing.names[side])} ({side})" for side in SIDES)
    seen = "the truth" if head.over else f"what {record.side}'s commander knew"
    parts = [
        f"# Minutes: {plain(view.briefing.title)}",
        f"{names}. The maps show {seen}. On them {record.side}'s units are numbers and capitals, "
        "the other side's are small letters, `!` marks stragglers, `r` a courier, `o` a scout, "
        "`@` and `&` the commanders, `$` an objective and `+` its reach. `^>v<` is a unit's "
        f"facing, and `|` or `-` its wing. The ground: {_ground_key(view)}.",
        "## Result",
        fenced(flat(primer.result_lines(view))) if head.over else f"Not over: turn {head.turn}.",
        *common.of_the_meeting(),
    ]
    last, shown = _map(view), [part for part in parts if part.startswith("```")]
    last = "As under the last note." if last == (shown or [""])[-1] else last
    parts += ["## What happened", _story(view), "## The field at the end", last]
    if head.over:
        parts += ["## Luck", fenced(flat(luck_lines(view, record.events(head))))]
    return "\n\n".join(parts + common.to_reproduce()) + "\n"


def _story(view: View) -> str:
    first = next((n.event for n in view.staff.log if isinstance(n.event, ev.Engaged)), None)

    def notable(event: ev.AnyEvent) -> bool:
        fell = isinstance(event, ev.Gone) and event.who.role in ("figure", "commander", "prop")
        return fell or event is first or isinstance(event, _TURNING_POINTS)

    events = [note.event for note in view.staff.log if notable(note.event)]
    turn_of = view.briefing.turn_of
    items = [f"- Turn {turn_of(event.round)}: {plain(sentence(view, event))}" for event in events]
    return "\n".join(items) or "Nothing decisive."
