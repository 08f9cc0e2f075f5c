"""Stops, elision and line breaks, and the board of characters."""

import pytest
from rich.cells import cell_len
from support.stage import battle

from tigertally.core.base import language
from tigertally.tui.toolkit.settings import Settings
from tigertally.tui.toolkit.sheet import wrap
from tigertally.tui.toolkit.typography import as_prose, in_columns


def words(spans):
    return "".join(text for text, _ in spans)


@pytest.mark.parametrize(
    ("code", "pieces", "prose"),
    [
        ("fr", ["les lances de An, près de E5"], "les lances d'An, près de E5"),
        ("fr", ["Li", ": en ligne; 10:30"], "Li\xa0: en ligne\xa0; 10:30"),
        ("fr", ["1,234,567 à 34.50,108.25"], "1\xa0234\xa0567 à 34.50,108.25"),
        ("zh-Hant", ["李", ", 平民。 ", "好"], "李，平民。好"),
        ("zh-Hant", ["1,000: a, b"], "1,000: a, b"),
        ("en", ["de An", ": 李, 王"], "de An: 李, 王"),
    ],
)
def test_joined_pieces_read_as_the_language_writes_them(code, pieces, prose):
    language.use(language.catalogue(code))
    assert words(as_prose([(piece, "") for piece in pieces])) == prose


def test_a_column_keeps_its_width_and_a_key_its_space():
    language.use(language.catalogue("zh-Hant"))
    assert words(in_columns([("李: 槍  : 功能表", "")])) == "李：槍  : 功能表"


@pytest.mark.parametrize("width", range(8, 24))
def test_an_opening_mark_never_ends_a_line(width):
    lines = [words(line) for line in wrap([("孫子曰「兵者」（國之大事）也。" * 2, "")], width)]
    assert not any(line.endswith(("「", "（")) or cell_len(line) > width for line in lines)


@pytest.mark.parametrize(("code", "signs"), [("zh-Hant", "槍弓騎"), ("zh-Hans", "枪弓骑")])
@pytest.mark.parametrize("ascii", [False, True])
def test_the_board_of_characters(code, signs, ascii):
    stage = battle()
    stage.adopt(Settings(language=code, board="characters", ascii=ascii))
    stage.paint()
    assert "".join(stage.glyph_at(cell) for cell in ("C3", "C7", "C13")) == signs
    assert {cell_len("".join(row)) for row in stage.sheet.chars} == {80}
