"""The debrief in words: mistaken beliefs, the journeys of orders, and luck."""

from collections.abc import Sequence

from tigertally.core.base.grid import cell_name
from tigertally.core.base.ids import SIDES
from tigertally.core.battle.protocol.events import AnyEvent, Fate, why_declined
from tigertally.core.battle.protocol.sightings import Sighting
from tigertally.core.battle.view import debrief_facts
from tigertally.core.battle.view.debrief_facts import Luck, OrderJourney, UnitBelief
from tigertally.core.battle.view.view import View

from ...toolkit.sheet import Line, Span, pad, width_of
from ...toolkit.text import Phrase, join_list, tr, tr_name, trn
from ...toolkit.words import upper
from .columns import columns
from .words import age, duration, name_of, side_name, task_words, turn_stamp

_NOTABLE, _REMARKABLE = 1, 2  # standard deviations
RIDER_FATES: dict[Fate, Phrase] = {
    "killed": Phrase("rider killed at {cell}"),
    "captured": Phrase("rider captured at {cell}"),
    "left": Phrase("rider left the field at {cell}"),
    "defected": Phrase("rider changed sides at {cell}"),
}
# Of both games.
ROLL_KINDS = {
    "melee": Phrase("melee"),
    "cards": Phrase("cards"),
    "nerve": Phrase("nerve"),
    "flight": Phrase("flight"),
    "marches": Phrase("marches"),
    "works": Phrase("works"),
    "rallies": Phrase("rallies"),
    "battles": Phrase("battles"),
    "all": Phrase("all"),
}


def _state(unit: Sighting) -> str:
    cell = cell_name(unit.cell)
    if unit.role == "stragglers":
        return tr("{cell}, in flight", cell=cell)
    return tr("{cell}, in melee", cell=cell) if unit.foes else cell


def _belief(view: View, truth: View, belief: UnitBelief) -> Line:
    believed, true = belief
    unit = true or believed
    assert unit is not None
    thought = tr("not known to him;")
    if believed:
        thought = tr(
            "thought at {place} ({age});", place=_state(believed), age=age(view, believed.round)
        )
    was = tr("really at {place}", place=_state(true)) if true else tr("really not on the field")
    return [
        (upper(name_of(truth if true else view, unit)), unit.side),
        (thought, ""),
        (was, "warn"),
    ]


def belief_lines(view: View, truth: View, beliefs: Sequence[UnitBelief]) -> list[Line]:
    """Of those that were wrong."""
    return columns([_belief(view, truth, each) for each in beliefs if each.wrong], 34)


def belief_summary(view: View, found: list[UnitBelief]) -> str:
    enemies = [each for each in found if each.true and each.true.side != view.side]
    return trn(
        "He knew of {known} of {all} enemies, and had {n} unit wrong.",
        "He knew of {known} of {all} enemies, and had {n} units wrong.",
        sum(each.wrong for each in found),
        known=sum(each.believed is not None for each in enemies),
        all=len(enemies),
    )


def _fate(view: View, journey: OrderJourney) -> Span:
    entry = journey.entry
    if journey.arrived is not None:
        took = journey.arrived - entry.given
        fate = (
            tr("arrived after {time}", time=duration(view, took)) if took else tr("arrived at once")
        )
        if journey.refusal:
            why = why_declined(journey.refusal)
            return tr("{arrived}, too late: {why}", arrived=fate, why=why), "bad"
        if entry.settled is None:
            fate = tr("{arrived}; he never knew", arrived=fate)
        return fate, "good"
    if journey.mishap:
        return RIDER_FATES[journey.mishap.fate](cell=cell_name(journey.mishap.who.cell)), "bad"
    if entry.progress == "recalled":
        return tr("replaced before it left"), "faint"
    lost = entry.progress == "undelivered"
    return tr("nobody was found") if lost else tr("still on its way"), "faint"


def journey_line(view: View, journey: OrderJourney) -> Line:
    """Its columns are not padded."""
    entry, (fate, ink) = journey.entry, _fate(view, journey)
    waited = (entry.left or entry.given) - entry.given
    if entry.by_rider and waited:
        fate = tr(
            "{fate} (the rider took {time} to set out)", fate=fate, time=duration(view, waited)
        )
    return [
        (turn_stamp(view, entry.given), "faint"),
        (tr_name(view.briefing.army[entry.to].name), view.side),
        (task_words(view, entry.order.task, as_written=True), ""),
        (fate, ink),
    ]


def journey_lines(view: View, journeys: Sequence[OrderJourney]) -> list[Line]:
    return columns([journey_line(view, each) for each in journeys], 21)


def luck_lines(truth: View, events: Sequence[AnyEvent]) -> list[Line]:
    return luck_tables(
        [(side_name(truth, s), s, debrief_facts.luck(truth.rules, events, s)) for s in SIDES]
    )


def _luck_verdict(name: str, rows: Sequence[Luck]) -> str:
    swing = round(rows[-1].deviations, 1)
    if abs(swing) >= _REMARKABLE:
        luck = tr("remarkably lucky") if swing > 0 else tr("remarkably unlucky")
    elif abs(swing) >= _NOTABLE:
        luck = tr("a little lucky") if swing > 0 else tr("a little unlucky")
    else:
        luck = tr("neither lucky nor unlucky")
    odd = [ROLL_KINDS[row.kind]() for row in rows[:-1] if abs(row.deviations) >= _REMARKABLE]
    if odd and abs(swing) < _REMARKABLE:
        kinds = join_list(odd, "and")
        return tr("{side}: {luck} in all; but see {kinds}", side=name, luck=luck, kinds=kinds)
    return tr("{side}: {luck}", side=name, luck=luck)


def luck_tables(sides: Sequence[tuple[str, str, Sequence[Luck]]]) -> list[Line]:
    """Each side's name, ink and rows."""
    heads = tr("rolls"), tr("successes"), tr("expected"), tr("deviations")
    left = max(width_of(each()) for each in ROLL_KINDS.values())

    def row_of(kind: str, *cells: str) -> str:
        pairs = zip(heads, cells, strict=True)
        right = (" " * (width_of(head) - width_of(cell)) + cell for head, cell in pairs)
        return "  ".join(["", pad(kind, left), *right])

    lines: list[Line] = []
    for name, ink, rows in sides:
        lines += [[(_luck_verdict(name, rows), ink)], [(row_of("", *heads), "faint")]]
        for row in rows:
            figures = f"{float(row.expected):.1f}", f"{row.deviations:+z.1f}"
            text = row_of(ROLL_KINDS[row.kind](), str(row.rolls), str(row.successes), *figures)
            lines.append([(text, "")])
        lines.append([])
    note = tr("Chance alone goes past 2 deviations in about one game in twenty.")
    return [*lines, [(note, "faint")]]
