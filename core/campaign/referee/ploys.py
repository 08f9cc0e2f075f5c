"""What one army tries on another in a standoff."""

from typing import assert_never

from ..formulas import logistics
from ..formulas.forces import Army
from ..protocol.events import Harried, Ployed
from ..protocol.orders import Ploy, PloyKind
from ..world.perception import who
from ..world.state import enter
from . import honours
from .context import DayContext

_SHOWS = "sortie", "provoke", "challenge"


def has_mark(ctx: DayContext, army: Army, ploy: Ploy) -> bool:
    hold = ctx.hold_at.get(ploy.at)
    walls = ploy.kind == "towers" and hold is not None and ctx.at_war(army.side, hold.side)
    return walls or bool(ctx.enemies(army.side, ploy.at, 0))


def attempt(ctx: DayContext, army: Army, ploy: Ploy) -> None:
    rules, kind = ctx.rules, ploy.kind
    rule, foes = rules.statecraft.ploy(kind), ctx.enemies(army.side, ploy.at, 0)
    roll = ctx.roll(army.id, "ploy", logistics.ploy_modifiers(rules, army, kind))
    ctx.world.powers[army.side].coin -= rule.price
    army.ready = ctx.day + rule.rest + 1
    if kind == "towers":
        army.towers = min(100, army.towers + rule.amount // (1 if roll.success else 2))
        ctx.events.append(Ployed(ctx.day, who(army), kind, "", roll, roll.success, army.towers))
        return
    foe = max(foes, key=lambda each: each.fit)
    # His own roll is never shown, since it would give away his wits and his temper.
    his = ctx.roll(foe.id, f"ploy {army.id}", logistics.day_modifiers(rules, foe, "rest")[1:])
    rash = rules.tempers[foe.temper].boldness if kind == "provoke" else 0
    worked = roll.margin + rash > his.margin
    amount = _succeed(ctx, army, foe, kind) if worked else _fail(ctx, army, kind)
    ctx.events.append(Ployed(ctx.day, who(army), kind, foe.name, roll, worked, amount))
    if kind in _SHOWS:
        ctx.events.append(Harried(ctx.day, who(foe), kind, army.name, worked, amount))


def _succeed(ctx: DayContext, army: Army, foe: Army, kind: PloyKind) -> int:
    rule = ctx.rules.statecraft.ploy(kind)
    match kind:
        case "sortie":
            burned = foe.grain * rule.amount // 100
            foe.grain -= burned
            enter(ctx.ledger.grain, "burned", -burned)
            foe.works = max(0, foe.works - rule.amount)
            foe.towers = max(0, foe.towers - 2 * rule.amount)
            ctx.hearten(foe, -rule.morale)
            return burned
        case "provoke":
            foe.goaded = ctx.day + rule.days
        case "challenge":
            foe.shamed = army.exposed = ctx.day + rule.days
        case "feint":
            army.feigning = ctx.day + rule.days
        case "tempt":
            people = ctx.world.people
            chief = foe.id == ctx.world.powers[foe.side].chief
            if men := foe.officers if chief else (*foe.officers, foe.commander):
                id = min(men, key=lambda each: people[each].character.loyalty)
                honours.sway(ctx, id, -rule.amount)
        case "towers":
            pass
        case _:
            assert_never(kind)
    return 0


def _fail(ctx: DayContext, army: Army, kind: PloyKind) -> int:
    rule = ctx.rules.statecraft.ploy(kind)
    if kind == "challenge":
        army.exposed = ctx.day + rule.days  # he is out there, though nobody is shamed by it
    if kind != "sortie":
        return 0
    ctx.hearten(army, -rule.morale)
    dead = 0
    for squad in army.squads:
        dead += ctx.lose(army, squad, ctx.portion(squad.fit, rule.amount, squad.id, "raid"), "dead")
    return dead


def smart(ctx: DayContext, army: Army) -> None:
    """A night under an insult that has not been answered."""
    ploys = ctx.rules.statecraft.ploys
    lost = ploys.provoke.morale * (army.goaded > ctx.day)
    lost += ploys.challenge.morale * (army.shamed > ctx.day)
    if lost and not army.marched:
        ctx.hearten(army, -lost)
