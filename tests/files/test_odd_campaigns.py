"""An odd campaign, character, map or patch is refused with a reason, or else can be played.

Each test takes a seed, so a longer hunt only has to call it with more of them.
"""

import zlib
from functools import cache
from random import Random

import msgspec
import pytest
from support.campaign_stage import sit
from support.mutations import NUMBERS, SAMPLES, assert_plays, mutated, read_or_refused, sample, war
from support.stage import Stage

from tigertally.core.campaign.scenario.checks import campaign_faults
from tigertally.core.campaign.scenario.schema import as_lord
from tigertally.core.characters.schema import character_of, character_text
from tigertally.core.files.characters import read_character_file
from tigertally.core.files.maps.building import amend_land
from tigertally.core.files.maps.patches import decode_patch
from tigertally.core.files.rules import loading
from tigertally.core.files.scenarios.campaigns import read_campaign
from tigertally.core.files.toml import reader
from tigertally.core.files.toml.changes import edited
from tigertally.core.files.toml.reader import Source
from tigertally.core.maps.map_file import pack_map, unpack_map
from tigertally.tui.maps.viewer import MapViewer

SOURCE = Source(str(SAMPLES / "campaign.toml"), "")
# Short, so that a few days hold a month's end and a whole battle.
BRISK = {"campaign.calendar.month": 3, "campaign.battle.turns": 2}
PLACES = "Easton", "Weston", "Easton pass", "45.79, 10.01", "45.3, 10.6", "0, 0", "1e999, 3"
NAMES = "red", "blue", "town", "pass", "attack", "raid", "entrust", "camp", "listed", "horse"


def changed(plain, values):
    for key, value in values.items():
        plain = edited(plain, key.split(".") if isinstance(key, str) else list(key), value, "")
    return plain


@cache
def brisk():
    return loading.checked(changed(loading.shipped_plain(), BRISK), SOURCE)


def lively():
    """A siege, a raid, a battle, and a commander who raises troops."""
    peng = sample("campaign")["sides"]["red"]["armies"][1]
    attacker = peng | {"at": "45.49, 10.94", "orders": [{"do": "attack", "to": ["North Easton"]}]}
    recruiter = peng | {"commander": {}, "orders": [{"do": "entrust"}]}
    lord = sample("campaign")["sides"]["red"]["armies"][0]
    return changed(sample("campaign"), {"sides.red.armies": [lord, attacker, recruiter]})


@cache
def script():
    return read_campaign(brisk(), lively(), SOURCE)


def assert_plays_and_shows(match, days):
    assert_plays(match, days)
    stage = sit(match)
    for keys in ("", "b", "w", "m", "r", "v", "o", "g", "x"):
        del stage.pages[1:]
        assert stage.press(*keys).text.strip()


def test_the_campaign_that_is_made_odd_has_a_battle_a_siege_and_a_payday():
    match = war(brisk(), script())
    happened = {type(event).__name__ for _ in range(5) for event in match.commit({})}
    assert {"Fought", "Besieged", "Accounts"} <= happened


@pytest.mark.parametrize("seed", range(25))
def test_a_campaign_with_other_values(seed):
    plain = mutated(lively(), Random(seed), PLACES + NAMES)
    if odd := read_or_refused(read_campaign, brisk(), plain, SOURCE):
        assert_plays_and_shows(war(brisk(), odd, seed), 4)


@pytest.mark.parametrize("seed", range(15))
def test_a_character_with_other_values(seed):
    rules, plain = brisk(), mutated(sample("character"), Random(seed))
    if papers := read_or_refused(read_character_file, rules, plain, SOURCE):
        him = character_of(rules, papers)
        written = Source("", character_text(rules, him))
        assert (
            character_of(rules, read_character_file(rules, reader.parse(written), written)) == him
        )
        plain = changed(lively(), {"sides.red.armies.1": None})
        assert_plays(war(rules, as_lord(read_campaign(rules, plain, SOURCE), "red", him)), 2)


def assert_map_serves(land):
    assert unpack_map(pack_map(land)).places == land.places
    viewer = MapViewer(land, brisk().marching, lambda cell: None)
    assert Stage(viewer).press("+", "enter", "L", "i").text.strip()
    if not campaign_faults(brisk(), land, script().scenario):
        assert_plays(war(brisk(), script()._replace(land=land)), 4)


@pytest.mark.parametrize("seed", range(15))
def test_a_map_with_other_values(seed):
    dice, whole = Random(seed), pack_map(script().land)
    plain = msgspec.msgpack.decode(zlib.decompress(whole[10:]))
    layer = dice.choice(["metres", "cover", "region"])
    cells = bytearray(plain[layer])
    cells[dice.randrange(len(cells))] = dice.randrange(256)
    plain = plain | {layer: bytes(cells)} if seed % 4 == 0 else mutated(plain, dice)
    body = msgspec.msgpack.encode(_within_64_bits(plain))
    if land := read_or_refused(unpack_map, whole[:10] + zlib.compress(body)):
        assert_map_serves(land)


def _within_64_bits(plain):
    if isinstance(plain, dict):
        return {key: _within_64_bits(value) for key, value in plain.items()}
    if isinstance(plain, list):
        return [_within_64_bits(value) for value in plain]
    return (1 << 63) - 1 if plain == NUMBERS[-1] else plain


@pytest.mark.parametrize("seed", range(12))
def test_a_patch_with_other_values(seed):
    plain = mutated(sample("patch"), Random(seed), PLACES)
    patch = read_or_refused(decode_patch, plain, SOURCE)
    if land := patch and read_or_refused(amend_land, brisk(), script().land, patch, SOURCE, ()):
        assert_map_serves(land)
