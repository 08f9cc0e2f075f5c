"""No command replaces a game that is being played, and a game outlives the loss of its file."""

import os
import shutil
import sys
from contextlib import closing
from pathlib import Path

import pytest
from support.bench import SAVE, BenchStage, run, written
from support.campaign_stage import named, play
from support.matches import begin
from support.stage import Stage

from tigertally.core.base.errors import BadInput
from tigertally.core.battle.protocol.orders import Drum
from tigertally.core.files.folders import recent_saves, saves_folder
from tigertally.core.files.rules.loading import load_rules
from tigertally.core.match.battle.match import BattleMatch
from tigertally.core.match.campaign.match import CampaignMatch
from tigertally.core.multiplayer import opening
from tigertally.core.multiplayer.shared_game import seating_of
from tigertally.core.saves.save_file import SaveFile, replacing_on_success
from tigertally.tui.cli.exit_message import note_save, print_exit_message
from tigertally.tui.cli.screens import hot_seat_page

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="only there is a save locked")


@pytest.fixture(autouse=True)
def in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def another_game():
    (match := begin("duel")).save_to(path := Path("other.tally"))
    match.save.close()
    return path


def turns_in(path):
    with closing(SaveFile.open(path)) as save:
        return [step.turn for step in save.steps()]


def prose(stage):
    return " ".join(stage.text.replace("│", " ").split())


def files_here():
    return {path: path.read_bytes() for path in Path().iterdir()}


LOSSES = {
    "moved": (lambda: SAVE.rename("moved.tally"), "moved or deleted"),
    "deleted": (SAVE.unlink, "moved or deleted"),
    "another moved over it": (lambda: another_game().replace(SAVE), "replaced"),
    "another copied into it": (lambda: shutil.copyfile(another_game(), SAVE), "replaced"),
    "emptied": (lambda: os.truncate(SAVE, 0), "replaced"),
}
each_loss = pytest.mark.parametrize(("lose", "fate"), LOSSES.values(), ids=LOSSES)


@on_linux
@pytest.mark.parametrize(
    "command",
    [
        "sim duel --save",
        "sim jieting --save",
        "sim duel -n 1 --jobs 1 --csv",
        "play duel --save",
        "play duel --hotseat --save",
        "play jieting --save",
        "host duel --no-ssh --save",
        "report other.tally --out",
    ],
)
def test_no_command_replaces_a_game_that_is_being_played(command):
    table, link = BenchStage().turns(1), Path("link.tally")
    another_game()
    link.symlink_to(SAVE)
    for name in (SAVE, link):
        ran = run(*command.split(), name, "--overwrite")
        assert ran.status != 0
        assert "is open in a running game" in ran.err
    table.turns(1)
    assert turns_in(SAVE) == [1, 2, 3]


def test_a_game_that_has_been_left_can_be_replaced():
    BenchStage().match.save.close()
    assert run("sim", "duel", "--save", SAVE, "--overwrite").status == 0
    with closing(SaveFile.open(SAVE)) as save:
        assert (save.setup().scenario, save.head().over) == ("duel", True)


def test_a_simulated_game_that_fails_spares_the_file_that_it_was_to_replace():
    path = another_game()
    Path("fails.py").write_text(
        "class Bot:\n    def orders(self, view):\n        raise ValueError('no plan')\n"
    )
    before = path.read_bytes()
    with pytest.raises(ValueError, match="no plan"):
        run("sim", "duel", "--bot", "red=fails:Bot", "--save", path, "--overwrite")
    assert path.read_bytes() == before


@on_linux
def test_a_game_opened_while_its_replacement_was_being_played_is_spared():
    path = another_game()
    before = path.read_bytes()
    with pytest.raises(BadInput, match="running game"), replacing_on_success(path, True) as draft:
        begin("lines").save_to(draft)
        match = BattleMatch.resume(path)
    match.save.close()
    assert path.read_bytes() == before


@each_loss
def test_a_battle_says_that_its_save_is_lost_and_goes_on_elsewhere(lose, fate):
    table = BenchStage().turns(2).point_at("F3").press("enter")
    drafts = table.session.drafts()
    lose()
    left = files_here()
    table.press("space")
    assert f"the save has been {fate}" in prose(table)
    assert "nothing is lost" not in prose(table)
    assert table.match.game.turn == 3
    table.enter("new.tally")
    assert table.session.drafts() == drafts != []
    table.turns(1)
    assert turns_in(Path("new.tally")) == [1, 2, 3, 4]
    assert BattleMatch.resume(recent_saves()[0]).hash() == table.match.hash()
    assert files_here().items() >= left.items()


def test_an_older_copy_of_the_same_game_is_a_replacement_too():
    table = BenchStage().turns(1)
    older = SAVE.read_bytes()
    table.turns(1)
    SAVE.write_bytes(older)
    assert "has been replaced" in prose(table.press("space"))
    table.press("enter").turns(1)
    assert turns_in(saves_folder() / "game-1.tally") == [1, 2, 3, 4]
    assert SAVE.read_bytes() == older


def test_so_is_a_copy_that_has_been_played_further_with_other_orders():
    table = BenchStage()
    rival = BattleMatch.resume(Path(shutil.copy(SAVE, "rival.tally")))
    for _ in range(3):
        rival.commit({"red": [Drum(1)]})
    table.turns(1)
    shutil.copyfile("rival.tally", SAVE)
    assert "has been replaced" in prose(table.press("space"))


def test_a_save_that_another_program_has_played_on_and_thinned_is_not_lost():
    ours = play(save=SAVE).press("space").match
    rival = CampaignMatch.resume(SAVE)
    passed = rival.save.head()
    rival.commit({})
    rival.save.thin([passed])
    with pytest.raises(BadInput, match="another program has played on"):
        ours.keep_draft("", [])


def test_saving_elsewhere_asks_before_it_replaces_a_file():
    table = BenchStage().turns(1)
    another_game().replace(SAVE)
    other = SAVE.read_bytes()
    table.press("space").enter(str(SAVE))
    assert SAVE.read_bytes() == other
    table.press("enter").turns(1)
    assert turns_in(SAVE) == [1, 2, 3]


def test_a_save_that_is_moved_back_is_played_on():
    table = BenchStage().turns(1)
    SAVE.rename("away.tally")
    table.press("space", "escape")
    Path("away.tally").rename(SAVE)
    table.turns(1)
    assert turns_in(SAVE) == [1, 2, 3]


@each_loss
def test_a_campaign_says_so_and_goes_on_elsewhere(lose, fate):
    stage = play(save=SAVE).press("space")
    lose()
    assert f"the save has been {fate}" in stage.press("space").prose
    stage.press("enter", "space")
    assert turns_in(saves_folder() / "game-1.tally") == [1, 2, 3]
    assert CampaignMatch.resume(recent_saves()[0]).hash() == stage.match.hash()


@pytest.mark.parametrize("key", ["l", "c"], ids=["in person", "left to the officers"])
def test_so_does_a_battle_in_a_campaign(key):
    stage = play([named("Li", 10, 2)], [named("Foe", 11, 1), named("Far", 70)], save=SAVE)
    stage.go(11).press("enter", "space")
    SAVE.unlink()
    keys = ["l", "space"] if key == "l" else ["c"]
    assert "moved or deleted" in stage.press(*keys).prose
    stage.press("enter", "space", *["c"] * (key == "c"))
    assert ("Turn 2 " if key == "l" else " Day 2 ") in stage.lines[0]
    assert CampaignMatch.resume(recent_saves()[0]).hash() == stage.match.hash()


def test_a_hot_seat_game_is_saved_afresh_and_says_where():
    game, seating = opening.begin(opening.GameRequest(written(), load_rules()), SAVE, hotseat=True)
    stage = Stage(hot_seat_page(game, seating)).press("enter", "space")
    SAVE.unlink()
    assert "The game is saved elsewhere" in stage.press("enter", "space").text
    note_save(None)
    assert turns_in(spare := saves_folder() / "game-1.tally") == [1, 2]
    assert seating_of(spare) == seating


def test_quitting_a_game_whose_save_has_gone_saves_it_afresh(capsys):
    table = BenchStage().turns(1)
    note_save(table.match.save)
    SAVE.unlink()
    print_exit_message()
    said = capsys.readouterr().out
    assert "moved or deleted" in said
    assert "resume game-1" in said
    assert turns_in(saves_folder() / "game-1.tally") == [1, 2]
