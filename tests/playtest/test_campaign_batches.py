"""Campaigns in sim, compare, sweep, supply and the Python API."""

import csv
import json
from pathlib import Path

import pytest
from support.bench import printed, run
from support.campaign_cases import ROW
from support.shared_campaign import face_to_face, road, spot, written

from tigertally.core import BadInput, Match, load_scenario, run_batch, war


def document(*words):
    return json.loads(printed(*words, "--json"))


def clash():
    plain = face_to_face() | {"days": 4}
    plain["sides"]["red"]["armies"][0]["orders"] = [{"do": "attack", "to": [spot(32)]}]
    return written(plain)


IDLE = "--bot", "red=idle", "--bot", "blue=idle", "--jobs", 1


def test_a_quiet_campaign_runs_to_its_last_day_with_a_card_for_each_army():
    found = document("sim", written(road(5)), "-n", 2, *IDLE)
    for game in found["games"]:
        assert (game["winner"], game["ending"], game["turns"], game["cards"]) == (
            "blue",
            "time",
            5,
            20,
        )
        assert [side["men"] for side in game["sides"].values()] == [24, 24]
    census = found["summary"]["census"]
    assert census["cards"] == dict.fromkeys(census["cards"], 0) | {"rest": 40}
    assert len(census["cards"]) == 7
    assert census["events"]["fought"] == 0 == sum(census["formations"].values())


def test_a_battle_is_counted_once_with_its_formations_and_its_dead():
    found = document("sim", clash(), "-n", 3, *IDLE)
    summary = found["summary"]
    dead = sum(side["dead"] for game in found["games"] for side in game["sides"].values())
    assert summary["fallen"]["cells"] == {"Town 2": dead} and dead
    assert sum(summary["census"]["formations"].values()) > 0


def test_the_games_are_the_same_on_any_number_of_jobs_and_in_a_save():
    name = clash()
    one, two = (document("sim", name, "-n", 2, "--jobs", jobs)["games"] for jobs in (1, 2))
    assert one == two == run_batch(load_scenario(name), 2, seed=1)["games"]
    assert document("sim", name, "--seed", 2, "--save", "a.tally")["games"] == one[1:]
    facts = document("inspect", "a.tally")
    assert (facts["hash"], facts["turn"], facts["over"]) == (one[1]["hash"], one[1]["turns"], True)


def test_sides_may_have_any_names():
    plain = road(2) | {"on_time": "chu"}
    red, blue = plain["sides"].values()
    plain["sides"] = {"han": red, "chu": blue}
    name = written(plain)
    assert "2 days" in printed(
        "sim", name, "-n", 2, "--jobs", 1, "--bot", "CHU=rush", "--csv", "a.csv"
    )
    rows = list(csv.DictReader(Path("a.csv").read_text().splitlines()))
    assert [(row["winner"], row["han_men"]) for row in rows] == [("chu", "24")] * 2
    assert "han wins" in printed("compare", name, "-n", 2, "--jobs", 1)
    assert "Han's wins" in printed("sweep", name, "campaign.grain.ration", "2,3", "-n", 1, "-j", 1)
    refused = run("sim", name, "--bot", "red=idle")
    assert refused.status == 2 and "han" in refused.err


def test_a_variant_is_compared_on_the_same_seeds():
    plain = road(2) | {"variants": {"ours": {"set": {"on_time": "red"}}}}
    found = document("compare", written(plain), "-n", 10, "--variant", "ours", *IDLE)["summary"]
    assert (found["verdict"], found["differences"]["red_wins"]["difference"]) == ("higher", 1)


@pytest.mark.parametrize(
    ("gives", "cause"),
    [
        ("war.Command(1, war.Order(war.Camp()))", "no such army"),
        ("war.Command(view.armies()[0].force.id, war.Order(war.Camp('dance')))", "dance"),
        ("'march'", "no campaign Command"),
    ],
)
def test_a_designers_bot_is_held_to_the_rules(gives, cause):
    code = (
        f"from tigertally.core import war\nclass Bot:\n  def orders(self, view): return [{gives}]"
    )
    Path("mine.py").write_text(code)
    refused = run("sim", written(), "-n", 1, "--bot", "blue=mine:Bot")
    assert refused.status == 2 and "blue's bot, day 1" in refused.err and cause in refused.err


def test_a_step_is_a_day_and_its_battle_is_fought_by_the_computer():
    match = Match(load_scenario(written(face_to_face())), bots={})
    lord = match.view("red").armies()[0].force
    with pytest.raises(BadInput, match="off the map"):
        match.step(red=[war.Command(lord.id, war.Order(war.March(((-1, 0),))))])
    assert match.turn == 1
    match.step(red=[war.Command(lord.id, war.Order(war.Attack((32, ROW))))])
    assert match.turn == 2
    assert any(type(note.event).__name__ == "Fought" for note in match.view("red").staff.log)
    match.step(blue=[war.Concede()])
    assert (match.over, match.winner) == (True, "red")


@pytest.mark.parametrize(("porters", "one_way", "out"), [(1, 18, 9), (2, 26, 13), (3, 31, 16)])
def test_shen_kuos_figures_come_out_of_the_daily_rules(porters, one_way, out):
    found = document("supply", "--porters", porters)
    assert abs(found["days_one_way"] - one_way) <= 1
    assert abs(found["days_out_if_returning"] - out) <= 1


def test_supply_follows_the_rules_for_any_number_of_porters():
    def days(*words):
        return document("supply", "--porters", *words)["days_one_way"]

    assert days(0) == 10 // 2
    assert days(0, "--set", "campaign.grain.ration=1") == 10
    assert days(0.25) == (10 + 60 * 0.25) / (2 * 1.25)
    assert 31 < days(6) < days(40)
    for bad in ("-1", "nan", "1e9"):
        assert run("supply", "--porters", bad).status == 2
