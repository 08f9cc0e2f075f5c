"""A save with stray bytes, or with another value in a column, is refused or else read truly."""

import sqlite3
from contextlib import closing
from random import Random

import pytest
from support.bench import run
from support.kills import GAMES, step
from support.mutations import read_or_refused

from tigertally.core.base.messages import verbatim

COLUMNS = {
    "steps": ("id", "parent", "round", "turn", "over", "hash", "rules", "state", "events"),
    "remarks": ("step", "turn", "kind", "text"),
    "facts": ("name", "value"),
    "drafts": ("value",),
}
VALUES = 0, 1, 2, 77, -1, 1 << 62, 1.5, "", "秦\x1b[2J", b"", b"\xff"


def with_stray_bytes(path, dice):
    whole = path.read_bytes()
    at = dice.choice([n for n in range(0, len(whole) - 8, 7) if whole[n]])
    path.write_bytes(whole[:at] + dice.randbytes(2) + whole[at + 2 :])


def with_another_value(path, dice):
    table, column = dice.choice([(table, each) for table in COLUMNS for each in COLUMNS[table]])
    with closing(sqlite3.connect(path)) as database, database:
        (row,) = dice.choice(database.execute(f"SELECT rowid FROM {table}").fetchall())
        value = dice.choice([each for each in VALUES if column != "id" or type(each) is int])
        database.execute(f"UPDATE OR IGNORE {table} SET {column} = ? WHERE rowid = ?", (value, row))


@pytest.mark.parametrize("harm", [with_stray_bytes, with_another_value])
@pytest.mark.parametrize("kind", GAMES)
def test_a_damaged_save_is_refused_or_read_truly(tmp_path, kind, harm, seeds=range(12)):
    (begin, game), path = GAMES[kind], tmp_path / "game.tally"
    (match := begin()).save_to(path)
    for _ in range(3):
        step(match)
    with closing(match.save) as save:
        save.remark(save.head(), "note", verbatim("here"))
        save.keep_draft(save.head(), "", b"[]")
        true = {each.hash for each in save.steps()}
    whole = path.read_bytes()
    for seed in seeds:
        path.write_bytes(whole)
        harm(path, Random(seed))
        for command in ("inspect", "report"):
            ran = run(command, path)
            assert ran.status == 0 or (ran.status == 2 and str(path) in ran.err), ran.err
            assert "\x1b" not in ran.out + ran.err
        if again := read_or_refused(game.resume, path):
            with closing(again.save):
                assert again.hash() in true
                read_or_refused(step, again)
