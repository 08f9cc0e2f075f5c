"""The debrief in words: mistaken beliefs, the journeys of orders, and luck."""

from collections.abc import Sequence

from tigertally.core.base.grid import cell_name
from tigertally.core.base.ids import SIDES
from tigertally.core.battle.protocol.events import AnyEvent
from tigertally.core.battle.protocol.sightings import Sighting
from tigertally.core.battle.view import debrief_facts
from tigertally.core.battle.view.debrief_facts import Luck, OrderJourney, UnitBelief
from tigertally.core.battle.view.view import View

from ...toolkit.sheet import Line, fit
from ...toolkit.words import count, upper
from .words import age, duration, name_of, subject, task_words

_NOTABLE, _REMARKABLE = 1, 2  # standard deviations


def _state(unit: Sighting) -> str:
    doing = ", in flight" if unit.role == "stragglers" else ", in melee" * bool(unit.foes)
    return cell_name(unit.cell) + doing


def belief_line(view: View, truth: View, belief: UnitBelief) -> Line:
    believed, true = belief
    unit = true or believed
    assert unit is not None
    thought = f"thought {_state(believed)} ({age(view, believed.round)})" if believed else "unknown"
    was = f"was {_state(true)}" if true else "was not on the field"
    name = name_of(truth if true else view, unit)
    return [(fit(upper(name), 22), unit.side), (fit(f" {thought}", 36), ""), (f" {was}", "warn")]


def belief_summary(view: View, found: list[UnitBelief]) -> str:
    enemies = [each for each in found if each.true and each.true.side != view.side]
    known = sum(each.believed is not None for each in enemies)
    wrong = sum(each.wrong for each in found)
    return f"He knew of {known} of {len(enemies)} enemies, and had {count(wrong, 'unit')} wrong."


def journey_line(view: View, journey: OrderJourney) -> Line:
    entry, turn_of = journey.entry, view.briefing.turn_of
    ink, fate = "faint", "still on its way"
    if journey.arrived is not None:
        took = journey.arrived - entry.given
        ink, fate = "good", f"arrived {f'after {duration(view, took)}' if took else 'at once'}"
        if journey.refusal:
            ink, fate = "bad", f"{fate}, too late: {journey.refusal}"
        elif entry.settled is None:
            fate += "; he never knew"
    elif journey.mishap:
        ink, fate = "bad", f"rider {journey.mishap.fate} at {cell_name(journey.mishap.who.cell)}"
    elif entry.progress in ("recalled", "undelivered"):
        fate = "replaced before it left" if entry.progress == "recalled" else "nobody was found"
    waited = (entry.left or entry.given) - entry.given
    if entry.by_rider and waited:
        fate += f" ({duration(view, waited)} at the desk)"
    return [
        (fit(f"T{turn_of(entry.given)}", 4), "faint"),
        (fit(view.briefing.army[entry.to].name, 8) + " ", view.side),
        (fit(task_words(view, entry.order.task, as_written=True), 21) + " ", ""),
        (fate, ink),
    ]


def luck_lines(truth: View, events: Sequence[AnyEvent]) -> list[Line]:
    names = truth.briefing.names
    return luck_tables([(names[s], s, debrief_facts.luck(truth.rules, events, s)) for s in SIDES])


def luck_tables(sides: Sequence[tuple[str, str, Sequence[Luck]]]) -> list[Line]:
    """Each side's name, ink and rows."""
    lines: list[Line] = []
    for name, ink, rows in sides:
        swing = round(rows[-1].deviations, 1)
        word = "lucky" if swing > 0 else "unlucky"
        verdict = f"remarkably {word}" if abs(swing) >= _REMARKABLE else f"a little {word}"
        verdict = verdict if abs(swing) >= _NOTABLE else "neither lucky nor unlucky"
        odd = [row.kind for row in rows[:-1] if abs(row.deviations) >= _REMARKABLE]
        verdict += f" in all; but see {' and '.join(odd)}" * bool(odd and abs(swing) < _REMARKABLE)
        lines.append([(f"{subject(name, 'was', 'were')} {verdict}", ink)])
        lines.append([("           rolls  successes  expected  deviations", "faint")])
        for row in rows:
            counts = f"  {row.kind:7}{row.rolls:7}{row.successes:11}"
            lines.append([(f"{counts}{float(row.expected):10.1f}{row.deviations:+z12.1f}", "")])
        lines.append([])
    return [*lines, [("Chance alone goes past 2 deviations in about one game in twenty.", "faint")]]
