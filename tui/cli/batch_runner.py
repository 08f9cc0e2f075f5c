"""Runs a batch command at a terminal, and sends its results where they are to go."""

import shlex
import sys
from collections.abc import Callable
from contextlib import ExitStack, redirect_stdout
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from time import monotonic
from typing import TypeVar

import typer
from rich.console import Console
from rich.text import Text

from tigertally.core.base import compiled
from tigertally.core.base.errors import BadInput
from tigertally.core.files.writing import insist_on_writing, write_text
from tigertally.core.playtest.batch import Batch, GameRunner
from tigertally.core.playtest.csv_export import check_csv, write_csv
from tigertally.core.playtest.findings import Finding
from tigertally.core.playtest.jobs import Done, Job, summed_up
from tigertally.core.playtest.json_export import json_document
from tigertally.core.playtest.play_game import play_out
from tigertally.core.playtest.record import Trial
from tigertally.core.playtest.results import Comparison, GridSweep, Summary, Sweep

from ..reports.html_report import Draw, as_html
from ..reports.report import TextReport
from ..reports.summary import summary_text
from ..toolkit.text import tr
from .exit_message import program
from .options import print_json
from .progress import INTERRUPTED, ctrl_c, is_unicode, progress_bar

T = TypeVar("T", bound=Summary | Comparison | Sweep | GridSweep | Finding)
_LONG = 10  # seconds
_WIDEST = 120


@dataclass
class BatchRunner:
    jobs: int | None
    scheduler: str | None
    csv: Path | None
    html: Path | None
    overwrite: bool
    json: bool
    ascii: bool
    other: Path | None = None  # that the command itself writes

    def __post_init__(self) -> None:
        if self.jobs and self.scheduler is not None:
            raise BadInput(tr("--jobs is for this machine; with --scheduler the cluster decides"))
        files = [path.resolve() for path in (self.csv, self.html, self.other) if path]
        if len(set(files)) < len(files):
            path = max(files, key=files.count)
            raise BadInput(tr("{path}: two options name the same file", path=path))
        if self.csv:
            check_csv(self.csv, self.overwrite)
        if self.html:
            insist_on_writing(self.html, self.overwrite)

    def run(self, job: Job[T], draw: Callable[[T, TextReport], Text]) -> None:
        start = monotonic()
        # What a designer's bot prints must not get into the results.
        with ctrl_c() as stop, redirect_stdout(sys.stderr), progress_bar(tr("Games:")) as bar:
            runner = GameRunner(
                jobs=self.jobs, scheduler=self.scheduler, progress=bar.progress, tell=bar.tell,
                stop=stop,
            )  # fmt: skip
            with runner:
                done = job(runner)
        if monotonic() - start > _LONG and self.scheduler is None and compiled.engine != "compiled":
            print(_how_to_compile(), file=sys.stderr)
        self._output(done, partial(draw, done.found))
        if runner.lost:
            print(runner.lost, file=sys.stderr)
            raise typer.Exit(1)
        if done.found.partial:
            raise typer.Exit(INTERRUPTED)

    def play_and_keep(self, trial: Trial, seeds: range, save: Path) -> None:
        if len(seeds) > 1:
            raise BadInput(
                tr("--save keeps a single game; leave out -n, and choose it with --seed")
            )
        if self.scheduler is not None:
            raise BadInput(tr("--save plays its game on this machine; leave out --scheduler"))
        with redirect_stdout(sys.stderr):
            record, census = play_out(trial, seeds.start, save, self.overwrite)
        done = summed_up(Batch(trial, seeds, [record], census))

        def draw(report: TextReport) -> Text:
            text = summary_text(done.found, report)
            command = f"{program()} replay {shlex.quote(str(save))}"
            return text.append("\n\n" + tr("Saved. To watch it: {command}", command=command))

        self._output(done, draw)

    def _output(self, done: Done[T], draw: Draw) -> None:
        """A failure of one file, or of the printing, does not lose the others."""
        with ExitStack() as afterwards:
            # A batch that was cut short before its first game replaces nothing.
            if self.html and _has_games(done):
                afterwards.callback(write_text, self.html, as_html(draw), self.overwrite)
            if self.csv:
                rows = done.batches, done.column, done.names
                afterwards.callback(write_csv, self.csv, self.overwrite, *rows)
            if self.json:
                print_json(json_document(done.games, done.found))
            else:
                self._print(draw)
            sys.stdout.flush()  # the rows may be going to the same place
        if done.unwritten:
            raise done.unwritten

    def _print(self, draw: Draw) -> None:
        console = Console(highlight=False)
        width = min(console.width, _WIDEST) if console.is_terminal else 80
        text = draw(TextReport(width, self.ascii or not is_unicode()))
        # A name that the terminal cannot show is better as "?" than as a lost batch.
        text.plain = text.plain.encode(console.encoding, "replace").decode(console.encoding)
        # Commands are left whole, so that they can be copied.
        console.print(text, soft_wrap=True)


def _how_to_compile() -> str:
    from_a_checkout = program() != "tigertally"
    if from_a_checkout:
        return tr("The compiled engine is much faster: {program} build", program=program())
    return tr("The compiled engine is much faster: install again with TIGERTALLY_COMPILE=1 set")


def _has_games(done: Done[T]) -> bool:
    return bool(done.found.games if isinstance(done.found, Finding) else done.batches[0].games)
