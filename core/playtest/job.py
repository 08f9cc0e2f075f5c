"""A trial packed to travel to another process, and the playing of it there."""

import zlib
from functools import lru_cache
from threading import Event

import msgspec

from ..base.errors import BadInput
from ..base.messages import message
from ..battle.scenario.schema import BattleScenario, GeneratedScenario
from ..campaign.scenario.schema import CampaignScenario, LoadedCampaign
from ..characters.character import Character
from ..maps.campaign_map import CampaignMap
from ..maps.map_file import pack_map, unpack_map
from ..rules.ruleset import Rules
from ..saves.save_file import Setup
from .play_game import play_out
from .record import Census, GameRecord, Trial

MOST_TRIALS = 50
Result = tuple[GameRecord, Census]


def pack(trial: Trial) -> bytes:
    """The values themselves go, so a worker needs no files and an edit midway changes nothing."""
    scenario, land = trial.scenario, b""
    if isinstance(scenario, LoadedCampaign):
        text, land = (
            msgspec.json.encode((scenario.scenario, scenario.cast)),
            pack_map(scenario.land),
        )
    else:
        text = msgspec.json.encode(scenario)
    rules_and_setup = msgspec.json.encode((trial.rules, trial.setup))
    parts = zlib.compress(rules_and_setup), zlib.compress(text), land
    generated = isinstance(scenario, GeneratedScenario)
    return msgspec.msgpack.encode((*parts, generated, trial.forbidden, trial.notes_reads))


@lru_cache(2)
def _land(packed: bytes) -> CampaignMap:
    return unpack_map(packed)


# The engine's caches go by the identity of a rule set, so each is unpacked only once.
@lru_cache(MOST_TRIALS)
def _unpack(job: bytes) -> Trial:
    rules_and_setup, text, land, generated, forbidden, notes_reads = msgspec.msgpack.decode(
        job, type=tuple[bytes, bytes, bytes, bool, tuple[str, ...], bool]
    )
    rules, setup = msgspec.json.decode(zlib.decompress(rules_and_setup), type=tuple[Rules, Setup])
    text = zlib.decompress(text)
    scenario: BattleScenario | LoadedCampaign
    if land:
        parts = msgspec.json.decode(text, type=tuple[CampaignScenario, dict[str, Character]])
        scenario = LoadedCampaign(parts[0], _land(land), parts[1])
    else:
        shape = GeneratedScenario if generated else BattleScenario
        scenario = msgspec.json.decode(text, type=shape)
    return Trial(rules, scenario, setup, forbidden=forbidden, notes_reads=notes_reads)


def play_job(job: bytes, seed: int, halt: Event | None = None) -> Result:
    try:
        return play_out(_unpack(job), seed, halt=halt)
    except BadInput as error:
        located = (message("playtest.in_seed", seed=seed, problem=each) for each in error.messages)
        raise BadInput(*located) from None
    except Exception as error:
        error.add_note(f"in the game with seed {seed}")
        raise
