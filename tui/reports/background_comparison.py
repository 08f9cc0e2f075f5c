"""Comparing two rule sets over many games, in the background of a game."""

from collections.abc import Callable
from threading import Event, Thread
from typing import Any, Protocol

from tigertally.core.base.errors import BadInput
from tigertally.core.playtest.results import Comparison, Kind, Outlier
from tigertally.core.seat.bench import RulePair

from ..toolkit.dialogues import Chooser, Reader, Row, confirm
from ..toolkit.form import Form, FormField, Option
from ..toolkit.page import Stage
from ..toolkit.sheet import Line, Sheet
from ..toolkit.text import join_list, tr, trn

_GAMES = 10, 20, 50, 100, 200, 400, 1000
_USUAL = 400
_STEPS = 50  # times that the progress in the header is drawn


class ComparisonRunner(Protocol):
    def compare(
        self, pairing: RulePair, games: int, progress: Callable[[int, int], None], stop: Event
    ) -> Comparison: ...

    def keep(self, pairing: RulePair, changed: bool, seed: int) -> Any:
        """Plays one of its games again, into a save. Returns a session of that kind of game."""


class BackgroundComparison:
    """One comparison at a time, run from a thread. Only the screen's thread touches the pages."""

    def __init__(
        self,
        stage: Stage,
        runner: ComparisonRunner,
        say: Callable[[str, str], None],
        watch: Callable[[Any], None],
        note: Callable[[str], None],
        key_for: Callable[[str], str],
        kind: Kind = "battle",
        usual: int = _USUAL,
    ) -> None:
        self.kind, self._usual, self._key_for = kind, usual, key_for
        self.stage, self.runner, self.say, self.watch, self.note = stage, runner, say, watch, note
        self.status = ""  # for the header
        self.found: tuple[RulePair, Comparison] | None = None
        self._stop: Event | None = None

    def offer(self, pairing: Callable[[], RulePair]) -> None:
        if self._stop:
            title = tr("Stop the comparison ({progress})?", progress=self.status)
            self.stage.open(confirm(title, tr("Yes, and show what there is"), self._stop.set))
        elif self.found:
            self.status = ""
            self.stage.open(_ComparisonResults(self, *self.found, lambda: self._set_up(pairing())))
        else:
            self._set_up(pairing())

    def stop(self) -> None:
        if self._stop:
            self._stop.set()

    def _set_up(self, pairing: RulePair) -> None:
        changes = [each for each in pairing.changed_settings if each not in pairing.base_settings]
        if pairing.changed_settings == pairing.base_settings:
            what = tr("No rule has been changed: {press} does that.", press=self._key_for("rules"))
        else:
            what = tr("{list}.", list=join_list(changes)) if changes else tr("The draft.")
        how = tr("The computer plays both sides, on the same seeds under each rule set.")
        options = [Option(str(n), n, f"{what} {how}") for n in _GAMES]
        label = tr("Campaigns each") if self.kind == "campaign" else tr("Battles each")
        games = FormField.at("games", label, options, self._usual)
        title = tr("Compare old and changed rules in the background")
        self.stage.open(Form(title, [games], lambda got: self._start(pairing, got["games"])))

    def _start(self, pairing: RulePair, games: int) -> None:
        stop = self._stop = Event()
        self.found, self.status = None, tr("batch {percent}%", percent=0)
        self.stage.at_exit(stop.set)

        def progress(done: int, total: int) -> None:
            status = tr("batch {percent}%", percent=done * _STEPS // total * 100 // _STEPS)
            if status != self.status:
                self.status = status
                self.stage.after(0, lambda: None)

        def work() -> None:
            found: Comparison | BadInput = BadInput(tr("the comparison failed"))
            try:
                found = self.runner.compare(pairing, games, progress, stop)
            except BadInput as error:
                found = error
            finally:
                self.stage.after(0, lambda: self._finish(pairing, found))

        Thread(target=work, name="trial").start()

    def _finish(self, pairing: RulePair, found: Comparison | BadInput) -> None:
        self._stop = None
        if isinstance(found, BadInput):
            self.status = ""
            self.say(tr("the comparison stopped: {problem}", problem=found), "bad")
        else:
            self.found = pairing, found
            self.status = tr("batch done: {press}", press=self._key_for("trial"))
            more = tr("{press} shows more.", press=self._key_for("trial"))
            self.say(f"{found.sentence} {more}", "good")


class _ComparisonResults(Reader):
    sections = ("trial", "list")
    width = 100

    def __init__(
        self,
        comparison: BackgroundComparison,
        pairing: RulePair,
        found: Comparison,
        again: Callable[[], None],
    ) -> None:
        n = found.pairs
        title = (
            trn(
                "Comparison over {n} pair of campaigns", "Comparison over {n} pairs of campaigns", n
            )
            if comparison.kind == "campaign"
            else trn(
                "Comparison over {n} pair of battles", "Comparison over {n} pairs of battles", n
            )
        )
        super().__init__(title, [], 4)
        self.comparison, self.pairing, self.found, self.again = comparison, pairing, found, again
        self._drawn = 0

    def paint(self, sheet: Sheet) -> None:
        # The charts' library is slow to load, and most games never need it.
        from .comparison import comparison_text
        from .report import TextReport

        if (width := self.inner_width(sheet)) != self._drawn:
            text = comparison_text(self.found, TextReport(width, sheet.look.ascii)).plain
            lines: list[Line] = [[(line, "")] for line in text.split("\n")]
            self.lines, self._drawn = lines, width
        super().paint(sheet)

    def do_again(self) -> None:
        self.do_close()
        self.again()

    def do_keep(self) -> None:
        self.title = tr("Comparison: its verdict is noted, for the minutes")
        n = self.found.pairs
        rules = join_list(self.pairing.changed_settings) or tr("the shipped rules")
        played = (
            trn(
                "{n} paired campaign with {rules}.",
                "{n} paired campaigns with {rules}.",
                n,
                rules=rules,
            )
            if self.comparison.kind == "campaign"
            else trn(
                "{n} paired battle with {rules}.",
                "{n} paired battles with {rules}.",
                n,
                rules=rules,
            )
        )
        self.comparison.note(f"{played} {self.found.sentence}")

    def do_odd(self) -> None:
        games = [
            *(
                game
                for odd in self.found.outliers
                for game in ((True, odd.changed), (False, odd.base))
            ),
            *((True, odd) for odd in self.found.changed.outliers),
        ]
        rows = {(changed, odd.seed): _outlier_row(changed, odd) for changed, odd in games}

        def watch(choice: tuple[bool, int]) -> None:
            self.comparison.watch(self.comparison.runner.keep(self.pairing, *choice))

        title = tr("Seeds that the change altered most, then rare results")
        self.stage.open(_Outliers(title, list(rows.values()), watch))


class _Outliers(Chooser):
    width = 100


def _outlier_row(changed: bool, outlier: Outlier) -> Row:
    seed = outlier.seed
    name = (
        tr("Seed {seed}, changed rules:", seed=seed)
        if changed
        else tr("Seed {seed}, old rules:", seed=seed)
    )
    return Row([(f"{name} ", "key"), (str(outlier.why), "")], (changed, seed))
