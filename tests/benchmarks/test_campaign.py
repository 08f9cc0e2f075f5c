"""The full map: a day's cost as armies multiply, and five years of the open game."""

import json
import resource
import sys
import time
from collections import Counter
from pathlib import Path
from statistics import mean

import tomli_w
from benchmarks.measuring import Figure, cost_of, report

from tigertally.core.campaign.protocol.events import Fought, Took
from tigertally.core.campaign.world.state import stock
from tigertally.core.files.maps.map_files import load_land
from tigertally.core.files.scenarios.battles import read_scenario
from tigertally.core.match.campaign.match import CampaignMatch
from tigertally.core.playtest.request import TrialRequest

DAYS, YEARS = 40, 5


def endless():
    plain, _ = read_scenario("warlords")
    return plain | {"goals": [], "days": 36_000}


def crowded(count):
    """The lords' own armies, and more with a free hand, each serving the nearest lord."""
    plain, land = endless(), load_land("north-china")
    homes = {side: land.find(each["armies"][0]["at"]).cell for side, each in plain["sides"].items()}

    def gap(place, side):
        return (place.cell[0] - homes[side][0]) ** 2 + (place.cell[1] - homes[side][1]) ** 2

    villages = [place for place in land.places if place.kind == "village"]
    more = count - len(homes)
    for place in (villages[n * len(villages) // more] for n in range(more)):
        side = plain["sides"][min(homes, key=lambda side: gap(place, side))]
        side["coin"] += 5000
        side["armies"].append({
            "at": "{},{}".format(*land.latlon(place.cell)), "orders": [{"do": "entrust"}],
            "squads": [{"troop": "spears", "squads": 3}, {"troop": "bows"}],
            "baggage": {"porters": 240},
        })  # fmt: skip
    return plain


def begun(plain, folder):
    path = Path(folder) / "war.toml"
    path.write_text(tomli_w.dumps(plain), "utf-8")
    trial = TrialRequest(str(path)).trial()
    match = CampaignMatch.begin(trial.rules, trial.scenario, trial.setup)
    match.save_to(Path(folder) / "war.tally", overwrite=True)
    return match


def time_days(count, folder):
    """Thought out, played and saved. The time of any battles is taken out of the day's."""
    match, seconds, armies, fighting = begun(crowded(int(count)), folder), [], [], [0.0]
    battles = match.game._fight_battles

    def timed(in_person):
        start = time.process_time()
        done = battles(in_person)
        fighting[0] = time.process_time() - start
        return done

    match.game._fight_battles = timed
    for _ in range(DAYS):
        start = time.process_time()
        match.commit({})
        seconds.append(time.process_time() - start - fighting[0])
        armies.append(len(match.game.world.armies))
    return {"seconds": seconds, "armies": mean(armies), "bytes": match.save.path.stat().st_size}


def play_years(folder):
    match, years, largest = begun(endless(), folder), [], 0
    world = match.game.world
    for _ in range(YEARS):
        seen, start = Counter(), time.process_time()
        for _ in range(match.rules.campaign.calendar.year):
            happened = match.commit({})
            seen["battles"] += len({e.at for e in happened if type(e) is Fought})
            seen["towns"] += sum(
                type(e) is Took and world.holds[e.hold].kind == "town" for e in happened
            )
            largest = max(largest, match.save.path.stat().st_size)
        books = world.ledger.grain, world.ledger.men, world.ledger.coin
        assert stock(world) == tuple(sum(book.values()) for book in books)
        seen["peak"] = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
        years.append(dict(seen, seconds=time.process_time() - start, armies=len(world.armies)))
        print(years[-1], len(match.game.encoded()), largest, file=sys.stderr)
    return {"years": years, "bytes": largest, "kept": [step.turn for step in match.save.steps()]}


def apart(folder, *call):
    """In a process of its own, so that its peak of memory is its own."""
    code = (
        f"import json, sys; sys.path.insert(0, {str(Path(__file__).parents[1])!r}); "
        "from benchmarks import test_campaign as t; "
        "print(json.dumps(getattr(t, sys.argv[1])(*sys.argv[2:])))"
    )
    cost = cost_of(folder, sys.executable, "-c", code, *call, folder)
    return json.loads(cost.output), cost


def test_a_day_among_many_armies(tmp_path):
    (few, cost), (many, more) = (apart(tmp_path, "time_days", count) for count in (50, 500))
    day, crowded_day = (1000 * mean(each["seconds"]) for each in (few, many))
    report(
        f"A campaign's day on the full map, without its battles (mean of {DAYS})",
        Figure("50 armies, CPU", day, "ms", most=200),
        Figure("50 armies, the slowest day", 1000 * max(few["seconds"]), "ms"),
        Figure("50 armies, memory", cost.megabytes, "MB", most=300),
        Figure("500 armies, CPU", crowded_day, "ms"),
        Figure("500 armies against 50", crowded_day / day, "times", most=15),
        Figure("500 armies, memory", more.megabytes, "MB"),
        Figure("500 armies, the save", many["bytes"], "bytes"),
        Figure("armies in the field on average, of 50", few["armies"], least=45),
        Figure("armies in the field on average, of 500", many["armies"], least=450),
    )


def test_five_years_of_the_open_game(tmp_path):
    played, cost = apart(tmp_path, "play_years")
    years, kept = played["years"], played["kept"]
    report(
        f"{YEARS} years of warlords with no goal, saved daily",
        Figure("CPU", cost.cpu_seconds, "s"),
        Figure("battles in the quietest year", min(each["battles"] for each in years), least=1),
        Figure("towns taken in the quietest year", min(each["towns"] for each in years), least=1),
        Figure("memory", cost.megabytes, "MB", most=300),
        Figure(
            "memory, fifth year against second", years[-1]["peak"] / years[1]["peak"], most=1.25
        ),
        Figure("the save at its largest", played["bytes"], "bytes", most=2_000_000),
        Figure("days kept for the replay", len(kept)),
        Figure(
            "years of which a day is kept", len({(d - 2) // 360 for d in kept[1:]}), least=YEARS
        ),
    )
