"""A list shows the whole of its title, its selected row and that row's detail."""

import pytest
from support.stage import Stage

from tigertally.tui.toolkit.dialogues import Chooser, Row


class Explained(Chooser):
    detail_rows = 1

    def detail(self, value):
        return [[("why " * 20 * (value % 8) + f"because{value}.", "")]]


@pytest.mark.parametrize("size", [(80, 24), (160, 45)])
def test_rows_of_any_height_scroll_into_view(size):
    rows = [
        Row([(f"row{n}  ", "key"), ("word " * 15 * (n % 4) + f"end{n}.", "")], n) for n in range(30)
    ]
    stage = Stage(Explained("long " * 20 + "title", rows), size=size)
    for key, numbers in (("down", range(30)), ("up", reversed(range(30)))):
        for n in numbers:
            assert all(each in stage.text for each in (f"row{n} ", f"end{n}.", f"because{n}."))
            assert "title" in stage.text
            stage.press(key)


def test_a_wrapped_row_hangs_under_its_last_column_and_can_be_clicked_there():
    chosen = []
    rows = [Row([("a", "")], 0), Row([("key   ", "key"), ("first" + " x" * 31 + " last", "")], 1)]
    stage = Stage(Chooser("", rows, chosen.append))
    (x, y), place = stage.find("first"), stage.find("last")
    assert place == (x, y + 1)
    stage.click(*place).click(*place)
    assert chosen == [1]
