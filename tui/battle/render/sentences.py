"""One event of a battle as a sentence."""

from typing import assert_never

from tigertally.core.base.grid import cell_name
from tigertally.core.battle.protocol import events as ev
from tigertally.core.battle.protocol.orders import Tell, goal_of
from tigertally.core.battle.view.view import View
from tigertally.core.rules.cards import Harm, Shoot, Strike

from ...toolkit.text import Phrase, join_list, tr, tr_data, trn
from ...toolkit.words import upper
from .day_sentences import day_sentence
from .fight_sentences import fight_sentence
from .labels import LOSSES, PAUSES
from .words import card_title, duration, kind_of, name_of, order_words, side_name, turns

# By the side that the enemy is on. It may have come on his flank, which the event does not tell.
_ENGAGED = (
    Phrase("{who} closed with {foe}, at {cell}."),
    Phrase("{who} met {foe} on the flank, at {cell}."),
    Phrase("{who} met {foe} in the rear, at {cell}."),
)


def sentence(view: View, event: ev.AnyEvent, card: ev.Played | None = None) -> str:
    """`card` is the last that he saw before a wound, and may have had nothing to do with it."""
    return upper(_sentence(view, event, card))


def _sentence(view: View, event: ev.AnyEvent, card: ev.Played | None) -> str:
    if isinstance(event, ev.OfTheFight):
        return fight_sentence(view, event)
    if isinstance(event, ev.OfTheDay):
        return day_sentence(view, event)
    who, cell = name_of(view, event.who), cell_name(event.who.cell)
    match event:
        case ev.Played():
            return tr("{who} laid {card}.", who=who, card=card_title(view, event.card))
        case ev.Clash():
            return _clash(event, who, name_of(view, event.foe))
        case ev.Battered():
            if event.damage:
                return tr("{who} battered what bars the way.", who=who)
            return tr("{who} failed to shift what bars the way.", who=who)
        case ev.UnderShot():
            lost = toll(event.hits, event.dead)
            return tr("{who} came under a volley: {toll}.", who=who, toll=lost)
        case ev.Pushed():
            return tr("{who} gave ground to {cell}.", who=who, cell=cell)
        case ev.CutDown():
            if event.gave_up:
                taken = trn("{n} man", "{n} men", event.gave_up)
                return tr("{who} gave themselves up: {men}.", who=who, men=taken)
            said = Phrase("{who} were run down: {dead} killed, {captured} taken.")
            return said(who=who, dead=event.dead, captured=event.captured)
        case ev.Engaged():
            foe, there = name_of(view, event.foe), cell_name(event.foe.cell)
            return _ENGAGED[event.aspect](who=who, foe=foe, cell=there)
        case ev.Ambushed():
            return tr("{who} walked into an ambush at {cell}.", who=who, cell=cell)
        case ev.Nerve():
            return tr("{who} held out.", who=who)
        case ev.Wavering():
            return tr("{who} began to waver at {cell}.", who=who, cell=cell)
        case ev.Broke():
            if not event.losses:
                return tr("{who} broke at {cell}.", who=who, cell=cell)
            said = Phrase("{who} broke at {cell}, mostly because of {cause}.")
            return said(who=who, cell=cell, cause=LOSSES[event.losses[0][0]]())
        case ev.Surrendered():
            said = Phrase("{who}, surrounded at {cell}, gave themselves up: {men}.")
            return said(who=who, cell=cell, men=trn("{n} man", "{n} men", event.men))
        case ev.Disordered():
            time = duration(view, event.rounds)
            return tr("{who} fell into disorder for {time}.", who=who, time=time)
        case ev.Straggled():
            return _straggled(event, who)
        case ev.Rallied():
            return trn(
                "{who} rallied at {cell} with {n} man.", "{who} rallied at {cell} with {n} men.",
                event.men, who=who, cell=cell,
            )  # fmt: skip
        case ev.Rejoined():
            men = event.men
            return trn(
                "{n} man caught up with {who}.", "{n} men caught up with {who}.", men, who=who
            )
        case ev.LeaderFell():
            kind = kind_of(view.rules, event.who)
            if not event.successor:
                return tr("{name} fell; nobody leads the {kind}.", name=event.name, kind=kind)
            said = Phrase("{name} fell; {successor} leads the {kind}.")
            return said(name=event.name, successor=event.successor, kind=kind)
        case ev.Promoted():
            if event.who.role == "figure":
                return tr("{who} reached level {n}.", who=who, n=event.level)
            if event.skill:
                said = Phrase("The leader of {who} reached level {n}, and learned {skill}.")
                skill = tr_data(view.rules.skills[event.skill].title)
                return said(who=who, n=event.level, skill=skill)
            return tr("The leader of {who} reached level {n}.", who=who, n=event.level)
        case ev.Collapsed():
            time = duration(view, event.rounds)
            return tr("{who} collapsed half built, with {time} to do again.", who=who, time=time)
        case ev.Wounded():
            return _wound(view, event, card)
        case ev.DuelWon():
            foe = name_of(view, event.foe)
            return tr("{who} slew {foe} before the armies.", who=who, foe=foe)
        case ev.Gone():
            if event.card:
                title = card_title(view, event.card)
                return tr("{who} died of {card} at {cell}.", who=who, card=title, cell=cell)
            return _fate(event)(who=who, cell=cell)
        case ev.Spotted():
            return tr("Found {who} hiding at {cell}.", who=who, cell=cell)
        case ev.Sighted():
            if event.men <= 1:
                return tr("Sighted {who} at {cell}.", who=who, cell=cell)
            return tr("Sighted about {n} {who} at {cell}.", n=event.men, who=who, cell=cell)
        case ev.ObjectiveTaken() | ev.ObjectiveLost() | ev.CampLost():
            return _objective(view, event)
        case ev.ArmyBroke():
            return tr("{army} broke. The pursuit begins.", army=_army(view, event.who))
        case ev.LightFell():
            sight = trn("{n} cell", "{n} cells", view.rules.light[event.light].sight)
            if event.light == "night":
                return tr("Night has fallen: sight is {cells}.", cells=sight)
            return tr("Dusk has fallen: sight is {cells}.", cells=sight)
        case ev.Drummed():
            return tr("Drum signal {n} was beaten.", n=event.signal)
        case ev.Delivered():
            if not event.refusal:
                return tr("{who} took the order.", who=who)
            return tr("{who} took no order: {why}.", who=who, why=ev.why_declined(event.refusal))
        case ev.Undelivered():
            return tr("Your rider could not find {who}.", who=who)
        case ev.Intercepted():
            return _intercepted(view, event, who)
        case ev.Paused():
            return tr("{who} at {cell}: {why}.", who=who, cell=cell, why=PAUSES[event.reason]())
        case ev.Arrived():
            return tr("{who} arrived at {cell}.", who=who, cell=cell)
        case _:
            assert_never(event)


def toll(hits: int, dead: int) -> str:
    struck = trn("{n} hit", "{n} hits", hits)
    return join_list([struck, trn("{n} dead", "{n} dead", dead)]) if dead else struck


def _clash(event: ev.Clash, who: str, foe: str) -> str:
    if event.outcome == "even":
        return tr("{who} and {foe} traded blows to no effect.", who=who, foe=foe)
    match event.charge:
        case "landed":
            said = Phrase("{who} charged home on {foe}: {toll}.")
        case "repulsed":
            said = Phrase("{who} threw back the charge of {foe}: {toll}.")
        case None:
            said = Phrase("{who} got the better of {foe}: {toll}.")
        case _:
            assert_never(event.charge)
    return said(who=who, foe=foe, toll=toll(event.hits, event.dead))


def _straggled(event: ev.Straggled, who: str) -> str:
    n = event.men
    match event.cause:
        case "routed":
            return trn("{n} man of {who} ran.", "{n} men of {who} ran.", n, who=who)
        case "deserted":
            return trn("{n} man of {who} deserted.", "{n} men of {who} deserted.", n, who=who)
        case "lagging":
            return trn(
                "{n} man of {who} dropped behind.", "{n} men of {who} dropped behind.", n, who=who
            )
        case "detached":
            return trn(
                "{n} man of {who} stayed as a picket.", "{n} men of {who} stayed as a picket.",
                n, who=who,
            )  # fmt: skip
        case _:
            assert_never(event.cause)


def _fate(event: ev.Gone) -> Phrase:
    role = event.who.role
    match event.fate:
        case "killed" if role == "prop":
            return Phrase("Destroyed: {who} at {cell}.")
        case "killed":
            return Phrase("{who} fell at {cell}.")
        case "captured" if role in ("squad", "stragglers"):
            return Phrase("{who} were captured at {cell}.")
        case "captured":
            return Phrase("{who} was captured at {cell}.")
        case "defected":
            return Phrase("{who} changed sides at {cell}.")
        case "left":
            return Phrase("{who} left the field at {cell}.")
        case _:
            assert_never(event.fate)


def _wound(view: View, event: ev.Wounded, card: ev.Played | None) -> str:
    who, life, breath = name_of(view, event.who), event.life, event.breath
    pools = life and tr("{n} life", n=life), breath and tr("{n} breath", n=breath)
    lost = join_list((each for each in pools if each), "and")
    if card and not card.wasted:
        rule, own = view.rules.cards[card.card], card.who.id == event.who.id
        effects = rule.success if card.roll.success or rule.routine else rule.failure
        whom = {each.on for each in effects if isinstance(each, Harm)}
        whom.update("target" for each in effects if isinstance(each, Strike | Shoot))
        fields = {"card": tr_data(rule.title), "who": who, "lost": lost}
        if own and "self" in whom and lost:
            if effects is rule.failure:
                return tr("{who} failed at {card}, and lost {lost}.", **fields)
            return tr("{who} laid {card}, and lost {lost}.", **fields)
        if not own and "target" in whom and card.who.side != event.who.side:
            fields["foe"] = name_of(view, card.who)
            if lost:
                return tr("{foe} cost {who} {lost} with {card}.", **fields)
            return tr("{foe} did no more harm to {who} with {card}.", **fields)
    if lost:
        return tr("{who} lost {lost}.", who=who, lost=lost)
    return tr("{who} had no breath left to lose.", who=who)


def _army(view: View, who: ev.Who) -> str:
    name = side_name(view, who.side)
    if view.all_seeing:
        return name
    if who.side == view.side:
        return tr("{side} (you)", side=name)
    return tr("{side} (the enemy)", side=name)


def _objective(view: View, event: ev.ObjectiveTaken | ev.ObjectiveLost | ev.CampLost) -> str:
    objective = view.briefing.objectives[event.index]
    if isinstance(event, ev.ObjectiveTaken) and not objective.turns:
        said = Phrase("A beacon on {place}: {army} took it.")
    elif isinstance(event, ev.ObjectiveTaken):
        said = Phrase("A beacon on {place}: {army} took it, and will win by holding it {turns}.")
    elif isinstance(event, ev.ObjectiveLost):
        said = Phrase("The beacon on {place} is out: it is no longer held by {army} alone.")
    else:
        said = Phrase("Smoke over {place}: {army} lost it.")
    place, army = tr_data(objective.name), _army(view, event.who)
    return said(place=place, army=army, turns=turns(objective.turns))


def _intercepted(view: View, event: ev.Intercepted, who: str) -> str:
    order = order_words(view, event.order)
    if isinstance(event.order.task, Tell):
        return tr("{who} took a courier with a letter: {letter}", who=who, letter=order)
    if goal := goal_of(event.order):
        order = tr("go for {cell}", cell=cell_name(goal))
    said = Phrase("{who} took a courier with an order for the enemy at {cell}: {order}.")
    return said(who=who, cell=cell_name(event.bound_for), order=order)
