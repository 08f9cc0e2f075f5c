"""How a player's battle compares with the computer's try at it, and with his own best."""

from typing import NamedTuple

from ...base.ids import ENEMY, Side
from ...rules.schema import Data
from .view import BattleOutcome


class Showing(Data, frozen=True):
    """One side's result."""

    points: int  # 1 for a victory, 0 for a draw and -1 for a defeat
    turns: int
    lost: int  # percent of its men, dead or captured
    inflicted: int  # the same, of the enemy's

    @property
    def rank(self) -> tuple[int, int, int]:
        """By the result, then by the balance of losses; a victory is the better for being quick."""
        return self.points, self.inflicted - self.lost, -self.points * self.turns


class Standings(NamedTuple):
    own: Showing
    computer: Showing | None  # in his place, with the same dice; None for a very large battle
    best: Showing | None  # his own, this game included if it counts
    counts: bool  # it was played by the shipped rules, with no rewinding and no umpire


def showing_of(outcome: BattleOutcome, side: Side, turns: int) -> Showing:
    def lost(whose: Side) -> int:
        tally = outcome.tallies[whose]
        return 100 * (tally.dead + tally.captured) // max(1, tally.men)

    winner = outcome.verdict.winner
    points = 0 if winner is None else 1 if winner == side else -1
    return Showing(points, turns, lost(side), lost(ENEMY[side]))
