"""At a shared campaign: the umpire's dice and his hand in a battle, and officers posted later."""

import pytest
from msgspec.structs import replace
from multiplayer.test_campaign_table import heard, joined, leave
from support.campaign_cases import ROW
from support.shared_campaign import Room, named, road

from tigertally.core.base.errors import BadInput
from tigertally.core.battle.protocol import orders as field
from tigertally.core.battle.view import codec
from tigertally.core.campaign.protocol.events import Fought, Message
from tigertally.core.campaign.protocol.orders import Camp, Concede, Detach, Entrust, March, Tell
from tigertally.core.campaign.view.codec import ForceDice
from tigertally.core.campaign.world.state import stock
from tigertally.core.multiplayer import opening
from tigertally.core.seat.umpire_actions import Rewind


def test_the_umpire_forces_one_roll_and_nobody_is_told():
    room = Room()
    red, blue, umpire = room.sit("red", "blue", "umpire")
    liu, before = red.army("Liu").id, len(red.heard)
    town = next(iter(umpire.view.staff.holds))
    for deed, why in (
        (ForceDice(liu, "card", 7, 1), "1 to 6"),
        (ForceDice(town, "card", 6, 1), "only for its nerve"),
        (ForceDice(-1, "nerve", 6, 1), "no such"),
    ):
        with pytest.raises(BadInput, match=why):
            umpire.do(deed)
    stage = umpire.screen().press("d", "down", "left", "down", "right", "enter")
    assert "Liu will roll 5 less 2 on his next order of the day" in stage.text
    assert len(red.heard) == before
    room.reopen()
    red, blue = room.sit("red", "blue")
    red.commit(), blue.commit()
    roll = red.view.staff.cards[-1].event.roll
    assert (roll.luck, roll.bad) == (5, 2) and not room.match.game.world.forced


def test_the_umpire_moves_wounds_and_forces_in_a_battle_and_the_books_balance():
    room, red, blue = joined()
    umpire = room.sit("umpire")
    stage = umpire.screen().press("F", "d").type("5").press("enter")
    assert "in the battle, red" in stage.line_with("Logged")
    squad = next(unit for unit in red.field.army() if unit.role == "squad")
    assert squad.men == 25
    assert "Logged" in stage.press("m", "up", "up", "enter").text
    assert red.field.unit(squad.id).cell == (squad.cell[0], squad.cell[1] - 2)
    assert "will roll 6 less 1" in " ".join(stage.press("f", "enter").text.split())
    assert "The list shows Chu" in stage.press("v").text
    room.reopen()
    red, blue, umpire = room.sit("red", "blue", "umpire")
    red.commit(field.Command((squad.id,), field.Order(field.Go((squad.cell,))))), blue.commit()
    laid = next(n.event for n in umpire.field.staff.ladder if n.event.who.id == squad.id)
    assert (laid.roll.luck, laid.roll.bad) == (6, 1)
    leave(red), leave(blue)
    assert heard(red, Fought)[0].event.ours.dead >= 5
    world = room.match.game.world
    assert stock(world)[1] == sum(world.ledger.men.values())
    with pytest.raises(BadInput, match="no battle"):
        umpire.do(codec.Wound(squad.id, 1))
    # His acts do not cut the battle's replay in pieces.
    assert "Turn 2 of 2" in umpire.screen().press("t", "<", "F", ">").text


def with_a_staff():
    plain = road()
    lord = plain["sides"]["red"]["armies"][0]
    lord |= {"officers": [{"name": "Han Xin"}], "squads": [{"troop": "spears", "squads": 2}]}
    return plain


def detach(red, officer=True):
    liu = red.army("Liu")
    return red.order("Liu", Detach((liu.squads[1].id,), liu.officers[0] if officer else 0))


def test_a_staff_officers_seat_waits_for_his_army():
    room = Room(with_a_staff(), people=("han-xin",), computer=("blue",))
    red, han = room.sit("red", "han-xin")
    stage = han.screen().press("enter")
    assert "You have no army yet" in stage.text and red.states["han-xin"] == "private"
    for overreach in (red.order("Liu", Camp()), Concede()):
        with pytest.raises(BadInput, match="no army"):
            han.commit(overreach)
    red.commit(detach(red))
    assert [each.force.name for each in han.view.armies()] == ["Han Xin"]
    assert "You have been given an army" in stage.settle().text and "Han Xin" in stage.text
    red.commit(Tell(next(iter(red.extras.colleagues)), "Go east"))
    assert room.day == 2
    han.commit(han.order("Han Xin", March(((6, ROW),))))
    assert han.army("Han Xin").cell == (6, ROW) and heard(han, Message)


def test_a_person_with_a_front_orders_its_armies_and_his_own():
    room = Room(with_a_staff(), people=("han-xin",), computer=("blue",), levels={"": "god"})
    room.keep_still("blue")
    red, han = room.sit("red", "han-xin")
    red.commit(detach(red))
    red.commit(red.order("Han Xin", Entrust((30, ROW), "front", (red.army("Peng").id,))))
    han.commit()
    red.commit(), han.commit(han.order("Han Xin", Camp("dig")))
    red.commit(), han.commit(han.order("Peng", Camp("drill")))
    for _ in range(3):
        red.commit(), han.commit()
    assert room.match.game.state.staffs[named(room.match, "Peng").id].orders[0].bid == Camp("drill")


def test_a_sergeant_who_is_promoted_can_be_seated_and_his_seat_outlives_him():
    plain = with_a_staff()
    del plain["sides"]["red"]["armies"][0]["officers"]
    room = Room(plain, computer=("blue",))
    red, first, start = room.sit("red"), set(room.game.seats()), room.match.save.head()
    red.commit(detach(red, officer=False))
    room.game.save.close()
    game, seating = opening.reopen(room.path)
    [seat] = set(game.seats()) - first
    game.save.keep_fact("seating", seating := replace(seating, players=("red", seat)))
    room._lay(game, seating)
    assert len(room.sit(seat).view.armies()) == 1
    room.sit("umpire").do(Rewind(start))
    room.reopen()
    assert room.sit(seat).extras.out and not room.faults
