"""The way in to a seat's officers, and a character's sheet."""

from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any, get_args

from tigertally.core.characters.character import Focus
from tigertally.core.characters.growth import upgrade_cost
from tigertally.core.characters.orders import Learn, TakeUp, Upgrade
from tigertally.core.characters.roster import OfficerRoster
from tigertally.core.characters.schema import character_text, file_stem
from tigertally.core.rules.characters import ATTRIBUTES, AttributeName

from ..common.file_prompts import ask_where
from ..toolkit.dialogues import Chooser, Row, confirm
from ..toolkit.form import Form, FormField, Option
from ..toolkit.sheet import Line, fit
from ..toolkit.words import upper
from .actions_page import ActionsPage
from .chronicle_page import ChroniclePage
from .market_page import MarketPage
from .roster_page import RosterPage
from .sheet import MEANINGS, health_lines, next_tier_lines, sheet_lines
from .tabs import OfficerTab, OfficerTabs
from .words import tier_name

_FOCUS = {
    "both": "Each success adds to whichever is lower.",
    "efficiency": "Each success adds to Efficiency, which raises his output.",
    "quality": "Each success adds to Quality, which raises his chance.",
}


class OfficerPage(OfficerTab):
    title = "Sheet"
    sections = ("officer-sheet", *OfficerTab.sections)
    hint = (
        "Work and battle bring experience, and each level an upgrade point to spend here. "
        "Press 2 to find him work."
    )

    def __init__(
        self,
        roster: OfficerRoster,
        id: int | None = None,
        pass_day: Callable[[], bool | None] | None = None,
        journeys: Mapping[str, Callable[[], None]] | None = None,
    ) -> None:
        """With `pass_day`, days can be passed from here; it returns true to stop a run of them."""
        id = roster.entries()[0].id if id is None else id
        visit = OfficerTabs(roster, id, pass_day, journeys or {})
        super().__init__(visit)
        others = ActionsPage, MarketPage, ChroniclePage, RosterPage
        visit.leaves = [self, *(leaf(visit) for leaf in others)]

    def heading(self, width: int) -> Line:
        return [(f"{'':13}{'tier':10}+1 costs", "faint")]

    def rows(self, width: int) -> Sequence[Row]:
        him, rules, rows = self.him, self.rules, []
        for name, score in zip(ATTRIBUTES, him.attributes, strict=True):
            cost, capped = upgrade_cost(rules, score), score >= rules.lives.growth.most
            line = [
                (f"{name.title():10}", ""), (f"{score:2} ", "strong"),
                (f"{tier_name(rules, score):10}", ""),
                ("" if capped else f"{cost:8}", "good" if cost <= him.points else "faint"),
            ]  # fmt: skip
            rows.append(Row(line, name))
        return rows

    def beneath(self, value: AttributeName) -> Sequence[Line]:
        return [[(MEANINGS[value], "")], *next_tier_lines(self.rules, self.him.attributes, value)]

    def detail(self, value: AttributeName) -> Sequence[Line]:
        return [*health_lines(self.rules, self.him), *sheet_lines(self.rules, self.him)]

    def do_upgrade(self) -> None:
        name = self.in_hand()
        self.give(Upgrade(name), f"{name.title()} is now {self.him.attributes.score(name) + 1}.")

    def do_trade(self) -> None:
        him, lives = self.him, self.rules.lives
        trades = []
        for name in sorted(lives.skills, key=lambda name: (-him.skills.get(name, 0), name)):
            work = ", ".join(a.title.lower() for a in lives.actions.values() if a.skill == name)
            text = f"{him.skills.get(name, 0)} successes so far. {upper(work)}."
            trades.append(Option(lives.skills[name], name, text))
        foci = [Option(focus, focus, _FOCUS[focus]) for focus in get_args(Focus)]

        def accept(chosen: dict[str, Any]) -> str | None:
            order = TakeUp(chosen["trade"], chosen["focus"])

            def take_up() -> None:
                self.give(order, f"His trade: {lives.skills[order.trade]}.")

            if order.trade != him.trade and (him.efficiency or him.quality):
                loss = f"Change, and lose Efficiency {him.efficiency} and Quality {him.quality}"
                self.stage.open(confirm("Leave his trade?", loss, take_up))
            else:
                take_up()
            return None

        fields = [
            FormField.at("trade", "Trade", trades, him.trade),
            FormField.at("focus", "Focus", foci, him.focus),
        ]
        self.stage.open(Form("Take up a trade", fields, accept))

    def do_export(self) -> None:
        def write(path: Path, overwrite: bool) -> None:
            self.roster.write(path, character_text(self.rules, self.him), overwrite)
            self.say(f"he is in {path}, and can be carried into another scenario.", "good")

        ask_where(self.stage, "Write his file", f"{file_stem(self.him)}.toml", write)

    def do_learn(self) -> None:
        id, rows = self.entry.id, []
        for name, skill in self.rules.skills.items():
            cause = self.roster.refusal(id, Learn(name))
            line = [
                (fit(skill.title, 17), "faint" if cause else "strong"),
                (cause or skill.text, ""),
            ]
            rows.append(Row(line, name))

        def learn(name: str) -> None:
            self.give(Learn(name), f"His squad can now use {self.rules.skills[name].title}.")

        self.stage.open(Chooser("Squad skills: one for each leader's level", rows, learn))
