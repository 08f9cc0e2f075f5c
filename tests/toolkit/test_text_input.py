"""Every page that takes text has a shell's editing keys."""

import pytest
from support.stage import Stage

from tigertally.tui.toolkit.dialogues import Chooser, Prompt, TextArea

PAGES = {
    "prompt": lambda: Stage(Prompt("", "", lambda _: None)),
    "text area": lambda: Stage(TextArea("", "", lambda _: None)),
    "palette": lambda: Stage(Chooser("")).press(":"),
}


@pytest.mark.parametrize("page", PAGES)
@pytest.mark.parametrize(
    ("keys", "text"),
    [
        ("ctrl+a X", "Xone 韓信 three"),
        ("ctrl+a ctrl+e X", "one 韓信 threeX"),
        ("ctrl+w X", "one 韓信 X"),
        ("ctrl+w ctrl+w X", "one X"),
        ("left left ctrl+w X", "one 韓信 Xee"),
        ("left left ctrl+u X", "Xee"),
        ("left left ctrl+k X", "one 韓信 thrX"),
        ("ctrl+a delete backspace ctrl+w X", "Xne 韓信 three"),
    ],
)
def test_editing_keys(page, keys, text):
    stage = PAGES[page]().type("one 韓信 three").press(*keys.split())
    assert stage.line_with(text).strip("│: ") == text


def test_a_pasted_line_break_is_kept_only_in_a_text_area():
    prompt, area = (kind("", "", lambda _: None) for kind in (Prompt, TextArea))
    for page in (prompt, area):
        page.paste("a\r\nb\x1b")
    assert (prompt.text, area.text) == ("a b ", "a\nb ")


def test_a_long_line_is_wrapped_and_its_end_stays_in_view():
    stage = Stage(Prompt("", "first " + "word " * 30 + "last", lambda _: None))
    assert stage.find("last")[1] == stage.find("first")[1] + 2
    assert "last" in Stage(Prompt("", "信" * 490 + " last", lambda _: None), size=(60, 18)).text
