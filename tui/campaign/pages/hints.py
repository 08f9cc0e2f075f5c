"""The part that tells a newcomer what to try next, from the view and from what he has pressed."""

from tigertally.core.campaign.protocol.orders import Task

from ...toolkit.page import Part
from ...toolkit.sheet import Line
from ...toolkit.text import Phrase, tr
from .view_page import CampaignViewPage

_LAST_DAY = 60  # after which he needs no hints
_DAYS_SHOWN = 3  # after which a hint that he has not taken gives way to the next


class Hints(Part):
    def __init__(self, page: CampaignViewPage) -> None:
        self.page, self.on = page, True
        self._tried = set[str]()
        self._first_shown: dict[Phrase, int] = {}

    def intercept(self, action: str) -> bool:
        self._tried.add(action)
        return False

    def do_hints(self) -> None:
        self.on = not self.on
        off = tr("Hints are off. {key[war_orders.hints]} brings them back.")
        self.page.say(tr("Hints are on.") if self.on else off, "")

    def line(self) -> Line:
        view = self.page.view
        if not self.on or view.outcome or view.day > _LAST_DAY or not view.commands:
            return ()
        for due, actions, text in self._lessons():
            if not due or self._tried.intersection(actions.split()):
                continue
            if view.day < self._first_shown.setdefault(text, view.day) + _DAYS_SHOWN:
                off = tr("({key[war_orders.hints]}: no hints)")
                return [(tr("Try: {hint}", hint=text()), "war-hint"), (f" {off}", "faint")]
        return ()

    def _lessons(self) -> list[tuple[bool, str, Phrase]]:
        """Whether each is due, and the actions that show that it has been learned."""
        page = self.page
        view, force, drafts, items = page.view, page.own.force, page.drafted(), page.items()
        matters = {item.matter for item in items}
        several, foes = len(view.armies()) > 1, bool(view.staff.enemies())
        tasked = any(isinstance(each.order.bid, Task) for each in drafts)
        busy = any(each.orders for each in view.armies()) or bool(view.staff.sent)
        unsent = bool(force.squads) and not tasked and (view.day == 1 or not busy)
        return [
            (not force.squads and not several, "officers", Phrase(
                "{key[war_orders.officers]} opens your own pages: find work, earn coin, make a "
                "name.")),
            (several and unsent and page.cursor == force.cell, "next previous send", Phrase(
                "{key[war_watch.next]} picks an army, and {key[war_watch.chief]} comes back to "
                "your own.")),
            (unsent and page.cursor == force.cell, "send", Phrase(
                "Point where to go: {key[map.arrows]}, {key[land.find]} a name, "
                "{key[war_watch.enemy]} an enemy.")),
            (unsent, "send order", Phrase(
                "{key[war_orders.send]} drafts that order; {key[war_orders.order]} lists the "
                "others.")),
            (bool(drafts), "commit until_news", Phrase(
                "{key[war_orders.commit]} sends your drafts, and a day passes.")),
            (busy and not drafts, "until_news", Phrase(
                "Press {key[war_orders.until_news]} to let the days run until there is news.")),
            ("threat" in matters, "enemy order", Phrase(
                "{key[war_watch.enemy]} points at the enemy, and {key[war_orders.order]} shows "
                "what you can do.")),
            (bool(items), "briefing", Phrase(
                "{key[war_watch.briefing]} opens the briefing: what needs deciding, and how.")),
            (bool(matters & {"thirst", "short", "cut", "starving"}) or foes, "layer", Phrase(
                "{key[war_watch.layer]} shades how far its grain reaches; again, where it can "
                "drink.")),
            ("coin" in matters, "muster", Phrase(
                "{key[war_watch.muster]} musters the army: recruit while you are in a town.")),
            ("standoff" in matters, "fronts", Phrase(
                "{key[war_orders.fronts]} shows each standoff, and what you can try there.")),
            ("hoard" in matters, "town", Phrase(
                "{key[war_orders.town]} builds in a town, or searches it for an officer.")),
            (len(view.briefing.names) > 2, "envoys", Phrase(
                "{key[war_orders.envoys]} sends an envoy: you cannot fight everyone.")),
            (several, "delegate", Phrase(
                "{key[war_orders.delegate]} trusts an army to its commander, so you need not "
                "watch it.")),
            (True, "why", Phrase(
                "{key[war_watch.why]} shows the sums of grain, pace and water, and every roll.")),
        ]  # fmt: skip
