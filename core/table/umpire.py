"""A battle's umpire: he sees all of it, and whatever he changes is logged in its save."""

from functools import partial
from typing import Any, cast

from ..base.errors import BadInput
from ..game import rulings
from ..seat import picture
from ..seat.bench import Eyes, Moment
from ..seat.picture import AnyDeed, pack, pack_picture, unpack
from ..seat.view import View
from .history import History
from .match import Match
from .ruledesk import RuleDesk
from .tabletop import Ruling

_MOST_NOTE = 500


class _OpenHistory(History):
    def secret(self, eyes: Eyes) -> bool:
        return False


class Umpire:
    def __init__(self, match: Match) -> None:
        assert match.save is not None
        self._match, self._save = match, match.save
        self._history, self._desk = _OpenHistory(match, match.save), RuleDesk(match, None)
        self._has_looked = False

    def view(self) -> View:
        head = self._history.head()
        if not (self._has_looked or head.over):
            self._has_looked = True
            try:
                self._save.remark(head, "umpire", "an umpire joined, who sees everything")
            except BadInput:
                self._has_looked = False
        return self._history.look(head, "truth")

    def _known(self, moment: Moment) -> Moment:
        if moment not in self._save.steps():
            raise BadInput("the game has no such turn")
        return moment

    def do(self, act: bytes) -> Ruling:
        deed: AnyDeed = unpack(act, cast(Any, AnyDeed))
        history, match = self._history, self._match
        match deed:
            case picture.Move() | picture.Wound() | picture.Force():
                return Ruling(match.intervene(partial(rulings.impose, deed)).encode(), True)
            case picture.ListArmy():
                history.side = deed.side
                return Ruling(changed=True)
            case picture.Look():
                return Ruling(pack_picture(history.look(self._known(deed.moment), deed.eyes)))
            case picture.Events():
                return Ruling(pack(history.events(self._known(deed.moment))))
            case picture.Rewind():
                history.rewind(self._known(deed.moment))
                return Ruling(announcement=f"the umpire has gone back to turn {deed.moment.turn}")
            case picture.Jot():
                if len(deed.text) > _MOST_NOTE or not deed.text.isprintable():
                    raise BadInput(f"a note is one line of at most {_MOST_NOTE} characters")
                history.note(self._known(deed.moment), deed.text)
            case picture.SetRule():
                self._desk.set(deed.key, deed.text)
            case picture.Call("adopt"):
                if not self._desk.pending():
                    raise BadInput("there is no change to adopt")
                changes = self._desk.changes()
                self._desk.adopt()
                return Ruling(announcement=f"the umpire has changed the rules: {changes}")
            case picture.Call():
                asked = self._desk if deed.what in ("values", "discard") else history
                return Ruling(pack(getattr(asked, deed.what)()))
        return Ruling()
