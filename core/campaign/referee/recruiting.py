"""Men come into the ranks, are armed, and go home."""

from msgspec.structs import replace

from ...base.ids import opaque
from ...characters.service import recruits_drawn
from ...rules.checks import standard_kit
from ..formulas import economy, ranks, rations
from ..formulas.forces import Army, Cohort, Holding, Squad
from ..protocol import chores
from ..protocol.orders import Equip
from ..world.state import enter
from . import officers
from .context import DayContext


def new_squad(ctx: DayContext, army: Army, troop: str, files: list[Cohort], pool: int) -> Squad:
    """It goes by its sergeant's family name."""
    families = [name.partition(" ")[0] for name in ctx.rules.lives.names.families]
    id = opaque("squad", army.id, ctx.day, *(squad.id for squad in army.squads))
    free = [name for name in families if all(squad.name != name for squad in army.squads)]
    squad = Squad(id, (free or families)[id % len(free or families)], troop, (), 0, 0, 0)
    ranks.add(squad, files, pool, ctx.rules.morale.start)
    army.squads.append(squad)
    return squad


def _enlist(ctx: DayContext, army: Army, hold: Holding, men: int, price: int) -> int:
    """As many as the levy has. A famous name brings volunteers, who spare the levy."""
    him = officers.character(ctx, army.commander)
    men = min(men, recruits_drawn(ctx.rules, him, hold.levy))
    hold.levy -= min(hold.levy, -(-men * 1000 // recruits_drawn(ctx.rules, him, 1000)))
    power = ctx.world.powers[army.side]
    power.coin -= men * price
    power.tally.recruited += men
    enter(ctx.ledger.men, "recruited", men)
    return men


def raise_squad(ctx: DayContext, army: Army, hold: Holding, troop: str) -> int:
    rules = ctx.rules
    men = _enlist(ctx, army, hold, rules.stacking.squad, economy.recruit_price(rules, troop))
    file = Cohort(men, 0, ctx.day, hold.district, standard_kit(rules.troops[troop]))
    new_squad(ctx, army, troop, [file], men * hold.schooling)
    return men


def refill(ctx: DayContext, army: Army, hold: Holding, squad: Squad) -> int:
    """Recruits bring nothing to the pool."""
    rules, kit = ctx.rules, ranks.usual_kit(squad)
    gap = max(0, rules.stacking.squad - squad.men)
    men = _enlist(ctx, army, hold, gap, economy.recruit_price(rules, squad.troop, kit))
    ranks.add(squad, [Cohort(men, 0, ctx.day, hold.district, kit)], 0, rules.morale.start)
    return men


def rotate(ctx: DayContext, army: Army, hold: Holding, squad: Squad) -> int:
    """The veterans leave their arms to the recruits."""
    rules, day = ctx.rules, ctx.day
    due = ranks.overdue(rules, squad, day)
    men = _enlist(ctx, army, hold, due, ctx.values.realm.bounty)
    leaving, share = ranks.take(squad, men, lambda file: ranks.is_overdue(rules, file, day))
    send_home(ctx, army, squad, leaving, share)
    recruits = [Cohort(file.men, 0, day, hold.district, file.kit) for file in leaving]
    ranks.add(squad, recruits, 0, rules.morale.start)
    squad.weariness = squad.weariness * (due - men) // max(1, due)
    return men


def send_home(ctx: DayContext, army: Army, squad: Squad, files: list[Cohort], share: int) -> None:
    """Their share of the pool is lost to the army, but they work the land better for it."""
    realm, men = ctx.values.realm, sum(file.men for file in files)
    ctx.strike_off(army, men, "home")
    strength = ctx.rules.troops[squad.troop].strength
    for file in files:
        if home := ctx.seat_of.get(file.home):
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


def fit_out(ctx: DayContext, army: Army, hold: Holding) -> None:
    """A new army takes what its men can carry."""
    ctx.close_ranks(army)
    rations.load_up(ctx.rules, army, hold)
    army.water = ctx.values.water.skins
