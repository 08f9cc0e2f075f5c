"""Single figures and props: blows, life and breath, and lasting modifiers."""

from ...base.grid import around
from ...base.records import replace
from ...rules.battle import DamageRules
from ...rules.cards import Alter, Bend, Harm, Lasting, Pools, Strike
from ...rules.profile import COMPONENTS, ENERGIES, MEANS, bounds, most_breath, most_life
from ..formulas.condition import LastingEffect
from ..formulas.sight import sight_map
from ..formulas.units import damage_of
from ..protocol.events import DuelWon, Gone, Wounded
from ..world.roster import recount, restore_breath, set_pools, spend_breath
from ..world.state import FigureState, Unit
from . import morale, wounds
from .context import RoundContext


def bends(unit: Unit, rule: str) -> bool:
    return unit.figure is not None and any(
        isinstance(mark.effect, Bend) and mark.effect.rule == rule for mark in unit.figure.marks
    )


def discard(figure: FigureState, card: str) -> None:
    index = figure.dealt.index(card)
    figure.dealt = figure.dealt[:index] + figure.dealt[index + 1 :]


def strike(ctx: RoundContext, unit: Unit, target: Unit, effect: Strike, power: int) -> None:
    if target.figure and unit.kit:
        ctx.landed.add((unit.id, target.id))
        level = effect.level or ctx.rules.weapons[unit.kit.weapon].damage
        wound(ctx, target, damage_of(ctx.rules, level, power), unit)


def wound(ctx: RoundContext, unit: Unit, damage: DamageRules, by: Unit | None = None) -> None:
    man = unit.men[0]
    life, breath = max(0, man.life - damage.life), max(0, man.breath - damage.breath)
    set_pools(unit, 0, life, breath)
    ctx.events.append(Wounded(ctx.round, unit.who, man.life - life, man.breath - breath))
    if man.life and not life and by and by.role == unit.role == "figure":
        wounds.credit_leader(ctx, by, ctx.rules.leaders.rout_experience)
        if not ctx.world.skirmish:
            _cheer(ctx, by, unit)


def _cheer(ctx: RoundContext, winner: Unit, loser: Unit) -> None:
    """A duel between the armies moves the morale of every squad that can see it."""
    rules, ground = ctx.rules, ctx.world.ground
    ctx.events.append(DuelWon(ctx.round, winner.who, loser.who))
    limit = max(1, min(rules.sight.ranks, ctx.sight))
    for side, squads in ctx.squads.items():
        for squad in squads:
            if not sight_map(rules, ground).viewshed(squad.cell, limit).shows(loser.cell):
                continue
            if side == winner.side:
                morale.gain(squad, rules.morale.duel)
            else:
                morale.lose(ctx, squad, rules.morale.duel, "champion_fell")


def recoil(ctx: RoundContext, unit: Unit, prop: Unit) -> None:
    """A prop never acts: its danger is what failing against it does."""
    for effect in ctx.rules.props[prop.troop].failure:
        if isinstance(effect, Harm | Pools) and ctx.present(unit):
            afflict(ctx, unit, prop.troop, effect)


def afflict(ctx: RoundContext, unit: Unit, card: str, effect: Harm | Lasting) -> None:
    figure = unit.figure
    if isinstance(effect, Harm):
        damage = damage_of(ctx.rules, effect.level, 0)
        if figure:
            wound(ctx, unit, damage)
        else:
            wounds.hit_ranks(ctx, unit, unit.id, 1, len(unit.men), damage, 100, 100)
    elif figure is None:
        # A squad has no sheet to mark, but its men can all gain or lose breath.
        if isinstance(effect, Pools):
            spend_breath(unit, -effect.breath * len(unit.men))
            restore_breath(unit, effect.breath * len(unit.men))
    elif isinstance(effect, Pools) and not effect.rounds:
        _change_pools(ctx, unit, figure, effect)
    elif card in ctx.rules.cards:
        # One modifier for each characteristic: the newer replaces the older.
        kept = tuple(mark for mark in figure.marks if not _same_subject(mark.effect, effect))
        figure.marks = (*kept, LastingEffect(card, effect, ctx.round + effect.rounds))


def _same_subject(old: Lasting, new: Lasting) -> bool:
    if isinstance(old, Alter) and isinstance(new, Alter):
        return old.characteristic == new.characteristic
    return old == new


def _change_pools(ctx: RoundContext, unit: Unit, figure: FigureState, change: Pools) -> None:
    """Gains stop at the maximum, but never take away an excess."""
    man, limits = unit.men[0], ctx.rules.profiles
    life = min(man.life + change.life, max(man.life, most_life(limits, figure.profile)))
    breath = min(man.breath + change.breath, max(man.breath, most_breath(limits, figure.profile)))
    set_pools(unit, 0, max(0, life), max(0, breath))


def catch_breath(ctx: RoundContext, unit: Unit, figure: FigureState) -> None:
    """Passing. One whose Desire would leave him nothing regains a point every second time."""
    rules = ctx.rules.figures
    points = rules.recovery + figure.profile.desire * rules.desire_recovers
    if points <= 0:
        points, figure.half_rested = int(figure.half_rested), not figure.half_rested
    _change_pools(ctx, unit, figure, Pools(breath=points))


def prepare(ctx: RoundContext, unit: Unit) -> None:
    """Lasting effects act or expire, the pools are readjusted, and the dead are removed."""
    figure, limits = unit.figure, ctx.rules.profiles
    assert figure is not None
    deadly = None
    if unit.role == "figure" and unit.men[0].life > 0:
        figure.marks = tuple(mark for mark in figure.marks if mark.until >= ctx.round)
        for mark in figure.marks:
            if isinstance(mark.effect, Pools):
                _change_pools(ctx, unit, figure, mark.effect)
        _remodel(ctx, unit, figure)
        man = unit.men[0]
        top_life, top_breath = (
            most_life(limits, figure.profile),
            most_breath(limits, figure.profile),
        )
        life = man.life - (man.life > top_life) if top_life > 0 else 0
        breath = man.breath - (man.breath > top_breath) if top_breath > 0 else 0
        set_pools(unit, 0, life, breath)
        recount(ctx.rules, unit)
        deadly = next((mark.card for mark in figure.marks if _weakens(mark.effect)), None)
    if unit.men[0].life <= 0:
        # He fell in the round that this Preparation closes.
        ctx.events.append(Gone(ctx.round - 1, unit.who, "killed", deadly))
        wounds.remove_unit(ctx, unit, "killed")


def _weakens(effect: Lasting) -> bool:
    if isinstance(effect, Alter):
        return effect.points < 0 and effect.characteristic in COMPONENTS
    return isinstance(effect, Pools) and effect.life < 0


def _remodel(ctx: RoundContext, unit: Unit, figure: FigureState) -> None:
    limits, profile = ctx.rules.profiles, figure.born
    holds = {
        "always": True,
        "wounded": unit.men[0].life < most_life(limits, figure.born),
        "outnumbered": len(unit.foes) > 1,
    }
    for mark in figure.marks:
        if isinstance(alter := mark.effect, Alter) and holds[alter.when]:
            name = alter.characteristic
            low, high = bounds(limits, profile, name)
            if name in COMPONENTS + MEANS + ENERGIES:
                score = min(high, max(low, profile.score(name) + alter.points))
                profile = replace(profile, **{name: score})
            else:
                score = min(high, max(low, profile.score_in(name) + alter.points))
                profile = replace(profile, kingdoms=profile.kingdoms | {name: score})
    figure.profile = profile


def count_foes(ctx: RoundContext) -> None:
    """A figure's foes are the enemy figures beside him. They do not bind him as a melee would."""
    for unit in ctx.figure_at.values():
        beside = [ctx.figure_at[cell] for cell in around(unit.cell) if cell in ctx.figure_at]
        foes = [each for each in beside if each.side != unit.side and each.men[0].life]
        unit.foes = tuple(each.id for each in foes if ctx.adjoins(unit.cell, each.cell))
