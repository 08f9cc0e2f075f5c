"""The battle screen of a player: committing the drafts, and showing the rounds that follow."""

from collections.abc import Callable, Sequence
from functools import partial

from tigertally.core.base.errors import BadInput, SaveLost
from tigertally.core.base.grid import Cell
from tigertally.core.base.ids import UnitId
from tigertally.core.battle.protocol.orders import Concede, Instruction
from tigertally.core.battle.view.assistant import reminders
from tigertally.core.battle.view.matters import Matter, matters
from tigertally.core.battle.view.session import BattleSession
from tigertally.core.battle.view.standings import Standings
from tigertally.core.battle.view.view import View
from tigertally.core.seat.wire import Span

from ...common.file_prompts import offer_to_save_elsewhere
from ...toolkit.dialogues import confirm
from ...toolkit.sheet import Line
from ...toolkit.text import Phrase, tr
from ..render import briefing, fortunes, panel
from ..render.field_map import Overlay
from ..render.goals import goals
from .field import FieldPage
from .fighting import FightControls
from .ordering import BattleOrderWriter
from .placing import PlacingControls
from .result import BattleResult
from .reveal import Frame, frames_of
from .wings import WingControls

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
    Phrase(
        "{key[battle.group]} marks a wing, and {key[battle.line]} draws a line for it to form on. "
        "{key[battle.urgent]} goes to whatever most needs you."
    ),
    Phrase("Mouse: click to select, and right-click to go. Drag a squad, or a line to form on."),
)


class BattlePage(FieldPage):
    title = Phrase("the battle")
    sections: tuple[str, ...] = ("battle", "watching", "map")
    end_advice = Phrase("{key[list.close]} goes back to the map.")
    replay_turn: Callable[[int], None] | None = None  # opens the replay there, if there is one

    def __init__(self, session: BattleSession) -> None:
        super().__init__(session.view())
        self.session, self.ended = session, False
        self.frames: list[Frame] = []
        self._pressed_at: Cell | None = None  # where the mouse's button went down
        self._dragged = False
        self._matters: tuple[View | None, list[Matter]] = None, []
        self._nth_matter = 0
        self.orders = self.add(BattleOrderWriter(self, session, self.barred))
        self.add(FightControls(self.orders))
        self.add(PlacingControls(self.orders))
        self.wings = self.add(WingControls(self.orders))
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

    def frame(self) -> Frame | None:
        return self.frames[0] if self.frames else None

    def matters(self) -> list[Matter]:
        if self._matters[0] is not self.view:
            self._matters, self._nth_matter = (self.view, matters(self.view)), 0
        return self._matters[1]

    def drafted(self) -> panel.Drafted:
        return self.orders.drafts.by_unit()

    def overlay(self) -> tuple[Overlay, Line]:
        if not self.view.outcome:
            return self.wings.preview() or self.orders.preview()
        headline, reason = briefing.verdict_words(self.view)
        return Overlay(), [(tr("{headline}. {reason}", headline=headline, reason=reason), "title")]

    def prompts(self) -> list[Line]:
        view, lines = self.view, list[Line]()
        if view.round == 0:
            more = tr("{key[watching.briefing]} for the briefing.")
            ours, *others = goals(view)
            lines += [[(text, "")] for text in others[:1]]
            lines.append([(ours, "warn"), (f" {more}", "faint")])
        elif not view.outcome:
            drafted = self.drafted()
            worries = [each for each in reminders(view) if each.unit.id not in drafted]
            danger = fortunes.danger_line(view, self.matters())
            lines += [danger] if danger else [briefing.reminder_line(view, w) for w in worries[:1]]
            if not self.barred():
                lines += filter(None, [fortunes.to_decide(view, self.matters(), drafted)])
        return lines

    def select(self, id: UnitId) -> None:
        super().select(id)
        if not self.marked:
            self.orders.start_afresh()

    def press(self, key: str) -> None:
        self.frames, self.viewport.pinned = [], False
        super().press(key)

    def click(self, x: int, y: int, button: int) -> None:
        self.frames, before = [], self.cursor
        super().click(x, y, button)
        cell = self.viewport.cell_at(x, y)
        again = cell == before and not self.own_unit_at(before)
        if cell == self.cursor and (button == 3 or again):
            self.act("send")
        elif cell == self.cursor and button == 1:
            self._pressed_at, self._dragged = cell, False

    def drag(self, x: int, y: int) -> bool:
        """From a unit, it draws that unit's way; from the ground, a line to form on."""
        cell, start = self.viewport.cell_at(x, y), self._pressed_at
        if start is None or cell is None or self.clamp(cell) == self.cursor:
            return False
        if not (self._dragged or self.own_unit_at(start)):
            self.wings.begin(start)
        self._dragged = self.viewport.pinned = True
        self.point_at(cell)
        return True

    def release(self) -> bool:
        start, dragged = self._pressed_at, self._dragged
        self._pressed_at, self._dragged = None, False
        if dragged and self.cursor != start:
            self.act("send")
        self.wings.start = None if dragged else self.wings.start
        return dragged

    def do_urgent(self) -> None:
        """Goes to each thing that needs his mind, in turn."""
        # What the screen says that this key is for comes before the dangers.
        if not (found := sorted(self.matters(), key=lambda each: each.kind != "free")):
            self.say(tr("Nothing presses. {key[battle.until_news]} lets turns pass."), "faint")
            return
        matter, self._nth_matter = found[self._nth_matter % len(found)], self._nth_matter + 1
        self.marked = []
        if matter.unit:
            self.select(matter.unit.id)
        self.point_at(matter.cell)
        self.say(fortunes.matter_sentence(self.view, matter))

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
        self.follow_the_action()

    def reload(self, drafts: Sequence[Instruction]) -> None:
        self.view = self.session.view()
        self.orders.load_drafts(drafts)

    def animate(self, rounds: list[View]) -> None:
        self.frames = frames_of(rounds, self.view) if self.stage.settings.pace else []
        self._wait_for_frame(self.frames)

    def _wait_for_frame(self, frames: list[Frame]) -> None:
        if frames:
            seconds = frames[0].seconds * self.stage.settings.pace
            self.stage.after(seconds, partial(self._next_frame, frames))

    def _next_frame(self, frames: list[Frame]) -> None:
        if frames is self.frames and frames:
            del frames[0]
            self._wait_for_frame(frames)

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
        standings, advice = self.standings(), self.after_the_end()
        self.stage.open(BattleResult(self, self.view, standings, advice, self.replay_turn))
