"""What a battle's match and a campaign's share: the game goes no further than its save."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Generic, Literal, TypeVar

from ..base.messages import Message, message
from ..rules.ruleset import Rules
from ..saves.save_file import SaveFile, Setup
from ..seat.bench import Moment

SCENARIO_SETTINGS = "scenario_settings"  # a fact of the save
S = TypeVar("S", bound=SaveFile)
G = TypeVar("G")


class SavedMatch(ABC, Generic[S, G]):
    """A game `G` which, once it has a save `S`, is written there at every step."""

    setup: Setup
    time_unit: Literal["turn", "day"]
    _kept: tuple[S, Moment] | None = None  # the save, and the step at which the game stands
    draft_rules: Rules | None = None  # until they are adopted
    scenario_settings: tuple[str, ...] = ()  # KEY=VALUE, that were laid over its scenario's file

    @property
    @abstractmethod
    def rules(self) -> Rules: ...

    @property
    @abstractmethod
    def batch_scenario(self) -> object:
        """What a batch of games like this one is played from."""

    @staticmethod
    @abstractmethod
    def read_at_muster(key: str) -> bool:
        """Whether units that are already in the game keep what this rule value gave them."""

    @abstractmethod
    def adopt(self, rules: Rules, changes: Message) -> None:
        """From now on the game is played by other rules, and its save says so."""

    @abstractmethod
    def _read(self, save: S, step: Moment) -> G: ...

    @abstractmethod
    def _use(self, game: G) -> None: ...

    @property
    def save(self) -> S | None:
        return self._kept[0] if self._kept else None

    def _keep_in(self, save: S, head: Moment) -> None:
        save.hold()
        if self.scenario_settings:
            save.keep_fact(SCENARIO_SETTINGS, self.scenario_settings)
        else:
            self.scenario_settings = save.fact(SCENARIO_SETTINGS, tuple[str, ...]) or ()
        self._kept = save, head

    def rewind(self, step: Moment) -> None:
        assert self._kept is not None
        save, head = self._kept
        game = self._read(save, step)
        save.rewind(head, step, message(f"save.rewound_from_{self.time_unit}", turn=head.turn))
        self._use(game)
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
                    self._use(self._read(save, head))
                self._kept = save, head
            raise
