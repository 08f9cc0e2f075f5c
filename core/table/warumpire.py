"""A campaign's umpire: he sees all of it, and whatever he changes is logged in its save."""

from functools import partial
from typing import Any, cast

from ..game.campaign import rulings
from ..game.campaign.refit import read_at_muster
from ..seat.campaign.bench import TRUTH
from ..seat.campaign.picture import AnyDeed, Look, MoveArmy, SetGrain, pack_picture
from ..seat.campaign.view import View
from ..seat.picture import unpack
from .ruledesk import RuleDesk
from .tabletop import Ruling
from .umpire import Clerk
from .warhistory import WarHistory
from .warmatch import WarMatch


class WarUmpire(Clerk):
    unit = "day"

    def __init__(self, match: WarMatch) -> None:
        assert match.save is not None
        self._match, self._history = match, WarHistory(match, match.save)
        super().__init__(match.save, self._history, RuleDesk(match, None, None, read_at_muster))

    def view(self) -> View:
        return self._history.look(self._sign_in(), TRUTH)

    def do(self, act: bytes) -> Ruling:
        deed: AnyDeed = unpack(act, cast(Any, AnyDeed))
        match deed:
            case MoveArmy() | SetGrain():
                return Ruling(self._match.intervene(partial(rulings.impose, deed)).encode(), True)
            case Look():
                return Ruling(pack_picture(self._history.look(self._known(deed.moment), deed.eyes)))
        return self._keep_books(deed)
