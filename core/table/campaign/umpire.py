"""A campaign's umpire: he sees all of it, and whatever he changes is logged in its save."""

from functools import partial
from typing import Any, cast

from ...game import rulings as field_rulings
from ...game.campaign import rulings
from ...game.campaign.refit import read_at_muster
from ...seat import picture as field
from ...seat.bench import Moment
from ...seat.campaign import picture
from ...seat.campaign.bench import TRUTH
from ...seat.campaign.picture import AnyDeed, Aside, pack_picture
from ...seat.picture import pack, unpack
from ..ruledesk import RuleDesk
from ..tabletop import Ruling
from ..umpire import Clerk
from .history import WarHistory
from .match import WarMatch


class WarUmpire(Clerk):
    unit = "day"

    def __init__(self, match: WarMatch) -> None:
        assert match.save is not None
        self._match, self._history = match, WarHistory(match, match.save)
        super().__init__(match.save, self._history, RuleDesk(match, None, None, read_at_muster))

    def picture(self) -> bytes:
        return self._picture(self._sign_in(), TRUTH)

    def _picture(self, moment: Moment, eyes: str) -> bytes:
        view, battle = self._history.look(moment, eyes), self._history.field(moment, eyes)
        seen = field.pack_picture(battle) if battle else b""
        where = self._history.battle(moment)
        return pack_picture(view, Aside(seen, where, bool(moment.round)))

    def do(self, act: bytes) -> Ruling:
        deed: AnyDeed = unpack(act, cast(Any, AnyDeed))
        match, history = self._match, self._history
        match deed:
            case picture.MoveArmy() | picture.SetGrain() | picture.ForceDice():
                return Ruling(match.intervene(partial(rulings.impose, deed)).encode(), True)
            case field.Move() | field.Wound() | field.Force():
                said = match.intervene_on_field(partial(field_rulings.impose, deed))
                return Ruling(said.encode(), True)
            case field.ListArmy():
                history.listed = deed.side
                return Ruling(changed=True)
            case picture.Look():
                return Ruling(self._picture(self._known(deed.moment), deed.eyes))
            case picture.Mind():
                view = history.commander(self._known(deed.moment), deed.army)
                return Ruling(pack_picture(view) if view else b"")
            case picture.Scores():
                return Ruling(pack(history.luck(self._known(deed.moment))))
            case field.Events():
                return Ruling(pack(history.events(self._known(deed.moment))))
        return self._keep_books(deed)
