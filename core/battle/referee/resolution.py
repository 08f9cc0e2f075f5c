"""The Resolution phase: cards take effect by falling margin, then Speed, then the tie rule."""

from ...rules.cards import AnyEffect, Moving, Retire, Shoot, Stance, Strike
from ..formulas.hand import out_of_reach
from ..protocol.events import Played, Waste
from ..world.state import CardInPlay, Unit
from . import effects, figures, morale, movement
from .context import RoundContext

Laid = tuple[Unit, CardInPlay]


def resolve(ctx: RoundContext) -> None:
    ranks: dict[tuple[bool, int, int, bool], list[Laid]] = {}
    for unit in ctx.world.units.values():
        if action := unit.action:
            happens = action.roll.success or ctx.rules.cards[action.card.name].routine
            rank = happens, action.roll.margin, action.speed, figures.bends(unit, "wins_ties")
            ranks.setdefault(rank, []).append((unit, action))
    for rank in sorted(ranks, reverse=True):
        tied = ranks[rank]
        # Exact ties act together: what one of them suffers cannot stop it.
        wasted = {unit.id: _impossible(ctx, unit, action) for unit, action in tied}
        if len(tied) > 1:
            tied.sort(key=lambda laid: _tie_break(ctx, laid), reverse=True)
            for unit, _ in _cancelled(ctx, tied):
                wasted[unit.id] = wasted[unit.id] or "tied"
        for unit, action in tied:
            if ctx.rules.dice.ties == "die":
                wasted[unit.id] = _impossible(ctx, unit, action)
            if ctx.present(unit):
                _carry_out(ctx, unit, action, wasted[unit.id])


def _tie_break(ctx: RoundContext, laid: Laid) -> tuple[int, int]:
    """A die, thrown again until it differs. Never by id or by side."""
    unit, action = laid
    own_die = action.roll.luck if ctx.rules.dice.ties == "die" else 0
    return own_die, ctx.below(1 << 60, unit, "tie")


def _cancelled(ctx: RoundContext, tied: list[Laid]) -> list[Laid]:
    rule = ctx.rules.dice.ties
    if rule not in ("mixed", "cancel"):
        return []

    def conflict(one: Laid, other: Laid) -> bool:
        (a, mine), (b, theirs) = one, other
        mutual = mine.card.target == b.id and theirs.card.target == a.id
        if rule == "mixed":
            return mutual and _strikes(ctx, mine) and _strikes(ctx, theirs)
        step = mine.card.path[mine.steps : mine.steps + 1]
        contested = bool(step) and step == theirs.card.path[theirs.steps : theirs.steps + 1]
        return contested or mine.card.target == b.id or theirs.card.target == a.id

    live = [
        laid
        for laid in tied
        if (laid[1].card.target or rule == "cancel")
        and (laid[1].roll.success or ctx.rules.cards[laid[1].card.name].routine)
    ]
    return [one for one in live if any(one is not other and conflict(one, other) for other in live)]


def _strikes(ctx: RoundContext, action: CardInPlay) -> bool:
    return isinstance(ctx.rules.cards[action.card.name].lead, Strike)


def _impossible(ctx: RoundContext, unit: Unit, action: CardInPlay) -> Waste | None:
    """Why a card can no longer do anything, now that its moment has come."""
    if not unit.men or unit.men[0].life <= 0:
        return "fallen"
    if unit.role == "squad" and unit.foes:
        return "engaged"
    if unit.action is not action or unit.disorder:
        return "interrupted"
    rule = ctx.rules.cards[action.card.name]
    if not rule.aimed_at_enemy or isinstance(rule.lead, Moving) or action.rounds > 1:
        return None
    target = ctx.world.units.get(action.card.target or 0)
    if target is None or target.side == unit.side or target.men[0].life <= 0:
        return "gone"
    if out_of_reach(ctx.rules, rule, ctx.see(unit), target.cell, ctx.world.ground):
        return "out-of-reach"
    beaten = action.roll.success and (target.id, unit.id) in ctx.landed
    return "parried" if beaten and _strikes(ctx, action) else None


def _carry_out(ctx: RoundContext, unit: Unit, action: CardInPlay, wasted: Waste | None) -> None:
    rule = ctx.rules.cards[action.card.name]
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
    outcome: tuple[AnyEffect, ...] = (
        rule.success if action.roll.success or rule.routine else rule.failure
    )
    going = None
    for effect in outcome:
        if isinstance(effect, Moving):
            going = effect
        elif isinstance(effect, Stance):
            if first:
                unit.stance = effect.name
        elif due and ctx.present(unit):
            effects.apply(ctx, unit, action, effect)
    if due and not action.roll.success and rule.aimed_at_enemy:
        effects.backfire(ctx, unit, action)
    if isinstance(rule.lead, Shoot) and not unit.ammunition:
        unit.stance = None
    if first and not action.roll.success and isinstance(rule.lead, Retire):
        morale.falter(ctx, unit)
    if going and unit.action is action and ctx.present(unit):
        movement.advance(ctx, unit, action, going)
    if action.rounds <= 0 and unit.action is action:
        unit.action = None
