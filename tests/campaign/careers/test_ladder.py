"""The rungs of a life, and the ways from one to another."""

import pytest
from support.lives import BAD, GOOD, Life, land
from support.mutations import assert_books_balance
from support.shared_campaign import ROW

from tigertally.core.base.errors import BadInput
from tigertally.core.campaign.mind.ai import diplomacy
from tigertally.core.campaign.mind.ai.rivals import Rivals
from tigertally.core.campaign.protocol.decrees import Answer
from tigertally.core.campaign.protocol.orders import Camp, Choose, Command, Entrust, March, Order
from tigertally.core.campaign.protocol.petitions import Petition
from tigertally.core.campaign.referee import officers, petitioning, treaties
from tigertally.core.campaign.referee.career import posts
from tigertally.core.campaign.view.codec import pack_view
from tigertally.core.rules.careers import CAPTAIN, COMMONER, GENERAL, LEADER, LORD, SOLDIER


def test_a_soldier_serves_in_the_nearest_army_and_cannot_order_it():
    life = Life().rise_to(SOLDIER)
    assert (life.career.lord, life.army.name, life.career.favour) == ("blue", "Liu", 45)
    assert life.career.person not in life.army.officers
    with pytest.raises(BadInput, match="no army to command"):
        life.day(Command(life.army.id, Order(Camp("dig"))))
    assert life.world.day == 3


def test_a_soldier_knows_nothing_of_his_lords_treasury_or_far_enemies():
    one, twin = Life().rise_to(SOLDIER), Life().rise_to(SOLDIER)
    twin.world.powers["blue"].coin += 999
    twin.match.game.headquarters("blue").coin += 999
    twin.match.game.ctx.move(twin.lord("green"), (100, ROW))
    assert pack_view(one.day().view) == pack_view(twin.day().view)
    twin.match.game.ctx.move(twin.lord("green"), (5, ROW))
    assert [each.name for each in twin.day().view.others()] == ["Xiang"]


@pytest.mark.parametrize(("favour", "offer"), [(40, "promotion"), (39, "passed-over")])
def test_merit_brings_promotion_only_with_favour(favour, offer):
    life = Life("careers.review=1", "careers.work_merit=10000").rise_to(SOLDIER)
    life.career.merit, life.career.favour = 34, favour
    assert life.day().waiting is None
    life.career.merit = 35
    assert life.day().waiting == offer


def test_a_man_who_never_answers_never_passes_soldier():
    life = Life("careers.review=1").meet("press-gang").days(6)
    assert life.career.rank == SOLDIER
    life.career.merit = 1000
    assert life.days(20).career.highest == SOLDIER


def test_work_that_serves_the_army_earns_merit():
    # Keeping watch is a km for each success, at 15 tenths of a coin.
    life = Life("careers.work_merit=15").rise_to(SOLDIER)
    life.him.free, life.him.assignment = False, "keep-watch"
    merit, watches = life.career.merit, life.him.skills.get("scout", 0)
    life.him.trade = None
    life.days(5)
    assert life.career.merit - merit == life.him.skills["scout"] - watches > 0


def test_a_general_has_half_the_army_and_a_staff_of_his_own():
    life = Life().rise_to(GENERAL)
    assert (life.army.name, len(life.army.squads), life.view.commands) == ("Li", 3, True)
    assert not life.view.staff.chief
    assert_books_balance(life.match)


def order_from_his_lord(life, task):
    life.match.commit({"blue": [Command(life.army.id, Order(task))], "red": []})


def test_a_general_who_goes_his_own_way_is_not_overruled_and_answers_for_it():
    life = Life("careers.grace=4").rise_to(GENERAL)
    order_from_his_lord(life, Camp("drill"))
    assert life.career.charge == Order(Camp("drill"))
    life.day(Command(life.army.id, Order(Camp("dig"))))
    order_from_his_lord(life, March(((9, ROW),)))
    assert life.view.staff.orders == [Order(Camp("dig"))]
    assert life.days(3).waiting == "disobeyed"


def test_a_general_who_goes_back_to_his_orders_in_time_is_not_called_to_account():
    life = Life("careers.grace=4").rise_to(GENERAL)
    order_from_his_lord(life, Entrust((2, ROW)))
    life.day(Command(life.army.id, Order(Camp("dig"))))
    assert life.day(Command(life.army.id, life.career.charge)).days(5).waiting is None


def test_a_general_breaks_away_with_his_army_and_the_town():
    life = Life().rise_to(GENERAL)
    life.match.game.ctx.move(life.lord("blue"), (30, ROW))
    life.career.since -= 60
    life.day().choose("break-away", "acclaim", dice=GOOD)
    town = life.match.game.ctx.hold_at[2, ROW]
    assert (life.career.rank, town.side, life.army.side, life.army.men) == (LORD, "red", "red", 90)
    assert life.view.staff.chief
    assert life.career.betrayed == ["blue"]
    assert_books_balance(life.match)


def test_treason_that_fails_can_cost_his_head():
    life = Life().rise_to(GENERAL)
    life.match.game.ctx.move(life.lord("blue"), (30, ROW))
    life.career.since -= 60
    assert life.day().choose("break-away", "acclaim", dice=BAD).waiting == "treason"
    assert life.choose("treason", "plead", dice=BAD).career.fate == "executed"
    assert life.match.over


def test_a_general_who_outlives_his_lord_has_the_whole_side():
    life = Life().rise_to(GENERAL)
    ctx = life.match.game.ctx
    officers.disperse(ctx, life.lord("blue"))
    life.day()
    assert (life.career.rank, ctx.hold_at[2, ROW].side) == (LORD, "red")
    assert life.world.powers["blue"].fallen
    assert "succeeded" in life.annals()
    assert_books_balance(life.match)


@pytest.mark.parametrize(("rank", "men"), [(SOLDIER, 0), (LEADER, 30), (CAPTAIN, 60)])
def test_a_deserter_takes_the_men_of_his_rank_and_his_goods(rank, men):
    life = Life().rise_to(rank)
    life.career.since -= 60
    life.choose("quit", "desert", dice=GOOD)
    assert (life.army.side, life.army.men, life.lord("blue").men) == ("red", men, 180 - men)
    assert life.career.rank == (rank if men else COMMONER)
    assert life.him.inventory["hoe"] == 1
    assert_books_balance(life.match)


def test_a_captain_who_changes_sides_keeps_his_men_and_his_rank():
    life = Life().rise_to(CAPTAIN)
    life.career.since -= 60
    life.choose("quit", "defect", "green")
    assert (life.career.lord, life.career.rank, life.lord("green").men) == ("green", CAPTAIN, 120)
    assert_books_balance(life.match)


def test_he_goes_with_a_lord_who_submits():
    life = Life(plain=land() | {"goals": []}).rise_to(LEADER)
    life.world.powers["red"].fallen = False  # so that the war has two sides left
    treaties.submit(life.match.game.ctx, "blue", "green")
    life.day()
    assert (life.career.lord, life.career.rank) == ("green", LEADER)


def test_a_band_makes_camp_outside_the_town_with_a_store_of_its_own():
    life = Life()
    life.him.coin, life.him.known, life.him.reputation = 400, {}, 0
    life.him.free, life.him.assignment = False, None
    life.choose("band", "hire")
    store = life.match.game.ctx.hold_at[life.army.cell]
    assert (life.career.rank, life.army.men, store.side, store.secret) == (LEADER, 16, "red", True)


def test_a_name_for_mercy_draws_more_men():
    life = Life()
    life.him.coin, life.him.known, life.him.reputation = 400, {"mercy": 50}, 0
    life.him.free, life.him.assignment = False, None
    assert life.choose("band", "hire").army.men == 16 * 170 // 100


def test_a_soldier_whose_army_is_taken_is_a_prisoner_and_can_serve_the_captor():
    life = Life(plain=land(foe_at=4)).rise_to(SOLDIER)
    officers.disperse(life.match.game.ctx, life.army, "green")
    assert life.day().waiting == "captured"
    assert life.choose("captured", "serve").career.lord == "green"


def test_a_lord_can_weigh_an_envoy_from_a_man_whose_town_he_has_not_heard_of():
    life = Life()
    rivals = Rivals(life.match.view("blue").decision_context())
    assert rivals.others == ["green"]
    asked = Petition(1, "truce", 1, 30, (0, 0), side="red")
    agrees, _ = diplomacy.weigh(rivals, asked)
    assert not agrees


def test_a_lord_with_no_army_cannot_take_him_on_and_he_is_told_so():
    life = Life()
    life.lord("blue").squads.clear()
    life.choose("service", "join", "blue")
    assert (life.career.lord, life.career.result.success) == ("", False)


def test_nobody_is_made_general_of_a_remnant():
    life = Life().rise_to(CAPTAIN)
    ctx = life.match.game.ctx
    for squad in life.army.squads:
        ctx.lose(life.army, squad, squad.men - 19, "home")
    life.career.merit, life.career.favour, life.career.reviewed = 1000, 100, -1000
    assert life.days(2).waiting is None


def test_a_lord_can_submit_and_make_a_choice_on_the_same_day():
    life = Life()
    life.him.coin = 1000
    ctx = life.choose("band", "hire").match.game.ctx
    posts.take_town(ctx, life.career, next(h for h in life.world.holds.values() if not h.side))
    asked = petitioning.drafted(ctx, "submission", life.army.cell, side="blue")
    petitioning.put(ctx, "red", asked)
    assert life.day().meet("fever").career.rank == LORD
    life.day(Answer(asked.id, "accept"), Choose("fever", "away"))
    assert life.career.lord == "blue"
