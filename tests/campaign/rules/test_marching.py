"""Paces, roads, loads, heights and contact. A cell is 2 km."""

import pytest
from support.campaign_cases import ROW, RULES, CampaignCase, Level, army, country, rules_with

from tigertally.core.campaign.formulas import logistics
from tigertally.core.campaign.formulas.couriers import days_to_ride
from tigertally.core.campaign.protocol import events
from tigertally.core.campaign.protocol.orders import Attack, Camp, March, Wait
from tigertally.core.campaign.view.forecast import forecast
from tigertally.core.maps.campaign_map import HIGHWAY, NO_ROAD, ROAD, TRACK

LONG = country(width=330)
# Officers' own work would add grain and drill to these sums.
IDLE = {"character": "wang-ping", "temper": "steady", "free": False}


def km_a_day(land, entry, haste=0, days=5, **more):
    case = CampaignCase(land, [entry | {"commander": IDLE}], **more)
    force = case.red[0]
    case.order(force, March(((land.width - 1, ROW),), haste)).days(days)
    return (force.cell[0] * 2000 + force.stride) / days / 1000


@pytest.mark.parametrize("road", [ROAD, HIGHWAY])
def test_an_army_with_baggage_makes_12_to_20_km(road):
    assert 12 <= km_a_day(country(road=road), army(0, baggage={"porters": 120})) <= 20


def test_small_parties_keep_the_paces_of_orbis():
    foot = army(0, 1, each={"men": 8})
    assert km_a_day(LONG, foot) == 30
    assert km_a_day(LONG, foot, haste=3, days=1) == 60
    assert km_a_day(LONG, army(0, 0)) == 56


def test_a_courier_rides_56_km_and_250_by_relay():
    straight = rules_with("campaign.post.winding.plain=100")
    land = country(width=330, towns=[5])
    assert days_to_ride(straight, land, (0, ROW), (280, ROW), ()) == 10
    assert days_to_ride(straight, land, (0, ROW), (250, ROW), {0}) == 2
    assert days_to_ride(straight, land, (0, ROW), (252, ROW), {0}) == 3


@pytest.mark.parametrize(("haste", "present"), [(1, 2 / 3), (2, 1 / 2), (3, 1 / 10)])
def test_a_dash_leaves_the_shares_that_sunzi_gives(haste, present):
    case = CampaignCase(LONG, [army(0, 12)])
    force = case.red[0]
    case.order(force, March(((300, ROW),), haste)).days()
    assert abs(force.fit / 360 - present) <= 0.1
    assert case.events(events.Straggled)[0].dashed == (12_500, 21_000, 42_000)[haste - 1]
    case.order(force, Camp()).days(6)
    assert force.fit == force.men == 360


def test_only_the_dash_that_is_made_costs_men():
    case = CampaignCase(LONG, [army(0, 12)])
    case.order(case.red[0], March(((5, ROW),), 3)).days()
    assert case.red[0].cell == (5, ROW)
    assert case.red[0].fit == 360


def test_a_worse_road_is_slower_and_more_tiring():
    paces, tiredness = [], []
    for road in (HIGHWAY, ROAD, TRACK, NO_ROAD):
        case = CampaignCase(country(road=road), [army(0, baggage={"porters": 120})])
        case.order(case.red[0], March(((79, ROW),))).days(4)
        paces.append(case.red[0].cell[0])
        tiredness.append(case.red[0].fatigue)
    assert paces == sorted(set(paces), reverse=True)
    assert tiredness == sorted(tiredness) and tiredness[0] < tiredness[-1]


def test_a_full_load_takes_30_percent_off_the_pace():
    case = CampaignCase(
        LONG, [army(0, baggage={"porters": 120}), army(0, baggage={"porters": 120}, grain=4200)]
    )
    assert [logistics.days_march(RULES, each) for each in case.red] == [11_200, 16_000]


def test_carts_are_for_roads():
    wild = country(road=NO_ROAD)
    carts, mules = (km_a_day(wild, army(0, baggage={kind: 4})) for kind in ("carts", "mules"))
    assert carts < mules / 2


def test_a_failed_test_loses_4_percent_a_point():
    # 2 for the card, and 1 less 6 on the dice, is -3.
    case = CampaignCase(LONG, [army(0, grain=0)], dice=Level(card=(1, 6)))
    case.order(case.red[0], March(((300, ROW),))).days()
    assert case.red[0].cell[0] * 2000 + case.red[0].stride == 20_000 * 88 // 100


def test_climbing_tires():
    def ramp(metres, **_):
        metres[:] = [min(x, 10) * 100 for x in range(80)]

    level, steep = (CampaignCase(country(paint=paint), [army(0)]) for paint in (None, ramp))
    for case in (level, steep):
        case.order(case.red[0], March(((5, ROW),))).days()
    # 500 m at a point for each 50, less what the night gives back.
    assert steep.red[0].fatigue >= level.red[0].fatigue + 10 - 6


def test_a_town_admits_so_many_a_day_by_each_road():
    land = country(road=TRACK, towns=[2])
    case = CampaignCase(land, [army(1, 12)])
    case.order(case.red[0], March(((2, ROW),))).days()
    assert case.red[0].cell == (1, ROW)  # 240 of the 360 are in
    assert case.events(events.Halted)[0].pause == "queue"
    case.days()
    assert case.red[0].cell == (2, ROW)


def test_two_armies_share_one_gate():
    case = CampaignCase(country(road=TRACK, towns=[2]), [army(1, 5), army(1, 5)])
    for force in case.red:
        case.order(force, March(((2, ROW),)))
    case.days()
    assert sorted(force.cell[0] for force in case.red) == [1, 2]


def plateau(metres, **_):
    metres[:, 5:150] = 4000


def test_high_mountains_stop_an_army_but_not_an_able_officer():
    land = country(width=160, paint=plateau)
    host = CampaignCase(land, [army(0, baggage={"mules": 40})])
    host.order(host.red[0], March(((155, ROW),))).days(30)
    assert host.events(events.Sickened)[0].cause == "height"
    assert [each.pause for each in host.events(events.Halted)][-1] == "load"
    assert host.red[0].cell[0] < 100

    able = CampaignCase(land, [army(0, 0, commander={"character": "zhang-he"})])
    able.order(able.red[0], March(((155, ROW),))).days(30)
    assert able.red[0].cell == (155, ROW)

    frail = CampaignCase(land, [army(0, 0, commander={"character": "xu-you", "free": False})])
    frail.order(frail.red[0], March(((155, ROW),))).days(5)
    assert frail.events(events.Halted)[0].pause == "height"


def test_the_disabled_are_carried_before_grain():
    case = CampaignCase(LONG, [army(0, 1, baggage={"mules": 10})])
    force = case.red[0]
    force.squads[0].sick = 6
    # Four fifths of 30 x 10 + 10 x 150, less six men of 100 each.
    assert logistics.room(RULES, force) == 840
    case.order(force, March(((9, ROW),))).days()
    assert case.events(events.GrainLeft)[0].grain == 1800 - 840


def test_a_march_stops_beside_an_unseen_enemy_and_does_not_fight():
    blind = rules_with("campaign.sight.sure=1", "campaign.sight.far=1")
    case = CampaignCase(LONG, [army(0)], [army(6)], rules=blind, level="mortal")
    case.order(case.red[0], March(((20, ROW),))).days()
    assert case.red[0].cell == (5, ROW)
    assert case.events(events.Halted)[0].pause == "enemy"
    assert not case.events(events.Fought)


def test_a_march_goes_round_a_known_enemy():
    case = CampaignCase(LONG, [army(0)], [army(6)])
    case.order(case.red[0], March(((12, ROW),))).days(3)
    assert case.red[0].cell == (12, ROW)
    assert not case.events(events.Halted)


def test_a_handful_halts_nobody():
    blind = rules_with("campaign.sight.sure=1", "campaign.sight.far=1")
    case = CampaignCase(
        LONG, [army(0)], [army((5, ROW + 1), 1, each={"men": 29})], rules=blind, level="mortal"
    )
    case.order(case.red[0], March(((7, ROW),))).days()
    assert case.red[0].cell == (7, ROW)


@pytest.mark.parametrize("quicker", ["red", "blue"])
def test_the_higher_margin_moves_first(quicker):
    case = CampaignCase(LONG, [army(10, 1)], [army(11, 1)])
    red, blue = case.red[0], case.blue[0]
    case.game.dice.forced["card"] = {(red if quicker == "red" else blue).id: (6, 1)}
    case.order(red, Attack(blue.cell)).order(blue, March(((60, ROW),))).days()
    assert bool(case.events(events.Fought)) == (quicker == "red")
    assert case.events(events.Played, blue)[0].wasted == (quicker == "red")


def test_an_order_waits_for_its_day_and_digs_meanwhile():
    case = CampaignCase(LONG, [army(0, commander=IDLE)])
    force = case.red[0]
    case.order(force, March(((3, ROW),)), wait=Wait(day=3)).days(2)
    assert (force.cell, force.works) == ((0, ROW), 24)
    case.days()
    assert (force.cell, force.works) == ((3, ROW), 0)
    assert len(case.events(events.Arrived)) == 1


@pytest.mark.parametrize("haste", [0, 1])
def test_the_preview_is_the_march(haste):
    def rolling(metres, **_):
        metres[:] = [x % 7 * 40 for x in range(80)]

    land = country(road=TRACK, towns=[20], paint=rolling)
    case = CampaignCase(land, [army(0, 10, baggage={"porters": 250}, commander=IDLE)])
    force = case.red[0]
    foreseen = forecast(case.view(), force.id, [(45, ROW)], haste)
    case.order(force, March(((45, ROW),), haste))
    camps = []
    while force.cell != (45, ROW):
        case.days()
        camps.append(force.cell)
    assert (foreseen.km, foreseen.camps) == (90, camps)
    assert foreseen.eats == -case.world.ledger.grain["eaten"]


@pytest.mark.parametrize(("haste", "caught"), [(0, False), (1, True)])
def test_a_quarry_who_marches_first_is_followed_and_caught_only_by_haste(haste, caught):
    case = CampaignCase(LONG, [army(10, 1)], [army(11, 1)])
    red, blue = case.red[0], case.blue[0]
    case.game.dice.forced["card"] = {blue.id: (6, 1)}
    case.order(red, Attack(blue.cell, blue.id, haste)).order(blue, March(((60, ROW),))).days()
    assert red.cell[0] > 15
    assert bool(case.events(events.Fought)) == caught


def test_an_attack_goes_in_from_the_first_cell_beside_the_enemy():
    # The road passes three cells that are beside him, and the middle one is the easiest way in.
    case = CampaignCase(LONG, [army(6)], [army((10, ROW + 1), 1)])
    case.order(case.red[0], Attack(case.blue[0].cell)).days()
    assert case.events(events.Fought)
    assert not case.events(events.Halted)
