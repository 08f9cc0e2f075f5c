"""The muster and realm screens."""

from support.campaign_cases import RULES
from support.campaign_stage import named, play

# A bounty of 15, a spear of 8 and light armour of 15, for 30 men.
SPEARS = 30 * (15 + 8 + 15)


def test_recruiting_shows_its_price_and_counts_earlier_drafts():
    stage = play(coin=SPEARS + 100).press("m", "r")
    assert f"It takes {SPEARS:,} coin and 30 men of the levy" in stage.text
    stage.press("enter")
    assert "Drafts, sent with Space on the map: recruit 1 squad of spears." in stage.text
    assert f"It costs {SPEARS} coin, and there are 100." in stage.press("r", "enter").text
    stage.press("escape", "escape", "space")
    assert stage.force("Li").men == 150


def test_refilling_tells_what_becomes_of_experience():
    stage = play([named("Li", 5, 1, each={"men": 10, "experience": 60})]).press(
        "m", "enter", "down"
    )
    assert "60 to 20." in stage.text
    stage.press("enter", "escape", "space")
    [squad] = stage.force("Li").squads
    assert (squad.men, squad.experience) == (30, 600)


def test_one_command_goes_to_all_the_marked():
    stage = play().press("m", "space", "space", "space", "d", "enter", "escape", "space")
    assert sorted(each.force.men for each in stage.top.view.armies()) == [30, 90]
    stage.press("m", "t", "enter", "escape", "space")
    assert sorted(each.force.men for each in stage.top.view.armies()) == [0, 120]


def test_squads_are_halved_merged_and_disbanded():
    stage = play([named("Li", 5, 1)]).press("m", "h", "escape", "space")
    assert [squad.men for squad in stage.force("Li").squads] == [15, 15]
    stage.press("m", "*", "m", "escape", "space")
    assert [squad.men for squad in stage.force("Li").squads] == [30]
    stage.press("m", "D", "u", "escape", "space")
    assert stage.force("Li").men == 30
    stage.press("m", "D", "escape", "space")
    assert stage.force("Li").men == 0


def test_arms_carriers_and_an_officer():
    stage = play([named("Li", 5, officers=[{"name": "Zhou Yu"}])]).press("m", "e")
    stage.set_field("With", "sword").press("enter", "c").set_field("Carriers", "mules")
    stage.press("enter", "p", "enter", "escape", "space", "m")
    assert "led by Zhou Yu; sword, light armour" in stage.text
    assert "Baggage: 10 mules." in stage.text
    assert "No. " in stage.press("x").text


def test_away_from_a_town_nothing_can_be_bought():
    stage = play([named("Li", 20)]).press("m", "r", "enter")
    assert "The army must stand in one of your towns." in stage.text


def test_the_realm_adds_up():
    realm = RULES.campaign.realm
    text = play().press("r").prose
    assert f"taxes {10 * realm.tax:,}, soldiers' pay {120 * realm.pay:,}" in text


def test_an_officer_at_his_side_obeys_at_once_and_the_drafts_are_kept(tmp_path):
    stage = play(save=tmp_path / "war").go(9).press("enter", "O", "2", "down", "down", "a")
    assert stage.top.roster.entries()[0].character.assignment
    stage.press("space")
    assert stage.force("Li").cell[0] == 9


def test_equip_opens_on_something_that_the_squad_lacks():
    stage = play().press("m")
    stage.top.act("equip")
    stage.paint()
    slot, name = stage.top.fields[0].value
    assert getattr(stage.force("Li").squads[0].files[0].kit, slot) != name
    assert "have it already" not in stage.prose
