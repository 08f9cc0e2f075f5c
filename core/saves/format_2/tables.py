"""What format 2 changes in the save's own tables."""

import sqlite3

from msgspec import json


def keep_remarks_as_messages(database: sqlite3.Connection) -> None:
    """Format 1 kept English, which stays as it was written."""
    for row, text in database.execute("SELECT rowid, text FROM remarks").fetchall():
        kept = json.encode({"code": "base.verbatim", "fields": [["text", text]]}).decode()
        database.execute("UPDATE remarks SET text = ? WHERE rowid = ?", (kept, row))
