"""Fits a running game to a changed rule set."""

from collections.abc import Callable
from fnmatch import fnmatchcase
from functools import cache

from ...base.errors import BadInput
from ...base.ids import Side
from ...base.messages import message
from ...base.records import replace
from ...rules.profile import most_breath
from ...rules.ruleset import Rules
from ..protocol.dispatches import SideDifficulty
from ..world.roster import profile_of, recount, set_pools
from .state import BattleState

_AT_MUSTER = (
    "time.turn_rounds", "time.skirmish_rounds", "morale.start", "leaders.experience",
    "leaders.life", "leaders.temper", "troops.*.weapon", "troops.*.armour", "troops.*.missile",
    "troops.*.tool", "missiles.*.ammunition", "props.*.life", "profiles.most_altered",
    "post.scout", "post.commander", "stacking.squad", "movement.most_load",
)  # fmt: skip


@cache
def read_at_muster(key: str) -> bool:
    """Whether the armies of a running game were set out by this value, and so outlast it."""
    return any(fnmatchcase(key, pattern) for pattern in _AT_MUSTER)


def refit(
    old: Rules,
    new: Rules,
    state: BattleState,
    difficulties_now: Callable[[], dict[Side, SideDifficulty]],
) -> None:
    """Refuses, changing nothing, if the game may lean on something that the new rules lack."""
    problems = [
        message("battle.rule_in_use", key=f"{table}.{name}")
        for table in old.__struct_fields__
        if isinstance(entries := getattr(old, table), dict)
        for name in entries
        if name not in getattr(new, table)
    ]
    problems += [
        message("battle.symbol_in_use", key=f"terrain.{name}.symbol")
        for name, terrain in old.terrain.items()
        if new.terrain.get(name, terrain).symbol != terrain.symbol
    ]
    problems += [
        message("battle.formations_in_use", key=f"troops.{name}.formations")
        for name, troop in old.troops.items()
        if troop.formations and not new.troops.get(name, troop).formations
    ]
    if problems:
        raise BadInput(*problems)
    difficulties = difficulties_now()
    for side, army in state.world.sides.items():
        army.bias = difficulties[side].bias
    for staff in state.staffs.values():
        staff.briefing = replace(staff.briefing, difficulty=difficulties[staff.knows.side])
        if staff.knows.me in state.world.units:
            more = new.post.riders - old.post.riders if staff.all_riders == old.post.riders else 0
            more = max(more, -staff.riders)
            staff.riders, staff.all_riders = staff.riders + more, staff.all_riders + more
    for unit in state.world.units.values():
        if not unit.figure:
            most = most_breath(new.profiles, profile_of(new, unit))
            for index, man in enumerate(unit.men):
                set_pools(unit, index, man.life, min(man.breath, most))
            recount(new, unit)
