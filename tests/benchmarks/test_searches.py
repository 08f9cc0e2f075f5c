"""The searches at full size, on real games."""

import json

from support.bench import printed, rule_file

CHEAP_GIANTS = "[troops.levies]\nstrength = 20\npoints = 0\nprofile = { body = 2, action = 2 }\n"


def summary(*words):
    return json.loads(printed(*words, "--json"))["summary"]


def test_one_key_of_a_lopsided_ford_is_balanced_in_600_games():
    found = summary(
        "balance", "ford", "blue.squads.*.men", "15..30", "--set", "red.squads.*.morale=80"
    )
    print(f"\n{found['sentence']} It took {found['games']} games.")
    assert found["games"] <= 600 and found["verdict"] == "reached"


def test_a_cheap_troop_is_found_among_all_the_tactics_of_a_real_battle():
    found = summary("exploit", "lines", "--rules", rule_file(CHEAP_GIANTS), "-n", 400)
    print(f"\n{found['sentence']}")
    assert any("levies" in each["description"] for each in found["found"])
