"""The header, and the list of one's own units with what each is doing."""

from collections.abc import Collection, Mapping

from msgspec.structs import replace

from tigertally.core.base.grid import cell_name
from tigertally.core.base.ids import UnitId
from tigertally.core.battle.formulas.units import missile_of, morale_band
from tigertally.core.battle.mind.staff import LedgerEntry
from tigertally.core.battle.protocol.orders import Hold, Order, Tell, goal_of
from tigertally.core.battle.protocol.sightings import Sighting
from tigertally.core.battle.view import forecast
from tigertally.core.battle.view.view import View

from ...toolkit.look import Look
from ...toolkit.sheet import Line, fit, width_of
from ...toolkit.words import count
from .words import PAUSES, age, kind_of, order_words, task_words, troops_of

Drafted = Mapping[UnitId, list[Order]]
_BAND_INKS = {"steady": "good", "shaken": "warn", "wavering": "bad"}
_STUMP = 4  # columns: a space, two letters and the mark of a cut
_FATES = {"killed": "dead", "captured": "captured", "left": "left the field"}


def header(view: View, look: Look) -> Line:
    briefing, staff = view.briefing, view.staff
    beat = view.round % briefing.turn_rounds
    parts = [briefing.difficulty.title, f"Turn {view.turn}" + (f" round {beat + 1}" if beat else "")]
    if view.outcome:
        parts.append(f"over; {count(-(-view.round // briefing.turn_rounds), 'turn')} played")
    else:
        parts[-1] += f" of {briefing.turns}"
        if staff.knows.light != "day":
            parts.append(staff.knows.light)
        for index, control in staff.controls.items():
            holder, turns = control.holder, control.turns
            whose = (
                "ours" if holder == view.side and not view.all_seeing else briefing.names[holder]
            )
            parts.append(
                f"{look.glyph['objective']} {whose} {turns}/{briefing.objectives[index].turns}"
            )
        if briefing.difficulty.post == "couriers":
            parts.append(f"riders {staff.riders}/{staff.all_riders}")
        if briefing.turn_rounds > 1:
            parts.append(army_state(view))
    dot = f" {look.glyph['dot']} "
    return [(f" {fit(briefing.title, 24).rstrip()}", "bar-key"), (dot + dot.join(parts), "bar")]


def army_state(view: View) -> str:
    """By the last news of each squad, which may be old."""
    if view.staff.knows.broken:
        return "army broken" if view.staff.knows.broken == view.side else "enemy broken"
    standing = sum(unit.men for unit in view.army() if unit.role in ("squad", "figure"))
    breaks = view.rules.morale.army_breaks
    margin = (100 * standing // max(1, view.briefing.men) - breaks) * 3 // max(1, 100 - breaks)
    return "army " + ("near breaking", "pressed", "steady")[min(2, max(0, margin))]


def in_the_post(view: View, unit: UnitId) -> list[LedgerEntry]:
    """Orders that are not known to have arrived, and that no later one has overtaken."""
    entries = [entry for entry in view.staff.ledger if entry.to == unit]
    arrived = [e for e in entries if e.progress == "delivered" and type(e.order.task) is not Tell]
    answered = max((entry.serial for entry in arrived), default=-1)
    return [e for e in entries if e.serial > answered and e.progress in ("unsent", "riding")]


def due_words(view: View, entry: LedgerEntry) -> str:
    _, due, cut_off = forecast.journey_of(view, entry)
    if due is None:
        return "no known way for a rider" if cut_off else "waiting for a rider"
    turn = view.briefing.turn_of(due)
    if not entry.by_rider:
        return f"on its way, due turn {turn}"
    if entry.progress == "unsent":
        return f"being written, due turn {turn}"
    return f"riding, due turn {turn}" if due >= view.round else f"was due turn {turn}, no word yet"


def unit_line(
    view: View, look: Look, id: UnitId, width: int, drafted: Drafted, marked: Collection[UnitId]
) -> Line:
    posting, unit = view.briefing.army[id], view.unit(id)
    wide = any(len(each.label) > 1 for each in view.briefing.army.values())
    width -= wide
    kind = "" if posting.role == "figure" else kind_of(view.rules, unit)
    label = (("*" if id in marked else " ") + fit(posting.label, 1 + wide) + " ", "key")
    if fate := view.staff.fates.get(id):
        return [label, (f"{posting.name} {kind}".rstrip() + f": {_FATES[fate]}", "faint")]
    says_it = troops_of(posting.name, kind) == posting.name or posting.name.lower() == kind
    kind = "" if says_it else kind
    # Its label tells whose it is, so it can do without his name before its own.
    his = view.briefing.army.get(posting.superior, posting).name + " "
    cramped = len(posting.label) > 1 and width_of(f"{posting.name} {kind}") > width - 22
    own = posting.name.removeprefix(his) if cramped else posting.name
    name = (
        fit(_shortened(own, kind, width - 22, look), width - 22),
        unit.side if unit.round == view.round else "faint",
    )
    if unit.sheet:
        state: Line = [
            (f" life {unit.sheet.life}", "good"), (f" breath {unit.sheet.breath} ", "")
        ]  # fmt: skip
    elif posting.role != "squad":
        return [
            label,
            (fit(f"{posting.name} {kind}", width - 5), name[1]),
            _sign(view, unit, drafted),
        ]
    else:
        band = morale_band(view.rules, unit.morale)
        word, ink = ("routed", "bad") if unit.role == "stragglers" else (band, _BAND_INKS[band])
        winded = unit.breath < view.rules.breath.winded
        state = [
            # A routed squad is scattered, and the band round its leader is no count of it.
            ("  - " if unit.role == "stragglers" else f"{unit.men:3} ", ""),
            (" " + look.gauge(unit.breath, 4) + " ", "warn" if winded else "faint"),
            (" " + fit(word.replace("wavering", "wavers"), 6), ink),
        ]
    return [label, name, *state, _sign(view, unit, drafted)]


def _shortened(name: str, kind: str, room: int, look: Look) -> str:
    """A stump of its kind is left out, since the line under the map names it in full."""
    whole = f"{name} {kind}".rstrip()
    if width_of(whole) <= room:
        return whole
    if width_of(name) <= room < width_of(name) + _STUMP:
        return name
    return fit(whole, room - 1).rstrip() + look.glyph["cut"]


def _sign(view: View, unit: Sighting, drafted: Drafted) -> tuple[str, str]:
    """One character for what matters most about it; the legend explains them."""
    status = view.staff.statuses[unit.id]
    if unit.id in drafted:
        return " +", "draft"
    if unit.role == "squad" and unit.foes:
        return " x", "bad"
    if in_the_post(view, unit.id):
        return " r", "riding"
    if unit.round < view.round:
        return " ?", "faint"
    if unit.moving:
        return " >", "standing"
    return (" !", "warn") if status.pause and not status.done else ("  ", "")


def unit_details(view: View, id: UnitId, drafted: Drafted) -> list[Line]:
    """What it will do next: drafts, then orders in the post, then what it is believed to do."""
    if id in view.staff.fates:
        return []
    lines: list[Line] = [[(f"draft: {order_words(view, o)}", "draft")] for o in drafted.get(id, ())]
    for entry in in_the_post(view, id)[-1:]:
        lines.append(
            [(f"{task_words(view, entry.order.task)}: {due_words(view, entry)}", "riding")]
        )
    unit = view.unit(id)
    seen = "" if unit.round == view.round else f"; last known {age(view, unit.round)}"
    lines.append([(doing(view, unit), ""), (seen, "faint")])
    return lines


def doing(view: View, unit: Sighting) -> str:
    rules, status = view.rules, view.staff.statuses[unit.id]
    if unit.role == "stragglers":
        return "in flight" + "; a rally may stop them" * (view.staff.knows.broken != view.side)
    parts = [rules.formations[unit.formation].title] if unit.formation else []
    parts += [rules.stances[unit.stance].title] if unit.stance else []
    parts += ["disordered"] * unit.disordered + ["desperate"] * unit.desperate
    parts += ["no ammunition"] if missile_of(rules, unit) and not unit.ammunition else []
    if unit.role == "squad" and unit.foes:
        return ", ".join([*parts, "in melee: takes no orders"])
    order = view.staff.standing_order(unit.id)
    current = order == status.order
    goal, wait = goal_of(order), order.wait
    # He knows what he has drummed and what turn it is, even without word from the squad.
    if freed := wait and (
        wait.number in view.staff.drums if wait.until == "signal" else 0 < wait.number < view.turn
    ):
        order = replace(order, wait=None)
    there = goal == unit.cell and not unit.moving and not order.wait
    if isinstance(order.task, Hold) or (current and status.done) or there:
        parts.append(f"holds {cell_name(unit.cell)}")
        parts += [f"if charged {rules.cards[order.on_charge].title}"] if order.on_charge else []
    else:
        parts.append(order_words(view, order))
    if (
        current
        and status.pause
        and status.pause not in ("melee", "routed")
        and not (there or freed)
    ):
        told = "" if status.round == view.round else f" ({age(view, status.round)})"
        parts.append(PAUSES[status.pause] + told)
    if status.follows:
        parts.append(f"follows {view.briefing.army[status.follows].name}")
    return ", ".join(parts)
