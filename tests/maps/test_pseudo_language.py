"""Every word of the map pages can be translated, and a longer language is not cut."""

from pathlib import Path
from typing import get_args

import pytest
from support.characters import RULES
from support.pseudo_language import pseudo_language
from support.stage import Stage

from tigertally.core.base.messages import english_texts
from tigertally.core.files.maps.editing import MapFileEditor
from tigertally.core.files.maps.map_files import load_land
from tigertally.core.maps.build_stage import STAGES
from tigertally.core.maps.campaign_map import KINDS, ROADS, WATERS
from tigertally.core.maps.queries import Direction
from tigertally.core.maps.terms import map_term
from tigertally.core.rules.grounds import GROUNDS
from tigertally.tui.cli.maps import STAGE_NAMES
from tigertally.tui.maps.editor import MapEditor
from tigertally.tui.maps.viewer import BattlefieldPicker, MapViewer
from tigertally.tui.maps.words import DIRECTIONS

MOVES = [f"{far}{way}" for far in ("", "far_") for way in ("up", "down", "left", "right")]


def test_every_code_has_its_words():
    codes = {map_term(each).code for each in (*GROUNDS, *WATERS, *ROADS, *KINDS)}
    assert codes <= {f"maps.{name}" for name in english_texts("maps")}
    assert DIRECTIONS.keys() == set(get_args(Direction))
    assert tuple(STAGE_NAMES) == STAGES


def at_luoyang(page, reader):
    """With the map's own lettering off, since a name at its edge is cut short."""
    land = page.land
    reader.allow(*(each.name for each in (*land.places, *land.aliases, *land.labels)), "my.land")
    page.names = "none"
    page.go_to(land.find("Luoyang").cell, 2)
    return Stage(page, ascii=False)


@pytest.mark.parametrize("kind", [MapViewer, BattlefieldPicker])
def test_the_viewer(kind):
    land = load_land("north-china")
    with pseudo_language() as reader:
        stage = at_luoyang(kind(land, RULES.marching, print), reader)
        reader.try_every_action(stage, (*MOVES, "names", "back", "actions"))
        stage.top.start = land.find("Chang'an").cell
        reader.look(stage)
        reader.look(stage.press("/").type("yang").press("enter"))
        reader.look(stage.press("escape", "/").type("0,0").press("enter"))


def test_the_editor(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    with pseudo_language() as reader:
        editing = MapFileEditor(RULES, "north-china", Path("my.land"))
        stage = at_luoyang(MapEditor(editing), reader)
        reader.try_every_action(stage, (*MOVES, "names", "actions"))
        reader.look(stage.press("enter", "a"))
        reader.look(stage.press("enter", "enter"))
        stage.press("escape", "space", "right", "space", "enter")
        reader.look(stage)
        reader.look(stage.press("g"))
