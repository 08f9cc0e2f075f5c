"""Several squads ordered at once: a wing by its name, and a line to form on."""

from support.battle_cases import Case, squad
from support.stage import battle, cell

from tigertally.core.battle.protocol.orders import goal_of
from tigertally.core.battle.view.groups import members, posts_on

ROW_OF_THREE = "a.......\n........\n........\nb......v\n........\n........\nc......."


def goals(game):
    labels = game.top.view.briefing.army
    drafts = game.top.drafted().items()
    return {labels[id].label: goal_of(orders[-1]) for id, orders in drafts if orders}


def test_the_left_wing_of_an_army_that_faces_east_is_to_the_north():
    view = Case(ROW_OF_THREE).view()
    wings = [[unit.cell for unit in members(view, each)] for each in ("left", "centre", "right")]
    assert wings == [[(0, 0)], [(0, 3)], [(0, 6)]]


def test_squads_spread_along_a_line_without_crossing_and_face_the_enemy():
    view = Case(ROW_OF_THREE).view()
    for ends in (((4, 1), (4, 5)), ((4, 5), (4, 1))):
        posts = posts_on(view, members(view, "all"), *ends)
        assert [(p.unit.cell[1], p.cell, p.facing) for p in posts] == [
            (0, (4, 1), "east"), (3, (4, 3), "east"), (6, (4, 5), "east"),
        ]  # fmt: skip


def test_shooters_stand_behind_the_line():
    view = Case(ROW_OF_THREE, b=squad(troop="bows")).view()
    posts = posts_on(view, members(view, "all"), (4, 1), (4, 5))
    assert [post.cell for post in posts] == [(4, 1), (4, 5), (2, 3)]


def test_a_line_by_keys():
    game = battle().press("G", "a").point_at("H3").press("A").point_at("H11").press("enter")
    assert goals(game) == {"1": cell("H3"), "3": cell("H11"), "2": cell("F7")}


def test_a_line_by_one_drag():
    game = battle().press("G", "a")
    game.drag(game.place_of("H3"), game.place_of("H7"), game.place_of("H11")).top.release()
    assert goals(game) == {"1": cell("H3"), "3": cell("H11"), "2": cell("F7")}


def test_a_drag_from_a_squad_sends_it():
    game = battle()
    game.drag(game.place_of("C7"), game.place_of("J9")).top.release()
    assert goals(game) == {"2": cell("J9")}


def test_an_opening_for_eight_squads_takes_under_thirty_keys():
    """The foot form a line, the bows come up behind it, and the horse go round."""
    keys = [*"GfLKA", *"JJ", "enter", *"GsL", "enter", *"GhLLL", "enter"]
    game = battle("meeting", difficulty="mortal", size=(160, 45)).press(*keys)
    assert len(keys) < 30 and len(set(goals(game).values())) == 8
