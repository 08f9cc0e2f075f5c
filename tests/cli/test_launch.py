"""What the first frame waits for. tests/benchmarks/test_screen.py times it."""

import json
import sys

import pytest
from support.terminal import Terminal

# Notes the state of the process as the first frame is painted, and leaves.
AT_THE_FIRST_FRAME = """
import gc, json, os, sys
from tigertally.tui.cli import main
from tigertally.tui.toolkit.canvas import Canvas

def note(*_):
    with open(os.environ["NOTES"], "w") as file:
        json.dump({"modules": list(sys.modules), "collecting": gc.isenabled()}, file)
    os._exit(0)

Canvas.show = note
main()
"""
LIBRARIES = "asyncssh", "distributed", "fpdf", "plotext", "rasterio", "scipy", "tcod", "tomlkit"
OURS = (
    "core.battle.scenario.quick_battle", "core.campaign", "core.characters", "core.maps",
    "core.match.campaign", "core.multiplayer.opening", "core.playtest.batch", "core.saves.campaign",
    "tui.campaign", "tui.characters", "tui.cli.commands", "tui.editor", "tui.maps", "tui.ssh",
)  # fmt: skip
UNNEEDED = {*LIBRARIES, *(f"tigertally.{name}" for name in OURS)}


@pytest.mark.parametrize("words", [(), ("play", "ford", "--seed", 1)], ids=["menu", "battle"])
def test_the_first_frame_comes_without_what_it_does_not_need(words, tmp_path):
    notes = tmp_path / "notes.json"
    program = sys.executable, "-c", AT_THE_FIRST_FRAME
    with Terminal(*words, program=program, env={"NOTES": str(notes)}) as terminal:
        assert terminal.wait_for_exit() == 0, terminal.text
    noted = json.loads(notes.read_text())
    assert "tigertally.tui.menu.main_menu" in noted["modules"]
    assert not UNNEEDED & set(noted["modules"])
    assert noted["collecting"], "the garbage collector was left off"
