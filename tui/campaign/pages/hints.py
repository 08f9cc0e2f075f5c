"""The next thing for a newcomer to try. It follows from the view, and from what he has pressed."""

from collections.abc import Collection, Sequence

from tigertally.core.base.grid import Cell
from tigertally.core.campaign.protocol.dispatches import ArmyStatus
from tigertally.core.campaign.protocol.orders import Command, Task
from tigertally.core.campaign.view.agenda import AgendaItem
from tigertally.core.campaign.view.view import CampaignView

_SCHOOLING = 60  # days, after which he needs no hints
_PATIENCE = 3  # days, after which a hint that he has not taken gives way to the next


def next_hint(
    view: CampaignView,
    army: ArmyStatus,
    cursor: Cell,
    drafts: Sequence[Command],
    items: Sequence[AgendaItem],
    tried: Collection[str],
    shown: dict[str, int],
) -> str:
    """`shown` holds the day on which each was first given, and is added to."""
    if view.outcome or view.day > _SCHOOLING:
        return ""
    force, matters = army.force, {item.matter for item in items}
    several, foes = len(view.armies()) > 1, bool(view.staff.enemies())
    tasked = any(isinstance(each.order.bid, Task) for each in drafts)
    busy = any(each.orders for each in view.armies()) or bool(view.staff.sent)
    unsent = bool(force.squads) and not tasked and (view.day == 1 or not busy)
    # Each is shown while its time is ripe, until one of its actions has been tried.
    lessons: list[tuple[bool, str, str]] = [
        (not force.squads and not several, "officers",
         "{officers} opens your own pages: find work, earn coin, make a name."),
        (several and unsent and cursor == force.cell, "next previous send",
         "{next} picks an army, and {chief} comes back to your own."),
        (unsent and cursor == force.cell, "send",
         "Point where to go: {map.arrows}, {find} a name, {enemy} an enemy."),
        (unsent, "send order", "{send} drafts that order; {order} lists the others."),
        (bool(drafts), "commit until_news", "{commit} sends your drafts, and a day passes."),
        (busy and not drafts, "until_news",
         "Press {until_news} to let the days run until there is news."),
        ("threat" in matters, "enemy order",
         "{enemy} points at the enemy, and {order} shows what you can do."),
        (bool(items), "briefing", "{briefing} opens the briefing: what needs deciding, and how."),
        (bool(matters & {"thirst", "short", "cut", "starving"}) or foes, "layer",
         "{layer} shades how far its grain reaches; again, where it can drink."),
        ("coin" in matters, "muster",
         "{muster} musters the army: recruit while you are in a town."),
        (several, "delegate",
         "{delegate} trusts an army to its commander, so you need not watch it."),
        (True, "why", "{why} shows the sums of grain, pace and water, and every roll."),
    ]  # fmt: skip
    ripe = (text for due, keys, text in lessons if due and not {*keys.split()} & {*tried})
    hint = next((text for text in ripe if view.day < shown.get(text, view.day) + _PATIENCE), "")
    shown.setdefault(hint, view.day)
    return hint
