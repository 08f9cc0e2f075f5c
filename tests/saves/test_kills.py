"""Neither a kill nor a second program loses a committed turn. A benchmark kills 100 times."""

from random import Random

import pytest
from support.kills import GAMES, Player, Trial, step

from tigertally.core.match.campaign.match import CampaignMatch
from tigertally.core.saves.campaign import CampaignSave


@pytest.mark.parametrize("kind", GAMES)
def test_a_killed_game_loses_nothing_that_was_committed(tmp_path, kind):
    trial, dice = Trial(kind, tmp_path), Random(1)
    for _ in range(4):
        trial.kill_at_random(dice)


def test_a_campaign_opens_though_another_program_drops_days_meanwhile(tmp_path, monkeypatch):
    path, read_script = Trial("campaign", tmp_path).path, CampaignSave.loaded
    step(rival := CampaignMatch.resume(path))

    def slowly(save):
        passed = rival.save.head()
        step(rival)
        rival.save.thin([passed])
        return read_script(save)

    monkeypatch.setattr(CampaignSave, "loaded", slowly)
    assert CampaignMatch.resume(path).game.world.day == 3


@pytest.mark.parametrize("kind", GAMES)
def test_two_programs_on_one_save_never_both_play_a_turn(tmp_path, kind):
    trial = Trial(kind, tmp_path)
    one, other = players = [Player(kind, trial.path) for _ in range(2)]
    for player in players:
        player.await_commits(15)
    for player in players:
        player.kill()
    assert not set(one.told) & set(other.told)
    assert trial.checked_time() >= max(one.told + other.told)
    assert trial.thinned == (kind == "campaign")
