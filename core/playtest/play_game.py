"""Plays one game of a trial, whichever kind it is."""

from contextlib import closing, nullcontext
from pathlib import Path
from threading import Event

from ..campaign.scenario.schema import LoadedCampaign
from ..match.saved_match import SCENARIO_SETTINGS
from ..saves.save_file import SaveFile, replacing_on_success
from . import battle_games, campaign_games
from .read_rules import noting_reads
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
    read = set[str]()
    if trial.notes_reads:
        rules, read = noting_reads(trial.rules)
        trial = trial._replace(rules=rules)
    with replacing_on_success(save, overwrite) if save else nullcontext() as path:
        if isinstance(trial.scenario, LoadedCampaign):
            played = campaign_games.play_campaign(
                trial, trial.scenario, seed, path, overwrite, halt
            )
        else:
            played = battle_games.play_battle(trial, trial.scenario, seed, path, overwrite, halt)
        if path and trial.scenario_settings:
            with closing(SaveFile.open(path)) as kept:
                kept.keep_fact(SCENARIO_SETTINGS, trial.scenario_settings)
    played[1].read.update(read)
    return played
