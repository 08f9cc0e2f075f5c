"""A campaign's save: its replay, rules, minutes and size."""

import sqlite3
from contextlib import closing
from itertools import pairwise
from threading import Event

import pytest
from support.bench import printed, run
from support.campaign_cases import ROW
from support.shared_campaign import SAVE, face_to_face, named, road, solo, written
from support.stage import Stage

from tigertally.core.base.errors import BadInput
from tigertally.core.campaign.protocol.orders import Attack, Command, March, Order
from tigertally.core.campaign.view.bench import TRUTH
from tigertally.core.match.campaign.match import CampaignMatch
from tigertally.core.saves import campaign
from tigertally.tui.cli.comparisons import LocalComparisons
from tigertally.tui.cli.screens import campaign_page
from tigertally.tui.reports.background_work import Oversight


def played(days=3, plain=None):
    session = solo(plain)
    session.commit([Command(named(session.match, "Liu").id, Order(March(((60, ROW),))))], "day")
    for _ in range(days - 1):
        session.commit([], "day")
    return session


def test_a_rewound_campaign_has_the_same_dice_and_keeps_its_first_line():
    session = played()
    record, first = session.bench.record, session.match.hash()
    record.rewind(record.lines()[0][1])
    assert session.view().day == 2
    for _ in range(2):
        session.commit([], "day")
    assert session.match.hash() == first
    assert [[each.turn for each in line] for line in record.lines()] == [[1, 2, 3, 4]] * 2


def test_looking_past_the_fog_is_marked_once_while_the_war_is_on():
    record = played().bench.record
    head = record.head()
    assert len(record.look(head, "red").armies()) == 2 and not record.remarks()
    for _ in range(2):
        assert len(record.look(head, TRUTH).armies()) == 4
    assert record.look(head, "blue").side == "blue"
    assert [each.kind for each in record.remarks()] == ["umpire"] * 2


def test_the_replay_steps_jumps_changes_eyes_and_plays_on():
    session = played()
    stage = Stage(campaign_page(session)).press("t")
    assert "Day 4 of 4, through the eyes of Han" in stage.text
    assert "Day 3 of 4" in stage.press(",").text
    assert "Day 4 of 4" in stage.press("<", "space").text
    assert "Day 2 of 4" in stage.press("t", "2", "enter").text
    assert "past the fog" in stage.press("V", "enter").text
    assert "through the eyes of Chu" in stage.press("down", "enter").text and "Xiang" in stage.text
    stage.press("enter", "down", "enter")
    assert session.view().day == 2 and "play on" in stage.text and "Xiang" not in stage.text


def test_a_battle_led_in_person_is_replayed_from_its_day():
    session = solo(face_to_face())
    session.commit([Command(named(session.match, "Liu").id, Order(Attack((32, ROW))))], "day")
    for _ in range(2):
        session.battle().commit([], "turn")
    session.leave_battle()
    stage = Stage(campaign_page(session)).press("t", ",")
    assert "Day 1 of 2" in stage.text and "F shows this day's battle" in stage.text
    assert "Turn 3 of 3, through the eyes of Han" in stage.press("F", "space").text
    assert "left to officers" in stage.text
    assert "no battle" in stage.press("escape", ".", "F").text.lower()
    assert not session.bench.record.remarks()


def test_a_draft_is_compared_on_this_campaign_and_its_games_can_be_watched():
    desk = solo(road(2)).bench.rulebook
    desk.set("campaign.grain.ration", "3")
    found = LocalComparisons().compare(
        desk.pairing(), 2, Oversight(lambda *_: None, lambda _: None, Event())
    )
    assert (found.pairs, found.changed.label) == (2, "--set campaign.grain.ration=3")
    kept = LocalComparisons().keep(desk.pairing(), True, 2)
    assert kept.bench.record.head().over and kept.view().rules.campaign.grain.ration == 3


def test_adopted_rules_hold_from_that_day_and_are_saved():
    session = played(1)
    stage = Stage(campaign_page(session)).press("R", "/").type("grain.ration").press("enter")
    stage.press(*["enter"] * ("Now 2" not in stage.text)).type("3").press("enter", "a")
    assert "Adopted" in stage.text
    before = session.match.game.world.ledger.grain["eaten"]
    session.commit([], "day")
    assert before - session.match.game.world.ledger.grain["eaten"] == 4 * (12 * 3 + 10 * 2)
    assert CampaignMatch.resume(SAVE).rules.campaign.grain.ration == 3
    session.bench.record.rewind(session.bench.record.lines()[0][0])
    assert session.view().rules.campaign.grain.ration == 2


def test_rules_that_the_campaign_cannot_bear_are_refused():
    session = solo(face_to_face())
    desk, before = session.bench.rulebook, session.match.hash()
    desk.set("stacking.squad", "20")
    with pytest.raises(BadInput, match=r"stacking\.squad"):
        desk.adopt()
    assert session.match.hash() == before
    desk.discard()
    desk.set("campaign.carriers.yaks", '{ title = "yaks", load = 9, eats = 1, price = 1 }')
    desk.adopt()
    with open("none.toml", "w") as file:
        file.write("[campaign.grain]\nration = 3\n")
    desk.load(SAVE.with_name("none.toml"))
    with pytest.raises(BadInput, match=r"carriers\.yaks.*cannot be taken away"):
        desk.adopt()
    session.commit([Command(named(session.match, "Liu").id, Order(Attack((32, ROW))))], "day")
    with pytest.raises(BadInput, match="battle is being fought"):
        desk.adopt()


def test_the_minutes_keep_the_fog_until_the_end_and_a_note_stays_text():
    session = played(2, road(3))
    Stage(campaign_page(session)).press("n").type("<b>*why*").press("enter")
    during = printed("report", SAVE)
    assert "Not over: day 3" in during and "### Day 3" in during and r"\<b\>\*why\*" in during
    assert "Xiang" not in during
    session.commit([], "day")
    after = printed("report", SAVE)
    assert "Victory for Chu" in after and "| Xiang | Chu |" in after and "## Chronicle" in after
    assert "tigertally play road.toml --seed 7" in after


def test_a_long_campaign_is_thinned_but_keeps_its_ends_its_notes_and_a_spread(monkeypatch):
    monkeypatch.setattr(campaign, "MOST_BYTES", most := 250_000)
    monkeypatch.setattr(campaign, "_LARGE", 1000)
    session, sizes = solo(road(400)), []
    for day in range(1, 240):
        session.commit([], "day")
        sizes.append(SAVE.stat().st_size)
        if day == 20:
            session.bench.record.note(session.bench.record.head(), "here")
    days = [each.turn for each in session.match.save.steps()]
    assert max(sizes) <= most and len(days) < 120
    assert {1, 21, 239, 240} <= set(days)
    assert max(later - day for day, later in pairwise(days)) <= 40
    assert CampaignMatch.resume(SAVE).hash() == session.match.hash()


def test_thinning_spares_a_day_of_every_year(monkeypatch):
    monkeypatch.setattr(campaign, "MOST_BYTES", 220_000)
    monkeypatch.setattr(campaign, "_LARGE", 1000)
    monkeypatch.setattr(campaign, "_YEAR", 8)
    session = solo(road(400))
    for _ in range(120):
        session.commit([], "day")
    played = [each.turn - 1 for each in session.match.save.steps()[1:]]
    assert len(played) < 40
    assert {(day - 1) // 8 for day in played} == set(range(15))


@pytest.mark.parametrize(
    "harm",
    [
        "UPDATE steps SET state = x'00'",
        "UPDATE steps SET state = x'fd377a585a0000'",
        "UPDATE steps SET hash = 'other'",
        "UPDATE facts SET value = x'789c030000000001' WHERE name = 'blob map'",
        "DELETE FROM facts WHERE name = 'blob scenario'",
        "DELETE FROM rules",
    ],
)
def test_a_damaged_save_is_refused_and_left_alone(harm):
    played(1).match.save.close()
    with closing(sqlite3.connect(SAVE)) as database, database:
        database.execute(harm)
    before = SAVE.read_bytes()
    for command in ("report", "replay", "resume"):
        refused = run(command, SAVE)
        assert refused.status == 2 and f"{SAVE}: the save is damaged" in refused.err
    assert SAVE.read_bytes() == before


def test_the_campaign_has_its_own_sheet_and_no_editor():
    sheet = printed("rules", "campaign", "--sheet", "--set", "campaign.grain.ration=3")
    assert "A man eats 3 sheng" in sheet and len(sheet.splitlines()) <= 60
    refused = run("edit", written())
    assert refused.status == 2 and "this is a campaign" in refused.err
