"""Every figure that a screen predicts, set beside what the referee then does."""

import re

import pytest
from support.campaign_cases import ROW, RULES, CampaignCase, Level, army, country, rules_with
from support.campaign_stage import named, shipped

from tigertally.core.campaign.protocol import events
from tigertally.core.campaign.protocol import orders as o
from tigertally.core.campaign.view import forecast, provisions
from tigertally.core.campaign.view.agenda import accounts, agenda
from tigertally.core.characters.orders import Assign
from tigertally.core.characters.requirements import modifiers_for
from tigertally.core.characters.work import spells_in
from tigertally.core.maps.campaign_map import TRACK
from tigertally.core.rules.grounds import GROUNDS
from tigertally.tui.campaign.render import forecasts
from tigertally.tui.campaign.render.sums import sums

LAND = country(towns=(5, 70))


def depot(at, grain, **more):
    return {"at": at, "kind": "depot", "grain": grain, **more}


def food(case, force):
    return provisions.food_of(case.view(), force).days


def assert_counts_down(case, force):
    """Each morning's figure is the number of full meals that follow."""
    said = []
    while not case.events(events.Starving, force):
        said.append(food(case, force))
        case.days()
    assert said == list(range(len(said)))[::-1]
    return said[0]


def besieged(grain=6000, stores=()):
    held = {"red": [depot(30, grain, walls=True, militia=90), *stores]}
    case = CampaignCase(LAND, [named("Li", 30, 2)], [named("Foe", 31, 8, grain=40_000)], held)
    case.order(case.blue[0], o.Besiege((30, ROW))).days()
    assert case.hold(30).besieged
    return case


def test_under_siege_the_militia_eat_from_the_store_too():
    case = besieged()
    # One day is gone. 60 men eat 120 and 90 militia 180; then the men have their own five days.
    assert assert_counts_down(case, case.red[0]) == 6000 // 300 - 1 + 5


def test_guandu_on_day_7():
    stage = shipped("guandu", seed=2)
    for _ in range(6):
        stage.match.commit({"red": []})
    view = stage.match.view("red")
    force = view.staff.statuses[view.staff.me].force
    store = view.staff.hold_at(force.cell)
    meals = (store.grain - 180) // 540 + force.grain // 360
    grain, supply = (answer for answer, _ in sums(view, force)[:2])
    assert int(re.search(r"\d+", grain)[0]) in (meals, meals + 1)
    assert supply == "Supply: none, it is shut in"


def test_armies_in_one_store_share_it():
    case = CampaignCase(
        LAND, [named("Li", 30, 1), named("Wu", 30, 3)], holds={"red": [depot(30, 2400)]}
    )
    assert food(case, case.red[1]) == 2400 // 240 + 5
    assert assert_counts_down(case, case.red[0]) == 2400 // 240 + 5


def test_a_supply_line_drains_the_store_of_the_army_in_it():
    case = CampaignCase(
        LAND, [named("Li", 30, 1), named("Wu", 38, 3)], holds={"red": [depot(30, 2520)]}
    )
    case.days()
    # 60 for its own men, and 192 leave so that 180 arrive a day's march off.
    assert assert_counts_down(case, case.red[0]) == 2520 // 252 - 1 + 5


@pytest.mark.parametrize("baggage", [{"porters": 180}, {"mules": 20}])
def test_in_the_field_and_as_porters_go_home(baggage):
    case = CampaignCase(LAND, [named("Li", 10, 2, baggage=baggage)])
    case.order(case.red[0], o.March(((40, ROW),))).days(6)
    assert case.red[0].cell == (40, ROW)
    assert assert_counts_down(case, case.red[0]) > 0
    assert bool(case.events(events.PortersSent)) == ("porters" in baggage)


def test_the_warning_of_short_grain_names_the_day():
    case = CampaignCase(LAND, [named("Li", 10, 2, baggage={"porters": 180})])
    case.order(case.red[0], o.March(((40, ROW),))).days(40)
    (warning,), (starving,) = case.events(events.RunningOut), case.events(events.Starving)
    assert starving.day == warning.day + warning.days + 1


def test_deserters_count_the_store_that_their_army_stands_in():
    case = besieged()
    for squad in case.red[0].squads:
        squad.morale = 21
    while not case.events(events.Informed):
        case.days()
    assert case.events(events.Informed)[0].inside.food == food(case, case.red[0]) > 10


def test_no_supply_is_promised_to_an_army_under_siege():
    case = besieged(stores=[{"at": 5, "grain": 90_000}])
    assert provisions.supply_at(case.view(), case.red[0].id).grain == 0
    assert sums(case.view(), case.red[0])[1][0] == "Supply: none, it is shut in"
    case.days(5)
    assert case.red[0].supply.grain == 0


@pytest.mark.parametrize(
    ("foes", "stock", "promised"),
    [
        ([], 90_000, 1800 * 94 // 100),  # a road's load, less a day's waste
        ([], 1000, 940),
        ([(12, ROW), (14, ROW)], 90_000, 0),  # ringed
        ([(8, ROW)], 90_000, 0),  # across the line
    ],
)
def test_supply_is_what_arrives(foes, stock, promised):
    empty = named("Li", 13, 4, baggage={"mules": 30}, grain=0)
    blue = [named("Foe", at) for at in foes]
    case = CampaignCase(LAND, [empty], blue, {"red": [{"at": 5, "grain": stock}]})
    assert provisions.supply_at(case.view(), case.red[0].id).grain == promised
    case.days()
    assert case.red[0].supply.grain == promised


def test_water_is_shared_with_a_friend_who_drinks_first():
    case = CampaignCase(LAND, [named("Li", 30, 15), named("Wu", 30, 15)])
    assert [provisions.water_at(case.view(), each, each.cell) for each in case.red] == [700, 250]
    case.days(6)
    assert [bool(each.thirst) for each in case.red] == [False, True]


def rolling(metres, **_):
    metres[:] = [x % 7 * 40 for x in range(80)]


@pytest.mark.parametrize(
    ("holds", "more", "haste"),
    [
        ([], {"baggage": {"porters": 240}}, 0),
        ([], {}, 0),  # it starves
        ([{"at": 5, "grain": 90_000}], {"baggage": {"porters": 120}}, 0),  # carts keep it laden
        ([{"at": 5, "grain": 90_000}], {}, 1),
        ([depot(20, 900), depot(75, 5000)], {"baggage": {"mules": 8}, "grain": 600}, 0),
    ],
)
def test_a_march_with_its_carts_porters_and_stores(holds, more, haste):
    land = country(road=TRACK, towns=[5], paint=rolling)
    case = CampaignCase(land, [named("Li", 5, 4, **more)], holds={"red": holds})
    force, camps = case.red[0], []
    plan = forecast.forecast(case.view(), force.id, [(75, ROW)], haste)
    case.order(force, o.March(((75, ROW),), haste))
    while force.cell != (75, ROW):
        case.days()
        camps.append(force.cell)
    assert plan.camps == camps
    assert plan.starves == next((each.day for each in case.events(events.Starving)), None)
    assert plan.food == food(case, force)
    assert plan.behind == pytest.approx(sum(each.behind for each in force.squads), abs=4)
    assert plan.starves or plan.eats == -case.world.ledger.grain["eaten"]


@pytest.mark.parametrize("baggage", [{}, {"porters": 120}])
def test_the_shaded_range_is_where_the_grain_ends(baggage):
    case = CampaignCase(country(width=300), [named("Li", 0, 2, baggage=baggage)])
    force, reached = case.red[0], 0
    far = forecast.range_of(case.view(), force.id).one_way
    case.order(force, o.March(((299, ROW),)))
    while not case.events(events.Starving):
        reached = force.cell[0]
        case.days()
    assert far // 2000 == reached


def test_a_suggested_prize_is_as_many_days_off_as_the_march_takes():
    land = country(towns=(5, 30), road=TRACK, paint=rolling)
    holds = {"red": [{"at": 5}], "blue": [{"at": 30, "militia": 0}]}
    case = CampaignCase(land, [named("Li", 5)], [named("Foe", 79)], holds, goals=[{"share": 100}])
    (prize,) = [item for item in agenda(case.view()) if item.matter == "prize"]
    case.order(case.red[0], o.Attack(prize.cell)).days(12)
    assert case.events(events.Took)[0].day == prize.number


def mountains(ground, **_):
    ground[:] = GROUNDS.index("mountain")


@pytest.mark.parametrize("goal", [(24, ROW), (49, ROW), (73, ROW), (76, 0), (62, 14)])
@pytest.mark.parametrize("paint", [None, mountains])
def test_a_courier_takes_the_days_that_are_said(goal, paint):
    """A depot has no district, and so no fresh horses for him."""
    red = [named("Li", 0), named("Wu", goal)]
    case = CampaignCase(country(paint=paint), red, holds={"red": [depot(0, 100)]}, level="mortal")
    said = forecast.post_days(case.view(), case.red[1].id)
    case.order(case.red[1], o.Camp("dig")).days(said)
    assert [each.days for each in case.events(events.Delivered)] == [said]


def test_a_slow_commander_sets_out_when_it_is_said():
    case = CampaignCase(LAND, [army(0), army(40)], level="mortal")
    far, march = case.red[1], o.March(tuple((x, ROW) for x in range(41, 52)))
    plan = forecast.course(case.view(), far.id, [o.Command(far.id, o.Order(march))])
    assert plan.grasp == 10 // (1 + far.wit // 3)
    case.order(far, march).days(plan.post + plan.grasp)
    assert far.cell == (40, ROW)
    case.days()
    assert far.cell != (40, ROW)


@pytest.mark.parametrize("at", [(30, ROW + 2), (30, ROW)])
def test_a_besieger_goes_where_he_is_said_to(at):
    case = CampaignCase(country(ground="hills"), [named("Li", 28)], [named("Foe", at)])
    force, siege = case.red[0], o.Besiege(at)
    plan = forecast.course(case.view(), force.id, [o.Command(force.id, o.Order(siege))])
    case.order(force, siege).days(5)
    assert force.cell == plan.way[-1]


@pytest.mark.parametrize(("pair", "nth"), [((6, 1), 0), ((1, 6), 1)])
def test_a_day_in_camp_brings_what_its_menu_says(pair, nth):
    """With a test at +1, 21 throws of 36 succeed; at 0, 15."""
    raw, holds = named("Li", 9, each={"experience": 0}), {"red": [{"at": 5, "grain": 0}]}
    case = CampaignCase(LAND, [raw], holds=holds, dice=Level(card=pair))
    force, case.hold(5).peace = case.red[0], 50
    him = case.world.people[force.commander].character
    him.attributes = him.attributes._replace(mental=5)
    case.days()
    said = forecasts.camp_works(case.view(), force)
    assert "finds 80 on 58% of days, or else 40." in said["forage"]
    assert "Builds 12% of a camp on 58% of days, or else 6%" in said["dig"]
    assert "gains 1 experience on 42% of days" in said["drill"]
    case.order(force, o.Camp("forage")).days()
    assert case.world.ledger.grain["foraged"] == (80, 40)[nth]
    case.order(force, o.Camp("dig")).days()
    assert force.works == (12, 6)[nth]
    before = force.squads[0].experience
    case.order(force, o.Camp("drill")).days()
    assert force.squads[0].experience - before == (30, 0)[nth]


def test_an_officers_work_is_rolled_as_his_page_says():
    case = CampaignCase(LAND, [army(9, commander={"character": "pu-yuan", "free": False})])
    force = case.red[0]
    case.game.instruct_officer(force.id, o.Life(force.commander, Assign("forage")))
    (billet,) = case.view().staff.statuses[force.id].people
    said = modifiers_for(RULES, billet.character, RULES.lives.actions["forage"])
    case.days()
    rolls = case.world.people[force.commander].days[-1][1].rolls
    assert [roll.modifiers for roll in rolls] == [said] * spells_in(RULES, billet.setting)


def test_the_months_taxes_and_pay():
    rules = rules_with("campaign.calendar.month=3")
    case = CampaignCase(LAND, [named("Li", 5)], holds={"red": [{"at": 5}]}, rules=rules)
    books = accounts(case.view(), "red")
    case.days(3)
    (done,) = case.events(events.Accounts)
    assert (done.day, done.taxes, done.pay) == (books.day, books.taxes, 120 * 10)
    assert books.pay == done.pay
