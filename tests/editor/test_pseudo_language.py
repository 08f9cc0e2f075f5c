"""The scenario editor, in a made-up language of longer and wider words."""

import pytest
from msgspec import inspect as types
from support.editor import RULES, EditorStage
from support.pseudo_language import pseudo_language

from tigertally.core.battle.scenario.schema import BattleScenario

SCENARIO = """
title = "垓下"
turns = 20
objectives = [{ name = "橋", at = "H3", turns = 5 }]
map.ground = '''
..........
....TT....
..........
........~.
'''
variants."夜" = { text = "夜戰", set = { night = 1 } }

[red]
name = "漢"
home = "west"
commander = { name = "韓信", at = "A1" }
squads = [{ name = "李", troop = "spears", men = 30, at = "C3" }]

[blue]
name = "楚"
home = "east"
commander = { name = "項羽", at = "J1" }
squads = [{ name = "季", troop = "bows", men = 30, at = "I3" }]
"""


def file_words(shape):
    """The keys and fixed values that a designer writes in the file, whatever his language."""
    if isinstance(shape, types.StructType):
        return {word for f in shape.fields for word in (f.name, *file_words(f.type))}
    if isinstance(shape, types.LiteralType):
        return set(shape.values)
    inner = getattr(shape, "types", None) or [getattr(shape, "item_type", None)]
    return {word for each in inner if each for word in file_words(each)}


@pytest.fixture
def reader():
    with pseudo_language() as reader:
        reader.allow(
            *file_words(types.type_info(BattleScenario)), "variants", "toml", "play --variant"
        )
        reader.allow(*RULES.troops, *RULES.weapons, *RULES.armour, *RULES.missiles)
        reader.allow(*RULES.formations, *RULES.tempers)
        yield reader


@pytest.mark.parametrize("cell", ["E2", "C3"])
def test_every_action_on_ground_and_on_a_squad(reader, cell):
    stage = EditorStage("a.toml", SCENARIO)
    reader.look(stage)
    for action in stage.top.actions():
        if action.section == "editor":
            reader.look(stage.point_at(cell).press(action.keys[0]))
            del stage.pages[1:]
            while stage.editor.draft.past:
                stage.press("u")
            stage.press("escape")


def test_sheets_problems_variants_and_questions(reader):
    stage = EditorStage("a.toml", SCENARIO).point_at("C3")
    for keys in (
        "enter down enter", "enter down down enter 0 enter", "enter x", "a s", "V down", "?", ":",
        "g ~ space", "!", "t enter", "V enter 1 enter", "W", "+ q", "R 9 x 9 enter", "N enter",
    ):  # fmt: skip
        reader.look(stage.press(*keys.split()))
        del stage.pages[1:]
    reader.look(EditorStage("a.toml"))
