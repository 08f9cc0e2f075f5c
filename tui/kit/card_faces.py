"""What is printed on each card, from its rule."""

from typing import assert_never

from tigertally.core.base.ids import SIDES, Side
from tigertally.core.battle.formulas.hand import holds
from tigertally.core.battle.protocol.sightings import Sighting
from tigertally.core.battle.view.table_setup import TableSetup
from tigertally.core.rules import cards
from tigertally.core.rules.battle import DamageRules
from tigertally.core.rules.cards import AnyEffect, CardRule, Circumstance, Formula
from tigertally.core.rules.ruleset import Rules

from ..battle.render.labels import score_name
from ..toolkit.text import Phrase, join_list, tr, tr_data, trn
from .content import CardFace, Section, sentences

_CIRCUMSTANCES: dict[Circumstance, Phrase] = {
    "higher_ground": Phrase("higher ground"),
    "own_cover": Phrase("own cover"),
    "their_cover": Phrase("their cover"),
    "mounted": Phrase("mounted"),
    "faster": Phrase("faster"),
    "slower": Phrase("slower"),
    "outnumbered": Phrase("outnumbered"),
}


def cards_held(rules: Rules, unit: Sighting) -> list[str]:
    wit = unit.leader.intelligence if unit.leader else 0
    if not unit.leader and unit.role != "prop":
        wit = rules.troops[unit.troop].intelligence
    return [
        n for n, card in rules.cards.items() if holds(rules, n, unit) and card.intelligence <= wit
    ]


def card_faces(setup: TableSetup) -> list[CardFace]:
    """One of each that a side holds."""
    rules, faces = setup.rules, list[CardFace]()
    for side in SIDES:
        held = {name for each in setup.of(side) for name in cards_held(rules, each.unit)}
        faces += [_face(setup, side, card) for name, card in rules.cards.items() if name in held]
    return faces


def _is_idle(setup: TableSetup, effect: AnyEffect) -> bool:
    """Most of what a stance does is for squads."""
    if not (setup.scenario.skirmish and isinstance(effect, cards.Stance)):
        return False
    stance = setup.rules.stances[effect.name]
    return not (stance.conceals or stance.exposed)


def _face(setup: TableSetup, side: Side, card: CardRule) -> CardFace:
    rules = setup.rules
    energies = card.energies if "figure" in card.roles and setup.has("figure") else ()
    kinds = [
        {"free": "", "lull": tr("in a lull"), "turn": tr("a commander's")}[card.when],
        tr("routine") if card.routine else "",
        tr("once only") if card.dealt else "",
    ]
    titles = (tr_data(rules.cards[name].title) for name in card.beats)
    helps = (f"{_CIRCUMSTANCES[name]()} {points:+}" for name, points in card.favours.items())
    success, failure = (
        sentences(*(effect_words(rules, card, e) for e in effects if not _is_idle(setup, e)))
        for effects in (card.success, () if card.routine else card.failure)
    )
    lines = [
        Section("", tr_data(card.text)),
        Section(tr("Test"), sentences(_test(rules, card.test), card.bonus and f"{card.bonus:+}")),
        Section(tr("Breath"), _cost(card)),
        Section(tr("Reach"), str(card.reach) if card.reach > 1 else ""),
        Section(tr("Energy"), join_list(map(score_name, energies))),
        Section(
            tr("Beats"),
            sentences(
                join_list(titles), card.must_beat and tr("(and is wasted against any other)")
            ),
        ),
        Section(tr("Helped by"), join_list(helps)),
        Section(tr("Success"), success),
        Section(tr("Failure"), failure),
    ]
    kind = join_list(filter(None, kinds))
    return CardFace(side, tr_data(card.title), kind, [each for each in lines if each.text])


def _test(rules: Rules, test: Formula) -> str:
    component = tr("Weapon") if test.component == "weapon" else score_name(test.component)
    if test.kingdom in ("own", "target"):
        kingdom = tr("own Kingdom") if test.kingdom == "own" else tr("target's Kingdom")
    else:
        kingdom = tr_data(rules.kingdoms[test.kingdom].title)
    return " + ".join((component, score_name(test.means), kingdom))


def _cost(card: CardRule) -> str:
    if not card.exertion:
        return ""
    if "squad" not in card.roles:
        return str(max(1, (card.exertion + 50) // 100))
    return tr("{n}% of its men, to the nearest", n=card.exertion)


def effect_words(rules: Rules, card: CardRule | None, effect: AnyEffect) -> str:
    match effect:
        case cards.Move():
            return tr("Move at {n}%.", n=effect.pace) if effect.pace != 100 else tr("Move.")
        case cards.Charge():
            said = Phrase("Run straight at an enemy at {n}%, with a shock of {shock:+}.")
            return said(n=effect.pace, shock=effect.shock)
        case cards.Retire() if effect.keeps_facing:
            return tr("Retire at {n}%, facing the enemy.", n=effect.pace)
        case cards.Retire():
            return tr("Retire at {n}%.", n=effect.pace)
        case cards.Stance():
            stance = rules.stances[effect.name]
            if stance.conceals:
                return tr("Stance: shows only within {n}.", n=stance.conceals)
            if stance.exposed and card and "figure" in card.roles:
                said = Phrase("Stance: {name}, with {n:+} to shots at him.")
                return said(name=tr_data(stance.title), n=stance.exposed)
            return tr("Stance: {name}.", name=tr_data(stance.title))
        case cards.Form():
            return tr("Take any of its formations, facing any way.")
        case cards.Wheel():
            return tr("Face any way.")
        case cards.Shoot():
            return tr("One shot.") if effect.aimed else tr("The weapon's hasty shots.")
        case cards.Span():
            return tr("The weapon is loaded.")
        case cards.Assemble():
            return tr("The engine can shoot, and cannot move.")
        case cards.Pack():
            return tr("The engine can move, and is unloaded.")
        case cards.Recover():
            return _recovery(rules, card, effect)
        case cards.Rally():
            return tr("Rally the stragglers within {n}.", n=rules.rout.rally_reach)
        case cards.Shed():
            return trn("{n} man leaves as a straggler.", "{n} men leave as stragglers.", effect.men)
        case cards.Disorder() if effect.on == "self":
            return tr("It is disordered.")
        case cards.Disorder():
            in_a_lull = card and card.when == "lull"
            return tr("He is disordered.") if in_a_lull else tr("He tests against disorder.")
        case cards.Dismay() if effect.on == "self":
            return tr("It loses {n} morale.", n=effect.morale)
        case cards.Dismay():
            return tr("He loses {n} morale.", n=effect.morale)
        case cards.FallBack() if effect.escapes:
            said = Phrase("Go straight back {n}, if that gets it clear. Its foes wait {rounds}.")
            return said(n=effect.cells, rounds=rules.time.turn_rounds)
        case cards.FallBack():
            return tr("Step back {n}, as if pushed.", n=effect.cells)
        case cards.Relieve():
            return tr("Change places with a friend beside it who is in a lull.")
        case cards.Hearten():
            said = Phrase("Shaken squads in reach regain {n} morale plus the margin, up to {most}.")
            return said(n=effect.morale, most=rules.morale.steady)
        case cards.Inspire():
            said = Phrase("A squad in reach has {n:+} in melee for {rounds} rounds.")
            return said(n=effect.bonus, rounds=effect.rounds)
        case cards.Read():
            said = Phrase(
                "As the turn ends, see the lull cards of {n} squads in reach, plus the margin."
            )
            return said(n=effect.leaders)
        case cards.Confuse():
            said = Phrase(
                "A free enemy squad drops its card and waits {n} plus the margin, unless its "
                "commander is within {near}."
            )
            return said(n=effect.rounds, near=rules.post.earshot)
        case cards.Challenge():
            said = Phrase(
                "Two squads in a lull throw Champion, yours at {bonus:+}. The higher success gains "
                "{n} morale; the other loses {n}, and its leader a life."
            )
            return said(bonus=effect.bonus, n=effect.morale)
        case cards.Strike() if effect.level:
            return tr("A blow of level {n}.", n=effect.level)
        case cards.Strike():
            return tr("A blow with his weapon.")
        case cards.Harm() | cards.Pools() | cards.Alter() | cards.Redefine() | cards.Bend():
            words = _change(rules, effect)
            return tr("The target: {change}", change=words) if effect.on == "target" else words
        case _:
            assert_never(effect)


def _recovery(rules: Rules, card: CardRule | None, effect: cards.Recover) -> str:
    if card and "squad" not in card.roles:
        return tr("Recover breath.")
    said = Phrase(
        "Regain {n} morale, and {breath}% of a breath for each point of each man's strength."
    )
    return said(n=effect.morale, breath=rules.breath.rest)


def harm_words(damage: DamageRules) -> str:
    life, breath = tr("{n} life", n=damage.life), tr("{n} breath", n=damage.breath)
    return join_list([life] * bool(damage.life) + [breath] * bool(damage.breath), "and") or life


def _change(rules: Rules, effect: cards.Harm | cards.Lasting) -> str:
    if isinstance(effect, cards.Harm):
        return tr("Lose {harm}.", harm=harm_words(rules.figures.damage[effect.level - 1]))
    match effect:
        case cards.Pools():
            pools = ((tr("life"), effect.life), (tr("breath"), effect.breath))
            what = join_list((f"{name} {n:+}" for name, n in pools if n), "and")
            if not effect.rounds:
                return tr("At once, {change}.", change=what)
            what = tr("{change} as each round ends", change=what)
        case cards.Alter():
            kingdom = rules.kingdoms.get(effect.characteristic)
            name = tr_data(kingdom.title) if kingdom else score_name(effect.characteristic)
            what = f"{name} {effect.points:+}"
            if effect.when == "wounded":
                what = tr("{change} while wounded", change=what)
            elif effect.when == "outnumbered":
                what = tr("{change} while two enemies are beside him", change=what)
        case cards.Redefine():
            title = tr_data(rules.cards[effect.card].title)
            what = tr("A Talent of {n:+} in {card}", n=effect.talent, card=title)
            if effect.component:
                what = tr(
                    "{change}, tested with {name}", change=what, name=score_name(effect.component)
                )
        case cards.Bend():
            ties = effect.rule == "wins_ties"
            what = (
                tr("He goes first at equal margin and Speed")
                if ties
                else tr("A margin of 0 succeeds")
            )
        case _:
            assert_never(effect)
    return trn("{change}, for {n} round.", "{change}, for {n} rounds.", effect.rounds, change=what)
