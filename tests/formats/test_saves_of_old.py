"""Saves as the first release wrote them still open and play on. Those in `1/` are never edited.

If one stops opening, the change that broke it needs an upgrade: see docs/formats.md.
"""

import shutil
from contextlib import closing

import pytest
from support.bench import printed
from support.matches import assert_sound
from support.mutations import SAMPLES, assert_books_balance
from support.shared_battle import Person

from tigertally.core.battle.protocol.orders import Drum
from tigertally.core.campaign.protocol.events import Posted
from tigertally.core.campaign.protocol.orders import Camp, Entrust
from tigertally.core.files.rules.loading import load_rules
from tigertally.core.match.battle.match import BattleMatch
from tigertally.core.match.campaign.match import CampaignMatch
from tigertally.core.match.lobby import LocalLobby
from tigertally.core.multiplayer import opening
from tigertally.core.multiplayer.table import Table

NAMES = "battle", "campaign", "mid-battle", "hosted", "guandu", "rise"


@pytest.fixture
def copy(tmp_path):
    return lambda name: shutil.copyfile(SAMPLES / f"{name}.tally", tmp_path / "game.tally")


def resumed(path):
    return LocalLobby(load_rules()).resume(str(path))


def test_a_battle(copy):
    session = resumed(path := copy("battle"))
    assert (session.view().turn, session.view().rules.post.earshot, session.drafts()) == (
        3,
        7,
        [Drum(1)],
    )
    session.commit(session.drafts(), "turn")
    assert_sound(match := BattleMatch.resume(path))
    with closing(match.save) as save:
        assert match.game.turn == 4
        assert "A note 記" in [str(each.text) for each in save.remarks()]
        for step in save.steps():
            assert save.state(step).world.round == step.round
            assert bool(save.events(step)) == (step.id in (2, 3, 5, 6))


def test_a_campaign(copy):
    session = resumed(path := copy("campaign"))
    assert (session.view().day, session.view().rules.campaign.grain.ration) == (5, 3)
    assert [each.order.bid for each in session.drafts()] == [Camp("dig")]
    session.commit(session.drafts(), "day")
    assert_books_balance(match := CampaignMatch.resume(path))
    with closing(match.save) as save:
        steps = save.steps()
        assert [save.game(step, match.loaded.land).world.day for step in steps] == [
            1,
            2,
            3,
            4,
            5,
            6,
        ]
        assert all(map(save.events, steps[1:]))


def test_a_shipped_campaign_with_carts_on_the_road_and_letters_to_debrief(copy):
    session = resumed(path := copy("guandu"))
    assert session.view().day == 7
    assert any(road.convoys for road in session.match.game.world.roads.values())
    session.commit([], "day")
    assert_books_balance(match := CampaignMatch.resume(path))
    with closing(match.save) as save:
        events = [event for step in save.steps()[1:] for event in save.events(step)]
        letters = [each for each in events if isinstance(each, Posted) and each.who.side == "red"]
        assert [each.commands[0].order.bid for each in letters if each.commands] == [Entrust()]
        assert save.postscript(save.head()).luck.keys() == {"red", "blue"}


def test_the_first_rise_plays_on_to_its_own_ending(copy):
    session = resumed(copy("rise"))
    assert (session.view().day, session.view().life) == (4, None)
    while not session.view().outcome:
        session.leave_battle() if session.battle() else session.commit([], "news")
    # Nobody defends the village, and its briefing has the robbers come on day 50.
    assert session.view().outcome.verdict.winner == "blue"
    assert 50 <= session.view().day <= 53


def test_a_campaign_in_the_middle_of_a_battle(copy):
    session = resumed(copy("mid-battle"))
    day, field = session.view().day, session.battle()
    assert field.view().turn == 2
    field.commit([], "turn")
    assert field.view().turn == 3
    session.leave_battle()
    assert session.battle() is None
    assert session.view().day == day + 1 or session.view().outcome
    assert_books_balance(session.match)


def test_a_hosted_game_with_sealed_orders(copy):
    game, seating = opening.reopen(copy("hosted"))
    blue = Person(Table(game, seating), "blue")
    assert (blue.view.turn, blue.states["red"]) == (2, "ready")
    blue.commit()
    assert blue.view.turn == 3


@pytest.mark.parametrize("name", NAMES)
def test_its_minutes_can_be_written(copy, name):
    assert "Not over" in printed("report", copy(name))
