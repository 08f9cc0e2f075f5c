"""Envoys, and the treaties that lords make, keep and break."""

from typing import get_args

import pytest
from support.campaign_cases import ROW, RULES, CampaignCase, Level, army, country, rules_with

from tigertally.core.campaign.mind.ai import diplomacy
from tigertally.core.campaign.mind.ai.rivals import Rivals
from tigertally.core.campaign.protocol import decrees as d
from tigertally.core.campaign.protocol import events as ev
from tigertally.core.campaign.protocol import orders as o
from tigertally.core.campaign.protocol.petitions import Petition

VALUES = RULES.statecraft
TOWNS = 5, 25, 45, 65, 85, 105, 125, 145


def three_lords(level="god", red=(5,), blue=(65,), green=(145,), **more):
    holds = {"red": red, "blue": blue, "green": green}
    return CampaignCase(
        country(150, 41, towns=TOWNS), [army(red[0])], [army(blue[0])],
        {side: [{"at": at} for at in towns] for side, towns in holds.items()},
        level=level, green=[army(green[0])], towns="all", goals=[{"share": 100}], **more,
    )  # fmt: skip


def sworn(terms="truce", **envoy):
    case = three_lords()
    case.decree("red", d.Envoy("blue", terms, **envoy)).days()
    return case.answer("blue", "accept")


def test_an_envoy_takes_days_each_way_and_the_asker_learns_last():
    case = three_lords("mortal")
    case.decree("red", d.Envoy("blue", "truce")).days()
    assert not case.petitions("blue")  # 120 km, and only the first 20 have fresh horses
    case.days(2)
    case.answer("blue", "accept").days()
    assert "red" in case.view("blue").staff.treaties and not case.view("red").staff.treaties
    case.days(3)
    assert "blue" in case.view("red").staff.treaties


def test_a_gift_is_paid_only_if_he_agrees():
    assert [p.coin for p in sworn(coin=500).world.powers.values()] == [9500, 10_500, 10_000]
    case = three_lords()
    case.decree("red", d.Envoy("blue", "truce", 500)).days()
    [rebuff] = [e for e in case.answer("blue", "refuse").days() if isinstance(e, ev.Rebuffed)]
    assert (rebuff.by, case.world.powers["red"].coin) == ("blue", 10_000)


def test_under_a_truce_nobody_attacks_halts_or_cuts_a_line():
    case = sworn()
    case.days()
    attack = o.Command(case.red[0].id, o.Order(o.Attack((65, ROW))))
    assert "truce" in case.view().refusal(attack)
    case.game.ctx.move(case.red[0], (64, ROW + 1))
    happened = case.order(case.red[0], o.March(((67, ROW + 1),))).days(2)
    assert case.red[0].cell == (67, ROW + 1)
    assert not [each for each in happened if isinstance(each, ev.Halted | ev.Fought | ev.Sighted)]


def test_an_order_given_before_a_truce_does_not_break_it():
    case = three_lords()
    case.game.ctx.move(case.red[0], (58, ROW))
    case.order(case.red[0], o.Attack((65, ROW)))
    case.decree("red", d.Envoy("blue", "truce")).days()
    happened = case.answer("blue", "accept").days(4)
    assert not [each for each in happened if isinstance(each, ev.Fought | ev.Took)]


def test_a_truce_runs_out_and_earns_both_a_name():
    case = sworn()
    case.world.treaties[0] = case.world.treaties[0].__class__(("red", "blue"), 4)
    case.days(4)
    assert not case.world.treaties
    assert [p.repute for p in case.world.powers.values()] == [VALUES.repute.kept_word] * 2 + [0]


def test_a_broken_word_costs_name_and_loyalty_and_is_heard_of_late():
    case = three_lords("mortal")
    case.decree("red", d.Envoy("blue", "truce")).days(3)
    case.answer("blue", "accept").days(4)
    him = case.world.people[case.red[0].commander]
    before = him.character.loyalty
    case.decree("red", d.Denounce("blue")).days()
    assert case.world.powers["red"].repute == VALUES.repute.broken_word
    assert him.character.loyalty < before and "red" in case.view("blue").staff.treaties
    case.days(5)  # rumour goes 30 km a day
    assert not case.view("blue").staff.treaties
    assert case.view("blue").staff.repute["red"] == VALUES.repute.broken_word


def test_tribute_is_a_fifth_of_his_taxes_each_month():
    case = sworn("tribute")
    [treaty] = case.world.treaties
    assert 200 <= treaty.tribute <= 210  # of 10,000 households
    paid, unpaid = case.days(29), sworn("truce")
    unpaid.days(29)
    assert any(isinstance(each, ev.Accounts) for each in paid)
    gains = [
        power.coin - unpaid.world.powers[side].coin for side, power in case.world.powers.items()
    ]
    assert gains == [treaty.tribute, -treaty.tribute, 0]


def test_a_lord_who_submits_hands_over_everything():
    case = sworn("submission")
    case.days(2)
    assert case.world.powers["blue"].fallen and case.hold(65).side == "red"
    assert sum(each.force.men for each in case.view().armies()) == 240
    assert (
        case.world.powers["red"].coin + sum(each.coin for each in case.events(ev.Organised))
        == 20_000
    )
    assert case.view("green").staff.holds[case.hold(65).id].side == "red"


def test_a_caught_envoy_betrays_a_joint_war_to_its_victim():
    rules = rules_with("campaign.post.escape=0")
    case = three_lords("mortal", blue=(145,), green=(65,), rules=rules)
    happened = case.decree("red", d.Envoy("blue", "alliance", 0, "green")).days(8)
    [plot] = [each for each in happened if isinstance(each, ev.Plot)]
    assert (plot.who.side, plot.plotter, plot.other) == ("green", "red", "blue")
    assert not case.petitions("blue")


@pytest.mark.parametrize(("reading", "believed"), [((1, 6), True), ((6, 1), False)])
def test_a_forged_letter_looks_like_a_true_one_or_is_found_out(reading, believed):
    case = three_lords(dice=Level(reading=reading))
    case.decree("red", d.Envoy("blue", "forgery", 0, "green")).days()
    heard = [type(note.event) for note in case.view("blue").staff.log]
    assert (ev.Plot in heard, ev.Forgery in heard) == (believed, not believed)
    assert case.world.powers["red"].repute == VALUES.repute.forgery * (not believed)


def answer_of(case, kind, side="red", **more):
    asked = Petition(1, kind, 1, 30, (0, 0), side=side, **more)
    return diplomacy.weigh(Rivals(case.view("blue").decision_context()), asked)


def test_lords_band_together_against_one_who_grows_too_strong_and_say_why():
    case = three_lords(red=(5, 25, 45, 85, 105), blue=(65,), green=(125,))
    assert answer_of(case, "truce") == (False, "overmighty")
    assert answer_of(case, "alliance", "green", against="red") == (True, "common_foe")
    envoys = diplomacy._envoys(Rivals(case.view("blue").decision_context()))
    assert d.Envoy("green", "alliance", 0, "red") in envoys


def test_a_bad_name_loses_a_truce_that_a_gift_would_have_won():
    case = three_lords(red=(45,))
    assert answer_of(case, "truce", price=2000) == (True, "gift")
    case.view("blue").staff.repute["red"] = -100
    assert answer_of(case, "truce", price=2000) == (False, "faithless")


def test_an_equal_does_not_submit():
    assert answer_of(three_lords(), "submission") == (False, "proud")


def test_a_lord_without_an_army_has_an_heir_in_his_town_and_one_with_neither_falls():
    case = three_lords()
    case.game.ctx.remove(case.red[0])
    case.game.ctx.remove(case.blue[0])
    case.hold(65).side = "green"
    case.days(2)
    assert [power.fallen for power in case.world.powers.values()] == [False, True, False]
    assert [each.force.cell for each in case.view().armies()] == [(5, ROW)]


@pytest.mark.parametrize("temper", RULES.tempers)
@pytest.mark.parametrize("kind", ["truce", "tribute", "submission"])
def test_a_lords_reason_points_the_same_way_as_his_answer(temper, kind):
    for_agreeing = {"strong", "busy", "common_foe", "gift", "honest", "grateful", "cornered"}
    for towns in ((5,), (5, 25), (5, 25, 45)):
        case = three_lords(red=towns)
        case.blue[0].temper = temper
        case.days()
        asked = Petition(1, kind, 1, 9, (65, ROW), side="red")
        agrees, reason = diplomacy.weigh(Rivals(case.view("blue").decision_context()), asked)
        assert agrees == (reason in {*for_agreeing, "peaceable"})


@pytest.mark.parametrize("kind", ["truce", "alliance", "tribute", "submission"])
def test_an_envoy_whose_lord_has_fallen_since_can_be_answered(kind):
    case = three_lords()
    ctx = case.view("blue").decision_context()
    ctx.staff.fallen = type(ctx.staff.fallen)(["red"])
    asked = Petition(1, kind, 1, 30, (0, 0), side="red", against="green")
    assert "red" not in Rivals(ctx).others
    assert diplomacy.weigh(Rivals(ctx), asked)[1] in get_args(diplomacy.Reason)
