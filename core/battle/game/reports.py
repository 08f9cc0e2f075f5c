"""What a leader has to tell, and telling it to a commander who can hear him."""

from ...base.grid import distance
from ...base.records import replace
from ...rules.ruleset import Rules
from ..protocol.dispatches import Report, UnitStatus
from ..protocol.events import Delivered, Sighted, Undelivered
from ..protocol.sightings import Sighting
from ..world.perception import BattleScene
from ..world.state import Unit
from .state import BattleState


def status_of(state: BattleState, unit: Unit) -> UnitStatus:
    mind, staff = state.minds[unit.id], state.staffs.get(unit.id)
    order, given, done = mind.order, mind.given, mind.done
    if staff and staff.mission and not staff.chief:
        order, given, done = staff.mission, staff.mission_given, False
    pause = mind.pause
    if unit.role == "stragglers" or (unit.role == "squad" and unit.foes):
        pause = "melee" if unit.foes else "routed"
    return UnitStatus(
        unit.id, state.world.round, order, given, mind.passed, done, pause, mind.follows,
        tuple(unit.men), unit.experience,
    )  # fmt: skip


def report_of(
    rules: Rules, state: BattleState, unit: Unit, me: Sighting, keep: bool = False
) -> Report:
    """All that a unit has not told yet. With `keep`, his own superior is still to hear it."""
    mind, staff = state.minds[unit.id], state.staffs.get(unit.id)
    events = mind.untold
    statuses = () if unit.role == "courier" or unit.parent else (status_of(state, unit),)
    if not keep:
        mind.untold, mind.urgent, mind.reported = (), False, me.round
    if staff is None:
        sightings = (*mind.knows.contacts.values(), me)
        return Report(unit.id, me.round, mind.knows.map, sightings, events, statuses)
    # A subordinate passes on his whole map, and what has come to his log since he last did.
    news = [n.event for n in staff.log[staff.told :] if n.event.weight == "news"]
    news = [event for event in news if not isinstance(event, Delivered | Sighted | Undelivered)]
    staff.told = staff.told if keep else len(staff.log)
    army = staff.briefing.army
    theirs = [status for id, status in staff.statuses.items() if army[id].superior == unit.id]
    return Report(
        unit.id, me.round, staff.knows.map, tuple(staff.knows.contacts.values()),
        (*events, *news[-rules.post.report_events :]), (*statuses, *theirs),
    )  # fmt: skip


def report_in_earshot(rules: Rules, state: BattleState, scene: BattleScene) -> None:
    """Those within earshot of a commander, or whose eyes he shares, need send no one."""
    units = state.world.units
    for id, staff in state.staffs.items():
        officer = units.get(id)
        shared = staff.briefing.difficulty.eyes != "own"
        if officer is None and not shared:
            continue
        for posting in staff.briefing.army.values():
            if not (staff.chief or id in (posting.superior, posting.id)):
                continue
            unit = units.get(posting.id)
            if unit is None:
                continue
            if unit is officer:
                staff.statuses[id] = status_of(state, unit)
            elif shared or (officer and distance(officer.cell, unit.cell) <= rules.post.earshot):
                # Even for a superior who has fallen: neither of them need know that he has.
                keep = posting.superior != id
                if not keep:
                    state.minds[unit.id].knows.hear_of([scene.true[id]] if officer else [])
                report = report_of(rules, state, unit, scene.true[unit.id], keep)
                if keep and report.events:
                    # What he keeps for his own superior is not news a second time.
                    since = staff.statuses[unit.id].round
                    fresh = tuple(event for event in report.events if event.round >= since)
                    report = replace(report, events=fresh)
                staff.read(rules, report, first_hand=shared)
