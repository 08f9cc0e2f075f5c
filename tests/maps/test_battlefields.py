"""A cell's battlefield."""

from itertools import product
from random import Random

import numpy as np
import pytest
from scipy import ndimage
from support.country import RULES, level, run
from support.stage import menu

from tigertally.core.base.grid import AHEAD, OPPOSITE, distance
from tigertally.core.battle.scenario.battlefield import FieldForce, approach, battlefield, deploy
from tigertally.core.battle.scenario.checks import scenario_faults
from tigertally.core.battle.scenario.schema import (
    ArmyEntry,
    BattleScenario,
    CommanderEntry,
    SquadEntry,
    battle_map_of,
)
from tigertally.core.files.maps.map_files import load_land
from tigertally.core.maps.campaign_map import FOREST, RIVER, SEA, Place

MIDDLE = 2, 2


def field_of(land, cell=MIDDLE, home="west", works="open", squads=9):
    forces = FieldForce(home, squads), FieldForce(OPPOSITE[home], squads)
    return battlefield(RULES, land, cell, *forces, works=works)


def ground(field, *names):
    symbols = [ord(RULES.terrain[name].symbol) for name in names]
    return np.isin(battle_map_of(field.map).layers()[..., 0], symbols)


def joined(field, barred=()):
    """Whether a horseman can get from one army to the other, with no diagonal squeeze."""
    parts, _ = ndimage.label(~ground(field, "water", "crag", "wall", "palisade", *barred))
    firsts = {parts[side.posts[0].cell[::-1]] for side in field.sides.values()}
    return len(firsts) == 1 and 0 not in firsts


def with_place(kind, size=0, cell=MIDDLE):
    land = level(5, 5)
    land.places.append(Place("Here", "", kind, cell, size, -1, True))
    return land


def scenario_on(field, troops):
    def army(side):
        station = field.sides[side]
        posts = deploy(station, [RULES.troops[name] for name in troops[side]])
        squads = tuple(
            SquadEntry(name=f"S{n}", troop=troop, men=20, at=post.at, facing=post.facing)
            for n, (troop, post) in enumerate(zip(troops[side], posts, strict=True))
        )
        chief = CommanderEntry(name="Chief", at=station.staff[0].at)
        return ArmyEntry(
            name=side, home=station.home, commander=chief, squads=squads, props=station.props
        )

    armies = {side: army(side) for side in troops}
    return BattleScenario(
        title=field.title.english, map=field.map, objectives=field.objectives, **armies
    )


@pytest.mark.parametrize("name", ["north-china", "alps"])
def test_any_cell_gives_a_legal_battle_in_which_the_sides_can_meet(name):
    land, dice = load_land(name), Random(name)
    for number in range(24):
        anywhere = dice.randrange(land.width), dice.randrange(land.height)
        of_note = dice.choice([place for place in land.places if place.kind != "village"]).cell
        troops = {
            side: dice.choices(("spears", "bows", "horse"), k=dice.choice((1, 5, 12, 40)))
            for side in ("red", "blue")
        }
        forces = [FieldForce(dice.choice(list(AHEAD)), len(each)) for each in troops.values()]
        works, defender = dice.choice(("open", "camp", "walls")), dice.choice(("red", "blue"))
        field = battlefield(
            RULES, land, of_note if number % 3 else anywhere, *forces, defender, works
        )
        assert scenario_faults(RULES, scenario_on(field, troops)) == []
        assert joined(field)
        red, blue = (field.sides[side].posts for side in troops)
        assert min(distance(a.cell, b.cell) for a, b in product(red, blue)) > 3


def test_a_cell_is_the_same_each_time_and_from_either_side_and_unlike_its_neighbour():
    land = level(5, 5)
    assert field_of(land) == field_of(level(5, 5))
    assert field_of(land).map == field_of(land, home="east").map
    assert field_of(land).map != field_of(land, (2, 3)).map


@pytest.mark.parametrize("home", list(AHEAD))
def test_each_side_stands_towards_its_own_edge_and_the_ground_rises_as_the_map_does(home):
    land = level(5, 5)
    land.metres[:] = np.arange(5) * 60
    field = field_of(land, home=home)
    assert approach(MIDDLE, tuple(np.add(MIDDLE, AHEAD[home]).tolist())) == home
    red, blue = (field.sides[side].posts[0] for side in ("red", "blue"))
    assert np.dot(np.subtract(red.cell, blue.cell), AHEAD[home]) > 20
    assert (red.facing, blue.facing) == (OPPOSITE[home], home)
    levels = battle_map_of(field.map).layers()[..., 1]
    assert levels[:, -5:].mean() > levels[:, :5].mean() + 3


def test_a_flank_march_is_kept_in_the_open():
    field = battlefield(RULES, level(5, 5), MIDDLE, FieldForce("east", 5), FieldForce("north", 5))
    assert [field.sides[side].home for side in ("red", "blue")] == ["east", "north"]


def test_a_pass_is_a_defile_and_its_gate_is_the_only_way_through():
    open_pass, gated = (field_of(with_place("pass"), works=works) for works in ("open", "walls"))
    assert (~ground(open_pass, "crag")).sum(0).min() <= RULES.atlas.battlefield.defile
    assert (~ground(gated, "crag", "wall")).sum(0).min() == 1
    assert gated.sides["blue"].props[0].kind == "gate"
    assert gated.objectives[0].side == "red"


@pytest.mark.parametrize("home", ["west", "north"])
def test_a_crossing_is_a_river_that_only_its_fords_get_over(home):
    land = with_place("ford")
    land.water[:, 2] = RIVER
    assert joined(field_of(land, home=home))
    assert not joined(field_of(land, home=home), ["ford"])


def test_woods_houses_shores_camps_and_old_battles_show():
    forest, coast = level(5, 5), level(5, 5)
    forest.ground[:], coast.ground[3:] = FOREST, SEA
    assert ground(field_of(forest), "woods").mean() > 0.3 > ground(field_of(coast), "woods").mean()
    assert ground(field_of(coast), "water")[-1].all()
    assert ground(field_of(with_place("village", 200)), "houses").any()
    assert not ground(field_of(level(5, 5)), "houses", "water", "wall", "road").any()
    assert ground(field_of(with_place("city", 5000, (0, 2))), "wall").any()
    assert field_of(with_place("battlefield", cell=(0, 2))).map != field_of(level(5, 5)).map
    camp = field_of(level(5, 5), works="camp")
    assert camp.objectives[0].camp == "blue"
    assert all(ground(camp, "wall")[post.cell[::-1]] for post in camp.sides["blue"].ramparts)


def test_a_quick_battle_is_fought_at_any_named_place():
    (game,) = run("sim", "quick:small:函谷關", "-n", 1, "--jobs", 1, "--json").json["games"]
    assert game["sides"]["red"]["dead"] + game["sides"]["blue"]["dead"] > 0
    assert "did you mean 'Brenner'" in run("sim", "quick:Brener").err
    assert "no army can stand" in run("sim", "quick:43.8,8.8@alps").err


@pytest.mark.parametrize("place", ["Brenner", "Gotthard", "Great St Bernard"])
def test_a_quick_battle_opens_on_known_ground_under_its_whole_name(place):
    stage = menu().press("m", "down", "enter", "/").type(place).press("enter", "b", "enter")
    assert place in stage.lines[0]
    view = stage.top.view
    assert all(view.staff.knows.map.tile(unit.cell) for unit in view.army())


@pytest.mark.parametrize("works", ["open", "camp"])
@pytest.mark.parametrize("climb", [-40, 3, 40])
def test_whoever_stood_higher_on_the_map_stands_higher_on_the_field(works, climb):
    land, dice = load_land("alps"), Random(climb)
    for _ in range(6):
        cell = dice.choice(land.places).cell
        forces = FieldForce(dice.choice(list(AHEAD)), 6, 500), FieldForce("east", 4, 500 + climb)
        field = battlefield(RULES, land, cell, *forces, works=works)
        levels = battle_map_of(field.map).layers()[..., 1]
        red, blue = (
            np.mean([levels[post.cell[::-1]] for post in (*each.posts, *each.ramparts)])
            for each in (field.sides["red"], field.sides["blue"])
        )
        assert (blue - red) * climb > 0
