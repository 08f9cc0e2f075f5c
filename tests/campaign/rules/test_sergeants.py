"""A squad without an officer has a sergeant who is somebody, and a leader's pool is his own."""

from support.campaign_cases import RULES, CampaignCase, country
from support.campaign_stage import named

from tigertally.core.battle.game.game import BattleGame
from tigertally.core.battle.referee import verdict, wounds
from tigertally.core.battle.referee.context import RoundContext
from tigertally.core.campaign.formulas.sergeants import sergeant_of
from tigertally.core.campaign.protocol import orders as o


def armies(squads=1):
    red = named("Li", 30, squads, officers=[{"name": "Wu"}])
    return CampaignCase(country(), [red], [named("Foe", 31, 1)])


def after_a_battle(befalls):
    """Returns the squad, its sergeant before, and whoever led it when the battle ended."""
    case = armies()
    force = case.red[0]
    before = sergeant_of(RULES, force.squads[0])
    case.order(force, o.Attack(case.blue[0].cell)).game.play_day([force.id])
    battle: BattleGame = case.game.battle
    (unit,) = [u for u in battle.world.units.values() if (u.side, u.role) == ("red", "squad")]
    assert unit.leader == before
    befalls(RoundContext(RULES, battle.world, battle.dice), unit)
    verdict.concede(battle.world, ["blue"])
    case.game.play_day([])
    return force.squads[0], before, unit.leader


def test_what_he_gains_in_a_battle_he_keeps():
    squad, before, leader = after_a_battle(
        lambda field, unit: wounds.credit_leader(field, unit, 10)
    )
    assert sergeant_of(RULES, squad) == leader
    assert (leader.name, leader.experience, len(leader.skills)) == (before.name, 10, 1)


def test_the_man_who_took_over_when_he_fell_stays_in_his_place():
    squad, before, leader = after_a_battle(
        lambda field, unit: wounds.lose_man(field, unit, 0, "killed")
    )
    assert sergeant_of(RULES, squad) == leader != before


def test_a_leader_who_is_given_another_squad_takes_his_pool_with_him():
    case = armies(2)
    force = case.red[0]
    (first, second), officer = force.squads, force.officers[0]
    case.order(force, o.Appoint(officer, "leader", first.id)).days()
    first.experience, second.experience = 2000, 1500
    case.order(force, o.Appoint(officer, "leader", second.id)).days()
    assert (first.experience // 100, second.experience // 100) == (15, 20)  # a day's drill apart
