"""Captives, petitions, honours, and what a lord has done in his towns."""

import pytest
from support.campaign_cases import ROW, RULES, CampaignCase, Level, army, country, rules_with

from tigertally.core.campaign.formulas import economy
from tigertally.core.campaign.mind.ai import upkeep
from tigertally.core.campaign.protocol import decrees as d
from tigertally.core.campaign.protocol import events as ev
from tigertally.core.campaign.protocol import orders as o
from tigertally.core.campaign.referee import officers

VALUES = RULES.statecraft
BEST, WORST = (6, 1), (1, 6)


def realm(level="god", ours=(), theirs=(), towns=(5, 25), **more):
    holds = {"red": [{"at": at} for at in towns], "blue": [{"at": 70}]}
    return CampaignCase(
        country(towns=(*towns, 50, 70)), [army(5, officers=list(ours))],
        [army(70, officers=list(theirs))], holds, level=level, neutral_at=[50], **more,
    )  # fmt: skip


def with_a_captive(**more):
    case = realm(theirs=[{"name": "Wu", "level": 1}], **more)
    [case.wu] = case.blue[0].officers
    officers.lose(case.game.ctx, case.blue[0], case.wu, "captured", "red")
    case.days()
    return case


def of_kind(happened, kind):
    return [each for each in happened if isinstance(each, kind)]


def test_a_captive_who_is_won_over_joins_the_lord():
    case = with_a_captive(dice=Level(win_over=BEST))
    case.answer("red", "win").days(2)
    assert case.wu in case.red[0].officers and case.world.people[case.wu].side == "red"


def test_one_who_will_not_bend_cannot_be_asked_again():
    case = with_a_captive(dice=Level(win_over=WORST))
    case.answer("red", "win").days()
    [again] = case.petitions("red")
    assert "win" not in VALUES.petition(again.kind).choices


def test_a_ransom_passes_from_one_treasury_to_the_other():
    case = with_a_captive()
    case.answer("red", "ransom").days(2)
    happened = case.answer("blue", "accept").days(2)
    assert {each.coin for each in of_kind(happened, ev.Ransom)} == {600}  # 300, and his one level
    assert [power.coin for power in case.world.powers.values()] == [10_600, 9400]
    assert case.wu in case.blue[0].officers


def test_a_captive_whose_lord_will_not_pay_loses_his_loyalty():
    case = with_a_captive()
    case.answer("red", "ransom").days(2)
    case.answer("blue", "refuse").days()
    assert case.petitions("red")[0].subject.loyalty == 70 - VALUES.court.abandoned


@pytest.mark.parametrize(("fate", "repute", "lives"), [("free", 8, True), ("kill", -12, False)])
def test_mercy_and_death_make_a_name_and_are_remembered(fate, repute, lives):
    case = with_a_captive()
    case.answer("red", fate).days(2)
    assert (case.world.powers["red"].repute, case.wu in case.blue[0].officers) == (repute, lives)
    assert (case.view("blue").staff.goodwill["red"] > 0) == lives


def test_a_captive_who_is_forgotten_goes_free_and_earns_no_thanks():
    case = with_a_captive()
    case.days(VALUES.court.patience + 2)
    assert case.wu in case.blue[0].officers and case.world.powers["red"].repute == 0


def test_a_contented_court_brings_no_petitions_and_a_restless_man_does():
    def brought(loyalty):
        case = realm(ours=[{"name": "Wu", "nature": "dutiful", "loyalty": loyalty}])
        case.game.ctx.dice.below = lambda *_: 0
        return [each.petition.kind for each in of_kind(case.days(16), ev.Petitioned)]

    assert (brought(90), brought(40)) == ([], ["plea"])


def test_a_promotion_pleases_one_costs_pay_and_galls_his_equal():
    case = realm(ours=[{"name": name, "nature": "dutiful"} for name in ("Wu", "Ma")])
    wu, ma = (case.world.people[id] for id in case.red[0].officers)
    case.decree("red", d.Promote(wu.id)).days()
    assert (wu.character.loyalty, ma.character.loyalty) == (85, 65)
    [books] = [each for each in of_kind(case.days(29), ev.Accounts) if each.who.side == "red"]
    assert books.pay == 1200 + 3 * 60 + VALUES.court.grade_pay


def test_a_governor_rides_to_his_town_and_raises_its_tax():
    case = realm(
        "mortal", ours=[{"character": "wang-ping"}], rules=rules_with("campaign.post.relay=20000")
    )
    [id] = case.red[0].officers
    case.decree("red", d.SendOfficer(id, case.hold(25).id)).days()
    assert not case.red[0].officers and not case.hold(25).governor
    case.days(2)
    mental = case.world.people[id].character.attributes.mental
    assert economy.tax(RULES, case.land, case.hold(25)) == 1000 + 40 * mental


def test_a_building_takes_its_price_and_its_days_and_the_second_costs_double():
    case = realm()
    town = case.hold(25)
    case.decree("red", d.Build(town.id, "road")).days()
    assert case.world.powers["red"].coin == 9300
    assert "still building" in case.view().refusal(d.Build(town.id, "walls"))
    case.days(39)
    assert not town.built
    case.days()
    assert economy.tax(RULES, case.land, town) == 1250
    assert economy.building_price(RULES, town, "road") == 1400


def test_grain_is_dear_in_spring_and_cheap_in_autumn():
    def bought(month):
        case = realm(month=month)
        before = case.hold(25).grain
        case.decree("red", d.BuyGrain(case.hold(25).id, 100)).days()
        return case.hold(25).grain - before

    assert (bought(3), bought(6), bought(9)) == (600, 1000, 1500)


def test_a_towns_men_march_to_the_army_and_their_sergeant_goes_back_to_the_ranks():
    case = realm()
    people = len(case.world.people)
    case.decree("red", d.Reinforce(case.hold(25).id, case.red[0].id, "spears", 2)).days()
    assert case.red[0].men == 120 and case.hold(25).levy == 20
    case.days(5)
    assert (case.red[0].men, len(case.world.people)) == (180, people)


def test_a_summons_needs_an_army_near_and_spares_the_towns_peace():
    def summoned(at):
        case = realm(dice=Level(summons=(1, 5)))
        case.game.ctx.move(case.red[0], (at, ROW))
        case.decree("red", d.Summon(case.hold(50).id)).days()
        return case.hold(50).side, case.hold(50).peace

    assert (summoned(5), summoned(45)) == (("", 100), ("red", 100))


def test_an_ungoverned_town_in_unrest_may_revolt_but_not_with_an_army_by():
    case = realm()
    case.game.ctx.dice.below = lambda *_: 0
    case.hold(5).peace = case.hold(25).peace = 10
    case.days(30)
    assert (case.hold(5).side, case.hold(25).side) == ("red", "")


def test_a_realm_with_too_few_governors_cannot_be_at_peace():
    town = realm().hold(25)
    assert [economy.most_peace(RULES, town, n) for n in (4, 10, 100)] == [100, 82, 35]


def test_a_trusted_commander_spends_within_the_budget():
    def men(percent):
        case = CampaignCase(
            country(towns=(5, 25)), [army(5), army(25, 1)], holds={"red": [{"at": 5}, {"at": 25}]},
            coin=20_000,
        )  # fmt: skip
        case.decree("red", d.Budget(percent))
        assert bool(upkeep.allowance(case.view().decision_context())) == bool(percent)
        case.order(case.red[1], o.Entrust((25, ROW))).days(8)
        return case.red[1].men

    assert men(0) == 30 and men(100) >= 90
