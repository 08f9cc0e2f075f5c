"""What each effect of a card does, apart from moving and taking a stance."""

from ..protocol.events import Collapsed, Straggled
from ..rules import cards
from ..rules.formulas import missile_of
from ..world.roster import restore_breath, split_off
from ..world.state import Action, Unit
from . import figures, morale, rout, shooting
from .field import Field


def apply(field: Field, unit: Unit, action: Action, effect: cards.AnyEffect) -> None:
    card = action.card
    target = field.world.units.get(card.target or 0)
    match effect:
        case cards.Form():
            if card.formation in field.rules.troops[unit.troop].formations:
                unit.formation = card.formation
                unit.facing = card.facing or unit.facing
        case cards.Wheel():
            unit.facing = card.facing or unit.facing
        case cards.Shoot():
            shooting.shoot(field, unit, action, effect, target)
        case cards.Span() | cards.Assemble() | cards.Pack():
            _work_the_weapon(field, unit, effect)
        case cards.Recover():
            _recover(field, unit, effect)
        case cards.Rally():
            rout.rally(field, unit, action.roll)
        case cards.Shed():
            shed(field, unit, effect)
        case cards.Disorder():
            morale.disorder(field, unit, ())
        case cards.Strike():
            if target:
                figures.strike(field, unit, target, effect, card.spend.power)
        case cards.Harm() | cards.Pools() | cards.Alter() | cards.Redefine() | cards.Bend():
            if bearer := unit if effect.on == "self" else target:
                figures.afflict(field, bearer, card.name, effect)


def backfire(field: Field, unit: Unit, action: Action) -> None:
    """A failure: arrows are spent all the same, and a prop within arm's reach has its say."""
    lead = field.rules.cards[action.card.name].lead
    if isinstance(lead, cards.Shoot):
        shooting.loose(field, unit, lead)
    target = field.world.units.get(action.card.target or 0)
    if target and target.role == "prop" and field.adjoins(unit.cell, target.cell):
        figures.recoil(field, unit, target)


def shed(field: Field, unit: Unit, effect: cards.Shed) -> None:
    if unit.role == "squad" and len(unit.men) > effect.men:
        most = field.rules.stacking.stragglers + 1
        for left in range(effect.men, 0, -most):
            field.add(split_off(field.rules, unit, min(left, most), effect.cause, field.round))
        field.events.append(Straggled(field.round, unit.who, effect.cause, effect.men))


def abandon(field: Field, unit: Unit, action: Action) -> None:
    """Ends a card early. A half-built engine falls apart, and needs a new time to assemble."""
    if unit.action is action:
        unit.action = None
    missile = missile_of(field.rules, field.see(unit))
    if missile and isinstance(field.rules.cards[action.card.name].lead, cards.Assemble):
        least = max(1, missile.assembly // 2)
        unit.assembly = least + field.below(missile.assembly - least + 1, unit, "collapse")
        unit.wait = min(unit.wait, 1)
        field.events.append(Collapsed(field.round, unit.who, unit.assembly))


def _work_the_weapon(field: Field, unit: Unit, work: cards.AnyEffect) -> None:
    if missile := missile_of(field.rules, field.see(unit)):
        if isinstance(work, cards.Span):
            unit.loaded = missile.magazine
        elif isinstance(work, cards.Assemble):
            unit.assembly = 0
        else:
            unit.assembly, unit.loaded = missile.assembly, 0


def _recover(field: Field, unit: Unit, effect: cards.Recover) -> None:
    if unit.figure:
        figures.catch_breath(field, unit, unit.figure)
        return
    strength = field.rules.troops[unit.troop].strength
    effort = len(unit.men) * strength * field.rules.breath.rest
    restore_breath(unit, field.scaled(effort, 100, unit, "rest"))
    unit.morale = max(unit.morale, min(unit.spirit, unit.morale + effect.morale))
