"""Men come into the ranks, are armed, and go home."""

from msgspec.structs import replace

from ..base.ids import opaque
from ..lives.service import recruits_drawn
from ..protocol.campaign import chores
from ..protocol.campaign.orders import Equip
from ..rules.campaign import economy, ranks
from ..rules.campaign.forces import File, Force, Hold, Squad
from ..rules.references import standard_kit
from ..world.campaign.state import enter
from . import officers
from .theatre import Theatre


def new_squad(theatre: Theatre, army: Force, troop: str, files: list[File], pool: int) -> Squad:
    """It goes by its sergeant's family name."""
    families = [name.partition(" ")[0] for name in theatre.rules.lives.names.families]
    id = opaque("squad", army.id, theatre.day, *(squad.id for squad in army.squads))
    free = [name for name in families if all(squad.name != name for squad in army.squads)]
    squad = Squad(id, (free or families)[id % len(free or families)], troop, (), 0, 0, 0)
    ranks.add(squad, files, pool, theatre.rules.morale.start)
    army.squads.append(squad)
    return squad


def _enlist(theatre: Theatre, army: Force, hold: Hold, men: int, price: int) -> int:
    """As many as the levy has. A famous name brings volunteers, who spare the levy."""
    him = officers.character(theatre, army.commander)
    men = min(men, recruits_drawn(theatre.rules, him, hold.levy))
    hold.levy -= min(hold.levy, -(-men * 1000 // recruits_drawn(theatre.rules, him, 1000)))
    power = theatre.realm.powers[army.side]
    power.coin -= men * price
    power.tally.recruited += men
    enter(theatre.ledger.men, "recruited", men)
    return men


def raise_squad(theatre: Theatre, army: Force, hold: Hold, troop: str) -> int:
    rules = theatre.rules
    men = _enlist(theatre, army, hold, rules.stacking.squad, economy.recruit_price(rules, troop))
    file = File(men, 0, theatre.day, hold.district, standard_kit(rules.troops[troop]))
    new_squad(theatre, army, troop, [file], men * hold.schooling)
    return men


def refill(theatre: Theatre, army: Force, hold: Hold, squad: Squad) -> int:
    """Recruits bring nothing to the pool."""
    rules, kit = theatre.rules, ranks.usual_kit(squad)
    gap = max(0, rules.stacking.squad - squad.men)
    men = _enlist(theatre, army, hold, gap, economy.recruit_price(rules, squad.troop, kit))
    ranks.add(squad, [File(men, 0, theatre.day, hold.district, kit)], 0, rules.morale.start)
    return men


def rotate(theatre: Theatre, army: Force, hold: Hold, squad: Squad) -> int:
    """The veterans leave their arms to the recruits."""
    rules, day = theatre.rules, theatre.day
    due = ranks.overdue(rules, squad, day)
    men = _enlist(theatre, army, hold, due, theatre.values.realm.bounty)
    leaving, share = ranks.take(squad, men, lambda file: ranks.is_overdue(rules, file, day))
    send_home(theatre, army, squad, leaving, share)
    recruits = [File(file.men, 0, day, hold.district, file.kit) for file in leaving]
    ranks.add(squad, recruits, 0, rules.morale.start)
    squad.weariness = squad.weariness * (due - men) // max(1, due)
    return men


def send_home(theatre: Theatre, army: Force, squad: Squad, files: list[File], share: int) -> None:
    """Their share of the pool is lost to the army, but they work the land better for it."""
    realm, men = theatre.values.realm, sum(file.men for file in files)
    theatre.strike_off(army, men, "home")
    strength = theatre.rules.troops[squad.troop].strength
    for file in files:
        if home := theatre.seat_of.get(file.home):
            gain = file.men * (strength * men + share) * 100 // (men * realm.veteran)
            home.development = min(100 * realm.most_development, home.development + gain)


def issue(squad: Squad, chore: Equip) -> int:
    """To the front ranks first."""
    left = count = chores.to_equip(chore, squad)
    files = []
    for file in ranks.singly(squad.files):
        given = left > 0 and getattr(file.kit, chore.slot) != chore.name
        left -= given
        kit = replace(file.kit, **{chore.slot: chore.name})
        files.append(replace(file, kit=kit) if given else file)
    ranks.refile(squad, files)
    return count
