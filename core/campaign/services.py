"""What an officer's work does for the war."""

from msgspec.structs import replace

from ..lives import fame
from ..lives.character import Day, Deed, Made
from ..protocol.campaign.events import Found, Volunteered
from ..protocol.campaign.orders import Equip
from ..rules.arms import Kit
from ..rules.book import Rules
from ..rules.campaign import economy, ranks, secrets
from ..rules.campaign.forces import File, Force, Hold, PersonId, Squad
from ..rules.formulas import load_of
from ..rules.globe import CELL
from ..rules.lives import Secret
from ..rules.references import kit_faults, standard_kit
from ..world.campaign.perception import who
from ..world.campaign.state import enter
from . import officers, recruiting
from .theatre import Theatre


def render(theatre: Theatre, at: Force | Hold, id: PersonId, day: Day) -> None:
    yields, values = day.yields, theatre.values
    if yields.grain:
        _provide(theatre, at, day)
    if isinstance(at, Hold):
        most = 2 * economy.full_levy(theatre.rules, theatre.land, at)
        at.levy = max(at.levy, min(most, at.levy + yields.recruits))
        at.peace = min(100, at.peace + yields.morale)
        return
    if yields.arms or yields.drill:
        # His own squad has the first claim on him.
        squads = sorted(at.squads, key=lambda squad: id not in (squad.leader, *squad.named))
        _drill(values.training.coached, squads, yields.drill)
        if yields.arms:
            _arm(theatre, at, squads, yields.arms, day.character.free)
    if yields.recruits:
        _welcome(theatre, at, id, yields.recruits)
    if yields.healed:
        _heal(theatre, at, yields.healed)
    if yields.morale:
        theatre.hearten(at, yields.morale)
    if yields.works and at.squads and not at.marched:
        at.works = min(100, at.works + yields.works)
    at.lookout = max(at.lookout, min(values.sight.far, yields.scouting * 1000 // CELL))
    for secret in yields.reveals:
        _reveal(theatre, at, id, secret)


def _provide(theatre: Theatre, at: Force | Hold, day: Day) -> None:
    """Work that needs an enemy near takes the grain from him."""
    grain = day.yields.grain * theatre.values.grain.ration
    store = at if isinstance(at, Hold) or at.squads else theatre.own_hold(at)
    action = theatre.rules.lives.actions.get(day.action or "")
    robbed = theatre.enemies(at.side, at.cell, theatre.values.sight.sure)[:1]
    if store and action and "enemy" in action.near and robbed:
        grain = min(grain, robbed[0].grain)
        robbed[0].grain -= grain
        store.grain += grain
    elif store:
        store.grain += grain
        enter(theatre.ledger.grain, "officers' work", grain)


def _drill(most: int, squads: list[Squad], experience: int) -> None:
    for squad in squads:
        taught = max(0, min(experience, most * squad.men - squad.experience))
        squad.experience += taught
        experience -= taught


def _suits(rules: Rules, squad: Squad, kit: Kit, made: Made, careful: bool) -> bool:
    """A better piece of a kind that the troop uses. Left to himself he overloads nobody."""
    troop, new = rules.troops[squad.troop], replace(kit, **{made.slot: made.name})
    had = getattr(kit, made.slot)
    if had is None or (made.slot == "weapon" and (troop.missile or troop.mounted)):
        return False
    old, ware = economy.ware(rules, had), economy.ware(rules, made.name)
    if not ware or (old and old.price >= ware.price):
        return False
    if careful and load_of(rules, new, troop.strength) > load_of(rules, kit, troop.strength):
        return False
    return not kit_faults(rules, (), new, troop.strength, troop.profile.kingdom)


def _arm(theatre: Theatre, army: Force, squads: list[Squad], made: Made, careful: bool) -> None:
    left = made.men
    for squad in squads:
        kits = {file.kit for file in squad.files if getattr(file.kit, made.slot) != made.name}
        if left and kits and all(_suits(theatre.rules, squad, kit, made, careful) for kit in kits):
            order = Equip((squad.id,), made.slot, made.name, left)  # type: ignore[arg-type]
            left -= recruiting.issue(squad, order)
    if left < made.men:
        theatre.close_ranks(army)


def _welcome(theatre: Theatre, army: Force, id: PersonId, men: int) -> None:
    """Volunteers fill the gaps. They make new squads only for a landless lord, or when asked to."""
    rules, power, left = theatre.rules, theatre.realm.powers[army.side], men
    town = theatre.district(army.cell)
    home = town.district if town else -1
    for squad in army.squads:
        joining = max(0, min(left, rules.stacking.squad - squad.men))
        if joining:
            file = File(joining, 0, theatre.day, home, ranks.usual_kit(squad))
            ranks.add(squad, [file], 0, rules.morale.start)
            left -= joining
    wanted = not (power.landed and officers.character(theatre, id).free)
    if left and wanted and len(army.squads) < theatre.values.battle.squads:
        troop, joining = theatre.values.realm.militia_troop, min(left, rules.stacking.squad)
        first = not army.squads
        file = File(joining, 0, theatre.day, home, standard_kit(rules.troops[troop]))
        recruiting.new_squad(theatre, army, troop, [file], joining * economy.schooling(rules))
        left -= joining
        theatre.events.append(Volunteered(theatre.day, who(army), len(army.squads)))
        if first:
            army.water = theatre.values.water.skins
            officers.credit(theatre, army, Deed("command", number=joining))
    power.tally.recruited += men - left
    enter(theatre.ledger.men, "recruited", men - left)
    theatre.close_ranks(army)


def _heal(theatre: Theatre, army: Force, men: int) -> None:
    for squad in army.squads:
        cured = min(men, squad.sick)
        squad.sick, men = squad.sick - cured, men - cured
        files = []
        for file in ranks.singly(squad.files):
            mends = men > 0 and file.hurt > 0
            men -= mends
            files.append(replace(file, hurt=0) if mends else file)
        ranks.refile(squad, files)
    theatre.close_ranks(army)


def _reveal(theatre: Theatre, army: Force, id: PersonId, secret: Secret) -> None:
    rules, land, most = theatre.rules, theatre.land, theatre.values.secrets.most
    if secret == "spring":
        spring = secrets.spring_near(rules, land, army.cell, army.springs)
        cells: secrets.Path = (spring,) if spring else ()
        army.springs = (*army.springs, *cells)[-most:]
    else:
        cells = secrets.path_near(rules, land, army.cell, army.paths)
        army.paths = (*army.paths, cells)[-most:] if cells else army.paths
    if cells:
        theatre.events.append(Found(theatre.day, who(army), secret, cells))
        day = fame.credit(
            rules, officers.character(theatre, id), Deed("found", secret), theatre.day
        )
        officers.settle(theatre, id, day, aside=day.character.free)
