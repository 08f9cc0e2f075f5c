"""On the first turn, an army with a zone is placed in secret and ordered by word of mouth."""

import pytest
from support.battle_cases import Case, faults, go, squad
from support.matches import assert_sound, begin, play

from tigertally.core.base.errors import BadInput
from tigertally.core.base.grid import parse_cell
from tigertally.core.battle.protocol.orders import Place
from tigertally.core.seat.codec import pack

FIELD = "@a..........v&\n.b~...........\n" + "..............\n" * 9 + "c............."
ZONES = {"red": {"zone": ["A1", "D11"]}, "blue": {"zone": ["N1", "K11"]}}


def field(**more):
    return Case(FIELD, difficulty="mortal", **ZONES, **more)


def place(case, name, cell, **manner):
    side = "red" if name in "abc@" else "blue"
    case.game.give({side: [Place(case.ids[name], parse_cell(cell), **manner)]})
    return case


def test_a_squad_is_put_where_and_as_he_says():
    case = place(field(), "a", "D9", facing="south", formation="ring").run(10)
    assert (case.at("a"), case["a"].facing, case["a"].formation) == ("D9", "south", "ring")
    assert case.view().unit(case.ids["a"]).cell == (3, 8)


def test_two_squads_change_places():
    case = place(field(), "a", "B2")
    assert (case.at("a"), case.at("b")) == ("B2", "B1")


@pytest.mark.parametrize(
    ("name", "cell", "why"),
    [
        ("a", "E1", "runs from A1 to D11"),
        ("a", "C2", "cannot stand"),
        ("c", "A5", "outside your zone"),
    ],
)
def test_what_cannot_be_placed_is_refused(name, cell, why):
    with pytest.raises(BadInput, match=why):
        place(field(), name, cell)


def test_it_is_too_late_after_a_round_and_not_allowed_without_a_zone():
    with pytest.raises(BadInput, match="only before the first round"):
        place(field().run(1), "a", "A3")
    with pytest.raises(BadInput, match="where the scenario has put it"):
        place(Case(FIELD), "a", "A3")


def test_first_orders_need_no_rider_in_the_zone_and_later_ones_do():
    case = place(field(), "a", "D11").order("a", go("F11")).order("c", go("B12")).run(1)
    case.order("a", go("G11"))
    assert [entry.by_rider for entry in case.view().staff.ledger] == [False, True, True]
    assert case.at("a") == "E11"


def test_neither_where_the_enemy_stands_nor_where_he_is_placed_shows_before_the_first_round():
    def known(cell):
        case = place(field(), "v", cell)
        assert [each for each in case.view().enemies() if each.cell[1] < 11] == []
        return pack(case.view().staff)

    assert known("K1") == known("L9")
    assert place(field(), "v", "L9").run(1).view().unit(field().ids["v"]).cell == (11, 8)


@pytest.mark.parametrize(
    ("zone", "why"), [(["A1", "K3"], "more than 2 cells from"), (["A1", "A99"], "A99")]
)
def test_a_zone_must_lie_on_the_map_and_clear_of_the_enemy(zone, why):
    assert why in faults(FIELD, red={"zone": zone}, v=squad())


def test_the_computer_places_its_army_differently_from_game_to_game():
    def front(seed):
        match, first = begin("meeting", seed), []
        game = match.game
        game.give({"red": match.bots["red"].orders(match.view("red"))})
        first += [unit.cell for unit in game.world.units.values() if unit.side == "red"]
        assert all(map(game.world.sides["red"].zone.holds, first))
        return tuple(first)

    assert len({front(seed) for seed in range(6)}) > 1
    assert_sound(play(begin("meeting", red="random", blue="idle"), 2))
