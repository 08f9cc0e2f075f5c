"""A scenario's keys work wherever a rule's do."""

import json
from pathlib import Path

import pytest
from support.bench import printed, run

from tigertally import core
from tigertally.core.files.rules.loading import load_rules
from tigertally.core.playtest.request import TrialRequest
from tigertally.core.playtest.sweep_values import axes_from


def trial(name, *settings, variant=None):
    return TrialRequest(name, settings=settings, variant=variant).trial()


def test_a_star_stands_for_every_entry_and_later_settings_win():
    found = trial(
        "ford", "*.squads.*.men=21", "RED.squads.li.men=20", "turns=30", "morale.start=70"
    )
    assert [each.men for each in found.scenario.red.squads] == [20] + [21] * 7
    assert {each.men for each in found.scenario.blue.squads} == {21}
    assert (found.scenario.turns, found.rules.morale.start) == (30, 70)
    assert {each.pace for each in load_rules(None, ["troops.*.pace=12"]).troops.values()} == {12}


def test_weather_alone_is_the_scenarios_and_under_it_is_the_rules():
    found = trial("duel", "weather=fog", "weather.fog.sight=3")
    assert (found.scenario.weather, found.rules.weather["fog"].sight) == ("fog", 3)


def test_settings_lie_over_a_variant_and_work_in_a_campaign_and_the_api():
    drill = trial("drill", "red.squads.1.men=7", variant="horse-at-bows").scenario
    assert (drill.red.squads[0].troop, drill.red.squads[0].men) == ("horse", 7)
    war = trial("jieting", "days=9", "sides.*.armies.*.works=5").scenario.scenario
    assert {army.works for side in war.sides.values() for army in side.armies} == {5}
    assert war.days == 9
    assert core.run_batch(core.load_scenario("duel", set={"turns": 2}), 1)["games"][0]["turns"] == 2


def test_the_minutes_can_begin_the_same_game_again():
    printed("sim", "duel", "--set", "turns=3", "--save", "a.tally")
    assert "--set turns=3" in printed("report", "a.tally")


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ("trns=30", "did you mean 'turns'"),
        ("red.squads.Lii.men=3", "choose from Li"),
        ("red.squad.*.men=3", "did you mean 'squads'"),
        ("red.squads.*.mne=3", "did you mean 'men'"),
        ("red.squads.Li.men=31", "30"),
        ("turns.*=3", "*"),
        ("rider.pace=3", "troops.rider.pace"),
    ],
)
def test_slips(setting, cause):
    refused = run("sim", "ford", "--set", setting)
    assert refused.status == 2 and cause in refused.err


@pytest.mark.parametrize(
    ("words", "axes"),
    [
        ("turns 1..3 morale.start 70,80", {"turns": 3, "morale.start": 2}),
        ("morale.nerve=-1..1 weather rain,fog", {"morale.nerve": 3, "weather": 2}),
        ("dice.ties mixed die turns 5 6", {"dice.ties": 2, "turns": 2}),
        ("events.a.light day night dusk", {"events.a.light": 3}),
        ("red.commander.character a.toml b.toml", {"red.commander.character": 2}),
    ],
)
def test_a_second_key_is_told_from_a_value(words, axes):
    assert {axis.key: len(axis.values) for axis in axes_from(words.split(), False)} == axes


def test_two_keys_sweep_to_a_heat_map():
    words = "sweep", "duel", "turns", "1,2", "on_time", "red,blue", "-n", 2, "-j", 1
    steps = json.loads(printed(*words, "--json"))["summary"]["steps"]
    shares = {tuple(each["values"]): each["summary"]["wins"]["red"]["share"] for each in steps}
    assert shares == {("1", "red"): 1, ("1", "blue"): 0, ("2", "red"): 1, ("2", "blue"): 0}
    rows = [line.split() for line in printed(*words, "--ascii", "--html", "a.html").splitlines()]
    assert ["1", "##", "100%", "0%"] in rows
    assert Path("a.html").read_text().count("background-color") == 8
