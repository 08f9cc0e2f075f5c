"""Plays the same seeds of one or more trials, and gathers the results in the order of the seeds."""

from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, wait
from contextlib import AbstractContextManager
from itertools import islice
from threading import Event
from typing import NamedTuple

from ..base.errors import BadInput
from ..base.messages import message
from .cluster import cluster
from .job import Result, pack
from .play_game import empty_census
from .record import BatchStopped, Census, GameRecord, Trial
from .workers import WorkerPool, cores, this_process, workers

Progress = Callable[[int, int], None]  # games played, of how many
_POLL = 0.1  # seconds between looks at whether to stop


class Batch(NamedTuple):
    trial: Trial
    seeds: range  # those asked for
    games: list[GameRecord]  # of the first seeds, without gaps
    census: Census

    @property
    def partial(self) -> bool:
        return len(self.games) < len(self.seeds)


class WorkersLost(BadInput):
    """The workers or their scheduler went away. The games finished by then are kept here."""

    batches: Sequence[Batch] = ()


def run_batches(
    trials: Sequence[Trial],
    seeds: range,
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
    stop: Event | None = None,
) -> list[Batch]:
    """One batch for each trial, all of the same length even when stopped.

    By default there is a worker for each core; `jobs=1` plays in the calling thread. `progress`
    is called in the calling thread, and any thread may set `stop`.
    """
    if any(list(trial.sides) != list(trials[0].sides) for trial in trials):
        raise BadInput(message("playtest.different_sides"))
    stop = stop or Event()
    batches = [Batch(trial, seeds, [], empty_census(trial)) for trial in trials]
    opening: AbstractContextManager[WorkerPool]
    if scheduler is not None:
        opening = cluster(
            scheduler, [bot for each in trials for bot in each.setup.bots.values()], stop
        )
    elif jobs == 1:
        opening = this_process(stop)
    else:
        opening = workers(max(1, min(jobs or cores(), len(seeds) * len(trials))))
    try:
        with opening as pool:
            _play_all(pool, batches, seeds, progress, stop)
    except BatchStopped:
        pass
    except BrokenExecutor as error:
        lost = WorkersLost(message("playtest.cut_short", cause=error.args[0]))
        lost.batches = batches
        raise lost from None
    return batches


def run_batch(
    trial: Trial,
    seeds: range,
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
    stop: Event | None = None,
) -> Batch:
    return run_batches(
        [trial], seeds, jobs=jobs, scheduler=scheduler, progress=progress, stop=stop
    )[0]


def _play_all(
    pool: WorkerPool, batches: list[Batch], seeds: range, progress: Progress | None, stop: Event
) -> None:
    """A seed counts only once all before it do: else a stopped batch would favour short games."""
    jobs = [pack(batch.trial) for batch in batches]
    width, total = len(batches), len(batches) * len(seeds)
    waiting = iter(range(total))
    playing: dict[Future[Result], int] = {}
    early: dict[int, Result] = {}
    entered = 0
    while entered < total and not stop.is_set():
        for number in islice(waiting, pool.capacity - len(playing)):
            job, seed = jobs[number % width], seeds[number // width]
            playing[pool.executor.submit(pool.play, job, seed)] = number
        finished = wait(playing, _POLL, FIRST_COMPLETED).done
        if not finished:
            pool.check()
        for future in sorted(finished, key=playing.__getitem__):
            early[playing.pop(future)] = future.result()
        while all(entered + column in early for column in range(width)):
            for batch in batches:
                record, census = early.pop(entered)
                batch.games.append(record)
                batch.census.add(census)
                entered += 1
        if progress and finished:
            progress(entered + len(early), total)
