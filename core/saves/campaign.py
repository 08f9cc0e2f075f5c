"""A campaign's save: its map, its days, and the thinning that keeps it small."""

import lzma
from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Self

import msgspec

from ..base.errors import BadInput
from ..base.messages import Message, from_data, message
from ..battle.protocol import events as field_events
from ..battle.view.debrief_facts import LuckScore
from ..campaign.game import state as states
from ..campaign.game.game import CampaignGame
from ..campaign.protocol.events import AnyEvent, Posted
from ..campaign.scenario.schema import CampaignScenario, LoadedCampaign
from ..characters.character import Character
from ..maps.campaign_map import CampaignMap
from ..maps.map_file import pack_map, unpack_map
from ..rules.ruleset import Rules
from ..seat.bench import Moment, RemarkKind
from .save_file import Opening, SaveFile, Setup, Snapshot

MOST_BYTES = 2_000_000
_LARGE = 100_000  # bytes of state, from which it is worth packing slowly and well
_MOST_LETTERS = 2_000  # that one step inherits
_YEAR = 360  # days; only for spacing the history, so it need not follow the rules
_SLACK = 50_000  # for drafts, remarks and SQLite's own pages


class Postscript(msgspec.Struct, array_like=True, tag=True):
    """Follows a step's events."""

    luck: dict[str, dict[str, LuckScore]] = {}  # since the first day, by side and kind of roll
    field: list[field_events.AnyEvent] = []  # of a turn of a battle that is led in person


_EVENTS = msgspec.msgpack.Decoder(list[AnyEvent | Postscript])


def snapshot(
    campaign: CampaignGame, orders: object = None, events: Sequence[AnyEvent | Postscript] = ()
) -> Snapshot:
    world, round = campaign.world, campaign.battle.world.round + 1 if campaign.battle else 0
    return Snapshot(
        round, world.day, world.verdict is not None, campaign.encoded(),
        msgspec.msgpack.encode(orders or {}), msgspec.msgpack.encode(events),
    )  # fmt: skip


def _year(step: Moment) -> int:
    """Of the day that was played to reach it."""
    return (step.turn - 2) // _YEAR


def _land(packed: bytes) -> CampaignMap:
    try:
        return unpack_map(packed)
    except BadInput:
        raise ValueError(message("save.bad_map")) from None


class CampaignSave(SaveFile):
    _largest = 0  # the most that one step has added to the file

    @classmethod
    def begin(
        cls,
        path: Path,
        setup: Setup,
        loaded: LoadedCampaign,
        campaign: CampaignGame,
        overwrite: bool,
    ) -> Self:
        blobs = {
            "scenario": msgspec.json.encode((loaded.scenario, loaded.cast)),
            "map": pack_map(loaded.land),
        }
        return cls.create(
            path, Opening("campaign", setup, campaign.rules, snapshot(campaign), blobs), overwrite
        )

    def loaded(self) -> LoadedCampaign:
        if (kind := self.kind()) != "campaign":
            raise BadInput(
                message("save.not_a_campaign", path=self.path, kind=from_data(kind[:20]))
            )
        decoder = msgspec.json.Decoder(tuple[CampaignScenario, dict[str, Character]])
        scenario, cast = self.blob("scenario", decoder.decode)
        return LoadedCampaign(scenario, self.blob("map", _land), cast)

    def game(self, step: Moment, land: CampaignMap, rules: Rules | None = None) -> CampaignGame:
        """`rules` are that step's, if they have been read already."""
        book = rules or self.rules(step)
        return self.read(step, "state", lambda data: CampaignGame(book, land, states.decode(data)))

    def events(self, step: Moment) -> list[AnyEvent]:
        """All that truly happened on the day before this step."""
        kept = self.read(step, "events", _EVENTS.decode)
        return [each for each in kept if not isinstance(each, Postscript)]

    def postscript(self, step: Moment) -> Postscript:
        kept = self.read(step, "events", _EVENTS.decode)
        return next((each for each in kept[-1:] if isinstance(each, Postscript)), Postscript())

    def add_day(self, head: Moment, shot: Snapshot) -> Moment:
        return self._add(head, shot, lambda: self.append(head, shot))

    def add_act(
        self,
        head: Moment,
        shot: Snapshot,
        kind: RemarkKind,
        why: Message,
        rules: Rules | None = None,
    ) -> Moment:
        return self._add(head, shot, lambda: self.amend(head, shot, kind, why, rules))

    def _add(self, head: Moment, shot: Snapshot, write: Callable[[], Moment]) -> Moment:
        """Room is made first, so that the file is never over its limit."""
        self._largest = self._largest or len(shot.state) // 5
        self._make_room(head, self._largest * 9 // 8)
        before = self._size()
        step = write()
        self._largest = max(self._size() - before, self._largest * 9 // 10, 1)
        # The day is saved by now, and must not be reported lost if this fails.
        with suppress(BadInput):
            self._make_room(step, 0)
        return step

    def _make_room(self, head: Moment, room: int) -> None:
        while self._size() + room + _SLACK > MOST_BYTES and (spare := self._spare(head)):
            self.thin(spare)

    def _before_deleting(self, step: Moment) -> None:
        """The journeys of its letters, which are few and are wanted for the debrief."""
        letters = [each for each in self.events(step) if isinstance(each, Posted)]
        query = "SELECT id FROM steps WHERE parent = ?"
        for (id,) in self._database.execute(query, [step.id]).fetchall() if letters else ():
            own = self.read(self._step(id), "events", _EVENTS.decode)
            packed = self._pack(msgspec.msgpack.encode([*letters[-_MOST_LETTERS:], *own]))
            self._database.execute("UPDATE steps SET events = ? WHERE id = ?", [packed, id])

    def _pack(self, part: bytes) -> bytes:
        """Many staffs know the same things, too far apart in the state for zlib to notice."""
        if len(part) < _LARGE:
            return super()._pack(part)
        return lzma.compress(
            part, filters=[{"id": lzma.FILTER_LZMA2, "preset": 0, "dict_size": 1 << 21}]
        )

    def _size(self) -> int:
        with self._reading():
            size: int = self._one("PRAGMA page_count")[0] * self._one("PRAGMA page_size")[0]
            return size

    def _spare(self, head: Moment) -> list[Moment]:
        """The steps least missed: the history stays dense near the head, and sparse long ago.

        A year's only day goes after the rest. The end of another line of play, and a day with a
        note, go only when nothing else can.
        """
        steps = {step.id: step for step in self.steps()}
        after = {step.parent: step for step in steps.values()}
        noted = {each.moment for each in self.remarks() if each.kind == "note"}

        years = Counter(_year(step) for step in steps.values())

        def missed(step: Moment) -> tuple[bool, bool, int, int]:
            gap = after.get(step.id, step).turn - steps[step.parent or step.id].turn
            loss = 0 if step.round else gap * gap * 1000 // (abs(head.turn - step.turn) + 1)
            prized = step.id in noted or step.id not in after
            return prized, years[_year(step)] == 1, loss, step.id

        ranked = sorted((s for s in steps.values() if s.parent and s.id != head.id), key=missed)
        spare: dict[int | None, Moment] = {}
        for step in ranked[: max(1, len(steps) // 8)]:
            # Never two together, or a whole stretch could go at once.
            apart = not {step.parent, after.get(step.id, step).id} & spare.keys()
            if apart and (not spare or years[_year(step)] > 1):
                spare[step.id] = step
                years[_year(step)] -= 1
        return list(spare.values())
