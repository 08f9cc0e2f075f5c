"""What each effect of a card does, apart from moving and taking a stance."""

from typing import assert_never

from ...rules import cards
from ..formulas.units import missile_of
from ..protocol.events import Collapsed, Straggled
from ..world.roster import split_off
from ..world.state import CardInPlay, Unit
from . import bouts, figures, morale, rout, shooting
from .context import RoundContext


def apply(ctx: RoundContext, unit: Unit, action: CardInPlay, effect: cards.AnyEffect) -> None:
    card = action.card
    target = ctx.world.units.get(card.target or 0)
    match effect:
        case cards.Form():
            if card.formation in ctx.rules.troops[unit.troop].formations:
                unit.formation = card.formation
                unit.facing = card.facing or unit.facing
        case cards.Wheel():
            unit.facing = card.facing or unit.facing
        case cards.Shoot():
            shooting.shoot(ctx, unit, action, effect, target)
        case cards.Span() | cards.Assemble() | cards.Pack():
            _work_the_weapon(ctx, unit, effect)
        case cards.Recover():
            _recover(ctx, unit, effect)
        case cards.Rally():
            rout.rally(ctx, unit, action.roll)
        case cards.Shed():
            shed(ctx, unit, effect)
        case cards.Disorder() | cards.Dismay():
            _shake(ctx, unit, target, effect)
        case cards.Strike():
            if target:
                figures.strike(ctx, unit, target, effect, card.spend.power)
        case cards.Harm() | cards.Pools() | cards.Alter() | cards.Redefine() | cards.Bend():
            if bearer := unit if effect.on == "self" else target:
                figures.afflict(ctx, bearer, card.name, effect)
        case cards.Relieve():
            bouts.relieve(ctx, unit, target)
        case cards.Move() | cards.Charge() | cards.Retire() | cards.Stance():
            pass
        case (
            cards.FallBack() | cards.Hearten() | cards.Inspire() | cards.Read() | cards.Confuse()
            | cards.Challenge()
        ):  # fmt: skip
            pass  # see showdown.py and commanders.py
        case _:
            assert_never(effect)


def _shake(
    ctx: RoundContext, unit: Unit, target: Unit | None, effect: cards.Disorder | cards.Dismay
) -> None:
    """An enemy who is not yet at blows has a test of nerve against disorder."""
    bearer = unit if effect.on == "self" else target
    if bearer is None or bearer.role != "squad":
        return
    if isinstance(effect, cards.Dismay):
        morale.dismay(ctx, bearer, effect.morale, unit, "fear")
    elif bearer is unit:
        morale.disorder(ctx, unit, ())
    elif morale.is_a_match(ctx, unit, bearer):
        morale.shake(ctx, bearer, "shaken")


def backfire(ctx: RoundContext, unit: Unit, action: CardInPlay) -> None:
    """A failure: arrows are spent all the same, and a prop within arm's reach has its say."""
    lead = ctx.rules.cards[action.card.name].lead
    if isinstance(lead, cards.Shoot):
        shooting.loose(ctx, unit, lead)
    target = ctx.world.units.get(action.card.target or 0)
    if target and target.role == "prop" and ctx.adjoins(unit.cell, target.cell):
        figures.recoil(ctx, unit, target)


def shed(ctx: RoundContext, unit: Unit, effect: cards.Shed) -> None:
    if unit.role == "squad" and len(unit.men) > effect.men:
        most = ctx.rules.stacking.stragglers + 1
        for left in range(effect.men, 0, -most):
            ctx.add(split_off(ctx.rules, unit, min(left, most), effect.cause, ctx.round))
        ctx.events.append(Straggled(ctx.round, unit.who, effect.cause, effect.men))


def abandon(ctx: RoundContext, unit: Unit, action: CardInPlay) -> None:
    """Ends a card early. A half-built engine falls apart, and needs a new time to assemble."""
    if unit.action is action:
        unit.action = None
    missile = missile_of(ctx.rules, ctx.see(unit))
    if missile and isinstance(ctx.rules.cards[action.card.name].lead, cards.Assemble):
        least = max(1, missile.assembly // 2)
        unit.assembly = least + ctx.below(missile.assembly - least + 1, unit, "collapse")
        unit.wait = min(unit.wait, 1)
        ctx.events.append(Collapsed(ctx.round, unit.who, unit.assembly))


def _work_the_weapon(
    ctx: RoundContext, unit: Unit, work: cards.Span | cards.Assemble | cards.Pack
) -> None:
    if missile := missile_of(ctx.rules, ctx.see(unit)):
        if isinstance(work, cards.Span):
            unit.loaded = missile.magazine
        elif isinstance(work, cards.Assemble):
            unit.assembly = 0
        else:
            unit.assembly, unit.loaded = missile.assembly, 0


def _recover(ctx: RoundContext, unit: Unit, effect: cards.Recover) -> None:
    if unit.figure:
        figures.catch_breath(ctx, unit, unit.figure)
        return
    morale.rest(ctx, unit, effect.morale)
