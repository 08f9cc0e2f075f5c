"""A bout. Each pair makes one opposed test a round, whatever their waits."""

from ...base.grid import FRONT
from ...base.ids import UnitId
from ...rules.rolls import Roll
from ..formulas.blows import blows_of, force_of, frontage_of, rides_down
from ..formulas.condition import side_struck
from ..formulas.modifiers import meets_charge, melee_modifiers
from ..formulas.units import damage_of
from ..protocol.events import Battered, Clash, Loss
from ..protocol.sightings import Sighting
from ..world.roster import bring_the_fresh_forward, restore_breath, spend_breath
from ..world.state import Unit
from . import breaking, contact, figures, morale, wounds
from .context import RoundContext

_BLOWS: tuple[Loss, ...] = "blows_front", "blows_flank", "blows_rear"


def exchange_blows(ctx: RoundContext) -> None:
    units = ctx.world.units
    engaged = [u for squads in ctx.squads.values() for u in squads if u.foes and not u.lull]
    for unit in engaged:
        unit.desperate = breaking.cannot_run(ctx, unit)
    before = {unit.id: ctx.see(unit) for unit in engaged}
    exchanges = [
        _Exchange(ctx, unit, units[id], before)
        for unit in engaged
        if unit.side == "red"
        for id in unit.foes
    ]
    for each in _by_margin(ctx, exchanges):
        if not ctx.left or (ctx.present(each.ahead) and ctx.present(each.behind)):
            _settle(ctx, each.ahead, each.behind, each.roll, each.other_roll, each.even, before)
    for unit in engaged:
        if not ctx.left or ctx.present(unit):
            _tire_and_relieve(ctx, unit, before[unit.id])
            unit.revealed = ctx.round + ctx.rules.sight.revealed


class _Exchange:
    """One pair's rolls. `ahead` made the better, unless the two were exactly `even`."""

    def __init__(
        self, ctx: RoundContext, one: Unit, other: Unit, before: dict[UnitId, Sighting]
    ) -> None:
        shock = ctx.shock.get(one.id, 0) if ctx.shock else 0
        other_shock = ctx.shock.get(other.id, 0) if ctx.shock else 0
        terms = ctx.sums.exchange(before[one.id], before[other.id], shock, other_shock)
        roll = ctx.roll(one, "melee", terms.mine, other.id)
        other_roll = ctx.roll(other, "melee", terms.theirs, one.id)
        lead = (
            int(roll.success) - int(other_roll.success)
            or roll.margin - other_roll.margin
            or terms.speed - terms.their_speed
        )
        self.even = not lead and ctx.rules.dice.ties != "die"
        lead = lead or roll.luck - other_roll.luck or _tie_break(ctx, one, other)
        self.ahead, self.behind = (one, other) if lead > 0 else (other, one)
        self.roll = roll if lead > 0 else other_roll
        self.other_roll = other_roll if lead > 0 else roll
        self.margin: int = self.roll.margin


def _tie_break(ctx: RoundContext, one: Unit, other: Unit) -> int:
    return ctx.below(1 << 60, one, "tie", other.id) - ctx.below(1 << 60, other, "tie", one.id)


def _by_margin(ctx: RoundContext, exchanges: list[_Exchange]) -> list[_Exchange]:
    """The widest first. A die is thrown only between those that are equal."""
    by_margin: dict[int, list[_Exchange]] = {}
    for each in exchanges:
        by_margin.setdefault(each.margin, []).append(each)
    ordered: list[_Exchange] = []
    for margin in sorted(by_margin):
        equal = by_margin[margin]
        if len(equal) > 1:
            equal.sort(key=lambda each: ctx.below(1 << 60, each.ahead, "tie"))
        ordered += equal
    ordered.reverse()
    return ordered


def _settle(
    ctx: RoundContext,
    winner: Unit,
    loser: Unit,
    roll: Roll,
    other_roll: Roll,
    even: bool,
    before: dict[UnitId, Sighting],
) -> None:
    rules, round, place = ctx.rules, ctx.round, len(ctx.events)
    who, foe = winner.who, loser.who
    if not roll.success or (even and rules.dice.ties != "both"):
        ctx.events.append(Clash(round, who, foe, roll, other_roll, "even", None, 0, 0))
        return
    me, them = before[winner.id], before[loser.id]
    landed = winner.id in ctx.shock and not meets_charge(rules, them, me)
    repulsed = loser.id in ctx.shock and meets_charge(rules, me, them)
    hits, dead = _hit(ctx, me, them, roll, landed or repulsed)
    if even:
        # Each side's blows are an event of their own, with the dead that they cost.
        toll = _hit(ctx, them, me, other_roll, False)
        ctx.events.insert(place, Clash(round, foe, who, other_roll, roll, "both-hit", None, *toll))
    clash = Clash(
        round, who, foe, roll, other_roll, "both-hit" if even else "won",
        "landed" if landed else "repulsed" if repulsed else None, hits, dead,
    )  # fmt: skip
    ctx.events.insert(place, clash)
    if even:
        return
    winner.experience += rules.leaders.win_experience
    ctx.world.sides[winner.side].tally.experience_gained += rules.leaders.win_experience
    if ctx.present(loser):
        if landed or repulsed:
            cause: Loss = "charge" if landed else "failed_charge"
            morale.dismay(ctx, loser, rules.morale.charged, winner, cause)
            if morale.is_a_match(ctx, winner, loser):
                morale.shake(ctx, loser, "charged")
        yields = bool(loser.stance and rules.stances[loser.stance].yields)
        if yields or roll.margin >= rules.melee.push_margin:
            contact.push(ctx, winner, loser)


def _hit(
    ctx: RoundContext, me: Sighting, them: Sighting, roll: Roll, hard: bool
) -> tuple[int, int]:
    """The margin and the front rank set the hits. Returns the hits and the dead."""
    rules, melee, loser = ctx.rules, ctx.rules.melee, ctx.world.units[them.id]
    forces = _forces(ctx, ctx.world.units[me.id], me)
    force = sum(forces.values()) * (max(0, roll.margin) + melee.hit_base)
    if hard:
        force = force * melee.charge_hits // 100
    if rides_down(rules, me, them):
        force = force * melee.ridden_down // 100
    # A squad that fights several shares its front rank among them, by their numbers.
    shares = melee.hit_scale * 100 * max(them.men, me.opposed)
    hits = ctx.scaled(force * them.men, shares, loser, "hits", me.id)
    side = side_struck(rules, them, me.cell)
    wound = melee.wound if side == FRONT else melee.wound_flanked
    exposed = frontage_of(rules, them) if side == FRONT else them.men
    morale.suffer(ctx, loser, hits * rules.morale.hits[side], _BLOWS[side], me.id)
    dead, left, force = 0, hits, sum(forces.values())
    for nth, weapon in enumerate(sorted(forces)):
        own = ctx.in_proportion(left, forces[weapon], force, loser, weapon)
        left, force = left - own, force - forces[weapon]
        if own and ctx.present(loser):
            damage, by = damage_of(rules, rules.weapons[weapon].damage, 0), me.id + nth * hits
            dead += wounds.hit_ranks(ctx, loser, by, own, exposed, damage, wound, melee.wound_spent)
    return hits, dead


def _forces(ctx: RoundContext, unit: Unit, me: Sighting) -> dict[str, int]:
    """By weapon. Each man of the front rank strikes with his own, and a named man as himself."""
    rules, troop, forces = ctx.rules, ctx.play.troops[unit.troop], dict[str, int]()
    weapon, common = "", 0
    for man in unit.men[: frontage_of(rules, me)]:
        if man.kit.weapon != weapon:
            weapon = man.kit.weapon
            common = force_of(rules, weapon, troop.strength, troop.agility, me.breath)
        named = man.officer
        own = force_of(rules, weapon, named.strength, named.agility, me.breath) if named else common
        forces[weapon] = forces.get(weapon, 0) + own
    return forces


def _tire_and_relieve(ctx: RoundContext, unit: Unit, me: Sighting) -> None:
    """The front rank spends breath, the rear regains it, and the freshest step forward."""
    rules, front, troop = ctx.rules, frontage_of(ctx.rules, me), ctx.play.troops[unit.troop]
    blows = blows_of(rules, me.kit.weapon, troop.agility, me.breath) if me.kit else 1
    spend_breath(unit, ctx.scaled(front * blows * rules.breath.melee, 100, unit, "toil"))
    if len(unit.men) > front and unit.breath < unit.full_breath:
        bring_the_fresh_forward(unit)
        rest = (len(unit.men) - front) * troop.strength * rules.breath.rear_rest
        restore_breath(unit, ctx.scaled(rest, 1000, unit, "relief"), front)


def batter(ctx: RoundContext, unit: Unit, prop: Unit) -> None:
    """A squad that marches into a gate or the like sets about it."""
    me = ctx.see(unit)
    roll = ctx.roll(unit, "melee", melee_modifiers(ctx.rules, me, ctx.see(prop)), prop.id)
    damage = damage_of(ctx.rules, ctx.rules.weapons[me.kit.weapon].damage if me.kit else 1, 0)
    ctx.events.append(Battered(ctx.round, unit.who, roll, damage.life * roll.success))
    if roll.success:
        figures.wound(ctx, prop, damage, unit)
    else:
        figures.recoil(ctx, unit, prop)
