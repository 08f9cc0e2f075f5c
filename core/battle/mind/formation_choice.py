"""The formation that a leader takes by his own choice, with the enemy near."""

from ...base.grid import FRONT, Cell, aspect, distance, towards
from ...base.records import replace
from ..formulas.condition import side_towards
from ..protocol.cards import Card
from ..protocol.orders import Go
from ..protocol.sightings import Sighting
from .card_planner import CardPlanner


def dress_the_ranks(leader: CardPlanner) -> Card | None:
    """In a lull: out of a formation that was for the march or the charge, and round to face him."""
    rules, mind, me = leader.rules, leader.mind, leader.me
    foes = [each for each in leader.near if each.foes and distance(me.cell, each.cell) <= 2]
    if not foes or me.formation is None:
        return None
    if _charge_is_spent(leader, foes):
        mind.formation = rules.troops[me.troop].formations[0]
        mind.order = replace(mind.order, formation=None)
    if card := _all_round(leader, [each.cell for each in foes]):
        return card
    if any(side_towards(rules, me, each.cell) == FRONT for each in foes):
        facing = me.facing
    else:
        facing = towards(me.cell, foes[0].cell, me.facing)
    close = [e for e in leader.near if distance(me.cell, e.cell) <= rules.doctrine.counter]
    if rules.formations[me.formation].all_round and len(close) > 1:
        return None
    return leader.reform(mind.formation, facing, "back")


def _charge_is_spent(leader: CardPlanner, foes: list[Sighting]) -> bool:
    """A formation made for the charge is a poor one against an enemy who can strike back."""
    rules, me, wanted = leader.rules, leader.me, leader.mind.formation
    if wanted is None or not rules.formations[wanted].shock:
        return False
    return me.formation != wanted or any(
        foe.foes == 1
        or side_towards(rules, foe, me.cell) == FRONT
        or (foe.formation is not None and rules.formations[foe.formation].all_round)
        for foe in foes
    )


def deploy(leader: CardPlanner) -> Card | None:
    """Leaves a formation that was for the march or for a danger past."""
    me, wanted, formations = leader.me, leader.mind.formation, leader.rules.formations
    if wanted is None or wanted == me.formation or me.formation is None:
        return None
    facing = towards(me.cell, leader.near[0].cell, me.facing)
    if not formations[wanted].pace[me.training]:
        return None
    if formations[me.formation].all_round:
        free = [enemy.cell for enemy in leader.near if not enemy.foes]
        if any(aspect(me.cell, facing, cell, 1) != FRONT for cell in free):
            return None
    if not leader.mind.done and not _is_heading_for_the_enemy(leader):
        return None
    return leader.reform(wanted, facing, "back")


def _is_heading_for_the_enemy(leader: CardPlanner) -> bool:
    """A column finishes a winding way first, unless the enemy is coming on or close."""
    me, nearest, goal = leader.me, leader.near[0], leader.mind.goal
    if goal and distance(goal, nearest.cell) > distance(me.cell, nearest.cell) + 1:
        return False
    return nearest.moving or distance(me.cell, nearest.cell) <= leader.rules.doctrine.counter


def close_ranks(leader: CardPlanner) -> Card | None:
    return _all_round(leader, [each.cell for each in leader.near if _threatens(leader, each)])


def _threatens(leader: CardPlanner, enemy: Sighting) -> bool:
    """Shooters do not, nor does one who has a neighbour to deal with first."""
    cells = distance(leader.me.cell, enemy.cell)
    if enemy.foes or cells > leader.rules.doctrine.counter or (enemy.kit and enemy.kit.missile):
        return False
    for friend in leader.seen.friends:
        if friend.role == "squad" and distance(friend.cell, enemy.cell) < cells:
            return False
    return True


def _all_round(leader: CardPlanner, close: list[Cell]) -> Card | None:
    """Threatened from more sides than it can face, a squad takes the formation that suits."""
    rules, me, order = leader.rules, leader.me, leader.mind.order
    # The formation of an attack is only for going in.
    attacks = isinstance(order.task, Go) and order.task.enemy is not None
    if (order.formation and not attacks) or not close or me.formation is None:
        return None
    facing = towards(me.cell, close[0], me.facing)
    sides = [aspect(me.cell, facing, cell, 1) for cell in close]
    if all(side == FRONT for side in sides):
        return None
    # Against three or more there is no winning, only lasting.
    hopeful = len(sides) < len(rules.melee.outnumbered)

    def worth(name: str) -> tuple[int, bool]:
        rule = rules.formations[name]
        total = sum(rule.defence[side] + hopeful * rule.attack[side] for side in sides)
        return total, name == me.formation

    best = max(rules.troops[me.troop].formations, key=worth)
    if best == me.formation or not rules.formations[best].all_round:
        return None
    return leader.reform(best, facing, "threatened")
