"""Plays one game of a trial, whichever kind it is."""

from contextlib import nullcontext
from pathlib import Path
from threading import Event

from ..campaign.scenario.schema import LoadedCampaign
from ..saves.save_file import replacing_on_success
from . import battle_games, campaign_games
from .record import Census, GameRecord, Trial


def empty_census(trial: Trial) -> Census:
    if trial.kind == "campaign":
        return campaign_games.empty_census(trial.rules)
    return battle_games.empty_census(trial.rules)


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
