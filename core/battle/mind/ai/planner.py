"""When a general thinks again, and which plan he then takes."""

from ....base.grid import centre, distance
from ....base.records import replace
from ....rules.planning import PlanKind
from ...formulas.units import intelligence_of
from ...protocol.orders import Order
from ...protocol.plans import Basis, BattlePlan, ChosenPlan, Reason
from .armies import Army, enemy_at, men_seen
from .drawing_up import places_for
from .ground import GroundReading
from .look_ahead import LookAhead, delays_of
from .model.scripts import Script
from .outbox import Outbox
from .portfolio import Portfolio
from .situation import Situation

_RULED_OUT = -1000
_GLANCE, _CLOSER, _VARIED = 4, 5, 10  # replies to every plan; the plans kept; replies to those
_ONCE_JOINED = "advance", "seize", "raid", "escape"


def plain_plan(s: Situation, army: Army) -> BattlePlan:
    """What he does without looking ahead: what the scenario or his superior tells him to."""
    near = s.nearest_target(s.fighters, s.place or army.centre)
    portfolio = Portfolio(s, army, enemy_at(s, near.cell if near else s.somewhere_to_look()))
    if army.aims.way_out and not s.staff.mission:
        return portfolio.press_on("escape", army.aims.way_out, army.aims.way_out.cell)
    if s.defending:
        return portfolio.stand("hold", s.place) if s.place else portfolio.stand_fast()
    if s.place and (near is None or distance(near.cell, s.place) > s.doctrine.counter):
        return portfolio.stand("seize", s.place)
    return portfolio.advance()


def review(
    s: Situation, outbox: Outbox, army: Army, only: PlanKind | None = None
) -> ChosenPlan | None:
    """The plan in force, or a new one. None if he has none but the plain one.

    With `only`, he weighs no other kind, wherever that one can be had.
    """
    staff = s.staff
    if not staff.chief or staff.mission or not army.squads or s.is_siege:
        return None
    old, basis = staff.plans[-1] if staff.plans else None, _basis(s, army)
    reason = _reason(s, old, basis) if old else _first_reason(s)
    if reason is None or all(outbox.on_opening_plan(unit) for unit in army.squads):
        return old
    look = LookAhead(s, outbox, army)
    if not look.most_trials(s.rules.planning.steps):
        return old if old and look.enemy.squads else None
    return _choose(s, look, old, reason, basis, only)


def _basis(s: Situation, army: Army) -> Basis:
    staff = s.staff
    seen = [each.cell for each in s.enemies if each.tile]
    theirs = [each for each in staff.controls.values() if each.holder != staff.knows.side]
    tidings = len(staff.goals) + len(staff.sacked) + len(staff.briefing.army)
    return Basis(
        s.now,
        centre(seen) if seen else None,
        men_seen(s),
        len(army.squads),
        bool(theirs),
        tidings,
        len([each for each in s.enemies if each.morale < s.rules.morale.steady and not each.foes]),
    )


def _first_reason(s: Situation) -> Reason:
    bound = any(each.given < 0 and each.order != Order() for each in s.staff.statuses.values())
    later: Reason = "sighted" if s.enemies else "stalled"
    return "opening" if s.turn == 1 else "freed" if bound else later


def _reason(s: Situation, old: ChosenPlan, now: Basis) -> Reason | None:
    then, planning, plan = old.basis, s.rules.planning, old.plan
    turns = (now.round - then.round) // s.staff.briefing.turn_rounds
    fighting = any(s.in_melee(unit) for unit in s.friends)
    held = 2 * len([unit for unit in s.squads if unit.foes]) >= len(s.squads)
    if now.tidings > then.tidings and (now.squads > then.squads or not fighting):
        return "reinforced" if now.squads > then.squads else "tidings"
    if turns < planning.pause:
        return None
    if now.beacon and not then.beacon and (plan.marches is None or not fighting):
        return "beacon"
    if held or shoots_at_leisure(s, plan):
        return None
    if 4 * (now.seen - then.seen) > max(then.seen, s.staff.briefing.men):
        return "sighted"
    if now.enemy and then.enemy and distance(now.enemy, then.enemy) > s.doctrine.engage:
        return "moved"
    if now.shaken > then.shaken + 1 and plan.marches is None and not fighting:
        return "shaken"
    if now.squads < then.squads - 1:
        return "losses"
    if plan.marches == s.turn:
        return "time"
    if plan.kind == "wait" and plan.marches is not None and plan.marches > s.turn:
        return None
    idle = plan.marches is None and not plan.eager and _kept_waiting(s)
    if plan.marches is None and s.aims.can_wait and not fighting:
        return None
    stalled = idle or (turns >= planning.patience and (plan.marches is None or not fighting))
    return "stalled" if stalled else None


def shoots_at_leisure(s: Situation, plan: BattlePlan) -> bool:
    """Whether his plan is to shoot first, and most of his army are riders who cannot be caught."""
    if plan.kind != "harass" or plan.marches is None or plan.marches <= s.turn:
        return False
    riders = [u for u in s.squads if u.ammunition and s.rules.troops[u.troop].mounted]
    return 2 * len(riders) > len(s.squads)


def _kept_waiting(s: Situation) -> bool:
    """He was sent to attack, and has given the enemy time to come to him, in vain."""
    staff = s.staff
    if staff.briefing.plan != "attack" or staff.first_melee is not None or s.aims.can_wait:
        return False
    still = 3 * len([each for each in s.enemies if each.moving]) <= len(s.enemies)
    return still and s.turn > s.rules.planning.patience // (2 if s.enemies else 1)


def _choose(
    s: Situation,
    look: LookAhead,
    old: ChosenPlan | None,
    reason: Reason,
    basis: Basis,
    only: PlanKind | None,
) -> ChosenPlan:
    planning, army, ground = s.rules.planning, look.army, GroundReading(s)
    plans = [
        plan for plan in Portfolio(s, army, look.enemy).all(ground) if _thinks_of(s, army, plan)
    ]
    if 3 * len([unit for unit in army.squads if unit.foes]) > len(army.squads):
        plans = [plan for plan in plans if plan.kind in _ONCE_JOINED]
    plans = [plan for plan in plans if plan.kind == only] or plans or [plain_plan(s, army)]
    delays = delays_of(s, army.squads)
    scripts = [Script(plan, places_for(s, plan), delays) for plan in plans]
    # Half of his budget goes on a glance at them all, and half on a closer look at the best.
    replies, half = look.replies(ground), max(1, look.most_trials(planning.steps) // 2)
    glance = replies[: max(1, min(_GLANCE, half // len(scripts)))]
    ranked = _ranked(s, look, scripts[:half], glance)
    best = [script for script, _ in ranked[:_CLOSER]]
    kept = Script(_as_it_stands(s, look, old)) if old else None
    best += [kept] if kept else []
    closer = _ranked(
        s, look, best, look.varied(replies, max(1, min(_VARIED, half // len(best)))), kept
    )
    if old and closer[0][0] is kept:
        return replace(old, basis=basis)
    by_kind: dict[PlanKind, int] = {}
    for script, prospect in closer:
        by_kind.setdefault(script.plan.kind, prospect)
    return ChosenPlan(closer[0][0].plan, s.now, reason, tuple(by_kind.items()), basis)


def _ranked(
    s: Situation,
    look: LookAhead,
    scripts: list[Script],
    replies: list[tuple[Script, int]],
    in_force: Script | None = None,
) -> list[tuple[Script, int]]:
    """With their prospects as he rates them. A change is the harder for the enemy's being near."""
    planning = s.rules.planning
    near = s.clearance(look.army.centre) <= s.doctrine.engage + s.doctrine.counter
    loyalty = planning.loyalty * (2 if near and any(each.moving for each in s.enemies) else 1)
    prospects = look.prospects(scripts, replies, planning.steps)
    rated = [
        (script, prospect + _leaning(s, look, script.plan) + loyalty * (script is in_force))
        for script, prospect in zip(scripts, prospects, strict=True)
    ]
    return sorted(rated, key=lambda each: each[1], reverse=True)


def _as_it_stands(s: Situation, look: LookAhead, old: ChosenPlan) -> BattlePlan:
    """Less the ways that have been gone, and aimed at where the enemy now is."""
    parts = {
        unit.id: replace(part, way=look.outbox.way_left(unit, part.way, old.round))
        for unit in look.army.squads
        if (part := old.plan.parts.get(unit.id))
    }
    follows_enemy = any(part.abreast for part in parts.values())
    return replace(
        old.plan, parts=parts, place=look.enemy.centre if follows_enemy else old.plan.place
    )


def _wit(s: Situation) -> int:
    return intelligence_of(s.rules, s.me) if s.me else 0


def _thinks_of(s: Situation, army: Army, plan: BattlePlan) -> bool:
    rule = s.rules.plans.get(plan.kind)
    fancied = army.temper.likes.get(plan.kind, 0) > _RULED_OUT
    return rule is not None and _wit(s) >= rule.intelligence and fancied


def _leaning(s: Situation, look: LookAhead, plan: BattlePlan) -> int:
    """His temper's liking, an error that stays with him all day, and the plan's friction."""
    planning, army, kind = s.rules.planning, look.army, plan.kind
    most = planning.misjudgement * max(0, planning.clear_headed - _wit(s))
    error = s.staff.knows.random_below(2 * most + 1, 0, f"plan {kind}") - most
    friction = s.rules.plans[kind].friction if kind in s.rules.plans else 0
    # One who was sent to attack, with time against him, is expected to; and likewise to defend.
    attacks, sent_to_attack = (
        plan.marches is not None or plan.eager,
        s.staff.briefing.plan == "attack",
    )
    bound = look.enemy.aims.can_wait if sent_to_attack else army.aims.can_wait
    amiss = bound and attacks != sent_to_attack and kind != "escape"
    overdue = 1 + s.turn // planning.patience if not attacks and _kept_waiting(s) else 0
    return army.temper.likes.get(kind, 0) + error - friction - planning.duty * max(amiss, overdue)
