"""Looking ahead in a fight: whether any free squad would do better against another enemy."""

from ....base.grid import distance
from ....base.ids import UnitId
from ....base.records import replace
from ...protocol.orders import Go
from ...protocol.plans import BattlePlan
from ...protocol.sightings import Sighting
from .armies import Army
from .look_ahead import LookAhead, delays_of
from .model.scripts import Script
from .outbox import Outbox
from .situation import Situation, X

_OTHERS = 6  # enemies that are tried for each squad
_WORTH_A_CHANGE = 25  # in prospect


def improved(
    s: Situation,
    outbox: Outbox,
    army: Army,
    plan: BattlePlan,
    free: list[Sighting],
    chosen: dict[UnitId, Sighting],
) -> dict[UnitId, Sighting]:
    """One change at a time is tried against the choices so far, and the best changes are kept."""
    steps, kept = s.rules.planning.fight_steps, _under_way(s, outbox, free)
    # An attack that is under way was thought about when it was ordered.
    open_minded = [unit for unit in free if unit.id not in kept and s.enemies]
    chosen = chosen | kept
    if not open_minded or not X.get("fight", 1):
        return chosen
    look = LookAhead(s, outbox, army)
    changes = [
        (unit, enemy)
        for unit in open_minded
        for enemy in sorted(s.enemies, key=lambda each: distance(unit.cell, each.cell))[:_OTHERS]
        if enemy is not chosen.get(unit.id) and s.can_fight(unit, enemy)
    ][: max(0, look.most_trials(steps) - 1)]
    if not changes:
        return chosen
    plan = replace(plan, parts={id: replace(part, way=()) for id, part in plan.parts.items()})
    targets, delays = {id: enemy.id for id, enemy in chosen.items()}, delays_of(s, open_minded)
    scripts = [Script(plan, None, delays, targets)]
    scripts += [Script(plan, None, delays, targets | {u.id: enemy.id}) for u, enemy in changes]
    base, *prospects = look.prospects(scripts, look.replies(None), steps)
    changed: set[UnitId] = set()
    for nth in sorted(range(len(changes)), key=lambda nth: -prospects[nth]):
        unit, enemy = changes[nth]
        if prospects[nth] >= base + X.get("worth", _WORTH_A_CHANGE) and changed.isdisjoint((unit.id, enemy.id)):
            changed.update((unit.id, enemy.id))
            chosen[unit.id] = enemy
    return chosen


def _under_way(s: Situation, outbox: Outbox, free: list[Sighting]) -> dict[UnitId, Sighting]:
    enemies, found = {enemy.id: enemy for enemy in s.enemies}, {}
    for unit in free:
        order, running = outbox.expected(unit)
        if running and isinstance(order.task, Go) and (enemy := enemies.get(order.task.enemy or 0)):
            if X.get("keep", 1) and (enemy.foes or not enemy.moving):
                found[unit.id] = enemy
    return found
