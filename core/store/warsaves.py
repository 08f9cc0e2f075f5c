"""A campaign's save: its map, its days, and the thinning that keeps it small."""

from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path
from typing import Self

import msgspec

from ..base.errors import BadInput
from ..game.campaign import state as states
from ..game.campaign.game import War
from ..game.campaign.scenario import Campaign, Script
from ..lives.character import Character
from ..protocol.campaign.events import AnyEvent
from ..rules.land import Land, unpack
from ..seat.bench import Moment
from .savefile import Opening, SaveFile, Setup, Snapshot

MOST_BYTES = 2_000_000
_SLACK = 100_000  # for drafts, remarks and SQLite's own pages


def snapshot(war: War, orders: object = None, events: Sequence[AnyEvent] = ()) -> Snapshot:
    realm = war.realm
    return Snapshot(
        realm.day, realm.day, realm.verdict is not None, war.encoded(),
        msgspec.msgpack.encode(orders or {}), msgspec.msgpack.encode(events),
    )  # fmt: skip


class WarSave(SaveFile):
    _largest = 0  # the most that one step has added to the file

    @classmethod
    def begin(cls, path: Path, setup: Setup, script: Script, war: War, overwrite: bool) -> Self:
        blobs = {
            "scenario": msgspec.json.encode((script.scenario, script.cast)),
            "map": script.land.packed(),
        }
        return cls.create(
            path, Opening("campaign", setup, war.rules, snapshot(war), blobs), overwrite
        )

    def script(self) -> Script:
        if (kind := self.kind()) != "campaign":
            raise BadInput(f"{self.path}: holds a {kind[:20]}, and this needs a campaign")
        decoder = msgspec.json.Decoder(tuple[Campaign, dict[str, Character]])
        scenario, cast = self.blob("scenario", decoder.decode)
        return Script(scenario, self.blob("map", unpack), cast)

    def war(self, step: Moment, land: Land) -> War:
        rules = self.rules(step)
        return self.read(step, "state", lambda data: War(rules, land, states.decode(data)))

    def events(self, step: Moment) -> list[AnyEvent]:
        """All that truly happened on the day before this step."""
        return self.read(step, "events", msgspec.msgpack.Decoder(list[AnyEvent]).decode)

    def add_day(self, head: Moment, shot: Snapshot) -> Moment:
        """Room is made first, so that the file is never over its limit."""
        self._largest = self._largest or len(shot.state) // 2
        while self._size() + 2 * self._largest + _SLACK > MOST_BYTES and (
            spare := self._spare(head)
        ):
            self.thin(spare)
        before = self._size()
        step = self.append(head, shot)
        self._largest = max(self._size() - before, self._largest * 9 // 10, 1)
        return step

    def _size(self) -> int:
        with self._reading():
            size: int = self._one("PRAGMA page_count")[0] * self._one("PRAGMA page_size")[0]
            return size

    def _spare(self, head: Moment) -> list[Moment]:
        """The steps least missed: the history stays dense near the head, and sparse long ago."""
        steps = self.steps()
        missed = sorted(
            ((after.turn - before.turn) * 1000 // (abs(head.turn - step.turn) + 30), step.id, step)
            for (before, step), (_, after) in pairwise(pairwise(steps))
            if step.id != head.id
        )
        spare: dict[int, Moment] = {}
        places = {step.id: n for n, step in enumerate(steps)}
        for _, id, step in missed[: max(1, len(steps) // 6)]:
            # Never two together, or a whole stretch could go at once.
            if not {places[id] - 1, places[id] + 1} & spare.keys():
                spare[places[id]] = step
        return list(spare.values())
