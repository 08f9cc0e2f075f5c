"""What a table needs of the game on it. It knows nothing else of battles or campaigns."""

from collections.abc import Mapping
from contextlib import closing
from pathlib import Path
from typing import NamedTuple, Protocol

from msgspec import Struct

from ..base.messages import Message
from ..saves.save_file import SaveFile

SEATING = "seating"  # the name of that fact in a save


class Seating(Struct, frozen=True):
    """How a game is shared. It is kept in the save, and holds no credential."""

    players: tuple[str, ...]  # the seats that people play; the computer has the rest
    token: str  # finds the game's invitations again, wherever its save is moved
    hotseat: bool = False
    clock: int = 0  # seconds a turn; 0 for none
    stand_in: int = 0  # seconds until the computer holds an empty seat; 0 for never


def seating_of(path: Path) -> Seating | None:
    """None for a game that has never been shared."""
    with closing(SaveFile.open(path)) as save:
        return save.fact(SEATING, Seating)


class UmpireResult(NamedTuple):
    reply: bytes = b""
    changed: bool = False  # some seat's view may be different now
    announcement: Message | None = None  # everyone is told this, and all commits are unsealed


class SharedGame(Protocol):
    """A method that refuses raises BadInput, in words that the asking seat may be told."""

    kind: str
    save: SaveFile

    def seats(self) -> dict[str, Message]:
        """Every seat that a person could play, with its title, which is public."""

    def seat_people(self, players: tuple[str, ...]) -> None:
        """Called once, before any view. The computer plays the other seats."""

    @property
    def now(self) -> int:
        """The game's own time, which orders are stamped with."""

    @property
    def over(self) -> bool: ...

    @property
    def mid_turn(self) -> bool:
        """Whether a brief play has left the turn unfinished."""

    @property
    def quiet_turns(self) -> int:
        """How long "until news" runs without any."""

    def acts(self, seat: str) -> bool:
        """Whether the table must wait for this seat; not for one that is out of the game."""

    def is_officer(self, seat: str) -> bool:
        """Whether it is a subordinate's, whose fate the other seats must not be able to tell."""

    def hides_absence(self, seat: str) -> bool:
        """Whether skipping this seat now, if it does not act, would give away a secret."""

    def view(self, seat: str) -> bytes:
        """All that this seat's process is ever sent of the game; also for UMPIRE and WATCH."""

    def check(self, seat: str, orders: bytes) -> None:
        """Refuses what cannot be read, or is not this seat's to order. No bytes are no orders."""

    def play(self, orders: Mapping[str, bytes], brief: bool) -> None:
        """Plays and saves a turn, or if brief the least part of one. The computer plays any
        seat that is not named. If it raises, nothing has happened."""

    def has_news(self, seat: str, since: int) -> bool: ...

    def umpire(self, act: bytes) -> UmpireResult:
        """Whatever changes the game is logged in its save."""
