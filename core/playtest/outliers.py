"""The games of a batch that are worth watching, and the commands that open them."""

import re
import shlex
from collections import Counter
from collections.abc import Callable
from hashlib import blake2b
from pathlib import Path
from statistics import fmean, pstdev

from ..files.folders import SUFFIX
from .batch import Batch
from .record import GameRecord, Trial
from .results import Divergence, Outlier

_FEWEST = 3  # games, for any to stand out
_RARE = 0.1
_MOST_SHOWN = 4
_MOST_DIVERGENCES = 2


def lost(game: GameRecord) -> int:
    return sum(side.dead + side.captured for side in game.sides.values())


def edge(game: GameRecord) -> float:
    """How much more of their armies the others lost than the player."""
    ours, *theirs = ((side.dead + side.captured) / max(1, side.men) for side in game.sides.values())
    return fmean(theirs or [0]) - ours


def outcome(game: GameRecord) -> str:
    return f"{f'{game.winner} won' if game.winner else 'drawn'} ({game.ending})"


_SCALES: tuple[tuple[Callable[[GameRecord], float], str, str], ...] = (
    (lambda game: game.turns, "the shortest", "the longest"),
    (lost, "the least bloody", "the bloodiest"),
    (edge, "{}'s worst exchange", "{}'s best exchange"),
)


def outliers(batch: Batch) -> list[Outlier]:
    """A rare result first, then the extremes that lie most standard deviations from the mean."""
    games, player = batch.games, batch.trial.setup.side
    if len(games) < _FEWEST:
        return []
    extremes: list[tuple[float, str, GameRecord]] = []
    rarest, times = Counter(map(outcome, games)).most_common()[-1]
    if times <= _RARE * len(games):
        example = next(game for game in games if outcome(game) == rarest)
        extremes.append((float("inf"), f"a rare result, {times} in {len(games)}", example))
    for scale, least, most in _SCALES:
        values = [scale(game) for game in games]
        if min(values) < max(values):
            mean, spread = fmean(values), pstdev(values)
            for why, game in ((least, min(games, key=scale)), (most, max(games, key=scale))):
                extremes.append((abs(scale(game) - mean) / spread, why, game))
    found: dict[int, Outlier] = {}
    for _, why, game in sorted(extremes, key=lambda each: -each[0]):
        found.setdefault(game.seed, _outlier(batch.trial, game, f"{why.format(player)}: "))
    return list(found.values())[:_MOST_SHOWN]


def divergences(base: Batch, changed: Batch) -> list[Divergence]:
    def gulf(pair: tuple[GameRecord, GameRecord]) -> tuple[bool, float, int]:
        old, new = pair
        return old.winner != new.winner, abs(edge(new) - edge(old)), abs(new.turns - old.turns)

    pairs = [pair for pair in zip(base.games, changed.games, strict=True) if any(gulf(pair))]
    return [
        Divergence(old.seed, _outlier(base.trial, old), _outlier(changed.trial, new))
        for old, new in sorted(pairs, key=gulf, reverse=True)[:_MOST_DIVERGENCES]
    ]


def _outlier(trial: Trial, game: GameRecord, why: str = "") -> Outlier:
    unit = "days" if trial.kind == "campaign" else "turns"
    why += f"{outcome(game)} in {game.turns} {unit}, {lost(game)} men lost"
    if not trial.arguments:
        return Outlier(game.seed, why, None, None)
    stem = re.sub(r"\W+", "-", Path(trial.setup.scenario).stem).strip("-")[:40] or "game"
    # One seed under two rule sets must not ask for one file.
    flags = "\0".join(trial.arguments[1:]).encode(errors="replace")
    mark = f"-{blake2b(flags, digest_size=2).hexdigest()}" if flags else ""
    file = f"{stem}-{game.seed}{mark}{SUFFIX}"
    save = ["tigertally", "sim", *trial.arguments, "--seed", str(game.seed), "--save", file]
    return Outlier(game.seed, why, shlex.join(save), shlex.join(["tigertally", "replay", file]))
