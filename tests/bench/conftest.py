import sys

import pytest


@pytest.fixture(autouse=True)
def working_folder(tmp_path, monkeypatch):
    """Saves, minutes and bots are written here, and no bot outlives its test."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    yield
    for name, module in list(sys.modules.items()):
        if str(vars(module).get("__file__")).startswith(str(tmp_path)):
            del sys.modules[name]
