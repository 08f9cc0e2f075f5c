"""What a battle's match and a campaign's share: the game goes no further than its save."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Generic, TypeVar

from ..rules.ruleset import Rules
from ..saves.save_file import SaveFile
from ..seat.bench import Moment

S = TypeVar("S", bound=SaveFile)
G = TypeVar("G")


class SavedMatch(ABC, Generic[S, G]):
    """A game `G` which, once it has a save `S`, is written there at every step."""

    _unit: str  # of its time
    _kept: tuple[S, Moment] | None = None  # the save, and the step at which the game stands
    draft_rules: Rules | None = None  # until they are adopted

    @abstractmethod
    def _read(self, save: S, step: Moment) -> G: ...

    @abstractmethod
    def _take_up(self, game: G) -> None: ...

    @property
    def save(self) -> S | None:
        return self._kept[0] if self._kept else None

    def _keep_in(self, save: S, head: Moment) -> None:
        save.hold()
        self._kept = save, head

    def rewind(self, step: Moment) -> None:
        assert self._kept is not None
        save, head = self._kept
        game = self._read(save, step)
        save.rewind(head, step, f"rewound to here from {self._unit} {head.turn}")
        self._take_up(game)
        self._kept = save, step

    def _record(self, write: Callable[[S, Moment], Moment]) -> None:
        if self._kept:
            save, head = self._kept
            with self._undone_on_failure():
                self._kept = save, write(save, head)

    @contextmanager
    def _undone_on_failure(self) -> Iterator[None]:
        """The game goes back to what the save holds."""
        try:
            yield
        except Exception:
            if save := self.save:
                with save.held_still() as head:
                    self._take_up(self._read(save, head))
                self._kept = save, head
            raise
