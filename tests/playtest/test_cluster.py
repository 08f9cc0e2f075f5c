"""Batches on a real Dask cluster, on loopback."""

import os
import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest

from tigertally.core.base.errors import BadInput
from tigertally.core.playtest import cluster as workers
from tigertally.core.playtest.batch import WorkersLost, run_batch
from tigertally.core.playtest.bot_modules import BotModules, bot_sources
from tigertally.core.playtest.request import TrialRequest

DUEL = TrialRequest("duel").trial()
LOOPBACK = "--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"
BOT = """
from tigertally.core import Concede
from temper import YIELDS

class Bot:
    def orders(self, view):
        return [Concede()] if YIELDS else []
"""


def local_cluster(workers, processes=False):
    return pytest.importorskip("distributed").LocalCluster(
        n_workers=workers, threads_per_worker=1, processes=processes, protocol="tcp",
        host="127.0.0.1", dashboard_address=None, worker_dashboard_address="127.0.0.1:0",
        scheduler_kwargs={"dashboard_address": "127.0.0.1:0"},
    )  # fmt: skip


@contextmanager
def dask_without_the_package(*args):
    program = "import sys; sys.modules['tigertally'] = None; import dask.cli; dask.cli.run_cli()"
    command = sys.executable, "-c", program, *args, *LOOPBACK
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.kill()


@pytest.fixture
def bot_folder(tmp_path, monkeypatch):
    (tmp_path / "moody.py").write_text(BOT)
    (tmp_path / "temper.py").write_text("YIELDS = False")
    monkeypatch.syspath_prepend(tmp_path)
    yield tmp_path
    for name in ("moody", "temper"):
        sys.modules.pop(name, None)


def test_a_cluster_that_loses_a_worker_plays_the_same_games():
    with local_cluster(2, processes=True) as cluster:
        doomed = [cluster.workers[0].pid]

        def sabotage(done, _):
            if done >= 5 and doomed:
                os.kill(doomed.pop(), signal.SIGKILL)

        batch = run_batch(DUEL, range(40), scheduler=cluster.scheduler_address, progress=sabotage)
    assert not doomed
    assert batch.games == run_batch(DUEL, range(40), jobs=1).games


def test_losing_the_last_worker_is_said_and_keeps_the_games(monkeypatch, caplog):
    monkeypatch.setattr(workers, "WORKER_WAIT_SECONDS", 0)
    monkeypatch.setattr(workers, "_POLL_SECONDS", 0)
    with local_cluster(1) as cluster:
        entered = []

        def sabotage(done, _):
            if done >= 3 and not entered:
                entered.append(cluster.sync(cluster.workers[0].close))

        with pytest.raises(WorkersLost, match="last worker was lost") as lost:
            run_batch(DUEL, range(5000), scheduler=cluster.scheduler_address, progress=sabotage)
    games = lost.value.batches[0].games
    assert games == run_batch(DUEL, range(len(games)), jobs=1).games
    assert "no workers" in caplog.text
    # The worker shares this process, and may have its own complaints.
    tracebacks = {each.name for each in caplog.records if each.exc_info}
    assert not tracebacks & {"distributed.client", "tornado.application"}


@pytest.mark.parametrize(
    ("file", "edited"), [("temper.py", "YIELDS = True"), ("moody.py", BOT + "YIELDS = True")]
)
def test_a_worker_plays_a_bot_as_it_was_last_edited(bot_folder, file, edited):
    trial = TrialRequest("duel", bots={"red": "moody:Bot"}).trial()
    # The worker shares this process. One of its own would not have imported the bot yet.
    del sys.modules["moody"], sys.modules["temper"]
    with local_cluster(1) as cluster:

        def ending():
            return run_batch(trial, range(1), scheduler=cluster.scheduler_address).games[0].ending

        assert ending() != "surrender"
        (bot_folder / file).write_text(edited)
        assert ending() == "surrender"


def test_a_worker_with_another_copy_of_the_bot_is_refused(bot_folder):
    __import__("moody")
    ours = bot_sources(["moody:Bot"])
    (bot_folder / "moody.py").write_text(BOT + "YIELDS = True")
    with pytest.raises(BadInput, match=r"another version.*moody"), BotModules().matching(ours):
        __import__("moody")


def test_a_scheduler_without_the_package_is_named():
    pytest.importorskip("distributed")
    with dask_without_the_package("scheduler", "--port", "0") as scheduler:
        address = next(line for line in scheduler.stderr if "Scheduler at" in line).split()[-1]
        with pytest.raises(BadInput, match="the scheduler lacks this version"):
            run_batch(DUEL, range(1), scheduler=address)


def test_a_worker_without_the_package_is_named_and_left_running():
    with local_cluster(0) as cluster:
        address = cluster.scheduler_address
        with dask_without_the_package("worker", address, "--no-nanny") as worker:
            with pytest.raises(BadInput, match=r"the worker at tcp://\S+ lacks this version"):
                run_batch(DUEL, range(1), scheduler=address)
            assert worker.poll() is None


def test_without_dask_the_error_says_how_to_get_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(BadInput, match=r"needs the cluster extra.*pip install.*dask"):
        run_batch(DUEL, range(1), scheduler="unused")
