"""Fits a running campaign to a changed rule set."""

from collections.abc import Iterator
from fnmatch import fnmatchcase

from msgspec import Struct
from msgspec.structs import replace

from ...base.errors import BadInput
from ...base.messages import Message, located, message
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


def obstacles(game: CampaignGame, new: Rules) -> list[Message]:
    """Why the campaign as it stands could not go on by these rules."""
    if game.battle:
        return [message("campaign_design.rules_in_battle")]
    armies = game.world.armies.values()
    found = [
        located(key, message("campaign_design.rule_in_use")) for key in _taken_away(game.rules, new)
    ]
    found += [
        located(f"troops.{name}.formations", message("campaign_design.formation_needed"))
        for name, troop in game.rules.troops.items()
        if troop.formations and not new.troops.get(name, troop).formations
    ]
    # These name no army, since whoever asks may not know of it.
    if any(squad.men > new.stacking.squad for army in armies for squad in army.squads):
        found.append(located("stacking.squad", message("campaign_design.squads_too_large")))
    if not all(passable(new.marching, game.land, army.cell) for army in armies):
        found.append(located("marching", message("campaign_design.army_stranded")))
    return found


def refit(game: CampaignGame, new: Rules, means: dict[str, SideDifficulty]) -> CampaignGame:
    """Refuses, changing nothing, if the campaign leans on something that the new rules lack."""
    if problems := obstacles(game, new):
        raise BadInput(*problems)
    state = game.state
    for side, power in game.world.powers.items():
        power.bias = means[side].bias
        state.briefings[side] = replace(state.briefings[side], means=means[side])
    for staff in state.staffs.values():
        staff.way = []
    state.battle = b""
    return CampaignGame(new, game.land, state)
