"""The way in to a seat's officers, and a character's sheet."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from tigertally.core.characters.character import Focus
from tigertally.core.characters.growth import upgrade_cost
from tigertally.core.characters.orders import Learn, TakeUp, Upgrade
from tigertally.core.characters.roster import OfficerRoster
from tigertally.core.characters.schema import character_text, file_stem
from tigertally.core.rules.characters import ATTRIBUTES, AttributeName

from ..common.file_prompts import ask_where
from ..toolkit.dialogues import Chooser, Row, confirm
from ..toolkit.form import Form, FormField, Option
from ..toolkit.sheet import Line, table, width_of
from ..toolkit.text import Phrase, join_list, tr, tr_data, trn
from .actions_page import ActionsPage
from .chronicle_page import ChroniclePage
from .explanations import attribute_lines
from .layout import aligned, fact, with_figures
from .market_page import MarketPage
from .roster_page import RosterPage
from .sheet import health_lines, sheet_lines, work_words
from .tabs import OfficerTab, OfficerTabs
from .words import (
    as_sentence,
    attribute_name,
    skill_title,
    tier_name,
)

FOCUSES: dict[Focus, tuple[Phrase, Phrase]] = {
    "both": (Phrase("both"), Phrase("Each success adds to whichever is lower.")),
    "efficiency": (
        Phrase("efficiency"),
        Phrase("Each success adds to Efficiency, which raises his output."),
    ),
    "quality": (
        Phrase("quality"),
        Phrase("Each success adds to Quality, which raises his chance."),
    ),
}


class OfficerPage(OfficerTab):
    title = Phrase("Sheet")
    sections = ("officer-sheet", *OfficerTab.sections)

    def __init__(
        self,
        roster: OfficerRoster,
        id: int | None = None,
        pass_day: Callable[[], bool | None] | None = None,
        journeys: Mapping[Phrase, Callable[[], None]] | None = None,
    ) -> None:
        """With `pass_day`, days can be passed from here; it returns true to stop a run of them."""
        id = roster.entries()[0].id if id is None else id
        shared = OfficerTabs(roster, id, pass_day, journeys or {})
        super().__init__(shared)
        others = ActionsPage, MarketPage, ChroniclePage, RosterPage
        shared.tabs = [self, *(tab(shared) for tab in others)]

    def hint(self) -> str:
        return tr(
            "Work and battle bring experience, and each level an upgrade point to spend here. "
            "Press 2 to find him work."
        )

    def heading(self, width: int) -> Line:
        return self._table(width)[0]

    def rows(self, width: int) -> Sequence[Row]:
        return [*map(Row, self._table(width)[1:], ATTRIBUTES)]

    def _table(self, width: int) -> list[Line]:
        """The heading is measured with the rows."""
        him, rules = self.him, self.rules
        lines: list[Line] = [[("", ""), ("", ""), (tr("tier"), "faint"), (tr("+1 costs"), "faint")]]
        for name, score in zip(ATTRIBUTES, him.attributes, strict=True):
            cost, capped = upgrade_cost(rules, score), score >= rules.lives.growth.most
            lines.append([
                (attribute_name(name), ""), (f"{score:2}", "strong"), (tier_name(rules, score), ""),
                ("" if capped else str(cost), "good" if cost <= him.points else "faint"),
            ])  # fmt: skip
        lines = table(lines, gap=1)
        widest = max(width_of("".join(text for text, _ in line)) for line in lines)
        return with_figures(lines, min(width, widest + 1), texts=3)

    def beneath(self, value: AttributeName) -> Sequence[Line]:
        return attribute_lines(self.rules, self.him.attributes, value)

    def detail(self, value: AttributeName) -> Sequence[Line]:
        rules, him = self.rules, self.him
        work = fact(tr("Work"), work_words(rules, him))
        return aligned([*health_lines(rules, him), work, *sheet_lines(rules, him)])

    def do_upgrade(self) -> None:
        name = self.selection()
        attribute, score = attribute_name(name), self.him.attributes.score(name) + 1
        self.give(Upgrade(name), tr("{attribute} is now {n}.", attribute=attribute, n=score))

    def do_trade(self) -> None:
        him, rules, trades = self.him, self.rules, []
        for name in sorted(rules.lives.skills, key=lambda name: (-him.skills.get(name, 0), name)):
            work = join_list(
                tr_data(a.title) for a in rules.lives.actions.values() if a.skill == name
            )
            so_far = trn("{n} success so far.", "{n} successes so far.", him.skills.get(name, 0))
            trades.append(Option(skill_title(rules, name), name, f"{so_far} {as_sentence(work)}"))
        focuses = [Option(label(), focus, text()) for focus, (label, text) in FOCUSES.items()]

        def accept(chosen: dict[str, Any]) -> str | None:
            order = TakeUp(chosen["trade"], chosen["focus"])

            def take_up() -> None:
                self.give(order, tr("His trade: {trade}.", trade=skill_title(rules, order.trade)))

            if order.trade != him.trade and (him.efficiency or him.quality):
                loss = tr(
                    "Change, and lose Efficiency {efficiency} and Quality {quality}",
                    efficiency=him.efficiency,
                    quality=him.quality,
                )
                self.stage.open(confirm(tr("Leave his trade?"), loss, take_up))
            else:
                take_up()
            return None

        fields = [
            FormField.at("trade", tr("Trade"), trades, him.trade),
            FormField.at("focus", tr("Focus"), focuses, him.focus),
        ]
        self.stage.open(Form(tr("Take up a trade"), fields, accept))

    def do_export(self) -> None:
        def write(path: Path, overwrite: bool) -> None:
            self.roster.write(path, character_text(self.rules, self.him), overwrite)
            done = tr("He is in {path}, and can be carried into another scenario.", path=path)
            self.say(done, "good")

        ask_where(self.stage, tr("Write his file"), f"{file_stem(self.him)}.toml", write)

    def do_learn(self) -> None:
        skills, lines = self.rules.skills, []
        for name, skill in skills.items():
            cause = self.roster.refusal(self.entry.id, Learn(name))
            title = tr_data(skill.title), "faint" if cause else "strong"
            lines.append([title, (str(cause) if cause else tr_data(skill.text), "")])

        def learn(name: str) -> None:
            skill = tr_data(skills[name].title)
            self.give(Learn(name), tr("His squad can now use {skill}.", skill=skill))

        rows = [*map(Row, table(lines), skills)]
        self.stage.open(Chooser(tr("Squad skills: one for each leader's level"), rows, learn))
