"""What wears men down without a blow: the hours, thirst, fear, heavy ground and certain cards."""

import pytest
from support.battle_cases import Case, card, go, squad

from tigertally.core.battle.protocol.events import Wearied

DAY = (
    "day.spell=10", "day.fresh_for=60", "day.weariness=6", "day.burdened=0", "day.water_for=120",
    "day.thirst=12", "day.water_reach=2", "day.least=34", "weather.heat.wear=200",
)  # fmt: skip
APART = "a{}" + "." * 18 + "v"


def after(minutes, beside=".", *settings, **keys):
    return Case(APART.format(beside), *DAY, *settings, red={"under_arms": minutes}, **keys)


@pytest.mark.parametrize(
    ("minutes", "weather", "morale"),
    [
        (60, None, 80),
        (120, None, 74),
        (180, None, 80 - 12 - 12),
        (120, "heat", 68),
        (600, None, 34),
    ],
)
def test_hours_under_arms_before_the_battle_tell(minutes, weather, morale):
    case = after(minutes, weather=weather)
    assert (case["a"].morale, case["v"].morale) == (morale, 80)


def test_water_at_hand_spares_thirst_but_not_weariness():
    assert after(180, "~")["a"].morale == 80 - 12


def test_men_in_their_own_camp_stay_fresh():
    camp = {"name": "the camp", "at": "A1", "radius": 1, "camp": "red"}
    assert after(180, objectives=[camp])["a"].morale == 80


def test_the_battles_own_minutes_tell_and_no_rest_undoes_them():
    case = after(120).run(100)
    assert case["a"].morale == 74 - 2 - 4


@pytest.mark.parametrize(("frightens", "morale"), [('["men"]', 74), ("[]", 80)])
def test_a_troop_frightens_those_that_the_rules_name(frightens, morale):
    settings = f"troops.horse.frightens={frightens}", "morale.fear=3", "morale.fear_reach=9"
    case = Case("a........v", *settings, v=squad(troop="horse"))
    assert case.repeat(10)["a"].morale == morale


def test_heavy_ground_takes_breath_from_those_who_cross_it():
    def breath_left(tires):
        case = Case("a,,,,,,......v", f"terrain.marsh.tires={tires}", "terrain.marsh.foot=100")
        return case.order("a", go("F1")).run(4)["a"].breath

    assert breath_left(0) - breath_left(10) == 4 * 20 * 10 // 100


JEER = (
    'cards.jeer={title="Jeer", text="", roles=["squad"], reach=6, rounds=1,'
    ' test={component="heart", means="action"}, success=[{does="dismay", morale=5}]}'
)


def test_a_designers_card_shakes_the_enemy_at_whom_it_is_aimed():
    assert Case("a....v", JEER).lay(a=card("jeer", at="v"))["v"].morale == 75


def test_a_leader_plays_such_a_card_unbidden():
    assert Case("a....v", JEER).run(3)["v"].morale < 80


def test_a_commander_who_sees_the_enemy_wilt_has_news_of_it():
    case = Case(APART.format("."), *DAY, blue={"under_arms": 180}).run(50)
    news = [note.event for note in case.game.headquarters("red").log]
    assert case["v"].morale == 56 - 1 - 2
    assert case.ids["v"] in [each.who.id for each in news if isinstance(each, Wearied)]


@pytest.mark.parametrize(("minutes", "percent"), [(60, 100), (600, 34)])
def test_the_day_takes_breath_that_no_rest_restores(minutes, percent):
    case = after(minutes, ".", "day.breath=2")
    full, men = case["a"].full_breath, len(case["a"].men)
    assert case["a"].breath == full * percent // 100
    # A man's breath comes in whole points.
    assert case.run(30)["a"].breath < full * percent // 100 + men
