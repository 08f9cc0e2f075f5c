"""Begins and plays matches, and checks what must hold after every turn of any of them."""

from collections import Counter
from functools import cache

from tigertally.core.base.grid import cell_name
from tigertally.core.base.ids import SIDES
from tigertally.core.files.rules.loading import load_rules
from tigertally.core.files.scenarios.battles import checked, load_scenario
from tigertally.core.files.toml.reader import Source
from tigertally.core.match.battle.match import BattleMatch
from tigertally.core.saves.save_file import Setup

DIFFICULTIES = ("god", "wizard", "mortal", "saint")
OF_THE_STRENGTH = ("squad", "stragglers", "figure")


@cache
def shipped(name):
    return load_scenario(load_rules(), name)


def begin(scenario, seed=0, difficulty="mortal", red="ai", blue="ai", rules=None):
    """The scenario is a shipped name or one already read. A side with no bot is the test's."""
    bots = {side: bot for side, bot in (("red", red), ("blue", blue)) if bot}
    scenario = shipped(scenario) if isinstance(scenario, str) else scenario
    setup = Setup("test", scenario.title, seed, "red", difficulty, None, bots)
    return BattleMatch.begin(rules or load_rules(), scenario, setup)


def play(match, turns, after=lambda match: None):
    for _ in range(turns):
        if not match.over:
            match.commit({})
            after(match)
    return match


def assert_sound(match):
    world, rules = match.game.world, match.game.rules
    units = list(world.units.values())
    for side in SIDES:
        tally = world.sides[side].tally
        army = [unit for unit in units if unit.side == side and unit.role in OF_THE_STRENGTH]
        men = [man.number for unit in army for man in unit.men]
        assert len(men) + tally.dead + tally.captured + tally.left == tally.men
        assert len(set(men)) == len(men), "a man is in two places"
        pooled = sum(unit.experience for unit in army)
        assert pooled + tally.experience_lost == tally.experience + tally.experience_gained
        assert 0 <= tally.dead_fleeing <= tally.dead
    for role in ("squad", "figure"):
        cells = Counter(unit.cell for unit in units if unit.role == role)
        assert max(cells.values(), default=1) == 1, f"two {role}s share a cell"
    for unit in units:
        assert world.ground.holds(unit.cell)
        assert 1 <= len(unit.men) <= rules.stacking.squad
        assert unit.breath == sum(man.breath for man in unit.men)
        assert all(man.breath >= 0 for man in unit.men)
        if unit.role == "squad":
            foes = [world.units[id] for id in unit.foes]
            assert all(unit.id in foe.foes and foe.lull == unit.lull for foe in foes)
            assert foes or not unit.lull
    longest = (world.turns + rules.rout.pursuit_turns) * world.turn_rounds
    assert world.round < longest or match.over, "the battle outlasts its time limit"


def built(plain, rules=None):
    return checked(rules or load_rules(), plain, Source("test", ""))


def squad(name, cell, troop="spears", men=20, **more):
    return {"name": name, "troop": troop, "men": men, "at": cell_name(cell), **more}


def unit_named(match, name):
    for staff in match.game.state.staffs.values():
        for posting in staff.briefing.army.values():
            if posting.name == name:
                return match.game.world.units[posting.id]
    raise KeyError(name)
