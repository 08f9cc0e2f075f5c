"""Things that the map and the assistant must show."""

from support.battle_cases import Case, squad
from support.stage import Stage

from tigertally.core.battle.view.assistant import reminders
from tigertally.tui.battle.pages.field import FieldPage

LINE = {"formation": "line"}


def test_a_line_is_drawn_on_three_cells_and_two_that_overlap_share_the_cell_between():
    case = Case("..\na.\n..\nb.\n..", a=squad(**LINE), b=squad(**LINE))
    stage = Stage(FieldPage(case.view()), ascii=True)
    assert [stage.glyph_at(f"A{y}") for y in range(1, 6)] == ["| ", "1>", "||", "2>", "| "]


def test_only_on_god_does_an_assistant_warn_of_an_open_flank():
    def worries(difficulty):
        case = Case("@a\n..\n..\n..\n.v", difficulty=difficulty, a=squad(**LINE))
        return [each.worry for each in reminders(case.view())]

    assert (worries("god"), worries("wizard")) == (["flanked"], [])
