"""What a kit weighs, and how heavy a load it is for a man."""

from functools import lru_cache

from .ruleset import Rules
from .troops import Kit


def weight_of(rules: Rules, kit: Kit) -> int:
    return (
        rules.weapons[kit.weapon].weight
        + rules.armour[kit.armour].weight
        + (rules.missiles[kit.missile].weight if kit.missile else 0)
        + (rules.tools[kit.tool].weight if kit.tool else 0)
    )


@lru_cache(256)
def load_of(rules: Rules, kit: Kit, strength: int) -> int:
    """Each started step of weight beyond what the strength carries freely."""
    excess = weight_of(rules, kit) - strength * rules.movement.carry
    return max(0, -(-excess // rules.movement.load_step))
