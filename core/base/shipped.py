"""Reads the TOML files that come with the game."""

from importlib.resources.abc import Traversable
from typing import Any

import tomli


def read_shipped(path: Traversable) -> dict[str, Any]:
    """tomli is tomllib compiled, and three times as fast. Every launch reads some 120 kB."""
    return tomli.loads(path.read_text(encoding="utf-8"))
