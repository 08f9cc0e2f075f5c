"""The Resolution phase: cards take effect by falling margin, then Speed, then the tie rule."""

from ...base.ids import NOBODY
from ...rules.cards import Moving, Relieve, Stance, Strike
from ..formulas.hand import out_of_reach
from ..protocol.events import Played, Waste
from ..world.state import CardInPlay, Unit
from . import bouts, effects, figures, morale, movement
from .context import RoundContext

_RANGE = 1 << 20  # wider than any margin or Speed


class _Laid:
    """A card on the table."""

    def __init__(self, ctx: RoundContext, unit: Unit, action: CardInPlay) -> None:
        self.unit, self.action, self.rule = unit, action, ctx.play.cards[action.card.name]
        self.success: bool = action.roll.success
        self.happens = self.success or self.rule.routine
        self.target = action.card.target or NOBODY
        self.wasted: Waste | None = None
        # One number that sorts by success, then margin, then Speed, then a knack for ties.
        rank = (self.happens * _RANGE + action.roll.margin) * _RANGE + action.speed
        self.rank: int = 2 * rank + figures.bends(unit, "wins_ties")


def resolve(ctx: RoundContext) -> None:
    ranks: dict[int, list[_Laid]] = {}
    for unit in ctx.world.units.values():
        if action := unit.action:
            laid = _Laid(ctx, unit, action)
            ranks.setdefault(-laid.rank, []).append(laid)
    one_by_one = ctx.rules.dice.ties == "die"
    for rank in sorted(ranks):
        tied = ranks[rank]
        # Exact ties act together: what one of them suffers cannot stop it.
        for laid in tied:
            laid.wasted = _impossible(ctx, laid)
        if len(tied) > 1:
            tied = _in_order_of_the_dice(ctx, tied, one_by_one)
            for laid in _cancelled(ctx, tied):
                laid.wasted = laid.wasted or "tied"
        for laid in tied:
            if one_by_one:
                laid.wasted = _impossible(ctx, laid)
            if not ctx.left or ctx.present(laid.unit):
                _carry_out(ctx, laid)


def _in_order_of_the_dice(ctx: RoundContext, tied: list[_Laid], own_die: bool) -> list[_Laid]:
    """A die, thrown again until it differs. Never by id or by side."""
    throws = [
        (laid.action.roll.luck if own_die else 0, ctx.below(1 << 60, laid.unit, "tie"), -place)
        for place, laid in enumerate(tied)
    ]
    throws.sort()
    return [tied[-throw[2]] for throw in reversed(throws)]


def _cancelled(ctx: RoundContext, tied: list[_Laid]) -> list[_Laid]:
    rule = ctx.rules.dice.ties
    if rule != "mixed" and rule != "cancel":
        return []
    live = [laid for laid in tied if laid.happens and (laid.target or rule == "cancel")]
    conflict = _strike_each_other if rule == "mixed" else _conflict
    return [one for one in live if any(one is not other and conflict(one, other) for other in live)]


def _strike_each_other(one: _Laid, other: _Laid) -> bool:
    mutual = one.target == other.unit.id and other.target == one.unit.id
    return mutual and _strikes(one) and _strikes(other)


def _conflict(one: _Laid, other: _Laid) -> bool:
    mine, theirs = one.action, other.action
    step = mine.card.path[mine.steps : mine.steps + 1]
    contested = bool(step) and step == theirs.card.path[theirs.steps : theirs.steps + 1]
    return contested or one.target == other.unit.id or other.target == one.unit.id


def _strikes(laid: _Laid) -> bool:
    return isinstance(laid.rule.lead, Strike)


def _impossible(ctx: RoundContext, laid: _Laid) -> Waste | None:
    """Why a card can no longer do anything, now that its moment has come."""
    unit, action, rule = laid.unit, laid.action, laid.rule
    if not unit.men or unit.men[0].life <= 0:
        return "fallen"
    if unit.role == "squad" and unit.foes and not (unit.lull and rule.suits_a_lull):
        return "engaged"
    if unit.action is not action or unit.disorder:
        return "interrupted"
    if type(rule.lead) is Relieve:
        friend = ctx.world.units.get(laid.target)
        return None if friend and bouts.can_relieve(ctx, unit, friend) else "gone"
    if not rule.aimed_at_enemy or rule.moves or action.rounds > 1:
        return None
    target = ctx.world.units.get(laid.target)
    if target is None or target.side == unit.side or target.men[0].life <= 0:
        return "gone"
    if out_of_reach(ctx.rules, rule.rule, ctx.see(unit), target.cell, ctx.world.ground):
        return "out-of-reach"
    beaten = laid.success and (target.id, unit.id) in ctx.landed
    return "parried" if beaten and _strikes(laid) else None


def _carry_out(ctx: RoundContext, laid: _Laid) -> None:
    unit, action, rule, wasted = laid.unit, laid.action, laid.rule, laid.wasted
    first, action.begun = not action.begun, True
    action.rounds -= 1
    due = action.rounds <= 0 if rule.delayed else first
    if due or (wasted and rule.delayed):
        card = action.card
        ctx.events.append(
            Played(ctx.round, unit.who, card.name, action.roll, action.speed, wasted, card.spend)
        )
    if first and rule.dealt and unit.figure:
        figures.discard(unit.figure, action.card.name)
    if wasted:
        effects.abandon(ctx, unit, action)
        return
    going = rule.only_move or _take_effect(ctx, laid, first, due)
    if due and not laid.success and rule.aimed_at_enemy:
        effects.backfire(ctx, unit, action)
    if rule.shoots and not unit.ammunition:
        unit.stance = None
    if first and not laid.success and rule.retires:
        morale.falter(ctx, unit)
    if going is not None and unit.action is action and (not ctx.left or ctx.present(unit)):
        movement.advance(ctx, unit, action, going)
    if action.rounds <= 0 and unit.action is action:
        unit.action = None


def _take_effect(ctx: RoundContext, laid: _Laid, first: bool, due: bool) -> Moving | None:
    """All but moving, which comes last. Returns the way in which it moves, if any."""
    going, unit = None, laid.unit
    for effect in laid.rule.rule.success if laid.happens else laid.rule.rule.failure:
        if isinstance(effect, Moving):
            going = effect
        elif isinstance(effect, Stance):
            if first:
                unit.stance = effect.name
        elif due and ctx.present(unit):
            effects.apply(ctx, unit, laid.action, effect)
    return going
