"""Who plays a batch's games on this machine: this process, or workers started for it."""

import multiprocessing
import os
import signal
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import Executor, Future, ProcessPoolExecutor
from contextlib import contextmanager, redirect_stderr
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection, wait
from threading import Event, Thread
from typing import NamedTuple, ParamSpec, TypeVar

from .job import Result, play_job

P = ParamSpec("P")
T = TypeVar("T")

_GRACE = 2  # seconds that a stopped worker has to leave by itself
_halt = Event()  # in a worker: its batch is over


class WorkerPool(NamedTuple):
    executor: Executor
    play: Callable[[bytes, int], Result]
    capacity: int  # how many games to have handed out at once, so that nobody stands idle
    check: Callable[[], None] = lambda: None  # raises BrokenExecutor if nobody is left to play


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


class _InProcess(Executor):
    def submit(self, fn: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        future: Future[T] = Future()
        try:
            future.set_result(fn(*args, **kwargs))
        except Exception as error:
            future.set_exception(error)
        return future


@contextmanager
def this_process(stop: Event) -> Iterator[WorkerPool]:
    yield WorkerPool(_InProcess(), lambda job, seed: play_job(job, seed, stop), 1)


class _Pool(ProcessPoolExecutor):
    def submit(self, fn: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs) -> Future[T]:
        """Workers start here and inherit the mask, so Ctrl+C cannot reach one even as it loads."""
        before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
        try:
            return super().submit(fn, *args, **kwargs)
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


@contextmanager
def workers(jobs: int) -> Iterator[WorkerPool]:
    """They are spawned, since a fork of a process with threads can inherit a held lock."""
    # The tracker is handed sys.stderr's descriptor, and a full-screen program's has none.
    with redirect_stderr(sys.__stderr__):
        resource_tracker.ensure_running()
    context = multiprocessing.get_context("spawn")
    their_end, our_end = context.Pipe(duplex=False)
    kind = _Pool if hasattr(signal, "pthread_sigmask") else ProcessPoolExecutor
    with their_end, kind(jobs, context, _start_worker, (their_end,)) as pool, our_end:
        yield WorkerPool(pool, _play, 3 * jobs)


def _start_worker(their_end: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    nowhere = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(nowhere, stream)
    Thread(target=_exit_when_closed, args=(their_end,), daemon=True).start()


def _exit_when_closed(their_end: Connection) -> None:
    """The pipe closes when the batch ends or its process dies, so no worker is orphaned."""
    wait([their_end])
    _halt.set()
    if parent := multiprocessing.parent_process():
        parent.join(_GRACE)
    os._exit(1)


def _play(job: bytes, seed: int) -> Result:
    return play_job(job, seed, _halt)
