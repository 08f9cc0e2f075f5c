"""He fights as a figure, then with a squad, then with a wing."""

import pytest
from support.lives import Life, land
from support.mutations import assert_books_balance
from support.shared_campaign import SAVE

from tigertally.core.battle.protocol.orders import Command, Concede, Go, Order, Withdraw
from tigertally.core.campaign.protocol import orders as campaign
from tigertally.core.match.campaign.match import CampaignMatch
from tigertally.core.rules.careers import CAPTAIN, LEADER, SOLDIER


def attacking(rank, **options):
    """His lord falls on Qin, who is two cells off."""
    life = Life(plain=land(foe_at=4), **options).rise_to(rank)
    attack = campaign.Command(
        life.army.id, campaign.Order(campaign.Attack(life.lord("green").cell))
    )
    life.match.commit({"blue": [attack], "red": []})
    return life


def test_a_fight_of_his_own_is_a_skirmish_with_his_wounds_and_survives_a_save():
    life = Life(saved=True)
    life.him.hurt = 100
    view = life.choose("bounty", "fight").session.battle().view()
    assert [each.name for each in view.briefing.army.values()] == ["Li", "Carter"]
    assert view.staff.statuses[view.army()[0].id].roster[0].life == 3 - 1
    life.session.battle().commit([], "turn")
    assert CampaignMatch.resume(SAVE).hash() == life.match.hash()


def test_giving_up_a_fight_is_the_choices_failure():
    life = Life()
    life.him.coin, life.him.free, life.him.assignment = 100, False, None
    life.choose("bounty", "fight").session.battle().commit([Concede()], "round")
    life.leave_battles()
    assert (life.career.result.success, life.career.battles, life.him.coin) == (False, 1, 60)


def test_a_soldier_fights_his_corner_and_sees_no_more_of_the_battle():
    life = attacking(SOLDIER)
    assert life.session.battle().view().briefing.turn_rounds == 1
    life.session.battle().commit([Concede()], "round")
    life.session.leave_battle()
    assert life.session.battle() is None
    assert life.career.battles == 1


def test_a_squad_leader_sees_from_his_squad_and_orders_it_alone():
    life = attacking(LEADER, saved=True)
    field = life.session.battle()
    view = field.view()
    me = view.briefing.army[view.staff.knows.me]
    other = next(each for each in view.army() if each.role == "squad" and each.id != me.id)
    assert (me.name, me.role) == ("Li", "squad")
    assert "not under your command" in view.refusal(Command((other.id,), Order()))
    while not field.view().staff.mail:
        field.commit([], "turn")
    assert field.view().staff.mail[0].sender == me.superior
    assert not life.career.wilful
    assert CampaignMatch.resume(SAVE).hash() == life.match.hash()


def test_a_squad_leader_who_leaves_the_field_does_so_and_answers_for_it():
    life = attacking(LEADER)
    field = life.session.battle()
    while not field.view().staff.mail:
        field.commit([], "turn")
    me = field.view().staff.knows.me
    field.commit([], "turn")
    field.commit([Command((me,), Order(Withdraw()))], "turn")
    assert isinstance(life.match.game.battle.state.minds[me].order.task, Withdraw)
    assert life.leave_battles().waiting in ("improved", "disobeyed")
    assert_books_balance(life.match)


def test_a_captain_has_a_wing_of_two_squads():
    life = attacking(CAPTAIN)
    field = life.session.battle()
    view = field.view()
    me = view.staff.knows.me
    wing = [each.id for each in view.briefing.army.values() if each.superior == me]
    assert (view.briefing.army[me].role, len(wing)) == ("commander", 2)
    order = Order(Go((view.unit(me).cell,)))
    field.commit([Command((wing[0],), order)], "turn")
    assert field.view().staff.ledger[0].order == order
    assert life.leave_battles().career.battles == 1
    assert_books_balance(life.match)


def test_the_enemy_begins_with_less_heart_against_a_dreaded_leader():
    def morale(dread):
        life = Life(plain=land(foe_at=4)).rise_to(LEADER)
        life.him.known = {"dread": dread}
        order = campaign.Order(campaign.Attack(life.lord("green").cell))
        life.match.commit({"blue": [campaign.Command(life.army.id, order)], "red": []})
        ours, units = life.match.post("red").colour, life.match.game.battle.world.units.values()
        return next(unit.morale for unit in units if unit.side != ours and unit.role == "squad")

    assert morale(0) - morale(20) == 20 * 35 // 100
    assert morale(0) - morale(100) == 15


@pytest.mark.parametrize(("rank", "squads"), [(LEADER, 1), (CAPTAIN, 2)])
def test_a_sortie_is_fought_with_his_own_squads_and_their_dead_stay_dead(rank, squads):
    life = Life("careers.fights.outpost.morale=100", saved=True).rise_to(rank)
    before, field = life.army.men, life.choose("outpost", "attack").session.battle()
    assert [each.men for each in field.view().army() if each.role == "squad"] == [30] * squads
    assert CampaignMatch.resume(SAVE).hash() == life.match.hash()
    while not field.view().outcome:
        field.commit([], "turn")
    tallies = field.view().outcome.tallies
    life.leave_battles()
    assert tallies["blue"].men == 27 * squads
    assert before - life.army.men == tallies["red"].dead + tallies["red"].captured > 0
    assert_books_balance(life.match)


def test_he_is_not_called_to_a_battle_against_a_handful():
    life = Life(plain=land(foe_at=4)).rise_to(LEADER)
    foe, ctx = life.lord("green"), life.match.game.ctx
    for squad in foe.squads:
        ctx.lose(foe, squad, squad.men - 2, "home")
    attack = campaign.Command(life.army.id, campaign.Order(campaign.Attack(foe.cell)))
    life.match.commit({"blue": [attack], "red": []})
    assert life.session.battle() is None and life.career.battles == 1
