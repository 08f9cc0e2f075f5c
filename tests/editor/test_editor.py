"""The scenario editor, driven by its keys."""

import random
import re
import tomllib
from pathlib import Path

import pytest
import tomli_w
from msgspec import inspect as types
from support.editor import RULES, EditorStage
from support.stage import paddock

from tigertally.core.base.errors import BadInput
from tigertally.core.battle.scenario.schema import BattleScenario
from tigertally.core.files.check import check_file
from tigertally.core.files.folders import saves_folder
from tigertally.core.files.scenarios.battles import (
    load_scenario,
    shipped_battles,
    shipped_scenarios,
)
from tigertally.core.match.lobby import LocalLobby
from tigertally.core.match.scenario_files import ScenarioFiles
from tigertally.tui.editor.fields import key_descriptions
from tigertally.tui.editor.pieces import NOUNS

MANUAL = (Path(__file__).parents[2] / "docs" / "scenarios.md").read_text(encoding="utf-8")
EXAMPLE = re.search(r"```toml\n(.*?)```", MANUAL, re.DOTALL)[1]
BATTLES = [
    name
    for name, path in shipped_scenarios().items()
    if name in shipped_battles()
    if tomllib.loads(path.read_text(encoding="utf-8")).get("kind", "battle") == "battle"
]


def every_key(shape):
    if isinstance(shape, types.StructType):
        return {key for f in shape.fields for key in (f.name, *every_key(f.type))}
    inner = getattr(shape, "types", None) or [getattr(shape, "item_type", None)]
    return {key for each in inner if each for key in every_key(each)}


@pytest.mark.parametrize("name", [*BATTLES, "quick:small:river:3"])
def test_a_shipped_scenario_comes_through_unchanged(name):
    before = {path: path.read_bytes() for path in shipped_scenarios().values()}
    stage = EditorStage(name).press("W")
    assert "Save as" in stage.text
    stage.answer("copy")
    for variant in [None, *stage.plain.get("variants", ())]:
        copy, original = (load_scenario(RULES, each, variant) for each in ("copy.toml", name))
        assert all(getattr(copy, key) == getattr(original, key) for key in copy.__struct_fields__)
    assert "ground = '''\n" in Path("copy.toml").read_text(encoding="utf-8")
    assert before == {path: path.read_bytes() for path in before}


def test_the_manuals_example_plays():
    Path("bridge.toml").write_text(EXAMPLE, encoding="utf-8")
    assert "battle" in str(check_file(RULES, Path("bridge.toml")))
    for variant in (None, "night"):
        match = LocalLobby(RULES).begin("bridge.toml", "mortal", "red", 1, variant)
        while not match.over:
            match.commit({"red": []})


def test_every_key_is_in_the_manual_and_explained_in_the_editor():
    keys = every_key(types.type_info(BattleScenario))
    assert {key for key in keys if f"`{key}`" not in MANUAL} == set()
    in_the_file = "format", "ground", "height", "translations"
    assert keys - {*key_descriptions(), *NOUNS, *in_the_file} == set()


def test_translations_come_through_an_edit():
    own = {"fr": {"title": "Le Pré", "sides": {"red": "Tenez bon."}}}
    stage = EditorStage(text=tomli_w.dumps(paddock() | {"translations": own}))
    french = stage.point_at("B2").press("g", "~", "space").saved().translations["fr"]
    assert (french.title, french.sides) == ("Le Pré", {"red": "Tenez bon."})


def test_a_new_scenario_is_playable_and_is_no_file_until_saved():
    stage = EditorStage()
    assert "playable" in stage.lines[0] and not Path("new.toml").exists()
    assert stage.saved().title == "New"
    assert stage.press("q").has_quit


def test_brush_rectangle_pen_and_flood():
    stage = EditorStage().point_at("B2").press("g", "~", "]", "space", "[")
    assert [row[:4] for row in stage.layer()[:4]] == ["~~~.", "~~~.", "~~~.", "...."]
    stage.point_at("J1").press("g", "T", "r", "right", "right", "down", "enter")
    assert [row[8:13] for row in stage.layer()[:3]] == [".TTT.", ".TTT.", "....."]
    stage.press("g", "n", "F")
    assert "".join(stage.layer()).count("n") == 6
    stage.point_at("A12").press("g", ":", "p", "L", "right", "p", "right")
    assert stage.layer()[11].startswith(":::::::.")
    assert ":" not in stage.press("u").layer()[11]


def test_height_and_the_mouse():
    stage = EditorStage().press("3")
    stage.click(*stage.place_of("B2"), button=3).press("+", "right", "+", "right", "-")
    assert stage.layer("height")[1].startswith(".41.")
    assert stage.glyph_at("B2")[1] == "4"
    stage.click(*stage.find("≈≈")).click(*stage.place_of("A1")).click(*stage.place_of("A1"))
    assert stage.layer()[0][0] == "~"
    assert stage.press("u", "u", "u", "u").plain == stage.editor.draft.saved


def test_resizing_keeps_units_on_their_ground():
    stage = EditorStage().point_at("F7").press("space", "w", "right", "enter", "R").answer("201x3")
    assert "from 1 to 200" in stage.text
    squad = stage.answer("26x16").pick("south-east").saved().red.squads[0]
    assert (squad.at, squad.order.to, stage.layer()[8][9]) == ("J9", ("K9",), "T")
    assert (
        stage.press("R").answer("12 5").pick("north-west").plain["blue"]["commander"]["at"] == "L5"
    )


def test_everything_can_be_added_moved_copied_and_removed():
    stage = EditorStage().press("s")
    for row, keys in enumerate(["s enter", "f enter", "c", "t", "p enter", "b enter", "o"], 1):
        stage.point_at(f"M{row}").press("a", *keys.split())
    stage.point_at("M1").press("m", "left", "enter", "C", "left", "enter", "f")
    scenario = stage.saved()
    blue = scenario.blue
    held = blue.squads[1:], blue.figures, blue.officers, blue.scouts, blue.props, blue.believes
    assert [each.at for (each,) in held] == ["L1", "M2", "M3", "M4", "M5", "M6"]
    assert (scenario.red.squads[1].at, scenario.red.squads[1].facing) == ("K1", "south")
    assert scenario.objectives[0].at == "M7"
    assert not stage.point_at("M7").press("x").saved().objectives


def test_a_squads_sheet():
    stage = EditorStage().point_at("F7").press("enter").pick("Men").answer("24")
    stage.pick("Weapon", "axe").row("Level").press("right", "right")
    stage.pick("Skills", "[ ] rally").press("escape")
    stage.pick("Issue", "Add one", "Armour", "light").press("escape", "escape")
    stage.pick("Named", "Add one").press("escape", "escape", "escape")
    squad = stage.saved().red.squads[0]
    assert (squad.men, squad.weapon, squad.level, squad.skills) == (24, "axe", 2, ("rally",))
    assert (squad.issue[0].armour, len(squad.named)) == ("light", 1)
    stage.press("enter").row("Weapon").press("x", "escape")
    assert stage.saved().red.squads[0].weapon is None


def test_a_figures_profile_and_talents():
    stage = (
        EditorStage().point_at("A1").press("a", "f", "enter", "enter").pick("Profile", "Kingdoms")
    )
    stage.row("Mechanical").press("right", "escape", "escape").pick("Talents")
    figure = stage.row("Sneak").press("right", "escape", "escape").saved().red.figures[0]
    assert (figure.profile.kingdoms["mechanical"], figure.talents) == (1, {"sneak": 1})


def test_an_opening_order_is_picked_and_shown_on_the_map():
    stage = EditorStage().point_at("F7").press("o").row("Wait contact").press("right").pick("To")
    stage.point_at("F2").press("space").point_at("K2").press("enter")
    order = stage.saved().red.squads[0].order
    assert (order.do, order.to, order.wait_contact) == ("move", ("F2", "K2"), True)
    assert [stage.glyph_at(name) for name in ("F2", "H2", "K2")] == ["×1", "• ", "×2"]


def test_chinese_names_and_a_rename_that_followers_follow():
    stage = EditorStage("垓下.toml").point_at("F9").press("a", "s", "enter", "enter")
    stage.pick("Follows", "Li").press("escape").point_at("F7").press("enter")
    stage.pick("Name").answer("韓信").press("escape", "S").pick("Briefing").type("四面")
    scenario = stage.press("ctrl+n").type('"楚歌"').press("enter", "escape").saved()
    assert (scenario.title, scenario.briefing) == ("垓下", '四面\n"楚歌"\n')
    assert scenario.red.squads[1].follows == "韓信" and "韓信" in stage.text


def test_refusals_say_why_and_change_nothing():
    stage = EditorStage().point_at("F7").press("enter").pick("Men")
    assert "whole number" in stage.answer("many").text
    assert "Men: must be from 1" in stage.answer("0").text
    assert "Name: is empty" in stage.press("escape").pick("Name").answer("").text
    assert "limit is 60" in stage.answer("x" * 61).text
    assert "cannot be left out" in stage.press("escape", "x").text
    assert "nothing here" in stage.press("escape", "up", "m").text
    assert "nothing to undo" in stage.press("u").text


def test_undo_and_redo_walk_the_whole_history():
    stage = EditorStage()
    versions = [stage.plain]
    for keys in ("space", "+", "tab f", "x", "a o"):
        versions.append(stage.press(*keys.split()).plain)
    assert [stage.press("u").plain for _ in range(5)] == versions[-2::-1]
    assert "unsaved" not in stage.lines[0]
    assert [stage.press("U").plain for _ in range(5)] == versions[1:]


def test_a_problem_shows_at_once_bars_a_trial_and_leads_to_its_cell():
    stage = EditorStage().point_at("Q7").press("g", "~", "space").point_at("A1")
    assert "1 problem" in stage.lines[0] and "Ji at Q7: Q7 is deep water" in stage.text
    assert stage.press("t", "enter").editor.cursor == (16, 6)
    assert "1 problem to mend" in stage.press("W").text
    assert "playable" in EditorStage().point_at("Q7").press("m", "up", "enter").lines[0]


def test_a_trial_saves_nothing_and_comes_back():
    stage = EditorStage().press("space", "t", "right", "enter", "space")
    assert "Turn 2" in stage.text and stage.top.view.side == "blue"
    assert "unsaved changes" in stage.press("?", "q").text and not stage.has_quit
    assert stage.press("n", "escape", "Q").top is stage.editor
    assert not saves_folder().exists()


def test_changes_are_recorded_as_a_variant():
    stage = EditorStage("bridge.toml", "# Mine.\n" + EXAMPLE)
    before, night = stage.plain, stage.plain["variants"]["night"]
    stage.point_at("C5").press("x").point_at("L3").press("f").point_at("A1").press(
        "space", "a", "o"
    )
    changed = stage.plain
    stage.press("V", "enter").answer("Thin Line").answer("Fewer men.")
    assert stage.plain["red"] == before["red"]
    assert stage.saved("thin-line").blue.squads[0].facing == "north"
    text = Path("bridge.toml").read_text(encoding="utf-8")
    variants = tomllib.loads(text)["variants"]
    assert text.startswith("# Mine.\n") and variants["night"] == night
    assert variants["thin-line"]["remove"] == ["red.squads.Wu"]
    assert stage.press("V").pick("thin-line").plain == changed | {"variants": variants}
    assert "variant thin-line" in stage.lines[0] and "in place of" in stage.press("W").text
    stage.press("escape", "+", "V", "enter", "enter", "enter")
    assert stage.saved().red.squads[1].name == "Wu"
    assert stage.saved("thin-line").map.height.startswith("1")


def test_no_other_file_is_replaced_unasked():
    Path("other.toml").write_text("precious")
    stage = EditorStage().press("N").answer("other.toml")
    assert "already exists" in stage.text
    assert stage.press("n") and Path("other.toml").read_text() == "precious"
    assert "Not saved" in stage.press("N").answer("no/such/folder.toml").text
    assert "shipped" in stage.answer(str(shipped_scenarios()["ford"])).text
    stage.answer("other.toml").press("y")
    assert load_scenario(RULES, "other.toml").title == "New"
    Path("other.toml").write_text("changed by hand")
    assert "changed outside" in stage.press("W").text


def test_quitting_asks_and_a_killed_editor_loses_nothing():
    stage = EditorStage().press("space", "q")
    assert not stage.has_quit
    again = EditorStage()
    assert "unsaved work" in again.text and again.press("r").plain == stage.plain
    assert again.press("q", "s").has_quit and "unsaved" not in EditorStage().text
    assert EditorStage().press("+", "q", "d").has_quit and "unsaved" not in EditorStage().text
    EditorStage().press("+")
    assert EditorStage().press("d").plain == stage.plain and "unsaved" not in EditorStage().text


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("frod", None, "did you mean 'ford'"),
        ("no/such.toml", None, "no folder"),
        ("a.toml", "title = ", "not valid TOML"),
        ("a.toml", EXAMPLE.replace("men = 30", "mne = 30"), "did you mean 'men'"),
        ("a.toml", EXAMPLE.replace("::::::::==", "==", 1), "row 3"),
    ],
    ids=["name", "folder", "toml", "key", "map"],
)
def test_what_cannot_be_opened(name, text, cause):
    with pytest.raises(BadInput, match=cause):
        EditorStage(name, text)


@pytest.mark.parametrize("seed", range(4))
def test_random_keys_never_raise(seed):
    dice = random.Random(seed)
    broken = EXAMPLE.replace('"bows"', '"bose"').replace('"L3"', '"ZZ99"').replace('"H3"', '"?"')
    size, ascii = dice.choice([(60, 18), (80, 24), (120, 36)]), bool(seed % 2)
    stage = EditorStage("a.toml", [EXAMPLE, broken][seed % 2], size=size, ascii=ascii)
    for _ in range(350):
        keys = [action.keys[0] for action in stage.top.actions() if action.name != "quit"]
        if dice.random() < 0.08:
            stage.click(dice.randrange(size[0]), dice.randrange(size[1]), dice.choice([1, 3]))
        else:
            stage.press(dice.choice([*keys, *["enter", "tab", "escape"] * 3, "7", "信"]))
    # Whatever was done, it can be written and read back, and told as a variant.
    draft = stage.editor.draft
    draft.save("out.toml", overwrite=True)
    assert ScenarioFiles(RULES, "out.toml").opened == draft.plain
    start = draft.files.opened
    variants = {"variants": {"all": draft.files.difference(start, draft.plain)}}
    assert draft.files.varied(start | variants, "all") == draft.plain | variants


def test_a_drag_paints_every_cell_on_its_way_and_is_undone_as_one():
    stage = EditorStage()
    before, brush = stage.layer(), chr(stage.editor.state.brush.tile)
    stage.drag(*map(stage.place_of, ("B2", "F2", "F4")))
    painted = {
        (x, y) for y, row in enumerate(stage.layer()) for x, c in enumerate(row) if c == brush
    }
    assert painted == {*((x, 1) for x in range(1, 6)), (5, 2), (5, 3)}
    assert stage.press("u").layer() == before


def test_a_drag_moves_a_unit_unless_it_is_with_the_right_button():
    stage = EditorStage()
    ground = stage.layer()
    stage.drag(*map(stage.place_of, ("F7", "G7", "H9")))
    assert (stage.plain["red"]["squads"][0]["at"], stage.layer()) == ("H9", ground)
    stage.press("u").drag(*map(stage.place_of, ("F7", "G7")), button=3)
    assert stage.plain["red"]["squads"][0]["at"] == "F7" and stage.layer() != ground


def test_a_large_map_does_not_slide_from_under_the_mouse():
    stage = EditorStage("cannae")
    box, corner = stage.editor.viewport.box, stage.editor.viewport.corner
    stage.drag((box.x + 20, box.y + 1), (box.x + 4, box.y + 1), (0, 0), button=3)
    assert stage.editor.viewport.corner == corner


def test_an_objective_out_of_reach_is_a_warning_that_bars_nothing():
    rows = ["." * 12, "....~~~.....", "....~.~.....", "....~~~.....", "." * 12]
    ground = r"\n".join(rows)
    text = f"""title = "Island"
objectives = [{{ name = "isle", at = "F3", radius = 0, turns = 1, side = "red" }}]
map = {{ ground = "{ground}" }}
[red]
name = "R"
home = "west"
commander = {{ name = "Ra", at = "A1" }}
squads = [{{ name = "Rb", troop = "swords", men = 20, at = "B3" }}]
[blue]
name = "B"
home = "east"
commander = {{ name = "Ba", at = "L5" }}
squads = [{{ name = "Bb", troop = "levies", men = 10, at = "K3" }}]
"""
    stage = EditorStage("island.toml", text)
    assert "playable" in stage.lines[0] and "1 warning" in stage.lines[0]
    assert "Warnings" in stage.press("!").text
    assert stage.press("enter").editor.cursor == (5, 2)
    assert "warning" not in stage.point_at("E3").press("g", ".", "space").lines[0]
