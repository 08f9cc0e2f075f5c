"""Saving changes only what was edited, and loses no comment."""

import random
import re
import subprocess
import sys
from pathlib import Path

import pytest
from support.editor import RULES, EditorStage

from tigertally.core.files.scenarios.battles import shipped_scenarios
from tigertally.core.match.scenario_files import ScenarioFiles

# Sections and lists, dotted keys, odd letter case, and a wall (#) that is no comment.
FILE = '''# 1 top
Title = "No. #1"  # 2 title

# 3 map
[map]  # 4 header
ground = """
......#.
........
........
"""  # 5 picture

# 6 red
[red]
name = "R"
home = "West"
commander.name = "Ra"  # 7 dotted
commander.at = "A1"

# 8 first squad
[[red.squads]]
name = "Rb"  # 9 韓信
troop = "bows"
men = 30  # 10 men
at = "A2"

# 11 second squad
[[red.squads]]
name = "Rc"
troop = "bows"
men = 30
at = "B3"  # 12 cell

# 13 blue
[blue]
name = "B"
home = "east"
commander = {name="Ba", at="H1"}
squads = [
  # 14 front
  {name="Bb", troop="bows", men=30, at="G2"},  # 15 beside
  # 16 rear
  {name="Bc", troop="bows", men=30, at="H3"},  # 17 beside
]
# 18 end
'''
SCATTERED = FILE + '[[red.scouts]]  # 19 late\nname = "Rd"\nat = "C1"\n[[blue.props]]\n'
SCATTERED += 'kind = "stakes"\nat = "F1"\n[red.commander.order]\ndo = "hold"  # 20 order\n'


def written(name="a.toml"):
    return Path(name).read_bytes().decode()


def comments(text):
    return sorted(re.findall(r"# \d+ \w+", text))


@pytest.mark.parametrize("text", [FILE, FILE.replace("\n", "\r\n"), SCATTERED])
def test_only_the_edited_values_change(text):
    stage = EditorStage("a.toml", text).point_at("A2").press("enter").pick("Men").answer("24")
    stage.press("escape").point_at("G2").press("m", "left", "enter", "W")
    assert written() == text.replace("30  # 10", "24  # 10").replace("G2", "F2")


@pytest.mark.parametrize("name", ["ford", "duel", "cannae"])
def test_a_copy_has_the_comments_and_layout_of_the_original(name):
    EditorStage(name).press("W").answer("a")
    assert written() == shipped_scenarios()[name].read_text("utf-8")


def test_what_is_added_parts_no_comment_from_its_table():
    stage = EditorStage("a.toml", FILE).point_at("B3").press("f", "right", "a", "s", "enter", "+")
    stage.press("right", "a", "o", "W")
    for kept in re.findall(r"# \d.*\n\[.*\n|.+  # \d.*\n", FILE):
        assert kept in written()
    assert len(stage.saved().red.squads) == 3


def test_the_comments_of_what_is_removed_stay_and_an_undo_puts_them_back():
    stage = EditorStage("a.toml", FILE).point_at("A2").press("x").point_at("G2").press("x", "W")
    assert "Rb" not in written() and "Bb" not in written()
    assert comments(written()) == comments(FILE)
    assert '# 11 second squad\n[[red.squads]]\nname = "Rc"\n' in written()
    assert '  # 16 rear\n  {name="Bc", troop="bows", men=30, at="H3"},  # 17 beside\n' in written()
    stage.press("u", "u", "W")
    assert written() == FILE


def test_recovered_work_is_saved_with_the_comments():
    EditorStage("a.toml", FILE).point_at("G2").press("m", "left", "enter")
    EditorStage("a.toml").press("r", "W")
    assert written() == FILE.replace("G2", "F2")


@pytest.mark.parametrize("seed", range(4))
def test_random_edits_keep_every_comment_and_read_back_the_same(seed):
    dice, text = random.Random(seed), [FILE, SCATTERED][seed % 2]
    stage = EditorStage("a.toml", text)
    edits = ["tab x", "tab f", "tab m down enter", "tab C right enter", "+", "space", "s", "a o"]
    for _ in range(12):
        stage.press(*dice.choice([*edits, "a s enter", "a t"]).split(), "escape")
        stage.editor.draft.save("a.toml", overwrite=True)
        assert comments(written()) == comments(text)
        assert ScenarioFiles(RULES, "a.toml").opened == stage.plain


def test_a_new_file_has_a_picture_and_one_unit_to_a_line():
    EditorStage("a.toml").press("g", '"', "F", "W")
    assert "ground = '''\n" + ('"' * 22 + "\n") * 14 + "'''\n" in written()
    assert '\n    { name = "Li", troop = "spears", men = 30, at = "F7" },\n' in written()


def test_launching_does_not_import_tomlkit():
    modules = "cli", "app", "menu.main_menu", "battle.pages.battle", "editor.editor"
    program = "".join(f"import tigertally.tui.{name}; " for name in modules)
    program += "import sys, tigertally.core.match.lobby, tigertally.core.match.scenario_files; "
    program += "sys.exit('tomlkit' in sys.modules)"
    subprocess.run([sys.executable, "-c", program], check=True)
