"""The effects of many factors, from games in each of which all of them were set by lot.

Every game then tells of every factor, where changing one at a time would share the games out.
"""

from math import inf
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..estimates import PLACES
from ..statistics import ALPHA, student

Floats = NDArray[np.float64]
_GAMES_A_FACTOR = 3  # with fewer, fitting all the factors at once costs more than it gains


class Effects(NamedTuple):
    """By factor: what it does to go from 0 to 1."""

    sizes: Floats
    errors: Floats  # standard ones
    freedom: int
    most: float = inf  # a share cannot change by more than the whole

    def interval(self, nth: int) -> tuple[float, float, float]:
        """The effect, and the ends of its 95% interval."""
        size, reach = float(self.sizes[nth]), student(self.freedom) * float(self.errors[nth])
        size, low, high = (
            round(max(-self.most, min(self.most, each)), PLACES)
            for each in (size, size - reach, size + reach)
        )
        return size, low, high

    def is_clear(self, nth: int) -> bool:
        """By Bonferroni's rule, among all the factors."""
        bar = student(self.freedom, ALPHA / len(self.sizes))
        return bool(abs(self.sizes[nth]) > bar * self.errors[nth] + 1e-9)


def lots(dice: np.random.Generator, games: int, factors: int, share: float = 0.5) -> Floats:
    """A row for each game. Each factor is 1 in that share of them, and else 0."""
    column = (np.arange(games) < round(games * share)).astype(float)
    return np.array([dice.permutation(column) for _ in range(factors)]).T


def effects_of(design: Floats, outcomes: Floats, grain: float = 1) -> Effects:
    """By least squares. A factor that never varied has no effect, and the widest error.

    Games that all came out alike prove no certainty, so one is taken to be off by the `grain`.
    """
    games, factors = design.shape
    centred, spread = design - design.mean(axis=0), outcomes - outcomes.mean()
    squares = (centred**2).sum(axis=0)
    if games > _GAMES_A_FACTOR * (factors + 1):
        inverse, freedom = np.linalg.pinv(centred.T @ centred), games - factors - 1
        sizes, weights = inverse @ centred.T @ spread, abs(inverse.diagonal())
        unexplained = ((spread - centred @ sizes) ** 2).sum()
    else:
        weights, freedom = 1 / np.maximum(squares, 1e-9), max(1, games - 2)
        sizes = centred.T @ spread * weights
        unexplained = (spread**2).sum() - sizes**2 / weights
    errors = np.sqrt(np.maximum(grain**2, unexplained) / freedom * weights)
    errors = np.where(squares > 0, errors, max(1.0, np.ptp(outcomes)))
    return Effects(sizes, errors, freedom, 1 if np.isin(outcomes, (0, 1)).all() else inf)
