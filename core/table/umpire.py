"""A battle's umpire: he sees all of it, and whatever he changes is logged in its save."""

from functools import partial
from typing import Any, cast

from ..base.errors import BadInput
from ..game import rulings
from ..seat import picture
from ..seat.bench import Moment
from ..seat.picture import AnyDeed, pack, pack_picture, unpack
from ..seat.view import View
from ..store.savefile import SaveFile
from .history import History, Past
from .match import Match
from .ruledesk import RuleDesk
from .tabletop import Ruling

_MOST_NOTE = 500


class Clerk:
    """What an umpire does in any kind of game: notes, rules and rewinding."""

    unit = "turn"

    def __init__(self, save: SaveFile, past: Past, desk: RuleDesk) -> None:
        self._save, self._past, self._desk = save, past, desk
        past.all_seeing, self._has_looked = True, False

    def _sign_in(self) -> Moment:
        """Returns the head."""
        head = self._past.head()
        if not (self._has_looked or head.over):
            self._has_looked = True
            try:
                self._save.remark(head, "umpire", "an umpire joined, who sees everything")
            except BadInput:
                self._has_looked = False
        return head

    def _known(self, moment: Moment) -> Moment:
        if moment not in self._save.steps():
            raise BadInput("the game has no such turn")
        return moment

    def _keep_books(
        self, deed: picture.Rewind | picture.Jot | picture.SetRule | picture.Call
    ) -> Ruling:
        history = self._past
        match deed:
            case picture.Rewind():
                history.rewind(self._known(deed.moment))
                when = f"{self.unit} {deed.moment.turn}"
                return Ruling(announcement=f"the umpire has gone back to {when}")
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


class Umpire(Clerk):
    def __init__(self, match: Match) -> None:
        assert match.save is not None
        self._match, self._history = match, History(match, match.save)
        super().__init__(match.save, self._history, RuleDesk(match, None))

    def view(self) -> View:
        return self._history.look(self._sign_in(), "truth")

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
        return self._keep_books(deed)
