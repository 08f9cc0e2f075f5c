"""An evening's grain, step by step. The referee and the forecasts take the very same steps."""

from collections.abc import Sequence
from copy import copy

from ...base.grid import Cell, distance
from ...rules.ruleset import Rules
from . import logistics
from .forces import Army, Holding


def militia_appetite(rules: Rules, hold: Holding) -> int:
    """Townsmen eat from the store only under siege."""
    return hold.militia * rules.campaign.grain.ration if hold.besieged else 0


def recall_porters(force: Army) -> None:
    """There is grain to carry again."""
    force.out, force.base = 0, force.cell
    for kind, count in force.away.items():
        force.baggage[kind] = force.baggage.get(kind, 0) + count
    force.away = {}


def load_up(rules: Rules, force: Army, hold: Holding | None, extra: int = 0) -> None:
    """From the store of its own side that it stands in."""
    if hold and hold.grain > 0:
        recall_porters(force)
        taken = max(0, min(hold.grain, logistics.to_carry(rules, force) + extra - force.grain))
        hold.grain -= taken
        force.grain += taken


def take_meal(rules: Rules, force: Army) -> tuple[int, int]:
    """Returns the grain eaten, and that lacked."""
    need = logistics.appetite(rules, force)
    eaten = min(need, force.grain)
    force.grain -= eaten
    return eaten, need - eaten


def unload_spare(rules: Rules, force: Army, hold: Holding | None) -> int:
    """On breaking camp, what it has no room for goes into that store. Returns any that is lost."""
    spare = max(0, force.grain - (logistics.to_carry if hold else logistics.room)(rules, force))
    force.grain -= spare
    if hold:
        hold.grain += spare
    return 0 if hold else spare


def send_porters_home(rules: Rules, force: Army) -> dict[str, tuple[int, int]]:
    """By kind: how many went, and the grain that they took for the road."""
    sent: dict[str, tuple[int, int]] = {}
    while going := logistics.porters_to_send(rules, force):
        kind, count, food = going
        force.baggage[kind] -= count
        force.away[kind] = force.away.get(kind, 0) + count
        force.grain -= food
        gone, taken = sent.get(kind, (0, 0))
        sent[kind] = gone + count, taken + food
    return sent


def count_days_out(force: Army, start: Cell) -> None:
    """After a day's march from there: one more away from its last store, or one less."""
    base = force.base or start
    nearer = distance(start, base) - distance(force.cell, base)
    force.base, force.out = base, max(0, force.out + (nearer < 0) - (nearer > 0))


def eat(rules: Rules, force: Army, hold: Holding | None, coming: int = 0) -> tuple[int, int]:
    """A forecast's whole evening. `coming` came by cart. Returns the grain eaten, and lacked."""
    load_up(rules, force, hold, logistics.appetite(rules, force))
    eaten, lacking = take_meal(rules, force)
    if not (lacking or coming or (hold and hold.grain > 0)):
        send_porters_home(rules, force)
    if hold and not force.facing:
        force.prisoners = 0
    return eaten, lacking


def days_fed(
    rules: Rules,
    force: Army,
    hold: Holding | None = None,
    company: Sequence[Army] = (),
    carted: int = 0,
) -> int:
    """Full meals that it has left if it stays where it is and no more grain comes.

    `hold` is the store that it stands in, `company` all the armies there in the order in which
    they draw, and `carted` what supply lines take out of that store in a day.
    """
    if not logistics.appetite(rules, force):
        return 0
    twins = {each.id: each.copied() for each in (*company, force) if each.squads}
    me, store, days = twins[force.id], copy(hold), 0
    while True:
        stock = max(0, store.grain) if store else 0
        if not (stock or (me.out and any(map(me.baggage.get, _porters(rules)))) or me.prisoners):
            return days + me.grain // logistics.appetite(rules, me)
        before = [(each.grain, logistics.appetite(rules, each)) for each in twins.values()]
        if store:
            store.grain = max(0, stock - militia_appetite(rules, store) - carted)
        for each in twins.values():
            if eat(rules, each, store)[1] and each is me:
                return days
        days += 1
        after = [(each.grain, logistics.appetite(rules, each)) for each in twins.values()]
        if store and after == before and (drain := stock - store.grain):
            # Every day is like this one until the store is low, and a granary may last for years.
            alike = max(0, store.grain // drain - 1)
            store.grain, days = store.grain - alike * drain, days + alike


def food_carried(rules: Rules, force: Army) -> int:
    """The days of its grain that it could march away with."""
    laden = force.copied()
    unload_spare(rules, laden, None)
    return days_fed(rules, laden)


def _porters(rules: Rules) -> list[str]:
    return [kind for kind, carrier in rules.campaign.carriers.items() if carrier.goes_home]
