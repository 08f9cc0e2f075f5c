"""The campaign's screen on the casebook's made-up country, or on a shipped campaign."""

from stage import Stage
from warbook import RULES, Case, army, cell, country

from tigertally.core.store.savefile import Setup
from tigertally.core.table.campaign.match import WarMatch
from tigertally.core.table.campaign.solo import LordsChair
from tigertally.core.table.lobby import HomeLobby
from tigertally.tui.screens.campaign.page import CampaignPage


def named(name, at, *more, **others):
    return army(at, *more, **others) | {
        "commander": {"name": name, "temper": "steady", "free": False}
    }


class Tent(Stage):
    def go(self, at):
        """Walks the cursor to a cell at the closest zoom, and lets the preview come."""
        self.press("+", "+", "+")
        (x, y), (to_x, to_y) = self.top.cursor, cell(at)
        across, down = "right" if to_x > x else "left", "down" if to_y > y else "up"
        for key in [across] * abs(to_x - x) + [down] * abs(to_y - y):
            self.top.press(key)
        return self.paint().settle()

    @property
    def prose(self):
        """With the wrapping undone."""
        return " ".join(self.text.replace("│", " ").split())

    def force(self, name):
        return next(each for each in self.match.war.realm.armies.values() if each.name == name)

    def orders(self, name):
        return [each.bid for each in self.match.war.state.staffs[self.force(name).id].orders]


def sit(match, **options):
    stage = Tent(CampaignPage(LordsChair(match)), **options)
    stage.match = match
    return stage


def play(red=None, blue=None, level="god", land=None, save=None, size=(110, 30), **scenario):
    """Red holds Town 5, and blue, who does nothing, holds Town 70. The story is put away."""
    red, blue = red or [named("Li", 5)], blue or [named("Foe", 70)]
    scenario.setdefault("holds", {"red": [{"at": 5}], "blue": [{"at": 70}]})
    case = Case(land or country(towns=(5, 70)), red, blue, level=level, people=["red"], **scenario)
    setup = Setup("test", "Test", 1, "red", level, None, {"blue": "idle"})
    match = WarMatch(case.war, setup, case.script)
    if save:
        match.save_to(save)
    return sit(match, size=size).press("enter")


def shipped(name, side=None, level="mortal", seed=1, **options):
    return sit(HomeLobby(RULES).begin_campaign(name, level, side, seed), **options)
