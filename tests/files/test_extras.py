"""An absent extra gives the line that installs it, wherever the game was installed from."""

import shlex
import sys

import pytest
from support.bench import run

from tigertally.core.files import extras
from tigertally.core.files.maps import building


def line_for(*command):
    refused = run(*command)
    assert refused.status == 2
    return shlex.split(refused.err.partition("install it with: ")[2])


def test_a_cluster(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    monkeypatch.setattr(extras, "find_spec", lambda name: True)
    *pip, package = line_for("sim", "duel", "--scheduler", "inproc://unused")
    assert pip == [sys.executable, "-m", "pip", "install"]
    assert package.startswith("dask[distributed]")


@pytest.mark.parametrize("command", ["rebuild", "build"])
def test_maps_in_an_environment_without_pip(tmp_path, monkeypatch, command):
    for module in (extras, building):
        monkeypatch.setattr(module, "find_spec", lambda name: None)
    (heights := tmp_path / "elevation.tif").touch()
    inputs = [tmp_path] if command == "rebuild" else ["--elevation", heights]
    *uv, first, second = line_for("map", command, *inputs, "--out", tmp_path / "my.land")
    assert uv == ["uv", "pip", "install", "--python", sys.executable]
    assert first.startswith("rasterio") and second.startswith("scipy")
