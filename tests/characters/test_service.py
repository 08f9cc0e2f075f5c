"""Officers in the army, and left to themselves."""

from collections import Counter

import pytest
from msgspec import msgpack, structs
from support.characters import RULES, TOWN, Loaded, lacks, man

from tigertally.core.base.dice import Dice
from tigertally.core.battle.formulas.units import level_of
from tigertally.core.battle.scenario.schema import SquadEntry
from tigertally.core.characters import service
from tigertally.core.characters.ai import choose_work
from tigertally.core.characters.character import Bystander, Character, Surroundings
from tigertally.core.characters.creation import generate
from tigertally.core.characters.day import live_a_day
from tigertally.core.characters.market import room_of
from tigertally.core.characters.schema import character_file_faults, file_of
from tigertally.core.characters.work import work
from tigertally.core.files.characters import load_character
from tigertally.core.match.character_sandbox import LOCATIONS, growth_curve
from tigertally.core.rules.characters import PLACES
from tigertally.core.rules.entries import FigureEntry
from tigertally.core.rules.profile import Profile


def test_a_battle_takes_physical_agility_and_mental():
    him = man(physical=12, agility=7, mental=9, leadership=35, squad_skills=("rally",))
    officer = service.officer_from(RULES, him)
    assert (officer.strength, officer.agility, officer.intelligence) == (12, 7, 9)
    assert (level_of(RULES, officer), officer.skills) == (2, ("rally",))
    assert service.officer_from(RULES, structs.replace(him, condition=10)).strength == 10


@pytest.mark.parametrize(("agility", "talent"), [(9, None), (10, 1), (19, 1), (20, 2)])
def test_normal_and_hard_give_a_talent_and_legendary_two(agility, talent):
    him = man(agility=agility, profile=Profile(body=1))
    figure = service.cast_as(RULES, him, FigureEntry(name="?", troop="warrior", at="A1"))
    assert (figure.name, figure.profile, figure.talents.get("shoot")) == ("Li", him.profile, talent)


def test_a_battle_brings_experience_wounds_rank_and_loyalty():
    day = service.after_battle(RULES, man(leadership=2), 9, True, "Changping", wounds=1)
    him = day.character
    assert (him.experience, him.points, him.wounds, him.condition) == (300, 3, 1, 55)
    assert (him.leadership, him.loyalty) == (2 + 3 + 5, 74)
    assert [deed.kind for deed in day.deeds] == ["victory", "wounded", "rank"]
    assert him.reputation == 3 + 1 + 2


def test_loyalty_moves_by_nature_up_to_defection():
    def months_unpaid(nature):
        him = man(nature=nature)
        for month in range(1, 99):
            him = service.pay_day(RULES, him, 0).character
            if service.would_defect(RULES, him, Loaded(), month, 1):
                return month
        return None

    # From 70: by 18 to under 30, by 8 to under 20, by 3 to under 5.
    assert [months_unpaid(each) for each in ("greedy", "dutiful", "faithful")] == [3, 7, 22]
    assert service.pay_day(RULES, man(), 30).character.loyalty == 70 - 4
    assert service.pay_day(RULES, man(), 60).character.loyalty == 70 + 2
    assert service.sway(RULES, man(nature="faithful"), -10).loyalty == 67
    turncoat = service.defect(RULES, man(loyalty=0, reputation=50), 3).character
    assert (turncoat.loyalty, turncoat.reputation) == (70, 30)


def test_neglect_costs_loyalty_unless_he_is_heeded():
    forgotten, heeded = man(nature="proud"), man(nature="proud")
    for today in range(1, 61):
        forgotten = service.brood(RULES, forgotten, today)
        heeded.heeded = today - today % 20
        heeded = service.brood(RULES, heeded, today)
    assert (forgotten.loyalty, heeded.loyalty) == (70 - 2 * 9, 70)


def test_wits_keep_up_training_and_grasp_hard_orders():
    dull, clever = man(mental=1), man(mental=12)
    assert [service.upkeep_of(RULES, him) for him in (dull, clever)] == [25, 80]
    assert [service.grasp_delay(RULES, him, 4) for him in (dull, clever)] == [3, 0]
    assert service.grasp_delay(RULES, dull, 1) == 0
    assert service.recruits_drawn(RULES, man(reputation=200), 10) == 25


def test_generated_officers_are_legal_new_characters_with_their_own_names():
    officers = [generate(RULES, 3, number) for number in range(500)]
    assert len({him.name for him in officers}) == len({him.native for him in officers}) == 500
    assert officers[7] == generate(RULES, 3, 7) != generate(RULES, 4, 7)
    for him in officers[:60]:
        file = file_of(RULES, him)
        assert (sum(him.attributes), file.seasoned) == (25, False)
        assert list(character_file_faults(RULES, file)) == []


def test_a_free_officer_works_by_his_gifts_and_his_place():
    smith = load_character(RULES, "pu-yuan")
    assert choose_work(RULES, smith, TOWN) == "forge-halberds"
    front = Surroundings("field", troops=300, enemy=True, fed=True)
    assert choose_work(RULES, man(agility=9), front) == "scout"


def test_an_active_officer_grows_within_a_year():
    months = dict(growth_curve(RULES, load_character(RULES, "tatouin"), 1))
    assert months[360].experience >= 360 * 4 * 6
    assert sum(months[90].attributes) >= 25 + 4
    assert sum(months[360].attributes) >= 25 + 12


def test_wandering_officers_keep_the_ledger_and_lose_nothing_to_a_save():
    settings = [
        *LOCATIONS.values(),
        Surroundings(marching=True),
        Surroundings("pass", ground="hills"),
    ]
    dice, done = Dice(5), Counter()
    for id in range(24):
        him = start = generate(RULES, 5, id)
        coin, goods = 0, Counter()
        for today in range(1, 100):
            setting = settings[(id + today // 12) % len(settings)]
            day = live_a_day(RULES, him, setting, dice, today, id)
            reloaded = msgpack.decode(msgpack.encode(him), type=Character)
            again = live_a_day(RULES, reloaded, setting, dice, today, id)
            assert msgpack.encode(again) == msgpack.encode(day)
            him, coin = day.character, coin + day.coin
            goods.update(day.goods)
            done[day.action] += 1
            assert him.coin >= 0
            assert room_of(RULES, him) >= 0
            assert all(number > 0 for number in him.inventory.values())
        assert (him.coin, Counter(him.inventory)) == (start.coin + coin, +goods)
    assert len(done) >= 15


@pytest.mark.parametrize("name", RULES.lives.actions)
def test_every_action_can_be_done_somewhere_and_does_something(name):
    lives, action = RULES.lives, RULES.lives.actions[name]
    pack = dict.fromkeys(["millet", *action.uses, *filter(None, [action.tool])], 2)
    master = man(experience=9000, knowledge=tuple(lives.knowledge), inventory=pack)
    master.attributes = master.attributes._make([20] * 6)
    setting = structs.replace(
        TOWN, place=(action.places or PLACES)[0], ground=(action.ground or ["plain"])[0],
        enemy=True, others=(Bystander(2, "Wu", 5), Bystander(3, "Ji", 5, False)),
    )  # fmt: skip
    assert lacks(RULES, master, setting, name) == []
    day = service.begin(master)
    work(RULES, day, setting, name, Loaded(), 1, 1)
    him = day.character
    gained = day.coin > 0 or any(number > 0 for number in day.goods.values())
    learned = him.leadership or action.sphere == "study"
    assert gained or learned or day.yields != type(day.yields)() or him.condition > 70


def test_a_cast_leader_brings_his_talents_to_a_squad():
    entry = SquadEntry(name="?", troop="bows", men=20, at="A1")
    leader = service.cast_as(RULES, man(agility=20, psychic=10), entry)
    assert (leader.talents["shoot"], leader.talents["rally"]) == (2, 1)
