"""Brings a save of an earlier format up to this one. docs/formats.md says when that is needed.

Records are changed as plain lists and tables, since the types that wrote them are gone.
"""

import sqlite3
from collections.abc import Callable, Mapping
from functools import reduce
from operator import getitem
from types import ModuleType
from typing import Any, NamedTuple

from msgspec import json, msgpack

from ..battle.game.state import fingerprint
from .compression import pack_like, unpack
from .format_2 import battle as battle_2
from .format_2 import campaign as campaign_2
from .format_2.rules import upgrade_rules
from .format_2.tables import keep_remarks_as_messages

Change = Callable[[Any], object]  # alters plain data in place


def _nothing(_: Any) -> None:
    pass


class FormatUpgrade(NamedTuple):
    """From one format to the next."""

    values: Mapping[str, object] = {}  # new rule values by dotted key, set to play as before
    rules: Change = _nothing  # any other change to a rule set
    battle: Change = _nothing  # a battle's state, also when it is open in a campaign
    campaign: Change = _nothing  # a campaign's state
    battle_events: Change = _nothing  # a step's list of them, also of a battle in a campaign
    campaign_events: Change = _nothing
    battle_scenario: Change = _nothing
    campaign_scenario: Change = _nothing  # the scenario, and the characters that it names
    tables: Callable[[sqlite3.Connection], object] = _nothing  # the file's own
    drops_drafts: bool = False  # unsent orders can no longer be read


# The first leads from format 1 to 2. Adding one raises the format; none is ever changed.
UPGRADES: list[FormatUpgrade] = [
    FormatUpgrade(
        rules=upgrade_rules,
        tables=keep_remarks_as_messages,
        battle=battle_2.upgrade_state,
        battle_events=battle_2.upgrade_events,
        campaign=campaign_2.upgrade_state,
        campaign_events=campaign_2.upgrade_events,
    )
]


def newest_format() -> int:
    return len(UPGRADES) + 1


def upgrade(database: sqlite3.Connection) -> None:
    """Within the caller's transaction, and on every line of play."""
    (version,) = database.execute("PRAGMA user_version").fetchone()
    (kind,) = database.execute("SELECT value FROM facts WHERE name = 'kind'").fetchone()
    for step in UPGRADES[version - 1 :]:
        _apply(database, step, kind == "campaign")
    database.execute(f"PRAGMA user_version = {newest_format()}")


def _apply(database: sqlite3.Connection, step: FormatUpgrade, campaign: bool) -> None:
    def rewrite(table: str, column: str, codec: ModuleType, change: Change, only: str = "") -> None:
        for (row,) in database.execute(f"SELECT rowid FROM {table} {only}").fetchall():
            where = f"WHERE rowid = {row}"
            (old,) = database.execute(f"SELECT {column} FROM {table} {where}").fetchone()
            data = unpack(old)
            new = _changed(data, codec, change)
            database.execute(f"UPDATE {table} SET {column} = ? {where}", [pack_like(old, new)])
            if column == "state":
                # A state that did not match its hash before must not match it now.
                hashes = fingerprint(new), fingerprint(data)
                database.execute(f"UPDATE steps SET hash = ? {where} AND hash = ?", hashes)

    def rules(plain: Any) -> None:
        step.rules(plain)
        for key, value in step.values.items():
            *tables, name = key.split(".")
            reduce(getitem, tables, plain)[name] = value

    def campaign_state(plain: Any) -> None:
        if plain["battle"]:
            plain["battle"] = _changed(plain["battle"], msgpack, step.battle)
        step.campaign(plain)

    def days(plain: Any) -> None:
        if plain and plain[-1][0] == "Postscript":
            step.battle_events(plain[-1][2])
        step.campaign_events(plain)

    scenario = step.campaign_scenario if campaign else step.battle_scenario
    rewrite("rules", "json", json, rules)
    rewrite("facts", "value", json, scenario, "WHERE name = 'blob scenario'")
    rewrite("steps", "state", msgpack, campaign_state if campaign else step.battle)
    rewrite("steps", "events", msgpack, days if campaign else step.battle_events)
    step.tables(database)
    if step.drops_drafts:
        database.execute("DELETE FROM drafts")


def _changed(data: bytes, codec: ModuleType, change: Change) -> bytes:
    change(plain := codec.decode(data))
    return bytes(codec.encode(plain))
