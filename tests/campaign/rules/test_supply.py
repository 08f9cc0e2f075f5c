"""Grain, lines, water, and what their lack does."""

import pytest
from support.campaign_cases import ROW, CampaignCase, Level, army, country, rules_with

from tigertally.core.campaign.protocol import events
from tigertally.core.campaign.protocol.orders import Besiege, Burn, Camp, Draw, March, Raid, Store
from tigertally.core.maps.campaign_map import NO_ROAD, STREAM, TRACK

LAND = country()
IDLE = {"character": "wang-ping", "temper": "steady", "free": False}


def host(at, squads=4, **more):
    return army(at, squads, commander=IDLE, **more)


def depot(at, grain=100_000, **more):
    return {"at": at, "kind": "depot", "grain": grain, **more}


def test_men_and_beasts_eat_every_day():
    case = CampaignCase(
        LAND, [host(5, 1, troop="horse", baggage={"porters": 10, "mules": 4}, grain=1000)]
    )
    case.days(2)
    assert case.red[0].grain == 1000 - 2 * (30 * (2 + 3) + 10 * 2 + 4 * 3)


def test_carters_eat_6_percent_for_each_day_of_the_line():
    # 32 cells of road are 64 km: four days.
    case = CampaignCase(LAND, [host(32, 19, grain=0)], holds={"red": [depot(0)]})
    case.days()
    assert case.hold(0).grain == 100_000 - 1800
    assert case.red[0].supply.grain == 1800 * 76 // 100


def test_no_line_is_longer_than_eight_days():
    near, far = (CampaignCase(LAND, [host(x)], holds={"red": [depot(0)]}) for x in (64, 65))
    near.days(), far.days()
    assert near.red[0].supply.grain > 0
    assert far.red[0].supply is None


def test_a_line_needs_a_road():
    case = CampaignCase(country(road=NO_ROAD), [host(10)], holds={"red": [depot(0)]})
    case.days()
    assert case.red[0].supply is None


def test_a_road_caps_the_armies_that_it_can_feed():
    # A track takes 900 a day, of which 94% arrives: enough for 423 men.
    land = country(road=TRACK)
    case = CampaignCase(
        land,
        [host(6, 7, grain=0), host(6, 7, grain=0), host(6, 7, grain=0)],
        holds={"red": [depot(0)]},
    )
    case.days(5)
    assert case.hold(0).grain == 100_000 - 5 * 900
    assert any(force.hunger for force in case.red)


def test_an_enemy_on_the_road_cuts_the_line_and_one_in_front_does_not():
    behind, ahead = (
        CampaignCase(LAND, [host(30)], [host(x)], holds={"red": [depot(0)]}) for x in (15, 31)
    )
    behind.days(2), ahead.days(2)  # the break is a day up the line
    assert behind.red[0].supply.grain == 0
    assert behind.events(events.LineCut)[0].at == (18, ROW)
    assert ahead.red[0].supply.grain == 240


def test_a_guard_keeps_the_line_open_and_a_small_band_only_raids_it():
    band = host((12, ROW + 2), 1, each={"men": 20})
    case = CampaignCase(LAND, [host(30, 10), host(12, 1)], [band], holds={"red": [depot(0)]})
    case.order(case.red[1], Draw(None)).days(3)  # the band is two days up the line
    assert not case.events(events.LineCut, case.red[0])
    assert case.world.ledger.grain["raided"] == -(600 * 4 // 100)


def test_an_enemy_town_bars_the_road():
    holds = {"red": [depot(0)], "blue": [{"at": 15}]}
    case = CampaignCase(country(towns=[15]), [host(30)], [host(70)], holds=holds)
    case.days(2)
    assert case.red[0].supply.cut == (15, ROW)


def test_a_warning_comes_before_it_starves():
    case = CampaignCase(LAND, [host(5, grain=240 * 8)])
    case.days(9)
    (warning,), (starving,) = case.events(events.RunningOut), case.events(events.Starving)
    assert (warning.day, warning.days, starving.day) == (3, 5, 9)


def test_hunger_costs_2_morale_a_day_and_kills_after_twenty():
    case = CampaignCase(LAND, [host(5, grain=0)])
    case.days(20)
    assert (case.red[0].morale, case.red[0].men) == (40, 120)
    case.days(15)
    assert case.events(events.Died)[0].cause == "hunger"
    assert case.events(events.Deserted)


def test_a_ringed_army_gets_nothing_cannot_leave_and_surrenders():
    holds = {"red": [depot(0)], "blue": [depot(60)]}
    ring = [host(31, baggage={"camels": 60}), host(29, baggage={"camels": 60})]
    case = CampaignCase(LAND, [host(30, grain=0)], ring, holds=holds)
    case.order(case.red[0], March(((0, ROW),))).days(60)
    assert case.events(events.Halted)[0].pause == "hemmed_in"
    (end,) = case.events(events.Surrendered)
    assert end.who.cell == (30, ROW)
    assert 30 <= end.hunger <= 40  # its morale is under 20 from the 31st day
    assert any(each.source == "deserters" for each in case.events(events.Informed))
    assert case.world.verdict.winner == "blue"


def test_a_raid_burns_a_depot_and_dismays_the_army_that_it_fed():
    holds = {"blue": [depot(10)]}
    case = CampaignCase(LAND, [host((10, 1), 1)], [host(40)], holds=holds)
    case.days()
    case.order(case.red[0], Raid((10, ROW))).days(6)
    assert case.hold(10).ruined
    assert case.events(events.Burned)[0].grain == -case.world.ledger.grain["burned"] > 90_000
    assert case.events(events.StoreLost)
    assert case.red[0].cell == (10, 1)


def test_a_depot_is_founded_in_secret_and_fed_by_stages():
    case = CampaignCase(LAND, [host(20, 1)], [host(23)], holds={"red": [depot(0)]}, level="mortal")
    case.order(case.red[0], Store(100)).days(3)
    assert case.hold(20).grain > 3000
    assert case.hold(20).id not in case.view("blue").staff.holds
    case.order(case.red[0], Burn()).days()
    assert case.hold(20).ruined


def dry_hill():
    return country(ground="hills", road=NO_ROAD)


def test_water_is_fetched_from_two_cells_and_no_farther():
    case = CampaignCase(dry_hill(), [host((5, ROW + 2)), host((20, ROW + 3))])
    case.days(5)
    assert case.red[0].thirst == 0
    # Dry ground waters 40 of its 120, and its skins hold two days.
    assert case.events(events.Parched, case.red[1])[0].day == 3
    assert case.red[1].morale == 80 - 2 * (12 * 2 // 3)


def test_an_enemy_on_the_stream_denies_it_to_a_hill_but_not_to_a_camp_on_it():
    on_hill = CampaignCase(dry_hill(), [host((5, ROW + 1))], [host(5)])
    on_stream = CampaignCase(dry_hill(), [host(6)], [host(5)])
    on_hill.days(4), on_stream.days(4)
    assert on_hill.events(events.Parched)[0].denied
    assert not on_stream.events(events.Parched)


def test_a_besieger_who_is_sent_to_the_water_cuts_it():
    case = CampaignCase(dry_hill(), [host((6, ROW), 6)], [host((6, ROW + 1))])
    case.order(case.red[0], Besiege(case.blue[0].cell)).days(6)
    assert case.red[0].cell == (6, ROW)
    assert case.blue[0].thirst


def test_a_stream_caps_a_concentration():
    def one_spring(water, **_):
        water[:] = 0
        water[ROW, 6] = STREAM

    land = country(ground="hills", paint=one_spring)
    fits, too_many = (CampaignCase(land, [host(6, 11), host(6, n)]) for n in (12, 30))
    fits.days(5), too_many.days(5)
    assert not fits.events(events.Parched)
    assert too_many.events(events.Parched)


@pytest.mark.parametrize(("pair", "found"), [((4, 3), 160), ((1, 6), 80)])
def test_foraging_feeds_only_a_few(pair, found):
    case = CampaignCase(LAND, [host(5, grain=1000)], dice=Level(card=pair))
    case.order(case.red[0], Camp("forage")).days()
    assert case.red[0].grain == 1000 + found - 240


def test_a_town_without_a_garrison_opens_its_gates_in_time():
    # 6, less 2 for the odds of 120 to 50, and 4 less 3 on the dice: it fails at -5 for the days.
    land = country(towns=[10, 40])
    holds = {"red": [{"at": 10}], "blue": [{"at": 40}]}
    case = CampaignCase(land, [host(39)], [host(75)], holds=holds)
    case.order(case.red[0], Besiege((40, ROW))).days(40)
    (took,) = case.events(events.Took)
    assert (took.day, case.hold(40).side) == (30, "red")


def test_a_siege_needs_the_numbers_and_then_stops_the_carts():
    land, rules = country(towns=[10, 40]), rules_with("campaign.realm.harvest=0")
    holds = {"blue": [{"at": 10, "grain": 9000}, {"at": 40, "grain": 0}]}
    for squads, shut in ((5, False), (6, True)):
        case = CampaignCase(land, [host(41, squads)], [host(40)], holds=holds, rules=rules)
        case.order(case.red[0], Besiege((40, ROW))).days(2)
        assert bool(case.hold(40).besieged) == shut  # 120 soldiers and 50 militia are inside
        assert (case.blue[0].supply.grain == 0) == shut


@pytest.mark.parametrize(("pair", "escapes"), [((4, 3), False), ((5, 3), False), ((6, 3), True)])
def test_getting_away_from_besiegers_needs_three_more_points_of_margin(pair, escapes):
    # The besieger has 1 for his card and 1 on the dice; the march has 2 for its card.
    case = CampaignCase(LAND, [host(9, 6)], [host(10)])
    case.game.dice.forced["card"] = {case.blue[0].id: pair}
    case.order(case.red[0], Besiege((10, ROW))).order(case.blue[0], March(((40, ROW),))).days()
    assert (case.blue[0].cell != (10, ROW)) == escapes


@pytest.mark.parametrize(("at", "dismayed"), [(39, True), (40, False)])
def test_the_loss_of_a_far_store_dismays_no_army_that_has_reached_a_granary(at, dismayed):
    holds = {"red": [depot(10), {"at": 40}]}
    case = CampaignCase(country(towns=[40]), [host(38)], holds=holds)
    case.order(case.red[0], Draw(case.hold(10).id)).days(2)
    case.hold(10).side = "blue"
    case.order(case.red[0], March(((at, ROW),))).days(6)
    assert bool(case.events(events.StoreLost)) == dismayed


@pytest.mark.parametrize(("men", "cuts"), [(14, False), (15, True)])
def test_under_half_a_squad_cannot_cut_a_line(men, cuts):
    case = CampaignCase(
        LAND, [host(20)], [host(12, 1, each={"men": men})], holds={"red": [depot(2)]}
    )
    case.days(4)
    assert bool(case.red[0].supply.cut) == cuts


@pytest.mark.parametrize(("men", "seems"), [(2, 5), (12, 10), (15, 20), (29, 20), (30, 40)])
def test_numbers_are_guessed_to_twenty_and_a_handful_to_five(men, seems):
    case = CampaignCase(LAND, [host(20)], [host(22, 1, each={"men": men})], level="mortal")
    case.days()
    assert [each.men for each in case.view().staff.enemies()] == [seems]
