"""A saved campaign's past and its draft of the rules."""

from functools import lru_cache
from pathlib import Path

from ...base.errors import BadInput, unknown
from ...base.grid import Cell
from ...base.ids import Side
from ...game.campaign.post import on_the_road
from ...game.campaign.refit import read_at_muster
from ...game.campaign.witness import witness
from ...game.witness import witness as field_witness
from ...protocol import events as field_events
from ...protocol.campaign.events import AnyEvent
from ...rules.book import Rules
from ...rules.campaign.forces import ArmyId
from ...seat.bench import Moment
from ...seat.campaign.bench import TRUTH, Bench
from ...seat.campaign.view import Outcome, View
from ...seat.hindsight import Score
from ...seat.view import View as FieldView
from ...store.warsaves import WarSave
from ..history import SNAPSHOTS, Past, line_to
from ..match import outcome_of
from ..ruledesk import RuleDesk
from .match import WarMatch, officers_view, view_of

_LOGGED = 10  # steps whose events are in the log of the truth


class WarHistory(Past):
    truth = TRUTH

    def __init__(self, match: WarMatch, save: WarSave) -> None:
        super().__init__(match, save, list(match.script.scenario.sides))
        self._war = lru_cache(SNAPSHOTS)(
            lambda moment: save.war(moment, match.script.land, self._rules_at(moment))
        )
        self._events = lru_cache(4 * _LOGGED)(save.events)
        self._postscript = lru_cache(20 * _LOGGED)(save.postscript)
        self.listed: Side | None = None  # the army of a battle that the truth lists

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

    def commander(self, moment: Moment, army: ArmyId) -> View | None:
        self._own_up(TRUTH)
        war = self._war(moment)
        return officers_view(war, army) if army in war.state.staffs else None

    def battle(self, moment: Moment) -> tuple[int, Cell] | None:
        """The day and place of the one that was open then."""
        war = self._war(moment)
        return (war.realm.day, war.realm.engagements[0].cell) if war.battle else None

    def _on_the_field(self, moment: Moment) -> list[field_events.AnyEvent]:
        """In the battle that was open then, as far as its turns are kept."""
        steps = [moment]
        for step in reversed(line_to(moment, self._save.steps())[:-1]):
            if step.turn != moment.turn or not 0 < step.round <= steps[-1].round:
                break
            steps.append(step)
        return [event for step in reversed(steps) for event in self._postscript(step).field]

    def field(self, moment: Moment, eyes: str) -> FieldView | None:
        self._own_up(eyes)
        war = self._war(moment)
        if (game := war.battle) is None:
            return None
        colours = {side: colour for colour, side in war.pitch().sides.items()}
        if eyes == TRUTH:
            listed = self.listed or colours.get(self.side, "red")
            staff = field_witness(war.rules, game.state, listed, self._on_the_field(moment))
            return FieldView(war.rules, staff, outcome_of(game.world), True)
        if eyes not in colours:
            return None
        return FieldView(war.rules, game.headquarters(colours[eyes]), outcome_of(game.world))

    def events(self, moment: Moment) -> list[AnyEvent]:
        self._own_up(TRUTH)
        line = line_to(moment, self._save.steps())
        riding = on_the_road(self._war(moment).state)
        return [*(event for step in line for event in self._events(step)), *riding]

    def luck(self, moment: Moment) -> dict[str, dict[str, Score]]:
        self._own_up(TRUTH)
        return self._postscript(moment).luck


def bench_of(match: WarMatch, rule_file: Path | None = None, draft: Rules | None = None) -> Bench:
    assert match.save is not None, "a bench needs a saved game"
    return Bench(WarHistory(match, match.save), RuleDesk(match, rule_file, draft, read_at_muster))
