import json

import numpy as np
import pytest
from support import planted_faults
from support.bench import printed
from support.made_up_games import MadeUpRunner, game

from tigertally.core.battle.game.restriction import Restriction
from tigertally.core.battle.protocol.events import Played
from tigertally.core.playtest.matters.factorial import effects_of, lots
from tigertally.core.playtest.matters.ranking import Ranking
from tigertally.core.playtest.matters.restricted_play import worth_of_cards
from tigertally.core.playtest.matters.variation import Variation
from tigertally.core.playtest.request import TrialRequest, begun


def test_the_values_that_decide_the_game_come_first_with_their_true_effects():
    def play(trial, seed, dice):
        morale = trial.rules.morale
        up = (morale.start > 80) - 0.6 * (morale.death > 3)
        return game(seed, True, round(30 + 10 * up + dice.gauss(0, 2)))

    variation = Variation(TrialRequest("duel").trial())
    variables = [each for each in variation.variables() if each.path[0] == "morale"][:20]
    keys = Ranking(MadeUpRunner(play), variation, "red", "length", 1).rank(variables, 140)
    assert [(each.key, each.lower, each.higher) for each in keys if each.clear] == [
        ("morale.start", 60, 100),
        ("morale.death", 2, 4),
    ]
    assert keys[0].effect == pytest.approx(10, abs=2) and keys[1].effect == pytest.approx(-6, abs=2)
    assert len(keys) == len(variables)


@pytest.mark.parametrize("factors", [5, 60])
def test_the_intervals_hold_95_times_in_100(factors):
    dice, held = np.random.default_rng(1), []
    for _ in range(1500 // factors):
        effects = effects_of(lots(dice, 60, factors), dice.normal(size=60))
        held += [low <= 0 <= high for _, low, high in map(effects.interval, range(factors))]
    assert np.mean(held) == pytest.approx(0.95, abs=0.02)


def test_games_that_all_end_alike_leave_room_for_doubt():
    size, low, high = effects_of(lots(np.random.default_rng(1), 20, 2), np.ones(20)).interval(0)
    assert low < size == 0 < high


def test_a_cards_worth_is_the_wins_that_go_with_it():
    def play(trial, seed, dice):
        return game(seed, dice.random() < (0.2 if "daunt" in trial.forbidden else 0.7))

    cards, trial = ["strike", "daunt", "shoot"], TrialRequest("duel").trial()
    first, *others = worth_of_cards(MadeUpRunner(play), trial, "red", cards, range(400))
    assert (first.name, first.clear, first.games) == ("daunt", True, 100)
    assert first.low < 0.5 < first.high and not any(each.clear for each in others)


def test_a_forbidden_card_is_laid_by_one_side_only():
    name, *_ = planted_faults.cheap_troop()
    settings = [
        "turns=12",
        "bout.rounds=1",
        "*.squads.*.at=G2",
        "blue.squads.1.at=H2",
        "troops.spears.on_lull=press",
    ]
    settings += ["troops.commander.pace=1", "post.riders=0", "planning.budget=0", "bout.wit=0"]
    match, laid = begun(TrialRequest(name, settings=settings).trial()), []
    match.game.restriction = Restriction(match.rules, "red", frozenset({"press", "brace"}))
    while not match.over:
        match.commit({}, watch=laid.extend)
    cards = {(each.who.side, each.card) for each in laid if type(each) is Played}
    assert ("blue", "press") in cards and not {("red", "press"), ("red", "brace")} & cards
    assert {("red", card) for card in match.rules.cards_for["lull"]} & cards


def test_what_a_duel_never_uses():
    summary = json.loads(
        printed("matters", "duel", "-n", 50, "-j", 1, "--set", "turns=6", "--json")
    )["summary"]
    unused, ranked = set(summary["unused"]), {each["key"] for each in summary["keys"]}
    assert {"morale.camp_lost", "missiles.catapult.range", "troops.horse.pace"} <= unused
    assert {"weapons.halberd.damage", "figures.energy_cost", "cards.fury.bonus"} <= ranked
    assert not unused & ranked and "bout.*" in summary["unused_tables"]
    assert "strike" in {each["name"] for each in summary["cards"]} and summary["games"] <= 50
