"""A runner whose games are made up by a function, so that a search's statistics can be checked."""

from random import Random

from tigertally.core.playtest.batch import GameRunner
from tigertally.core.playtest.record import GameRecord, SideRecord


def game(seed, red_wins, turns=20, dead=10):
    sides = {side: SideRecord(100, dead, 0, 0, 5, 2.5, 5, 0) for side in ("red", "blue")}
    return GameRecord(seed, "red" if red_wins else "blue", "broken", turns, 9, "", sides)


class MadeUpRunner(GameRunner):
    """`play(trial, seed, dice)` gives a game. No two share any luck, which is the hardest case."""

    def __init__(self, play, luck=0, stop_after=None):
        super().__init__()
        self._made_up, self._dice, self._stop_after = play, Random(luck), stop_after
        self.seeds = []

    def _fill(self, batches, abreast, until):
        for first in range(0, len(batches), abreast):
            for row in range(len(batches[0].seeds)):
                if self._stop_after is not None and self.played >= self._stop_after:
                    self._stop.set()
                if self.halted:
                    return False
                for batch in batches[first : first + abreast]:
                    batch.games.append(self._made_up(batch.trial, batch.seeds[row], self._dice))
                    self.seeds.append(batch.seeds[row])
                    self.played += 1
                if until and until(batches):
                    return True
        return False
