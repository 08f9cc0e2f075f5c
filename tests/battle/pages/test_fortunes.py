"""What the screen says of how a battle is going, while it goes on."""

import re

import pytest
from support.battle_cases import Case, squad
from support.bench import BenchStage
from support.matches import begin, play
from support.stage import Stage, battle, paddock, stage_for

from tigertally.core.battle.mind.army_nerve import nerve_of
from tigertally.core.battle.protocol import events as ev
from tigertally.core.battle.view.fights import fights
from tigertally.core.battle.view.matters import dangers
from tigertally.core.battle.view.turning_points import turning_points
from tigertally.tui.battle.pages.field import FieldPage
from tigertally.tui.battle.pages.replay import BattleReplay
from tigertally.tui.battle.render.banners import banner_of
from tigertally.tui.battle.render.callouts import callouts
from tigertally.tui.toolkit.look import Look

APART = "a....v\n......\n......\nb....w"


def nerve(side="red", difficulty="god", **units):
    view = Case(APART, difficulty=difficulty, **units).view()
    return nerve_of(view.rules, view.staff, side)


def in_a_fight(picture, **units):
    case = Case(picture, **units)
    case.run(2)
    return case.view()


def test_an_armys_nerve_falls_with_its_weakest_squads_before_any_runs():
    assert nerve() == 100
    assert 100 > nerve(a=squad(morale=60)) > nerve(a=squad(morale=30)) > 0
    assert nerve(a=squad(morale=30)) > nerve(a=squad(morale=30), b=squad(morale=30))


def test_of_the_enemys_nerve_a_mortal_knows_only_the_band():
    def shaken(difficulty):
        return {nerve("blue", difficulty, v=squad(morale=morale)) for morale in (32, 48)}

    assert (len(shaken("mortal")), len(shaken("god"))) == (1, 2)


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_an_army_is_not_called_steady_three_turns_before_it_breaks(seed):
    match = play(begin("lines", seed, "god"), 80)
    for side in ("red", "blue"):
        staff = match.view(side).staff
        if staff.knows.broken == side:
            assert staff.tide[-4].ours < 70
            return
    raise AssertionError("neither army broke")


def test_a_fight_says_who_is_gaining_and_why():
    [even] = fights(in_a_fight("av"))
    [worn] = fights(in_a_fight("av", a=squad(morale=35)))
    [beset] = fights(in_a_fight("w.\nav", w=squad(facing="south")))
    [ahead] = fights(in_a_fight("av", v=squad(morale=35)))
    assert [(each.lead, each.cause) for each in (even, worn, beset, ahead)] == [
        (0, None), (-1, "nerve"), (-1, "flanked"), (1, "nerve"),
    ]  # fmt: skip


def test_a_squad_about_to_break_is_the_danger_and_is_marked_on_the_map():
    view = in_a_fight("av\n..\n..\nb.", a=squad(morale=24))
    assert [(each.kind, each.cell) for each in dangers(view)] == [("failing", (0, 0))]
    said = {each.cell: (each.text, each.ink) for each in callouts(view, Look())}
    assert said[0, 0][0].endswith("wavers") and said[0, 0][1] == "callout-bad"


def test_a_wavering_enemy_does_not_look_like_a_steady_one_even_without_colour():
    def screen(morale):
        view = Case(APART, difficulty="mortal", v=squad(morale=morale)).view()
        return [line[:40] for line in Stage(FieldPage(view), colours=0, ascii=True).lines[2:8]]

    assert "wavers" in "".join(screen(24)) and "wavers" not in "".join(screen(80))


def test_enemy_squads_keep_their_names_and_no_two_share_one():
    match, named = begin("meeting", 2, "mortal"), {}
    for _ in range(12):
        view = play(match, 1).view("red")
        now = {id: banner_of(view, id) for id in view.staff.met}
        assert named.items() <= now.items()
        named = now
    assert len(set(named.values())) == len(named) > 3


def test_the_cards_of_a_contest_lie_face_down_before_they_turn_over():
    game, shown = battle().press("e", "enter"), []
    back = game.look.glyph["card-back"] * 8
    for _ in range(8):
        game.top.press("space")
        while game.timers:
            if (frame := game.top.frame()) and frame.contest:
                shown.append(game.paint().text)
            game.tick()
    assert back in shown[0] and back not in shown[1]
    sums = re.findall(r"(\d)-(\d)([+-]\d+) = ([+-]\d+)", shown[1])
    assert len(sums) == 2
    assert all(int(luck) - int(bad) + int(n) == int(margin) for luck, bad, n, margin in sums)


def test_any_key_skips_the_animation():
    game = battle().press("e", "enter")
    game.top.press("space")
    assert game.top.frame()
    game.top.press("right")
    assert game.top.frame() is None


def test_a_fight_beyond_the_screen_is_pointed_to():
    field = paddock()
    field["map"]["ground"] = "\n".join(["." * 60] * 14)
    field["blue"]["squads"][0]["at"] = "BA7"
    game = battle(field).press("@")
    assert "s" + game.look.glyph["more"] in game.line_with("  7 ")


def test_the_turning_points_are_few_in_order_and_begin_with_the_first_blow():
    view = play(begin("ford", 3, "mortal"), 60).view("red")
    points = turning_points(view)
    assert 3 <= len(points) <= 4 and isinstance(points[0], ev.Engaged)
    assert [each.round for each in points] == sorted(each.round for each in points)
    assert view.outcome and "Turning points" in stage_for(play(begin("ford", 3, "mortal"), 60)).text


def test_a_turning_points_number_opens_its_replay():
    table = BenchStage(difficulty="god").press("e", "enter").turns(6).press("X", "y")
    turn = re.search(r"1 T(\d+) ", table.text)[1]
    assert isinstance(table.press("1").top, BattleReplay)
    # It opens as that turn ends, with what happened still marked on the map.
    assert f"Turn {int(turn) + 1} of" in table.lines[0]
