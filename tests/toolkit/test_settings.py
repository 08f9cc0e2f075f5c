"""The palette, the settings and their file, a player's own keys, and the themes."""

import importlib
import itertools
import os
import pkgutil
import subprocess
import sys

import numpy
import pytest
from support.campaign_stage import play
from support.shared_battle import Room
from support.stage import Stage, battle, menu

from tigertally import tui
from tigertally.core.base.errors import BadInput
from tigertally.core.files.folders import saves_folder
from tigertally.core.files.rules.loading import load_rules
from tigertally.core.match.lobby import LocalLobby
from tigertally.tui.cli.screens import main_menu
from tigertally.tui.toolkit.bindings import companions, key_from
from tigertally.tui.toolkit.keys import usual_keys
from tigertally.tui.toolkit.look import Look, ui_data
from tigertally.tui.toolkit.page import Page
from tigertally.tui.toolkit.settings import Settings, load_settings, settings_file
from tigertally.tui.toolkit.themes import THEMES, theme_data

SIDES = "red", "blue", "green", "yellow", "purple", "cyan", "orange", "pink"


@pytest.fixture
def file():
    settings_file().parent.mkdir(parents=True)
    return settings_file()


def test_the_palette_runs_an_action_of_a_battle_a_campaign_or_a_dialogue():
    stage = battle().press("ctrl+p").type("commit").press("enter")
    assert "Turn 2" in stage.lines[0]
    assert "Nothing matches" in stage.press(":").type("qqq").text
    assert not stage.has_quit
    assert "Help: Legend" in stage.press("escape", "i", ":").type("help").press("enter").text
    assert "Day 2" in play().press(":").type("let a day").press("enter").lines[0]
    assert "Theme" in menu().press(":").type("theme").press("enter").text


def test_settings_show_at_once_and_last(file):
    stage = battle(settings_file=file).press("f2").set_field("Theme", "light")
    stage.set_field("Drawn in", "ASCII").set_field("Animation", "off")
    stage.set_field("Difficulty", "Saint").press("escape")
    assert stage.text.isascii()
    stage.top.press("space")
    assert not stage.timers
    again = menu(settings_file=file)
    assert (again.look.theme, again.text.isascii()) == ("light", True)
    assert "Saint" in again.press("s", "enter", "enter").lines[0]


def test_a_key_is_changed_on_its_page_and_a_clash_is_refused(file):
    stage = battle(settings_file=file).press("f2", "end", "enter", "/").type("battle.commit")
    stage.press("enter", "enter", "w")
    assert "w is taken by watching.why" in stage.text
    assert "5 picks by number" in stage.press("5").text
    stage.press("f5", "escape", "escape", "space")
    assert "Turn 1" in stage.lines[0]
    assert "F5 commit" in stage.lines[-1]
    assert "F5 commits" in stage.press("right", "enter").text
    stage = battle(settings_file=file).press("f5")
    assert "Turn 2" in stage.lines[0]
    stage.press("f2", "end", "enter", "/").type("battle.commit").press("enter", "u")
    assert load_settings(file) == Settings()


def test_a_key_that_a_player_chose_is_not_taken_by_a_newer_action(file):
    file.write_text('[keys.battle]\ncommit = "G"\n')
    assert "Turn 2" in battle(settings_file=file).press("G").lines[0]


def test_a_seat_neither_reads_nor_writes_the_hosts_settings(file, tmp_path):
    file.write_text('theme = "light"\n')
    seat = Room(tmp_path).sit("red").screen()
    assert seat.look.theme == "dark"
    assert seat.press("f2").set_field("Theme", "colour-blind").look.theme == "colour-blind"
    assert file.read_text() == 'theme = "light"\n'


def test_a_file_is_read_as_people_type_it_and_its_comments_are_not_lost(file):
    text = (
        '\ufeff# mine\r\nTheme = "Colour Blind"\r\n[Keys.Battle]\r\n"Until News" = "Ctrl-N"\r\n'
        'hand = "o"\r\norder = ["c", "Page Up"]\r\n[keys.map]\r\nfar-up = "K"\r\n'
    )
    file.write_text(text, "utf-8")
    keys = {
        "battle": {"until_news": ("ctrl+n",), "hand": ("o",), "order": ("c", "pageup")},
        "map": {"far_up": ("K",)},
    }
    assert load_settings(file) == Settings(theme="colour-blind", keys=keys)
    menu(settings_file=file).press("o").set_field("Animation", "slow")
    assert load_settings(file) == Settings(theme="colour-blind", animation="slow", keys=keys)
    added = text[1:].replace("[Keys.Battle]", 'animation = "slow"\r\n\r\n[Keys.Battle]')
    assert file.read_bytes().decode() == added
    assert list(file.parent.glob("*.toml")) == [file]


def test_a_comment_stays_beside_its_setting_and_outlasts_it(file):
    text = '# Mine.\ntheme = "light"  # by day\n\n# Keys.\n[keys.battle]\ncommit = "F5"  # safer\n'
    file.write_text(text, "utf-8")
    stage = battle(settings_file=file).press("f2").set_field("Theme", "colour-blind")
    assert 'theme = "colour-blind"' in file.read_text("utf-8")
    stage.press("end", "enter", "/").type("battle.commit").press("enter", "enter", "f6")
    assert file.read_text("utf-8") == (
        text.replace("light", "colour-blind").replace('"F5"', '["f6"]')
    )
    stage.press("u")
    assert load_settings(file) == Settings(theme="colour-blind")
    assert "# Keys.\n# safer\n" in file.read_text("utf-8")


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ('theme = "ligth"', ":1: theme: .*did you mean 'light'"),
        ('them = "light"', "did you mean 'theme'"),
        ("format = 2", "format"),
        ('[keys.batle]\ncommit = "n"', "did you mean 'battle'"),
        ('[keys.battle]\ncomit = "u"', ":2: keys.battle.comit: .*did you mean 'commit'"),
        ('[keys.battle]\ncommit = "spcae"', "did you mean 'space'"),
        ('[keys.battle]\ncommit = "n"', "n is taken by bench.note"),
        ('[keys.battle]\ncommit = "u"\nhand = "u"', "u is taken by battle.hand"),
        ('[keys.everywhere]\nhelp = "x"', "x is taken by"),
        ('[keys.battle]\ncommit = "ctrl+m"', "a terminal sends Enter"),
        ('[keys.battle]\ncommit = "alt+u"', "only Ctrl and Shift"),
        ("[keys.battle]\ncommit = []", "needs from 1 to 6 keys"),
        ("[keys.battle]\ncommit = 5", "a key in quotes"),
        ('[keys]\ncommit = "u"', "belongs in a section"),
    ],
)
def test_a_mistake_in_the_file_is_refused_with_its_cause(file, text, why):
    file.write_text(text)
    with pytest.raises(BadInput, match=why):
        load_settings(file)


def test_every_usual_key_can_be_written_in_a_file():
    for section in usual_keys().values():
        for entry in section.values():
            assert [key_from(key) for key in entry["keys"]] == entry["keys"]


def test_sections_that_share_a_page_are_known_to():
    for module in pkgutil.walk_packages(tui.__path__, f"{tui.__name__}."):
        importlib.import_module(module.name)
    kinds = [Page]
    for kind in kinds:
        kinds += kind.__subclasses__()
        for one, other in itertools.combinations(kind.sections, 2):
            assert one in companions(other), kind


def test_the_menu_begins_a_hot_seat_game_and_is_come_back_to():
    stage = Stage(main_menu(LocalLobby(load_rules()))).press("h", "enter", "enter")
    assert "Pass the keyboard to red" in stage.text
    assert "Pass the keyboard to blue" in stage.press("enter", "space").text
    assert "Continue" in stage.press("M").text


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("play ni", "night-raid"),
        ("character tat", "tatouin"),
        ("sim ford --set troops.rider.pa", "troops.rider.pace"),
        ("resume du", "duel-1"),
    ],
)
def test_the_shell_completes_names(typed, offered):
    saves_folder().mkdir(parents=True)
    (saves_folder() / "duel-1.tally").touch()
    asked = {"_TIGERTALLY_COMPLETE": "complete_bash", "COMP_WORDS": f"tigertally {typed}"}
    asked["COMP_CWORD"] = str(len(typed.split()))
    done = subprocess.run(
        [sys.executable, "-c", "from tigertally.tui.cli import main; main()"],
        env=os.environ | asked, capture_output=True, text=True, check=True,
    )  # fmt: skip
    assert done.stdout.split() == [offered]


# Colours, by WCAG 2's contrast and CIE 1976's difference.


def linear(colour):
    rgb = numpy.array(colour.get_truecolor().normalized)
    return numpy.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)


TO_XYZ = numpy.array([[0.4124, 0.3576, 0.1805], [0.2126, 0.7152, 0.0722], [0.0193, 0.1192, 0.9505]])
# Machado, Oliveira and Fernandes (2009), at full severity.
EYES = {
    "usual": numpy.eye(3),
    "protanopia": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deuteranopia": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritanopia": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}


def contrast(style):
    dark, light = sorted(TO_XYZ[1] @ linear(each) for each in (style.color, style.bgcolor))
    return (light + 0.05) / (dark + 0.05)


def seen(colour, eyes):
    xyz = TO_XYZ @ numpy.clip(numpy.dot(EYES[eyes], linear(colour)), 0, 1) / TO_XYZ.sum(axis=1)
    x, y, z = numpy.where(xyz > 0.008856, numpy.cbrt(xyz), 7.787 * xyz + 16 / 116)
    return numpy.array([116 * y - 16, 500 * (x - y), 200 * (y - z)])


@pytest.mark.parametrize("theme", THEMES)
def test_a_theme_names_only_inks_that_exist_and_its_words_can_be_read(theme):
    assert set(theme_data(theme).get("inks", ())) <= set(ui_data("look")["inks"])
    words = "page title key faint strong good warn bad chosen bar bar-key red blue draft riding"
    for ink in (*words.split(), "red-unit", "blue-unit", *(f"war-{side}" for side in SIDES)):
        assert contrast(Look(theme=theme).style(ink)) >= 4.5, ink
    assert Look(0, theme=theme).style("red-unit") == Look(0).style("red-unit")
    assert Look(16, theme=theme).style("red").color.number < 16


def test_the_light_theme_leaves_no_ink_pale_on_pale_or_dark_on_dark():
    dark, light = Look(), Look(theme="light")
    for ink in ui_data("look")["inks"]:
        assert contrast(light.style(ink)) >= min(3, 0.9 * contrast(dark.style(ink))), ink


@pytest.mark.parametrize("eyes", EYES)
def test_the_colour_blind_theme_keeps_sides_and_fortunes_apart(eyes):
    style = Look(theme="colour-blind").style
    groups = (
        [style(f"war-{side}-unit").bgcolor for side in SIDES],
        [style(f"war-{side}").color for side in SIDES],
        [style(ink).bgcolor for ink in ("red-unit", "blue-unit", "selected", "shade6")],
        [style(ink).bgcolor for ink in ("war-back", "war-one-way", "shade6")],
        [style(ink).color for ink in ("good", "warn", "bad")],
        [style(ink).color for ink in ("draft", "riding", "standing")],
    )
    for one, other in (pair for group in groups for pair in itertools.combinations(group, 2)):
        # About 2.3 is just noticeable.
        assert numpy.linalg.norm(seen(one, eyes) - seen(other, eyes)) > 15, (one, other)


def test_a_file_too_tangled_to_change_in_place_keeps_its_keys_and_comments(file):
    file.write_text('[keys.battle]  # one\ncommit = "f5"\n[KEYS.map]\nfar_up = "f7"  # two\n')
    stage = battle(settings_file=file).press("f2", "end", "enter", "/").type("map.far_up")
    stage.press("enter", "u")
    assert load_settings(file) == Settings(keys={"battle": {"commit": ("f5",)}})
    assert "# one" in file.read_text() and "# two" in file.read_text()
