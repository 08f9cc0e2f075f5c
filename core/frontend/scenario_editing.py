"""What the scenario editor may ask for. A scenario in the making is plain data, as in its file."""

from typing import Any, Protocol

from ..base.errors import BadInput
from ..base.ids import Side
from ..base.messages import Message
from ..battle.view.session import BattleSession
from ..rules.ruleset import Rules
from ..rules.schema import Fault

Plain = dict[str, Any]


class SaveConflict(BadInput):
    """Saving would replace something that the designer has not seen. Ask, and try again."""


class ScenarioEditing(Protocol):
    rules: Rules
    opened: Plain
    file: str | None  # None until a shipped or quick scenario is given a file of its own
    suggestion: str  # a name for that file
    remark: Message | None  # what the designer should know on opening it

    def tidied(self, plain: Plain) -> Plain:
        """As the reader would take it. Raises BadInput for a value that no file may hold."""

    def faults(self, plain: Plain) -> list[Fault]:
        """What `check` would say of it and of its variants."""

    def varied(self, plain: Plain, variant: str) -> Plain: ...

    def difference(self, before: Plain, after: Plain) -> Plain:
        """The variant that turns one into the other; empty if they are the same."""

    def trial(
        self, plain: Plain, side: Side, difficulty: str, seed: int | None, variant: str | None
    ) -> BattleSession:
        """A game that is saved nowhere."""

    def save(self, plain: Plain, file: str, overwrite: bool = False) -> None: ...

    def keep(self, plain: Plain | None) -> None:
        """Writes the recovery copy, or with None throws it away."""

    def recovered(self) -> Plain | None:
        """What an editor that did not end well left behind."""
