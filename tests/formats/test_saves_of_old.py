"""Saves as the first release wrote them still open and play on. Those in `1/` are never edited.

If one stops opening, the change that broke it needs an upgrade: see docs/formats.md.
"""

import shutil
from contextlib import closing

import pytest
from bench.sitting import printed
from properties.playing import assert_sound
from saves.oddities import SAMPLES, assert_books_balance
from table.seating import Person

from tigertally.core.protocol.campaign.events import Posted
from tigertally.core.protocol.campaign.orders import Camp, Entrust
from tigertally.core.protocol.orders import Drum
from tigertally.core.store.rulebooks import load_rules
from tigertally.core.table import sharing
from tigertally.core.table.campaign.match import WarMatch
from tigertally.core.table.lobby import HomeLobby
from tigertally.core.table.match import Match
from tigertally.core.table.table import Table

NAMES = "battle", "campaign", "mid-battle", "hosted", "guandu"


@pytest.fixture
def copy(tmp_path):
    return lambda name: shutil.copyfile(SAMPLES / f"{name}.tally", tmp_path / "game.tally")


def resumed(path):
    return HomeLobby(load_rules()).resume(str(path))


def test_a_battle(copy):
    chair = resumed(path := copy("battle"))
    assert (chair.view().turn, chair.view().rules.post.earshot, chair.drafts()) == (3, 7, [Drum(1)])
    chair.commit(chair.drafts(), "turn")
    assert_sound(match := Match.resume(path))
    with closing(match.save) as save:
        assert match.game.turn == 4
        assert "A note 記" in [each.text for each in save.remarks()]
        for step in save.steps():
            assert save.state(step).world.round == step.round
            assert bool(save.events(step)) == (step.id in (2, 3, 5, 6))


def test_a_campaign(copy):
    chair = resumed(path := copy("campaign"))
    assert (chair.view().day, chair.view().rules.campaign.grain.ration) == (5, 3)
    assert [each.order.bid for each in chair.drafts()] == [Camp("dig")]
    chair.commit(chair.drafts(), "day")
    assert_books_balance(match := WarMatch.resume(path))
    with closing(match.save) as save:
        steps = save.steps()
        assert [save.war(step, match.script.land).realm.day for step in steps] == [1, 2, 3, 4, 5, 6]
        assert all(map(save.events, steps[1:]))


def test_a_shipped_campaign_with_carts_on_the_road_and_letters_to_debrief(copy):
    chair = resumed(path := copy("guandu"))
    assert chair.view().day == 7
    assert any(road.convoys for road in chair.match.war.realm.roads.values())
    chair.commit([], "day")
    assert_books_balance(match := WarMatch.resume(path))
    with closing(match.save) as save:
        events = [event for step in save.steps()[1:] for event in save.events(step)]
        letters = [each for each in events if isinstance(each, Posted) and each.who.side == "red"]
        assert [each.commands[0].order.bid for each in letters if each.commands] == [Entrust()]
        assert save.postscript(save.head()).luck.keys() == {"red", "blue"}


def test_a_campaign_in_the_middle_of_a_battle(copy):
    chair = resumed(copy("mid-battle"))
    day, field = chair.view().day, chair.battle()
    assert field.view().turn == 2
    field.commit([], "turn")
    assert field.view().turn == 3
    chair.leave_battle()
    assert chair.battle() is None
    assert chair.view().day == day + 1 or chair.view().outcome
    assert_books_balance(chair.match)


def test_a_hosted_game_with_sealed_orders(copy):
    game, seating = sharing.reopen(copy("hosted"))
    blue = Person(Table(game, seating), "blue")
    assert (blue.view.turn, blue.states["red"]) == (2, "ready")
    blue.commit()
    assert blue.view.turn == 3


@pytest.mark.parametrize("name", NAMES)
def test_its_minutes_can_be_written(copy, name):
    assert "Not over" in printed("report", copy(name))
