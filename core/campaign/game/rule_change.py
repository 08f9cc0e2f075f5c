"""Fits a running campaign to a changed rule set."""

from collections.abc import Iterator
from fnmatch import fnmatchcase

from msgspec import Struct
from msgspec.structs import replace

from ...base.errors import BadInput
from ...battle.protocol.dispatches import SideDifficulty
from ...maps.marching import passable
from ...rules.ruleset import Rules
from .game import CampaignGame

_AT_MUSTER = ("troops.*.weapon", "troops.*.armour", "troops.*.missile", "troops.*.tool")


def read_at_muster(key: str) -> bool:
    """Whether men already raised keep what this value gave them."""
    return any(fnmatchcase(key, pattern) for pattern in _AT_MUSTER)


def _taken_away(old: object, new: object, key: str = "") -> Iterator[str]:
    if isinstance(old, Struct):
        for name in old.__struct_fields__:
            yield from _taken_away(getattr(old, name), getattr(new, name, None), f"{key}{name}.")
    elif isinstance(old, dict) and isinstance(new, dict):
        entries = (name for name, entry in old.items() if isinstance(entry, Struct))
        yield from (f"{key}{name}" for name in entries if name not in new)


def obstacles(war: CampaignGame, new: Rules) -> list[str]:
    """Why the campaign as it stands could not go on by these rules."""
    if war.battle:
        return ["a battle is being fought; change the rules when it is over"]
    armies = war.world.armies.values()
    found = [
        f"{key}: this campaign began with it, so it cannot be taken away"
        for key in _taken_away(war.rules, new)
    ]
    found += [
        f"troops.{name}.formations: squads of this campaign need at least one"
        for name, troop in war.rules.troops.items()
        if troop.formations and not new.troops.get(name, troop).formations
    ]
    # These name no army, since whoever asks may not know of it.
    if any(squad.men > new.stacking.squad for army in armies for squad in army.squads):
        found.append("stacking.squad: squads with more men than that are in the field")
    if not all(passable(new.marching, war.land, army.cell) for army in armies):
        found.append("marching: an army stands where it then could not")
    return found


def refit(war: CampaignGame, new: Rules, means: dict[str, SideDifficulty]) -> CampaignGame:
    """Refuses, changing nothing, if the campaign leans on something that the new rules lack."""
    if problems := obstacles(war, new):
        raise BadInput(*problems)
    state = war.state
    for side, power in war.world.powers.items():
        power.bias = means[side].bias
        state.briefings[side] = replace(state.briefings[side], means=means[side])
    for staff in state.staffs.values():
        staff.way = []
    state.battle = b""
    return CampaignGame(new, war.land, state)
