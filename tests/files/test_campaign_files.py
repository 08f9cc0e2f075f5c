"""Campaign files, and a campaign's rules, as people really write them."""

import shutil

import pytest
from files.test_readers import WAYS_OF_SAVING, assert_told, problems_of
from support.matches import begin
from support.mutations import SAMPLES

from tigertally.core.campaign.scenario.schema import cell_of
from tigertally.core.files.check import check_file
from tigertally.core.files.rules.loading import load_rules
from tigertally.core.files.scenarios.campaigns import load_campaign

CAMPAIGN = (SAMPLES / "campaign.toml").read_text("utf-8")
AT = '"45.29, 10.92"'


@pytest.fixture
def path(tmp_path):
    for name in ("ridge.land", "character.toml"):
        shutil.copy(SAMPLES / name, tmp_path)
    return tmp_path / "campaign.toml"


def read(path, content):
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    return load_campaign(load_rules(), str(path))


@pytest.mark.parametrize("way", WAYS_OF_SAVING)
def test_a_campaign_reads_the_same_however_it_was_saved(path, way):
    content = CAMPAIGN.replace("Deng", "Déng").replace("faithful", "Faithful")
    content = content.replace("2000", "1500")
    assert read(path, WAYS_OF_SAVING[way](content)).scenario == read(path, content).scenario


@pytest.mark.parametrize(
    "written",
    ["[45.29, 10.92]", '"45.29 10.92"', '"10.92°E, 45.29°N"',
     '"(45.29; 10.92)"', '"４５.２９，１０.９２"'],
)  # fmt: skip
def test_a_position_may_be_written_in_any_way_that_a_map_takes(path, written):
    script = read(path, CAMPAIGN.replace(AT, written))
    spot = script.scenario.sides["red"].armies[0].at
    assert cell_of(script.land, spot) == script.land.cell_of(45.29, 10.92)


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        (AT, '"10.92, 45.29"', ":23: sides.red.armies.1.at: 10.92, 45.29 is off the map"),
        (AT, '"45,29; 10,92"', ":23: sides.red.armies.1.at: 45,29; 10,92 is no position"),
        ('kind = "campaign"', "", "'kind' is missing"),
        ('"character.toml"', '"lost.toml"', ":24: sides.red.armies.1.commander.character: "),
        ("[variants.poor]", "".join(f"[variants.v{n}]\n" for n in range(101)), "limit is 100"),
    ],
    ids=["swapped", "decimal commas", "no kind", "no character", "too many variants"],
)
def test_a_slip_is_named_once(path, old, new, told):
    path.write_text(CAMPAIGN.replace(old, new), "utf-8")
    assert_told(problems_of(check_file, load_rules(), path), [told])


def test_a_save_or_a_name_too_long_is_not_taken_for_text(path):
    begin("duel").save_to(path)
    assert_told(problems_of(check_file, load_rules(), path), ["is a saved game", "resume"])
    assert_told(problems_of(check_file, load_rules(), path.with_stem("x" * 300)), ["too long"])


def test_names_in_a_campaigns_rules_may_have_capitals(path):
    path.write_text('[Campaign]\nrealm.militia_troop = "Bows"\ndoctrine.troops = ["Horse"]\n')
    values = load_rules(path).campaign
    assert (values.realm.militia_troop, values.doctrine.troops) == ("bows", ("horse",))


@pytest.mark.parametrize(
    ("setting", "told"),
    [("campaign.works.standoff=10000", "from 1 to 30"), ("campaign.calendar.month=0", "from 1")],
)
def test_a_value_that_would_hang_or_divide_by_zero_is_refused(setting, told):
    assert_told(problems_of(load_rules, None, [setting]), [told])
