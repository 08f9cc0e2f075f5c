"""The districts whose ground a lord knows: where his men have been, and what he is told of."""

from ...base.grid import around
from ...maps.campaign_map import CampaignMap
from ...rules.ruleset import Rules
from .staff import CampaignStaff


def chart(rules: Rules, land: CampaignMap, staff: CampaignStaff) -> None:
    if staff.charted is None:
        return
    sight, cells = rules.campaign.sight.sure, [hold.cell for hold in staff.holds.values()]
    for status in staff.statuses.values():
        x, y = status.force.cell
        cells += [land.clamp((x + sight * dx, y + sight * dy)) for dx, dy in around((0, 0))]
        cells.append((x, y))
    found = {land.region.item(y, x) for x, y in cells}
    if not found.issubset(staff.charted):
        staff.charted = sorted(found.union(staff.charted))
