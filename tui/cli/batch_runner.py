"""Runs a batch command at a terminal: the progress bar, Ctrl+C, and where the results go."""

import locale
import shlex
import signal
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from dataclasses import dataclass
from pathlib import Path
from threading import Event, current_thread, main_thread
from time import monotonic

import typer
from rich import progress as bars
from rich.console import Console
from rich.text import Text

from tigertally.core.base import compiled
from tigertally.core.base.errors import BadInput
from tigertally.core.playtest.batch import Batch, Progress, WorkersLost, run_batches
from tigertally.core.playtest.comparison import compare, sweep
from tigertally.core.playtest.csv_export import check_csv, write_csv
from tigertally.core.playtest.json_export import json_document
from tigertally.core.playtest.play_game import play_out
from tigertally.core.playtest.record import Trial
from tigertally.core.playtest.summary import summarise

from ..reports.comparison import comparison_text, sweep_text
from ..reports.report import TextReport
from ..reports.summary import summary_text
from ..toolkit.text import tr
from .exit_message import program
from .options import print_json

_LONG = 10  # seconds
_INTERRUPTED = 128 + signal.SIGINT
_WIDEST = 120
_REPEAT_SECONDS = 2  # a held key or a wrapper script sends Ctrl+C twice


@dataclass
class BatchRunner:
    seeds: range
    jobs: int | None
    scheduler: str | None
    csv: Path | None
    overwrite: bool
    json: bool
    ascii: bool
    _lost: WorkersLost | None = None

    def __post_init__(self) -> None:
        if self.jobs and self.scheduler is not None:
            raise BadInput(tr("--jobs is for this machine; with --scheduler the cluster decides"))
        if self.csv:
            check_csv(self.csv, self.overwrite)

    def sim(self, trial: Trial, save: Path | None) -> None:
        batches = [self._play_and_keep(trial, save)] if save else self._play([trial])
        summary = summarise(batches[0])

        def draw(report: TextReport) -> Text:
            text = summary_text(summary, report)
            if save:
                command = f"{program()} replay {shlex.quote(str(save))}"
                text.append("\n\n" + tr("Saved. To watch it: {command}", command=command))
            return text

        self._output(batches, json_document(batches[0].games, summary), draw)

    def compare(self, base: Trial, changed: Trial) -> None:
        batches, names = self._play([base, changed]), ("base", "changed")
        found = compare(*batches)
        games = {name: batch.games for name, batch in zip(names, batches, strict=True)}
        document = json_document(games, found)
        self._output(batches, document, lambda report: comparison_text(found, report), "arm", names)

    def sweep(self, key: str, values: list[str], trials: list[Trial]) -> None:
        batches = self._play(trials)
        found = sweep(key, values, batches)
        games = {value: batch.games for value, batch in zip(values, batches, strict=True)}
        document = json_document(games, found)
        self._output(batches, document, lambda report: sweep_text(found, report), "value", values)

    def _play(self, trials: list[Trial]) -> Sequence[Batch]:
        total = len(trials) * len(self.seeds)
        jobs = 1 if total == 1 else self.jobs
        start = monotonic()
        # What a designer's bot prints must not get into the results.
        with _ctrl_c() as stop, redirect_stdout(sys.stderr), _bar(total) as progress:
            try:
                batches = run_batches(
                    trials, self.seeds, jobs=jobs, scheduler=self.scheduler, progress=progress,
                    stop=stop,
                )  # fmt: skip
            except WorkersLost as lost:
                self._lost = lost
                return lost.batches
        if monotonic() - start > _LONG and self.scheduler is None and compiled.engine != "compiled":
            print(_how_to_compile(), file=sys.stderr)
        return batches

    def _play_and_keep(self, trial: Trial, save: Path) -> Batch:
        if len(self.seeds) > 1:
            raise BadInput(
                tr("--save keeps a single game; leave out -n, and choose it with --seed")
            )
        if self.scheduler is not None:
            raise BadInput(tr("--save plays its game on this machine; leave out --scheduler"))
        if self.csv and self.csv.resolve() == save.resolve():
            raise BadInput(tr("{path}: --save and --csv name the same file", path=save))
        with redirect_stdout(sys.stderr):
            record, census = play_out(trial, self.seeds.start, save, self.overwrite)
        return Batch(trial, self.seeds, [record], census)

    def _output(
        self,
        batches: Sequence[Batch],
        document: object,
        draw: Callable[[TextReport], Text],
        column: str = "",
        names: Sequence[str] = (),
    ) -> None:
        """A failure of either the file or the printing does not lose the other."""
        try:
            if self.json:
                print_json(document)
            else:
                self._print(draw)
            sys.stdout.flush()  # the rows may be going to the same place
        finally:
            if self.csv:
                write_csv(self.csv, self.overwrite, batches, column, names)
        if self._lost:
            print(self._lost, file=sys.stderr)
            raise typer.Exit(1)
        if batches[0].partial:
            raise typer.Exit(_INTERRUPTED)

    def _print(self, draw: Callable[[TextReport], Text]) -> None:
        console = Console(highlight=False)
        width = min(console.width, _WIDEST) if console.is_terminal else 80
        text = draw(TextReport(width, self.ascii or not _unicode()))
        # A name that the terminal cannot show is better as "?" than as a lost batch.
        text.plain = text.plain.encode(console.encoding, "replace").decode(console.encoding)
        # Commands are left whole, so that they can be copied.
        console.print(text, soft_wrap=True)


def _how_to_compile() -> str:
    from_a_checkout = program() != "tigertally"
    if from_a_checkout:
        return tr("The compiled engine is much faster: {program} build", program=program())
    return tr("The compiled engine is much faster: install again with TIGERTALLY_COMPILE=1 set")


def _unicode() -> bool:
    """Python writes UTF-8 even in the C locale, so the locale itself is asked as well."""
    names = locale.getencoding(), sys.stdout.encoding or ""
    return all(name.lower().replace("-", "") == "utf8" for name in names)


@contextmanager
def _ctrl_c() -> Iterator[Event]:
    """The first asks the batch to stop. A later one is the usual kind, for a bot that hangs."""
    stop = Event()
    if current_thread() is not main_thread():
        yield stop
        return

    asked: list[float] = []

    def ask(*_: object) -> None:
        asked.append(monotonic())
        if len(asked) == 1:
            stop.set()
        elif asked[-1] - asked[0] > _REPEAT_SECONDS:
            raise KeyboardInterrupt

    before = signal.signal(signal.SIGINT, ask)
    try:
        yield stop
    finally:
        signal.signal(signal.SIGINT, before)


@contextmanager
def _bar(total: int) -> Iterator[Progress | None]:
    if not sys.stderr.isatty():
        yield None
        return
    columns = (
        *([bars.BarColumn(30)] if _unicode() else [bars.TaskProgressColumn()]),
        tr("Games:"),
        bars.MofNCompleteColumn(),
        tr("Time left:"),
        bars.TimeRemainingColumn(compact=True),
        tr("Ctrl+C stops early."),
    )
    console = Console(file=sys.stderr)
    with bars.Progress(*columns, console=console, transient=True, refresh_per_second=4) as bar:
        task = bar.add_task("", total=total)
        yield lambda done, _: bar.update(task, completed=done)
