from support.battle_cases import rules_with

from tigertally.core.base.grid import distance
from tigertally.core.battle.formulas.sight import HIDDEN, SightMap
from tigertally.core.battle.scenario.schema import MapEntry, battle_map_of, rows_of


def seen(ground, eye, limit=30, height=""):
    """The picture again, with a question mark for whatever is out of sight."""
    chart = battle_map_of(MapEntry(ground=ground, height=height))
    vista = SightMap(rules_with(), chart).viewshed(eye, limit).drawn_on(chart.blank())
    return [
        "".join(chr(vista.tile((x, y)) or ord("?")) for x in range(chart.width))
        for y in range(chart.height)
    ]


def test_open_ground_shows_at_its_distance_up_to_the_limit():
    chart = battle_map_of(MapEntry(ground="\n".join(["." * 15] * 11)))
    shed = SightMap(rules_with(), chart).viewshed((6, 5), 5).all_distances()
    cells = [distance((6, 5), (x, y)) for y in range(11) for x in range(15)]
    assert list(shed) == [each if each <= 5 else HIDDEN for each in cells]


def test_a_wood_shows_its_edge_and_hides_the_rest():
    assert seen("..TT..", (0, 0)) == ["..T???"]


def test_a_ridge_hides_its_far_slope_but_not_a_higher_hill():
    assert seen(".......", (0, 0), height="..2...9") == ["...???."]


def test_dead_ground_lies_behind_a_wood_seen_from_a_hill():
    # From 20 m up, an 8 m wood four cells off hides men's heads out to six cells.
    assert seen("....T....", (0, 0), height="9........")[0][5::2] == "?."


def test_mirrored_ground_is_seen_alike():
    ground = "..T......\n....%....\n.......T.\n.T.......\n.....T..."
    mirror = "\n".join(row[::-1] for row in rows_of(ground))
    for y in range(5):
        assert seen(mirror, (8, y)) == [row[::-1] for row in seen(ground, (0, y))]
