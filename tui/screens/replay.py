"""Watching a saved game, turn by turn, and rewinding it."""

from collections.abc import Callable
from functools import partial

from tigertally.core.base.ids import ENEMY
from tigertally.core.seat.bench import Eyes, Moment, Record

from ..render import panel, primer
from ..render.field import Marks
from ..render.sheet import Line
from ..widgets.keys import Action
from . import files
from .debrief import Debrief, as_umpire
from .dialogues import Chooser, Prompt, Row, confirm
from .field import FieldPage

_SPEEDS = (2.0, 1.0, 0.5, 0.25, 0.1)  # seconds a turn


class Replay(FieldPage):
    title = "the replay"
    sections = ("replay", "watching", "map")

    def __init__(self, record: Record, play_on: Callable[[], None], at_start: bool = False) -> None:
        """`play_on` is called once the game has been rewound."""
        self.record, self.play_on, head = record, play_on, record.head()
        self.lines = record.lines()
        self.line = next(line for line in reversed(self.lines) if head in line)
        self.index = 0 if at_start else self.line.index(head)
        self.eyes: Eyes = "truth" if at_start and not record.secret("truth") else record.side
        self.speed, self._run = 2, 0  # the number of the run under way, or 0
        self._runs = 0
        super().__init__(record.look(self.moment, self.eyes))
        self.remarks = record.remarks()

    @property
    def moment(self) -> Moment:
        return self.line[self.index]

    def guide(self) -> list[str]:
        return [
            "Step with , and . or jump with t. Enter rewinds the game to the turn shown, and you "
            "play on from there with the same dice. The turns after it are kept as another line."
        ]

    def header(self) -> Line:
        (title, _), (facts, _) = panel.header(self.view, self.stage.look)
        return [(" REPLAY", "bar-key"), (title + facts, "bar")]

    def footer_actions(self) -> list[Action]:
        return [each for each in super().footer_actions() if each.name != "next"]

    def overlay(self) -> tuple[Marks, Line]:
        view, last = self.view, self.line[-1].turn
        whose = "the truth" if self.eyes == "truth" else f"{view.briefing.names[view.side]}'s eyes"
        parts = [f"Turn {self.moment.turn} of {last}", whose]
        parts += [f"line {self.lines.index(self.line) + 1} of {len(self.lines)}"] * (
            len(self.lines) > 1
        )
        parts += [f"running at {1 / _SPEEDS[self.speed]:g} turns a second"] * bool(self._run)
        parts += [self.record.path.stem] * bool(self.record.path.stem)
        if view.outcome:
            return {}, [(", ".join(parts) + ". ", "key"), (primer.verdict_words(view)[1], "title")]
        intent = f" Intent: {view.staff.intent}." if view.staff.intent else ""
        return {}, [(", ".join(parts) + ".", "key"), (intent, "faint")]

    def news(self) -> list[Line]:
        here = [each for each in self.remarks if each.moment == self.moment.id]
        return super().news() + [[(f"{r.kind.title()}: ", "key"), (r.text, "")] for r in here]

    def _show(self, index: int) -> None:
        self.index = max(0, min(index, len(self.line) - 1))
        self.view, self.remarks = self.record.look(self.moment, self.eyes), self.record.remarks()
        if self.selected not in self.view.briefing.army:
            self.selected = next(iter(self.view.briefing.army))

    def uncovered(self) -> None:
        self._show(self.index)

    def press(self, key: str) -> None:
        if key not in ("space", "+", "=", "-"):
            self._run = 0
        super().press(key)

    def do_forward(self) -> None:
        self._show(self.index + 1)

    def do_back(self) -> None:
        self._show(self.index - 1)

    def do_first(self) -> None:
        self._show(0)

    def do_last(self) -> None:
        self._show(len(self.line))

    def do_run(self) -> None:
        self._runs += 1
        self._run = 0 if self._run else self._runs
        if self._run and self.moment == self.line[-1]:
            self._show(0)
        self.stage.after(_SPEEDS[self.speed], partial(self._tick, self._runs))

    def _tick(self, run: int) -> None:
        if run == self._run:
            self.do_forward()
            if self.moment == self.line[-1]:
                self._run = 0
            else:
                self.stage.after(_SPEEDS[self.speed], partial(self._tick, run))

    def do_faster(self) -> None:
        self.speed = min(self.speed + 1, len(_SPEEDS) - 1)
        self.say(f"{1 / _SPEEDS[self.speed]:g} turns a second.", "")

    def do_slower(self) -> None:
        self.speed = max(self.speed - 1, 0)
        self.say(f"{1 / _SPEEDS[self.speed]:g} turns a second.", "")

    def do_jump(self) -> None:
        last = self.line[-1].turn

        def jump(text: str) -> str | None:
            if not (text.isdecimal() and 1 <= int(text) <= last):
                return f"Give a turn from 1 to {last}."
            self._show(next(n for n, each in enumerate(self.line) if each.turn >= int(text)))
            return None

        self.stage.open(Prompt("Jump to turn", "", jump, f"From 1 to {last}."))

    def do_eyes(self) -> None:
        order: list[Eyes] = [self.record.side, "truth", ENEMY[self.record.side]]
        eyes = order[(order.index(self.eyes) + 1) % len(order)]

        def look() -> None:
            self.eyes = eyes
            self._show(self.index)

        as_umpire(self.stage, self.record, eyes, look)

    def do_line(self) -> None:
        def follow(line: list[Moment]) -> None:
            turn, self.line = self.moment.turn, line
            self._show(next((n for n, each in enumerate(line) if each.turn >= turn), len(line)))

        rows = [
            Row([(f"Line {n}: to turn {line[-1].turn}" + ", over" * line[-1].over, "")], line)
            for n, line in enumerate(self.lines, 1)
        ]
        self.stage.open(Chooser("Lines of play", rows, follow))

    def do_branch(self) -> None:
        def rewind() -> None:
            if self.moment != self.record.head():
                self.record.rewind(self.moment)
            self.play_on()
            self.stage.dismiss(self)

        if self.moment == self.record.head():
            rewind()
        else:
            yes = "Yes; the later turns are kept as another line"
            self.stage.open(confirm(f"Play on from turn {self.moment.turn}?", yes, rewind))

    def do_debrief(self) -> None:
        def open_it() -> None:
            self.stage.open(Debrief(self.record, self.line, self.index))

        as_umpire(self.stage, self.record, "truth", open_it)

    def do_note(self) -> None:
        files.write_note(self.stage, self.record, self.moment, self.say)

    def do_minutes(self) -> None:
        files.write_minutes(self.stage, self.record, self.say)
