"""A trial packed to travel to another process, and the playing of it there."""

import zlib
from functools import lru_cache
from threading import Event

import msgspec

from ..base.errors import BadInput
from ..rules.book import Rules
from ..rules.scenario import Scenario
from ..store.saves import Setup
from .record import Census, GameRecord, Trial, play_out

MOST_TRIALS = 50
Result = tuple[GameRecord, Census]


def pack(trial: Trial) -> bytes:
    """The values themselves go, so a worker needs no files and an edit midway changes nothing."""
    return zlib.compress(msgspec.json.encode((trial.rules, trial.scenario, trial.setup)))


# The engine's caches go by the identity of a rule set, so each is unpacked only once.
@lru_cache(MOST_TRIALS)
def _unpack(parcel: bytes) -> Trial:
    return Trial(*msgspec.json.decode(zlib.decompress(parcel), type=tuple[Rules, Scenario, Setup]))


def play_parcel(parcel: bytes, seed: int, halt: Event | None = None) -> Result:
    try:
        return play_out(_unpack(parcel), seed, halt=halt)
    except BadInput as error:
        raise BadInput(*(f"seed {seed}: {problem}" for problem in error.problems)) from None
    except Exception as error:
        error.add_note(f"in the game with seed {seed}")
        raise
