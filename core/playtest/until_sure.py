"""A comparison that stops as soon as its verdict on the player's wins is safe."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from ..base.messages import message
from . import verdicts
from .batch import Batch, GameRunner
from .comparison import WINS_ALPHA, compare
from .estimates import PLACES
from .record import Trial
from .results import ChangeVerdict, Comparison, Look

_MOST_LOOKS = 40  # that are kept to be drawn


class Watch:
    """Looks at the interval after every pair of games."""

    def __init__(self, seen: Callable[[Look], None] = lambda _: None) -> None:
        self._seen, self._gained, self._lost = seen, 0, 0
        self.looks: list[Look] = []

    def is_sure(self, change: int) -> bool:
        """Of one more pair: 1 if only the changed game was won, and -1 if only the base's was."""
        self._gained, self._lost = self._gained + (change > 0), self._lost + (change < 0)
        pairs = len(self.looks) + 1
        ends = verdicts.watched_share_change(self._gained, self._lost, pairs, WINS_ALPHA)
        low, high = (round(end, PLACES) for end in ends)
        self.looks.append(
            Look(pairs, round((self._gained - self._lost) / pairs, PLACES), low, high)
        )
        self._seen(self.looks[-1])
        return verdicts.verdict(low, high, pairs, verdicts.SLIGHT) is not ChangeVerdict.TOO_FEW


def compare_until_sure(
    runner: GameRunner, base: Trial, changed: Trial, seeds: range
) -> tuple[list[Batch], Comparison]:
    """It plays no more than those seeds."""
    side = base.setup.side

    def tell(look: Look) -> None:
        low, high = f"{100 * look.low:+z.0f}", f"{100 * look.high:+z.0f}"
        runner.tell(message("playtest.narrowing", n=look.pairs, low=low, high=high))

    def is_sure(batches: Sequence[Batch]) -> bool:
        old, new = (batch.games[-1].winner == side for batch in batches)
        return watch.is_sure(new - old)

    watch = Watch(tell)
    old, new = batches = runner.play([base, changed], seeds, is_sure)
    step = -(-len(watch.looks) // _MOST_LOOKS) or 1
    return batches, replace(compare(old, new, watched=True), looks=watch.looks[::-step][::-1])
