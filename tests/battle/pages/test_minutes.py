import json
import re
import shlex
from pathlib import Path

import pytest
from markdown_it import MarkdownIt
from support.bench import PACE, SAVE, SLINGS, BenchStage, printed, rule_file, run, section
from support.stage import paddock

from tigertally.core.match.battle.match import BattleMatch
from tigertally.tui.cli import screens


def first_command(minutes):
    return shlex.split(re.search("^tigertally (.*)", minutes, re.M)[1])


def test_notes_are_stamped_with_the_turn_on_the_screen():
    table = BenchStage().turns(2).press("n").type("too slow").press("enter", "n", "enter")
    table.press("t", "<", "n").enter("虎符 starts here")
    assert table.remarks("note") == [(3, "too slow"), (1, "虎符 starts here")]
    assert "Note: too slow" not in table.text
    assert "Note: too slow" in table.press(">").text
    notes = section(printed("report", SAVE), "Notes")
    assert "### Turn 3\n\n> Note: too slow\n\n```text\n" in notes
    assert "### Turn 1\n\n> Note: 虎符 starts here\n\n```text\n" in notes


@pytest.mark.parametrize(
    "text",
    [
        "# *a* _b_ `c` [d](e) ![f](g) ~~h~~ | &amp; \\",
        "<b>bold</b> <!-- [red]markup[/red]",
        "```\n# heading\n\n- item\r---",
        "\x1b[31mred\x1b]0;title\x07 \x9b2J \u202eend",
    ],
)
def test_a_note_stays_text(text):
    table = BenchStage()
    table.record.note(table.record.head(), text)
    assert table.press("t").text.replace("\n", "").isprintable()
    minutes = printed("report", SAVE)
    assert minutes.replace("\n", "").isprintable()
    tokens = MarkdownIt("commonmark").enable(["table", "strikethrough"]).parse(minutes)
    (note,) = [each.children for each in tokens if each.content.startswith("Note: ")]
    expected = "".join(char if char.isprintable() else " " for char in text)
    assert [(each.type, each.content) for each in note] == [("text", f"Note: {expected}")]


def test_a_scenarios_names_stay_text():
    scenario = paddock()
    scenario["title"], scenario["red"]["name"] = "<i>*Raid*</i>", "``` <i>"
    BenchStage(scenario).concede()
    html = MarkdownIt("commonmark").render(printed("report", SAVE))
    assert "<i>" not in html
    assert "<em>" not in html
    assert "<h2>To reproduce it</h2>" in html


def test_unfinished_minutes_leak_nothing_through_the_fog():
    def minutes(place, troop):
        scenario = paddock()
        scenario["night"] = 1
        scenario["blue"]["squads"][0] |= {"at": place, "troop": troop}
        table = BenchStage(scenario, "light.night.sight=2").turns(1).press("n").enter("quiet")
        during = printed("report", SAVE)
        assert table.remarks("umpire") == []
        table.concede()
        return during, printed("report", SAVE)

    (during, after), (twin_during, twin_after) = minutes("S3", "spears"), minutes("U6", "bows")
    assert during == twin_during
    assert section(during, "Result") == "Not over: turn 2."
    assert section(after, "Notes") != section(twin_after, "Notes")


def test_the_command_in_the_minutes_begins_the_same_game(monkeypatch):
    table = BenchStage(
        None, f"{PACE}=41", "dice.ties=die", difficulty="saint", file=rule_file(SLINGS)
    )
    played = table.turns(2).match.hash()
    table.press("R").edit(PACE, 82).press("a")
    Path("house.toml").unlink()
    monkeypatch.setattr(screens, "need_a_terminal", lambda: None)
    monkeypatch.setattr(screens, "show", lambda *_: None)
    printed(*first_command(printed("report", SAVE)), "--save", "again.tally")
    again = BattleMatch.resume(Path("again.tally"))
    assert again.game.rules.troops["rider"].pace == 41
    assert again.game.rules.cards["trot"] == table.match.game.rules.cards["trot"]
    again.commit({})
    again.commit({})
    assert again.hash() == played


def test_the_command_for_a_simulated_game_plays_it_again():
    flags = "--seed", 9, "--bot", "blue=rush", "--set", "dice.criticals=true", "--difficulty", "god"
    printed("sim", "duel", "-n", 1, *flags, "--save", SAVE)
    again = printed(*first_command(printed("report", SAVE)), "--jobs", 1, "--json")
    assert [game["hash"] for game in json.loads(again)["games"]] == [
        BattleMatch.resume(SAVE).hash()
    ]


def test_a_file_of_minutes_is_not_replaced_unasked():
    BenchStage().press("W", "enter")
    assert Path("game.md").read_text(encoding="utf-8") == printed("report", SAVE)
    Path("game.md").write_text("mine")
    assert run("report", SAVE, "--out", "game.md").status == 2
    assert Path("game.md").read_text() == "mine"
    printed("report", SAVE, "--out", "game.md", "--overwrite")
    assert Path("game.md").read_text(encoding="utf-8").startswith("# Minutes: The Paddock")


def test_a_report_needs_a_save():
    ran = run("report", "absent.tally")
    assert (ran.status, ran.out, ran.err) == (2, "", "absent.tally: no such save\n")
