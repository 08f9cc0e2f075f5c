"""A settings file with other values is refused with a reason, or else the menu opens with it."""

from random import Random

import pytest
import tomli_w
from support.mutations import mutated, read_or_refused, sample
from support.stage import Stage, menu

from tigertally.tui.toolkit.settings import load_settings


@pytest.mark.parametrize("seed", range(20))
def test_settings_with_other_values(tmp_path, seed):
    plain = mutated(sample("settings"), Random(seed), ("ctrl+", "shift+é", "f99", "+", "Z", "f7"))
    (file := tmp_path / "settings.toml").write_text(tomli_w.dumps(plain), "utf-8")
    if read_or_refused(load_settings, file):
        assert "Settings" in Stage(menu().top, settings_file=file).press("f2").text
