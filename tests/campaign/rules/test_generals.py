"""The computer's generalship, delegation, and whole campaigns."""

import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.campaign_cases import ROW, RULES, CampaignCase, army, country
from support.mutations import SAMPLES

from tigertally.core.base.dice import Dice
from tigertally.core.campaign.game import state as states
from tigertally.core.campaign.game.game import CampaignGame
from tigertally.core.campaign.mind.ai import council
from tigertally.core.campaign.protocol import events
from tigertally.core.campaign.protocol import orders as o
from tigertally.core.campaign.view.agenda import agenda
from tigertally.core.campaign.world.state import stock
from tigertally.core.files.scenarios.campaigns import load_campaign
from tigertally.core.match.campaign.match import CampaignMatch
from tigertally.core.saves.save_file import Setup

LAND = country(width=120, towns=[10, 40, 70, 110])
PORTERS = {"porters": 100}


def begun(name, seed=1, variant=None):
    script = load_campaign(RULES, name, variant)
    bots = dict.fromkeys(script.scenario.sides, "ai")
    return CampaignMatch.begin(RULES, script, Setup(name, "", seed, "red", "mortal", variant, bots))


def played(match, days=10_000):
    happened = []
    while not match.over and match.game.world.day <= days:
        happened += match.commit({})
        books = match.game.world.ledger
        assert stock(match.game.world) == tuple(
            sum(b.values()) for b in (books.grain, books.men, books.coin)
        )
    return happened


def of(happened, kind):
    return [each for each in happened if type(each) is kind]


def test_one_order_sends_an_army_conquering():
    holds = {"red": [{"at": 10}], "blue": [{"at": 40}, {"at": 70}]}
    case = CampaignCase(
        LAND, [army(10, 1), army(10, 6, baggage=PORTERS)], [army(119, 0)], holds=holds, dice=Dice(1)
    )
    case.order(case.red[1], o.Entrust()).days(70)
    assert [each.name for each in case.events(events.Took)] == ["Town 40", "Town 70"]


@pytest.mark.parametrize(("on_time", "leaves"), [("blue", True), ("red", False)])
def test_an_only_army_guards_its_home_for_half_the_time_if_time_is_against_it(on_time, leaves):
    holds = {"red": [{"at": 10}], "blue": [{"at": 40}]}
    goals = [{"side": "red", "hold": ["Town 40"]}, {"side": "blue", "hold": ["Town 10"]}]
    case = CampaignCase(
        LAND, [army(10, 6, baggage=PORTERS)], [army(119, 0)], holds=holds, dice=Dice(1),
        goals=goals, days=40, on_time=on_time,
    )  # fmt: skip
    ours = case.red[0]
    case.order(ours, o.Entrust(at=ours.cell)).days(19)
    assert council.command(case.view().decision_context()) == []
    case.days(1)
    march = o.Command(ours.id, o.Order(o.Entrust(at=(40, ROW))))
    assert council.command(case.view().decision_context()) == [march] * leaves


def test_the_commander_of_a_front_sends_its_armies_until_the_lord_takes_one_back():
    holds = {"red": [{"at": 10}], "blue": [{"at": 40}, {"at": 110}]}
    ours = [army(0, 1), army(10, 2), army(12, 6, baggage=PORTERS)]
    case = CampaignCase(LAND, ours, [army(119, 0)], holds=holds, dice=Dice(1))
    _, marshal, under = case.red
    case.order(marshal, o.Entrust((30, ROW), "front", (under.id,))).days(4)
    assert case.game.state.staffs[under.id].orders == [o.Order(o.Entrust(at=(40, ROW)))]
    case.order(under, o.Camp()).days(40)
    assert case.game.state.staffs[under.id].orders == [o.Order(o.Camp())]
    assert case.hold(110).side == "blue"  # it lies beyond the front


def test_a_province_raises_troops_and_stays_at_home():
    holds = {"red": [{"at": 10}, {"at": 40}], "blue": [{"at": 70}]}
    case = CampaignCase(LAND, [army(10, 1), army(40, 1)], [army(119, 0)], holds=holds, dice=Dice(1))
    warden = case.red[1]
    case.order(warden, o.Entrust((40, ROW), "province")).days(40)
    assert warden.men >= 90
    assert (warden.cell, case.hold(70).side) == ((40, ROW), "blue")


def test_equal_armies_dig_in_and_stand_off():
    holds = {"red": [{"at": 10}], "blue": [{"at": 70}]}
    case = CampaignCase(
        LAND, [army(30, baggage=PORTERS)], [army(50, baggage=PORTERS)], holds=holds, dice=Dice(1)
    )
    case.order(case.red[0], o.Entrust(at=(70, ROW))).order(
        case.blue[0], o.Entrust(at=(10, ROW))
    ).days(25)
    assert not case.events(events.Fought)
    assert case.red[0].works == case.blue[0].works == 100
    assert [item.matter for item in agenda(case.view())] == ["standoff"]


def test_a_trusted_commander_goes_beyond_his_line_only_by_depots():
    land = country(width=260, towns=[10, 110])
    holds = {"red": [{"at": 10, "grain": 200_000}], "blue": [{"at": 110}]}
    case = CampaignCase(land, [army(10)], [army(259, 0)], holds=holds, dice=Dice(1))
    case.order(case.red[0], o.Entrust(at=(110, ROW))).days(70)
    assert [hold.kind for hold in case.world.holds.values()].count("depot") >= 1
    assert case.hold(110).side == "red"
    assert not case.events(events.Starving)


def test_the_briefing_warns_of_grain_and_names_the_idle():
    case = CampaignCase(
        LAND, [army(100, grain=240 * 7), army(10)], holds={"red": [{"at": 10}]}, coin=1000
    )
    case.days(3)
    found = [(item.matter, item.army) for item in agenda(case.view())]
    assert found[0] == ("short", case.red[0].id)
    assert ("idle", case.red[1].id) in found


def test_at_jieting_the_water_is_cut_unless_shu_camps_by_it():
    assert any(each.denied for each in of(played(begun("jieting")), events.Parched))
    assert not any(
        each.denied for each in of(played(begun("jieting", 1, "what-if")), events.Parched)
    )


def test_a_trapped_army_like_zhaos_is_starved_out_as_at_changping():
    ring = [army(at, 10, works=100) for at in (29, 31)]
    zhao = army(30, 10, works=100, baggage={"porters": 150})
    holds = {"red": [{"at": at, "kind": "depot", "grain": 200_000} for at in (29, 31)]}
    case = CampaignCase(country(), ring, [zhao], holds)
    trapped = case.blue[0]
    case.days(56)
    (end,) = case.events(events.Surrendered, trapped)
    assert end.day >= 36  # history has 46


def test_zhao_kuo_comes_out_by_himself_and_lian_po_does_not():
    def leaves_the_walls(variant):
        match = begun("changping", variant=variant)
        [zhao] = [each for each in match.game.world.armies.values() if each.side == "blue"]
        walls = zhao.cell
        played(match, 12)
        return zhao.cell != walls

    assert leaves_the_walls(None) and not leaves_the_walls("what-if")


def test_at_guandu_the_depot_burns_only_after_a_defector_has_named_it():
    happened = played(begun("guandu"), 100)
    gone = next(each for each in of(happened, events.OfficerLost) if each.name == "Xu You")
    (burned,) = [each for each in of(happened, events.Burned) if each.name == "Wuchao"]
    assert gone.fate == "defected" and 60 <= gone.day < burned.day
    assert not of(played(begun("guandu", 1, "what-if"), 100), events.Burned)


def test_a_poor_man_rises_to_lead_squads():
    match = begun(str(SAMPLES / "rise.toml"))
    assert len(of(played(match, 60), events.Volunteered)) >= 2


def test_the_robbers_come_for_a_village_that_nobody_defends():
    script = load_campaign(RULES, str(SAMPLES / "rise.toml"))
    match = CampaignMatch.begin(
        RULES, script, Setup("rise", "", 1, "red", "mortal", None, {"blue": "ai"})
    )
    while not match.over:
        match.commit({"red": []})
    assert match.game.world.verdict.winner == "blue"
    assert 50 <= match.game.world.day <= 53  # as the briefing says


def test_a_new_warlord_has_prizes_to_choose_among_and_a_rival_within_three_weeks():
    script = load_campaign(RULES, "warlords")
    bots = dict.fromkeys(set(script.scenario.sides) - {"red"}, "ai")
    match = CampaignMatch.begin(
        RULES, script, Setup("warlords", "", 1, "red", "mortal", None, bots)
    )
    assert [item.matter for item in agenda(match.view("red"))].count("prize") == 3
    for _ in range(21):
        match.commit({"red": []})
    assert of([note.event for note in match.view("red").staff.log], events.Besieged)


def test_a_free_hand_gives_up_a_place_that_holds_out_for_another():
    holds = {"red": [{"at": 10, "grain": 200_000}], "blue": [{"at": 40, "grain": 90_000}]}
    land = country(width=120, height=31, towns=[2, 10, 40])
    holds["blue"].append({"at": 2})
    case = CampaignCase(
        land, [army(38, baggage=PORTERS)], [army(40)], holds=holds, coin=0, dice=Dice(1)
    )
    staff = case.order(case.red[0], o.Entrust()).view().staff
    staff.aim = (40, ROW)
    case.days(30)  # his patience
    assert staff.aim == (40, ROW)
    case.days(7)
    assert staff.aim == (2, ROW)


def test_an_army_pinned_by_its_sick_forages_until_it_can_march():
    case = CampaignCase(LAND, [army(90, 2, grain=0)], holds={"red": [{"at": 10}]}, dice=Dice(1))
    for squad in case.red[0].squads:
        squad.sick = 15
    case.order(case.red[0], o.Entrust(at=(10, ROW))).days(45)
    assert case.events(events.Played)[0].card == "forage"
    assert case.red[0].cell[0] < 90


def test_a_pinned_army_that_is_dying_of_hunger_leaves_its_sick_and_makes_for_a_store():
    holds = {"red": [{"at": 10, "grain": 50_000}]}
    case = CampaignCase(LAND, [army(30, 2, grain=0)], holds=holds, dice=Dice(1))
    case.red[0].hunger = 100 * RULES.campaign.health.hunger_kills + 1
    for squad in case.red[0].squads:
        squad.sick = 15
    case.order(case.red[0], o.Entrust(at=(90, ROW))).days(1)
    assert case.events(events.Died)[0].men == 2 * 15
    assert case.red[0].cell[0] < 30


def test_reloading_every_day_changes_nothing():
    whole, broken = begun("warlords", 3), begun("warlords", 3)
    played(whole, 32)
    for _ in range(32):
        broken.commit({})
        broken.game = CampaignGame(RULES, broken.game.land, states.decode(broken.game.encoded()))
    assert broken.hash() == whole.hash()


def test_the_hash_seed_changes_nothing():
    def game(hash_seed):
        words = [sys.executable, "-c", "from tigertally.tui.cli import main; main()"]
        words += ["sim", "jieting", "-n", "1", "--jobs", "1", "--json"]
        return subprocess.run(
            words, env={"PYTHONHASHSEED": hash_seed}, capture_output=True, check=True
        ).stdout

    assert game("1") == game("2")


def bids(case, force, draw):
    cell = st.tuples(st.integers(0, 59), st.integers(0, 14)) | st.sampled_from(
        [(10, ROW), (25, ROW)]
    )
    ids = [squad.id for squad in force.squads] or [0]
    some = st.lists(st.sampled_from(ids), min_size=1, unique=True).map(tuple)
    other = st.sampled_from(list(case.world.armies))
    officer = st.sampled_from([0, *force.officers])
    return draw(
        st.one_of(
            st.builds(o.March, st.tuples(cell), st.sampled_from([0, 3])),
            *(st.builds(kind, cell) for kind in (o.Besiege, o.Raid, o.Scout)),
            *(st.builds(kind, some) for kind in (o.Refill, o.Rotate, o.Merge, o.Halve, o.Disband)),
            st.builds(o.Detach, some, officer),
            st.builds(o.Transfer, some, other),
            st.builds(o.Join, other),
            st.builds(o.Attach, some, st.sampled_from(ids)),
            st.builds(
                o.Appoint,
                officer,
                st.sampled_from(["staff", "leader", "ranks", "governor"]),
                st.sampled_from(ids),
            ),
            st.builds(o.Hire, st.sampled_from(["porters", "carts"]), st.integers(-50, 50)),
            st.builds(o.Store, st.integers(0, 500)),
            st.builds(o.Entrust, cell, st.sampled_from(["army", "front", "province"])),
            st.sampled_from([o.Burn(), o.Recruit("bows"), o.Camp("forage"), o.Draw(None)]),
        )
    )


SMALL = country(width=60, towns=[10, 25])


@settings(max_examples=25, deadline=None, derandomize=True, database=None)
@given(st.data())
def test_any_orders_conserve_grain_men_and_coin(data):
    staff = {"officers": [{}, {}], "each": {"men": 12, "served": 350}}
    holds = {"red": [{"at": 10}], "blue": [{"at": 25}]}
    level = data.draw(st.sampled_from(["god", "mortal"]))
    case = CampaignCase(
        SMALL,
        [army(10, 3, **staff), army(11, 1)],
        [army(25, 2, **staff)],
        holds=holds,
        level=level,
        dice=Dice(1),
    )
    for _ in range(12):
        for side in ("red", "blue"):
            view = case.view(side)
            status = data.draw(st.sampled_from(view.armies()))
            command = o.Command(
                status.force.id,
                o.Order(bids(case, status.force, data.draw)),
                data.draw(st.booleans()),
            )
            if view.outcome is None and not view.refusal(command):
                case.game.give({view.staff.me: [command]})
        case.days(data.draw(st.sampled_from([1, 1, 6])))
        armies = case.world.armies.values()
        posts = [id for each in armies for id in (each.commander, *each.officers)]
        posts += [hold.governor for hold in case.world.holds.values() if hold.governor]
        posts += [him.id for him in case.world.people.values() if him.captor or not him.side]
        assert sorted(posts) == sorted(case.world.people)
        assert all(0 <= squad.fit <= squad.men <= 30 for each in armies for squad in each.squads)
        assert min(each.grain for each in (*armies, *case.world.holds.values())) >= 0
        if case.world.verdict:
            break


def test_a_trusted_commander_buys_armour_for_men_who_have_none():
    holds = {"red": [{"at": 10}]}
    case = CampaignCase(LAND, [army(10, 1), army(10, 1, troop="bows")], holds=holds, dice=Dice(1))
    case.hold(10).levy = 0
    case.order(case.red[1], o.Entrust(at=(10, ROW))).days(5)
    assert {file.kit.armour for file in case.red[1].squads[0].files} == {"light"}


def test_a_dull_commander_remembers_only_three_orders_and_says_so():
    case = CampaignCase(LAND, [army(10, commander={"character": "tatouin"})])
    case.order(case.red[0], *(o.March(((x, ROW),)) for x in (40, 41, 42, 43, 44))).days()
    assert len(case.view().armies()[0].orders) == 3
    assert case.events(events.Forgot)[0].orders == 2


def test_the_manuals_campaign_can_be_played(tmp_path):
    manual = (Path(__file__).parents[3] / "docs" / "campaign-files.md").read_text(encoding="utf-8")
    path = tmp_path / "road.toml"
    path.write_text(manual.split("```toml")[1].split("```")[0], encoding="utf-8")
    match = begun(str(path))
    played(match)
    assert match.game.world.verdict.winner == "red"
    assert begun(str(path), 1, "hungry").view("red").decision_context().here.grain == 0


@pytest.mark.parametrize(("men", "sets_out"), [(29, False), (30, True)])
def test_with_under_half_as_many_men_as_its_militia_he_lets_a_town_be(men, sets_out):
    holds = {"red": [{"at": 10}], "blue": [{"at": 40, "militia": 60}]}
    few = army(12, 1, each={"men": men}, baggage=PORTERS)
    case = CampaignCase(LAND, [army(0, 1), few], [army(119, 0)], holds=holds, coin=0)
    case.order(case.red[1], o.Entrust(at=(40, ROW))).days(3)
    assert (case.red[1].cell[0] > 12) == sets_out
