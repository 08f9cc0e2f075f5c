"""What the core generates or stores is worded when it is read, in the reader's language."""

from contextlib import closing

import pytest
from support.pseudo_language import pseudo_language, stretched

from tigertally.core.base.errors import BadInput
from tigertally.core.base.messages import from_data
from tigertally.core.files.check import check_file
from tigertally.core.files.rules.loading import shipped_rules
from tigertally.core.match.battle.match import BattleMatch
from tigertally.core.match.lobby import LocalLobby
from tigertally.core.multiplayer import opening
from tigertally.core.multiplayer.hotseat import connection_to
from tigertally.core.multiplayer.table import Table
from tigertally.core.seat import wire
from tigertally.core.seat.remote import RemoteRulesEditor


def begin(name):
    return LocalLobby(shipped_rules()).begin(name, "mortal", "red", 1)


@pytest.mark.parametrize("name", ["quick:small:woods", "quick:small:Handan"])
def test_a_quick_battle_is_translated_after_it_has_been_saved(tmp_path, name):
    match = begin(name)
    match.save_to(tmp_path / "game.tally")
    match.save.close()
    resumed = BattleMatch.resume(tmp_path / "game.tally")
    resumed.save.close()
    briefing = resumed.view("red").briefing
    with pseudo_language() as reader:
        reader.allow("Handan")
        for text in (briefing.title, briefing.text, *resumed.scenario.texts):
            reader.read(str(from_data(text)))
    assert resumed.setup.title.startswith("Quick battle: ")
    assert str(briefing.text).endswith("Two small armies of the same strength. Break the enemy.")


def test_a_game_is_the_same_in_any_language():
    with pseudo_language():
        translated = begin("quick:small:woods")
    english = begin("quick:small:woods")
    assert (translated.hash(), translated.scenario) == (english.hash(), english.scenario)


def test_a_table_in_one_language_is_read_in_another(tmp_path):
    game, seating = opening.begin(opening.GameRequest("duel", shipped_rules()), tmp_path / "game")
    with closing(game.save):
        table = Table(game, seating)
        red, umpire = connection_to(table, "red"), connection_to(table, wire.UMPIRE)
        rules = RemoteRulesEditor(umpire)
        rules.set("post.earshot", "9")
        rules.adopt()
        with pytest.raises(BadInput) as refusal:
            red.ask(wire.StopClock(True))
        joined, changed = game.save.remarks()
    with pseudo_language() as reader:
        reader.allow("post.earshot")
        for text in (*red.notices, refusal.value, joined.text, changed.text):
            reader.read(str(text))
        assert stretched("changed the rules") in str(red.notices[0])
    assert refusal.value.problems == ("only the umpire may do that",)


@pytest.mark.parametrize("text", ["[post]\nearshot = true", "[post]\nearshot = x", "[post"])
def test_a_fault_in_a_file_is_translated(tmp_path, text):
    (path := tmp_path / "mine.toml").write_text(text)
    with pytest.raises(BadInput) as refusal:
        check_file(shipped_rules(), path)
    with pseudo_language() as reader:
        reader.allow(path, text)
        reader.read(str(refusal.value))
