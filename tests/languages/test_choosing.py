"""The locale, the flag, the settings and each seat choose a language. Scripts see none."""

import re
import subprocess

import pytest
from support.bench import printed, run, written
from support.ssh import Hosted
from support.stage import battle, paddock
from support.terminal import TALLY, Terminal
from typer.main import get_command

from tigertally.core.base import language
from tigertally.tui.cli.commands import app
from tigertally.tui.toolkit.settings import load_settings, settings_file


@pytest.mark.parametrize(
    ("environment", "code"),
    [
        ({}, "en"),
        ({"LANG": "fr_CA.UTF-8"}, "fr"),
        ({"LANG": "de_DE.UTF-8"}, "en"),
        ({"LANG": "zh_TW.UTF-8"}, "zh-Hant"),
        ({"LANG": "zh_HK"}, "zh-Hant"),
        ({"LANG": "zh_SG.UTF-8"}, "zh-Hans"),
        ({"LANG": "fr_FR", "LC_ALL": "C"}, "en"),
        ({"LANG": "en_GB", "LC_MESSAGES": "fr_BE"}, "fr"),
        ({"LANG": "en_GB", "LANGUAGE": "br:fr:en"}, "fr"),
    ],
)
def test_the_locale_is_read_as_gettext_reads_it(environment, code):
    assert language.of_locale(environment) == code


@pytest.mark.parametrize("words", [("--lang", "fr", "scenarios"), ("scenarios", "--lang=FR_fr")])
def test_the_flag_may_stand_anywhere(words):
    assert "Cannes" in printed(*words)


def test_an_unknown_language_is_refused_with_those_there_are():
    ran = run("scenarios", "--lang", "klingon")
    assert ran.status and "klingon" in ran.err and "zh-Hant" in ran.err


def test_the_flag_beats_the_settings():
    settings_file().parent.mkdir(parents=True)
    settings_file().write_text('language = "zh-Hant"')
    assert "井陘" in printed("scenarios")
    assert "Jingxing" in printed("scenarios", "--lang", "en")


@pytest.mark.parametrize(
    "words",
    [("scenarios",), ("rules", "morale"), ("character", "tatouin"), ("check", "ford")],
    ids=" ".join,
)
def test_json_is_the_same_in_every_language(words):
    assert len({printed(*words, "--json", "--lang", code) for code in language.CODES}) == 1


def test_a_save_made_in_one_language_reads_in_another():
    for code in "en", "zh-Hans":
        printed("sim", "duel", "--seed", 3, "--save", f"{code}.tally", "--lang", code)
    reports = [printed("report", f"{code}.tally", "--lang", "fr") for code in ("en", "zh-Hans")]
    assert reports[0].replace("en.tally", "zh-Hans.tally") == reports[1]


@pytest.mark.parametrize(
    ("word", "key"), [("士氣", "morale."), ("士气", "morale."), ("Puissance", "power")]
)
def test_rules_are_found_by_the_sources_words(word, key):
    assert key in printed("rules", word)


def test_the_settings_page_changes_the_language_at_once_and_for_good():
    stage = battle(settings_file=settings_file()).press("f2").set_field("Language", "Français")
    assert "Langue" in stage.text
    assert "Tour 1" in stage.press("escape").text
    assert load_settings(settings_file()).language == "fr"


def test_each_seat_has_its_own_language(tmp_path):
    with Hosted(tmp_path, written(paddock()), "--port", 0) as host:
        red = host.ssh("red", "-o", "SetEnv=LC_ALL=fr_FR.UTF-8")
        with red, host.ssh("blue", "-o", "SetEnv=LC_ALL=zh_TW.UTF-8") as blue:
            assert red.wait_for(r"\? aide") and blue.wait_for("傳令兵")


def test_the_game_opens_in_the_language_of_the_locale():
    with Terminal(env={"LANG": "fr_FR.UTF-8"}) as terminal:
        assert terminal.wait_for("Une vie")


def test_help_lists_every_command_under_a_heading():
    listed = [line.split()[0] for line in printed("--help").splitlines() if line.startswith("  ")]
    assert {*get_command(app).commands} <= {*listed}


def test_a_scenario_may_carry_its_own_translations():
    own = {"fr": {"title": "Le Pré", "briefing": "De l'herbe.", "sides": {"red": "Tenez bon."}}}
    stage = battle(paddock() | {"translations": own})
    assert "The Paddock" in stage.text
    language.use(language.catalogue("fr"))
    stage.top.run("briefing")
    assert all(words in stage.paint().text for words in ("Le Pré", "De l'herbe.", "Tenez bon."))
    language.use(language.catalogue("zh-Hant"))
    assert "Grass, and two armies." in battle(paddock() | {"translations": own}).press("b").text


def test_a_translation_into_an_unknown_language_is_refused():
    ran = run("check", written(paddock() | {"translations": {"french": {"title": "Le Pré"}}}))
    assert ran.status and "french" in ran.out + ran.err


@pytest.mark.parametrize(
    "words", ["--help", "paly", "play frod", "sim --sede 1", "sim ford -n x", "sim"]
)
def test_the_command_line_has_no_english_and_no_escapes(words):
    # A command's help is worded when it is imported, so it needs a process of its own.
    ran = subprocess.run([*TALLY, *words.split(), "--lang", "fr"], capture_output=True, text=True)
    said = ran.stdout + ran.stderr
    assert ran.returncode == (0 if words == "--help" else 2) and said
    assert not re.search(
        r"Usage:|Error|Try |Did you|Show |valid |No such|Missing|\\xa0|\w\.\.\.\n", said
    )
