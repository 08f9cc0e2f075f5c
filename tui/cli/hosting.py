"""Hosting a table and joining one."""

import typer


def register(app: typer.Typer) -> None:
    pass
