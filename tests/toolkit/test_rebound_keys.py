"""Whatever names a key names the player's own."""

import ast
import re
from pathlib import Path

import pytest
from battle.pages.test_random_keys import NoTrials
from support.bench import BenchStage
from support.shared_campaign import Room, solo
from support.stage import Stage

import tigertally.tui
from tigertally.core.files.rules.loading import load_rules
from tigertally.core.match.scenario_files import ScenarioFiles
from tigertally.tui.campaign.pages.local import LocalCampaignPage
from tigertally.tui.editor.editor import ScenarioEditor
from tigertally.tui.toolkit.dialogues import Prompt
from tigertally.tui.toolkit.keys import rebind, usual_keys
from tigertally.tui.toolkit.look import ui_data
from tigertally.tui.toolkit.text import tr

TUI = Path(tigertally.tui.__file__).parent
NAMES = r"\b(Enter|Esc|Space|Tab|Backspace|Shift|PgUp|PgDn|F1|F2|arrow keys)\b"
LETTER = r"[b-zB-HJ-Z]"
USUAL_KEY = re.compile(
    rf"{NAMES}|\({LETTER}\)|\b(?:[Pp]ress|with|or|and|then) (?:{LETTER}|[,./])(?![\w'])"
    rf"|(?:^|[.;:,] +)\s*{LETTER}(?::| (?:[a-z]+s|for|to|twice|on)\b)"
    r"|\b(?:and|[Pp]ress) a (?:to|ad)"
)
# Keys that cannot be changed: those of a line being typed, and of a screen too small for a page.
FIXED = ("Press Enter again to replace", "Enter saves the whole game", "Esc keeps it", "Too small")
GLYPH = "your rider, r on the map"


def sentences():
    for path in (each for each in TUI.rglob("*.py") if each.parent.name not in ("cli", "ssh")):
        nodes = list(ast.walk(ast.parse(path.read_text("utf-8"))))
        skipped = {id(node.value) for node in nodes if isinstance(node, ast.Expr)}
        skipped |= {id(v) for n in nodes if isinstance(n, ast.JoinedStr) for v in n.values}
        for node in (each for each in nodes if id(each) not in skipped):
            if isinstance(node, ast.JoinedStr):
                yield "".join(v.value if isinstance(v, ast.Constant) else "…" for v in node.values)
            elif isinstance(node, ast.Constant) and isinstance(node.value, str):
                yield node.value
    yield from (e["help"] for section in usual_keys().values() for e in section.values())
    yield from (s["text"] for lesson in ui_data("lessons").values() for s in lesson["steps"])


def test_the_search_finds_the_ways_in_which_a_key_is_named():
    for text in (
        "Esc goes back.", "make camp (c)", "Press a to play on", "Undid it. U does it again.",
        "  g for all of it", "Find a value with /, and", "one way.  v: water",
    ):  # fmt: skip
        assert USUAL_KEY.search(text), text


def test_no_sentence_names_a_usual_key_and_every_blank_names_an_action():
    texts = [t.replace(GLYPH, "") for t in sentences() if not any(each in t for each in FIXED)]
    # The name of a key, by itself, is no sentence.
    texts = [text for text in texts if not re.fullmatch(f"(the )?{NAMES}", text)]
    assert [text for text in texts if USUAL_KEY.search(text)] == []
    for blank in re.findall(r"\{key\[[^]]*\]\}", " ".join(texts)):
        assert tr(blank), blank


def campaign():
    session = solo()
    return Stage(LocalCampaignPage(session, session.bench, NoTrials()))


PAGES = {
    "battle": BenchStage,
    "campaign": campaign,
    "editor": lambda: Stage(ScenarioEditor(ScenarioFiles(load_rules(), "new.toml"))),
    "umpire": lambda: Room().sit("umpire").screen(),
    "seat": lambda: Room(people=("peng",)).sit("red").screen(),
}
LEFT_ALONE = "quit", "leave", "close", "settings", "actions", "until_news", "up", "down"


@pytest.mark.parametrize("name", PAGES)
def test_with_every_key_changed_no_page_shows_a_usual_one(name, tmp_path, monkeypatch):
    """Each action of the page is tried, and the help of whatever it opens is read."""
    monkeypatch.chdir(tmp_path)
    stage, signs = PAGES[name](), map(chr, range(0x1401, 0x1600))
    page, usual = stage.top, re.compile(NAMES + r"|Up/Down|Left/Right|\{\w")
    rebind({s: {name: (next(signs),) for name in each} for s, each in usual_keys().items()})
    try:
        for action in (each for each in page.actions() if each.name not in LEFT_ALONE):
            stage.press(action.keys[0])
            if not isinstance(stage.top, Prompt):
                shown = [stage.text, *stage.top.guide()]
                assert not usual.search("\n".join(shown)), (action.name, stage.text)
            del stage.pages[1:]
    finally:
        rebind({})
