"""Changes that are asked for on resuming are laid over the save's own rules."""

from pathlib import Path

import pytest
from msgspec.structs import replace
from support import shared_campaign
from support.bench import PACE, SAVE, SLINGS, rule_file, run, written
from support.shared_battle import Person

from tigertally.core.files.rules.loading import load_rules
from tigertally.core.match.lobby import LocalLobby
from tigertally.core.match.rules_draft import RulesDraft
from tigertally.core.multiplayer import opening
from tigertally.core.multiplayer.table import Table
from tigertally.tui.cli import screens

SLOWER = "troops.slings.pace=9"
ONE_CHANGE = [("troops.slings.pace", "12", "9")]


@pytest.fixture
def modded(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return load_rules(rule_file(SLINGS), [f"{PACE}=41"])


@pytest.fixture
def matches(monkeypatch):
    """Those that the commands open, which then show nothing."""
    opened = []
    for kind in (opening.BattleMatch, opening.CampaignMatch):

        def resume(path, real=kind.resume):
            opened.append(real(path))
            return opened[-1]

        monkeypatch.setattr(kind, "resume", resume)

    def show(*_):
        raise SystemExit

    monkeypatch.setattr(screens, "show", show)
    yield opened
    screens.note_save(None)


def save(rules, kind):
    lobby = LocalLobby(rules)
    name = shared_campaign.written() if "campaign" in kind else written()
    if "shared" in kind:
        return opening.begin(opening.GameRequest(name, rules), SAVE, hotseat=True)[0].match
    if "campaign" in kind:
        return lobby.save_campaign(lobby.begin_campaign(name, "mortal", "red", 1), SAVE).match
    return lobby.save_battle(lobby.begin(name, "mortal", "red", 1), SAVE).match


def pending(match):
    return [(each.key, each.live, each.draft) for each in RulesDraft(match, None).pending()]


@pytest.mark.parametrize("command", ["resume", "replay"])
@pytest.mark.parametrize("kind", ["battle", "campaign", "shared battle", "shared campaign"])
def test_a_setting_makes_one_change_and_the_mod_is_kept(modded, matches, kind, command):
    save(modded, kind)
    ran = run(command, SAVE, "--set", SLOWER)
    assert ran.status == 0, ran.err
    assert pending(matches[-1]) == ONE_CHANGE


def test_so_does_a_rule_file(modded, matches):
    save(modded, "battle")
    Path("slower.toml").write_text("[troops.slings]\npace = 9\n")
    assert run("resume", SAVE, "--rules", "slower.toml").status == 0
    assert pending(matches[-1]) == ONE_CHANGE


def test_a_shipped_value_is_changed_without_undoing_the_others(modded, matches):
    save(modded, "battle")
    assert run("resume", SAVE, "--set", "dice.ties=die").status == 0
    assert [key for key, _, _ in pending(matches[-1])] == ["dice.ties"]


def test_the_changes_follow_a_shared_game_that_is_opened_from_the_menu(modded, matches):
    save(modded, "shared battle")
    screens.page_for(LocalLobby.for_saves(None, [SLOWER]).resume(str(SAVE)))
    assert pending(matches[-1]) == ONE_CHANGE


def test_a_hosted_games_umpire_finds_them_on_his_rules_screen(modded):
    save(modded, "shared battle")
    umpire = Person(Table(*opening.reopen(SAVE, None, [SLOWER])), "umpire")
    umpire.screen().press("R", "a")
    rules = umpire.table.game.match.rules
    assert (rules.troops["slings"].pace, rules.troops["rider"].pace) == (9, 41)


def test_a_fault_that_the_saves_rules_already_have_bars_no_other_change(modded, matches):
    odd = replace(modded.troops["slings"], armour="none such")
    save(replace(modded, troops=modded.troops | {"slings": odd}), "battle")
    assert run("resume", SAVE, "--set", SLOWER).status == 0
    RulesDraft(matches[-1], None).set(PACE, "42")
    assert set(pending(matches[-1])) == {*ONE_CHANGE, (PACE, "41", "42")}
    assert "nife" in run("resume", SAVE, "--set", "troops.slings.weapon=nife").err


def test_a_slip_is_judged_by_the_saves_names(modded):
    save(modded, "battle")
    assert "did you mean 'slings'" in run("resume", SAVE, "--set", "troops.sling.pace=9").err
    assert run("resume", SAVE, "--set", "troops.slings.pace=fast").err.count("troops.") == 1
