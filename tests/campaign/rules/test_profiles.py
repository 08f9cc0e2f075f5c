"""A character is the same man in battle as on his sheet."""

from support.campaign_cases import RULES, CampaignCase, country
from support.campaign_stage import named
from support.stage import Stage

from tigertally.core.battle.formulas.condition import profile_of
from tigertally.core.battle.view.view import View
from tigertally.core.campaign.protocol import orders as o
from tigertally.core.rules.profile import Profile
from tigertally.tui.battle.render.unit_sheet import unit_sheet
from tigertally.tui.toolkit.dialogues import Reader

STRONG = Profile(body=1)


def battle():
    case = CampaignCase(
        country(), [named("Li", 30, 1, officers=[{"name": "Wu"}])], [named("Foe", 31, 1)]
    )
    force = case.red[0]
    for id in (force.commander, *force.officers):
        case.world.people[id].character.profile = STRONG
    lead = o.Appoint(force.officers[0], "leader", force.squads[0].id)
    case.order(force, lead, o.Attack(case.blue[0].cell)).game.play_day([force.id])
    game = case.game.battle
    units = {unit.role: unit for unit in game.world.units.values() if unit.side == "red"}
    return View(RULES, game.headquarters("red"), None), units["commander"], units["squad"]


def sheet(view, unit):
    lines = unit_sheet(view, Stage(Reader("", [])).look, view.unit(unit.id), None)
    return [" ".join("".join(text for text, _ in line).split()) for line in lines]


def test_a_commander_has_his_own_profile_life_and_breath():
    view, commander, _ = battle()
    assert profile_of(RULES, view.unit(commander.id)) == STRONG
    assert (commander.men[0].life, commander.full_breath) == (1 + 1 + 1, 2)
    (row,) = [line for line in sheet(view, commander) if line.startswith("Profile")]
    assert "Body +1" in row and "Heart" not in row


def test_a_squads_leader_has_his_own_life_and_his_men_their_troops_profile():
    view, _, squad = battle()
    assert profile_of(RULES, view.unit(squad.id)) == RULES.troops["spears"].profile
    assert [man.life for man in squad.men[:2]] == [1 + 1 + RULES.leaders.life, 1]
    assert any(
        line.startswith("his own profile") and "Body +1" in line for line in sheet(view, squad)
    )
