"""The month's reckoning: taxes, harvests, levies, bandits, pay, and the wear of long service."""

from ..lives import service
from ..protocol.campaign.events import Accounts
from ..rules.campaign import economy, ranks
from ..rules.campaign.forces import Force, Hold
from ..world.campaign.perception import who
from ..world.campaign.state import enter
from . import officers
from .theatre import Theatre


def reckon(theatre: Theatre) -> None:
    realm = theatre.realm
    taxes = dict.fromkeys(realm.powers, 0)
    policed = {
        town.id
        for army in realm.armies.values()
        if army.squads and (town := theatre.district(army.cell)) and town.side == army.side
    }
    for hold in realm.holds.values():
        if hold.district >= 0:
            if hold.side in taxes and not hold.besieged:
                taxes[hold.side] += economy.tax(theatre.rules, theatre.land, hold)
            _tend(theatre, hold, hold.id in policed)
    for side, power in realm.powers.items():
        if not power.fallen:
            power.coin += taxes[side]
            enter(theatre.ledger.coin, "taxes", taxes[side])
            _pay(theatre, side, taxes[side])
    for army in realm.armies.values():
        _wear(theatre, army)


def _tend(theatre: Theatre, hold: Hold, policed: bool) -> None:
    rules, land, realm = theatre.rules, theatre.land, theatre.values.realm
    gone = -(-hold.bandits * (realm.bandits_hunted if policed else realm.bandits_fade) // 100)
    hold.bandits -= gone
    enter(theatre.ledger.men, "home", -gone)
    if hold.besieged:
        return
    room = max(0, economy.granary(rules, land, hold) - hold.grain)
    reaped = min(room, economy.harvest(rules, land, hold))
    hold.grain += reaped
    enter(theatre.ledger.grain, "harvested", reaped)
    levy, militia = economy.full_levy(rules, land, hold), economy.full_militia(rules, land, hold)
    hold.levy = max(hold.levy, min(levy, hold.levy - (-levy // realm.levy_months)))
    hold.militia = max(hold.militia, min(militia, hold.militia - (-militia // realm.levy_months)))
    hold.peace = max(0, min(100, hold.peace + realm.peace - hold.bandits // realm.bandits))
    officers.school(theatre, hold)


def _pay(theatre: Theatre, side: str, taxes: int) -> None:
    """The lord's own army first, and each whole or not at all. His purse is the last resort."""
    realm, rules, power = theatre.realm, theatre.rules, theatre.realm.powers[side]
    armies = [army for army in realm.armies.values() if army.side == side]
    lord = realm.armies[power.chief]
    purse = officers.character(theatre, lord.commander)
    short = sum(army.men for army in armies) * theatre.values.realm.pay - power.coin
    if 0 < short <= purse.coin:
        purse.coin, power.coin = purse.coin - short, power.coin + short
    had, unpaid = power.coin, 0
    for army in sorted(armies, key=lambda army: army.id != power.chief):
        due = army.men * theatre.values.realm.pay
        if due <= power.coin:
            power.coin -= due
            army.arrears = max(0, army.arrears - 1)
        else:
            unpaid += army.men
            army.arrears = min(army.arrears + 1, theatre.values.spirit.most_arrears)
    for person in realm.people.values():
        if person.side == side and person.id != lord.commander:
            coin = min(power.coin, service.pay_due(rules, person.character))
            power.coin -= coin
            officers.settle(theatre, person.id, service.pay_day(rules, person.character, coin))
    paid = had - power.coin
    enter(theatre.ledger.coin, "pay", -paid)
    theatre.events.append(Accounts(theatre.day, who(lord), taxes, paid, unpaid, power.coin))


def _wear(theatre: Theatre, army: Force) -> None:
    rules, values = theatre.rules, theatre.values
    for squad in army.squads:
        loss = values.spirit.overdue * ranks.overdue(rules, squad, theatre.day) // squad.men
        squad.weariness = min(rules.morale.start, squad.weariness + loss)
        if army.counted:
            gap = army.wit * values.training.upkeep * squad.men - squad.experience
            if gap < 0:
                kept = service.upkeep_of(rules, officers.character(theatre, army.commander))
                gap = gap * (100 - kept) // 100
            squad.experience += gap * values.training.drift // 100
    theatre.hearten(army, 0)
