"""Every leader is somebody, and learns as he rises."""

from support.battle_cases import Case, squad

from tigertally.core.battle.formulas.new_leaders import new_leader
from tigertally.core.battle.protocol.events import LeaderFell, Promoted
from tigertally.core.battle.referee import wounds
from tigertally.core.files.rules.loading import load_rules

RULES = load_rules()
SPEARS, BOWS = RULES.troops["spears"], RULES.troops["bows"]


def test_generated_leaders_differ_in_name_attributes_and_temper():
    leaders = [new_leader(RULES, seed, SPEARS) for seed in range(200)]
    assert len({each.name for each in leaders}) > 150
    assert {each.temper for each in leaders} == set(RULES.tempers)
    assert (
        {each.strength for each in leaders} == {each.agility for each in leaders} == {*range(3, 8)}
    )


def test_he_learns_a_skill_that_suits_his_men_at_each_level_and_forgets_none():
    top = RULES.leaders.levels[-1]
    for seed in range(20):
        skills = [new_leader(RULES, seed, SPEARS, points).skills for points in (0, 10, 30, top)]
        assert [len(each) for each in skills[:3]] == [0, 1, 2]
        assert skills[3][:2] == skills[2] and "marksman" not in skills[3]
        assert "marksman" in new_leader(RULES, seed, BOWS, top).skills


def test_the_man_who_takes_over_has_a_name():
    case = Case("a...v")
    field = case.field()
    wounds.lose_man(field, case["a"], 0, "killed")
    (event,) = [each for each in field.events if type(each) is LeaderFell]
    family, given = event.successor.split()
    assert any(name.startswith(family) for name in RULES.lives.names.families)
    assert any(name.startswith(given) for name in RULES.lives.names.given)


def test_a_leader_who_gains_a_level_in_battle_gains_a_skill():
    case = Case("av", a=squad()).lay().rout("v")
    event = case.last(Promoted, "a")
    assert (event.level, case["a"].leader.skills) == (1, (event.skill,))
