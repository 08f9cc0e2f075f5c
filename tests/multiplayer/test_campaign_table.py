"""A campaign at a shared table: seats, battles in person, the umpire, and what is kept secret."""

import msgspec
import pytest
from support.campaign_cases import ROW
from support.shared_campaign import SAVE, Room, army, face_to_face, named, road, spot, written
from support.ssh import Hosted
from support.stage import Stage
from support.terminal import inspect

from tigertally.core.base.errors import BadInput
from tigertally.core.campaign.protocol.events import Fought, Message
from tigertally.core.campaign.protocol.orders import Attack, Camp, Concede, March, Tell
from tigertally.core.campaign.view.codec import LEAVE, MoveArmy, SetGrain
from tigertally.core.campaign.world.state import stock
from tigertally.core.multiplayer.hotseat import HotSeat
from tigertally.core.seat import wire
from tigertally.core.seat.umpire_actions import Call, Rewind, SetRule
from tigertally.tui.menu.hotseat import HotSeatPage


def heard(person, kind):
    return [note for note in person.view.staff.log if isinstance(note.event, kind)]


def test_a_day_waits_for_every_seat_and_survives_a_restart():
    room = Room()
    red, blue = room.sit("red", "blue")
    red.commit(red.order("Liu", March(((9, ROW),))))
    assert room.day == 1 and blue.states["red"] == "ready"
    room.reopen()
    red, blue = room.sit("red", "blue")
    blue.commit()
    assert red.view.day == 2 and red.army("Liu").cell[0] > 2


def test_of_many_sides_people_have_the_first_two_or_those_named():
    plain = road()
    plain["sides"]["green"] = {"name": "Qi", "armies": [army("Tian", 70)]}
    assert list(Room(plain).table.players) == ["red", "blue"]
    assert list(Room(plain, people=("green",)).table.players) == ["red", "blue", "green"]
    assert list(Room(plain, people=("green", "blue")).table.players) == ["blue", "green"]
    assert list(Room(plain, computer=("red",), people=("ji",)).table.players) == ["blue", "ji"]
    with pytest.raises(BadInput, match="peng"):
        Room(plain, people=("pang",))


def test_a_subordinate_knows_and_commands_only_his_own_army():
    room = Room(people=("peng",), computer=("blue",))
    red, peng = room.sit("red", "peng")
    assert [each.force.name for each in peng.view.armies()] == ["Peng"]
    for overreach in (red.order("Liu", Camp()), Concede()):
        with pytest.raises(BadInput):
            peng.commit(overreach)
    peng.commit(peng.order("Peng", March(((54, ROW),))))
    red.commit()
    assert peng.army("Peng").cell == (54, ROW)
    assert red.army("Peng").cell == (50, ROW)


def test_a_message_takes_days_and_reaches_no_enemy():
    room = Room(people=("peng",))
    red, peng, blue = people = room.sit("red", "peng", "blue")
    with pytest.raises(BadInput, match="one line"):
        peng.commit(Tell(0, "\x1b[2J"))
    peng.commit(Tell(0, "Send grain"), Tell(named(room.match, "Ji").id, "Yield"))
    red.commit(), blue.commit()
    # 96 km, of which 28 are outside his own districts, where a courier makes 56 a day.
    for _ in range(2):
        for each in people:
            each.commit()
    assert [note.event.text for note in heard(red, Message)] == ["Send grain"]
    assert heard(red, Message)[0].news
    assert not any(b"Yield" in data or b"Send grain" in data for data in blue.heard)


def test_a_run_until_news_stops_for_its_own_seat():
    room = Room(computer=("blue",), levels={"": "god"})
    room.keep_still("blue")
    red = room.sit("red")
    red.commit(red.order("Liu", March(((22, ROW),))), span="news")
    assert red.army("Liu").cell == (22, ROW) and 2 < red.view.day < 12


def test_the_last_to_ask_for_a_run_knows_that_he_is_in_it_when_another_has_stopped():
    red, blue = Room().sit("red", "blue")
    red.commit()
    blue.commit(span="news")
    assert (red.view.day, blue.view.day, blue.company.sealed) == (2, 1, "news")


def joined(**wishes):
    room = Room(face_to_face(), **wishes)
    people = room.sit(*room.table.players)
    people[0].commit(people[0].order("Liu", Attack((32, ROW))), span="news")
    for each in people[1:]:
        each.commit(*[each.order("Peng", Camp())] if each.seat == "peng" else ())
    return room, *people


def leave(person):
    person.ask(wire.Commit(person.sight.now, LEAVE, "turn"))


def test_two_lords_fight_in_person_while_a_third_seat_waits():
    room, red, blue, peng = joined(people=("peng",))
    assert (red.field.side, blue.field.side, red.company.sealed) == ("red", "blue", None)
    assert peng.extras.waits and not peng.extras.field and peng.army("Peng")
    with pytest.raises(BadInput, match="day is not over"):
        peng.commit(peng.order("Peng", Camp()))
    red.commit()
    assert blue.field.turn == 1
    leave(blue)
    assert red.field.turn == 2 and blue.extras.waits
    red.commit()
    assert red.field.turn == 3
    room.reopen()
    red, blue, peng = room.sit("red", "blue", "peng")
    leave(red), leave(blue)
    assert (peng.view.day, peng.extras.waits, room.faults) == (2, False, [])
    assert len(heard(red, Fought)) == 1 and not heard(peng, Fought)


def test_a_battle_of_a_seat_that_the_computer_holds_is_not_waited_for():
    room = Room(face_to_face(), people=("peng",))
    red, peng, umpire = room.sit("red", "peng", "umpire")
    room.keep_still("blue")
    umpire.ask(wire.StandIn("blue", True))
    red.commit(red.order("Liu", Attack((32, ROW)))), peng.commit()
    assert red.extras.field
    umpire.ask(wire.StandIn("red", True))
    peng.commit()
    assert room.day == 2


def test_the_umpires_acts_are_logged_and_the_books_still_balance():
    room = Room()
    red, umpire = room.sit("red", "umpire")
    liu, start = red.army("Liu").id, room.match.save.head()
    with pytest.raises(BadInput, match="fight"):
        umpire.do(MoveArmy(liu, umpire.army("Ji").cell))
    with pytest.raises(BadInput, match="only the umpire"):
        red.do(SetGrain(liu, 9999))
    umpire.do(MoveArmy(liu, (20, 3)))
    umpire.do(SetGrain(liu, 5))
    assert (red.army("Liu").cell, red.army("Liu").grain) == ((20, 3), 5)
    world = room.match.game.world
    assert stock(world)[0] == sum(world.ledger.grain.values())
    umpire.do(SetRule("campaign.grain.ration", "3"))
    umpire.do(Call("adopt"))
    assert red.view.rules.campaign.grain.ration == 3
    umpire.do(Rewind(start))
    assert red.army("Liu").cell == (2, ROW) and "day 1" in str(red.notices[-1])
    kinds = [each.kind for each in room.match.save.remarks()]
    assert kinds == ["umpire", "umpire", "umpire", "rules", "umpire"]


def blue_side(plain):
    return plain["sides"]["blue"]


TWINS = {
    "more men": lambda p: blue_side(p)["armies"][1]["squads"][0].update(men=30),
    "another place": lambda p: blue_side(p)["armies"][1].update(at=spot(110)),
    "another army": lambda p: blue_side(p)["armies"].append(army("Long", 120)),
    "more coin": lambda p: blue_side(p).update(coin=9000),
    "less grain": lambda p: blue_side(p)["holds"][0].update(grain=5),
    "a secret depot": lambda p: blue_side(p)["holds"].append({"at": spot(115), "secret": True}),
    "another briefing": lambda p: blue_side(p).update(briefing="Wait.", plan="defend"),
    "another order": lambda p: blue_side(p)["armies"][1].update(
        orders=[{"do": "march", "to": [spot(120)]}]
    ),
}


def sent(change=lambda plain: None, blue_marches=False):
    change(plain := road())
    room = Room(plain, people=("peng",))
    red, peng, blue, watch = room.sit("red", "peng", "blue", "watch")
    blue.commit(*[blue.order("Xiang", March(((125, ROW),)))] * blue_marches)
    red.commit(red.order("Peng", March(((60, ROW),)))), peng.commit()
    for _ in range(3):
        red.commit(), peng.commit(), blue.commit()
    return [each.heard for each in (red, peng, watch)], room.match.hash()


def test_seats_and_the_gallery_are_sent_the_same_bytes_in_twin_worlds():
    plain, truth = sent()
    twins = {name: sent(change) for name, change in TWINS.items()}
    for name, (bytes_, other) in (twins | {"a sealed order": sent(blue_marches=True)}).items():
        assert other != truth, name
        assert [a == b for a, b in zip(bytes_, plain, strict=True)] == [True] * 3, name


def test_an_army_in_sight_does_show_but_only_to_him_who_sees_it():
    plain, _ = sent()
    near, _ = sent(lambda p: blue_side(p)["armies"][1].update(at=spot(63)))
    assert near[1] != plain[1] and near[2] == plain[2]


def test_no_seat_is_sent_the_seed_or_anothers_briefing():
    room, red, _ = joined(seed=None)
    watch, seed = room.sit("watch"), room.match.setup.seed
    for form in (msgspec.msgpack.encode(seed), str(seed).encode(), b"secret of Chu"):
        assert not any(form in data for each in (red, watch) for data in each.heard)
    assert not any(b"secret of Han" in data or b"Liu" in data for data in watch.heard)


@pytest.mark.parametrize("size", [(80, 24), (160, 45)])
def test_the_pages_seal_take_back_write_and_fight(size):
    room = Room(face_to_face(), people=("peng",), computer=("blue",))
    room.keep_still("blue")
    red, peng, umpire, watch = (
        each.screen(size=size) for each in room.sit("red", "peng", "umpire", "watch")
    )
    red.press("enter", "t").type("Hold [on]").press("enter", "e")
    red.top.orders.give(room.sit("red").order("Liu", Attack((32, ROW))))
    assert "peng" in red.press("space").line_with("Sealed. Waiting for").lower()
    assert "Taken back" in red.press("backspace").text
    assert "Han is ready" in (red.press("space") and watch.settle().text)
    peng.press("enter", "space")
    assert "stopped for a battle" in peng.text and "stopped for a battle" in umpire.settle().text
    assert "Turn 2" in red.settle().press("enter", "space").text
    assert "Q hand over" in red.lines[-1] and red.lines[-1].endswith("? help")
    assert "until the battle is over" in umpire.settle().press("f").text
    assert "Turn 2" in umpire.settle().press("F").text and "d wound" in umpire.text
    red.press("Q", "c")
    assert "Day 2" in red.text and "Day 2" in watch.settle().text
    assert "until the battle is over" not in umpire.settle().text
    peng.settle().press("escape", "space"), red.press("escape", "space")
    assert 'Liu writes: "Hold [on]"' in peng.settle().press("T").text
    umpire.settle().press("f").type("77").press("enter")
    assert "Logged" in umpire.text and named(room.match, "Liu").grain == 77
    assert "the truth" in umpire.press("t").text and not room.faults
    assert "Turn 2 of 2, the truth" in umpire.press("<", "F", ".").text


def test_a_hot_seat_draws_the_curtain_between_lords_on_the_map_and_on_the_field():
    room = Room(face_to_face())
    circle = HotSeat(room.game, room.table.seating)
    stage = Stage(HotSeatPage(circle.title, circle.players, circle.sit)).press("enter", "enter")
    stage.top.orders.give(room.sit("red").order("Liu", Attack((32, ROW))))
    assert "Pass the keyboard to blue" in stage.press("space").text and "Liu" not in stage.text
    stage.press("enter", "enter", "space")
    for side in ("red", "blue"):
        assert f"Pass the keyboard to {side}" in stage.text
        assert "Battle!" in stage.press("enter").text
        stage.press("enter", "space")
    assert room.match.game.battle.turn == 2
    for _ in range(2):
        stage.press("enter")
        stage.press(*["escape"] * ("Since you last looked" in stage.text), "Q", "c")
    assert "Day 2" in stage.press("enter").text


def test_two_lords_play_a_day_over_ssh(tmp_path):
    with (
        Hosted(tmp_path, written(), "--port", 0, "--save", SAVE) as host,
        host.ssh("red") as red,
        host.ssh("blue") as blue,
    ):
        red.wait_for("The secret of Han")
        blue.wait_for("The secret of Chu")
        red.send(" ").wait_for("Sealed. Waiting for")
        blue.wait_for("red is ready")
        blue.send(" ")
        red.wait_for("Day 2")
    assert inspect(SAVE)["turn"] == 2
