"""Sealed commits, the clock, empty seats, and what a seat may ask."""

import pytest
from support.shared_battle import Room, divided
from support.stage import paddock

from tigertally.core.base.errors import BadInput
from tigertally.core.battle.protocol.orders import Command, Concede, Drum, Go, Order
from tigertally.core.battle.view import codec
from tigertally.core.battle.view.codec import unpack_orders
from tigertally.core.files.rules.loading import load_rules
from tigertally.core.multiplayer import opening
from tigertally.core.seat import wire


@pytest.fixture
def room(tmp_path):
    return Room(tmp_path)


def test_the_turn_waits_for_the_last_commit_and_until_then_one_can_be_taken_back(room):
    red, blue = room.sit("red", "blue")
    red.commit(red.go("Li", (8, 2)))
    assert (room.turn, blue.states["red"]) == (1, "ready")
    with pytest.raises(BadInput, match="sealed"):
        red.draft()
    red.ask(wire.TakeBack())
    blue.commit()
    assert (room.turn, blue.states["red"]) == (1, "thinking")
    red.commit(red.go("Li", (5, 5)))
    assert red.view.turn == blue.view.turn == 2
    assert room.ledger("red") == [Order(Go(((5, 5),)))]


def test_each_side_has_its_own_difficulty(tmp_path):
    red, blue = Room(tmp_path, levels={"red": "god", "blue": "saint"}).sit("red", "blue")
    assert [
        (p.view.briefing.difficulty.eyes, p.view.briefing.difficulty.bias) for p in (red, blue)
    ] == [
        ("heaven", 20),
        ("own", -10),
    ]


def test_alone_against_the_computer_a_commit_plays_at_once(tmp_path):
    room = Room(tmp_path, computer=("blue",), levels={"": "saint"})
    room.sit("red").commit()
    assert room.turn == 2
    assert room.ledger("blue")
    assert room.match.view("blue").briefing.difficulty.title == "Wizard"
    with pytest.raises(BadInput, match="unknown seat 'blue'"):
        room.sit("blue")


def test_a_seat_can_do_only_what_is_its_own_to_do(room):
    red, blue, watch = room.sit("red", "blue", "watch")
    before, act = room.match.hash(), codec.pack(codec.Wound(blue.id_of("Ji"), 5))
    for person, request, why in [
        (red, wire.Commit(0, codec.pack([blue.go("Ji", (1, 1))]), "turn"), "not one of your"),
        (red, wire.Commit(5, b"", "turn"), "another turn"),
        (red, wire.Commit(0, b"\x91" * 5000, "turn"), "cannot be read"),
        (red, wire.Draft(0, codec.pack([Drum(1)] * 401)), "at most 400"),
        (red, wire.Draft(0, codec.pack([red.go("Li", (99, 99))])), "off the map"),
        (red, wire.Act(act), "only the umpire"),
        (red, wire.Hurry(0), "only the umpire"),
        (red, wire.StandIn("blue", True), "only the umpire"),
        (watch, wire.Act(act), "only the umpire"),
        (watch, wire.Commit(0, b"", "turn"), "gives no orders"),
    ]:
        with pytest.raises(BadInput, match=why):
            person.ask(request)
    assert room.match.hash() == before
    assert set(red.states.values()) == {"thinking"}


def test_a_commit_sent_twice_does_not_commit_the_next_turn(room):
    red, blue = room.sit("red", "blue")
    red.commit()
    blue.commit()
    with pytest.raises(BadInput, match="another turn"):
        blue.ask(wire.Commit(0, b"", "turn"))


def test_one_side_may_play_by_rounds_while_the_other_waits_out_the_turn(room):
    red, blue = room.sit("red", "blue")
    red.commit()
    for played in range(1, 6):
        assert red.view.round == 0
        blue.commit(span="round")
        assert blue.view.round == played
    assert (red.view.round, red.company.sealed) == (5, None)


def test_until_news_runs_while_everyone_has_asked_for_it(tmp_path):
    room = Room(tmp_path, divided(), load_rules(None, ["time.quiet_turns=4"]), people=("peng",))
    people = room.sit("red", "blue", "peng")
    for person in people:
        assert room.turn == 1
        person.commit(span="news")
    assert [person.view.turn for person in people] == [5, 5, 5]


def test_drafts_and_seals_outlive_a_dropped_line_and_the_host(room):
    red, blue = room.sit("red", "blue")
    red.draft(order := red.go("Li", (8, 2)))
    blue.commit(blue.go("Ji", (12, 2)))
    red.leave()
    assert blue.states["red"] == "away"
    room.reopen()
    red = room.sit("red")
    assert unpack_orders(red.sight.orders) == [order]
    red.commit(order)
    assert (room.turn, room.ledger("blue")) == (2, [Order(Go(((12, 2),)))])


def test_two_screens_at_one_seat_share_their_drafts(room):
    one, other = room.sit("red", "red")
    one.draft(Drum(2))
    assert unpack_orders(other.sight.orders) == [Drum(2)]


def test_the_clock_waits_for_everyone_and_then_commits_the_drafts(tmp_path):
    room = Room(tmp_path, clock=60)
    red = room.sit("red")
    room.wait(600)
    blue = room.sit("blue")
    red.draft(red.go("Li", (8, 2)))
    room.wait(59)
    assert (room.turn, room.table.next_tick()) == (1, 1)
    room.wait(1)
    assert (room.turn, room.ledger("red"), room.ledger("blue")) == (2, [Order(Go(((8, 2),)))], [])
    assert red.company.seconds == 60
    assert "time is up" in str(red.notices[0])
    room.wait(20)
    red.leave()
    blue.leave()
    room.wait(600)
    assert (room.turn, room.sit("red").company.seconds) == (2, 40)


def test_the_umpire_can_stop_the_clock_and_hurry_the_turn(tmp_path):
    room = Room(tmp_path, clock=60)
    _, _, umpire = room.sit("red", "blue", "umpire")
    umpire.ask(wire.StopClock(True))
    room.wait(600)
    assert room.turn == 1
    umpire.ask(wire.Hurry(0))
    assert room.turn == 2


def test_the_computer_holds_an_empty_seat_until_its_player_is_back(tmp_path):
    room = Room(tmp_path, stand_in=30)
    red, blue = room.sit("red", "blue")
    blue.draft(blue.go("Ji", (12, 2)))
    blue.leave()
    red.commit()
    room.wait(29)
    assert room.turn == 1
    room.wait(1)
    assert (room.turn, red.states["blue"]) == (2, "computer")
    assert room.ledger("blue") == [Order(Go(((12, 2),)))]
    red.commit()
    assert len(room.ledger("blue")) > 1
    red.leave()
    room.wait(600)
    red, blue = room.sit("red", "blue")
    red.commit()
    assert (room.turn, red.states["blue"]) == (3, "thinking")


def test_a_concession_ends_the_game_for_everyone(room):
    red, blue, watch = room.sit("red", "blue", "watch")
    blue.commit(span="news")
    red.commit(Concede(), span="round")
    assert {each.view.outcome.verdict.winner for each in (red, blue, watch)} == {"blue"}
    with pytest.raises(BadInput, match="over"):
        red.commit()


@pytest.mark.parametrize("fault", ["the disk", "the program"])
def test_a_fault_loses_nothing_and_tells_a_seat_nothing_of_the_host(room, monkeypatch, fault):
    def fail(*_):
        if fault == "the disk":
            raise BadInput(f"{room.path}: cannot be written: disk full")
        raise KeyError("Ji is at S3")

    red, blue = room.sit("red", "blue")
    before, order = room.match.hash(), red.go("Li", (8, 2))
    with monkeypatch.context() as patch:
        patch.setattr(room.game.save, "append", fail)
        red.commit(order)
        blue.commit()
    assert (room.match.hash(), unpack_orders(room.sit("red").sight.orders)) == (before, [order])
    assert "was not played" in str(red.notices[0])
    assert not any(word in b"".join(red.heard) for word in (b"game.tally", b"Ji is"))
    assert ("disk full" if fault == "the disk" else "Ji is at S3") in room.faults[0]
    red.commit(order)
    blue.commit()
    assert room.turn == 2


def test_a_view_that_cannot_be_made_turns_out_only_its_own_seat(room, monkeypatch):
    def fail(*_):
        raise BadInput(f"{room.path}: the save is damaged")

    red, blue, umpire = room.sit("red", "blue", "umpire")
    monkeypatch.setattr(room.game.save, "steps", fail)
    red.commit()
    blue.commit()
    assert (blue.view.turn, blue.farewell) == (2, None)
    assert "cannot use its save" in str(umpire.farewell)


def test_only_the_same_wishes_go_on_with_a_save(room, tmp_path):
    same = opening.GameRequest(str(tmp_path / "field.toml"), load_rules(), levels={"": "mortal"})
    assert opening.began_as(room.path, same)
    for change in (
        {"seed": 8},
        {"levels": {"blue": "god"}},
        {"rules": load_rules(None, ["post.earshot=9"])},
    ):
        assert not opening.began_as(room.path, same._replace(**change))


def test_a_game_without_a_given_seed_has_one_too_long_to_guess(tmp_path):
    assert Room(tmp_path, seed=None).match.setup.seed > 1 << 32


@pytest.mark.parametrize(
    ("wishes", "why"),
    [
        ({"computer": ("red", "blue")}, "every seat"),
        ({"computer": ("bleu",)}, "did you mean 'blue'"),
        ({"people": ("peng",)}, "unknown seat"),
        ({"people": ("blue",), "computer": ("blue",)}, "both"),
        ({"levels": {"red": "mortl"}}, "did you mean 'mortal'"),
    ],
)
def test_a_table_that_cannot_be_laid_leaves_no_save(tmp_path, wishes, why):
    with pytest.raises(BadInput, match=why):
        Room(tmp_path, paddock(), **wishes)
    assert not list(tmp_path.glob("*.tally"))


def test_an_order_for_nobody_is_refused(room):
    with pytest.raises(BadInput, match="for nobody"):
        room.sit("red").commit(Command((), Order()))
