"""Checks a scenario's goals and events."""

from collections.abc import Iterator

from ...base.ids import ENEMY, SIDES
from ...base.messages import message
from ...rules.checks import all_named, named
from ...rules.ruleset import Rules
from ...rules.schema import Fault, Key
from ..protocol.dispatches import GoalKind
from .schema import BattleScenario, EventEntry

# The keys that each kind of goal must have, and those that it may.
_NEEDED: dict[GoalKind, tuple[str, ...]] = {
    "delay": ("place", "turn"),
    "reach": ("place", "men"),
    "escape": ("place", "men"),
    "take": ("person",),
    "protect": ("person",),
}
_OPTIONAL: dict[GoalKind, tuple[str, ...]] = {
    "delay": (),
    "reach": ("turn",),
    "escape": ("turn",),
    "take": ("turn",),
    "protect": ("place",),
}
_CONDITIONS = "turn", "at", "lost", "losses", "after"
_EFFECTS = "message", "arrive", "defect", "morale", "light", "weather"


def goal_faults(scenario: BattleScenario) -> Iterator[Fault]:
    places = [objective.name for objective in scenario.objectives]
    for index, goal in enumerate(scenario.goals):
        key = "goals", index
        for name in ("place", "person", "men", "turn"):
            if getattr(goal, name) is None:
                if name in _NEEDED[goal.do]:
                    yield key, message("scenario_checks.goal_needs", goal=goal.do, key=name)
            elif name not in _NEEDED[goal.do] + _OPTIONAL[goal.do]:
                yield (*key, name), message("scenario_checks.goal_ignores", goal=goal.do, key=name)
        yield from named((*key, "place"), "objective", goal.place, places)
        whose = ENEMY[goal.side] if goal.do == "take" else goal.side
        yield from named((*key, "person"), "person", goal.person, scenario.people(whose))
        if (goal.turn or 0) > scenario.turns:
            yield (*key, "turn"), message("scenario_checks.goal_too_late", last=scenario.turns)
        army = scenario.army(goal.side)
        men = len(army.figures) if scenario.skirmish else sum(each.men for each in army.squads)
        if (goal.men or 0) > men:
            yield (*key, "men"), message("scenario_checks.goal_too_many", men=men)


def event_faults(rules: Rules, scenario: BattleScenario) -> Iterator[Fault]:
    names = [event.name for event in scenario.events]
    everyone = [name for side in SIDES for name in scenario.people(side)]
    for index, event in enumerate(scenario.events):
        key = "events", index
        if names.index(event.name) < index:
            yield (*key, "name"), message("scenario_checks.same_event", name=event.name)
        if not any(getattr(event, name) for name in _CONDITIONS):
            yield key, message("scenario_checks.no_condition")
        awaited = any(other.after == event.name for other in scenario.events)
        if not (awaited or any(getattr(event, name) for name in _EFFECTS)):
            yield key, message("scenario_checks.no_effect")
        for name, other in (("by", "at"), ("whom", "morale"), ("tell", "message")):
            if getattr(event, name) and not getattr(event, other):
                yield (*key, name), message("scenario_checks.needs_key", key=name, other=other)
        yield from named((*key, "lost"), "person", event.lost, everyone)
        yield from named((*key, "after"), "event", event.after, names)
        yield from named((*key, "weather"), "weather", event.weather, rules.weather)
        if _waits_for_itself(scenario, event):
            yield (*key, "after"), message("scenario_checks.after_itself")
        yield from _squad_faults(scenario, key, event, scenario.events[:index])


def _waits_for_itself(scenario: BattleScenario, event: EventEntry) -> bool:
    before, name = {each.name: each.after for each in scenario.events}, event.after
    for _ in scenario.events:
        if name is None or name == event.name:
            break
        name = before.get(name)
    return name == event.name


def _squad_faults(
    scenario: BattleScenario, key: Key, event: EventEntry, earlier: tuple[EventEntry, ...]
) -> Iterator[Fault]:
    if event.side is None:
        for name in ("losses", "arrive", "defect", "morale"):
            if getattr(event, name):
                yield (*key, name), message("scenario_checks.needs_side", key=name)
        return
    squads = {squad.name: squad for squad in scenario.army(event.side).squads}
    for part in ("arrive", "defect", "whom"):
        yield from all_named((*key, part), "squad", getattr(event, part), squads)
    coming = {name for each in earlier if each.side == event.side for name in each.arrive}
    for name in event.arrive:
        if name in squads and squads[name].follows:
            yield (*key, "arrive"), message("scenario_checks.follower_arrives")
        elif name in coming or (name in squads and squads[name].arrives):
            yield (*key, "arrive"), message("scenario_checks.arrives_twice", name=name)
    other = scenario.army(ENEMY[event.side])
    taken = scenario.people(ENEMY[event.side]) + [scout.name for scout in other.scouts]
    for name in event.defect:
        if name in taken:
            yield (*key, "defect"), message("scenario_checks.name_in_both", name=name)
