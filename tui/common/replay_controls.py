"""Stepping, running, jumping and rewinding through a saved game of any kind."""

from abc import abstractmethod
from collections.abc import Callable
from functools import partial

from tigertally.core.seat.bench import HistoryReader, Moment

from ..toolkit.dialogues import Chooser, Prompt, Row, confirm
from ..toolkit.page import Page

_SPEEDS = (2.0, 1.0, 0.5, 0.25, 0.1)  # seconds a step


class ReplayControls(Page):
    unit = "turn"
    record: HistoryReader
    play_on: Callable[[], None]  # called once the game has been rewound

    def wind(self, lines: list[list[Moment]], at_start: bool = True) -> None:
        self.lines, head = lines, self.record.head()
        self.line = next((line for line in reversed(lines) if head in line), lines[-1])
        self.index = 0 if at_start else self.line.index(head)
        self.speed, self._run = 2, 0  # the number of the run under way, or 0
        self._runs = 0

    @property
    def moment(self) -> Moment:
        return self.line[self.index]

    @abstractmethod
    def say(self, text: str, ink: str = "warn") -> None: ...

    @abstractmethod
    def look_again(self) -> None:
        """At the moment now in hand."""

    def caption(self, whose: str) -> str:
        parts = [f"{self.unit.title()} {self.moment.turn} of {self.line[-1].turn}", whose]
        if len(self.lines) > 1:
            parts.append(f"line {self.lines.index(self.line) + 1} of {len(self.lines)}")
        parts += [f"running at {1 / _SPEEDS[self.speed]:g} {self.unit}s a second"] * bool(self._run)
        return ", ".join(parts + [f"from {self.record.path.name}"] * bool(self.record.path.stem))

    def pause_unless_pacing(self, key: str) -> None:
        if not self.is_key_for(key, "run", "faster", "slower"):
            self._run = 0

    def _show(self, index: int) -> None:
        self.index = max(0, min(index, len(self.line) - 1))
        self.look_again()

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
        self.say(f"{1 / _SPEEDS[self.speed]:g} {self.unit}s a second.", "")

    def do_slower(self) -> None:
        self.speed = max(self.speed - 1, 0)
        self.say(f"{1 / _SPEEDS[self.speed]:g} {self.unit}s a second.", "")

    def do_jump(self) -> None:
        last = self.line[-1].turn

        def jump(text: str) -> str | None:
            if not (text.isdecimal() and len(text) < 9 and 1 <= int(text) <= last):
                return f"Give a {self.unit} from 1 to {last}."
            self._show(next(n for n, each in enumerate(self.line) if each.turn >= int(text)))
            return None

        self.stage.open(Prompt(f"Jump to {self.unit}", "", jump, f"From 1 to {last}."))

    def do_line(self) -> None:
        def follow(line: list[Moment]) -> None:
            turn, self.line = self.moment.turn, line
            self._show(next((n for n, each in enumerate(line) if each.turn >= turn), len(line)))

        rows = [
            Row(
                [(f"Line {n}: to {self.unit} {line[-1].turn}" + ", over" * line[-1].over, "")], line
            )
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
            yes = f"Yes; the later {self.unit}s are kept as another line"
            older = ", under its rules" * (self.moment.rules != self.record.head().rules)
            question = f"Play on from {self.unit} {self.moment.turn}{older}?"
            self.stage.open(confirm(question, yes, rewind))
