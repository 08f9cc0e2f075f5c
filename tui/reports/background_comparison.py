"""Comparing two rule sets over many games, in the background of a game."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from tigertally.core.playtest.results import Comparison, Kind, Outlier
from tigertally.core.seat.bench import RulePair

from ..toolkit.dialogues import Chooser, Row
from ..toolkit.form import Form, FormField, Option
from ..toolkit.page import Stage
from ..toolkit.text import join_list, tr, trn
from .background_work import BackgroundWork
from .results_page import ResultsPage

if TYPE_CHECKING:
    from rich.text import Text

    from .bench_runner import BenchRunner
    from .report import TextReport

_GAMES = 10, 20, 50, 100, 200, 400, 1000
_USUAL = 400


class BackgroundComparison:
    """One at a time. It stops as soon as it is sure."""

    def __init__(
        self,
        stage: Stage,
        runner: "BenchRunner",
        say: Callable[[str, str], None],
        watch: Callable[[Any], None],
        note: Callable[[str], None],
        key_for: Callable[[str], str],
        kind: Kind = "battle",
        usual: int = _USUAL,
    ) -> None:
        self.kind, self._usual, self.key_for = kind, usual, key_for
        self.stage, self.runner, self.say, self.watch, self.note = stage, runner, say, watch, note
        self.work = BackgroundWork(stage, say)
        self.found: tuple[RulePair, Comparison] | None = None

    def offer(
        self, pairing: Callable[[], RulePair], adopt: Callable[[], None] | None = None
    ) -> None:
        """`adopt` is given if there is a draft to adopt."""
        if self.work.offer_to_stop():
            return
        if not self.found:
            self._set_up(pairing())
            return
        self.work.status = ""
        same_draft = pairing().changed_settings == self.found[0].changed_settings
        page = _ComparisonResults(
            self, *self.found, lambda: self._set_up(pairing()), adopt if same_draft else None
        )
        self.stage.open(page)

    def _set_up(self, pairing: RulePair) -> None:
        changes = [each for each in pairing.changed_settings if each not in pairing.base_settings]
        if pairing.changed_settings == pairing.base_settings:
            what = tr("No rule has been changed: {press} does that.", press=self.key_for("rules"))
        else:
            what = tr("{list}.", list=join_list(changes)) if changes else tr("The draft.")
        how = tr(
            "The computer plays both sides, on the same seeds under each rule set. It stops "
            "sooner if it is sure."
        )
        options = [Option(str(n), n, f"{what} {how}") for n in _GAMES]
        label = tr("Campaigns each") if self.kind == "campaign" else tr("Battles each")
        games = FormField.at("games", label, options, self._usual)
        title = tr("Compare old and changed rules in the background")
        self.stage.open(Form(title, [games], lambda got: self._start(pairing, got["games"])))

    def _start(self, pairing: RulePair, games: int) -> None:
        self.found, job = None, partial(self.runner.compare, pairing, games)
        self.work.start(job, partial(self._finish, pairing), shows_news=True)

    def _finish(self, pairing: RulePair, found: Comparison) -> None:
        self.found = pairing, found
        self.work.status = tr("batch done: {press}", press=self.key_for("trial"))
        more = tr("{press} shows more.", press=self.key_for("trial"))
        self.say(f"{found.sentence} {more}", "good")


class _ComparisonResults(ResultsPage):
    sections = ("trial", "list")

    def __init__(
        self,
        comparison: BackgroundComparison,
        pairing: RulePair,
        found: Comparison,
        again: Callable[[], None],
        adopt: Callable[[], None] | None,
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
        super().__init__(title, self._report, "comparison.html", again)
        self.comparison, self.pairing, self.found, self._adopt = comparison, pairing, found, adopt
        self.lacking = set() if adopt else {"adopt"}

    def _report(self, report: "TextReport") -> "Text":
        # The charts' library is slow to load, and most games never need it.
        from .comparison import comparison_text

        return comparison_text(self.found, report)

    def do_adopt(self) -> None:
        assert self._adopt is not None
        self._adopt()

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
