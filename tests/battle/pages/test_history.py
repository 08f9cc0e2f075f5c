"""A battle from history: its hint, its end card, the player's best, and the enemy's plan."""

from support.bench import BenchStage
from support.stage import paddock

from tigertally.core.battle.view.standings import Showing
from tigertally.core.files.best_results import best_with
from tigertally.core.files.folders import saves_folder


def storied():
    scenario = paddock() | {"history": "Han was [b]routed[/b] by noon.", "turns": 3}
    scenario["red"]["hint"] = "Go round by the wood."
    return scenario


def test_the_hint_is_shown_only_when_it_is_asked_for():
    table = BenchStage(storied())
    assert "Go round" not in table.text + table.press("b").text
    assert "Go round by the wood." in table.press("escape", "y").text


def test_the_end_card_sets_his_result_beside_historys_and_the_computers():
    table = BenchStage(storied()).turns(3)
    assert "Han was [b]routed[/b] by noon." in table.text
    assert "computer" in table.text
    assert (saves_folder().parent / "best.json").exists()


def test_only_a_better_result_replaces_the_best():
    narrow, wide, defeat = Showing(1, 30, 20, 40), Showing(1, 35, 5, 40), Showing(-1, 9, 0, 90)
    kept = [best_with("cannae", each) for each in (narrow, defeat, wide, narrow, None)]
    assert kept == [narrow, narrow, wide, wide, wide]
    assert best_with("maling", None) is None


def test_a_damaged_file_of_bests_is_left_as_it_is():
    path = saves_folder().parent / "best.json"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("{broken")
    assert best_with("cannae", Showing(1, 30, 20, 40)) is None
    assert path.read_text() == "{broken"


def test_the_debrief_tells_the_enemys_plan():
    table = BenchStage("ford").turns(2).press("D", "y", "v", "p")
    plan = table.match.game.headquarters("blue").plans[0].plan.kind
    assert table.match.rules.plans[plan].title in table.text.lower()


def test_men_who_escape_are_counted_and_are_no_loss():
    scenario = paddock()
    first = scenario["red"]["squads"][0]
    scenario["objectives"] = [{"name": "the pass", "at": first["at"], "radius": 0}]
    scenario["goals"] = [{"side": "red", "do": "escape", "place": "the pass", "men": 90}]
    header, nerve, *_ = BenchStage(scenario, difficulty="god").turns(1).lines
    assert f"away {first['men']}/90" in header
    assert " You " in nerve and nerve.endswith("steady")


def test_a_defector_is_said_to_have_changed_sides_and_not_to_have_left():
    event = {"name": "treason", "turn": 2, "side": "red", "defect": ["Li"]}
    table = BenchStage(paddock() | {"events": [event]}, difficulty="god").turns(2)
    assert "changed sides" in table.text
    assert "left the field" not in table.text + table.press("g").text
