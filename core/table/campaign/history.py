"""A saved campaign's past and its draft of the rules."""

from functools import lru_cache
from pathlib import Path

from ...base.errors import BadInput, unknown
from ...game.campaign.refit import read_at_muster
from ...game.campaign.witness import witness
from ...game.witness import witness as field_witness
from ...protocol.campaign.events import AnyEvent
from ...rules.book import Rules
from ...seat.bench import Moment
from ...seat.campaign.bench import TRUTH, Bench
from ...seat.campaign.view import Outcome, View
from ...seat.view import View as FieldView
from ...store.warsaves import WarSave
from ..history import SNAPSHOTS, Past, line_to
from ..match import outcome_of
from ..ruledesk import RuleDesk
from .match import WarMatch, view_of

_LOGGED = 10  # steps whose events are in the log of the truth


class WarHistory(Past):
    truth = TRUTH

    def __init__(self, match: WarMatch, save: WarSave) -> None:
        super().__init__(match, save, list(match.script.scenario.sides))
        self._war = lru_cache(SNAPSHOTS)(
            lambda moment: save.war(moment, match.script.land, self._rules_at(moment))
        )
        self._events = lru_cache(4 * _LOGGED)(save.events)

    def look(self, moment: Moment, eyes: str) -> View:
        if eyes not in (*self.sides, TRUTH):
            raise BadInput(unknown("side", eyes, self.sides))
        self._own_up(eyes)
        war = self._war(moment)
        if eyes != TRUTH:
            return view_of(war, eyes)
        lately = line_to(moment, self._save.steps())[-_LOGGED:]
        staff = witness(war, self.side, [each for step in lately for each in self._events(step)])
        realm, briefing = war.realm, war.state.briefings[self.side]
        tallies = {side: power.tally for side, power in realm.powers.items()}
        outcome = Outcome(realm.verdict, tallies) if realm.verdict else None
        return View(war.rules, war.land, briefing, staff, outcome, True)

    def field(self, moment: Moment, eyes: str) -> FieldView | None:
        self._own_up(eyes)
        war = self._war(moment)
        if (game := war.battle) is None:
            return None
        colours = {side: colour for colour, side in war.pitch().sides.items()}
        if eyes == TRUTH:
            staff = field_witness(war.rules, game.state, colours.get(self.side, "red"), [])
            return FieldView(war.rules, staff, outcome_of(game.world), True)
        if eyes not in colours:
            return None
        return FieldView(war.rules, game.headquarters(colours[eyes]), outcome_of(game.world))

    def events(self, moment: Moment) -> list[AnyEvent]:
        self._own_up(TRUTH)
        line = line_to(moment, self._save.steps())
        return [event for step in line for event in self._events(step)]


def bench_of(match: WarMatch, rule_file: Path | None = None, draft: Rules | None = None) -> Bench:
    assert match.save is not None, "a bench needs a saved game"
    return Bench(WarHistory(match, match.save), RuleDesk(match, rule_file, draft, read_at_muster))
