"""A save is one SQLite file: its own rules, a snapshot after every commit, and the orders given.

Snapshots form a tree, each naming its parent, so that going back never loses a line of play.
"""

import os
import sqlite3
import zlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from ..base.errors import BadInput
from ..base.ids import Side
from ..game import state as states
from ..game.state import State
from ..protocol.events import AnyEvent
from ..protocol.orders import Instruction
from ..rules.book import Rules
from ..rules.scenario import Scenario
from ..seat.bench import Moment, Remark, RemarkKind

FORMAT = 1
_APPLICATION = 0x54494754  # "TIGT"
_MOST_STATE = 256 << 20
_SCHEMA = (
    "CREATE TABLE facts (name TEXT PRIMARY KEY, value NOT NULL)",
    "CREATE TABLE rules (id INTEGER PRIMARY KEY, json BLOB NOT NULL)",
    """CREATE TABLE steps (
        id INTEGER PRIMARY KEY, parent INTEGER REFERENCES steps, round INTEGER NOT NULL,
        turn INTEGER NOT NULL, over INTEGER NOT NULL, hash TEXT NOT NULL,
        rules INTEGER NOT NULL REFERENCES rules, orders BLOB NOT NULL, state BLOB NOT NULL,
        events BLOB NOT NULL)""",
    """CREATE TABLE remarks (
        step INTEGER NOT NULL REFERENCES steps, kind TEXT NOT NULL, text TEXT NOT NULL)""",
)

Orders = dict[Side, list[Instruction]]


class Setup(Struct, frozen=True):
    """How a game was begun."""

    scenario: str  # as it was asked for
    title: str
    seed: int
    side: Side
    difficulty: str
    variant: str | None = None
    bots: dict[Side, str] = {}


Start = tuple[Setup, Scenario]


class Save:
    def __init__(self, path: Path, database: sqlite3.Connection) -> None:
        self.path, self._database = path, database

    @classmethod
    def create(
        cls, path: Path, start: Start, rules: Rules, state: State, overwrite: bool = False
    ) -> "Save":
        """The file appears whole or not at all, and takes no other's place unasked."""
        taken = BadInput(
            f"{path}: already exists; resume it, name another file, or add --overwrite"
        )
        if os.path.isdir(path):
            raise BadInput(f"{path}: is a folder; name a file to save in")
        if os.path.lexists(path) and not overwrite:
            raise taken
        draft = path.with_name(f".{path.name[:40]}.{os.getpid()}")
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            os.close(os.open(draft, os.O_CREAT | os.O_TRUNC | os.O_WRONLY, 0o600))
            save = cls(path, sqlite3.connect(draft, isolation_level=None))
            try:
                save._begin(start, rules, state)
            finally:
                save.close()
            if os.path.lexists(path) and not overwrite:
                raise taken
            # A journal left by a crash would be rolled back into the new file.
            Path(f"{path}-journal").unlink(missing_ok=True)
            draft.replace(path)
        except (OSError, sqlite3.Error) as error:
            raise BadInput(f"{path}: cannot be written: {_cause(error)}") from None
        finally:
            with suppress(OSError):
                draft.unlink()
        return cls.open(path)

    def _begin(self, start: Start, rules: Rules, state: State) -> None:
        with self._writing() as database:
            database.execute(f"PRAGMA application_id = {_APPLICATION}")
            database.execute(f"PRAGMA user_version = {FORMAT}")
            for table in _SCHEMA:
                database.execute(table)
            self._set("setup", zlib.compress(msgspec.json.encode(start[0])))
            self._set("scenario", zlib.compress(msgspec.json.encode(start[1])))
            self._add_step(None, self._add_rules(rules), {}, state)

    @classmethod
    def open(cls, path: Path) -> "Save":
        """The header is read first, so that SQLite never touches a file that is not ours."""
        try:
            if not path.is_file():
                raise BadInput(f"{path}: {'is not a file' if path.exists() else 'no such save'}")
            with path.open("rb") as file:
                header = file.read(100)
        except OSError as error:
            raise BadInput(f"{path}: cannot be read: {error.strerror}") from None
        if header[:16] != b"SQLite format 3\0" or int.from_bytes(header[68:72]) != _APPLICATION:
            raise BadInput(f"{path}: not a Tiger Tally save{'' if header else ': it is empty'}")
        if (version := int.from_bytes(header[60:64])) > FORMAT:
            raise BadInput(
                f"{path}: saved by a newer Tiger Tally (format {version}; this one reads {FORMAT})"
            )
        mode = "rw" if os.access(path, os.W_OK) else "ro"
        uri = f"{path.absolute().as_uri()}?mode={mode}"
        try:
            save = cls(path, sqlite3.connect(uri, uri=True, isolation_level=None))
        except sqlite3.Error as error:
            raise BadInput(f"{path}: cannot be read: {error}") from None
        try:
            with save._reading() as database:
                database.execute("PRAGMA trusted_schema = OFF")
                if version < 1 or database.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
                    raise ValueError("its pages are inconsistent")
        except BadInput:
            save.close()
            raise
        return save

    def close(self) -> None:
        self._database.close()

    @contextmanager
    def _reading(self) -> Iterator[sqlite3.Connection]:
        try:
            yield self._database
        except (sqlite3.Error, zlib.error, msgspec.MsgspecError, ValueError, TypeError) as error:
            busy = getattr(error, "sqlite_errorname", "") == "SQLITE_BUSY"
            trouble = "in use by another program" if busy else f"damaged ({error})"
            raise BadInput(f"{self.path}: the save is {trouble}; it was left untouched") from None

    @contextmanager
    def _writing(self) -> Iterator[sqlite3.Connection]:
        database = self._database
        try:
            database.execute("BEGIN IMMEDIATE")
            yield database
            database.execute("COMMIT")
        except sqlite3.Error as error:
            raise BadInput(f"{self.path}: cannot be written: {_cause(error)}") from None
        finally:
            if database.in_transaction:
                with suppress(sqlite3.Error):
                    database.execute("ROLLBACK")

    def _one(self, query: str, *values: object) -> tuple[Any, ...]:
        row: tuple[Any, ...] | None = self._database.execute(query, values).fetchone()
        if row is None:
            raise ValueError("a record is missing")
        return row

    def _get(self, name: str) -> Any:
        return self._one("SELECT value FROM facts WHERE name = ?", name)[0]

    def _set(self, name: str, value: bytes | int) -> None:
        self._database.execute("REPLACE INTO facts VALUES (?, ?)", (name, value))

    def _add_rules(self, rules: Rules) -> int:
        packed = zlib.compress(msgspec.json.encode(rules))
        return (
            self._database.execute("INSERT INTO rules VALUES (NULL, ?)", (packed,)).lastrowid or 0
        )

    def _add_step(
        self,
        parent: int | None,
        rules: int,
        orders: Orders,
        state: State,
        events: Sequence[AnyEvent] = (),
    ) -> Moment:
        world, encoded = state.world, states.encode(state)
        turn = world.round // world.turn_rounds + 1
        facts = parent, world.round, turn, world.over, states.fingerprint(encoded), rules
        happened = zlib.compress(msgspec.msgpack.encode(events), 1)
        id = self._database.execute(
            "INSERT INTO steps VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
            (*facts, msgspec.json.encode(orders), zlib.compress(encoded, 1), happened),
        ).lastrowid
        self._set("head", id or 0)
        self._set("drafts", b"[]")
        return Moment(id or 0, *facts)

    def setup(self) -> Setup:
        with self._reading():
            return msgspec.json.decode(_unpack(self._get("setup")), type=Setup)

    def head(self) -> Moment:
        """The last committed step of the line being played."""
        with self._reading():
            return self._step(self._get("head"))

    def _step(self, id: int) -> Moment:
        row = self._one(
            "SELECT id, parent, round, turn, over, hash, rules FROM steps WHERE id = ?", id
        )
        return msgspec.convert((*row[:4], bool(row[4]), *row[5:]), Moment)

    def state(self, step: Moment) -> State:
        with self._reading():
            encoded = _unpack(self._one("SELECT state FROM steps WHERE id = ?", step.id)[0])
            if states.fingerprint(encoded) != step.hash:
                raise ValueError(f"turn {step.turn} does not match its hash")
            return states.decode(encoded)

    def rules(self, step: Moment) -> Rules:
        with self._reading():
            packed = self._one("SELECT json FROM rules WHERE id = ?", step.rules)[0]
            return msgspec.json.decode(_unpack(packed), type=Rules)

    def drafts(self) -> list[Instruction]:
        with self._reading():
            return msgspec.json.decode(self._get("drafts"), type=list[Instruction])

    def keep_drafts(self, head: Moment, orders: list[Instruction]) -> None:
        with self._writing():
            self._insist_on(head)
            self._set("drafts", msgspec.json.encode(orders))

    def commit(
        self, head: Moment, orders: Orders, state: State, events: Sequence[AnyEvent]
    ) -> Moment:
        """One transaction: after any crash, the file holds either the old head or the new."""
        with self._writing():
            self._insist_on(head)
            return self._add_step(head.id, head.rules, orders, state, events)

    def adopt(self, head: Moment, rules: Rules, state: State, changes: str) -> Moment:
        """A step in which no time passes, and the rules change."""
        with self._writing():
            self._insist_on(head)
            drafts = self._get("drafts")
            step = self._add_step(head.id, self._add_rules(rules), {}, state)
            self._set("drafts", drafts)
            self._add_remark(step, "rules", changes)
            return step

    def rewind(self, head: Moment, step: Moment, why: str) -> None:
        """Moves the head. The steps after it stay, as another line of play."""
        with self._writing():
            self._insist_on(head)
            self._set("head", step.id)
            self._set("drafts", b"[]")
            self._add_remark(step, "umpire", why)

    def remark(self, step: Moment, kind: RemarkKind, text: str) -> None:
        with self._writing():
            self._add_remark(step, kind, text)

    def _add_remark(self, step: Moment, kind: RemarkKind, text: str) -> None:
        self._database.execute("INSERT INTO remarks VALUES (?, ?, ?)", (step.id, kind, text))

    def remarks(self) -> list[Remark]:
        query = "SELECT step, turn, kind, text FROM remarks JOIN steps ON id = step"
        with self._reading() as database:
            rows = database.execute(f"{query} ORDER BY remarks.rowid").fetchall()
            return msgspec.convert(rows, list[Remark])

    def steps(self) -> list[Moment]:
        """Of every line of play, oldest first."""
        with self._reading() as database:
            ids = database.execute("SELECT id FROM steps ORDER BY id").fetchall()
            steps = [self._step(id) for (id,) in ids]
            known = {None, *(step.id for step in steps)}
            if any(step.parent not in known or (step.parent or 0) >= step.id for step in steps):
                raise ValueError("its turns are out of order")
            return steps

    def events(self, step: Moment) -> list[AnyEvent]:
        """All that truly happened on the way to this step from its parent."""
        with self._reading():
            packed = self._one("SELECT events FROM steps WHERE id = ?", step.id)[0]
            return msgspec.msgpack.decode(_unpack(packed), type=list[AnyEvent])

    def scenario(self) -> Scenario:
        with self._reading():
            return msgspec.json.decode(_unpack(self._get("scenario")), type=Scenario)

    def _insist_on(self, head: Moment) -> None:
        if self._get("head") != head.id:
            raise BadInput(f"{self.path}: another program has played on in this save")


def _unpack(packed: bytes) -> bytes:
    reader = zlib.decompressobj()
    data = reader.decompress(packed, _MOST_STATE)
    if not reader.eof:
        raise ValueError("a record is cut short or too large")
    return data


def _cause(error: OSError | sqlite3.Error) -> str:
    return str(error.strerror or error) if isinstance(error, OSError) else str(error)
