import json
import tomllib
from pathlib import Path

import pytest
from support.bench import PACE, SAVE, SLINGS, BenchStage, printed, rule_file, run

from tigertally.core.files.rules.loading import load_rules
from tigertally.core.files.rules.rule_values import values_of
from tigertally.core.match.battle.match import BattleMatch
from tigertally.core.match.lobby import LocalLobby


def pace(match):
    return match.game.rules.troops["rider"].pace


def test_search_finds_by_key_and_by_meaning():
    table = BenchStage().press("R", "/").enter("rider.pace")
    assert [row.value.key for row in table.top.shown()] == [PACE]
    table.press("/").enter("speed couriers")
    assert f"{PACE} = " in table.text
    assert "Nothing matches" in table.press("/").enter("zzz").press("enter", "u").text


def test_a_draft_changes_nothing_until_it_is_adopted():
    table = BenchStage(None, f"{PACE}=41").turns(1)
    before = table.match.hash()
    table.press("R").edit(PACE, 82)
    assert "1 change not yet adopted" in table.text
    assert "in play 41" in table.line_with(f"{PACE} = 82")
    assert (pace(table.match), table.match.hash()) == (41, before)
    assert pace(BattleMatch.resume(SAVE)) == 41

    table.press("a")
    assert "not yet adopted" not in table.text
    assert (pace(table.match), table.match.game.turn) == (82, 2)
    assert table.remarks("rules") == [(2, f"{PACE}: 41 to 82")]
    assert "no change to adopt" in table.press("a").text


def test_adopted_rules_survive_a_resume_and_a_rewind_undoes_them():
    table = BenchStage(None, f"{PACE}=41").turns(1).press("R").edit(PACE, 82).press("a", "escape")
    Path("copy.tally").write_bytes(SAVE.read_bytes())
    resumed = BattleMatch.resume(Path("copy.tally"))
    resumed.commit({})
    assert (pace(resumed), resumed.hash()) == (82, table.turns(1).match.hash())
    assert pace(table.rewind_to(1).match) == 41


def test_adopting_keeps_the_drafted_orders():
    table = BenchStage().point_at("F3").press("enter")
    drafts = table.session.drafts()
    assert drafts
    assert table.press("R").edit(PACE, 77).press("a", "escape").session.drafts() == drafts


@pytest.mark.parametrize(
    ("key", "value", "why"),
    [
        (PACE, "fast", "whole number"),
        ("post.arrival", "101", "100"),
        ("dice.ties", "cancle", "'cancel'"),
        ("troops.rider.weapon", "knif", "'knife'"),
    ],
)
def test_a_bad_value_is_refused_with_the_reason(key, value, why):
    table = BenchStage().press("R").edit(key, value)
    assert why in table.top.refused
    assert table.rulebook.pending() == []


def test_a_switch_flips_and_changes_can_be_taken_back():
    table = BenchStage(None, "dice.criticals=false", f"{PACE}=9999")
    table.press("R", "/").enter("dice.criticals").press("enter")
    assert [(v.key, v.draft) for v in table.rulebook.pending()] == [("dice.criticals", "true")]
    assert table.press("U").rulebook.pending() == []
    table.press("/").enter(PACE).press("u")
    shipped = str(load_rules().troops["rider"].pace)
    assert [(v.key, v.draft) for v in table.rulebook.pending()] == [(PACE, shipped)]


def test_the_written_file_holds_only_the_changes():
    BenchStage().press("R").edit(PACE, 9999).edit("melee.training", "[-7, 0, 7]").press(
        "w", "enter"
    )
    assert tomllib.loads(Path("changes.toml").read_text()) == {
        "format": 1,
        "troops": {"rider": {"pace": 9999}},
        "melee": {"training": [-7, 0, 7]},
    }


def test_the_written_file_loads_back_to_the_same_rules():
    table = BenchStage(None, "troops.bows.profile.perception=0", file=rule_file(SLINGS))
    table.press("R").edit(PACE, 9999).press("a", "w").enter("out.toml")
    assert values_of(load_rules(Path("out.toml"))) == values_of(table.match.game.rules)


def test_a_rule_file_that_is_written_again_keeps_its_comments():
    text = "# Mine.\n[Troops.rider]\npace = 70  # too slow?\n"
    Path("mine.toml").write_text(text)
    table = BenchStage(file=Path("mine.toml")).press("R").edit(PACE, 9999)
    table.press("w").enter("mine.toml").press("enter")
    assert Path("mine.toml").read_text() == text.replace("70", "9999")


def test_a_file_is_replaced_only_when_named_twice():
    Path("changes.toml").write_text("# mine")
    table = BenchStage().press("R").edit(PACE, 9999).press("w", "enter")
    assert "exists" in table.text
    assert Path("changes.toml").read_text() == "# mine"
    table.press("enter")
    assert "9999" in Path("changes.toml").read_text()


def test_a_file_edited_elsewhere_is_reloaded_on_request():
    table = BenchStage(file=rule_file("troops.rider.pace = 41")).press("R")
    rule_file("troops.rider.pase = 82")
    assert "'pace'" in table.press("l", "enter").top.refused
    rule_file("troops.rider.pace = 82")
    assert pace(table.press("enter").match) == 41
    assert pace(table.press("a").match) == 82


def test_reloading_a_file_that_has_dropped_a_value_is_a_change():
    table = BenchStage(file=rule_file('troops.catapult.on_charge = "brace"'))
    rule_file("")
    table.press("R", "l", "enter")
    assert "1 change not yet adopted" in table.text
    assert table.press("a").match.game.rules.troops["catapult"].on_charge is None
    assert table.remarks("rules") == [(1, 'troops.catapult.on_charge: "brace" to none')]


def test_a_game_keeps_what_it_began_with():
    table = BenchStage(file=rule_file(SLINGS))
    rule_file("")
    table.press("R", "l", "enter", "a")
    assert "cannot be taken away" in table.text
    table.press("U", "c").edit("terrain.marsh.symbol", '"m"').press("a")
    assert "cannot change during a game" in table.text
    assert table.remarks("rules") == []


def test_a_new_card_can_join_a_running_game():
    table = BenchStage().turns(1).press("R", "l").enter(str(rule_file(SLINGS))).press("a", "escape")
    assert "Trot" in table.press("c").text


def test_riders_and_luck_change_at_once_but_the_length_of_a_turn_does_not():
    table = BenchStage(None, "post.riders=4", "time.turn_rounds=5").press("R")
    table.edit("post.riders", 6).edit("difficulty.mortal.bias", 33).edit("time.turn_rounds", 2)
    assert "takes effect in a new game" in table.line_with("time.turn_rounds = 2")
    assert "new game" not in table.press("/").enter("post.riders").text
    view = table.press("a", "escape").turns(1).session.view()
    assert (view.staff.all_riders, view.briefing.difficulty.bias, view.round) == (6, 33, 5)
    assert [host.bias for host in table.match.game.world.sides.values()] == [33, 0]


def test_a_finished_game_adopts_nothing():
    table = BenchStage().concede().press("R").edit(PACE, 9999).press("a")
    assert "rewind it first" in table.text


def test_the_sheet_on_the_screen_is_of_the_rules_in_play():
    table = BenchStage(None, "morale.start=97").press("R").edit("morale.start", 98)
    assert "Starts at 97" in table.press("s").text
    assert "Starts at 98" in table.press("escape", "a", "s").text


def test_the_rules_command_follows_the_file_and_then_the_settings():
    file = rule_file("troops.rider.pace = 41\npost.riders = 9")
    found = json.loads(printed("rules", "--rules", file, "--set", f"{PACE}=82", "--json"))
    assert (found[PACE], found["post.riders"]) == (82, 9)
    (line,) = printed("rules", "RIDER.pace", "--set", f"{PACE}=82").splitlines()
    assert line.startswith(f"{PACE} = 82 ")
    assert "couriers" in line
    ran = run("rules", "--set", "troops.ridr.pace=82")
    assert (ran.status, ran.out) == (2, "")
    assert "'rider'" in ran.err


def test_what_the_rules_command_prints_is_a_rule_file():
    file = rule_file(printed("rules", "--rules", rule_file(SLINGS)))
    assert values_of(load_rules(file)) == values_of(load_rules(rule_file(SLINGS)))


@pytest.mark.parametrize(
    ("setting", "words"),
    [
        ("dice.zero_succeeds=false", "15 at +0"),
        ("dice.zero_succeeds=true", "21 at +0"),
        ("dice.criticals=true", "6-1 always succeeds"),
        ("dice.ties=die", "the higher luck die goes first"),
        ("post.riders=17", "one of 17 riders"),
        ("missiles.bow.range=77", "bow 77"),
    ],
)
def test_the_sheet_follows_the_settings_and_fits_a_page(setting, words):
    sheet = printed("rules", "--sheet", "--set", setting)
    assert words in " ".join(sheet.split())
    assert len(sheet.splitlines()) <= 60
    assert max(map(len, sheet.splitlines())) <= 100


def test_changes_asked_for_on_resuming_wait_in_the_draft(tmp_path):
    path, faster = tmp_path / "game.tally", load_rules(None, [f"{PACE}=123"])
    lobby = LocalLobby(load_rules())
    lobby.save_battle(lobby.begin("duel", "god", "red", 1), path)
    session = LocalLobby(faster).resume(str(path))
    assert session.view().rules.troops["rider"].pace == load_rules().troops["rider"].pace
    assert [(each.key, each.draft) for each in session.bench.rulebook.pending()] == [(PACE, "123")]
