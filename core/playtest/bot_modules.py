"""Keeps designers' bots fresh in a cluster's worker, which outlives many edits of them."""

import site
import sys
import sysconfig
from collections.abc import Collection, Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from hashlib import blake2b
from importlib import invalidate_caches
from pathlib import Path
from typing import NamedTuple
from uuid import uuid4

from ..base.errors import BadInput
from ..base.messages import message
from ..battle.view.bots import is_spelt_out

_NEVER_RELOADED = {"tigertally", "__main__", "__mp_main__"}


class BotSources(NamedTuple):
    """The bots' code as it is on the machine that runs a batch."""

    batch: str  # unlike that of any other batch
    packages: frozenset[str]  # the top-level modules that hold the bots
    digests: dict[str, str]  # by module: those, and all else there that is no library


def bot_sources(bots: Iterable[str]) -> BotSources:
    modules = (bot.partition(":")[0] for bot in bots if ":" in bot and not is_spelt_out(bot))
    packages = frozenset(map(_package, modules))
    digests = _digests(list(sys.modules), packages) if packages else {}
    return BotSources(uuid4().hex, packages, digests)


class BotModules:
    """What bots have imported in this process. It serves one game at a time."""

    def __init__(self) -> None:
        self._batch = ""
        self._digests: dict[str, str] = {}

    @contextmanager
    def matching(self, sources: BotSources) -> Iterator[None]:
        """Each batch imports its bots anew. A game played with other code is refused."""
        if sources.batch != self._batch:
            self._forget(sources.packages | {_package(name) for name in self._digests})
            self._batch, self._digests = sources.batch, {}
        before = set(sys.modules)
        try:
            yield
        finally:
            # Afterwards, since a bot may import a helper in the middle of a game.
            self._digests |= _digests(set(sys.modules) - before, sources.packages)
            for name, digest in sorted(self._digests.items()):
                if sources.digests.get(name, digest) != digest:
                    raise BadInput(message("playtest.other_bot", module=name, path=_source(name)))

    @staticmethod
    def _forget(packages: Collection[str]) -> None:
        for name in list(sys.modules):
            if _package(name) in packages and _package(name) not in _NEVER_RELOADED:
                # A compiled module cannot be loaded twice.
                if _source(name) or hasattr(sys.modules[name], "__path__"):
                    del sys.modules[name]
        invalidate_caches()


def _digests(modules: Iterable[str], packages: Collection[str]) -> dict[str, str]:
    digests = {}
    for name in modules:
        path = _source(name)
        if path is None or _package(name) in _NEVER_RELOADED:
            continue
        library = any(path.is_relative_to(folder) for folder in _library_folders())
        if (_package(name) in packages or not library) and path.is_file():
            # A copy that differs only in its line ends is the same code.
            digests[name] = blake2b(b"\n".join(path.read_bytes().splitlines())).hexdigest()
    return digests


def _package(module: str) -> str:
    return module.partition(".")[0]


def _source(module: str) -> Path | None:
    file = getattr(sys.modules.get(module), "__dict__", {}).get("__file__")
    return Path(file) if isinstance(file, str) and file.endswith(".py") else None


@cache
def _library_folders() -> list[str]:
    return [sysconfig.get_path("stdlib"), *site.getsitepackages(), site.getusersitepackages()]
