"""Couriers, scouts, reports, informers, and worlds that must look the same."""

import msgspec
import pytest
from support.campaign_cases import ROW, CampaignCase, Level, army, country, rules_with
from support.stage import Stage

from tigertally.core.base.dice import Dice
from tigertally.core.campaign.protocol import events
from tigertally.core.campaign.protocol import orders as o
from tigertally.core.campaign.referee import holdings as places
from tigertally.core.campaign.view.agenda import agenda
from tigertally.core.campaign.view.bots import AiLord
from tigertally.core.campaign.view.forecast import forecast
from tigertally.tui.campaign.pages.view_page import CampaignViewPage
from tigertally.tui.campaign.render.agenda import item_line
from tigertally.tui.campaign.render.event_sentences import sentence

LAND = country(width=200, height=41)
STRAIGHT = rules_with("campaign.post.winding.plain=100")


def apart(level="mortal", blue=(), rules=STRAIGHT, **more):
    """The second army is three days' ride from its lord."""
    return CampaignCase(LAND, [army(0), army(80)], blue, rules=rules, level=level, **more)


@pytest.mark.parametrize(
    ("level", "days"), [("god", 0), ("wizard", 1), ("mortal", 3), ("saint", 3)]
)
def test_an_order_takes_as_long_as_the_difficulty_says(level, days):
    case = apart(level)
    far = case.red[1]
    assert forecast(case.view(), far.id, [(85, ROW)]).post == days
    case.order(far, o.March(((85, ROW),))).days(days)
    assert far.cell == (80, ROW)
    case.days()
    assert far.cell == (85, ROW)


def test_the_lord_knows_his_own_army_only_by_its_dated_reports():
    case = apart()
    far = case.red[1]
    case.order(far, o.March(((85, ROW),))).days(6)
    status = case.view().staff.statuses[far.id]
    assert (status.force.day, status.force.cell) == (3, (80, ROW))  # the receipt
    assert not case.view().staff.sent
    case.days(2)
    assert case.view().staff.statuses[far.id].force.cell == (85, ROW)
    (note,) = [n for n in case.view().staff.log if isinstance(n.event, events.Arrived)]
    assert (note.event.day, note.heard) == (4, 8)


def test_a_courier_follows_an_army_that_has_moved():
    case = apart()
    case.game.state.staffs[case.red[1].id].orders = [o.Order(o.March(((199, ROW),)))]
    case.order(case.red[1], o.Camp("dig")).days(8)
    assert case.red[1].works > 0


def test_an_order_to_a_vanished_army_is_taken_and_comes_back():
    case = apart()
    far = case.red[1]
    purse = case.world.people.pop(far.commander).character.coin
    case.world.ledger.coin["lost"] = -purse
    case.game.ctx.remove(far)
    case.order(far, o.Camp("dig")).days(5)
    assert far.id in case.view().staff.statuses
    case.days()
    assert far.id not in case.view().staff.statuses


def test_a_courier_can_be_taken_and_his_letter_read():
    rules = rules_with("campaign.post.escape=0")
    case = apart(blue=[army(40, baggage={"camels": 30})], rules=rules)
    case.order(case.red[1], o.Camp("dig")).days(12)
    assert case.red[1].works == 0
    assert case.view().staff.sent
    read = [each for each in case.events(events.Informed) if each.source == "captured_letter"]
    assert (read[0].army.cell, read[0].inside.men) == ((80, ROW), 120)


def test_a_scout_brings_back_a_dated_sighting():
    case = CampaignCase(
        LAND, [army(0)], [army(38)], rules=rules_with("campaign.post.escape=100"), level="mortal"
    )
    case.order(case.red[0], o.Scout((36, ROW))).days(2)  # 72 km each way, at 56 a day
    assert not case.view().staff.enemies()
    case.days()
    (seen,) = case.view().staff.enemies()
    assert (seen.cell, seen.men, seen.day) == ((38, ROW), 120, 2)


def test_outriders_find_by_the_roll_that_a_difficulty_shifts():
    def found(level):
        cases = (
            CampaignCase(LAND, [army(0)], [army(8)], level=level, dice=Dice(n)) for n in range(150)
        )
        return sum(bool(case.view().staff.enemies()) for case in cases)

    assert 60 <= found("mortal") <= 90
    assert found("saint") < found("mortal") < found("wizard") < found("god") == 150


def test_a_defector_brings_the_secret_of_a_depot():
    traitor = {"character": "xu-you", "loyalty": 0}
    holds = {"blue": [{"at": 40, "kind": "depot", "secret": True, "grain": 9000}]}
    case = CampaignCase(LAND, [army(0)], [army(3, officers=[traitor])], holds=holds, level="mortal")
    assert not case.view().holds()
    case.days(6)
    assert case.events(events.OfficerLost)[0].fate == "defected"
    assert [hold.grain <= 9000 for hold in case.view().holds()] == [True]
    assert "depot" in [item.matter for item in agenda(case.view())]
    assert [b.character.name for b in case.view().armies()[0].people] == ["Wang Ping", "Xu You"]


def test_word_of_a_towns_fall_travels_30_km_a_day():
    land = country(width=200, towns=[150])
    holds = {"blue": [{"at": 150, "militia": 0}]}
    case = CampaignCase(
        land,
        [army(149)],
        [army(0)],
        holds=holds,
        level="mortal",
        rules=rules_with("campaign.post.rider=1000"),
    )
    case.order(case.red[0], o.March(((150, ROW),))).days(11)
    assert [hold.side for hold in case.view("blue").holds()] == ["blue"]
    case.days()
    assert [hold.side for hold in case.view("blue").holds()] == ["red"]


def painted(view):
    """The map at two zooms, with its tints, fronts, standings and threats."""
    stage = Stage(CampaignViewPage(view), size=(120, 30))
    return [(each.chars, each.inks) for each in (stage.sheet, stage.press("-").sheet)]


def seen_by_red(case, days):
    """Everything that red's lord is given, or can work out, day by day."""
    record = []
    for _ in range(days):
        view, far = case.view(), case.red[1].id
        march = o.Command(far, o.Order(o.March(((120, ROW),))))
        foreseen = forecast(view, far, [(120, ROW)]), forecast(view, view.staff.me, [(60, ROW)])
        copy = msgspec.msgpack.decode(msgspec.msgpack.encode(view.staff), type=type(view.staff))
        chosen = AiLord().orders(view._replace(staff=copy))
        record.append(
            (
                msgspec.msgpack.encode(view.staff),
                foreseen,
                view.refusal(march),
                agenda(view),
                chosen,
                painted(view),
            )
        )
        case.game.play_day()
    return record


def world(enemy_at=(190, 30), level="mortal"):
    return apart(level, [army(enemy_at)], dice=Level(3))


def on_his_route(level="mortal"):
    return world((40, ROW), level)


def with_his_army_starved():
    case = world()
    case.red[1].grain = 0
    return case


def with_his_army_gone():
    case = world()
    case.game.ctx.remove(case.red[1])
    return case


def with_other_enemy_orders():
    case = world()
    return case.order(case.blue[0], o.March(((100, 30),), 3))


@pytest.mark.parametrize(
    "twin", [on_his_route, with_his_army_starved, with_his_army_gone, with_other_enemy_orders]
)
def test_twin_worlds_look_the_same_until_a_rider_could_have_come(twin):
    assert seen_by_red(twin(), 4) == seen_by_red(world(), 4)


def test_the_twin_test_can_fail():
    assert seen_by_red(on_his_route("god"), 1) != seen_by_red(world(level="god"), 1)
    assert seen_by_red(with_his_army_starved(), 6) != seen_by_red(world(), 6)


# The lord is fed from a depot 48 cells away: 96 km of road, which carts cover in six days.
IDLE = {"character": "wang-ping", "temper": "steady", "free": False}


def far_from_the_depot(level="mortal", foe=4):
    ours = [army(48, commander=IDLE), army(49, 0, commander=IDLE)]
    theirs = [army((20, 30), foe, commander=IDLE, baggage={"camels": 30})]
    holds = {"red": [{"at": 0, "kind": "depot", "grain": 100_000}]}
    # No relay of horses brings the depot's own word sooner than its carts.
    rules = rules_with("campaign.post.rider=1000")
    case = CampaignCase(LAND, ours, theirs, holds=holds, level=level, rules=rules)
    case.days(8)
    return case


def with_the_road_cut(level="mortal"):
    case = far_from_the_depot(level)
    case.game.ctx.move(case.blue[0], (13, ROW))  # he commands it from cell 16: four days off
    return case


def with_the_depot_burned():
    case = far_from_the_depot()
    ctx, raider = case.game.ctx, case.blue[0]
    places.take(ctx, raider, case.hold(0))
    places.burn(ctx, raider, case.hold(0))
    return case


@pytest.mark.parametrize(
    ("twin", "days", "word"),
    [(with_the_road_cut, 4, events.LineCut), (with_the_depot_burned, 6, events.StoreLost)],
)
def test_a_far_loss_is_unknown_until_the_carts_fail_to_come(twin, days, word):
    case = twin()
    assert seen_by_red(case, days + 1) == seen_by_red(far_from_the_depot(), days + 1)
    (note,) = [each for each in case.view().staff.log if isinstance(each.event, word)]
    assert note.heard == 9 + days
    assert case.red[0].morale == 80 - (20 - 2) * (word is events.StoreLost)
    case.days()  # the books still balance


def test_a_passing_enemy_leaves_a_gap_in_the_carts_as_long_as_his_stay():
    case, came = with_the_road_cut(), []
    for day in range(8):
        if day == 2:
            case.game.ctx.move(case.blue[0], (20, 30))
        case.days()
        came.append(case.red[0].supply.grain > 0)
    assert came == [True] * 4 + [False] * 2 + [True] * 2


def test_only_gods_assistant_tells_of_a_cut_before_the_carts_do():
    for level in ("god", "wizard", "mortal"):
        case = with_the_road_cut(level)
        case.days()
        told = [item.cell for item in agenda(case.view()) if item.matter == "severed"]
        assert told == [(13, ROW)] * (level == "god")


def test_gods_assistant_warns_of_a_stronger_army_beyond_all_outriders():
    for level, squads, warned in (("god", 6, True), ("god", 4, False), ("wizard", 6, False)):
        case = CampaignCase(LAND, [army(0)], [army(28, squads)], level=level)
        case.order(case.blue[0], o.March(((5, ROW),))).days()
        assert ("stalked" in [item.matter for item in agenda(case.view())]) == warned


def test_gods_assistant_names_a_town_without_grain():
    land, towns = country(towns=[30]), {"blue": [{"at": 30, "grain": 0}]}
    for level, told in (("god", ["Assistant: Town 30 has no grain."]), ("wizard", [])):
        view = CampaignCase(land, [army(0)], [army(70)], towns, level=level).view()
        lines = [item_line(item)[0][0] for item in agenda(view) if item.matter == "famished"]
        assert lines == told


def test_a_captured_order_is_read_and_a_trusted_commander_forestalls_it():
    def played(escape):
        towns = {
            "blue": [{"at": 40}, {"at": 60}],
            "red": [{"at": 0, "kind": "depot", "secret": True}],
        }
        rules = rules_with(f"campaign.post.escape={escape}")
        land = country(width=200, towns=[40, 60])
        case = CampaignCase(land, [army(0), army(90)], [army(40)], towns, rules, "mortal", coin=0)
        case.order(case.blue[0], o.Entrust((40, ROW), "province"))
        case.order(case.red[1], o.Besiege((60, ROW))).days(2)
        return case

    case = played(0)
    (letter,) = [each for each in case.events(events.Intercepted) if each.tasks]
    assert (letter.written, letter.tasks) == (1, (o.Besiege((60, ROW)),))
    view = case.view("blue")
    assert {(each.cell, each.day) for each in view.staff.enemies()} == {((0, 7), 0), ((90, 7), 0)}
    assert not [hold for hold in view.holds() if hold.secret]
    assert ("design", (60, ROW)) in [(item.matter, item.cell) for item in agenda(view)]
    assert "from Wang Ping. Orders for Wang Ping: besiege Town 60" in sentence(view, letter)
    unread = played(100)
    case.days(3), unread.days(3)
    assert case.blue[0].cell[0] > 40 == unread.blue[0].cell[0]
