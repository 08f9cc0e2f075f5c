"""One turn's orders from the computer, as commander in chief or as a subordinate."""

from typing import NamedTuple

from ....base.grid import centre, distance, offset, relative
from ....base.ids import UnitId
from ....rules.planning import PlanKind
from ....rules.ruleset import Rules
from ...protocol.dispatches import Intent
from ...protocol.orders import Drum, Instruction, Lead, Order, Pursue, Scout, Withdraw
from ...protocol.plans import BattlePlan, ChosenPlan
from ..deployment import as_placed
from ..staff import BattleStaff
from . import figures, followers
from .armies import own_army
from .drawing_up import deploy
from .execution import Execution
from .lulls import name_cards
from .outbox import Outbox
from .own_hand import lay_own_card
from .planner import plain_plan, review, shoots_at_leisure
from .post import rally, take_post
from .situation import Situation


class Thinking(NamedTuple):
    intent: Intent
    plan: ChosenPlan | None = None


def take_command(
    rules: Rules, staff: BattleStaff, looks_ahead: bool = True, only: PlanKind | None = None
) -> list[Instruction]:
    """The turn's orders. What lay behind them is kept at his headquarters."""
    instructions, (intent, plan) = command(rules, staff, looks_ahead, only)
    staff.intents[staff.knows.side] = intent
    if plan:
        staff.plans = [each for each in staff.plans if each.round < plan.round] + [plan]
    return instructions


def command(
    rules: Rules, staff: BattleStaff, looks_ahead: bool = True, only: PlanKind | None = None
) -> tuple[list[Instruction], Thinking]:
    """The orders, and the thinking behind them. It changes nothing."""
    if staff.knows.broken:
        # Every leader can see that for himself; a rider would only be late.
        return [], Thinking("flee" if staff.knows.broken == staff.knows.side else "pursue")
    s = Situation(rules, staff)
    outbox = Outbox(s)
    mission = staff.mission.task if staff.mission and not s.waiting else None
    if isinstance(mission, Pursue | Withdraw) or _lost_fight(s):
        task = Pursue() if isinstance(mission, Pursue) else Withdraw()
        for unit in s.mine:
            if isinstance(task, Withdraw) or not s.in_melee(unit):
                outbox.send(unit, Order(task))
        return outbox.instructions, Thinking("pursue" if isinstance(task, Pursue) else "withdraw")
    if s.me is None:
        figures.play_figures(s, outbox)
        return outbox.instructions, Thinking("fight")
    army = own_army(s, s.squads)
    chosen = review(s, outbox, army, only) if looks_ahead else None
    plan = chosen.plan if chosen else plain_plan(s, army)
    if placings := deploy(s, plan):
        s = Situation(rules, as_placed(rules, staff, placings))
        outbox, army = Outbox(s), own_army(s, s.squads)
        outbox.instructions += placings
        plan = chosen.plan if chosen else plain_plan(s, army)
    assert s.me is not None
    figures.play_figures(s, outbox)
    execution = Execution(s, outbox, army, plan, chosen.round if chosen else s.now, bool(chosen))
    intent = execution.give_orders()
    followers.attach(s, outbox)
    _direct_officers(s, outbox)
    _send_scouts(s, outbox, plan)
    _give_opening_signal(s, outbox)
    passed: list[UnitId] = []
    if not rally(s, outbox, s.me):
        lay_own_card(s, outbox, s.me)
        passed = take_post(s, outbox, s.me, execution.next_front if chosen else execution.front)
    name_cards(s, outbox, passed)
    return outbox.instructions, Thinking(intent, chosen)


def _lost_fight(s: Situation) -> bool:
    """Much weaker than the enemy that he knows of, after losses, and not held in melee."""
    if not s.staff.chief or s.staff.first_melee is None:
        return False
    if s.staff.plans and shoots_at_leisure(s, s.staff.plans[-1].plan):
        return False
    standing = [unit for unit in s.friends if unit.role == "squad"]
    ours, theirs = sum(unit.men for unit in standing), sum(enemy.men for enemy in s.enemies)
    mauled = ours * 100 < s.staff.briefing.men * (100 + s.rules.morale.army_breaks) // 2
    free = 2 * sum(unit.men for unit in standing if not unit.foes) > ours
    return mauled and free and ours * 100 < theirs * s.doctrine.withdraw_below


def _direct_officers(s: Situation, outbox: Outbox) -> None:
    """Each subordinate goes for the enemy before him, or keeps his own stretch of ground."""
    for officer in s.mine:
        if officer.role != "commander" or outbox.on_opening_plan(officer):
            continue
        army = s.staff.briefing.army
        own = [u for u in s.friends if army[u.id].superior == officer.id and u.role == "squad"]
        if not own:
            continue
        middle = centre([unit.cell for unit in own])
        enemy = s.nearest_target(own, middle)
        old, _ = outbox.expected(officer)
        if s.defending:
            if not isinstance(old.task, Lead):
                outbox.send(officer, Order(Lead("defend", middle)))
            continue
        ahead = s.place or s.somewhere_to_look()
        lane = offset(ahead, s.forward, 0, relative(s.centre, s.forward, middle)[1])
        place = enemy.cell if enemy else s.open_to(own[0], s.footing(lane))
        if not (isinstance(old.task, Lead) and old.task.plan == "attack") or (
            distance(place, old.task.place) > s.doctrine.engage
        ):
            outbox.send(officer, Order(Lead("attack", place)))


def _send_scouts(s: Situation, outbox: Outbox, plan: BattlePlan) -> None:
    scouts = [unit for unit in s.mine if unit.role == "scout"]
    for nth, scout in enumerate(scouts):
        if outbox.expected(scout)[1]:
            continue
        stale = [e for e in s.enemies if s.now - e.round > s.doctrine.resend]
        if plan.watch and s.turn % 2:
            place = s.footing(plan.watch[(nth + s.turn // 2) % len(plan.watch)], mounted=True)
        elif stale:
            place = stale[nth % len(stale)].cell
        elif s.place and s.turn == 1 and not nth:
            place = s.footing(offset(s.place, s.forward, s.doctrine.behind), mounted=True)
        elif s.staff.first_melee is None or not s.enemies:
            place = s.somewhere_to_look(nth + s.turn - 1)
        else:
            continue
        outbox.send(scout, Order(Scout((place,))))


def _give_opening_signal(s: Situation, outbox: Outbox) -> None:
    """Squads that the scenario left waiting for a signal are loosed once the enemy is held."""
    if s.turn <= s.doctrine.opening_turns and not outbox.enemy_held():
        return
    statuses = [s.staff.statuses[unit.id] for unit in (s.friends if s.staff.chief else s.mine)]
    # A signal that the chief himself has arranged is for him to give.
    triggers = [status.order.wait for status in statuses if status.given < 0]
    awaited = {wait.number for wait in triggers if wait and wait.until == "signal"}
    if awaited := awaited - set(s.staff.drums):
        outbox.instructions.append(Drum(min(awaited)))
