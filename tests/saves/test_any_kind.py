"""A save holds any kind of game as bytes, and can forget its old steps."""

import random
from contextlib import closing

import pytest

from tigertally.core.base.errors import BadInput
from tigertally.core.base.messages import verbatim
from tigertally.core.files.rules.loading import shipped_rules
from tigertally.core.match.battle.match import BattleMatch
from tigertally.core.saves.save_file import Opening, SaveFile, Setup, Snapshot

BULK = 50_000


def day(number):
    return Snapshot(number, number, False, random.Random(number).randbytes(BULK), b"march")


@pytest.fixture
def save(tmp_path):
    setup = Setup("chu-han", "Chu and Han", 1, "han", "mortal", bots={"chu": "ai"})
    opening = Opening("campaign", setup, shipped_rules(), day(1), {"map": b"hills"})
    with closing(SaveFile.create(tmp_path / "war.tally", opening)) as save:
        for number in range(2, 11):
            save.append(save.head(), day(number))
        yield save


def test_it_gives_back_what_it_was_given(save):
    assert (save.kind(), save.setup().side) == ("campaign", "han")
    assert save.blob("map", bytes) == b"hills"
    assert save.read(save.head(), "state", bytes) == day(10).state
    assert save.read(save.head(), "orders", bytes) == b"march"
    with pytest.raises(BadInput, match="holds a campaign"):
        BattleMatch.resume(save.path)


def test_thinning_keeps_the_line_and_its_remarks_and_shrinks_the_file(save):
    steps, size = save.steps(), save.path.stat().st_size
    save.remark(steps[6], "note", verbatim("rain"))
    save.thin(step for step in steps if step.turn != 5)
    assert [(step.turn, step.parent) for step in save.steps()] == [(1, None), (5, 1), (10, 5)]
    assert save.remarks() == [(5, 7, "note", verbatim("rain"))]
    assert save.path.stat().st_size < size - 7 * BULK * 0.95
