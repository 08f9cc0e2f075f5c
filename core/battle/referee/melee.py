"""Squads in contact. Each pair makes one opposed test a round, whatever their waits."""

from ...base.grid import FRONT, OPPOSITE, distance, offset, towards
from ...base.ids import ENEMY, UnitId
from ...rules.rolls import Roll
from ..formulas.condition import faces, side_towards
from ..formulas.modifiers import meets_charge, melee_modifiers
from ..formulas.routes import ground_cost
from ..formulas.units import blows_of, damage_of, frontage_of, is_assembled, strength_of
from ..protocol.events import Battered, Clash, Engaged, Loss, Pushed
from ..protocol.sightings import Sighting
from ..world.roster import bring_the_fresh_forward, restore_breath, spend_breath
from ..world.state import Unit
from . import breaking, figures, morale, wounds
from .context import RoundContext

_NEAR = 2  # squads farther apart than this cannot touch
_BLOWS: tuple[Loss, ...] = "blows_front", "blows_flank", "blows_rear"


def touching(ctx: RoundContext, one: Unit, other: Unit) -> bool:
    if abs(one.cell[0] - other.cell[0]) + abs(one.cell[1] - other.cell[1]) == 1:
        return True  # no corner can lie between them
    return ctx.reaches(other, one.cell) or ctx.reaches(one, other.cell)


def make_contact(ctx: RoundContext, unit: Unit, enemies: list[Unit], turning: bool = False) -> bool:
    """Moving into the enemy is the attack. Returns whether the unit met anyone new."""
    met = [each for each in enemies if each.id not in unit.foes and touching(ctx, unit, each)]
    if met and turning:
        nearest = min(met, key=lambda each: distance(unit.cell, each.cell))
        unit.facing = towards(unit.cell, nearest.cell, unit.facing)
    for enemy in met:
        for one, other in ((unit, enemy), (enemy, unit)):
            one.foes += (other.id,)
            stance = ctx.rules.stances[one.stance] if one.stance else None
            if stance and (stance.looks_routed or stance.conceals):
                one.stance = None
            side = side_towards(ctx.rules, ctx.see(one), other.cell)
            ctx.events.append(Engaged(ctx.round, one.who, other.who, side))
    return bool(met)


def exchange_blows(ctx: RoundContext) -> None:
    units = ctx.world.units
    # A change of formation or a push can make or end a contact without any march.
    for unit in ctx.squads["red"]:
        if near := ctx.squads_near("blue", unit.cell, _NEAR):
            make_contact(ctx, unit, near)
    engaged = [unit for squads in ctx.squads.values() for unit in squads if unit.foes]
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
            _part(ctx, unit)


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
            morale.lose(ctx, loser, rules.morale.charged, cause)
            morale.shake(ctx, loser, "charged")
        yields = bool(loser.stance and rules.stances[loser.stance].yields)
        if yields or roll.margin >= rules.melee.push_margin:
            _push(ctx, winner, loser)


def _hit(
    ctx: RoundContext, me: Sighting, them: Sighting, roll: Roll, hard: bool
) -> tuple[int, int]:
    """The margin and the frontage set the hits. Returns the hits and the dead."""
    rules, melee, loser = ctx.rules, ctx.rules.melee, ctx.world.units[them.id]
    force = frontage_of(rules, me) * blows_of(rules, me) * strength_of(rules, me)
    force *= (max(0, roll.margin) + melee.hit_base) * (melee.charge_hits if hard else 100)
    # A squad that fights several shares its front rank among them.
    hits = max(1, ctx.scaled(force, melee.hit_scale * 100 * me.foes, loser, "hits", me.id))
    side = FRONT if faces(rules, them, me.cell) else side_towards(rules, them, me.cell)
    damage = damage_of(rules, rules.weapons[me.kit.weapon].damage if me.kit else 1, 0)
    wound = melee.wound if side == FRONT else melee.wound_flanked
    exposed = frontage_of(rules, them) if side == FRONT else them.men
    shock = ctx.scaled(hits * rules.morale.hits[side], 100, loser, "dismay", me.id)
    morale.lose(ctx, loser, shock, _BLOWS[side])
    dead = wounds.hit_ranks(ctx, loser, me.id, hits, exposed, damage, wound, melee.wound_spent)
    return hits, dead


def _push(ctx: RoundContext, winner: Unit, loser: Unit) -> None:
    """The loser steps back, keeping his facing; the winner follows unless he holds his ground."""
    rules, ground = ctx.rules, ctx.world.ground
    away = OPPOSITE[towards(loser.cell, winner.cell, loser.facing)]

    def step_back(unit: Unit) -> bool:
        cell = offset(unit.cell, away, 1)
        if not ground_cost(rules, ground, cell, rules.troops[unit.troop].mounted):
            return False
        enemies = ctx.squads_near(ENEMY[unit.side], cell, 1)
        if cell in ctx.squad_at or any(ctx.gap(cell, enemy) == 0 for enemy in enemies):
            return False
        if cell in ctx.prop_at or ctx.stragglers_at.get(cell):
            return False
        ctx.shift(unit, cell)
        return True

    def rooted(unit: Unit) -> bool:
        immobile = bool(unit.formation and not any(rules.formations[unit.formation].pace))
        immobile |= is_assembled(rules, ctx.see(unit))
        return immobile or len(unit.foes) > 1 or rules.tiles[ground.tile(unit.cell)].platform > 0

    if not rooted(loser) and step_back(loser):
        ctx.events.append(Pushed(ctx.round, loser.who))
        holds = bool(winner.stance and rules.stances[winner.stance].against_charge > 0)
        if not (holds or rooted(winner)):
            step_back(winner)


def _part(ctx: RoundContext, unit: Unit) -> None:
    units = ctx.world.units
    touched = [id for id in unit.foes if touching(ctx, unit, units[id])]
    if len(touched) < len(unit.foes):
        unit.foes = tuple(touched)
    unit.desperate = unit.desperate and bool(touched)
    unit.revealed = ctx.round + ctx.rules.sight.revealed


def _tire_and_relieve(ctx: RoundContext, unit: Unit, me: Sighting) -> None:
    """The front rank spends breath, the rear regains it, and the freshest step forward."""
    rules, front = ctx.rules, frontage_of(ctx.rules, me)
    spend_breath(
        unit, ctx.scaled(front * blows_of(rules, me) * rules.breath.melee, 100, unit, "toil")
    )
    if len(unit.men) > front and unit.breath < unit.full_breath:
        bring_the_fresh_forward(unit)
        rest = (len(unit.men) - front) * strength_of(rules, me) * rules.breath.rear_rest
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
