"""Whatever `check` accepts can be played and shown.

Each test takes a seed, so a longer hunt only has to call it with more of them.
"""

from collections import defaultdict
from functools import cache
from random import Random

import pytest
from files.test_odd_campaigns import BRISK, assert_plays_and_shows, script
from support.extreme_rules import accepted, changed, ends_of, ends_of_the_rules, rules_with
from support.matches import DIFFICULTIES, begin, play, shipped
from support.mutations import assert_plays, war
from support.stage import stage_for

from tigertally.core.base.errors import BadInput
from tigertally.core.battle.scenario.checks import scenario_faults
from tigertally.core.battle.scenario.warnings import scenario_warnings
from tigertally.core.campaign.game.warnings import campaign_warnings
from tigertally.core.campaign.scenario.checks import campaign_faults
from tigertally.core.files.rules.loading import load_rules
from tigertally.core.files.scenarios.campaigns import load_campaign

BATTLES = "drill", "duel", "siege", "night-raid", "tutorial"
OF_CAMPAIGNS = "campaign", "lives", "marching", "atlas"
SETTINGS = [f"{key}={value}" for key, value in BRISK.items()]


@cache
def sections(of_campaigns):
    found = defaultdict(list)
    for path, values in ends_of_the_rules():
        if (path[0] in OF_CAMPAIGNS) == of_campaigns and "profile" not in path:
            found[path[: 1 + of_campaigns]].append((path, values))
    return list(found.values())


def some(dice, places, most):
    return [(path, dice.choice(each)) for path, each in dice.sample(places, min(most, len(places)))]


def odd_game(dice, scenario, faults, of_campaigns, fixed=()):
    """Rules and a scenario that pass the checks together. Each section has an equal chance."""
    wanted = [c for each in dice.sample(sections(of_campaigns), 8) for c in some(dice, each, 8)]

    def fit(changes):
        rules = rules_with([*changes, *fixed])
        return rules and not faults(rules, scenario)

    rules = rules_with([*(kept := accepted(wanted, fit)), *fixed])
    assert len(kept) > len(wanted) // 3

    def sound(changes):
        odd = changed(scenario, changes)
        return odd and not faults(rules, odd)

    return rules, changed(scenario, accepted(some(dice, ends_of(scenario), 8), sound))


def assert_battle_plays(rules, scenario, seed, turns):
    scenario_warnings(rules, scenario)
    match = begin(scenario, seed, DIFFICULTIES[seed % 4], rules=rules)
    assert stage_for(match).press("tab").text.strip()
    assert play(match, turns).over or match.game.turn == turns + 1


@pytest.mark.parametrize("seed", range(10))
def test_a_battle(seed):
    scenario = shipped(BATTLES[seed % len(BATTLES)])
    assert_battle_plays(*odd_game(Random(seed), scenario, scenario_faults, False), seed, 3)


@pytest.mark.parametrize("seed", range(6))
def test_a_campaign(seed):
    def faults(rules, scenario):
        return campaign_faults(rules, script().land, scenario)

    brisk = [(tuple(key.split(".")), value) for key, value in BRISK.items()]
    rules, scenario = odd_game(Random(seed), script().scenario, faults, True, brisk)
    odd = script()._replace(scenario=scenario)
    campaign_warnings(rules, odd)
    assert_plays_and_shows(
        war(rules, odd, seed, DIFFICULTIES[seed % 4], ("ai", "random")[seed % 2]), 5
    )


def test_a_doctrine_with_no_tolerance_plays():
    assert_battle_plays(load_rules(None, ["doctrine.tolerance=0"]), shipped("siege"), 0, 2)


@pytest.mark.parametrize("switch", ["meal=true", "persuades=enemy"])
def test_an_idle_man_gets_through_the_day_though_he_cannot_rest(switch):
    rules = load_rules(None, [f"lives.actions.rest.{switch}"])
    assert_plays(war(rules, load_campaign(rules, "rise"), bot=None), 12)


def test_armies_find_room_on_a_field_that_is_all_barred_to_horse():
    woods = [f"atlas.battlefield.cover.{each}.woods=100" for each in ("plain", "hills", "forest")]
    rules = load_rules(None, [*SETTINGS, *woods, "terrain.woods.horse=0", "terrain.road.horse=0"])
    match = war(rules, script())
    assert "Fought" in {type(event).__name__ for _ in range(5) for event in match.commit({})}


@pytest.mark.parametrize(
    ("settings", "cause"),
    [
        (["terrain.grass.foot=0"], "terrain.grass.foot: cannot be 0"),
        (["terrain.grass.horse=0"], "terrain.grass.horse: cannot be 0"),
        (["figures.eyes=own"], "figures.eyes: must be army or heaven"),
        (["lives.actions.cook.meal=true"], "lives.actions.cook.meal: a meal takes his best food"),
        (
            [f"cards.{card}.roles=[]" for card in ("strike", "daunt", "venom")],
            "no card lets a figure strike",
        ),
    ],
)
def test_what_could_not_be_played_is_refused(settings, cause):
    with pytest.raises(BadInput, match=cause):
        load_rules(None, settings)
