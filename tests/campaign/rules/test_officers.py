"""What officers' lives do to the war."""

import pytest
from msgspec.structs import replace
from support.campaign_cases import ROW, CampaignCase, Level, army, country

from tigertally.core.base.errors import BadInput
from tigertally.core.campaign.protocol import events
from tigertally.core.campaign.protocol import orders as o
from tigertally.core.campaign.view.roster import CampaignRoster
from tigertally.core.characters import orders as life
from tigertally.core.maps.campaign_map import NO_ROAD, ROAD

LAND = country(towns=[10])
TOWN = {"red": [{"at": 10}]}


def idle(name, **more):
    return {"character": name, "free": False, **more}


class Lucky(Level):
    def pair(self, round, actor, purpose, nth=0):
        return 6, 1


def roster(case, drafts=None, side="red"):
    lord = case.game.state.lords[side]
    at_once = lambda chore: case.game.instruct_officer(lord, chore)  # noqa: E731
    return CampaignRoster(
        lambda: case.view(side), ([] if drafts is None else drafts).append, at_once
    )


def him(case, force):
    return case.world.people[force.commander].character


def test_a_smiths_work_arms_a_squad():
    case = CampaignCase(LAND, [army(10, 1, commander=idle("pu-yuan"))], holds=TOWN, dice=Lucky())
    force = case.red[0]
    forge = next(
        n for n, a in case.rules.lives.actions.items() if a.arms and a.arms.name == "halberd"
    )
    roster(case).give(force.commander, life.Do(forge))
    # Four rolls, and a man's kit for each success.
    assert [file.kit.weapon for file in force.squads[0].files].count("halberd") == 4


def test_volunteers_make_a_lone_man_a_commander():
    case = CampaignCase(LAND, [army(10, 0, commander=idle("mao-sui"))], holds=TOWN, dice=Lucky())
    roster(case).give(case.red[0].commander, life.Assign("recruit"))
    case.days(2)
    assert case.red[0].men >= 8
    assert len(case.events(events.Volunteered)) == 1
    assert "command" in [entry.deed.kind for entry in roster(case).chronicle()]


def test_a_famous_name_spares_the_levy():
    def levy_left(reputation):
        case = CampaignCase(LAND, [army(10, 1, commander=idle("tatouin"))], holds=TOWN)
        him(case, case.red[0]).reputation = reputation
        case.order(case.red[0], o.Recruit("spears")).days()
        return case.hold(10).levy

    # At 200 he draws two and a half times the men.
    assert (levy_left(0), levy_left(200)) == (80 - 30, 80 - 12)


@pytest.mark.parametrize(("name", "delay"), [("tatouin", 3), ("bai-qi", 0)])
def test_a_clever_officer_grasps_a_hard_order(name, delay):
    case = CampaignCase(LAND, [army(10), army(30, commander=idle(name))])
    force = case.red[1]
    case.order(force, o.March(tuple((x, ROW) for x in (31, 32, 33, 34)))).days(delay)
    assert force.cell == (30, ROW)
    case.days()
    assert force.cell != (30, ROW)


def test_a_distant_officer_is_written_to_and_an_unaffordable_purchase_changes_nothing():
    case = CampaignCase(
        LAND,
        [army(10, commander=idle("tatouin")), army(70, commander=idle("wang-ping"))],
        holds=TOWN,
        level="mortal",
    )
    drafts = []
    pages, before = roster(case, drafts), case.game.encoded()
    with pytest.raises(BadInput, match="coin"):
        pages.give(case.red[0].commander, life.Buy("millet", 900))
    assert pages.give(case.red[1].commander, life.Assign("forage")) is None
    assert case.game.encoded() == before
    case.game.give({case.red[0].id: drafts})
    case.days(4)
    assert him(case, case.red[1]).assignment == "forage"
    assert case.world.ledger.grain["officers_work"] > 0


def test_neglect_turns_a_proud_man_and_a_letter_keeps_him():
    def loyalty(write):
        far = army(70, commander=idle("zhang-he", loyalty=50), baggage={"camels": 90})
        case = CampaignCase(LAND, [army(10), far], holds=TOWN)
        for _ in range(3):
            case.order(case.red[1], o.Camp()) if write else None
            case.days(21)
        return him(case, case.red[1]).loyalty

    assert (loyalty(False), loyalty(True)) == (50 - 2 * 9, 50)


def test_a_tale_is_read_by_the_enemy_who_may_commend_it():
    case = CampaignCase(
        LAND, [army(10, commander=idle("tatouin"))], [army(70)], holds=TOWN, level="mortal"
    )
    roster(case).give(
        case.red[0].commander, life.Tell("We crossed the river by night, and nobody saw us go.")
    )
    case.days()
    (tale,) = [each for each in roster(case, side="blue").chronicle() if each.text]
    with pytest.raises(BadInput, match="his own"):
        roster(case).give(case.red[0].commander, life.Commend(tale.id))
    roster(case, side="blue").give(case.blue[0].commander, life.Commend(tale.id))
    assert him(case, case.red[0]).reputation == 4


def test_a_distant_deed_is_not_in_the_chronicle_before_its_courier():
    land = country(width=200, towns=[150])
    holds = {"blue": [{"at": 150, "militia": 0}]}
    far = army(149, commander=idle("tatouin"), orders=[{"do": "march", "to": ["Town 150"]}])
    case = CampaignCase(
        land, [army(0, commander=idle("tatouin")), far], [army(199)], holds=holds, level="mortal"
    )
    case.days()
    assert case.events(events.Took) and not roster(case).chronicle()
    case.days(8)
    assert [entry.deed.kind for entry in roster(case).chronicle()] == ["took"]


def test_a_hidden_spring_waters_only_the_army_that_knows_it():
    land = country(ground="hills", stream=False)
    case = CampaignCase(land, [army(10), army(30)])
    case.red[0].springs = ((11, ROW + 1),)
    case.days(5)
    assert [bool(force.thirst) for force in case.red] == [False, True]


def test_a_hidden_path_is_found_between_two_roads_and_is_taken():
    def two_roads(road, **_):
        road[ROW + 6] = ROAD

    land = country(ground="mountain", road=ROAD, paint=two_roads)
    case = CampaignCase(land, [army(10, commander=idle("zhang-he"), grain=600)], dice=Lucky())
    force = case.red[0]
    lore = next(n for n, each in case.rules.lives.knowledge.items() if each.reveals == "path")
    seek = next(n for n, each in case.rules.lives.actions.items() if each.reveals == "path")
    person = case.world.people[force.commander]
    able = person.character.attributes._make([20] * 6)
    person.character = replace(person.character, knowledge=(lore,), attributes=able)
    case.game.instruct_officer(force.id, o.Life(force.commander, life.Do(seek)))
    (path,) = force.paths
    assert [land.road[y, x] for x, y in path] == [ROAD, *[NO_ROAD] * 5, ROAD]
    case.order(force, o.March((path[-1],))).days()
    assert force.cell == path[-1]  # 12 km of track, where the mountain would take four days


def test_the_days_stop_once_when_an_officer_can_no_longer_pay_for_his_work():
    orator = {"character": "mao-sui", "free": False}
    case = CampaignCase(LAND, [army(10, 1, commander=orator)], holds={"red": [{"at": 10}]})
    force = case.red[0]
    case.game.instruct_officer(force.id, o.Life(force.commander, life.Assign("recruit")))
    case.days(16)
    (stop,) = case.events(events.Hindered)
    assert stop.day == 60 // 5 + 1  # his purse, and the fee
    assert case.view().staff.last_news >= stop.day
