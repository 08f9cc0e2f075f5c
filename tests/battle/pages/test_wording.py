"""Small things that a reader notices: names, titles, plurals and where a line breaks."""

import pytest
from support.stage import battle, paddock

from tigertally.core.base.grid import cell_name
from tigertally.core.base.records import replace
from tigertally.core.battle.mind.staff import LogEntry
from tigertally.core.battle.mind.unit_mind import who_is
from tigertally.core.battle.protocol import events as ev
from tigertally.core.battle.protocol.events import Wounded
from tigertally.core.battle.protocol.orders import Go
from tigertally.core.rules.rolls import Roll
from tigertally.tui.battle.render.briefing import result_lines
from tigertally.tui.battle.render.events import latest_news, log_entries
from tigertally.tui.battle.render.goals import goals
from tigertally.tui.battle.render.inspection import glance
from tigertally.tui.battle.render.sentences import sentence
from tigertally.tui.battle.render.words import intent_sentence, task_words
from tigertally.tui.characters.words import service_words
from tigertally.tui.common.markdown import flat
from tigertally.tui.toolkit.sheet import width_of, wrap

ENEMY = ev.Who(9, "blue", "squad", "spears", (2, 2))


def test_a_side_with_a_plural_name_and_a_lord_of_his_own_house():
    scenario = paddock()
    scenario["blue"]["name"] = "Gauls"
    scenario["red"]["name"], scenario["red"]["commander"]["name"] = "Cao", "Cao Cao"
    assert "Cao Cao. To win: break the army of Gauls" in goals(battle(scenario).top.view)[0]
    assert str(battle().top.view.office) == "Zhang of Han"


def test_recruits_are_counted_in_words():
    assert service_words("recruits", 1) == "1 man recruited"
    assert service_words("recruits", 3) == "3 men recruited"


@pytest.mark.parametrize("width", range(6, 24))
def test_a_chinese_stop_never_begins_a_line(width):
    text = "兵者，國之大事。「死生之地」也。Qi。不可不察也。"
    lines = ["".join(part for part, _ in line) for line in wrap([(text, "")], width)]
    assert "".join(lines) == text
    assert all(width_of(line) <= width and line[0] not in "，。」" for line in lines)


def test_running_until_news_stops_at_a_wound_to_his_own_figure():
    stage = battle("duel", blue="ai")
    for _ in range(60):
        if not stage.pages[0].view.outcome:
            start = stage.top.view.round
            view = stage.press(".").pages[0].view
            wounds = [
                note.heard
                for note in view.staff.log
                if isinstance(note.event, Wounded) and note.event.who.side == "red"
            ]
            assert all(heard <= start or heard == view.round for heard in wounds)
    assert wounds


@pytest.mark.parametrize("name", ["Gauls", "The robbers", "The townsmen", "Men of Qi", "Raiders"])
def test_no_verb_has_to_agree_with_a_sides_name(name):
    scenario = paddock()
    scenario["blue"]["name"] = name
    view = battle(scenario).top.view
    assert f"{name} (the enemy) broke." in sentence(view, ev.ArmyBroke(0, ENEMY))


def logged(view, *notes):
    view.staff.log = list(notes)
    return ["".join(text for text, _ in line) for _, line in log_entries(view)]


def test_a_column_that_passes_one_place_is_sighted_in_one_line():
    first, second = (LogEntry(ev.Sighted(n, replace(ENEMY, id=n), 30), n, 0) for n in (1, 2))
    assert logged(battle().top.view, first, second) == [
        "T1 Sighted 2 enemies: spears C3, more spears C3."
    ]


def test_a_pause_is_told_once_and_does_not_say_that_a_waiting_squad_stopped():
    pauses = (LogEntry(ev.Paused(n, ENEMY, "charged"), n, 0) for n in (1, 7))
    assert logged(battle().top.view, *pauses) == [
        "T1 Enemy spears at C3: on guard against a charge."
    ]


@pytest.mark.parametrize(
    ("by", "card", "success", "told"),
    [
        ("Pang", "strike", True, "Pang cost Guan 1 breath with Strike."),
        ("Guan", "daunt", False, "Guan failed at Daunt, and lost 1 breath."),
        ("Pang", "strike", False, "Guan lost 1 breath."),
        ("Pang", "step", True, "Guan lost 1 breath."),
        ("Zhou", "strike", True, "Guan lost 1 breath."),
    ],
)
def test_a_wound_is_put_down_to_the_card_that_dealt_it(by, card, success, told):
    view = battle("duel").top.view
    who = {unit.leader.name: who_is(unit) for unit in (*view.army(), *view.enemies())}
    played = ev.Played(0, who[by], card, Roll(3, 2, (), 1, success), 0)
    assert logged(view, LogEntry(Wounded(0, who["Guan"], 0, 1), 0, 0, played)) == [f"T1 {told}"]


def test_the_hand_warns_of_a_card_that_would_kill_a_man():
    def hand(body):
        scenario = paddock()
        for side, at in (("red", "C3"), ("blue", "E3")):
            figure = {"name": side.title(), "troop": "warrior", "at": at, "cards": ["venom"]}
            figure["profile"] = {"body": body}
            scenario[side] = {"name": side, "home": scenario[side]["home"], "figures": [figure]}
        return battle(scenario).press("c")

    # An average man has one point of life, and the dart takes a point of Body.
    stage = hand(0)
    assert "can kill outright" in stage.line_with("Venomed dart")
    assert "would kill Blue outright" in stage.press("v").text and not stage.pages[0].drafted()
    assert stage.press("v").top.drafted()
    assert "outright" not in hand(1).text and hand(1).press("v").top.drafted()


def test_squads_that_part_and_meet_again_are_one_melee_and_no_news():
    view = battle().top.view
    ours, theirs = who_is(view.army()[0]), who_is(view.enemies()[0])
    told = []
    for round in (1, 16, 32):  # three turns apart, and then more
        view.staff.knows.now = round
        view.staff.learn(ev.Engaged(round, ours, theirs, 0))
        told.append(view.staff.last_news == round)
    assert told == [True, False, True]
    melees = [note for note, _ in log_entries(view) if isinstance(note.event, ev.Engaged)]
    assert [note.event.round for note in melees] == [1, 32]


def test_a_line_that_repeats_is_counted():
    view = battle().top.view
    hurt = LogEntry(Wounded(0, who_is(view.army()[0]), 1, 0), 0, 0)
    view.staff.log[:] = [hurt] * 3
    ((_, line),) = log_entries(view)
    assert line[-1][0] == " (3 times)"


def test_his_own_volleys_are_summed_up():
    view = battle().press("space").top.view
    mark = who_is(next(each for each in view.enemies() if each.role == "squad"))
    view.staff.ladder[:] = [LogEntry(ev.UnderShot(n, mark, n, n - 2), n, 0) for n in (2, 3)]
    news = ["".join(text for text, _ in line) for line in latest_news(view, 9)]
    assert f"T1 Your volleys at their Bear {mark.troop}: 5 hits, 1 dead." in news


def test_an_attack_says_where_its_mark_is_and_when_he_is_no_more():
    view = battle().top.view
    mark = next(each for each in view.enemies() if each.role == "squad")
    task, place = Go((mark.cell,), mark.id), cell_name(mark.cell)
    assert task_words(view, task) == f"attack Bear {mark.troop} at {place}"
    view.staff.fates[mark.id] = "killed"
    assert task_words(view, task).startswith(f"go to {place}")


def test_the_result_says_what_broke_the_losers():
    view = battle().press("X", "y").pages[0].view
    ours = who_is(view.army()[0])
    for losses in ((("missiles", 30), ("ambush", 10)), (("ambush", 60),)):
        view.staff.learn(ev.Broke(3, ours, (), losses))
    # A squad that only went with the army is no cause, whenever word of it came.
    view.staff.learn(ev.Broke(4, ours, (), (("army_collapsed", 80), ("missiles", 20))))
    assert "Han, as far as you know: an ambush (70%), missiles (30%)." in flat(result_lines(view))


def test_an_old_sighting_says_when_it_was_and_that_the_place_is_empty():
    view = battle().press("space").pages[0].view
    old = replace(next(each for each in view.enemies() if each.role == "squad"), round=0)
    view.staff.missing[old.id] = view.round
    first = glance(view, old)[0]
    assert ": no longer here; last seen " in first and first.endswith(" ago")


def test_the_computers_intent_is_a_sentence():
    view = battle().top.view
    view.staff.intents["red"] = "hold"
    assert intent_sentence(view) == "Han means to hold and wait."
