"""A battle's umpire: he sees all of it, and whatever he changes is logged in its save."""

from functools import partial
from typing import Any, cast

from ...battle.game import umpire
from ...battle.view import codec
from ...battle.view.codec import AnyUmpireAction, pack_view
from ...battle.view.view import View
from ...match.battle.history import BattleHistory
from ...match.battle.match import BattleMatch
from ...seat.codec import pack, unpack
from ...seat.umpire_actions import Events, ListArmy
from ..shared_game import UmpireResult
from ..umpire import BaseUmpire


class BattleUmpire(BaseUmpire):
    def __init__(self, match: BattleMatch) -> None:
        assert match.save is not None
        self._match, self._history = match, BattleHistory(match, match.save)
        super().__init__(match, self._history)

    def view(self) -> View:
        return self._history.look(self._sign_in(), "truth")

    def do(self, act: bytes) -> UmpireResult:
        action: AnyUmpireAction = unpack(act, cast(Any, AnyUmpireAction))
        history, match = self._history, self._match
        match action:
            case codec.Move() | codec.Wound() | codec.Force():
                return UmpireResult(pack(match.intervene(partial(umpire.impose, action))), True)
            case ListArmy():
                history.side = action.side
                return UmpireResult(changed=True)
            case codec.Look():
                return UmpireResult(
                    pack_view(history.look(self._known(action.moment), action.eyes))
                )
            case Events():
                return UmpireResult(pack(history.events(self._known(action.moment))))
            case _:
                # Its type is narrow, so that a new action without a case fails the type check.
                return self._do_in_any_game(action)
