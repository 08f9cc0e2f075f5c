"""Variants in the editor: showing them, and resizing the map under them."""

import pytest
from support.editor import EditorStage

from tigertally.core.battle.scenario.schema import rows_of

FILE = """title = "Variants"

[map]
ground = '''
....................
....................
....................
....................
'''

[red]
name = "R"
home = "west"
commander = { name = "Ra", at = "A1" }
squads = [
    { name = "Rb", troop = "swords", men = 20, at = "B3" },
    { name = "Rc", troop = "bows", men = 10, at = "B1" },
]

[blue]
name = "B"
home = "east"
plan = "defend"
commander = { name = "Ba", at = "T4" }
squads = [{ name = "Bb", troop = "levies", men = 10, at = "T2" }]

[variants.fewer]
remove = ["red.squads.Rc"]

[variants.nearer]
set = { "blue.squads.Bb.at" = "M2" }
"""
WOOD = "T" + "." * 19 + "\\n" + ("." * 20 + "\\n") * 3


def grown(more=""):
    """By two columns in the west and one row in the north."""
    return EditorStage("a.toml", FILE + more).press("R").answer("22x5").pick("south-east")


@pytest.mark.parametrize("name", ["fewer", "nearer", "other"])
def test_a_variant_that_is_shown_has_no_false_problem(name):
    stage = EditorStage("a.toml", FILE + '[variants.other]\nset = { "red.squads.Rc.name" = "Rd" }')
    assert "playable" in stage.press("V").pick(name).lines[0]
    assert "playable" in stage.press("+").lines[0]
    assert "playable" in stage.press("u", "u", "U").lines[0]
    assert "Turn 1" in stage.press("t", "enter").text


def test_a_variant_saved_in_place_of_its_scenario_has_a_true_one():
    stage = EditorStage("a.toml", FILE).press("V").pick("fewer").press("W", "s")
    assert "1 problem" in stage.lines[0]


def test_removing_a_squad_that_a_variant_names_is_a_problem():
    assert "1 problem" in EditorStage("a.toml", FILE).point_at("B1").press("x").lines[0]


@pytest.mark.parametrize(
    "setting",
    [
        '"red.squads.Rb.at" = "D3"\n"red.squads.Rb.order" = { do = "move", to = ["E1", "F2"] }',
        'red.squads.Rb = { AT = "d3", order = { do = "move", To = ["E1", "F2"] } }',
        '"red.squads.1.At" = "D3"\n"red.squads.1.order" = { do = "move", to = ["E1", "A1"] }\n'
        '"red.squads.1.order.to.2" = "F2"',
        '"red.squads" = [{ name = "A1", troop = "bows", men = 9, at = "D3", '
        'order = { do = "move", to = ["E1", "F2"] } }]',
    ],
)
def test_resizing_moves_the_cells_that_a_variant_names(setting):
    stage = grown(f"[variants.v.set]\n{setting}\n")
    squad = stage.saved("v").red.squads[0]
    assert (squad.at, squad.order.to) == ("F4", ("G2", "H3"))
    assert squad.name in ("Rb", "A1")
    assert stage.saved("nearer").blue.squads[0].at == "O3"


@pytest.mark.parametrize("rows", [4, 6])
def test_resizing_moves_a_variants_own_map(rows):
    ground = WOOD + ("." * 20 + "\\n") * (rows - 4)
    more = f'[variants.v.set]\n"map.ground" = "{ground}"\nmap.height = "{ground.replace("T", "3")}"'
    scenario = grown(f'{more}\n"red.squads.Rb.at" = "A{rows}"').saved("v")
    right = ["." * 22, "..T" + "." * 19, *["." * 22] * (rows - 1)]
    assert rows_of(scenario.map.ground) == right
    assert rows_of(scenario.map.height) == [row.replace("T", "3") for row in right]
    assert scenario.red.squads[0].at == f"C{rows + 1}"


def test_shrinking_brings_a_variants_cells_to_the_edge():
    stage = EditorStage("a.toml", FILE).press("R").answer("10x4").pick("north-west")
    assert stage.saved("nearer").blue.squads[0].at == "J2"


def test_a_resize_that_is_recorded_or_given_up_leaves_the_other_variants_alone():
    stage = grown().press("V", "enter").answer("wide").answer("")
    assert stage.saved("nearer").blue.squads[0].at == "M2"
    assert stage.saved("wide").blue.squads[0].at == "V3"
    shown = grown().press("V").pick("nearer").press("y")
    assert shown.plain["blue"]["squads"][0]["at"] == "M2"
