"""What a designer may ask of a saved game: its past, and its rules."""

from pathlib import Path
from typing import Any, Literal, NamedTuple, Protocol

from ..base.ids import Side
from ..base.messages import Message
from ..rules.ruleset import Rules

Eyes = Side | Literal["truth"]
RemarkKind = Literal["note", "rules", "umpire"]


class Moment(NamedTuple):
    """The game as it stood after one commit, or after a change of rules."""

    id: int
    parent: int | None
    round: int
    turn: int
    over: bool
    hash: str
    rules: int


class Remark(NamedTuple):
    moment: int
    turn: int
    kind: RemarkKind
    text: Message


class HistoryReader(Protocol):
    """The past of any kind of game."""

    @property
    def path(self) -> Path:
        """Of its save."""

    @property
    def side(self) -> str:
        """The player's."""

    def lines(self) -> list[list[Moment]]:
        """Every line of play from the start, the oldest first."""

    def head(self) -> Moment: ...

    def secret(self, eyes: str) -> bool:
        """Whether looking through these eyes now would be an umpire's act, not yet marked."""

    def remarks(self) -> list[Remark]: ...

    def note(self, moment: Moment, text: str) -> None: ...

    def rewind(self, moment: Moment) -> None: ...

    def command(self) -> list[str]:
        """The words of the command that begins this game again, with the same dice."""

    def write(self, path: Path, text: str, overwrite: bool) -> None: ...


class RuleValue(NamedTuple):
    """One rule value, as TOML; empty where a rule set does not have it."""

    key: str
    draft: str
    live: str
    shipped: str
    help: str
    at_muster: bool  # units already on the field keep what they were given by it


class RulePair(NamedTuple):
    """Two rule sets to try on this game's scenario."""

    name: str
    variant: str | None
    difficulty: str
    scenario: Any  # a battle's or a campaign's, which a screen only passes on
    base: Rules
    changed: Rules
    base_settings: list[str]  # how each differs from the shipped rules, as KEY=VALUE
    changed_settings: list[str]
    scenario_settings: tuple[str, ...] = ()  # how the scenario differs from its file
    seed: int = 0
    side: str = "red"  # the player's


class RulesEditor(Protocol):
    """A draft of the rules. The game keeps its own until the draft is adopted."""

    file: Path | None

    def values(self) -> list[RuleValue]: ...

    def pending(self) -> list[RuleValue]:
        """Where the draft differs from the rules in play."""

    def set(self, key: str, text: str) -> None: ...

    def discard(self) -> None: ...

    def adopt(self) -> None: ...

    def write(self, path: Path, overwrite: bool) -> int:
        """Only what differs from the shipped rules. Returns how many values that is."""

    def load(self, path: Path) -> None: ...

    def pairing(self) -> RulePair: ...
