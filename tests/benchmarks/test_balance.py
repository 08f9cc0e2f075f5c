"""What should and should not win a battle, in setups that no shipped scenario has."""

import json
from concurrent.futures import ProcessPoolExecutor

import pytest
import tomli_w
from benchmarks.measuring import Figure, cost_of, report
from support.matches import begin
from support.terminal import TALLY

from tigertally.core.base.grid import cell_name, parse_cell
from tigertally.core.battle.mind.ai.own_hand import options
from tigertally.core.battle.mind.ai.situation import Situation
from tigertally.core.battle.view import decisions
from tigertally.core.files.scenarios.battles import read_scenario

SEEDS = range(10001, 10201)
ATTRIBUTES = "might", "agility", "endurance", "mental", "physical", "psychic"


def red_wins(folder, plain, *flags):
    (path := folder / "scenario.toml").write_text(tomli_w.dumps(plain), "utf-8")
    command = *TALLY, "sim", path, "-n", len(SEEDS), "--seed", SEEDS[0], "--json", *flags
    return 100 * json.loads(cost_of(folder, *command).output)["summary"]["wins"]["red"]["share"]


def split(parts):
    """`meeting`, with each of red's squads as two, each of one part in so many of its men.

    Both have a leader like the whole squad's.
    """
    plain, _ = read_scenario("meeting")
    plain["red"]["squads"] = [
        each
        | {
            "name": f"{each['name']} {nth}",
            "men": each["men"] // parts,
            "at": cell_name(tuple(n + nth for n in parse_cell(each["at"]))),
        }
        for each in plain["red"]["squads"]
        for nth in range(2)
    ]
    return plain


def test_men_count_and_not_squads(tmp_path):
    fewer, _ = read_scenario("meeting")
    for squad in fewer["red"]["squads"]:
        squad["men"] = squad["men"] * 2 // 3
    report(
        "Red's wins in `meeting`",
        Figure("the same men in 16 squads", red_wins(tmp_path, split(2)), "%", least=35, most=60),
        Figure("two thirds of them in 16", red_wins(tmp_path, split(3)), "%", most=25),
        Figure("two thirds of them in 8", red_wins(tmp_path, fewer), "%", most=25),
    )


def test_agile_leaders(tmp_path):
    plain, _ = read_scenario("lines")
    for squad in plain["red"]["squads"]:
        squad["agility"] = 10
    wins = red_wins(tmp_path, plain)
    report("Red's wins in `lines`", Figure("with leaders of agility 10", wins, "%", least=60))


def test_a_lords_attributes(tmp_path):
    def wins(score):
        lord = {"kind": "character", "name": "Lord", "seasoned": True}
        lord["attributes"] = dict.fromkeys(ATTRIBUTES, score)
        (tmp_path / "lord.toml").write_text(tomli_w.dumps(lord), "utf-8")
        squads = [{"troop": "spears", "squads": 3}, {"troop": "swords"}]
        here, there = "33.90,114.20", "33.90,114.25"
        attack, rest = {"do": "attack", "to": [there]}, {"do": "camp", "work": "rest"}
        his = {"character": "lord.toml", "temper": "steady"}
        ours = {"at": here, "squads": squads, "commander": his, "orders": [attack]}
        theirs = ours | {"at": there, "commander": {"character": "mao-sui"}, "orders": [rest]}
        red = {"name": "West", "holds": [{"at": "Xu"}], "armies": [ours]}
        blue = {"name": "East", "holds": [{"at": "Zhoukou"}], "armies": [theirs]}
        plain = {"kind": "campaign", "title": "Two lords", "map": "north-china", "days": 4}
        plain |= {"breaks": 85, "sides": {"red": red, "blue": blue}}
        return red_wins(tmp_path, plain, "--bot", "red=idle", "--bot", "blue=idle")

    best, worst = wins(25), wins(1)
    report(
        "A lord's wins when he attacks an equal army",
        Figure("every attribute at 25", best, "%"),
        Figure("every attribute at 1", worst, "%"),
        Figure("difference", best - worst, "points", least=25),
    )


def choices_in(scenario, seed):
    """For each turn after contact: a lull in reach, a card worth laying, and a free squad."""
    match, turns = begin(scenario, seed), []
    while not match.over and match.game.world.verdict is None:
        view = match.view("red")
        if view.staff.first_melee is not None:
            me = decisions.commander_of(view)
            cards = options(Situation(view.rules, view.staff), me) if me else []
            free = [each for each in view.army() if each.role == "squad" and not each.foes]
            lulls = decisions.open_lulls(view)
            turns.append((bool(lulls), any(each.worth > 0 for each in cards), bool(free)))
        match.commit({})
    return turns


@pytest.mark.parametrize("scenario", ["meeting", "lines"])
def test_something_to_decide(scenario):
    with ProcessPoolExecutor() as pool:
        games = pool.map(choices_in, [scenario] * len(SEEDS), SEEDS)
        turns = [turn for game in games for turn in game]

    def share(*kinds):
        return 100 * sum(any(turn[kind] for kind in kinds) for turn in turns) / len(turns)

    report(
        f"Red's turns after contact in `{scenario}`, on Mortal",
        Figure("with a lull that he can reach", share(0), "%"),
        Figure("with that, or a card of his own worth laying", share(0, 1), "%"),
        Figure("with either, or a free squad", share(0, 1, 2), "%", least=200 / 3),
    )
