"""How near each side is to winning by its towns, as far as a lord has heard."""

from collections import Counter

from ..protocol.dispatches import CampaignBriefing, Goal
from ..protocol.events import NearsVictory, Who
from .staff import CampaignStaff, Standing

_ALARMS = 70, 90  # percent of the towns that a side needs
_MOST_KEPT = 64


def towns_to_win(briefing: CampaignBriefing, goal: Goal) -> int:
    return -(-goal.share * briefing.towns // 100)


def towns_held(staff: CampaignStaff) -> Counter[str]:
    return Counter([hold.side for hold in staff.holds.values() if hold.kind == "town"])


def review_standings(briefing: CampaignBriefing, staff: CampaignStaff, month: int) -> None:
    """Each evening: warns of a side that has come near its goal, and keeps a record."""
    towns, day = towns_held(staff), staff.today
    for side in briefing.names:
        goals = [goal for goal in briefing.goals if goal.share and goal.side in (None, side)]
        if needed := min([towns_to_win(briefing, goal) for goal in goals], default=0):
            alarms = len([each for each in _ALARMS if 100 * towns[side] >= each * needed])
            if alarms > staff.alarms.get(side, 0) and staff.standings:
                staff.notice(NearsVictory(day, Who(0, side, "", (0, 0)), towns[side], needed))
            if alarms:
                staff.alarms[side] = max(alarms, staff.alarms.get(side, 0))
    kept = staff.standings
    # A long war keeps every second record, and so takes them ever further apart.
    gap = kept[1].day - kept[0].day if kept[1:] else min(month, max(1, briefing.days // month))
    if not kept or day - kept[-1].day >= gap:
        now = Standing(day, {side: towns[side] for side in briefing.names})
        staff.standings = [*(kept[::2] if len(kept) >= _MOST_KEPT else kept), now]
