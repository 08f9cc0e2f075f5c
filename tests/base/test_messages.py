"""The core's codes and their English agree, and every text in the screens can be extracted."""

import ast
from pathlib import Path
from string import Formatter

import msgspec
import pytest
from support.pseudo_language import pseudo_language, stretched

from tigertally.core.base.errors import BadInput, unknown
from tigertally.core.base.messages import Message, english_texts, message
from tigertally.tui.toolkit.text import join_list, tr, trn

ROOT = Path(__file__).parents[2]
ENGLISH = {
    f"{path.stem}.{name}": [text] if isinstance(text, str) else text
    for path in (ROOT / "data" / "text" / "en").glob("*.toml")
    for name, text in english_texts(path.stem).items()
}
NODES = [
    (f"{path.relative_to(ROOT)}:{getattr(node, 'lineno', 0)}", node)
    for folder in ("core", "tui")
    for path in (ROOT / folder).rglob("*.py")
    for node in ast.walk(ast.parse(path.read_text("utf-8")))
    if isinstance(node, ast.Call | ast.Constant)
]


def calls(*names):
    return [(at, n) for at, n in NODES if getattr(getattr(n, "func", None), "id", "") in names]


def fields_in(*texts):
    found = {name for text in texts for _, name, _, _ in Formatter().parse(text) if name}
    return {name for name in found if not name.startswith("key[")}


def literals(node):
    """A choice between texts that are written out can be extracted too."""
    if isinstance(node, ast.IfExp):
        return literals(node.body) + literals(node.orelse)
    return [node.value if isinstance(node, ast.Constant) else None]


def test_every_code_has_its_english_and_the_fields_that_it_needs():
    wrong = []
    for at, call in calls("message"):
        given = {each.arg for each in call.keywords}
        for code in filter(None, literals(call.args[0])):
            if code not in ENGLISH or not (None in given or fields_in(*ENGLISH[code]) <= given):
                wrong.append(f"{at} {code}")
    wrong += [
        f"{at} unknown.{what}"
        for at, call in calls("unknown")
        for what in literals(call.args[0])
        if what and f"unknown.{what}" not in ENGLISH
    ]
    assert wrong == []


def test_no_english_is_left_without_a_code():
    """A code may be put together, as in f"battle.cause_{cause}"."""
    named = {node.value for _, node in NODES if isinstance(getattr(node, "value", None), str)}
    beginnings = tuple(each for each in named if "." in each and each.endswith((".", "_")))
    beginnings = tuple(each for each in beginnings if each[0].isalpha())
    assert [code for code in ENGLISH if code not in named and not code.startswith(beginnings)] == []


def test_every_text_of_a_screen_is_written_out_in_its_call_with_named_fields():
    wrong = []
    for at, call in calls("tr", "trn", "trc"):
        if at.startswith("tui/toolkit/text.py"):
            continue
        places = {"tr": [0], "trn": [0, 1], "trc": [1]}[call.func.id]
        texts = [getattr(call.args[n], "value", None) for n in places]
        given = {each.arg for each in call.keywords} | {"n"}
        written = all(isinstance(text, str) for text in texts)
        if not written or not (None in given or fields_in(*texts) <= given):
            wrong.append(at)
    assert wrong == []


def test_a_message_is_stored_without_words_and_read_in_the_language_of_the_day():
    sent = unknown("side", "rde", ["red", "blue"])
    stored = msgspec.msgpack.encode(sent)
    assert b"did you mean" not in stored
    received = msgspec.msgpack.decode(stored, type=Message)
    assert str(received) == "unknown side 'rde'; did you mean 'red'?"
    with pseudo_language():
        assert stretched("did you mean") in str(received)
        assert BadInput(received).problems == ("unknown side 'rde'; did you mean 'red'?",)


def test_a_retired_code_in_a_save_is_shown_as_it_is():
    assert str(Message("battle.long_gone")) == "battle.long_gone"
    assert str(Message("../x.y")) == "../x.y"


def test_braces_in_a_name_stay_text():
    assert str(message("base.verbatim", text="{key} {0}")) == "{key} {0}"
    assert tr("To {name}", name="{key[battle.commit]}") == "To {key[battle.commit]}"


@pytest.mark.parametrize(("n", "text"), [(0, "0 men"), (1, "1 man"), (2, "2 men")])
def test_plurals(n, text):
    assert trn("{n} man", "{n} men", n) == text


def test_lists():
    assert [join_list("abc"[:n], "and") for n in range(4)] == ["", "a", "a and b", "a, b and c"]
    assert join_list("abc") == "a, b, c"


def test_the_proofreader_finds_a_planted_word_and_a_planted_cut():
    from tigertally.tui.toolkit.sheet import fit

    with (
        pytest.raises(AssertionError, match="not translated: planted"),
        pseudo_language() as reader,
    ):
        reader.read(tr("A word is") + " planted")
    with pytest.raises(AssertionError, match="cut: "), pseudo_language():
        fit(tr("Far too long for its column"), 10)
