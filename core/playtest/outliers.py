"""The games of a batch that are worth watching, and the commands that open them."""

import re
import shlex
from collections import Counter
from collections.abc import Callable
from hashlib import blake2b
from pathlib import Path
from statistics import fmean, pstdev

from ..base.messages import Message, message
from ..files.folders import SUFFIX
from .batch import Batch
from .measures import exchange_of
from .record import GameRecord, Trial
from .results import Divergence, Outlier, ending_name

_FEWEST = 3  # games, for any to stand out
_RARE = 0.1
_MOST_SHOWN = 4
_MOST_DIVERGENCES = 2


def _men_lost(game: GameRecord) -> int:
    return sum(side.dead + side.captured for side in game.sides.values())


def _exchange(game: GameRecord) -> float:
    return exchange_of(game, next(iter(game.sides)))


def _outcome(game: GameRecord) -> tuple[str | None, str]:
    return game.winner, game.ending


def _scales(side: str) -> list[tuple[Callable[[GameRecord], float], Message, Message]]:
    """Each with what its least and its most are called."""
    return [
        (lambda game: game.turns, message("playtest.shortest"), message("playtest.longest")),
        (_men_lost, message("playtest.least_bloody"), message("playtest.bloodiest")),
        (
            _exchange,
            message("playtest.worst_exchange", side=side),
            message("playtest.best_exchange", side=side),
        ),
    ]


def outliers(batch: Batch) -> list[Outlier]:
    """A rare result first, then the extremes that lie most standard deviations from the mean."""
    games = batch.games
    if len(games) < _FEWEST:
        return []
    extremes: list[tuple[float, Message, GameRecord]] = []
    rarest, times = Counter(map(_outcome, games)).most_common()[-1]
    if times <= _RARE * len(games):
        example = next(game for game in games if _outcome(game) == rarest)
        rare = message("playtest.rare", times=times, games=len(games))
        extremes.append((float("inf"), rare, example))
    for scale, least, most in _scales(batch.trial.setup.side):
        values = [scale(game) for game in games]
        if min(values) < max(values):
            mean, spread = fmean(values), pstdev(values)
            for reason, game in ((least, min(games, key=scale)), (most, max(games, key=scale))):
                extremes.append((abs(scale(game) - mean) / spread, reason, game))
    found: dict[int, Outlier] = {}
    for _, reason, game in sorted(extremes, key=lambda each: -each[0]):
        found.setdefault(game.seed, _outlier(batch.trial, game, reason))
    return list(found.values())[:_MOST_SHOWN]


def divergences(base: Batch, changed: Batch) -> list[Divergence]:
    def distance(pair: tuple[GameRecord, GameRecord]) -> tuple[bool, float, int]:
        old, new = pair
        return (
            old.winner != new.winner,
            abs(_exchange(new) - _exchange(old)),
            abs(new.turns - old.turns),
        )

    pairs = [pair for pair in zip(base.games, changed.games, strict=True) if any(distance(pair))]
    return [
        Divergence(old.seed, _outlier(base.trial, old), _outlier(changed.trial, new))
        for old, new in sorted(pairs, key=distance, reverse=True)[:_MOST_DIVERGENCES]
    ]


def _outlier(trial: Trial, game: GameRecord, reason: Message | None = None) -> Outlier:
    in_days = trial.kind == "campaign"
    why = message(
        "playtest.won" if game.winner else "playtest.drawn",
        side=game.winner or "",
        ending=ending_name(game.ending),
        length=message(
            "playtest.length_in_days" if in_days else "playtest.length_in_turns", n=game.turns
        ),
        lost=message("playtest.men_lost", n=_men_lost(game)),
    )
    if reason:
        why = message("playtest.outlier", reason=reason, result=why)
    if not trial.arguments:
        return Outlier(game.seed, why, None, None)
    stem = re.sub(r"\W+", "-", Path(trial.setup.scenario).stem).strip("-")[:40] or "game"
    # One seed under two rule sets must not ask for one file.
    flags = "\0".join(trial.arguments[1:]).encode(errors="replace")
    mark = f"-{blake2b(flags, digest_size=2).hexdigest()}" if flags else ""
    file = f"{stem}-{game.seed}{mark}{SUFFIX}"
    save = ["tigertally", "sim", *trial.arguments, "--seed", str(game.seed), "--save", file]
    return Outlier(game.seed, why, shlex.join(save), shlex.join(["tigertally", "replay", file]))
