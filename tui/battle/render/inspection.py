"""What is at a cell, what an order would come to, and a unit's sheet and roster."""

from collections import Counter

from tigertally.core.base.grid import Cell, cell_name, distance
from tigertally.core.battle.formulas import units
from tigertally.core.battle.formulas.condition import profile_of
from tigertally.core.battle.formulas.hand import holds
from tigertally.core.battle.formulas.sight import HIDDEN
from tigertally.core.battle.protocol.orders import Go, Order
from tigertally.core.battle.protocol.sightings import Sighting, Soldier
from tigertally.core.battle.view import forecast
from tigertally.core.battle.view.view import View
from tigertally.core.rules.cards import Assemble, Shoot
from tigertally.core.rules.carrying import weight_of
from tigertally.core.rules.profile import (
    COMPONENTS,
    ENERGIES,
    MEANS,
    Profile,
    classify,
    most_breath,
    most_life,
)
from tigertally.core.rules.rolls import value_of
from tigertally.core.rules.ruleset import Rules
from tigertally.core.rules.schema import TRAINING
from tigertally.core.rules.troops import Kit, OfficerRule

from ...common.dice import modifier_spans
from ...toolkit.look import Look
from ...toolkit.sheet import Line, fit
from ...toolkit.words import count, percent, upper
from .field_map import units_at
from .words import age, duration, name_of

_ICONS = dict(zip((*COMPONENTS, *MEANS, *ENERGIES), "■◆♥♠◉►♦▬✶»◎", strict=True))
_CAUSES = {
    "routed": "fleeing",
    "deserted": "deserters",
    "lagging": "catching up",
    "detached": "a picket",
}

_CLASS = "{}, {}, dominant: {} (sums up his profile; no effect in play)"


def look_line(view: View, cell: Cell) -> Line:
    chart, rules = view.map, view.rules
    ground = "unexplored"
    if tile := chart.tile(cell):
        ground = rules.tiles[tile].title + (
            f", {chart.metres(cell)} m up" * bool(chart.metres(cell))
        )
        if view.staff.distances[cell[1] * chart.width + cell[0]] == HIDDEN:
            ground += ", out of sight"
    for objective in view.briefing.objectives:
        if distance(cell, objective.cell) <= objective.radius:
            ground += f", at {objective.name}"
    line = [(f"{cell_name(cell)} ", "key"), (f"{ground}. ", "")]
    there = dict.fromkeys((f"{glance(view, unit)}. ", unit.side) for unit in units_at(view, cell))
    return [*line, *there]


def glance(view: View, unit: Sighting) -> str:
    rules, parts = view.rules, []
    if unit.sheet:
        parts.append(f"life {unit.sheet.life}")
        parts += [f"breath {unit.sheet.breath}"] * (unit.role == "figure")
    elif unit.role in ("squad", "stragglers"):
        exact = unit.side == view.side or view.briefing.difficulty.eyes == "heaven"
        parts.append(("" if exact else "about ") + count(unit.men, "man", "men"))
    if unit.formation:
        parts.append(f"{rules.formations[unit.formation].title} facing {unit.facing}")
        parts += [band] if (band := units.morale_band(rules, unit.morale)) != "steady" else []
        parts += ["in melee"] * bool(unit.foes) + ["disordered"] * unit.disordered
    parts += [rules.stances[unit.stance].title] if unit.stance else []
    parts += [_CAUSES[unit.cause]] if unit.cause else []
    if unit.round < view.round:
        # First, since a narrow screen cuts the line short.
        parts.insert(0, age(view, unit.round) + ", gone now" * (unit.id in view.staff.missing))
    return upper(name_of(view, unit)) + (": " + ", ".join(parts) if parts else "")


def preview_line(
    view: View,
    unit: Sighting,
    order: Order,
    ride: forecast.CourierForecast,
    march: forecast.MarchForecast,
) -> Line:
    """What Enter would set in motion."""
    if ride.due is None:
        parts = ["no known way for a rider" if ride.cut_off else "no rider is free"]
    elif ride.due == view.round:
        parts = ["hears at once"]
    else:
        parts = [f"{'rider' if ride.route else 'order'} {duration(view, ride.due - view.round)}"]
    if march.route and march.rounds:
        parts.append(f"march {duration(view, march.rounds)}")
    task = order.task
    if not march.arrives:
        parts.append("no known way there")
    elif isinstance(task, Go) and task.enemy:
        parts.append(odds_words(view, march.marcher, view.unit(task.enemy)))
    else:
        tiles = Counter(view.map.tile(cell) for cell in march.route)
        slow = [view.rules.tiles[t].title for t in tiles if t and view.rules.tiles[t].foot > 100]
        if hard := slow + ["unexplored ground"] * (0 in tiles):
            parts.append("through " + ", ".join(hard))
    return [
        (f"{upper(name_of(view, unit))}: ", "strong"),
        (", ".join(filter(None, parts)) + ".", ""),
    ]


def odds_words(view: View, unit: Sighting, enemy: Sighting) -> str:
    rules = view.rules
    shots = [name for name in rules.cards_that(unit.role, Shoot) if holds(rules, name, unit)]
    if shots and unit.ammunition and not unit.foes:
        reach = units.reach_of(rules, rules.cards[shots[0]], unit)
        chance = forecast.card_odds(view, unit, shots[0], enemy).chance
        return f"hits {percent(chance)} (range {reach})"
    if enemy.role not in (unit.role, "prop") or unit.role not in ("squad", "figure"):
        return ""
    if (unit.role, enemy.role) == ("squad", "prop"):
        return ""
    odds = forecast.matchup(view, unit, enemy).odds
    return f"wins {percent(odds.wins)} of blows, loses {percent(odds.loses)}"


def kit_words(rules: Rules, kit: Kit) -> str:
    parts = [rules.weapons[kit.weapon].title]
    parts += [rules.missiles[kit.missile].title] if kit.missile else []
    parts += [rules.tools[kit.tool].title] if kit.tool else []
    return ", ".join([*parts, rules.armour[kit.armour].title])


def profile_words(rules: Rules, look: Look, profile: Profile) -> str:
    """An icon for each point, barred when it is negative."""
    parts = []
    for name, icon in _ICONS.items():
        if score := profile.score(name):
            icons = "" if look.ascii else ("-" if score < 0 else "") + icon * abs(score) + " "
            parts.append(f"{icons}{name.title()} {score:+}")
    kingdoms = dict.fromkeys([profile.kingdom, *profile.kingdoms])
    return ", ".join(parts + [f"{rules.kingdoms[k].title} {profile.score_in(k)}" for k in kingdoms])


def _row(name: str, text: str) -> Line:
    return [(fit(name, 11), "faint"), (text, "")]


def unit_sheet(view: View, look: Look, unit: Sighting, against: Sighting | None) -> list[Line]:
    rules = view.rules
    lines: list[Line] = [[(glance(view, unit), "strong")]]
    if unit.role == "prop":
        prop = rules.props[unit.troop]
        danger = "; it hurts those who fail" if prop.failure else ""
        text = (
            f"{rules.kingdoms[prop.kingdom].title}; -{prop.penalty} on actions against it{danger}"
        )
        return [*lines, _row("Passive", text)]
    known = unit.side == view.side or view.briefing.difficulty.eyes == "heaven"
    if against and (against.role, unit.role) in (("squad", "squad"), ("figure", "figure")):
        lines += _matchup_rows(view, against, unit)
    if unit.leader:
        lines += _officer_rows(view, unit, unit.leader)
        if unit.role in ("squad", "stragglers") and (own := unit.leader.profile):
            lines.append(_row("", f"his own profile: {profile_words(rules, look, own)}"))
    profile = profile_of(rules, unit)
    lines.append(_row("Profile", profile_words(rules, look, profile)))
    if unit.kit:
        load = f"; {weight_of(rules, unit.kit)} kg, load {units.burden(rules, unit)}"
        lines.append(_row("Equipment", kit_words(rules, unit.kit) + load))
    if (missile := units.missile_of(rules, unit)) and known:
        state = f"{unit.ammunition} shots, range {missile.range + units.perception_reach(rules, unit)}"
        state += f", {unit.loaded} loaded" if missile.magazine else ""
        for card in rules.cards_that(unit.role, Assemble)[:1] if unit.assembly else ():
            rounds = count(units.card_rounds(rules, card, unit)[0], "round")
            state += f", packed ({rounds} to assemble)"
        made = f"; {missile.price} coin from a workshop of level {missile.production}"
        lines.append(_row("Missiles", state + made))
    if unit.sheet:
        limits = rules.profiles
        pools = f"life {unit.sheet.life} of {most_life(limits, profile)}, "
        lines.append(
            _row("Pools", pools + f"breath {unit.sheet.breath} of {most_breath(limits, profile)}")
        )
        lines.append(_row("Class", _CLASS.format(*classify(limits, profile))))
        lines.append(_row("Moves", count(units.allowance_of(rules, unit), "cell")))
        for mark in unit.sheet.marks:
            rule, left = rules.cards[mark.card], count(mark.until - view.round + 1, "round")
            lines.append(_row("Under", f"{rule.title}, {left} more. {rule.text}"))
    elif known and unit.role == "squad":
        lines += _squad_rows(view, unit)
    return lines


def _matchup_rows(view: View, mine: Sighting, enemy: Sighting) -> list[Line]:
    own, theirs, odds = forecast.matchup(view, mine, enemy)
    return [
        _row(
            "Each round",
            f"{name_of(view, mine)} wins {percent(odds.wins)}, loses {percent(odds.loses)}",
        ),
        [(fit(f"Yours {value_of(own):+}", 9), "faint"), *modifier_spans(own)],
        [(fit(f"Theirs {value_of(theirs):+}", 9), "faint"), *modifier_spans(theirs)],
    ]


def _officer_rows(view: View, unit: Sighting, leader: OfficerRule) -> list[Line]:
    rules, temper = view.rules, view.rules.tempers[leader.temper]
    wait = count(units.personal_wait(rules, leader.agility), "round")
    level = f"level {units.level_of(rules, leader)} ({leader.experience} experience)"
    body = f"strength {leader.strength}, agility {leader.agility} (waits {wait})"
    waypoints = units.most_waypoints(rules, leader.intelligence)
    rows = [
        _row("Leader", f"{leader.name}, {level}, {temper.title}. {temper.text}"),
        _row("", f"{body}, intelligence {leader.intelligence} ({waypoints} waypoints)"),
    ]
    for name in leader.skills:
        skill, men = rules.skills[name], units.effective_men(rules, unit, name)
        state = (
            f"counts {men} men"
            if men
            else f"needs level {skill.level}, {skill.most_men} men at most"
        )
        rows.append(_row("Skill", f"{skill.title}: {state}. {skill.text}"))
    return rows


def _squad_rows(view: View, unit: Sighting) -> list[Line]:
    rules, status = view.rules, view.staff.statuses.get(unit.id)
    pace = units.pace_of(rules, unit) * 60 // (rules.time.round_seconds * rules.movement.straight)
    state = f"morale {unit.morale}, breath {unit.breath}%, {TRAINING[unit.training]}"
    wait = f"next card in {count(unit.wait, 'round')}" if unit.wait else "ready for a card"
    rows = [_row("State", f"{state}, {pace} cells a minute, {wait}")]
    if status and status.roster:
        share = status.experience // len(status.roster)
        rows.append(_row("Experience", f"{status.experience} in the pool, {share} a man"))
        rows += [
            [],
            [(f"Roster, front rank first, as reported {age(view, status.round)}", "title")],
        ]
        rows += [_soldier(rules, man) for man in status.roster]
    return rows


def _soldier(rules: Rules, man: Soldier) -> Line:
    name = man.officer.name if man.officer else ""
    pools = f"life {man.life}  breath {man.breath}  "
    return [
        (f"{man.number:5} ", "faint"),
        (fit(name, 10), "strong"),
        (pools, ""),
        (kit_words(rules, man.kit), "faint"),
    ]
