"""ASCII mode draws nothing whose width depends on the terminal."""

import unicodedata

import pytest
from support.stage import battle, look, paddock

from tigertally.tui.reports.report import TextReport
from tigertally.tui.toolkit.sheet import Sheet, width_of


def drawn(text, ascii=True):
    sheet = Sheet(look(256, ascii), 40, 1)
    return sheet.put(0, 0, text), sheet.text()


@pytest.mark.parametrize(
    ("text", "right"),
    [
        ("Lǚ Bù 呂布", "Lu Bu 呂布"),
        ("Rene\u0301e", "Renee"),
        ("Søren Łoś", "Soren Loś"),
        ("“Xi’an” — 1·2", '"Xi\'an" - 1.2'),
        ("Ωя", "??"),
    ],
)
def test_a_letter_of_ambiguous_width_gives_way_to_a_plain_one(text, right):
    assert drawn(text) == (width_of(text), right)
    assert drawn(text, ascii=False)[1] == text


def test_no_such_character_gets_through():
    for char in map(chr, range(0x3400)):
        assert "A" not in map(unicodedata.east_asian_width, drawn(f"e{char}")[1]), hex(ord(char))


def test_in_a_battle_and_on_a_batchs_page():
    plain = paddock()
    plain["red"]["squads"][0]["name"] = "Lǚ 呂"
    assert "Lu 呂" in battle(plain, ascii=True).text
    page = TextReport(ascii=True)
    page.heading("Lǚ 呂")
    assert page.text().plain == "Lu 呂"
