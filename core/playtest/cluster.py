"""A Dask cluster as a batch's crew. Its scheduler plays again whatever a lost worker held."""

import logging
from collections.abc import Iterator
from concurrent.futures import BrokenExecutor, CancelledError
from contextlib import contextmanager
from functools import cache, partial
from hashlib import blake2b
from pathlib import Path
from threading import Event, Lock
from time import monotonic
from typing import Any

from ..base.errors import BadInput
from ..store.extras import lacking
from .crew import Crew
from .parcel import Result, play_parcel

CONNECT_SECONDS = 5
MUSTER_SECONDS = 30
_LEAST_APPETITE = 64  # leaves work for machines that join midway
# A worker's threads share the engine's caches, and gain nothing by playing at once.
_one_game = Lock()


@contextmanager
def cluster(address: str, stop: Event) -> Iterator[Crew]:
    try:
        import distributed
    except ImportError:
        raise lacking("cluster", "--scheduler") from None
    dask: Any = distributed  # it is only partly typed
    # We say what went wrong in one line; Dask would add pages.
    log = logging.getLogger("distributed.client")
    level = log.level
    log.setLevel(logging.CRITICAL + 1)
    try:
        try:
            client = dask.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, TypeError, RuntimeError) as error:
            raise BadInput(
                f"--scheduler {address}: no Dask scheduler answers there ({error}); "
                "start one with `dask scheduler`"
            ) from None
        with client:
            appetite = max(_LEAST_APPETITE, 3 * _muster(client, address, stop))
            yield Crew(client.get_executor(pure=False), partial(_play, _edition()), appetite)
    except dask.KilledWorker:
        raise BrokenExecutor("every worker that took up one of its games was lost") from None
    except (CancelledError, dask.comm.CommClosedError, dask.client.ClosedClientError):
        raise BrokenExecutor(f"the scheduler at {address} was lost") from None
    finally:
        log.setLevel(level)


def _muster(client: Any, address: str, stop: Event) -> int:
    """The number of threads in the cluster, once it has any."""
    deadline = monotonic() + MUSTER_SECONDS
    while not (threads := int(sum(client.nthreads().values()))) and not stop.wait(0.2):
        if monotonic() > deadline:
            raise BadInput(
                f"--scheduler {address}: it has no workers; add some with `dask worker {address}`"
            )
    return threads


@cache
def _edition() -> str:
    """A digest of the engine's source, since any other engine would play other games."""
    digest = blake2b(digest_size=4)
    for path in sorted(Path(__file__).parents[1].rglob("*.py")):
        digest.update(path.read_text("utf-8").encode())
    return digest.hexdigest()


def _play(edition: str, parcel: bytes, seed: int) -> Result:
    if edition != _edition():
        raise BadInput(
            "--scheduler: a worker has another version of Tiger Tally; "
            "install this one on every machine and restart the workers"
        )
    with _one_game:
        return play_parcel(parcel, seed)
