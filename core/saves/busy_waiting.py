"""A connection to an SQLite file that another program may be writing all the time."""

import sqlite3
import time
from typing import Any

_PATIENCE, _PAUSE = 5.0, 0.0005  # seconds


def is_busy(error: Exception) -> bool:
    return getattr(error, "sqlite_errorname", "") == "SQLITE_BUSY"


class PatientConnection(sqlite3.Connection):
    """SQLite itself soon looks only ten times a second, and can miss every gap between the
    commits of a game that is running on. Connect with no timeout."""

    def execute(self, sql: str, parameters: Any = (), /) -> sqlite3.Cursor:
        deadline = time.monotonic() + _PATIENCE
        while True:
            try:
                return super().execute(sql, parameters)
            except sqlite3.OperationalError as error:
                if not is_busy(error) or time.monotonic() > deadline:
                    raise
            time.sleep(_PAUSE)
