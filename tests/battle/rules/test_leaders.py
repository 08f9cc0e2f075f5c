"""Leaders, their skills and successors, the pool of experience, and followers."""

import pytest
from support.battle_cases import BEST, WORST, Case, blow, card, faults, go, squad

from tigertally.core.battle.formulas.units import effective_men
from tigertally.core.battle.mind.ai.commander import command
from tigertally.core.battle.protocol.events import LeaderFell, Played, Promoted
from tigertally.core.battle.protocol.orders import Follow, Withdraw
from tigertally.core.battle.world.roster import absorb, split_off

ONE_HIT = "melee.hit_scale=400"


def test_soldiers_have_their_own_numbers_and_equipment():
    case = Case("a.b", a=squad(issue=[{"men": 3, "armour": "light"}]))
    assert len({man.number for name in "ab" for man in case[name].men}) == 40
    assert [man.kit.armour for man in case["a"].men] == ["light"] * 3 + ["none"] * 17


def test_winning_an_exchange_adds_to_the_pool():
    case = Case("av").force("a", melee=BEST).lay()
    assert (case["a"].experience, case["v"].experience) == (601, 600)


def test_the_dead_take_their_share_and_leave_the_rest_as_able():
    case = Case("av").force("a", melee=BEST).force("v", hit=blow(wound=0)).lay()
    assert (len(case["v"].men), case["v"].experience) == (12, 12 * 30)
    assert case.tally("blue").experience_lost == 8 * 30


def test_a_remainder_stays_in_the_pool():
    case = Case("a")
    case["a"].experience = 103
    case.lay(a="detach")
    assert (case["a"].experience, case.units("stragglers")[0].experience) == (78, 25)


def test_raw_men_dilute_the_pool():
    case = Case("a.b", a=squad(men=10, experience=60), b=squad(experience=0))
    assert case.see("a").training == 2
    absorb(case.rules, case["a"], split_off(case.rules, case["b"], 10, "detached", 0))
    assert (case["a"].experience, case.see("a").training) == (600, 1)


def test_a_leader_gains_a_level_by_breaking_a_squad():
    case = Case("av").rout("v")
    assert (case["a"].leader.experience, case.last(Promoted, "a").level) == (10, 1)


def leader_killed(**entry):
    case = Case("av", ONE_HIT, "formations.crowd.leader_share=100", v=squad(**entry))
    return case.force("a", melee=BEST).force("v", hit=blow(leader=0, wound=0)).repeat(2)


def test_the_next_man_succeeds_a_fallen_leader_and_inherits_the_pool():
    case = leader_killed()
    assert case.last(LeaderFell).successor == case["v"].leader.name != "v"
    assert (case["v"].experience, case["v"].morale) == (19 * 30, 80 - 2 - 12 - 3)


def test_the_most_experienced_named_man_succeeds_first():
    case = leader_killed(named=[{"name": "Junior"}, {"name": "Senior", "level": 2}])
    assert case["v"].leader.name == "Senior"


def test_a_strong_named_man_in_the_ranks_is_a_talent():
    case = Case("av", a=squad(named=[{"name": "Ox", "strength": 10}]))
    assert case.melee_value("a", "v") == 1 + 1


@pytest.mark.parametrize(("level", "men", "talent"), [(3, 26, 1), (2, 26, 0), (3, 27, 0)])
def test_a_skill_needs_its_level_and_a_squad_that_is_not_too_large(level, men, talent):
    arms = "skills.arms.level=3", "skills.arms.most_men=26", "skills.arms.talent=1"
    case = Case("av", *arms, a=squad(level=level, men=men, skills=["arms"]))
    assert case.melee_value("a", "v") == 1 + talent


@pytest.mark.parametrize(
    ("men", "intelligence", "counted"), [(12, 6, 12), (24, 6, 20), (24, 2, 14), (30, 6, 0)]
)
def test_cooperation_counts_only_the_effective_men(men, intelligence, counted):
    leader = {"level": 5, "skills": ["joint-attack"], "intelligence": intelligence}
    case = Case("a", "skills.joint-attack.most_men=26", a=squad(men=men, **leader))
    assert effective_men(case.rules, case.see("a"), "joint-attack") == counted


@pytest.mark.parametrize(("men", "bonus"), [(19, 1), (20, 2)])
def test_joint_attack_and_defence_give_a_point_for_each_ten(men, bonus):
    skilled = squad(men=men, level=5, skills=["joint-attack", "joint-defence"])
    case = Case("a..v", a=skilled).lay(a=card("joint-attack", "B1"))
    assert case.melee_value("a", "v") == 1 + bonus
    assert case.lay(a="joint-defence").melee_value("v", "a") == 1 - bonus


@pytest.mark.parametrize(("men", "hidden"), [(10, True), (11, False)])
def test_stealth_fails_above_ten_men(men, hidden):
    case = Case("a......v", a=squad(men=men, level=5, skills=["stealth"]))
    assert case.lay(a=card("stealth", "B1")).sees("v", "a") != hidden


def test_a_leader_without_the_skill_or_the_wit_cannot_lay_the_card():
    case = Case("a.b", b=squad(intelligence=3)).lay(a="joint-defence", b=card("feign", "D1"))
    assert case.all(Played) == []


@pytest.mark.parametrize(("intelligence", "delay"), [(4, 0), (3, 1), (1, 3)])
def test_a_slow_wit_is_slow_to_obey(intelligence, delay):
    case = Case("a", a=squad(intelligence=intelligence)).order("a", go("J1")).run(5)
    assert case["a"].cell == (5 - delay, 0)


def test_intelligence_limits_waypoints():
    case = Case("a", a=squad(intelligence=1))
    assert case.view().refusal(case.command("a", go("B1", "C1"))) is None
    assert "only 2 waypoints" in case.view().refusal(case.command("a", go("B1", "C1", "D1")))


def test_followers_have_no_leader_and_copy_an_order_a_round_later():
    case = Case("a\nb", b=squad(follows="a")).order("a", go("F1")).run(3)
    assert (case["b"].leader, case.at("a"), case.at("b")) == (None, "D1", "C2")
    assert case.run(4).at("b") == "F2"


def test_followers_take_no_orders_of_their_own():
    case = Case("a\nb", b=squad(follows="a"))
    assert "having no leader" in case.view().refusal(case.command("b", go("F2")))


def test_intelligence_limits_followers():
    two = {"b": squad(follows="a"), "c": squad(follows="a")}
    assert "at most 1 followers" in faults("abc", a=squad(intelligence=5), **two)
    assert not faults("abc", a=squad(intelligence=6), **two)


def test_orphans_hold_until_attached_again():
    picture = "...a\n...b\n" + "....\n" * 6 + "...c"
    case = Case(picture, b=squad(follows="a")).order("a", go("M1")).run(2)
    case.force("a", card=WORST).rout("a").run(1)
    stood = case.at("b")
    assert case.run(3).at("b") == stood
    case.order("b", Follow(case.ids["c"])).run(10)
    assert case["b"].cell[1] >= 5


def test_the_computer_attaches_orphans_to_the_nearest_squad_with_room():
    def attachments(case):
        orders, _ = command(case.rules, case.game.headquarters("red"))
        return [each.order.task for each in orders if each.to == (case.ids["b"],)]

    picture = "...a\n...b\n....\n...d\n" + "....\n" * 4 + "...c"
    case = Case(picture, b=squad(follows="a"), d=squad(intelligence=2)).run(1)
    assert not attachments(case)
    for name in "abd":  # nobody rallies him
        case.force(name, card=WORST)
    case.rout("a").run(1)
    assert attachments(case) == [Follow(case.ids["c"])]


def test_a_leaders_talent_is_his_squads_and_does_not_stack_with_a_skill():
    marksman = "skills.marksman.level=0", "skills.marksman.talent=1"
    units = {
        "a": squad(missile="bow"),
        "b": squad(missile="bow", talents={"shoot": 2}),
        "c": squad(missile="bow", talents={"shoot": 2}, skills=["marksman"]),
    }
    case = Case("a.b.c", *marksman, **units)
    assert [case.value(name, "shoot") - case.value("a", "shoot") for name in "bc"] == [2, 2]
    assert case.value("b", "charge") == case.value("a", "charge")


def parted(**keys):
    """They stand twelve cells apart. At night four can be seen, and six heard."""
    return Case("a" + "." * 11 + "b.c", b=squad(follows="a"), **keys)


def test_followers_out_of_touch_seek_their_leader_and_only_then_learn_his_order():
    case = parted(night=2).run(5).order("a", formation="square").run(5)
    assert (case["a"].formation, case["b"].formation) == ("square", "crowd")
    assert 6 < case["b"].cell[0] < 12
    assert case.run(6)["b"].formation == "square"


def test_followers_do_not_know_of_a_loss_that_they_could_not_see():
    def follows_after_he_leaves(case):
        case.order("a", Withdraw()).run(2)
        assert "a" not in case
        return case.state.minds[case.ids["b"]].follows

    by_day, by_night = parted(), parted(night=1)
    assert not follows_after_he_leaves(by_day)
    assert follows_after_he_leaves(by_night) == by_night.ids["a"]
