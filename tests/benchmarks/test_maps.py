"""Building, loading and using a map of 400 by 500 cells, beside plain work of the same size."""

import time
from heapq import heappop, heappush

from benchmarks.measuring import Figure, cost_of, report
from support.terminal import LEFT, RIGHT, TALLY, Terminal

from tigertally.core.base.grid import around
from tigertally.core.battle.scenario.battlefield import FieldForce, battlefield
from tigertally.core.files.maps.map_files import load_land
from tigertally.core.files.rules.loading import DATA, load_rules
from tigertally.core.maps.map_file import pack_map, unpack_map
from tigertally.core.maps.marching import route, step_effort

INPUTS = DATA / "maps" / "north-china"
WHOLE, QUARTER = "107.5,32.5,116,41.4", "110,34.5,114.35,38.95"


def timed(action):
    start = time.process_time()
    action()
    return time.process_time() - start


def plain_search(marching, land, start, goal):
    """The baseline: Dijkstra's search in plain Python."""
    done, waiting = set(), [(0, start)]
    while goal not in done:
        spent, cell = heappop(waiting)
        if cell not in done:
            done.add(cell)
            for other in around(cell):
                if other not in done and (more := step_effort(marching, land, cell, other)):
                    heappush(waiting, (spent + more, other))


def test_a_map_of_400_by_500(tmp_path):
    def build(bbox):
        cost = cost_of(
            tmp_path, *TALLY, "map", "build", "--elevation", INPUTS / "elevation.tif",
            "--rivers", INPUTS / "rivers.geojson", "--places", INPUTS / "places.csv",
            "--bbox", bbox, "--out", tmp_path / "a.land", "--overwrite",
        )  # fmt: skip
        return cost, load_land(tmp_path / "a.land")

    (idle, _), (small, part), (large, land) = map(build, ("110,35,110.1,35.1", QUARTER, WHOLE))
    growth = (large.cpu_seconds - idle.cpu_seconds) / (small.cpu_seconds - idle.cpu_seconds)
    growth *= part.metres.size / land.metres.size
    rules, ends = load_rules(), ((20, 20), (land.width - 20, land.height - 20))
    loading = timed(lambda: unpack_map(pack_map(land)))
    # The first route also loads the pathfinder and works out every step's effort.
    first, again = (timed(lambda: route(rules.marching, land, *ends)) for _ in range(2))
    plain = timed(lambda: plain_search(rules.marching, land, *ends))
    towns = [place.cell for place in land.places if place.kind == "town"][:100]
    goals = [land.clamp((x + 20, y + 15)) for x, y in towns]
    short = timed(lambda: [route(rules.marching, land, *e) for e in zip(towns, goals, strict=True)])
    forces = FieldForce("west", 30), FieldForce("east", 30)
    field = max(timed(lambda c=c: battlefield(rules, land, c, *forces)) for c in towns[:20])
    report(
        f"A map of {land.width} by {land.height} cells, in CPU time",
        Figure("build", large.cpu_seconds, "s", most=60),
        Figure("build: peak memory", round(large.megabytes), "MB", most=1000),
        Figure("build: time a cell, over a quarter-size map's", growth, "x", most=1.5),
        Figure("size", len(pack_map(land)) // 1000, "kB", most=1000),
        Figure("load", loading * 1000, "ms", most=300),
        Figure("route from corner to corner, the first", first * 1000, "ms", most=300),
        Figure("the same again", again * 1000, "ms", most=300),
        Figure("plain Python's search, over ours", plain / again, "x"),
        Figure("route of 50 km", short * 1000 / len(towns), "ms"),
        Figure("battlefield for 30 squads a side, the slowest of 20", field * 1000, "ms", most=500),
    )  # fmt: skip


def test_cursor_keys_on_the_map():
    with Terminal("map", "view", "north-china") as terminal:
        terminal.wait_for("North China")
        terminal.send("/", "Ye", "\r")
        terminal.wait_for("households")
        terminal.drain()
        before = len(terminal.output)
        for key in [LEFT] * 5 + [RIGHT] * 5:
            terminal.send(key)
            terminal.drain(0.1)
        each = (len(terminal.output) - before) / 10
    report("The map viewer at 80x24", Figure("bytes a cursor key", round(each), "bytes", most=1000))
