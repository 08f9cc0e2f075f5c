"""A save is one SQLite file: its own rules, a snapshot after every commit, and the orders given.

Snapshots form a tree, each naming its parent, so that going back never loses a line of play.
What a snapshot holds is bytes here: each kind of game brings its own way of reading them.
"""

import os
import sqlite3
import zlib
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal, NamedTuple, Self, TypeVar

import msgspec
from msgspec import Struct

from ..base.errors import BadInput
from ..base.messages import Message, message
from ..battle.game.state import fingerprint
from ..files.reading import reading
from ..files.writing import insist_on_room, write_bytes
from ..rules.ruleset import Rules
from ..seat.bench import Moment, Remark, RemarkKind
from .compression import unpack
from .connection import SaveConnection, connect, in_memory, write_save
from .upgrades import newest_format, upgrade

FORMAT = newest_format()
_APPLICATION = 0x54494754  # "TIGT"
_SCHEMA = (
    "CREATE TABLE facts (name TEXT PRIMARY KEY, value NOT NULL)",
    "CREATE TABLE rules (id INTEGER PRIMARY KEY, json BLOB NOT NULL)",
    """CREATE TABLE steps (
        id INTEGER PRIMARY KEY, parent INTEGER REFERENCES steps, round INTEGER NOT NULL,
        turn INTEGER NOT NULL, over INTEGER NOT NULL, hash TEXT NOT NULL,
        rules INTEGER NOT NULL REFERENCES rules, orders BLOB NOT NULL, state BLOB NOT NULL,
        events BLOB NOT NULL)""",
    """CREATE TABLE remarks (
        step INTEGER NOT NULL REFERENCES steps, turn INTEGER NOT NULL, kind TEXT NOT NULL,
        text TEXT NOT NULL)""",
    "CREATE TABLE drafts (name TEXT PRIMARY KEY, value BLOB NOT NULL)",
)

T = TypeVar("T")


class Setup(Struct, frozen=True):
    """How a game was begun."""

    scenario: str  # as it was asked for
    title: str
    seed: int
    side: str
    difficulty: str
    variant: str | None = None
    bots: dict[str, str] = {}
    levels: dict[str, str] = {}  # each side's own difficulty, when people play each other


class Snapshot(NamedTuple):
    """A game as it stands, with the orders and the events that brought it there."""

    round: int
    turn: int
    over: bool
    state: bytes
    orders: bytes = b""
    events: bytes = b""


class Opening(NamedTuple):
    kind: str  # "battle" or "campaign"
    setup: Setup
    rules: Rules
    first: Snapshot
    blobs: Mapping[str, bytes] = {}  # what never changes, such as the scenario and its map


def insist_on_room_for_save(path: Path, overwrite: bool) -> None:
    if os.path.isdir(path):
        raise BadInput(message("save.is_folder", path=path))
    if os.path.lexists(path) and not overwrite:
        raise BadInput(message("save.exists", path=path))
    insist_on_room(path, overwrite)


@contextmanager
def replacing_on_success(path: Path, overwrite: bool) -> Iterator[Path]:
    """Where to play a whole game that is to be kept in `path`. A failure spares what was there."""
    insist_on_room_for_save(path, overwrite)
    if not os.path.lexists(path):
        yield path
        return
    with TemporaryDirectory(prefix="tigertally-") as folder:
        yield (draft := Path(folder, "game"))
        write_save(path, draft.read_bytes(), overwrite)


class SaveFile(SaveConnection):
    @classmethod
    def create(cls, path: Path, opening: Opening, overwrite: bool = False) -> Self:
        """The file appears whole or not at all, and takes no other's place unasked."""
        insist_on_room_for_save(path, overwrite)
        with closing(cls(path, in_memory())) as draft:
            draft._begin(opening)
            write_save(path, draft._database.serialize(), overwrite)
        return cls.open(path)

    def _begin(self, opening: Opening) -> None:
        self._database.execute("PRAGMA auto_vacuum = FULL")  # so that thinning shrinks the file
        with self._writing() as database:
            database.execute(f"PRAGMA application_id = {_APPLICATION}")
            database.execute(f"PRAGMA user_version = {FORMAT}")
            for table in _SCHEMA:
                database.execute(table)
            self._set("kind", opening.kind)
            self._set("setup", zlib.compress(msgspec.json.encode(opening.setup)))
            for name, data in opening.blobs.items():
                self._set(f"blob {name}", zlib.compress(data))
            self._add_step(None, self._add_rules(opening.rules), opening.first)

    @classmethod
    def open(cls, path: Path) -> Self:
        """The header is read first, so that SQLite never touches a file that is not ours."""
        with reading(path, message("save.missing", path=path)), path.open("rb") as file:
            header = file.read(100)
        if header[:16] != b"SQLite format 3\0" or int.from_bytes(header[68:72]) != _APPLICATION:
            raise BadInput(message("save.foreign" if header else "save.empty", path=path))
        if (version := int.from_bytes(header[60:64])) > FORMAT:
            raise BadInput(message("save.newer", path=path, version=version, ours=FORMAT))
        mode = "rw" if os.access(path, os.W_OK) else "ro"
        save = cls(path, connect(path, mode))
        try:
            with save._reading() as database:
                if version < 1 or database.execute("PRAGMA quick_check(1)").fetchone()[0] != "ok":
                    raise ValueError(message("save.bad_pages"))
                # SQLite reads the rest of a last page that was cut short as zeros.
                if path.stat().st_size % database.execute("PRAGMA page_size").fetchone()[0]:
                    raise ValueError(message("save.bad_pages"))
            if version < FORMAT:
                save._upgrade(version, mode == "rw")
        except BadInput:
            save.close()
            raise
        return save

    def _upgrade(self, version: int, in_place: bool) -> None:
        """The old file is kept beside the new. One that cannot be written is upgraded in memory."""
        with self._reading() as database:
            if not in_place:
                self._file = self._database = in_memory()
                with closing(database):
                    database.backup(self._database)
            elif not os.path.lexists(old := Path(f"{self.path}.format{version}")):
                write_bytes(old, database.serialize(), False, private=True)
            with self._writing() as database:
                upgrade(database)
            database.execute(f"PRAGMA query_only = {not in_place}")

    @contextmanager
    def held_still(self) -> Iterator[Moment]:
        """Gives the head, which another program cannot thin away until it has been read."""
        with self._reading() as database:
            database.execute("BEGIN")
        try:
            yield self.head()
        finally:
            with suppress(sqlite3.Error):
                database.execute("ROLLBACK")

    def _one(self, query: str, *values: object) -> tuple[Any, ...]:
        row: tuple[Any, ...] | None = self._database.execute(query, values).fetchone()
        if row is None:
            raise ValueError(message("save.no_record"))
        return row

    def _get(self, name: str) -> Any:
        return self._one("SELECT value FROM facts WHERE name = ?", name)[0]

    def _set(self, name: str, value: bytes | int | str) -> None:
        self._database.execute("REPLACE INTO facts VALUES (?, ?)", (name, value))

    def _add_rules(self, rules: Rules) -> int:
        packed = zlib.compress(msgspec.json.encode(rules))
        return (
            self._database.execute("INSERT INTO rules VALUES (NULL, ?)", (packed,)).lastrowid or 0
        )

    def _add_step(self, parent: int | None, rules: int, snapshot: Snapshot) -> Moment:
        facts = (
            parent,
            snapshot.round,
            snapshot.turn,
            snapshot.over,
            fingerprint(snapshot.state),
            rules,
        )
        packed = [self._pack(part) for part in (snapshot.orders, snapshot.state, snapshot.events)]
        id = self._database.execute(
            "INSERT INTO steps VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)", (*facts, *packed)
        ).lastrowid
        self._set("head", id or 0)
        return Moment(id or 0, *facts)

    def _pack(self, part: bytes) -> bytes:
        return zlib.compress(part, 1)

    def kind(self) -> str:
        with self._reading():
            return msgspec.convert(self._get("kind"), str)

    def setup(self) -> Setup:
        with self._reading():
            return msgspec.json.decode(unpack(self._get("setup")), type=Setup)

    def head(self) -> Moment:
        """The last committed step of the line being played."""
        with self._reading():
            return self._step(self._get("head"))

    def _step(self, id: int) -> Moment:
        row = self._one(
            "SELECT id, parent, round, turn, over, hash, rules FROM steps WHERE id = ?", id
        )
        return msgspec.convert((*row[:4], bool(row[4]), *row[5:]), Moment)

    def read(
        self, step: Moment, part: Literal["state", "orders", "events"], decode: Callable[[bytes], T]
    ) -> T:
        """What `decode` cannot read is reported as damage. A state is checked against its hash."""
        with self._reading():
            data = unpack(self._one(f"SELECT {part} FROM steps WHERE id = ?", step.id)[0])
            if part == "state" and fingerprint(data) != step.hash:
                raise ValueError(message("save.bad_hash", turn=step.turn))
            return decode(data)

    def blob(self, name: str, decode: Callable[[bytes], T]) -> T:
        with self._reading():
            return decode(unpack(self._get(f"blob {name}")))

    def fact(self, name: str, type: type[T]) -> T | None:
        """Something that may change, and that belongs to the whole save."""
        with self._reading() as database:
            row = database.execute("SELECT value FROM facts WHERE name = ?", [name]).fetchone()
            return msgspec.json.decode(row[0], type=type) if row else None

    def keep_fact(self, name: str, value: object) -> None:
        with self._writing():
            self._set(name, msgspec.json.encode(value))

    def rules(self, step: Moment) -> Rules:
        with self._reading():
            packed = self._one("SELECT json FROM rules WHERE id = ?", step.rules)[0]
            return msgspec.json.decode(unpack(packed), type=Rules)

    def draft(self, name: str, decode: Callable[[bytes], T]) -> T | None:
        """Something that lasts until the head moves on, such as a seat's unsent orders."""
        with self._reading() as database:
            row = database.execute("SELECT value FROM drafts WHERE name = ?", [name]).fetchone()
            return decode(row[0]) if row else None

    def keep_draft(self, head: Moment, name: str, data: bytes) -> None:
        with self._writing() as database:
            self._insist_on(head)
            database.execute("REPLACE INTO drafts VALUES (?, ?)", (name, data))

    def append(self, head: Moment, snapshot: Snapshot) -> Moment:
        """One transaction: after any crash, the file holds either the old head or the new."""
        with self._writing() as database:
            self._insist_on(head)
            database.execute("DELETE FROM drafts")
            return self._add_step(head.id, head.rules, snapshot)

    def amend(
        self,
        head: Moment,
        snapshot: Snapshot,
        kind: RemarkKind,
        why: Message,
        rules: Rules | None = None,
    ) -> Moment:
        """A step in which no time passes: the rules change, or an umpire acts. Drafts stay."""
        with self._writing():
            self._insist_on(head)
            step = self._add_step(
                head.id, self._add_rules(rules) if rules else head.rules, snapshot
            )
            self._add_remark(step, kind, why)
            return step

    def thin(self, steps: Iterable[Moment]) -> None:
        """Deletes these steps, but never the first or the head. The step before each takes
        its children and its remarks."""
        with self._writing() as database:
            head = self._get("head")
            for step in steps:
                row = database.execute("SELECT parent FROM steps WHERE id = ?", [step.id])
                if step.id != head and (parent := (row.fetchone() or [None])[0]):
                    self._before_deleting(step)
                    moved = parent, step.id
                    database.execute("UPDATE steps SET parent = ? WHERE parent = ?", moved)
                    database.execute("UPDATE remarks SET step = ? WHERE step = ?", moved)
                    database.execute("DELETE FROM steps WHERE id = ?", [step.id])
            database.execute("DELETE FROM rules WHERE id NOT IN (SELECT rules FROM steps)")

    def _before_deleting(self, step: Moment) -> None:
        """Moves whatever must outlast the step into its children."""

    def rewind(self, head: Moment, step: Moment, why: Message) -> None:
        """Moves the head. The steps after it stay, as another line of play."""
        with self._writing():
            self._insist_on(head)
            self._set("head", step.id)
            self._database.execute("DELETE FROM drafts")
            self._add_remark(step, "umpire", why)

    def remark(self, step: Moment, kind: RemarkKind, text: Message) -> None:
        with self._writing():
            self._add_remark(step, kind, text)

    def _add_remark(self, step: Moment, kind: RemarkKind, text: Message) -> None:
        row = step.id, step.turn, kind, msgspec.json.encode(text).decode()
        self._database.execute("INSERT INTO remarks VALUES (?, ?, ?, ?)", row)

    def remarks(self) -> list[Remark]:
        with self._reading() as database:
            rows = database.execute("SELECT * FROM remarks ORDER BY rowid").fetchall()
            found = [(*row[:3], msgspec.json.decode(row[3], type=Message)) for row in rows]
            for *_, text in found:
                str(text)  # fails here, as damage, if it lacks a field
            return msgspec.convert(found, list[Remark])

    def steps(self) -> list[Moment]:
        """Of every line of play, oldest first."""
        with self._reading() as database:
            ids = database.execute("SELECT id FROM steps ORDER BY id").fetchall()
            steps = [self._step(id) for (id,) in ids]
            known = {None, *(step.id for step in steps)}
            if any(step.parent not in known or (step.parent or 0) >= step.id for step in steps):
                raise ValueError(message("save.out_of_order"))
            return steps

    def _insist_on(self, head: Moment) -> None:
        """By its hash too, since thinning lets a step's number be used again."""
        same = (
            "SELECT 1 FROM facts, steps WHERE name = 'head' AND value = id AND (id, hash) = (?, ?)"
        )
        ours = self._one("PRAGMA user_version")[0] == FORMAT
        if not (ours and self._database.execute(same, (head.id, head.hash)).fetchone()):
            raise BadInput(message("save.overtaken", path=self.path))
