"""Gates, rolls, growth, trades, markets and health, each worked out from its rule."""

import math

import pytest
from msgspec import msgpack, structs
from support.characters import (
    DISASTER,
    LOSE,
    RULES,
    TOWN,
    WIN,
    WOODS,
    Loaded,
    at,
    lacks,
    man,
    obey,
    refused,
)

from tigertally.core.base.errors import BadInput
from tigertally.core.characters import growth
from tigertally.core.characters.character import Bystander, KitMade, Surroundings, will_of
from tigertally.core.characters.day import live_a_day
from tigertally.core.characters.market import offer_for, price_of
from tigertally.core.characters.orders import Assign, Buy, Do, Learn, Sell, TakeUp, Upgrade
from tigertally.core.files.characters import load_character
from tigertally.core.files.rules.loading import load_rules
from tigertally.core.rules.character_checks import life_faults
from tigertally.core.rules.characters import SPHERES


def night(him, setting=TOWN, *pairs, today=1):
    return live_a_day(RULES, him, setting, Loaded(*pairs), today, 1)


def test_tatouin_can_eat_but_neither_rob_nor_fell():
    him = load_character(RULES, "tatouin")
    assert him.attributes == (4, 8, 1, 1, 10, 1)
    assert [growth.tier_of(RULES, score) for score in him.attributes] == [0, 1, 0, 0, 2, 0]
    assert lacks(RULES, him, WOODS, "eat") == []
    assert lacks(RULES, structs.replace(him, inventory={}), WOODS, "eat") == ["food"]
    assert lacks(RULES, him, WOODS, "rob-passer-by") == [
        "Might Normal (10; he has 4)",
        "Agility Hard (15; he has 8)",
    ]
    with_axe = structs.replace(him, inventory={"axe": 1})
    assert lacks(RULES, with_axe, WOODS, "fell-tree") == ["Endurance Easy (5; he has 1)"]


def test_a_closed_action_names_everything_that_is_missing():
    assert lacks(RULES, man(inventory={"iron": 1}), WOODS, "forge-armour") == [
        "Physical Normal (10; he has 5)",
        "knowledge of steelmaking",
        "a tool: smith's hammer",
        "2 iron (he has 1)",
        "a city or town",
    ]
    assert lacks(RULES, man(coin=5), TOWN, "learn-letters") == [
        "level 5 (he is 0)",
        "6 coin (he has 5)",
    ]


def test_the_shipped_actions_cover_every_sphere_and_name_real_things():
    assert len(RULES.lives.actions) >= 30
    assert {action.sphere for action in RULES.lives.actions.values()} == set(SPHERES)
    assert list(life_faults(RULES)) == []
    with pytest.raises(BadInput, match="unknown item 'axx'; did you mean 'axe'"):
        load_rules(None, ["lives.actions.fell-tree.tool=axx"])


def test_the_cost_of_an_upgrade_follows_the_formula():
    table = {1: 2, 2: 2, 3: 4, 4: 6, 5: 10, 10: 40, 15: 120, 20: 320, 24: 668, 30: 1920}
    assert {x: growth.upgrade_cost(RULES, x) for x in table} == table
    assert all(growth.upgrade_cost(RULES, x) == math.floor(x * 2 ** (x / 5)) for x in range(2, 40))
    assert sum(growth.upgrade_cost(RULES, x) for x in range(1, 25)) == 3760


def test_an_upgrade_spends_points_and_a_new_tier_is_a_deed():
    day = obey(man(agility=9, points=32), Upgrade("agility"))
    assert (day.character.attributes.agility, day.character.points) == (10, 1)
    assert [(deed.kind, deed.what) for deed in day.deeds] == [("grew", "agility")]
    assert refused(at(), man(agility=25, points=9999), Upgrade("agility")).endswith("pass 25")


def test_a_roll_adds_spare_tiers_talent_and_quality():
    him = man(physical=10, inventory={"axe": 1}, skills={"woodcutter": 60}, condition=39)
    him.trade, him.quality = "woodcutter", 250
    roll = obey(him, Do("fell-tree"), (1, 5), setting=WOODS).rolls[0]
    assert roll.modifiers == (
        ("tier_physical", 2),
        ("work_talent", 1),
        ("work_quality", 2),
        ("work_ailing", -1),
    )
    assert (roll.margin, roll.success) == (0, False)


def test_successes_train_the_skill_and_every_roll_gives_experience():
    him = man(inventory={"axe": 1}, experience=90, physical=9)
    day = obey(him, Do("fell-tree"), WIN, LOSE, LOSE, LOSE, setting=WOODS)
    after = day.character
    assert after.skills == {"woodcutter": 1}
    assert after.inventory == {"axe": 1, "timber": 2}
    assert (after.experience, after.points) == (90 + 4 * 10, 1)
    assert (him.inventory, him.skills) == ({"axe": 1}, {})
    assert refused(at(WOODS), after, Do("fell-tree")) == "he has done his day's work"
    assert night(structs.replace(after, assignment="fell-tree"), WOODS).rolls == ()


def test_a_meal_is_used_up_takes_no_time_and_teaches_nothing():
    after = obey(man(inventory={"millet": 1, "meat": 1}), Do("eat")).character
    assert (after.inventory, after.experience) == ({"millet": 1}, 0)
    assert refused(at(), after, Do("eat")) == "he has eaten today"
    assert refused(at(), after, Do("spar")) is None


def test_a_smith_arms_men_and_efficiency_arms_more():
    smith = man(inventory={"hammer": 1, "iron": 2}, trade="smith")
    day = obey(smith, Do("forge-halberds"))
    assert day.yields.arms == KitMade("weapon", "halberd", 4)
    assert day.character.inventory == {"hammer": 1, "iron": 1}
    assert (day.character.efficiency, day.character.quality) == (2, 2)
    smith.efficiency = 200  # half of 150% more
    assert obey(smith, Do("forge-halberds")).yields.arms.men == 7


def test_a_new_trade_loses_efficiency_and_quality_but_a_new_focus_does_not():
    smith = man(trade="smith", efficiency=9, quality=7, skills={"smith": 16})
    kept = obey(smith, TakeUp("smith", "quality")).character
    assert (kept.efficiency, kept.quality) == (9, 7)
    assert obey(kept, Do("spar")).character.quality == 7
    kept.inventory = {"hammer": 1, "iron": 1}
    assert obey(kept, Do("forge-tools")).character.quality == 11
    lost = obey(smith, TakeUp("cook")).character
    assert (lost.efficiency, lost.quality, lost.skills) == (0, 0, {"smith": 16})


def test_reputation_speeds_experience_and_draws_recruits():
    unknown, famous = (obey(man(reputation=fame), Do("recruit")) for fame in (0, 200))
    assert (unknown.experience, famous.experience) == (4 * 10, 4 * 15)
    assert (unknown.yields.recruits, famous.yields.recruits) == (4, 10)


@pytest.mark.parametrize(
    ("psychic", "endurance", "convinced"), [(7, 1, True), (8, 1, False), (1, 8, False)]
)
def test_persuasion_must_pass_both_psychic_and_endurance(psychic, endurance, convinced):
    will = will_of(man(psychic=psychic, endurance=endurance))
    setting = structs.replace(TOWN, others=(Bystander(7, "Wu", will),))
    cause = refused(at(setting), man(psychic=8), Do("win-over"))
    assert cause == (None if convinced else "he needs Psychic 9 to convince Wu (he has 8)")
    if convinced:
        assert obey(man(psychic=8), Do("win-over"), setting=setting).yields.swayed == (7, 4)


def test_a_thief_who_fails_badly_is_caught_and_fined():
    day = obey(man(coin=20, reputation=10), Do("pilfer"), WIN, DISASTER, WIN)
    assert len(day.rolls) == 2
    assert (day.character.coin, day.character.reputation) == (20 + 6 - 15, 4)
    assert [deed.kind for deed in day.deeds] == ["caught"]


def test_study_teaches_letters_which_open_other_work():
    pupil = man(experience=500, skills={"scholar": 36}, inventory={"brush": 1, "slips": 1})
    assert lacks(RULES, pupil, TOWN, "copy-books") == ["knowledge of letters"]
    assert lacks(RULES, obey(pupil, Do("learn-letters")).character, TOWN, "copy-books") == []


def test_a_leader_learns_one_squad_skill_for_each_level():
    first = obey(man(leadership=10), Learn("rally")).character
    assert first.squad_skills == ("rally",)
    assert refused(at(), first, Learn("stealth")) == "he needs leader's level 2 (he is 1)"
    assert refused(at(), man(leadership=30), Learn("arms")) == "he needs leader's level 3 (he is 2)"


@pytest.mark.parametrize(
    ("order", "setting", "cause"),
    [
        (Buy("hammer"), TOWN, "that costs 50 coin, and he has 40"),
        (Buy("hamer"), TOWN, "unknown item 'hamer'; did you mean 'hammer'?"),
        (Buy("timber", 7), TOWN, "that weighs 35 kg, and he can carry 29 more"),
        (Buy("silk"), TOWN, "only a city sells silk"),
        (Buy("millet"), WOODS, "there is no market here"),
        (Buy("millet", -5), TOWN, "the number must be from 1 to 1000"),
        (Sell("millet", 2), TOWN, "he has only 1 millet"),
        (Upgrade("might"), TOWN, "Might 6 costs 10 upgrade points, and he has 0"),
        (Assign("harangue"), TOWN, "he needs Psychic Normal (10; he has 5); level 10 (he is 0)"),
        (TakeUp("smiht"), TOWN, "unknown trade 'smiht'; did you mean 'smith'?"),
    ],
)
def test_a_refused_order_gives_its_cause_and_changes_nothing(order, setting, cause):
    him = man(inventory={"millet": 1})
    before = msgpack.encode(him)
    with pytest.raises(BadInput) as refused:
        obey(him, order, setting=setting)
    assert str(refused.value) == cause
    assert msgpack.encode(him) == before


def test_nobody_profits_by_selling_back_but_prices_differ_between_places():
    places = [Surroundings("city", f"City {n}", market=3) for n in range(8)]
    for place in places:
        for item in RULES.lives.items:
            offer = offer_for(RULES, man(psychic=25), place, item, 100)
            assert offer < 100 * price_of(RULES, place, item)
    prices = {price_of(RULES, place, "silk") for place in places}
    assert len(prices) > 3
    assert 45 <= min(prices) <= max(prices) <= 75


def test_an_assignment_buys_its_goods_sells_its_wares_and_says_when_it_cannot():
    smith = man(assignment="smelt", coin=10)
    day = night(smith)
    # Ore 6 and charcoal 4; then 8 iron at 65% of 12.
    assert (day.coin, day.character.inventory) == (-10 + 8 * 12 * 65 // 100, {})
    idle = night(structs.replace(smith, coin=9))
    assert (idle.action, idle.coin) == ("rest", 0)
    assert idle.hindered.english == "1 iron ore (he has 0); 1 charcoal (he has 0)"


def test_what_he_cannot_carry_is_left():
    day = obey(man(inventory={"axe": 1}), Do("fell-tree"), setting=WOODS)
    assert day.goods == {"timber": (15 + 3 * 5 - 3) // 5}


def test_condition_follows_food_and_shelter():
    def settles_at(setting, **values):
        him = man(assignment="spar", **values)
        for today in range(1, 21):
            him = night(him, setting, today=today).character
        return him.condition

    assert settles_at(TOWN) == 50 + 10
    assert settles_at(Surroundings(), inventory={"millet": 20}) == 50 + 5 - 15
    assert settles_at(Surroundings(shelter="house"), inventory={"meat": 20}) == 50 + 20 + 20
    hungry = night(man(assignment="spar", endurance=10), Surroundings())
    assert (hungry.hungry, hungry.character.condition) == (True, 70 - (8 - 2))


def test_a_wounded_man_is_laid_up_until_he_mends():
    him, days = man(hurt=100, assignment="spar"), 0
    while (day := night(him, today=days + 1)).action == "rest":
        assert day.hindered.english == "his wounds to mend"
        him, days = day.character, days + 1
    assert days == math.ceil(100 / (6 + 6))
