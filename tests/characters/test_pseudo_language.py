"""Every word of a character's pages can be translated, and a longer language is not cut."""

from functools import partial
from typing import get_args

import pytest
from support.characters import RULES, man
from support.pseudo_language import names_in, pseudo_language
from support.stage import Stage

from tigertally.core.base.messages import english_texts
from tigertally.core.characters import terms
from tigertally.core.characters.character import Deed, Focus
from tigertally.core.characters.orders import Assign, Tell
from tigertally.core.files.characters import load_character, ready_made
from tigertally.core.match.character_sandbox import LOCATIONS, CharacterSandbox, growth_curve
from tigertally.core.rules import characters as kinds
from tigertally.tui.characters import printing, words
from tigertally.tui.characters.chronicle_words import chronicle_markdown
from tigertally.tui.characters.creation_page import CreationPage
from tigertally.tui.characters.deed_words import deed_sentence
from tigertally.tui.characters.explanations import action_lines, item_lines
from tigertally.tui.characters.officer_page import FOCUSES, OfficerPage
from tigertally.tui.cli.characters import LOCATION_NAMES

SUBJECTS = {"talent": "smith", "masterwork": "drill", "learned": "letters", "grew": "might"}
DEEDS = [
    Deed(kind, (SUBJECTS | {"found": "path"}).get(kind, place), number)
    for kind in get_args(kinds.DeedKind)
    for place, number in (("邯鄲", 2), ("", 1))
]


def test_every_code_has_its_words():
    english = english_texts("characters")
    for term, kind in (
        (terms.attribute_term, kinds.AttributeName),
        (terms.tier_term, kinds.Tier),
        (terms.place_term, kinds.Place),
        (terms.ground_term, kinds.Ground),
        (terms.need_term, kinds.Need),
    ):
        assert {term(each).code.partition(".")[2] for each in get_args(kind)} <= english.keys()
    for table, kind in (
        (words.MEANINGS, kinds.AttributeName),
        (words.SPHERES, kinds.Sphere),
        (words.SHELTERS, kinds.Shelter),
        (words.SECRETS, kinds.Secret),
        (FOCUSES, Focus),
    ):
        assert table.keys() == set(get_args(kind))
    assert LOCATION_NAMES.keys() == LOCATIONS.keys()
    assert {f"tier_{each}" for each in kinds.ATTRIBUTES} <= english_texts("modifiers").keys()


@pytest.mark.parametrize("tab", "12345")
def test_each_tab(tab, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    hurt = man(hurt=100, loyalty=0, condition=5, coin=0, free=True)
    sandbox = CharacterSandbox(RULES, [load_character(RULES, "pu-yuan"), hurt])
    sandbox.characters[0].points = 3
    sandbox.give(0, Assign("forge-halberds"))
    sandbox.pass_day()
    sandbox.full_chronicle.record(RULES, 1, 0, "Pu Yuan", "red", DEEDS[:3])
    sandbox.give(0, Tell("守住了街亭，三日不退，敵軍乃去。", sandbox.chronicle()[-1].id))
    sandbox.go("camp")
    with pseudo_language() as reader:
        reader.names |= names_in(sandbox.characters, LOCATIONS)
        reader.allow("Pu Yuan Li pu-yuan.toml chronicle.md", tmp_path)
        journeys = {name: partial(sandbox.go, where) for where, name in LOCATION_NAMES.items()}
        stage = Stage(OfficerPage(sandbox, pass_day=sandbox.pass_day, journeys=journeys)).press(tab)
        reader.try_every_action(stage, ("next_leaf", "previous_leaf", "visit", "actions"))


def test_creation():
    ready = ready_made(RULES)
    with pseudo_language() as reader:
        stage = Stage(CreationPage(RULES, print, ready))
        for _ in stage.top.rows(40):
            reader.look(stage.press("right", "down"))
        reader.allow(*(him.name for him in ready.values()), RULES.lives.names)
        reader.try_every_action(stage, ("finish", "actions"))


def test_every_deed_action_and_item_and_what_is_printed():
    him = load_character(RULES, "cao-cao")
    sandbox = CharacterSandbox(RULES, [him])
    sandbox.full_chronicle.record(RULES, 1, 0, him.name, "red", DEEDS)
    months = [printing.month_of(RULES, *next(growth_curve(RULES, him, 1)))]
    with pseudo_language() as reader:
        reader.allow(him.name)
        lines = [
            *(action_lines(RULES, man(), LOCATIONS["camp"], name) for name in RULES.lives.actions),
            *(item_lines(RULES, him, name) for name in RULES.lives.items),
        ]
        reader.read(" ".join(text for each in lines for line in each for text, _ in line))
        reader.read(" ".join(deed_sentence(RULES, him.name, deed) for deed in DEEDS))
        reader.read(chronicle_markdown(RULES, sandbox.chronicle()))
        reader.read(printing.sheet_text(RULES, him, ""))
        reader.read(printing.curve_text(RULES, him, months))
