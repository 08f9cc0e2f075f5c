"""The computer's plans: in words, and drawn on a small map."""

from itertools import pairwise

from tigertally.core.base.grid import Cell, cell_name, offset, straight_line
from tigertally.core.battle.protocol.plans import BattlePlan, ChosenPlan, Job, Part, Reason
from tigertally.core.battle.view.view import View
from tigertally.core.rules.planning import PlanKind

from ...toolkit.look import Look
from ...toolkit.sheet import Line
from ...toolkit.text import Phrase, join_list, tr, tr_data
from .words import side_name, turn_stamp

REASONS: dict[Reason, Phrase] = {
    "opening": Phrase("as the battle opened"),
    "freed": Phrase("once his squads were free of their opening orders"),
    "sighted": Phrase("on seeing more of the enemy"),
    "moved": Phrase("because the enemy was no longer where he had been"),
    "beacon": Phrase("because the enemy had lit a beacon"),
    "losses": Phrase("after losing squads"),
    "reinforced": Phrase("on being reinforced"),
    "stalled": Phrase("because the enemy did not do as he had hoped"),
    "time": Phrase("because he had waited as long as he meant to"),
    "shaken": Phrase("on seeing the enemy shaken"),
    "tidings": Phrase("on news of a camp or a goal"),
}
JOBS: dict[Job, Phrase] = {
    "line": Phrase("in the line"),
    "shot": Phrase("shooting"),
    "horse": Phrase("covering the ends"),
    "reserve": Phrase("held back"),
    "wing": Phrase("round the flank"),
    "bait": Phrase("as bait"),
    "hidden": Phrase("in hiding"),
    "raider": Phrase("against the camp"),
    "guard": Phrase("on guard"),
    "runner": Phrase("making for the goal"),
}
_WEIGHED = 4  # other plans that are named
_SLOW, _SUBTLE = 5, 10  # intelligence
_FANCIED = 40  # points of liking


def plan_title(view: View, kind: PlanKind) -> str:
    return tr_data(view.rules.plans[kind].title) if kind in view.rules.plans else kind


def rival_words(view: View, temper: str, intelligence: int) -> str:
    """What a scout has learned of the enemy's commander."""
    rule = view.rules.tempers[temper]
    if intelligence <= _SLOW:
        said = Phrase("Their commander is {temper}, and too slow-witted for any subtle plan.")
    elif intelligence >= _SUBTLE:
        said = Phrase("Their commander is {temper}, and seldom misjudges a plan.")
    else:
        said = Phrase("Their commander is {temper}, and of middling wit.")
    sentences = [said(temper=tr_data(rule.title))]
    liked = sorted(rule.likes, key=lambda kind: -rule.likes[kind])
    if names := [plan_title(view, kind) for kind in liked[:2] if rule.likes[kind] >= _FANCIED]:
        sentences.append(tr("He likes to {plans}.", plans=join_list(names, "or")))
    if not rule.reserve:
        sentences.append(tr("He keeps no reserve, and no guard."))
    return " ".join(sentences)


def _change(view: View, chosen: ChosenPlan) -> str:
    said = Phrase("{turn}: {plan} ({cell}), {why}.")
    return said(
        turn=turn_stamp(view, chosen.round), plan=plan_title(view, chosen.plan.kind),
        cell=cell_name(chosen.plan.place), why=REASONS[chosen.reason](),
    )  # fmt: skip


def plan_summary(view: View) -> str:
    """Of the plan in force; empty if a person is in command."""
    if not view.staff.plans:
        return ""
    said = Phrase("The plan of {side}, from {change}")
    return said(side=side_name(view, view.side), change=_change(view, view.staff.plans[-1]))


def plan_history(view: View) -> list[Line]:
    """Each plan that he made, with who was to do what, and what else he weighed."""
    lines: list[Line] = []
    for chosen in view.staff.plans:
        plan, army = chosen.plan, view.briefing.army
        lines.append([(_change(view, chosen), "strong")])
        if rule := view.rules.plans.get(plan.kind):
            lines.append([(tr_data(rule.text), "")])
        for job, label in JOBS.items():
            if names := [army[id].name for id, part in plan.parts.items() if part.job == job]:
                lines.append([(tr("{names}: {job}.", names=join_list(names), job=label()), "")])
        weighed = [
            f"{plan_title(view, kind)} {n:+}" for kind, n in chosen.prospects[: _WEIGHED + 1]
        ]
        lines += [[(tr("Prospects: {list}.", list=join_list(weighed)), "faint")], []]
    note = tr(
        "A prospect runs from about -1000, a rout, to +1000. These are his own ratings, which "
        "his temper and his wit colour."
    )
    return [*lines, [(note, "faint")]] if lines else [[(tr("He made no plan of his own."), "")]]


def _post(plan: BattlePlan, part: Part) -> Cell:
    return offset(plan.place, plan.facing, *part.post) if part.abreast else part.post


def plan_marks(view: View, look: Look) -> dict[Cell, tuple[str, str]]:
    """A trail from each free squad along its part in the plan in force, to a mark at the end."""
    if not view.staff.plans or view.outcome:
        return {}
    plan, ends = view.staff.plans[-1].plan, {}
    trails: dict[Cell, tuple[str, str]] = {}
    for unit in view.army():
        if (part := plan.parts.get(unit.id)) and unit.role == "squad" and not unit.foes:
            stops = [view.map.clamp(each) for each in (*part.way, _post(plan, part), *part.onward)]
            for start, end in pairwise([unit.cell, *stops]):
                trails |= dict.fromkeys(straight_line(start, end), (look.glyph["route"], "draft"))
            ends[stops[-1]] = look.glyph["goal"], "draft"
    return trails | ends
