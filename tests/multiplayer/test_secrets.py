"""Twin worlds again, this time on every byte that a seat is sent."""

import msgspec
import pytest
from battle.properties import test_twin_worlds as twins
from support.builds import skip_if_compiled
from support.shared_battle import Room

from tigertally.core.battle.view import codec
from tigertally.core.seat import wire

CHANGES = twins.BEYOND_EVERY_EYE | twins.SEEN_BY_THE_FAR_SQUAD


def sent(folder, twin, seats=("red", "watch")):
    plain = twins.field()
    twin.drawn(plain)
    room = Room(folder, plain, twins.rules())
    people = {seat: room.sit(seat) for seat in ("red", "blue", "watch")}
    red, blue = people["red"], people["blue"]
    twin.befalls(room.match)
    orders = twin.blue_orders(room.match) or []
    blue.draft(*orders)
    blue.commit(*orders)
    red.commit(red.go("Far", (52, 2)))
    for _ in range(twins.TURNS - 1):
        red.commit()
        blue.commit()
    return [people[seat].heard for seat in seats], room.match.hash()


@pytest.fixture(scope="module")
def plain(tmp_path_factory):
    return sent(tmp_path_factory.mktemp("plain"), twins.Twin())


@pytest.mark.parametrize("change", CHANGES)
def test_a_seat_and_the_gallery_are_sent_the_same_in_twin_worlds(tmp_path, plain, change):
    heard, truth = sent(tmp_path, CHANGES[change])
    assert truth != plain[1]
    assert heard == plain[0]


def test_a_planted_leak_shows_in_the_bytes(tmp_path, monkeypatch):
    skip_if_compiled()
    twins.leak_events(monkeypatch)
    one, other = (sent(tmp_path, t)[0][0] for t in (twins.Twin(), CHANGES["another sealed order"]))
    assert one != other


def test_the_gallery_is_told_nothing_that_only_red_knows(tmp_path, plain):
    def more_men(scenario):
        scenario["red"]["squads"][0]["men"] = 12
        scenario["red"] |= {"briefing": "Strike at dawn.", "plan": "defend", "knows_ground": True}

    (red, watch), _ = sent(tmp_path, twins.Twin(more_men))
    assert red != plain[0][0]
    assert watch == plain[0][1]


def test_no_seat_is_sent_the_seed(tmp_path):
    room = Room(tmp_path, seed=None)
    people = room.sit("red", "blue", "watch")
    for person in people[:2]:
        person.commit()
    seed = room.match.setup.seed
    for form in (msgspec.msgpack.encode(seed), str(seed).encode()):
        assert not any(form in message for person in people for message in person.heard)


def test_one_who_waits_for_news_cannot_tell_that_the_other_side_had_some(tmp_path):
    def run(blue_marches):
        room = Room(tmp_path, twins.field(), twins.rules())
        red, blue = room.sit("red", "blue")
        red.commit(span="news")
        watch, stops = room.sit("watch"), 0
        orders = [blue.go("Ji", (90, 5))] * blue_marches
        while red.company.sealed:
            blue.commit(*orders, span="news")
            orders, stops = [], stops + 1
            assert watch.view.turn in (1, red.view.turn)
        return red.heard, stops

    (quiet, one), (eventful, more) = run(False), run(True)
    assert one == 1 < more
    assert quiet == eventful


def test_an_umpires_hand_beyond_a_seats_sight_sends_it_nothing(tmp_path):
    room = Room(tmp_path, twins.field(), twins.rules())
    red, blue, watch, umpire = room.sit("red", "blue", "watch", "umpire")
    before = len(red.heard), len(watch.heard)
    umpire.do(codec.Move(blue.id_of("Ji"), (85, 5)))
    umpire.do(codec.Wound(red.id_of("Far"), 10))
    umpire.do(codec.Force(red.id_of("Near"), "card", 1, 6))
    assert (len(red.heard), len(watch.heard)) == before
    assert blue.view.unit(blue.id_of("Ji")).cell == (85, 5)
    red.ask(wire.Commit(0, codec.pack([red.go("Far", (52, 2))]), "turn"))
