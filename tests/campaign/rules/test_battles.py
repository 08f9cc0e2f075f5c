"""From the map to a battle, and back."""

import pytest
from msgspec.structs import replace
from support.campaign_cases import ROW, CampaignCase, army, country

from tigertally.core.base.dice import Dice
from tigertally.core.campaign.game import state as states
from tigertally.core.campaign.game.game import CampaignGame
from tigertally.core.campaign.protocol import events
from tigertally.core.campaign.protocol.orders import Appoint, Attach, Attack, Camp
from tigertally.core.maps.campaign_map import TRACK

LAND = country(towns=[40])
IDLE = {"character": "wang-ping", "temper": "steady", "free": False}


def joined(case):
    """Red's lord attacks, and the day stops at the battle."""
    case.order(case.red[0], Attack(case.blue[0].cell))
    case.game.play_day([case.red[0].id])
    return case.game.battle.world


def squads(world, side):
    return [unit for unit in world.units.values() if unit.side == side and unit.role == "squad"]


def test_those_very_soldiers_fight_as_tired_and_hungry_as_they_are():
    case = CampaignCase(LAND, [army(10, 2, each={"experience": 41, "morale": 66})], [army(11, 1)])
    force = case.red[0]
    first = force.squads[0]
    armed = replace(first.files[3], kit=replace(first.files[3].kit, weapon="mace"))
    first.files, first.sick = (*first.files[:3], armed, *first.files[4:]), 4
    force.fatigue, force.hunger = 39, 1000
    mine, _ = squads(joined(case), "red")
    assert [man.number for man in mine.men] == list(range(1, 27))
    assert mine.men[3].kit.weapon == "mace"
    assert (mine.experience, mine.morale) == (26 * 41, 66)
    # Half its fatigue, which the step has brought to 40, and 3 for each day of hunger.
    assert mine.breath == mine.full_breath - mine.full_breath * (20 + 30) // 100


def test_officers_and_followers_take_their_places():
    case = CampaignCase(LAND, [army(10, 2, officers=[{"character": "zhang-he"}])], [army(11, 1)])
    force, ids = case.red[0], [squad.id for squad in case.red[0].squads]
    case.order(
        force, Appoint(force.officers[0], "leader", ids[0]), Attach((ids[1],), ids[0])
    ).days()
    led, following = squads(joined(case), "red")
    assert (led.leader.name, following.leader) == ("Zhang He", None)


def test_a_road_caps_the_attackers_from_each_direction():
    land = country(road=TRACK)
    one_way = CampaignCase(land, [army(10, 12)], [army(11, 1)])
    assert len(squads(joined(one_way), "red")) == 240 // 30
    two_ways = CampaignCase(land, [army(10, 12), army((11, ROW + 1), 12)], [army(11, 1)])
    two_ways.order(two_ways.red[1], Attack((11, ROW)))
    assert len(squads(joined(two_ways), "red")) == (240 + 150) // 30


def test_a_neighbour_marches_to_the_drums():
    case = CampaignCase(LAND, [army(10)], [army(11, 1), army(12, 2), army(14, 3)])
    assert len(squads(joined(case), "blue")) == 3


@pytest.mark.parametrize(
    ("at", "works", "cover"), [(11, 49, "open"), (11, 50, "camp"), (40, 0, "walls")]
)
def test_prepared_ground_is_on_the_field(at, works, cover):
    case = CampaignCase(LAND, [army(at - 1)], [army(at, works=works)], holds={"blue": [{"at": 40}]})
    case.order(case.blue[0], Camp())
    world = joined(case)
    assert case.game.lineup().cover == cover
    assert (b"#" in world.ground.data[::2]) == (cover != "open")
    assert len(squads(world, "blue")) == 4 + 2 * (cover == "walls")  # the town's 50 militia


@pytest.mark.parametrize("seed", range(3))
def test_every_man_of_the_beaten_is_accounted_for(seed):
    strong = army(10, 7, each={"experience": 60}, commander=IDLE)
    weak = army(11, 3, each={"experience": 0}, commander=IDLE)
    case = CampaignCase(
        LAND, [strong], [weak], holds={"blue": [{"at": 40}]}, dice=Dice(seed), seed=seed
    )
    red, blue = case.red[0], case.blue[0]
    numbers = {file.number for squad in blue.squads for file in squad.files}
    case.order(red, Attack(blue.cell)).days()
    (fought,) = case.events(events.Fought, blue)
    (gathered,) = case.events(events.Regathered)
    lost = fought.ours
    assert not fought.won
    assert lost.fled == gathered.men + gathered.home + gathered.bandits
    assert (
        gathered.bandits == (gathered.home + gathered.bandits) * 30 // 100 == case.hold(40).bandits
    )
    deserted = sum(each.men for each in case.events(events.Deserted))
    assert blue.men == 90 - lost.dead - lost.captured - gathered.home - gathered.bandits - deserted
    assert {file.number for squad in blue.squads for file in squad.files} <= numbers
    assert red.prisoners == lost.captured
    assert sum(squad.sick for squad in blue.squads) <= lost.dead
    assert sum(squad.sick for squad in red.squads) <= fought.theirs.dead
    assert red.cell == (11, ROW) != blue.cell
    assert sum(squad.experience for squad in red.squads) > 60 * red.men
    assert case.world.people[red.commander].character.leadership > 0


def test_an_army_with_no_way_back_surrenders_when_beaten():
    ring = [army(10, 8, each={"experience": 60}), army(12, 1)]
    case = CampaignCase(LAND, ring, [army(11, 3, each={"morale": 35}), army(70)], dice=Dice(1))
    case.order(case.red[0], Attack((11, ROW))).days()
    assert case.events(events.Surrendered)[0].roll is None
    assert case.game.state.lords["blue"] == case.blue[1].id  # his heir


def test_a_storm_takes_the_town_and_its_grain():
    holds = {"blue": [{"at": 40, "militia": 20, "grain": 5000}]}
    case = CampaignCase(LAND, [army(39, 8)], [army(75)], holds=holds, dice=Dice(1))
    case.order(case.red[0], Attack((40, ROW))).days()
    assert case.events(events.Took)[0].grain == 5000
    assert (case.hold(40).side, case.hold(40).peace) == ("red", 100 - 40 - 20)  # taken, and sacked


def test_a_battle_in_person_survives_a_save_and_is_the_same_battle_as_unseen():
    def case():
        return CampaignCase(LAND, [army(10, 3)], [army(11, 2)], dice=Dice(1))

    unseen, seen = case(), case()
    unseen.order(unseen.red[0], Attack((11, ROW))).days()
    joined(seen)
    war = seen.game
    while not war.battle.world.over:
        war.fight({})
        war = CampaignGame(seen.rules, LAND, states.decode(war.encoded()))
    war.play_day([seen.red[0].id])
    assert war.encoded() == unseen.game.encoded()
