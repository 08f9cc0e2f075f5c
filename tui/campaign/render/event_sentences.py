"""Each of a campaign's events in a sentence or two."""

from typing import assert_never

from tigertally.core.campaign.protocol import events as ev
from tigertally.core.campaign.view.view import CampaignView

from ...toolkit.text import Phrase, tr, trn
from ...toolkit.words import upper
from . import words
from .affair_sentences import of_a_front, of_the_state
from .words import at, days, men, short


def sentence(view: CampaignView, event: ev.AnyEvent) -> str:
    name = short(event.who.name)
    if isinstance(event, ev.MarchEvent):
        text = _of_the_march(view, event, name)
    elif isinstance(event, ev.SupplyEvent):
        text = _of_supply(view, event, name)
    elif isinstance(event, ev.EnemyEvent):
        text = _of_the_enemy(view, event, name)
    elif isinstance(event, ev.BattleEvent):
        text = _of_battle(view, event, name)
    elif isinstance(event, ev.ArmyEvent):
        text = _of_the_army(view, event, name)
    elif isinstance(event, ev.OfficerEvent):
        text = _of_an_officer(event)
    elif isinstance(event, ev.LetterEvent):
        text = _of_a_letter(view, event, name)
    elif isinstance(event, ev.FrontEvent):
        text = of_a_front(view, event)
    else:
        text = of_the_state(view, event)
    return upper(text)


def _of_the_march(view: CampaignView, event: ev.MarchEvent, name: str) -> str:
    match event:
        case ev.Played():
            card = words.card_words(event.card)
            if event.wasted:
                return tr("{name}'s {card} was forestalled by an attack.", name=name, card=card)
            if event.roll.success:
                return tr("{name}'s {card} went well.", name=name, card=card)
            return tr("{name}'s {card} went badly.", name=name, card=card)
        case ev.Arrived():
            there = at(view, event.who.cell)
            return tr("{name} is {where}, and awaits orders.", name=name, where=there)
        case ev.Halted():
            why, there = words.pause_words(event.pause), at(view, event.who.cell)
            return tr("{name} is {where}: {state}.", name=name, state=why, where=there)
        case ev.Straggled():
            return tr("{name}'s forced march left {men} behind.", name=name, men=men(event.men))
        case ev.Sickened():
            sick, cause = men(event.men), _illness(event.cause)
            return tr("{name} has {men} sick from {cause}.", name=name, men=sick, cause=cause)
        case ev.Died():
            dead, cause = men(event.men), _illness(event.cause)
            return tr("{name} lost {men} to {cause}.", name=name, men=dead, cause=cause)
        case ev.Deserted():
            return trn("{n} man deserted {name}.", "{n} men deserted {name}.", event.men, name=name)
        case _:
            assert_never(event)


def _illness(cause: ev.Illness) -> str:
    match cause:
        case "hunger":
            return tr("hunger")
        case "thirst":
            return tr("thirst")
        case "height":
            return tr("the thin air")
        case "cold":
            return tr("the cold")
        case "exhaustion":
            return tr("exhaustion")
        case _:
            assert_never(cause)


def _of_supply(view: CampaignView, event: ev.SupplyEvent, name: str) -> str:
    match event:
        case ev.PortersSent():
            return tr(
                "{name} sent home {number} of his {carriers}, having eaten what they carried.",
                name=name, number=event.count, carriers=words.carrier_title(view, event.carrier),
            )  # fmt: skip
        case ev.GrainLeft():
            return tr(
                "{name} left behind {grain:,} sheng that he could not carry.",
                name=name, grain=event.grain,
            )  # fmt: skip
        case ev.LineCut() if event.at == event.who.cell:
            return tr("{name} is shut in, and no grain can reach him.", name=name)
        case ev.LineCut():
            return tr(
                "No carts have reached {name}: his supply line is cut {where}.",
                name=name, where=at(view, event.at),
            )  # fmt: skip
        case ev.LineOpened() if store := view.staff.holds.get(event.store):
            return tr("Grain is reaching {name} from {place}.", name=name, place=short(store.name))
        case ev.LineOpened():
            return tr("Grain is reaching {name}.", name=name)
        case ev.LineRaided():
            grain = event.grain
            return tr("Raiders took {grain:,} sheng from {name}'s carts.", name=name, grain=grain)
        case ev.StoreLost():
            return tr(
                "{place}, which fed {name}, is lost, and his men know it.",
                name=name, place=short(event.name),
            )  # fmt: skip
        case ev.RunningOut(days=0):
            return tr("{name} has less than a day's food.", name=name)
        case ev.RunningOut():
            return tr("{name} has food for only {days}.", name=name, days=days(event.days))
        case ev.Starving():
            return tr("{name}'s grain is gone, and his men are starving.", name=name)
        case ev.Parched(denied=True):
            return tr("The enemy has cut {name} off from water.", name=name)
        case ev.Parched():
            return tr("{name} has too little water where he stands.", name=name)
        case ev.Found():
            spot = at(view, event.cells[0])
            if event.secret == "spring":
                return tr("{name}'s officers found a hidden spring {where}.", name=name, where=spot)
            return tr("{name}'s officers found a hidden path {where}.", name=name, where=spot)
        case ev.Burned(grain=0):
            return tr(
                "{name} burned the empty stores at {place}.", name=name, place=short(event.name)
            )
        case ev.Burned():
            return tr(
                "{name} burned {grain:,} sheng of grain at {place}.",
                name=name, grain=event.grain, place=short(event.name),
            )  # fmt: skip
        case _:
            assert_never(event)


def _of_the_enemy(view: CampaignView, event: ev.EnemyEvent, name: str) -> str:
    match event:
        case ev.Sighted(enemy=foe):
            return tr(
                "{name} sighted {enemy} ({side}), about {men}, {where}.", name=name, enemy=foe.name,
                side=words.side_name(view, foe.side), men=men(foe.men), where=at(view, foe.cell),
            )  # fmt: skip
        case ev.Standoff():
            return tr(
                "{name} and {enemy} are in a standoff {where}.",
                name=name, enemy=event.enemy, where=at(view, event.who.cell),
            )  # fmt: skip
        case ev.Slipped(enemy=foe) if foe:
            return tr("{enemy} has left the camp that {name} was besieging.", name=name, enemy=foe)
        case ev.Slipped():
            return tr("{name} has lost the trail of the army that he was chasing.", name=name)
        case ev.Informed():
            return _informed(event)
        case ev.DepotFound():
            return tr("A secret enemy depot is found: {place}.", place=short(event.name))
        case ev.RiderTaken(scout=True):
            return tr("{name} caught an enemy scout.", name=name)
        case ev.RiderTaken():
            return tr("{name} caught an enemy courier.", name=name)
        case ev.Intercepted():
            return _intercepted(view, event)
        case ev.ScoutBack(found=0):
            return tr("A scout is back from {place}: no enemy.", place=words.where(view, event.to))
        case ev.ScoutBack():
            return trn(
                "A scout is back from {place}: {n} enemy army.",
                "A scout is back from {place}: {n} enemy armies.",
                event.found, place=words.where(view, event.to),
            )  # fmt: skip
        case ev.SideFell():
            return tr("{side} fell.", side=words.side_name(view, event.who.side))
        case ev.Rumoured():
            said = Phrase("Word comes that {side} has taken {name}.")
            if event.who.side in view.briefing.names:
                said = Phrase("Word comes that {side} has taken {name} from {loser}.")
            if not event.to:
                said = Phrase("Word comes that {name} has risen against {loser}.")
            side, loser = (words.side_name(view, each) for each in (event.to, event.who.side))
            return said(side=side, name=name, loser=loser)
        case ev.NearsVictory():
            return tr(
                "{side} holds {towns} of the {needed} towns that would win the war.",
                side=words.side_name(view, event.who.side), towns=event.towns, needed=event.needed,
            )  # fmt: skip
        case _:
            assert_never(event)


def _informed(event: ev.Informed) -> str:
    told = event.inside
    if event.informer == event.army.name:
        source = tr("by his own word")
    else:
        source = tr("from {source}", source=event.informer or words.source_words(event.source))
    if told.hunger:
        food = trn("{n} day without food", "{n} days without food", told.hunger)
    else:
        food = trn("food for {n} day", "food for {n} days", told.food)
    return tr(
        "{source}: {enemy} has {men}, morale {morale}, {food}.",
        source=source, enemy=event.army.name, men=men(told.men), morale=told.morale, food=food,
    )  # fmt: skip


def _intercepted(view: CampaignView, event: ev.Intercepted) -> str:
    writer = short(event.writer)
    letter = tr("a captured letter of day {day}, from {writer}", day=event.written, writer=writer)
    if event.text:
        return tr('{letter}, says "{text}".', letter=letter, text=event.text)
    if event.tasks:
        return tr(
            "{letter}. Orders for {army}: {orders}.", letter=letter,
            army=event.name or tr("one of his armies"),
            orders=words.in_turn(words.task_words(view, task) for task in event.tasks),
        )  # fmt: skip
    if event.armies:
        there = at(view, event.armies[0].cell)
        return tr("{letter}, shows that he was {where}.", letter=letter, where=there)
    if event.holds:
        return tr(
            "{letter}: {place} had {grain:,} sheng of grain.",
            letter=letter, place=short(event.holds[0].name), grain=event.holds[0].grain,
        )  # fmt: skip
    return tr("{letter}: there was nothing to tell.", letter=letter)


def _of_battle(view: CampaignView, event: ev.BattleEvent, name: str) -> str:
    match event:
        case ev.Fought():
            militia = event.who.id in view.staff.holds
            return _fought(
                view, event, tr("the militia of {place}", place=name) if militia else name
            )
        case ev.Regathered():
            return trn(
                "{name} regathered {n} fugitive; {home} went home and {bandits} turned bandit.",
                "{name} regathered {n} fugitives; {home} went home and {bandits} turned bandit.",
                event.men, name=name, home=event.home, bandits=event.bandits,
            )  # fmt: skip
        case ev.Nerve():
            return tr("{name} was called on to yield, and holds out.", name=name)
        case ev.Surrendered():
            text = tr("{name} surrendered with {men}.", name=name, men=men(event.men))
            if event.hunger:
                text = tr(
                    "{name} surrendered with {men} after {days} without food.",
                    name=name, men=men(event.men), days=days(event.hunger),
                )  # fmt: skip
            return text if event.roll else f"{text} {tr('He had no way to retreat.')}"
        case ev.Yielded():
            return tr(
                "{enemy} surrendered to {name} with {men}.",
                name=name, enemy=event.enemy, men=men(event.men),
            )  # fmt: skip
        case ev.Besieged():
            return tr("{name} is besieged by {enemy}.", name=name, enemy=event.by)
        case ev.Took():
            grain = tr("It held {grain:,} sheng of grain.", grain=event.grain)
            text = _took(view, event, name)
            return f"{text} {grain}" if event.grain > 0 else text
        case ev.Fell(to=""):
            return tr("{name} has risen, and obeys nobody.", name=name)
        case ev.Fell():
            return tr(
                "{name} has fallen to {side}.", name=name, side=words.side_name(view, event.to)
            )
        case _:
            assert_never(event)


def _fought(view: CampaignView, event: ev.Fought, name: str) -> str:
    fields = {"name": name, "enemy": event.enemy, "where": at(view, event.at)}
    if event.attacked and event.won:
        result = tr("{name} defeated {enemy} {where}", **fields)
    elif event.attacked:
        result = tr("{name} was thrown back by {enemy} {where}", **fields)
    elif event.won:
        result = tr("{name} beat off {enemy} {where}", **fields)
    else:
        result = tr("{name} was beaten by {enemy} {where}", **fields)
    ours, theirs = event.ours, event.theirs
    text = tr(
        "{result}: {lost} of {men} lost, against {their_lost} of {their_men}.",
        result=result, lost=ours.dead + ours.captured, men=men(ours.men),
        their_lost=theirs.dead + theirs.captured, their_men=theirs.men,
    )  # fmt: skip
    fled = (theirs if event.won else ours).fled
    more = trn("{n} man of the losing side ran.", "{n} men of the losing side ran.", fled)
    return f"{text} {more}" if fled else text


def _took(view: CampaignView, event: ev.Took, name: str) -> str:
    place, log = short(event.name), view.staff.log
    if event.roll:
        return tr("{place} opened its gates to {name}.", name=name, place=place)
    battles = [(e.event.day, e.event.who.id) for e in log if isinstance(e.event, ev.Fought)]
    if log and (event.day, event.who.id) not in battles:
        return tr("{name} took {place} unopposed.", name=name, place=place)
    return tr("{name} took {place}.", name=name, place=place)


def _of_the_army(view: CampaignView, event: ev.ArmyEvent, name: str) -> str:
    match event:
        case ev.Organised():
            order = words.bid_words(view, event.chore)
            if event.coin:
                order = tr("{order}, for {coin:,} coin", order=order, coin=event.coin)
            if event.unasked:
                return tr("{name} has done as he saw fit: {order}.", name=name, order=order)
            return tr("{name} has done as told: {order}.", name=name, order=order)
        case ev.Refused():
            return tr(
                "{name} could not carry out an order ({order}): {why}.",
                name=name, order=words.bid_words(view, event.chore), why=event.why,
            )  # fmt: skip
        case ev.Detached():
            return tr(
                "{name} detached {army}, with this order: {order}.", name=name,
                army=words.army_name(view, event.army, tr("a new army")),
                order=words.task_words(view, event.task),
            )  # fmt: skip
        case ev.Joined():
            return tr("{other}'s army is now one with {name}'s.", name=name, other=event.name)
        case ev.Volunteered(squads=1):
            return tr("The first volunteers have joined {name}.", name=name)
        case ev.Volunteered():
            return tr(
                "Volunteers have begun a new squad, which makes {squads} under {name}.",
                name=name, squads=event.squads,
            )  # fmt: skip
        case ev.Dissolved():
            return tr("{name}'s army is no more.", name=name)
        case ev.Accounts():
            text = tr(
                "Taxes {taxes:,}, pay {pay:,}, treasury {coin:,}.",
                taxes=event.taxes, pay=event.pay, coin=event.coin,
            )  # fmt: skip
            unpaid = trn("{n} man went unpaid.", "{n} men went unpaid.", event.unpaid)
            return f"{text} {unpaid}" if event.unpaid else text
        case _:
            assert_never(event)


def _of_an_officer(event: ev.OfficerEvent) -> str:
    name = event.name
    match event:
        case ev.Hindered():
            return tr(
                "{name} has had to stop work: he needs {needs}.", name=name, needs=event.lacks
            )
        case ev.Wounded(laid_up=True):
            return tr(
                "{name} is laid up with wounds, and can neither work nor lead in battle.", name=name
            )
        case ev.Wounded():
            return tr("{name} is wounded.", name=name)
        case ev.Mended():
            return tr("{name} is on his feet again.", name=name)
        case ev.OfficerLost():
            text, heir = _lost(name, event.fate), tr("{name} commands.", name=event.successor)
            return f"{text} {heir}" if event.successor else text
        case _:
            assert_never(event)


def _lost(name: str, fate: ev.OfficerFate) -> str:
    match fate:
        case "killed":
            return tr("{name} was killed.", name=name)
        case "captured":
            return tr("{name} was captured.", name=name)
        case "defected":
            return tr("{name} has gone over to the enemy.", name=name)
        case _:
            assert_never(fate)


def _of_a_letter(view: CampaignView, event: ev.LetterEvent, name: str) -> str:
    match event:
        case ev.Forgot():
            return tr(
                "{name} cannot remember so many orders, and has dropped the last {number}.",
                name=name, number=event.orders,
            )  # fmt: skip
        case ev.Delivered(days=0):
            return tr("A letter reached {name} at once.", name=name)
        case ev.Delivered():
            return tr("A letter reached {name} after {days}.", name=name, days=days(event.days))
        case ev.Posted():
            to = words.army_name(view, event.to)
            return tr("{name} wrote to {army} on day {day}.", name=name, army=to, day=event.given)
        case ev.NotFound():
            army = event.name or words.army_name(view, event.army)
            return tr("A courier could find no trace of {army}.", army=army)
        case ev.Message():
            return tr('{name} writes: "{text}"', name=name, text=event.text)
        case _:
            assert_never(event)
