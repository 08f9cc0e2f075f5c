"""Plays one game of a trial, whichever kind it is."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from threading import Event

from ..campaign.scenario.schema import LoadedCampaign
from ..saves.save_file import replacing_on_success
from . import battle_games, campaign_games
from .record import Census, GameRecord, Trial

_ALLOCATIONS_BETWEEN_COLLECTIONS = 50_000


def empty_census(trial: Trial) -> Census:
    if trial.kind == "campaign":
        return campaign_games.empty_census(trial.rules)
    return battle_games.empty_census(trial.rules)


@contextmanager
def _seldom_collecting() -> Iterator[None]:
    """A game makes next to no cycles, and looking for them would take a twentieth of its time."""
    thresholds = gc.get_threshold()
    gc.set_threshold(_ALLOCATIONS_BETWEEN_COLLECTIONS)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)


@_seldom_collecting()
def play_out(
    trial: Trial,
    seed: int,
    save: Path | None = None,
    overwrite: bool = False,
    halt: Event | None = None,
) -> tuple[GameRecord, Census]:
    with replacing_on_success(save, overwrite) if save else nullcontext() as path:
        if isinstance(trial.scenario, LoadedCampaign):
            return campaign_games.play_campaign(trial, trial.scenario, seed, path, overwrite, halt)
        return battle_games.play_battle(trial, trial.scenario, seed, path, overwrite, halt)
