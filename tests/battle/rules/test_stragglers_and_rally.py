"""The four ways to leave the ranks, and the ways back."""

import pytest
from support.battle_cases import BEST, WORST, Case, card, go, squad

from tigertally.core.battle.formulas.units import effective_men
from tigertally.core.battle.protocol.events import Played, Rallied, Rejoined


@pytest.mark.parametrize(("morale", "die", "gone"), [(29, 9, 1), (29, 10, 0), (30, 0, 0)])
def test_a_wavering_squad_loses_deserters(morale, die, gone):
    case = Case("a", a=squad(morale=morale)).force("a", desertion=die).lay()
    assert [band.cause for band in case.units("stragglers")] == ["deserted"] * gone


def test_deserters_do_not_heed_a_rally():
    case = Case("....a", a=squad(morale=29)).force("a", desertion=0).lay()
    case.force("a", desertion=99, card=BEST).lay(a="rally")
    assert len(case["a"].men) == 19


def test_detached_men_keep_their_morale_their_post_and_their_allegiance():
    case = Case("a", a=squad(experience=30)).lay(a="detach").repeat(3, a=card("march", "D1"))
    (picket,) = case.units("stragglers")
    assert (picket.cause, picket.morale, picket.parent) == ("detached", 80, case.ids["a"])
    assert (len(picket.men), picket.experience, case["a"].experience) == (5, 150, 450)


def test_a_rally_recalls_a_picket_with_its_share_of_experience():
    case = Case("a").lay(a="detach").lay(a="rally")
    assert (case.last(Rejoined).men, len(case["a"].men), case["a"].experience) == (5, 20, 600)


def test_stragglers_take_no_part_in_joint_action():
    case = Case("a", a=squad(level=1, skills=["joint-defence"])).lay(a="detach")
    assert effective_men(case.rules, case.see("a"), "joint-defence") == 15


def test_a_laggard_catches_up_and_falls_in():
    case = Case("a").force("a", card=WORST).order("a", go("H1"), gait="hurry").run(1)
    assert len(case["a"].men) == 19
    assert len(case.force("a", card=BEST).run(10)["a"].men) == 20


def test_a_rally_makes_a_squad_of_the_routed_again():
    case = Case("a..b").rout("a").lay(b="rally")
    assert case.last(Rallied).men == 20
    assert (case["a"].role, case["a"].morale, case["a"].experience) == ("squad", 40, 600)
    assert case.units("stragglers") == []


def test_a_failed_rally_gathers_nobody():
    case = Case("a..b").rout("a").force("b", card=WORST).lay(b="rally")
    assert case["a"].role == "stragglers"


def test_a_rally_reaches_only_so_far():
    assert Case("a....b").rout("a").lay(b="rally")["a"].role == "squad"
    assert Case("a.....b").rout("a").lay(b="rally")["a"].role == "stragglers"


def test_too_few_cannot_stand_again():
    case = Case("a..b", a=squad(men=4)).rout("a").lay(b="rally")
    assert (case["a"].role, case["a"].cause) == ("stragglers", "routed")


def test_rallying_grows_harder_with_time_and_distance():
    def value(case):
        return case.lay(b="rally").last(Played, "b").roll.value

    def broken():
        return Case("a.b", a=squad(men=6)).rout("a")

    assert value(broken()) == 1
    assert value(broken().repeat(7)) == 1 - 2
    far = Case("......a\n.......\nb......", "rout.pace=600", a=squad(men=6)).rout("a")
    assert value(far.lay(a=card("run", "A1"))) == 1 - 1


def test_the_enemy_close_hinders_a_rally_and_a_leaders_level_helps():
    case = Case("a.b...v", b=squad(level=2)).rout("a").lay(b="rally")
    assert case.last(Played, "b").roll.value == 1 + 2 - 3


def test_their_own_leader_rallies_them_once_clear_of_the_enemy():
    case = Case("........a\n" + ".........\n" * 8 + "b........").rout("a").run(8)
    assert (case["a"].role, len(case["a"].men)) == ("squad", 20)


def test_fugitives_who_reach_their_own_edge_leave_the_strength():
    case = Case(".a.......b", a=squad(men=4)).rout("a").force("a", card=WORST).run(8)
    assert ("a" in case, case.tally("red").left) == (False, 4)
