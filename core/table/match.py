"""A match: a game, who plays each side, and the save that follows every commit."""

from collections.abc import Callable, Sequence
from copy import copy
from pathlib import Path

from ..base.errors import BadInput, unknown
from ..base.ids import ENEMY, SIDES, Side
from ..game.game import Game
from ..game.muster import against_the_computer, muster
from ..game.state import encode, fingerprint
from ..protocol.events import AnyEvent
from ..protocol.orders import Instruction
from ..rules.book import Rules
from ..rules.scenario import Scenario
from ..seat.chair import BOTS, Bot, Span
from ..seat.view import Outcome, View
from ..store.saves import Orders, Save, Setup, Step

Watcher = Callable[[list[AnyEvent]], None]


def bot_named(name: str) -> Bot:
    if name.lower() not in BOTS:
        raise BadInput(unknown("bot", name, BOTS))
    return BOTS[name.lower()]()


class Match:
    def __init__(self, game: Game, setup: Setup, kept: tuple[Save, Step] | None = None) -> None:
        self.game, self.setup, self._kept = game, setup, kept
        self.bots = {side: bot_named(name) for side, name in setup.bots.items()}

    @classmethod
    def begin(cls, rules: Rules, scenario: Scenario, setup: Setup) -> "Match":
        if setup.difficulty not in rules.difficulty:
            raise BadInput(unknown("difficulty", setup.difficulty, rules.difficulty))
        means = against_the_computer(rules, scenario, setup.side, setup.difficulty)
        return cls(Game(rules, muster(rules, scenario, setup.seed, means)), setup)

    @classmethod
    def resume(cls, path: Path) -> "Match":
        save = Save.open(path)
        head = save.head()
        return cls(Game(save.rules(head), save.state(head)), save.setup(), (save, head))

    def save_to(self, path: Path, overwrite: bool = False) -> None:
        """From now on every commit is saved there."""
        save = Save.create(path, self.setup, self.game.rules, self.game.state, overwrite)
        self._kept = save, save.head()

    @property
    def save(self) -> Save | None:
        return self._kept[0] if self._kept else None

    @property
    def over(self) -> bool:
        return self.game.world.over

    def hash(self) -> str:
        return fingerprint(encode(self.game.state))

    def view(self, side: Side) -> View:
        world, outcome = self.game.world, None
        if world.over and world.verdict:
            outcome = Outcome(world.verdict, {each: world.hosts[each].tally for each in SIDES})
        return View(self.game.rules, self.game.headquarters(side), outcome)

    def commit(self, orders: Orders, one_round: bool = False, watch: Watcher | None = None) -> None:
        """Plays to the end of the turn, or one round. If it cannot be saved, it did not happen."""
        game = self.game
        if self.over:
            raise BadInput("the battle is over")
        if game.between_turns:
            sealed = {side: list(bot.orders(self.view(side))) for side, bot in self.bots.items()}
            orders = sealed | orders
        orders = {side: orders[side] for side in SIDES if side in orders}
        game.give(orders)
        while not self.over:
            events = game.play_round()
            if watch:
                watch(events)
            if one_round or game.between_turns:
                break
        if self._kept:
            save, head = self._kept
            try:
                self._kept = save, save.commit(head, orders, game.state)
            except BadInput:
                head = save.head()
                self.game, self._kept = Game(save.rules(head), save.state(head)), (save, head)
                raise

    def keep_drafts(self, orders: Sequence[Instruction]) -> None:
        if self._kept:
            self._kept[0].keep_drafts(self._kept[1], list(orders))


class SoloChair:
    """The player's place in a match against the computer."""

    def __init__(self, match: Match) -> None:
        self._match, self._side = match, match.setup.side
        match.bots = {ENEMY[self._side]: match.bots[ENEMY[self._side]]}

    def view(self) -> View:
        return self._match.view(self._side)

    def commit(self, orders: Sequence[Instruction], span: Span) -> list[View]:
        match, start = self._match, self.view().round
        frames: list[View] = []
        for _ in range(match.game.rules.time.quiet_turns * self._turns_a_minute()):
            frames = []
            match.commit({self._side: list(orders)}, span == "round", self._camera(frames))
            orders = []
            if span != "news" or match.over or self.view().staff.last_news > start:
                break
        return frames

    def _turns_a_minute(self) -> int:
        return max(1, self._match.game.rules.time.turn_rounds // self.view().briefing.turn_rounds)

    def _camera(self, frames: list[View]) -> Watcher:
        def shoot(_: list[AnyEvent]) -> None:
            view = self.view()
            staff = copy(view.staff)
            staff.knows, staff.ladder = copy(staff.knows), list(staff.ladder)
            staff.knows.contacts, staff.fates = dict(staff.knows.contacts), dict(staff.fates)
            frames.append(View(view.rules, staff))

        return shoot

    def drafts(self) -> list[Instruction]:
        return self._match.save.drafts() if self._match.save else []

    def keep_drafts(self, orders: Sequence[Instruction]) -> None:
        self._match.keep_drafts(orders)
