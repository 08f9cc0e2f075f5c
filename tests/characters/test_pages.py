"""A character's pages, by their keys."""

from functools import partial
from random import Random

import pytest
from support.characters import RULES, man
from support.stage import Stage

from tigertally.core.characters.character import Deed
from tigertally.core.files.characters import load_character, ready_made, save_character
from tigertally.core.match.character_sandbox import CharacterSandbox
from tigertally.tui.characters.creation_page import CreationPage
from tigertally.tui.characters.officer_page import OfficerPage
from tigertally.tui.cli.characters import LOCATION_NAMES


def visit(*characters, **options):
    sandbox = CharacterSandbox(RULES, characters or [load_character(RULES, "pu-yuan")])
    journeys = {name: partial(sandbox.go, where) for where, name in LOCATION_NAMES.items()}
    page = OfficerPage(sandbox, pass_day=sandbox.pass_day, journeys=journeys)
    return Stage(page, **options), sandbox


def point_at(stage, value):
    stage.press("home")
    for _ in range([row.value for row in stage.top.rows(60)].index(value)):
        stage.top.press("down")
    return stage.paint()


def test_creation_shows_what_a_point_opens_and_saves_a_legal_file(tmp_path):
    file = tmp_path / "new.toml"
    stage = Stage(CreationPage(RULES, lambda him: save_character(RULES, him, file)))
    assert "needs a name" in stage.press("s").text
    stage.press("enter").type("Zoë 李").press("enter")
    assert "19 points still to spend" in stage.press("s").text
    assert "Opens: Fish, Hunt" in point_at(stage, "agility").press(*["right"] * 4).text
    assert "from 1 to 10" in stage.press(*["right"] * 6).text
    point_at(stage, "physical").press(*["right"] * 9)
    assert "No points are left" in point_at(stage, "psychic").press("right", "right").text
    assert "Dead at creation" in point_at(stage, "body").press("left").text
    assert "not saved" in stage.press("q").text
    stage.press("n", "s")
    him = load_character(RULES, str(file))
    assert (him.name, him.attributes) == ("Zoë 李", (1, 10, 1, 1, 10, 2))


def test_a_ready_made_can_be_taken_instead():
    taken = []
    stage = Stage(CreationPage(RULES, taken.append, ready_made(RULES))).press("o")
    assert "Enter takes him as he is" in stage.text
    stage.press("enter")
    assert taken == [load_character(RULES, "bai-qi")]


def test_work_is_done_explained_and_assigned():
    stage, sandbox = visit()
    assert "a tool: woodcutter's axe" in point_at(stage.press("2"), "fell-tree").text
    assert "He needs a tool" in stage.press("enter").text
    point_at(stage, "forge-halberds").press("enter", "w")
    assert stage.text.count("- bad luck") == 4
    assert "+1 Physical" in stage.text
    stage.press("escape", "a", "space", ".")
    assert sandbox.characters[0].skills["smith"] > 20
    assert "Days 2 to" in stage.text
    assert "must buy" in stage.line_with("*Forge halberds")


def test_the_market_sells_and_refuses():
    stage, sandbox = visit()
    point_at(stage.press("3"), "millet").press("B").type("4").press("enter", "s")
    assert sandbox.characters[0].inventory["millet"] == 3 + 4 - 1
    before = sandbox.characters[0]
    assert "That costs" in point_at(stage, "mule").press("b").text
    assert sandbox.characters[0] == before


def test_points_are_spent_and_a_trade_is_left_only_after_a_warning():
    stage, sandbox = visit(man(points=10, trade="smith", quality=9, leadership=10))
    assert "Might is now 6" in stage.press("enter").text
    assert "lose Efficiency 0 and Quality 9" in stage.press("t", "right", "enter").text
    assert sandbox.characters[0].trade == "smith"
    stage.press("y", "s", "enter")
    him = sandbox.characters[0]
    assert (him.trade, him.quality, him.squad_skills) == ("storyteller", 0, ("joint-attack",))


def test_a_deed_is_told_and_the_chronicle_and_he_are_exported(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    stage, sandbox = visit()
    sandbox.full_chronicle.record(RULES, 1, 0, "Pu Yuan", "red", [Deed("held", "Jieting")])
    assert "earns 10" in stage.press("4").text
    stage.press("enter", "1", "e").type("[bold]守住了").press("enter")
    assert "too little" in stage.text
    stage.type("街亭，三日不退，敵軍乃去。").press("enter")
    assert "+10 reputation" in stage.text
    assert "[bold]守住了" in stage.text
    assert "own tale" in stage.press("c").text
    stage.press("W", "enter", "1", "W", "enter")
    assert "三日不退" in (tmp_path / "chronicle.md").read_text(encoding="utf-8")
    assert load_character(RULES, "pu-yuan.toml").reputation == 10


def test_one_assignment_goes_to_all_who_can_do_it():
    stage, sandbox = visit(man(), man(name="Wu"), man(name="Ma", physical=1))
    stage.press("5", "M", "a")
    while "Drill the men" not in stage.top.selection().line[0][0]:
        stage.press("down")
    assert "2 officers assigned. Ma: He needs Physical Easy" in stage.press("enter").text
    assert [him.assignment for him in sandbox.characters] == ["drill", "drill", None]


@pytest.mark.parametrize("size", [(80, 24), (160, 45)])
def test_no_run_of_keys_breaks_a_page_or_leaves_ascii(size, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    luck, options = Random(size[0]), {"size": size, "ascii": True, "unicode_text": False}
    workers = load_character(RULES, "cao-cao"), man(coin=0)
    for stage in (visit(*workers, **options)[0], Stage(CreationPage(RULES, print), **options)):
        for _ in range(150):
            keys = [a.keys[0] for a in stage.top.actions() if a.name not in ("quit", "close")]
            stage.press(luck.choice([*keys, *"12345", *["escape"] * 9 * stage.top.floats]))
            assert stage.text.isascii()
            if not stage.pages:
                break
