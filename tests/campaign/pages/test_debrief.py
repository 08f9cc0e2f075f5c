"""A campaign's debrief: beliefs, intentions, the journeys of letters, and luck."""

from fractions import Fraction

from battle.pages.test_random_keys import NoTrials
from msgspec.structs import replace
from support.bench import printed
from support.campaign_cases import ROW
from support.campaign_stage import CampaignStage
from support.shared_campaign import SAVE, Room, army, face_to_face, named, road, solo, spot

from tigertally.core.battle.view.debrief_facts import luck_of
from tigertally.core.campaign.protocol import events as ev
from tigertally.core.campaign.protocol.orders import Attack, Camp, Command, March, Order
from tigertally.core.campaign.protocol.sightings import ArmySighting
from tigertally.core.campaign.view import debrief_facts
from tigertally.core.campaign.view.codec import SetGrain
from tigertally.core.files.rules.loading import load_rules
from tigertally.core.match.campaign.luck import scored
from tigertally.core.rules.rolls import Roll
from tigertally.tui.campaign.pages.local import LocalCampaignPage


def sit(session, **options):
    return CampaignStage(LocalCampaignPage(session, session.bench, NoTrials()), **options)


def order(session, name, bid):
    return Command(named(session.match, name).id, Order(bid))


def far_apart():
    """Peng is more than a day's ride from his lord."""
    plain = road()
    plain["sides"]["red"]["armies"][1] = army("Peng", 85)
    return plain


def letters(session):
    record = session.bench.record
    return debrief_facts.journeys(session.view(), record.events(record.head()))


def test_looking_during_play_is_an_umpires_act():
    session = solo()
    stage = sit(session).press("enter", "D")
    assert "See past the fog?" in stage.text
    assert "DEBRIEF" not in stage.press("n").text and not session.bench.record.remarks()
    assert "DEBRIEF" in stage.press("D", "y").text
    assert [each.kind for each in session.bench.record.remarks()] == ["umpire"]


def test_each_commanders_belief_and_intent_are_set_beside_the_truth():
    plain = road()
    plain["sides"]["blue"]["holds"].append({"at": spot(115), "secret": True, "name": "Cache"})
    plain["sides"]["red"]["armies"][1]["orders"] = [{"do": "march", "to": [spot(68)]}]
    session = solo(plain)
    session.commit([], "day")
    stage = sit(session).press("D", "y")
    assert "What Liu believed" in stage.text and "day 2 of 2" in stage.text
    assert "He knew of 0 of 2 enemy armies. He had 3 armies and 1 place wrong." in stage.prose
    assert "(1d); was 12" in stage.line_with("Peng: thought 12")
    assert "Cache: not known to him; was held by Chu" in stage.press("x").text
    stage.press("escape", "v", "enter")
    assert "What Peng believed" in stage.text and "His intent: march to" in stage.text
    assert "Peng: thought" not in stage.text
    assert "Peng: March to" in stage.press("i").text and "Ji: No orders." in stage.text
    assert "What Peng believed" in stage.press("escape", "left", "+", "-").text
    assert "day 1 of 2" in stage.text


def test_numbers_may_be_a_quarter_out_and_a_place_a_cell():
    view = solo().view()

    def seeing(cell, men):
        seen = ArmySighting(1, "blue", "Ji", 1, cell, men)
        return view._replace(staff=replace(view.staff, armies={1: seen}, statuses={}))

    for cell, men, wrong in (((10, 8), 150, False), ((11, 7), 200, True), ((9, 7), 149, True)):
        assert debrief_facts.beliefs(seeing(cell, men), seeing((9, 7), 200))[0].wrong == wrong


def test_a_letter_is_followed_from_the_road_to_its_answer():
    session = solo(far_apart())
    session.commit(
        [order(session, "Liu", Camp("dig")), order(session, "Peng", Camp("drill"))], "day"
    )
    assert [(j.reader, j.letter.fate) for j in letters(session)] == [
        ("Liu", "in_person"),
        ("Peng", "riding"),
    ]
    while letters(session)[1].letter.fate == "riding":
        session.commit([], "day")
    took = session.view().day - 1
    row = sit(session, size=(120, 30)).press("D", "y", "r").line_with("drill")
    assert f"arrived after {took} days" in row and "no answer" in row
    for _ in range(took):
        session.commit([], "day")
    assert letters(session)[1].answered


def test_a_letter_that_is_taken_is_known_only_to_the_debrief():
    plain = road()
    plain["sides"]["blue"]["armies"][1] = army("Ji", 20, 30)
    session = solo(plain)
    session.match.adopt(load_rules(None, ["campaign.post.escape=0"]), "no escape")
    session.commit([order(session, "Peng", March(((60, ROW),)))], "day")
    assert "taken by the enemy on day 1" in sit(session).press("D", "y", "r").prose.lower()
    for staff in session.match.game.state.staffs.values():
        known = [*(note.event for note in staff.log + staff.cards), *staff.outbox]
        assert not any(isinstance(event, ev.Posted) for event in known)


def test_luck_counts_the_rolls_that_something_hung_on():
    red, town = ev.Who(1, "red", "Li", (0, 0)), ev.Who(2, "blue", "Town", (0, 0))
    good, bad = Roll(6, 1, (), 6, True), Roll(1, 6, (), -2, False)  # at +1 and at +3
    happened = [
        ev.Played(1, red, "march", good), ev.Played(1, red, "rest", good),
        ev.Played(1, red, "dig", bad, wasted=True), ev.Took(1, red, 2, "Town", 0, bad),
        ev.Fell(1, town, "red"),
    ]  # fmt: skip
    rules = load_rules(None, ["dice.zero_succeeds=false", "dice.criticals=false"])
    scores = scored(rules, scored(rules, {}, happened, []), happened[:1], [])
    assert luck_of(scores["red"])[0] == ("marches", 2, 2, Fraction(42, 36), Fraction(630, 1296))
    assert luck_of(scores["blue"])[0] == ("nerve", 1, 0, Fraction(30, 36), Fraction(180, 1296))
    assert list(scores["red"]) == ["marches"]


def test_luck_takes_in_battles_and_with_letters_outlasts_the_days_that_are_dropped():
    session = solo(face_to_face() | {"days": 2})
    match, record = session.match, session.bench.record
    session.commit([order(session, "Liu", Attack((32, ROW)))], "day")
    session.battle().commit([], "turn")
    session.leave_battle()
    while not match.over:
        session.commit([], "day")
    luck = record.luck(record.head())
    assert luck["red"]["battles"].rolls and luck["red"]["marches"].rolls == 1
    match.save.thin(match.save.steps())
    assert match.save.postscript(match.save.head()).luck == luck
    stage = sit(session).press("escape", "D")
    assert "battles" in stage.press("u").text and "Han:" in stage.text
    assert "given in person" in stage.press("escape", "r").line_with("Day 1  Liu")
    assert "## Luck" in printed("report", SAVE)


def test_the_umpire_has_it_at_a_shared_table():
    room = Room(far_apart())
    red, blue, umpire = room.sit("red", "blue", "umpire")
    red.commit(red.order("Peng", Camp("drill"))), blue.commit(blue.order("Xiang", Camp("dig")))
    umpire.do(SetGrain(red.army("Liu").id, 50))
    stage = umpire.screen().press("D")
    assert "still on the road" in stage.press("r").text.lower()
    assert "works" in stage.press("escape", "u").text
    assert "What Peng believed" in stage.press("escape", "v", "enter").text and not room.faults
