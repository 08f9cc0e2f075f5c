"""A lord's affairs, by keys."""

from support.campaign_cases import ROW
from support.campaign_stage import named, play, shipped
from support.pseudo_language import names_in, pseudo_language

from tigertally.core.campaign.protocol import orders as o
from tigertally.core.campaign.referee import officers
from tigertally.tui.campaign.pages.petition import PetitionPage


def with_a_captive():
    stage = play(
        [named("Li", 5, officers=[{"name": "Ma"}])], [named("Foe", 70, officers=[{"name": "Wu"}])]
    )
    foe = stage.force("Foe")
    officers.lose(stage.match.game.ctx, foe, foe.officers[0], "captured", "red")
    return stage.press("space")


def in_a_standoff(**more):
    stage = play(
        [named("Li", 5), named("Ma", 30, works=100)], [named("Foe", 31, works=100)], **more
    )
    return stage.press("space")


def test_a_petition_is_put_to_him_and_a_stray_key_decides_nothing():
    stage = with_a_captive()
    assert isinstance(stage.top, PetitionPage) and "Wu, an officer of Blue" in stage.prose
    assert not stage.press("space").top.orders.drafts.decrees
    stage.press("C", "enter", "3", "space")
    assert stage.match.game.world.powers["red"].repute == 8
    assert "has let Wu go" in stage.press("g").text


def test_a_decree_is_a_draft_that_is_kept_and_can_be_taken_back(tmp_path):
    stage = play(save=tmp_path / "game.tally").press("y", "3")
    assert len(stage.top.session.drafts()) == 1
    assert "Cancelled: road for Town 5" in stage.press("backspace").text
    assert "Building road" in stage.press("y", "3", "space", "y").text


def test_an_envoy_is_sent_and_his_answer_has_its_reason():
    stage = shipped("guandu", level="god").press("enter", "E", "enter", "t", "enter")
    stage.press("space", "space")
    assert "room here for only one of us" in stage.press("g").prose


def test_an_officer_is_sent_to_govern_from_the_court():
    stage = play([named("Li", 5, officers=[{"name": "Ma"}])])
    stage.press("C", "down", "enter", "end", "enter", "space")
    assert "governs Town 5" in stage.press("C").text


def test_the_fronts_page_leads_to_a_ploy_and_to_going_there():
    stage = in_a_standoff().press("F")
    assert "kept up by his camp and your camp" in stage.prose
    stage.press("enter", "b", "space")
    assert stage.force("Ma").towers
    stage.press("F", "enter", "g", "space")
    assert stage.orders("Li") == [o.Join(stage.force("Ma").id)]


def test_a_wizard_may_lead_another_armys_battle_and_a_mortal_may_not():
    def offered(level):
        stage = in_a_standoff(level=level)
        stage.match.game.state.staffs[stage.force("Ma").id].orders = [o.Order(o.Attack((31, ROW)))]
        return "Lead it in person" in stage.press("space").text

    assert (offered("wizard"), offered("mortal")) == (True, False)


def test_an_army_is_not_sent_into_unknown_country_and_its_places_cannot_be_found():
    stage = shipped("warlords").press("enter", "/").type("Jinyang").press("enter")
    assert "Jinyang:" not in stage.text
    stage.press("escape").top.go_to(stage.top.view.land.find("Jinyang").cell)
    assert "You know nothing of that country" in stage.press("enter").prose
    assert not stage.top.drafted()


def test_every_page_can_be_translated():
    with pseudo_language() as reader:
        stages = with_a_captive(), in_a_standoff(), shipped("warlords").press("enter")
        for stage in stages:
            page = stage.pages[0]
            view = page.view
            squads = [squad.name for each in view.armies() for squad in each.force.squads]
            people = [him.character.name for each in view.armies() for him in each.people]
            places = [each.name for each in (*page.land.places, *page.land.labels)]
            reader.allow(
                "Li Ma Wu Foe Red Blue", *squads, *people, *places, *names_in(view.staff.holds)
            )
            for keys in (
                "C",
                "C down enter",
                "C $",
                "y",
                "y g",
                "y m",
                "E",
                "E enter",
                "F",
                "F enter",
                "o W",
            ):
                stage.pages[:] = [page]
                stage.press(*keys.split())
                if stage.top is page:
                    continue  # there is no such town or front
                stage.pages.remove(page)  # the box would cover parts of its words
                reader.look(stage)
                reader.read_rows(stage, 3)


def test_the_news_is_read_before_what_it_brings():
    stage = play(
        [named("Li", 10, 8)], [named("Foe", 11, 1, officers=[{"name": "Wu"}]), named("Far", 70)]
    )
    foe = stage.force("Foe")
    officers.lose(stage.match.game.ctx, foe, foe.officers[0], "captured", "red")
    stage.go(11).press("enter", "space", "c")
    assert stage.top.card and "Li defeated Foe" in stage.prose
    assert isinstance(stage.press("space").top, PetitionPage)
    assert stage.lines[0].startswith(" Day 2 ")
