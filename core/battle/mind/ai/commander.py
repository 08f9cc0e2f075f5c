"""One turn's orders from the computer, as commander in chief or as a subordinate."""

from ....base.grid import centre, distance, offset, relative
from ....base.ids import ENEMY
from ....rules.ruleset import Rules
from ...protocol.dispatches import Intent
from ...protocol.orders import Drum, Instruction, Lead, Order, Pursue, Scout, Withdraw
from ..deployment import as_placed
from ..staff import BattleStaff
from . import figures, followers
from .drawing_up import deploy
from .lulls import name_cards
from .outbox import Outbox
from .own_hand import lay_own_card
from .plan import BattlePlan
from .post import rally, take_post
from .situation import Situation


def command(rules: Rules, staff: BattleStaff) -> tuple[list[Instruction], Intent]:
    """The orders, and the intent behind them."""
    placings = deploy(rules, staff)
    s = Situation(rules, as_placed(rules, staff, placings))
    outbox = Outbox(s)
    outbox.instructions += placings
    if staff.knows.broken == staff.knows.side:
        return [], "flee"
    mission = staff.mission.task if staff.mission and not s.waiting else None
    if staff.knows.broken == ENEMY[staff.knows.side]:
        # Every leader can see that for himself; a rider would only be late.
        return [], "pursue"
    if isinstance(mission, Pursue | Withdraw) or _lost_fight(s):
        task = Pursue() if isinstance(mission, Pursue) else Withdraw()
        for unit in s.mine:
            if isinstance(task, Withdraw) or not s.in_melee(unit):
                outbox.send(unit, Order(task))
        return outbox.instructions, "pursue" if isinstance(task, Pursue) else "withdraw"
    figures.play_figures(s, outbox)
    if s.me is None:
        return outbox.instructions, "fight"
    plan = BattlePlan(s, outbox)
    intent = plan.give_orders()
    followers.attach(s, outbox)
    _direct_officers(s, outbox)
    _send_scouts(s, outbox)
    _beat_the_drum(s, outbox)
    name_cards(s, outbox)
    if not rally(s, outbox, s.me):
        lay_own_card(s, outbox, s.me)
        take_post(s, outbox, s.me, plan.front)
    return outbox.instructions, intent


def _lost_fight(s: Situation) -> bool:
    """Much weaker than the enemy that he knows of, after losses, and not held in melee."""
    if not s.staff.chief or s.staff.first_melee is None:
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


def _send_scouts(s: Situation, outbox: Outbox) -> None:
    scouts = [unit for unit in s.mine if unit.role == "scout"]
    for nth, scout in enumerate(scouts):
        if outbox.expected(scout)[1]:
            continue
        stale = [e for e in s.enemies if s.now - e.round > s.doctrine.resend]
        if stale:
            place = stale[nth % len(stale)].cell
        elif s.place and s.turn == 1 and not nth:
            place = s.footing(offset(s.place, s.forward, s.doctrine.behind), mounted=True)
        elif s.staff.first_melee is None or not s.enemies:
            place = s.somewhere_to_look(nth + s.turn - 1)
        else:
            continue
        outbox.send(scout, Order(Scout((place,))))


def _beat_the_drum(s: Situation, outbox: Outbox) -> None:
    """Squads that lie waiting for a signal are loosed once the enemy is held."""
    if s.turn <= s.doctrine.opening_turns and not outbox.enemy_held():
        return
    statuses = [s.staff.statuses[unit.id] for unit in (s.friends if s.staff.chief else s.mine)]
    # A signal that the chief himself has arranged is for him to give.
    triggers = [status.order.wait for status in statuses if s.staff.chief or status.given < 0]
    awaited = {wait.number for wait in triggers if wait and wait.until == "signal"}
    if awaited := awaited - set(s.staff.drums):
        outbox.instructions.append(Drum(min(awaited)))
