"""The core has no English for people: it says everything with a Message."""

import ast
import re
from pathlib import Path

import pytest

CORE = Path(__file__).parents[2] / "core"
# An upgrade must know the phrases that old saves hold.
OLD_PHRASES = CORE / "saves" / "format_2"
# A word in small letters beside another word or a field. A row of names has none.
_WORD = r"[A-Za-z']{2,}|\b[aA]\b"
_SMALL = r"(?<![\w.'-])(?:[a-z']{2,}|a)(?![\w-]|\.\w)"
_PHRASE = re.compile(rf"(?:{_WORD})[,;:]? {_SMALL}|{_SMALL}[,;:]? (?:{_WORD})|\}} {_SMALL}")
_SQL = re.compile(r"\b(SELECT|PRAGMA|UPDATE|DELETE|INSERT|CREATE|REPLACE|WHERE)\b")
_FOR_PROGRAMMERS = {"AttributeError", "KeyError", "RuntimeError", "TypeError", "ValueError"}
# These look like phrases, but users' files and programs spell them so, or they are names.
_NOT_PHRASES = {
    "great river", "no difference", "too few games to tell", "out of reach",
    "Qattara and Siwa",
    "k thousand thousands tsd 000s 千 천", "lakh lakhs", "m mn mio mln million millions 百万 百萬",
}  # fmt: skip


def _not_for_people(node):
    match node:
        case ast.Expr(ast.Constant()) | ast.Assert():
            return True
        case ast.Call(ast.Name(name)):
            return name in (*_FOR_PROGRAMMERS, "draw")  # a purpose only keys the dice
        case ast.Call(ast.Attribute(ast.Name("re")) | ast.Attribute(attr="add_note")):
            return True
    return False


def phrases_in(node):
    if _not_for_people(node):
        return
    if isinstance(node, ast.JoinedStr):
        text = "".join(p.value if isinstance(p, ast.Constant) else "{}" for p in node.values)
        children = [part for part in node.values if isinstance(part, ast.FormattedValue)]
    else:
        text = node.value if isinstance(node, ast.Constant) else ""
        annotation = getattr(node, "annotation", None)
        children = [child for child in ast.iter_child_nodes(node) if child is not annotation]
    if isinstance(text, str) and _PHRASE.search(text) and not _SQL.search(text):
        yield node.lineno, text
    for child in children:
        yield from phrases_in(child)


def test_the_core_has_no_phrase():
    found = [
        f"{path.relative_to(CORE)}:{line} {text!r}"
        for path in sorted(CORE.rglob("*.py"))
        if OLD_PHRASES not in path.parents
        for line, text in phrases_in(ast.parse(path.read_text("utf-8")))
        if text not in _NOT_PHRASES
    ]
    assert not found, "\n".join(found)


@pytest.mark.parametrize(
    "code",
    [
        'raise BadInput("too late")',
        'title = "The field"',
        'said = f"{name} fell"',
        'said = f"near the {place}"',
        """said = f"{'a ford' if wet else ''}" """,
        'losses["the army\'s collapse"] += 1',
    ],
)
def test_a_planted_phrase_is_found(code):
    assert len(list(phrases_in(ast.parse(code)))) == 1
