"""One player against the computer."""

from collections.abc import Callable, Sequence
from copy import copy
from functools import partial
from itertools import takewhile
from pathlib import Path

from ...base.ids import ENEMY
from ...battle.game.game import Watcher
from ...battle.protocol.events import AnyEvent, Wounded
from ...battle.protocol.orders import Instruction
from ...battle.view.bench import BattleBench
from ...battle.view.bots import AiBot
from ...battle.view.decisions import open_lulls
from ...battle.view.view import View
from ...rules.ruleset import Rules
from ...seat.wire import Span
from ..rules_draft import RulesDraft
from .history import BattleHistory
from .match import BattleMatch
from .standings import standings_of


def _frame_recorder(look: Callable[[], View], frames: list[View]) -> Watcher:
    """Keeps how each round looked, for the animation."""

    def record(_: list[AnyEvent]) -> None:
        view = look()
        staff = copy(view.staff)
        staff.knows, staff.ladder = copy(staff.knows), list(staff.ladder)
        staff.knows.contacts, staff.fates = dict(staff.knows.contacts), dict(staff.fates)
        frames.append(View(view.rules, staff))

    return record


def has_news(view: View, since: int) -> bool:
    """Whether a run should stop: for news, a wound of his own, or a lull that he has to answer."""
    fresh = takewhile(lambda note: note.heard > since, reversed(view.staff.log))
    hurt = any(isinstance(n.event, Wounded) and n.event.who.side == view.side for n in fresh)
    if view.staff.last_news > since or hurt:
        return True
    lulls = [each.unit for each in open_lulls(view) if each.at_hand]
    return any(view.staff.standing_order(unit.id).on_lull is None for unit in lulls)


def play_span(
    look: Callable[[], View],
    play: Callable[[list[Instruction], bool, Watcher], None],
    orders: Sequence[Instruction],
    span: Span,
    quiet_turns: int,
) -> list[View]:
    """A round, a turn, or turns until there is news. Returns the rounds of the last."""
    start, frames = look().round, list[View]()
    for _ in range(quiet_turns):
        frames = []
        play(list(orders), span == "round", _frame_recorder(look, frames))
        orders = []
        if span != "news" or look().outcome or has_news(look(), start):
            break
    return frames


class LocalBattleSession:
    def __init__(
        self, match: BattleMatch, rule_file: Path | None = None, draft: Rules | None = None
    ) -> None:
        self.match, self._side = match, match.side
        match.bots = {ENEMY[self._side]: match.bots.get(ENEMY[self._side], AiBot())}
        self.bench: BattleBench | None = None
        if match.save:
            self.bench = BattleBench(
                BattleHistory(match, match.save),
                RulesDraft(match, rule_file, draft),
                partial(standings_of, match),
            )

    def view(self) -> View:
        return self.match.view(self._side)

    def commit(self, orders: Sequence[Instruction], span: Span) -> list[View]:
        def play(given: list[Instruction], one_round: bool, watch: Watcher) -> None:
            self.match.commit({self._side: given}, one_round, watch)

        return play_span(self.view, play, orders, span, self.match.quiet_turns)

    def drafts(self) -> list[Instruction]:
        return self.match.save.drafts() if self.match.save else []

    def keep_drafts(self, orders: Sequence[Instruction]) -> None:
        self.match.keep_drafts(orders)
