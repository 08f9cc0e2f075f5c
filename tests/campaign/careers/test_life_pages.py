"""A life by keys: from the menu to the biography, and the roll of past lives."""

from pathlib import Path

from markdown_it import MarkdownIt
from support.campaign_stage import CampaignStage
from support.lives import BAD, Life
from support.pseudo_language import names_in, pseudo_language
from support.stage import menu

from tigertally.core.campaign.protocol.orders import Concede
from tigertally.core.files.characters import load_character
from tigertally.core.files.past_lives import lives_folder, past_lives
from tigertally.core.match.lobby import LocalLobby
from tigertally.core.rules.careers import GENERAL, SOLDIER
from tigertally.tui.campaign.pages.campaign import CampaignPage


def sit(life, **options):
    return CampaignStage(CampaignPage(life.session), **options)


def test_the_menu_leads_with_a_life_which_offers_a_fight_in_five_keys():
    stage = menu()
    assert stage.find("A life")[1] + 1 == stage.find("Quick battle")[1]
    stage.press("enter", "enter", "1", "2", "1")
    assert "Battle! The robbers on the road" in stage.text


def test_a_land_is_chosen_by_its_number():
    stage = menu().press("l").set_field("Land", "number").press("enter")
    assert "from 1 to" in stage.type("0").press("enter").text
    assert "land 77" in stage.press("backspace").type("77").press("enter").text


def test_the_panel_shows_the_way_to_the_next_rank_and_three_aims():
    stage = sit(Life().rise_to(SOLDIER))
    assert "To be squad leader" in stage.text
    assert "/35" in stage.line_with("Merit")
    assert all(f"│{number} " in stage.text for number in "123")
    assert "no army" not in stage.press("m", "o").text


def test_a_choice_shows_its_odds_and_both_outcomes_and_then_the_roll():
    life = Life().rise_to(SOLDIER)
    stage = sit(life).press("L")
    stage.press(stage.line_with("Scout the enemy").strip("│▸ ")[0], "down")
    assert "Agility 58%" in stage.line_with("Count their fires")
    assert "If it goes well: merit +4, favour +2." in stage.text
    life.world.forced[f"{life.career.person} choice"] = BAD
    assert "there are no fires. Rolled 1 - 6" in stage.press("enter").prose


def test_days_run_past_the_wars_news_and_stop_for_his_own():
    life = Life("careers.review=40").rise_to(SOLDIER)
    life.career.merit = 35
    stage = sit(life).press(".")
    assert (life.world.day, "Promotion" in stage.text) == (41, True)
    assert "Promotion" in stage.press("escape", ".").text
    assert life.world.day == 41


def test_a_point_shows_what_it_opens_and_is_spent_at_once():
    life = Life().rise_to(SOLDIER)
    life.him.attributes, life.him.points = life.him.attributes._replace(might=4), 6
    life.day()
    stage = sit(life).press("3")
    assert "At 5: Put your back to it" in stage.prose
    stage.press("1")
    assert life.him.attributes.might == 5


def test_a_life_ends_with_a_biography_that_is_exported_as_text():
    life = Life(saved=True, name="<b>Li*[x](y)").rise_to(GENERAL)
    stage = sit(life, size=(100, 40)).press("X", "y")
    assert "General, retired" in stage.text
    assert "He entered the service of Liu of Zhao." in stage.prose
    stage.press("W", "ctrl+u").type("li.md").press("enter")
    html = MarkdownIt().render(Path("li.md").read_text("utf-8"))
    assert "&lt;b&gt;Li*[x](y) was a man of Town 70." in html
    assert "The historian says" in html


def test_a_retired_man_is_on_the_roll_among_the_characters_and_in_a_later_life():
    life = Life(saved=True, name="Old Li").day(Concede())
    assert load_character(life.rules, "old-li").known == {"mercy": 8}
    assert "Old Li" in menu().press("l").text
    assert "withdrew to a farm" in menu(size=(100, 40)).press("l", "down", "enter").text

    def cast(seed):
        match = LocalLobby(life.rules).begin_campaign("rise", "mortal", None, seed)
        return [each.character.name for each in match.game.world.people.values()]

    assert "Old Li" in cast(None)
    assert "Old Li" not in cast(1)


def test_a_dead_man_is_on_the_roll_alone_and_a_rewound_life_is_marked():
    life = Life(saved=True).day()
    life.meet("treason").choose("treason", "plead", dice=BAD)
    life.match.rewind(life.match.save.steps()[1])
    life.day(Concede())
    (lives_folder() / "torn.json").write_text("{")
    assert {(e.career.fate, e.rewound) for e in past_lives()} == {
        ("executed", False),
        ("retired", True),
    }
    assert "rewound" in sit(life).text


def test_its_pages_in_a_longer_wider_language():
    life = Life().rise_to(SOLDIER)
    life.him.points = 50
    life.day()
    with pseudo_language() as reader:
        reader.allow("Li", "Liu", "Zhao", "Town", *names_in(life.view.staff))
        stage = sit(life)
        for keys in ([], ["1", "down"], ["escape", "3"], ["escape", "L"], ["escape", "X", "y"]):
            reader.look(stage.press(*keys))


def test_a_number_typed_ahead_does_not_answer_an_episode_that_has_just_opened():
    life = Life().rise_to(SOLDIER)
    stage = sit(life)
    life.career.due.append("promotion")
    stage.top.press("space")
    stage.top.press("1")
    assert life.waiting == "promotion"
    stage.settle().press("1")
    assert life.career.rank == SOLDIER + 1


def test_the_days_stop_when_a_duty_is_his_again():
    life = Life().rise_to(SOLDIER)
    day = life.world.day
    sit(life.choose("counsel", next(iter(life.rules.careers.episodes["counsel"].choices)))).press(
        "."
    )
    assert life.world.day == day + life.rules.careers.duty_rest


def test_a_new_general_is_told_how_to_lead():
    life = Life().rise_to(GENERAL - 1).meet("promotion")
    stage = sit(life).press("space", "escape", ".", "1")
    assert "You now lead an army" in stage.prose


def test_a_bands_own_fight_is_offered_with_its_story():
    life = Life()
    life.him.coin = 1000
    life.choose("band", "hire").meet("column")
    assert "They must wade" in sit(life).press(".", "1").prose
