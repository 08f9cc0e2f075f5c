"""A player's best result in each battle from history, kept in his data folder."""

from pathlib import Path

import msgspec

from ..base.errors import BadInput
from ..battle.view.standings import Showing
from ..rules.schema import Data
from .folders import saves_folder
from .writing import write_bytes

_FORMAT = 1


class _BestResults(Data, frozen=True):
    format: int
    battles: dict[str, Showing]


def _path() -> Path:
    return saves_folder().parent / "best.json"


def best_with(battle: str, new: Showing | None) -> Showing | None:
    """His best, after keeping this one if it is better. A file that cannot be read is left be."""
    path = _path()
    try:
        kept = _BestResults(_FORMAT, {})
        if path.exists():
            kept = msgspec.json.decode(path.read_bytes(), type=_BestResults)
        old = kept.battles.get(battle)
        if new is None or kept.format != _FORMAT or (old and old.rank >= new.rank):
            return old
        path.parent.mkdir(parents=True, exist_ok=True)
        better = _BestResults(_FORMAT, kept.battles | {battle: new})
        write_bytes(path, msgspec.json.format(msgspec.json.encode(better)), overwrite=True)
    except (OSError, msgspec.DecodeError, BadInput):
        return None
    return new
