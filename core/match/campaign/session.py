"""One player's campaign against the computer, and the battles that he leads."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TypeVar

import msgspec

from ...base.errors import BadInput
from ...base.messages import message
from ...battle.game.game import Watcher
from ...battle.protocol import orders as field_orders
from ...battle.view import session as field
from ...battle.view import view as field_view
from ...battle.view.bench import BattleBench
from ...campaign.game.career_field import FieldPost
from ...campaign.protocol.orders import Command, Instruction, Life
from ...campaign.view.bench import CampaignBench
from ...campaign.view.life_story import story_of
from ...campaign.view.roster import CampaignRoster
from ...campaign.view.session import Span
from ...campaign.view.view import CampaignView
from ...characters.character import DayResult
from ...files.past_lives import keep_life
from ...files.writing import write_text
from ...seat import wire
from ..battle.session import play_span
from .match import CampaignMatch, field_view_of

T = TypeVar("T")


class LocalCampaignSession:
    def __init__(self, match: CampaignMatch, side: str | None = None) -> None:
        self.match, self._side = match, side or match.setup.side
        self.bench: CampaignBench | None = None
        match.bots.pop(self._side, None)

    def view(self) -> CampaignView:
        return self.match.view(self._side)

    def commit(self, orders: Sequence[Instruction], span: Span) -> None:
        match, start = self.match, self.view().day
        for _ in range(match.game.rules.campaign.calendar.quiet_days if span == "news" else 1):
            match.commit({self._side: orders})
            orders = []
            if match.over or match.game.battle or self.view().staff.last_news >= start:
                break
        self._keep_a_life_that_has_ended()

    def _keep_a_life_that_has_ended(self) -> None:
        """The save has it too, so a roll that cannot be written loses nothing."""
        if self.match.save and self.match.over and (view := self.view()).life:
            with suppress(BadInput):
                keep_life(view.rules, story_of(view))

    def battle(self) -> field.BattleSession | None:
        post = self.match.post(self._side)
        return CampaignBattleSession(self.match, self._side, post) if post else None

    def leave_battle(self) -> None:
        self.match.leave_battle()
        self._keep_a_life_that_has_ended()

    def roster(self, draft: Callable[[Command], None]) -> CampaignRoster:
        return CampaignRoster(self.view, draft, self._bid, write_text)

    def _bid(self, chore: Life) -> DayResult:
        """A new step clears the drafts, which are not yet spent."""
        drafts = self.drafts()
        day = self.match.bid(self.view().staff.me, chore)
        self.keep_drafts(drafts)
        return day

    def drafts(self) -> list[Instruction]:
        return _drafted(self.match.draft(""), list[Instruction])

    def keep_drafts(self, orders: Sequence[Instruction]) -> None:
        self.match.keep_draft("", list(orders))


class CampaignBattleSession:
    bench: BattleBench | None = None

    def __init__(self, match: CampaignMatch, side: str, post: FieldPost) -> None:
        self._match, self._side, self._post = match, side, post

    def view(self) -> field_view.View:
        return field_view_of(self._match.game, self._post)

    def commit(
        self, orders: Sequence[field_orders.Instruction], span: wire.Span
    ) -> list[field_view.View]:
        def play(given: list[field_orders.Instruction], one_round: bool, watch: Watcher) -> None:
            if self._side in self._match.lives:
                self._match.fight({}, one_round, watch, {self._side: given})
            else:
                self._match.fight({self._post.colour: given}, one_round, watch)

        return play_span(self.view, play, orders, span, self._match.rules.time.quiet_turns)

    def drafts(self) -> list[field_orders.Instruction]:
        return _drafted(self._match.draft("battle"), list[field_orders.Instruction])

    def keep_drafts(self, orders: Sequence[field_orders.Instruction]) -> None:
        self._match.keep_draft("battle", list(orders))


def _drafted(data: bytes, kind: type[T]) -> T:
    try:
        return msgspec.json.decode(data, type=kind)
    except msgspec.MsgspecError as error:
        raise BadInput(message("save.bad_drafts", cause=error)) from None
