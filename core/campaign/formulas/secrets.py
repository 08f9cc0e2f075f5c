"""Springs and paths that are on no map, and serve only an army that has been shown them."""

from collections.abc import Collection

from ...base.dice import draw
from ...base.grid import Cell, distance, straight_line
from ...maps.campaign_map import CampaignMap
from ...maps.marching import passable
from ...rules.ruleset import Rules
from .territory import well_watered, within

Path = tuple[Cell, ...]


def spring_near(
    rules: Rules, land: CampaignMap, cell: Cell, known: Collection[Cell]
) -> Cell | None:
    """They lie in dry country, and in the same places in every game."""
    secrets, watered = rules.campaign.secrets, well_watered(rules, land)
    for each in within(cell, secrets.reach):
        x, y = each
        if land.holds(each) and not watered.item(y, x) and each not in known:
            if draw(0, x, y, "spring") % secrets.rarity == 0:
                if passable(rules.marching, land, each):
                    return each
    return None


def path_near(rules: Rules, land: CampaignMap, cell: Cell, known: Collection[Path]) -> Path:
    """From one road to another, straight over rough ground."""
    least, most = rules.campaign.secrets.path
    trodden = {step for path in known for each in path for step in within(each, 1)}
    near = within(cell, rules.campaign.secrets.reach)
    roads = [each for each in near if land.holds(each) and land.road.item(each[1], each[0])]

    def wild(step: Cell) -> bool:
        rough = land.terrain(step) in ("hills", "mountain", "forest", "marsh")
        return rough and not land.road.item(step[1], step[0]) and step not in trodden

    for start in roads:
        for end in roads:
            if least <= distance(start, end) <= most:
                steps = straight_line(start, end)
                if all(map(wild, steps[:-1])):
                    return (start, *steps)
    return ()
