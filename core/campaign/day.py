"""One day, as the referee sees it: `morning`, then any battles, then `evening`."""

from collections import Counter
from collections.abc import Mapping

from ..base.grid import Cell
from ..protocol.campaign.cards import Card, Morning, Requisition
from ..protocol.campaign.events import Halted, Played
from ..protocol.campaign.orders import Life
from ..rules.campaign import camping, logistics
from ..rules.campaign.forces import ArmyId, Force
from ..rules.rolls import Roll
from ..world.campaign.perception import who
from ..world.campaign.state import enter
from . import accounts, hardship, holds, lives, marching, officers, organising, supply, verdict
from .theatre import Theatre


def morning(theatre: Theatre, mornings: Mapping[ArmyId, Morning]) -> None:
    """Chores first. Then every card is rolled, and they are resolved by falling margin."""
    realm, rules, theatre.trails = theatre.realm, theatre.rules, {}
    for army in realm.armies.values():
        army.marched, army.lookout = False, 0
    for id, laid in mornings.items():
        for chore in laid.chores:
            if id in realm.armies and isinstance(chore, Life):
                lives.obey_by_letter(theatre, realm.armies[id], chore)
            elif id in realm.armies:
                organising.carry_out(theatre, realm.armies[id], chore, laid.unasked)
    turns = []
    for army in realm.armies.values():
        card = mornings[army.id].card if army.id in mornings else Card("rest")
        roll = theatre.roll(army.id, "card", logistics.day_modifiers(rules, army, card.name))
        tie = theatre.dice.below(1 << 30, theatre.day, army.id, "tie")
        turns.append((-roll.margin, tie, army.id, card, roll))
    gates: marching.Gates = Counter()
    watches = {id: (card.at, roll) for _, _, id, card, roll in turns if card.name == "besiege"}
    for _, _, id, card, roll in sorted(turns):
        army = realm.armies[id]
        pinned = any(id in each.defenders for each in realm.engagements)
        theatre.events.append(Played(theatre.day, who(army), card.name, roll, pinned))
        if not pinned and _is_invested(theatre, army, card, roll, watches):
            theatre.events.append(Halted(theatre.day, who(army), "hemmed in"))
        elif not pinned:
            _resolve(theatre, army, card, roll, gates)
    _march_to_the_drums(theatre)


def _is_invested(
    theatre: Theatre,
    army: Force,
    card: Card,
    roll: Roll,
    watches: Mapping[ArmyId, tuple[Cell | None, Roll]],
) -> bool:
    """From more numerous besiegers it gets away only by a much better margin, or by battle."""
    if not (watches and army.squads and card.path) or card.path == (card.at,):
        return False
    foes = theatre.enemies(army.side, army.cell, 1)
    ring = [foe for foe in foes if foe.id in watches and watches[foe.id][0] == army.cell]
    if sum(foe.fit for foe in ring) <= army.fit:
        return False
    return roll.margin < max(watches[foe.id][1].margin for foe in ring) + theatre.values.siege.slip


def _resolve(theatre: Theatre, army: Force, card: Card, roll: Roll, gates: marching.Gates) -> None:
    values = theatre.values
    if card.name in ("march", "attack"):
        if _bears_the_height(theatre, army):
            marching.march(theatre, army, card, roll, gates)
        return
    army.stride = army.filed = 0
    if card.name == "besiege" and card.at:
        theatre.realm.sieges[army.id] = card.at
    digs = card.name in ("dig", "besiege") and army.works < 100 and army.fit
    if digs:
        army.works = min(100, army.works + camping.dug(theatre.rules, roll.success))
    elif card.name == "drill" and roll.success and not army.hunger:
        for squad in army.squads:
            room = values.training.drilled * squad.men - squad.experience
            squad.experience += max(0, min(room, values.training.drill * squad.fit))
    elif card.name == "forage" and army.squads:
        _forage(theatre, army, roll)
    busy = digs or card.name in ("drill", "forage")
    theatre.tire(army, values.fatigue.work if busy else -values.fatigue.rest)


def _bears_the_height(theatre: Theatre, army: Force) -> bool:
    """Soldiers sicken and are carried. An officer alone loses the day if he fails a test."""
    steps = logistics.thin_air(theatre.rules, theatre.land, army.cell)
    if army.squads or not steps:
        return True
    him, tiers = officers.character(theatre, army.commander), theatre.rules.lives.growth.tiers
    scores = him.attributes.physical, him.attributes.endurance
    hardiness = sum(score >= tier for score in scores for tier in tiers)
    modifiers = ("march", theatre.values.cards.march), ("hardiness", hardiness), ("height", -steps)
    if theatre.roll(army.id, "height", modifiers).success:
        return True
    theatre.events.append(Halted(theatre.day, who(army), "height"))
    return False


def _forage(theatre: Theatre, army: Force, roll: Roll) -> None:
    """The country gives so much and no more, so only a small force can live on it."""
    values, town = theatre.values, theatre.district(army.cell)
    if theatre.enemies(army.side, army.cell, 1):
        return
    found = camping.foraged(theatre.rules, theatre.land, army.cell, town, roll.success)
    army.grain += found
    enter(theatre.ledger.grain, "foraged", found)
    if town:
        town.peace = max(0, town.peace - values.realm.war)


def _march_to_the_drums(theatre: Theatre) -> None:
    """Friends beside the field who have not marched come to the defender's aid."""
    fights = theatre.realm.engagements
    busy = {id for each in fights for id in each.attackers}
    for fight in fights:
        fight.defenders = [army.id for army in theatre.friends(fight.defender, fight.cell, 0)]
        busy.update(fight.defenders)
    for fight in fights:
        for army in theatre.friends(fight.defender, fight.cell, 1):
            if army.id not in busy and not army.marched:
                fight.defenders.append(army.id)
                busy.add(army.id)


def evening(theatre: Theatre, requisitions: Mapping[ArmyId, Requisition]) -> None:
    realm = theatre.realm
    holds.press_sieges(theatre)
    supply.feed(theatre, requisitions)
    hardship.pass_the_night(theatre)
    for army in realm.armies.values():
        if army.prisoners and not army.facing:
            _send_back_prisoners(theatre, army)
    verdict.find_heirs(theatre)
    lives.live(theatre)
    if theatre.day % theatre.values.calendar.month == 0:
        accounts.reckon(theatre)
    verdict.judge(theatre)
    realm.sieges, realm.dashed = {}, []


def _send_back_prisoners(theatre: Theatre, army: Force) -> None:
    """With the empty carts, or at a town. They are settled on the land, and may be called up."""
    fed_by = army.supply.store if army.supply and army.supply.grain else 0
    if hold := theatre.own_hold(army) or theatre.realm.holds.get(fed_by):
        enter(theatre.ledger.men, "home", -army.prisoners)
        hold.levy, army.prisoners = hold.levy + army.prisoners, 0
