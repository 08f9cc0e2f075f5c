import pytest


@pytest.fixture(autouse=True)
def user_folders(tmp_path_factory, monkeypatch):
    """No test reads or writes the saves and settings of whoever runs it."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("XDG_DATA_HOME", str(home / "data"))
    monkeypatch.setenv("XDG_CONFIG_HOME", str(home / "config"))
