"""The few moments on which a battle turned, as far as one commander saw or was told."""

from ...base.grid import FRONT
from ..protocol import events as ev
from .view import View

_MOST = 4
_AFTERMATH = 2  # turns over which a moment's effect on the tide is counted
_APART = 2  # turns


def _weight(event: ev.AnyEvent) -> int:
    """In points of the tide."""
    match event:
        case ev.Gone() if event.who.role in ("commander", "figure", "prop"):
            return 60 if event.fate != "left" else 0
        case ev.CampLost() | ev.Reinforced() | ev.Announced() | ev.GoalSettled():
            return 40
        case ev.Ambushed() | ev.DuelWon() | ev.ObjectiveTaken():
            return 25
        case ev.Broke():
            return 0 if "army_collapsed" in dict(event.losses) else 15
        case ev.Surrendered():
            return 15
        case ev.Engaged():
            return 1 if event.aspect == FRONT else 8
        case ev.Rallied() | ev.LeaderFell() | ev.Wearied() | ev.Wavering():
            return 5
        case _:
            return 0


def lead_at(view: View, turn: int) -> int:
    """His own army's nerve less the enemy's, as that turn ended."""
    known = [each for each in view.staff.tide if each.turn <= turn]
    return known[-1].ours - known[-1].theirs if known else 0


def swing_after(view: View, event: ev.AnyEvent) -> int:
    turn = view.briefing.turn_of(event.round)
    return lead_at(view, turn + _AFTERMATH) - lead_at(view, turn - 1)


def first_blow(view: View) -> ev.Engaged | None:
    met = [note.event for note in view.staff.log if isinstance(note.event, ev.Engaged)]
    return min(met, key=lambda event: event.round, default=None)


def turning_points(view: View) -> list[ev.AnyEvent]:
    """In the order in which they happened. Nothing after an army's collapse is one."""
    events, turn_of = [note.event for note in view.staff.log], view.briefing.turn_of
    end = next((each.round for each in events if isinstance(each, ev.ArmyBroke)), view.round)
    first = first_blow(view)

    def worth(event: ev.AnyEvent) -> int:
        return _weight(event) + abs(swing_after(view, event)) + 30 * (event is first)

    found: list[ev.AnyEvent] = []
    weighty = [each for each in events if each.round <= end and _weight(each)]
    for event in sorted(weighty, key=worth, reverse=True):
        again = any(type(each) is type(event) and each.who.id == event.who.id for each in found)
        if not again and all(abs(turn_of(event.round) - turn_of(e.round)) >= _APART for e in found):
            found.append(event)
    return sorted(found[:_MOST], key=lambda event: event.round)
