"""A committed turn is never lost, and a file that cannot be used is never touched."""

import os
import random
import sqlite3
import subprocess
import sys
from contextlib import closing, contextmanager
from pathlib import Path

import pytest
from support.kills import long_battle
from support.matches import begin, play

from tigertally.core.base.errors import BadInput
from tigertally.core.battle.protocol.orders import Drum
from tigertally.core.files.folders import fresh_save, recent_saves, remember, saves_folder
from tigertally.core.files.rules.loading import load_rules
from tigertally.core.files.scenarios.battles import shipped_battles
from tigertally.core.match.battle.match import BattleMatch
from tigertally.core.saves.battle import BattleSave
from tigertally.core.saves.save_file import FORMAT

PLAYS_ON = """
import sys
from pathlib import Path
from tigertally.core.match.battle.match import BattleMatch

match = BattleMatch.resume(Path(sys.argv[1]))
while not match.over:
    match.commit({}, one_round=True)
    print(match.game.world.round, match.hash(), flush=True)
"""
FILLS_THE_DISK = """
import resource, signal, sys
from pathlib import Path
from tigertally.core.base.errors import BadInput
from tigertally.core.match.battle.match import BattleMatch

path = Path(sys.argv[1])
match = BattleMatch.resume(path)
signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
soft, hard = resource.getrlimit(resource.RLIMIT_FSIZE)
resource.setrlimit(resource.RLIMIT_FSIZE, (int(sys.argv[2]), hard))
try:
    while True:
        before = match.hash()
        match.commit({})
except BadInput as error:
    print(error, before, match.hash(), sep="\\n")
try:
    match.save_to(path.with_name("copy.tally"))
except BadInput:
    pass
if len(sys.argv) > 3:
    resource.setrlimit(resource.RLIMIT_FSIZE, (soft, hard))
    match.commit({})
"""


def saved(match, path, turns=0):
    match.save_to(path)
    play(match, turns).save.close()
    return path


@pytest.fixture
def path(tmp_path):
    """A save of a battle in its third turn."""
    return saved(begin("lines"), tmp_path / "game.tally", 2)


@contextmanager
def resumed(path):
    match = BattleMatch.resume(path)
    with closing(match.save):
        yield match


@contextmanager
def being_played(path):
    command = [sys.executable, "-c", PLAYS_ON, str(path)]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as child:
        try:
            yield child
        finally:
            child.kill()


def assert_refused_untouched(path, cause):
    before = {each: each.read_bytes() for each in path.parent.iterdir()}
    with pytest.raises(BadInput, match=cause) as refusal:
        BattleMatch.resume(path)
    assert str(path) in str(refusal.value)
    assert {each: each.read_bytes() for each in path.parent.iterdir()} == before


def alter(path, statement):
    with closing(sqlite3.connect(path, isolation_level=None)) as database:
        database.execute(statement)


@pytest.mark.parametrize("scenario", shipped_battles())
def test_every_shipped_scenario_resumes_as_it_was_saved(tmp_path, scenario):
    match = begin(scenario)
    with resumed(saved(match, tmp_path / "game.tally")) as again:
        assert (again.hash(), again.setup) == (match.hash(), match.setup)


def test_a_save_keeps_its_own_rules(tmp_path):
    match = begin("lines", rules=load_rules(None, ["time.turn_rounds=7", "post.earshot=11"]))
    with resumed(saved(match, tmp_path / "game.tally", 1)) as again:
        assert (again.game.rules.post.earshot, again.game.world.round) == (11, 7)


def test_orders_not_yet_committed_are_kept_until_the_commit(path):
    with resumed(path) as match:
        match.keep_drafts([Drum(1)])
    with resumed(path) as match:
        assert match.save.drafts() == [Drum(1)]
        assert play(match, 1).save.drafts() == []


def test_a_game_killed_in_the_middle_of_writing_is_rolled_back(path):
    with resumed(path) as match:
        before = match.hash()
    torn = """
import os, signal, sqlite3, sys
database = sqlite3.connect(sys.argv[1], isolation_level=None)
database.executescript("PRAGMA cache_size = 1; BEGIN; UPDATE steps SET state = zeroblob(99999)")
os.kill(os.getpid(), signal.SIGKILL)
"""
    whole = path.read_bytes()
    subprocess.run([sys.executable, "-c", torn, str(path)])
    assert path.read_bytes() != whole
    with resumed(path) as match:
        assert match.hash() == before


@pytest.mark.parametrize("room", ["none at all", "none to grow", "a little"])
def test_a_full_disk_leaves_the_last_committed_turn_and_the_match_where_it_was(path, room):
    size = path.stat().st_size
    limit = {"none at all": 0, "none to grow": size, "a little": size + 30_000}[room]
    command = [sys.executable, "-c", FILLS_THE_DISK, str(path), str(limit)]
    output = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    message, before, after = output.splitlines()
    assert f"{path}: cannot be written" in message
    with resumed(path) as match:
        assert match.hash() == before == after
    assert not list(path.parent.glob(".*")), "a half-written file was left behind"


def test_play_goes_on_when_the_disk_has_room_again(path):
    command = [sys.executable, "-c", FILLS_THE_DISK, str(path), "0", "then room"]
    subprocess.run(command, capture_output=True, check=True)
    with resumed(path) as match:
        assert match.hash() == play(begin("lines"), 3).hash()


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"", "it is empty"), (b'title = "The Ford"\n', "not a Tiger Tally save"),
     (b"SQLite format 3\0", "not a Tiger Tally save")],
)  # fmt: skip
def test_a_file_that_is_no_save_is_refused(tmp_path, content, cause):
    (tmp_path / "game.tally").write_bytes(content)
    assert_refused_untouched(tmp_path / "game.tally", cause)


def test_another_programs_database_is_refused(tmp_path):
    alter(tmp_path / "recipes.db", "CREATE TABLE steps (id, text)")
    assert_refused_untouched(tmp_path / "recipes.db", "not a Tiger Tally save")


def test_a_newer_format_is_refused(path):
    alter(path, f"PRAGMA user_version = {FORMAT + 1}")
    assert_refused_untouched(path, f"newer Tiger Tally .format {FORMAT + 1}")


@pytest.mark.parametrize("percent", [1, 10, 50, 90, 99])
def test_a_truncated_save_is_refused(path, percent):
    os.truncate(path, path.stat().st_size * percent // 100)
    assert_refused_untouched(path, "damaged")


@pytest.mark.parametrize(
    "damage",
    [
        "DROP TABLE rules",
        "DELETE FROM facts",
        "DELETE FROM steps WHERE id = 3",
        "UPDATE steps SET state = 'a word'",
        "UPDATE steps SET state = substr(state, 1, 100)",
        "UPDATE steps SET state = (SELECT state FROM steps WHERE id = 1)",
        "UPDATE steps SET turn = 'three'",
        "UPDATE steps SET over = 1",
        "UPDATE rules SET json = zeroblob(10)",
        "UPDATE facts SET value = '{}' WHERE name = 'setup'",
    ],
)
def test_a_save_with_a_damaged_record_is_refused(path, damage):
    alter(path, damage)
    assert_refused_untouched(path, "damaged")


def test_a_save_with_stray_bytes_is_refused_or_else_resumes_truly(path):
    with resumed(path) as match:
        true = match.hash()
    whole, luck, refused = path.read_bytes(), random.Random(2), 0
    for _ in range(100):
        at = luck.randrange(len(whole) - 8)
        damaged = whole[:at] + luck.randbytes(8) + whole[at + 8 :]
        path.write_bytes(damaged)
        try:
            with resumed(path) as match:
                assert match.hash() == true
        except BadInput:
            refused += 1
        assert path.read_bytes() == damaged
    assert refused


def test_a_missing_save_is_refused_and_not_created(tmp_path):
    assert_refused_untouched(tmp_path / "game.tally", "no such save")
    with pytest.raises(BadInput, match="is a folder"):
        BattleMatch.resume(tmp_path)


def test_a_new_game_takes_a_files_place_only_when_asked(path):
    before, match = path.read_bytes(), begin("duel")
    with pytest.raises(BadInput, match="already exists"):
        match.save_to(path)
    assert path.read_bytes() == before
    match.save_to(path, overwrite=True)
    match.save.close()
    with resumed(path) as again:
        assert again.hash() == match.hash()
    assert list(path.parent.iterdir()) == [path]


def test_a_game_is_not_saved_over_a_folder_or_under_a_file(path):
    with pytest.raises(BadInput, match="is a folder"):
        begin("duel").save_to(Path(), overwrite=True)
    with pytest.raises(BadInput, match="cannot be written"):
        begin("duel").save_to(path / "game.tally")


def test_new_games_get_names_of_their_own_and_the_last_opened_comes_first(path):
    first = saved(begin("duel"), fresh_save("duel"))
    second = saved(begin("duel"), fresh_save("duel"))
    assert first != second
    assert saves_folder().is_relative_to(os.environ["XDG_DATA_HOME"])
    remember(path)
    assert recent_saves()[0] == path
    assert set(recent_saves()) == {path, first, second}


def test_of_two_matches_on_one_save_the_slower_is_refused_and_catches_up(path):
    with resumed(path) as quick, resumed(path) as slow:
        quick.commit({"red": [Drum(1)]})
        with pytest.raises(BadInput, match="another program has played on"):
            slow.keep_drafts([Drum(1)])
        with pytest.raises(BadInput, match="another program has played on"):
            slow.commit({})
        assert slow.hash() == quick.hash()
        slow.commit({})
    with resumed(path) as match:
        assert (match.game.turn, match.hash()) == (5, slow.hash())


def test_a_match_whose_save_was_overwritten_cannot_spoil_the_new_game(path):
    with resumed(path) as old:
        new = begin("duel")
        saved(new, path.with_name("new.tally")).replace(path)
        with pytest.raises(BadInput, match="has been replaced"):
            old.commit({})
    with resumed(path) as match:
        assert match.hash() == new.hash()


def test_the_head_can_be_read_while_the_game_is_being_played(tmp_path):
    path = saved(long_battle(), tmp_path / "game.tally")
    with being_played(path) as child:
        heads, told = [], [child.stdout.readline()]
        for _ in range(10):
            with closing(BattleSave.open(path)) as save:
                heads.append(save.head())
                assert save.state(heads[-1]).world.round == heads[-1].round
            told.append(child.stdout.readline())
        while int(told[-1].split()[0]) < heads[-1].round:
            told.append(child.stdout.readline())
    assert [head.round for head in heads] == sorted(head.round for head in heads)
    assert all(f"{head.round} {head.hash}\n" in told for head in heads)
