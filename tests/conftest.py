import gc
import os
import sys

import pytest

# Whoever runs the tests, they read English.
os.environ["LANGUAGE"] = "en"


@pytest.fixture(autouse=True)
def english_again():
    """A command or the settings may choose a language, and it holds for the whole process."""
    yield
    from tigertally.core.base import language  # not before the locale is set, above

    language.use(language.ENGLISH)
    os.environ["LANGUAGE"] = "en"


def pytest_collection_finish():
    """Thousands of collected tests would otherwise be searched for garbage again and again."""
    gc.freeze()
    gc.set_threshold(50_000)


@pytest.fixture(autouse=True)
def user_folders(tmp_path_factory, monkeypatch):
    """No test reads or writes the saves and settings of whoever runs it."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("XDG_DATA_HOME", str(home / "data"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(home / "config"))


@pytest.fixture(autouse=True)
def working_folder(tmp_path, monkeypatch):
    """Saves, minutes and bots are written here, and no bot outlives its test."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    yield
    for name, module in list(sys.modules.items()):
        if module and str(vars(module).get("__file__")).startswith(str(tmp_path)):
            del sys.modules[name]
