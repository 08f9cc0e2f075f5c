"""Comparing two rule sets over many battles, in the background of a game."""

from collections.abc import Callable
from threading import Event, Thread
from typing import Any, Protocol

from tigertally.core.base.errors import BadInput
from tigertally.core.playtest.results import Comparison
from tigertally.core.seat.bench import RulePair

from ..toolkit.dialogues import Chooser, Reader, Row, confirm
from ..toolkit.form import Form, FormField, Option
from ..toolkit.page import Stage
from ..toolkit.sheet import Line, Sheet
from ..toolkit.words import count

_GAMES, _USUAL = (10, 20, 50, 100, 200, 400, 1000), 400
_STEPS = 50  # times that the progress in the header is drawn


class ComparisonRunner(Protocol):
    def compare(
        self, pairing: RulePair, games: int, progress: Callable[[int, int], None], stop: Event
    ) -> Comparison: ...

    def keep(self, pairing: RulePair, changed: bool, seed: int) -> Any:
        """Plays one of its games again, into a save. Returns a chair of that kind of game."""


class BackgroundComparison:
    """One comparison at a time, run from a thread. Only the screen's thread touches the pages."""

    def __init__(
        self,
        stage: Stage,
        trials: ComparisonRunner,
        say: Callable[[str, str], None],
        watch: Callable[[Any], None],
        note: Callable[[str], None],
        worded: Callable[[str], str],
        games: str = "battles",
        usual: int = _USUAL,
    ) -> None:
        self.games, self._usual, self._worded = games, usual, worded
        self.stage, self.trials, self.say, self.watch, self.note = stage, trials, say, watch, note
        self.status = ""  # for the header
        self.found: tuple[RulePair, Comparison] | None = None
        self._stop: Event | None = None

    def offer(self, pairing: Callable[[], RulePair]) -> None:
        if self._stop:
            title = f"Stop the comparison ({self.status})?"
            self.stage.open(confirm(title, "Yes, and show what there is", self._stop.set))
        elif self.found:
            self.status = ""
            self.stage.open(_Findings(self, *self.found, lambda: self._set_up(pairing())))
        else:
            self._set_up(pairing())

    def stop(self) -> None:
        if self._stop:
            self._stop.set()

    def _set_up(self, pairing: RulePair) -> None:
        changes = [each for each in pairing.changed_settings if each not in pairing.base_settings]
        same = pairing.changed_settings == pairing.base_settings
        unchanged = self._worded("No rule has been changed: {rules} does that")
        what = unchanged if same else ", ".join(changes) or "the draft"
        text = f"{what}. The computer plays both sides, on the same seeds under each rule set."
        name = f"{self.games.title()} each"
        games = FormField.at("games", name, [Option(str(n), n, text) for n in _GAMES], self._usual)
        title = "Compare old and changed rules in the background"
        self.stage.open(Form(title, [games], lambda got: self._start(pairing, got["games"])))

    def _start(self, pairing: RulePair, games: int) -> None:
        stop = self._stop = Event()
        self.found, self.status = None, "batch 0%"
        self.stage.at_exit(stop.set)

        def progress(done: int, total: int) -> None:
            status = f"batch {done * _STEPS // total * 100 // _STEPS}%"
            if status != self.status:
                self.status = status
                self.stage.after(0, lambda: None)

        def work() -> None:
            found: Comparison | BadInput = BadInput("the comparison failed")
            try:
                found = self.trials.compare(pairing, games, progress, stop)
            except BadInput as error:
                found = error
            finally:
                self.stage.after(0, lambda: self._finish(pairing, found))

        Thread(target=work, name="trial").start()

    def _finish(self, pairing: RulePair, found: Comparison | BadInput) -> None:
        self._stop = None
        if isinstance(found, BadInput):
            self.status = ""
            self.say(f"the comparison stopped: {found}", "bad")
        else:
            self.found, self.status = (pairing, found), self._worded("batch done: {trial}")
            self.say(found.sentence + self._worded(" {trial} shows more."), "good")


class _Findings(Reader):
    sections = ("trial", "list")
    width = 100

    def __init__(
        self,
        trial: BackgroundComparison,
        pairing: RulePair,
        found: Comparison,
        again: Callable[[], None],
    ) -> None:
        super().__init__(f"Comparison over {count(found.pairs, 'pair')} of {trial.games}", [], 4)
        self.trial, self.pairing, self.found, self.again = trial, pairing, found, again
        self._drawn = 0

    def paint(self, sheet: Sheet) -> None:
        # The charts' library is slow to load, and most games never need it.
        from .comparison import comparison_text
        from .report import Report

        if (width := self.inner_width(sheet)) != self._drawn:
            text = comparison_text(self.found, Report(width, sheet.look.ascii)).plain
            lines: list[Line] = [[(line, "")] for line in text.split("\n")]
            self.lines, self._drawn = lines, width
        super().paint(sheet)

    def do_again(self) -> None:
        self.do_close()
        self.again()

    def do_keep(self) -> None:
        self.title = "Comparison: its verdict is noted, for the minutes"
        changes = ", ".join(self.pairing.changed_settings) or "the shipped rules"
        played = f"{self.found.pairs} paired {self.trial.games}"
        self.trial.note(f"{played} with {changes}. {self.found.sentence}")

    def do_odd(self) -> None:
        rows = [
            Row([(f"Seed {odd.seed}, {name} rules: ", "key"), (arm.why, "")], (changed, odd.seed))
            for odd in self.found.outliers
            for name, arm, changed in (("changed", odd.changed, True), ("old", odd.base, False))
        ] + [
            Row([(f"Seed {odd.seed}, changed rules: ", "key"), (odd.why, "")], (True, odd.seed))
            for odd in self.found.changed.outliers
        ]

        def watch(choice: tuple[bool, int]) -> None:
            self.trial.watch(self.trial.trials.keep(self.pairing, *choice))

        once = list({row.value: row for row in rows}.values())
        self.stage.open(
            _Outliers("Seeds that the change altered most, then rare results", once, watch)
        )


class _Outliers(Chooser):
    width = 100
    detail_rows = 2

    def detail(self, value: tuple[bool, int]) -> list[Line]:
        return [row.line for row in self.shown() if row.value == value]
