"""The words that differ between a game of turns and a game of days."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from tigertally.core.seat.bench import Moment

from ..toolkit.text import Phrase, tr, trn


class TimeUnit(NamedTuple):
    one: Phrase  # "turn 3", for a field of a sentence
    one_of: Phrase
    stamp: Phrase  # dates a line of a log
    speed: Callable[[int], str]  # given the steps in a second
    slowest: Phrase
    jump: Phrase
    range: Phrase
    later_are_kept: Phrase
    keeps_its_rules: Phrase
    sealing: Phrase
    waiting: Phrase
    reproduce: Phrase

    def when(self, moment: Moment) -> str:
        """A finished game's last moment begins no turn."""
        return tr("the end") if moment.over else self.one(n=moment.turn)


def last_turn(line: Sequence[Moment]) -> int:
    """The last that was begun."""
    return max(1, *(moment.turn - moment.over for moment in line))


TURNS = TimeUnit(
    one=Phrase("turn {n}"),
    one_of=Phrase("turn {n} of {last}"),
    stamp=Phrase("T{n}"),
    speed=lambda n: trn("{n} turn a second", "{n} turns a second", n),
    slowest=Phrase("a turn in two seconds"),
    jump=Phrase("Jump to turn"),
    range=Phrase("Give a turn from 1 to {last}."),
    later_are_kept=Phrase("Yes; the later turns are kept as another line"),
    keeps_its_rules=Phrase("The game keeps its own rules."),
    sealing=Phrase("{commit} seals your orders, and the turn is played when everyone has."),
    waiting=Phrase("Sealed. Waiting for the turn."),
    reproduce=Phrase("The second replays it as it was played, and can play on from any turn."),
)
DAYS = TimeUnit(
    one=Phrase("day {n}"),
    one_of=Phrase("day {n} of {last}"),
    stamp=Phrase("Day {n}"),
    speed=lambda n: trn("{n} day a second", "{n} days a second", n),
    slowest=Phrase("a day in two seconds"),
    jump=Phrase("Jump to day"),
    range=Phrase("Give a day from 1 to {last}."),
    later_are_kept=Phrase("Yes; the later days are kept as another line"),
    keeps_its_rules=Phrase("The campaign keeps its own rules."),
    sealing=Phrase("{commit} seals your orders, and the day is played when everyone has."),
    waiting=Phrase("Sealed. Waiting for the day."),
    reproduce=Phrase("The second replays it as it was played, and can play on from any day."),
)
