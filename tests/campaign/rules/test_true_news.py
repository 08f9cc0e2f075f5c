"""The log tells what happened, to whom it happened: lost stores, wounds, and orders not given."""

import pytest
from support.campaign_cases import ROW, RULES, CampaignCase, Level, army, country
from support.campaign_stage import named, shipped

from tigertally.core.campaign.protocol import events
from tigertally.core.campaign.protocol import orders as o
from tigertally.core.characters.health import laid_up, wound
from tigertally.core.characters.orders import Assign
from tigertally.tui.campaign.render.event_sentences import sentence

LAND = country(towns=(5, 70))
DEPOT = {"at": 30, "kind": "depot", "grain": 50_000}


def log(case):
    return [sentence(case.view(), note.event) for note in case.view().staff.log]


@pytest.mark.parametrize("level", ["mortal", "god"])
def test_a_burnt_depot_is_mourned_by_the_army_it_fed_and_not_by_the_raiders(level):
    case = CampaignCase(
        LAND, [named("Li", 16, 2)], [named("Foe", 42)], {"blue": [DEPOT]}, level=level
    )
    case.order(case.red[0], o.Raid((30, ROW))).days(7)
    assert [each.who.name for each in case.events(events.Burned)] == ["Li"]
    assert [each.who.name for each in case.events(events.StoreLost)] == ["Foe"]
    assert not case.events(events.LineCut, case.red[0])


def test_a_store_that_never_fed_an_army_is_not_said_to_have():
    case = CampaignCase(
        LAND, [named("Li", 60)], [named("Foe", 0)], {"red": [DEPOT]}, level="mortal"
    )
    case.hold(30).side = "blue"
    case.days(4)
    assert not case.events(events.StoreLost)


def delegated():
    officers = [{"name": "Wu"}]
    case = CampaignCase(
        LAND, [named("Li", 5, officers=officers)], holds={"red": [{"at": 5}]}, coin=0
    )
    return case, case.red[0]


def test_a_trusted_commander_does_not_appoint_the_officer_whom_his_lord_sends_away():
    case, force = delegated()
    away = o.Detach((force.squads[-1].id,), officer=force.officers[0], task=o.Camp())
    case.order(force, away, o.Entrust(at=force.cell)).days()
    assert case.events(events.Detached)
    assert not case.events(events.Refused)


def test_what_he_does_unasked_is_not_said_to_be_ordered():
    case, force = delegated()
    case.order(force, o.Entrust(at=force.cell)).days(3)
    assert "Li has done as he saw fit: appoint Wu to lead a squad." in log(case)
    assert case.events(events.Refused)  # there is no coin for the porters that he would like
    assert not [line for line in log(case) if "could not" in line or "as told" in line]


def test_an_order_that_fails_is_still_reported():
    case, force = delegated()
    case.order(force, o.March(((9, ROW),)), o.Appoint(force.officers[0], "governor")).days(2)
    assert any("could not carry out an order (appoint Wu" in line for line in log(case))


def test_the_lord_of_jieting_takes_no_risk_unasked():
    match = shipped("jieting").match
    for _ in range(14):
        while match.game.battle:
            match.leave_battle()
        if not match.over:
            match.commit({"red": []})
        for person in match.game.world.people.values():
            assert not any(RULES.lives.actions[day.action].mishap for _, day in person.days)


def test_a_wound_at_work_is_news_and_so_is_its_mending():
    lord = {"character": "zhang-he", "free": False}
    case = CampaignCase(LAND, [army(5, commander=lord)], [named("Foe", 8)], {"red": [{"at": 5}]},
                dice=Level(work=(1, 6)))  # fmt: skip
    force = case.red[0]
    case.game.instruct_officer(force.id, o.Life(force.commander, Assign("spy")))
    case.world.people[force.commander].character.condition = 30
    while not laid_up(RULES, case.world.people[force.commander].character):
        assert case.world.day < 5
        case.days()
    note = [each for each in case.view().staff.log if type(each.event) is events.Wounded][-1]
    assert note.news
    assert sentence(case.view(), note.event).startswith("Zhang He is laid up")
    case.game.instruct_officer(force.id, o.Life(force.commander, Assign()))
    case.days(30)
    assert "Zhang He is on his feet again." in log(case)


@pytest.mark.parametrize(("staff", "leader"), [([], "Li's deputy"), ([{"name": "Wu"}], "Wu")])
def test_a_commander_who_is_laid_up_has_no_part_in_the_battle(staff, leader):
    case = CampaignCase(LAND, [named("Li", 30, officers=staff)], [named("Foe", 31, 1)])
    force = case.red[0]
    wound(RULES, case.world.people[force.commander].character, 9)
    before = case.world.people[force.commander].character.leadership
    case.order(force, o.Attack((31, ROW))).game.play_day([force.id])
    units = case.game.battle.world.units.values()
    assert [u.leader.name for u in units if (u.side, u.role) == ("red", "commander")] == [leader]
    case.days()
    assert case.events(events.Fought)
    assert case.world.people[force.commander].character.leadership == before
