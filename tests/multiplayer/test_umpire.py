"""What an umpire does is done, logged, and saved."""

import pytest
from support.matches import assert_sound, unit_named
from support.shared_battle import Room
from support.stage import paddock

from tigertally.core.base.errors import BadInput
from tigertally.core.battle.protocol.events import Played
from tigertally.core.battle.view import codec
from tigertally.core.battle.view.remote import RemoteBattleRecord
from tigertally.core.seat.remote import RemoteRulesEditor
from tigertally.core.seat.umpire_actions import AddNote, Call, Rewind, SetRule


@pytest.fixture
def room(tmp_path):
    plain = paddock()
    plain["map"]["ground"] = plain["map"]["ground"][:-21] + "~" + "." * 20
    plain["blue"]["figures"] = [
        {"name": "Bu", "troop": "warrior", "at": "T7", "profile": {"body": 2}}
    ]
    return Room(tmp_path, plain)


def log(room):
    return [str(each.text) for each in room.game.save.remarks()]


def test_a_move_and_a_wound_are_logged_and_saved(room):
    red, umpire = room.sit("red", "umpire")
    umpire.do(codec.Move(red.id_of("Li"), (6, 6)))
    umpire.do(codec.Wound(red.id_of("Li"), 7))
    assert log(room)[1:] == ["red Li at C3 was moved to G7", "red Li at G7 lost 7 men"]
    room.reopen()
    red, blue = room.sit("red", "blue")
    red.commit()
    blue.commit()
    li = unit_named(room.match, "Li")
    assert (li.cell, len(li.men), room.match.game.world.sides["red"].tally.dead) == ((6, 6), 23, 7)
    assert_sound(room.match)


def test_a_figure_loses_life_and_dies_of_the_last(room):
    umpire, bu = room.sit("umpire"), unit_named(room.match, "Bu")
    life = bu.men[0].life
    umpire.do(codec.Wound(bu.id, 1))
    assert unit_named(room.match, "Bu").men[0].life == life - 1
    umpire.do(codec.Wound(bu.id, life - 1))
    assert bu.id not in room.match.game.world.units
    assert_sound(room.match)


@pytest.mark.parametrize("dice", [(6, 1), (2, 5)])
def test_forced_dice_are_thrown_once(room, dice):
    red, blue, umpire = room.sit("red", "blue", "umpire")
    li = red.id_of("Li")
    umpire.do(codec.Force(li, "card", *dice))
    red.commit(red.go("Li", (12, 2)))
    blue.commit()
    events = room.game.save.events(room.game.save.head())
    roll = next(each.roll for each in events if type(each) is Played and each.who.id == li)
    assert (roll.luck, roll.bad) == dice
    assert not room.match.game.world.forced


def test_what_cannot_be_is_refused_and_changes_nothing(room):
    red, umpire = room.sit("red", "umpire")
    li, before, head = red.id_of("Li"), room.match.hash(), room.game.save.head()
    for deed, why in [
        (codec.Move(li, (2, 6)), "C7 is taken"),
        (codec.Move(li, (0, 13)), "cannot stand"),
        (codec.Move(li, (-1, 0)), "off the map"),
        (codec.Move(1, (5, 5)), "not on the field"),
        (codec.Wound(li, 31), "from 1 to 30"),
        (codec.Force(li, "card", 7, 1), "1 to 6"),
        (Rewind(head._replace(id=99)), "no such turn"),
        (SetRule("post.earshot", "far"), "earshot"),
        (Call("adopt"), "no change"),
        (AddNote(head, "\x1b[2J"), "one line"),
    ]:
        with pytest.raises(BadInput, match=why):
            umpire.do(deed)
    assert (room.match.hash(), room.game.save.head()) == (before, head)


def test_a_change_of_rules_is_told_to_all_and_unseals_their_orders(room):
    red, umpire = room.sit("red", "umpire")
    red.commit(red.go("Li", (8, 2)))
    rulebook = RemoteRulesEditor(umpire)
    rulebook.set("post.earshot", "9")
    assert red.view.rules.post.earshot == 3
    rulebook.adopt()
    assert (red.view.rules.post.earshot, red.company.sealed) == (9, None)
    assert red.sight.orders
    assert "post.earshot: 3 to 9" in str(red.notices[0])
    assert log(room)[-1] == "post.earshot: 3 to 9"


def test_a_rewind_takes_everyone_back(room):
    red, blue, umpire = room.sit("red", "blue", "umpire")
    first, record = red.sight, RemoteBattleRecord(umpire, "red")
    red.commit(red.go("Li", (8, 2)))
    blue.commit()
    red.commit(red.go("Wu", (8, 6)))
    record.rewind(record.lines()[0][0])
    assert (red.sight, red.company.sealed) == (first, None)
    assert "back to turn 1" in str(blue.notices[0])
    assert "from turn 2" in log(room)[-1]


def test_sealed_orders_that_an_umpire_has_made_void_are_handed_back(room):
    red, blue, umpire = room.sit("red", "blue", "umpire")
    red.commit(red.go("Li", (8, 2)), kept := red.go("Wu", (8, 6)))
    umpire.do(codec.Wound(red.id_of("Li"), 30))
    blue.commit()
    assert (room.turn, red.company.sealed) == (1, None)
    assert "Li is dead" in str(red.notices[0])
    red.screen().press("space")
    assert room.ledger("red") == [kept.order]
