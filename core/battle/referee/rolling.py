"""The Action phase: every card is paid for and rolled, all against the same state."""

from ...base.grid import distance
from ...base.ids import UnitId
from ...rules.cards import Recover
from ...rules.rolls import Roll
from ...rules.troops import StanceRule
from ..formulas.hand import barred, spend_barred
from ..protocol.cards import NO_SPEND, Card
from ..protocol.sightings import Sighting
from ..world.perception import shows_within
from ..world.roster import spend_breath
from ..world.state import CardInPlay, Unit
from . import figures, rout
from .context import RoundContext
from .sums import CardTerms


def lay(ctx: RoundContext, cards: dict[UnitId, Card], before: dict[UnitId, Sighting]) -> None:
    rules = ctx.rules
    for unit in ctx.world.units.values():
        if unit.wait or unit.role == "prop":
            continue
        card = cards.get(unit.id)
        if unit.figure and unit.breath <= 0:
            card = Card(rules.cards_that("figure", Recover)[0])
        if (
            card is None
            or not ctx.play.cards[card.name].free
            or barred(rules, card.name, before[unit.id])
        ):
            unit.stride = 0
            if unit.stance and not unit.foes and _lapses(rules.stances[unit.stance]):
                unit.stance = None
            continue
        _lay(ctx, unit, card, before)


def _lapses(stance: StanceRule) -> bool:
    """Such a stance belongs to some work or some bout, so men who stand idle are out of it."""
    helps = (
        stance.attack > 0 or stance.defence > 0 or stance.against_charge > 0 or stance.exposed < 0
    )
    kept = helps or stance.joint or stance.conceals or stance.yields or stance.looks_routed
    return stance.in_bout or not kept


def _lay(ctx: RoundContext, unit: Unit, card: Card, before: dict[UnitId, Sighting]) -> None:
    rules, me, name, spend = ctx.rules, before[unit.id], card.name, card.spend
    rule, points = ctx.play.cards[name], 0 if spend is NO_SPEND else spend.points
    if points and spend_barred(rules, name, me, spend.power, spend.speed, spend.precision):
        spend, points = NO_SPEND, 0
        card = Card(name, card.path, card.target, card.facing, card.formation)
    aim = card.target
    target = before.get(aim) if aim else None
    if rule.moves and target is None and me.sheet is None:
        terms = ctx.sums.march(name, me)
    else:
        world = ctx.world
        terms = CardTerms(rules, name, me, target, world.light, spend.precision, world.weather)
    if terms.breath or points:
        spend_breath(unit, terms.breath + points * rules.figures.energy_cost)

    if rule.rallies:
        roll = rout.roll_rally(ctx, unit, terms.modifiers)
    else:
        roll = ctx.roll(unit, "card", terms.modifiers)
    if figures.bends(unit, "zero_succeeds") and roll.margin == 0:
        roll = Roll(roll.luck, roll.bad, roll.modifiers, 0, True)

    # A figure pays for his Speed; a squad's is that of its horses.
    speed = spend.speed if unit.figure else terms.speed
    unit.wait = terms.wait
    if rule.moves:
        rounds = 1 if unit.figure else terms.wait
    else:
        unit.stride, rounds = 0, terms.rounds if rule.delayed else 1
    hidden = target is not None and (
        shows_within(ctx.play, ctx.world, unit, me.tile) < distance(me.cell, target.cell)
    )
    unit.action = CardInPlay(card, roll, speed, rounds, False, 0, hidden)
    # Men who go on as they were do not leave their stance in between.
    if unit.stance != rule.stance or not (roll.success or rule.routine):
        unit.stance = None
