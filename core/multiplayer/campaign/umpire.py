"""A campaign's umpire: he sees all of it, and whatever he changes is logged in its save."""

from functools import partial
from typing import Any, cast

from ...battle.game import umpire as battle_umpire
from ...battle.view import codec as field
from ...campaign.game import umpire
from ...campaign.view import codec
from ...campaign.view.bench import TRUTH
from ...campaign.view.codec import AnyUmpireAction, SeatExtras, pack_view
from ...match.campaign.history import CampaignHistory
from ...match.campaign.match import CampaignMatch
from ...seat.bench import Moment
from ...seat.codec import pack, unpack
from ...seat.umpire_actions import Events, ListArmy
from ..shared_game import UmpireResult
from ..umpire import BaseUmpire


class CampaignUmpire(BaseUmpire):
    def __init__(self, match: CampaignMatch) -> None:
        assert match.save is not None
        self._match, self._history = match, CampaignHistory(match, match.save)
        super().__init__(match, self._history)

    def view(self) -> bytes:
        return self._packed_view(self._sign_in(), TRUTH)

    def _packed_view(self, moment: Moment, eyes: str) -> bytes:
        view, battle = self._history.look(moment, eyes), self._history.field(moment, eyes)
        seen = field.pack_view(battle) if battle else b""
        where = self._history.battle(moment)
        return pack_view(view, SeatExtras(seen, where, bool(moment.round)))

    def do(self, act: bytes) -> UmpireResult:
        action: AnyUmpireAction = unpack(act, cast(Any, AnyUmpireAction))
        match, history = self._match, self._history
        match action:
            case codec.MoveArmy() | codec.SetGrain() | codec.ForceDice():
                return UmpireResult(pack(match.intervene(partial(umpire.impose, action))), True)
            case field.Move() | field.Wound() | field.Force():
                said = match.intervene_on_field(partial(battle_umpire.impose, action))
                return UmpireResult(pack(said), True)
            case ListArmy():
                history.listed = action.side
                return UmpireResult(changed=True)
            case codec.Look():
                return UmpireResult(self._packed_view(self._known(action.moment), action.eyes))
            case codec.LookAsCommander():
                view = history.commander(self._known(action.moment), action.army)
                return UmpireResult(pack_view(view) if view else b"")
            case codec.LuckScores():
                return UmpireResult(pack(history.luck(self._known(action.moment))))
            case Events():
                return UmpireResult(pack(history.events(self._known(action.moment))))
            case _:
                # Its type is narrow, so that a new action without a case fails the type check.
                return self._do_in_any_game(action)
