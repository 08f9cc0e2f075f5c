"""Presses keys on pages and reads what they paint, with no terminal and no event loop."""

from collections import deque
from functools import cache

from support.matches import begin, built

from tigertally.core.base.grid import column_name
from tigertally.core.files.rules.loading import load_rules
from tigertally.core.match.battle.session import LocalBattleSession
from tigertally.core.match.lobby import LocalLobby
from tigertally.tui.battle.pages.battle import BattlePage
from tigertally.tui.menu.main_menu import MainMenu
from tigertally.tui.toolkit.look import Look
from tigertally.tui.toolkit.page_stack import PageStack
from tigertally.tui.toolkit.sheet import Sheet

look = cache(Look)


class Stage(PageStack):
    """Stands in for the app. It paints after every key, as the app does for a slow typist."""

    def __init__(
        self, *pages, size=(80, 24), colours=256, ascii=False, unicode_text=True, settings_file=None
    ):
        super().__init__(look(colours, ascii, unicode_text), settings_file)
        self.size, self.timers, self.has_quit = size, deque(), False
        for page in pages:
            self.open(page)
        self.paint()

    def quit(self):
        self.has_quit = True

    def repaint(self, afresh=False):
        pass

    def after(self, seconds, action):
        self.timers.append(action)

    def at_exit(self, action):
        pass

    # What a player does.

    @property
    def top(self):
        return self.pages[-1]

    def paint(self):
        self.sheet = Sheet(self.look, *self.size)
        self.paint_pages(self.sheet)
        return self

    def tick(self):
        if self.timers:
            self.timers.popleft()()
        return self.paint()

    def settle(self):
        """Lets any animation run out."""
        while self.timers:
            self.timers.popleft()()
        return self.paint()

    def press(self, *keys):
        for key in keys:
            self.top.press(key)
            self.settle()
        return self

    def type(self, text):
        return self.press(*("space" if char == " " else char for char in text))

    def resize(self, width, height):
        self.size = width, height
        return self.paint()

    def click(self, x, y, button=1):
        action = self.sheet.spot_at(x, y) if button == 1 else None
        if action:
            action()
        else:
            self.top.click(x, y, button)
        return self.settle()

    def drag(self, first, *places, button=1):
        self.click(*first, button)
        for place in places:
            self.top.drag(*place)
            self.paint()
        return self

    def point_at(self, name):
        """Walks the cursor to a cell with the arrow keys."""
        (x, y), (to_x, to_y) = self.top.cursor, cell(name)
        across, down = "right" if to_x > x else "left", "down" if to_y > y else "up"
        for key in [across] * abs(to_x - x) + [down] * abs(to_y - y):
            self.top.press(key)
        return self.paint()

    def set_field(self, name, value):
        """Turns a form's field until it shows this value."""
        self.press("home")
        for _ in range([field.label for field in self.top.fields].index(name)):
            self.press("down")
        for _ in self.top.fields[self.top.index].options:
            if value in self.top.fields[self.top.index].option.label:
                self.find(value)
                return self
            self.press("right")
        raise AssertionError(f"{name} never shows {value!r}\n{self.text}")

    # What he sees.

    @property
    def text(self):
        return self.sheet.text()

    @property
    def lines(self):
        return self.text.split("\n")

    def line_with(self, words):
        return self.lines[self.find(words)[1]]

    def find(self, words):
        """The column and row at which they begin."""
        for y, row in enumerate(self.sheet.chars):
            if words in "".join(row):
                starts = (x for x in range(len(row)) if "".join(row[x:]).startswith(words))
                return next(x for x in starts if row[x]), y
        raise AssertionError(f"{words!r} is not on the screen\n{self.text}")

    def place_of(self, name):
        """Where a cell is on the screen, by the map's rulers. Its column must have one letter."""
        x, y = cell(name)
        row = next(n for n, line in enumerate(self.lines) if line.startswith(f"{y + 1:>3}"))
        return self.sheet.chars[1].index(column_name(x)), row

    def glyph_at(self, name):
        x, y = self.place_of(name)
        return "".join(self.sheet.chars[y][x : x + 2])


def cell(name):
    letters = name.rstrip("0123456789")
    return next(x for x in range(700) if column_name(x) == letters), int(name[len(letters) :]) - 1


def paddock():
    """Open ground that no tuning of the shipped scenarios can change. It fits in 80x24."""

    def squad(name, troop, at):
        return {"name": name, "troop": troop, "men": 30, "at": at}

    return {
        "title": "The Paddock",
        "briefing": "Grass, and two armies.",
        "turns": 40,
        "map": {"ground": "\n".join(["." * 21] * 14)},
        "red": {
            "name": "Han",
            "home": "west",
            "knows_ground": True,
            "commander": {"name": "Zhang", "at": "A1"},
            "squads": [
                squad("Li", "spears", "C3"),
                squad("Wu", "bows", "C7"),
                squad("Ma", "horse", "C13"),
            ],
        },
        "blue": {
            "name": "Chu",
            "home": "east",
            "commander": {"name": "Xiang", "at": "U14"},
            "squads": [squad("Ji", "spears", "S3"), squad("Long", "swords", "S11")],
        },
    }


def battle(scenario=None, difficulty="god", seed=1, blue="idle", **options):
    """An unsaved battle: a shipped name, a scenario as its file would have it, or the paddock."""
    scenario = scenario or paddock()
    scenario = scenario if isinstance(scenario, str) else built(scenario)
    return stage_for(begin(scenario, seed, difficulty, None, blue), **options)


def stage_for(match, **options):
    return Stage(BattlePage(LocalBattleSession(match)), **options)


def menu(**options):
    return Stage(MainMenu(LocalLobby(load_rules())), **options)
