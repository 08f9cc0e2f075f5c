"""The battle screen: committing the drafts, and showing the rounds that follow."""

from functools import partial

from tigertally.core.base.errors import BadInput, SaveLost
from tigertally.core.battle.protocol import orders
from tigertally.core.battle.view.assistant import reminders
from tigertally.core.battle.view.session import BattleSession
from tigertally.core.battle.view.view import View
from tigertally.core.seat.wire import Span

from ...common.file_prompts import offer_to_save_elsewhere
from ...toolkit.dialogues import ResultBox, confirm
from ...toolkit.keys import KeyAction
from ...toolkit.sheet import Line
from ..render import briefing
from .drafts import BattleDrafts
from .ordering import OrderingPage

_FRAME_SECONDS = 0.11
_FOOTER = ("next", "send", "commit", "until_news", "hand", "order", "form", "why")


class BattlePage(OrderingPage):
    title = "the battle"
    sections: tuple[str, ...] = ("battle", "watching", "map")

    def __init__(self, session: BattleSession) -> None:
        self.frames: list[View] = []
        super().__init__(session)

    def opened(self) -> None:
        if self.view.outcome:
            self.show_result()

    def guide(self) -> list[str]:
        if self.view.briefing.turn_rounds == 1:
            return [
                "Each turn every figure lays one card. Send him with {send} and he chooses "
                "his own; or name one with {hand}, which shows its odds. {commit} "
                "reveals them all, and the highest margin acts first.",
                "Cards and wounds cost breath, and a man with none can only pass. Rest him, and "
                "never let him meet two alone.",
            ]
        return [
            "Select a unit with {next}, move the cursor, and press {send} to draft "
            "its order. {commit} commits your drafts and a minute passes. To attack, send "
            "a squad at an enemy.",
            "Squads in melee take no orders, so keep some back. Flanks break lines. Brace beats a "
            "charge, missiles punish a braced line, and a charge catches shooters.",
            "Mouse: click to select or to place the cursor; click it again, or right-click, to go.",
        ]

    def footer_actions(self) -> list[KeyAction]:
        actions = {action.name: action for action in self.actions() if action.footer}
        if self.view.outcome:
            actions["commit"] = actions["commit"]._replace(footer="result")
            leave = next(a for a in self.actions() if a.name == "leave")._replace(footer="menu")
            return [actions["next"], actions["commit"], actions["why"], leave, actions["help"]]
        if self.view.briefing.turn_rounds == 1:
            actions["next"] = actions["next"]._replace(footer="next")
            del actions["form"]
        return [actions.pop(name) for name in _FOOTER if name in actions] + list(actions.values())

    # What it shows.

    def shown(self) -> View:
        return self.frames[0] if self.frames else self.view

    def news(self) -> list[Line]:
        lines = super().news()
        if self.view.round == 0:
            more = self.worded(" {briefing} for the briefing.")
            lines.append([(briefing.goals(self.view)[0], "warn"), (more, "faint")])
        if not self.view.outcome:
            drafted = self.drafted()
            worries = [each for each in reminders(self.view) if each.unit.id not in drafted]
            lines += [
                briefing.reminder_line(self.view, each) for each in worries[:1] if self.view.round
            ]
        return lines

    def press(self, key: str) -> None:
        self.frames = []
        super().press(key)

    def click(self, x: int, y: int, button: int) -> None:
        self.frames = []
        super().click(x, y, button)

    # Committing.

    def do_commit(self) -> None:
        self.commit("turn")

    def do_until_news(self) -> None:
        self.commit("news")

    def do_one_round(self) -> None:
        self.commit("round")

    def do_concede(self) -> None:
        def concede() -> None:
            self.drafts.instructions = [orders.Concede()]
            self.commit("round")

        if not self.view.outcome:
            self.stage.open(confirm("Concede the battle?", "Yes, give up", concede))

    def do_leave(self) -> None:
        self.do_close()

    def commit(self, span: Span) -> None:
        if self.view.outcome:
            self.show_result()
            return
        before, kept = self.view.round, self.drafts.instructions
        on_its_unit = self.cursor == self.view.unit(self.selected).cell
        try:
            self.frames, kept = self.session.commit(kept, span)[:-1], []
        except SaveLost as lost:
            offer_to_save_elsewhere(self.stage, lost, self.say, self.keep_drafts)
        except BadInput as error:
            self.say(f"not committed, and nothing is lost: {error}", "bad")
        self.reload(kept if self.session.view().round == before else [])
        self.follow_selection(on_its_unit)
        if self.view.outcome:
            self.frames = []
            self.show_result()
        elif self.frames:
            self.animate(self.frames)

    def follow_selection(self, on_its_unit: bool) -> None:
        if self.selected in self.view.staff.fates:
            self.do_next()
        elif on_its_unit:
            self.select(self.selected)

    def reload(self, drafts: list[orders.Instruction]) -> None:
        self.view = self.session.view()
        self.drafts = BattleDrafts(self.view, [each for each in drafts if each != orders.Concede()])
        self.waypoints, self.marked = [], []

    def animate(self, frames: list[View]) -> None:
        pace = self.stage.settings.pace
        self.frames = frames if pace else []
        if self.frames:
            self.stage.after(_FRAME_SECONDS * pace, partial(self._animate, frames))

    def _animate(self, frames: list[View]) -> None:
        if frames is self.frames and frames:
            del frames[0]
            self.animate(frames)

    def after_the_end(self) -> Line:
        return [(self.worded("{list.close} goes back to the map."), "faint")]

    def show_result(self) -> None:
        lines = [*briefing.result_lines(self.view), self.after_the_end()]
        self.stage.open(ResultBox("The battle is over", lines, self))
