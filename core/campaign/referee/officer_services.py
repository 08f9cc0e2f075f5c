"""What an officer's work does for his army or his town."""

from functools import lru_cache

from msgspec.structs import replace

from ...characters import reputation, service
from ...characters.character import DayResult, Deed, KitMade
from ...maps.projection import CELL
from ...rules.carrying import load_of
from ...rules.characters import Secret
from ...rules.checks import kit_faults, standard_kit
from ...rules.ruleset import Rules
from ...rules.troops import Kit
from ..formulas import economy, ranks, secrets
from ..formulas.forces import Army, Cohort, Holding, PersonId, Squad
from ..protocol.events import Found, Volunteered
from ..protocol.orders import Equip
from ..world.perception import who
from ..world.state import enter
from . import officers, recruiting
from .context import DayContext


def apply_yields(ctx: DayContext, at: Army | Holding, id: PersonId, day: DayResult) -> None:
    yields, values = day.yields, ctx.values
    if yields.grain:
        _provide(ctx, at, day)
    if isinstance(at, Holding):
        if yields.recruits:
            most = 2 * economy.full_levy(ctx.rules, ctx.land, at)
            at.levy = max(at.levy, min(most, at.levy + yields.recruits))
        at.peace = min(100, at.peace + yields.morale)
        return
    if yields.arms or yields.drill:
        # His own squad has the first claim on him.
        squads = sorted(at.squads, key=lambda squad: id != squad.leader and id not in squad.named)
        _drill(values.training.coached, squads, yields.drill)
        if yields.arms:
            _arm(ctx, at, squads, yields.arms, day.character.free)
    if yields.recruits:
        enlist_volunteers(ctx, at, id, *_volunteers(ctx, at, id, yields.recruits))
    if yields.healed:
        _heal(ctx, at, yields.healed)
    if yields.morale:
        ctx.hearten(at, yields.morale)
    if yields.works and at.squads and not at.marched:
        at.works = min(100, at.works + yields.works)
    if yields.scouting:
        at.lookout = max(at.lookout, min(values.sight.far, yields.scouting * 1000 // CELL))
    for secret in yields.reveals:
        _reveal(ctx, at, id, secret)


def _provide(ctx: DayContext, at: Army | Holding, day: DayResult) -> None:
    """Work that needs an enemy near takes the grain from him."""
    grain = day.yields.grain * ctx.values.grain.ration
    store = at if isinstance(at, Holding) or at.squads else ctx.own_hold(at)
    action = ctx.rules.lives.actions.get(day.action or "")
    steals = action and "enemy" in action.near
    if store and steals and (robbed := ctx.enemies(at.side, at.cell, ctx.values.sight.sure)):
        grain = min(grain, robbed[0].grain)
        robbed[0].grain -= grain
        store.grain += grain
    elif store:
        store.grain += grain
        enter(ctx.ledger.grain, "officers_work", grain)


def _drill(most: int, squads: list[Squad], experience: int) -> None:
    for squad in squads:
        if experience > 0 and (room := most * squad.men - squad.experience) > 0:
            taught = min(experience, room)
            squad.experience += taught
            experience -= taught


@lru_cache(512)
def _suits(rules: Rules, kind: str, kit: Kit, slot: str, name: str, careful: bool) -> bool:
    """A better piece of a kind that the troop uses. Left to himself he overloads nobody."""
    troop, new = rules.troops[kind], replace(kit, **{slot: name})
    had = getattr(kit, slot)
    if had is None or (slot == "weapon" and (troop.missile or troop.mounted)):
        return False
    old, ware = economy.ware(rules, had), economy.ware(rules, name)
    if not ware or (old and old.price >= ware.price):
        return False
    if careful and load_of(rules, new, troop.strength) > load_of(rules, kit, troop.strength):
        return False
    return not kit_faults(rules, (), new, troop.strength, troop.profile.kingdom)


def _arm(ctx: DayContext, army: Army, squads: list[Squad], made: KitMade, careful: bool) -> None:
    slot, name, left = made
    for squad in squads:
        kits = {file.kit for file in squad.files if getattr(file.kit, slot) != name} if left else ()
        if kits and all(_suits(ctx.rules, squad.troop, kit, slot, name, careful) for kit in kits):
            order = Equip((squad.id,), slot, name, left)
            left -= recruiting.issue(squad, order)
    if left < made.men:
        ctx.close_ranks(army)


def _volunteers(ctx: DayContext, army: Army, id: PersonId, men: int) -> tuple[int, bool]:
    """How many will stay, and whether as a new squad: for a landless lord, or when asked to.

    A man with neither land nor a lord keeps only as many as his name will hold together.
    """
    power, him = ctx.world.powers[army.side], officers.character(ctx, id)
    if army.side in ctx.world.careers and not power.landed:
        most = service.recruits_drawn(ctx.rules, him, ctx.rules.careers.band) * bool(army.squads)
        return max(0, min(men, most - army.men)), True
    return men, not (power.landed and him.free)


def enlist_volunteers(ctx: DayContext, army: Army, id: PersonId, men: int, wanted: bool) -> None:
    """They fill the gaps first."""
    rules, power, left = ctx.rules, ctx.world.powers[army.side], men
    town = ctx.district(army.cell)
    home = town.district if town else -1
    for squad in army.squads:
        joining = max(0, min(left, rules.stacking.squad - squad.men))
        if joining:
            file = Cohort(joining, 0, ctx.day, home, ranks.usual_kit(squad))
            ranks.add(squad, [file], 0, rules.morale.start)
            left -= joining
    while left and wanted and len(army.squads) < ctx.values.battle.squads:
        troop, joining = ctx.values.realm.militia_troop, min(left, rules.stacking.squad)
        first = not army.squads
        file = Cohort(joining, 0, ctx.day, home, standard_kit(rules.troops[troop]))
        recruiting.new_squad(ctx, army, troop, [file], joining * economy.schooling(rules))
        left -= joining
        ctx.events.append(Volunteered(ctx.day, who(army), len(army.squads)))
        if first:
            army.water = ctx.values.water.skins
            officers.credit(ctx, army, Deed("command", number=joining))
    power.tally.recruited += men - left
    enter(ctx.ledger.men, "recruited", men - left)
    ctx.close_ranks(army)


def _heal(ctx: DayContext, army: Army, men: int) -> None:
    for squad in army.squads:
        cured = min(men, squad.sick)
        squad.sick, men = squad.sick - cured, men - cured
        files = []
        for file in ranks.singly(squad.files):
            mends = men > 0 and file.hurt > 0
            men -= mends
            files.append(replace(file, hurt=0) if mends else file)
        ranks.refile(squad, files)
    ctx.close_ranks(army)


def _reveal(ctx: DayContext, army: Army, id: PersonId, secret: Secret) -> None:
    rules, land, most = ctx.rules, ctx.land, ctx.values.secrets.most
    if secret == "spring":
        spring = secrets.spring_near(rules, land, army.cell, army.springs)
        cells: secrets.Path = (spring,) if spring else ()
        army.springs = (*army.springs, *cells)[-most:]
    else:
        cells = secrets.path_near(rules, land, army.cell, army.paths)
        army.paths = (*army.paths, cells)[-most:] if cells else army.paths
    if cells:
        ctx.events.append(Found(ctx.day, who(army), secret, cells))
        day = reputation.credit(rules, officers.character(ctx, id), Deed("found", secret), ctx.day)
        officers.settle(ctx, id, day, aside=day.character.free)
