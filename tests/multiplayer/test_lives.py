"""Friends who live in the same land."""

from support.lives import QUIET, land
from support.shared_campaign import Room

from tigertally.core.campaign.protocol.careers import Occasion
from tigertally.core.campaign.protocol.orders import Camp, Choose, Command, Concede, Order
from tigertally.core.files.rules.loading import load_rules
from tigertally.core.rules.careers import GENERAL, SOLDIER


def friends():
    room = Room(land(("red", "cyan")))
    room.match.game.rules = room.match.game.ctx.rules = load_rules(None, [QUIET])
    room.keep_still("blue")
    room.keep_still("green")
    people = room.sit("red", "cyan")
    for each in people:
        each.commit(Choose("origin", "farmer"))
    return room, *people


def test_two_serve_rival_lords_and_each_knows_only_his_own_army():
    _, red, cyan = friends()
    red.commit(Choose("service", "join", "blue"))
    cyan.commit(Choose("service", "join", "green"))
    assert [[s.force.name for s in each.view.armies()] for each in (red, cyan)] == [
        ["Liu"],
        ["Xiang"],
    ]
    assert (red.view.life.career.rank, red.view.life.career.seat) == (SOLDIER, "red")


def test_one_who_is_promoted_has_his_command_at_the_same_table():
    room, red, cyan = friends()
    for each in (red, cyan):
        each.commit(Choose("service", "join", "blue"))
    while red.view.life.career.rank < GENERAL:
        room.match.game.world.careers["red"].occasion = Occasion("promotion", 99)
        red.commit(Choose("promotion", "swear"))
        cyan.commit()
    red.commit(Command(red.view.staff.me, Order(Camp("drill"))))
    cyan.commit()
    assert red.view.armies()[0].doing == Camp("drill")
    assert cyan.view.life.career.rank == SOLDIER


def test_the_table_waits_for_one_mans_fight_and_goes_on_after_anothers_end():
    room, red, cyan = friends()
    red.commit(Choose("bounty", "fight"))
    cyan.commit(Concede())
    assert (red.field.briefing.turn_rounds, cyan.extras.waits) == (1, True)
    while room.match.game.battle:
        red.commit()
    assert cyan.view.outcome is not None
    assert bool(red.view.outcome) == bool(red.view.life.career.fate)
