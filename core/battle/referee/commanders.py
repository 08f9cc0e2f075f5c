"""The commanders' own cards: laid face down as a turn opens, and resolved by falling margin."""

from ...base.grid import distance
from ...base.ids import ENEMY, UnitId
from ...rules import cards
from ...rules.rolls import Roll
from ...rules.throws import value_of
from ..formulas.command_cards import breath_regained, can_affect, needs_target
from ..formulas.hand import barred
from ..formulas.modifiers import card_modifiers
from ..formulas.new_leaders import new_leader
from ..formulas.opposed import champion_modifiers, edge, main_opponent, wins
from ..formulas.units import breath_cost, damage_of
from ..protocol.cards import Card
from ..protocol.events import Challenged, Commanded, Played, Waste
from ..world.roster import restore_breath, set_pools, spend_breath
from ..world.state import Unit
from . import effects, figures, hazards, morale, wounds
from .context import RoundContext


class _Laid:
    def __init__(self, ctx: RoundContext, unit: Unit, card: Card) -> None:
        self.unit, self.card, self.rule = unit, card, ctx.rules.cards[card.name]
        self.rival: _Laid | None = None

    def meets(self) -> bool:
        """Whether the rival's card is one that this beats."""
        return self.rival is not None and self.rival.card.name in self.rule.beats


def play(ctx: RoundContext, chosen: dict[UnitId, Card]) -> None:
    rules, laid = ctx.rules, list[_Laid]()
    for unit in [each for each in ctx.world.units.values() if each.role == "commander"]:
        card, me = chosen.get(unit.id), ctx.see(unit)
        if card and not barred(rules, card.name, me):
            laid.append(_Laid(ctx, unit, card))
            spend_breath(unit, breath_cost(rules, rules.cards[card.name], me))
        restore_breath(unit, breath_regained(rules, me, not laid or laid[-1].unit is not unit))
    for each in laid:
        each.rival = _rival(ctx, each, laid)
    rolls = {each.unit.id: _roll(ctx, each) for each in laid}
    laid.sort(key=lambda each: (rolls[each.unit.id].margin, ctx.below(1 << 60, each.unit, "tie")))
    for each in reversed(laid):
        roll = rolls[each.unit.id]
        foiled = any(
            other.rival is each and other.meets() and wins(rolls[other.unit.id], roll)
            for other in laid
        )
        if ctx.present(each.unit):
            _carry_out(ctx, each, roll, foiled)


def _rival(ctx: RoundContext, mine: _Laid, laid: list[_Laid]) -> _Laid | None:
    """The enemy commander at whom it is aimed, or else the nearest who has laid a card."""
    rivals = [
        (each.unit.id != mine.card.target, cells, each.unit.id, nth)
        for nth, each in enumerate(laid)
        if each.unit.side != mine.unit.side
        if (cells := distance(each.unit.cell, mine.unit.cell)) <= ctx.rules.command.rival
    ]
    return laid[min(rivals)[3]] if rivals else None


def _roll(ctx: RoundContext, laid: _Laid) -> Roll:
    name, against = laid.card.name, laid.rival.card.name if laid.rival else None
    modifiers = card_modifiers(ctx.rules, name, ctx.see(laid.unit))
    return ctx.roll(laid.unit, "command", modifiers + edge(ctx.rules, name, against))


def _carry_out(ctx: RoundContext, laid: _Laid, roll: Roll, foiled: bool) -> None:
    unit, rule, place = laid.unit, laid.rule, len(ctx.events)
    target = ctx.world.units.get(laid.card.target or 0) if needs_target(rule) else None
    wasted: Waste | None = "foiled" if foiled else _impossible(ctx, laid, target)
    who, whom, amount = unit.who, target.who if target and not wasted else None, 0
    for effect in () if wasted else rule.success if roll.success else rule.failure:
        if ctx.present(unit):
            amount += _apply(ctx, laid, effect, target, max(0, roll.margin))
    ctx.events[place:place] = [
        Played(ctx.round, who, laid.card.name, roll, 0, wasted),
        Commanded(ctx.round, who, laid.card.name, roll, wasted, whom, amount),
    ]


def _impossible(ctx: RoundContext, laid: _Laid, target: Unit | None) -> Waste | None:
    if laid.rule.must_beat and not laid.meets():
        return "unmatched"
    if not needs_target(laid.rule):
        return None
    return None if target and _affects(ctx, laid, target) else "out-of-reach"


def _affects(ctx: RoundContext, laid: _Laid, other: Unit) -> bool:
    me, friend = ctx.see(laid.unit), other.side == laid.unit.side
    return can_affect(ctx.rules, laid.rule, me, ctx.see(other), friend)


def _apply(
    ctx: RoundContext, laid: _Laid, effect: cards.AnyEffect, target: Unit | None, margin: int
) -> int:
    """Returns how much it did, where that varies."""
    unit = laid.unit
    if isinstance(effect, cards.Hearten):
        near = ctx.squads_near(unit.side, unit.cell, laid.rule.reach)
        squads = [each for each in near if _affects(ctx, laid, each)]
        return sum([_hearten(ctx, each, effect.morale + margin) for each in squads])
    if isinstance(effect, cards.Read):
        return effect.leaders + margin
    if isinstance(effect, cards.Harm) and effect.on == "self":
        if ctx.squads_near(ENEMY[unit.side], unit.cell, ctx.rules.command.danger):
            _wound(ctx, unit, effect.level)
            return 1
    elif target is None or not ctx.present(target):
        return 0
    elif isinstance(effect, cards.Harm) and target.role == "commander":
        _wound(ctx, target, effect.level)
    elif isinstance(effect, cards.Inspire):
        target.inspired, target.inspired_for = effect.bonus, effect.rounds
    elif isinstance(effect, cards.Confuse):
        return _confuse(ctx, target, effect.rounds + margin)
    elif isinstance(effect, cards.Challenge) and target.foes:
        _challenge(ctx, target, effect)
    return 0


def _hearten(ctx: RoundContext, squad: Unit, points: int) -> int:
    gained = max(0, min(points, min(squad.spirit, ctx.rules.morale.steady) - squad.morale))
    squad.morale += gained
    return gained


def _wound(ctx: RoundContext, commander: Unit, level: int) -> None:
    figures.wound(ctx, commander, damage_of(ctx.rules, level, 0))
    if not commander.men[0].life:
        hazards.lose_lone_man(ctx, commander, "killed")


def _confuse(ctx: RoundContext, squad: Unit, rounds: int) -> int:
    """Its own commander's voice settles the matter, if it can hear him."""
    own = ctx.world.units.get(squad.commander)
    if own and distance(own.cell, squad.cell) <= ctx.rules.post.earshot:
        return 0
    if squad.action:
        effects.abandon(ctx, squad, squad.action)
    squad.wait = max(squad.wait, rounds)
    return rounds


def _best_man(ctx: RoundContext, squad: Unit) -> int:
    """His place in the ranks, or -1 if it has no named man."""
    ranks = [
        (value_of(champion_modifiers(ctx.rules, squad.troop, man.officer)), man.life, -nth)
        for nth, man in enumerate(squad.men)
        if man.officer
    ]
    return -max(ranks)[2] if ranks else -1


def _challenge(ctx: RoundContext, theirs: Unit, effect: cards.Challenge) -> None:
    rules, foes = ctx.rules, [ctx.world.units[id] for id in theirs.foes]
    ours = foes[main_opponent(rules, ctx.see(theirs), [ctx.see(each) for each in foes])]
    names, rolls = list[str](), list[Roll]()
    for squad in (ours, theirs):
        # Followers have no named man, and send out whoever will go.
        man = squad.men[_best_man(ctx, squad)].officer
        man = man or new_leader(rules, squad.id, rules.troops[squad.troop])
        bonus = (("picked_man", effect.bonus),) if squad is ours and effect.bonus else ()
        names.append(man.name)
        rolls.append(
            ctx.roll(squad, "challenge", champion_modifiers(rules, squad.troop, man) + bonus)
        )
    first = int(wins(rolls[1], rolls[0]))
    winner, loser = (theirs, ours) if first else (ours, theirs)
    won = wins(rolls[first], rolls[1 - first])
    ctx.events.append(
        Challenged(
            ctx.round, winner.who, loser.who, names[first], names[1 - first], rolls[first],
            rolls[1 - first], won,
        )
    )  # fmt: skip
    if won:
        morale.gain(winner, effect.morale)
        wounds.credit_leader(ctx, winner, rules.bout.experience)
        morale.lose(ctx, loser, effect.morale, "champion_fell")
        index = _best_man(ctx, loser) % len(loser.men)
        if (man_hit := loser.men[index]).life > 1:
            set_pools(loser, index, man_hit.life - 1, man_hit.breath)
        else:
            wounds.lose_man(ctx, loser, index, "killed")
