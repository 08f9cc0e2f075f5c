"""What the campaign screen leaves out when it has no room: whole parts, and the least first."""

from tigertally.tui.campaign.render.figures import figures_table
from tigertally.tui.campaign.render.layout import status_lines, whole_entries, whole_spans


def texts(lines):
    return ["".join(text for text, _ in line).rstrip() for line in lines]


def line(*spans):
    return [(text, "") for text in spans]


def test_a_line_loses_its_last_spans_whole_but_never_its_first():
    town = line("Town: ", "walled, ", "thirty militia")
    assert texts(whole_spans(town, 30, 1, "~")) == ["Town: walled, thirty militia"]
    assert texts(whole_spans(town, 22, 1, "~")) == ["Town: walled, ~"]
    assert texts(whole_spans(line("one two three", "!"), 8, 1, "~")) == ["one two", "three~"]


def test_an_entry_is_shown_whole_or_not_at_all():
    entries = [line("one"), line("two three four")]
    assert texts(whole_entries(entries, 10, 3, "~")) == ["one", "two three", "four"]
    assert texts(whole_entries(entries, 10, 2, "~")) == ["one~"]


def test_urgent_news_comes_before_the_second_row_of_the_agenda():
    def rows(urgent):
        news, agenda = [line("first"), line("second")], line("agenda: ", "take the town")
        return texts(status_lines([line("cursor")], news, urgent, [agenda], 14, 4, "~"))

    assert rows(2) == ["cursor", "first", "second", "agenda: ~"]
    assert rows(0) == ["cursor", "first~", "agenda: take", "  the town"]


def test_a_table_is_measured_and_loses_its_last_columns():
    rows = [(("韩信", ""), [1200, 3]), (("Li", ""), [7])]
    assert texts(figures_table(["men", "battles"], rows, 20)) == [
        "        men  battles",
        "韩信  1,200        3",
        "Li        7",
    ]
    assert texts(figures_table(["men", "battles"], rows, 19))[1] == "韩信  1,200"
