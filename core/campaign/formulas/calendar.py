"""The month and the season of a campaign's day."""

from ...rules.ruleset import Rules
from ...rules.statecraft import MONTHS


def month_of(rules: Rules, first: int, day: int) -> int:
    """From 1; or 0, like `first`, in a campaign that has no seasons."""
    return first and (first - 1 + (day - 1) // rules.campaign.calendar.month) % MONTHS + 1


def next_season(rules: Rules, first: int, day: int) -> tuple[str, int]:
    """Its name, and the day on which it begins."""
    length, seasons = rules.campaign.calendar.month, rules.statecraft
    now, begins = seasons.season_in(month_of(rules, first, day)), day + -day % length + 1
    for _ in range(MONTHS):
        if (then := seasons.season_in(month_of(rules, first, begins))) != now:
            return then, begins
        begins += length
    return now, begins
