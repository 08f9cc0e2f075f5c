"""One player against the computer."""

from collections.abc import Callable, Sequence
from copy import copy
from pathlib import Path

from ..base.ids import ENEMY
from ..protocol.events import AnyEvent
from ..protocol.orders import Instruction
from ..rules.book import Rules
from ..seat.bench import Bench
from ..seat.chair import Computer
from ..seat.view import View
from ..seat.wire import Span
from .history import History
from .match import Match, Watcher
from .ruledesk import RuleDesk


def camera(look: Callable[[], View], frames: list[View]) -> Watcher:
    """Keeps how each round looked, for the animation."""

    def shoot(_: list[AnyEvent]) -> None:
        view = look()
        staff = copy(view.staff)
        staff.knows, staff.ladder = copy(staff.knows), list(staff.ladder)
        staff.knows.contacts, staff.fates = dict(staff.knows.contacts), dict(staff.fates)
        frames.append(View(view.rules, staff))

    return shoot


class SoloChair:
    """The player's place in a match against the computer."""

    def __init__(
        self, match: Match, rule_file: Path | None = None, draft: Rules | None = None
    ) -> None:
        self._match, self._side = match, match.side
        match.bots = {ENEMY[self._side]: match.bots.get(ENEMY[self._side], Computer())}
        self.bench: Bench | None = None
        if match.save:
            self.bench = Bench(History(match, match.save), RuleDesk(match, rule_file, draft))

    def view(self) -> View:
        return self._match.view(self._side)

    def commit(self, orders: Sequence[Instruction], span: Span) -> list[View]:
        match, start = self._match, self.view().round
        frames: list[View] = []
        for _ in range(match.quiet_turns):
            frames = []
            match.commit({self._side: list(orders)}, span == "round", camera(self.view, frames))
            orders = []
            if span != "news" or match.over or self.view().staff.last_news > start:
                break
        return frames

    def drafts(self) -> list[Instruction]:
        return self._match.save.drafts() if self._match.save else []

    def keep_drafts(self, orders: Sequence[Instruction]) -> None:
        self._match.keep_drafts(orders)
