"""Plays the seeds of one or more trials, and gathers the results in the order of the seeds."""

from collections.abc import Callable, Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, Future, wait
from contextlib import AbstractContextManager, ExitStack
from functools import cache
from itertools import islice
from threading import Event
from typing import NamedTuple, Self

from ..base.errors import BadInput
from ..base.messages import Message, message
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


Until = Callable[[Sequence[Batch]], bool]  # asked after each seed, whether that is enough


class WorkersLost(BadInput):
    """The workers or their scheduler went away. The games finished by then are kept here."""

    batches: Sequence[Batch] = ()


class GameRunner:
    """Plays batch after batch on the same workers. Once it has halted, it plays no more games.

    By default there is a worker for each core; `jobs=1` plays in the calling thread. `progress`
    and `tell` are called in the calling thread, and any thread may set `stop`.
    """

    def __init__(
        self,
        *,
        jobs: int | None = None,
        scheduler: str | None = None,
        progress: Progress | None = None,
        tell: Callable[[Message], None] = lambda _: None,
        stop: Event | None = None,
    ) -> None:
        self._jobs, self._scheduler, self._progress = jobs, scheduler, progress
        self.tell = tell  # what is being done now
        self._stop, self._opened = stop or Event(), ExitStack()
        self._pool: WorkerPool | None = None
        self.lost: WorkersLost | None = None
        self.played = 0
        self.planned = 0  # games in all, where more batches are to follow

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._opened.close()

    @property
    def halted(self) -> bool:
        return self._stop.is_set() or self.lost is not None

    def play(
        self, trials: Sequence[Trial], seeds: range, until: Until | None = None
    ) -> list[Batch]:
        """One batch for each trial, all of the same length even when stopped."""
        if any(list(trial.sides) != list(trials[0].sides) for trial in trials):
            raise BadInput(message("playtest.different_sides"))
        batches = [Batch(trial, seeds, [], empty_census(trial)) for trial in trials]
        if self._fill(batches, len(batches), until):
            return [batch._replace(seeds=seeds[: len(batch.games)]) for batch in batches]
        return batches

    def play_apart(self, trials: Sequence[Trial], first_seed: int, games: int) -> list[Batch]:
        """Each trial has seeds of its own, so that no two share their luck."""
        starts = range(first_seed, first_seed + games * len(trials), games)
        batches = [
            Batch(trial, range(start, start + games), [], empty_census(trial))
            for trial, start in zip(trials, starts, strict=True)
        ]
        self._fill(batches, 1, None)
        return batches

    def _fill(self, batches: list[Batch], abreast: int, until: Until | None) -> bool:
        """`abreast` batches at a time advance seed by seed. True if `until` ended it."""
        if self.halted or not batches:
            return False
        try:
            # A failure closes the workers, and a cluster then says what it was.
            with ExitStack() as guard:
                guard.push(self._opened)
                enough = self._play_all(self._open(batches), batches, abreast, until)
                guard.pop_all()
                return enough
        except BatchStopped:
            pass
        except BrokenExecutor as error:
            self.lost = WorkersLost(message("playtest.cut_short", cause=error.args[0]))
            self.lost.batches = batches
        return False

    def _open(self, batches: list[Batch]) -> WorkerPool:
        if self._pool:
            return self._pool
        opening: AbstractContextManager[WorkerPool]
        if self._scheduler is not None:
            bots = [bot for each in batches for bot in each.trial.setup.bots.values()]
            opening = cluster(self._scheduler, bots, self._stop)
        elif self._jobs == 1:
            opening = this_process(self._stop)
        else:
            games = max(self.planned, len(batches) * len(batches[0].seeds))
            opening = workers(max(1, min(self._jobs or cores(), games)))
        self._pool = self._opened.enter_context(opening)
        return self._pool

    def _play_all(
        self, pool: WorkerPool, batches: list[Batch], abreast: int, until: Until | None
    ) -> bool:
        """A seed counts only once all before it do: else a stopped batch would favour short games,
        and `until` would end it at a seed that depends on the number of workers."""
        games, before = len(batches[0].seeds), self.played
        total, job_of = len(batches) * games, cache(lambda nth: pack(batches[nth].trial))

        def place(number: int) -> tuple[int, int]:
            """Which batch a game is of, and which of its seeds."""
            group, within = divmod(number, abreast * games)
            return group * abreast + within % abreast, within // abreast

        waiting = iter(range(total))
        playing: dict[Future[Result], int] = {}
        early: dict[int, Result] = {}
        entered = 0
        while entered < total and not self._stop.is_set():
            for number in islice(waiting, pool.capacity - len(playing)):
                nth, row = place(number)
                job, seed = job_of(nth), batches[nth].seeds[row]
                playing[pool.executor.submit(pool.play, job, seed)] = number
            finished = wait(playing, _POLL, FIRST_COMPLETED).done
            if not finished:
                pool.check()
            for future in sorted(finished, key=playing.__getitem__):
                early[playing.pop(future)] = future.result()
            while all(entered + column in early for column in range(abreast)):
                for _ in range(abreast):
                    batch, (record, census) = batches[place(entered)[0]], early.pop(entered)
                    batch.games.append(record)
                    batch.census.add(census)
                    entered += 1
                self.played = before + entered
                if until and until(batches):
                    return True
            if self._progress and finished:
                self._progress(self.played + len(early), max(self.planned, before + total))
        return False


def run_batches(
    trials: Sequence[Trial],
    seeds: range,
    *,
    jobs: int | None = None,
    scheduler: str | None = None,
    progress: Progress | None = None,
    stop: Event | None = None,
) -> list[Batch]:
    with GameRunner(jobs=jobs, scheduler=scheduler, progress=progress, stop=stop) as runner:
        batches = runner.play(trials, seeds)
    if runner.lost:
        raise runner.lost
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
