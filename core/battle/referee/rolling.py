"""The Action phase: every card is paid for and rolled, all against the same state."""

from collections.abc import Mapping

from ...base.grid import distance
from ...base.ids import UnitId
from ...rules.cards import Rally, Recover
from ...rules.rolls import Roll
from ...rules.troops import StanceRule
from ..formulas.condition import profile_of
from ..formulas.hand import barred, spend_barred
from ..formulas.modifiers import card_modifiers
from ..formulas.units import breath_cost, card_rounds, moves
from ..protocol.cards import NO_SPEND, Card
from ..protocol.sightings import Sighting
from ..world.perception import shows_within
from ..world.roster import spend_breath
from ..world.state import CardInPlay, Unit
from . import figures, rout
from .context import RoundContext


def lay(ctx: RoundContext, cards: Mapping[UnitId, Card], before: Mapping[UnitId, Sighting]) -> None:
    rules = ctx.rules
    for unit in ctx.world.units.values():
        if unit.wait or unit.role == "prop":
            continue
        card = cards.get(unit.id)
        if unit.figure and unit.breath <= 0:
            card = Card(rules.cards_that("figure", Recover)[0])
        if card is None or barred(rules, card.name, before[unit.id]):
            unit.stride = 0
            if unit.stance and not unit.foes and _only_hinders(rules.stances[unit.stance]):
                unit.stance = None
            continue
        _lay(ctx, unit, card, before)


def _only_hinders(stance: StanceRule) -> bool:
    """Such a stance is the price of being at some work, so men who stand idle are out of it."""
    helps = max(stance.attack, stance.defence, stance.against_charge, -stance.exposed) > 0
    return not (helps or stance.joint or stance.conceals or stance.yields or stance.looks_routed)


def _lay(ctx: RoundContext, unit: Unit, card: Card, before: Mapping[UnitId, Sighting]) -> None:
    rules, me = ctx.rules, before[unit.id]
    rule = rules.cards[card.name]
    spend = card.spend
    if spend.points and spend_barred(
        rules, card.name, me, spend.power, spend.speed, spend.precision
    ):
        spend = NO_SPEND
        card = Card(card.name, card.path, card.target, card.facing, card.formation)
    spend_breath(unit, breath_cost(rules, rule, me) + spend.points * rules.figures.energy_cost)

    target = before.get(card.target) if card.target else None
    modifiers = card_modifiers(rules, card.name, me, target, ctx.world.light, spend.precision)
    if isinstance(rule.lead, Rally):
        roll = rout.roll_rally(ctx, unit, modifiers)
    else:
        roll = ctx.roll(unit, "card", modifiers)
    if roll.margin == 0 and figures.bends(unit, "zero_succeeds"):
        roll = Roll(roll.luck, roll.bad, roll.modifiers, 0, True)

    # A figure pays for his Speed; a squad's is that of its horses.
    speed = spend.speed if unit.figure else profile_of(rules, me).speed
    rounds, unit.wait = card_rounds(rules, card.name, me)
    if not moves(rule):
        unit.stride = 0
        rounds = rounds if rule.delayed else 1
    else:
        rounds = 1 if unit.figure else unit.wait
    hidden = target is not None and (
        shows_within(rules, ctx.world, unit, me.tile) < distance(me.cell, target.cell)
    )
    unit.action = CardInPlay(card, roll, speed, rounds, from_hiding=hidden)
    unit.stance = None
