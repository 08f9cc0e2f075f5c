"""The end of a lull: each squad's card is turned over against its main opponent's."""

from ...base.ids import UnitId
from ...rules import cards
from ...rules.rolls import Roll
from ..formulas.hand import barred
from ..formulas.opposed import edge, guidance, lull_modifiers, main_opponent, wins
from ..formulas.units import breath_cost
from ..protocol.events import BrokeOff, Played, Showdown
from ..protocol.sightings import Sighting
from ..world.roster import spend_breath
from ..world.state import Unit
from . import contact, morale, wounds
from .context import RoundContext


class _Pairing:
    """One squad's card, and how it fared. Its dice are the same against whomever it is tried."""

    def __init__(
        self, ctx: RoundContext, me: Sighting, foe: Sighting, dice: dict[UnitId, tuple[int, int]]
    ) -> None:
        self.unit, self.foe = ctx.world.units[me.id], ctx.world.units[foe.id]
        self.card, self.foe_card = ctx.face_down[me.id], ctx.face_down[foe.id]
        self.roll = _roll(ctx, me, foe, dice[me.id])
        self.foe_roll = _roll(ctx, foe, me, dice[foe.id])
        self.won = wins(self.roll, self.foe_roll)
        self.rank = self.roll.margin, ctx.below(1 << 60, self.unit, "tie")


def _roll(ctx: RoundContext, me: Sighting, foe: Sighting, dice: tuple[int, int]) -> Roll:
    rules, card = ctx.rules, ctx.face_down[me.id]
    commander = ctx.world.units.get(ctx.world.units[me.id].commander)
    guided = guidance(rules, me, ctx.see(commander) if commander else None)
    modifiers = lull_modifiers(rules, card, me, foe, guided)
    return ctx.throw(dice, modifiers + edge(rules, card, ctx.face_down[foe.id]))


def turn_over(ctx: RoundContext, squads: list[Unit]) -> None:
    """All are rolled against the same state, and take effect by falling margin."""
    rules, before = ctx.rules, dict[UnitId, Sighting]()
    for unit in squads:
        card, me = ctx.face_down.get(unit.id), ctx.see(unit)
        if card and not barred(rules, card, me):
            before[unit.id] = me
    dice = {id: ctx.pair(ctx.world.units[id], "showdown") for id in before}
    pairings = []
    for id, me in before.items():
        if foes := [before[each] for each in ctx.world.units[id].foes if each in before]:
            pairings.append(_Pairing(ctx, me, foes[main_opponent(rules, me, foes)], dice))
    pairings.sort(key=lambda each: each.rank, reverse=True)
    opponents = {each.unit.id: each.foe.id for each in pairings}
    told: set[tuple[UnitId, UnitId]] = set()
    for each in pairings:
        unit, me = each.unit, before[each.unit.id]
        spend_breath(unit, breath_cost(rules, rules.cards[each.card], me))
        ctx.events.append(Played(ctx.round, unit.who, each.card, each.roll, 0))
        if (each.foe.id, unit.id) not in told:
            told.add((unit.id, each.foe.id))
            ctx.events.append(_account(ctx, each, opponents[each.foe.id] != unit.id))
    for each in pairings:
        _take_effect(ctx, each)


def _account(ctx: RoundContext, each: _Pairing, aside: bool) -> Showdown:
    one, other = each.unit.who, each.foe.who
    if wins(each.foe_roll, each.roll):
        return Showdown(
            ctx.round, other, one, each.foe_card, each.card, each.foe_roll, each.roll, True, aside
        )
    return Showdown(
        ctx.round,
        one,
        other,
        each.card,
        each.foe_card,
        each.roll,
        each.foe_roll,
        each.won,
        aside and not each.won,
    )


def _take_effect(ctx: RoundContext, each: _Pairing) -> None:
    rules, unit, foe = ctx.rules, each.unit, each.foe
    card = rules.cards[each.card]
    if foe.id not in unit.foes:
        return  # he has got away
    if each.won:
        wounds.credit_leader(ctx, unit, rules.bout.experience)
        if each.foe_card in card.beats and not card.escapes:
            morale.dismay(ctx, foe, rules.bout.outguessed, unit, "outguessed")
    for effect in card.success if each.won else card.failure:
        if isinstance(effect, cards.Stance):
            unit.stance = None if unit.disorder else effect.name
        elif isinstance(effect, cards.Recover):
            morale.rest(ctx, unit, effect.morale)
        elif isinstance(effect, cards.Dismay):
            if effect.on == "self":
                morale.lose(ctx, unit, effect.morale, "falling_back")
            else:
                morale.dismay(ctx, foe, effect.morale, unit, "outfought")
        elif isinstance(effect, cards.Disorder):
            if effect.on == "self" or morale.is_a_match(ctx, unit, foe):
                morale.disorder(ctx, unit if effect.on == "self" else foe, ())
        elif isinstance(effect, cards.FallBack):
            _fall_back(ctx, unit, foe, effect)


def _fall_back(ctx: RoundContext, unit: Unit, foe: Unit, effect: cards.FallBack) -> None:
    if not effect.escapes:
        contact.push(ctx, foe, unit, effect.cells)
    elif contact.slip_away(ctx, unit, foe, effect.cells):
        # They are a turn in seeing that he has gone.
        for id in unit.foes:
            left = ctx.world.units[id]
            left.wait = max(left.wait, ctx.world.turn_rounds)
        ctx.disengage(unit)
        ctx.events.append(BrokeOff(ctx.round, unit.who))
