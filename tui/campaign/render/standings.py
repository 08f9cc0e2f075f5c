"""How near each side is to its goal; and, when the war is over, who rose and who fell."""

from tigertally.core.base.grid import distance
from tigertally.core.campaign.formulas.forces import Holding
from tigertally.core.campaign.mind.standings import towns_held, towns_to_win
from tigertally.core.campaign.protocol import events as ev
from tigertally.core.campaign.protocol.dispatches import Goal
from tigertally.core.campaign.protocol.sightings import ArmySighting
from tigertally.core.campaign.view.view import CampaignView
from tigertally.core.maps.projection import CELL

from ...toolkit.look import Look
from ...toolkit.sheet import Line, fit, leading_spans, shortened, table, width_of
from ...toolkit.text import join_list, tr, trc
from .overlay import side_ink, side_letter
from .words import short, side_name, staleness

_NAME = 8  # columns
_CHART = 24


def _by_towns(view: CampaignView, look: Look, needed: int, width: int, rows: int) -> list[Line]:
    """The leaders, and always himself."""
    towns, standing = towns_held(view.staff), view.briefing.names.keys() - view.staff.fallen
    standing -= {side for side in view.briefing.lives if not towns[side]}
    ranked = sorted((s for s in view.briefing.names if s in standing), key=lambda s: -towns[s])
    shown = ranked[:rows]
    if view.side in ranked and view.side not in shown:
        shown[-1] = view.side
    lines: list[Line] = []
    for side in shown:
        ink, count = side_ink(view, side), f" {towns[side]:>{len(str(needed))}}/{needed}"
        own = side == view.side and not (view.all_seeing or (view.life and view.life.career.lord))
        name = fit(tr("You") if own else shortened(side_name(view, side), _NAME), _NAME)
        bar = look.bar(100 * towns[side] // needed, max(1, width - _NAME - len(count) - 4), ink)
        sign = (side_letter(view, side), f"{ink}-unit"), (f" {name} ", "strong" if own else ink)
        lines.append([*sign, *bar, (count, "")])
    return lines


def _by_places(view: CampaignView, goal: Goal, width: int) -> Line:
    holds, side = view.staff.holds, goal.side or view.side
    own = side == view.side and not view.all_seeing
    wanted = [holds.get(id) for id in goal.holds if id not in holds or holds[id].side != side]
    needs = [short(hold.name) if hold else tr("a hidden place") for hold in wanted]
    men = sum(each.force.men for each in view.armies() if each.force.side == side)
    if goal.men and (own or view.all_seeing) and men < goal.men:
        needs.append(tr("{n} more men", n=goal.men - men))
    said = tr("You need") if own else tr("{side} needs", side=side_name(view, side))
    line = [(f"{said} ", side_ink(view, side)), (join_list(needs) or tr("nothing more"), "strong")]
    if any(hold and hold.besieged for hold in wanted):
        line.append((", " + trc("a place", "besieged"), "good" if own else "bad"))
    return leading_spans(line, width) if line[2:] else line


def standing_lines(view: CampaignView, look: Look, width: int, rows: int) -> list[Line]:
    lines: list[Line] = []
    for goal in view.briefing.goals:
        if goal.share:
            lines += _by_towns(view, look, towns_to_win(view.briefing, goal), width, rows)
        elif goal.side not in view.staff.fallen:
            lines.append(_by_places(view, goal, width))
    return lines[:rows]


def threats(view: CampaignView) -> list[tuple[ArmySighting, Holding]]:
    """Each enemy army lately seen near a place of his, with that place. The nearest first."""
    doctrine = view.rules.campaign.doctrine
    own = [] if view.all_seeing else [hold for hold in view.holds() if hold.side == view.side]
    found = []
    for army in view.staff.enemies() if own else ():
        hold = min(own, key=lambda each: distance(each.cell, army.cell))
        near = distance(hold.cell, army.cell) <= 2 * doctrine.near
        if near and staleness(view, army.day) <= doctrine.fresh:
            found.append((army, hold))
    return sorted(found, key=lambda pair: distance(pair[0].cell, pair[1].cell))


def threat_line(view: CampaignView, army: ArmySighting, hold: Holding) -> Line:
    km = distance(army.cell, hold.cell) * CELL // 1000
    said = tr(
        "{name}, ~{men}, {km} km from {place}",
        name=army.name,
        men=army.men,
        km=km,
        place=short(hold.name),
    )
    return [(side_letter(view, army.side) + "! ", "bad"), (said, "warn")]


def rise_and_fall(view: CampaignView, look: Look) -> list[Line]:
    """Each side's towns through the war, as he heard of them. None, if no town changed hands."""
    record, now = [each.towns for each in view.staff.standings], towns_held(view.staff)
    if not record or all(now[side] == towns for side, towns in record[0].items()):
        return []
    record.append({side: now[side] for side in record[0]})
    most = max(1, *(towns for each in record for towns in each.values()))
    shown = [record[column * (len(record) - 1) // (_CHART - 1)] for column in range(_CHART)]
    events = [note.event for note in view.staff.log]
    fell = {each.who.side: each.day for each in events if isinstance(each, ev.SideFell)}
    rows: list[Line] = []
    for side in sorted(record[0], key=lambda each: -now[each]):
        first, peak = record[0][side], max(each[side] for each in record)
        story = tr("from {first} to {last}", first=first, last=now[side])
        if side in fell:
            story = tr("at most {peak}; fell on day {day}", peak=peak, day=fell[side])
        elif side in view.staff.fallen:
            story = tr("at most {peak}, and fell", peak=peak)
        elif peak > max(first, now[side]):
            story = tr(
                "from {first} to {peak}, then {last}", first=first, peak=peak, last=now[side]
            )
        [chart] = look.columns([100 * each[side] // most for each in shown], 1)
        name, ink = shortened(side_name(view, side), 2 * _NAME), side_ink(view, side)
        rows.append([(name, ink), (chart + " " * (_CHART - width_of(chart)), ink), (story, "")])
    return [[(tr("Who rose and who fell, by their towns"), "title")], *table(rows), []]
