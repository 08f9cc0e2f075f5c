"""What the campaign screen leaves out when it has no room: whole parts, and the least first."""

from msgspec.structs import replace
from support.campaign_stage import play

from tigertally.core.campaign.protocol import events as ev
from tigertally.tui.campaign.render.events import decisive, without_repeats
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


def test_the_mark_for_more_stands_apart_from_a_full_stop():
    entries = [line("Shu fell."), line("More.")]
    assert texts(whole_entries(entries, 11, 1, "~")) == ["Shu fell. ~"]
    assert texts(whole_entries(entries, 10, 1, "~")) == ["Shu fell."]


def test_news_is_told_once_and_a_result_leaves_out_the_routine():
    stage = play().go(30).press("enter", ".")
    view = stage.top.view
    arrival = next(note for note in view.staff.log if isinstance(note.event, ev.Arrived))
    day, who = arrival.event.day, arrival.event.who
    three, two = (replace(arrival, event=ev.RunningOut(day, who, n)) for n in (3, 2))
    notes = [arrival, three, arrival, two]
    assert without_repeats(view, notes) == [arrival, two]
    assert decisive(notes) == []
