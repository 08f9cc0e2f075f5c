"""The history and the draft of the rules, for the umpire of a shared table."""

from pathlib import Path
from typing import NoReturn

from ..base.errors import BadInput
from ..base.messages import message
from . import wire
from .bench import Moment, Remark, RuleValue
from .codec import pack, unpack
from .connection import TableConnection
from .umpire_actions import AddNote, Call, Rewind, SetRule, UmpireAction


def ask_umpire(connection: TableConnection, action: UmpireAction) -> bytes:
    return connection.ask(wire.Act(pack(action)))


def not_here(*_: object) -> NoReturn:
    raise BadInput(message("table.not_here"))


class RemoteHistoryReader:
    path = Path()

    def __init__(self, connection: TableConnection, side: str) -> None:
        self._connection, self.side = connection, side

    def lines(self) -> list[list[Moment]]:
        return unpack(ask_umpire(self._connection, Call("lines")), list[list[Moment]])

    def head(self) -> Moment:
        return unpack(ask_umpire(self._connection, Call("head")), Moment)

    def secret(self, eyes: str) -> bool:
        return False

    def remarks(self) -> list[Remark]:
        return unpack(ask_umpire(self._connection, Call("remarks")), list[Remark])

    def note(self, moment: Moment, text: str) -> None:
        ask_umpire(self._connection, AddNote(moment, text))

    def rewind(self, moment: Moment) -> None:
        ask_umpire(self._connection, Rewind(moment))

    command = write = not_here


class RemoteRulesEditor:
    file: Path | None = None

    def __init__(self, connection: TableConnection) -> None:
        self._connection = connection

    def values(self) -> list[RuleValue]:
        return unpack(ask_umpire(self._connection, Call("values")), list[RuleValue])

    def pending(self) -> list[RuleValue]:
        return [each for each in self.values() if each.draft != each.live]

    def set(self, key: str, text: str) -> None:
        ask_umpire(self._connection, SetRule(key, text))

    def discard(self) -> None:
        ask_umpire(self._connection, Call("discard"))

    def adopt(self) -> None:
        ask_umpire(self._connection, Call("adopt"))

    write = load = pairing = not_here
