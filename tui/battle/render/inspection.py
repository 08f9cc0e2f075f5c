"""The lines under the map: what is at a cell, and what an order would come to."""

from collections import Counter

from tigertally.core.base.grid import Cell, cell_name, distance
from tigertally.core.battle.formulas import units
from tigertally.core.battle.formulas.hand import holds
from tigertally.core.battle.formulas.sight import HIDDEN
from tigertally.core.battle.protocol.orders import Go, Order
from tigertally.core.battle.protocol.sightings import Sighting
from tigertally.core.battle.view import forecast
from tigertally.core.battle.view.view import View
from tigertally.core.rules.cards import Shoot
from tigertally.core.rules.schema import Cause

from ...toolkit.sheet import Line, Span
from ...toolkit.text import Phrase, join_list, tr, tr_data, trn
from ...toolkit.words import percent, upper
from .counters import units_at
from .labels import FACINGS, MORALE_BANDS
from .words import age, duration, name_of

STRAGGLERS: dict[Cause, Phrase] = {
    "routed": Phrase("fleeing"),
    "deserted": Phrase("deserters"),
    "lagging": Phrase("catching up"),
    "detached": Phrase("a picket"),
}


def knows_exactly(view: View, unit: Sighting) -> bool:
    return unit.side == view.side or view.briefing.difficulty.eyes == "heaven"


def _listed(parts: list[str], ink: str) -> list[Span]:
    """A span for each part, so that a narrow screen can leave out the last ones whole."""
    spans = [(join_list(["", part]) if nth else part, ink) for nth, part in enumerate(parts)]
    return [*spans[:-1], (tr("{list}.", list=spans[-1][0]) + " ", ink)]


def look_line(view: View, cell: Cell) -> Line:
    ground, parts = view.map, [tr("unexplored")]
    if tile := ground.tile(cell):
        parts = [tr_data(view.rules.tiles[tile].title)]
        if metres := ground.metres(cell):
            parts.append(tr("{n} m up", n=metres))
        if view.staff.distances[cell[1] * ground.width + cell[0]] == HIDDEN:
            parts.append(tr("out of sight"))
    for objective in view.briefing.objectives:
        if distance(cell, objective.cell) <= objective.radius:
            parts.append(tr("at {place}", place=tr_data(objective.name)))
    line = [(f"{cell_name(cell)} ", "key"), *_listed(parts, "")]
    there = dict.fromkeys((tuple(glance(view, unit)), unit.side) for unit in units_at(view, cell))
    return line + [span for facts, side in there for span in _listed(list(facts), side)]


def glance(view: View, unit: Sighting) -> list[str]:
    """What shows of a unit, the most important first. The first part has its name."""
    rules, parts = view.rules, []
    if unit.round < view.round:
        when = age(view, unit.round)
        if unit.id in view.staff.missing:
            parts.append(tr("no longer here; last seen {age}", age=when))
        else:
            parts.append(tr("as of {age}", age=when))
    if unit.sheet:
        parts.append(tr("life {n}", n=unit.sheet.life))
        if unit.role == "figure":
            parts.append(tr("breath {n}", n=unit.sheet.breath))
    elif unit.role in ("squad", "stragglers") and knows_exactly(view, unit):
        parts.append(trn("{n} man", "{n} men", unit.men))
    elif unit.role in ("squad", "stragglers"):
        parts.append(trn("about {n} man", "about {n} men", unit.men))
    if unit.formation:
        title, way = tr_data(rules.formations[unit.formation].title), FACINGS[unit.facing]()
        parts.append(tr("{formation} facing {way}", formation=title, way=way))
        if (band := units.morale_band(rules, unit.morale)) != "steady":
            parts.append(MORALE_BANDS[band]())
        if unit.foes:
            parts.append(tr("in a lull") if unit.lull else tr("in melee"))
        if unit.inspired:
            parts.append(tr("led by its commander"))
        if unit.disordered:
            parts.append(tr("disordered"))
    if unit.stance:
        parts.append(tr_data(rules.stances[unit.stance].title))
    if unit.cause:
        parts.append(STRAGGLERS[unit.cause]())
    name = upper(name_of(view, unit))
    return [tr("{name}: {text}", name=name, text=parts[0]), *parts[1:]] if parts else [name]


def preview_line(
    view: View,
    unit: Sighting,
    order: Order,
    ride: forecast.CourierForecast,
    march: forecast.MarchForecast,
) -> Line:
    """What Enter would set in motion."""
    if ride.due is None:
        parts = [tr("no known way for a rider") if ride.cut_off else tr("no rider is free")]
    elif ride.waits:
        parts = [tr("hears in its lull, on turn {n}", n=view.briefing.turn_of(ride.due))]
    elif ride.due == view.round:
        parts = [tr("hears at once")]
    else:
        time = duration(view, ride.due - view.round)
        parts = [tr("rider {time}", time=time) if ride.route else tr("order {time}", time=time)]
    if march.route and march.rounds:
        parts.append(tr("march {time}", time=duration(view, march.rounds)))
    task = order.task
    if unit.foes and unit.role == "squad":
        parts.append(tr("must break off first"))
    elif march.caught_by:
        enemy, cell = name_of(view, march.caught_by), cell_name(march.marcher.cell)
        parts.append(tr("caught by {enemy} at {cell}", enemy=enemy, cell=cell))
    elif not march.arrives:
        parts.append(tr("no known way there"))
    elif isinstance(task, Go) and task.enemy:
        parts.append(odds_words(view, march.marcher, view.unit(task.enemy)))
    else:
        tiles, known = Counter(view.map.tile(cell) for cell in march.route), view.rules.tiles
        hard = [tr_data(known[tile].title) for tile in tiles if tile and known[tile].foot > 100]
        if 0 in tiles:
            hard.append(tr("unexplored ground"))
        if hard:
            parts.append(tr("through {ground}", ground=join_list(hard)))
    name = tr("{name}:", name=upper(name_of(view, unit)))
    return [(f"{name} ", "strong"), (tr("{list}.", list=join_list(filter(None, parts))), "")]


def odds_words(view: View, unit: Sighting, enemy: Sighting) -> str:
    rules = view.rules
    shots = [name for name in rules.cards_that(unit.role, Shoot) if holds(rules, name, unit)]
    if shots and unit.ammunition and not unit.foes:
        reach = units.reach_of(rules, rules.cards[shots[0]], unit)
        chance = forecast.card_odds(view, unit, shots[0], enemy).chance
        return tr("hits {chance} (range {n})", chance=percent(chance), n=reach)
    if (unit.role, enemy.role) not in (
        ("squad", "squad"),
        ("figure", "figure"),
        ("figure", "prop"),
    ):
        return ""
    odds = forecast.matchup(view, unit, enemy).odds
    wins, loses = percent(odds.wins), percent(odds.loses)
    return tr("wins {wins} of blows, loses {loses}", wins=wins, loses=loses)
