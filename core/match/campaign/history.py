"""A saved campaign's past and its draft of the rules."""

from functools import lru_cache
from pathlib import Path

from ...base.errors import BadInput, unknown
from ...base.grid import Cell
from ...base.ids import Side
from ...battle.game.observers import umpire_staff as field_witness
from ...battle.protocol import events as field_events
from ...battle.view.debrief_facts import LuckScore
from ...battle.view.view import View as FieldView
from ...campaign.formulas.forces import ArmyId
from ...campaign.game.couriers import on_the_road
from ...campaign.game.observers import witness
from ...campaign.protocol.events import AnyEvent
from ...campaign.view.bench import TRUTH, CampaignBench
from ...campaign.view.view import CampaignOutcome, CampaignView
from ...rules.ruleset import Rules
from ...saves.campaign import CampaignSave
from ...seat.bench import Moment
from ..battle.match import outcome_of
from ..history import SNAPSHOTS, BaseHistory, line_to
from ..rules_draft import RulesDraft
from .match import CampaignMatch, field_view_of, officers_view, view_of

_LOGGED = 10  # steps whose events are in the log of the truth


class CampaignHistory(BaseHistory):
    truth = TRUTH

    def __init__(self, match: CampaignMatch, save: CampaignSave) -> None:
        super().__init__(match, save, list(match.loaded.scenario.sides))
        self._game_at = lru_cache(SNAPSHOTS)(
            lambda moment: save.game(moment, match.loaded.land, self._rules_at(moment))
        )
        self._events = lru_cache(4 * _LOGGED)(save.events)
        self._postscript = lru_cache(20 * _LOGGED)(save.postscript)
        self.listed: Side | None = None  # the army of a battle that the truth lists

    def look(self, moment: Moment, eyes: str) -> CampaignView:
        if eyes not in (*self.sides, TRUTH):
            raise BadInput(unknown("side", eyes, self.sides))
        self._log_looking(eyes)
        campaign = self._game_at(moment)
        if eyes != TRUTH:
            return view_of(campaign, eyes)
        lately = line_to(moment, self._save.steps())[-_LOGGED:]
        staff = witness(
            campaign, self.side, [each for step in lately for each in self._events(step)]
        )
        world, briefing = campaign.world, campaign.state.briefings[self.side]
        tallies = {side: power.tally for side, power in world.powers.items()}
        outcome = CampaignOutcome(world.verdict, tallies) if world.verdict else None
        return CampaignView(campaign.rules, campaign.land, briefing, staff, outcome, True)

    def commander(self, moment: Moment, army: ArmyId) -> CampaignView | None:
        self._log_looking(TRUTH)
        campaign = self._game_at(moment)
        return officers_view(campaign, army) if army in campaign.state.staffs else None

    def battle(self, moment: Moment) -> tuple[int, Cell] | None:
        """The day and place of the one that was open then."""
        campaign = self._game_at(moment)
        return (campaign.world.day, campaign.world.engagements[0].cell) if campaign.battle else None

    def _on_the_field(self, moment: Moment) -> list[field_events.AnyEvent]:
        """In the battle that was open then, as far as its turns are kept."""
        steps = [moment]
        for step in reversed(line_to(moment, self._save.steps())[:-1]):
            if step.turn != moment.turn or not 0 < step.round <= steps[-1].round:
                break
            steps.append(step)
        return [event for step in reversed(steps) for event in self._postscript(step).field]

    def field(self, moment: Moment, eyes: str) -> FieldView | None:
        self._log_looking(eyes)
        campaign = self._game_at(moment)
        if (game := campaign.battle) is None:
            return None
        colours = {side: colour for colour, side in campaign.lineup().sides.items()}
        if eyes == TRUTH:
            listed = self.listed or colours.get(self.side, "red")
            staff = field_witness(campaign.rules, game.state, listed, self._on_the_field(moment))
            return FieldView(campaign.rules, staff, outcome_of(game.world), True)
        if eyes in campaign.world.careers:
            post = campaign.posts([eyes]).get(eyes)
            return field_view_of(campaign, post) if post else None
        if eyes not in colours:
            return None
        return FieldView(campaign.rules, game.headquarters(colours[eyes]), outcome_of(game.world))

    def events(self, moment: Moment) -> list[AnyEvent]:
        self._log_looking(TRUTH)
        line = line_to(moment, self._save.steps())
        riding = on_the_road(self._game_at(moment).state)
        return [*(event for step in line for event in self._events(step)), *riding]

    def luck(self, moment: Moment) -> dict[str, dict[str, LuckScore]]:
        self._log_looking(TRUTH)
        return self._postscript(moment).luck


def bench_of(
    match: CampaignMatch, rule_file: Path | None = None, draft: Rules | None = None
) -> CampaignBench:
    assert match.save is not None, "a bench needs a saved game"
    return CampaignBench(CampaignHistory(match, match.save), RulesDraft(match, rule_file, draft))
