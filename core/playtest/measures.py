"""The figures of one game that a search can aim at."""

from collections.abc import Collection, Sequence
from statistics import fmean
from typing import assert_never, get_args

from ..base.errors import BadInput, unknown
from ..base.messages import located
from .estimates import mean_of, share_of
from .findings import MeasureName
from .record import GameRecord
from .results import Mean

MEASURES: tuple[MeasureName, ...] = get_args(MeasureName)


def measure_of(game: GameRecord, measure: MeasureName, side: str) -> float:
    match measure:
        case "wins":
            return float(game.winner == side)
        case "length":
            return game.turns
        case "losses":
            own = game.sides[side]
            return (own.dead + own.captured) / max(1, own.men)
        case _:
            assert_never(measure)


def estimate_of(values: Sequence[float], measure: MeasureName) -> Mean:
    """With its 95% interval."""
    if measure != "wins" or not values:
        return mean_of(values)
    wins = share_of(round(sum(values)), len(values))
    return Mean(wins.share, wins.low, wins.high)


def exchange_of(game: GameRecord, side: str) -> float:
    """How much more of their armies the others lost than this side."""
    others = [measure_of(game, "losses", each) for each in game.sides if each != side]
    return fmean(others or [0]) - measure_of(game, "losses", side)


def showing_of(game: GameRecord, side: str) -> float:
    """A win, and by how much. It tells good from bad in fewer games than wins alone do."""
    return measure_of(game, "wins", side) + exchange_of(game, side) / 2


def measure_named(name: str) -> MeasureName:
    for measure in MEASURES:
        if name.strip().lower() == measure:
            return measure
    raise BadInput(located("--measure", unknown("measure", name, MEASURES)))


def side_named(name: str | None, sides: Collection[str]) -> str:
    """Without a name, the first."""
    side = name.strip().lower() if name else next(iter(sides))
    if side not in sides:
        raise BadInput(located("--side", unknown("side", side, sides)))
    return side
