"""The means by which a later format will read today's saves, tried with made-up later formats."""

import os
import sqlite3
from contextlib import closing

import pytest
from support.campaign_cases import ROW
from support.matches import begin, play
from support.shared_campaign import face_to_face, named, solo

from tigertally.core.base.errors import BadInput
from tigertally.core.campaign.protocol.orders import Attack, Command, Order
from tigertally.core.files.rules.loading import load_rules
from tigertally.core.match.battle.match import BattleMatch
from tigertally.core.match.campaign.match import CampaignMatch
from tigertally.core.saves import campaign, save_file, upgrades
from tigertally.core.saves.upgrades import FormatUpgrade


def renaming(old, new):
    return lambda plain: plain.__setitem__(new, plain.pop(old))


# The first leaves a save that today's types cannot read, as an old one would be.
AWAY = FormatUpgrade(
    rules=lambda rules: rules["post"].pop("earshot"),
    battle=renaming("seed", "luck"),
    campaign=renaming("lords", "kings"),
    battle_events=list.reverse,
    campaign_events=list.reverse,
    battle_scenario=renaming("title", "name"),
    campaign_scenario=list.reverse,
)
BACK = AWAY._replace(
    values={"post.earshot": load_rules().post.earshot},
    rules=FormatUpgrade().rules,
    battle=renaming("luck", "seed"),
    campaign=renaming("kings", "lords"),
    battle_scenario=renaming("name", "title"),
)


@pytest.fixture
def release(monkeypatch):
    def release(*steps):
        monkeypatch.setattr(upgrades, "UPGRADES", [*upgrades.UPGRADES, *steps])
        monkeypatch.setattr(save_file, "FORMAT", upgrades.newest_format())

    return release


@pytest.fixture
def battle(tmp_path):
    """With two lines of play."""
    match = begin("lines")
    match.save_to(tmp_path / "game.tally")
    play(match, 2).rewind(match.save.steps()[1])
    with closing(match.save):
        yield match


def test_every_line_of_a_battle_is_upgraded_and_the_old_file_kept(battle, release):
    path, steps = battle.save.path, battle.save.steps()
    before = [(battle.save.state(step).seed, battle.save.events(step)) for step in steps]
    whole, version = path.read_bytes(), save_file.FORMAT
    release(AWAY)
    with pytest.raises(BadInput, match="damaged"):
        BattleMatch.resume(path)
    release(BACK)
    again = BattleMatch.resume(path)
    assert (again.hash(), again.scenario) == (battle.hash(), battle.scenario)
    assert [(again.save.state(s).seed, again.save.events(s)) for s in again.save.steps()] == before
    assert play(again, 1).hash() == play(begin("lines"), 2).hash()
    old = path.with_name(f"game.tally.format{version}")
    assert (old.read_bytes(), old.stat().st_mode & 0o077) == (whole, 0)


def test_a_campaign_is_upgraded_with_its_open_battle(tmp_path, monkeypatch, release):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(campaign, "_LARGE", 1000)
    match = (session := solo(face_to_face())).match
    session.commit([Command(named(match, "Liu").id, Order(Attack((32, ROW))))], "day")
    session.battle().commit([], "turn")
    match.keep_draft("battle", ["anything"])
    release(AWAY, BACK, FormatUpgrade(battle=lambda state: state.update(seed=5), drops_drafts=True))
    again = CampaignMatch.resume(match.save.path)
    match.game.battle.state.seed = 5
    assert (again.hash(), again.draft("battle")) == (match.hash(), b"[]")
    again.fight({})
    assert again.game.battle.turn == 3


def test_an_upgrade_that_fails_changes_nothing(battle, release):
    whole = battle.save.path.read_bytes()
    release(AWAY, AWAY)
    with pytest.raises(BadInput, match="left untouched"):
        BattleMatch.resume(battle.save.path)
    assert battle.save.path.read_bytes() == whole


def test_an_upgrade_does_not_hide_damage(battle, release):
    with closing(sqlite3.connect(battle.save.path)) as database, database:
        database.execute("UPDATE steps SET state = (SELECT state FROM steps WHERE id = 1)")
    release(FormatUpgrade())
    with pytest.raises(BadInput, match="does not match its hash"):
        BattleMatch.resume(battle.save.path)


def test_a_file_that_cannot_be_written_is_upgraded_for_reading(battle, release, monkeypatch):
    path, whole = battle.save.path, battle.save.path.read_bytes()
    release(AWAY, BACK)
    monkeypatch.setattr(os, "access", lambda *_: False)
    again = BattleMatch.resume(path)
    assert again.hash() == battle.hash()
    with pytest.raises(BadInput, match="cannot be written"):
        again.commit({})
    assert ([*path.parent.iterdir()], path.read_bytes()) == ([path], whole)


def test_an_older_program_stops_writing_once_the_save_is_upgraded(battle):
    with closing(sqlite3.connect(battle.save.path)) as database:
        database.execute(f"PRAGMA user_version = {save_file.FORMAT + 1}")
    with pytest.raises(BadInput, match="another program"):
        battle.commit({})
