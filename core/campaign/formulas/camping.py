"""What a day in camp comes to, for the referee and for the camp's menu."""

from ...maps.campaign_map import CampaignMap
from ...rules.ruleset import Rules
from .forces import Army, Holding
from .logistics import season_of


def dug(rules: Rules, success: bool) -> int:
    """Percent of a fortified camp."""
    return rules.campaign.works.dig // (1 if success else 2)


def foraged(
    rules: Rules, land: CampaignMap, force: Army, town: Holding | None, success: bool
) -> int:
    """`town` is the seat of the district, whose troubles leave less to be found."""
    found: int = getattr(rules.campaign.grain.forage, land.terrain(force.cell), 0)
    season = season_of(rules, force)
    found = found * season.forage // 100
    return found * (town.peace if town else 100) // (100 if success else 200)
