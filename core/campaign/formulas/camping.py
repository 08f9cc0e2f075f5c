"""What a day in camp comes to, for the referee and for the camp's menu."""

from ...base.grid import Cell
from ...maps.campaign_map import CampaignMap
from ...rules.ruleset import Rules
from .forces import Holding


def dug(rules: Rules, success: bool) -> int:
    """Percent of a fortified camp."""
    return rules.campaign.works.dig // (1 if success else 2)


def foraged(
    rules: Rules, land: CampaignMap, cell: Cell, town: Holding | None, success: bool
) -> int:
    """`town` is the seat of the district, whose troubles leave less to be found."""
    found: int = getattr(rules.campaign.grain.forage, land.terrain(cell), 0)
    return found * (town.peace if town else 100) // (100 if success else 200)
