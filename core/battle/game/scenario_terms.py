"""A scenario's goals, arrivals and events, with ids and cells in place of names."""

from ...base.ids import ENEMY, NOBODY, SIDES, Side, UnitId, opaque
from ..protocol.dispatches import Arrival, Goal, ScenarioEvent
from ..scenario.schema import BattleScenario, EventEntry, place


def goals_of(scenario: BattleScenario, seed: int) -> tuple[Goal, ...]:
    places = [objective.name for objective in scenario.objectives]
    found = []
    for each in scenario.goals:
        whose = ENEMY[each.side] if each.do == "take" else each.side
        person = opaque(seed, whose, each.person) if each.person else NOBODY
        index = places.index(each.place) if each.place else None
        found.append(
            Goal(
                each.side, each.do, index, person, each.person or "", each.men or 0, each.turn or 0,
                each.points,
            )
        )  # fmt: skip
    return tuple(found)


def arrivals_of(scenario: BattleScenario, side: Side) -> tuple[Arrival, ...]:
    """Those that are due on a turn. What an event may bring is not known beforehand."""
    squads = scenario.army(side).squads
    due = {squad.name: squad.arrives for squad in squads}
    return tuple(
        Arrival(squad.name, turn, squad.troop, squad.men, place(squad.at))
        for squad in squads
        if (turn := due[squad.follows or squad.name])
    )


def events_of(scenario: BattleScenario, seed: int) -> list[ScenarioEvent]:
    """With a nameless one for each squad that arrives on a turn."""
    timed = [
        ScenarioEvent("", side, squad.arrives, arrive=_with_followers(scenario, seed, side, names))
        for side in SIDES
        for squad in scenario.army(side).squads
        if squad.arrives
        for names in [(squad.name,)]
    ]
    return timed + [event_of(scenario, seed, each) for each in scenario.events]


def event_of(scenario: BattleScenario, seed: int, entry: EventEntry) -> ScenarioEvent:
    side, lost = entry.side or "red", NOBODY
    if entry.lost:
        whose = side if entry.lost in scenario.people(side) else ENEMY[side]
        lost = opaque(seed, whose, entry.lost)
    told = [each for each in SIDES if (entry.tell or entry.side or "both") in (each, "both")]
    return ScenarioEvent(
        entry.name, entry.side, entry.turn or 0,
        (place(entry.at), entry.radius) if entry.at else None, entry.by, lost, entry.losses or 0,
        entry.after, entry.delay, entry.message.strip(), tuple(told) if entry.message else (),
        _with_followers(scenario, seed, side, entry.arrive),
        tuple((opaque(seed, side, n), opaque(seed, ENEMY[side], n)) for n in entry.defect),
        entry.morale, tuple(opaque(seed, side, name) for name in entry.whom), entry.light,
        entry.weather,
    )  # fmt: skip


def _with_followers(
    scenario: BattleScenario, seed: int, side: Side, names: tuple[str, ...]
) -> tuple[UnitId, ...]:
    squads = scenario.army(side).squads
    coming = [each.name for each in squads if each.name in names]
    coming += [each.name for each in squads if each.follows in names]
    return tuple(opaque(seed, side, name) for name in coming)
