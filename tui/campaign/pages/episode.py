"""The pages of a life: an episode, the spending of points, and the biography."""

from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from tigertally.core.campaign.protocol import episode_checks
from tigertally.core.campaign.protocol.orders import Choose
from tigertally.core.campaign.view.aims import life_of, options
from tigertally.core.campaign.view.life_story import LifeStory
from tigertally.core.campaign.view.view import CampaignView
from tigertally.core.characters.character import Character
from tigertally.core.characters.growth import upgrade_cost
from tigertally.core.characters.requirements import within_reach
from tigertally.core.characters.schema import file_stem
from tigertally.core.rules.characters import ATTRIBUTES, AttributeName
from tigertally.core.rules.ruleset import Rules

from ...characters.words import MEANINGS, action_title, attribute_name, tier_name
from ...common.file_prompts import ask_where
from ...toolkit.dialogues import Chooser, Reader, Row
from ...toolkit.page import Page
from ...toolkit.sheet import Line, pad, width_of
from ...toolkit.text import join_list, tr, trn
from ..render import biography, episodes
from .order_forms import entry
from .petition import HeadedList

_LISTED = 4  # things that a point opens


class EpisodePage(HeadedList):
    detail_rows = 3
    footer = "petition"

    def __init__(
        self, view: CampaignView, name: str, choose: Callable[[Choose], None], news: Sequence[Line]
    ) -> None:
        s, episode = life_of(view), view.rules.careers.episodes[name]
        occasion = s.career.occasion
        lacks = [] if occasion else episode_checks.episode_lacks(s, name)
        wait = tr("It can wait until day {day}.", day=occasion.until) if occasion else ""
        # This comes first, so that a key meant for the map decides nothing.
        rows = [entry("", tr("Later"), [[(wait, "")]], lambda: None, "faint")]
        for number, option in enumerate(options(view, name), 1):
            option = option._replace(lacks=[*lacks, *option.lacks])
            title = episodes.in_his_life(view, option.choice.title, option)
            told, key = episodes.option_lines(view, option), str(number) * (number < 10)
            row = entry(
                key, title, told, partial(choose, option.choose), "faint" * bool(option.lacks)
            )
            risk = episodes.risk_words(view, option)
            rows.append(row._replace(line=[*row.line, (f"  {risk}", "faint")]))
        super().__init__(episodes.in_his_life(view, episode.title), rows)
        text: Line = [(episodes.in_his_life(view, episode.text), "scene")]
        if episode.duty:
            rest = view.rules.careers.duty_rest
            text = [*text, (" " + tr("The next duty comes {n} days later.", n=rest), "faint")]
        self.heading = [*news, [], text] if news else [text]
        self.deaf = False

    def press(self, key: str) -> None:
        if not (self.deaf and key.isdigit()):
            super().press(key)


class PointsPage(Chooser):
    """It stays open, for as many points as he likes."""

    detail_rows = 4

    def __init__(
        self, look: Callable[[], CampaignView], spend: Callable[[AttributeName], str]
    ) -> None:
        super().__init__("")
        self._look, self._spend, self._said = look, spend, ""

    def rows(self, width: int) -> Sequence[Row]:
        rules, him = self._look().rules, life_of(self._look()).him
        self.title = trn("{n} point to spend", "{n} points to spend", him.points)
        column, rows = max(width_of(attribute_name(name)) for name in ATTRIBUTES) + 1, []
        for number, name in enumerate(ATTRIBUTES, 1):
            score = him.attributes.score(name)
            cost = upgrade_cost(rules, score)
            ink = "" if cost <= him.points else "faint"
            text = pad(attribute_name(name), column) + f"{score:2} {tier_name(rules, score)}"
            price = tr("the next costs {n}", n=cost)
            line = [(f"{number}  ", "key"), (pad(text, column + 14), ink), (price, ink)]
            rows.append(Row(line, name, str(number)))
        return rows

    def detail(self, value: AttributeName) -> Sequence[Line]:
        rules, him = self._look().rules, life_of(self._look()).him
        lines: list[Line] = [[(self._said, "warn")]] if self._said else []
        step, name = rules.careers.step, attribute_name(value)
        test = tr("Every {n} points are +1 on choices that test {name}.", n=step, name=name)
        lines.append([(f"{MEANINGS[value]} ", ""), (test, "faint")])
        tier = next((t for t in rules.lives.growth.tiers if t > him.attributes.score(value)), 0)
        if tier and (opened := _opened_by(self._look(), him, value, tier)):
            lines.append([(tr("At {n}: {things}.", n=tier, things=join_list(opened)), "good")])
        return lines

    def choose(self, value: AttributeName) -> None:
        self.index, self._said = ATTRIBUTES.index(value), self._spend(value)


def _opened_by(view: CampaignView, him: Character, name: AttributeName, score: int) -> list[str]:
    rules, raised = view.rules, him.copy()
    raised.attributes = him.attributes._replace(**{name: score})
    now, then = life_of(view), life_of(view)._replace(him=raised)
    aims = [
        episodes.in_his_life(view, each.title)
        for each in rules.careers.episodes.values()
        if len(episode_checks.lacks(then, each.needs)) < len(episode_checks.lacks(now, each.needs))
    ]
    work = sorted(
        {*within_reach(rules, raised.attributes)} - {*within_reach(rules, him.attributes)}
    )
    return [*aims, *(action_title(rules, each) for each in work)][:_LISTED]


class BiographyPage(Reader):
    sections = ("biography", "list")
    footer = "biography"
    hanging = False

    def __init__(
        self,
        rules: Rules,
        story: LifeStory,
        write: Callable[[Path, str, bool], None],
        game: Page | None = None,
    ) -> None:
        """The keys with which `game` is left or looked back on work from here."""
        lines: list[Line] = [[(biography.summary(rules, story), "strong")]]
        for paragraph in biography.biography(rules, story):
            lines += [[], [(paragraph, "")]]
        super().__init__(biography.biography_title(story), lines)
        self._rules, self._story, self._write, self._game = rules, story, write, game

    def unbound(self, key: str) -> None:
        if self._game and self._game.is_key_for(key, "replay", "leave"):
            self.do_close()
            self._game.press(key)

    def do_export(self) -> None:
        def write(path: Path, overwrite: bool) -> None:
            self._write(path, biography.biography_markdown(self._rules, self._story), overwrite)
            self.pinned = [(tr("It is written in {path}.", path=path), "good")]

        name = f"{file_stem(self._story.him)}.md"
        ask_where(self.stage, tr("Write the biography as Markdown"), name, write)
