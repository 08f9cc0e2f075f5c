"""Placing an army, picking cards in a lull, relieving, and the commander's own hand, by keys."""

import pytest
from support.matches import begin, built, squad, unit_named
from support.shared_battle import Room
from support.stage import paddock, stage_for

from tigertally.core.battle.protocol.events import Commanded, Relieved, Showdown
from tigertally.core.match.battle.match import BattleMatch


def face_to_face():
    plain = paddock()
    plain["red"] |= {
        "commander": {"name": "Zhang", "at": "F4"},
        "squads": [squad("Li", (7, 2), men=30), squad("Fan", (2, 2), men=30)],
    }
    holding = {"do": "hold", "on_lull": "stand"}
    plain["blue"]["squads"] = [squad("Ji", (8, 2), men=30, order=holding)]
    return plain


def in_a_lull(**options):
    match = begin(built(face_to_face()), 1, "mortal", None, "idle")
    return match, stage_for(match, **options).press(".", ".")


def logged(match, kind):
    return [note.event for note in match.view("red").staff.log if type(note.event) is kind]


@pytest.mark.parametrize("size", [(60, 18), (80, 24), (160, 45)])
def test_a_lull_stops_the_run_asks_for_a_card_and_turns_it_over(size):
    match, game = in_a_lull(size=size)
    assert "Turn 3" in game.text and "v card for squad 1" in game.text
    assert "if he lays" in game.press("v").text
    assert "lay Feint" in game.press("f").text and "card for squad 1" not in game.text
    game.press("space")
    assert [{each.card, each.foe_card} for each in logged(match, Showdown)] == [{"feint", "stand"}]
    assert "He has laid Stand" in game.resize(80, 24).press("v").text


def test_a_standing_choice_is_kept_and_shown():
    _, game = in_a_lull()
    game.press("v", "down", "a", "space")
    assert "in every lull Stand" in " ".join(game.resize(160, 45).text.split())


def test_the_dice_of_a_lull_are_explained():
    _, game = in_a_lull(size=(120, 40))
    game.press("v", "f", "space", "w")
    assert "beats Feint" in game.text or "beaten by Stand" in game.text


def test_he_lays_his_own_card_without_being_selected():
    match, game = in_a_lull()
    assert "no commander seen" in game.press("C").text
    assert "lay Lead them in" in game.press("l").text
    game.press("space")
    assert [each.card for each in logged(match, Commanded)] == ["lead"]


def test_a_relief_is_ordered_with_the_cursor_on_the_tired_squad():
    match, game = in_a_lull()
    assert "V relieves" in game.press("2").point_at("H3").text
    game.press("V", *["space"] * 5)
    assert len(logged(match, Relieved)) == 1


def zoned():
    plain = paddock()
    plain["red"]["zone"], plain["blue"]["zone"] = ["A1", "F14"], ["P1", "U14"]
    return plain


def test_placing_shows_at_once_is_undone_and_survives_a_save(tmp_path):
    match = begin(built(zoned()), 1, "mortal", None, "idle")
    match.save_to(tmp_path / "game.tally")
    game = stage_for(match).point_at("H9").press("p")
    assert "outside your zone" in game.text
    assert game.point_at("E9").press("p").glyph_at("E9").startswith("1")
    assert game.press("backspace").glyph_at("C3").startswith("1")
    game.point_at("F10").press("p", "f").set_field("Formation", "square").press("enter")
    match.save.close()
    match = BattleMatch.resume(tmp_path / "game.tally")
    assert stage_for(match).press("space").glyph_at("F10").startswith("1")
    assert unit_named(match, "Li").formation == "square"
    match.save.close()


def test_both_seats_of_a_shared_table_lay_their_cards_in_secret(tmp_path):
    plain = face_to_face()
    plain["blue"]["commander"]["at"] = "K4"
    red, blue = Room(tmp_path, plain).sit("red", "blue")
    for _ in range(2):
        red.commit(), blue.commit()
    red.screen().press("v", "p", "space")
    assert "Press" not in blue.screen().press("g").text
    blue.screen().press("v", "f", "space")
    (event,) = [note.event for note in red.view.staff.log if type(note.event) is Showdown]
    assert {event.card, event.foe_card} == {"press", "feint"}


def test_he_is_told_of_the_last_turn_in_which_a_rider_can_reach_a_lull():
    plain = face_to_face()
    plain["red"]["commander"]["at"] = "A5"
    plain["red"]["squads"].pop()
    match = begin(built(plain), 1, "mortal", None, "idle")
    game = stage_for(match).press("space")
    assert "v card for squad 1 by rider" in game.text and not match.view("red").army()[0].lull
    assert "card for squad 1" not in game.press("v", "f", "space").text
    game.press("space")
    assert [{each.card, each.foe_card} for each in logged(match, Showdown)] == [{"feint", "stand"}]
