"""Whether it was a good game: who led at each turn, and how much there was to decide."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from ..base.ids import ENEMY, SIDES, Side, UnitId
from ..battle.world.state import BattleWorld, Unit
from ..campaign.world.state import CampaignWorld
from ..rules.ruleset import Rules
from .record import Drama

CLEAR_LEAD = 5  # points; a smaller one leaves the lead where it was
FAR_BEHIND = 20


class LeadTracker:
    """Red's lead in points, from the truth. A side has 100 when fresh, and 0 when it has lost."""

    def __init__(self, rules: Rules, world: BattleWorld) -> None:
        self._rules, self._world = rules, world
        self._fresh: dict[UnitId, int] = {}  # each squad's morale, or figure's life
        self.leads: list[float] = []
        self._note_newcomers()

    def _note_newcomers(self) -> None:
        for unit in self._world.units.values():
            if unit.id not in self._fresh and self._fights(unit):
                self._fresh[unit.id] = max(1, self._condition(unit))

    def _fights(self, unit: Unit) -> bool:
        return unit.role == ("figure" if self._world.skirmish else "squad")

    def _condition(self, unit: Unit) -> int:
        return unit.men[0].life if self._world.skirmish else unit.morale

    def end_turn(self) -> None:
        self._note_newcomers()
        if not self._world.verdict:
            red, blue = (min(self._strength(side), self._time_left(side)) for side in SIDES)
            self.leads.append(100 * (red - blue))

    def _strength(self, side: Side) -> float:
        """Its men, each counted by what is left of his morale, above those at which it breaks."""
        world = self._world
        standing = world.sides[side].escaped + sum(
            len(unit.men) * min(1.0, self._condition(unit) / self._fresh[unit.id])
            for unit in world.units.values()
            if unit.side == side and self._fights(unit)
        )
        breaks = 0.0 if world.skirmish else min(self._rules.morale.army_breaks, 99) / 100
        return (standing / max(1, world.sides[side].tally.men) - breaks) / (1 - breaks)

    def _time_left(self, side: Side) -> float:
        """Of the turns for which the enemy must hold a place to win."""
        held = [
            state.turns / state.objective.turns
            for state in self._world.objectives
            if state.holder == ENEMY[side] and state.objective.won_by(state.holder)
        ]
        return 1 - max(held, default=0.0)


def campaign_lead(world: CampaignWorld, side: str) -> float:
    """Over its best rival, in percent: of all towns in a war for them, or else of its own men."""
    scores = dict.fromkeys(world.powers, 0.0)
    if any(goal.share for goal in world.goals):
        towns = Counter(hold.side for hold in world.holds.values() if hold.kind == "town")
        scores = {each: 100 * towns[each] / max(1, towns.total()) for each in scores}
    else:
        for army in world.armies.values():
            if army.side in scores:
                scores[army.side] += 100 * army.men / max(1, world.powers[army.side].tally.men)
    return scores.pop(side) - max(scores.values(), default=0.0)


def drama_of(
    leads: Sequence[float], won: bool | None, turns: int, decisions: dict[str, int]
) -> Drama:
    """`leads` are the first side's, as each turn ended until the game was decided. `won` is
    whether that side won, or None for a draw."""
    result = [] if won is None else [100.0 if won else -100.0]
    clear = [(turn, lead > 0) for turn, lead in enumerate([*leads, *result], 1)
             if abs(lead) >= CLEAR_LEAD]  # fmt: skip
    changes = [turn for (_, before), (turn, ahead) in pairwise(clear) if ahead != before]
    return Drama(
        lead_changes=len(changes),
        comeback=won is not None and any((-x if won else x) >= FAR_BEHIND for x in leads),
        settled=None if won is None else min(turns, max([clear[0][0], *changes])),
        decisions={
            side: round(count / max(1, min(turns, len(leads) + 1)), 3)
            for side, count in decisions.items()
        },
    )
