"""The main menu and the hot seat's curtain, in a made-up language of longer and wider words."""

from tempfile import TemporaryDirectory
from typing import get_args, get_type_hints

import pytest
from support.pseudo_language import pseudo_language
from support.stage import Stage

from tigertally.core.files.folders import saves_folder
from tigertally.core.files.rules.loading import load_rules
from tigertally.core.match.lobby import LocalLobby
from tigertally.core.seat.wire import UMPIRE, Presence
from tigertally.tui.menu import new_game
from tigertally.tui.menu.hotseat import HotSeatPage
from tigertally.tui.menu.main_menu import MainMenu


@pytest.fixture
def short_folder():
    """Half of a name in a wrapped path would be taken for a word."""
    with TemporaryDirectory(dir="/tmp") as folder:
        yield folder


def test_every_size_and_ground_of_a_quick_battle_has_a_label():
    sizes, grounds = LocalLobby(load_rules()).quick_choices()
    assert (list(new_game.SIZES), list(new_game.GROUNDS)) == (list(sizes), grounds)


def test_the_menu_with_its_lists_and_forms(monkeypatch, short_folder):
    monkeypatch.setenv("XDG_DATA_HOME", short_folder)
    lobby = LocalLobby(load_rules())
    lobby.start("ford", "mortal", "red", 1)
    with pseudo_language() as reader:
        reader.allow(saves_folder(), lobby.saves()[0].name)
        for land in map(lobby.land, ("north-china", "alps")):
            reader.allow(*(each.name for each in (*land.places, *land.labels)))
        stage = Stage(MainMenu(lobby, hot_seat=lambda name, difficulty: None))
        reader.read_rows(stage)
        for keys in ("p", "b", "s", "a", "a enter", "h", "h enter", "m", "g", "?"):
            reader.look(stage.press(*keys.split()))
            reader.read_rows(stage)
            del stage.pages[1:]


def test_the_curtain():
    states = get_args(get_type_hints(Presence)["state"])
    players = [Presence(f"{n}", "韓信", state) for n, state in enumerate(states)]
    with pseudo_language() as reader:
        reader.allow(UMPIRE)
        stage = Stage(HotSeatPage("垓下", lambda: players, None, drafted=lambda: True))
        reader.read_rows(stage)
        reader.look(stage.press("?"))
