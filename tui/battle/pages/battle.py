"""The battle screen of a player: committing the drafts, and showing the rounds that follow."""

from collections.abc import Sequence
from functools import partial

from tigertally.core.base.errors import BadInput, SaveLost
from tigertally.core.base.ids import UnitId
from tigertally.core.battle.protocol.orders import Concede, Instruction
from tigertally.core.battle.view.assistant import reminders
from tigertally.core.battle.view.session import BattleSession
from tigertally.core.battle.view.standings import Standings
from tigertally.core.battle.view.view import View
from tigertally.core.seat.wire import Span

from ...common.file_prompts import offer_to_save_elsewhere
from ...toolkit.dialogues import ResultBox, confirm
from ...toolkit.sheet import Line
from ...toolkit.text import Phrase, tr
from ..render import briefing, lull, panel
from ..render.field_map import Marks
from ..render.goals import goals
from .field import FieldPage
from .fighting import FightControls
from .ordering import BattleOrderWriter
from .placing import PlacingControls

_FRAME_SECONDS = 0.11
_FIGURES_GUIDE = (
    Phrase(
        "Each turn every figure lays one card. Send him with {key[battle.send]} and he chooses his "
        "own; or name one with {key[battle.hand]}, which shows its odds. {key[battle.commit]} "
        "reveals them all, and the highest margin acts first."
    ),
    Phrase(
        "Cards and wounds cost breath, and a man with none can only pass. Rest him, and never let "
        "him meet two alone."
    ),
)
_SQUADS_GUIDE = (
    Phrase(
        "Select a unit with {key[watching.next]}, move the cursor, and press {key[battle.send]} to "
        "draft its order. {key[battle.commit]} commits your drafts and a minute passes. To attack, "
        "send a squad at an enemy."
    ),
    Phrase(
        "Flanks break lines, so keep some squads back. Brace beats a charge, missiles punish a "
        "braced line, and a charge catches shooters."
    ),
    Phrase(
        "A melee comes in bouts, in which a squad hears nothing. In the lull between two, "
        "{key[battle.lull]} picks its card for the next, and {key[battle.relieve]} sends a fresh "
        "squad to take its place. {key[battle.own_card]} lays a card of your own."
    ),
    Phrase("Mouse: click to select or to place the cursor; click it again, or right-click, to go."),
)


class BattlePage(FieldPage):
    title = Phrase("the battle")
    sections: tuple[str, ...] = ("battle", "watching", "map")
    end_advice = Phrase("{key[list.close]} goes back to the map.")

    def __init__(self, session: BattleSession) -> None:
        super().__init__(session.view())
        self.session, self.ended = session, False
        self.frames: list[View] = []
        self.orders = self.add(BattleOrderWriter(self, session, self.barred))
        self.add(FightControls(self.orders))
        self.add(PlacingControls(self.orders))
        self.select(self.selected)
        if self.selected in self.view.staff.fates:
            self.do_next()

    def opened(self) -> None:
        super().opened()
        self.announce_the_end()

    def guide(self) -> list[str]:
        own = _FIGURES_GUIDE if self.view.briefing.turn_rounds == 1 else _SQUADS_GUIDE
        return [*super().guide(), *map(str, own)]

    def footer_name(self) -> str:
        if self.view.outcome:
            return "battle_over"
        view = self.view
        if view.briefing.turn_rounds == 1:
            return "figures"
        if view.briefing.zone and not view.round and view.staff.chief:
            return "placing"
        return "battle" if view.staff.first_melee is None else "fighting"

    def barred(self) -> str | None:
        """Why no order at all can be written now."""
        return tr("The battle is over.") if self.view.outcome else None

    # What it shows.

    def shown(self) -> View:
        return self.frames[0] if self.frames else self.view

    def drafted(self) -> panel.Drafted:
        return self.orders.drafts.by_unit()

    def overlay(self) -> tuple[Marks, Line]:
        if not self.view.outcome:
            return self.orders.preview()
        headline, reason = briefing.verdict_words(self.view)
        return {}, [(tr("{headline}. {reason}", headline=headline, reason=reason), "title")]

    def news(self) -> list[Line]:
        view, lines = self.view, super().news()
        if view.round == 0:
            more = tr("{key[watching.briefing]} for the briefing.")
            lines.append([(goals(view)[0], "warn"), (f" {more}", "faint")])
        elif not view.outcome:
            drafted = self.drafted()
            lines += filter(None, [lull.to_decide(view, drafted)] if not self.barred() else [])
            worries = [each for each in reminders(view) if each.unit.id not in drafted]
            lines += [briefing.reminder_line(view, each) for each in worries[:1]]
        return lines

    def select(self, id: UnitId) -> None:
        super().select(id)
        if not self.marked:
            self.orders.start_afresh()

    def press(self, key: str) -> None:
        self.frames = []
        super().press(key)

    def click(self, x: int, y: int, button: int) -> None:
        self.frames, before = [], self.cursor
        super().click(x, y, button)
        cell = self.viewport.cell_at(x, y)
        again = cell == before and not self.own_unit_at(before)
        if cell == self.cursor and (button == 3 or again):
            self.orders.do_send()

    # Committing.

    def do_commit(self) -> None:
        self.commit("turn")

    def do_until_news(self) -> None:
        self.commit("news")

    def do_one_round(self) -> None:
        self.commit("round")

    def do_concede(self) -> None:
        def concede() -> None:
            self.orders.drafts.instructions = [Concede()]
            self.commit("round")

        if not self.view.outcome:
            self.stage.open(confirm(tr("Concede the battle?"), tr("Yes, give up"), concede))

    def do_leave(self) -> None:
        self.do_close()

    def commit(self, span: Span) -> None:
        if self.view.outcome:
            self.show_result()
        else:
            self.send(span)

    def send(self, span: Span) -> None:
        before, kept, frames = self.view.round, self.orders.drafts.instructions, []
        on_its_unit = self.cursor == self.view.unit(self.selected).cell
        try:
            frames, kept = self.session.commit(kept, span)[:-1], []
        except SaveLost as lost:
            offer_to_save_elsewhere(self.stage, lost, self.say, self.orders.keep_drafts)
        except BadInput as error:
            self.say(tr("Not committed, and nothing is lost: {problem}", problem=error), "bad")
        self.reload(kept if self.session.view().round == before else [])
        self.follow_selection(on_its_unit)
        if self.view.outcome:
            self.show_result()
        else:
            self.animate(frames)

    def follow_selection(self, on_its_unit: bool) -> None:
        if self.selected in self.view.staff.fates:
            self.do_next()
        elif on_its_unit:
            self.select(self.selected)

    def reload(self, drafts: Sequence[Instruction]) -> None:
        self.view = self.session.view()
        self.orders.load_drafts(drafts)

    def animate(self, frames: list[View]) -> None:
        pace = self.stage.settings.pace
        self.frames = frames if pace else []
        if self.frames:
            self.stage.after(_FRAME_SECONDS * pace, partial(self._next_frame, frames))

    def _next_frame(self, frames: list[View]) -> None:
        if frames is self.frames and frames:
            del frames[0]
            self.animate(frames)

    # The end.

    def after_the_end(self) -> Line:
        return [(self.end_advice(), "faint")]

    def standings(self) -> Standings | None:
        return None

    def announce_the_end(self) -> None:
        if self.view.outcome and not self.ended:
            self.show_result()
        self.ended = self.view.outcome is not None

    def show_result(self) -> None:
        history = briefing.history_lines(self.view, self.standings())
        lines = [*briefing.result_lines(self.view, history), self.after_the_end()]
        self.stage.open(ResultBox(tr("The battle is over"), lines, self))
