"""A battle's save: the types of what its snapshots hold."""

from collections.abc import Sequence
from pathlib import Path
from typing import Self

import msgspec

from ..base.errors import BadInput
from ..base.ids import SIDES, Side
from ..base.messages import from_data, message
from ..battle.game import state as states
from ..battle.game.state import BattleState
from ..battle.protocol.events import AnyEvent
from ..battle.protocol.orders import Instruction
from ..battle.scenario.quick_names import is_quick
from ..battle.scenario.schema import BattleScenario, GeneratedScenario
from ..rules.ruleset import Rules
from ..seat.bench import Moment
from .save_file import FORMAT, Opening, SaveFile, Setup, Snapshot

__all__ = ["FORMAT", "BattleSave", "Orders", "Setup", "snapshot"]

Orders = dict[Side, list[Instruction]]


def snapshot(
    state: BattleState, orders: object = None, events: Sequence[AnyEvent] = ()
) -> Snapshot:
    world = state.world
    return Snapshot(
        world.round, world.round // world.turn_rounds + 1, world.over, states.encode(state),
        msgspec.json.encode(orders or {}), msgspec.msgpack.encode(events),
    )  # fmt: skip


class BattleSave(SaveFile):
    @classmethod
    def begin(
        cls,
        path: Path,
        start: tuple[Setup, BattleScenario],
        rules: Rules,
        state: BattleState,
        overwrite: bool,
    ) -> Self:
        blobs = {"scenario": msgspec.json.encode(start[1])}
        opening = Opening("battle", start[0], rules, snapshot(state), blobs)
        return cls.create(path, opening, overwrite)

    def scenario(self) -> BattleScenario:
        if (kind := self.kind()) != "battle":
            raise BadInput(message("save.not_a_battle", path=self.path, kind=from_data(kind[:20])))
        setup = self.setup()
        if not {setup.side, *setup.bots, *setup.levels} <= {*SIDES}:
            raise BadInput(message("save.unknown_sides", path=self.path))
        shape = GeneratedScenario if is_quick(setup.scenario) else BattleScenario
        return self.blob("scenario", msgspec.json.Decoder(shape).decode)

    def state(self, step: Moment) -> BattleState:
        def checked(data: bytes) -> BattleState:
            state = states.decode(data)
            if (state.world.round, state.world.over) != (step.round, step.over):
                raise ValueError(message("save.bad_state", turn=step.turn))
            return state

        return self.read(step, "state", checked)

    def events(self, step: Moment) -> list[AnyEvent]:
        """All that truly happened on the way to this step from its parent."""
        return self.read(step, "events", msgspec.msgpack.Decoder(list[AnyEvent]).decode)

    def drafts(self) -> list[Instruction]:
        return self.draft("", msgspec.json.Decoder(list[Instruction]).decode) or []

    def keep_drafts(self, head: Moment, orders: list[Instruction]) -> None:
        self.keep_draft(head, "", msgspec.json.encode(orders))
