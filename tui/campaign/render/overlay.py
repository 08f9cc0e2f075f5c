"""What a campaign lays over the land: armies, holds, and the shading of reach and water."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from string import ascii_uppercase

from tigertally.core.base.grid import Cell
from tigertally.core.campaign.formulas.forces import NEUTRAL, ArmyId, Holding
from tigertally.core.campaign.view.view import CampaignView

from ...maps.drawing import MapMark
from ...maps.ground import Realm, Window
from ...toolkit.look import Look
from ...toolkit.sheet import Line, fit
from ...toolkit.text import tr, tr_name, trc
from .words import short, side_name, staleness

_COLOURS = ("red", "blue", "green", "yellow", "purple", "cyan", "orange", "pink")
_NAMED_UNTIL = {"city": 6, "town": 4, "pass": 2}  # zooms at which the map names them all
_CLOSE = 2  # and at which enemies are named, and hidden springs shown
_FREE_UNTIL = 5  # the widest zoom at which passes, and towns that obey nobody, are marked


@lru_cache(8)
def _colours_and_letters(names: tuple[tuple[str, str], ...]) -> dict[str, tuple[str, str]]:
    """A side that is called after a colour wears it. Its letter is the first free in its name."""
    spare = [colour for colour in _COLOURS if colour not in dict(names)]
    found: dict[str, tuple[str, str]] = {}
    for side, name in names:
        free = [c for c in ascii_uppercase if all(c != taken for _, taken in found.values())]
        letter = next(
            c for c in (*name.upper().removeprefix("THE "), *side.upper(), *free) if c in free
        )
        found[side] = side if side in _COLOURS else spare.pop(0), letter
    return found


def _colour_and_letter(view: CampaignView, side: str) -> tuple[str, str]:
    return _colours_and_letters(tuple(view.briefing.names.items())).get(side, ("free", " "))


def side_ink(view: CampaignView, side: str) -> str:
    return f"war-{_colour_and_letter(view, side)[0]}"


def side_letter(view: CampaignView, side: str) -> str:
    return _colour_and_letter(view, side)[1]


def aged(label: str, days: int) -> str:
    """With the age of the report that it comes from, unless that is fresh."""
    return tr("{label} ({days}d)", label=label, days=days) if days else label


def army_sign(view: CampaignView, look: Look, number: int, side: str) -> str:
    if view.all_seeing:
        return side_letter(view, side) + look.glyph["war-army"]
    return f"{look.glyph['war-army']}{number}" if number < 10 else str(number % 100).zfill(2)


def _hold_mark(view: CampaignView, look: Look, hold: Holding, scale: int) -> MapMark:
    ink, letter = side_ink(view, hold.side), side_letter(view, hold.side)
    place = view.land.place_at(hold.cell)
    written = False  # by the map itself
    if place and place.name == hold.name:
        written = scale <= _NAMED_UNTIL.get("city" if place.historic else place.kind, 1)
    minor = scale > _NAMED_UNTIL["city"] and not (
        place and (place.historic or place.kind == "city")
    )
    sign = look.glyph[f"war-{hold.kind}"] + ("!" if hold.besieged else letter.lower())
    return MapMark(
        hold.cell, sign, f"{ink}-hold", "" if written or minor else f" {short(hold.name)}"
    )


def marks(view: CampaignView, look: Look, selected: ArmyId, scale: int) -> list[MapMark]:
    """The selected army is on top."""
    holds = sorted(view.holds(), key=lambda hold: (hold.side != NEUTRAL, hold.side == view.side))
    found = [
        _hold_mark(view, look, hold, scale)
        for hold in holds
        if scale <= _FREE_UNTIL or (hold.side != NEUTRAL and hold.kind != "pass")
    ]
    if scale <= _CLOSE and (status := view.staff.statuses.get(selected)):
        hidden = look.glyph["land-water"][0]
        found += [
            MapMark(cell, hidden * 2, "war-water", " " + trc("water", "spring"))
            for cell in status.force.springs
        ]
    for seen in sorted(view.others(), key=lambda seen: (seen.day, seen.men)):
        ink, letter = side_ink(view, seen.side), side_letter(view, seen.side)
        old = staleness(view, seen.day)
        faded = old >= view.rules.campaign.doctrine.fresh // 2
        sign = "?" if faded else look.glyph["war-army"] if seen.side == view.side else "!"
        label = aged(f"~{seen.men}" if seen.men else tr("alone"), old)
        label = f" {tr_name(seen.name)} {label}" if scale <= _CLOSE else f" {label}"
        found.append(
            MapMark(seen.cell, letter + sign, f"{ink}-{'old' if faded else 'unit'}", label)
        )
    ours = sorted(enumerate(view.armies(), 1), key=lambda pair: pair[1].force.id == selected)
    for number, status in ours:
        force, old = status.force, staleness(view, status.force.day)
        ink = "plain selected" if force.id == selected else f"{side_ink(view, force.side)}-unit"
        label = f" {aged(tr_name(force.name), old)}"
        found.append(MapMark(force.cell, army_sign(view, look, number, force.side), ink, label))
    return found


def realms(view: CampaignView) -> tuple[Realm, ...]:
    """Each lord's districts, as last heard of."""
    held: dict[str, list[int]] = {}
    for hold in view.holds():
        if hold.district >= 0 and hold.side in view.briefing.names:
            held.setdefault(hold.side, []).append(hold.district)
    return tuple(
        Realm(tuple(sorted(districts)), side_ink(view, side), side_letter(view, side).lower())
        for side, districts in held.items()
    )


def topmost(view: CampaignView, look: Look, selected: ArmyId, window: Window) -> list[MapMark]:
    """A mark that another covers would leave its name with nothing beside it."""
    every = marks(view, look, selected, window.scale)
    return list({window.spot(each.cell): each for each in every}.values())


def squares(view: CampaignView, window: Window) -> Iterator[Cell]:
    """The middle cell of each square on the screen."""
    scale, (left, top) = window.scale, window.corner
    for y in range(top, top + window.box.height):
        for x in range(left, left + window.box.width // 2):
            if view.land.holds(cell := (x * scale + scale // 2, y * scale + scale // 2)):
                yield cell


def shading(
    view: CampaignView, window: Window, ink: Callable[[Cell], str]
) -> list[tuple[list[Cell], str]]:
    found: dict[str, list[Cell]] = {}
    for cell in squares(view, window):
        found.setdefault(ink(cell), []).append(cell)
    return [(cells, name) for name, cells in found.items() if name]


def key_lines(view: CampaignView, look: Look) -> list[Line]:
    glyph, own = look.glyph, side_ink(view, view.side)
    foe = next((side for side in view.briefing.names if side != view.side), view.side)
    ink, letter = side_ink(view, foe), side_letter(view, foe)
    own = own if view.side in view.briefing.names else ink
    entries = [
        (f"{glyph['war-army']}1", "selected", tr("the selected army, where it last reported from")),
        (
            f"{glyph['war-army']}2",
            f"{own}-unit",
            tr("another of yours; (3d) is a report 3 days old"),
        ),
        (f"{letter}!", f"{ink}-unit", tr("an enemy army, with a guess at its men")),
        (f"{letter}?", f"{ink}-old", tr("where one was seen some days ago")),
        (
            glyph["war-town"] + letter.lower(),
            f"{ink}-hold",
            tr("a town and its side; ! if besieged"),
        ),
        (glyph["war-town"], "war-free-hold", tr("a town that obeys nobody")),
        (glyph["war-pass"] + letter.lower(), f"{ink}-hold", tr("a held pass")),
        (glyph["war-depot"] + letter.lower(), f"{ink}-hold", tr("a grain depot")),
        (glyph["route"], "war-way", tr("the army's route")),
        ("3", "war-camp", tr("its camp on the third night")),
        ("", "war-supply", tr("its supply line")),
        (glyph["route"], "war-carts", tr("which store feeds another army")),
        (glyph["route"], "war-threat", tr("from an enemy to the place that he threatens")),
        (glyph["land-realm"] if look.colours == 256 else letter.lower(), ink, tr("a lord's land")),
        (glyph["land-front"], ink, tr("where it meets another's")),
        ("><", "war-cut", tr("where that is cut")),
    ]
    sides = [
        (f"{side_letter(view, side)} {side_name(view, side)}  ", side_ink(view, side))
        for side in view.briefing.names
    ]
    return [*([(fit(sign, 2), ink), (f"  {text}", "")] for sign, ink, text in entries), sides, []]
