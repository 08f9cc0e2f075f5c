"""A campaign's umpire: he sees all of it, and whatever he changes is logged in its save."""

from functools import partial
from typing import Any, cast

from ...battle.game import umpire as field_rulings
from ...battle.view import codec as field
from ...campaign.game import umpire
from ...campaign.game.rule_change import read_at_muster
from ...campaign.view import codec
from ...campaign.view.bench import TRUTH
from ...campaign.view.codec import AnyUmpireAction, SeatExtras, pack_view
from ...match.campaign.history import CampaignHistory
from ...match.campaign.match import CampaignMatch
from ...match.rules_draft import RulesDraft
from ...seat.bench import Moment
from ...seat.codec import pack, unpack
from ...seat.umpire_actions import Events, ListArmy
from ..shared_game import UmpireResult
from ..umpire import BaseUmpire


class CampaignUmpire(BaseUmpire):
    unit = "day"

    def __init__(self, match: CampaignMatch) -> None:
        assert match.save is not None
        self._match, self._history = match, CampaignHistory(match, match.save)
        super().__init__(match.save, self._history, RulesDraft(match, None, None, read_at_muster))

    def picture(self) -> bytes:
        return self._picture(self._sign_in(), TRUTH)

    def _picture(self, moment: Moment, eyes: str) -> bytes:
        view, battle = self._history.look(moment, eyes), self._history.field(moment, eyes)
        seen = field.pack_view(battle) if battle else b""
        where = self._history.battle(moment)
        return pack_view(view, SeatExtras(seen, where, bool(moment.round)))

    def do(self, act: bytes) -> UmpireResult:
        deed: AnyUmpireAction = unpack(act, cast(Any, AnyUmpireAction))
        match, history = self._match, self._history
        match deed:
            case codec.MoveArmy() | codec.SetGrain() | codec.ForceDice():
                return UmpireResult(match.intervene(partial(umpire.impose, deed)).encode(), True)
            case field.Move() | field.Wound() | field.Force():
                said = match.intervene_on_field(partial(field_rulings.impose, deed))
                return UmpireResult(said.encode(), True)
            case ListArmy():
                history.listed = deed.side
                return UmpireResult(changed=True)
            case codec.Look():
                return UmpireResult(self._picture(self._known(deed.moment), deed.eyes))
            case codec.Mind():
                view = history.commander(self._known(deed.moment), deed.army)
                return UmpireResult(pack_view(view) if view else b"")
            case codec.Scores():
                return UmpireResult(pack(history.luck(self._known(deed.moment))))
            case Events():
                return UmpireResult(pack(history.events(self._known(deed.moment))))
        return self._keep_books(deed)
