"""The part that makes the campaign's screen that of one man's life."""

from collections.abc import Callable, Sequence
from functools import partial

from tigertally.core.base.errors import BadInput
from tigertally.core.campaign.protocol.careers import Occasion
from tigertally.core.campaign.protocol.orders import Choose, Command, Instruction
from tigertally.core.campaign.view.aims import life_of
from tigertally.core.campaign.view.life_story import story_of
from tigertally.core.campaign.view.view import CampaignView
from tigertally.core.characters.orders import Upgrade
from tigertally.core.characters.roster import OfficerRoster
from tigertally.core.rules.characters import AttributeName

from ...common.saying import as_sentence
from ...toolkit.dialogues import Row
from ...toolkit.keys import KeyAction
from ...toolkit.page import Part
from ...toolkit.sheet import Box, Line, Sheet, wrap
from ...toolkit.text import Phrase, tr, tr_name
from ..render import layout, life, standings
from ..render.episodes import in_his_life
from .episode import BiographyPage, EpisodePage, PointsPage
from .order_forms import entry
from .ordering import OrderWriter
from .petition import HeadedList

# Without an army of his own, a man has no use for these.
_OF_COMMAND = {
    "order", "delegate", "camp", "scout", "haste", "waypoint", "then", "wait", "fronts", "envoys",
    "court", "town", "muster", "realm", "layer", "why", "briefing", "next", "previous", "hints",
}  # fmt: skip
_HELP = {
    "concede": Phrase("End this life here: he retires"),
    "officers": Phrase("Your sheet, your work, the market and your tales"),
}
_NOT_FOR_NEWS = 2  # of the status rows: the cursor's and the hint's
_UNREAD = 0.5  # seconds, in which a number cannot be meant for an episode that has just opened
_WIDE = 1000  # columns, for lines that are wrapped later


class LifeControls(Part):
    sections = ("war_life",)

    def __init__(
        self,
        orders: OrderWriter,
        roster: Callable[[], OfficerRoster],
        commit: Callable[[Sequence[Instruction]], None],
        look: Callable[[], CampaignView],
        barred: Callable[[], str | None],
    ) -> None:
        """`commit` plays the day with these besides the drafts."""
        self._orders, self._page = orders, orders.page
        self._roster, self._commit, self._look, self._barred = roster, commit, look, barred
        self._shown: Occasion | None = None
        self._in_the_ranks = False

    @property
    def _view(self) -> CampaignView:
        return self._page.view

    def _aims(self) -> list[life.AimLine]:
        return self._page.cached("aims", lambda: life.aim_lines(self._view))

    def offers(self, action: str) -> bool:
        return self._view.commands or action not in _OF_COMMAND

    def relabel(self, action: KeyAction) -> KeyAction:
        if action.name == "send" and not self._view.commands:
            return action._replace(help=tr("Answer what waits for you, or see your aims"))
        own = action.name == "concede" or (action.name in _HELP and not self._view.commands)
        return action._replace(help=_HELP[action.name].text) if own else action

    def footer_name(self, name: str) -> str:
        if name == "campaign":
            return "life_in_command campaign" if self._view.commands else "life"
        return "life_over" if self._view.outcome else name

    def guide(self) -> list[str]:
        return [
            tr(
                "This is one man's life. {key[war_life.life]} lists what you might aim at, and "
                "{key[war_orders.until_news]} lets the days run until something happens to you. "
                "You work at whatever pays best, unless you choose with {key[war_orders.officers]}."
            ),
            tr(
                "Under a lord, duties, battles and useful work earn merit, and your conduct earns "
                "favour. With enough of both you are offered the next rank. What you choose makes "
                "you known for something, and that opens doors. Death is final."
            ),
        ]

    def intercept(self, action: str) -> bool:
        waits = life_of(self._view).career.occasion
        if self._barred():
            return False
        if waits and (action == "until_news" or (action == "send" and not self._view.commands)):
            self._open(waits.episode)
            return True
        if action == "send" and not self._view.commands:
            self.do_life()
            return True
        return False

    def takes(self, key: str) -> bool:
        """Where there are no armies to number, a number is that of an aim."""
        numbers = [str(n) for n in range(1, len(self._aims()[: life.SHOWN]) + 1)]
        if self._view.commands or key not in numbers:
            return False
        self._page.card = None
        self._open(self._aims()[int(key) - 1].key)
        return True

    # What it shows.

    def paint_panel(self, sheet: Sheet, box: Box) -> None:
        view, look, x, width = self._view, sheet.look, box.x + 1, box.width - 1
        for y in range(box.y, box.y + box.height):
            sheet.put(box.x, y, look.glyph["upright"], "frame")
        rule: Line = [(look.glyph["across"] * width, "frame")]
        entries = [life.aim_entry(n, aim) for n, aim in enumerate(self._aims()[: life.SHOWN], 1)]
        aims = layout.whole_entries(entries, width, box.height // 2, "", 2)
        own = life.standing_lines(view, look, width)
        lines = layout.whole_entries(own, width, box.height - len(aims) - 1, "", 1)
        lines += [rule, *aims] * bool(aims)
        if (room := box.height - len(lines) - 1) > 1:
            lines += [rule, *standings.standing_lines(view, look, width, room)]
        sheet.lines(Box(x, box.y, width, box.height), lines)

    def hint(self) -> Line:
        career, aims = life_of(self._view).career, self._aims()
        if career.fate:
            return ()
        if career.occasion:
            said = tr("{key[war_life.life]}: {title} waits for your answer.", title=aims[0].title)
            return [(said, "warn")]
        if self._view.commands:
            titles = "; ".join(each.title for each in aims[: life.SHOWN] if not each.lacks)
            return [(tr("{key[war_life.life]}: {aims}", aims=titles), "war-hint")] if titles else ()
        said = tr("Press an aim's number, or {key[war_orders.until_news]} to let the days run.")
        return [(said, "war-hint")]

    def bring_news(self) -> None:
        """An episode opens by itself, once, under the news that led to it."""
        page, view = self._page, self._view
        occasion, news = life_of(view).career.occasion, self.news_lines()
        if view.commands and self._in_the_ranks:
            said = tr(
                "You now lead an army on the map. Move the cursor to a place, and "
                "{key[war_orders.send]} gives the order that suits it. {key[war_life.life]} still "
                "shows your aims and your standing."
            )
            news = [*news, [(said, "war-hint")]]
        self._in_the_ranks = not view.commands
        if occasion and occasion != self._shown:
            self._shown, page.card = occasion, None
            opened = EpisodePage(view, occasion.episode, self._choose, news)
            opened.deaf = True
            page.stage.open(opened)
            page.stage.after(_UNREAD, lambda: setattr(opened, "deaf", False))
        elif news and (view.commands or self._rows(news) > page.status_rows - _NOT_FOR_NEWS):
            rest = page.card.text if page.card else ()
            page.card = layout.Card(tr_name(life_of(view).him.name), [*news, *rest], [])

    def _rows(self, lines: Sequence[Line]) -> int:
        return sum(len(wrap(line, self._page.status_width, 2)) for line in lines)

    def news_lines(self) -> list[Line]:
        """For the lines under the map, where they do not hide the aims as a card would."""
        page = self._page
        return page.cached("life", lambda: life.news_lines(self._view, page.since))

    def show_the_end(self) -> None:
        page, view = self._page, self._view
        told = BiographyPage(view.rules, story_of(view), self._roster().write, page)
        if view.outcome:
            told.lines = [*self.news_lines()[:1], [], *told.lines]
            told.pinned = [(tr("{key[war_orders.leave]} goes back to the menu."), "faint")]
        page.stage.open(told)

    # What it does.

    def _open(self, key: str) -> None:
        page, career = self._page, life_of(self._view).career
        if why := self._barred():
            page.say(why)
        elif key == life.POINTS:
            page.stage.open(PointsPage(self._look, self._spend))
        elif key == life.ORDERS and career.charge:
            page.say(
                self._orders.give(Command(career.army, career.charge)) or tr("Drafted."), "draft"
            )
        else:
            page.stage.open(EpisodePage(self._view, key, self._choose, ()))

    def _choose(self, choice: Choose) -> None:
        if why := self._view.why_not(choice):
            self._open(choice.episode)
            self._page.say(as_sentence(why))
        else:
            self._commit([choice])

    def _spend(self, name: AttributeName) -> str:
        try:
            at_once = self._roster().give(life_of(self._view).career.person, Upgrade(name))
        except BadInput as error:
            return as_sentence(error)
        return "" if at_once else tr("It is done when the day is played.")

    def do_life(self) -> None:
        view, episodes = self._view, self._view.rules.careers.episodes
        if view.outcome:
            self.show_the_end()
            return
        rows: list[Row] = []
        for number, aim in enumerate(self._aims(), 1):
            about = in_his_life(view, episodes[aim.key].text) if aim.key in episodes else ""
            told: list[Line] = [[(about, "")]]
            if aim.lacks:
                told.insert(0, [(tr("Needs {lacks}.", lacks=aim.lacks), "warn")])
            key, ink = str(number) * (number < 10), "faint" * bool(aim.lacks)
            rows.append(entry(key, aim.title, told, partial(self._open, aim.key), ink))
        rows.append(entry("s", tr("Your story so far"), [], self.show_the_end))
        page = HeadedList(tr("What to aim at"), rows)
        facts = life.standing_lines(view, self._page.stage.look, _WIDE) if view.commands else []
        dot = f" {self._page.stage.look.glyph['dot']} ", "faint"
        page.heading = [[span for line in facts for span in (dot, *line)][1:]] * bool(facts)
        page.detail_rows = 3
        self._page.stage.open(page)
