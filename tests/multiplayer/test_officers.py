"""People who share a side: each knows what his own officer knows, and writes by courier."""

import pytest
from support.matches import unit_named
from support.shared_battle import Room, divided
from support.stage import Stage

from tigertally.core.base.errors import BadInput
from tigertally.core.battle.protocol.events import Intercepted
from tigertally.core.battle.protocol.orders import Command, Concede, Lead, Order, Tell
from tigertally.core.battle.view import codec
from tigertally.core.files.rules.loading import load_rules
from tigertally.core.multiplayer import opening
from tigertally.core.multiplayer.hotseat import HotSeat
from tigertally.core.seat import wire
from tigertally.tui.battle.render.sentences import sentence
from tigertally.tui.menu.hotseat import HotSeatPage

RIDE = 32  # cells between the two


@pytest.fixture
def room(tmp_path):
    return Room(tmp_path, divided(), people=("peng",))


def tell(person, name, text):
    return Command((person.id_of(name),), Order(Tell(text)))


def play_until(people, done, most=12):
    for _ in range(most):
        if done():
            return
        for person in people:
            person.commit()
    raise AssertionError("it never happened")


def test_a_subordinate_orders_only_his_own_and_the_computer_gives_none_for_him(room):
    red, blue, peng = room.sit("red", "blue", "peng")
    for order, why in ((peng.go("Li", (5, 5)), "not under your"), (Concede(), "in chief")):
        with pytest.raises(BadInput, match=why):
            peng.commit(order)
    red.commit()
    blue.commit()
    assert room.turn == 1
    peng.commit(order := peng.go("Gao", (34, 6)))
    assert [entry.order for entry in peng.view.staff.ledger] == [order.order]
    assert peng.view.staff.ladder
    gao = peng.id_of("Gao")
    assert peng.view.unit(gao).cell != red.view.unit(gao).cell == (32, 3)


def test_the_computer_plays_a_subordinate_whose_seat_it_holds(room):
    red, blue, umpire = room.sit("red", "blue", "umpire")
    umpire.ask(wire.StandIn("peng", True))
    play_until([red, blue], lambda: room.sit("watch").view.turn == 2)
    assert room.sit("peng").view.staff.ledger


def test_a_message_takes_as_long_as_a_rider_does_and_changes_no_order(room):
    people = red, blue, peng = room.sit("red", "blue", "peng")
    peng.commit(tell(peng, "Zhang", "Enemy east"))
    red.commit(
        Command((red.id_of("Peng"),), mission := Order(Lead("defend", (33, 5)))),
        tell(red, "Peng", "Hold fast"),
        tell(red, "Peng", "守住"),
    )
    blue.commit()
    assert not any(b"Hold fast" in message for message in peng.heard)
    play_until(people, lambda: len(peng.view.staff.mail) == 3 and red.view.staff.mail)
    rules = red.view.rules
    gallop = rules.troops[rules.post.rider].pace // rules.movement.straight + 1
    for missive in (*peng.view.staff.mail, *red.view.staff.mail):
        assert missive.heard >= rules.post.first_order + (RIDE - 1) // gallop
    assert {each.order for each in peng.view.staff.mail} == {
        mission, Order(Tell("Hold fast")), Order(Tell("守住"))
    }  # fmt: skip
    assert red.view.staff.mail[0].order == Order(Tell("Enemy east"))
    assert peng.view.staff.mission == mission
    assert not any(b"Hold fast" in message for message in blue.heard)
    room.reopen()
    assert len(room.sit("peng").view.staff.mail) == 3


def test_a_message_dies_with_its_rider(room):
    people = red, blue, peng = room.sit("red", "blue", "peng")
    red.commit(tell(red, "Peng", "Hold fast"))
    play_until([blue, peng], lambda: room.turn == 2)
    rider = red.view.staff.ledger[0].rider
    room.sit("umpire").do(codec.Wound(rider, 1))
    play_until(people, lambda: room.turn == 10)
    assert not peng.view.staff.mail


def test_a_captor_reads_the_letter(room):
    blue = room.sit("blue")
    event = Intercepted(0, unit_named(room.match, "Ji").who, Order(Tell("Hold fast")), (1, 1))
    assert '"Hold fast"' in sentence(blue.view, event)


def test_a_spoken_message_is_news(tmp_path):
    rules = load_rules(None, ["post.earshot=40"])
    red, blue, peng = Room(tmp_path, divided(), rules, people=("peng",)).sit("red", "blue", "peng")
    red.commit(tell(red, "Peng", "Wake up"), span="news")
    blue.commit(span="news")
    peng.commit(span="news")
    assert (peng.view.turn, peng.company.sealed) == (2, None)


@pytest.mark.parametrize(
    ("to", "text"), [("Li", "x"), ("Zhang", "x"), ("Peng", ""), ("Peng", "x" * 301),
                     ("Peng", "\x1b[2J"), ("Peng", "a\nb")]
)  # fmt: skip
def test_a_message_is_one_short_line_for_another_commander(room, to, text):
    red = room.sit("red")
    with pytest.raises(BadInput, match=r"takes no message|one line"):
        red.commit(tell(red, to, text))


def test_nobody_waits_for_an_officer_who_has_fallen(room):
    red, blue, peng, umpire = room.sit("red", "blue", "peng", "umpire")
    umpire.do(codec.Wound(red.id_of("Peng"), 1))
    assert red.id_of("Peng") not in red.view.staff.fates
    red.commit()
    blue.commit()
    assert peng.view.turn == 2
    assert "You are out of the battle" in peng.screen().text


@pytest.mark.parametrize("present", [True, False])
def test_the_others_cannot_tell_from_his_seat_that_an_officer_has_fallen(tmp_path, present):
    def shown(fallen):
        (folder := tmp_path / str(fallen)).mkdir()
        room = Room(folder, divided(), people=("peng",))
        red, blue, watch, umpire, *_ = room.sit(
            "red", "blue", "watch", "umpire", *["peng"] * present
        )
        if fallen:
            umpire.do(codec.Wound(red.id_of("Peng"), 1))
        red.commit()
        assert (umpire.states["peng"] == "ready") == fallen
        return [each.company for each in (red, blue, watch)]

    assert shown(True) == shown(False)


def test_an_absent_officer_is_named_once_he_alone_holds_up_the_turn(room):
    red, blue = room.sit("red", "blue")
    red.commit()
    assert red.states["peng"] == "private"
    blue.commit()
    assert red.states["peng"] == "away"
    room.sit("peng")
    assert "Waiting for Peng" in red.screen().press("l").text


def test_at_one_screen_a_fallen_officer_keeps_his_turn_at_the_keyboard(room):
    room.sit("umpire").do(codec.Wound(room.sit("red").id_of("Peng"), 1))
    room.game.save.close()
    game, seating = opening.reopen(room.path)
    circle = HotSeat(game, seating)
    stage = Stage(HotSeatPage(circle.title, circle.players, circle.sit))
    for seat in ("red", "blue", "peng"):
        assert f"Pass the keyboard to {seat}" in stage.text
        stage.press("enter", "space")
    assert game.match.game.turn == 2


def test_every_subordinate_has_a_seat_that_can_be_typed(tmp_path):
    plain = divided()
    names = "Lü Bu", "韓信", "Umpire", "Twin"
    plain["red"]["officers"] += [{"name": n, "at": f"A{y}"} for y, n in enumerate(names, 4)]
    plain["blue"]["officers"] = [{"name": "Twin", "at": "CA1"}]
    assert list(Room(tmp_path, plain).game.seats()) == [
        "red", "blue", "peng", "lu-bu", "red-3", "red-4", "red-5", "blue-1",
    ]  # fmt: skip
