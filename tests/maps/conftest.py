import shutil

import pytest
from support.country import TOWNS, grid, raster, run


@pytest.fixture(scope="session")
def surveyed(tmp_path_factory):
    folder = tmp_path_factory.mktemp("ridge")
    raster(folder / "elevation.tif", grid())
    (folder / "places.csv").write_text(TOWNS, encoding="utf-8")
    assert run("map", "rebuild", folder, "--out", folder / "ridge.land").status == 0
    return folder


@pytest.fixture
def folder(surveyed, tmp_path, monkeypatch):
    """The current one, with the ridge's inputs and ridge.land."""
    shutil.copytree(surveyed, tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    return tmp_path
