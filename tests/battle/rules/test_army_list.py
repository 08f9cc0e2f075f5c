"""Armies bought with points, and characters who take the field."""

import pytest

from tigertally.core.base.errors import BadInput
from tigertally.core.battle.scenario import army_list
from tigertally.core.battle.scenario.quick_names import SIZES
from tigertally.core.battle.scenario.schema import equip
from tigertally.core.files.rules.loading import load_rules
from tigertally.core.files.scenarios.battles import load_scenario
from tigertally.core.playtest.request import TrialRequest
from tigertally.core.rules.checks import standard_kit

PRICES = (
    "troops.bows.points=5 weapons.knife.points=1 armour.none.points=0 missiles.great-bow.points=8 "
    "army_list.leader=40 army_list.training=[80,100,150] army_list.men=[30,20,20]"
)
RULES = load_rules()


def test_a_squad_costs_its_men_their_kit_their_training_and_a_leader():
    rules = load_rules(None, PRICES.split())
    (squad,) = army_list.parse(rules, "bows.great-bow.veteran", 5)
    assert army_list.points_of(rules, squad) == 20 * (5 + 1 + 8) * 150 // 100 + 40


def test_a_bought_army_takes_the_field_against_a_fair_one():
    scenario = load_scenario(RULES, "quick:small:Blue= Spears.2 ,horse,bows.great-bow.veteran:3")
    bought = sorted((each.troop, each.missile, each.experience) for each in scenario.blue.squads)
    assert bought == [("bows", "great-bow", 70), ("horse", None, 30), *[("spears", None, 30)] * 2]
    assert len(scenario.red.squads) == 5 and scenario.red.zone and scenario.blue.zone


def test_a_list_reads_back_as_it_is_spelt():
    text = "spears.3,guards.light.novice,bows.great-bow"
    assert army_list.spell(RULES, army_list.parse(RULES, text, 9)) == text


@pytest.mark.parametrize(
    ("army", "why"),
    [
        ("guards.7", "there are 1500 to spend"),
        ("levies.8", "from 1 to 7 squads"),
        ("", "from 1 to 7 squads"),
        ("speers", "did you mean 'spears'"),
        ("spears.hevy", "did you mean 'heavy'"),
        ("spears.fangs", "cannot use"),
    ],
)
def test_a_bad_list_is_refused_with_the_cause(army, why):
    with pytest.raises(BadInput, match=why):
        load_scenario(RULES, f"quick:small:red={army}")


@pytest.mark.parametrize("size", SIZES)
def test_a_fair_army_keeps_to_the_budget_and_the_largest_list_has_room(size):
    squads, budget = SIZES[size], SIZES[size] * RULES.army_list.budget
    army = [
        army_list.Purchase(
            each.troop, equip(standard_kit(RULES.troops[each.troop]), each), each.men,
            RULES.army_list.experience.index(each.experience),
        )
        for each in load_scenario(RULES, f"quick:{size}:1").red.squads
    ]  # fmt: skip
    assert 0.95 * budget <= army_list.total_points(RULES, army) <= budget
    most = army_list.most_squads(RULES, squads)
    assert len(load_scenario(RULES, f"quick:{size}:red=levies.{most}").red.squads) == most


@pytest.mark.parametrize("name", ["duel", "night-raid"])
def test_a_character_takes_the_place_of_the_first_figure(name):
    trial = TrialRequest(name, character="mao-sui").trial()
    him, old = trial.scenario.red.figures[0], load_scenario(RULES, name).red.figures[0]
    assert (him.name, him.agility, him.profile.heart) == ("Mao Sui", 5, 1)
    assert (him.at, him.weapon, him.cards) == (old.at, old.weapon, old.cards)


def test_in_a_battle_of_squads_he_commands():
    assert (
        TrialRequest("ford", character="mao-sui").trial().scenario.red.commander.name == "Mao Sui"
    )
