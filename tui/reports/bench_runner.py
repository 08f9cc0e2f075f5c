"""What plays the games that a screen asks for. Screens may not reach the engine themselves."""

from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, Literal, NamedTuple, Protocol

from tigertally.core.playtest.findings import Balance, Exploits, Matters
from tigertally.core.playtest.results import Comparison, GridSweep, Summary, Sweep
from tigertally.core.seat.bench import RulePair

from .background_work import Oversight

Tool = Literal["sim", "sweep", "balance", "exploit", "matters"]
Answer = Summary | Sweep | GridSweep | Balance | Exploits | Matters


class Question(NamedTuple):
    """As the command of that name would be asked."""

    tool: Tool
    words: Sequence[str] = ()  # keys and their values
    games: int = 100
    side: str | None = None
    measure: str = "wins"
    target: str | None = None


class BenchRunner(Protocol):
    """A session is one of this game's kind. All but `compare` go by the changed rules."""

    def compare(self, pairing: RulePair, games: int, oversight: Oversight) -> Comparison: ...

    def keep(self, pairing: RulePair, changed: bool, seed: int) -> Any:
        """Plays one of its games again, into a save. Returns its session."""

    def sides(self, pairing: RulePair) -> list[str]: ...

    def prepare(self, pairing: RulePair, question: Question) -> Callable[[Oversight], Answer]:
        """It refuses a bad question at once."""

    def prepare_kit(
        self, pairing: RulePair, paper: str, path: Path, overwrite: bool
    ) -> Callable[[Oversight], int]:
        """Likewise. The job returns the number of pages."""

    def begin_again(self, pairing: RulePair, settings: Sequence[str]) -> Any:
        """The session of a new game with the same dice, and these values changed."""

    def reopen(self, pairing: RulePair, save: Path) -> Any: ...
