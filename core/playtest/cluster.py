"""A Dask cluster as a batch's workers. Its scheduler plays again whatever a lost worker held."""

import logging
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, CancelledError, Executor, Future
from contextlib import ExitStack, contextmanager
from functools import cache, partial
from hashlib import blake2b
from pathlib import Path
from threading import Event, Lock
from time import monotonic
from traceback import extract_tb
from typing import Any

from ..base.errors import BadInput
from ..base.messages import message, verbatim
from ..files.extras import lacking
from .bot_modules import BotModules, BotSources, bot_sources
from .job import Result, play_job
from .workers import WorkerPool

CONNECT_SECONDS = 5
WORKER_WAIT_SECONDS = 30
_POLL_SECONDS = 1
_LEAST_CAPACITY = 64  # leaves work for machines that join midway
# A worker's threads share the engine's caches, and gain nothing by playing at once.
_one_game = Lock()
_bot_modules = BotModules()
_log = logging.getLogger(__name__)


@contextmanager
def cluster(address: str, bots: Iterable[str], stop: Event) -> Iterator[WorkerPool]:
    try:
        import distributed
    except ImportError:
        raise lacking("cluster", verbatim("--scheduler")) from None
    dask: Any = distributed  # it is only partly typed
    try:
        with _quiet(), _connect(dask, address) as client:
            _check_scheduler(client, address)
            watch = _WorkerWatch(client, address)
            capacity = max(_LEAST_CAPACITY, 3 * watch.wait_for_workers(stop))
            _check_workers(client, address)
            play = partial(_play, (_engine_digest(), bot_sources(bots)))
            yield WorkerPool(
                _Retrying(client.get_executor(pure=False)), play, capacity, watch.check
            )
    except dask.KilledWorker:
        raise BrokenExecutor(message("playtest.all_workers_died")) from None
    except (CancelledError, dask.comm.CommClosedError, dask.client.ClosedClientError):
        raise BrokenExecutor(message("playtest.scheduler_lost", address=address)) from None


class _Retrying(Executor):
    """Dask's executor mistakes a result for an error if its worker is lost just afterwards."""

    def __init__(self, executor: Executor) -> None:
        self._executor = executor

    def submit(self, fn: Callable[..., Any], /, *args: Any, **kwargs: Any) -> Future[Any]:
        outcome = Future[Any]()

        def settle(attempt: Future[Any]) -> None:
            if attempt.cancelled():
                outcome.set_exception(CancelledError())
            elif (error := attempt.exception()) is None:
                outcome.set_result(attempt.result())
            elif type(error) is ValueError and _raised_in(error) == "_cascade_future":
                self._executor.submit(fn, *args, **kwargs).add_done_callback(settle)
            else:
                outcome.set_exception(error)

        self._executor.submit(fn, *args, **kwargs).add_done_callback(settle)
        return outcome


def _raised_in(error: BaseException) -> str:
    return "".join(frame.name for frame in extract_tb(error.__traceback__)[-1:])


@contextmanager
def _quiet() -> Iterator[None]:
    """We say what went wrong in one line; Dask would add a traceback for each unplayed game."""
    with ExitStack() as stack:
        for log in map(logging.getLogger, ("distributed.client", "tornado.application")):
            stack.callback(log.setLevel, log.level)
            log.setLevel(logging.CRITICAL + 1)
        yield


def _connect(dask: Any, address: str) -> Any:
    try:
        return dask.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError, RuntimeError) as error:
        raise BadInput(message("playtest.no_scheduler", address=address, cause=error)) from None


def _check_scheduler(client: Any, address: str) -> None:
    """A scheduler plays no games, but it has to unpack them."""
    try:
        client.run_on_scheduler(_ready)
    except (ImportError, AttributeError) as error:
        raise BadInput(
            message("playtest.scheduler_lacks_package", address=address, cause=error)
        ) from None


def _check_workers(client: Any, address: str) -> None:
    """A worker that is handed a game which it cannot unpack shuts itself down."""
    for worker, answer in sorted(client.run(_ready, on_error="return").items()):
        # Dask does not keep the type of a worker's error. An OSError is only a lost worker.
        if answer is not None and not isinstance(answer, OSError):
            raise BadInput(
                message(
                    "playtest.worker_lacks_package", address=address, worker=worker, cause=answer
                )
            )


def _ready() -> None:
    """To arrive at all, it needs the modules that a game needs."""


class _WorkerWatch:
    """Dask itself waits for ever on a cluster that has no workers."""

    def __init__(self, client: Any, address: str) -> None:
        self._client, self._address = client, address
        self._asked = monotonic()
        self._deadline: float | None = None

    def wait_for_workers(self, stop: Event) -> int:
        """The number of threads in the cluster, once it has any."""
        while not (threads := self._threads()) and not stop.wait(0.2):
            if self._overdue():
                raise BadInput(message("playtest.no_workers", address=self._address))
        return threads

    def check(self) -> None:
        if monotonic() - self._asked > _POLL_SECONDS and not self._threads() and self._overdue():
            raise BrokenExecutor(message("playtest.last_worker_lost", address=self._address))

    def _threads(self) -> int:
        if self._client.status != "running":
            raise CancelledError
        try:
            threads = int(sum(self._client.nthreads().values()))
        except OSError:
            raise CancelledError from None
        self._asked = monotonic()
        if threads:
            self._deadline = None
        elif self._deadline is None:
            self._deadline = self._asked + WORKER_WAIT_SECONDS
            _log.warning(message("playtest.waiting_for_workers", seconds=WORKER_WAIT_SECONDS))
        return threads

    def _overdue(self) -> bool:
        return self._deadline is not None and monotonic() > self._deadline


@cache
def _engine_digest() -> str:
    """A digest of the engine's source, since any other engine would play other games."""
    digest = blake2b(digest_size=4)
    for path in sorted(Path(__file__).parents[1].rglob("*.py")):
        digest.update(path.read_text("utf-8").encode())
    return digest.hexdigest()


def _play(code: tuple[str, BotSources], job: bytes, seed: int) -> Result:
    engine, bots = code
    if engine != _engine_digest():
        raise BadInput(message("playtest.other_engine"))
    with _one_game, _bot_modules.matching(bots):
        return play_job(job, seed)
