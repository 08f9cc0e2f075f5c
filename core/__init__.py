"""The headless game. The names in `__all__` are its public API; its folders are internal.

They load on first use, so that importing a screen's few modules does not import the referee.
"""

from importlib import import_module
from typing import Any

from .base import compiled

compiled.load()

_HOMES = {
    ".api": ("Battle", "Campaign", "Match", "load_scenario", "run_batch"),
    ".base.errors": ("BadInput",),
    ".battle.protocol.cards": ("Card",),
    ".battle.protocol.orders": (
        "Command", "Concede", "Drum", "Follow", "Go", "Hold", "Order", "Place", "Play", "Pursue",
        "Relieve", "Scout", "Trigger", "Withdraw",
    ),
    ".battle.view.bots": ("Bot",),
    ".battle.view.view": ("View",),
}  # fmt: skip
__all__ = [name for names in _HOMES.values() for name in names] + ["war"]


def __getattr__(name: str) -> Any:
    if name == "war":
        return import_module(".war", __name__)
    for home, names in _HOMES.items():
        if name in names:
            return getattr(import_module(home, __name__), name)
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
