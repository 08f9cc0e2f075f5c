"""The campaign's screen on the casebook's made-up country, or on a shipped campaign."""

from support.campaign_cases import RULES, CampaignCase, army, cell, country
from support.stage import Stage

from tigertally.core.match.campaign.match import CampaignMatch
from tigertally.core.match.campaign.session import LocalCampaignSession
from tigertally.core.match.lobby import LocalLobby
from tigertally.core.saves.save_file import Setup
from tigertally.tui.campaign.pages.campaign import CampaignPage


def named(name, at, *more, **others):
    return army(at, *more, **others) | {
        "commander": {"name": name, "temper": "steady", "free": False}
    }


class CampaignStage(Stage):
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
        return next(each for each in self.match.game.world.armies.values() if each.name == name)

    def orders(self, name):
        return [each.bid for each in self.match.game.state.staffs[self.force(name).id].orders]


def sit(match, **options):
    stage = CampaignStage(CampaignPage(LocalCampaignSession(match)), **options)
    stage.match = match
    return stage


def play(red=None, blue=None, level="god", land=None, save=None, size=(110, 30), **scenario):
    """Red holds Town 5, and blue, who does nothing, holds Town 70. The story is put away."""
    red, blue = red or [named("Li", 5)], blue or [named("Foe", 70)]
    scenario.setdefault("holds", {"red": [{"at": 5}], "blue": [{"at": 70}]})
    case = CampaignCase(
        land or country(towns=(5, 70)), red, blue, level=level, people=["red"], **scenario
    )
    setup = Setup("test", "Test", 1, "red", level, None, {"blue": "idle"})
    match = CampaignMatch(case.game, setup, case.loaded)
    if save:
        match.save_to(save)
    return sit(match, size=size).press("enter")


def shipped(name, side=None, level="mortal", seed=1, **options):
    return sit(LocalLobby(RULES).begin_campaign(name, level, side, seed), **options)
