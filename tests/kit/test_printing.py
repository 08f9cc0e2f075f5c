import json
from pathlib import Path
from threading import Event

import pypdfium2
import pytest
from support.bench import run, written
from support.pseudo_language import names_in, pseudo_language
from support.stage import paddock
from support.table_player import pages_of

from tigertally.core.base.ids import SIDES
from tigertally.core.match.battle.table_setup import table_setup
from tigertally.core.playtest.request import TrialRequest, begun
from tigertally.tui.cli import kits
from tigertally.tui.kit import battle_rules, briefing, card_faces, figure_rules, rosters, tables


def test_a_kit_on_letter_paper_with_awkward_names():
    names = {"Guan": "關羽 Łé {nb} **x**", "Zhou": "\u0936"}
    settings = [w for old, new in names.items() for w in ("--set", f"red.figures.{old}.name={new}")]
    ran = run(
        "print", "duel", "--out", "a.pdf", "--paper", "Letter", "--cell", 25, "--json", *settings
    )
    kit, pages = json.loads(ran.out), pages_of("a.pdf")
    assert names["Guan"] in pages[kit["parts"]["rosters"][0] - 1]
    assert kit["unprintable"] == names["Zhou"] and "--font" in ran.err
    assert kit["parts"]["rules"] == [2, 2] and kit["pages"] == len(pages)
    assert sorted(pypdfium2.PdfDocument("a.pdf")[0].get_size()) == [612, 792]
    # Every cell of the duel's 15 by 9 is on exactly one page of the map.
    first, last = kit["parts"]["map"]
    words = " ".join(pages[first - 1 : last]).split()
    assert all(words.count(f"{x}{y}") == 1 for x in "ABCDEFGHIJKLMNO" for y in range(1, 10))
    fronts, backs = pages[kit["parts"]["cards"][0] - 1 :][:2]
    assert fronts.count("Test:") == backs.count("(red)") + backs.count("(blue)") == 16


def words_of(value):
    return (
        value
        if isinstance(value, str)
        else "\n".join(words_of(v) for v in value if v and not isinstance(v, int | float))
    )


@pytest.mark.parametrize("name", ["night-raid", "siege", "maling"])
def test_every_word_is_translated(name):
    setup = table_setup(begun(TrialRequest(name).trial()))
    with pseudo_language() as reader:
        reader.allow(*names_in(setup.scenario))
        parts = [
            briefing.briefing(setup), figure_rules.skirmish_rules(setup),
            figure_rules.champion_rules(setup.rules), battle_rules.battle_rules(setup),
            battle_rules.rarer_rules(setup), tables.battle_tables(setup), tables.ground_key(setup),
            tables.sky_table(setup), tables.prop_table(setup), rosters.squad_table(setup, "red"),
            [face[1:] for face in card_faces.card_faces(setup)],
            [rosters.roster_of(setup.rules, each) for side in SIDES for each in setup.of(side)[:9]],
        ]  # fmt: skip
        reader.read(words_of(parts))


def test_a_stopped_kit_has_its_first_pages_and_replaces_nothing():
    trial, stop = TrialRequest("duel").trial(), Event()
    stop.set()
    for pages in (1, 0):
        kit = kits.prepare_kit(trial, Path("a.pdf"), True, "a4")(lambda *_: None, stop)
        assert (kit.partial, kit.pages, len(pages_of("a.pdf"))) == (True, pages, 1)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("duel --out taken", "--overwrite"),
        ("duel --out a.pdf --paper a5", "a4"),
        ("duel --out a.pdf --font taken", "no font"),
        ("jieting --out a.pdf", "only a battle"),
        ("field.toml --out a.pdf --cell 50", "smaller --cell"),
    ],
)
def test_refusals(words, cause):
    Path("taken").write_text("mine")
    written(paddock() | {"map": {"ground": ("." * 90 + "\n") * 90}})
    refused = run("print", *words.split())
    assert refused.status == 2 and cause in refused.err
    assert Path("taken").read_text() == "mine" and not Path("a.pdf").exists()


def test_without_the_extra_it_gives_the_line_that_installs_it(monkeypatch):
    monkeypatch.setattr(kits, "find_spec", lambda name: None)
    assert "fpdf2" in run("print", "duel", "--out", "a.pdf").err


def test_a_chinese_kit_has_every_character_and_no_line_begins_with_a_stop():
    assert run("print", "duel", "--out", "a.pdf", "--lang", "zh-Hant").status == 0
    rules = pypdfium2.PdfDocument("a.pdf")[1].get_textpage().get_text_range()
    assert "0/-1/-2" in "".join(rules.split())
    assert not [line for line in rules.splitlines() if line[:1] in tuple("，。、；")]
