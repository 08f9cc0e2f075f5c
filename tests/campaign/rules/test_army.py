"""Raising, arming and ordering squads; the pool's arithmetic; the month's accounts."""

import pytest
from support.campaign_cases import ROW, CampaignCase, army, country, rules_with

from tigertally.core.base.errors import BadInput
from tigertally.core.campaign.formulas import economy
from tigertally.core.campaign.protocol import events
from tigertally.core.campaign.protocol import orders as o
from tigertally.core.campaign.referee import chores

LAND = country(towns=[10, 50])
IDLE = {"character": "wang-ping", "temper": "steady", "free": False}
CLERK = {"character": "xu-you", "free": False}


def in_town(squads=2, each=None, rules=None, at=10, **more):
    entry = army(at, squads, each=each, commander=IDLE, **more)
    case = CampaignCase(
        LAND, [entry], holds={"red": [{"at": 10}]}, **({"rules": rules} if rules else {})
    )
    return case, case.red[0], tuple(squad.id for squad in case.red[0].squads)


def test_a_new_squad_costs_men_and_coin_and_is_numbered():
    case, force, _ = in_town(1)
    case.order(force, o.Recruit("spears")).days()
    new = force.squads[1]
    assert (new.men, new.experience) == (30, 30 * 5)
    assert [file.number for file in new.files] == list(range(31, 61))
    assert case.world.powers["red"].coin == 10_000 - 30 * (15 + 8 + 15)
    assert 80 - 30 <= case.hold(10).levy < 80  # a name draws some volunteers


def test_a_governor_schools_the_recruits():
    case, force, _ = in_town(1, officers=[CLERK])
    case.order(force, o.Appoint(force.officers[0], "governor")).days()
    case.order(force, o.Recruit("spears")).days()
    assert force.officers == ()
    assert force.squads[1].experience == 30 * (5 + 2 * (1 + 16))


def test_refilling_dilutes_the_pool():
    case, force, ids = in_town(1, {"men": 20, "experience": 60})
    case.order(force, o.Refill(ids)).days()
    assert (force.men, force.squads[0].experience) == (30, 1200)


def test_halving_and_merging_keep_every_point():
    case, force, ids = in_town(1, {"men": 25, "experience": 7})
    force.squads[0].experience = 178
    case.order(force, o.Halve(ids)).days()
    assert [(s.men, s.experience) for s in force.squads] == [(13, 178 - 85), (12, 178 * 12 // 25)]
    case.order(force, o.Merge(tuple(squad.id for squad in force.squads))).days()
    assert [(s.men, s.experience) for s in force.squads] == [(25, 178)]


def test_merging_stops_at_thirty():
    case, force, ids = in_town(2, {"men": 20, "experience": 10})
    case.order(force, o.Merge(ids)).days()
    assert [(s.men, s.experience) for s in force.squads] == [(30, 300), (10, 100)]


def test_disbanded_men_take_their_share_home_and_develop_it():
    case, force, ids = in_town(2, {"experience": 55})
    case.order(force, o.Disband(ids[:1])).days()
    assert [squad.experience for squad in force.squads] == [30 * 55]
    # Strength 5 and experience 55 are 60 a man, and so a point for each of the 30.
    assert case.hold(10).development == 30 * 100


def test_overdue_men_lose_heart_monthly_until_they_are_rotated():
    case, force, ids = in_town(1, {"served": 360, "experience": 40})
    case.days(60)
    assert force.morale == 80 - 2 * 8
    case.order(force, o.Rotate(ids)).days(2)
    assert (force.morale, force.men, force.squads[0].experience) == (80, 30, 0)
    assert case.hold(10).development > 0


def test_equipping_is_by_the_man_and_by_the_workshop():
    case, force, ids = in_town(2)
    case.order(force, o.Equip(ids, "weapon", "halberd", 10)).days()
    for squad in force.squads:
        assert [file.kit.weapon for file in squad.files] == ["halberd"] * 10 + ["spear"] * 20
    assert case.world.powers["red"].coin == 10_000 - 20 * 25
    # 10,000 households keep workshops of level 2.
    with pytest.raises(BadInput, match="crossbow needs workshops of level 3"):
        case.order(force, o.Recruit("crossbows"))


@pytest.mark.parametrize(
    ("chore", "why"),
    [
        (o.Recruit("spears", 3), "needs 90 men, and Town 10 can spare 80"),
        (o.Recruit("spaers"), "did you mean 'spears'"),
        (o.Hire("camels", 100), "costs 12000 coin"),
        (o.Disband((1,)), "no longer with the army"),
        (o.Store(10**6), "has only"),
        (o.March(((900, 0),)), "off the map"),
    ],
)
def test_what_cannot_be_done_is_refused_and_changes_nothing(chore, why):
    case, force, _ = in_town()
    before = case.game.encoded()
    with pytest.raises(BadInput, match=why):
        case.order(force, chore)
    assert case.game.encoded() == before


def test_a_queued_chore_is_judged_where_it_falls_due():
    case, force, _ = in_town(at=30)
    with pytest.raises(BadInput, match="must stand in one of your towns"):
        case.order(force, o.Recruit("spears"))
    case.order(
        force, o.March(((20, ROW),)), o.Recruit("bows"), o.March(((10, ROW),)), o.Recruit("spears")
    )
    case.days(6)
    assert [squad.troop for squad in force.squads] == ["spears"] * 3
    assert [each.chore for each in case.events(events.Refused)] == [o.Recruit("bows")]


def test_a_detachment_takes_its_share_and_can_rejoin():
    case, force, ids = in_town(4, at=30, baggage={"mules": 40}, grain=6000, officers=[CLERK])
    case.order(force, o.Detach(ids[:1], task=o.March(((33, ROW),)))).days(2)
    (other,) = [each for each in case.world.armies.values() if each is not force]
    assert (other.name, other.men, other.baggage, other.cell) == (
        "Xu You",
        30,
        {"mules": 10},
        (33, ROW),
    )
    case.order(other, o.Join(force.id)).days(2)
    assert list(case.world.armies) == [force.id]
    assert (force.men, force.baggage, len(force.officers)) == (120, {"mules": 40}, 1)
    assert list(case.view().staff.statuses) == [force.id]


def test_a_lord_rides_to_another_army_and_takes_it_over():
    case = CampaignCase(LAND, [army(5), army(45, 2, works=100, commander=CLERK)])
    lord, other = case.red
    case.order(lord, o.Detach(tuple(s.id for s in lord.squads)), o.Join(other.id)).days(4)
    assert (lord.cell, lord.men, lord.works) == ((45, ROW), 60, 100)
    assert sorted(each.men for each in case.world.armies.values()) == [60, 120]


def test_transfer_needs_the_other_army_at_hand():
    case = CampaignCase(LAND, [army(5), army(6), army(9)])
    lord, near, far = case.red
    case.order(lord, o.Transfer((lord.squads[0].id,), near.id)).days()
    case.order(lord, o.Transfer((lord.squads[0].id,), far.id)).days()
    assert [each.men for each in case.red] == [90, 150, 120]
    assert case.events(events.Refused)[0].why.english == "the other army is not beside it"


def test_followers_are_limited_by_wit_and_named_men_serve_only_named_ones():
    case, force, ids = in_town(4, officers=[CLERK, IDLE])
    with pytest.raises(BadInput, match="at most 1 followers"):
        case.order(force, o.Attach(ids[1:3], ids[0]))
    with pytest.raises(BadInput, match="not put under a sergeant"):
        case.order(force, o.Appoint(force.officers[1], "ranks", ids[0]))
    case.order(force, o.Appoint(force.officers[0], "leader", ids[0])).days()
    case.order(
        force, o.Attach(ids[1:], ids[0]), o.Appoint(force.officers[1], "ranks", ids[0])
    ).days()
    assert [squad.follows for squad in force.squads] == [0, *[ids[0]] * 3]
    assert force.squads[0].named == (force.officers[1],)


def test_drill_teaches_a_point_a_day_up_to_forty():
    case, force, _ = in_town(1, {"experience": 35})
    case.order(force, o.Camp("drill")).days(3)
    assert force.squads[0].experience == 30 * 38
    case.days(5)
    assert force.squads[0].experience == 30 * 40


def test_a_delegated_army_is_only_counted_until_it_is_taken_back():
    case = CampaignCase(LAND, [army(5), army(20)])
    force = case.red[1]
    case.order(force, o.Entrust(at=force.cell))
    assert [(file.men, file.number) for file in force.squads[0].files] == [(30, 0)]
    case.order(force, o.Camp())
    assert len({file.number for squad in force.squads for file in squad.files} - {0}) == 120


def test_a_counted_army_is_kept_up_by_its_commanders_wit():
    dull = {"character": "chunyu-qiong", "free": False}
    entries = [army(10, each={"experience": 30}, commander=each) for each in (dull, CLERK)]
    case = CampaignCase(LAND, entries, holds={"red": [{"at": 10}]})
    for force in case.red:
        force.counted = True
    case.days(30)
    # A fifth of the way to 3 a point: up to 48 for 16; down to 12 for 4, less the 40% saved.
    assert [force.squads[0].experience for force in case.red] == [900 - 65, 900 + 108]


def test_taxes_follow_households_peace_and_roads():
    case, _, _ = in_town(2)
    town = case.hold(10)
    assert economy.tax(case.rules, LAND, town) == 1000
    busy = country(towns=[10, 50])
    busy.regions[0] = busy.regions[0]._replace(traffic=100)
    assert economy.tax(case.rules, busy, town) == 1500
    town.peace = 50
    case.days(30)
    (accounts,) = case.events(events.Accounts)
    assert (accounts.taxes, accounts.pay, accounts.coin) == (500, 600, 9900)
    assert town.peace == 60


def test_arrears_hold_morale_down():
    case = CampaignCase(
        LAND,
        [army(10, commander=IDLE)],
        holds={"red": [{"at": 10}]},
        coin=0,
        rules=rules_with("campaign.realm.tax=0"),
    )
    case.days(65)
    assert case.red[0].morale == 60


def test_a_chore_of_a_vanished_squad_is_refused_by_the_referee_too():
    case, force, _ = in_town()
    chores.carry_out(case.game.ctx, force, o.Disband((7,)))
    assert force.men == 60
    assert isinstance(case.game.ctx.events[0], events.Refused)
