"""Standoffs and their ploys; the seasons; loads; couriers' roads; and land that is not known."""

import pytest
from support.campaign_cases import ROW, RULES, CampaignCase, Level, army, country

from tigertally.core.base.grid import distance
from tigertally.core.campaign.formulas import logistics
from tigertally.core.campaign.formulas.courier_ways import courier_way
from tigertally.core.campaign.protocol import events as ev
from tigertally.core.campaign.protocol import orders as o
from tigertally.core.campaign.scenario.provinces import seated
from tigertally.core.campaign.view.fronts import fronts
from tigertally.core.campaign.view.known_land import is_charted, known_land
from tigertally.core.files.maps.map_files import load_land
from tigertally.core.files.scenarios.campaigns import load_campaign
from tigertally.core.match.lobby import LocalLobby

HIS = 11, ROW
BEST, WORST = (6, 1), (1, 6)


def facing(ploy=None, roll=BEST, level="mortal", ours=4, **his):
    case = CampaignCase(
        country(), [army(10, ours, works=100)], [army(11, works=100, **his)], level=level,
        dice=Level(ploy=roll),
    )  # fmt: skip
    if ploy:
        case.order(case.red[0], o.Ploy(ploy, HIS)).days()
    return case


def test_a_front_says_what_keeps_it_up_and_how_long_the_grain_will_last():
    case = facing()
    case.days()
    [front] = fronts(case.view())
    assert front.causes == ("his_camp", "our_camp")
    assert (front.food, front.his_food) == (4, None)  # a man carries five days' food


def test_a_raid_burns_grain_and_works_and_a_failed_one_costs_heart():
    resting = [{"do": "camp", "work": "rest"}]  # or he would dig again that day
    won, lost = (facing("sortie", roll, orders=resting) for roll in (BEST, WORST))
    assert (won.blue[0].works, lost.blue[0].works) == (70, 100)
    assert lost.blue[0].grain - won.blue[0].grain == 1200 * 30 // 100
    assert lost.red[0].morale < won.red[0].morale


def test_one_ploy_must_be_rested_from_before_another():
    case = facing("provoke")
    again = o.Command(case.red[0].id, o.Order(o.Ploy("feint", HIS)))
    assert "until day" in case.view().refusal(again)


def test_an_army_that_sits_under_insults_loses_heart():
    case = facing("provoke")
    case.days(2)
    assert case.blue[0].morale == 80 - 4 - 2 * (4 - 2)


def test_a_feint_deceives_a_mortal_but_not_a_god():
    def seen(level):
        case = facing("feint", level=level)
        sighting = case.view("blue").staff.armies[case.red[0].id]
        return sighting.men, sighting.weak, sighting.works

    assert (seen("mortal"), seen("god")) == ((60, True, 0), (120, False, 100))


def cover_of_an_attack(case, attacker, at):
    happened = case.order(attacker, o.Attack(at)).days()
    return next(each.cover for each in happened if isinstance(each, ev.Fought))


def test_a_challenger_is_fought_in_the_open():
    case = facing("challenge", ours=1)
    assert cover_of_an_attack(case, case.blue[0], (10, ROW)) == "open"


def test_finished_towers_bring_a_camp_down_to_open_ground():
    case = facing("towers", ours=1)
    assert (case.red[0].towers, case.world.powers["red"].coin) == (20, 9850)
    case.red[0].towers = 100
    assert cover_of_an_attack(case, case.red[0], HIS) == "open"


def test_gold_goes_to_the_least_loyal_officer():
    men = [{"nature": "dutiful", "loyalty": loyalty} for loyalty in (90, 60)]
    case = facing("tempt", officers=men)
    assert [case.world.people[id].character.loyalty for id in case.blue[0].officers] == [90, 40]


def force_with(month=0, **entry):
    case = CampaignCase(country(), [army(5, **{"baggage": {"mules": 20}} | entry)], month=month)
    return case.red[0]


def test_a_full_load_slows_an_army_severely_and_engines_crowd_out_grain():
    full, light = force_with(), force_with(load=50)
    assert [logistics.days_march(RULES, each) for each in (full, light)] == [11_200, 16_000]
    assert full.grain - force_with(baggage={"mules": 20, "engines": 2}).grain == 1800


def test_winter_shortens_the_march_and_brings_the_snow_down():
    land = country(paint=lambda metres, **_: metres.fill(2000))
    summer, winter = (force_with(month, load=50) for month in (7, 1))
    assert logistics.days_march(RULES, winter) == 12_000
    assert [logistics.thin_air(RULES, land, each, (5, ROW)) for each in (summer, winter)] == [0, 2]


@pytest.mark.parametrize(("month", "reaped"), [(0, 9000), (4, 0), (7, 9000), (10, 27_000)])
def test_the_harvest_comes_in_its_season(month, reaped):
    case = CampaignCase(country(towns=(5,)), [army(30, 0)], holds={"red": [{"at": 5}]}, month=month)
    before = case.hold(5).grain
    case.days(30)
    assert case.hold(5).grain - before == reaped


def test_a_courier_keeps_to_the_roads():
    land = load_land("north-china")
    start, goal = land.find("Chang'an").cell, land.find("Ye").cell
    way = courier_way(land, start, goal)
    assert way[-1] == goal and all(land.road[y, x] for x, y in way)
    assert all(distance(a, b) == 1 for a, b in zip((start, *way), way, strict=False))


def test_a_mortal_knows_only_the_land_near_him_until_he_scouts():
    match = LocalLobby(RULES).begin_campaign("warlords", "mortal", None, 1, "province")
    view = match.view("red")
    assert 0 < len(known_land(view).places) < len(view.land.places) // 4
    home = view.armies()[0].force.cell
    beyond = [each.cell for each in view.land.places if not is_charted(view, each.cell)]
    far = min(beyond, key=lambda cell: distance(cell, home))
    assert known_land(view).terrain(far) == "uncharted"
    match.commit({"red": [o.Command(view.staff.me, o.Order(o.Scout(far)))]})
    assert not is_charted(match.view("red"), far)
    for _ in range(6):
        match.commit({})
    assert is_charted(match.view("red"), far)
    god = LocalLobby(RULES).begin_campaign("warlords", "god", None, 1, "province").view("red")
    assert known_land(god) is god.land


@pytest.mark.parametrize("seed", range(1, 6))
def test_a_province_has_its_towns_and_its_seed_draws_it_again(seed):
    loaded = load_campaign(RULES, "warlords", "province")
    drawn = seated(loaded, seed)
    held = [hold.at for side in drawn.scenario.sides.values() for hold in side.holds]
    assert (len(drawn.scenario.sides), len(set(held))) == (4, 8)
    assert seated(drawn, seed + 1).scenario == drawn.scenario != seated(loaded, seed + 1).scenario
