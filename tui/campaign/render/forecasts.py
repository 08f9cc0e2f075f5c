"""What would come of a march, an assault or a day in camp, in words."""

from typing import assert_never, get_args

from tigertally.core.campaign.formulas import camping, logistics
from tigertally.core.campaign.formulas.forces import Army
from tigertally.core.campaign.protocol import orders
from tigertally.core.campaign.view.forecast import Forecast, left_bare
from tigertally.core.campaign.view.view import CampaignView
from tigertally.core.rules.odds import chance
from tigertally.core.rules.throws import value_of

from ...toolkit.sheet import Line, Span
from ...toolkit.text import tr, trn
from ...toolkit.words import percent, upper
from . import words
from .words import days, short


def _chance(view: CampaignView, force: Army, work: orders.Work) -> str:
    value = value_of(logistics.day_modifiers(view.rules, force, work))
    return percent(chance(view.rules.dice, value))


def forage_words(view: CampaignView, force: Army) -> str:
    if view.decision_context(force.id).foes_near(force.cell, 1):
        return tr("Foraging finds nothing with the enemy so near.")
    district = view.land.region.item(force.cell[1], force.cell[0])
    town = next((hold for hold in view.holds() if hold.district == district >= 0), None)
    good, bad = (camping.foraged(view.rules, view.land, force, town, s) for s in (True, False))
    return tr(
        "Foraging here finds {good} on {chance} of days, or else {bad}.",
        good=good,
        chance=_chance(view, force, "forage"),
        bad=bad,
    )


def _day_of(view: CampaignView, force: Army, work: orders.Work) -> str:
    rules, values = view.rules, view.rules.campaign
    match work:
        case "rest":
            shed = values.fatigue.night + values.fatigue.rest
            return tr("Sheds {fatigue} fatigue a day.", fatigue=shed)
        case "dig":
            return tr(
                "Builds {good}% of a camp on {chance} of days, or else {bad}%; from {enough}% it "
                "counts in battle. Marching away abandons it.",
                good=camping.dug(rules, True), chance=_chance(view, force, work),
                bad=camping.dug(rules, False), enough=values.works.camp,
            )  # fmt: skip
        case "drill":
            if force.hunger:
                return tr("Hungry men learn nothing.")
            return tr(
                "Each fit man gains {gain} experience on {chance} of days, up to {most}.",
                gain=values.training.drill, chance=_chance(view, force, work),
                most=values.training.drilled,
            )  # fmt: skip
        case "forage":
            eats = tr("The army eats {grain} sheng a day.", grain=logistics.appetite(rules, force))
            return f"{forage_words(view, force)} {eats}"
        case _:
            assert_never(work)


def camp_works(view: CampaignView, force: Army) -> dict[orders.Work, str]:
    """What a day of each would come to."""
    return {work: _day_of(view, force, work) for work in get_args(orders.Work)}


def odds_words(view: CampaignView, force: Army, task: orders.Offensive) -> Span:
    """As one of his officers would reckon them."""
    ctx = view.decision_context(force.id)
    ours, theirs = ctx.assault(task.at), ctx.defence(task.at)
    if theirs:
        ink = "good" if ctx.dares(task.at) else "warn" if ours >= theirs else "bad"
        return tr("odds of {ours} to {theirs} in an assault", ours=ours, theirs=theirs), ink
    if any(each.cell == task.at for each in view.staff.enemies()):
        return tr("the word of him is stale"), "warn"
    return tr("no defenders are known"), "good"


def _supply(view: CampaignView, force: Army, plan: Forecast) -> list[Span]:
    line, end = plan.supplied, words.hold_at(view, plan.way[-1] if plan.way else force.cell)
    if line is None:
        stocked = end is not None and end.side == force.side and end.grain > 0
        return [] if stocked else [(tr("no supply line there"), "warn")]
    if line.cut:
        return [(tr("its supply line would be cut there"), "warn")]
    store = short(line.store.name)
    if line.grain < logistics.appetite(view.rules, force):
        return [(tr("partly fed from {store}", store=store), "warn")]
    return [(tr("fed from {store}", store=store), "good")]


def _timing(plan: Forecast) -> list[Span]:
    parts: list[Span] = []
    if plan.way:
        parts.append((tr("{km} km, {days}", km=plan.km, days=days(plan.days)), "strong"))
    if plan.post:
        parts.append((tr("plus {days} for the courier", days=days(plan.post)), "riding"))
    if plan.grasp:
        parts.append((tr("plus {days} to grasp it", days=days(plan.grasp)), "riding"))
    return parts


def _hardships(plan: Forecast) -> list[Span]:
    parts: list[Span] = []
    if plan.starves:
        parts.append((tr("the grain runs out on day {day} of it", day=plan.starves), "bad"))
    if plan.dry:
        parts.append((tr("too little water there"), "bad"))
    elif plan.parched:
        parts.append((tr("thirst on the way"), "warn"))
    if plan.heights:
        parts.append((tr("heights that sicken"), "bad"))
    if plan.behind:
        parts.append((trn("{n} man falls behind", "{n} men fall behind", plan.behind), "warn"))
    return parts


def march_line(
    view: CampaignView, force: Army, plan: Forecast, task: orders.Task | orders.Chore
) -> Line:
    """A span for each point. The dangers come early, since the last may be left out."""
    parts, end = _timing(plan), plan.way[-1] if plan.way else force.cell
    if bare := left_bare(view, force, end):
        warning = tr("no army would guard {place}, whose loss ends the war", place=short(bare.name))
        parts.append((warning, "bad"))
    if isinstance(task, orders.Offensive):
        parts.append(odds_words(view, force, task))
    parts += _hardships(plan)
    if (
        plan.way
        and force.laden > view.rules.campaign.doctrine.light < logistics.load(view.rules, force)
        and force.squads
    ):
        parts.append(
            (tr("slowed by its full load ({key[war_orders.order]} to lighten it)"), "warn")
        )
    if plan.food is not None:
        parts += _supply(view, force, plan)
        if plan.way and not plan.starves:
            eats = tr("eats {grain:,} sheng, leaving {days}", grain=plan.eats, days=days(plan.food))
            parts.append((eats, ""))
    parts[:1] = [(upper(text), ink) for text, ink in parts[:1]]
    ends = [*["; "] * (len(parts) - 1), "."]
    return [(text + end, ink) for (text, ink), end in zip(parts, ends, strict=False)]
