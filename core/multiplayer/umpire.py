"""A battle's umpire: he sees all of it, and whatever he changes is logged in its save."""

from ..base.errors import BadInput
from ..match.history import BaseHistory
from ..match.rules_draft import RulesDraft
from ..saves.save_file import SaveFile
from ..seat.bench import Moment
from ..seat.codec import pack
from ..seat.umpire_actions import Call, Jot, Rewind, SetRule
from .shared_game import UmpireResult

_MOST_NOTE = 500


class BaseUmpire:
    """What an umpire does in any kind of game: notes, rules and rewinding."""

    unit = "turn"

    def __init__(self, save: SaveFile, past: BaseHistory, desk: RulesDraft) -> None:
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

    def _keep_books(self, deed: Rewind | Jot | SetRule | Call) -> UmpireResult:
        history = self._past
        match deed:
            case Rewind():
                history.rewind(self._known(deed.moment))
                when = f"{self.unit} {deed.moment.turn}"
                return UmpireResult(announcement=f"the umpire has gone back to {when}")
            case Jot():
                if len(deed.text) > _MOST_NOTE or not deed.text.isprintable():
                    raise BadInput(f"a note is one line of at most {_MOST_NOTE} characters")
                history.note(self._known(deed.moment), deed.text)
            case SetRule():
                self._desk.set(deed.key, deed.text)
            case Call("adopt"):
                if not self._desk.pending():
                    raise BadInput("there is no change to adopt")
                changes = self._desk.changes()
                self._desk.adopt()
                return UmpireResult(announcement=f"the umpire has changed the rules: {changes}")
            case Call():
                asked = self._desk if deed.what in ("values", "discard") else history
                return UmpireResult(pack(getattr(asked, deed.what)()))
        return UmpireResult()
