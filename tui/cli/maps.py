"""Building, asking and viewing maps."""

import typer


def register(app: typer.Typer) -> None:
    pass
