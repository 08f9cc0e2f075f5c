"""A hundred kills at random moments, of a battle and of a campaign whose save is being thinned."""

from random import Random

import pytest
from benchmarks.measuring import Figure, report
from support.kills import GAMES, Trial


@pytest.mark.parametrize("kind", GAMES)
def test_kills(tmp_path, kind):
    trial, dice = Trial(kind, tmp_path), Random(1)
    for _ in range(100):
        trial.kill_at_random(dice)
    assert trial.thinned == (kind == "campaign")
    report(
        f"A {kind} killed 100 times, and each time found whole",
        Figure("commits kept", trial.checked_time(), least=100),
        Figure("kills in the middle of writing", trial.torn, least=1),
    )
