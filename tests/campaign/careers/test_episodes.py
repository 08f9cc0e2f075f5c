"""Choices: what they need, how they are tested, and what comes of them."""

import pytest
from support.lives import BAD, GOOD, Life
from support.mutations import assert_books_balance

from tigertally.core.base.errors import BadInput
from tigertally.core.campaign.protocol.orders import Choose
from tigertally.core.campaign.referee.career import episodes, injuries
from tigertally.core.campaign.view.aims import aims
from tigertally.core.files.rules.loading import load_rules
from tigertally.core.match.lobby import LocalLobby
from tigertally.core.rules.careers import GENERAL, SOLDIER
from tigertally.core.rules.characters import ATTRIBUTES

RULES = load_rules()


def test_a_choice_is_tested_on_the_attribute_and_his_name():
    life = Life().rise_to(SOLDIER)
    life.him.attributes = life.him.attributes._replace(agility=13)
    life.him.known = {"cunning": 25}
    roll = life.choose("reconnoitre", "enter", dice=(2, 5)).career.result.roll
    # An even test is +1, and so is each two points above 9, and 20 points of cunning.
    assert (roll.modifiers, roll.margin) == ((("tier_agility", 3), ("known_for", 1)), 1)
    assert life.him.known["cunning"] == 28


def test_duties_share_one_rest():
    life = Life().rise_to(SOLDIER).choose("dispatch", "round", dice=GOOD)
    with pytest.raises(BadInput, match="wait until day 23"):
        life.choose("counsel", "accounts")


@pytest.mark.parametrize("gift", ATTRIBUTES)
def test_every_gift_opens_a_duty_of_its_own(gift):
    life = Life().rise_to(SOLDIER)

    def duties(**scores):
        life.him.attributes = life.him.attributes._replace(**dict.fromkeys(ATTRIBUTES, 3) | scores)
        return {aim.episode for aim in aims(life.view) if not aim.lacks}

    assert len(duties(**{gift: 5}) - duties()) == 1


def test_only_being_known_for_something_opens_its_place():
    life = Life()
    life.him.reputation = 500
    with pytest.raises(BadInput, match="the way to the hermit"):
        life.choose("hermit", "war")
    life.him.known["mercy"] = 17
    life.meet("fever").choose("fever", "nurse", dice=GOOD)
    assert "strategy" in life.choose("hermit", "war").him.knowledge


@pytest.mark.parametrize(
    ("choice", "cause"),
    [
        (Choose("nonsense", "go"), "not a choice"),
        (Choose("promotion", "swear"), "not a choice"),
        (Choose("counsel", "accounts"), "not a choice"),
        (Choose("band", "speak"), r"coin 150 \(has"),
    ],
)
def test_what_is_not_open_to_him_is_refused(choice, cause):
    with pytest.raises(BadInput, match=cause):
        Life().day(choice)


@pytest.mark.parametrize(
    ("dice", "fate", "maimed"),
    [((2, 2), None, False), ((2, 3), None, True), ((2, 5), None, True), ((2, 6), "killed", False)],
)
def test_a_man_who_is_struck_down_lives_is_maimed_or_dies_by_his_margin(dice, fate, maimed):
    life = Life()
    life.world.forced[f"{life.career.person} survival"] = dice
    injuries.strike_down(life.match.game.ctx, life.career)
    assert (life.career.fate, sum(life.him.attributes)) == (fate, 30 - 2 * maimed)


@pytest.mark.parametrize("rank", [0, SOLDIER, GENERAL])
def test_any_outcome_can_be_carried_out_at_any_rank(rank):
    """A designer may give any episode any ranks."""
    steps = {}
    for name, episode in RULES.careers.episodes.items():
        for own, choice in episode.choices.items():
            for success, outcome in ((True, choice.success), (False, choice.failure)):
                steps.setdefault((outcome.does, outcome.men > 0), (Choose(name, own), success))
    for choose, success in steps.values():
        life = Life().rise_to(rank) if rank else Life()
        episodes.settle(life.match.game.ctx, life.career, choose, success)
        if not life.match.over:
            life.day()
        assert_books_balance(life.match)


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ('careers.episodes.dice.text="{name.__class__}"', "only these in braces"),
        ('careers.episodes.dice.text="{"', "only these in braces"),
        ('careers.episodes.ring.choices.fight.fight="bot"', "unknown fight 'bot'.*bout"),
        ('careers.episodes.dice.lapse="sleep"', "unknown choice"),
        ('careers.grounds.yard="..."', "at least 7 by 7"),
    ],
)
def test_a_faulty_episode_is_refused_with_its_cause(setting, cause):
    with pytest.raises(BadInput, match=cause):
        load_rules(None, [setting])


def test_a_lands_number_gives_its_lords_and_quarrels_but_not_the_dice():
    def begun(seed, land):
        settings = [f"province.seed={land}"]
        game = LocalLobby(RULES).begin_campaign("rise", "mortal", None, seed, None, None, settings)
        world = game.game.world
        lords = [(a.side, a.name, a.cell) for a in world.armies.values() if a.squads]
        return lords, game.view("red").briefing.feuds, game.game.dice.pair(1, 1, "any", 1)

    assert begun(1, 77)[:2] == begun(2, 77)[:2] != begun(1, 78)[:2]
    assert begun(1, 77)[2] == begun(1, 78)[2]


def test_a_bad_roll_has_its_own_outcome():
    life = Life().rise_to(SOLDIER).choose("counsel", "memorial", dice=BAD)
    assert (life.career.result.success, life.career.favour) == (False, 45 - 6)
