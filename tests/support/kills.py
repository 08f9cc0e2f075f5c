"""Programs that play on in a save until they are killed, and the check of what they leave."""

import multiprocessing
import os
import signal
import time
from contextlib import closing, suppress
from functools import partial
from unittest.mock import patch

from msgspec.structs import replace
from support.matches import begin, built, squad
from support.mutations import SAMPLES, war

from tigertally.core.base.errors import BadInput
from tigertally.core.base.grid import cell_name
from tigertally.core.files.rules.loading import load_rules
from tigertally.core.files.scenarios.campaigns import load_campaign
from tigertally.core.match.battle.match import BattleMatch
from tigertally.core.match.campaign.match import CampaignMatch
from tigertally.core.saves import campaign

# So small that a campaign's save is thinned before nearly every day.
TIGHT = 125_000
_FORKS = multiprocessing.get_context("fork")  # a fresh Python would take longer than the test


def long_battle():
    """Two idle armies with crags between them: five thousand cheap rounds."""

    def army(name, home, x):
        commander, squads = {"name": name, "at": cell_name((x, 0))}, [squad("Li", (x, 2))]
        return {"name": name, "home": home, "commander": commander, "squads": squads}

    plain = {"title": "Stand-off", "turns": 1000, "map": {"ground": "....%%....\n" * 4}}
    plain |= {"red": army("Qi", "west", 1), "blue": army("Jin", "east", 8)}
    return begin(built(plain), red="idle", blue="idle")


def long_campaign():
    script = load_campaign(load_rules(), str(SAMPLES / "campaign.toml"))
    sides = {
        side: replace(entry, coin=10**6, armies=(replace(entry.armies[-1], orders=()),))
        for side, entry in script.scenario.sides.items()
    }
    scenario = replace(script.scenario, days=36_000, breaks=0, goals=(), sides=sides)
    match = war(load_rules(), script._replace(scenario=scenario))
    idle = replace(match.setup, bots=dict.fromkeys(sides, "idle"))
    return CampaignMatch.begin(match.rules, match.loaded, idle)


GAMES = {"battle": (long_battle, BattleMatch), "campaign": (long_campaign, CampaignMatch)}


def step(match):
    (partial(match.commit, one_round=True) if isinstance(match, BattleMatch) else match.commit)({})


def time_of(match):
    return match.game.world.round if isinstance(match, BattleMatch) else match.game.world.day


def _play_on(kind, path, pipe):
    """Tells the time after each commit. When a rival was quicker, it goes on from his."""
    match = GAMES[kind][1].resume(path)
    with patch.object(campaign, "MOST_BYTES", TIGHT):
        while True:
            with suppress(BadInput):
                step(match)
                pipe.send(time_of(match))


class Player:
    def __init__(self, kind, path):
        self._pipe, theirs = _FORKS.Pipe(duplex=False)
        self._process = _FORKS.Process(target=_play_on, args=(kind, path, theirs), daemon=True)
        self._process.start()
        theirs.close()
        self.told = []

    def await_commits(self, count=1):
        self.told += [self._pipe.recv() for _ in range(count)]

    def kill(self):
        os.kill(self._process.pid, signal.SIGKILL)
        self._process.join()
        with suppress(EOFError), self._pipe:
            while True:
                self.await_commits()
        assert self._process.exitcode == -signal.SIGKILL


class Trial:
    """A saved game, and the same game played in one sitting to compare it with."""

    def __init__(self, kind, folder):
        self.kind, self.path, self._unbroken = kind, folder / f"{kind}.tally", GAMES[kind][0]()
        (saved := GAMES[kind][0]()).save_to(self.path)
        saved.save.close()
        self._hashes = {self._unbroken.hash()}
        self.torn = 0  # kills that fell within a transaction
        self.thinned = False

    def kill_at_random(self, dice):
        player = Player(self.kind, self.path)
        player.await_commits()
        time.sleep(dice.uniform(0, 0.03))
        player.kill()
        self.torn += os.path.exists(f"{self.path}-journal")
        assert self.checked_time() in (player.told[-1], player.told[-1] + 1)

    def checked_time(self):
        """The save holds one line of play, and each of its steps is the unbroken game's."""
        match = GAMES[self.kind][1].resume(self.path)
        with closing(match.save) as save:
            while time_of(self._unbroken) < time_of(match):
                step(self._unbroken)
                self._hashes.add(self._unbroken.hash())
            steps = save.steps()
            assert match.hash() == self._unbroken.hash()
            assert [each.parent for each in steps[1:]] == [each.id for each in steps[:-1]]
            assert {each.hash for each in steps} <= self._hashes
            assert all(save.read(each, "state", len) for each in steps)
            self.thinned = len(steps) < len(self._hashes)
        return time_of(match)
