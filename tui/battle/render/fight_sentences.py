"""Lulls, their cards, and the commanders' own cards, as sentences."""

from typing import assert_never

from tigertally.core.base.grid import cell_name
from tigertally.core.battle.protocol import events as ev
from tigertally.core.battle.view.view import View
from tigertally.core.rules.cards import Confuse, Hearten

from ...toolkit.text import Phrase, join_list, tr, tr_data
from .labels import WASTES
from .words import card_title, duration, name_of

_REFORMED: dict[ev.Reforming, Phrase] = {
    "march": Phrase("{who} formed {formation} for the march."),
    "threatened": Phrase("{who}, threatened on several sides, formed {formation}."),
    "back": Phrase("{who} went back into {formation}."),
}


def fight_sentence(view: View, event: ev.OfTheFight) -> str:
    who = name_of(view, event.who)
    match event:
        case ev.Lull():
            return tr("A lull for {who}.", who=who)
        case ev.PressedOn():
            return tr("{who} pressed on, and there is no lull.", who=who)
        case ev.Showdown():
            return _showdown(view, event)
        case ev.Relieved():
            return tr("{friend} relieved {who}.", friend=name_of(view, event.friend), who=who)
        case ev.BrokeOff():
            return tr("{who} broke off, to {cell}.", who=who, cell=cell_name(event.who.cell))
        case ev.Commanded():
            return _commanded(view, event)
        case ev.Challenged():
            said = Phrase("Single combat, {who} against {foe}: {name} and {other} drew.")
            if event.won:
                said = Phrase("Single combat, {who} against {foe}: {name} beat {other}.")
            foe = name_of(view, event.foe)
            return said(name=event.name, who=who, other=event.foe_name, foe=foe)
        case ev.MindRead():
            return _mind_read(view, event)
        case ev.Reformed():
            title = tr_data(view.rules.formations[event.formation].title)
            return _REFORMED[event.why](who=who, formation=title)
        case _:
            assert_never(event)


def _showdown(view: View, event: ev.Showdown) -> str:
    cards = view.rules.cards
    if event.aside and not event.won:
        said = Phrase("{who} gained nothing on {foe}, who faced another: {card} against {other}.")
    elif not event.won:
        said = Phrase("{who} and {foe} came out even: {card} against {other}.")
    elif event.aside:
        said = Phrase("{who} held off {foe}: {card} against {other}.")
    elif cards[event.card].escapes:
        said = Phrase("{who} turned to get away from {foe}: {card} against {other}.")
    elif event.foe_card in cards[event.card].beats:
        said = Phrase("{who} outguessed {foe}: {card} beat {other}.")
    elif event.card in cards[event.foe_card].beats:
        said = Phrase("{who} guessed wrong, yet outfought {foe}: {card} against {other}.")
    else:
        said = Phrase("{who} outfought {foe}: {card} against {other}.")
    return said(
        who=name_of(view, event.who), foe=name_of(view, event.foe),
        card=card_title(view, event.card), other=card_title(view, event.foe_card),
    )  # fmt: skip


def _commanded(view: View, event: ev.Commanded) -> str:
    fields = {"who": name_of(view, event.who), "card": card_title(view, event.card)}
    lead = view.rules.cards[event.card].lead
    if event.wasted:
        return tr("{who} laid {card}, but {why}.", why=WASTES[event.wasted](), **fields)
    if not event.roll.success and event.amount:
        return tr("{who} laid {card}, failed, and was wounded.", **fields)
    if not event.roll.success:
        return tr("{who} laid {card}, and failed.", **fields)
    if isinstance(lead, Hearten):
        return tr("{who} laid {card}, and restored {n} morale.", n=event.amount, **fields)
    if event.target is None:
        return tr("{who} laid {card}, with success.", **fields)
    fields["target"] = name_of(view, event.target)
    if not isinstance(lead, Confuse):
        return tr("{who} laid {card} on {target}.", **fields)
    if not event.amount:
        return tr("{who} laid {card}, but {target} could hear their own commander.", **fields)
    time = duration(view, event.amount)
    return tr("{who} laid {card}, which fooled {target} for {time}.", time=time, **fields)


def _mind_read(view: View, event: ev.MindRead) -> str:
    facts = [tr("no leader of its own")]
    if event.temper:
        facts = [tr("a {temper} leader", temper=tr_data(view.rules.tempers[event.temper].title))]
    if event.card:
        facts.append(tr("means to lay {card}", card=card_title(view, event.card)))
    if event.goal:
        facts.append(tr("bound for {cell}", cell=cell_name(event.goal)))
    who, cell = name_of(view, event.who), cell_name(event.who.cell)
    return tr("You read {who} at {cell}: {facts}.", who=who, cell=cell, facts=join_list(facts))
