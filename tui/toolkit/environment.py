"""The environment variables that must be right before Textual is imported."""

import os


def prepare_environment() -> None:
    os.environ.setdefault("ESCDELAY", "30")
    # Rich prefers these to the terminal's true size.
    for name in ("COLUMNS", "LINES"):
        os.environ.pop(name, None)
