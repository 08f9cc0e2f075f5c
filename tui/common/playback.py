"""Stepping along one line of play, by hand or at a steady speed."""

from collections.abc import Callable
from functools import partial

from tigertally.core.seat.bench import Moment

from ..toolkit.page import Page, Part
from ..toolkit.text import join_list, tr
from .saying import Say, as_sentence
from .time_unit import TimeUnit, last_turn

_SPEEDS = (2.0, 1.0, 0.5, 0.25, 0.1)  # seconds a step


class Stepper(Part):
    def __init__(self, line: list[Moment], index: int, look: Callable[[], None]) -> None:
        """`look` is called after every step, to show the new `moment`."""
        self.line, self.index, self._look = line, index, look

    @property
    def moment(self) -> Moment:
        return self.line[self.index]

    @property
    def at_the_end(self) -> bool:
        return self.index == len(self.line) - 1

    def position(self, unit: TimeUnit) -> str:
        if self.moment.over:
            return unit.when(self.moment)
        return unit.one_of(n=self.moment.turn, last=last_turn(self.line))

    def step_to(self, index: int) -> None:
        self.index = max(0, min(index, len(self.line) - 1))
        self._look()

    def step_to_turn(self, turn: int) -> None:
        later = (index for index, each in enumerate(self.line) if each.turn >= turn)
        self.step_to(next(later, len(self.line)))

    def do_forward(self) -> None:
        self.step_to(self.index + 1)

    def do_back(self) -> None:
        self.step_to(self.index - 1)

    def do_first(self) -> None:
        self.step_to(0)

    def do_last(self) -> None:
        self.step_to(len(self.line))


class Playback(Stepper):
    def __init__(
        self, page: Page, say: Say, unit: TimeUnit, line: list[Moment], look: Callable[[], None]
    ) -> None:
        super().__init__(line, 0, look)
        self._page, self._say, self._unit = page, say, unit
        self._speed = 2
        self._run = self._runs = 0  # the number of the run under way, or 0, and of the last

    def caption(self, eyes_of: str | None, *more: str) -> str:
        """`eyes_of` is the name of a side, or None for the truth."""
        whose = tr("through the eyes of {side}", side=eyes_of) if eyes_of else tr("the truth")
        running = [tr("running at {speed}", speed=self._speed_label())] if self._run else []
        return as_sentence(join_list([self.position(self._unit), whose, *running, *more]))

    def _speed_label(self) -> str:
        steps = int(1 / _SPEEDS[self._speed])
        return self._unit.speed(steps) if steps else self._unit.slowest()

    def pressed(self, key: str) -> None:
        if not self._page.is_key_for(key, "run", "faster", "slower"):
            self._run = 0

    def run_from(self, turn: int) -> None:
        """Opens just before that turn, and plays it."""
        self.step_to_turn(turn)
        self._runs += 1
        self._run = run = self._runs

        def play_it() -> None:
            if run == self._run:
                self._run = 0
                self.do_forward()

        self._page.stage.after(_SPEEDS[1], play_it)

    def do_run(self) -> None:
        self._runs += 1
        self._run = 0 if self._run else self._runs
        if self._run and self.at_the_end:
            self.step_to(0)
        self._wait(self._runs)

    def _wait(self, run: int) -> None:
        self._page.stage.after(_SPEEDS[self._speed], partial(self._tick, run))

    def _tick(self, run: int) -> None:
        if run == self._run:
            self.do_forward()
            if self.at_the_end:
                self._run = 0
            else:
                self._wait(run)

    def _set_speed(self, speed: int) -> None:
        self._speed = max(0, min(speed, len(_SPEEDS) - 1))
        self._say(as_sentence(self._speed_label()), "")

    def do_faster(self) -> None:
        self._set_speed(self._speed + 1)

    def do_slower(self) -> None:
        self._set_speed(self._speed - 1)
