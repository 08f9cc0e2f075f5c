"""What an umpire does in any kind of game: notes, rules and rewinding."""

from typing import Any, assert_never

from ..base.errors import BadInput
from ..base.messages import message
from ..match.history import BaseHistory
from ..match.rules_draft import RulesDraft
from ..match.saved_match import SavedMatch
from ..saves.save_file import SaveFile
from ..seat.bench import Moment
from ..seat.codec import pack
from ..seat.umpire_actions import AddNote, Call, Rewind, SetRule
from .shared_game import UmpireResult

_MOST_NOTE = 500


class BaseUmpire:
    def __init__(self, match: SavedMatch[Any, Any], history: BaseHistory) -> None:
        assert match.save is not None
        self._save: SaveFile = match.save
        self._unit, self._past, self._draft = match.time_unit, history, RulesDraft(match, None)
        history.all_seeing, self._has_looked = True, False

    def _sign_in(self) -> Moment:
        """Returns the head."""
        head = self._past.head()
        if not (self._has_looked or head.over):
            self._has_looked = True
            try:
                self._save.remark(head, "umpire", message("table.umpire_joined"))
            except BadInput:
                self._has_looked = False
        return head

    def _known(self, moment: Moment) -> Moment:
        if moment not in self._save.steps():
            raise BadInput(message("table.no_such_turn"))
        return moment

    def _do_in_any_game(self, action: Rewind | AddNote | SetRule | Call) -> UmpireResult:
        history = self._past
        match action:
            case Rewind():
                history.rewind(self._known(action.moment))
                told = message(f"table.back_to_{self._unit}", turn=action.moment.turn)
                return UmpireResult(announcement=told)
            case AddNote():
                if len(action.text) > _MOST_NOTE or not action.text.isprintable():
                    raise BadInput(message("table.bad_note", most=_MOST_NOTE))
                history.note(self._known(action.moment), action.text)
            case SetRule():
                self._draft.set(action.key, action.text)
            case Call("adopt"):
                if not self._draft.pending():
                    raise BadInput(message("table.nothing_to_adopt"))
                changes = self._draft.changes()
                self._draft.adopt()
                return UmpireResult(announcement=message("table.rules_changed", changes=changes))
            case Call():
                asked = self._draft if action.what in ("values", "discard") else history
                return UmpireResult(pack(getattr(asked, action.what)()))
            case _:
                assert_never(action)
        return UmpireResult()
