"""What wins or loses the battle for a side, as far as a commander knows."""

from ....base.ids import ENEMY, Side, UnitId
from ...protocol.dispatches import Goal, Objective
from ..staff import BattleStaff


def open_goals(staff: BattleStaff) -> list[Goal]:
    return [goal for nth, goal in enumerate(staff.briefing.goals) if nth not in staff.goals]


class Aims:
    def __init__(self, staff: BattleStaff, side: Side) -> None:
        self._briefing, self._goals, enemy = staff.briefing, open_goals(staff), ENEMY[side]
        objectives = staff.briefing.objectives
        self.to_take = [each for each in objectives if each.counts_for(side)]
        self.to_take += self._places(side, "reach") + self._places(enemy, "delay")
        self.to_keep = [each for each in objectives if each.counts_for(enemy)]
        self.to_keep += self._places(side, "delay") + self._places(enemy, "reach")
        self.to_keep += self._places(enemy, "escape") + self._places(enemy, "protect")
        self.fatal = [  # if the enemy holds them long enough
            each
            for each in self.to_keep
            if each.turns and not each.points and each not in self.to_take
        ]
        self.way_out = next(
            iter(self._places(side, "escape") + self._places(side, "protect")), None
        )
        standing = [each for nth, each in enumerate(objectives) if nth not in staff.sacked]
        self.camp = next((each for each in standing if each.camp == side), None)
        self.their_camp = next((each for each in standing if each.camp == enemy), None)
        self.prey, self.wards = self._hunted(enemy), self._hunted(side)
        lasts = any(
            goal.side == side and not goal.points and goal.do in ("delay", "protect")
            for goal in self._goals
            if goal.do == "delay" or goal.place is None
        )
        self.can_wait = lasts or staff.briefing.on_time == side

    def _places(self, side: Side, kind: str) -> list[Objective]:
        return [
            self._briefing.objectives[goal.place]
            for goal in self._goals
            if goal.side == side and goal.do == kind and goal.place is not None
        ]

    def _hunted(self, side: Side) -> list[UnitId]:
        """Those of that side whose loss would cost it dear."""
        found = [
            goal.person
            for goal in self._goals
            if goal.person and (goal.side == side) == (goal.do == "protect")
        ]
        return found + [
            event.lost
            for event in self._briefing.foreseen
            if event.lost and event.side == side and (event.morale < 0 or event.defect)
        ]
