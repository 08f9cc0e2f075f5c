"""What a battle of format 1 holds as phrases reads the same from its codes."""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from msgspec import json, msgpack

from tigertally.core.battle.game.state import decode, encode
from tigertally.core.battle.protocol.events import Showdown, why_declined
from tigertally.core.battle.view.bots import AiBot
from tigertally.core.match.battle.match import BattleMatch
from tigertally.core.saves.battle import BattleSave
from tigertally.core.saves.compression import pack_like, unpack
from tigertally.core.saves.format_2 import battle
from tigertally.tui.common.dice import modifier_name

SAMPLES = Path(__file__).parent / "1"
PHRASES = (
    "Body", "Resistance", "Human", "Charge", "Precision", "Talent: marksmanship",
    "Talent: practice", "Talent: strength", "spear against horse", "own line, flank",
    "their column, rear", "own line's drill", "their ring's drill", "braced against a charge",
    "their charge is checked", "they are braced", "they are disordered", "their ground",
    "their open side", "their Resistance", "their light armour", "own heavy armour",
    "horse charging", "training with the short bow", "leader's level", "into a melee", "night",
    "first failure", "弩: the new one",
)  # fmt: skip


def stored(path, column):
    with closing(sqlite3.connect(f"file:{path}?immutable=1", uri=True)) as database:
        rows = database.execute(f"SELECT {column} FROM steps ORDER BY id").fetchall()
    return [msgpack.decode(unpack(packed)) for (packed,) in rows]


def values(plain, path=()):
    if isinstance(plain, dict | list):
        for key, each in plain.items() if isinstance(plain, dict) else enumerate(plain):
            yield from values(each, (*path, key))
    else:
        yield path, plain


def test_every_old_roll_names_its_modifiers_as_it_did(tmp_path):
    old = [each for step in stored(SAMPLES / "battle.tally", "events") for each in step]
    copy = shutil.copyfile(SAMPLES / "battle.tally", tmp_path / "game.tally")
    with closing(BattleSave.open(copy)) as save:
        new = [each for step in save.steps() for each in save.events(step)]
    pairs = [(was["roll"][2], now.roll) for was, now in zip(old, new, strict=True) if "roll" in was]
    assert pairs
    for was, now in pairs:
        assert [[modifier_name(code), points] for code, points in now.modifiers] == was


@pytest.mark.parametrize("name", ["battle", "hosted", "mid-battle"])
def test_nothing_of_an_upgraded_state_is_dropped(name):
    """A field left under its old name would be dropped without a word."""
    states = stored(SAMPLES / f"{name}.tally", "state")
    if name == "mid-battle":
        states = [msgpack.decode(each["battle"]) for each in states if each["battle"]]
    assert states
    for state in states:
        battle.upgrade_state(state)
        again = msgpack.decode(encode(decode(msgpack.encode(state))))
        assert set(values(state)) <= set(values(again))


def test_each_kind_of_modifier_reads_as_it_did():
    event = {"rolls": [[1, 1, [[phrase, 1] for phrase in PHRASES]]]}
    battle.upgrade_events([event])
    assert tuple(modifier_name(code) for code, _ in event["rolls"][0][2]) == PHRASES


def test_losses_and_refusals_become_codes():
    events = [{"losses": [["the army's collapse", 9]]}, {"refusal": "a later order had come"}]
    battle.upgrade_events(events)
    assert events[0]["losses"] == [["army_collapsed", 9]]
    assert why_declined(events[1]["refusal"]).english == "a later order had come"


def test_an_old_battle_plays_on_with_lulls_and_keeps_its_designers_values(tmp_path):
    copy = shutil.copyfile(SAMPLES / "battle.tally", tmp_path / "game.tally")
    with closing(sqlite3.connect(copy)) as database, database:
        (packed,) = database.execute("SELECT json FROM rules").fetchone()
        old = json.decode(unpack(packed))
        old["shooting"]["hit_scale"], old["cards"]["stand"] = 1234, old["cards"]["brace"]
        database.execute("UPDATE rules SET json = ?", [pack_like(packed, json.encode(old))])
    match, happened = BattleMatch.resume(copy), []
    with closing(match.save):
        match.bots = {side: AiBot() for side in ("red", "blue")}
        while not (match.over or Showdown in map(type, happened)):
            match.commit({}, watch=happened.extend)
    rules = match.rules
    assert Showdown in map(type, happened)
    assert (rules.shooting.hit_scale, rules.cards["stand"].title) == (1234, "Brace")
    assert rules.cards["give-ground"].beats == ("lull-stand",)
    assert rules.weapons["spear"].blows > rules.troops["spears"].agility
