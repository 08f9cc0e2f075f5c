"""Plays one game of a trial, whichever kind it is."""

from contextlib import nullcontext
from pathlib import Path
from threading import Event

from ..game.campaign.scenario import Script
from ..store.savefile import replacing_on_success
from . import battles, wars
from .record import Census, GameRecord, Trial


def empty_census(trial: Trial) -> Census:
    if trial.kind == "campaign":
        return wars.empty_census(trial.rules)
    return battles.empty_census(trial.rules)


def play_out(
    trial: Trial,
    seed: int,
    save: Path | None = None,
    overwrite: bool = False,
    halt: Event | None = None,
) -> tuple[GameRecord, Census]:
    with replacing_on_success(save, overwrite) if save else nullcontext() as path:
        if isinstance(trial.scenario, Script):
            return wars.play_war(trial, trial.scenario, seed, path, overwrite, halt)
        return battles.play_battle(trial, trial.scenario, seed, path, overwrite, halt)
