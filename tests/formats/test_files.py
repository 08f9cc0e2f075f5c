"""Files as the first release wrote them still open and play. Those in `1/` are never edited."""

import pytest
from support.matches import assert_sound, begin, play
from support.mutations import SAMPLES, assert_plays, war
from support.stage import Stage

from tigertally.core.base.errors import BadInput
from tigertally.core.files.characters import load_character
from tigertally.core.files.check import check_file
from tigertally.core.files.maps.building import amend_land
from tigertally.core.files.maps.map_files import load_land
from tigertally.core.files.maps.patches import read_patch
from tigertally.core.files.rules.loading import load_rules
from tigertally.core.files.scenarios.battles import load_scenario
from tigertally.core.files.scenarios.campaigns import load_campaign
from tigertally.core.match.battle.session import LocalBattleSession
from tigertally.tui.battle.pages.battle import BattlePage
from tigertally.tui.ssh.invitations import TableAccess
from tigertally.tui.toolkit.settings import load_settings

BATTLE, CAMPAIGN = str(SAMPLES / "battle.toml"), str(SAMPLES / "campaign.toml")


def test_a_battle():
    scenario = load_scenario(load_rules(), BATTLE)
    assert [squad.men for squad in scenario.red.squads] == [20, 10, 10]
    assert load_scenario(load_rules(), BATTLE, "weak").red.squads[0].men == 9
    assert play(begin(scenario), 2, assert_sound).game.world.round > 0


def test_a_campaign_with_its_map_and_its_character():
    match = war(load_rules(), load_campaign(load_rules(), CAMPAIGN))
    armies = {army.name: army.men for army in match.game.world.armies.values()}
    assert armies == {"Lü Meng": 24, "Peng": 8, "Xiang": 6, "Ji": 8}
    assert load_campaign(load_rules(), CAMPAIGN, "poor").scenario.sides["red"].coin == 0
    assert match.game.state.briefings["red"].dates == ((40, "the pass closes"),)
    assert_plays(match, 3)
    assert match.game.world.day == 4


def test_a_rule_file():
    rules = load_rules(SAMPLES / "rules.toml")
    assert (rules.campaign.carriers["yaks"].load, rules.marching.day) == (120, 16000)
    assert play(begin("lines", rules=rules), 1).game.world.round == 6
    assert_plays(war(rules, load_campaign(rules, CAMPAIGN)), 1)


@pytest.mark.parametrize(("name", "shipped"), [("feint", "lull-feint"), ("Lead", "turn-lead")])
def test_a_designers_card_keeps_a_name_that_a_shipped_one_has_since_taken(tmp_path, name, shipped):
    (path := tmp_path / "mine.toml").write_text(
        f"""[cards.{name}]
        title = "Mine"
        text = "A step back."
        roles = ["squad"]
        test = {{ component = "body", means = "action" }}
        success = [{{ does = "retire", pace = 50 }}]
        [troops.spears]
        on_charge = "{name.lower()}"
        """
    )
    rules = load_rules(path)
    mine = rules.cards[name.lower()]
    assert (mine.title, mine.when, mine.failure, mine.exertion) == ("Mine", "free", (), 0)
    assert any(shipped in card.beats for card in rules.cards.values())
    assert play(begin("lines", rules=rules), 1).game.world.round == 5


def test_a_character():
    him = load_character(load_rules(), str(SAMPLES / "character.toml"))
    assert (him.native, tuple(him.attributes)) == ("呂蒙", (9, 6, 8, 11, 7, 8))
    assert (him.skills, him.inventory) == ({"smith": 12}, {"hammer": 1, "iron": 3})


def test_a_map_and_a_patch():
    land = load_land(SAMPLES / "ridge.land")
    assert land.find("西鎮").cell == land.cell_of(45.3, 10.2)
    x, y = land.cell_of(45.2, 10.6)
    assert 1900 < land.metres[y, x] < 2200  # the crest of a ridge of 2,000 m on a plain of 140
    patched = amend_land(load_rules(), land, *read_patch(SAMPLES / "patch.toml"), ())
    assert (patched.title, patched.find("西鎮").name) == ("Old ridge", "Wessex")
    assert patched.terrain(patched.cell_of(45.1, 10.15)) == "forest"


def test_settings():
    file = SAMPLES / "settings.toml"
    assert (load_settings(file).theme, load_settings(file).difficulty) == ("colour-blind", "wizard")
    stage = Stage(BattlePage(LocalBattleSession(begin("lines", red=None))), settings_file=file)
    assert "Turn 2" in stage.press("enter", "f5").lines[0]


@pytest.mark.parametrize("name", ["battle", "campaign", "character", "rules", "patch"])
def test_a_newer_format_is_refused_as_such(tmp_path, name):
    newer = (
        (SAMPLES / f"{name}.toml").read_text("utf-8").replace("format = 1", "format = 99\nnew = 1")
    )
    (path := tmp_path / "newer.toml").write_text(newer, "utf-8")
    with pytest.raises(BadInput, match=r"newer.toml:1: format: 99 is newer.*upgrade"):
        check_file(load_rules(), path)


def test_a_tables_invitations(tmp_path):
    """Its passphrases are made up, and the other half of its key was never kept."""
    text = (SAMPLES / "invitations.json").read_text("utf-8")
    (file := tmp_path / "table.json").write_text(text, "utf-8")
    found = TableAccess(file).read()
    assert (found.title, found.listen, found.port, found.ssh) == (
        "The Ford",
        "127.0.0.1",
        2345,
        True,
    )
    found.invite(["red", "blue", "watch"], {})
    red, blue, watch = found.seats.values()
    assert red.fits("BABA dada fafa gaga haha") and not red.fits("bebe-dede-fefe-gege-hehe")
    assert blue.keys[0].startswith("ssh-ed25519 ") and not blue.fits("")
    assert watch.passphrase
    file.write_text(text.replace('"format":1', '"format":2'), "utf-8")
    with pytest.raises(BadInput, match=r"newer.*upgrade"):
        TableAccess(file).read()
